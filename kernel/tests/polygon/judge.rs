//! What makes a triangulation right.

use hewn_kernel::glam::DVec2;
use hewn_kernel::math::predicates::{incircle, orient2d};
use hewn_kernel::memory::Arena;
use hewn_kernel::polygon::{
    Facing, Outline, Points, fill_boundary, fill_boundary_scratch, triangulate, triangulate_scratch,
};
use hewn_kernel::view::{Coords, Indices};
use hewn_testkit::{Rng, block, random_vec3};
use std::collections::{BTreeMap, BTreeSet};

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

/// Fills within the guaranteed memory, and checks the border.
pub fn fill(points: &[DVec2], edges: &[[u32; 2]]) -> (Vec<[u32; 3]>, bool) {
    let mut block = block(fill_boundary_scratch(points.len(), edges.len()));
    let filled = fill_boundary(points, edges, &mut Arena::new(&mut block)).unwrap();
    assert_eq!(border(filled.triangles.iter().flat_map(sides)), border(edges.iter().copied()));
    (filled.triangles.to_vec(), filled.is_proper)
}

pub fn loops(lengths: &[u32]) -> Vec<[u32; 2]> {
    let mut edges = Vec::new();
    for &length in lengths {
        let first = edges.len() as u32;
        edges.extend((0..length).map(|k| [first + k, first + (k + 1) % length]));
    }
    edges
}

/// Fills any loops. Triangles that are said to be proper must have area, and not overlap within
/// `scale` of the origin.
pub fn judge_fill(points: &[DVec2], edges: &[[u32; 2]], scale: f64, rng: &mut Rng) {
    let (triangles, is_proper) = fill(points, edges);
    if is_proper {
        area(points, &triangles);
        for probe in (0..100).map(|_| random_vec3(rng).truncate() * scale) {
            let is_left =
                |&[a, b]: &[u32; 2]| orient2d(points[a as usize], points[b as usize], probe) > 0.0;
            assert!(triangles.iter().filter(|t| sides(t).iter().all(is_left)).count() <= 1);
        }
    }
}

/// An outline's points with its crossings, its edges and its triangles.
pub struct Solved {
    pub points: Vec<DVec2>,
    pub given: usize,
    pub edges: Vec<[DVec2; 2]>,
    pub triangles: Vec<[u32; 3]>,
}

pub fn solve(rings: &[Vec<DVec2>], inner: &[DVec2], constraints: &[[u32; 2]]) -> Solved {
    let (mut points, sizes) = ([&rings.concat(), inner].concat(), sizes(rings));
    let outline =
        Outline { constraints: Indices::new(constraints), ..Outline::new(flat(&points), &sizes) };
    let (given, promised) = (points.len(), triangulate_scratch(points.len(), constraints.len()));
    let mut block = block(promised + (16 << 20));
    let mut arena = Arena::new(&mut block);
    let found = triangulate(&outline, Facing::default(), &mut arena).unwrap();
    assert!(
        arena.peak() <= triangulate_scratch(given + 4 * found.crossings.len(), constraints.len())
    );
    for crossing in &*found.crossings {
        let [from, to] = crossing.between.map(|point| points[point as usize]);
        points.push(DVec2::from_slice(&crossing.position));
        let slack = 1e-9 * from.abs().max(to.abs()).max_element();
        assert!(from.lerp(to, crossing.along).distance(points[points.len() - 1]) <= slack);
    }
    let around = |ring: &Vec<DVec2>| -> Vec<_> {
        (0..ring.len()).map(|k| [ring[k], ring[(k + 1) % ring.len()]]).collect()
    };
    let edges = rings.iter().flat_map(around).collect();
    Solved { points, given, edges, triangles: found.triangles.to_vec() }
}

pub fn sizes(rings: &[Vec<DVec2>]) -> Vec<u32> {
    rings.iter().map(|ring| ring.len() as u32).collect()
}

impl Solved {
    pub fn area(&self) -> f64 {
        area(&self.points, &self.triangles)
    }

    fn at<const N: usize>(&self, simplex: [u32; N]) -> [DVec2; N] {
        simplex.map(|point| self.points[point as usize])
    }

    /// Checks the triangles against the even-odd rule, and against each other.
    pub fn judge(&self, constraints: &[[u32; 2]], scale: f64, rng: &mut Rng) {
        self.area();
        for probe in (0..40).map(|_| random_vec3(rng).truncate() * scale) {
            let is_left = |[a, b]: [DVec2; 2]| orient2d(a, b, probe) > 0.0;
            let passes = |&&[a, b]: &&[DVec2; 2]| {
                (a.y > probe.y) != (b.y > probe.y) && is_left([a, b]) == (b.y > a.y)
            };
            let covers = |t: &&[u32; 3]| sides(t).iter().all(|&side| is_left(self.at(side)));
            let cover = self.triangles.iter().filter(covers).count();
            assert_eq!(cover, self.edges.iter().filter(passes).count() % 2);
        }
        let used: BTreeSet<_> = self.triangles.iter().flatten().copied().collect();
        for &point in &used {
            let position = self.points[point as usize];
            assert!(!self.points[..point as usize].contains(&position), "{point} is a repeat");
            for [a, b] in self.triangles.iter().flat_map(sides).map(|side| self.at(side)) {
                let is_within = (a - position).dot(b - position) < 0.0;
                assert!(!is_within || orient2d(a, b, position) != 0.0, "a T-junction at {point}");
            }
        }
        let given = self.edges.iter().copied().chain(constraints.iter().map(|&edge| self.at(edge)));
        let is_given = |side: [u32; 2]| {
            let on =
                |[a, b]: [DVec2; 2], p: DVec2| orient2d(a, b, p).abs() <= 1e-12 * scale * scale;
            given
                .clone()
                .any(|edge| edge[0] != edge[1] && self.at(side).iter().all(|&p| on(edge, p)))
        };
        assert_delaunay(&self.points, &self.triangles, is_given);
        assert!(border(self.triangles.iter().flat_map(sides)).into_keys().all(is_given));
    }
}
