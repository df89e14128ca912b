use crate::*;
use hewn_kernel::mesh::*;
use hewn_kernel::view::IndicesMut;
use hewn_testkit::{Seed, Solid, check};

fn oriented(surface: &Surface) -> Surface {
    let mut result = surface.clone();
    within(orient_outward_scratch(surface.positions.len(), surface.triangles.len()), |arena| {
        orient_outward(&view(surface), arena)?.apply(IndicesMut::new(&mut result.triangles));
        Ok(())
    });
    result
}

#[track_caller]
fn assert_restored(right: &Surface, rng: &mut Rng) {
    let mut scrambled = right.clone();
    scramble(&mut scrambled.triangles, rng);
    for wrong in [right.clone(), inside_out(right), scrambled] {
        assert!(oriented(&wrong) == *right);
    }
}

#[test]
fn nested_shells_alternate() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let mut shells = Vec::new();
        for place in 0..rng.u8(1..4) {
            for depth in 0..rng.u8(1..5) {
                let low = DVec3::X * 10.0 * f64::from(place) + f64::from(depth);
                let shell = cube(low, 8.0 - 2.0 * f64::from(depth));
                shells.push(if depth % 2 == 1 { inside_out(&shell) } else { shell });
            }
        }
        rng.shuffle(&mut shells);
        let (all, scale) = (together(shells), 10f64.powi(rng.i32(-30..=30)));
        let all = if rng.bool() { all.tilted(rng) } else { all };
        assert_restored(&all.moved(|p| p * scale), rng);
    }
    check(60, property as fn(Seed));
}

#[test]
fn voxels_that_meet_at_edges_and_corners_face_out() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        assert_restored(&shapes::voxels([4; 3], random_cells(rng)), rng);
    }
    check(100, property as fn(Seed));
}

#[test]
fn a_solid_in_a_tunnel_or_through_a_wall_is_no_cavity() {
    let rng = &mut Rng::with_seed(1);
    assert_restored(&together([shapes::bumpy_torus(16, 8), cube([-0.1; 3], 0.2)]), rng);
    assert_restored(&together([cube([0.0; 3], 2.0), cube([1.0; 3], 2.0)]), rng);
    let embedded = together([shapes::sphere(2), cube([0.3; 3], 0.5)]);
    assert_eq!(oriented(&embedded), embedded);
}

#[test]
fn many_cavities_stay_cavities() {
    let sponge = shapes::voxels([15; 3], |cell| cell.iter().any(|c| c % 2 == 0));
    assert_restored(&sponge, &mut Rng::with_seed(1));
}

#[test]
fn seams_do_not_split_a_shell() {
    let plate = shapes::perforated_plate(1, 1);
    let soup = together(plate.corners().map(|corners| Surface::from_corners([corners])));
    assert_restored(&soup, &mut Rng::with_seed(1));
}

#[test]
fn an_open_sheet_keeps_its_majority_and_a_leaky_solid_faces_out() {
    let bowl = shapes::sheet(-DVec3::ONE, DVec3::X * 2.0, DVec3::Y * 2.0, 4);
    let bowl = bowl.moved(|p| p.with_z(0.2 * p.truncate().length_squared()));
    let mut spoilt = bowl.clone();
    spoilt.triangles[0].swap(1, 2);
    assert_eq!(oriented(&spoilt), bowl);

    let mut leaky = cube([0.0; 3], 3.0);
    leaky.triangles.pop();
    assert_restored(&leaky, &mut Rng::with_seed(1));
    let hollow = together([leaky, inside_out(&cube([1.0; 3], 1.0))]);
    assert_eq!(oriented(&hollow), hollow);
}

#[test]
fn triangles_follow_their_normals() {
    let mut sphere = shapes::sphere(2);
    let wrong = scramble(&mut sphere.triangles, &mut Rng::with_seed(1));
    within(orient_each_scratch(128), |arena| {
        let normals = Coords::new(&sphere.positions);
        assert!(orient_by_normals(&view(&sphere), normals.range(0..5), arena).is_err());
        assert_eq!(orient_by_normals(&view(&sphere), normals, arena)?.simplices, wrong);
        Ok(())
    });
}

#[test]
fn tetrahedra_get_positive_volumes() {
    let right = Solid::voxels([2; 3], |_| true);
    let mut cells = right.tetrahedra.clone();
    scramble(&mut cells, &mut Rng::with_seed(1));
    within(orient_each_scratch(cells.len()), |arena| {
        let flips = orient_tetrahedra(&mesh(&right.positions, &cells), arena)?;
        flips.apply(IndicesMut::new(&mut cells));
        Ok(())
    });
    assert_eq!(cells, right.tetrahedra);
}
