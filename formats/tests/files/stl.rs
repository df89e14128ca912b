use crate::fixtures::*;
use crate::samples::binary;
use hewn_formats::Format::Stl;
use hewn_kernel::complex::Collection::{Triangles, Vertices};

const FACET: &str =
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\nendloop\nendfacet\n";

#[test]
fn the_size_tells_binary_from_text_whatever_the_header_says() {
    for title in [&b""[..], b"solid part\nfacet normal 0 0 1\n", b"\xFF\xFEs\0"] {
        let square = load(binary(title, 0.0), Stl);
        assert_eq!(square.topology(), [[0, 1, 2], [0, 2, 3]]);
        assert_eq!(rows(&square, Vertices, "position"), ["0 0 0", "1 0 0", "1 1 0", "0 1 0"]);
    }
    let padded = [binary(b"solid", 0.0), vec![0; 200]].concat();
    assert_eq!(load(padded, Stl).size(Triangles), 2);
    assert_eq!(load([0; 84], Stl).size(Triangles), 0);
}

#[test]
fn a_binary_file_is_refused_with_its_byte() {
    assert_refused(binary(b"", f32::INFINITY), Stl, "byte 170: a coordinate is NaN or infinite");
    let mut file = binary(b"solid", 0.0);
    assert_refused(&file[..183], Stl, "byte 183: the file is too short");
    file[80] = 1;
    assert_refused(&file, Stl, "byte 134: the file holds more triangles");
}

#[test]
fn spellings_of_text_give_the_same_mesh() {
    let plain = format!("solid\n{FACET}endsolid\n");
    assert_eq!(rows(&load(&plain, Stl), Vertices, "position"), ["0 0 0", "1 0 0", "1 1 0"]);
    let spellings = [
        format!("\u{FEFF}  {plain}"),
        format!("solid\nendsolid\n{plain}solid none\nendsolid none"),
        plain.to_uppercase(),
        plain.replace("end", "end "),
        plain.replace('\n', " \r\n\t"),
        plain.replace('\n', "\r"),
        plain.replace("0 0 1", "nan -1.#IND00 -nan(ind)"),
        plain.replace(" normal 0 0 1", ""),
        plain.replace("vertex 1", "vertex +1.0e+000"),
    ];
    for spelling in spellings {
        assert_eq!(table(&load(&spelling, Stl)), table(&load(&plain, Stl)), "{spelling:?}");
    }
}

#[test]
fn several_solids_keep_their_names() {
    let file = format!("solid xé x\n{FACET}{FACET}endsolid other\nsolid\n{FACET}endsolid");
    let names = rows(&load(file, Stl), Triangles, "object");
    assert_eq!(names, ["x\\xc3\\xa9 x", "x\\xc3\\xa9 x", ""]);
}

#[test]
fn a_text_file_is_refused_with_its_line() {
    let plain = format!("solid\n{FACET}endsolid\n");
    assert_refused(plain.replace("vertex 1 0", "vertex 1,5 0"), Stl, "line 5: a comma");
    assert_refused(plain.replace("vertex 1 0 0\n", ""), Stl, "line 6: a facet has fewer");
    assert_refused(plain.replace("vertex 1 0 0", "vertex 1 0"), Stl, "line 5: the line holds too");
    assert_refused(plain.replace("endsolid\n", ""), Stl, "line 9: the file ends too early");
}
