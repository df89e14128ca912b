//! Building and refitting trees, and the pairs of two, beside parry3d and Embree.

use super::model::{Model, Settings, Tree, meeting, ray, single};
use crate::Bench;
use crate::abi::*;
use crate::inputs::Input;
use crate::peers::{Native, native};
use crate::race::{Judge, Size, is_near};
use glam::{DQuat, DVec3};
use hewn::*;
use hewn_testkit::Rng;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::details::intersection_test_support_map_support_map as triangles_meet;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Triangle;
use std::hint::black_box;
use std::ptr::null;

/// Whether a tree gives the right `t` for some rays.
fn finds_hits(model: &Model, reach: impl Fn([DVec3; 2]) -> f64) -> bool {
    let rng = &mut Rng::with_seed(1);
    (0..6).map(|_| model.random_ray(rng)).all(|line| is_near(reach(line), model.reach(line), 1e-4))
}

fn is_whole(model: &Model) -> bool {
    finds_hits(model, |line| {
        let hit: HewnHit = ask!(hewn_tree_first_hit(&model.single.tree, &ray(line)));
        hit.t
    })
}

fn embree(settings: Settings) -> impl Fn(&'static Native, &Model, &mut Judge) {
    move |peers, model, judge| {
        let tree = model.embree(peers, settings);
        peers.embree_update(tree);
        judge.check(|| {
            finds_hits(model, |line| {
                let mut reach = 0.0;
                peers.embree_rays(&mut reach, tree, &line.map(|v| v.as_vec3().into()), 1);
                reach.into()
            })
        });
    }
}

fn build(bench: &mut Bench, input: &Input<Model>) {
    let first = &input.items[0].surface;
    let double = Tree::new(coords(&first.positions), indices(&first.triangles));
    // The last leaves the best tree for the races that follow.
    for (job, build, strategy, settings) in [
        ("Tree build, fastest", HEWN_BUILD_FAST, BvhBuildStrategy::Ploc, Settings::LOW),
        ("Tree build", HEWN_BUILD_QUALITY, BvhBuildStrategy::Binned, Settings::MEDIUM),
    ] {
        let scratch = Block::new(hewn!(hewn_tree_build_scratch(input.largest(Model::size), build)));
        let run = |tree: &Tree, at: HewnCoords, model: &Model| {
            let (of, arena) = (&indices(&model.surface.triangles), scratch.arena());
            call!(hewn_tree_build(&tree.tree, HEWN_TREE_TRIANGLES, &at, of, build, arena));
        };
        bench
            .race(job, input, "triangle", Model::size)
            .hewn(|model, judge| {
                run(&model.single, coords(&model.points), model);
                judge.check(|| is_whole(model));
            })
            .peer("parry3d", 2.0, |model, judge| {
                let mesh = model.parry.borrow();
                let boxes = mesh.triangles().map(|triangle| triangle.local_aabb());
                let tree = black_box(Bvh::from_iter(strategy, boxes.enumerate()));
                judge.check(|| tree.leaf_count() as usize == model.size());
            })
            .peer_with(native(), "Embree", 1.0, embree(settings))
            .path("f64", 4.0 / 3.0, |model, _| run(&double, coords(&first.positions), model))
            .run();
    }
}

fn refit(bench: &mut Bench, input: &Input<Model>) {
    let Model { surface, points, .. } = &input.items[0];
    let (records, narrow) = (vertices(points), shorts(&surface.triangles));
    let double = Tree::new(coords(&surface.positions), indices(&surface.triangles));
    let refit =
        |tree: &Tree, at: HewnCoords, of: HewnIndices| call!(hewn_tree_refit(&tree.tree, &at, &of));
    bench
        .race("Tree refit", input, "triangle", Model::size)
        .hewn(|model, judge| {
            refit(&model.single, coords(&model.points), indices(&model.surface.triangles));
            judge.check(|| is_whole(model));
        })
        .peer("parry3d", 2.0, |model, judge| {
            let mut mesh = model.parry.borrow_mut();
            mesh.update_vertices(|_| {});
            let cast = |[from, way]: [_; 2]| {
                mesh.cast_local_ray(&Ray::new(single(from), single(way)), f32::MAX, true)
            };
            judge.check(|| finds_hits(model, |line| cast(line).map_or(f64::INFINITY, f64::from)));
        })
        .peer_with(native(), "Embree", 1.0, embree(Settings::REFIT))
        .path("f64", 4.0 / 3.0, |_, _| {
            refit(&double, coords(&surface.positions), indices(&surface.triangles))
        })
        .path("interleaved, 16-bit indices", 22.0 / 18.0, |model, _| {
            refit(&model.single, interleaved(&records), indices(&narrow));
        })
        .run();
}

/// Counts the pairs that `meet`, of those whose boxes parry finds to overlap.
fn count_near(a: &Model, b: &Model, meet: impl Fn(&Triangle, &Triangle) -> bool) -> f64 {
    let (a, b) = (a.parry.borrow(), b.parry.borrow());
    let near = a.bvh().leaf_pairs(b.bvh(), |a, b| a.intersects(b));
    near.filter(|&(i, j)| meet(&a.triangle(i), &b.triangle(j))).count() as f64
}

/// Whether a side of either passes through the other.
fn cross(p: &Triangle, q: &Triangle) -> bool {
    let [p, q] = [p, q].map(|t| t.vertices().map(|v| DVec3::from(v.to_array().map(f64::from))));
    let pierces = |sides: [DVec3; 3], face| {
        let reach = |k: usize| meeting([sides[k], sides[(k + 1) % 3] - sides[k]], face);
        (0..3).filter_map(reach).any(|t| t <= 1.0)
    };
    pierces(p, q) || pierces(q, p)
}

fn overlap(bench: &mut Bench, input: &Input<Model>) {
    let turn = DQuat::from_axis_angle(DVec3::new(1.0, 2.0, 3.0).normalize(), 0.5);
    let turned = input.map(|m| Model::new(&m.surface.moved(|p| m.centre + turn * (p - m.centre))));
    let room = 40 * input.largest(Model::size);
    let (pairs, scratch) =
        (Room::<[u32; 2], _>::list(room), Block::new(hewn!(hewn_tree_contacts_scratch(room))));
    let count = |a: &Model, b: *const HewnTree| {
        call!(hewn_tree_pairs(pairs.out(), &a.single.tree, b, 0.0, scratch.arena()));
        pairs.view().count
    };
    let items = input.items.iter().zip(&turned.items).collect();
    let both = Input { name: input.name.clone(), items, has_paths: false };
    bench
        .race("Mesh overlap", &both, "triangle", |(a, _)| a.size())
        .hewn(|(a, b), judge| {
            let found = count(a, &b.single.tree);
            judge.check(|| is_near(found as f64, count_near(a, b, cross), 0.01));
        })
        .peer("parry3d", 2.0, |(a, b), judge| {
            let found = black_box(count_near(a, b, |p, q| triangles_meet(&Pose::IDENTITY, p, q)));
            judge.check(|| is_near(found, count_near(a, b, cross), 0.01));
        })
        .run();
    if input.has_paths {
        let ((a, b), contacts) = (both.items[0], Room::<HewnContact, _>::list(room / 40));
        let size = Size { input: &input.name, elements: a.size(), unit: "triangle" };
        bench.solo("A mesh's own overlaps", size, &|| _ = count(a, null()));
        bench.solo("Contacts of two meshes", size, &|| {
            call!(hewn_tree_contacts(
                contacts.out(),
                &a.single.tree,
                &b.single.tree,
                0.0,
                scratch.arena()
            ));
        });
    }
}

pub fn run(bench: &mut Bench) {
    let bytes = hewn!(hewn_tree_size(HEWN_TREE_TRIANGLES, 100_000, HEWN_F32)) as f64 / 1e5;
    bench.budget("A tree of `float` triangles", bytes, 64.0, "B/triangle");
    for input in Model::inputs(bench) {
        build(bench, &input);
        refit(bench, &input);
        overlap(bench, &input);
    }
}
