//! The walk that hands over the elements near a ray, for the caller to test.

use super::beam::Beam;
use crate::bvh::{Entered, Leaf, Member, Node, Search, lanes};
use crate::math::Ray;
use crate::query::Instance;
use crate::view::simd::vectorised;
use crate::{Error, Result};
use core::ops::ControlFlow::{self, Break, Continue};
use fearless_simd::prelude::*;

type Probe<'v> = &'v mut dyn FnMut(Member<'_>) -> Result<f64>;

impl Instance<'_> {
    /// Gives `visit` each element whose box comes within `radius` of a ray in the tree's own
    /// space, roughly nearest first. It returns the `t` past which nothing matters any more.
    pub(in crate::query) fn along(&self, ray: &Ray, radius: f64, visit: Probe<'_>) -> Result<()> {
        vectorised!(simd => {
            let beam = Beam::new(simd, self.tree, ray, radius);
            self.tree.walk(simd, &mut Along { beam, visit }).map_or(Ok(()), Err)
        })
    }
}

struct Along<'v, S: Simd> {
    beam: Beam<S>,
    visit: Probe<'v>,
}

impl<S: Simd> Search<'_, S> for Along<'_, S> {
    type Stop = Error;

    #[inline(always)]
    fn enter(&mut self, simd: S, node: &Node) -> Entered<S> {
        self.beam.enter(simd, node)
    }

    #[inline(always)]
    fn visit(&mut self, simd: S, leaf: Leaf<'_>) -> ControlFlow<Error> {
        for lane in lanes(self.beam.near_boxes(simd, &leaf)) {
            self.beam.shorten((self.visit)(leaf.member(lane)).map_or_else(Break, Continue)?);
        }
        Continue(())
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.beam.limit
    }
}
