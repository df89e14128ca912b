//! Bounds and transforms of points, beside the loops that a host would write, and a plain copy.

use crate::Bench;
use crate::abi::*;
use crate::inputs::Input;
use crate::peers::native;
use glam::{Affine3A, DVec3, Vec3, Vec3A};
use hewn::*;
use hewn_testkit::{Rng, random_vec3};
use std::ptr::{null, null_mut};

/// The size of the input that fits the cache.
const CACHED: usize = 1000;

type Point = [f32; 3];
type Points = Room<Point, HewnCoordsOut>;

/// Points that serve as normals too, with room for the results.
struct Cloud {
    points: Vec<Point>,
    normals: Vec<Point>,
    doubles: Vec<[f64; 3]>,
    vertices: Vec<Vertex>,
    out: [Points; 2],
    transform: HewnTransform,
    matrix: [f32; 12],
}

impl Cloud {
    fn new(count: usize, has_paths: bool) -> Self {
        let rng = &mut Rng::with_seed(1);
        let points: Vec<Point> = (0..count).map(|_| random_vec3(rng).as_vec3().into()).collect();
        let transform: HewnTransform = ask!(hewn_transform_rotate([1.0, 2.0, 3.0].as_ptr(), 1.0));
        let for_paths = if has_paths { &points[..] } else { &[] };
        Self {
            doubles: doubles(for_paths),
            vertices: vertices(for_paths),
            normals: points.clone(),
            out: [(); 2].map(|()| Room::coords(count)),
            matrix: transform.matrix.map(|number| number as f32),
            transform,
            points,
        }
    }

    fn moved(&self) -> impl Iterator<Item = DVec3> + Clone {
        let affine = glam::DAffine3::from_cols_array(&self.transform.matrix);
        self.points.iter().map(move |&point| affine.transform_point3(widen(point)))
    }

    /// Checks an output, and spoils it for the next entrant.
    fn holds(&self, which: usize, expected: impl Iterator<Item = DVec3>) -> bool {
        let found = self.slice(which).iter_mut().map(|point| widen(std::mem::take(point)));
        found.zip(expected).all(|(found, expected)| found.abs_diff_eq(expected, 1e-5))
    }

    fn is_all_moved(&self, bounds: [DVec3; 2]) -> bool {
        self.holds(0, self.moved())
            & self.holds(1, self.moved().map(DVec3::normalize))
            & is_around(bounds, self.moved())
    }

    #[allow(clippy::mut_from_ref, reason = "the elements are cells")]
    fn slice(&self, which: usize) -> &mut [Point] {
        // SAFETY: no caller keeps one slice of an output while it takes another.
        unsafe { std::slice::from_raw_parts_mut(self.out[which].data(), self.points.len()) }
    }

    fn glam_points(&self) {
        let affine = Affine3A::from_cols_array(&self.matrix);
        glam_map(self.slice(0), &self.points, |point| affine.transform_point3(point));
    }

    fn glam_normals(&self) {
        let matrix = Affine3A::from_cols_array(&self.matrix).matrix3.inverse().transpose();
        glam_map(self.slice(1), &self.normals, |normal| (matrix * normal).normalize_or_zero());
    }
}

fn widen(point: Point) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

fn corners(bounds: HewnBounds) -> [DVec3; 2] {
    [bounds.min, bounds.max].map(DVec3::from)
}

fn is_around([min, max]: [DVec3; 2], points: impl Iterator<Item = DVec3> + Clone) -> bool {
    points.clone().fold(DVec3::INFINITY, DVec3::min).abs_diff_eq(min, 1e-5)
        && points.fold(DVec3::NEG_INFINITY, DVec3::max).abs_diff_eq(max, 1e-5)
}

#[inline(never)]
fn glam_bounds(points: &[Point]) -> [Point; 2] {
    let points = points.iter().map(|&point| Vec3A::from(point));
    let all = [Vec3A::INFINITY, Vec3A::NEG_INFINITY];
    std::hint::black_box(points.fold(all, |[min, max], p| [min.min(p), max.max(p)]).map(Into::into))
}

#[inline(never)]
fn glam_map(to: &mut [Point], from: &[Point], map: impl Fn(Vec3) -> Vec3) {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to = map(from.into()).into());
}

/// The loops of a C++ library.
#[derive(Clone, Copy)]
struct Loops {
    peers: &'static crate::peers::Native,
    is_eigen: bool,
}

impl Loops {
    fn both() -> [(&'static str, Option<Self>); 2] {
        let loops = |is_eigen| native().map(|peers| Self { peers, is_eigen });
        [("Eigen", loops(true)), ("GLM", loops(false))]
    }

    fn bounds(self, points: &[Point]) -> [Point; 2] {
        let (mut bounds, data, count) = ([[0.0; 3]; 2], points.as_ptr(), points.len());
        match self.is_eigen {
            true => self.peers.eigen_bounds(&mut bounds, data, count),
            false => self.peers.glm_bounds(&mut bounds, data, count),
        }
        bounds
    }

    fn points(self, Cloud { out, points, matrix, .. }: &Cloud) {
        let (out, data, count, matrix) =
            (out[0].data(), points.as_ptr(), points.len(), matrix.as_ptr());
        match self.is_eigen {
            true => self.peers.eigen_points(out, data, count, matrix),
            false => self.peers.glm_points(out, data, count, matrix),
        }
    }

    fn normals(self, Cloud { out, normals, matrix, .. }: &Cloud) {
        let (out, data, count, matrix) =
            (out[1].data(), normals.as_ptr(), normals.len(), matrix.as_ptr());
        match self.is_eigen {
            true => self.peers.eigen_normals(out, data, count, matrix),
            false => self.peers.glm_normals(out, data, count, matrix),
        }
    }
}

fn bounds(bench: &mut Bench, input: &Input<Cloud>, target: Option<f64>) {
    let is_right = |cloud: &Cloud, found| is_around(found, cloud.points.iter().map(|&p| widen(p)));
    let of = |view: HewnCoords| -> HewnBounds { ask!(hewn_points_bounds(&view)) };
    let mut race = bench
        .race("Bounds", input, "point", |cloud| cloud.points.len())
        .hewn(|cloud, judge| {
            let found = of(coords(&cloud.points));
            judge.check(|| is_right(cloud, corners(found)));
        })
        .peer("glam", target, |cloud, judge| {
            let found = glam_bounds(&cloud.points);
            judge.check(|| is_right(cloud, found.map(widen)));
        })
        .path("f64", 2.0, |cloud, _| _ = of(coords(&cloud.doubles)))
        .path("interleaved", VERTEX_BYTES, |cloud, _| _ = of(interleaved(&cloud.vertices)))
        .path("column-major", 1.0, |Cloud { points, .. }, _| {
            of(HewnCoords { stride: 4, component_stride: 4 * points.len(), ..coords(points) });
        })
        .path("8 points a call", 1.0, |cloud, _| {
            cloud.points.chunks(8).for_each(|points| _ = of(coords(points)));
        });
    for (name, loops) in Loops::both() {
        race = race.peer_with(loops, name, target, |loops, cloud, judge| {
            let found = loops.bounds(&cloud.points);
            judge.check(|| is_right(cloud, found.map(widen)));
        });
    }
    race.run();
}

fn points(bench: &mut Bench, input: &Input<Cloud>, of_memory: Option<f64>) {
    let (wide, records) = (Room::<[f64; 3], _>::coords(CACHED), Room::<Vertex, _>::coords(CACHED));
    let transform = |cloud: &Cloud, out, from: HewnCoords| {
        call!(hewn_points_transform(out, null_mut(), &from, &cloud.transform));
    };
    let mut race = bench
        .race("Transform", input, "point", |cloud| cloud.points.len())
        .hewn(|cloud, judge| {
            transform(cloud, cloud.out[0].out(), coords(&cloud.points));
            judge.check(|| cloud.holds(0, cloud.moved()));
        })
        .peer("glam", None, |cloud, judge| {
            cloud.glam_points();
            judge.check(|| cloud.holds(0, cloud.moved()));
        })
        .path("f64", 2.0, |cloud, _| transform(cloud, wide.out(), coords(&cloud.doubles)))
        .path("f64 to f32", 1.5, |cloud, _| {
            transform(cloud, cloud.out[0].out(), coords(&cloud.doubles));
        })
        .path("interleaved", VERTEX_BYTES, |cloud, _| {
            let out = &mut HewnCoordsOut { stride: size_of::<Vertex>(), ..records.view() };
            transform(cloud, out, interleaved(&cloud.vertices));
        })
        .path("8 points a call", 1.0, |cloud, _| {
            cloud
                .points
                .chunks(8)
                .for_each(|few| transform(cloud, cloud.out[0].out(), coords(few)));
        });
    for (name, loops) in Loops::both() {
        race = race.peer_with(loops, name, None, |loops, cloud, judge| {
            loops.points(cloud);
            judge.check(|| cloud.holds(0, cloud.moved()));
        });
    }
    let copy = |_, cloud: &Cloud, _: &mut _| cloud.slice(0).copy_from_slice(&cloud.points);
    race.peer_with(of_memory, "memcpy", of_memory, copy).run();
}

fn with_bounds(bench: &mut Bench, input: &Input<Cloud>, target: Option<f64>) {
    bench
        .race("Transform with bounds", input, "point", |cloud| cloud.points.len())
        .hewn(|cloud, judge| {
            let (mut found, from) = (HewnBounds::default(), &coords(&cloud.points));
            call!(hewn_points_transform(cloud.out[0].out(), &mut found, from, &cloud.transform));
            judge.check(|| {
                cloud.holds(0, cloud.moved()) && is_around(corners(found), cloud.moved())
            });
        })
        .peer("glam", target, |cloud, judge| {
            cloud.glam_points();
            let found = glam_bounds(cloud.slice(0));
            judge.check(|| is_around(found.map(widen), cloud.moved()));
        })
        .run();
}

fn with_normals(bench: &mut Bench, input: &Input<Cloud>, target: Option<f64>) {
    let wide = [(); 2].map(|()| Room::<[f64; 3], _>::coords(CACHED));
    let records = Room::with_coords(input.items[0].vertices.clone());
    let transform =
        |cloud: &Cloud, [to, to_normals]: [_; 2], [from, normals]: [*const HewnCoords; 2]| {
            let mut bounds = HewnBounds::default();
            call!(hewn_vertices_transform(
                to,
                to_normals,
                &mut bounds,
                from,
                normals,
                &cloud.transform
            ));
            bounds
        };
    let mut race = bench
        .race("Transform with normals and bounds", input, "point", |cloud| cloud.points.len())
        .hewn(|cloud, judge| {
            let from = [coords(&cloud.points), coords(&cloud.normals)];
            let found = transform(cloud, cloud.out.each_ref().map(Room::out), [&from[0], &from[1]]);
            judge.check(|| cloud.is_all_moved(corners(found)));
        })
        .peer("glam", target, |cloud, judge| {
            cloud.glam_points();
            cloud.glam_normals();
            let found = glam_bounds(cloud.slice(0));
            judge.check(|| cloud.is_all_moved(found.map(widen)));
        })
        .path("f64", 2.0, |cloud, _| {
            transform(cloud, wide.each_ref().map(Room::out), [&coords(&cloud.doubles) as _; 2]);
        })
        .path("interleaved, in place", VERTEX_BYTES / 2.0, |cloud, _| {
            let mut to = HewnCoordsOut { stride: size_of::<Vertex>(), ..records.view() };
            let mut normals = HewnCoordsOut { data: to.data.wrapping_byte_add(12), ..to };
            transform(cloud, [&raw mut to, &raw mut normals], [null(); 2]);
        });
    for (name, loops) in Loops::both() {
        race = race.peer_with(loops, name, target, |loops, cloud, judge| {
            loops.points(cloud);
            loops.normals(cloud);
            let found = loops.bounds(cloud.slice(0));
            judge.check(|| cloud.is_all_moved(found.map(widen)));
        });
    }
    race.run();
}

pub fn run(bench: &mut Bench) {
    for (name, count) in [("8 points", 8), ("1k points", CACHED), ("4M points", 4_000_000)] {
        let is_cached = count == CACHED;
        let input =
            &Input { has_paths: is_cached, ..Input::one(name, Cloud::new(count, is_cached)) };
        bounds(bench, input, is_cached.then_some(2.5));
        points(bench, input, (count > CACHED).then_some(0.9));
        with_normals(bench, input, is_cached.then_some(2.0));
        if is_cached {
            with_bounds(bench, input, Some(2.0));
        }
    }
}
