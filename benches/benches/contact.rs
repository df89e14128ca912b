//! Contacts, distances and rays of shapes, and bounding volumes, beside parry3d.

use criterion::{Criterion, Throughput};
use glam::DVec3;
use hewn::*;
use hewn_benches::{arena, buffer, c_call, coords, indices, quick};
use hewn_kernel::math::{Normal, Point, Vector};
use hewn_kernel::shape::Shape;
use hewn_testkit::{Rng, block, random_vec3, shapes};
use parry3d::bounding_volume::details::point_cloud_bounding_sphere;
use parry3d::math::{Pose, Vector as Single};
use parry3d::query::{Ray, contact};
use parry3d::shape::{SharedShape, TriMesh, Triangle};
use std::hint::black_box;
use std::ptr::null;

/// Inputs to a case: enough that the processor cannot learn their branches.
const SAMPLES: usize = 4096;
const MARGIN: f64 = 0.05;
const KINDS: [&str; 5] = ["half-plane", "sphere", "capsule", "cylinder", "box"];

fn single(point: DVec3) -> Single {
    Single::from_array(point.as_vec3().to_array())
}

/// The same solid for each library.
struct Solid {
    hewn: HewnShape,
    parry: SharedShape,
    pose: Pose,
}

impl Solid {
    fn new(kind: &str, centre: DVec3, size: f64) -> Self {
        let (at, up, half) = (Point(centre), Vector::Y * size, size as f32);
        let (hewn, parry) = match kind {
            "half-plane" => {
                (Shape::half_plane(at, Normal(DVec3::Y)), SharedShape::halfspace(Single::Y))
            }
            "sphere" => (Shape::sphere(at, size), SharedShape::ball(half)),
            "capsule" => {
                (Shape::capsule(at - up, at + up, size), SharedShape::capsule_y(half, half))
            }
            "cylinder" => {
                (Shape::cylinder(at - up, at + up, size), SharedShape::cylinder(half, half))
            }
            _ => (
                Shape::cuboid(at, Vector(DVec3::splat(size))),
                SharedShape::cuboid(half, half, half),
            ),
        };
        Self { hewn: hewn.unwrap().into(), parry, pose: Pose::from_translation(single(centre)) }
    }

    fn parry_contact(&self, pose: &Pose, other: &dyn parry3d::shape::Shape) -> bool {
        black_box(contact(pose, other, &self.pose, &*self.parry, MARGIN as f32)).unwrap().is_some()
    }
}

fn compare<T>(
    criterion: &mut Criterion,
    name: &str,
    inputs: &[T],
    mut hewn: impl FnMut(&T),
    mut parry: impl FnMut(&T),
) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(inputs.len() as u64));
    group.bench_function("hewn", |bencher| bencher.iter(|| inputs.iter().for_each(&mut hewn)));
    group.bench_function("parry", |bencher| bencher.iter(|| inputs.iter().for_each(&mut parry)));
}

fn one_shape(criterion: &mut Criterion, kind: &str, rng: &mut Rng) {
    let solid = Solid::new(kind, DVec3::ZERO, 0.5);
    let (mut found, mut surface) = (HewnContact::default(), HewnSurfacePoint::default());
    let triangles: Vec<[DVec3; 3]> = (0..SAMPLES)
        .map(|_| [random_vec3(rng); 3].map(|centre| centre + 0.3 * random_vec3(rng)))
        .collect();
    compare(
        criterion,
        &format!("triangle/{kind}"),
        &triangles,
        |corners| {
            c_call!(hewn_simplex_contact(
                &mut found,
                corners.as_ptr().cast(),
                3,
                &solid.hewn,
                MARGIN
            ))
        },
        |corners| _ = solid.parry_contact(&Pose::IDENTITY, &Triangle::from(corners.map(single))),
    );
    for round in ["sphere", "capsule"] {
        let others: Vec<_> =
            (0..SAMPLES).map(|_| Solid::new(round, random_vec3(rng), 0.2)).collect();
        compare(
            criterion,
            &format!("{round}/{kind}"),
            &others,
            |other| c_call!(hewn_shape_contact(&mut found, &other.hewn, &solid.hewn, MARGIN)),
            |other| _ = solid.parry_contact(&other.pose, &*other.parry),
        );
    }
    compare(
        criterion,
        &format!("closest/{kind}"),
        &triangles,
        |[point, ..]| {
            c_call!(hewn_shape_closest_point(&mut surface, &solid.hewn, point.as_ref().as_ptr()))
        },
        |&[point, ..]| _ = black_box(solid.parry.project_point(&solid.pose, single(point), false)),
    );
    compare(
        criterion,
        &format!("ray/{kind}"),
        &triangles,
        |&[from, to, _]| {
            let (origin, direction) = (from.into(), (to - from).into());
            let ray = HewnRay { origin, direction, t_min: 0.0, t_max: f64::INFINITY, time: 0.0 };
            c_call!(hewn_shape_first_hit(&mut surface, &solid.hewn, &ray));
        },
        |&[from, to, _]| {
            let ray = Ray::new(single(from), single(to - from));
            black_box(solid.parry.cast_ray_and_get_normal(&solid.pose, &ray, f32::MAX, false));
        },
    );
}

/// Every contact of a small tool that rests on a mesh of 20,000 triangles.
fn tools(criterion: &mut Criterion, rng: &mut Rng) {
    let surface = shapes::bumpy_torus(200, 50);
    let (positions, count) = (surface.positions_f32(), surface.triangles.len());
    let mut memory = block(hewn_tree_size(HEWN_TREE_TRIANGLES, count, HEWN_F32));
    let mut scratch =
        block(hewn_tree_build_scratch(count, 0).max(hewn_tree_contacts_scratch(count)));
    let tree =
        HewnTree { memory: memory.as_mut_ptr().cast(), size: memory.len(), transform: null() };
    let (mesh, scratch) =
        ((coords(&positions), indices(&surface.triangles)), &mut arena(&mut scratch));
    c_call!(hewn_tree_build(&tree, HEWN_TREE_TRIANGLES, &mesh.0, &mesh.1, 0, scratch));
    let vertices = positions.iter().map(|&at| Single::from_array(at)).collect();
    let parry = TriMesh::new(vertices, surface.triangles.clone()).unwrap();
    let mut contacts = vec![HewnContact::default(); count];
    for kind in &KINDS[1..] {
        let mut on_surface = || rng.choice(&positions).unwrap().map(f64::from).into();
        let tools: Vec<_> = (0..64).map(|_| Solid::new(kind, on_surface(), 0.05)).collect();
        compare(
            criterion,
            &format!("mesh/{kind}"),
            &tools,
            |tool| {
                c_call!(hewn_tree_shape_contacts(
                    &mut buffer(&mut contacts),
                    &tree,
                    &tool.hewn,
                    MARGIN,
                    scratch
                ))
            },
            |tool| {
                let region = tool
                    .parry
                    .compute_aabb(&tool.pose)
                    .add_half_extents(Single::splat(MARGIN as f32));
                for triangle in parry.bvh().intersect_aabb(&region) {
                    tool.parry_contact(&Pose::IDENTITY, &parry.triangle(triangle));
                }
            },
        );
    }
}

/// Hewn's sphere is the smallest and its box is searched for. Parry's come from the mean and the
/// covariance.
fn volumes(criterion: &mut Criterion, rng: &mut Rng) {
    for (around, across) in [(8, 4), (500, 200)] {
        let points = shapes::bumpy_torus(around, across).tilted(rng).positions_f32();
        let singles: Vec<_> = points.iter().map(|&at| Single::from_array(at)).collect();
        let (view, count, mut shape) = (coords(&points), points.len(), HewnShape::default());
        compare(
            criterion,
            &format!("fit sphere/{count}"),
            &[()],
            |()| c_call!(hewn_points_sphere(&mut shape, &view)),
            |()| _ = black_box(point_cloud_bounding_sphere(black_box(&singles))),
        );
        compare(
            criterion,
            &format!("fit box/{count}"),
            &[()],
            |()| c_call!(hewn_points_box(&mut shape, &view)),
            |()| _ = black_box(parry3d::utils::obb(black_box(&singles))),
        );
        criterion.bench_function(&format!("fit slabs/{count}/hewn"), |bencher| {
            bencher.iter(|| c_call!(hewn_points_slabs(&mut HewnSlabs::default(), &view, 26)))
        });
    }
}

fn main() {
    let (mut criterion, mut rng) = (quick().configure_from_args(), Rng::with_seed(1));
    KINDS.into_iter().for_each(|kind| one_shape(&mut criterion, kind, &mut rng));
    tools(&mut criterion, &mut rng);
    volumes(&mut criterion, &mut rng);
}
