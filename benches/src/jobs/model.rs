//! A surface with a tree from each library, and queries whose answers brute force gives.

use crate::Bench;
use crate::abi::*;
use crate::inputs::{File, Input};
use crate::peers::Native;
use glam::DVec3;
use hewn::*;
use hewn_testkit::shapes::bumpy_torus;
use hewn_testkit::{Rng, Surface, random_vec3};
use parry3d::math::Vector;
use parry3d::shape::TriMesh;
use std::cell::RefCell;
use std::ffi::c_void;
use std::ptr::null;

/// One of Hewn's trees, with its block.
pub struct Tree {
    pub tree: HewnTree,
    _block: Block,
}

impl Tree {
    pub fn new(positions: HewnCoords, triangles: HewnIndices) -> Self {
        let block = Block::new(hewn!(hewn_tree_size(
            HEWN_TREE_TRIANGLES,
            triangles.count,
            positions.scalar
        )));
        let tree = HewnTree { memory: block.memory(), size: block.size(), transform: null() };
        let scratch = Block::new(hewn!(hewn_tree_build_scratch(triangles.count, 0)));
        call!(hewn_tree_build(
            &tree,
            HEWN_TREE_TRIANGLES,
            &positions,
            &triangles,
            0,
            scratch.arena()
        ));
        Self { tree, _block: block }
    }
}

/// Embree's `RTCBuildQuality` and `RTCSceneFlags`.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings(u32, u32);

impl Settings {
    pub const LOW: Self = Self(0, 1);
    pub const MEDIUM: Self = Self(1, 0);
    pub const HIGH: Self = Self(2, 0);
    pub const WATERTIGHT: Self = Self(2, 4);
    pub const REFIT: Self = Self(3, 1);
}

pub struct Model {
    pub surface: Surface,
    pub points: Vec<[f32; 3]>,
    pub single: Tree,
    pub parry: RefCell<TriMesh>,
    embree: RefCell<Vec<(Settings, &'static Native, *mut c_void)>>,
    pub centre: DVec3,
    pub half_size: DVec3,
}

impl Model {
    pub fn new(surface: &Surface) -> Self {
        let (mut points, surface) =
            (surface.positions_f32(), surface.moved(|p| p.as_vec3().into()));
        // Embree reads 16 bytes at each.
        points.reserve(1);
        let vertices = points.iter().copied().map(Vector::from).collect();
        let parry = TriMesh::new(vertices, surface.triangles.clone()).expect("it has triangles");
        let bounds: HewnBounds = ask!(hewn_points_bounds(&coords(&points)));
        let (min, max) = (DVec3::from(bounds.min), DVec3::from(bounds.max));
        Self {
            single: Tree::new(coords(&points), indices(&surface.triangles)),
            parry: parry.into(),
            embree: RefCell::default(),
            centre: min.midpoint(max),
            half_size: (max - min) / 2.0,
            surface,
            points,
        }
    }

    /// Two generated models and the files. Each is made when it is reached.
    pub fn inputs(bench: &Bench) -> impl Iterator<Item = Input<Self>> + use<> {
        let small = Input::one("1k triangles", bumpy_torus(32, 16));
        let large = Input::one("100k", bumpy_torus(320, 157)).with_paths();
        let all = [small, large].into_iter().chain(bench.files.inputs(File::surface));
        all.map(|input| input.map(Self::new))
    }

    pub fn size(&self) -> usize {
        self.surface.triangles.len()
    }

    /// Embree's tree, which is built on first use.
    pub fn embree(&self, peers: &'static Native, settings: Settings) -> *mut c_void {
        let mut built = self.embree.borrow_mut();
        built.iter().find(|built| built.0 == settings).map(|built| built.2).unwrap_or_else(|| {
            let (at, of) = (self.points.as_ptr(), self.surface.triangles.as_ptr());
            let tree =
                peers.embree_create(at, self.points.len(), of, self.size(), settings.0, settings.1);
            built.push((settings, peers, tree));
            tree
        })
    }

    pub fn anywhere(&self, rng: &mut Rng) -> DVec3 {
        self.centre + random_vec3(rng) * self.half_size
    }

    pub fn eye(&self, direction: DVec3) -> DVec3 {
        self.centre + direction.normalize() * 2.0 * self.half_size.length()
    }

    /// The origin and direction of a ray from outside.
    pub fn random_ray(&self, rng: &mut Rng) -> [DVec3; 2] {
        let eye = self.eye(random_vec3(rng));
        [eye, self.anywhere(rng) - eye]
    }

    /// The `t` of a ray's first hit, by brute force.
    pub fn reach(&self, line: [DVec3; 2]) -> f64 {
        self.surface.corners().filter_map(|face| meeting(line, face)).fold(f64::INFINITY, f64::min)
    }
}

/// The `t` at which a ray meets a triangle.
pub fn meeting([origin, direction]: [DVec3; 2], corners: [DVec3; 3]) -> Option<f64> {
    let [a, b, c] = corners.map(|corner| corner - origin);
    let sides = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|n| n.dot(direction)));
    let t = a.dot(b.cross(c)) / sides.element_sum();
    (t >= 0.0 && (sides.min_element() >= 0.0 || sides.max_element() <= 0.0)).then_some(t)
}

impl Drop for Model {
    fn drop(&mut self) {
        self.embree.take().into_iter().for_each(|(_, peers, tree)| peers.embree_destroy(tree));
    }
}

pub fn single(point: DVec3) -> Vector {
    point.as_vec3().to_array().into()
}

pub fn ray([origin, direction]: [DVec3; 2]) -> HewnRay {
    let (origin, direction) = (origin.into(), direction.into());
    HewnRay { origin, direction, t_max: f64::INFINITY, ..HewnRay::default() }
}
