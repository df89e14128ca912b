//! Moving a tree's elements without changing its shape.

use super::block::Parts;
use super::elements::with_mesh;
use super::walk::prefetch_lines;
use super::{Boxes, Child, Elements, Local, TreeMut, Triple, WIDTH};
use crate::view::simd::vectorised;
use crate::view::{Indices, Mesh, Scalar};
use crate::{Error, Result};
use fearless_simd::{f32x4, prelude::*};

/// The slots by which loading runs ahead of the work.
const LOOK_AHEAD: usize = 64;

impl TreeMut<'_> {
    /// Takes the new corners of the elements that the tree was built from, in linear time.
    ///
    /// Answers stay right however far they move. Queries slow down once neighbours have drifted
    /// apart, and then it pays to build again. An error leaves the tree as it was.
    pub fn refit(&mut self, elements: &Elements<'_>) -> Result<()> {
        let (count, header) = (self.tree().len(), self.header());
        if elements.kind() != header.kind() || elements.count() != count {
            return Err(Error::invalid("elements", "differ from the tree's in kind or number"));
        }
        if elements.scalar() != header.scalar() {
            return Err(Error::invalid("positions", "have another scalar than the tree's"));
        }
        let bounds = elements.bounds();
        let local = Local::fitting(&bounds, elements.scalar())?;
        (header.local, header.bounds) = (local, [bounds.min, bounds.max]);

        let nodes_used = header.nodes_used as usize;
        let parts = self.parts();
        let parts = Parts { nodes: &mut parts.nodes[..nodes_used], ..parts };
        with_mesh!(elements, mesh => parts.refit(mesh, &local));
        Ok(())
    }
}

impl Parts<'_> {
    fn refit<const N: usize>(mut self, mesh: &Mesh<'_, N>, local: &Local) {
        let (positions, simplices) = (mesh.positions(), mesh.simplices());
        if let (Some(positions), Some(simplices)) = (positions.packed(), simplices.packed()) {
            let corners = |_, element: usize| simplices[element].map(|v| positions[v as usize]);
            vectorised!(simd => self.fit(simd, mesh.simplices(), corners));
        } else if positions.scalar() == Scalar::F32 {
            let corners = |_, element| simplices.get(element).map(|v| positions.stored(v as usize));
            vectorised!(simd => self.fit(simd, simplices, corners));
        } else {
            let slots = core::mem::take(&mut self.exact).as_chunks_mut::<N>().0;
            vectorised!(simd => self.fit(simd, simplices, #[inline(always)] |slot, element| {
                prefetch_lines::<2, _>(slots.as_ptr().wrapping_add(slot).wrapping_sub(LOOK_AHEAD));
                let (mut rounded, simplex) = ([[0.0; 3]; N], simplices.get(element));
                for (corner, exact) in slots[slot].iter_mut().enumerate() {
                    *exact = positions.stored(simplex[corner] as usize);
                    rounded[corner] = local.round((*exact).into());
                }
                rounded
            }));
        }
    }

    /// Fills the leaves and then the boxes, from the local corners of each slot and element.
    #[inline(always)]
    fn fit<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        simplices: Indices<'_, N>,
        mut corners: impl FnMut(usize, usize) -> [[f32; 3]; N],
    ) {
        for index in (0..self.nodes.len()).rev() {
            prefetch_lines::<4, _>(self.nodes.as_ptr().wrapping_add(index).wrapping_sub(2));
            for lane in (0..WIDTH).rev() {
                let child = self.nodes[index].children[lane];
                let planes = match child.node() {
                    Some(node) => self.around_node(simd, node),
                    None if child.is_leaf() => {
                        self.look_ahead(child, simplices);
                        self.fill_leaf(simd, child, &mut corners)
                    }
                    None => continue,
                };
                for (row, plane) in self.nodes[index].planes.iter_mut().zip(planes) {
                    row[lane] = plane;
                }
            }
        }
    }

    /// Starts to load what the leaves that come soon will read and write. They have lower slots.
    #[inline(always)]
    fn look_ahead<const N: usize>(&self, leaf: Child, simplices: Indices<'_, N>) {
        let slot = (leaf.index() as usize).saturating_sub(LOOK_AHEAD);
        prefetch_lines::<5, _>(self.rows.as_ptr().wrapping_add(3 * N * slot));
        prefetch_lines::<1, _>(self.elements.as_ptr().wrapping_add(slot).wrapping_sub(LOOK_AHEAD));
        for &element in self.elements[slot..].first_chunk::<WIDTH>().into_iter().flatten() {
            simplices.prefetch(element as usize);
        }
    }

    #[inline(always)]
    fn around_node<S: Simd>(&self, simd: S, node: u32) -> [f32; 6] {
        let Boxes { min: Triple([a, b, c]), max: Triple([x, y, z]) } =
            self.nodes[node as usize].boxes(simd);
        [
            a.reduce_min(),
            b.reduce_min(),
            c.reduce_min(),
            x.reduce_max(),
            y.reduce_max(),
            z.reduce_max(),
        ]
    }

    #[inline(always)]
    fn fill_leaf<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        leaf: Child,
        corners: &mut impl FnMut(usize, usize) -> [[f32; 3]; N],
    ) -> [f32; 6] {
        let (first, count) = (leaf.index() as usize, leaf.count().min(WIDTH));
        let rows = &mut self.rows[3 * N * first..][..3 * N * WIDTH];
        let (mut min, mut max) =
            (f32x4::splat(simd, f32::INFINITY), f32x4::splat(simd, f32::NEG_INFINITY));
        for (lane, &element) in self.elements[first..][..count].iter().enumerate() {
            let corners = corners(first + lane, element as usize);
            for (corner, [x, y, z]) in corners.into_iter().enumerate() {
                let at = 3 * corner * count + lane % WIDTH;
                (rows[at], rows[at + count], rows[at + 2 * count]) = (x, y, z);
                let point = f32x4::simd_from(simd, [x, y, z, 0.0]);
                (min, max) = (min.min(point), max.max(point));
            }
        }
        [min[0], min[1], min[2], max[0], max[1], max[2]]
    }
}
