use crate::desk::{Desk, cube, obj};
use hewn_testkit::shapes;

/// The subpaths of each path that has `style`, as corners in pixels.
fn shapes_with(style: &str, svg: &str) -> Vec<Vec<[f64; 2]>> {
    let mut shapes = Vec::new();
    for path in svg.lines().filter(|line| line.starts_with("<path") && line.contains(style)) {
        let mut pen = [0.0; 2];
        for subpath in path.rsplit('"').nth(1).unwrap().split('m').skip(1) {
            let numbers = subpath.trim_end_matches('z').split(' ').map(|n| n.parse().unwrap());
            let numbers: Vec<f64> = numbers.collect();
            let corners: Vec<_> = (numbers.chunks(2))
                .map(|step| {
                    pen = [0, 1].map(|axis| pen[axis] + step[axis] / 10.0);
                    pen
                })
                .collect();
            pen = if subpath.ends_with('z') { corners[0] } else { pen };
            shapes.push(corners);
        }
    }
    shapes
}

fn area(polygons: &[Vec<[f64; 2]>]) -> f64 {
    let sides = polygons.iter().flat_map(|own| own.iter().zip(own.iter().cycle().skip(1)));
    sides.map(|(a, b)| (a[1] * b[0] - a[0] * b[1]) / 2.0).sum()
}

fn picture(model: &str, options: &str) -> String {
    let desk = Desk::with("model.obj", model);
    desk.run(&format!("view model.obj model.svg {options}"));
    desk.read("model.svg")
}

#[test]
fn a_cube_shows_three_faces_and_nine_creases() {
    let svg = picture(&cube(), "");
    assert_eq!(shapes_with("fill=\"#", &svg).len(), 6);
    assert_eq!(shapes_with("fill=\"none", &svg).len(), 9 + 3);
    assert_eq!(shapes_with("fill=\"none", &picture(&cube(), "--edges sharp")).len(), 9);
}

#[test]
fn squares_that_pierce_each_other_each_show_half() {
    let red = "v 0 0 0 1 0 0\nv 1 0 1 1 0 0\nv 1 1 1 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3 4\n";
    let blue = "v 0 0 1 0 0 1\nv 1 0 0 0 0 1\nv 1 1 0 0 0 1\nv 0 1 1 0 0 1\nf 5 6 7 8\n";
    let svg = picture(&format!("{red}{blue}"), "--from 0,0");
    let half = (0.88 * 720.0_f64).powi(2) / 2.0;
    for (colour, is_on_the_left) in [("0000\" stroke=", false), ("fill=\"#0000", true)] {
        let parts = shapes_with(colour, &svg);
        assert!((area(&parts) / half - 1.0).abs() < 1e-3, "{} is not {half}", area(&parts));
        let is_on_its_side =
            |[x, _]: &[f64; 2]| (*x < 480.0) == is_on_the_left || (x - 480.0).abs() < 0.01;
        assert!(parts.iter().flatten().all(is_on_its_side));
    }
}

#[test]
fn the_picture_does_not_depend_on_the_scale() {
    let plate = shapes::perforated_plate(2, 1);
    let at = |scale: f64| picture(&obj(&plate.moved(|point| point * scale)), "");
    assert!(at(2f64.powi(-100)) == at(1.0) && at(2f64.powi(100)) == at(1.0));
}

#[test]
fn points_lines_and_collapsed_triangles_are_drawn() {
    for (model, count) in [
        ("v 0 0 0\nv 1 2 3\nv 3 1 0\n", 3),
        ("v 0 0 0\nv 1 0 0\nv 1 1 0\nl 1 2 3\n", 2),
        ("v 5 5 5\n", 1),
    ] {
        assert_eq!(shapes_with("fill=\"none", &picture(model, "")).len(), count, "{model}");
    }
    assert!(picture("v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n", "").ends_with("</svg>\n"));
}
