//! Circumcentres.

use crate::math::Point;
use crate::math::predicates::{collinear, orient2d};
use crate::memory::Arena;
use crate::polygon::insertion::Delaunay;
use crate::polygon::net::SIDE;
use crate::view::Coords;
use crate::{Error, ErrorKind, Result};
use core::hint::select_unpredictable;
use glam::{DVec2, Vec3Swizzles, dvec3};

/// How far rounding can move a circumcentre, for each unit of its radius and of its coordinates.
const ROUNDING: [f64; 2] = [1024.0 * f64::EPSILON, 4.0 * f64::EPSILON];

/// The centre of the circle through three points. Points on a line are an error.
pub fn circumcentre(a: Point, b: Point, c: Point) -> Result<Point> {
    Coords::new(&[a, b, c].map(|point| point.0.to_array())).check_coordinates()?;
    let [a, b, c] = widest_first([a.0, b.0, c.0], |a, b| a.distance_squared(b));
    let area = |on: fn(_) -> DVec2| orient2d(on(b), on(c), on(a));
    let normal = dvec3(area(Vec3Swizzles::yz), area(Vec3Swizzles::zx), area(Vec3Swizzles::xy));
    let (u, v, size) = (b - a, c - a, normal.abs().max_element());
    let (across, normal) = (v * u.length_squared() - u * v.length_squared(), normal / size);
    let centre = a + across.cross(normal) / (2.0 * size * normal.length_squared());
    if collinear(a, b, c) || !centre.is_finite() {
        return Err(Error::new(ErrorKind::Collinear, "the points are on a line"));
    }
    Ok(Point(centre))
}

/// The centre of each slot's triangle. Those that only rounding would part are made equal, so that
/// sites on one circle meet in one corner. The flag tells whether there were any.
pub(super) fn of_triangles<'a>(
    delaunay: &Delaunay<'_>,
    arena: &mut Arena<'a>,
) -> Result<(&'a [DVec2], bool)> {
    let net = &delaunay.net;
    let mut centres = arena.list(net.len() as usize)?;
    centres.push(DVec2::NAN);
    centres.extend(net.all_corners().map(|corners| flat_centre(corners, &delaunay.points)));
    let centres = centres.into_slice();
    let mut scope = arena.scope();
    let mut leaders = scope.list(centres.len())?;
    for slot in 1..net.len() {
        let centre = centres[slot as usize];
        let radius = centre - delaunay.position(net.origin(4 * slot));
        let slack = ROUNDING[0] * size(radius) + ROUNDING[1] * size(centre);
        for twin in net.twins(slot) {
            let other = (twin & SIDE) / 4;
            if size(centres[other as usize] - centre) <= slack {
                leaders.extend(leaders.len() as u32..net.len());
                let [a, b] = [slot, other].map(|slot| leader(&mut leaders, slot));
                leaders[a.max(b) as usize] = a.min(b);
            }
        }
    }
    // A leader comes before its followers.
    (0..leaders.len()).for_each(|slot| centres[slot] = centres[leaders[slot] as usize]);
    Ok((centres, !leaders.is_empty()))
}

/// The most memory that [`of_triangles`] takes.
pub(super) fn layout(slots: usize, arena: &mut Arena<'_>) -> Result<()> {
    arena.list::<DVec2>(slots)?;
    arena.scope().list::<u32>(slots).map(drop)
}

fn leader(leaders: &mut [u32], mut slot: u32) -> u32 {
    while leaders[slot as usize] != slot {
        leaders[slot as usize] = leaders[leaders[slot as usize] as usize];
        slot = leaders[slot as usize];
    }
    slot
}

#[inline(always)]
fn size(vector: DVec2) -> f64 {
    vector.abs().element_sum()
}

#[inline(always)]
fn flat_centre(corners: [u32; 3], points: &[DVec2]) -> DVec2 {
    let corners = corners.map(|vertex| &points[vertex as usize]);
    let [&a, &b, &c] = widest_first(corners, |a, b| a.distance_squared(*b));
    let (u, v) = (b - a, c - a);
    a + (u * v.length_squared() - v * u.length_squared()).perp() / (2.0 * orient2d(b, c, a))
}

/// Starts at the corner that faces the longest side, from which the least is lost to rounding.
#[inline(always)]
fn widest_first<T: Copy>([a, b, c]: [T; 3], length: impl Fn(T, T) -> f64) -> [T; 3] {
    let lengths = [length(b, c), length(c, a), length(a, b)];
    let is_c = (lengths[2] > lengths[0]) & (lengths[2] > lengths[1]);
    let pick = |a, b, c| {
        select_unpredictable(is_c, c, select_unpredictable(lengths[1] > lengths[0], b, a))
    };
    [pick(a, b, c), pick(b, c, a), pick(c, a, b)]
}
