//! Finds the boxes that lie within another.
//!
//! A bounding-volume tree would visit every box that only overlaps it. This one splits on both
//! corners, and each node also knows what its boxes have in common.

use crate::Result;
use crate::math::Bounds;
use crate::memory::Arena;
use core::ops::Range;

/// The middle of a range of nodes is the root of that range.
#[derive(Clone, Copy)]
struct Node {
    index: usize,
    own: Bounds,
    /// Around all the boxes of its range.
    hull: Bounds,
    /// The highest of their low corners and the lowest of their high ones.
    core: Bounds,
}

/// The ranges that are still to be visited, which halve at each level.
type Pending = heapless::Vec<Range<usize>, 32>;

pub struct Boxes<'a>(&'a [Node]);

impl<'a> Boxes<'a> {
    pub fn new(
        boxes: impl ExactSizeIterator<Item = Bounds>,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let mut nodes = arena.list(boxes.len())?;
        nodes.extend(boxes.enumerate().map(|(index, own)| Node {
            index,
            own,
            hull: own,
            core: own,
        }));
        let mut pending = Pending::from_iter(Some(0..nodes.len()));
        while let Some(range) = pending.pop() {
            if range.len() > 1 {
                split(&mut nodes[range.clone()]);
                pending.extend(halves(range));
            }
        }
        Ok(Self(nodes.into_slice()))
    }

    pub fn layout(boxes: usize, arena: &mut Arena<'_>) -> Result<()> {
        arena.list::<Node>(boxes).map(drop)
    }

    /// The boxes that meet `region`, and are within `outer` and not equal to it.
    pub fn within(&self, outer: Bounds, region: Bounds) -> impl Iterator<Item = usize> {
        let passes = move |hull: &Bounds, core: &Bounds| {
            hull.overlaps(&region)
                && core.min.0.cmpge(outer.min.0).all()
                && core.max.0.cmple(outer.max.0).all()
                && *core != outer
        };
        let mut pending = Pending::from_iter(Some(0..self.0.len()));
        core::iter::from_fn(move || {
            loop {
                let range = pending.pop()?;
                let root = self.0[range.clone()].get(range.len() / 2);
                if let Some(root) = root.filter(|root| passes(&root.hull, &root.core)) {
                    pending.extend(halves(range));
                    if passes(&root.own, &root.own) {
                        return Some(root.index);
                    }
                }
            }
        })
    }
}

fn halves(range: Range<usize>) -> [Range<usize>; 2] {
    let middle = range.start + range.len() / 2;
    [range.start..middle, middle + 1..range.end]
}

/// Parts the nodes about their middle, on the coordinate that varies most.
fn split(nodes: &mut [Node]) {
    let (mut hull, mut core) = (nodes[0].own, nodes[0].own);
    for Node { own, .. } in &*nodes {
        hull = hull.union(own);
        (core.min.0, core.max.0) = (core.min.0.max(own.min.0), core.max.0.min(own.max.0));
    }
    let spreads = [core.min.0 - hull.min.0, hull.max.0 - core.max.0];
    let corner = usize::from(spreads[1].max_element() > spreads[0].max_element());
    let axis = spreads[corner].max_position();
    let key = |node: &Node| [node.own.min, node.own.max][corner].0[axis];
    let root = nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| key(a).total_cmp(&key(b))).1;
    (root.hull, root.core) = (hull, core);
}
