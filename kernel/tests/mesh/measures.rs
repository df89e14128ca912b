use crate::*;
use glam::{DMat3, DQuat};
use hewn_kernel::mesh::*;
use hewn_testkit::{Seed, Solid, check, random_vec3};

#[test]
fn a_turned_box_has_the_textbook_values() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let turn = DMat3::from_quat(DQuat::from_scaled_axis(random_vec3(rng) * 2.0));
        let shift = random_vec3(rng) * 100.0;
        let surface = shapes::gridded_box(1, 2, 3).moved(|p| turn * p + shift);
        let mut solid = Solid::voxels([1, 2, 3], |_| true);
        solid.positions.iter_mut().for_each(|p| *p = (turn * DVec3::from(*p) + shift).into());
        scramble(&mut solid.tetrahedra, rng);
        let (surface, solid) = (view(&surface), mesh(&solid.positions, &solid.tetrahedra));

        let inertia = turn * DMat3::from_diagonal(DVec3::new(6.5, 5.0, 2.5)) * turn.transpose();
        for mass in [mass_properties(&surface), mass_properties(&solid)] {
            assert!((mass.volume - 6.0).abs() < 1e-11);
            assert!(mass.centre.0.abs_diff_eq(turn * DVec3::new(0.5, 1.0, 1.5) + shift, 1e-11));
            assert!(mass.inertia.abs_diff_eq(inertia, 1e-11));
        }
        assert!((area(&surface) - 22.0).abs() < 1e-11);
        assert_eq!(volume(&surface), mass_properties(&surface).volume);
        assert_eq!(volume(&solid), mass_properties(&solid).volume);
    }
    check(30, property as fn(Seed));
}

#[test]
fn size_and_distance_cost_no_digits() {
    for (low, side) in [(5e6, 1.0 / 128.0), (0.0, 1e-30), (-1e30, 1e30)] {
        let mut surface = cube([low; 3], side);
        surface.positions.insert(0, [1e40; 3]);
        surface.triangles.as_flattened_mut().iter_mut().for_each(|vertex| *vertex += 1);
        let mass = mass_properties(&view(&surface));
        assert!((mass.volume / side.powi(3) - 1.0).abs() < 1e-14);
        assert!(mass.centre.0.abs_diff_eq(DVec3::splat(low + side / 2.0), 1e-14 * side));
        assert!((mass.inertia * (6.0 / side.powi(5))).abs_diff_eq(DMat3::IDENTITY, 1e-13));
    }
}

#[test]
fn a_cavity_subtracts_and_nothing_weighs_nothing() {
    let hollow = together([cube([0.0; 3], 3.0), inside_out(&cube([1.0; 3], 1.0))]);
    assert_eq!((volume(&view(&hollow)), volume(&view(&inside_out(&hollow)))), (26.0, -26.0));
    let flat = mass_properties(&mesh(&CORNER[..3], &[[0, 1, 2]]));
    assert_eq!(
        (flat.volume, flat.centre.0, flat.inertia),
        (0.0, [0.5, 0.5, 0.0].into(), DMat3::ZERO)
    );
    assert_eq!(mass_properties(&view(&Surface::default())).centre.0, DVec3::ZERO);
}

#[test]
fn vertices_share_what_is_around_them() {
    fn shares<const N: usize>(simplices: &[[u32; N]]) -> Vec<f64> {
        let mesh = mesh(&CORNER, simplices);
        within(lumped_volumes_scratch(4), |arena| Ok(lumped_volumes(&mesh, arena)?.to_vec()))
    }
    assert_eq!(shares(&[[0, 1, 3, 2]]), [1.0 / 24.0; 4]);
    assert_eq!(shares(&[[0, 1, 2], [0, 1, 3]]), [1.0 / 3.0, 1.0 / 3.0, 1.0 / 6.0, 1.0 / 6.0]);
    assert_eq!(shares(&[[0, 1], [0, 2]]), [1.0, 0.5, 0.5, 0.0]);
}
