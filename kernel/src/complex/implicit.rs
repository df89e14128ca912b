//! Implicit geometry: a complex without vertices, each of whose instances is a shape.

use super::Collection::{Instances, Meta};
use super::{Complex, Value, builtin};
use crate::math::{Frame, Normal, Point, Vector};
use crate::memory::Pool;
use crate::shape::{Shape, ShapeKind};
use crate::view::Scalar;
use crate::{Element, Error, ErrorKind, Result};
use glam::DAffine3;

impl<'s> Complex<'s> {
    /// Implicit geometry with one instance, at the origin with sizes of 1 and with y as its axis.
    pub fn implicit(pool: Pool<'s>, kind: ShapeKind) -> Result<Self> {
        let mut complex = Self::new(pool, Scalar::F64)?;
        complex.create(Meta, builtin::UID, kind as u32)?;
        complex.create(Instances, builtin::P, Point::ORIGIN)?;
        match kind {
            ShapeKind::HalfPlane => complex.create(Instances, builtin::N, Normal(Vector::Y.0))?,
            ShapeKind::Sphere => complex.create(Instances, builtin::RADIUS, 1.0)?,
            ShapeKind::Cylinder | ShapeKind::Capsule => {
                complex.create(Instances, builtin::RADIUS, 1.0)?;
                complex.create(Instances, builtin::AXIS, Vector::Y)?;
            }
            ShapeKind::Box => complex.create(Instances, builtin::HALF_SIZE, [1.0; 3])?,
        }
        Ok(complex)
    }

    /// Implicit geometry whose one instance is `shape`. A turned box is placed by its transform.
    pub fn from_shape(pool: Pool<'s>, shape: &Shape) -> Result<Self> {
        let (Frame { x, y, z }, size) = (shape.frame(), shape.half_size().0);
        let mut complex = Self::implicit(pool, shape.kind())?;
        complex.write(Instances, builtin::P)?[0] = shape.centre();
        match shape.kind() {
            ShapeKind::HalfPlane => complex.write(Instances, builtin::N)?[0] = z,
            ShapeKind::Sphere => complex.write(Instances, builtin::RADIUS)?[0] = size.x,
            ShapeKind::Cylinder | ShapeKind::Capsule => {
                complex.write(Instances, builtin::RADIUS)?[0] = size.x;
                complex.write(Instances, builtin::AXIS)?[0] = z * size.z;
            }
            ShapeKind::Box => {
                complex.write(Instances, builtin::HALF_SIZE)?[0] = size;
                if [x, y, z] != [Vector::X, Vector::Y, Vector::Z] {
                    let placement = DAffine3::from_cols(x.0, y.0, z.0, shape.centre().0);
                    complex.transforms_mut()?[0] = placement.into();
                    complex.write(Instances, builtin::P)?[0] = Point::ORIGIN;
                }
            }
        }
        complex.shape(0)?;
        Ok(complex)
    }

    /// The kind of shape, if the geometry is implicit: it has a known UID and no vertices.
    pub fn shape_kind(&self) -> Option<ShapeKind> {
        let uid =
            self.read::<u32>(Meta, builtin::UID).ok().filter(|_| self.positions().is_empty())?;
        bytemuck::checked::try_cast(uid[0]).ok()
    }

    /// One instance of implicit geometry, placed by its transform.
    pub fn shape(&self, instance: usize) -> Result<Shape> {
        let placement = self.placement(instance)?;
        let placed = self.unplaced_shape(instance).and_then(|shape| shape.transformed(&placement));
        placed.map_err(|error| error.at(Element::Instance, instance))
    }

    fn unplaced_shape(&self, instance: usize) -> Result<Shape> {
        let explicit = Error::new(ErrorKind::WrongType, "the geometry is not implicit");
        let kind = self.shape_kind().ok_or(explicit)?;
        let centre: Point = self.parameter(builtin::P, instance)?;
        let radius = || self.parameter(builtin::RADIUS, instance);
        match kind {
            ShapeKind::HalfPlane => {
                Shape::half_plane(centre, self.parameter(builtin::N, instance)?)
            }
            ShapeKind::Sphere => Shape::sphere(centre, radius()?),
            ShapeKind::Box => Shape::cuboid(centre, self.parameter(builtin::HALF_SIZE, instance)?),
            ShapeKind::Cylinder | ShapeKind::Capsule => {
                let axis: Vector = self.parameter(builtin::AXIS, instance)?;
                let make =
                    if kind == ShapeKind::Cylinder { Shape::cylinder } else { Shape::capsule };
                make(centre - axis, centre + axis, radius()?)
            }
        }
    }

    fn parameter<T: Value>(&self, name: &'static str, instance: usize) -> Result<T> {
        Ok(self.read(Instances, name).map_err(|error| error.about(name))?[instance])
    }
}
