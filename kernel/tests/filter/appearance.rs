//! Attributes keep the vertices that they need, and no others.

use crate::judge::{Outcome, run, within};
use hewn_kernel::filter::{Appearance, Channel, Options};
use hewn_kernel::glam::{DQuat, DVec3, dvec3};
use hewn_kernel::shape::closest::point_triangle;
use hewn_kernel::view::Coords;
use hewn_testkit::shapes::{gridded_box, sheet};
use hewn_testkit::{Seed, Surface, check, random_vec3};

const X: DVec3 = DVec3::X;
const Y: DVec3 = DVec3::Y;

/// Both surfaces, each with vertices of its own.
fn side_by_side(first: &Surface, second: &Surface) -> Surface {
    let shifted = second.triangles.iter().map(|t| t.map(|v| v + first.positions.len() as u32));
    Surface {
        positions: [&first.positions[..], &second.positions].concat(),
        triangles: first.triangles.iter().copied().chain(shifted).collect(),
    }
}

/// Two gridded squares in a plane, of 25 vertices and 32 triangles each.
fn squares() -> Surface {
    side_by_side(&sheet(-X, X, Y, 4), &sheet(DVec3::ZERO, X, Y, 4))
}

fn with_values(input: &Surface, values: &[[f64; 1]], tolerance: f64) -> Outcome {
    let channels = [Channel { values: Coords::new(values), tolerance }];
    run(input, &Appearance { channels: &channels, ..Appearance::default() }, &within(1e-9))
}

fn counts(out: &Outcome) -> (usize, usize) {
    (out.surface.positions.len(), out.surface.triangles.len())
}

fn output_values(out: &Outcome, values: &[[f64; 1]]) -> Vec<[f64; 1]> {
    let mut kept: Vec<_> = out.vertex_sources.iter().map(|&v| values[v as usize]).collect();
    for blend in &out.blends {
        let terms = blend.corners.iter().zip(blend.weights);
        kept[blend.vertex as usize] = [terms.map(|(&v, w)| values[v as usize][0] * w).sum()];
    }
    kept
}

fn value_at(surface: &Surface, values: &[[f64; 1]], point: DVec3) -> f64 {
    let spots =
        surface.corners().map(|corners| point_triangle(point, corners)).zip(&surface.triangles);
    let (spot, corners) = spots
        .min_by(|a, b| a.0.point.distance(point).total_cmp(&b.0.point.distance(point)))
        .unwrap();
    corners.iter().zip(spot.weights).map(|(&v, w)| values[v as usize][0] * w).sum()
}

#[test]
fn a_border_between_colours_stays() {
    let colours: Vec<_> = (0..50).map(|vertex| [f64::from(vertex / 25)]).collect();
    assert_eq!(counts(&with_values(&squares(), &colours, 0.01)), (8, 4));
    assert_eq!(counts(&with_values(&squares(), &[[0.5]; 50], 0.0)), (4, 2));
}

#[test]
fn a_border_between_materials_stays() {
    let labels: Vec<_> = (0..64).map(|triangle| triangle / 32).collect();
    let appearance = Appearance { labels: Some(&labels), ..Appearance::default() };
    let out = run(&squares(), &appearance, &Options::default());
    assert_eq!(counts(&out), (6, 4));
    assert!(out.triangle_sources.iter().map(|&t| labels[t as usize]).eq([0, 0, 1, 1]));
}

#[test]
fn normals_stay_apart_past_the_angle() {
    let normal =
        |vertex: u32| DQuat::from_rotation_y(f64::from(vertex / 25) * 0.1) * DVec3::Z * 3.0;
    let normals: Vec<_> = (0..50).map(|vertex| normal(vertex).to_array()).collect();
    let appearance = Appearance { normals: Some(Coords::new(&normals)), ..Appearance::default() };
    let with =
        |normal_angle| run(&squares(), &appearance, &Options { normal_angle, ..within(0.0) });
    assert_eq!([counts(&with(0.099)), counts(&with(0.2))], [(8, 4), (4, 2)]);
}

#[test]
fn a_flat_shaded_box_keeps_four_vertices_a_face() {
    let cube = gridded_box(3, 3, 3);
    let normals = cube.corners().flat_map(|[a, b, c]| [(b - a).cross(c - a).to_array(); 3]);
    let normals: Vec<_> = normals.collect();
    let soup = Surface {
        positions: cube.corners().flatten().map(Into::into).collect(),
        triangles: (0..108).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect(),
    };
    let appearance = Appearance { normals: Some(Coords::new(&normals)), ..Appearance::default() };
    assert_eq!(counts(&run(&soup, &appearance, &Options::default())), (24, 12));
}

#[test]
fn a_vertex_goes_only_if_interpolation_gives_it_back() {
    let quad = sheet(DVec3::ZERO, X, Y, 6);
    let mut uvs: Vec<_> = quad.positions.iter().map(|p| [0.3 * p[0] - 2.0 * p[1]]).collect();
    assert_eq!(counts(&with_values(&quad, &uvs, 1e-5)), (4, 2));
    let middle = quad.positions.iter().position(|p| *p == [0.5, 0.5, 0.0]).unwrap();
    for moved in [uvs[middle][0] + 2e-5, f64::NAN] {
        uvs[middle] = [moved];
        assert!(with_values(&quad, &uvs, 1e-5).vertex_sources.contains(&(middle as u32)));
    }
}

#[test]
fn a_stitch_on_a_seam_mixes_its_own_side() {
    let fine = sheet(DVec3::ZERO, X, Y, 2).moved(|p| p + DVec3::Z * p.x * (p.y - 0.5).abs());
    let input = side_by_side(&sheet(-X, X, Y, 1), &fine);
    let values = input.positions.iter().enumerate().map(|(v, p)| [if v < 4 { p[1] } else { 9.0 }]);
    let values: Vec<_> = values.collect();
    let out = with_values(&input, &values, 1e-6);
    assert_eq!((out.report.stitches, out.blends.len()), (1, 1));
    assert_eq!(output_values(&out, &values)[out.blends[0].vertex as usize], [0.5]);
}

#[test]
fn interpolated_values_stay_within_their_tolerance() {
    fn holds(seed: Seed) {
        let rng = &mut seed.rng();
        let quad = sheet(DVec3::ZERO, X, Y, 10);
        let (wave, tolerance) = (random_vec3(rng) * 3.0, 10f64.powf(-3.0 * rng.f64()));
        let values: Vec<_> = quad.positions.iter().map(|&p| [wave.dot(p.into()).sin()]).collect();
        let out = with_values(&quad, &values, tolerance);
        let kept = output_values(&out, &values);
        for point in (0..100).map(|_| dvec3(rng.f64(), rng.f64(), 0.0)) {
            let change = value_at(&out.surface, &kept, point) - value_at(&quad, &values, point);
            assert!(change.abs() <= tolerance);
        }
    }
    check(40, holds as fn(Seed));
}
