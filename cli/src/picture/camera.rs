//! A parallel projection.

use hewn_kernel::glam::{DMat3, DVec2, DVec3};
use hewn_kernel::math::{Bounds, Point};

/// Turns a model so that x points right, y up, and z at the viewer.
pub struct Camera(DMat3);

impl Camera {
    /// Starts in front of a model whose x points right and whose `vertical` is y or z, and goes
    /// round to the right and then upwards by these degrees.
    pub fn orbit(vertical: DVec3, degrees: [f64; 2]) -> Self {
        let [round, upwards] = degrees.map(|angle| DVec2::from_angle(angle.to_radians()));
        let level = DVec3::X.cross(vertical) * round.x + DVec3::X * round.y;
        let (right, back) = (vertical.cross(level), level * upwards.x + vertical * upwards.y);
        Self(DMat3::from_cols(right, back.cross(right), back).transpose())
    }

    /// The points as seen, scaled to fill most of the rectangle from the origin to `size`.
    pub fn fit(&self, points: &[DVec3], size: DVec2) -> Vec<DVec3> {
        let origin = points.first().copied().unwrap_or_default();
        let seen = points.iter().map(|&point| self.0 * (point - origin));
        let bounds = Bounds::around(seen.clone().map(Point));
        let extent = bounds.size().0;
        // The depth counts a little, so that a line seen from its end is not magnified for ever.
        let unit = (extent.truncate() / (0.88 * size)).max_element().max(1e-6 * extent.z);
        let place = |point: DVec3| (point - bounds.centre().0) / unit.max(f64::MIN_POSITIVE);
        seen.map(|point| place(point) + size.extend(0.0) / 2.0).collect()
    }
}
