//! Area, volume, centre of mass and inertia.

use crate::Result;
use crate::math::Point;
use crate::memory::Arena;
use crate::view::{Mesh, TriangleMesh};
use glam::{DMat3, DVec3, Vec3Swizzles};

/// What a rigid-body solver needs of a solid whose density is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties {
    /// The volume, which is also the mass.
    pub volume: f64,
    /// The centre of mass, or the middle of the bounds if there is no volume.
    pub centre: Point,
    /// The inertia tensor about the centre of mass.
    pub inertia: DMat3,
}

/// The sum of the triangles' areas.
pub fn area(mesh: &TriangleMesh<'_>) -> f64 {
    (0..mesh.simplices().len()).fold(0.0, |sum, index| sum + size(mesh.corners(index)))
}

/// The volume of tetrahedra, inverted or not, or the volume within a closed surface of triangles,
/// which is negative if the surface is inside out.
pub fn volume<const N: usize>(mesh: &Mesh<'_, N>) -> f64 {
    let origin = local_origin(mesh);
    (0..mesh.simplices().len()).fold(0.0, |sum, i| sum + weight(mesh.corners(i), origin)) / 6.0
}

/// The mass properties of the solid that [`volume`] measures. They are as accurate far from the
/// origin as near it. A surface that is inside out gives a negative volume and inertia.
pub fn mass_properties<const N: usize>(mesh: &Mesh<'_, N>) -> MassProperties {
    let (origin, bounds) = (local_origin(mesh), mesh.bounds());
    let mut moments = Moments::default();
    for index in 0..mesh.simplices().len() {
        let corners = mesh.corners(index);
        moments.add(weight(corners, origin), corners.map(|corner| corner - origin));
    }
    if moments.weight == 0.0 {
        return MassProperties { volume: 0.0, centre: bounds.centre(), inertia: DMat3::ZERO };
    }
    // The clamp matters only where the volume is nothing but rounding error.
    let offset = moments.first / (4.0 * moments.weight);
    let offset = offset.clamp(bounds.min.0 - origin, bounds.max.0 - origin);
    let (volume, inertia) = (moments.weight / 6.0, moments.inertia_about(offset));
    MassProperties { volume, centre: Point(origin + offset), inertia }
}

/// Each vertex's equal share of the simplices around it: a volume for tetrahedra, an area for
/// triangles and a length for edges. No share is negative.
pub fn lumped_volumes<'a, const N: usize>(
    mesh: &Mesh<'_, N>,
    arena: &mut Arena<'a>,
) -> Result<&'a mut [f64]> {
    let count = mesh.positions().len();
    let shares = arena.run(|| lumped_volumes_scratch(count), |arena| arena.zeroed(count))?;
    for (index, simplex) in mesh.simplices().iter().enumerate() {
        let share = size(mesh.corners(index)) / N as f64;
        simplex.iter().for_each(|&vertex| shares[vertex as usize] += share);
    }
    Ok(shares)
}

/// The arena size that is enough for [`lumped_volumes`].
pub fn lumped_volumes_scratch(vertices: usize) -> usize {
    Arena::measure(|arena| arena.list::<f64>(vertices).map(drop))
}

/// A point of the solid. Measuring from it keeps the digits that a distant origin would cancel.
fn local_origin<const N: usize>(mesh: &Mesh<'_, N>) -> DVec3 {
    if mesh.simplices().is_empty() { DVec3::ZERO } else { mesh.corners(0)[0] }
}

/// The length, area or volume of a simplex.
#[inline(always)]
fn size<const N: usize>(corners: [DVec3; N]) -> f64 {
    match corners[..] {
        [a, b] => a.distance(b),
        [a, b, c] => (b - a).cross(c - a).length() / 2.0,
        [a, b, c, d] => (b - a).cross(c - a).dot(d - a).abs() / 6.0,
        _ => 0.0,
    }
}

/// Six times the volume of a tetrahedron, or of the signed cone from `origin` to a triangle.
#[inline(always)]
fn weight<const N: usize>(corners: [DVec3; N], origin: DVec3) -> f64 {
    const { assert!(N == 3 || N == 4, "only triangles and tetrahedra make a solid") };
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    match corners.get(3) {
        Some(&apex) => normal.dot(apex - corners[0]).abs(),
        None => normal.dot(corners[0] - origin),
    }
}

/// Integrals over tetrahedra, each short of a constant divisor.
#[derive(Default)]
struct Moments {
    /// Of 1, times 6.
    weight: f64,
    /// Of x, y and z, times 24.
    first: DVec3,
    /// Of xx, yy and zz, times 120.
    squares: DVec3,
    /// Of xy, yz and zx, times 120.
    products: DVec3,
}

impl Moments {
    /// Adds a tetrahedron. A corner that is left out is at the origin.
    #[inline(always)]
    fn add<const N: usize>(&mut self, weight: f64, corners: [DVec3; N]) {
        let sum = corners[1..].iter().fold(corners[0], |sum, &corner| sum + corner);
        self.weight += weight;
        self.first += weight * sum;
        self.squares += weight * corners.iter().fold(sum * sum, |all, &p| all + p * p);
        self.products += weight * corners.iter().fold(sum * sum.yzx(), |all, &p| all + p * p.yzx());
    }

    fn inertia_about(&self, centre: DVec3) -> DMat3 {
        let moment = self.weight / 6.0 * centre;
        let squares = self.squares / 120.0 - moment * centre;
        let [xy, yz, zx] = (moment * centre.yzx() - self.products / 120.0).to_array();
        let [xx, yy, zz] = (squares.yzx() + squares.zxy()).to_array();
        DMat3::from_cols_array_2d(&[[xx, xy, zx], [xy, yy, yz], [zx, yz, zz]])
    }
}
