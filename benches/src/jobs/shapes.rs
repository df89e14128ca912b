//! Contacts, distances and rays of implicit shapes beside parry3d, and single calls of the math.

use super::model::{ray, single};
use crate::Bench;
use crate::abi::*;
use crate::inputs::Input;
use crate::race::Size;
use glam::DVec3;
use hewn::*;
use hewn_testkit::shapes::bumpy_torus;
use hewn_testkit::{Rng, random_vec3};
use parry3d::math::Pose;
use parry3d::query::{Ray, contact};
use parry3d::shape::{Shape, SharedShape, Triangle};
use std::hint::black_box;

const MARGIN: f64 = 0.05;

/// The same solid for each library.
struct Solid {
    hewn: HewnShape,
    parry: SharedShape,
    pose: Pose,
}

impl Solid {
    /// A sphere, a capsule, a cylinder or a box.
    fn new(kind: usize, centre: DVec3, size: f64) -> Self {
        let numbers =
            [centre, centre - DVec3::Y * size, centre + DVec3::Y * size, DVec3::splat(size)];
        let ([at, from, to, sizes], half) =
            (numbers.each_ref().map(|v| v.as_ref().as_ptr()), size as f32);
        let (hewn, parry) = match kind {
            0 => (ask!(hewn_shape_sphere(at, size)), SharedShape::ball(half)),
            1 => (ask!(hewn_shape_capsule(from, to, size)), SharedShape::capsule_y(half, half)),
            2 => (ask!(hewn_shape_cylinder(from, to, size)), SharedShape::cylinder(half, half)),
            _ => (ask!(hewn_shape_box(at, sizes)), SharedShape::cuboid(half, half, half)),
        };
        Self { hewn, parry, pose: Pose::from_translation(single(centre)) }
    }

    /// The depth of parry's contact, as Hewn gives it.
    fn depth(&self, pose: &Pose, other: &dyn Shape) -> f64 {
        let found = contact(pose, other, &self.pose, &*self.parry, MARGIN as f32);
        found
            .expect("parry has this pair")
            .map_or(f64::NEG_INFINITY, |found| -f64::from(found.dist))
    }
}

/// A solid at the origin, and things to test it against.
struct Case {
    solid: Solid,
    corners: [DVec3; 3],
    round: Solid,
}

/// Both give one number, which parry finds by iteration.
fn race(
    bench: &mut Bench,
    job: &str,
    input: &Input<Case>,
    hewn: impl Fn(&Case) -> f64,
    parry: impl Fn(&Case) -> f64,
) {
    let agree = |case: &Case| {
        let [a, b] = [hewn(case), parry(case)].map(|number| number.max(-MARGIN));
        a == b || (a - b).abs() < 0.02
    };
    bench
        .race(job, input, "query", |_| 1)
        .hewn(|case, _| _ = hewn(case))
        .peer("parry3d", None, |case, judge| {
            black_box(parry(case));
            judge.check(|| agree(case));
        })
        .run();
}

fn contacts(bench: &mut Bench, input: &Input<Case>) {
    let depth = |contact: HewnContact| contact.depth;
    let distance = |point: HewnSurfacePoint| point.distance;
    race(
        bench,
        "Contact of a triangle",
        input,
        |c| depth(ask!(hewn_simplex_contact(c.corners.as_ptr().cast(), 3, &c.solid.hewn, MARGIN))),
        |c| c.solid.depth(&Pose::IDENTITY, &Triangle::from(c.corners.map(single))),
    );
    race(
        bench,
        "Contact of a sphere or capsule",
        input,
        |c| depth(ask!(hewn_shape_contact(&c.round.hewn, &c.solid.hewn, MARGIN))),
        |c| c.solid.depth(&c.round.pose, &*c.round.parry),
    );
    race(
        bench,
        "Distance from a point",
        input,
        |c| distance(ask!(hewn_shape_closest_point(&c.solid.hewn, c.corners.as_ptr().cast()))),
        |c| c.solid.parry.distance_to_point(&c.solid.pose, single(c.corners[0]), false).into(),
    );
    let line = |&Case { corners: [from, to, _], .. }: &Case| [from, (to - from).normalize()];
    race(
        bench,
        "Hit of a ray",
        input,
        |c| distance(ask!(hewn_shape_first_hit(&c.solid.hewn, &ray(line(c))))),
        |c| {
            let ([from, way], Solid { parry, pose, .. }) = (line(c).map(single), &c.solid);
            let hit = parry.cast_ray_and_get_normal(pose, &Ray::new(from, way), f32::MAX, false);
            hit.map_or(f64::INFINITY, |hit| hit.time_of_impact.into())
        },
    );
}

fn volumes(bench: &mut Bench, input: &str, around: u32, across: u32) {
    let points = bumpy_torus(around, across).tilted(&mut Rng::with_seed(1)).positions_f32();
    let (view, size) = (&coords(&points), Size { input, elements: points.len(), unit: "point" });
    let (shape, slabs) = (HewnShape::default, HewnSlabs::default);
    bench.solo("Smallest sphere", size, &|| call!(hewn_points_sphere(&mut shape(), view)));
    bench.solo("Oriented box", size, &|| call!(hewn_points_box(&mut shape(), view)));
    bench.solo("26 slabs", size, &|| call!(hewn_points_slabs(&mut slabs(), view, 26)));
}

fn math(bench: &mut Bench) {
    let (axis, line) = ([1.0, 2.0, 3.0], ray([DVec3::splat(-2.0), DVec3::ONE]));
    let rotate = || -> HewnTransform { ask!(hewn_transform_rotate(axis.as_ptr(), 1.0)) };
    let (turn, cube) = (&rotate(), &HewnBounds { min: [0.0; 3], max: [1.0; 3] });
    let mut each = |input, work: &dyn Fn()| {
        bench.solo("Transforms and boxes", Size { input, elements: 1, unit: "call" }, work);
    };
    each("rotation", &|| _ = rotate());
    each("product", &|| call!(hewn_transform_compose(&mut Default::default(), turn, turn)));
    each("moved box", &|| call!(hewn_bounds_transform(&mut Default::default(), cube, turn)));
    each("ray in a box", &|| call!(hewn_bounds_ray_interval(&mut Default::default(), cube, &line)));
}

pub fn run(bench: &mut Bench) {
    let case = |rng: &mut Rng| Case {
        solid: Solid::new(rng.usize(..4), DVec3::ZERO, 0.5),
        corners: [random_vec3(rng); 3].map(|centre| centre + 0.3 * random_vec3(rng)),
        round: Solid::new(rng.usize(..2), random_vec3(rng), 0.2),
    };
    contacts(bench, &Input::varied("four kinds of shape", 10, case));
    volumes(bench, "32 points", 8, 4);
    volumes(bench, "100k", 500, 200);
    math(bench);
}
