use crate::desk::{Desk, TWO_TETRAHEDRA, cube, obj};
use hewn_testkit::shapes;
use serde_json::{Value, json};

/// One field of each answer.
fn probe(desk: &Desk, mesh: &str, queries: &str, field: &str) -> Value {
    desk.write("queries.txt", queries);
    let printed = desk.run(&format!("probe {mesh} queries.txt")).printed;
    printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[field].take()).collect()
}

#[test]
fn points_give_distances_and_rays_give_hits() {
    let desk = Desk::with("cube.obj", cube());
    assert_eq!(probe(&desk, "cube.obj", "0.5 0.5 0.25\n3 1 1", "distance"), json!([-0.25, 2.0]));
    let rays = "-1 -1 -1 2 2 2\n0.5 0.5 0.5 1 0 0\n5 5 5 1 0 0";
    assert_eq!(probe(&desk, "cube.obj", rays, "t"), json!([0.5, 0.5, null]));
    assert_eq!(probe(&desk, "cube.obj", rays, "crossings"), json!([2, 1, 0]));
}

#[test]
fn the_sign_is_right_for_mixed_winding_and_for_tetrahedra() {
    let mut mixed = shapes::gridded_box(4, 4, 4);
    mixed.triangles.iter_mut().step_by(3).for_each(|triangle| triangle.swap(0, 1));
    let desk = Desk::with("mixed.obj", obj(&mixed));
    assert_eq!(
        probe(&desk, "mixed.obj", "1 2 2\n2.5 3 2.2\n6 2 2", "distance"),
        json!([-1.0, -1.0, 2.0])
    );
    desk.write("two.msh", TWO_TETRAHEDRA);
    assert_eq!(probe(&desk, "two.msh", "0.125 0.25 0", "distance"), json!([-0.125]));
}

#[test]
fn behind_an_open_sheet_is_negative() {
    let desk = Desk::with("sheet.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n");
    assert_eq!(probe(&desk, "sheet.obj", "1 1 2\n1 1 -3", "distance"), json!([2.0, -3.0]));
    assert!(desk.run("probe sheet.obj queries.txt").remarks.contains("open"));
}

#[test]
fn a_bad_query_is_named_and_nothing_is_printed() {
    let desk = Desk::with("cube.obj", cube());
    for bad in ["1 2 3 0 0 0", "1 2 3 4", "1e99 0 0"] {
        desk.write("queries.txt", format!("0 0 0\n{bad}\n"));
        let outcome = desk.expect(1, "probe cube.obj queries.txt");
        assert!(outcome.remarks.contains("queries.txt: line 2") && outcome.printed.is_empty());
    }
}
