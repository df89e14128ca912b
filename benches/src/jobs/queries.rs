//! Rays and closest points, beside parry3d and Embree.

use super::model::{Model, Settings, Tree, ray, single};
use crate::Bench;
use crate::abi::*;
use crate::inputs::Input;
use crate::peers::{Native, native};
use crate::race::{Judge, Size};
use glam::DVec3;
use hewn::*;
use hewn_testkit::{Rng, random_vec3};
use parry3d::query::{PointQuery, Ray, RayCast};
use std::cell::OnceCell;
use std::hint::black_box;

/// How many queries of each model are checked by brute force.
const CHECKED: usize = 24;

/// Queries of one model, as each library takes them.
struct Queries<'m, Double, Single> {
    model: &'m Model,
    doubles: Vec<Double>,
    singles: Vec<Single>,
    expected: OnceCell<Vec<f64>>,
}

impl<D, S> Queries<'_, D, S> {
    fn len(&self) -> usize {
        self.doubles.len()
    }

    fn are(&self, found: impl Fn(usize) -> f64, brute: impl Fn(&D) -> f64, slack: f64) -> bool {
        let samples = (0..CHECKED).map(|k| (k * self.len() / CHECKED + 37 * k) % self.len());
        let expected = self
            .expected
            .get_or_init(|| samples.clone().map(|k| brute(&self.doubles[k])).collect());
        samples.map(found).zip(expected).all(|(a, &b)| a == b || (a - b).abs() <= slack)
    }
}

type Rays<'m> = Queries<'m, HewnRay, [[f32; 3]; 2]>;
type Points<'m> = Queries<'m, [f64; 3], [f32; 3]>;

impl Rays<'_> {
    fn reach(&self, found: impl Fn(usize) -> f64) -> bool {
        let brute = |ray: &HewnRay| self.model.reach([ray.origin, ray.direction].map(DVec3::from));
        self.are(found, brute, 1e-4)
    }
}

impl Points<'_> {
    fn lie_at(&self, found: impl Fn(usize) -> f64) -> bool {
        let slack = 1e-4 * self.model.half_size.length();
        self.are(found, |&point| self.model.surface.distance(point.into()), slack)
    }
}

/// `count` queries of each model, which `make` gets the number of.
fn queries<'m, Q, D, S>(
    models: &'m Input<Model>,
    count: usize,
    make: impl Fn(&Model, usize, &mut Rng) -> Q,
    forms: impl Fn(Q) -> (D, S),
) -> Input<Queries<'m, D, S>> {
    let rng = &mut Rng::with_seed(1);
    let of = |model| {
        let (doubles, singles) = (0..count).map(|k| forms(make(model, k, rng))).unzip();
        Queries { model, doubles, singles, expected: OnceCell::new() }
    };
    let items = models.items.iter().map(of).collect();
    Input { name: models.name.clone(), items, has_paths: models.has_paths }
}

fn ray_forms(line: [DVec3; 2]) -> (HewnRay, [[f32; 3]; 2]) {
    let line = line.map(|vector| vector.as_vec3());
    (ray(line.map(Into::into)), line.map(Into::into))
}

/// The ray of a pixel, row by row, in a picture that the model about fills.
fn camera(model: &Model, pixel: usize, side: usize) -> [DVec3; 2] {
    let (back, right) = (DVec3::new(0.48, 0.6, 0.64), DVec3::new(0.8, 0.0, -0.6));
    let [x, y] = [pixel % side, pixel / side].map(|k| k as f64 / side as f64 - 0.5);
    [model.eye(back), ((right * x + back.cross(right) * y) * 0.6 - back) * model.half_size.length()]
}

fn cast(bench: &mut Bench, job: &str, input: &Input<Rays>, is_batch: bool) {
    let (most, first) = (input.largest(Rays::len), &input.items[0].model.surface);
    let (hits, reaches) = (Room::<HewnHit, _>::list(most), Room::<f32, _>::list(most));
    let double = Tree::new(coords(&first.positions), indices(&first.triangles));
    let run = |tree: &Tree, Rays { doubles: rays, .. }: &Rays| {
        if is_batch {
            return call!(hewn_tree_first_hits(hits.data(), &tree.tree, rays.as_ptr(), rays.len()));
        }
        for (k, ray) in rays.iter().enumerate() {
            call!(hewn_tree_first_hit(hits.data().wrapping_add(k), &tree.tree, ray));
        }
    };
    let are_right = |rays: &Rays| {
        let found = reaches.first(rays.len());
        rays.reach(|k| found[k].into())
    };
    let embree = |settings, is_packed| {
        let (reaches, are_right) = (&reaches, &are_right);
        move |peers: &'static Native, rays: &Rays, judge: &mut Judge| {
            let cast = if is_packed { Native::embree_packets } else { Native::embree_rays };
            let tree = rays.model.embree(peers, settings);
            cast(peers, reaches.data(), tree, rays.singles.as_ptr(), rays.len());
            judge.check(|| are_right(rays));
        }
    };
    let (watertight, packets) = (native().filter(|_| !is_batch), native().filter(|_| is_batch));
    bench
        .race(job, input, "ray", Rays::len)
        .hewn(|rays, judge| {
            run(&rays.model.single, rays);
            judge.check(|| rays.reach(|k| hits.first(k + 1)[k].t));
        })
        .peer("parry3d", 3.0, |rays, judge| {
            let mesh = rays.model.parry.borrow();
            let reach = |&[from, way]: &[[f32; 3]; 2]| {
                mesh.cast_local_ray(&Ray::new(from.into(), way.into()), f32::MAX, true)
            };
            rays.singles.iter().for_each(|ray| _ = black_box(reach(ray)));
            judge
                .check(|| rays.reach(|k| reach(&rays.singles[k]).map_or(f64::INFINITY, f64::from)));
        })
        .peer_with(native(), "Embree", 1.0, embree(Settings::HIGH, false))
        .peer_with(
            watertight,
            "Embree's watertight mode",
            None,
            embree(Settings::WATERTIGHT, false),
        )
        .peer_with(packets, "Embree's packets", None, embree(Settings::HIGH, true))
        .path("f64", 2.0, |rays, _| run(&double, rays))
        .path("any hit", 1.0, |Rays { model, doubles: rays, .. }, _| {
            let flags = reaches.data().cast();
            call!(hewn_tree_any_hits(flags, &model.single.tree, rays.as_ptr(), rays.len()));
        })
        .run();
}

pub fn rays(bench: &mut Bench) {
    for models in Model::inputs(bench) {
        let side = if models.items.len() > 4 { 64 } else { 192 };
        let random =
            queries(&models, side * side / 2, |model, _, rng| model.random_ray(rng), ray_forms);
        cast(bench, "Rays at random, one by one", &random, false);
        let pixels = queries(&models, side * side, |model, k, _| camera(model, k, side), ray_forms);
        cast(bench, "Rays of a camera, in a batch", &pixels, true);
    }
}

fn closest(bench: &mut Bench, job: &str, input: &Input<Points>) {
    let (distances, first) =
        (Room::<f32, _>::list(input.largest(Points::len)), &input.items[0].model.surface);
    let double = Tree::new(coords(&first.positions), indices(&first.triangles));
    let closest = |tree: &Tree, point: &[f64; 3]| -> HewnClosest {
        ask!(hewn_tree_closest_point(&tree.tree, point.as_ptr(), f64::INFINITY))
    };
    bench
        .race(job, input, "query", Points::len)
        .hewn(|points, judge| {
            let tree = &points.model.single;
            points.doubles.iter().for_each(|point| _ = closest(tree, point));
            judge.check(|| points.lie_at(|k| closest(tree, &points.doubles[k]).distance));
        })
        .peer("parry3d", 2.0, |points, judge| {
            let mesh = points.model.parry.borrow();
            let project = |&point: &[f32; 3]| mesh.project_local_point(point.into(), false).point;
            points.singles.iter().for_each(|point| _ = black_box(project(point)));
            let distance =
                |k: usize| project(&points.singles[k]).distance(single(points.doubles[k].into()));
            judge.check(|| points.lie_at(|k| distance(k).into()));
        })
        .peer_with(native(), "Embree", 1.0, |peers, points, judge| {
            let tree = points.model.embree(peers, Settings::MEDIUM);
            peers.embree_closest(distances.data(), tree, points.singles.as_ptr(), points.len());
            judge.check(|| points.lie_at(|k| distances.first(k + 1)[k].into()));
        })
        .path("f64", 2.0, |points, _| points.doubles.iter().for_each(|p| _ = closest(&double, p)))
        .run();
}

fn others(bench: &mut Bench, input: &str, Points { model, doubles: points, .. }: &Points) {
    let (tree, step) = (&model.single.tree, model.half_size * 0.02);
    let (found, hits) = (Room::<u32, _>::list(model.size()), Room::<HewnHit, _>::list(100));
    let scratch = Block::new(hewn!(hewn_tree_in_sphere_scratch(model.size())));
    let mut each = |job, query: &dyn Fn(*const f64, DVec3)| {
        let size = Size { input, elements: points.len(), unit: "query" };
        bench.solo(job, size, &|| points.iter().for_each(|p| query(p.as_ptr(), (*p).into())));
    };
    each("Signed distance", &|point, _| {
        let _: HewnClosest = ask!(hewn_tree_signed_distance(tree, point, f64::INFINITY, 0));
    });
    each("Inside test", &|point, _| call!(hewn_tree_contains(&mut 0, tree, point)));
    each("Sweep a sphere", &|from, at| {
        let (to, contact) = ((at + step).to_array(), &mut HewnContact::default());
        call!(hewn_tree_sweep_sphere(&mut 0.0, contact, tree, from, to.as_ptr(), step.length()));
    });
    each("Triangles in a sphere", &|point, _| {
        call!(hewn_tree_in_sphere(found.out(), tree, point, step.length(), scratch.arena()));
    });
    each("Triangles in a box", &|_, at| {
        let region = HewnBounds { min: (at - step).into(), max: (at + step).into() };
        call!(hewn_tree_in_box(found.out(), tree, &region, scratch.arena()));
    });
    each("All hits of a ray", &|_, at| {
        call!(hewn_tree_all_hits(hits.out(), tree, &ray([at, model.centre - at]), scratch.arena()));
    });
}

pub fn proximity(bench: &mut Bench) {
    let forms = |point: DVec3| (point.as_vec3().as_dvec3().into(), point.as_vec3().into());
    let near = |model: &Model, _, rng: &mut Rng| {
        let vertex = DVec3::from(*rng.choice(&model.surface.positions).expect("it has vertices"));
        vertex + random_vec3(rng) * 0.01 * model.half_size.length()
    };
    for models in Model::inputs(bench) {
        let count = if models.items.len() > 4 { 256 } else { 2048 };
        let points = queries(&models, count, |model, _, rng| model.anywhere(rng), forms);
        closest(bench, "Closest point, from anywhere", &points);
        let points = queries(&models, count, near, forms);
        closest(bench, "Closest point, from near by", &points);
        if models.has_paths {
            others(bench, "100k triangles", &points.items[0]);
        }
    }
}
