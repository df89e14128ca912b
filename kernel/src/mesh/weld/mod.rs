//! Merging vertices that are in the same place.

mod exact;
mod near;

pub(crate) use exact::{exact_table, weld_exactly};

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
    points.checked_bounds()?;
    arena.run(
        || weld_scratch(points.len()),
        |arena| {
            let remap = arena.zeroed(points.len())?;
            let count = match tolerance > 0.0 {
                true => near::weld_near(points, tolerance, remap, &mut arena.scope())?,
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
        exact_table(points, &mut arena.scope())?;
        near::Cells::new(points, arena).map(drop)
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

/// How many points are hashed, and their slots fetched, before the first of them is looked up.
const LOOKAHEAD: usize = 64;

/// A slot below `slots`, spread evenly whichever bits of the key differ.
#[inline(always)]
fn slot_of([x, y, z]: [u64; 3], slots: usize) -> usize {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |bits: u64| (bits ^ (bits >> 32)).wrapping_mul(ODD);
    let hash = mix(mix(x ^ y.rotate_left(27)) ^ y ^ z.rotate_left(13)) >> 32;
    ((hash * slots as u64) >> 32) as usize
}
