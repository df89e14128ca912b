//! Whether two triangles meet, by exact signs. Either may have no area.

use crate::math::predicates::{orient2d, orient3d};
use crate::query::SLOP;
use glam::{DVec2, DVec3, Vec3Swizzles};

type Triangle = [DVec3; 3];

const EDGES: [(usize, usize); 3] = [(0, 1), (1, 2), (2, 0)];
/// A flat figure keeps its form in at least one of these.
const VIEWS: [fn(DVec3) -> DVec2; 3] = [DVec3::xy, DVec3::yz, DVec3::zx];

/// Whether the triangles share a point.
#[inline]
pub(super) fn intersect(a: Triangle, b: Triangle) -> bool {
    let a_heights = heights(a, b);
    if is_one_sided(a_heights) {
        return false;
    }
    let b_heights = heights(b, a);
    if is_one_sided(b_heights) {
        return false;
    }
    if a_heights == DVec3::ZERO && b_heights == DVec3::ZERO {
        return intersect_flat(a, b);
    }
    pierces(a, a_heights, b) || pierces(b, b_heights, a)
}

#[inline(always)]
fn heights(corners: Triangle, [a, b, c]: Triangle) -> DVec3 {
    let [p, q, r] = corners;
    DVec3::new(orient3d(a, b, c, p), orient3d(a, b, c, q), orient3d(a, b, c, r))
}

#[inline(always)]
fn is_one_sided(signs: DVec3) -> bool {
    signs.cmpgt(DVec3::ZERO).all() | signs.cmplt(DVec3::ZERO).all()
}

/// Whether an edge of `corners` passes through the plane of `target` at a point of `target`.
#[inline]
fn pierces(corners: Triangle, heights: DVec3, target: Triangle) -> bool {
    let side = |corner: usize| heights[corner].partial_cmp(&0.0);
    EDGES.into_iter().any(|(from, to)| {
        side(from) != side(to) && {
            let turn =
                |(p, q): (usize, usize)| orient3d(corners[from], corners[to], target[p], target[q]);
            let turns = DVec3::from(EDGES.map(turn));
            turns.min_element() >= 0.0 || turns.max_element() <= 0.0
        }
    })
}

/// For triangles that are in one plane, or that both have no area.
fn intersect_flat(a: Triangle, b: Triangle) -> bool {
    let are_skew = || {
        let twists = |(p, q): (usize, usize)| EDGES.map(|(r, s)| orient3d(a[p], a[q], b[r], b[s]));
        EDGES.into_iter().flat_map(twists).any(|twist| twist != 0.0)
    };
    let are_apart = |view: fn(DVec3) -> DVec2| {
        let (a, b) = (a.map(view), b.map(view));
        separates(a, b) || separates(b, a)
    };
    !VIEWS.into_iter().any(are_apart) && (has_area(a) || has_area(b) || !are_skew())
}

/// Whether all of `b` is beyond an edge of `a`, or beyond its box.
fn separates(a: [DVec2; 3], b: [DVec2; 3]) -> bool {
    let turn = orient2d(a[0], a[1], a[2]);
    let is_beyond = |(from, to): (usize, usize)| {
        let sides = DVec3::from(b.map(|corner| orient2d(a[from], a[to], corner)));
        is_one_sided(sides) && (turn == 0.0 || (turn > 0.0) != (sides.x > 0.0))
    };
    a[0].max(a[1]).max(a[2]).cmplt(b[0].min(b[1]).min(b[2])).any()
        || EDGES.into_iter().any(is_beyond)
}

fn has_area([a, b, c]: Triangle) -> bool {
    VIEWS.into_iter().any(|view| orient2d(view(a), view(b), view(c)) != 0.0)
}

/// How two triangles of one mesh stand to each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Neighbours {
    /// They share no corner.
    No,
    /// They meet only at the corner or the edge that they share, or one has no area.
    Touching,
    /// They meet elsewhere too.
    Crossing,
}

#[inline]
pub(super) fn neighbours(a: Triangle, b: Triangle) -> Neighbours {
    let (mut in_a, mut in_b) = (0u32, 0u32);
    for (i, j) in (0..9).map(|pair| (pair / 3, pair % 3)) {
        let is_shared = u32::from((a[i].x == b[j].x) & (a[i].y == b[j].y) & (a[i].z == b[j].z));
        (in_a, in_b) = (in_a | is_shared << i, in_b | is_shared << j);
    }
    let from = |corners: Triangle, mask: u32| {
        let ([a, b, c], first) = (corners, mask.trailing_zeros().min(2) as usize);
        let ring = [a, b, c, a, b];
        [ring[first], ring[first + 1], ring[first + 2]]
    };
    let crosses = match in_a.count_ones() {
        0 => return Neighbours::No,
        1 => cross_at_corner(from(a, in_a), from(b, in_b)),
        2 => fold_at_edge(from(a, !in_a), from(b, !in_b)[0]),
        _ => true,
    };
    if crosses && has_area(a) && has_area(b) { Neighbours::Crossing } else { Neighbours::Touching }
}

/// Triangles that share their first corner meet elsewhere only if a far edge meets the other.
fn cross_at_corner(a: Triangle, b: Triangle) -> bool {
    let may_reach = |[_, p, q]: Triangle, [a, b, c]: Triangle| {
        let (p, q) = (orient3d(a, b, c, p), orient3d(a, b, c, q));
        p.min(q) <= 0.0 && p.max(q) >= 0.0
    };
    let far_edge = |[_, p, q]: Triangle| [p, q, q];
    !lean_apart(a, b)
        && may_reach(a, b)
        && may_reach(b, a)
        && (intersect(far_edge(a), b) || intersect(far_edge(b), a))
}

/// Whether a plane through their first corner surely has the triangles on opposite sides. It tries
/// one plane, which settles most neighbours without the slow signs of corners that are coplanar.
#[inline(always)]
fn lean_apart([corner, p, q]: Triangle, [_, r, s]: Triangle) -> bool {
    let towards = |end: DVec3| (end - corner) * (end - corner).abs().element_sum().recip();
    let (p, q, r, s) = (towards(p), towards(q), towards(r), towards(s));
    let axis = (p + q) - (r + s);
    (axis.dot(p) > SLOP) & (axis.dot(q) > SLOP) & (axis.dot(r) < -SLOP) & (axis.dot(s) < -SLOP)
}

/// Whether a triangle from the edge to `other_tip` lies flat on the one from it to `tip`.
#[inline(always)]
fn fold_at_edge([tip, from, to]: Triangle, other_tip: DVec3) -> bool {
    let is_same_side = |view: fn(DVec3) -> DVec2| {
        let side = |tip| orient2d(view(from), view(to), view(tip)).partial_cmp(&0.0);
        side(tip) == side(other_tip)
    };
    VIEWS.into_iter().all(is_same_side) && orient3d(tip, from, to, other_tip) == 0.0
}
