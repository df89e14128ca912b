//! Outlines and meshes, full of the ties and near ties that random numbers never give.

use crate::Tape;
use hewn_kernel::glam::{DQuat, DVec2, DVec3, dvec3};
use hewn_testkit::outlines::{self, Rings};
use hewn_testkit::{Rng, Surface, shapes};

/// Points on or near a grid over the square from -1 to 1.
pub fn grid_points(tape: &mut Tape, most: usize, steps: usize) -> Vec<DVec2> {
    tape.several(most, |tape| {
        DVec2::new(tape.whole(steps), tape.whole(steps)) / steps as f64 + tape.nudge().truncate()
    })
}

/// A few rings on a grid, perhaps over a long one that has a few points moved.
pub fn rings(tape: &mut Tape, steps: usize) -> Rings {
    let (count, rng) = (8 + tape.below(120), &mut Rng::with_seed(tape.byte().into()));
    let mut rings = match tape.byte() {
        250 => outlines::comb(count),
        251 => outlines::ladder(count),
        252 => outlines::spiral(count),
        253 => outlines::star(count, rng),
        254 => outlines::washer(count),
        255 => outlines::ellipse(count, 0.01),
        _ => Vec::new(),
    };
    let reach = rings.concat().iter().fold(DVec2::ZERO, |most, point| most.max(point.abs()));
    for ring in &mut rings {
        ring.iter_mut().for_each(|point| *point /= reach);
        for point in grid_points(tape, 2, steps) {
            let at = tape.below(ring.len());
            ring[at] = point;
        }
    }
    let longest = if rings.is_empty() { 12 } else { 4 };
    rings.extend(tape.several(3, |tape| grid_points(tape, longest, steps)));
    rings
}

/// A closed surface that does not cross itself, between 0 and 4 along each axis.
pub fn solid(tape: &mut Tape) -> Surface {
    match tape.below(8) {
        0 => shapes::sphere(tape.below(3) as u32).moved(|p| p + 1.0),
        1 => shapes::cylinder(3 + tape.below(14) as u32).moved(|p| p + 1.0),
        2 => shapes::bumpy_torus(4 + tape.below(5) as u32, 4).moved(|p| p + 2.0),
        _ => {
            let size = [4, 3, 3].map(|most| 1 + tape.below(most) as i32);
            let gaps = u64::from_le_bytes([(); 8].map(|()| tape.byte())) << 1;
            shapes::voxels(size, |[x, y, z]| gaps >> (x + size[0] * (y + size[1] * z)) & 1 == 0)
        }
    }
}

/// Any triangles: a solid, a sheet or nothing, and then split, torn, doubled and bent.
pub fn damaged(tape: &mut Tape) -> Surface {
    let start = match tape.below(4) {
        0 => Surface::default(),
        1 => {
            let bend = tape.nudge();
            let place = |i: u32, j: u32| dvec3(i.into(), j.into(), 0.0) + bend * f64::from(i * j);
            shapes::grid(1 + tape.below(5) as u32, 1 + tape.below(5) as u32, place)
        }
        _ => solid(tape),
    };
    let mut triangles: Vec<_> = start.corners().collect();
    tape.several(24, |tape| damage(&mut triangles, tape));
    Surface::from_corners(triangles)
}

fn damage(triangles: &mut Vec<[DVec3; 3]>, tape: &mut Tape) {
    let kind = tape.below(10);
    if kind == 0 || triangles.is_empty() {
        return triangles.push([(); 3].map(|()| tape.lattice(2) + 2.0));
    }
    let mut corners = triangles.swap_remove(tape.below(triangles.len()));
    corners.rotate_left(tape.below(3));
    let [a, b, c] = corners;
    let m = a.lerp(b, tape.pick(&[0.5, 0.25, 0.1, 1e-6])) + tape.nudge();
    let centre = m.midpoint(c);
    let other = triangles.as_flattened().get(tape.below(3 * triangles.len())).map_or(a, |&p| p);
    match kind {
        1 => {}
        2 => triangles.push([a, c, b]),
        3 => triangles.extend([corners, tape.pick(&[[b, c, a], [a, c, b], [a, a, b]])]),
        4 => triangles.extend([[a, m, c], [m, b, c]]),
        5 => triangles.extend([[a, m, c], [m, b, c], [a, b, m]]),
        6 => triangles.extend([[a, b, centre], [b, c, centre], [c, a, centre]]),
        7 => triangles.push([a + tape.nudge(), b, c]),
        8 => triangles.extend([corners, [b, a, other]]),
        _ => {
            triangles.push(corners);
            let moved = tape.pick(&[a, other]) + tape.nudge();
            triangles.iter_mut().flatten().filter(|p| **p == a).for_each(|p| *p = moved);
        }
    }
}

/// Where a shape is put: turned, scaled, far from the origin or rounded to `f32`.
pub struct Placement {
    pub turn: DQuat,
    pub scale: f64,
    shift: f64,
    is_rounded: bool,
}

impl Placement {
    pub fn new(tape: &mut Tape) -> Self {
        let axis = if tape.flag() { tape.lattice(8) / 4.0 } else { DVec3::ZERO };
        let (scale, shift) =
            tape.pick(&[(1.0, 0.0), (0.1, 0.0), (1e-30, 0.0), (1e30, 0.0), (1.0, 1e6)]);
        Self {
            turn: DQuat::from_scaled_axis(axis),
            scale,
            shift,
            is_rounded: tape.flag() && shift == 0.0,
        }
    }

    pub fn of(&self, point: DVec3) -> DVec3 {
        let placed = self.turn * point * self.scale + self.shift;
        if self.is_rounded { placed.as_vec3().as_dvec3() } else { placed }
    }
}
