//! Transforming a complex, and each column as its role says.

use super::GEOMETRY;
use crate::Result;
use crate::complex::{Collection, Column, Complex, Role};
use crate::math::Transform;
use crate::view::{Batch, IndicesMut};
use core::ops::Range;
use glam::DMat4;

impl Complex<'_> {
    /// Transforms the geometry in its own space, before the instances place it, in linear time.
    ///
    /// The columns of vertices and simplices follow their [`Role`]. If the transform mirrors, the
    /// triangles and tetrahedra are rewound. Implicit geometry takes it into its matrices.
    pub fn transform(&mut self, transform: &Transform) -> Result<()> {
        if self.shape_kind().is_some() {
            return self.transact(|draft| draft.transform_shapes(transform));
        }
        let positions = self.positions();
        positions.scalar().check_holds(&(*transform * positions.checked_bounds()?))?;
        let clones = |(index, column)| follows(column, transform) && self.is_shared_at(index);
        let change = |complex: &mut Self| complex.transform_copy(transform, 0, 1);
        match self.columns.iter().enumerate().any(clones) {
            true => self.transact(change),
            false => change(self),
        }
    }

    fn transform_shapes(&mut self, transform: &Transform) -> Result<()> {
        let matrix = DMat4::from(*transform.affine());
        self.transforms_mut()?.iter_mut().for_each(|placement| *placement *= matrix);
        (0..self.size(Collection::Instances)).try_for_each(|at| self.shape(at).map(drop))
    }

    /// Transforms one of `copies` equally long runs of rows.
    pub(super) fn transform_copy(
        &mut self,
        transform: &Transform,
        copy: usize,
        copies: usize,
    ) -> Result<()> {
        for index in 0..self.columns.len() {
            if follows(&self.columns[index], transform) {
                let rows = self.columns[index].rows() / copies;
                self.transform_rows(index, copy * rows..(copy + 1) * rows, transform)?;
            }
        }
        Ok(())
    }

    fn transform_rows(&mut self, index: usize, rows: Range<usize>, by: &Transform) -> Result<()> {
        let column = self.open_at(index)?;
        let role = column.role();
        let apply = match (role, column.collection()) {
            (Role::Point, _) => Batch::transform_points,
            (Role::Vector, _) => Batch::transform_vectors,
            (Role::Normal, _) => Batch::transform_normals,
            (Role::Plain, Collection::Triangles) => {
                return rewind::<3>(column.into_values()?, rows);
            }
            (Role::Plain, _) => return rewind::<4>(column.into_values()?, rows),
        };
        apply(Batch::in_place(column.into_coords()?.range(rows)), by);
        Ok(())
    }
}

fn rewind<const N: usize>(simplices: &mut [[u32; N]], rows: Range<usize>) -> Result<()> {
    IndicesMut::new(&mut simplices[rows]).reverse_winding();
    Ok(())
}

/// Whether `transform` changes `column`.
fn follows(column: &Column<'_>, transform: &Transform) -> bool {
    let has_winding = matches!(column.collection(), Collection::Triangles | Collection::Tetrahedra)
        && column.is_named(crate::complex::builtin::TOPOLOGY);
    let changes = column.role() != Role::Plain || (has_winding && transform.mirrors());
    changes && GEOMETRY.contains(&column.collection())
}
