//! Carrying attributes over to new triangles.

use crate::complex::Collection::{Edges, Tetrahedra, Triangles, Vertices};
use crate::complex::{Column, Complex, Kind, Role, Value};
use crate::filter::Blend;
use crate::math::Normal;
use crate::memory::Buffer;
use crate::view::{Coords, Indices};
use crate::{Element, Error, ErrorKind, NONE, Result};
use bytemuck::cast_slice_mut;

/// New triangles, and where in a complex each of them and their vertices came from.
#[derive(Clone, Copy, Default)]
pub struct SourceMap<'a> {
    /// The new triangles, on the new vertices.
    pub triangles: &'a [[u32; 3]],
    /// The source of each new triangle, or [`NONE`] for each column's default.
    pub triangle_sources: &'a [u32],
    /// The source of each new vertex, or [`NONE`] for each column's default.
    pub vertex_sources: &'a [u32],
    /// New vertices whose attributes are mixed from three old ones instead. Reals are interpolated
    /// and normals keep length 1. Integers and text come from the corner with the most weight.
    pub blends: &'a [Blend],
    /// Where the new vertices are. Without it each is where its source is, or else at its blend.
    pub positions: Option<Coords<'a>>,
}

impl SourceMap<'_> {
    fn check(&self, source: &Complex<'_>) -> Result<()> {
        let (vertices, old) = (self.vertex_sources.len(), source.size(Vertices));
        if self.triangle_sources.len() != self.triangles.len() {
            return Err(Error::invalid("triangle_sources", "there is not one for each triangle"));
        }
        if self.positions.is_some_and(|positions| positions.len() != vertices) {
            return Err(Error::invalid("positions", "there is not one for each vertex"));
        }
        Indices::new(self.triangles).check_range(vertices)?;
        let is_source = |rows: usize| move |&row: &u32| row == NONE || (row as usize) < rows;
        check_each("vertex_sources", self.vertex_sources, is_source(old))?;
        check_each("triangle_sources", self.triangle_sources, is_source(source.size(Triangles)))?;
        check_each("blends", self.blends, |blend| {
            (blend.vertex as usize) < vertices
                && blend.corners.iter().all(|&at| (at as usize) < old)
        })?;
        let is_unfit = |blend: &Blend| !blend.weights.iter().all(|weight| weight.is_finite());
        let unfit = self.blends.iter().position(is_unfit);
        unfit.map_or(Ok(()), |row| Err(Error::not_finite("blends").at(Element::Row, row)))
    }
}

fn check_each<T>(name: &'static str, list: &[T], is_in_range: impl Fn(&T) -> bool) -> Result<()> {
    let error =
        Error::new(ErrorKind::IndexOutOfRange, "names a row that does not exist").about(name);
    let fault = list.iter().position(|entry| !is_in_range(entry));
    fault.map_or(Ok(()), |row| Err(error.at(Element::Row, row)))
}

impl<'s> Complex<'s> {
    /// The mesh of triangles that `map` describes, with this complex's columns of vertices and
    /// triangles, its instances and its meta. It takes linear time.
    pub fn remeshed(&self, map: &SourceMap<'_>) -> Result<Self> {
        map.check(self)?;
        let mut remeshed = self.clone();
        remeshed.remove_collection(Edges)?;
        remeshed.remove_collection(Tetrahedra)?;
        remeshed.apply(map)?;
        remeshed.unmark_points(|_| true)?;
        Ok(remeshed)
    }

    /// Replaces the vertices and the triangles, and leaves the other simplices to the caller.
    pub(super) fn apply(&mut self, map: &SourceMap<'_>) -> Result<()> {
        let old = self.clone();
        self.select(Triangles, map.triangle_sources)?;
        self.set_protected(
            Triangles,
            Buffer::from_slice(self.pool(), map.triangles)?.into_bytes(),
        )?;
        self.select(Vertices, map.vertex_sources)?;
        for (index, column) in old.columns.iter().enumerate() {
            let is_position = index == Vertices as usize;
            let applies =
                |blend: &&Blend| !is_position || map.vertex_sources[blend.vertex as usize] == NONE;
            if column.collection() == Vertices && map.blends.iter().any(|blend| applies(&blend)) {
                let rows = self.open_at(index)?.into_bytes();
                map.blends.iter().filter(applies).for_each(|blend| column.blend(blend, rows));
            }
        }
        map.positions.map_or(Ok(()), |positions| self.move_vertices(positions))
    }

    fn move_vertices(&mut self, positions: Coords<'_>) -> Result<()> {
        self.positions().scalar().check_holds(&positions.checked_bounds()?)?;
        let mut own = self.positions_mut()?;
        positions.iter().enumerate().for_each(|(vertex, position)| own.set(vertex, position));
        Ok(())
    }
}

impl Column<'_> {
    /// Writes the mixture of three of these rows into one of `rows`.
    fn blend(&self, blend: &Blend, rows: &mut [u8]) {
        let size = self.value_type().size();
        let row = &mut rows[blend.vertex as usize * size..][..size];
        let heavier = |a: usize, b: usize| if blend.weights[b] > blend.weights[a] { b } else { a };
        let heaviest = blend.corners[heavier(heavier(0, 1), 2)] as usize;
        // Adding differences to one corner keeps a value that all three share exact.
        let mixed = |component: usize| {
            let base = self.number(heaviest, component);
            let values = blend.corners.map(|corner| self.number(corner as usize, component));
            let others = values.into_iter().zip(blend.weights).filter(|&(value, _)| value != base);
            others.fold(base, |sum, (value, weight)| sum + weight * (value - base))
        };
        let normal = (self.role() == Role::Normal).then(|| Normal::from([0, 1, 2].map(mixed)));
        let unit = normal.and_then(Normal::try_normalize);
        let number = |component| unit.map_or_else(|| mixed(component), |unit| unit.0[component]);
        match self.value_type().kind {
            Kind::F32 => fill(row, |component| number(component) as f32),
            Kind::F64 => fill(row, number),
            _ => row.copy_from_slice(self.row(heaviest)),
        }
    }
}

fn fill<T: Value>(row: &mut [u8], number: impl Fn(usize) -> T) {
    cast_slice_mut(row).iter_mut().enumerate().for_each(|(at, slot)| *slot = number(at));
}
