//! A flat outline, extruded into a solid.

use super::{Options, Solid, Sources, linked_size};
use crate::filter::Appearance;
use crate::math::Vector;
use crate::memory::Arena;
use crate::polygon::{self, Facing, Outline, Points};
use crate::view::{Coords, Indices};
use crate::{Error, NONE, Result};
use bytemuck::{cast_slice, cast_slice_mut};

impl<'a> Solid<'a> {
    /// The plate that runs from z = 0 to `thickness` over an outline: `points` in `rings` of the
    /// given sizes, filled by the even-odd rule. With no sizes, all the points make one ring.
    /// Voronoi cuts through it ignore the sites' z.
    ///
    /// Its pieces are [flat](Options::flat), and their sources are points of the outline. A
    /// triangle's source is 0 on the bottom, 1 on the top and 2 on the rim.
    pub fn plate(
        points: Coords<'_, 2>,
        rings: &[u32],
        thickness: f64,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        if !thickness.is_finite() {
            return Err(Error::not_finite("thickness"));
        }
        if thickness <= 0.0 {
            return Err(Error::invalid("thickness", "is not above 0"));
        }
        arena.run(
            || plate_size(points.len()),
            |arena| {
                let [positions, vertices, triangles] =
                    arena.keep(|arena| prism(points, rings, thickness, arena))?;
                let positions: &[glam::DVec3] = cast_slice_mut(positions);
                let triangles: &mut [[u32; 3]] = cast_slice_mut(triangles);
                let parts = arena.mapped(triangles.len(), |triangle| {
                    let raised =
                        triangles[triangle].iter().filter(|&&v| positions[v as usize].z > 0.0);
                    [0, 2, 2, 1][raised.count()]
                })?;
                let vertices = cast_slice_mut(vertices);
                let sources = Sources { vertices, triangles: parts, stitches: &[] };
                let options = Options { flat: true, ..Options::default() };
                let solid = Self::of(
                    positions,
                    triangles,
                    sources,
                    &Appearance::default(),
                    options,
                    arena,
                )?;
                Ok(Self { is_plate: true, ..solid })
            },
        )
    }
}

/// The bytes of the plate's positions, of their sources and of its triangles.
fn prism<'a>(
    points: Coords<'_, 2>,
    rings: &[u32],
    thickness: f64,
    arena: &mut Arena<'a>,
) -> Result<[&'a [u8]; 3]> {
    let whole = [points.len() as u32];
    let rings = if rings.is_empty() { &whole } else { rings };
    let cap =
        polygon::triangulate(&Outline::new(Points::Flat(points), rings), Facing::default(), arena)?;
    let mut all = arena.list(points.len() + cap.crossings.len())?;
    all.extend(
        points.iter().chain(cap.crossings.iter().map(|at| [at.position[0], at.position[1]])),
    );
    let (all, cap) = (Points::Flat(Coords::new(&all)), Indices::new(cap.triangles));
    let prism = polygon::extrude(all, cap, Vector::Z * thickness, arena)?;
    let source =
        |vertex: usize| Some(prism.sources[vertex]).filter(|&p| (p as usize) < points.len());
    let sources = arena.mapped(prism.sources.len(), |vertex| source(vertex).unwrap_or(NONE))?;
    let triangles = arena.mapped(prism.triangles.len(), |triangle| prism.triangles[triangle])?;
    Ok([cast_slice(prism.positions), cast_slice(sources), cast_slice(triangles)])
}

/// An arena size that is enough for [`Solid::plate`], if no edges of the outline cross.
pub fn plate_size(points: usize) -> usize {
    let (vertices, triangles) = (points.saturating_mul(2), points.saturating_mul(6));
    linked_size(vertices, triangles).saturating_add(polygon::triangulate_scratch(points, 0))
}
