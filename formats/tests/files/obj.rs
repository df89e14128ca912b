use crate::fixtures::*;
use hewn_formats::Format::{self, Obj};
use hewn_formats::ReadOptions;
use hewn_kernel::complex::Collection::{Edges, Meta, Triangles, Vertices};
use hewn_kernel::view::Scalar;

const CORNERS: &str = "v 0 0 0\nv 1000 0 0\nv 1 0.5 0\n";

#[test]
fn spellings_give_the_same_mesh() {
    let plain = format!("{CORNERS}f 1 2 3\n");
    assert_eq!(rows(&load(&plain, Obj), Vertices, "position"), ["0 0 0", "1000 0 0", "1 0.5 0"]);
    let spellings = [
        format!("\u{FEFF}{plain}"),
        format!("{plain}\0\0\x1A"),
        format!("f 1 2 3\n{CORNERS}"),
        plain.trim_end().into(),
        plain.to_uppercase(),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', " \n\n  "),
        plain.replace('\n', " # v 9 9 9\n"),
        plain.replace('\n', "#tight\n"),
        plain.replace(' ', "\t"),
        plain.replace(' ', " \\\r\n"),
        plain.replace("1000", "1E3").replace("1 0.5", "+1 .5"),
        plain.replace(" 0\n", " 0 0.5\n"),
        plain.replace("1 2 3", "-3 -2 -1"),
        plain.replace("1 2 3", "1// 2/ +3"),
        plain.replace("1 2 3", "1/1/1 2/2/2 3/3/3"),
    ];
    for spelling in spellings {
        assert_eq!(table(&load(&spelling, Obj)), table(&load(&plain, Obj)), "{spelling:?}");
    }
}

#[test]
fn negative_indices_count_each_list_apart() {
    let lists = "vt 0.1 0.2\nvt 0.3\nvn 1 0 0\nvn 0 1 0\nvn 0 0 1\nvn 0 0 -1\n";
    let face = "f -3/-1/-2 -2/-2/-1 -1/-1/-4\n";
    let mesh = load(format!("{CORNERS}{lists}{face}v 5 5 5\nvt 9 9\nvn 9 9 9\n"), Obj);
    assert_eq!(mesh.topology(), [[0, 1, 2]]);
    assert_eq!(rows(&mesh, Vertices, "uv"), ["0.3 0", "0.1 0.2", "0.3 0", "0 0"]);
    assert_eq!(rows(&mesh, Vertices, "normal"), ["0 0 1", "0 0 -1", "1 0 0", "0 0 0"]);
}

#[test]
fn concave_faces_are_filled_inside_from_any_first_corner() {
    let dart = vec![[0, 0], [4, 2], [0, 4], [1, 2]];
    let u_shape = vec![[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]];
    for (mut outline, area) in [(dart, 6.0), (u_shape, 7.0)] {
        for _ in 0..outline.len() {
            outline.rotate_left(1);
            let vertices: String = outline.iter().map(|[y, z]| format!("v 2 {z} {y}\n")).collect();
            let face: String = (1..=outline.len()).map(|vertex| format!(" {vertex}")).collect();
            let surface = surface_of(&load(format!("{vertices}f{face}"), Obj));
            assert_eq!((surface.triangles.len(), surface.area()), (outline.len() - 2, area));
            assert!(surface.corners().all(|[a, b, c]| (b - a).cross(c - a).x < 0.0));
        }
    }
}

#[test]
fn faces_without_area_keep_their_count() {
    let mesh = load(format!("{CORNERS}f 1 1 1 1 1\nf 1 2 1 2\nf 1 2 3 1 2 3\n"), Obj);
    assert_eq!(mesh.size(Triangles), 3 + 2 + 4);
}

#[test]
fn lines_points_and_colours() {
    let mesh = load("v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0\ng wire\nl 1 2 3\np 1 -1\n", Obj);
    assert_eq!(mesh.topology(), [[0, 1], [1, 2]]);
    assert_eq!(rows(&mesh, Edges, "group"), ["wire"; 2]);
    assert_eq!(rows(&mesh, Vertices, "point"), ["1", "0", "1"]);
    assert_eq!(rows(&mesh, Vertices, "colour"), ["1 1 1", "1 0.5 0", "1 1 1"]);
}

#[test]
fn names_are_bytes_and_the_material_file_is_never_opened() {
    let names = b"mtllib no such.mtl\nf 1 2 3\no caf\xE9\nusemtl Material #25 # red\nf 1 2 3 1\n";
    let mesh =
        load([CORNERS.as_bytes(), names, b"g a b\nusemtl\nf 1 2 3\ntrace_obj x"].concat(), Obj);
    assert_eq!(rows(&mesh, Triangles, "object"), ["", "caf\\xe9", "caf\\xe9", "caf\\xe9"]);
    assert_eq!(rows(&mesh, Triangles, "material"), ["", "Material #25", "Material #25", ""]);
    assert_eq!(rows(&mesh, Triangles, "group"), ["", "", "", "a b"]);
    assert_eq!(rows(&mesh, Meta, "material_library"), ["no such.mtl"]);
    assert_eq!(rows(&mesh, Meta, "unread"), ["trace_obj"]);
}

#[test]
fn vertices_split_only_where_values_differ_and_join_again_on_writing() {
    let normals = "v 0 0 1\nvn 0 0 1\nvn 0 0 1\nvn 0 1 0\n";
    let file = format!("{CORNERS}{normals}f 1//1 2//1 3//1\nf 1//2 2//3 4//3\n");
    let mesh = load(&file, Obj);
    assert_eq!(mesh.size(Vertices), 5);
    let bare = ReadOptions { bare: true, scalar: Some(Scalar::F32) };
    for file in [file.into_bytes(), save(&mesh, (Obj, true))] {
        let joined = load_with(&file, Obj, &bare).unwrap();
        assert_eq!(joined.topology(), [[0, 1, 2], [0, 1, 3]]);
        assert_eq!(joined.positions().scalar(), Scalar::F32);
        assert_eq!(table(&load(file, Obj)), table(&mesh));
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    for (line, cause) in [
        ("f 0 1 2", "an index is 0"),
        ("f 1 2 4", "an index refers to"),
        ("f 1 2 -4", "an index refers to"),
        ("f 1 2 4294967299", "an index refers to"),
        ("f 1 2 99999999999999999999", "an index is misspelt"),
        ("f 1 2 3.0", "an index is misspelt"),
        ("f 1 2", "a face has fewer"),
        ("v 0,5 1,5 2,5", "a comma"),
        ("v 1 2\nv 3 4 5", "the line holds too few"),
        ("v 1 2 3 4 5 6 7 8", "the line holds too many"),
        ("v 1 2 \u{2212}3", "a dash"),
        ("v 1 2 1.#QNAN", "a coordinate is NaN"),
        ("v 1 2 1e61", "a coordinate is beyond"),
        ("surf 0 1 0 1 1 2 3", "free-form"),
        ("1 2 3", "this is not an OBJ statement"),
    ] {
        assert_refused(format!("{CORNERS}{line}\n"), Obj, &format!("line 4: {cause}"));
    }
    assert_refused("Dear reader\n", Obj, "line 1: this is not an OBJ file");
}

#[test]
fn every_format_names_an_empty_or_utf16_file() {
    for format in Format::ALL {
        assert_refused(" \n", format, "the file is empty");
        assert_refused(b"\xFF\xFEv\0 \0", format, "the file is UTF-16");
        assert_eq!(Format::from_extension(format.extension().to_uppercase()), Some(format));
    }
}

#[test]
fn a_long_file_reads_alike_however_rarely_its_spelling_changes() {
    fn property(seed: hewn_testkit::Seed) {
        let (rng, torus) = (&mut seed.rng(), hewn_testkit::shapes::bumpy_torus(40, 30));
        let vertices = torus.positions.iter().map(|[x, y, z]| format!("v {x} {y} {z}"));
        let normals = torus.positions.iter().map(|_| "vn 0 0 1".into()).take(rng.usize(..2) << 20);
        let faces = torus.triangles.iter().map(|t| t.map(|vertex| vertex + 1));
        let faces = faces.map(|[a, b, c]| format!("f {a} {b} {c}"));
        let (rarity, end) = (rng.usize(1..600), ["\n", "\r\n"][rng.usize(..2)]);
        let spell = |line: String| match rng.usize(..6 * rarity) {
            0 => format!(" {line}{end}"),
            1 => format!("{line}\r"),
            2 => format!("# {line}{end}{line} # 1 2{end}"),
            3 => line.replacen(' ', "  ", 2).replace("  ", " \\\n") + end,
            4 => line.replace(' ', "\t").to_uppercase() + end,
            _ => line + end,
        };
        let file: String = vertices.chain(normals).chain(faces).map(spell).collect();
        assert!(surface_of(&load(file, Obj)) == torus);
    }
    hewn_testkit::check(40, property as fn(hewn_testkit::Seed));
}

#[test]
fn a_face_that_overlaps_itself_keeps_its_border() {
    let rng = &mut hewn_testkit::Rng::with_seed(1);
    for count in (4..24).cycle().take(2000) {
        let corners: String =
            (0..count).map(|_| format!("v {} {} 0\n", rng.f32(), rng.f32())).collect();
        let face: String = (1..=count).map(|corner| format!(" {corner}")).collect();
        let mut closed = surface_of(&load(format!("{corners}f{face}\n"), Obj));
        assert_eq!(closed.triangles.len() as u32, count - 2);
        closed.triangles.extend((2..count).map(|last| [0, last, last - 1]));
        assert!(closed.is_closed(), "{corners}");
    }
}
