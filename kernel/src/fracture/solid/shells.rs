//! What kind of solid a closed surface bounds.

use super::Solid;
use crate::math::{Point, Vector, area_normal};
use crate::memory::Arena;
use crate::mesh::{DisjointSets, previous_side};
use crate::query::Instance;
use crate::{Element, Error, ErrorKind, Result};
use glam::DVec3;

#[derive(Clone, Copy, Default)]
struct Shell {
    /// Six times the signed volume.
    volume: f64,
    /// How far rounding can have moved that.
    doubt: f64,
    /// The largest triangle, and a measure of its area.
    largest: (u32, f64),
}

impl Solid<'_> {
    /// Counts the shells, and checks that each one that faces inward is a cavity in another.
    pub(super) fn check_shells(&self, arena: &mut Arena<'_>) -> Result<usize> {
        let surface = &self.surface;
        let mut sets = DisjointSets::new(surface.point_count, arena)?;
        let triangles = surface.points.as_chunks().0;
        for &[a, b, c] in triangles {
            sets.join(a, b);
            sets.join(a, c);
        }
        let (labels, count) = sets.into_labels();
        if count == 1 {
            return Ok(1);
        }
        let (shells, origin) = (arena.filled(count, Shell::default())?, self.bounds().centre().0);
        for (points, triangle) in triangles.iter().zip(0..) {
            let shell = &mut shells[labels[points[0] as usize] as usize];
            let corners = surface.corners(triangle);
            let normal = area_normal(corners);
            shell.volume += normal.dot(corners[0] - origin);
            let reach = |point: DVec3| (point - corners[0]).abs().element_sum();
            shell.doubt +=
                8.0 * f64::EPSILON * reach(corners[1]) * reach(corners[2]) * reach(origin);
            if normal.length_squared() >= shell.largest.1 {
                shell.largest = (triangle, normal.length_squared());
            }
        }
        let is_hollow = |shell: &&Shell| {
            shell.volume + shell.doubt < -surface.tolerance * libm::sqrt(shell.largest.1)
        };
        shells.iter().filter(is_hollow).try_for_each(|shell| self.check_cavity(shell.largest.0))?;
        Ok(count)
    }

    fn check_cavity(&self, triangle: u32) -> Result<()> {
        let [a, b, c] = self.surface.corners(triangle);
        let outward = Vector(area_normal([a, b, c])).try_normalize().unwrap_or_default();
        let behind = Point((a + b + c) / 3.0) - outward * (2.0 * self.surface.tolerance);
        if Instance::from(&self.tree).contains(behind)? {
            return Ok(());
        }
        let error =
            Error::new(ErrorKind::NotClosed, "its shell is inside out: orient the mesh first");
        Err(error.at(Element::Triangle, self.sources.triangles[triangle as usize] as usize))
    }

    /// Whether the surface bends outward at every edge between two faces.
    pub(super) fn bulges(&self) -> bool {
        let surface = &self.surface;
        surface.twins.iter().zip(0..).all(|(&twin, side)| {
            side > twin || self.faces.of_side(side) == self.faces.of_side(twin) || {
                let normal = area_normal(surface.corners(side / 3));
                let height = normal.dot(surface.start(previous_side(twin)) - surface.start(side));
                height < -surface.tolerance * normal.length()
            }
        })
    }
}
