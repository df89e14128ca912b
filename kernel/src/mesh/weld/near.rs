//! Welding by distance, through a hashed grid of the kept points.
//!
//! In wide cells few points need the neighbouring cells searched. In narrow ones few kept points
//! can crowd, since they are more than the tolerance apart. The result is the same in any grid.

use super::table::{MARK, exact_table, number, slot_of};
use crate::bvh::power_of_two_below;
use crate::math::Bounds;
use crate::memory::Arena;
use crate::view::{Coords, Real, Scalar};
use crate::{NONE, Result};
use core::hint::select_unpredictable;
use glam::{BVec3, DVec3};

/// The grids to try: the least width of a cell in tolerances, and the comparisons for each point
/// past which the next grid is faster.
const GRIDS: [(f64, u64); 3] = [(128.0, 3), (8.0, 12), (2.01, 1 << 30)];

/// Fills `remap` for finite `points`, and returns the number that are kept.
pub(super) fn weld_near(
    points: Coords<'_>,
    tolerance: f64,
    bounds: &Bounds,
    remap: &mut [u32],
    arena: &mut Arena<'_>,
) -> Result<usize> {
    for (width, patience) in GRIDS {
        let mut scratch = arena.scope();
        let table = exact_table(points.len(), &mut scratch)?;
        let grid = Grid::new(tolerance, width, bounds);
        let count = match points.scalar() {
            Scalar::F32 => weld::<f32>(points, grid, patience, table, remap),
            Scalar::F64 => weld::<f64>(points, grid, patience, table, remap),
        };
        if let Some(count) = count {
            return Ok(count);
        }
    }
    unreachable!("the last grid allows a comparison with every point")
}

fn weld<T: Real>(
    points: Coords<'_>,
    grid: Grid,
    patience: u64,
    table: &mut [u32],
    remap: &mut [u32],
) -> Option<usize> {
    // The first half of the table has each slot's latest kept point, and the second the one before.
    let (slots, mut comparisons) = (points.len() as u32, 0);
    let position = move |index: u32| DVec3::from(points.stored::<T>(index as usize).map(T::into));
    // The mark says that other cells are in reach.
    let home = move |[x, y, z]: [T; 3]| {
        let point = DVec3::new(x.into(), y.into(), z.into());
        let mark = if grid.axes_to_cross(point).bitmask() == 0 { 0 } else { MARK };
        slot_of(grid.cell(point).to_array(), slots) | mark
    };
    number(points, table, remap, home, |table, home, index| {
        let (latest, earlier) = table.split_at_mut(slots as usize);
        let (point, mut first) = (position(index), index);
        let mut chains = Chains::default();
        chains.push(latest[(home & !MARK) as usize]);
        if home >= MARK {
            grid.for_cells_beside(point, |cell| {
                chains.push(latest[slot_of(cell.to_array(), slots) as usize])
            });
        }
        while let Some(other) = chains.pop() {
            let square = position(other).distance_squared(point);
            first = first.min(select_unpredictable(square <= grid.tolerance_squared, other, NONE));
            // No other kept point is near a kept point, so a copy of one needs no more search.
            if square == 0.0 {
                break;
            }
            chains.push(earlier[other as usize]);
        }
        comparisons += chains.start as u64;
        if first == index {
            earlier[index as usize] =
                core::mem::replace(&mut latest[(home & !MARK) as usize], index);
        }
        (comparisons <= patience * (u64::from(index) + 64)).then_some(first)
    })
}

/// The next point of each of up to eight chains. Taking them in turns lets their cache misses
/// overlap, and leaves one loop whose end is hard to predict.
#[derive(Default)]
struct Chains {
    ring: [u32; 16],
    start: usize,
    end: usize,
}

impl Chains {
    /// Adds `point`, unless it is the [`NONE`] that ends a chain.
    #[inline(always)]
    fn push(&mut self, point: u32) {
        self.ring[self.end % 16] = point;
        self.end += usize::from(point != NONE);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        (self.start < self.end).then(|| {
            self.start += 1;
            self.ring[(self.start - 1) % 16]
        })
    }
}

/// Cubic cells, centred on whole numbers once scaled.
#[derive(Clone, Copy)]
struct Grid {
    /// A power of two, and so exact, where the coordinates are large enough for rounding to matter.
    scale: f64,
    /// A point nearer than this to its cell's centre, along an axis, reaches no border across it.
    core: f64,
    tolerance_squared: f64,
}

impl Grid {
    fn new(tolerance: f64, width: f64, bounds: &Bounds) -> Self {
        let scale = (width * tolerance).recip().min(1e200);
        let is_far = bounds.max.0.max(-bounds.min.0).max_element() * scale > 1e9;
        let scale = if is_far { power_of_two_below(scale) } else { scale };
        Self {
            scale,
            core: 0.499_999 - tolerance * scale,
            tolerance_squared: tolerance * tolerance,
        }
    }

    #[inline(always)]
    fn cell(&self, point: DVec3) -> DVec3 {
        const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
        (point * self.scale + ROUNDER) - ROUNDER
    }

    #[inline(always)]
    fn offset(&self, point: DVec3) -> DVec3 {
        point * self.scale - self.cell(point)
    }

    #[inline(always)]
    fn axes_to_cross(&self, point: DVec3) -> BVec3 {
        self.offset(point).abs().cmpge(DVec3::splat(self.core))
    }

    /// Visits the other cells that are in reach of `point`.
    #[inline(always)]
    fn for_cells_beside(&self, point: DVec3, mut visit: impl FnMut(DVec3)) {
        let (own, crossed) = (self.cell(point), self.axes_to_cross(point).bitmask());
        let across = own + DVec3::ONE.copysign(self.offset(point));
        let mut axes = crossed;
        while axes != 0 {
            visit(DVec3::select([1, 2, 4].map(|bit| axes & bit != 0).into(), across, own));
            axes = (axes - 1) & crossed;
        }
    }
}
