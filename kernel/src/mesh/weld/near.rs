//! Welding by distance, through a hashed grid of the kept points.
//!
//! In wide cells few points need the neighbouring cells searched. In narrow ones few kept points
//! can crowd, since they are more than the tolerance apart. The result is the same in any grid.

use super::table::{MARK, exact_table, next_slot, number, slot_of};
use crate::bvh::power_of_two_below;
use crate::memory::Arena;
use crate::view::{Coords, Real, Scalar};
use crate::{NONE, Result};
use glam::{BVec3, DVec3};

/// The grids to try: the least width of a cell in tolerances, and the comparisons for each point
/// past which the next grid is faster.
const GRIDS: [(f64, u64); 3] = [(128.0, 3), (16.0, 10), (2.01, 1 << 30)];

/// Fills `remap` for finite `points`, and returns the number that are kept.
pub(super) fn weld_near(
    points: Coords<'_>,
    tolerance: f64,
    remap: &mut [u32],
    arena: &mut Arena<'_>,
) -> Result<usize> {
    for (width, patience) in GRIDS {
        let mut scratch = arena.scope();
        let table = exact_table(points.len(), &mut scratch)?;
        let grid = Grid::new(tolerance, width);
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
    let (slots, mut comparisons) = (table.len() as u32, 0);
    let position = move |index: u32| DVec3::from(points.stored::<T>(index as usize).map(T::into));
    // The mark says that other cells are in reach.
    let home = move |[x, y, z]: [T; 3]| {
        let point = DVec3::new(x.into(), y.into(), z.into());
        let mark = if grid.axes_to_cross(point).bitmask() == 0 { 0 } else { MARK };
        slot_of(grid.cell(point).to_array(), slots) | mark
    };
    number(points, table, remap, home, |table, home, index| {
        let (point, mut first) = (position(index), index);
        // Lowers `first` to the points in reach from `slot` on, and gives the empty slot after them.
        let mut search = |first: &mut u32, home: u32| {
            let mut slot = home as usize;
            while table[slot] != NONE {
                let is_near =
                    position(table[slot]).distance_squared(point) <= grid.tolerance_squared;
                *first = (*first).min(if is_near { table[slot] } else { NONE });
                (slot, comparisons) = (next_slot(slot, table.len()), comparisons + 1);
            }
            slot
        };
        let free = search(&mut first, home & !MARK);
        // No other kept point is near a kept point, so a copy of one needs no more search.
        if home >= MARK && (first == index || position(first) != point) {
            grid.for_cells_beside(point, |cell| {
                _ = search(&mut first, slot_of(cell.to_array(), slots))
            });
        }
        table[free] = if first == index { index } else { NONE };
        (comparisons <= patience * (u64::from(index) + 64)).then_some(first)
    })
}

/// Cubic cells, centred on whole numbers once scaled.
#[derive(Clone, Copy)]
struct Grid {
    /// A power of two, so that scaling is exact however large the coordinates.
    scale: f64,
    /// A point nearer than this to its cell's centre, along an axis, reaches no border across it.
    core: f64,
    tolerance_squared: f64,
}

impl Grid {
    fn new(tolerance: f64, width: f64) -> Self {
        let scale = power_of_two_below((width * tolerance).recip().min(1e200));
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
