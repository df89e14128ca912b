//! The elements whose boxes meet a region.

use super::{Boxes, Entered, Leaf, Local, Member, Node, Search, Tree, lanes};
use crate::math::Bounds;
use crate::view::simd::vectorised;
use crate::{Error, Result};
use core::ops::ControlFlow;
use fearless_simd::{f32x8, mask32x8, prelude::*};

impl Tree<'_> {
    /// Visits each element whose box shares a point with `region`, until `visit` fails.
    ///
    /// The order is the tree's own. At worst it reads the whole tree once.
    pub fn overlapping(
        &self,
        region: &Bounds,
        mut visit: impl FnMut(Member<'_>) -> Result<()>,
    ) -> Result<()> {
        self.near(region, &mut |member| match member.bounds().overlaps(region) {
            true => visit(member),
            false => Ok(()),
        })
    }

    /// Visits each element whose box passes `enter`, until `visit` fails.
    ///
    /// `enter` also gets the boxes of nodes, and must pass any box that holds one that passes.
    /// Each box is larger than its contents by a few roundings of `f32`.
    pub fn search(
        &self,
        mut enter: impl FnMut(&Bounds) -> bool,
        mut visit: impl FnMut(Member<'_>) -> Result<()>,
    ) -> Result<()> {
        let region = Custom { local: self.local, enter: &mut enter };
        self.each_within(region, &mut visit)
    }

    /// Visits each element whose box meets `region`, and perhaps some that miss it by rounding.
    pub(crate) fn near(&self, region: &Bounds, visit: Visit<'_>) -> Result<()> {
        let region = region.intersection(&self.bounds());
        if region.is_empty() {
            return Ok(());
        }
        self.each_within([self.local.round(region.min.0), self.local.round(region.max.0)], visit)
    }

    fn each_within(&self, region: impl Region, visit: Visit<'_>) -> Result<()> {
        let mut search = Within { region, visit };
        vectorised!(simd => self.walk(simd, &mut search)).map_or(Ok(()), Err)
    }
}

type Visit<'v> = &'v mut dyn FnMut(Member<'_>) -> Result<()>;

trait Region {
    /// Those of the `used` lanes that meet the region.
    fn meets<S: Simd>(&mut self, boxes: &Boxes<S>, used: u32) -> u32;
}

impl Region for [[f32; 3]; 2] {
    #[inline(always)]
    fn meets<S: Simd>(&mut self, boxes: &Boxes<S>, used: u32) -> u32 {
        !boxes.apart(self[0], self[1]) & used
    }
}

struct Custom<'c> {
    local: &'c Local,
    enter: &'c mut dyn FnMut(&Bounds) -> bool,
}

impl Region for Custom<'_> {
    #[inline(always)]
    fn meets<S: Simd>(&mut self, boxes: &Boxes<S>, used: u32) -> u32 {
        lanes(used).fold(0, |passed, lane| {
            let (min, max) = boxes.lane(lane);
            passed | u32::from((self.enter)(&self.local.restore(min, max))) << lane
        })
    }
}

struct Within<'v, R> {
    region: R,
    visit: Visit<'v>,
}

impl<S: Simd, R: Region> Search<'_, S> for Within<'_, R> {
    type Stop = Error;

    #[inline(always)]
    fn enter(&mut self, simd: S, node: &Node) -> Entered<S> {
        let boxes = node.boxes(simd);
        let met = self.region.meets(&boxes, boxes.used());
        (mask32x8::from_bitmask(simd, met.into()), f32x8::splat(simd, 0.0))
    }

    #[inline(always)]
    fn visit(&mut self, simd: S, leaf: Leaf<'_>) -> ControlFlow<Error> {
        let mut met = lanes(self.region.meets(&leaf.boxes(simd), leaf.used()));
        match met.try_for_each(|lane| (self.visit)(leaf.member(lane))) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        }
    }
}
