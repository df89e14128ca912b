//! The one bounding-volume hierarchy.
//!
//! A node holds eight boxes, and a leaf the corners of up to eight elements, both in `f32` lanes.
//! The lanes only rule elements out, with their rounding allowed for. Answers come from the exact
//! corners in `f64`, so they do not depend on how the tree was built.

mod block;
mod build;
mod elements;
mod lanes;
mod leaf;
mod local;
mod node;
mod overlap;
mod refit;
mod walk;

pub use block::{Block, tree_size};
pub use build::{Quality, build_scratch, tree_scratch};
pub use elements::{Elements, Kind};
pub use leaf::Member;
pub use node::MAX_DEPTH;

pub(crate) use lanes::{Boxes, Triple, lanes, nearest_lane};
pub(crate) use leaf::Leaf;
pub(crate) use local::{Local, ROUNDING, TINY, power_of_two_below};
pub(crate) use node::{Child, Node, WIDTH};
pub(crate) use walk::{Entered, Level, Pending, Search};

use crate::math::{Bounds, Point};

/// A tree over points, segments, triangles, tetrahedra or boxes.
///
/// It keeps its own copy of the corners, so it borrows nothing but its block. Queries only read
/// it, and threads may share it.
///
/// ```
/// use hewn_kernel::bvh::{Elements, Quality, Tree};
/// use hewn_kernel::math::{Bounds, Point};
/// use hewn_kernel::{memory::Arena, view::Coords};
///
/// let mut block = [core::mem::MaybeUninit::uninit(); 2048];
/// let points = [[0.0f32, 0.0, 0.0], [1.0, 0.0, 0.0], [5.0, 0.0, 0.0]];
/// let points = Elements::points(Coords::new(&points))?;
/// let tree = Tree::build(&points, Quality::Fast, &mut Arena::new(&mut block))?;
///
/// let mut found = Vec::new();
/// let region = Bounds::around([Point::new(4.0, 0.0, 0.0), Point::new(6.0, 1.0, 1.0)]);
/// tree.overlapping(&region, |member| Ok(found.push(member.element())))?;
/// assert_eq!(found, [2]);
/// # Ok::<(), hewn_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tree<'a> {
    /// The root is first, and each node comes before its children.
    nodes: &'a [Node],
    /// The element in each slot. A leaf is a run of slots.
    elements: &'a [u32],
    /// For each leaf, a row for each coordinate of each corner, in local space.
    rows: &'a [f32],
    /// The corners of each slot, if they are `f64`. For `f32`, the rows are exact.
    exact: &'a [[f64; 3]],
    kind: Kind,
    local: &'a Local,
    /// The lowest and highest corner of its box.
    corners: &'a [Point; 2],
}

/// A tree that can be refitted when its elements move.
#[derive(Debug)]
pub struct TreeMut<'a> {
    bytes: &'a mut [u8],
}

impl Tree<'_> {
    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    /// What the elements are.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The box around every vertex that the tree was last given, used or not.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.corners[0], max: self.corners[1] }
    }

    /// The most nodes between the root and a leaf: never more than [`MAX_DEPTH`].
    pub fn depth(&self) -> usize {
        let mut pending = heapless::Vec::<_, { walk::MAX_PENDING }>::from_array([(0, 1)]);
        let mut deepest = 0;
        while let Some((node, depth)) = pending.pop() {
            deepest = deepest.max(depth);
            let below = self.node(node).children.into_iter().filter_map(Child::node);
            pending.extend(below.map(|child| (child, depth + 1)));
        }
        deepest
    }

    /// Whether the lanes hold the corners exactly, in the tree's own space.
    #[inline(always)]
    pub(crate) fn is_single(&self) -> bool {
        self.exact.is_empty()
    }

    #[inline(always)]
    pub(crate) fn local(&self) -> &Local {
        self.local
    }

    #[inline(always)]
    pub(crate) fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }
}
