//! Positions, topology and transforms: from views and as views.

use super::{Collection, Complex, Value};
use crate::math::Transform;
use crate::memory::{Buffer, Pool};
use crate::view::{Coords, CoordsMut, Indices, Mesh, Real, Scalar};
use crate::{Element, Result};
use glam::DMat4;

impl<'s> Complex<'s> {
    /// A point cloud with a copy of `positions`, in their own precision.
    pub fn point_cloud(pool: Pool<'s>, positions: Coords<'_>) -> Result<Self> {
        positions.checked_bounds()?;
        Self::copy_positions(pool, positions)
    }

    /// A mesh of lines, triangles or tetrahedra, for `N` of 2, 3 or 4, with a copy of `mesh`.
    pub fn from_mesh<const N: usize>(pool: Pool<'s>, mesh: &Mesh<'_, N>) -> Result<Self> {
        let mut complex = Self::copy_positions(pool, mesh.positions())?;
        complex.set_simplices(match mesh.simplices().packed() {
            Some(simplices) => Buffer::from_slice(pool, simplices)?,
            None => Buffer::collect(pool, mesh.simplices().iter())?,
        })?;
        Ok(complex)
    }

    fn copy_positions(pool: Pool<'s>, positions: Coords<'_>) -> Result<Self> {
        fn copy<'s, T: Real + Value>(pool: Pool<'s>, from: Coords<'_>) -> Result<Complex<'s>> {
            Complex::from_positions(match from.packed::<T>() {
                Some(positions) => Buffer::from_slice(pool, positions)?,
                None => Buffer::collect(pool, (0..from.len()).map(|index| from.stored(index)))?,
            })
        }
        match positions.scalar() {
            Scalar::F32 => copy::<f32>(pool, positions),
            Scalar::F64 => copy::<f64>(pool, positions),
        }
    }

    /// Takes over `simplices` as the edges, triangles or tetrahedra, and resizes their other
    /// columns to match. As after any write, the indices are checked when they are used.
    pub fn set_simplices<const N: usize>(&mut self, simplices: Buffer<'s, [u32; N]>) -> Result<()> {
        let (collection, rows) = (const { Collection::simplex(N) }, simplices.len());
        collection.check_size(rows)?;
        self.transact(|draft| {
            draft.columns.make_mut()?[collection as usize].values = simplices.into_bytes();
            draft.change_columns(collection, |column| column.resize(rows))
        })
    }

    /// 3 if there are tetrahedra, or else 2 if there are triangles, 1 if there are edges, or 0.
    pub fn dim(&self) -> usize {
        let last = Collection::SIMPLICES.iter().rposition(|&simplices| self.size(simplices) > 0);
        last.map_or(0, |index| index + 1)
    }

    /// The positions.
    #[inline]
    pub fn positions(&self) -> Coords<'_> {
        self.protected(Collection::Vertices).coords().expect("positions are three reals")
    }

    /// The positions, to change. They are cloned first if they are shared.
    pub fn positions_mut(&mut self) -> Result<CoordsMut<'_>> {
        self.open_at(Collection::Vertices as usize)?.into_coords()
    }

    /// The vertices of each edge, triangle or tetrahedron, for `N` of 2, 3 or 4.
    #[inline]
    pub fn topology<const N: usize>(&self) -> &[[u32; N]] {
        bytemuck::cast_slice(self.protected(const { Collection::simplex(N) }).bytes())
    }

    /// The topology, to change. It is cloned first if it is shared.
    pub fn topology_mut<const N: usize>(&mut self) -> Result<&mut [[u32; N]]> {
        self.open_at(const { Collection::simplex(N) } as usize)?.into_values()
    }

    /// The positions with the simplices of `N` corners, checked against each other.
    pub fn mesh<const N: usize>(&self) -> Result<Mesh<'_, N>> {
        Mesh::new(self.positions(), Indices::new(self.topology()))
    }

    /// Checks that every simplex uses only the first `vertices` vertices.
    pub(super) fn check_indices(&self, vertices: usize) -> Result<()> {
        Indices::new(self.topology::<2>()).check_range(vertices)?;
        Indices::new(self.topology::<3>()).check_range(vertices)?;
        Indices::new(self.topology::<4>()).check_range(vertices)
    }

    /// The matrix of each instance.
    pub fn transforms(&self) -> &[DMat4] {
        bytemuck::cast_slice(self.protected(Collection::Instances).bytes())
    }

    /// The matrices, to change. They are cloned first if they are shared.
    pub fn transforms_mut(&mut self) -> Result<&mut [DMat4]> {
        self.open_at(Collection::Instances as usize)?.into_values()
    }

    /// The transform of one instance. It is an error if its matrix is not affine and invertible.
    pub fn placement(&self, instance: usize) -> Result<Transform> {
        let matrix = self.transforms().get(instance).ok_or(super::rows::no_such_row(instance));
        let transform = matrix.and_then(|&matrix| Transform::from_matrix(matrix));
        transform.map_err(|error| error.at(Element::Instance, instance))
    }
}
