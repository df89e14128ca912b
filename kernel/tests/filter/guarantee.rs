//! The guarantee, on random clean and dirty meshes.

use crate::judge::{judged, redundant_vertices, within};
use hewn_kernel::filter::Options;
use hewn_kernel::glam::{DVec3, dvec3};
use hewn_kernel::math::Vector;
use hewn_testkit::shapes::{grid, voxels};
use hewn_testkit::{Rng, Seed, Surface, check, random_vec3};

fn random_voxels(rng: &mut Rng) -> Surface {
    let (cell, density) = (rng.i32(1..3), rng.f64());
    let filled: Vec<_> = (0..64).map(|_| rng.f64() < 0.3 + 0.7 * density).collect();
    let size = [rng.i32(1..5), rng.i32(1..5), rng.i32(1..4)].map(|cells| cells * cell);
    voxels(size, |[x, y, z]| filled[(x / cell + 4 * (y / cell) + 16 * (z / cell)) as usize])
}

/// Splits some sides at their middles on one side only. With `plugs` the mesh stays closed.
fn with_junctions(surface: &Surface, plugs: bool, rng: &mut Rng) -> Surface {
    let mut corners: Vec<_> = surface.corners().collect();
    for _ in 0..corners.len() / 4 {
        let at = rng.usize(..corners.len());
        corners[at].rotate_left(rng.usize(..3));
        let [a, b, c] = corners[at];
        let middle = a.midpoint(b);
        corners[at] = [a, middle, c];
        corners.push([middle, b, c]);
        corners.extend(plugs.then_some([a, b, middle]));
    }
    rng.shuffle(&mut corners);
    Surface::from_corners(corners)
}

fn damaged(surface: &Surface, rng: &mut Rng) -> Surface {
    let damage = |[a, b, c]: [DVec3; 3]| match rng.u32(..40) {
        0 => vec![],
        1 => vec![[a, b, c], [b, c, a]],
        2 => vec![[a, c, b]],
        3 => vec![[a, b, c], [a, c, b]],
        4 => vec![[a, b, c], [a, a, b]],
        5 => vec![[a, b, c + random_vec3(rng) * 1e-4]],
        _ => vec![[a, b, c]],
    };
    Surface::from_corners(surface.corners().flat_map(damage).collect::<Vec<_>>())
}

fn random_tolerance(rng: &mut Rng) -> Options {
    match rng.u32(..5) {
        0 => within(0.0),
        1 => Options::default(),
        2 => Options { scale: Vector(random_vec3(rng).exp()), ..within(0.01) },
        _ => within(10f64.powf(-6.0 * rng.f64())),
    }
}

#[test]
fn voxels_lose_every_redundant_vertex_and_stay_manifold() {
    fn holds(seed: Seed) {
        let rng = &mut seed.rng();
        let solid = random_voxels(rng);
        let out = judged(&solid, &within(if rng.bool() { 0.0 } else { 1e-3 })).surface;
        assert!(out.is_closed_manifold());
        assert!((out.volume() - solid.volume()).abs() < 1e-9);
        assert_eq!(redundant_vertices(&out), 0);
    }
    check(60, holds as fn(Seed));
}

#[test]
fn rounding_does_not_hide_a_flat_face() {
    fn holds(seed: Seed) {
        let rng = &mut seed.rng();
        let solid = random_voxels(rng);
        let vertices = |input: &Surface| {
            let out = judged(input, &within(1e-5)).surface;
            Surface::from_corners(out.corners()).positions.len()
        };
        assert_eq!(vertices(&solid.tilted(rng)), vertices(&solid));
    }
    check(40, holds as fn(Seed));
}

#[test]
fn junctions_and_flat_triangles_go_without_opening_anything() {
    fn holds(seed: Seed) {
        let rng = &mut seed.rng();
        let solid = random_voxels(rng);
        let dirty = with_junctions(&solid, rng.bool(), rng);
        let out = judged(&dirty, &within(if rng.bool() { 0.0 } else { 1e-6 })).surface;
        assert!(out.is_closed());
        assert!((out.volume() - solid.volume()).abs() < 1e-9);
        assert_eq!(redundant_vertices(&out), 0);
    }
    check(60, holds as fn(Seed));
}

#[test]
fn dirty_meshes_stay_within_the_tolerance() {
    fn holds(seed: Seed) {
        let rng = &mut seed.rng();
        let mut mesh = with_junctions(&random_voxels(rng), rng.bool(), rng);
        if rng.bool() {
            mesh = damaged(&mesh, rng);
        }
        if rng.bool() {
            mesh = mesh.tilted(rng);
        }
        judged(&mesh, &random_tolerance(rng));
    }
    check(80, holds as fn(Seed));
}

#[test]
fn rough_surfaces_stay_within_the_tolerance() {
    fn holds(seed: Seed) {
        let rng = &mut seed.rng();
        let (roughness, bend) = (10f64.powf(-3.0 * rng.f64()) * 0.3, rng.f64() * 0.01);
        let field = grid(12, 12, |i, j| dvec3(i.into(), j.into(), bend * f64::from(i * j)));
        let smooth = if rng.bool() { field } else { random_voxels(rng) };
        let rough = smooth.moved(|p| p + random_vec3(rng) * roughness);
        judged(&rough, &within(roughness * 10f64.powf(1.5 * rng.f64())));
    }
    check(80, holds as fn(Seed));
}

#[test]
fn any_soup_keeps_its_shape() {
    fn holds(seed: Seed) {
        let rng = &mut seed.rng();
        let (count, depth) = (rng.usize(..60), rng.u8(1..4));
        let mut point = || dvec3(rng.u8(..4).into(), rng.u8(..3).into(), rng.u8(..depth).into());
        let soup = Surface::from_corners(
            (0..count).map(|_| [point(), point(), point()]).collect::<Vec<_>>(),
        );
        judged(&soup, &random_tolerance(rng));
    }
    check(300, holds as fn(Seed));
}

#[test]
fn at_tolerance_zero_a_second_run_changes_nothing() {
    fn holds(seed: Seed) {
        let rng = &mut seed.rng();
        let mut mesh = with_junctions(&random_voxels(rng), rng.bool(), rng);
        if rng.bool() {
            mesh = damaged(&mesh, rng);
        }
        let once = judged(&mesh, &within(0.0)).surface;
        assert!(judged(&once, &within(0.0)).surface == once);
    }
    check(60, holds as fn(Seed));
}
