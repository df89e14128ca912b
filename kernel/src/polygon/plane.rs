//! A polygon's points, and how those in space are laid flat.

use crate::Result;
use crate::math::Vector;
use crate::view::{Coords, MAX_COORDINATE};
use core::hint::select_unpredictable;
use core::ops::Range;
use glam::{DVec2, DVec3};

/// The points of a polygon.
#[derive(Clone, Copy, Debug)]
pub enum Points<'a> {
    /// In the plane z = 0.
    Flat(Coords<'a, 2>),
    /// In any plane. They are judged by their [`Projection`], so they may stray from it.
    InSpace(Coords<'a, 3>),
}

impl<'a> Points<'a> {
    /// The number of points.
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Flat(points) => points.len(),
            Self::InSpace(points) => points.len(),
        }
    }

    /// Whether there are no points.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The point at `index`, which must exist.
    #[inline(always)]
    pub fn get(&self, index: usize) -> DVec3 {
        match self {
            Self::Flat(points) => points.vec2(index).extend(0.0),
            Self::InSpace(points) => points.vec3(index),
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn range(&self, range: Range<usize>) -> Self {
        match self {
            Self::Flat(points) => Self::Flat(points.range(range)),
            Self::InSpace(points) => Self::InSpace(points.range(range)),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self {
            Self::Flat(points) => points.check_coordinates(),
            Self::InSpace(points) => points.check_coordinates(),
        }
    }

    /// The two coordinates that a projection keeps. Flat points can only be mirrored.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn flat(&self, projection: Projection) -> Flat<'a> {
        let [u, v] = projection.kept.map(usize::from);
        match self {
            Self::Flat(points) => Flat { xs: points.component(u), ys: points.component(v) },
            Self::InSpace(points) => Flat { xs: points.component(u), ys: points.component(v) },
        }
    }

    /// A normal of the points' plane whose largest component is positive. The order of the points
    /// does not matter: it comes from a triangle of them that is nearly the largest.
    ///
    /// Points in space are checked on the way, since a projection hides one of their coordinates.
    #[inline(always)]
    pub(super) fn normal(&self) -> Result<DVec3> {
        match self {
            Self::InSpace(points) if !points.is_empty() => fitted_normal(points),
            _ => Ok(DVec3::Z),
        }
    }
}

fn fitted_normal(points: &Coords<'_>) -> Result<DVec3> {
    let origin = points.vec3(0);
    let (side, total) = longest(points, origin, None);
    let is_in_range = total + origin.abs().element_sum() <= MAX_COORDINATE;
    if !is_in_range {
        points.check_coordinates()?;
    }
    let normal = match longest(points, origin, Some(side)).0 {
        DVec3::ZERO => DVec3::AXES[side.abs().min_position()],
        normal => normal,
    };
    Ok(normal * normal[largest_axis(normal)].signum())
}

/// The longest vector from `origin` to a point, crossed with `side` if there is one, and the sum of
/// all their lengths.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn longest(points: &Coords<'_>, origin: DVec3, side: Option<DVec3>) -> (DVec3, f64) {
    let vector = |index: usize| {
        let offset = points.vec3(index) - origin;
        if let Some(side) = side { side.cross(offset) } else { offset }
    };
    let (mut best, mut total) = ((0, 0), 0.0);
    for index in 1..points.len() {
        let length = vector(index).abs().element_sum();
        best = select_unpredictable(length.to_bits() > best.0, (length.to_bits(), index), best);
        total += length;
    }
    (vector(best.1), total)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn largest_axis(vector: DVec3) -> usize {
    let DVec3 { x, y, z } = vector.abs();
    select_unpredictable((z > x) & (z > y), 2, usize::from(y > x))
}

/// A polygon's points, laid flat.
pub(super) struct Flat<'a> {
    xs: Coords<'a, 1>,
    ys: Coords<'a, 1>,
}

impl Flat<'_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.xs.len()
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn get(&self, index: usize) -> DVec2 {
        DVec2::new(self.xs.get(index)[0], self.ys.get(index)[0])
    }
}

/// Which way a polygon is to wind. By default, anticlockwise about the normal that each operation
/// names, which is +z for flat points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facing {
    /// Roughly where the viewer is, as seen from the polygon. It picks one of the plane's two
    /// normals. Zero, or a direction within the plane, leaves the default.
    pub towards: Vector,
    /// Whether the viewer sees the polygon wind clockwise.
    pub clockwise: bool,
}

impl Facing {
    /// The default `normal` or its opposite: the one about which the winding is anticlockwise.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn normal(&self, normal: DVec3) -> DVec3 {
        let is_reversed = (normal.dot(self.towards.0) < 0.0) != self.clockwise;
        if is_reversed { -normal } else { normal }
    }
}

/// Drops the axis that a normal is nearest to. Nothing is rounded, so every sign stays exact, and
/// what turns anticlockwise about the normal turns anticlockwise in the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projection {
    kept: [u8; 2],
}

impl Projection {
    /// The projection for planes with this normal, which may have any length.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn along(normal: DVec3) -> Self {
        let dropped = largest_axis(normal);
        let [u, v] = [[1, 2], [2, 0], [0, 1]][dropped];
        Self { kept: if normal[dropped] < 0.0 { [v, u] } else { [u, v] } }
    }

    /// The two coordinates that are kept.
    #[inline(always)]
    pub fn project(&self, point: DVec3) -> DVec2 {
        let point = [point.x, point.y, point.z, 0.0];
        self.kept.map(|axis| point[usize::from(axis) % 4]).into()
    }

    /// `point`, moved so that its projection is `flat`.
    pub(super) fn lift(&self, flat: DVec2, mut point: DVec3) -> DVec3 {
        point[self.kept[0].into()] = flat.x;
        point[self.kept[1].into()] = flat.y;
        point
    }
}
