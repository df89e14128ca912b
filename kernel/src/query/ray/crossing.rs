//! The watertight test of a ray against a triangle.
//!
//! The corners are projected along the ray, each by itself, so all the triangles round a vertex see
//! it at one place. Exact signs in that plane then leave no gap between them.

use crate::bvh::power_of_two_below;
use crate::math::Ray;
use crate::math::predicates::{orient2d, orient3d};
use glam::{DVec2, DVec3};

/// 0, 1 or 2.
#[derive(Clone, Copy)]
pub(super) struct Axis(u8);

impl Axis {
    /// Clamping tells the compiler that the index needs no check.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0).min(2)
    }
}

/// The axes in their cyclic order, ending with that along which `ray` runs most.
#[inline(always)]
pub(super) fn axes(ray: &Ray) -> [Axis; 3] {
    // A table, because random rays would make branches unpredictable.
    static ORDERS: [[u8; 3]; 4] = [[1, 2, 0], [2, 0, 1], [0, 1, 2], [0, 1, 2]];
    let DVec3 { x, y, z } = ray.direction.0.abs();
    let [first, second, main] = ORDERS[2 * usize::from((z > x) & (z > y)) + usize::from(y > x)];
    [Axis(first), Axis(second), Axis(main)]
}

/// Where a ray meets a triangle or its border.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub t: f64,
    pub u: f64,
    pub v: f64,
    /// Whether it comes from the side from which the corners turn anticlockwise.
    pub enters: bool,
    /// Whether it would still meet the triangle if it were moved aside by next to nothing.
    pub counts: bool,
}

/// The view along a ray. Its vectors are in the order of `axes`.
pub(super) struct Sight {
    axes: [Axis; 3],
    origin: DVec3,
    /// The direction, scaled exactly to about length 1.
    heading: DVec3,
    /// The direction along the main axis.
    speed: f64,
    t_min: f64,
    pub t_max: f64,
}

impl Sight {
    #[inline(always)]
    pub fn new(ray: &Ray) -> Self {
        let axes @ [x, y, z] = axes(ray);
        let reordered = |v: &[f64; 3]| DVec3::new(v[x.index()], v[y.index()], v[z.index()]);
        let (origin, step) =
            (reordered(ray.origin.0.as_ref()), reordered(ray.direction.0.as_ref()));
        let heading = step * reciprocal_of_power(power_of_two_below(step.z));
        Self { axes, origin, heading, speed: step.z, t_min: ray.t_min, t_max: ray.t_max }
    }

    /// The crossing with the triangle that has `coordinate(corner, axis)`. `None` for a miss, which
    /// a ray in the triangle's plane always is.
    #[inline(always)]
    pub fn crossing(&self, coordinate: impl Fn(usize, usize) -> f64) -> Option<Crossing> {
        let ((a, az), (b, bz)) = (self.project(&coordinate, 0), self.project(&coordinate, 1));
        let (c, cz) = self.project(&coordinate, 2);
        // Rounding keeps the order of two products, so a difference that is not 0 has the right sign.
        let mut areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let mut counts = true;
        if !have_one_sign(areas) {
            (areas, counts) = on_border([a, b, c], areas)?;
        }
        let (area, depths) = (areas.element_sum(), DVec3::new(az, bz, cz));
        let enters = (area < 0.0) == (self.speed > 0.0);
        let mut t = areas.dot(depths) / area / self.speed;
        if !have_one_sign(depths) {
            let corners = [0, 1, 2].map(|corner| self.reordered(&coordinate, corner));
            t = with_exact_sign(t, corners, self.origin, enters);
        }
        let (u, v) = ((areas.y / area).abs(), (areas.z / area).abs());
        (self.t_min <= t && t <= self.t_max).then_some(Crossing { t, u, v, enters, counts })
    }

    #[inline(always)]
    fn reordered(&self, coordinate: &impl Fn(usize, usize) -> f64, corner: usize) -> DVec3 {
        let [x, y, z] = self.axes;
        DVec3::new(
            coordinate(corner, x.index()),
            coordinate(corner, y.index()),
            coordinate(corner, z.index()),
        )
    }

    /// Where a corner is seen, and its depth. Nothing is divided, so round numbers stay exact.
    #[inline(always)]
    fn project(&self, coordinate: &impl Fn(usize, usize) -> f64, corner: usize) -> (DVec2, f64) {
        let offset = self.reordered(coordinate, corner) - self.origin;
        (offset.truncate() * self.heading.z - self.heading.truncate() * offset.z, offset.z)
    }
}

/// Whether all are positive or all are negative. It is one test, since neither can be predicted.
#[inline(always)]
fn have_one_sign(numbers: DVec3) -> bool {
    numbers.min_element().max(-numbers.max_element()) > 0.0
}

/// Negates the exponent, which spares a division.
#[inline(always)]
fn reciprocal_of_power(power_of_two: f64) -> f64 {
    f64::from_bits(2 * 1f64.to_bits() - power_of_two.to_bits())
}

/// For a ray that is not clearly within the corners as they are seen: the areas with exact signs,
/// unless it misses, and whether it counts. Of the triangles at an edge or a vertex, it counts for
/// those that it would meet if it were nudged aside.
#[cold]
fn on_border([a, b, c]: [DVec2; 3], rough: DVec3) -> Option<(DVec3, bool)> {
    let are_mixed = |areas: DVec3| areas.min_element() < 0.0 && areas.max_element() > 0.0;
    let edges = (!are_mixed(rough)).then_some([(b, c), (c, a), (a, b)])?;
    let areas = DVec3::from(edges.map(|(from, to)| orient2d(from, to, DVec2::ZERO)));
    let is_anticlockwise = areas.element_sum() > 0.0;
    let owns = |(part, (from, to)): (f64, (DVec2, DVec2))| {
        part != 0.0 || ((from.y, to.x) > (to.y, from.x)) == is_anticlockwise
    };
    let counts = areas.to_array().into_iter().zip(edges).all(owns);
    (!are_mixed(areas) && areas != DVec3::ZERO).then_some((areas, counts))
}

/// Rounding must not move a triangle from just behind the origin to just ahead of it.
#[cold]
fn with_exact_sign(t: f64, [a, b, c]: [DVec3; 3], origin: DVec3, enters: bool) -> f64 {
    match orient3d(a, b, c, origin) {
        0.0 => 0.0,
        height if (height > 0.0) == enters => t.max(f64::MIN_POSITIVE),
        _ => t.min(-f64::MIN_POSITIVE),
    }
}
