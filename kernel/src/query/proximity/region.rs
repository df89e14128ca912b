//! The elements in a box or a sphere.

use crate::Result;
use crate::math::{Bounds, Point, Sphere, sqrt};
use crate::query::{Instance, checked_distance, checked_point};
use crate::shape::closest::face_normal;
use glam::DVec3;

impl Instance<'_> {
    /// Visits each element that has a point in `sphere`, in no set order, until `visit` fails.
    pub fn in_sphere(
        &self,
        sphere: &Sphere,
        visit: &mut dyn FnMut(u32) -> Result<()>,
    ) -> Result<()> {
        self.check()?;
        let centre = checked_point("centre", sphere.centre)?;
        let radius = checked_distance("radius", sphere.radius)?;
        self.around(centre, radius, |element| {
            if sqrt(element.nearest(centre).square) <= radius {
                visit(element.index())?;
            }
            Ok(radius)
        })
    }

    /// Visits each element that has a point in `region`, in no set order, until `visit` fails.
    pub fn in_box(&self, region: &Bounds, visit: &mut dyn FnMut(u32) -> Result<()>) -> Result<()> {
        self.check()?;
        let rounding = self.rounding(DVec3::ZERO);
        let region = region.intersection(&self.bounds().expanded(rounding));
        let own = self.transform.map_or(region, |t| t.inverse() * region.expanded(2.0 * rounding));
        self.tree.near(&own, &mut |member| {
            let element = self.element(member);
            let is_in = element.faces().any(|face| meets(face, &region))
                || element.holding(region.min.0).is_some();
            if is_in { visit(element.index()) } else { Ok(()) }
        })
    }
}

/// Whether no axis separates a triangle, which may have no area, from a finite box.
fn meets(corners: [DVec3; 3], region: &Bounds) -> bool {
    if !Bounds::around(corners.map(Point)).overlaps(region) {
        return false;
    }
    if corners.iter().any(|&corner| region.contains(Point(corner))) {
        return true;
    }
    let [a, b, c] = corners;
    let (low, high) = (region.min.0 - a, region.max.0 - a);
    let separates = |axis: DVec3| {
        let along = DVec3::new(0.0, axis.dot(b - a), axis.dot(c - a));
        let (from, to) = (axis * low, axis * high);
        along.min_element() > from.max(to).element_sum()
            || along.max_element() < from.min(to).element_sum()
    };
    let across = |edge: DVec3| DVec3::AXES.map(|axis| axis.cross(edge));
    !separates(face_normal(corners))
        && ![b - a, c - b, a - c].into_iter().flat_map(across).any(separates)
}
