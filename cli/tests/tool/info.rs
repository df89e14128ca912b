use crate::desk::{Desk, TWO_TETRAHEDRA, cube, obj};
use hewn_testkit::{Surface, shapes};
use serde_json::{Value, json};

fn info(surface: &Surface) -> Value {
    Desk::with("part.obj", obj(surface)).info("part.obj")
}

#[test]
fn a_box_is_counted_and_measured() {
    let facts = info(&shapes::gridded_box(1, 2, 3));
    assert_eq!((&facts["vertices"], &facts["triangles"]), (&json!(24), &json!(44)));
    assert_eq!((&facts["area"], &facts["volume"]), (&json!(22.0), &json!(6.0)));
    assert_eq!(facts["bounds"], json!([[0.0, 0.0, 0.0], [1.0, 2.0, 3.0]]));
    assert_eq!(facts["findings"], json!({}));
}

#[test]
fn faults_are_counted_and_located() {
    let mut cube = shapes::gridded_box(1, 1, 1);
    cube.triangles[0].swap(0, 1);
    let facts = info(&cube);
    assert_eq!(facts["findings"]["flipped_edges"]["count"], 3);
    let corners = cube.triangles[0].map(|vertex| cube.positions[vertex as usize]);
    assert_eq!(facts["findings"]["inverted_triangles"], json!({"count": 1, "first": corners}));

    cube.triangles.remove(0);
    let facts = info(&cube);
    assert_eq!(facts["findings"]["open_edges"]["count"], 3);
    assert!(facts["volume"].is_null());
}

#[test]
fn a_soup_is_not_open_and_solids_that_touch_are_not_joined() {
    let cube = shapes::gridded_box(1, 1, 1);
    let soup = Surface {
        positions: cube.corners().flatten().map(Into::into).collect(),
        triangles: (0..12).map(|first| [0, 1, 2].map(|corner| 3 * first + corner)).collect(),
    };
    let mut pair = cube.clone();
    pair.positions.extend(cube.positions.iter().map(|&[x, y, z]| [x + 1.0, y, z]));
    pair.triangles.extend(cube.triangles.iter().map(|triangle| triangle.map(|vertex| vertex + 8)));
    for (surface, parts) in [(soup, 1), (pair, 2)] {
        let facts = info(&surface);
        assert_eq!((&facts["findings"], &facts["parts"]), (&json!({}), &json!(parts)));
    }
}

#[test]
fn vertices_are_the_file_s_own_even_along_a_seam() {
    let text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvn 0 0 1\nvn 0 1 0\n\
        f 1//1 2//1 3//1\nf 2//2 1//2 4//2\n";
    let facts = Desk::with("fold.obj", text).info("fold.obj");
    assert_eq!(facts["vertices"], 4);
    assert_eq!(facts["attributes"], json!({"vertices": ["normal"]}));
}

#[test]
fn tetrahedra_have_the_area_of_their_surface() {
    let facts = Desk::with("two.msh", TWO_TETRAHEDRA).info("two.msh");
    assert_eq!((&facts["tetrahedra"], &facts["triangles"]), (&json!(2), &json!(0)));
    assert!((facts["area"].as_f64().unwrap() - 2.0 - 3f64.sqrt()).abs() < 1e-12);
    assert_eq!(facts["findings"]["inverted_tetrahedra"]["count"], 1);
}

#[test]
fn the_table_says_the_same_in_words() {
    let printed = Desk::with("cube.obj", cube()).run("info cube.obj").printed;
    for line in ["triangles   12", "bounds      (0, 0, 0), (1, 1, 1)", "findings    none"] {
        assert!(printed.lines().any(|own| own == line), "{line:?} is not in\n{printed}");
    }
}
