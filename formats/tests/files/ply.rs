use crate::fixtures::*;
use crate::samples::{SQUARE, rich};
use hewn_formats::Format::Ply;
use hewn_kernel::complex::Collection::{Edges, Meta, Triangles, Vertices};
use hewn_kernel::complex::Complex;
use hewn_testkit::files::{Encoder, Encoding};

const VERTICES: &str = "element vertex 4\nproperty float x\nproperty float y\nproperty float z";
const FACES: &str = "element face 1\nproperty list uchar int vertex_indices";

fn vertices(file: &mut Encoder) -> &mut Encoder {
    SQUARE.iter().fold(file, |file, position| file.put(position).end())
}

fn square(encoding: Encoding) -> Vec<u8> {
    let mut file = Encoder::ply(encoding, &format!("{VERTICES}\n{FACES}"));
    vertices(&mut file).put(&[4u8]).put(&[0, 1, 2, 3]).end().bytes.clone()
}

#[track_caller]
fn assert_square(file: &[u8]) -> Complex<'static> {
    let mesh = load(file, Ply);
    assert_eq!(rows(&mesh, Vertices, "position"), ["0 0 0", "1 0 0", "1 1 0", "0 1 0"]);
    assert_eq!(mesh.topology(), [[0, 1, 2], [0, 2, 3]]);
    mesh
}

#[test]
fn properties_become_columns_and_the_rest_is_named() {
    for encoding in Encoding::ALL {
        assert_square(&square(encoding));
        let mesh = assert_square(&rich(encoding));
        assert_eq!(rows(&mesh, Vertices, "colour"), ["1 0 1"; 4]);
        assert_eq!(rows(&mesh, Vertices, "uv"), ["0 0", "0.5 0", "0.5 0.5", "0 0.5"]);
        assert_eq!(mesh.read::<i16>(Vertices, "heat").unwrap(), [-300; 4]);
        assert_eq!(mesh.read::<i8>(Triangles, "flag").unwrap(), [-2; 2]);
        assert_eq!(rows(&mesh, Edges, "topology"), ["3 1"]);
        assert_eq!(rows(&mesh, Meta, "unread"), ["camera, seen"]);
    }
}

#[test]
fn faces_may_come_first_with_any_name_and_count_type() {
    type Count = fn(&mut Encoder) -> &mut Encoder;
    let counts: [(_, Count); 5] = [
        ("char", |file| file.put(&[4i8])),
        ("ushort", |file| file.put(&[4u16])),
        ("int32", |file| file.put(&[4i32])),
        ("uint", |file| file.put(&[4u32])),
        ("double", |file| file.put(&[4f64])),
    ];
    for encoding in Encoding::ALL {
        for (name, count) in counts {
            let faces = format!("element face 1\nproperty list {name} ushort vertex_index");
            let mut file = Encoder::ply(encoding, &format!("{faces}\n{VERTICES}"));
            assert_square(&vertices(count(&mut file).put(&[0u16, 1, 2, 3]).end()).bytes);
        }
    }
}

#[test]
fn a_line_feed_may_be_the_first_byte_of_data_after_any_header() {
    let x = f32::from_le_bytes([0x0A, 0x0D, 0x0A, 0x3F]);
    for line_end in ["\n", "\r\n", "\r"] {
        let mut file = Encoder::ply(Encoding::LittleEndian, VERTICES);
        file.bytes = String::from_utf8(file.bytes).unwrap().replace('\n', line_end).into();
        let cloud = load(&file.put(&[x; 12]).bytes, Ply);
        assert!(cloud.dim() == 0 && cloud.positions().iter().eq([[f64::from(x); 3]; 4]));
    }
}

#[test]
fn strips_become_triangles_that_face_one_way() {
    let strips = "element tristrips 1\nproperty list int int vertex_indices";
    let mut file = Encoder::ply(Encoding::LittleEndian, &format!("{VERTICES}\n{strips}"));
    let mesh = load(&vertices(&mut file).put(&[8, 0, 1, 3, 2, -1, 1, 2, 3]).bytes, Ply);
    assert_eq!(mesh.topology(), [[0, 1, 3], [3, 1, 2], [1, 2, 3]]);
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let text = String::from_utf8(square(Encoding::Text)).unwrap();
    for (right, wrong, message) in [
        ("2 3", "2 4", "line 14: an index refers to"),
        ("2 3", "2 -1", "line 14: an index refers to"),
        ("4 0 1 2 3", "2 0 1", "line 14: a face has fewer"),
        ("4 0", "3 0", "line 14: the line holds too many"),
        ("1 1 0", "1,0 1,0 0,0", "line 12: a comma"),
        ("1 1 0", "1 nan 0", "line 12: a coordinate is NaN"),
        ("face 1", "face 0", "line 14: the file holds more"),
        ("float z", "float w", "line 10: the vertices do not have"),
        ("float z", "half z", "line 6: PLY has no such type"),
    ] {
        assert_refused(text.replace(right, wrong), Ply, message);
    }
    let mut binary = square(Encoding::LittleEndian);
    let end = binary.len();
    binary[end - 4] = 4;
    assert_refused(&binary, Ply, &format!("byte {end}: an index refers to"));
    binary[end - 29..][..4].fill(0xFF);
    assert_refused(&binary, Ply, &format!("byte {}: a coordinate is NaN", end - 25));
}
