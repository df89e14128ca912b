//! Making and placing shapes.

use crate::call::{Call, call};
use crate::{HewnError, HewnStatus, HewnTransform};
use hewn_kernel::math::Frame;
use hewn_kernel::shape::Shape;
use hewn_kernel::{Error, Result};

/// All that lies at or below z = 0, in the shape's own frame.
pub const HEWN_SHAPE_HALF_PLANE: u32 = 1;
/// A ball.
pub const HEWN_SHAPE_SPHERE: u32 = 2;
/// A cylinder along the shape's own z, with flat ends.
pub const HEWN_SHAPE_CYLINDER: u32 = 3;
/// All that lies within the radius of a segment along the shape's own z.
pub const HEWN_SHAPE_CAPSULE: u32 = 4;
/// A box.
pub const HEWN_SHAPE_BOX: u32 = 5;

/// A convex solid, placed in space. Make it with a `hewn_shape_*` call; `centre` may then be set freely.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct HewnShape {
    /// The centre, or a point on a half-plane's surface.
    pub centre: [f64; 3],
    /// Its own x, y and z: unit vectors at right angles.
    pub axes: [f64; 9],
    /// Half of each side of a box, or a sphere's radius three times. For a cylinder or capsule,
    /// the radius twice and then half the length of the axis.
    pub half_size: [f64; 3],
    /// One of `HEWN_SHAPE_*`.
    pub kind: u32,
    /// 0.
    pub reserved: u32,
}

impl From<Shape> for HewnShape {
    #[inline]
    fn from(shape: Shape) -> Self {
        let Frame { x, y, z } = shape.frame();
        Self {
            centre: shape.centre().into(),
            axes: bytemuck::cast([x, y, z]),
            half_size: shape.half_size().into(),
            kind: shape.kind() as u32,
            reserved: 0,
        }
    }
}

impl Call<'_> {
    /// A checked shape.
    #[inline(always)]
    pub(crate) fn shape(&mut self, name: &'static str, shape: *const HewnShape) -> Result<Shape> {
        let HewnShape { centre, axes, half_size, kind, .. } = self.value(name, shape)?;
        let unknown = Error::invalid(name, "the kind is none of HEWN_SHAPE_*");
        let kind = bytemuck::checked::try_cast(kind).map_err(|_| unknown)?;
        let [x, y, z] = bytemuck::cast(axes);
        Shape::new(kind, centre.into(), Frame { x, y, z }, half_size.into())
            .map_err(|error| error.about(name))
    }
}

/// All that lies on or behind the plane through `point`. `normal` points out of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_half_plane(
    result: *mut HewnShape,
    point: *const f64,
    normal: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let shape =
            Shape::half_plane(call.triple("point", point)?, call.triple("normal", normal)?)?;
        call.answer(result, shape.into())
    })
}

/// A ball.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_sphere(
    result: *mut HewnShape,
    centre: *const f64,
    radius: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let shape = Shape::sphere(call.triple("centre", centre)?, radius)?;
        call.answer(result, shape.into())
    })
}

/// A cylinder whose flat ends are centred on two different points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_cylinder(
    result: *mut HewnShape,
    from: *const f64,
    to: *const f64,
    radius: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let shape = Shape::cylinder(call.triple("from", from)?, call.triple("to", to)?, radius)?;
        call.answer(result, shape.into())
    })
}

/// All that lies within `radius` of a segment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_capsule(
    result: *mut HewnShape,
    from: *const f64,
    to: *const f64,
    radius: f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let shape = Shape::capsule(call.triple("from", from)?, call.triple("to", to)?, radius)?;
        call.answer(result, shape.into())
    })
}

/// A box along the world's axes, which reaches `half_size` to each side of `centre`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_box(
    result: *mut HewnShape,
    centre: *const f64,
    half_size: *const f64,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let shape =
            Shape::cuboid(call.triple("centre", centre)?, call.triple("half_size", half_size)?)?;
        call.answer(result, shape.into())
    })
}

/// The shape moved by `transform`.
///
/// Every shape may be moved, turned, mirrored and scaled evenly. A box may also be stretched along
/// its own axes, a cylinder along its axis, and a half-plane in any way. All else is
/// `HEWN_ERR_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hewn_shape_transform(
    result: *mut HewnShape,
    shape: *const HewnShape,
    transform: *const HewnTransform,
    error: *mut HewnError,
) -> HewnStatus {
    call!(error, |call| {
        let moved = call.shape("shape", shape)?.transformed(&call.transform(transform)?)?;
        call.answer(result, moved.into())
    })
}
