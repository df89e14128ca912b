//! The differential geometry at a hit, a ray's footprint there, and the rays that leave it.

use super::Hit;
use crate::math::{Normal, Point, Ray, RayDifferential, Transform, Vector};
use crate::query::{SLOP, checked_point, element::across, unit};
use crate::shape::closest::face_normal;
use crate::view::{Coords, Indices};
use crate::{Element, Error, ErrorKind, Result};
use glam::{DMat2, DMat3, DVec2, DVec3};

/// How many errors a spawned ray keeps from the triangle's edges. It then starts on the right side
/// of each neighbour too, unless the two fold to within a degree.
const EDGE_CLEARANCE: f64 = 128.0;

/// The mesh of a tree of triangles, with what its vertices carry. Only what a hit reads is checked.
#[derive(Clone, Copy, Debug)]
pub struct Patch<'a> {
    /// The positions that the tree was last given.
    pub positions: Coords<'a>,
    /// The triangles.
    pub triangles: Indices<'a>,
    /// A normal for each vertex. Without them the surface is flat.
    pub normals: Option<Coords<'a>>,
    /// A UV for each vertex. Without them, `u` and `v` are the hit's own.
    pub uvs: Option<Coords<'a, 2>>,
}

/// The surface at a hit, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceHit {
    /// The point.
    pub position: Point,
    /// How far the point can be from the triangle along each axis.
    pub error: Vector,
    /// The point, moved a few errors away from the triangle's edges. Spawned rays start beside it.
    pub anchor: Point,
    /// The surface's parameters there.
    pub uv: DVec2,
    /// dp/du and dp/dv. Where the UVs have no area, any two unit tangents at right angles.
    pub tangents: [Vector; 2],
    /// The unit normal of the triangle.
    pub normal: Normal,
    /// The unit normal interpolated from the vertices, or else that of the triangle.
    pub shading_normal: Normal,
    /// dn/du and dn/dv of the shading normal.
    pub normal_derivatives: [Vector; 2],
    /// The triangle.
    pub element: u32,
}

/// How far a hit moves from one sample to the next, in x and in y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// dp/dx and dp/dy.
    pub position: [Vector; 2],
    /// d(u, v)/dx and d(u, v)/dy.
    pub uv: [DVec2; 2],
}

impl Patch<'_> {
    /// The surface at a hit on the instance that has this mesh and `transform`, in constant time.
    pub fn surface(&self, hit: &Hit, transform: Option<&Transform>) -> Result<SurfaceHit> {
        let vertices = self.vertices(hit)?;
        let weights = DVec3::new(1.0 - hit.u - hit.v, hit.u, hit.v);
        let transform = *transform.unwrap_or(&Transform::IDENTITY);
        let own = gathered("positions", self.positions, vertices)?.map(DVec3::from);
        let corners @ [a, b, c] = own.map(|corner| (transform * Point(corner)).0);
        let position = checked_point("hit", Point(a + (b - a) * hit.u + (c - a) * hit.v))?;
        let error = checked_point("transform", Point(error_bound(own, &transform)))?;
        let normal = match unit((transform * Normal(unit(face_normal(own)))).0) {
            DVec3::ZERO => across(b - a),
            normal => normal,
        };

        let uvs = self.uvs.map(|uvs| gathered("uvs", uvs, vertices)).transpose()?;
        let [p, q, r] = uvs.unwrap_or([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]).map(DVec2::from);
        let along_uv = derivative(DMat2::from_cols(q - p, r - p));
        let flat = <[DVec3; 2]>::from(normal.any_orthonormal_pair()).map(Vector);

        let normals = self.normals.map(|normals| gathered("normals", normals, vertices));
        let normals = normals.transpose()?.map(|all| all.map(|n| (transform * Normal::from(n)).0));
        let (shading, bends) = shade(normals, weights).unwrap_or((normal, [DVec3::ZERO; 2]));
        Ok(SurfaceHit {
            position: Point(position),
            error: Vector(error),
            anchor: Point(anchor(corners, weights, error.length())),
            uv: p + (q - p) * hit.u + (r - p) * hit.v,
            tangents: along_uv([b - a, c - a]).unwrap_or(flat),
            normal: Normal(normal),
            shading_normal: Normal(shading),
            normal_derivatives: along_uv(bends).unwrap_or_default(),
            element: hit.element,
        })
    }

    fn vertices(&self, hit: &Hit) -> Result<[u32; 3]> {
        let triangle = hit.element as usize;
        if triangle >= self.triangles.len() {
            return Err(ABSENT.about("hit").at(Element::Triangle, triangle));
        }
        Ok(self.triangles.get(triangle))
    }
}

const ABSENT: Error = Error::new(ErrorKind::IndexOutOfRange, "does not exist");

fn gathered<const N: usize>(
    name: &'static str,
    values: Coords<'_, N>,
    vertices: [u32; 3],
) -> Result<[[f64; N]; 3]> {
    for vertex in vertices.map(|vertex| vertex as usize) {
        let check = || values.range(vertex..vertex + 1).check_coordinates();
        let outcome = if vertex < values.len() { check() } else { Err(ABSENT) };
        outcome.map_err(|error| error.about(name).at(Element::Vertex, vertex))?;
    }
    Ok(vertices.map(|vertex| values.get(vertex as usize)))
}

/// It covers interpolating and transforming the point, and taking a ray from it back again.
fn error_bound([a, b, c]: [DVec3; 3], transform: &Transform) -> DVec3 {
    let (forward, backward) = (*transform.affine(), *transform.inverse().affine());
    let size = (b - a).abs().max((c - a).abs()).max_element();
    let own = a.abs().max(b.abs()).max(c.abs()) + size;
    let world = forward.matrix3.abs() * own + forward.translation.abs();
    forward.matrix3.abs() * (backward.matrix3.abs() * world) * (SLOP / 4.0)
}

/// The point with these weights, once each is large enough to keep clear of its edge.
fn anchor([a, b, c]: [DVec3; 3], weights: DVec3, error: f64) -> DVec3 {
    let edges = DVec3::new(b.distance(c), c.distance(a), a.distance(b));
    let per_length = EDGE_CLEARANCE * error / (b - a).cross(c - a).length();
    let least = (edges * per_length).map(|weight| weight.min(1.0));
    let weights = weights.max(least);
    a + ((b - a) * weights.y + (c - a) * weights.z) / weights.element_sum()
}

/// Turns the changes of a value along two edges into its changes along u and v.
fn derivative(uv_edges: DMat2) -> impl Fn([DVec3; 2]) -> Option<[Vector; 2]> {
    let DMat2 { x_axis: p, y_axis: q } = uv_edges;
    let area = p.perp_dot(q);
    let has_area = area.abs() > SLOP * (p.x * q.y).abs();
    move |[first, second]| {
        let changes = [first * q.y - second * p.y, second * p.x - first * q.x].map(|v| v / area);
        (has_area && changes.iter().all(|change| change.is_finite())).then(|| changes.map(Vector))
    }
}

/// The interpolated unit normal, and its changes along the two edges from the first corner.
fn shade(normals: Option<[DVec3; 3]>, weights: DVec3) -> Option<(DVec3, [DVec3; 2])> {
    let [a, b, c] = normals?.map(unit);
    let sum = DMat3::from_cols(a, b, c) * weights;
    let normal = sum.try_normalize()?;
    let turn = |change: DVec3| change.reject_from_normalized(normal) / sum.length();
    Some((normal, [turn(b - a), turn(c - a)]))
}

impl SurfaceHit {
    /// A ray that leaves the surface on the side that `direction` points to, and cannot hit this
    /// point again.
    pub fn spawn(&self, direction: Vector) -> Ray {
        let clearance = 2.0 * self.normal.0.abs().dot(self.error.0);
        Ray::new(self.anchor + Vector(self.normal.facing(direction).0) * clearance, direction)
    }

    /// As [`spawn`](Self::spawn), but the ray reaches `target` at `t = 1` and ends there.
    pub fn spawn_to(&self, target: Point) -> Ray {
        let origin = self.spawn(target - self.anchor).origin;
        Ray { t_max: 1.0, ..Ray::new(origin, target - origin) }
    }

    /// Where the x and y rays meet the tangent plane. `None` if either runs along it.
    pub fn footprint(&self, rays: &RayDifferential) -> Option<Footprint> {
        let step = |k: usize| {
            let (offset, direction) = (rays.origins[k] - self.position, rays.directions[k]);
            offset - direction * (self.normal.dot(offset) / self.normal.dot(direction))
        };
        let [du, dv] = self.tangents.map(|tangent| tangent.0);
        let area = du.cross(dv).dot(self.normal.0);
        let duals = [dv.cross(self.normal.0) / area, self.normal.0.cross(du) / area];
        let position = [step(0), step(1)];
        let uv = position.map(|step| DVec2::from(duals.map(|dual| dual.dot(step.0))));
        uv.iter().all(|uv| uv.is_finite()).then_some(Footprint { position, uv })
    }
}
