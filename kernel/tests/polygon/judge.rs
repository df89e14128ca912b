//! What makes a triangulation right.

use hewn_kernel::glam::DVec2;
use hewn_kernel::math::predicates::{incircle, orient2d};
use hewn_kernel::polygon::Points;
use hewn_kernel::view::Coords;
use std::collections::BTreeMap;

pub fn sides(&[a, b, c]: &[u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// How much more often each edge is used upwards than downwards, where that is not zero.
pub fn border(edges: impl IntoIterator<Item = [u32; 2]>) -> BTreeMap<[u32; 2], i32> {
    let mut uses = BTreeMap::new();
    for [a, b] in edges {
        *uses.entry([a.min(b), a.max(b)]).or_default() += b.cmp(&a) as i32;
    }
    uses.retain(|_, balance| *balance != 0);
    uses
}

/// The area of triangles that must all turn anticlockwise.
pub fn area(points: &[DVec2], triangles: &[[u32; 3]]) -> f64 {
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| points[vertex as usize]);
        assert!(orient2d(a, b, c) > 0.0, "{triangle:?} has no area");
        (b - a).perp_dot(c - a) / 2.0
    };
    triangles.iter().map(area).sum()
}

/// Checks that no side is used twice, and that each inner edge but the `fixed` ones is Delaunay.
pub fn assert_delaunay(points: &[DVec2], triangles: &[[u32; 3]], fixed: impl Fn([u32; 2]) -> bool) {
    let mut apexes = BTreeMap::new();
    for &[a, b, c] in triangles {
        for (side, apex) in [([a, b], c), ([b, c], a), ([c, a], b)] {
            assert!(apexes.insert(side, apex).is_none(), "{side:?} is used twice");
        }
    }
    for (&[a, b], &c) in &apexes {
        if let Some(&d) = apexes.get(&[b, a]) {
            let [p, q, r, s] = [a, b, c, d].map(|vertex| points[vertex as usize]);
            assert!(incircle(p, q, r, s) <= 0.0 || fixed([a, b]), "{a}-{b} is not Delaunay");
        }
    }
}

pub fn flat(points: &[DVec2]) -> Points<'_> {
    Points::Flat(Coords::new(bytemuck::cast_slice::<_, [f64; 2]>(points)))
}
