//! The two parallel planes between which a region lies.
//!
//! Any two triangulations of one border that both face along the slab's normal, and both lie in
//! it, are within its thickness of each other. So error cannot add up along a gentle curve.

use crate::filter::surface::Vertex;
use crate::math::area_normal;
use glam::DVec3;

/// The shares of the slack. The first is across the slab and the other two are along it, so
/// together they come to less than the whole.
const THICKNESS_SHARE: f64 = 0.7;
const FOLD_SHARE: f64 = 0.2;
pub(in crate::filter) const CHORD_SHARE: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Slab {
    pub origin: DVec3,
    /// Its product with a step in the model is a height in the world.
    pub normal: DVec3,
    /// The direction in the model that is straight across the slab in the world.
    up: DVec3,
    low: f64,
    high: f64,
    /// The least slack of the vertices within.
    pub slack: f64,
    /// The most that a sliver which faces the wrong way may hang over the border.
    fold: f64,
}

impl Slab {
    /// A slab with no thickness. If `normal` is too short to use, nothing fits in it.
    #[inline(always)]
    pub fn new(origin: Vertex, normal: DVec3, scale: DVec3) -> Self {
        let normal = normal / (normal / scale).length();
        Self {
            origin: origin.position,
            normal,
            up: normal / (scale * scale),
            low: 0.0,
            high: 0.0,
            slack: origin.slack,
            fold: 0.0,
        }
    }

    #[inline(always)]
    fn height(&self, vertex: &Vertex) -> f64 {
        self.normal.dot(vertex.position - self.origin)
    }

    #[inline(always)]
    pub fn holds(&self, vertex: &Vertex) -> bool {
        (self.low..=self.high).contains(&self.height(vertex)) && vertex.slack >= self.slack
    }

    /// The slab that holds `vertex` too, if that is thin enough.
    #[inline(always)]
    pub fn with(mut self, vertex: &Vertex) -> Option<Self> {
        if self.holds(vertex) {
            return Some(self);
        }
        let height = self.height(vertex);
        (self.low, self.high) = (self.low.min(height), self.high.max(height));
        self.slack = self.slack.min(vertex.slack);
        let is_thin = height.is_finite() && self.high - self.low <= THICKNESS_SHARE * self.slack;
        (is_thin && self.fold <= FOLD_SHARE * self.slack).then_some(self)
    }

    #[inline(always)]
    pub fn is_upright(&self, corners: [DVec3; 3]) -> bool {
        area_normal(corners).dot(self.up) > 0.0
    }

    /// The slab with a fold that may reach so far past the region's border, if there is slack.
    pub fn with_overhang(self, reach: f64) -> Option<Self> {
        (reach <= FOLD_SHARE * self.slack).then_some(Self { fold: self.fold.max(reach), ..self })
    }

    /// How far the region may be from any other triangulation of its border.
    pub fn thickness(&self) -> f64 {
        self.high - self.low + self.fold
    }
}
