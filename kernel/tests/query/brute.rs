//! Answers that share no code with the kernel.

use glam::{BVec3, DMat3, DVec3};
use hewn_kernel::bvh::Kind;
use hewn_kernel::math::Ray;
use hewn_testkit::distance_to_triangle;

pub type Triangle = [DVec3; 3];

/// One element in the world, as the triangles of its surface.
pub struct Body {
    pub faces: Vec<Triangle>,
    pub is_solid: bool,
}

impl Body {
    pub fn new(kind: Kind, corners: &[DVec3], place: impl Fn(DVec3) -> DVec3) -> Self {
        let faces = match (kind, corners) {
            (Kind::Boxes, &[from, to]) => box_faces(from, to),
            (_, &[a, b, c, d]) => vec![[b, c, d], [a, c, d], [a, b, d], [a, b, c]],
            _ => vec![[0, 1, 2].map(|corner| corners[corner.min(corners.len() - 1)])],
        };
        let is_solid = faces.len() > 1;
        Self { faces: faces.into_iter().map(|face| face.map(&place)).collect(), is_solid }
    }

    pub fn centre(&self) -> DVec3 {
        self.faces.iter().flatten().sum::<DVec3>() / (3 * self.faces.len()) as f64
    }

    pub fn surface_distance(&self, point: DVec3) -> f64 {
        least(self.faces.iter().map(|&face| distance_to_triangle(point, face)))
    }

    /// Whether it is a solid, and no face is between its centre and `point`.
    pub fn holds(&self, point: DVec3) -> bool {
        let is_within = |&[a, b, c]: &Triangle| {
            let normal = (b - a).cross(c - a).normalize();
            let depth = normal.dot(self.centre() - a);
            depth.abs() > 1e-9 * a.distance(b) + 1e-11 * a.length()
                && normal.dot(point - a) / depth >= 0.0
        };
        self.is_solid && self.faces.iter().all(is_within)
    }

    pub fn distance(&self, point: DVec3) -> f64 {
        if self.holds(point) { 0.0 } else { self.surface_distance(point) }
    }

    pub fn distance_to_segment(&self, from: DVec3, to: DVec3) -> f64 {
        convex_minimum(|t| self.distance(from.lerp(to, t)))
    }

    /// The distance to `other`, or infinity if their boxes show it to be beyond `reach`.
    pub fn distance_to(&self, other: &Self, reach: f64) -> f64 {
        let ([low, high], [other_low, other_high]) = (self.bounds(), other.bounds());
        if (low - other_high).max(other_low - high).max_element() > reach {
            return f64::INFINITY;
        }
        let from_edges = |of: &Self, to: &Self| {
            let edges = of.faces.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
            least(edges.map(|(from, end)| to.distance_to_segment(from, end)))
        };
        from_edges(self, other).min(from_edges(other, self))
    }

    pub fn bounds(&self) -> [DVec3; 2] {
        let corners = || self.faces.iter().flatten().copied();
        [corners().fold(DVec3::MAX, DVec3::min), corners().fold(DVec3::MIN, DVec3::max)]
    }
}

impl From<Triangle> for Body {
    fn from(face: Triangle) -> Self {
        Self { faces: vec![face], is_solid: false }
    }
}

fn box_faces(from: DVec3, to: DVec3) -> Vec<Triangle> {
    let corner = |bits: u32| DVec3::select(BVec3::from([1, 2, 4].map(|b| bits & b != 0)), to, from);
    let sides = [(1, 2, 4), (2, 4, 1), (4, 1, 2)].into_iter().flat_map(|(across, u, v)| {
        [0, across].map(|at| [[at, at + u, at + u + v], [at, at + u + v, at + v]])
    });
    sides.flatten().map(|face| face.map(corner)).collect()
}

pub fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}

/// The least value of a convex function between 0 and 1, by golden sections.
fn convex_minimum(function: impl Fn(f64) -> f64) -> f64 {
    const SHORT: f64 = 0.381_966_011_250_105;
    let (mut near, mut far, mut best) = (0.0, 1.0, (SHORT, function(SHORT)));
    for _ in 0..56 {
        let t = best.0 + (far - best.0) * SHORT;
        match function(t) {
            value if value < best.1 => (near, best) = (best.0, (t, value)),
            _ => (near, far) = (t, near),
        }
    }
    best.1
}

/// The `t` at which a ray's line crosses a triangle, if that is `clearance` from its edges and not
/// at a grazing angle.
pub fn clear_crossing(ray: &Ray, [a, b, c]: Triangle, clearance: f64) -> Option<f64> {
    let normal = (b - a).cross(c - a).normalize();
    let t = normal.dot(a - ray.origin.0) / normal.dot(ray.direction.0);
    let is_clear = |(from, to): (DVec3, DVec3)| {
        DMat3::from_cols(normal, (to - from).normalize(), ray.at(t).0 - from).determinant()
            > clearance
    };
    let is_steep = normal.dot(ray.direction.0.normalize()).abs() > 1e-2;
    (is_steep && [(a, b), (b, c), (c, a)].into_iter().all(is_clear)).then_some(t)
}
