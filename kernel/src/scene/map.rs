//! Tying the vertices of one geometry to those of another.

use super::collider::build_tree;
use crate::bvh::{Elements, Tree};
use crate::complex::Complex;
use crate::math::Point;
use crate::memory::Buffer;
use crate::query::{Closest, Instance};
use crate::view::{Coords, Indices};
use crate::{Element, Error, ErrorKind, Result};
use glam::{DAffine3, DMat3, DVec3};

/// How a geometry follows its source. Every map carries the source's transform across.
#[derive(Clone, Copy, Debug)]
pub enum Map<'a> {
    /// It keeps its place relative to the source's transform, and its vertices are left alone.
    Rigid,
    /// Each vertex takes the position of the source's vertex that is listed for it.
    Vertices(&'a [u32]),
    /// Each vertex takes the position of the source's vertex that is nearest to it now.
    Nearest,
    /// Each vertex keeps its weights in the tetrahedron that holds it now, or else in the nearest.
    Embedded,
}

/// A map that has been worked out.
#[derive(Clone)]
pub(super) enum Follower<'s> {
    Rigid,
    Vertices(Buffer<'s, [u32; 1]>),
    Embedded { corners: Buffer<'s, [u32; 4]>, weights: Buffer<'s, [f64; 3]> },
}

impl<'s> Follower<'s> {
    /// `into_source` takes the target's vertices to the space of the source's.
    pub fn bind(
        map: Map<'_>,
        source: &Complex<'s>,
        target: &Complex<'s>,
        into_source: &DAffine3,
    ) -> Result<Self> {
        let (pool, count) = (target.pool(), target.positions().len());
        let points = target.positions().iter().map(|at| into_source.transform_point3(at.into()));
        let follower = match map {
            Map::Rigid => return Ok(Self::Rigid),
            _ if target.shape_kind().is_some() => {
                return Err(Error::new(ErrorKind::Unsupported, "a shape can only follow rigidly"));
            }
            Map::Vertices(vertices) => {
                Self::Vertices(Buffer::from_slice(pool, bytemuck::cast_slice(vertices))?)
            }
            Map::Nearest => {
                let mut vertices = Buffer::with_capacity(pool, count)?;
                let tree = build_tree(pool, &Elements::points(source.positions())?)?;
                each_nearest(&tree, points, |_, nearest| vertices.push([nearest.element]))?;
                Self::Vertices(vertices)
            }
            Map::Embedded => {
                let mut corners = Buffer::with_capacity(pool, count)?;
                let mut weights = Buffer::with_capacity(pool, count)?;
                let mesh = source.mesh()?;
                let tree = build_tree(pool, &Elements::Tetrahedra(mesh))?;
                each_nearest(&tree, points, |point, nearest| {
                    let element = nearest.element as usize;
                    corners.push(mesh.simplices().get(element))?;
                    weights.push(weights_in(mesh.corners(element), point, &nearest).into())
                })?;
                Self::Embedded { corners, weights }
            }
        };
        follower.check(source.positions().len(), count).map(|()| follower)
    }

    pub fn moves_vertices(&self) -> bool {
        !matches!(self, Self::Rigid)
    }

    /// Moves the target's vertices, in linear time. An error leaves them as they were.
    pub fn apply(&self, source: Coords<'_>, target: &mut Complex<'_>) -> Result<()> {
        self.check(source.len(), target.positions().len())?;
        match self {
            Self::Rigid => {}
            Self::Vertices(vertices) => {
                let mut positions = target.positions_mut()?;
                for (index, &[vertex]) in vertices.iter().enumerate() {
                    positions.set(index, source.get(vertex as usize));
                }
            }
            Self::Embedded { corners, weights } => {
                let mut positions = target.positions_mut()?;
                for (index, (corners, &weights)) in corners.iter().zip(&**weights).enumerate() {
                    let corners = corners.map(|vertex| source.vec3(vertex as usize));
                    positions
                        .set(index, (corners[0] + edges(corners) * DVec3::from(weights)).into());
                }
            }
        }
        Ok(())
    }

    /// The host may have resized either complex since the map was made.
    fn check(&self, sources: usize, targets: usize) -> Result<()> {
        let (count, in_range) = match self {
            Self::Rigid => return Ok(()),
            Self::Vertices(vertices) => {
                (vertices.len(), Indices::new(vertices).check_range(sources))
            }
            Self::Embedded { corners, .. } => {
                (corners.len(), Indices::new(corners).check_range(sources))
            }
        };
        if count != targets {
            return Err(Error::invalid("map", "does not have one entry for each vertex"));
        }
        in_range.map_err(|error| error.about("map").at(Element::Vertex, error.index))
    }
}

fn each_nearest(
    tree: &[u8],
    points: impl Iterator<Item = DVec3>,
    mut visit: impl FnMut(DVec3, Closest) -> Result<()>,
) -> Result<()> {
    let tree = Tree::open(tree)?;
    let empty = Error::invalid("source", "has none of the elements that the map ties to");
    points.enumerate().try_for_each(|(index, point)| {
        let nearest = Instance::from(&tree).closest_point(Point(point), f64::INFINITY);
        visit(point, nearest.map_err(|error| error.at(Element::Vertex, index))?.ok_or(empty)?)
    })
}

/// The weights of the last three corners. They reach beyond the tetrahedron to a point outside it,
/// so that the point does not jump, unless the tetrahedron is too flat to say where that is.
fn weights_in(corners: [DVec3; 4], point: DVec3, nearest: &Closest) -> DVec3 {
    const FARTHEST: f64 = 1e6;
    let within = DVec3::from_slice(&nearest.weights[1..]);
    let beyond = edges(corners).try_inverse().map(|inverse| inverse * (point - nearest.point.0));
    within + beyond.filter(|beyond| beyond.abs().element_sum() < FARTHEST).unwrap_or_default()
}

#[inline]
fn edges([a, b, c, d]: [DVec3; 4]) -> DMat3 {
    DMat3::from_cols(b - a, c - a, d - a)
}
