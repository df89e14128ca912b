//! A tree as plain bytes: a header, then its nodes, exact corners, rows and elements.
//!
//! The bytes hold no address, so a tree can be kept anywhere and opened again in constant time.

use super::build::node_budget;
use super::{Kind, Leaf, Local, Node, Tree, TreeMut};
use crate::math::Point;
use crate::memory::Arena;
use crate::view::Scalar;
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use core::mem::MaybeUninit;
use core::ops::Range;

/// Marks the header of a built tree, in this layout and byte order.
const MAGIC: u64 = u64::from_be_bytes(*b"HewnBVH1");
/// Where the nodes start, so that no row of boxes straddles two cache lines.
const NODE_ALIGN: usize = 32;
const NO_TREE: Error = Error::invalid(
    "tree",
    "has not been built, or has been moved by other than a multiple of 8 bytes",
);

/// Memory that a tree can be built in: bytes, initialised or not.
pub trait Block<'a> {
    /// The number of bytes.
    fn size(&self) -> usize;
    /// The first `size` bytes, set to zero.
    fn cleared(self, size: usize) -> Result<&'a mut [u8]>;
}

impl<'a> Block<'a> for &'a mut [u8] {
    fn size(&self) -> usize {
        self.len()
    }

    fn cleared(self, size: usize) -> Result<&'a mut [u8]> {
        let bytes = self.get_mut(..size).ok_or(Error::block_too_small(size))?;
        bytes.fill(0);
        Ok(bytes)
    }
}

impl<'a> Block<'a> for &'a mut [MaybeUninit<u8>] {
    fn size(&self) -> usize {
        self.len()
    }

    fn cleared(self, size: usize) -> Result<&'a mut [u8]> {
        Arena::new(self).zeroed(size)
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    magic: u64,
    pub local: Local,
    pub bounds: [Point; 2],
    /// Where each of the four parts starts, and where the last ends.
    starts: [u64; 5],
    pub nodes_used: u32,
    kind: u16,
    is_double: u16,
}

/// The bytes of each part.
fn part_sizes(kind: Kind, count: usize, scalar: Scalar) -> [usize; 4] {
    let numbers = count.saturating_mul(3 * kind.corners());
    [
        node_budget(count).saturating_mul(size_of::<Node>()),
        if scalar == Scalar::F64 { numbers.saturating_mul(size_of::<f64>()) } else { 0 },
        numbers.saturating_add(Leaf::WINDOW).saturating_mul(size_of::<f32>()),
        count.saturating_mul(size_of::<u32>()),
    ]
}

/// The bytes in a tree over `count` elements, at any address.
///
/// For triangles it is 62.4 each in `f32` and 134.4 in `f64`, and under 800 besides.
pub fn tree_size(kind: Kind, count: usize, scalar: Scalar) -> usize {
    let parts = part_sizes(kind, count, scalar);
    parts.into_iter().fold(size_of::<Header>() + NODE_ALIGN, usize::saturating_add)
}

impl Header {
    /// Where the header is: at the first address that is aligned for it.
    #[inline(always)]
    fn place(bytes: &[u8]) -> Range<usize> {
        let start = bytes.as_ptr().addr().wrapping_neg() % align_of::<Self>();
        start..start + size_of::<Self>()
    }

    /// Lays out a tree in [`tree_size`] zeroed bytes. It has no nodes yet.
    pub(super) fn write(bytes: &mut [u8], kind: Kind, count: usize, scalar: Scalar) {
        let place = Self::place(bytes);
        let padding = (bytes.as_ptr().addr() + place.end).wrapping_neg() % NODE_ALIGN;
        let mut starts = [(place.end + padding) as u64; 5];
        for (part, size) in part_sizes(kind, count, scalar).into_iter().enumerate() {
            starts[part + 1] = starts[part] + size as u64;
        }
        let is_double = u16::from(scalar == Scalar::F64);
        let header = Self { magic: MAGIC, starts, kind: kind as u16, is_double, ..Self::zeroed() };
        bytes[place].copy_from_slice(bytemuck::bytes_of(&header));
    }

    /// The header in bytes that have been [`read`](Self::read) before.
    #[inline(always)]
    fn of(bytes: &[u8]) -> &Self {
        bytemuck::from_bytes(&bytes[Self::place(bytes)])
    }

    /// The header of the tree in `bytes`, whose parts are all there.
    #[inline(always)]
    fn read(bytes: &[u8]) -> Result<&Self> {
        let header: &Self = bytemuck::from_bytes(bytes.get(Self::place(bytes)).ok_or(NO_TREE)?);
        if header.magic != MAGIC || usize::from(header.kind) >= Kind::ALL.len() {
            return Err(NO_TREE);
        }
        if header.starts[4] > bytes.len() as u64 {
            return Err(Error::invalid("tree", "is cut short"));
        }
        Ok(header)
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        Kind::ALL[usize::from(self.kind)]
    }

    pub fn scalar(&self) -> Scalar {
        if self.is_double == 0 { Scalar::F32 } else { Scalar::F64 }
    }

    #[inline(always)]
    fn part(&self, part: usize) -> Range<usize> {
        self.starts[part] as usize..self.starts[part + 1] as usize
    }
}

impl<'a> Tree<'a> {
    /// The tree that was built in `bytes`, or in bytes that were copied there.
    #[inline(always)]
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        Header::read(bytes).map(|header| Self::over(bytes, header))
    }

    #[inline(always)]
    fn over(bytes: &'a [u8], header: &'a Header) -> Self {
        Self {
            nodes: cast_slice(&bytes[header.part(0)]),
            exact: cast_slice(&bytes[header.part(1)]),
            rows: cast_slice(&bytes[header.part(2)]),
            elements: cast_slice(&bytes[header.part(3)]),
            kind: header.kind(),
            local: &header.local,
            corners: &header.bounds,
        }
    }
}

/// The parts of a tree, to write. They are described at [`Tree`].
pub(super) struct Parts<'a> {
    pub nodes: &'a mut [Node],
    pub exact: &'a mut [[f64; 3]],
    pub rows: &'a mut [f32],
    pub elements: &'a mut [u32],
}

impl<'a> TreeMut<'a> {
    /// As [`Tree::open`], to refit.
    pub fn open(bytes: &'a mut [u8]) -> Result<Self> {
        Header::read(bytes)?;
        Ok(Self { bytes })
    }

    /// The tree, to query.
    #[inline]
    pub fn tree(&self) -> Tree<'_> {
        Tree::over(self.bytes, Header::of(self.bytes))
    }

    pub(super) fn into_tree(self) -> Tree<'a> {
        Tree::over(self.bytes, Header::of(self.bytes))
    }

    pub(super) fn parts(&mut self) -> Parts<'_> {
        let ranges = [0, 1, 2, 3].map(|part| Header::of(self.bytes).part(part));
        let parts = self.bytes.get_disjoint_mut(ranges);
        let [nodes, exact, rows, elements] = parts.expect("the parts follow each other");
        Parts {
            nodes: cast_slice_mut(nodes),
            exact: cast_slice_mut(exact),
            rows: cast_slice_mut(rows),
            elements: cast_slice_mut(elements),
        }
    }

    pub(super) fn header(&mut self) -> &mut Header {
        let place = Header::place(self.bytes);
        bytemuck::from_bytes_mut(&mut self.bytes[place])
    }
}
