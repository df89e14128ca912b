//! The stretches of the sweep line that are inside, from the bottom up.

use super::{LOWER, Side, UPPER};
use crate::math::predicates::orient2d;
use crate::memory::{Arena, List};
use crate::polygon::scramble as priority;
use crate::{NONE, Result};
use core::ops::{Index, IndexMut};
use glam::DVec2;

/// The edge that bounds a span on one side.
#[derive(Clone, Copy, Default)]
pub(super) struct Bank {
    /// The vertex behind the line.
    pub from: u32,
    /// The vertex ahead of it.
    pub to: u32,
    pub edge: u32,
    /// The front's last node on this side.
    pub end: u32,
}

impl Bank {
    /// Positive if `point` is above the edge, and zero if on it.
    #[inline(always)]
    pub fn height(&self, points: &[DVec2], point: DVec2) -> f64 {
        orient2d(points[self.from as usize], points[self.to as usize], point)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub banks: [Bank; 2],
    /// The front's rightmost node, which sees every point of the span.
    pub newest: u32,
    pub neighbours: [u32; 2],
    parent: u32,
    children: [u32; 2],
}

/// A treap to search, threaded with a list to step to a neighbour.
pub(super) struct Spans<'a> {
    spans: List<'a, Span>,
    root: u32,
    /// The first removed span. The rest follow through `parent`.
    free: u32,
}

impl<'a> Spans<'a> {
    pub fn new(capacity: usize, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self { spans: arena.list(capacity)?, root: NONE, free: NONE })
    }

    /// The highest span for which `is_below` holds, or `NONE`.
    #[inline]
    pub fn search(&self, mut is_below: impl FnMut(&Span) -> bool) -> u32 {
        let (mut found, mut at) = (NONE, self.root);
        while at != NONE {
            let goes_up = is_below(&self[at]);
            found = if goes_up { at } else { found };
            at = self[at].children[usize::from(goes_up)];
        }
        found
    }

    /// Adds a span without banks just above `below`, or at the bottom if that is `NONE`.
    pub fn insert_above(&mut self, below: u32, newest: u32) -> u32 {
        let above = if below == NONE { self.lowest() } else { self[below].neighbours[UPPER] };
        let hangs_from_below = below != NONE && self[below].children[UPPER] == NONE;
        let (parent, side) = if hangs_from_below { (below, UPPER) } else { (above, LOWER) };
        let (banks, neighbours) = (Default::default(), [below, above]);
        let span = self.store(Span { banks, newest, neighbours, parent, children: [NONE; 2] });
        self.join(below, span);
        self.join(span, above);
        self.hang(span, parent, side);
        while self[span].parent != NONE && priority(span) > priority(self[span].parent) {
            self.raise(span);
        }
        span
    }

    pub fn remove(&mut self, span: u32) {
        let [below, above] = self[span].neighbours;
        self.join(below, above);
        let heir = loop {
            match self[span].children {
                [NONE, only] | [only, NONE] => break only,
                [a, b] => self.raise(if priority(a) > priority(b) { a } else { b }),
            }
        };
        self.hang(heir, self[span].parent, self.side_of(span));
        self[span].parent = core::mem::replace(&mut self.free, span);
    }

    fn lowest(&self) -> u32 {
        let (mut lowest, mut at) = (NONE, self.root);
        while at != NONE {
            (lowest, at) = (at, self[at].children[LOWER]);
        }
        lowest
    }

    fn store(&mut self, span: Span) -> u32 {
        if self.free == NONE {
            self.spans.push(span);
            return self.spans.len() as u32 - 1;
        }
        let index = self.free;
        self.free = core::mem::replace(&mut self[index], span).parent;
        index
    }

    fn join(&mut self, below: u32, above: u32) {
        if below != NONE {
            self[below].neighbours[UPPER] = above;
        }
        if above != NONE {
            self[above].neighbours[LOWER] = below;
        }
    }

    fn side_of(&self, span: u32) -> Side {
        let parent = self[span].parent;
        Side::from(parent != NONE && self[parent].children[UPPER] == span)
    }

    fn hang(&mut self, child: u32, parent: u32, side: Side) {
        *(if parent == NONE { &mut self.root } else { &mut self[parent].children[side] }) = child;
        if child != NONE {
            self[child].parent = parent;
        }
    }

    /// Rotates `span` above its parent.
    fn raise(&mut self, span: u32) {
        let (parent, side) = (self[span].parent, self.side_of(span));
        self.hang(span, self[parent].parent, self.side_of(parent));
        self.hang(self[span].children[1 - side], parent, side);
        self.hang(parent, span, 1 - side);
    }
}

impl Index<u32> for Spans<'_> {
    type Output = Span;

    #[inline(always)]
    fn index(&self, span: u32) -> &Span {
        &self.spans[span as usize]
    }
}

impl IndexMut<u32> for Spans<'_> {
    #[inline(always)]
    fn index_mut(&mut self, span: u32) -> &mut Span {
        &mut self.spans[span as usize]
    }
}
