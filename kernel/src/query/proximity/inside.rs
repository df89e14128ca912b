//! Inside and outside.

use super::Closest;
use crate::Result;
use crate::bvh::Kind;
use crate::math::{Bounds, Point, Ray, Vector};
use crate::query::{Instance, checked_point};
use crate::shape::closest::point_triangle;
use glam::DVec3;

/// What gives a distance its sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sides {
    /// The surface is closed, and the distance is negative within it. Shells may overlap.
    #[default]
    Solid,
    /// The surface may be open, and the distance is negative behind it. At an edge or a vertex,
    /// the faces that meet there vote by their angles.
    Sheet,
}

/// Where a point is in a mesh of tetrahedra.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    /// The weight of each corner. None is negative, and they add up to 1. For a box they are 0.
    pub weights: [f64; 4],
    /// The tetrahedron or box.
    pub element: u32,
}

impl Instance<'_> {
    /// Whether `point` is inside a tetrahedron, a box, or a closed surface of triangles.
    ///
    /// The triangles must be wound consistently, either way. A point that is on them, to within
    /// rounding, may count as inside or outside.
    pub fn contains(&self, point: Point) -> Result<bool> {
        if self.tree.kind() != Kind::Triangles {
            return Ok(self.locate(point)?.is_some());
        }
        let origin = Point(self.in_tree(checked_point("point", point)?));
        let bounds = self.tree.bounds();
        if !bounds.contains(origin) {
            return Ok(false);
        }
        // The shortest way out has the fewest crossings.
        let (below, above) = ((origin - bounds.min).0, (bounds.max - origin).0);
        let axis = below.min(above).min_position();
        let direction = Vector(DVec3::AXES[axis] * (below[axis] - above[axis]).signum());
        Ok(Instance::from(self.tree).net_exits(&Ray::new(origin, direction))? != 0)
    }

    /// The tetrahedron or box that holds `point`. Exact signs leave no gap between neighbours.
    pub fn locate(&self, point: Point) -> Result<Option<Location>> {
        self.require(&[Kind::Tetrahedra, Kind::Boxes], "its elements have no volume")?;
        let point = checked_point("point", point)?;
        let mut found = None::<Location>;
        self.tree.near(&Bounds::around([Point(self.in_tree(point))]), &mut |member| {
            let element = member.element();
            if found.is_none_or(|other| element < other.element)
                && let Some(weights) = self.element(member).holding(point)
            {
                found = Some(Location { weights, element });
            }
            Ok(())
        })?;
        Ok(found)
    }

    /// [`closest_point`](Self::closest_point) on triangles, with a distance that is negative
    /// inside. The normal points outwards on both sides.
    pub fn signed_distance(
        &self,
        point: Point,
        max_distance: f64,
        sides: Sides,
    ) -> Result<Option<Closest>> {
        self.require(&[Kind::Triangles], "only triangles have two sides")?;
        let Some(closest) = self.closest_point(point, max_distance)? else { return Ok(None) };
        let is_inside = match sides {
            Sides::Solid => self.contains(point)?,
            Sides::Sheet => {
                self.pseudonormal(closest.point.0)?.dot((point - closest.point).0) < 0.0
            }
        };
        if !is_inside {
            return Ok(Some(closest));
        }
        let is_on_face = closest.distance <= self.rounding(point.0);
        let normal = if is_on_face { closest.normal } else { -closest.normal };
        Ok(Some(Closest { distance: 0.0 - closest.distance, normal, ..closest }))
    }

    /// The sum of the normals of the triangles at a point of the surface, each times its angle there.
    fn pseudonormal(&self, point: DVec3) -> Result<DVec3> {
        let rounding = self.rounding(point);
        // Whole numbers add up alike in any order, and so in any tree.
        let mut sum = [0i64; 3];
        self.around(point, rounding, |element| {
            let face = element.face(0);
            if point_triangle(point, face).point.distance(point) <= rounding {
                let vote =
                    element.normal(0) * angle_at(point, face, rounding) * f64::from(u32::MAX);
                sum = core::array::from_fn(|axis| sum[axis] + vote[axis] as i64);
            }
            Ok(rounding)
        })?;
        Ok(sum.map(|part| part as f64).into())
    }
}

/// The angle that a triangle fills round one of its points. Inside it, where no other triangle
/// votes, the half turn of an edge will do.
fn angle_at(point: DVec3, corners: [DVec3; 3], rounding: f64) -> f64 {
    let at_corner = (0..3).find(|&corner| corners[corner].distance(point) <= rounding);
    at_corner.map_or(core::f64::consts::PI, |corner| {
        let [u, v] = [1, 2].map(|step| corners[(corner + step) % 3] - corners[corner]);
        libm::atan2(u.cross(v).length(), u.dot(v))
    })
}
