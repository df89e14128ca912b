//! Building and refitting a tree in the host's block.

use crate::call::{Call, call};
use crate::{
    HEWN_F32, HewnArena, HewnBounds, HewnCoords, HewnError, HewnIndices, HewnStatus, HewnTransform,
};
use core::ffi::c_void;
use hewn_kernel::bvh::{self, Elements, Kind, Quality, Tree, TreeMut};
use hewn_kernel::math::Transform;
use hewn_kernel::query::Instance;
use hewn_kernel::view::Scalar;
use hewn_kernel::{Error, Result};

/// A tree of triangles.
pub const HEWN_TREE_TRIANGLES: u32 = 0;
/// A tree of points.
pub const HEWN_TREE_POINTS: u32 = 1;
/// A tree of line segments.
pub const HEWN_TREE_SEGMENTS: u32 = 2;
/// A tree of solid tetrahedra.
pub const HEWN_TREE_TETRAHEDRA: u32 = 3;
/// A tree of solid axis-aligned boxes, each given by two opposite corners.
pub const HEWN_TREE_BOXES: u32 = 4;

/// The build that gives the fastest queries: the default.
pub const HEWN_BUILD_QUALITY: u32 = 0;
/// The fastest build. Queries give the same answers, a little more slowly.
pub const HEWN_BUILD_FAST: u32 = 1;

/// A bounding-volume hierarchy in the host's block, and its place in the world.
///
/// The block holds its own copy of the corners and no address. Queries only read it, and take and
/// give world space. For another instance, copy this struct and set another transform.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnTree {
    /// The block, at any address. A built one may be moved by any multiple of 8 bytes.
    pub memory: *mut c_void,
    /// The bytes in the block.
    pub size: usize,
    /// From the tree's own space to the world, or null. It may scale, shear and mirror.
    pub transform: *const HewnTransform,
}

/// What a [`HewnTree`] describes.
pub(crate) struct PlacedTree<'a> {
    pub tree: Tree<'a>,
    pub transform: Option<Transform>,
}

impl PlacedTree<'_> {
    #[inline(always)]
    pub fn instance(&self) -> Instance<'_> {
        Instance::new(&self.tree, self.transform.as_ref())
    }
}

impl<'a> Call<'a> {
    /// A built tree, to query.
    #[inline(always)]
    pub(crate) fn tree(
        &mut self,
        name: &'static str,
        tree: *const HewnTree,
    ) -> Result<PlacedTree<'a>> {
        let HewnTree { memory, size, transform } = self.value(name, tree)?;
        let tree = Tree::open(self.slice(name, memory.cast(), size)?).map_err(|e| e.about(name))?;
        let transform =
            self.optional(name, transform, |call, _, pointer| call.transform(pointer))?;
        Ok(PlacedTree { tree, transform })
    }

    fn elements(
        &mut self,
        kind: Kind,
        positions: *const HewnCoords,
        simplices: *const HewnIndices,
    ) -> Result<Elements<'a>> {
        match kind {
            Kind::Points => self.mesh(positions, simplices).map(Elements::Points),
            Kind::Segments => self.mesh(positions, simplices).map(Elements::Segments),
            Kind::Triangles => self.mesh(positions, simplices).map(Elements::Triangles),
            Kind::Tetrahedra => self.mesh(positions, simplices).map(Elements::Tetrahedra),
            Kind::Boxes => self.mesh(positions, simplices).map(Elements::Boxes),
        }
    }
}

fn kind_of(code: u32) -> Result<Kind> {
    match code {
        HEWN_TREE_TRIANGLES => Ok(Kind::Triangles),
        HEWN_TREE_POINTS => Ok(Kind::Points),
        HEWN_TREE_SEGMENTS => Ok(Kind::Segments),
        HEWN_TREE_TETRAHEDRA => Ok(Kind::Tetrahedra),
        HEWN_TREE_BOXES => Ok(Kind::Boxes),
        _ => Err(Error::invalid("kind", "is none of HEWN_TREE_*")),
    }
}

fn quality_of(code: u32) -> Result<Quality> {
    match code {
        HEWN_BUILD_QUALITY => Ok(Quality::High),
        HEWN_BUILD_FAST => Ok(Quality::Fast),
        _ => Err(Error::invalid("build", "is neither HEWN_BUILD_QUALITY nor HEWN_BUILD_FAST")),
    }
}

/// The bytes that a tree needs for `count` elements of a `HEWN_TREE_*` kind, whose positions are
/// `HEWN_F32` or `HEWN_F64`. A triangle takes under 63 as floats, and under 135 as doubles.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_tree_size(kind: u32, count: usize, scalar: u32) -> usize {
    let scalar = if scalar == HEWN_F32 { Scalar::F32 } else { Scalar::F64 };
    kind_of(kind).map_or(0, |kind| bvh::tree_size(kind, count, scalar))
}

/// Builds a tree of a `HEWN_TREE_*` kind in the block of `tree`, in O(n log n) time on any input.
///
/// The block needs `hewn_tree_size` bytes. `build` is `HEWN_BUILD_QUALITY` or `HEWN_BUILD_FAST`.
/// The transform plays no part. Float coordinates may not be beyond 1e36.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_build(
    tree: *const HewnTree,
    kind: u32,
    positions: *const HewnCoords,
    simplices: *const HewnIndices,
    build: u32,
    arena: *mut HewnArena,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let HewnTree { memory, size, .. } = call.value("tree", tree)?;
        let block = call.block("tree", memory.cast(), size)?;
        let elements = call.elements(kind_of(kind)?, positions, simplices)?;
        let quality = quality_of(build)?;
        call.with_arena(arena, |arena| {
            TreeMut::build_in(block, &elements, quality, arena).map(drop)
        })
    })
}

/// An arena size that is enough for `hewn_tree_build`.
#[unsafe(no_mangle)]
pub extern "C" fn hewn_tree_build_scratch(count: usize, build: u32) -> usize {
    quality_of(build).map_or(0, |quality| bvh::build_scratch(count, quality))
}

/// Gives a tree the new corners of its elements, in linear time. They must be as many as it was
/// built with, and have the same scalar.
///
/// Answers stay right however far they move. Once neighbours have drifted apart, building again
/// makes queries faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_refit(
    tree: *const HewnTree,
    positions: *const HewnCoords,
    simplices: *const HewnIndices,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let HewnTree { memory, size, .. } = call.value("tree", tree)?;
        // SAFETY: the host vouches that the block starts with a tree, all of which is initialised.
        // What follows the tree is never read.
        let bytes = unsafe { call.block("tree", memory.cast(), size)?.assume_init_mut() };
        let mut tree = TreeMut::open(bytes)?;
        tree.refit(&call.elements(tree.tree().kind(), positions, simplices)?)
    })
}

/// A box in the world around all that a tree was last given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_tree_bounds(
    result: *mut HewnBounds,
    tree: *const HewnTree,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let bounds = call.tree("tree", tree)?.instance().bounds();
        call.answer(result, bounds.into())
    })
}
