//! Points, vectors and normals: distinct types, because they add and transform differently.

use bytemuck::{Pod, Zeroable};
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use glam::DVec3;

macro_rules! triple {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub DVec3);

        impl $name {
            /// From its coordinates.
            #[inline]
            pub const fn new(x: f64, y: f64, z: f64) -> Self {
                Self(DVec3::new(x, y, z))
            }
        }

        impl From<[f64; 3]> for $name {
            #[inline]
            fn from(coordinates: [f64; 3]) -> Self {
                Self(coordinates.into())
            }
        }

        impl From<$name> for [f64; 3] {
            #[inline]
            fn from(value: $name) -> Self {
                value.0.into()
            }
        }
    };
}

macro_rules! operator {
    ($left:ident: $trait:ident::$method:ident($right:ident) -> $output:ident) => {
        impl $trait<$right> for $left {
            type Output = $output;

            #[inline]
            fn $method(self, right: $right) -> $output {
                $output(self.0.$method(right.0))
            }
        }
    };
    ($left:ident: $trait:ident::$method:ident($right:ident)) => {
        impl $trait<$right> for $left {
            #[inline]
            fn $method(&mut self, right: $right) {
                self.0.$method(right.0);
            }
        }
    };
}

/// What vectors and normals have in common.
macro_rules! direction {
    ($name:ident) => {
        impl $name {
            /// The dot product with a vector.
            #[inline]
            pub fn dot(self, other: Vector) -> f64 {
                self.0.dot(other.0)
            }

            /// The length.
            #[inline]
            pub fn length(self) -> f64 {
                self.0.length()
            }

            /// The squared length.
            #[inline]
            pub fn length_squared(self) -> f64 {
                self.0.length_squared()
            }

            /// The same direction with length 1, or `None` if it is zero or not finite.
            #[inline]
            pub fn try_normalize(self) -> Option<Self> {
                // Dividing first keeps the squares from overflowing or vanishing.
                (self.0 / self.0.abs().max_element()).try_normalize().map(Self)
            }
        }

        impl Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl Mul<f64> for $name {
            type Output = Self;

            #[inline]
            fn mul(self, factor: f64) -> Self {
                Self(self.0 * factor)
            }
        }

        impl Div<f64> for $name {
            type Output = Self;

            #[inline]
            fn div(self, divisor: f64) -> Self {
                Self(self.0 / divisor)
            }
        }

        operator!($name: Add::add($name) -> $name);
        operator!($name: Sub::sub($name) -> $name);
        operator!($name: AddAssign::add_assign($name));
        operator!($name: SubAssign::sub_assign($name));
    };
}

triple! {
    /// A position. Points subtract to a vector and move by one, but do not add:
    ///
    /// ```compile_fail
    /// # use hewn_kernel::math::Point;
    /// let _ = Point::ORIGIN + Point::ORIGIN;
    /// ```
    Point
}
triple! {
    /// A displacement or direction.
    Vector
}
triple! {
    /// A direction at right angles to a surface, of any length. It cannot move a point.
    Normal
}

direction!(Vector);
direction!(Normal);
operator!(Point: Add::add(Vector) -> Point);
operator!(Point: Sub::sub(Vector) -> Point);
operator!(Point: Sub::sub(Point) -> Vector);
operator!(Point: AddAssign::add_assign(Vector));
operator!(Point: SubAssign::sub_assign(Vector));

impl Point {
    /// The point (0, 0, 0).
    pub const ORIGIN: Self = Self(DVec3::ZERO);

    /// The distance to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        self.0.distance(other.0)
    }

    /// The squared distance to `other`.
    #[inline]
    pub fn distance_squared(self, other: Self) -> f64 {
        self.0.distance_squared(other.0)
    }

    /// The point a fraction `t` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, t: f64) -> Self {
        Self::weighted_sum([(1.0 - t, self), (t, other)])
    }

    /// The sum of `weight * point`. It is independent of the origin if the weights add up to 1.
    #[inline]
    pub fn weighted_sum(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        Self(terms.into_iter().map(|(weight, point)| weight * point.0).sum())
    }
}

impl Vector {
    /// The unit vector along x.
    pub const X: Self = Self(DVec3::X);
    /// The unit vector along y.
    pub const Y: Self = Self(DVec3::Y);
    /// The unit vector along z.
    pub const Z: Self = Self(DVec3::Z);

    /// The cross product.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self(self.0.cross(other.0))
    }
}

impl Normal {
    /// This normal or its opposite, whichever is on the side of `direction`.
    #[inline]
    pub fn facing(self, direction: Vector) -> Self {
        if self.dot(direction) < 0.0 { -self } else { self }
    }
}
