//! Connected flat regions, grown from the largest triangles first.

mod flood;
mod fold;
mod grower;
mod ramps;
mod seeds;
mod slab;

pub(super) use seeds::RANKS;
pub(super) use slab::CHORD_SHARE;

use super::Precision;
use super::appearance::Looks;
use super::surface::Surface;
use crate::Result;
use crate::memory::Arena;
use bytemuck::{Pod, Zeroable, cast_slice};
use grower::Grower;

/// Two or more connected triangles that are flat and whose attributes are linear.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Region {
    pub normal: [f32; 3],
    pub triangles: u32,
    /// Where its sides end in [`Regions::borders`].
    border_end: u32,
    /// The least slack of its vertices, as a share of the report's tolerance.
    pub slack: f32,
    /// How far it may be from any other triangulation of its border, as such a share.
    pub thickness: f32,
}

pub(super) struct Regions<'a> {
    pub precision: Precision,
    pub all: &'a [Region],
    /// The region of each triangle. One that is flat with no neighbour has a label past them all.
    pub labels: &'a [u32],
    /// The sides that border each region in turn.
    borders: &'a [u32],
    /// The largest share of the attributes' tolerances that a region uses.
    pub fade: f64,
}

impl<'a> Regions<'a> {
    pub fn grow(
        surface: &Surface<'_>,
        looks: &Looks<'_>,
        precision: Precision,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let labels = arena.zeroed(surface.faces.triangles.len())?;
        let ranks = match precision {
            Precision::Exact => seeds::near_redundancy(surface, labels, &mut arena.scope())?,
            Precision::WithinSlack => seeds::by_size(surface, labels),
        };
        let mut fade = 0.0;
        let [borders, all] = arena.keep(|arena| {
            let mut grower = Grower::new(surface, looks, precision, labels, arena)?;
            let all = arena.gather(|all| grower.grow_all(ranks, all))?;
            let borders;
            (borders, fade) = grower.finish();
            Ok([cast_slice(borders), cast_slice(all)])
        })?;
        Ok(Self { precision, all: cast_slice(all), labels, borders: cast_slice(borders), fade })
    }

    pub fn layout(
        vertices: usize,
        triangles: usize,
        values: usize,
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        arena.list::<u32>(triangles)?;
        seeds::layout(vertices, &mut arena.scope())?;
        Grower::layout(triangles, values, arena)?;
        arena.list::<Region>(triangles / 2).map(drop)
    }

    /// The sides of a region that have no twin in it.
    #[inline]
    pub fn border(&self, region: usize) -> &'a [u32] {
        let start = region.checked_sub(1).map_or(0, |before| self.all[before].border_end);
        &self.borders[start as usize..self.all[region].border_end as usize]
    }
}
