//! Triangulation by a line that sweeps from left to right.
//!
//! The line cuts the inside into spans. Behind each span lies a front, to which every corner that
//! the line reaches is joined. Each step only glues triangles along edges, so the border comes out
//! right even where the geometry is not.

mod corners;
mod fronts;
mod order;
mod spans;

use crate::math::predicates::orient2d;
use crate::memory::Arena;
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

/// What a sweep made.
pub(super) struct Swept<'a> {
    pub triangles: &'a mut [[u32; 3]],
    pub is_proper: bool,
}

/// Fills the closed loops of `edges`.
pub(super) fn fill<'a>(
    points: &[DVec2],
    edges: &[[u32; 2]],
    inside: Inside,
    arena: &mut Arena<'a>,
) -> Result<Swept<'a>> {
    super::check_count(edges.len())?;
    let (corners, openings) = order::sorted_corners(points, edges, arena)?;
    let slots = arena.filled(Fronts::slots(edges.len(), openings), [NONE; 3])?;
    let mut scratch = arena.scope();
    let mut sweep = Sweep::new(points, edges, inside, slots, openings, &mut scratch)?;
    sweep.run(corners);
    let (is_proper, count) = (sweep.is_proper, sweep.fronts.finish());
    Ok(Swept { triangles: &mut slots[..count], is_proper })
}

/// The most memory that [`fill`] takes.
pub(super) fn layout(points: usize, edges: usize, arena: &mut Arena<'_>) -> Result<()> {
    order::layout(points, edges, arena)?;
    let (openings, slots) = (edges / 2, Fronts::slots(edges, edges / 2));
    arena.list::<[u32; 3]>(slots)?;
    let scratch = &mut arena.scope();
    Fronts::twins(slots, scratch)?;
    Spans::new(openings, scratch)?;
    scratch.list::<u32>(edges).map(drop)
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

impl<'a> Sweep<'a> {
    fn new(
        points: &'a [DVec2],
        edges: &'a [[u32; 2]],
        inside: Inside,
        slots: &'a mut [[u32; 3]],
        openings: usize,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let twins = Fronts::twins(slots.len(), arena)?;
        let fronts = Fronts::new(points, slots, twins);
        let spans = Spans::new(openings, arena)?;
        let places = arena.filled(edges.len(), NONE)?;
        Ok(Self { points, edges, inside, fronts, spans, places, is_proper: true })
    }

    fn run(&mut self, corners: &[Corner]) {
        let mut last = DVec2::NAN;
        for corner in corners {
            let (incoming, outgoing) = corner.edges();
            let vertex = self.edges[outgoing as usize][0];
            if self.inside == Inside::EvenOdd {
                let point = self.points[vertex as usize];
                self.require(point != last);
                last = point;
                if !self.is_proper {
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
            self.fronts.stop_flipping();
        }
    }
}

/// Tells a loop that overlaps another from the tip of a hole that rounding has turned inside out.
/// The boundary is improper either way, and only the look of the result depends on the answer.
fn is_clearly_convex([tip, a, b]: [DVec2; 3], turn: f64) -> bool {
    let reach = (a - tip).abs().max((b - tip).abs()).max_element();
    turn > f64::from(f32::EPSILON) * reach * (reach + tip.abs().max_element())
}
