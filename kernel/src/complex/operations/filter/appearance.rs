//! Describing the columns of a complex to the filter.

use super::Use;
use crate::Result;
use crate::complex::Collection::{Triangles, Vertices};
use crate::complex::operations::equal;
use crate::complex::{Column, Complex, Kind, Type, builtin};
use crate::filter::{Appearance, Channel};
use crate::memory::Arena;
use crate::view::Coords;
use bytemuck::cast_slice;

/// Half a step of an 8-bit channel.
const COLOUR_TOLERANCE: f64 = 1.0 / 510.0;
/// Half a texel of a texture that is 4096 wide.
const UV_TOLERANCE: f64 = 1.0 / 8192.0;
/// For any other real, this share of the typical size or the range of its values.
const RELATIVE_TOLERANCE: f64 = 1e-5;

impl<'s> Complex<'s> {
    /// The attributes of the vertices that a surface shows.
    pub(super) fn looks(&self) -> impl Iterator<Item = &Column<'s>> + Clone {
        self.attributes(Vertices).filter(|column| !column.is_named(builtin::POINT))
    }

    pub(super) fn most_channels(&self) -> usize {
        self.looks().map(|column| column.value_type().components).sum::<usize>() + 1
    }

    /// The appearance of the triangles alone, whatever else uses their vertices.
    pub(in crate::complex::operations) fn surface_appearance<'a>(
        &'a self,
        arena: &mut Arena<'a>,
    ) -> Result<Appearance<'a>> {
        self.appearance(arena.filled(self.size(Vertices), Use::Surface)?, arena)
    }

    pub(super) fn appearance<'a>(
        &'a self,
        uses: &[Use],
        arena: &mut Arena<'a>,
    ) -> Result<Appearance<'a>> {
        let mut channels = arena.list(self.most_channels())?;
        let mut normals = None;
        for column in self.looks().filter(|column| column.is_real()) {
            match column.coords() {
                Ok(coords) if column.is_named(builtin::NORMAL) => normals = Some(coords),
                _ => channels.extend(column.components().map(|values| column.channel(values))),
            }
        }
        let discrete = self.looks().filter(|column| !column.is_real());
        let mut classes: &[u32] = &[];
        if discrete.clone().next().is_some() || uses.contains(&Use::Pinned) {
            let alone =
                |vertex: usize| if uses[vertex] == Use::Pinned { vertex as u32 + 1 } else { 0 };
            classes = equal::first_alike(uses.len(), alone, discrete, arena)?;
            // As a channel, the class keeps vertices from being welded.
            let values = arena.mapped(classes.len(), |vertex| [f64::from(classes[vertex])])?;
            channels.push(Channel { values: Coords::new(values), tolerance: 0.25 });
        }
        let labels = self.triangle_labels(classes, arena)?;
        Ok(Appearance { normals, channels: channels.into_slice(), labels })
    }

    /// Equal labels for triangles that are equal in every attribute and in the class of every
    /// corner. One whose corners differ gets a label of its own, and so is not replaced.
    fn triangle_labels<'a>(
        &self,
        classes: &[u32],
        arena: &mut Arena<'a>,
    ) -> Result<Option<&'a [u32]>> {
        if classes.is_empty() && self.attributes(Triangles).next().is_none() {
            return Ok(None);
        }
        let triangles = self.topology::<3>();
        let class = |row: usize| {
            let [a, b, c] = triangles[row].map(|at| classes.get(at as usize).copied().unwrap_or(0));
            if a == b && b == c { a } else { !(row as u32) }
        };
        Ok(Some(equal::first_alike(triangles.len(), class, self.attributes(Triangles), arena)?))
    }
}

impl Column<'_> {
    fn is_real(&self) -> bool {
        self.value_type().kind.scalar().is_some()
    }

    /// A view of each component of a column of reals.
    fn components(&self) -> impl Iterator<Item = Coords<'_, 1>> {
        let Type { kind, components } = self.value_type();
        (0..components).map(move |component| match kind {
            Kind::F32 => {
                Coords::component_of::<f32>(cast_slice(self.bytes()), components, component)
            }
            _ => Coords::component_of::<f64>(cast_slice(self.bytes()), components, component),
        })
    }

    fn channel<'c>(&self, values: Coords<'c, 1>) -> Channel<'c> {
        let (size, spread) = typical(values);
        let unseen = match self.name() {
            builtin::COLOUR => COLOUR_TOLERANCE,
            builtin::UV => UV_TOLERANCE,
            _ => RELATIVE_TOLERANCE * size.min(spread),
        };
        Channel { values, tolerance: unseen + 8.0 * values.scalar().epsilon() * size }
    }
}

/// The median size and the range of a sample of the values that are finite and not 0. Going by the
/// largest would let one "no data" value such as 1e30 hide every detail.
fn typical(values: Coords<'_, 1>) -> (f64, f64) {
    const SAMPLE: usize = 61;
    let telling = values.iter().map(|[value]| value).filter(|value| value.is_normal());
    let step = telling.clone().count().div_ceil(SAMPLE).max(1);
    let mut sample: heapless::Vec<f64, SAMPLE> = telling.step_by(step).collect();
    sample.sort_unstable_by(f64::total_cmp);
    let (Some(&low), Some(&high)) = (sample.first(), sample.last()) else { return (0.0, 0.0) };
    sample.sort_unstable_by(|a, b| a.abs().total_cmp(&b.abs()));
    (sample[(sample.len() - 1) / 2].abs(), high - low)
}
