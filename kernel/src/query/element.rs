//! One element of any kind, in exact coordinates.
//!
//! Each is described by triangles: a solid by its faces, and a point or a segment by a triangle
//! that repeats a corner. So every query is written once, for triangles.

use super::{Instance, unit};
use crate::bvh::{Kind, Member};
use crate::math::predicates::orient3d;
use crate::math::{Bounds, Point};
use crate::shape::closest::{face_normal, point_triangle};
use glam::{BVec3, DVec3};

/// Face `k` is opposite corner `k`, and faces out if the volume is positive.
const TETRAHEDRON: [[u8; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
/// Two outward triangles for each of -x, +x, -y, +y, -z and +z. A corner has a bit for each axis.
#[rustfmt::skip]
const BOX: [[u8; 3]; 12] = [
    [0, 4, 6], [0, 6, 2], [1, 3, 7], [1, 7, 5], [0, 1, 5], [0, 5, 4],
    [2, 6, 7], [2, 7, 3], [0, 2, 3], [0, 3, 1], [4, 5, 7], [4, 7, 6],
];

#[derive(Clone, Copy)]
pub(super) struct Element<'t> {
    instance: Instance<'t>,
    member: Member<'t>,
}

/// The point of an element that is nearest to another.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub point: DVec3,
    pub square: f64,
    pub weights: [f64; 4],
    pub face: usize,
}

impl<'t> Instance<'t> {
    #[inline(always)]
    pub(super) fn element(self, member: Member<'t>) -> Element<'t> {
        Element { instance: self, member }
    }
}

impl Element<'_> {
    #[inline(always)]
    pub fn index(&self) -> u32 {
        self.member.element()
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        self.instance.tree.kind()
    }

    /// The corners of each face.
    #[inline(always)]
    fn table(&self) -> &'static [[u8; 3]] {
        match self.kind() {
            Kind::Points => &[[0, 0, 0]],
            Kind::Segments => &[[0, 1, 1]],
            Kind::Triangles => &[[0, 1, 2]],
            Kind::Tetrahedra => &TETRAHEDRON,
            Kind::Boxes => &BOX,
        }
    }

    #[inline(always)]
    pub fn face_count(&self) -> usize {
        self.table().len()
    }

    #[inline(always)]
    pub fn face(&self, face: usize) -> [DVec3; 3] {
        let [a, b, c] = match self.kind() {
            Kind::Triangles => self.member.corners(),
            _ => self.table()[face].map(|corner| self.own_corner(corner)),
        };
        [self.instance.in_world(a), self.instance.in_world(b), self.instance.in_world(c)]
    }

    pub fn faces(&self) -> impl Iterator<Item = [DVec3; 3]> {
        (0..self.face_count()).map(|face| self.face(face))
    }

    fn own_corner(&self, corner: u8) -> DVec3 {
        if self.kind() != Kind::Boxes {
            return self.member.corner(corner.into());
        }
        let Bounds { min, max } = self.member.bounds();
        DVec3::select(BVec3::from([1, 2, 4].map(|bit| corner & bit != 0)), max.0, min.0)
    }

    /// The element itself, if it is a box or a point that no transform has moved.
    pub fn aligned_box(&self) -> Option<Bounds> {
        let is_box = matches!(self.kind(), Kind::Boxes | Kind::Points);
        (is_box && self.instance.transform.is_none()).then(|| self.member.bounds())
    }

    /// Whether the faces are wound inwards, by a mirror or as a tetrahedron of negative volume.
    #[inline(always)]
    pub fn is_inside_out(&self) -> bool {
        let is_inverted = self.kind() == Kind::Tetrahedra && {
            let [a, b, c, d] = self.member.corners();
            orient3d(a, b, c, d) < 0.0
        };
        is_inverted != self.instance.transform.is_some_and(|transform| transform.mirrors())
    }

    /// The outward unit normal of a face, or zero if it has no area.
    pub fn normal(&self, face: usize) -> DVec3 {
        let normal = unit(face_normal(self.face(face)));
        if self.is_inside_out() { -normal } else { normal }
    }

    /// If this is a solid that holds `point`, the weights of its corners there. A box has zeros.
    pub fn holding(&self, point: DVec3) -> Option<[f64; 4]> {
        let point = self.instance.in_tree(point);
        match self.kind() {
            Kind::Boxes => self.member.bounds().contains(Point(point)).then_some([0.0; 4]),
            Kind::Tetrahedra => {
                let corners: [DVec3; 4] = self.member.corners();
                let volumes = TETRAHEDRON.map(|face| {
                    let [a, b, c] = face.map(|corner| corners[usize::from(corner)]);
                    orient3d(a, b, c, point)
                });
                let whole: f64 = volumes.iter().sum();
                let is_held = whole != 0.0 && volumes.iter().all(|v| v * whole.signum() >= 0.0);
                is_held.then(|| volumes.map(|volume| volume / whole + 0.0))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn nearest(&self, point: DVec3) -> Nearest {
        if self.kind() != Kind::Triangles {
            return self.nearest_of_faces(point);
        }
        let spot = point_triangle(point, self.face(0));
        let [u, v, w] = spot.weights;
        let square = spot.point.distance_squared(point);
        Nearest { point: spot.point, square, weights: [u, v, w, 0.0], face: 0 }
    }

    fn nearest_of_faces(&self, point: DVec3) -> Nearest {
        let mut best = Nearest { point, square: f64::INFINITY, weights: [0.0; 4], face: 0 };
        for (face, corners) in self.faces().enumerate() {
            let spot = point_triangle(point, corners);
            let square = spot.point.distance_squared(point);
            if square < best.square {
                let weights = self.corner_weights(face, spot.weights);
                best = Nearest { point: spot.point, square, weights, face };
            }
        }
        self.holding(point).map_or(best, |weights| Nearest { point, square: 0.0, weights, ..best })
    }

    /// The weights of a face's corners, as weights of the element's. A box has zeros.
    pub fn corner_weights(&self, face: usize, on_face: [f64; 3]) -> [f64; 4] {
        let mut weights = [0.0; 4];
        if self.kind() != Kind::Boxes {
            for (corner, weight) in self.table()[face].into_iter().zip(on_face) {
                weights[usize::from(corner)] += weight;
            }
        }
        weights
    }

    /// The unit direction from `nearest` to `point`. Where the gap is no more than `rounding` and
    /// so has no direction, it is the face's normal, or failing that any.
    pub fn direction(&self, nearest: &Nearest, point: DVec3, rounding: f64) -> DVec3 {
        if nearest.square > rounding * rounding {
            return unit(point - nearest.point);
        }
        let [a, b, c] = self.face(nearest.face);
        match self.normal(nearest.face) {
            DVec3::ZERO => across(if a == b { c - a } else { b - a }),
            normal => normal,
        }
    }
}

/// A unit vector at right angles to `line`, which may be zero.
pub(super) fn across(line: DVec3) -> DVec3 {
    if line == DVec3::ZERO { DVec3::Z } else { unit(line).any_orthonormal_vector() }
}
