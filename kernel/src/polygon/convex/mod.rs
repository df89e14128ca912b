//! Putting the vertices of convex polygons in order, and fanning them into triangles.
//!
//! A small polygon is ordered by rounded angles, and the order is then proved within error bounds.
//! Whatever fails the proof, or is larger, is ordered by exact signs alone.

mod angles;
mod exact;
mod writer;

use super::{Facing, Points, Projection};
use crate::memory::Arena;
use crate::view::IndicesMut;
use crate::view::simd::{HAS_LANES, baseline, vectorised};
use crate::{Error, ErrorKind, Result};
use angles::{Offsets, SMALL};
use fearless_simd::Simd;
use glam::DVec3;
use writer::{Output, Writer, shared};

/// Writes the indices of a convex polygon's points in the order in which they lie about their
/// centroid. The default normal is the one whose largest component is positive.
///
/// Repeated points come out side by side. Points that are not convex are still sorted by angle.
/// Fewer than three distinct points, or all on a line, are an error. Takes O(n log n) time.
pub fn sort_convex(
    order: &mut IndicesMut<'_, 1>,
    points: Points<'_>,
    facing: Facing,
    arena: &mut Arena<'_>,
) -> Result<()> {
    single(shared(order), &points, &facing, arena).map(drop)
}

/// Sorts as [`sort_convex`] does, writes a fan of triangles, and returns how many there are.
///
/// Every triangle has area, and every distinct point is used, even one in the middle of a side. So
/// n distinct points give n - 2 triangles. Points that are not convex are an error too.
pub fn fan_convex(
    triangles: &mut IndicesMut<'_>,
    points: Points<'_>,
    facing: Facing,
    arena: &mut Arena<'_>,
) -> Result<usize> {
    single(shared(triangles), &points, &facing, arena)
}

/// [`sort_convex`] for polygons that follow each other in `points`, with `sizes` points each.
///
/// `report` gets each polygon's number of indices, or its error. A bad polygon writes nothing and
/// does not stop the rest. Returns the number of indices in all.
pub fn sort_convex_batch(
    order: &mut IndicesMut<'_, 1>,
    points: Points<'_>,
    sizes: &[u32],
    facing: Facing,
    arena: &mut Arena<'_>,
    report: &mut dyn FnMut(usize, Result<usize>),
) -> Result<usize> {
    batch(shared(order), &points, sizes, &facing, arena, report)
}

/// [`fan_convex`] for many polygons, in the manner of [`sort_convex_batch`].
pub fn fan_convex_batch(
    triangles: &mut IndicesMut<'_>,
    points: Points<'_>,
    sizes: &[u32],
    facing: Facing,
    arena: &mut Arena<'_>,
    report: &mut dyn FnMut(usize, Result<usize>),
) -> Result<usize> {
    batch(shared(triangles), &points, sizes, &facing, arena, report)
}

/// The bytes that are enough to sort or fan polygons of up to `largest` points: none up to 16.
pub fn convex_scratch(largest: usize) -> usize {
    if largest <= SMALL { 0 } else { Arena::measure(|arena| arena.list::<u32>(largest).map(drop)) }
}

/// The points of a flat convex polygon at which it turns, anticlockwise. `order` has room for all.
pub(super) fn corners<'a>(points: Points<'_>, order: &'a mut [u32]) -> Result<&'a [u32]> {
    let flat = points.flat(Projection::along(points.normal()?));
    let mut small = [0; SMALL];
    if (3..=SMALL).contains(&order.len())
        && Offsets::of(&flat)
            .is_some_and(|at| at.order_if_convex(baseline(), order.len(), &mut small))
    {
        order.copy_from_slice(&small[..order.len()]);
        return Ok(order);
    }
    points.check()?;
    if exact::order(&flat, order)? { Ok(exact::corners(&flat, order)) } else { Err(NOT_CONVEX) }
}

const NOT_CONVEX: Error = Error::new(ErrorKind::NotConvex, "the points are not convex");

#[cfg_attr(not(target_os = "none"), inline(always))]
fn single(
    out: &mut (impl Output + ?Sized),
    points: &Points<'_>,
    facing: &Facing,
    arena: &mut Arena<'_>,
) -> Result<usize> {
    let size = u32::try_from(points.len()).unwrap_or(u32::MAX);
    let mut fault = None;
    let count = batch(out, points, &[size], facing, arena, &mut |_, result| fault = result.err())?;
    fault.map_or(Ok(count), Err)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn batch(
    out: &mut (impl Output + ?Sized),
    points: &Points<'_>,
    sizes: &[u32],
    facing: &Facing,
    arena: &mut Arena<'_>,
    report: &mut dyn FnMut(usize, Result<usize>),
) -> Result<usize> {
    let largest = check_sizes(out, points.len(), sizes)?;
    let (used, mut arena) = (arena.used(), arena.scope());
    let large = match largest {
        ..=SMALL => &mut [],
        _ => (arena.zeroed::<u32>(largest).ok())
            .ok_or_else(|| Error::block_too_small(used + convex_scratch(largest)))?,
    };
    let mut writer = Writer { out, count: 0, base: 0 };
    let all = Polygons::new(points, facing);
    let mut sizes = sizes.iter().enumerate();
    // The exact order runs outside the quick loop, so that their stack frames do not add up.
    while let Some((number, size)) = vectorised!(simd => loop {
        let Some((number, &size)) = sizes.next() else { break None };
        let Some(count) = arrange_quickly(simd, &mut writer, size, &all) else {
            break Some((number, size));
        };
        report(number, Ok(count));
        writer.base += size;
    }) {
        let (before, polygon) = (writer.count, writer.next_polygon(points, size));
        let result = arrange_exactly(&mut writer, &polygon, facing, large);
        report(number, result.map(|()| writer.count - before));
        writer.base += size;
    }
    Ok(writer.count)
}

/// Checks that the polygons are the points and fit the output. Returns the largest size.
#[inline(always)]
fn check_sizes(out: &(impl Output + ?Sized), points: usize, sizes: &[u32]) -> Result<usize> {
    super::check_count(points)?;
    super::check_total("sizes", sizes, points)?;
    let (mut needed, mut largest) = (0, 0);
    for &size in sizes {
        needed += size.saturating_sub(out.corners() as u32 - 1);
        largest = largest.max(size);
    }
    let name = if out.corners() == 1 { "order" } else { "triangles" };
    if needed as usize > out.capacity() {
        return Err(Error::buffer_too_small(name, needed as usize));
    }
    out.check_width(points).map_err(|error| error.about(name))?;
    Ok(largest as usize)
}

/// The points of a batch, and what the quick order needs to know of them.
struct Polygons<'a> {
    points: &'a Points<'a>,
    facing: &'a Facing,
    /// The projection for flat points.
    level: Projection,
    /// The points, if they can be loaded as they lie, and otherwise none.
    packed: &'a [[f32; 2]],
}

impl<'a> Polygons<'a> {
    #[inline(always)]
    fn new(points: &'a Points<'a>, facing: &'a Facing) -> Self {
        let level = Projection::along(facing.normal(DVec3::Z));
        let packed = match points {
            Points::Flat(all) if HAS_LANES && level == Projection::along(DVec3::Z) => all.packed(),
            _ => None,
        };
        Self { points, facing, level, packed: packed.unwrap_or_default() }
    }

    #[inline(always)]
    fn offsets(&self, simd: impl Simd, first: usize, size: usize) -> Option<Offsets> {
        if HAS_LANES && let Some(window) = self.packed.get(first..).and_then(<[_]>::first_chunk) {
            return Some(Offsets::of_packed(simd, window));
        }
        let points = self.points.range(first..first + size);
        Offsets::of(&points.flat(match points {
            Points::Flat(_) => self.level,
            Points::InSpace(_) => Projection::along(self.facing.normal(points.normal().ok()?)),
        }))
    }
}

/// Writes a small, clearly convex polygon and counts the elements, or declines any other.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn arrange_quickly(
    simd: impl Simd,
    writer: &mut Writer<'_, impl Output + ?Sized>,
    size: u32,
    all: &Polygons<'_>,
) -> Option<usize> {
    let (size, before, mut order) = (size as usize, writer.count, [0; SMALL]);
    if !(3..=SMALL).contains(&size)
        || !all.offsets(simd, writer.base as usize, size)?.order_if_convex(simd, size, &mut order)
    {
        return None;
    }
    writer.push_all(&order[..size]);
    Some(writer.count - before)
}

#[inline(never)]
fn arrange_exactly(
    writer: &mut Writer<'_, impl Output + ?Sized>,
    points: &Points<'_>,
    facing: &Facing,
    large: &mut [u32],
) -> Result<()> {
    points.check()?;
    let flat = &points.flat(Projection::along(facing.normal(points.normal()?)));
    let mut small = [0; SMALL];
    let order = &mut (if points.len() <= SMALL { &mut small } else { large })[..points.len()];
    let is_convex = exact::order(flat, order)?;
    match (writer.out.corners(), is_convex) {
        (1, _) => {
            if !is_convex {
                exact::order_by_angle(flat, order);
            }
            writer.push_all(order);
        }
        (_, true) => exact::fan(flat, order, &mut |triangle| writer.push(triangle)),
        (_, false) => return Err(NOT_CONVEX),
    }
    Ok(())
}
