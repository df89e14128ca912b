//! Putting the vertices of convex polygons in order, and fanning them into triangles.
//!
//! A small polygon is ordered by rounded angles, and the order is then proved with exact signs.
//! Whatever fails the proof, or is larger, is ordered by exact signs alone.

mod angles;
mod exact;

use super::{Facing, Points, Projection};
use crate::memory::Arena;
use crate::view::IndicesMut;
use crate::view::simd::{baseline, vectorised};
use crate::{Error, ErrorKind, Result};
use angles::SMALL;
use fearless_simd::Simd;
use glam::DVec3;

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
    single(order, points, facing, arena).map(drop)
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
    single(triangles, points, facing, arena)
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
    batch(order, points, sizes, facing, arena, report)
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
    batch(triangles, points, sizes, facing, arena, report)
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
        && angles::order_if_strictly_convex(baseline(), &flat, &mut small)
    {
        order.copy_from_slice(&small[..order.len()]);
        return Ok(order);
    }
    points.check()?;
    if exact::order(&flat, order)? { Ok(exact::corners(&flat, order)) } else { Err(NOT_CONVEX) }
}

const NOT_CONVEX: Error = Error::new(ErrorKind::NotConvex, "the points are not convex");

/// The part of an output that is still to be written: indices if `N` is 1, and else triangles.
struct Writer<'a, 'b, const N: usize> {
    out: &'a mut IndicesMut<'b, N>,
    count: usize,
    /// The index of the polygon's first point.
    base: u32,
}

impl<const N: usize> Writer<'_, '_, N> {
    #[inline(always)]
    fn push(&mut self, corners: [u32; 3]) {
        self.set(self.count, self.base, corners);
        self.count += 1;
    }

    /// Writes an order, or its fan about the first point.
    #[inline(always)]
    fn push_all(&mut self, order: &[u32]) {
        let (start, base) = (self.count, self.base);
        for (index, window) in order.windows(N).enumerate() {
            let first = if N == 1 { window[0] } else { order[0] };
            self.set(start + index, base, [first, window[N / 2], window[N - 1]]);
        }
        self.count += order.len() + 1 - N;
    }

    #[inline(always)]
    fn set(&mut self, index: usize, base: u32, corners: [u32; 3]) {
        self.out.set(index, core::array::from_fn(|k| base + corners[k]));
    }
}

#[inline(always)]
fn single<const N: usize>(
    out: &mut IndicesMut<'_, N>,
    points: Points<'_>,
    facing: Facing,
    arena: &mut Arena<'_>,
) -> Result<usize> {
    let size = u32::try_from(points.len()).unwrap_or(u32::MAX);
    let mut fault = None;
    let count = batch(out, points, &[size], facing, arena, &mut |_, result| fault = result.err())?;
    fault.map_or(Ok(count), Err)
}

fn batch<const N: usize>(
    out: &mut IndicesMut<'_, N>,
    points: Points<'_>,
    sizes: &[u32],
    facing: Facing,
    arena: &mut Arena<'_>,
    report: &mut dyn FnMut(usize, Result<usize>),
) -> Result<usize> {
    let largest = check_sizes(out, points.len(), sizes)?;
    let spare = if largest > SMALL { largest } else { 0 };
    let mut arena = arena.scope();
    let large = match spare {
        0 => &mut [],
        _ => arena.run(|| convex_scratch(spare), |arena| arena.zeroed::<u32>(spare))?,
    };
    let mut writer = Writer { out, count: 0, base: 0 };
    let level = Projection::along(facing.normal(DVec3::Z));
    vectorised!(simd => for (number, &size) in sizes.iter().enumerate() {
        let (before, start) = (writer.count, writer.base as usize);
        let points = points.range(start..start + size as usize);
        let projection = match points {
            Points::Flat(_) => Ok(level),
            Points::InSpace(_) => points.normal().map(|n| Projection::along(facing.normal(n))),
        };
        let result = match projection {
            Ok(projection) => arrange(simd, &mut writer, points, projection, large),
            Err(error) => Err(error),
        };
        report(number, result.map(|()| writer.count - before));
        writer.base += size;
    });
    Ok(writer.count)
}

/// Checks that the polygons are the points and fit the output. Returns the largest size.
#[inline(always)]
fn check_sizes<const N: usize>(
    out: &IndicesMut<'_, N>,
    points: usize,
    sizes: &[u32],
) -> Result<usize> {
    super::check_count(points)?;
    super::check_total("sizes", sizes, points)?;
    let (mut needed, mut largest) = (0, 0);
    for &size in sizes {
        needed += size.saturating_sub(N as u32 - 1);
        largest = largest.max(size);
    }
    let name = if N == 1 { "order" } else { "triangles" };
    if needed as usize > out.view().len() {
        return Err(Error::buffer_too_small(name, needed as usize));
    }
    out.check_width(points).map_err(|error| error.about(name))?;
    Ok(largest as usize)
}

#[inline(always)]
fn arrange<const N: usize>(
    simd: impl Simd,
    writer: &mut Writer<'_, '_, N>,
    points: Points<'_>,
    projection: Projection,
    large: &mut [u32],
) -> Result<()> {
    let (size, flat, mut small) = (points.len(), points.flat(projection), [0; SMALL]);
    if (3..=SMALL).contains(&size) && angles::order_if_strictly_convex(simd, &flat, &mut small) {
        writer.push_all(&small[..size]);
        return Ok(());
    }
    let order = if size <= SMALL { &mut small } else { large };
    arrange_exactly(writer, points, projection, &mut order[..size])
}

#[inline(never)]
fn arrange_exactly<const N: usize>(
    writer: &mut Writer<'_, '_, N>,
    points: Points<'_>,
    projection: Projection,
    order: &mut [u32],
) -> Result<()> {
    points.check()?;
    let flat = &points.flat(projection);
    let is_convex = exact::order(flat, order)?;
    match (N, is_convex) {
        (1, true) => writer.push_all(order),
        (1, false) => {
            exact::order_by_angle(flat, order);
            writer.push_all(order);
        }
        (_, true) => exact::fan(flat, order, &mut |triangle| writer.push(triangle)),
        (_, false) => return Err(NOT_CONVEX),
    }
    Ok(())
}
