//! The order in which the line reaches the corners: by x, then by y.

use super::Loops;
use crate::Result;
use crate::math::predicates::orient2d;
use crate::memory::Arena;
use crate::polygon::{extent, precedes};
use glam::DVec2;

/// An edge in the low half. The high half is a sort key at first, and then the edge before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Corner(u64);

impl Corner {
    fn new(high: u32, outgoing: u32) -> Self {
        Self(u64::from(high) << 32 | u64::from(outgoing))
    }

    /// The edge that arrives and the edge that leaves.
    pub fn edges(self) -> (u32, u32) {
        ((self.0 >> 32) as u32, self.0 as u32)
    }
}

/// The corners in order, and a bound on how many have both their edges ahead.
pub(super) fn sorted_corners<'a>(
    points: &[DVec2],
    Loops { edges, previous }: Loops<'_>,
    arena: &mut Arena<'a>,
) -> Result<(&'a [Corner], usize)> {
    let corners = arena.filled(edges.len(), Corner(0))?;
    let around = |edge: u32| {
        let [at, to] = edges[edge as usize];
        let before = edges[previous[edge as usize] as usize][0];
        [points[before as usize], points[at as usize], points[to as usize]]
    };
    let (low, high) = extent(edges.iter().map(|edge| points[edge[0] as usize]));
    let (low, scale) = (low.x, f64::from(u32::MAX) / (high.x - low.x));
    let mut openings = 0;
    for (edge, corner) in (0..).zip(&mut *corners) {
        let [before, at, after] = around(edge);
        openings += usize::from(!precedes(before, at) & !precedes(after, at));
        *corner = Corner::new(((at.x - low) * scale) as u32, edge);
    }
    corners.sort_unstable();
    for run in corners.chunk_by_mut(|a, b| a.edges().0 == b.edges().0).filter(|run| run.len() > 1) {
        run.sort_unstable_by(|a, b| {
            let (p, q) = (around(a.edges().1), around(b.edges().1));
            let by = |axis: usize| (p[1][axis] + 0.0).total_cmp(&(q[1][axis] + 0.0));
            by(0).then_with(|| by(1)).then_with(|| (urgency(p), a).cmp(&(urgency(q), b)))
        });
    }
    for corner in &mut *corners {
        let outgoing = corner.edges().1;
        *corner = Corner::new(previous[outgoing as usize], outgoing);
    }
    Ok((corners, openings.min(edges.len() / 2)))
}

/// Orders corners at one place. Spans close before those around them merge, and split before
/// others begin in the gap.
fn urgency([before, at, after]: [DVec2; 3]) -> u8 {
    let is_convex = u8::from(orient2d(before, at, after) > 0.0);
    match (precedes(before, at), precedes(after, at)) {
        (true, true) => 1 - is_convex,
        (false, false) => 3 + is_convex,
        _ => 2,
    }
}
