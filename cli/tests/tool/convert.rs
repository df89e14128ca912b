use crate::desk::{Desk, TWO_TETRAHEDRA, cube};
use serde_json::json;

#[test]
fn a_cube_survives_every_format() {
    let desk = Desk::with("a.obj", cube());
    for step in ["a.obj b.stl", "b.stl c.ply", "c.ply d.msh", "d.msh e.stl --text", "e.stl f.obj"] {
        desk.run(&format!("convert {step}"));
    }
    assert!(desk.read("e.stl").contains("outer loop"));
    let facts = desk.info("f.obj");
    assert_eq!((&facts["vertices"], &facts["volume"]), (&json!(8), &json!(1.0)));
}

#[test]
fn it_scales_then_turns_then_moves_and_a_mirror_stays_outward() {
    let desk = Desk::with("a.obj", cube());
    desk.run("convert a.obj b.obj --translate 10,0,0 --rotate 0,0,90 --scale -1,2,3");
    let facts = desk.info("b.obj");
    assert_eq!(facts["bounds"], json!([[8.0, -1.0, 0.0], [10.0, 0.0, 3.0]]));
    assert_eq!(facts["volume"], 6.0);
}

#[test]
fn single_precision_input_keeps_its_shape_far_from_the_origin() {
    let desk = Desk::with("a.obj", cube());
    desk.run("convert a.obj b.stl");
    desk.run("convert b.stl c.ply --translate 5e9,0,0");
    assert_eq!(desk.info("c.ply")["size"], json!([1.0, 1.0, 1.0]));
}

#[test]
fn tetrahedra_give_their_boundary_and_the_loss_is_told() {
    let desk = Desk::with("two.msh", TWO_TETRAHEDRA);
    let remarks = desk.run("convert two.msh skin.obj").remarks;
    assert!(remarks.contains("skin.obj: leaves out the inside of the tetrahedra"), "{remarks}");
    let facts = desk.info("skin.obj");
    assert_eq!((&facts["triangles"], &facts["findings"]), (&json!(6), &json!({})));
}
