//! Trees and their queries beside parry3d. `HEWN_MESHES` may name a folder of OBJ files to time too.

use criterion::{Criterion, Throughput};
use glam::{DQuat, DVec3};
use hewn::*;
use hewn_benches::{arena, buffer, c_call, coords, indices, quick};
use hewn_testkit::{Rng, Surface, block, random_vec3, shapes};
use parry3d::math::{Pose, Vector};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::details::intersection_test_support_map_support_map as triangles_meet;
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::TriMesh;
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::ptr::null;

const CAMERA_SIDE: usize = 192;
const RANDOM_RAYS: usize = 1 << 15;
const POINTS: usize = 1 << 12;

type Job<'j> = (&'j str, &'j mut dyn FnMut());

/// A built tree, with its block.
struct Built {
    tree: HewnTree,
    _block: Box<[MaybeUninit<u8>]>,
}

impl Built {
    fn new(positions: &HewnCoords, triangles: &HewnIndices) -> Self {
        let size = hewn_tree_size(HEWN_TREE_TRIANGLES, triangles.count, positions.scalar);
        let mut block = block(size);
        let tree = HewnTree { memory: block.as_mut_ptr().cast(), size, transform: null() };
        let built = Self { tree, _block: block };
        built.builder(positions, triangles, HEWN_BUILD_QUALITY)();
        built
    }

    fn builder(&self, positions: &HewnCoords, triangles: &HewnIndices, build: u32) -> impl FnMut() {
        let mut scratch = block(hewn_tree_build_scratch(triangles.count, build));
        move || {
            let (kind, arena) = (HEWN_TREE_TRIANGLES, &mut arena(&mut scratch));
            c_call!(hewn_tree_build(&self.tree, kind, positions, triangles, build, arena));
        }
    }
}

/// One surface, as each library takes it.
struct Model {
    name: String,
    surface: Surface,
    single: Built,
    double: Built,
    parry: TriMesh,
    centre: DVec3,
    half_size: DVec3,
}

impl Model {
    fn new(name: &str, surface: Surface) -> Self {
        let (positions, triangles) = (surface.positions_f32(), indices(&surface.triangles));
        let single = Built::new(&coords(&positions), &triangles);
        let double = Built::new(&coords(&surface.positions), &triangles);
        let vertices = positions.into_iter().map(Vector::from).collect();
        let parry = TriMesh::new(vertices, surface.triangles.clone()).unwrap();
        let mut bounds = HewnBounds::default();
        c_call!(hewn_tree_bounds(&mut bounds, &single.tree));
        let (min, max) = (DVec3::from(bounds.min), DVec3::from(bounds.max));
        let (centre, half_size) = (min.midpoint(max), (max - min) / 2.0);
        Self { name: name.into(), surface, single, double, parry, centre, half_size }
    }

    fn race(&self, criterion: &mut Criterion, case: &str, elements: usize, jobs: &mut [Job]) {
        let mut group = criterion.benchmark_group(format!("{}/{case}", self.name));
        group.throughput(Throughput::Elements(elements as u64));
        for (name, job) in jobs {
            group.bench_function(*name, |bencher| bencher.iter(&mut *job));
        }
    }

    fn anywhere(&self, rng: &mut Rng) -> DVec3 {
        self.centre + random_vec3(rng) * self.half_size
    }

    fn eye(&self, direction: DVec3) -> DVec3 {
        self.centre + direction.normalize() * 2.0 * self.half_size.length()
    }

    /// The origin and direction of the ray of one pixel, row by row.
    fn camera(&self, pixel: usize) -> [DVec3; 2] {
        let (back, right) = (DVec3::new(0.48, 0.6, 0.64), DVec3::new(0.8, 0.0, -0.6));
        let [x, y] =
            [pixel % CAMERA_SIDE, pixel / CAMERA_SIDE].map(|k| k as f64 / CAMERA_SIDE as f64);
        [self.eye(back), (right * (x - 0.5) + back.cross(right) * (y - 0.5)) * 0.6 - back]
    }
}

fn single(point: DVec3) -> Vector {
    point.as_vec3().to_array().into()
}

fn building(criterion: &mut Criterion, model: &Model) {
    let (points, triangles) = (model.surface.positions_f32(), &model.surface.triangles);
    let (positions, simplices) = (coords(&points), indices(triangles));
    let built = Built::new(&positions, &simplices);
    let parry = |strategy| {
        let boxes = model.parry.triangles().map(|triangle| triangle.local_aabb());
        black_box(Bvh::from_iter(strategy, boxes.enumerate()));
    };
    model.race(
        criterion,
        "build",
        triangles.len(),
        &mut [
            ("hewn", &mut built.builder(&positions, &simplices, HEWN_BUILD_QUALITY)),
            ("hewn fast", &mut built.builder(&positions, &simplices, HEWN_BUILD_FAST)),
            ("parry", &mut || parry(BvhBuildStrategy::Binned)),
            ("parry ploc", &mut || parry(BvhBuildStrategy::Ploc)),
        ],
    );

    let records: Vec<_> = points.iter().map(|&[x, y, z]| [x, y, z, 0., 0., 0., 0., 0.]).collect();
    let narrow: Vec<_> = triangles.iter().map(|corners| corners.map(|v| v as u16)).collect();
    let narrow = if points.len() <= 1 << 16 { indices(&narrow) } else { simplices };
    let (tree, mut parry) = (&model.single.tree, model.parry.clone());
    let interleaved = HewnCoords { stride: size_of::<[f32; 8]>(), ..coords(&records) };
    let doubles = coords(&model.surface.positions);
    model.race(
        criterion,
        "refit",
        triangles.len(),
        &mut [
            ("hewn", &mut || c_call!(hewn_tree_refit(tree, &positions, &simplices))),
            ("hewn interleaved u16", &mut || c_call!(hewn_tree_refit(tree, &interleaved, &narrow))),
            ("hewn f64", &mut || {
                c_call!(hewn_tree_refit(&model.double.tree, &doubles, &simplices))
            }),
            ("parry", &mut || parry.update_vertices(|_| {})),
        ],
    );
}

fn rays(criterion: &mut Criterion, model: &Model, case: &str, lines: Vec<[DVec3; 2]>) {
    let ray = |&[origin, direction]: &[DVec3; 2]| {
        let (origin, direction) = (origin.into(), direction.into());
        HewnRay { origin, direction, t_max: f64::INFINITY, ..HewnRay::default() }
    };
    let rays: Vec<_> = lines.iter().map(ray).collect();
    let parry_rays: Vec<_> = lines.iter().map(|&[o, d]| Ray::new(single(o), single(d))).collect();
    let batch = |built: &Built| {
        let (tree, rays, mut hits) = (built.tree, &rays, vec![HewnHit::default(); rays.len()]);
        move || c_call!(hewn_tree_first_hits(hits.as_mut_ptr(), &tree, rays.as_ptr(), rays.len()))
    };
    let (tree, mut hit, mut flags) = (&model.single.tree, HewnHit::default(), vec![0; rays.len()]);
    let parry = |ray| _ = black_box(model.parry.cast_local_ray(ray, f32::MAX, true));
    model.race(
        criterion,
        case,
        rays.len(),
        &mut [
            ("hewn", &mut || {
                rays.iter().for_each(|ray| c_call!(hewn_tree_first_hit(&mut hit, tree, ray)))
            }),
            ("hewn batch", &mut batch(&model.single)),
            ("hewn batch f64", &mut batch(&model.double)),
            ("hewn any", &mut || {
                c_call!(hewn_tree_any_hits(flags.as_mut_ptr(), tree, rays.as_ptr(), rays.len()))
            }),
            ("parry", &mut || parry_rays.iter().for_each(parry)),
        ],
    );
}

fn points(criterion: &mut Criterion, model: &Model, case: &str, points: Vec<DVec3>) {
    let (tree, step) = (&model.single.tree, model.half_size * 0.02);
    let each = |query: &dyn Fn(*const f64)| points.iter().for_each(|p| query(p.as_ref().as_ptr()));
    let closest = |point| {
        c_call!(hewn_tree_closest_point(&mut HewnClosest::default(), tree, point, f64::INFINITY))
    };
    let signed = |point| {
        c_call!(hewn_tree_signed_distance(
            &mut HewnClosest::default(),
            tree,
            point,
            f64::INFINITY,
            0
        ))
    };
    let sweep = |&from: &DVec3| {
        let ([from, to], contact) =
            ([from, from + step].map(|p| p.to_array()), &mut HewnContact::default());
        c_call!(hewn_tree_sweep_sphere(
            &mut 0.0,
            contact,
            tree,
            from.as_ptr(),
            to.as_ptr(),
            step.length()
        ));
    };
    let parry =
        |&point: &DVec3| _ = black_box(model.parry.project_local_point(single(point), false));
    model.race(
        criterion,
        case,
        points.len(),
        &mut [
            ("hewn", &mut || each(&closest)),
            ("hewn signed", &mut || each(&signed)),
            ("hewn sweep", &mut || points.iter().for_each(sweep)),
            ("parry", &mut || points.iter().for_each(parry)),
        ],
    );
}

fn pairs(criterion: &mut Criterion, model: &Model) {
    let turn = DQuat::from_axis_angle(DVec3::new(1.0, 2.0, 3.0).normalize(), 0.5);
    let other = Model::new("", model.surface.moved(|p| model.centre + turn * (p - model.centre)));
    let room = 4 * model.surface.triangles.len();
    let pairs = |other: *const HewnTree| {
        let (mut pairs, mut scratch) =
            (vec![[0u32; 2]; room], block(hewn_tree_pairs_scratch(room)));
        move || {
            let (pairs, arena) = (&mut buffer(&mut pairs), &mut arena(&mut scratch));
            c_call!(hewn_tree_pairs(pairs, &model.single.tree, other, 0.0, arena));
        }
    };
    let mut contacts = vec![HewnContact::default(); room];
    let mut scratch = block(hewn_tree_contacts_scratch(room));
    model.race(
        criterion,
        "overlap",
        model.surface.triangles.len(),
        &mut [
            ("hewn", &mut pairs(&other.single.tree)),
            ("hewn self", &mut pairs(null())),
            ("hewn contacts", &mut || {
                let (contacts, arena) = (&mut buffer(&mut contacts), &mut arena(&mut scratch));
                c_call!(hewn_tree_contacts(
                    contacts,
                    &model.single.tree,
                    &other.single.tree,
                    0.0,
                    arena
                ));
            }),
            ("parry", &mut || {
                let (a, b) = (&model.parry, &other.parry);
                let near = a.bvh().leaf_pairs(b.bvh(), |a, b| a.intersects(b));
                let meet = |&(i, j): &(u32, u32)| {
                    triangles_meet(&Pose::IDENTITY, &a.triangle(i), &b.triangle(j))
                };
                black_box(near.filter(meet).count());
            }),
        ],
    );
}

/// The OBJ files in the folder that `HEWN_MESHES` names.
fn files() -> Vec<(String, Surface)> {
    let folder = std::env::var_os("HEWN_MESHES").map(|path| std::fs::read_dir(path).unwrap());
    let mut paths: Vec<_> = folder.into_iter().flatten().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "obj"));
    paths.sort();
    let options = tobj::LoadOptions { triangulate: true, ..tobj::LoadOptions::default() };
    let load = |path: &std::path::PathBuf| {
        let parts = tobj::load_obj(path, &options).unwrap().0;
        let triangles = parts.iter().flat_map(|tobj::Model { mesh, .. }| {
            let corner =
                |v: u32| glam::Vec3::from_slice(&mesh.positions[3 * v as usize..]).as_dvec3();
            mesh.indices.as_chunks().0.iter().map(move |triangle| triangle.map(corner))
        });
        (path.file_stem().unwrap().display().to_string(), Surface::from_corners(triangles))
    };
    paths.iter().map(load).collect()
}

fn main() {
    let criterion = &mut quick().configure_from_args();
    let made = [("1k", shapes::bumpy_torus(32, 16)), ("100k", shapes::bumpy_torus(320, 157))];
    for (name, surface) in made.map(|(name, torus)| (name.into(), torus)).into_iter().chain(files())
    {
        let (model, rng) = (&Model::new(&name, surface), &mut Rng::with_seed(1));
        building(criterion, model);
        let random = |_| {
            let eye = model.eye(random_vec3(rng));
            [eye, model.anywhere(rng) - eye]
        };
        rays(criterion, model, "random rays", (0..RANDOM_RAYS).map(random).collect());
        let pixels = 0..CAMERA_SIDE * CAMERA_SIDE;
        rays(criterion, model, "camera rays", pixels.map(|pixel| model.camera(pixel)).collect());
        points(criterion, model, "any points", (0..POINTS).map(|_| model.anywhere(rng)).collect());
        let near = |_| {
            let vertex = DVec3::from(*rng.choice(&model.surface.positions).unwrap());
            vertex + random_vec3(rng) * 0.01 * model.half_size.length()
        };
        points(criterion, model, "near points", (0..POINTS).map(near).collect());
        pairs(criterion, model);
    }
}
