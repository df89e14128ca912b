//! The walk down two trees at once, or down one tree against itself.

use crate::Result;
use crate::bvh::{Boxes, Child, MAX_DEPTH, ROUNDING, TINY, Triple, WIDTH};
use crate::query::{Instance, element::Element, stretch};
use crate::view::simd::vectorised;
use fearless_simd::{f32x8, prelude::*};
use glam::{DAffine3, DMat3, DVec3};

/// It returns the margin from then on.
type Visit<'v> = &'v mut dyn FnMut(&Element<'_>, &Element<'_>) -> Result<f64>;

/// Eight lanes of the first tree against eight of the second: a byte for each lane of the second.
type Grid = u64;
/// The pairs of a node with itself that are not the mirror image of another.
const UPPER_TRIANGLE: Grid = 0xFF7F_3F1F_0F07_0301;
const DIAGONAL: Grid = 0x8040_2010_0804_0201;

/// Gives `visit` each pair of elements whose boxes may be within `margin`. With no `second`, the
/// pairs are those within `first`, with the lower element first.
pub(super) fn candidates(
    first: &Instance<'_>,
    second: Option<&Instance<'_>>,
    margin: f64,
    visit: Visit<'_>,
) -> Result<()> {
    let is_self = second.is_none();
    let second = second.unwrap_or(first);
    first.check()?;
    second.check()?;
    let local = first.tree.local();
    let scale = first.stretch() * local.scale * local.gain * (1.0 + 4.0 * f64::from(ROUNDING));
    let mut walk = Walk {
        sides: [*first, *second],
        is_self,
        mapping: Mapping::between(first, second),
        gain: local.gain as f32,
        scale,
        limit: 0.0,
        visit,
    };
    walk.shrink(margin);
    vectorised!(simd => walk.run(simd))
}

/// From the second tree's local space to the first's.
struct Mapping {
    /// The columns of the matrix, then the translation.
    columns: [[f32; 3]; 4],
    /// Likewise, of the map from the size of a point to the error of its image.
    errors: [[f32; 3]; 4],
    stretch: f32,
}

impl Mapping {
    /// `None` where the boxes can be compared as they are.
    fn between(first: &Instance<'_>, second: &Instance<'_>) -> Option<Self> {
        let [to, from] = [first, second].map(|instance| instance.tree.local());
        let is_unmoved = first.transform.is_none() && second.transform.is_none();
        let is_exact = first.tree.is_single() && second.tree.is_single();
        if is_unmoved && is_exact {
            return None;
        }
        let outward = second.transform.map_or(DMat3::IDENTITY, |t| t.affine().matrix3);
        let inward = first.transform.map_or(DMat3::IDENTITY, |t| t.inverse().affine().matrix3);
        let matrix3 = inward * outward * (to.scale / from.scale);
        let translation = to.place(first.in_tree(second.in_world(from.origin)));
        let slop = first.rounding(DVec3::splat(second.magnitude())) * first.stretch() * to.scale;

        let columns = DAffine3 { matrix3, translation }.to_cols_array_2d();
        let error = |entry: f64| match entry {
            0.0 => 0.0,
            _ => entry.abs() as f32 * (2.0 * ROUNDING) + TINY,
        };
        let mut errors = columns.map(|column| column.map(error));
        errors[3] = errors[3].map(|error| error + slop as f32 + TINY);
        let columns = columns.map(|column| column.map(|entry| entry as f32));
        Some(Self { columns, errors, stretch: stretch(&matrix3) as f32 })
    }

    /// Boxes around the images of `boxes`. Overflow makes them NaN or infinite, and so apart from
    /// nothing.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, boxes: &Boxes<S>) -> Boxes<S> {
        let half = f32x8::splat(simd, 0.5);
        let (centre, reach) = ((boxes.max + boxes.min) * half, (boxes.max - boxes.min) * half);
        let size = centre.abs() + reach;
        let mut image = Triple::splat(simd, self.columns[3]);
        let mut spread = Triple::splat(simd, self.errors[3]);
        for axis in 0..3 {
            let column = Triple::splat(simd, self.columns[axis]);
            image = image + column * centre.0[axis];
            spread = spread
                + column.abs() * reach.0[axis]
                + Triple::splat(simd, self.errors[axis]) * size.0[axis];
        }
        Boxes { min: image - spread, max: image + spread }
    }
}

struct Walk<'w> {
    sides: [Instance<'w>; 2],
    is_self: bool,
    mapping: Option<Mapping>,
    gain: f32,
    /// From a length in the world to the most that it can be in local space, times the gain.
    scale: f64,
    /// The square of the margin there.
    limit: f32,
    visit: Visit<'w>,
}

/// Some lanes of one node.
#[derive(Clone, Copy)]
struct Lanes {
    node: u32,
    mask: u32,
}

impl Lanes {
    const ROOT: Self = Self::all(0);

    const fn all(node: u32) -> Self {
        Self { node, mask: (1 << WIDTH) - 1 }
    }
}

impl Walk<'_> {
    #[inline(always)]
    fn shrink(&mut self, margin: f64) {
        let margin = margin * self.scale;
        self.limit = if margin > 0.0 { (margin * margin) as f32 + TINY } else { 0.0 };
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) -> Result<()> {
        // Each step goes down at least one tree.
        let mut path = heapless::Vec::<([u32; 2], Grid), { 2 * MAX_DEPTH }>::new();
        let (mut nodes, mut grid) = ([0, 0], self.near_children(simd, [Lanes::ROOT; 2]));
        loop {
            while grid == 0 {
                let Some(above) = path.pop() else { return Ok(()) };
                (nodes, grid) = above;
            }
            let lanes = take_pair(&mut grid);
            let child = |side: usize| self.sides[side].tree.node(nodes[side]).children[lanes[side]];
            let children = [child(0), child(1)];
            if children[0].is_leaf() && children[1].is_leaf() {
                self.leaves(simd, children)?;
                continue;
            }
            let below = self.descend(nodes, lanes, children);
            assert!(path.push((nodes, grid)).is_ok(), "the depth is bounded");
            (nodes, grid) = ([below[0].node, below[1].node], self.near_children(simd, below));
        }
    }

    /// Opens each of two children, unless it is a leaf or far smaller than the other.
    #[inline(always)]
    fn descend(&self, nodes: [u32; 2], lanes: [usize; 2], children: [Child; 2]) -> [Lanes; 2] {
        let size = |side: usize| self.sides[side].tree.node(nodes[side]).size(lanes[side]);
        let sizes = [size(0), size(1) * self.mapping.as_ref().map_or(1.0, |map| map.stretch)];
        // A node against itself is opened on both sides: its mapping is next to the identity.
        let step = |side: usize| {
            let is_smaller = 2.0 * sizes[side] < sizes[1 - side] && !children[1 - side].is_leaf();
            match children[side].is_leaf() || is_smaller {
                true => Lanes { node: nodes[side], mask: 1 << lanes[side] },
                false => Lanes::all(children[side].index()),
            }
        };
        [step(0), step(1)]
    }

    #[inline(always)]
    fn near_children<S: Simd>(&self, simd: S, [a, b]: [Lanes; 2]) -> Grid {
        let first = self.sides[0].tree.node(a.node).boxes(simd);
        let second = self.sides[1].tree.node(b.node).boxes(simd);
        let grid =
            self.near(simd, (first, a.mask & first.used()), (second, b.mask & second.used()));
        if self.is_self && a.node == b.node { grid & UPPER_TRIANGLE } else { grid }
    }

    #[inline(always)]
    fn leaves<S: Simd>(&mut self, simd: S, children: [Child; 2]) -> Result<()> {
        let [first, second] = self.sides;
        let (a, b) = (first.tree.leaf(children[0]), second.tree.leaf(children[1]));
        let mut grid = self.near(simd, (a.boxes(simd), a.used()), (b.boxes(simd), b.used()));
        if self.is_self && children[0] == children[1] {
            grid &= UPPER_TRIANGLE & !DIAGONAL;
        }
        while grid != 0 {
            let [i, j] = take_pair(&mut grid);
            let (a, b) = (first.element(a.member(i)), second.element(b.member(j)));
            let is_swapped = self.is_self && b.index() < a.index();
            let margin = if is_swapped { (self.visit)(&b, &a) } else { (self.visit)(&a, &b) }?;
            self.shrink(margin);
        }
        Ok(())
    }

    /// The pairs of the given lanes whose boxes are not surely farther apart than the margin.
    #[inline(always)]
    fn near<S: Simd>(&self, simd: S, first: (Boxes<S>, u32), second: (Boxes<S>, u32)) -> Grid {
        let others = match &self.mapping {
            Some(mapping) => mapping.apply(simd, &second.0),
            None => second.0,
        };
        let mut apart = 0;
        for lane in 0..WIDTH {
            let (min, max) = others.lane(lane);
            let row = match self.limit > 0.0 {
                true => first.0.gaps(simd, min, max, self.gain).simd_gt(self.limit).to_bitmask(),
                false => first.0.apart(min, max).into(),
            };
            apart |= row << (WIDTH * lane);
        }
        !apart & (Grid::from(first.1) * row_starts(second.1))
    }
}

/// The lowest bit of the byte of each lane in `mask`.
#[inline(always)]
fn row_starts(mask: u32) -> Grid {
    const BYTES: Grid = 0x0101_0101_0101_0101;
    // Each byte keeps its own bit of the mask, and adding 127 carries that to the byte's top.
    ((((Grid::from(mask) * BYTES) & DIAGONAL) + 0x7F * BYTES) >> 7) & BYTES
}

/// Removes one pair from `grid`, and returns its lane in each tree.
#[inline(always)]
fn take_pair(grid: &mut Grid) -> [usize; 2] {
    let bit = grid.trailing_zeros() as usize;
    *grid &= *grid - 1;
    [bit % WIDTH, bit / WIDTH % WIDTH]
}
