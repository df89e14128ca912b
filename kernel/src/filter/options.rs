//! What the filter is asked for, and what it says it did.

use crate::math::Vector;
use crate::mesh::check_tolerance;
use crate::view::{MAX_COORDINATE, TriangleMesh};
use crate::{Error, ErrorKind, Result};
use core::f64::consts::PI;

/// How far the result may differ from the input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The largest distance between the two surfaces, in world units. It may be 0.
    ///
    /// `None` gives each part, connected by exact position, a millionth of its diagonal or two
    /// ulps of its largest coordinate, whichever is larger.
    pub tolerance: Option<f64>,
    /// The model's scale along its own axes, which turns its units into world units.
    pub scale: Vector,
    /// The most that a normal may change, in radians. The default is one degree.
    pub normal_angle: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { tolerance: None, scale: Vector::new(1.0, 1.0, 1.0), normal_angle: PI / 180.0 }
    }
}

impl Options {
    pub(super) fn check(&self, mesh: &TriangleMesh<'_>) -> Result<()> {
        self.tolerance.map_or(Ok(()), check_tolerance)?;
        if !(0.0..=PI).contains(&self.normal_angle) {
            return Err(Error::invalid("normal_angle", "is not between 0 and pi"));
        }
        if !self.scale.0.abs().to_array().iter().all(|factor| (1e-15..=1e15).contains(factor)) {
            return Err(Error::invalid("scale", "a factor's size is not between 1e-15 and 1e15"));
        }
        // Below this the exact predicates underflow, and no triangle would seem to have area.
        let size = mesh.bounds().size().0.max_element();
        if size > 0.0 && size < MAX_COORDINATE.recip() {
            return Err(Error::new(ErrorKind::Degenerate, "the mesh is smaller than 1e-60"));
        }
        Ok(())
    }
}

/// What each stage of the filter did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Report {
    /// The tolerance, or the largest of the parts' default ones.
    pub tolerance: f64,
    /// A bound on the distance between the two surfaces. It is 0 if every change was exact.
    pub deviation: f64,
    /// Vertices merged into another at the same place, or across a crack.
    pub welded_vertices: usize,
    /// Triangles dropped because they had no area.
    pub degenerate_triangles: usize,
    /// Triangles dropped because they repeated another.
    pub repeated_triangles: usize,
    /// Triangles added to stitch T-junctions.
    pub stitches: usize,
    /// Vertices removed from inside flat regions.
    pub inner_vertices: usize,
    /// Vertices removed from straight creases and borders.
    pub border_vertices: usize,
    /// Flat regions that were triangulated again.
    pub rebuilt_regions: usize,
}
