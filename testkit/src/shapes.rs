//! Surfaces whose right answers are known by construction.

use crate::{Rng, Surface, random_vec3};
use glam::DVec3;
use std::f64::consts::TAU;

fn quads(quads: impl IntoIterator<Item = [DVec3; 4]>) -> Surface {
    Surface::from_corners(quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]))
}

/// The surface of the unit cells for which `filled` holds, with two triangles to a cell face.
pub fn voxels(size: [i32; 3], filled: impl Fn([i32; 3]) -> bool) -> Surface {
    let solid = |cell: [i32; 3]| (0..3).all(|k| (0..size[k]).contains(&cell[k])) && filled(cell);
    let mut faces = Vec::new();
    let rows = (0..=size[2]).flat_map(|z| (0..=size[1]).map(move |y| (y, z)));
    for cell in rows.flat_map(|(y, z)| (0..=size[0]).map(move |x| [x, y, z])) {
        for axis in 0..3 {
            let (mut before, p) = (cell, DVec3::from(cell.map(f64::from)));
            before[axis] -= 1;
            let (u, v) = (DVec3::AXES[(axis + 1) % 3], DVec3::AXES[(axis + 2) % 3]);
            match (solid(before), solid(cell)) {
                (true, false) => faces.push([p, p + u, p + u + v, p + v]),
                (false, true) => faces.push([p, p + v, p + u + v, p + u]),
                _ => {}
            }
        }
    }
    quads(faces)
}

/// A box from the origin, gridded into unit squares. 12 triangles give its shape.
pub fn gridded_box(x: i32, y: i32, z: i32) -> Surface {
    voxels([x, y, z], |_| true)
}

/// A plate with `holes` x `holes` square holes, each `cell` units wide and deep.
/// 12 triangles, and 20 more for each hole, give its shape.
pub fn perforated_plate(holes: i32, cell: i32) -> Surface {
    let side = (2 * holes + 1) * cell;
    voxels([side, side, cell], |[x, y, _]| x / cell % 2 == 0 || y / cell % 2 == 0)
}

/// A grid of `columns` x `rows` quads, whose vertex (i, j) is at `place(i, j)`.
pub fn grid(columns: u32, rows: u32, place: impl Fn(u32, u32) -> DVec3) -> Surface {
    let cells = (0..rows).flat_map(|j| (0..columns).map(move |i| (i, j)));
    quads(cells.map(|(i, j)| [place(i, j), place(i + 1, j), place(i + 1, j + 1), place(i, j + 1)]))
}

/// The parallelogram `origin + s * u + t * v`, gridded `cells` x `cells`.
pub fn sheet(origin: DVec3, u: DVec3, v: DVec3, cells: u32) -> Surface {
    let share = |step: u32| f64::from(step) / f64::from(cells);
    grid(cells, cells, |i, j| origin + u * share(i) + v * share(j))
}

/// A closed, curved ring of `2 * around * across` triangles, with bumps so that nothing is flat.
pub fn bumpy_torus(around: u32, across: u32) -> Surface {
    grid(around, across, |i, j| {
        let u = TAU * f64::from(i % around) / f64::from(around);
        let v = TAU * f64::from(j % across) / f64::from(across);
        let tube = 0.4 + 0.04 * (5.0 * u + 3.0 * v).sin();
        DVec3::new(u.cos(), u.sin(), 0.0) * (1.0 + tube * v.cos()) + DVec3::Z * tube * v.sin()
    })
}

/// A convex unit sphere of `8 * 4^levels` triangles. Level 0 is the octahedron.
pub fn sphere(levels: u32) -> Surface {
    let octant = |signs: u32| {
        let [x, y, z] =
            [0, 1, 2].map(|k| DVec3::AXES[k] * if signs >> k & 1 == 0 { 1.0 } else { -1.0 });
        if signs.count_ones().is_multiple_of(2) { [x, y, z] } else { [x, z, y] }
    };
    let split = |[a, b, c]: [DVec3; 3]| {
        let [ab, bc, ca] = [a + b, b + c, c + a].map(DVec3::normalize);
        [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
    };
    let octahedron: Vec<_> = (0..8).map(octant).collect();
    Surface::from_corners(
        (0..levels).fold(octahedron, |all, _| all.into_iter().flat_map(split).collect()),
    )
}

/// A unit cylinder whose caps are fanned from their centres, its only redundant vertices.
pub fn cylinder(sides: u32) -> Surface {
    let rim = |k: u32| {
        let angle = TAU * f64::from(k % sides) / f64::from(sides);
        DVec3::new(angle.cos(), angle.sin(), 0.0)
    };
    let (low, up) = (DVec3::ZERO, DVec3::Z);
    let slice = |(a, b): (DVec3, DVec3)| {
        [[a, b, b + up], [a, b + up, a + up], [low, b, a], [up, a + up, b + up]]
    };
    Surface::from_corners((0..sides).map(|k| (rim(k), rim(k + 1))).flat_map(slice))
}

/// Named shapes of about `triangles` triangles, on which a careless algorithm is quadratic.
pub fn awkward(triangles: u32) -> [(&'static str, Surface); 7] {
    let around = |turns: f64| DVec3::new((TAU * turns).cos(), (TAU * turns).sin(), 0.0);
    let share = |step: u32| f64::from(step) / f64::from(triangles);
    let page = |k: u32| [DVec3::ZERO, DVec3::Z, around(share(k))];
    let coil = |i, j| around(20.0 * share(i)) + DVec3::Z * (share(i) + 0.01 * f64::from(j));
    let needle = |k: u32| {
        let along = (around(share(k)) + DVec3::Z * (0.618 * f64::from(k)).sin()).normalize();
        [-along, along, along + DVec3::Z * 1e-6]
    };
    let (cube, rng) = (gridded_box(1, 1, 1), &mut Rng::with_seed(1));
    let shifts = Vec::from_iter((0..triangles / 12).map(|_| random_vec3(rng) / 4.0));
    let heap =
        shifts.into_iter().flat_map(|shift| cube.corners().map(move |t| t.map(|p| p + shift)));
    let fans = cylinder(triangles / 4);
    [
        ("one point", fans.moved(|_| DVec3::ONE)),
        ("tilted fans", fans.tilted(&mut Rng::with_seed(1))),
        ("fans", fans),
        ("book", Surface::from_corners((0..triangles).map(page))),
        ("spiral", grid(triangles / 2, 1, coil)),
        ("needles", Surface::from_corners((0..triangles).map(needle))),
        ("overlapping cubes", Surface::from_corners(heap)),
    ]
}
