//! Sorting and fanning convex polygons.

use crate::judge::{area, flat};
use hewn_kernel::glam::{DVec2, DVec3, dvec2};
use hewn_kernel::math::Vector;
use hewn_kernel::math::predicates::orient2d;
use hewn_kernel::memory::Arena;
use hewn_kernel::polygon::{
    Facing, Points, convex_scratch, fan_convex, fan_convex_batch, sort_convex,
};
use hewn_kernel::view::{Coords, IndicesMut};
use hewn_kernel::{ErrorKind, Result};
use hewn_testkit::{Rng, Seed, block, check, random_vec3};
use std::collections::BTreeSet;

fn sort(points: Points<'_>, facing: Facing) -> Result<Vec<u32>> {
    let (mut order, mut block) = (vec![[0]; points.len()], block(convex_scratch(points.len())));
    sort_convex(&mut IndicesMut::new(&mut order), points, facing, &mut Arena::new(&mut block))?;
    Ok(order.into_flattened())
}

fn fan(points: Points<'_>, facing: Facing) -> Result<Vec<[u32; 3]>> {
    let mut triangles = vec![[0; 3]; points.len().saturating_sub(2)];
    let (out, mut block) =
        (&mut IndicesMut::new(&mut triangles), block(convex_scratch(points.len())));
    let count = fan_convex(out, points, facing, &mut Arena::new(&mut block))?;
    Ok(triangles[..count].to_vec())
}

/// Points of an ellipse, anticlockwise.
fn ellipse(rng: &mut Rng) -> Vec<DVec2> {
    let (count, axes) = (rng.u32(3..40), dvec2(1.0, 10f64.powi(rng.i32(-3..3))));
    let turn = |k: u32| (f64::from(k) + 0.9 * rng.f64()) / f64::from(count) * std::f64::consts::TAU;
    (0..count).map(turn).map(|angle| DVec2::from_angle(angle) * axes + 3.0).collect()
}

#[test]
fn a_diamond_in_any_order_is_the_same_diamond() {
    check(
        100,
        (|seed: Seed| {
            let mut points = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y];
            seed.rng().shuffle(&mut points);
            let order = sort(flat(&points), Facing::default()).unwrap();
            let at = |k: usize| points[order[k % 4] as usize];
            assert!((0..4).all(|k| at(k).perp() == at(k + 1)));
            assert_eq!(area(&points, &fan(flat(&points), Facing::default()).unwrap()), 2.0);
        }) as fn(Seed),
    );
}

#[test]
fn shuffled_points_come_back_in_order_at_any_scale_and_in_either_winding() {
    check(
        1000,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let (scale, clockwise) = (2f64.powi(rng.i32(-100..100)), rng.bool());
            let mut ranked: Vec<_> = ellipse(rng).into_iter().enumerate().collect();
            rng.shuffle(&mut ranked);
            let points: Vec<_> = ranked.iter().map(|(_, point)| point * scale).collect();
            let order = sort(flat(&points), Facing { clockwise, ..Facing::default() }).unwrap();
            let rank = |k: usize| ranked[order[k % order.len()] as usize].0;
            let step = if clockwise { order.len() - 1 } else { 1 };
            assert!((0..order.len()).all(|k| (rank(k) + step) % order.len() == rank(k + 1)));
        }) as fn(Seed),
    );
}

#[test]
fn a_fan_in_space_faces_the_viewer() {
    check(
        500,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let (towards, mut outline) = (random_vec3(rng), ellipse(rng));
            rng.shuffle(&mut outline);
            let (u, v) = towards.normalize().any_orthonormal_pair();
            let points: Vec<[f64; 3]> =
                outline.iter().map(|p| (u * p.x + v * p.y).into()).collect();
            let facing = Facing { towards: Vector(towards), clockwise: false };
            let triangles = fan(Points::InSpace(Coords::new(&points)), facing).unwrap();
            assert_eq!(triangles.len(), points.len() - 2);
            for [a, b, c] in triangles.iter().map(|t| t.map(|k| DVec3::from(points[k as usize]))) {
                assert!((b - a).cross(c - a).dot(towards) > 0.0);
            }
        }) as fn(Seed),
    );
}

#[test]
fn repeated_points_and_those_within_a_side_give_no_empty_triangle() {
    check(
        2000,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let corners = [dvec2(0.0, 0.0), dvec2(4.0, 0.0), dvec2(4.0, 4.0), dvec2(0.0, 4.0)];
            let corners = &corners[..rng.usize(3..5)];
            let mut points = corners.to_vec();
            for _ in 0..rng.u32(..20) {
                let (side, along) = (rng.usize(..corners.len()), f64::from(rng.u8(..4)) / 4.0);
                points.push(corners[side].lerp(corners[(side + 1) % corners.len()], along));
            }
            rng.shuffle(&mut points);
            let triangles = fan(flat(&points), Facing::default()).unwrap();
            let distinct: BTreeSet<_> =
                points.iter().map(|p| p.to_array().map(f64::to_bits)).collect();
            assert_eq!(triangles.len(), distinct.len() - 2);
            assert_eq!(area(&points, &triangles), 8.0 * (corners.len() - 2) as f64);
        }) as fn(Seed),
    );
}

#[test]
fn a_bad_polygon_says_what_is_wrong_and_does_not_stop_its_batch() {
    let polygons: [&[[f32; 2]]; 6] = [
        &[[0., 0.], [1., 1.], [0., 0.]],
        &[[0., 0.], [1., 1.], [3., 3.], [2., 2.]],
        &[[0., 0.], [4., 0.], [1., 1.], [0., 4.]],
        &[[0., 0.], [1., 0.], [0., f32::NAN]],
        &[],
        &[[0., 0.], [0., 1.], [1., 0.]],
    ];
    let (points, sizes) = (polygons.concat(), polygons.map(|points| points.len() as u32));
    let (mut triangles, mut results) = ([[0; 3]; 7], Vec::new());
    let count = fan_convex_batch(
        &mut IndicesMut::new(&mut triangles),
        Points::Flat(Coords::new(&points)),
        &sizes,
        Facing::default(),
        &mut Arena::new(&mut []),
        &mut |_, result| results.push(result.map_err(|error| error.kind)),
    );
    use ErrorKind::*;
    let errors = [TooFewPoints, Collinear, NotConvex, NotFinite, TooFewPoints];
    assert_eq!((&results[..5], results[5], count), (&errors.map(Err)[..], Ok(1), Ok(1)));
    assert_eq!(BTreeSet::from(triangles[0]), BTreeSet::from([14, 15, 16]));
}

#[test]
fn a_batch_of_floats_gives_what_each_polygon_gives_in_doubles() {
    check(
        300,
        (|seed: Seed| {
            let rng = &mut seed.rng();
            let scale = 2f64.powi(rng.i32(-130..120));
            let polygon = |_| {
                let mut points = ellipse(rng);
                // Rounding leaves this one just inside a side, on it or just outside.
                points.extend(rng.bool().then_some(points[0].midpoint(points[1])));
                rng.shuffle(&mut points);
                points.iter().map(|point| (point * scale).as_vec2().to_array()).collect()
            };
            let polygons: Vec<Vec<_>> = (0..8).map(polygon).collect();
            let (mut expected, mut sizes) = (Vec::new(), Vec::new());
            for points in &polygons {
                let doubles: Vec<_> = points.iter().map(|p| p.map(f64::from).into()).collect();
                let triangles = fan(flat(&doubles), Facing::default()).unwrap_or_default();
                let order = sort(flat(&doubles), Facing::default()).unwrap_or_default();
                let at = |k: usize| doubles[order[k % order.len()] as usize];
                let turns = (0..order.len()).map(|k| orient2d(at(k), at(k + 1), at(k + 2)));
                assert!(triangles.is_empty() || turns.into_iter().all(|turn| turn >= 0.0));
                let first: u32 = sizes.iter().sum();
                expected.extend(triangles.iter().map(|corners| corners.map(|v| first + v)));
                sizes.push(points.len() as u32);
            }
            let (points, mut block) = (polygons.concat(), block(convex_scratch(40)));
            let mut triangles = vec![[0; 3]; points.len()];
            let count = fan_convex_batch(
                &mut IndicesMut::new(&mut triangles),
                Points::Flat(Coords::new(&points)),
                &sizes,
                Facing::default(),
                &mut Arena::new(&mut block),
                &mut |_, _| {},
            );
            assert_eq!(triangles[..count.unwrap()], expected);
        }) as fn(Seed),
    );
}

#[test]
fn a_star_is_sorted_by_angle() {
    let tip = |k: u32| DVec2::from_angle(f64::from(k) * 0.628 + 0.1) * f64::from(1 + k % 2 * 3);
    let points: Vec<_> = (0..10).rev().map(tip).collect();
    assert_eq!(sort(flat(&points), Facing::default()).unwrap(), [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
}
