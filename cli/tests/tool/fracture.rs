use crate::desk::{Desk, cube};
use serde_json::{Value, json};

fn volumes(desk: &Desk, arguments: &str) -> Vec<f32> {
    let report: Value =
        serde_json::from_str(&desk.run(&format!("{arguments} --json")).printed).unwrap();
    assert!(report["seconds"].is_f64());
    report["volumes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|volume| volume.as_f64().unwrap() as f32)
        .collect()
}

#[test]
fn each_piece_is_an_object() {
    let desk = Desk::with("cube.obj", cube());
    desk.write("sites.csv", "x,y,z\r\n0,0,0\r\n0.5,0,0\r\n");
    assert_eq!(volumes(&desk, "fracture cube.obj a.obj --sites sites.csv"), [0.25, 0.75]);
    assert_eq!(volumes(&desk, "slice cube.obj b.obj --plane -4,0,0,-1"), [0.75, 0.25]);
    let text = desk.read("a.obj");
    assert_eq!(
        text.lines().filter(|line| line.starts_with("o ")).collect::<Vec<_>>(),
        ["o piece_0", "o piece_1"]
    );
    assert_eq!(
        (text.matches("usemtl inner").count(), &desk.info("a.obj")["triangles"]),
        (2, &json!(24))
    );
}

#[test]
fn a_seed_decides_the_pieces() {
    let desk = Desk::with("cube.obj", cube());
    for pattern in ["", "--impact 0,0,1", "--impact .5,.5,1 --radial 0,0,-1 --radius 0.5"] {
        let run = |seed| {
            volumes(&desk, &format!("fracture cube.obj a.obj --pieces 7 --seed {seed} {pattern}"))
        };
        assert!(run(1).len() == 7 && run(1) == run(1) && run(1) != run(2));
    }
}

#[test]
fn normals_uvs_and_colours_carry_over() {
    let corners =
        "v 0 0 0 1 0 0\nv 2 0 0 0 0 1\nv 0 2 0 1 0 0\nv 0 0 2 1 0 0\nvt 0 0\nvt 0.5 0\nvn 0 0 -1\n";
    let faces =
        "f 1/1/1 3/1/1 2/2/1\nf 1/1/1 2/2/1 4/1/1\nf 2/2/1 3/1/1 4/1/1\nf 1/1/1 4/1/1 3/1/1\n";
    let desk = Desk::with("in.obj", [corners, faces].concat());
    desk.run("slice in.obj out.obj --plane 1,0,0,1");
    let text = desk.read("out.obj");
    for line in ["v 1 0 0 0.5 0 0.5", "vt 0.25 0", "vn 0 0 -1", "vn 1 0 0", "vn -1 0 0"] {
        assert!(text.lines().any(|found| found == line), "{line} is not in {text}");
    }
}

#[test]
fn an_open_mesh_is_refused_with_its_edges() {
    let desk = Desk::with("open.obj", cube().trim_end().rsplit_once('\n').unwrap().0);
    let remarks = desk.expect(1, "fracture open.obj out.obj --pieces 3").remarks;
    assert!(
        remarks.contains("are open (3)") && remarks.matches(") to (").count() == 3,
        "{remarks}"
    );
    assert_eq!(desk.list(""), ["open.obj"]);
    desk.run("fracture open.obj out.obj --pieces 3 --uncapped");
    assert!((desk.info("out.obj")["area"].as_f64().unwrap() - 5.5).abs() < 1e-9);
}

#[test]
fn wrong_usage_is_told_apart() {
    let desk = Desk::with("cube.obj", cube());
    for options in ["", "--pieces 0", "--pieces 2 --sites s.txt", "--pieces 2 --radius 1"] {
        desk.expect(2, &format!("fracture cube.obj out.obj {options}"));
    }
    desk.expect(2, "slice cube.obj out.obj --plane 0,0,0,1");
}
