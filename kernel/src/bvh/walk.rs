//! The walk down one tree, which every query steers with a [`Search`].

use super::{Child, Leaf, MAX_DEPTH, Node, Tree, WIDTH, lanes};
use core::ops::ControlFlow;
use fearless_simd::{f32x8, prelude::*};

/// The most children that a walk can have put off.
pub(super) const MAX_PENDING: usize = (WIDTH - 1) * MAX_DEPTH + 1;

/// What a walk looks for. The methods must be `#[inline(always)]`.
pub(crate) trait Search<'t, S: Simd> {
    /// Whether to enter near children first, and pass over those beyond [`limit`](Self::limit).
    const NEAREST_FIRST: bool = false;
    /// What ends the walk early.
    type Stop;

    /// The lanes of `node` to enter, and how far each is at least, in any measure.
    fn enter(&mut self, simd: S, node: &Node) -> (u32, f32x8<S>);

    /// Looks at the elements of a leaf.
    fn visit(&mut self, simd: S, leaf: Leaf<'t>) -> ControlFlow<Self::Stop>;

    /// How far a child may be and still matter.
    #[inline(always)]
    fn limit(&self) -> f32 {
        f32::INFINITY
    }
}

type Pending = heapless::Vec<(Child, f32), MAX_PENDING>;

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
                    child = choose(node, entered, &distances, &mut pending, Q::NEAREST_FIRST);
                    continue;
                }
            } else if let ControlFlow::Break(stop) = search.visit(simd, self.leaf(child)) {
                return Some(stop);
            }
            child = loop {
                let (child, distance) = pending.pop()?;
                if !(Q::NEAREST_FIRST && distance > search.limit()) {
                    break child;
                }
            };
        }
    }
}

/// The child to enter now. The others are put off, with the nearest on top if `sorted`.
#[inline(always)]
fn choose(
    node: &Node,
    entered: u32,
    distances: &[f32; WIDTH],
    pending: &mut Pending,
    sorted: bool,
) -> Child {
    let first = entered.trailing_zeros() as usize % WIDTH;
    let mut nearest = (node.children[first], distances[first]);
    let floor = pending.len();
    for lane in lanes(entered & (entered - 1)) {
        let mut other = (node.children[lane], distances[lane]);
        if sorted && other.1 < nearest.1 {
            (nearest, other) = (other, nearest);
        }
        let mut at = pending.len();
        assert!(pending.push(other).is_ok(), "the depth is bounded");
        while sorted && at > floor && pending[at - 1].1 < other.1 {
            pending.swap(at - 1, at);
            at -= 1;
        }
    }
    nearest.0
}
