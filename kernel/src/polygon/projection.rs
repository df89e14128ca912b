//! From a plane in space to the coordinate plane that it faces most.

use glam::{DVec2, DVec3};

/// Drops the axis that a normal is nearest to. Nothing is rounded, so every sign stays exact, and
/// what turns anticlockwise about the normal turns anticlockwise in the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projection {
    kept: [usize; 2],
}

impl Projection {
    /// The projection for planes with this normal, which may have any length.
    #[inline]
    pub fn along(normal: DVec3) -> Self {
        let dropped = normal.abs().max_position();
        let (u, v) = ((dropped + 1) % 3, (dropped + 2) % 3);
        Self { kept: if normal[dropped] < 0.0 { [v, u] } else { [u, v] } }
    }

    /// The two coordinates that are kept.
    #[inline]
    pub fn project(&self, point: DVec3) -> DVec2 {
        let point = point.to_array();
        self.kept.map(|axis| point[axis]).into()
    }
}
