use crate::desk::{Desk, obj};
use hewn_testkit::shapes::gridded_box;
use serde_json::Value;

/// Two squares in a plane, of two materials. Their shared edge is bent out by 0.001.
const SQUARES: &str = "v 0 0 0\nv 1 0 0.001\nv 2 0 0\nv 0 1 0\nv 1 1 0.001\nv 2 1 0\n\
    usemtl red\nf 1 2 5 4\nusemtl blue\nf 2 3 6 5\n";

fn report(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("filter --json {arguments}")).printed).unwrap()
}

#[test]
fn a_gridded_box_becomes_twelve_triangles() {
    let desk = Desk::with("box.obj", obj(&gridded_box(3, 4, 5)));
    let report = report(&desk, "box.obj out.stl");
    assert_eq!([&report["triangles_before"], &report["triangles_after"]], [188, 12]);
    assert!(report["seconds"].is_f64());
    let info = desk.info("out.stl");
    assert_eq!((info["triangles"].as_u64(), info["area"].as_f64()), (Some(12), Some(94.0)));
}

#[test]
fn without_an_output_it_only_reports() {
    let desk = Desk::with("a.obj", obj(&gridded_box(2, 2, 2)));
    desk.write("b.obj", SQUARES);
    assert_eq!(report(&desk, "a.obj")["triangles_after"], 12);
    assert_eq!(desk.run("filter --json --dry-run a.obj b.obj").printed.lines().count(), 2);
    assert_eq!(desk.list("."), ["a.obj", "b.obj"]);
    assert_eq!(desk.read("b.obj"), SQUARES);
}

#[test]
fn the_tolerance_the_scale_and_the_materials_decide() {
    let desk = Desk::with("a.obj", SQUARES);
    let count =
        |options: &str| report(&desk, &format!("a.obj {options}"))["triangles_after"].clone();
    assert_eq!(count("--ignore-attributes"), 4);
    assert_eq!(count("--tolerance 0.01"), 4);
    assert_eq!(count("--tolerance 0.01 --ignore-attributes"), 2);
    assert_eq!(count("--tolerance 0.01 --ignore-attributes --scale 1,1,100"), 4);
    assert!(desk.expect(2, "filter a.obj --tolerance -1").remarks.contains("not negative"));
}

#[test]
fn tetrahedra_give_their_filtered_boundary_unless_the_output_holds_them() {
    // A tetrahedron, halved at the middle of an edge.
    let halves = "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n\
        $Nodes\n5\n1 0 0 0\n2 2 0 0\n3 0 2 0\n4 0 0 2\n5 1 0 0\n$EndNodes\n\
        $Elements\n2\n1 4 0 1 5 3 4\n2 4 0 5 2 3 4\n$EndElements\n";
    let desk = Desk::with("a.msh", halves);
    let report = report(&desk, "a.msh out.obj");
    assert_eq!([&report["triangles_before"], &report["triangles_after"]], [6, 4]);
    desk.run("filter a.msh out.msh");
    assert_eq!(desk.info("out.msh")["tetrahedra"], 2);
}
