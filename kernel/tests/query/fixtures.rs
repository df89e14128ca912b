//! Trees on the heap, and random inputs for them.

use crate::brute::Body;
use glam::{DAffine3, DMat3, DQuat, DVec3};
use hewn_kernel::Result;
use hewn_kernel::bvh::{Elements, Kind, Quality, Tree, TreeMut, build_scratch, tree_size};
use hewn_kernel::math::{Point, Transform};
use hewn_kernel::memory::Arena;
use hewn_kernel::query::Instance;
use hewn_kernel::view::{Coords, Mesh};
use hewn_testkit::{Rng, Surface, block, random_vec3};

pub const KINDS: [Kind; 5] =
    [Kind::Points, Kind::Segments, Kind::Triangles, Kind::Tetrahedra, Kind::Boxes];
pub const QUALITIES: [Quality; 2] = [Quality::High, Quality::Fast];

/// Elements that share no vertex, with a tree over them.
pub struct Soup {
    pub kind: Kind,
    pub points: Vec<DVec3>,
    pub is_single: bool,
    pub bytes: Vec<u8>,
}

impl Soup {
    pub fn new(kind: Kind, points: Vec<DVec3>, is_single: bool, quality: Quality) -> Self {
        let mut soup = Self { kind, points, is_single, bytes: Vec::new() };
        soup.with_elements(|elements, bytes| {
            *bytes = vec![0; tree_size(kind, elements.count(), elements.scalar())];
            let mut scratch = block(build_scratch(elements.count(), quality));
            TreeMut::build_in(&mut bytes[..], elements, quality, &mut Arena::new(&mut scratch))
                .unwrap();
        });
        soup
    }

    /// With either scalar and either quality.
    pub fn any(kind: Kind, points: Vec<DVec3>, rng: &mut Rng) -> Self {
        Self::new(kind, points, rng.bool(), QUALITIES[rng.usize(..2)])
    }

    pub fn of(surface: &Surface, rng: &mut Rng) -> Self {
        Self::any(Kind::Triangles, surface.corners().flatten().collect(), rng)
    }

    /// Up to 300 elements of mixed sizes in a region.
    pub fn random(kind: Kind, region: Region, rng: &mut Rng) -> Self {
        let element = |_| {
            let (centre, size) = (region.point(rng), region.size * 0.5 * rng.f64().powi(3));
            (0..kind.corners()).map(|_| centre + random_vec3(rng) * size).collect::<Vec<_>>()
        };
        let points = (0..region.count).flat_map(element).collect();
        Self::any(kind, points, rng)
    }

    pub fn refit(&mut self) {
        self.with_elements(|elements, bytes| {
            TreeMut::open(bytes).unwrap().refit(elements).unwrap()
        });
    }

    pub fn tree(&self) -> Tree<'_> {
        Tree::open(&self.bytes).unwrap()
    }

    pub fn elements(&self) -> impl Iterator<Item = (u32, &[DVec3])> + Clone {
        (0..).zip(self.points.chunks(self.kind.corners()))
    }

    /// Rounds the points as they are stored, and lends them as elements.
    fn with_elements(&mut self, work: impl FnOnce(&Elements<'_>, &mut Vec<u8>)) {
        let singles: Vec<[f32; 3]> = self.points.iter().map(|p| p.as_vec3().into()).collect();
        let doubles: Vec<[f64; 3]> = self.points.iter().map(|&p| p.into()).collect();
        let points = if self.is_single { Coords::new(&singles) } else { Coords::new(&doubles) };
        self.points = points.iter().map(DVec3::from).collect();
        let elements = match self.kind {
            Kind::Points => Elements::points(points),
            Kind::Segments => Mesh::soup(points).map(Elements::Segments),
            Kind::Triangles => Mesh::soup(points).map(Elements::Triangles),
            Kind::Tetrahedra => Mesh::soup(points).map(Elements::Tetrahedra),
            Kind::Boxes => Elements::boxes(points),
        };
        work(&elements.unwrap(), &mut self.bytes);
    }
}

/// A cube of any size from 1e-30 to 1e30, at the origin or far from it.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub centre: DVec3,
    pub size: f64,
    pub count: usize,
}

impl Region {
    pub fn random(rng: &mut Rng) -> Self {
        let size = [1.0, 1.0, 1e-30, 1e-12, 1e12, 1e30][rng.usize(..6)];
        let centre = random_vec3(rng) * size * [0.0, 1.0, 1e4][rng.usize(..3)];
        Self { centre, size, count: (300.0 * rng.f64().powi(2)) as usize }
    }

    /// A length below which brute force cannot tell.
    pub fn slack(&self) -> f64 {
        self.size * 1e-8
    }

    /// Half the time, any map that keeps the centre about where it is.
    pub fn transform(&self, rng: &mut Rng) -> Option<Transform> {
        let mut turn = || DMat3::from_quat(DQuat::from_scaled_axis(random_vec3(rng) * 2.0));
        let (first, second) = (turn(), turn());
        let scale = random_vec3(rng).map(|factor| factor + 0.4f64.copysign(factor));
        let matrix3 = if rng.bool() { first } else { first * DMat3::from_diagonal(scale) * second };
        let translation = self.centre - matrix3 * self.centre + random_vec3(rng) * 0.1 * self.size;
        rng.bool().then(|| Transform::from_affine(DAffine3 { matrix3, translation }).unwrap())
    }

    pub fn point(&self, rng: &mut Rng) -> DVec3 {
        self.centre + random_vec3(rng) * self.size
    }
}

/// A soup in the world.
pub struct Placed {
    pub soup: Soup,
    pub transform: Option<Transform>,
    pub bodies: Vec<Body>,
}

impl Placed {
    pub fn new(soup: Soup, transform: Option<Transform>) -> Self {
        let place = |point| transform.map_or(point, |transform| (transform * Point(point)).0);
        let bodies =
            soup.elements().map(|(_, corners)| Body::new(soup.kind, corners, place)).collect();
        Self { soup, transform, bodies }
    }

    /// A random soup, which half the time is turned, sheared, scaled and mirrored within its region.
    pub fn random(kind: Kind, region: Region, rng: &mut Rng) -> Self {
        Self::new(Soup::random(kind, region, rng), region.transform(rng))
    }

    pub fn query<T>(&self, query: impl FnOnce(Instance<'_>) -> T) -> T {
        query(Instance::new(&self.soup.tree(), self.transform.as_ref()))
    }
}

/// What a query visits, in order.
pub fn visited<T: Ord>(
    query: impl FnOnce(&mut dyn FnMut(T) -> Result<()>) -> Result<()>,
) -> Vec<T> {
    let mut found = listed(query);
    found.sort();
    found
}

pub fn listed<T>(query: impl FnOnce(&mut dyn FnMut(T) -> Result<()>) -> Result<()>) -> Vec<T> {
    let mut found = Vec::new();
    let mut keep = |item| {
        found.push(item);
        Ok(())
    };
    query(&mut keep).unwrap();
    found
}

/// Checks that `found` has each key once whose value is clearly below `limit`, and none whose value
/// is clearly above.
#[track_caller]
pub fn assert_within<K: Ord + std::fmt::Debug>(
    found: &[K],
    values: impl Iterator<Item = (K, f64)>,
    limit: f64,
    slack: f64,
) {
    assert!(found.is_sorted_by(|a, b| a < b));
    for (key, value) in values {
        let is_right = match found.binary_search(&key) {
            Ok(_) => value <= limit + slack,
            Err(_) => value > limit - slack,
        };
        assert!(is_right, "{key:?} is at {value:e}, and the limit is {limit:e}");
    }
}
