use crate::desk::Desk;
use serde_json::json;

const PLATE: &str = "[[[0,0],[0,4],[4,4],[4,0],[0,0]], [[1,1],[2,1],[2,2],[1,2]]]";

#[test]
fn a_plate_is_filled_and_extruded_either_way() {
    let desk = Desk::with("plate.json", format!("\u{feff}{PLATE}\r\n"));
    desk.run("triangulate plate.json out/");
    let facts = desk.info("out/plate.obj");
    assert_eq!((&facts["vertices"], &facts["area"]), (&json!(8), &json!(15.0)));
    desk.run("triangulate plate.json solid.ply --extrude -2");
    assert_eq!(desk.info("solid.ply")["volume"], 30.0);
}

#[test]
fn a_crossing_becomes_a_vertex_and_no_area_an_empty_mesh() {
    let desk = Desk::with("tie.json", "[[[0,0],[2,2],[2,0],[0,2]]]");
    desk.run("triangulate tie.json tie.obj");
    assert!(desk.read("tie.obj").contains("v 1 1 0"));
    desk.write("line.json", "[[[0,0],[1,1],[2,2]]]");
    desk.run("triangulate line.json line.obj --extrude 1");
    assert!(!desk.read("line.obj").contains("\nf "));
}

#[test]
fn bad_input_writes_nothing() {
    let desk = Desk::with("ring.json", "[[0,0],[1,0],[0,1]]");
    desk.expect(1, "triangulate ring.json a.obj");
    desk.expect(2, "triangulate ring.json a.obj --extrude 0");
    assert_eq!(desk.list("."), ["ring.json"]);
}
