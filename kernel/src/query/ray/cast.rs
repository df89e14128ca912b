//! The walk that tests a ray against faces.

use super::beam::Beam;
use super::crossing::{Crossing, Sight};
use crate::bvh::{Entered, Kind, Leaf, Member, Node, Search, Tree, lanes};
use crate::math::Ray;
use crate::query::{Instance, element::Element};
use crate::{Error, Result};
use core::ops::ControlFlow::{self, Break, Continue};
use fearless_simd::prelude::*;
use glam::DVec3;

/// A hit in the tree's own space, with a normal of any length.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub crossing: Crossing,
    pub normal: DVec3,
    pub element: u32,
    pub face: u32,
}

/// What to do with each hit.
pub(super) trait Goal {
    /// Whether hits beyond one that has been found no longer matter.
    const SHORTENS: bool = false;
    type Stop;

    fn take(&mut self, found: Found) -> ControlFlow<Self::Stop>;
}

#[derive(Default)]
pub(super) struct First(pub Option<Found>);

impl Goal for First {
    const SHORTENS: bool = true;
    type Stop = ();

    #[inline(always)]
    fn take(&mut self, found: Found) -> ControlFlow<()> {
        let is_sooner =
            |first: &Found| found.crossing.t < first.crossing.t || found.element < first.element;
        if self.0.as_ref().is_none_or(is_sooner) {
            self.0 = Some(found);
        }
        Continue(())
    }
}

#[derive(Default)]
pub(super) struct Any(pub bool);

impl Goal for Any {
    type Stop = ();

    #[inline(always)]
    fn take(&mut self, _: Found) -> ControlFlow<()> {
        self.0 = true;
        Break(())
    }
}

pub(super) struct Each<'v>(pub &'v mut dyn FnMut(&Found) -> Result<()>);

impl Goal for Each<'_> {
    type Stop = Error;

    #[inline(always)]
    fn take(&mut self, found: Found) -> ControlFlow<Error> {
        let outcome = if found.crossing.counts { self.0(&found) } else { Ok(()) };
        outcome.map_or_else(Break, Continue)
    }
}

/// A ray in the tree's own space, and what it has found.
pub(super) struct Cast<S: Simd, G> {
    pub beam: Beam<S>,
    sight: Sight,
    pub goal: G,
}

impl<S: Simd, G: Goal> Cast<S, G> {
    #[inline(always)]
    pub fn new(simd: S, tree: &Tree<'_>, ray: &Ray, goal: G) -> Self {
        Self { beam: Beam::new(simd, tree, ray, 0.0), sight: Sight::new(ray), goal }
    }

    #[inline(always)]
    fn take(&mut self, found: Found) -> ControlFlow<G::Stop> {
        if G::SHORTENS {
            self.sight.t_max = found.crossing.t;
            self.beam.shorten(found.crossing.t);
        }
        self.goal.take(found)
    }
}

impl<S: Simd, G: Goal> Search<'_, S> for Cast<S, G> {
    type Stop = G::Stop;

    #[inline(always)]
    fn enter(&mut self, simd: S, node: &Node) -> Entered<S> {
        self.beam.enter(simd, node)
    }

    #[inline(always)]
    fn visit(&mut self, simd: S, leaf: Leaf<'_>) -> ControlFlow<G::Stop> {
        if leaf.tree.kind() != Kind::Triangles {
            for lane in lanes(self.beam.near_boxes(simd, &leaf)) {
                let element = Instance::from(leaf.tree).element(leaf.member(lane));
                for face in 0..element.face_count() {
                    hit_face(&self.sight, &element, face)
                        .map_or(Continue(()), |hit| self.take(hit))?;
                }
            }
            return Continue(());
        }
        leaf.prefetch_members();
        for lane in lanes(self.beam.near_triangles(simd, &leaf)) {
            if let Some(found) = hit_triangle(&self.sight, leaf.member(lane)) {
                self.take(found)?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.beam.limit
    }
}

#[inline(always)]
fn hit_triangle(sight: &Sight, member: Member<'_>) -> Option<Found> {
    let crossing = sight.crossing(
        #[inline(always)]
        |corner, axis| member.coordinate(corner, axis),
    )?;
    let [a, b, c] = member.corners();
    Some(Found { crossing, normal: (b - a).cross(c - a), element: member.element(), face: 0 })
}

#[inline(never)]
fn hit_face(sight: &Sight, solid: &Element<'_>, face: usize) -> Option<Found> {
    let corners @ [a, b, c] = solid.face(face);
    let crossing = sight.crossing(|corner, axis| corners[corner][axis])?;
    let normal = (b - a).cross(c - a) * if solid.is_inside_out() { -1.0 } else { 1.0 };
    Some(Found { crossing, normal, element: solid.index(), face: face as u32 })
}
