//! The polygon calls.

mod convex;
mod outline;
mod voronoi;

pub use convex::*;
pub use outline::*;
pub use voronoi::*;

use crate::call::Call;
use crate::{HEWN_OK, HewnCoords, HewnStatus};
use hewn_kernel::math::Vector;
use hewn_kernel::polygon::{Facing, Points};
use hewn_kernel::{Error, ErrorKind, Result};

/// Which way a polygon is to wind. With 2 dimensions, the default is anticlockwise about +z.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HewnFacing {
    /// Roughly where the viewer is, as seen from the polygon. It picks one of the plane's two
    /// normals. Zero, or a direction within the plane, leaves the function's default.
    pub towards: [f64; 3],
    /// Not 0 if the viewer is to see the polygon wind clockwise.
    pub clockwise: u32,
}

/// What became of one polygon of a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnPolygonResult {
    /// What the call for this polygon alone would have returned.
    pub status: HewnStatus,
    /// How many indices or triangles it added to the output: none if it failed.
    pub count: u32,
}

impl From<Result<u32, ErrorKind>> for HewnPolygonResult {
    #[inline]
    fn from(outcome: Result<u32, ErrorKind>) -> Self {
        match outcome {
            Ok(count) => Self { status: HEWN_OK, count },
            Err(kind) => Self { status: kind as HewnStatus, count: 0 },
        }
    }
}

impl<'a> Call<'a> {
    #[inline]
    fn polygon(&mut self, points: *const HewnCoords, dimensions: u32) -> Result<Points<'a>> {
        match dimensions {
            2 => self.coords("points", points).map(Points::Flat),
            3 => self.coords("points", points).map(Points::InSpace),
            _ => Err(Error::invalid("dimensions", "is neither 2 nor 3")),
        }
    }

    #[inline]
    fn facing(&mut self, facing: *const HewnFacing) -> Result<Facing> {
        let HewnFacing { towards, clockwise } =
            self.optional("facing", facing, Self::value)?.unwrap_or_default();
        let towards = Vector::from(towards);
        let facing = Facing { towards, clockwise: clockwise != 0 };
        towards.0.is_finite().then_some(facing).ok_or(Error::not_finite("facing"))
    }
}
