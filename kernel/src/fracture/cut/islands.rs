//! Telling apart the pieces of one cell, and giving each its cavities.

use super::chunk::Chunk;
use super::fill::Skin;
use crate::math::predicates::orient2d;
use crate::math::{Bounds, Point, area_normal};
use crate::memory::Arena;
use crate::mesh::{DisjointSets, Groups};
use crate::{NONE, Result};
use glam::{DVec3, Vec3Swizzles};

/// Triangles that hang together.
#[derive(Clone, Copy)]
struct Shell {
    origin: DVec3,
    /// Six times the signed volume.
    volume: f64,
    /// How much of the volume rounding could have made.
    doubt: f64,
    /// Six times the volume of its cavities so far.
    hollowed: f64,
    /// Between two and four times the area.
    area: f64,
    bounds: Bounds,
    /// The piece that it is part of, or [`NONE`] if it is dropped.
    piece: u32,
}

impl Shell {
    /// Above 0 for a body and below for a cavity. It is 0 for a film or a thread that rounding has
    /// left.
    fn bulk(&self, tolerance: f64) -> f64 {
        let least = self.doubt.max(self.area * tolerance / 16.0);
        if self.volume.abs() > least { self.volume } else { 0.0 }
    }
}

/// The triangles of each piece, in order.
pub(super) fn find<'a>(
    chunk: &Chunk<'_, '_>,
    skin: &Skin<'_>,
    arena: &mut Arena<'a>,
) -> Result<Groups<'a>> {
    let (labels, count) = label_shells(chunk, skin, arena)?;
    let corners = |triangle: u32| {
        skin.triangles[triangle as usize]
            .map(|at| chunk.points[skin.corners[at as usize].point as usize])
    };
    let empty = Shell {
        origin: DVec3::ZERO,
        volume: 0.0,
        doubt: 0.0,
        hollowed: 0.0,
        area: 0.0,
        bounds: Bounds::EMPTY,
        piece: NONE,
    };
    let shells = arena.filled(count, empty)?;
    for (label, triangle) in labels.iter_mut().zip(0..) {
        let (shell, corners @ [a, b, c]) = (&mut shells[*label as usize], corners(triangle));
        if a == b || b == c || c == a {
            // It bounds nothing, so the piece is closed without it.
            *label = NONE;
            continue;
        }
        if shell.area == 0.0 {
            shell.origin = corners[0];
        }
        let normal = area_normal(corners);
        shell.volume += normal.dot(corners[0] - shell.origin);
        let sizes = [b - a, c - a, a - shell.origin].map(|step| step.abs().max_element());
        shell.doubt += 16.0 * f64::EPSILON * sizes[0] * sizes[1] * sizes[2];
        shell.area += normal.abs().element_sum();
        if count > 1 {
            shell.bounds = shell.bounds.union(&Bounds::around(corners.map(Point)));
        }
    }
    let (tolerance, is_open) = (chunk.solid.surface.tolerance, chunk.solid.options.uncapped);
    let mut bodies = arena.list(count)?;
    for (shell, index) in shells.iter_mut().zip(0..) {
        if is_open && shell.area > 0.0 || shell.bulk(tolerance) > 0.0 {
            shell.piece = bodies.len() as u32;
            bodies.push(index);
        }
    }
    let labelled = labels.iter().copied().zip(0..).filter(|&(label, _)| label != NONE);
    let is_cavity = |shell: &Shell| shell.piece == NONE && shell.bulk(tolerance) < 0.0;
    if shells.iter().any(is_cavity) {
        let scratch = &mut arena.scope();
        let members = Groups::new(count, labels.len(), labelled.clone(), scratch)?;
        for cavity in 0..count {
            if is_cavity(&shells[cavity]) {
                let [a, b, c] = corners(members[cavity][0]);
                let holds = |body: usize| {
                    winding(members[body].iter().map(|&t| corners(t)), (a + b + c) / 3.0) > 0
                };
                if let Some(body) = owner(&shells[cavity], shells, &bodies, holds) {
                    shells[cavity].piece = shells[body].piece;
                    shells[body].hollowed -= shells[cavity].volume;
                }
            }
        }
    }
    let pieces = labelled.map(|(label, triangle)| (shells[label as usize].piece, triangle));
    Groups::new(bodies.len(), labels.len(), pieces.filter(|&(piece, _)| piece != NONE), arena)
}

/// The shell of each triangle, and the number of shells.
fn label_shells<'a>(
    chunk: &Chunk<'_, '_>,
    skin: &Skin<'_>,
    arena: &mut Arena<'a>,
) -> Result<(&'a mut [u32], usize)> {
    let labels = arena.zeroed(skin.triangles.len())?;
    if chunk.solid.is_convex {
        return Ok((labels, 1));
    }
    let scratch = &mut arena.scope();
    let mut sets = DisjointSets::new(chunk.points.len(), scratch)?;
    let point = |corner: u32| skin.corners[corner as usize].point;
    for &[a, b, c] in skin.triangles.iter() {
        sets.join(point(a), point(b));
        sets.join(point(a), point(c));
    }
    let (numbers, mut count) = (scratch.filled(chunk.points.len(), NONE)?, 0);
    for (label, triangle) in labels.iter_mut().zip(skin.triangles.iter()) {
        let number = &mut numbers[sets.root(point(triangle[0])) as usize];
        if *number == NONE {
            (*number, count) = (count, count + 1);
        }
        *label = *number;
    }
    Ok((labels, count as usize))
}

/// The smallest body that holds `cavity`. Where a surface crosses itself none may,
/// and then it is the largest body nearby.
fn owner(
    cavity: &Shell,
    shells: &[Shell],
    bodies: &[usize],
    holds: impl Fn(usize) -> bool,
) -> Option<usize> {
    let by_volume = |a: &usize, b: &usize| shells[*a].volume.total_cmp(&shells[*b].volume);
    let larger = bodies
        .iter()
        .copied()
        .filter(|&body| shells[body].volume - shells[body].hollowed > -cavity.volume);
    let nearby = larger.filter(|&body| shells[body].bounds.overlaps(&cavity.bounds));
    let is_contested = nearby.clone().nth(1).is_some();
    let holding = nearby.clone().filter(|&body| is_contested && holds(body));
    holding.min_by(by_volume).or_else(|| nearby.max_by(by_volume))
}

/// How often closed triangles wind about `point`, by those that lie above it.
fn winding(triangles: impl Iterator<Item = [DVec3; 3]>, point: DVec3) -> i32 {
    // A point on an edge counts as just beside it, the same way for both of its triangles.
    let is_left = |from: DVec3, to: DVec3| {
        let turn = orient2d(from.xy(), to.xy(), point.xy());
        turn > 0.0 || turn == 0.0 && [from.x, from.y] < [to.x, to.y]
    };
    let crossing = |[a, b, c]: [DVec3; 3]| {
        let is_leaving = area_normal([a, b, c]).dot(a - point) > 0.0;
        match [is_left(a, b), is_left(b, c), is_left(c, a)] {
            [true, true, true] => i32::from(is_leaving),
            [false, false, false] if a.xy() != b.xy() => -i32::from(!is_leaving),
            _ => 0,
        }
    };
    triangles.map(crossing).sum()
}
