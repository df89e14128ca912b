//! The walk down one tree, which every query steers with a [`Search`].

use super::{Child, Leaf, MAX_DEPTH, Node, Tree, WIDTH, lanes};
use crate::memory::prefetch;
use core::hint::select_unpredictable;
use core::ops::ControlFlow;
use fearless_simd::{f32x8, prelude::*};

/// The most children that a walk can have put off.
pub(super) const MAX_PENDING: usize = (WIDTH - 1) * MAX_DEPTH + 1;

/// What a walk looks for. The methods must be `#[inline(always)]`.
pub(crate) trait Search<'t, S: Simd> {
    /// Whether to enter near children first.
    const NEAREST_FIRST: bool = false;
    /// What ends the walk early.
    type Stop;

    /// The lanes of `node` to enter, and how far each is at least, in any measure from 0 up.
    fn enter(&mut self, simd: S, node: &Node) -> (u32, f32x8<S>);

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
        let mut child = Child::of_node(0);
        loop {
            if !child.is_leaf() {
                let node = self.node(child.index());
                let (entered, distances) = search.enter(simd, node);
                if entered != 0 {
                    let name = |lane: usize| bytemuck::cast(node.children[lane]);
                    child = bytemuck::cast(pending.choose(
                        self,
                        node,
                        entered,
                        &distances,
                        Q::NEAREST_FIRST,
                        name,
                    ));
                    continue;
                }
            } else if let ControlFlow::Break(stop) = search.visit(simd, self.leaf(child)) {
                return Some(stop);
            }
            child = bytemuck::cast(pending.pop_within(search.limit())?);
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

/// The children that a walk has put off. Each is the bits of its distance above a name, so that
/// they are sorted without branches.
pub(crate) struct Pending {
    keys: heapless::Vec<u64, MAX_PENDING>,
}

impl Pending {
    #[inline(always)]
    pub fn new() -> Self {
        Self { keys: heapless::Vec::new() }
    }

    /// The name of the lane to enter now. The others of `entered` are put off, with the nearest
    /// first if `is_sorted`.
    #[inline(always)]
    pub fn choose(
        &mut self,
        tree: &Tree<'_>,
        node: &Node,
        entered: u32,
        distances: &[f32; WIDTH],
        is_sorted: bool,
        name: impl Fn(usize) -> u32,
    ) -> u32 {
        let (first, others) = (entered.trailing_zeros() as usize % WIDTH, entered & (entered - 1));
        if others == 0 {
            return name(first);
        }
        let key = |lane: usize| u64::from(distances[lane].to_bits()) << 32 | u64::from(name(lane));
        let (mut nearest, floor) = (key(first), self.keys.len());
        tree.prefetch(node.children[first]);
        for lane in lanes(others) {
            tree.prefetch(node.children[lane]);
            let mut other = key(lane);
            if is_sorted {
                (nearest, other) = (nearest.min(other), nearest.max(other));
                for farther in self.keys.iter_mut().skip(floor) {
                    (other, *farther) = (other.min(*farther), other.max(*farther));
                }
            }
            assert!(self.keys.push(other).is_ok(), "the depth is bounded");
        }
        nearest as u32
    }

    /// The name of the next child that is not beyond `limit`.
    #[inline(always)]
    pub fn pop_within(&mut self, limit: f32) -> Option<u32> {
        loop {
            let key = self.keys.pop()?;
            if f32::from_bits((key >> 32) as u32) <= limit {
                return Some(key as u32);
            }
        }
    }
}
