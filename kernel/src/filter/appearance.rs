//! The attributes that the filter keeps.

use crate::shape::closest::point_triangle;
use crate::view::{Coords, TriangleMesh};
use crate::{Element, Error, Result};
use glam::DVec3;

/// What must look the same afterwards. The default is nothing: the shape alone decides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Appearance<'a> {
    /// A normal of any length for each vertex.
    pub normals: Option<Coords<'a>>,
    /// Any other numbers that are interpolated across triangles: UVs, colours, bone weights.
    pub channels: &'a [Channel<'a>],
    /// A number for each triangle, such as its material. Borders between labels stay.
    pub labels: Option<&'a [u32]>,
}

/// One number for each vertex. [`Coords::component`] splits a UV or a colour into these.
#[derive(Clone, Copy, Debug)]
pub struct Channel<'a> {
    /// The numbers. A vertex whose number is not finite stays.
    pub values: Coords<'a, 1>,
    /// The most that the interpolated number may change anywhere.
    pub tolerance: f64,
}

/// An output vertex that takes its position from its source, and its attributes from elsewhere.
/// Closing a crack or a T-junction on a seam makes one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    /// The output vertex.
    pub vertex: u32,
    /// The input vertices whose attributes it mixes.
    pub corners: [u32; 3],
    /// The weight of each. They add up to 1.
    pub weights: [f64; 3],
}

impl Appearance<'_> {
    /// The numbers that each vertex has.
    pub fn width(&self) -> usize {
        self.channels.len() + if self.normals.is_some() { 3 } else { 0 }
    }

    pub(super) fn check(&self, mesh: &TriangleMesh<'_>) -> Result<()> {
        let (vertices, reason) = (mesh.positions().len(), "there is not one for each vertex");
        if self.normals.is_some_and(|normals| normals.len() != vertices) {
            return Err(Error::invalid("normals", reason));
        }
        if self.labels.is_some_and(|labels| labels.len() != mesh.simplices().len()) {
            return Err(Error::invalid("labels", "there is not one for each triangle"));
        }
        for (row, channel) in self.channels.iter().enumerate() {
            let fault = |reason| Err(Error::invalid("channels", reason).at(Element::Row, row));
            if channel.values.len() != vertices {
                return fault(reason);
            }
            if !(0.0..=f64::MAX).contains(&channel.tolerance) {
                return fault("the tolerance is negative or not finite");
            }
        }
        Ok(())
    }
}

/// Where a corner gets its attributes: from an input vertex, or from within an input triangle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Look(u32);

impl Look {
    const WITHIN: u32 = 1 << 31;

    pub fn of_vertex(vertex: u32) -> Self {
        Self(vertex)
    }

    pub fn within(triangle: u32) -> Self {
        Self(triangle | Self::WITHIN)
    }

    pub fn vertex(self) -> Option<u32> {
        (self.0 < Self::WITHIN).then_some(self.0)
    }
}

/// Reads the appearance, and keeps count of how much of its tolerances is left.
pub(super) struct Looks<'a> {
    pub mesh: TriangleMesh<'a>,
    appearance: Appearance<'a>,
    /// For one component of a unit normal.
    normal_tolerance: f64,
    unspent: f64,
}

impl<'a> Looks<'a> {
    pub fn new(mesh: &TriangleMesh<'a>, appearance: &Appearance<'a>, normal_angle: f64) -> Self {
        let normal_tolerance = 2.0 * libm::sin(normal_angle / 2.0) / libm::sqrt(3.0);
        Self { mesh: *mesh, appearance: *appearance, normal_tolerance, unspent: 1.0 }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.appearance.width()
    }

    /// Whether the shape alone decides.
    pub fn are_blank(&self) -> bool {
        self.width() == 0 && self.appearance.labels.is_none()
    }

    /// Whether two input triangles have the same label.
    #[inline]
    pub fn share_label(&self, triangles: impl FnOnce() -> [u32; 2]) -> bool {
        self.appearance.labels.is_none_or(|labels| {
            let [a, b] = triangles();
            labels[a as usize] == labels[b as usize]
        })
    }

    /// How much each of a vertex's numbers may still change.
    pub fn tolerances(&self) -> impl Iterator<Item = f64> {
        let channels = self.appearance.channels.iter().map(|channel| channel.tolerance);
        let normal = self.appearance.normals.map(|_| [self.normal_tolerance; 3]);
        channels.chain(normal.into_iter().flatten()).map(|tolerance| tolerance * self.unspent)
    }

    /// Takes a share of what is left of the tolerances.
    pub fn spend(&mut self, share: f64) {
        self.unspent *= 1.0 - share;
    }

    /// The input vertices that give a corner at `position` its attributes, and their weights.
    pub fn mix(&self, look: Look, position: DVec3) -> ([u32; 3], [f64; 3]) {
        if let Some(vertex) = look.vertex() {
            return ([vertex; 3], [1.0, 0.0, 0.0]);
        }
        let triangle = (look.0 - Look::WITHIN) as usize;
        let spot = point_triangle(position, self.mesh.corners(triangle));
        (self.mesh.simplices().get(triangle), spot.weights)
    }

    /// Fills `values` with the numbers of a corner at `position`.
    pub fn read(&self, look: Look, position: DVec3, values: &mut [f64]) {
        let Appearance { normals, channels, .. } = self.appearance;
        let (values, normal) = values.split_at_mut(channels.len());
        let mix = look.vertex().ok_or_else(|| self.mix(look, position));
        for (value, channel) in values.iter_mut().zip(channels) {
            [*value] = mixed(channel.values, &mix);
        }
        if let Some(normals) = normals {
            DVec3::from(mixed(normals, &mix)).normalize_or_zero().write_to_slice(normal);
        }
    }

    /// Whether two corners at `position` look the same. `room` holds the numbers of both.
    pub fn are_alike(&self, looks: [Look; 2], position: DVec3, room: &mut [f64]) -> bool {
        if looks[0] == looks[1] {
            return true;
        }
        let (first, second) = room.split_at_mut(self.width());
        self.read(looks[0], position, first);
        self.read(looks[1], position, second);
        let gaps = first.iter().zip(second).map(|(a, b)| (*a - *b).abs());
        gaps.zip(self.tolerances()).all(|(gap, tolerance)| gap <= tolerance)
    }
}

#[inline]
fn mixed<const N: usize>(view: Coords<'_, N>, mix: &Result<u32, ([u32; 3], [f64; 3])>) -> [f64; N] {
    match *mix {
        Ok(vertex) => view.get(vertex as usize),
        // In this form, equal corners give exactly their own value.
        Err((corners, [_, u, v])) => {
            let [a, b, c] = corners.map(|corner| view.get(corner as usize));
            core::array::from_fn(|k| a[k] + (b[k] - a[k]) * u + (c[k] - a[k]) * v)
        }
    }
}
