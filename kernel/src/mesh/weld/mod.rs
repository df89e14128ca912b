//! Merging vertices that are in the same place.

mod exact;
mod near;
mod table;

pub(crate) use exact::weld_exactly;
pub(crate) use table::exact_table;

use crate::memory::Arena;
use crate::view::Coords;
use crate::{Error, Result};

/// Which points became which vertex. Vertices are numbered in the order of their first points.
#[derive(Debug)]
pub struct Welded<'a> {
    /// The new vertex of each point.
    pub remap: &'a mut [u32],
    /// The number of new vertices.
    pub count: usize,
}

impl Welded<'_> {
    /// The point that each new vertex keeps: the first that was merged into it.
    pub fn sources(&self) -> impl Iterator<Item = u32> {
        let mut next = 0;
        self.remap.iter().zip(0..).filter_map(move |(&vertex, point)| {
            let is_first = vertex == next;
            next += u32::from(is_first);
            is_first.then_some(point)
        })
    }
}

/// Merges each point into the first kept point that is within `tolerance` of it, by true distance.
///
/// No point moves further than `tolerance`, the kept points are further apart than that, and equal
/// points always end up together. A tolerance of 0 merges only equal points, and -0 equals 0. The
/// expected time is linear, however the points crowd.
pub fn weld<'a>(points: Coords<'_>, tolerance: f64, arena: &mut Arena<'a>) -> Result<Welded<'a>> {
    check_tolerance(tolerance)?;
    let bounds = points.checked_bounds()?;
    arena.run(
        || weld_scratch(points.len()),
        |arena| {
            let remap = arena.zeroed(points.len())?;
            let count = match tolerance > 0.0 {
                true => near::weld_near(points, tolerance, &bounds, remap, &mut arena.scope())?,
                false => weld_exactly(points, remap, &mut arena.scope())?,
            };
            Ok(Welded { remap, count })
        },
    )
}

/// An arena size that is enough for [`weld`].
pub fn weld_scratch(points: usize) -> usize {
    Arena::measure(|arena| {
        arena.list::<u32>(points)?;
        exact_table(points, arena).map(drop)
    })
}

/// Checks that a tolerance is a finite distance.
pub(crate) fn check_tolerance(tolerance: f64) -> Result<()> {
    match tolerance {
        0.0..=f64::MAX => Ok(()),
        f64::MIN..0.0 => Err(Error::invalid("tolerance", "is negative")),
        _ => Err(Error::not_finite("tolerance")),
    }
}
