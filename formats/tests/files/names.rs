use crate::fixtures::*;
use hewn_formats::{Loss, WriteOptions, losses, write_csv, write_json};
use hewn_kernel::complex::Collection::{Meta, Triangles, Vertices};
use hewn_kernel::complex::Complex;
use serde_json::{Value, json};

const AWKWARD: [&str; 16] = [
    "a\nv 9 9 9\nf 1 2 3",
    "a\rv 9 9 9",
    "a\\",
    "a \\ ",
    "# a",
    "a # b",
    "a\"\n$EndPhysicalNames\n$Nodes",
    "\" \"b",
    "$EndNodeData",
    "a\nendsolid\nsolid b",
    "a\nend_header",
    "a b",
    "x",
    "vertex_indices",
    "a\u{2028}b\u{85}c\t\x1A",
    "</script>,=1",
];

fn triangle() -> Complex<'static> {
    complex_of(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, -1.5, 0.0]], &[[0, 1, 2]])
}

fn named(text: &str, column: &str) -> Complex<'static> {
    let mut mesh = triangle();
    for name in ["object", "group", "material"] {
        mesh.create_text(Triangles, name, text).unwrap();
    }
    mesh.create_text(Meta, "material_library", text).unwrap();
    mesh.create(Vertices, column, 7u8).unwrap();
    mesh.create(Triangles, column, 7u8).unwrap();
    mesh
}

#[test]
fn a_name_never_breaks_out_of_its_field() {
    for (name, style) in AWKWARD.into_iter().flat_map(|name| STYLES.map(|style| (name, style))) {
        let mesh = named(name, name);
        let copy = load(save(&mesh, style), style.0);
        assert_eq!(surface_of(&copy), surface_of(&mesh), "{name:?} in {style:?}");
        assert!(copy.find(Meta, "unread").is_err());
        for column in copy.attributes(Triangles).filter(|column| column.texts().is_ok()) {
            let text = str::from_utf8(column.text(0).unwrap()).unwrap();
            let is_kept = |(own, read)| read == own || read == '_';
            assert!(name.trim().chars().zip(text.chars()).all(is_kept), "{name:?} as {text:?}");
            assert_eq!(text.chars().count(), name.trim().chars().count());
        }
        let mut is_lost = false;
        losses(&mesh, style.0, &WriteOptions { text: style.1 }, |loss| {
            is_lost |= loss == Loss::Column(Vertices, name);
            assert!(!loss.to_string().contains(char::is_control));
        });
        assert_eq!(copy.attributes(Vertices).count(), usize::from(!is_lost));
    }
}

#[test]
fn csv_has_a_row_for_each_element_and_a_field_for_each_component() {
    let mut mesh = triangle();
    mesh.create(Vertices, "id", u64::MAX).unwrap();
    let csv = String::from_utf8(sent(|sink| write_csv(&mesh, Vertices, sink))).unwrap();
    let lines: Vec<_> = csv.split_terminator("\r\n").collect();
    assert_eq!(lines[0], r#"row,"position_0","position_1","position_2","id""#);
    assert_eq!(lines[3..], ["2,0,-1.5,0,18446744073709551615"]);
}

#[test]
fn a_formula_stays_text_in_csv() {
    let formulas =
        ["=1+1", "+1", "-A1", "@SUM(A1)", " =1", "\t=1", "\r1", "\n=1", "＝1", "\u{FEFF}=1"];
    let fields = formulas.map(|formula| (formula, format!("\"'{formula}\"")));
    let plain = [("a=1", "\"a=1\""), ("a\",=1", "\"a\"\",=1\""), ("a\n=1", "\"a\n=1\"")];
    for (text, field) in fields.into_iter().chain(plain.map(|(text, field)| (text, field.into()))) {
        let mut mesh = triangle();
        mesh.create_text(Meta, text, text).unwrap();
        let csv = String::from_utf8(sent(|sink| write_csv(&mesh, Meta, sink))).unwrap();
        assert_eq!(csv, format!("row,{field}\r\n0,{field}\r\n"));
    }
}

#[test]
fn json_reads_back_whatever_the_names_and_numbers() {
    for name in AWKWARD {
        let mut mesh = named(name, name);
        mesh.create(Meta, "odd", [f32::NAN, f32::INFINITY, 0.1]).unwrap();
        mesh.create_text(Meta, "latin", b"caf\xE9").unwrap();
        let file = sent(|sink| write_json(&mesh, sink));
        let all: Value = serde_json::from_slice(&file).unwrap();
        assert!(!file.contains(&b'<'));
        assert_eq!(all["vertices"]["position"], json!([[0, 0, 0], [1, 0, 0], [0, -1.5, 0]]));
        assert_eq!(all["vertices"][name], json!([7, 7, 7]));
        assert_eq!(all["triangles"]["group"], json!([name]));
        assert_eq!(all["meta"]["odd"], json!([[null, null, 0.1]]));
        assert_eq!(all["meta"]["latin"], json!(["caf\u{FFFD}"]));
    }
}
