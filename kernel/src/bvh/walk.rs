//! The walk down one tree, which every query steers with a [`Search`].

use super::{Child, Leaf, MAX_DEPTH, Node, Tree, WIDTH};
use crate::memory::prefetch;
use core::hint::select_unpredictable;
use core::ops::ControlFlow;
use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};

/// The most children that a walk can put off one by one.
pub(super) const MAX_PENDING: usize = (WIDTH - 1) * MAX_DEPTH + 1;

/// Which lanes of a node matter, and how far each is.
pub(crate) type Entered<S> = (mask32x8<S>, f32x8<S>);

/// What a walk looks for. The methods must be `#[inline(always)]`.
pub(crate) trait Search<'t, S: Simd> {
    /// What ends the walk early.
    type Stop;

    /// The lanes of `node` to enter, and how far each is at least, in any measure from 0 up.
    /// The nearest comes first.
    fn enter(&mut self, simd: S, node: &Node) -> Entered<S>;

    /// Looks at the elements of a leaf.
    fn visit(&mut self, simd: S, leaf: Leaf<'t>) -> ControlFlow<Self::Stop>;

    /// How far a child may be and still matter.
    #[inline(always)]
    fn limit(&self) -> f32 {
        f32::INFINITY
    }
}

impl Tree<'_> {
    /// Visits each leaf that `search` enters, until it stops.
    #[inline(always)]
    pub(crate) fn walk<'t, S: Simd, Q: Search<'t, S>>(
        &'t self,
        simd: S,
        search: &mut Q,
    ) -> Option<Q::Stop> {
        let mut pending = Pending::new();
        let mut node = self.node(0);
        loop {
            let mut level = Level::new(self, node, search.enter(simd, node));
            node = loop {
                let (parent, lane) = pending.nearest(level, search.limit())?;
                let child = parent.children[lane];
                if !child.is_leaf() {
                    break self.node(child.index());
                }
                if let ControlFlow::Break(stop) = search.visit(simd, self.leaf(child)) {
                    return Some(stop);
                }
                level = pending.pop()?;
            };
        }
    }

    /// Starts to load a child. Without a branch: which kind it is cannot be predicted.
    #[inline(always)]
    fn prefetch(&self, child: Child) {
        let index = child.index() as usize;
        let node = self.nodes.as_ptr().wrapping_add(index).cast::<f32>();
        let leaf = self.rows.as_ptr().wrapping_add(index * 3 * self.kind.corners());
        prefetch_lines::<5, _>(select_unpredictable(child.is_leaf(), leaf, node));
    }
}

/// Starts to load `LINES` cache lines.
#[inline(always)]
pub(super) fn prefetch_lines<const LINES: usize, T>(start: *const T) {
    (0..LINES).for_each(|line| prefetch(start.wrapping_byte_add(64 * line)));
}

/// The children of one node that are still to be entered.
#[derive(Clone, Copy)]
pub(crate) struct Level<'t, S: Simd> {
    node: &'t Node,
    /// The bits of each distance, which end in the lane instead, or else [`DONE`].
    keys: i32x8<S>,
}

const DONE: i32 = i32::MAX;
const LANE: i32 = WIDTH as i32 - 1;

impl<'t, S: Simd> Level<'t, S> {
    #[inline(always)]
    pub fn new(tree: &Tree<'_>, node: &'t Node, (entered, distances): Entered<S>) -> Self {
        let (simd, bits) = (distances.simd, entered.to_bitmask() as u32);
        let keys = distances.bitcast::<i32x8<S>>() & (i32::MAX - LANE);
        let keys = keys | i32x8::from_fn(simd, |lane| lane as i32);
        // A node seldom has more than two lanes that are entered.
        for lane in [bits.trailing_zeros(), (bits | 1).ilog2()] {
            tree.prefetch(node.children[lane as usize % WIDTH]);
        }
        Self { node, keys: entered.select(keys, i32x8::splat(simd, DONE)) }
    }
}

/// The levels that a walk has put off. Nothing is sorted, which would take unpredictable branches.
pub(crate) struct Pending<'t, S: Simd>(heapless::Vec<Level<'t, S>, MAX_DEPTH>);

impl<'t, S: Simd> Pending<'t, S> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(heapless::Vec::new())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Level<'t, S>> {
        self.0.pop()
    }

    /// Takes the nearest child within `limit`, as its parent and its lane there. It comes from
    /// `level`, or else from the latest one put off that has any. The others are put off.
    #[inline(always)]
    pub fn nearest(&mut self, mut level: Level<'t, S>, limit: f32) -> Option<(&'t Node, usize)> {
        let beyond = (limit.to_bits().cast_signed() | LANE).min(DONE - 1);
        loop {
            let within = level.keys.simd_le(beyond).to_bitmask() as u32;
            if within != 0 {
                let (Level { node, keys }, least) = (level, level.keys.reduce_min());
                let keys = keys.simd_eq(least).select(i32x8::splat(keys.simd, DONE), keys);
                assert!(self.0.push(Level { node, keys }).is_ok(), "the depth is bounded");
                self.0.truncate(self.0.len() - usize::from(within & (within - 1) == 0));
                return Some((node, (least & LANE) as usize));
            }
            level = self.pop()?;
        }
    }
}
