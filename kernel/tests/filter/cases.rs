//! Meshes whose right result is known.

use crate::judge::{judged, redundant_vertices, run, welded, within};
use hewn_kernel::ErrorKind;
use hewn_kernel::filter::{Appearance, Options, filter, filter_scratch};
use hewn_kernel::glam::{DQuat, DVec3, dvec3};
use hewn_kernel::math::Vector;
use hewn_kernel::memory::Arena;
use hewn_kernel::view::{Coords, TriangleMesh};
use hewn_testkit::shapes::*;
use hewn_testkit::{Rng, Surface, block, random_vec3};

const O: DVec3 = DVec3::ZERO;
const X: DVec3 = DVec3::X;
const Y: DVec3 = DVec3::Y;
const Z: DVec3 = DVec3::Z;

#[track_caller]
fn count(input: &Surface) -> usize {
    judged(input, &Options::default()).surface.triangles.len()
}

fn tilted(surface: &Surface) -> Surface {
    surface.tilted(&mut Rng::with_seed(4))
}

fn turned_over(surface: &Surface) -> Surface {
    Surface::from_corners(surface.corners().map(|[a, b, c]| [a, c, b]))
}

/// A cube with one triangle split at the middle of an edge, and the flat triangle that closes it.
fn t_junction() -> (Surface, Surface) {
    let mut corners: Vec<_> = gridded_box(1, 1, 1).corners().collect();
    let [a, b, c] = corners.remove(0);
    let middle = a.midpoint(b);
    corners.extend([[a, middle, c], [middle, b, c]]);
    (Surface::from_corners(corners), Surface::from_corners([[a, b, middle]]))
}

#[test]
fn flat_faces_need_only_their_corners() {
    assert_eq!(count(&gridded_box(7, 5, 3)), 12);
    assert_eq!(count(&perforated_plate(3, 2)), 12 + 20 * 9);
    assert_eq!(count(&tilted(&perforated_plate(3, 2))), 12 + 20 * 9);
    assert_eq!(count(&cylinder(40)), 4 * 40 - 4);
    assert_eq!(count(&tilted(&voxels([3; 3], |cell| cell != [1; 3]))), 24);
}

#[test]
fn the_report_counts_each_stage() {
    let soup = gridded_box(3, 3, 3).soup();
    let soup = TriangleMesh::soup(Coords::new(&soup)).unwrap();
    let mut block = block(filter_scratch(324, 108, 0));
    let out =
        filter(&soup, &Appearance::default(), &Options::default(), &mut Arena::new(&mut block));
    let report = out.unwrap().report;
    assert_eq!((report.welded_vertices, report.inner_vertices), (324 - 56, 6 * 4));
    assert_eq!(
        (report.border_vertices, report.rebuilt_regions, report.deviation),
        (12 * 2, 6, 0.0)
    );
    assert_eq!(report.tolerance, 1e-6 * 27f64.sqrt());
}

#[test]
fn a_curved_mesh_comes_back_as_it_was() {
    let torus = bumpy_torus(24, 12);
    let out = judged(&torus, &Options::default());
    assert_eq!(out.surface, torus);
    assert!(out.triangle_sources.iter().copied().eq(0..576));
}

#[test]
fn size_and_place_do_not_matter() {
    let cube = gridded_box(8, 8, 8);
    assert_eq!(count(&cube.moved(|p| p * 0.00125 + dvec3(5e6, 4e6, 100.0))), 12);
    for scale in [1e-30, 1e-7, 1e30] {
        assert_eq!(count(&tilted(&cube).moved(|p| p * scale)), 12);
    }
}

#[test]
fn a_screw_in_a_factory_survives() {
    let factory = gridded_box(2, 2, 2).moved(|p| p * 1e3);
    let screw = cylinder(16).moved(|p| p * 1e-4 + 7.0);
    assert_eq!(count(&factory.joined(&screw)), 12 + 60);
}

#[test]
fn the_tolerance_is_in_world_units() {
    let tent =
        grid(2, 2, |i, j| dvec3(i.into(), j.into(), if (i, j) == (1, 1) { 0.01 } else { 0.0 }));
    let count = |x, z| {
        let options = Options { scale: Vector::new(x, 1.0, z), ..within(0.1) };
        judged(&tent, &options).surface.triangles.len()
    };
    assert_eq!([count(1.0, 1.0), count(1e3, 1.0), count(1.0, -20.0)], [2, 2, 8]);
}

#[test]
fn open_and_crowded_edges_keep_their_shape() {
    assert_eq!(count(&sheet(O, X, Y, 4).joined(&sheet(Z * 700.0, X, Y, 4))), 4);
    let floor = sheet(O, X, Y, 4).joined(&sheet(-X, X, Y, 4));
    assert_eq!(count(&floor.joined(&sheet(O, Y, Z, 4))), 6);
}

#[test]
fn solids_that_touch_stay_apart() {
    let cube = gridded_box(3, 3, 3);
    for shift in [X + Y, X + Y + Z, X] {
        let out =
            judged(&cube.joined(&cube.moved(|p| p + shift * 3.0)), &Options::default()).surface;
        assert_eq!((out.triangles.len(), out.positions.len()), (24, 16), "{shift}");
        assert!(out.is_closed_manifold());
    }
}

#[test]
fn a_solid_that_touches_itself_is_manifold_by_index() {
    let solid = voxels([2, 2, 3], |[x, y, z]| z != 1 || x == y);
    assert!(judged(&solid, &Options::default()).surface.is_closed_manifold());
}

#[test]
fn t_junctions_are_stitched() {
    let (open, plug) = t_junction();
    let plugged = open.joined(&plug);
    let turn = DQuat::from_scaled_axis(dvec3(0.3, 0.5, 0.9));
    for cube in
        [&open, &plugged].into_iter().flat_map(|c| [c.clone(), tilted(c), c.moved(|p| turn * p)])
    {
        let out = judged(&cube, &Options::default()).surface;
        assert!(out.is_closed_manifold() && out.triangles.len() == 12);
        assert!((out.volume() - 1.0).abs() < 1e-6);
    }
    assert_eq!(judged(&open, &within(0.0)).surface.triangles.len(), 12);
    assert_eq!(judged(&plugged, &within(0.0)).report.degenerate_triangles, 1);
}

#[test]
fn a_slanted_junction_is_found_far_from_the_origin() {
    let (near, middle) = ((X + Y) * -6.35744072496891e-7, Z / 2.0);
    let plugs = [[O, X + Y, near], [O, Z, middle]];
    let faces = [
        [O, near, X + Z],
        [O, X + Z, Z],
        [O, Y, X + Y],
        [near, X + Y, 2.0 * X + Y],
        [O, middle, Y + Z],
    ];
    let sheet = Surface::from_corners(faces.into_iter().chain(plugs)).moved(|p| p + 1e6);
    assert_eq!(judged(&sheet, &within(0.0)).report.stitches, 2);
}

#[test]
fn faces_that_were_meshed_apart_are_joined() {
    let faces = [(O, Y, X), (Z, X, Y), (O, X, Z), (Y, Z, X), (O, Z, Y), (X, Y, Z)];
    let faces = faces.into_iter().zip([1, 2, 3, 5, 7, 4]).map(|((o, u, v), n)| sheet(o, u, v, n));
    let cube = faces.fold(Surface::default(), |all, face| all.joined(&face));
    for cube in [tilted(&cube), cube] {
        let out = judged(&cube, &within(1e-6)).surface;
        assert!(out.is_closed_manifold() && out.triangles.len() == 12);
    }
}

#[test]
fn cracks_within_the_tolerance_are_closed() {
    let mut rng = Rng::with_seed(1);
    let shaken = gridded_box(3, 2, 2)
        .corners()
        .map(|c| c.map(|p| p + random_vec3(&mut rng) * 1e-5))
        .collect::<Vec<_>>();
    let shaken = Surface::from_corners(shaken);
    let out = judged(&shaken, &within(1e-3)).surface;
    assert!(out.is_closed_manifold() && out.triangles.len() == 12);
    assert_eq!(judged(&shaken, &within(1e-9)).surface.triangles.len(), 64);
}

#[test]
fn repeats_go_unless_they_close_something() {
    let cube = gridded_box(2, 2, 2);
    let one = Surface::from_corners(cube.corners().take(1));
    assert_eq!(judged(&cube.joined(&one), &Options::default()).report.repeated_triangles, 1);
    assert_eq!([count(&cube.joined(&one)), count(&cube.joined(&cube))], [12, 12]);
    let overlapping = gridded_box(1, 1, 1).joined(&gridded_box(1, 1, 2));
    assert!((judged(&overlapping, &Options::default()).surface.volume() - 3.0).abs() < 1e-12);
}

#[test]
fn a_two_sided_sheet_keeps_both_sides() {
    for front in [sheet(O, X, Y, 1), sheet(O, X, Y, 4), tilted(&sheet(O, X, Y, 5))] {
        let out = judged(&front.joined(&turned_over(&front)), &Options::default()).surface;
        assert_eq!(out.triangles.len(), 4);
        assert!((out.area() - 2.0).abs() < 1e-6);
    }
}

#[test]
fn a_shared_vertex_goes_from_both_faces_or_from_neither() {
    let rim = |k: u32| DQuat::from_rotation_z(f64::from(k) * std::f64::consts::PI / 8.0) * X;
    let curved = grid(8, 4, |k, j| if k == 8 { -X } else { rim(k) } + Z * f64::from(j) / 4.0);
    let out = judged(&curved.joined(&sheet(-X, X * 2.0, Z, 4)), &Options::default()).surface;
    assert_eq!((out.positions.len(), out.triangles.len()), (18, 18));
}

#[test]
fn a_vertex_that_is_pushed_out_stays() {
    let walls = sheet(O, X, Z, 2).joined(&sheet(O, Z, Y, 2));
    let pushed = dvec3(-0.01, -0.01, 0.5);
    let out =
        judged(&walls.moved(|p| if p == Z / 2.0 { pushed } else { p }), &within(0.005)).surface;
    assert!(out.positions.contains(&pushed.into()));
    assert!(welded(&out).edge_uses().values().all(|uses| uses[0].max(uses[1]) == 1));
}

#[test]
fn error_does_not_add_up_along_a_curve() {
    let turn = |k: u32| DQuat::from_rotation_z((0.05 * f64::from(k)).to_radians());
    let strip = grid(1800, 1, |k, j| turn(k) * X + Z * 0.1 * f64::from(j));
    let counts = [1.4e-6, 1e-4, 1e-2].map(|t| judged(&strip, &within(t)).surface.triangles.len());
    assert!(counts[0] <= 3600 && counts[1] < 600 && counts[2] < 60, "{counts:?}");
}

#[test]
fn a_solid_thinner_than_the_tolerance_is_still_a_solid() {
    let out = judged(&sphere(3).moved(|p| p * dvec3(1.0, 1.0, 0.01)), &within(3.0)).surface;
    assert!(out.is_closed_manifold() && out.triangles.len() >= 4);
}

#[test]
fn bad_shapes_take_no_longer_than_good_ones() {
    let filtered =
        |input: &Surface| run(input, &Appearance::default(), &Options::default()).surface;
    let hub = filtered(&cylinder(25_000));
    assert!(hub.is_closed_manifold() && redundant_vertices(&hub) == 0);
    let copies = Surface::from_corners(vec![[O, X, Y]; 50_000]);
    assert_eq!(filtered(&copies).triangles.len(), 1);
    let book = (0..30_000).map(|page| [O, X, DQuat::from_rotation_x(f64::from(page) * 1e-4) * Y]);
    assert_eq!(filtered(&Surface::from_corners(book)).triangles.len(), 30_000);
    assert!(filtered(&Surface::from_corners(vec![[X; 3]; 50_000])).triangles.is_empty());
    assert!(filtered(&Surface::default()).triangles.is_empty());
}

#[test]
fn usual_meshes_need_under_100_bytes_a_triangle() {
    for mesh in [gridded_box(20, 20, 20), tilted(&perforated_plate(6, 2)), bumpy_torus(80, 40)] {
        let soup = mesh.soup();
        let mut block = block(100 * mesh.triangles.len() + 8192);
        let soup = TriangleMesh::soup(Coords::new(&soup)).unwrap();
        filter(&soup, &Appearance::default(), &Options::default(), &mut Arena::new(&mut block))
            .unwrap();
    }
}

#[test]
fn bad_options_are_refused() {
    let refusal = |scale: f64, options: Options| {
        let corners = [O, X, Y].map(|corner| (corner * scale).to_array());
        let mesh = TriangleMesh::soup(Coords::new(&corners)).unwrap();
        let error =
            filter(&mesh, &Appearance::default(), &options, &mut Arena::new(&mut [])).unwrap_err();
        (error.kind, error.subject)
    };
    assert_eq!(refusal(1.0, within(-1.0)), (ErrorKind::InvalidArgument, "tolerance"));
    assert_eq!(refusal(1.0, within(f64::NAN)), (ErrorKind::NotFinite, "tolerance"));
    let flat = Options { scale: Vector::new(1.0, 0.0, 1.0), ..within(1.0) };
    assert_eq!(refusal(1.0, flat), (ErrorKind::InvalidArgument, "scale"));
    assert_eq!(refusal(1e-200, within(0.0)).0, ErrorKind::Degenerate);
}

#[test]
fn a_vertex_beside_a_sharp_corner_is_stitched_into_one_side_only() {
    let [tip, near] = [dvec3(2.950594, 2.936594, 2.038545), dvec3(2.991234, 2.852634, 2.034691)];
    let needle = [dvec3(3.4, 2.0, 2.0), dvec3(3.356995, 2.096995, 2.0), tip];
    let mesh = Surface::from_corners([needle, [tip, near, dvec3(2.969949, 2.969949, 2.0)]]);
    judged(&mesh, &Options { scale: Vector::new(0.367879, 0.367879, 0.606531), ..within(1.0) });
}

#[test]
fn under_an_uneven_scale_a_region_is_upright_in_the_world() {
    let (p, q, r) = (dvec3(0.5335, 1.299, 0.1675), dvec3(0.8325, 0.4665, -0.299), DVec3::ONE);
    let turned = |v: DVec3| dvec3(v.y, v.z, v.x);
    let rim = [p, q, turned(p), turned(q), turned(turned(p)), turned(turned(q))];
    let cap = (0..6).map(|k| [rim[(k + 1) % 6], rim[k], r]);
    let mesh = Surface::from_corners([[O, p, q], [O, rim[3], rim[4]]].into_iter().chain(cap));
    judged(&mesh, &Options { scale: Vector(dvec3(1.0, -1.0, 0.5).exp()), ..within(1.0) });
}

#[test]
fn a_spike_whose_tip_is_folded_back_keeps_its_length() {
    let (tip, fold) = (X, dvec3(0.9, 1e-9, 0.0));
    let [left, right] = [dvec3(0.0, 1e-7, 0.0), dvec3(0.0, -2e-3, 0.0)];
    let spike = Surface::from_corners([[left, right, tip], [tip, right, fold], [left, tip, fold]]);
    let out = judged(&spike, &within(1.5e-3)).surface;
    assert!(out.distance(tip) <= 1.5e-3);
}

#[test]
fn a_corner_that_is_folded_back_twice_is_within_the_reported_deviation() {
    let [far, near] = [X + Y, (X + Y) * 1e-6];
    let sheet = [[far, O, Y], [far, X, O], [O, X, far], [O, near, Y], [near, far, Y]];
    judged(&Surface::from_corners(sheet), &within(1.5e-5));
}

#[test]
fn a_fin_that_a_triangle_without_area_hides_comes_apart_from_its_solid() {
    let (middle, end) = (X, X * 2.0);
    let solid = [[O, Y, end], [O, middle, Z], [middle, Y, Z], [Y, O, Z]];
    let mesh = Surface::from_corners(solid.into_iter().chain([[end, Y, middle], [O, end, middle]]));
    assert!(mesh.is_closed_manifold());
    let out = judged(&mesh, &within(0.0)).surface;
    assert!(out.is_closed_manifold() && out.triangles.len() == 6);
}
