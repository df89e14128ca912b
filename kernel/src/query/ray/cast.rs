//! The walk that tests a ray against faces.

use super::beam::Beam;
use super::crossing::{Crossing, Sight};
use crate::bvh::{Kind, Leaf, Node, Search, lanes};
use crate::math::Ray;
use crate::query::{Instance, element::Element};
use crate::view::simd::vectorised;
use crate::{Error, Result};
use core::ops::ControlFlow::{self, Break, Continue};
use fearless_simd::{f32x8, prelude::*};
use glam::DVec3;

impl Instance<'_> {
    /// Gives `goal` the hits of a ray in the tree's own space.
    #[inline(always)]
    pub(super) fn cast<G: Goal>(&self, ray: &Ray, goal: &mut G) -> Option<G::Stop> {
        let own = Instance::from(self.tree);
        vectorised!(simd => {
            let beam = Beam::new(simd, self.tree, ray, 0.0)?;
            self.tree.walk(simd, &mut Cast { own, beam, sight: Sight::new(ray), goal })
        })
    }
}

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

    fn take(&mut self, found: &Found) -> ControlFlow<Self::Stop>;
}

pub(super) struct First(pub Option<Found>);

impl Goal for First {
    const SHORTENS: bool = true;
    type Stop = ();

    #[inline(always)]
    fn take(&mut self, found: &Found) -> ControlFlow<()> {
        let rank = |found: &Found| (found.crossing.t, found.element);
        if self.0.as_ref().is_none_or(|first| rank(found) < rank(first)) {
            self.0 = Some(*found);
        }
        Continue(())
    }
}

pub(super) struct Any;

impl Goal for Any {
    type Stop = ();

    #[inline(always)]
    fn take(&mut self, _: &Found) -> ControlFlow<()> {
        Break(())
    }
}

pub(super) struct Each<'v>(pub &'v mut dyn FnMut(&Found) -> Result<()>);

impl Goal for Each<'_> {
    type Stop = Error;

    #[inline(always)]
    fn take(&mut self, found: &Found) -> ControlFlow<Error> {
        let outcome = if found.crossing.counts { self.0(found) } else { Ok(()) };
        outcome.map_or_else(Break, Continue)
    }
}

struct Cast<'c, S: Simd, G> {
    own: Instance<'c>,
    beam: Beam<S>,
    sight: Sight,
    goal: &'c mut G,
}

impl<S: Simd, G: Goal> Cast<'_, S, G> {
    #[inline(always)]
    fn test(&mut self, element: Element<'_>, face: usize) -> ControlFlow<G::Stop> {
        let corners @ [a, b, c] = element.face(face);
        let Some(crossing) = self.sight.crossing(corners) else { return Continue(()) };
        if G::SHORTENS {
            self.sight.t_max = crossing.t;
            self.beam.shorten(crossing.t);
        }
        let normal = (b - a).cross(c - a);
        let normal = if element.is_inside_out() { -normal } else { normal };
        self.goal.take(&Found { crossing, normal, element: element.index(), face: face as u32 })
    }
}

impl<S: Simd, G: Goal> Search<'_, S> for Cast<'_, S, G> {
    const NEAREST_FIRST: bool = G::SHORTENS;
    type Stop = G::Stop;

    #[inline(always)]
    fn enter(&mut self, simd: S, node: &Node) -> (u32, f32x8<S>) {
        self.beam.enter(simd, node)
    }

    #[inline(always)]
    fn visit(&mut self, simd: S, leaf: Leaf<'_>) -> ControlFlow<G::Stop> {
        let near = match self.own.tree.kind() {
            Kind::Triangles => self.beam.near_triangles(simd, &leaf),
            _ => self.beam.near_boxes(simd, &leaf),
        };
        for lane in lanes(near) {
            let element = self.own.element(leaf.member(lane));
            for face in 0..element.face_count() {
                self.test(element, face)?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.beam.limit()
    }
}
