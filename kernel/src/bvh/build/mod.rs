//! Building a tree: order the elements, group them into nodes, then fit the boxes.

mod area;
mod group;
mod morton;

pub(super) use group::node_budget;

use super::block::Header;
use super::elements::with_mesh;
use super::{Block, Elements, Kind, Local, Tree, TreeMut, tree_size};
use crate::memory::Arena;
use crate::view::{Mesh, Scalar};
use crate::{Error, Result};
use area::ByArea;
use core::mem::MaybeUninit;
use group::Splitter;
use morton::ByMorton;

/// What a build favours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// Fast queries: each split has the least surface area.
    #[default]
    High,
    /// A fast build: the elements are sorted along a Morton curve.
    Fast,
}

/// The arena size that is enough for [`TreeMut::build_in`].
pub fn build_scratch(count: usize, quality: Quality) -> usize {
    Arena::measure(|arena| match quality {
        Quality::High => ByArea::new(count, arena).map(drop),
        Quality::Fast => ByMorton::new(count, arena).map(drop),
    })
}

/// The arena size that is enough for [`Tree::build`] and [`TreeMut::build`].
pub fn tree_scratch(kind: Kind, count: usize, scalar: Scalar, quality: Quality) -> usize {
    tree_size(kind, count, scalar).saturating_add(build_scratch(count, quality))
}

impl<'a> Tree<'a> {
    /// Builds a tree that stays in `arena`, in O(n log n) time on any input.
    pub fn build(elements: &Elements<'_>, quality: Quality, arena: &mut Arena<'a>) -> Result<Self> {
        TreeMut::build(elements, quality, arena).map(TreeMut::into_tree)
    }
}

impl<'a> TreeMut<'a> {
    /// As [`Tree::build`], to refit later.
    pub fn build(elements: &Elements<'_>, quality: Quality, arena: &mut Arena<'a>) -> Result<Self> {
        let (kind, count, scalar) = (elements.kind(), elements.count(), elements.scalar());
        arena.run(
            || tree_scratch(kind, count, scalar, quality),
            |arena| {
                let block = arena.filled(tree_size(kind, count, scalar), MaybeUninit::uninit())?;
                Self::build_in(block, elements, quality, arena)
            },
        )
    }

    /// Builds a tree in a block of [`tree_size`] bytes, and uses `arena` only for scratch.
    ///
    /// An error leaves the block as it was.
    pub fn build_in(
        block: impl Block<'a>,
        elements: &Elements<'_>,
        quality: Quality,
        arena: &mut Arena<'_>,
    ) -> Result<Self> {
        let count = elements.count();
        let size = tree_size(elements.kind(), count, elements.scalar());
        if block.size() < size {
            return Err(Error::block_too_small(size).about("tree"));
        }
        Local::fitting(&elements.bounds(), elements.scalar())?;
        arena.run(
            || build_scratch(count, quality),
            |arena| match quality {
                Quality::High => {
                    let mut splitter = ByArea::new(count, &mut arena.scope())?;
                    with_mesh!(elements, mesh => splitter.load(local_boxes(mesh)));
                    Self::arrange(block.cleared(size)?, elements, &mut splitter)
                }
                Quality::Fast => {
                    let mut splitter = ByMorton::new(count, &mut arena.scope())?;
                    with_mesh!(elements, mesh => splitter.load(local_boxes(mesh)));
                    Self::arrange(block.cleared(size)?, elements, &mut splitter)
                }
            },
        )
    }

    fn arrange(
        bytes: &'a mut [u8],
        elements: &Elements<'_>,
        splitter: &mut dyn Splitter,
    ) -> Result<Self> {
        Header::write(bytes, elements.kind(), elements.count(), elements.scalar());
        let mut tree = Self::open(bytes)?;
        let parts = tree.parts();
        let nodes_used = group::into_nodes(parts.nodes, elements.count(), splitter);
        for (slot, element) in parts.elements.iter_mut().enumerate() {
            *element = splitter.element(slot);
        }
        tree.header().nodes_used = nodes_used as u32;
        tree.refit(elements)?;
        Ok(tree)
    }
}

/// The lowest and highest corner of each element's box, at a size that is safe to square.
#[inline]
fn local_boxes<const N: usize>(mesh: &Mesh<'_, N>) -> impl Iterator<Item = [[f32; 3]; 2]> {
    let local = Local::centred(&mesh.bounds());
    (0..mesh.simplices().len()).map(move |element| {
        let corners = mesh.corners(element);
        let (min, max) = (corners.iter()).fold((corners[0], corners[0]), |(min, max), &corner| {
            (min.min(corner), max.max(corner))
        });
        [local.round(min), local.round(max)]
    })
}
