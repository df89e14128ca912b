//! Triangulation by a line that sweeps from left to right.
//!
//! The line cuts the inside into spans. Behind each span lies a front, to which every corner that
//! the line reaches is joined. Each step only glues triangles along edges, so the border comes out
//! right even where the geometry is not.

mod fronts;
mod order;
mod spans;

use super::net::Net;
use crate::math::predicates::orient2d;
use crate::memory::{Arena, List};
use crate::{NONE, Result};
use fronts::Fronts;
use glam::DVec2;
use order::Corner;
use spans::{Bank, Span, Spans};

/// Indexes whatever comes as a lower and an upper one.
type Side = usize;
const LOWER: Side = 0;
const UPPER: Side = 1;

/// Which side of an edge is filled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inside {
    /// The left. Loops may touch.
    OnTheLeft,
    /// The one that the even-odd rule picks. The sweep gives up on loops that touch or cross.
    EvenOdd,
}

/// Closed loops of edges.
#[derive(Clone, Copy)]
pub(super) struct Loops<'a> {
    pub edges: &'a [[u32; 2]],
    /// For each edge, the one that leads to it.
    pub previous: &'a [u32],
}

/// How good a sweep's triangles are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quality {
    /// They have the right border, but some overlap or have no area.
    Improper,
    /// They are valid, but making them Delaunay by flips would take too long.
    Proper,
    Delaunay,
}

/// Flips can take quadratic time, so they stop at this many for each edge.
const FLIPS_PER_EDGE: u64 = 16;
/// Up to this many edges, the flips never run out: no two points are joined twice.
pub(super) const ALWAYS_DELAUNAY: usize = 2 * FLIPS_PER_EDGE as usize;

/// Appends at most two `triangles` for each edge. By the even-odd rule, it appends them only if
/// they are Delaunay.
pub(super) fn fill(
    triangles: &mut List<'_, [u32; 3]>,
    points: &[DVec2],
    loops: Loops<'_>,
    inside: Inside,
    arena: &mut Arena<'_>,
) -> Result<Quality> {
    let (arena, edges) = (&mut arena.scope(), loops.edges);
    let (corners, openings) = order::sorted_corners(points, loops, arena)?;
    let (mut net, spans, places) = buffers(edges.len(), openings, arena)?;
    net.flips_left = FLIPS_PER_EDGE * edges.len() as u64 + 1;
    let fronts = Fronts { points, net };
    let mut sweep = Sweep { points, edges, inside, fronts, spans, places, is_proper: true };
    sweep.run(corners);
    let quality = match (sweep.is_proper, sweep.fronts.net.flips_left) {
        (false, _) => Quality::Improper,
        (true, 0) => Quality::Proper,
        (true, _) => Quality::Delaunay,
    };
    if quality == Quality::Delaunay || inside == Inside::OnTheLeft {
        sweep.fronts.collect(triangles);
    }
    Ok(quality)
}

/// The most memory that [`fill`] takes.
pub(super) fn layout(edges: usize, arena: &mut Arena<'_>) -> Result<()> {
    let arena = &mut arena.scope();
    arena.list::<Corner>(edges)?;
    buffers(edges, edges / 2, arena).map(drop)
}

#[inline(always)]
fn buffers<'a>(
    edges: usize,
    openings: usize,
    arena: &mut Arena<'a>,
) -> Result<(Net<'a>, Spans<'a>, &'a mut [u32])> {
    // Each corner takes a slot, and one that splits a span takes two more.
    let net = Net::new(edges.saturating_add(2 * openings), arena)?;
    Ok((net, Spans::new(openings, arena)?, arena.filled(edges, NONE)?))
}

struct Sweep<'a> {
    points: &'a [DVec2],
    edges: &'a [[u32; 2]],
    inside: Inside,
    fronts: Fronts<'a>,
    spans: Spans<'a>,
    /// For each edge that the line has reached, twice its span plus its side.
    places: &'a mut [u32],
    is_proper: bool,
}

impl Sweep<'_> {
    fn run(&mut self, corners: &[Corner]) {
        let mut last = DVec2::NAN;
        for corner in corners {
            let (incoming, outgoing) = corner.edges();
            let vertex = self.edges[outgoing as usize][0];
            if self.inside == Inside::EvenOdd {
                let point = self.points[vertex as usize];
                self.require(point != last);
                last = point;
                if self.fronts.net.flips_left == 0 {
                    return;
                }
            }
            let places = [incoming, outgoing].map(|edge| self.places[edge as usize]);
            match places.map(|place| place != NONE) {
                [true, true] => self.meet(vertex, places),
                [false, false] => self.open(vertex, incoming, outgoing),
                [goes_on, _] => {
                    let edge = if goes_on { outgoing } else { incoming };
                    self.advance(vertex, places[0].min(places[1]), edge);
                }
            }
        }
    }

    /// A bank bends at `vertex` and goes on along `edge`.
    #[inline(always)]
    fn advance(&mut self, vertex: u32, place: u32, edge: u32) {
        let (span, side) = (place / 2, place as usize % 2);
        self.check_gap(span, side, vertex);
        let end = self.fronts.extend(self.spans[span].banks[side].end, side, vertex);
        self.spans[span].newest = end;
        self.set_bank(span, side, self.bank(vertex, edge, end));
    }

    /// Two edges start at `vertex`: they begin a span or split one.
    fn open(&mut self, vertex: u32, incoming: u32, outgoing: u32) {
        if incoming == outgoing {
            return self.require(false);
        }
        let mut banks = [outgoing, incoming].map(|edge| self.bank(vertex, edge, NONE));
        let corner = [vertex, banks[0].to, banks[1].to].map(|v| self.points[v as usize]);
        let (below, is_within) = self.locate(corner);
        let turn = orient2d(corner[0], corner[1], corner[2]);
        let splits = match self.inside {
            Inside::OnTheLeft => is_within && !is_clearly_convex(corner, turn),
            Inside::EvenOdd => is_within,
        };
        if self.inside == Inside::EvenOdd {
            self.require(turn != 0.0);
            if (turn > 0.0) == is_within {
                banks.reverse();
            }
        } else {
            self.require(is_within == (turn <= 0.0));
        }
        if splits { self.split(below, vertex, banks) } else { self.begin(below, vertex, banks) }
    }

    fn begin(&mut self, below: u32, vertex: u32, banks: [Bank; 2]) {
        let end = self.fronts.begin(vertex);
        let span = self.spans.insert_above(below, end);
        self.set_bank(span, LOWER, Bank { end, ..banks[LOWER] });
        self.set_bank(span, UPPER, Bank { end, ..banks[UPPER] });
    }

    fn split(&mut self, lower: u32, vertex: u32, banks: [Bank; 2]) {
        let Span { newest, banks: [_, mut top], .. } = self.spans[lower];
        let ([lower_end, upper_end], copy) = self.fronts.split(newest, vertex);
        if top.end == newest {
            top.end = copy;
        }
        let upper = self.spans.insert_above(lower, upper_end);
        self.spans[lower].newest = lower_end;
        self.set_bank(lower, UPPER, Bank { end: lower_end, ..banks[UPPER] });
        self.set_bank(upper, LOWER, Bank { end: upper_end, ..banks[LOWER] });
        self.set_bank(upper, UPPER, top);
    }

    /// Two edges end at `vertex`: they close a span or merge two.
    fn meet(&mut self, vertex: u32, places: [u32; 2]) {
        if places[0] % 2 == places[1] % 2 {
            return self.require(false);
        }
        let first_side = places[0] as usize % 2;
        let (upper, lower) = (places[first_side] / 2, places[1 - first_side] / 2);
        let [bottom, top] = self.spans[upper].banks;
        if upper == lower {
            self.check_gap(upper, LOWER, vertex);
            self.check_gap(upper, UPPER, vertex);
            let has_area = self.fronts.close(bottom.end, vertex);
            self.require(has_area);
        } else {
            self.require(self.spans[lower].neighbours[UPPER] == upper);
            let ends = [self.spans[lower].banks[UPPER].end, bottom.end];
            self.spans[lower].newest = self.fronts.merge(ends, vertex);
            self.set_bank(lower, UPPER, top);
        }
        self.spans.remove(upper);
    }

    /// The highest span that begins below a corner, and whether the corner is within it.
    fn locate(&mut self, corner: [DVec2; 3]) -> (u32, bool) {
        let (points, mut touches) = (self.points, false);
        let mut is_above = |bank: &Bank| {
            let height = bank.height(points, corner[0]);
            if height != 0.0 {
                return height > 0.0;
            }
            touches = true;
            bank.height(points, corner[1]) + bank.height(points, corner[2]) > 0.0
        };
        let span = self.spans.search(|span| is_above(&span.banks[LOWER]));
        let is_within = span != NONE && !is_above(&self.spans[span].banks[UPPER]);
        self.require(!touches || self.inside == Inside::OnTheLeft);
        (span, is_within)
    }

    /// Checks that a vertex of a span's bank has not crossed into the next span. Crossings within
    /// a span show as triangles without area.
    #[inline(always)]
    fn check_gap(&mut self, span: u32, side: Side, vertex: u32) {
        let neighbour = self.spans[span].neighbours[side];
        if neighbour != NONE {
            let facing = &self.spans[neighbour].banks[1 - side];
            let gap = facing.height(self.points, self.points[vertex as usize]) * [1.0, -1.0][side];
            self.require(gap > 0.0 || gap == 0.0 && self.inside == Inside::OnTheLeft);
        }
    }

    #[inline(always)]
    fn bank(&self, from: u32, edge: u32, end: u32) -> Bank {
        let [a, b] = self.edges[edge as usize];
        Bank { from, to: a ^ b ^ from, edge, end }
    }

    #[inline(always)]
    fn set_bank(&mut self, span: u32, side: Side, bank: Bank) {
        self.spans[span].banks[side] = bank;
        self.places[bank.edge as usize] = 2 * span + side as u32;
    }

    #[inline(always)]
    fn require(&mut self, holds: bool) {
        if !holds {
            self.is_proper = false;
            self.fronts.net.flips_left = 0;
        }
    }
}

/// Tells a loop that overlaps another from the tip of a hole that rounding has turned inside out.
/// The boundary is improper either way, and only the look of the result depends on the answer.
fn is_clearly_convex([tip, a, b]: [DVec2; 3], turn: f64) -> bool {
    let reach = (a - tip).abs().max((b - tip).abs()).max_element();
    turn > f64::from(f32::EPSILON) * reach * (reach + tip.abs().max_element())
}
