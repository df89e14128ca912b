//! Rings in the plane, from the ordinary to those that make triangulators slow.

use crate::Rng;
use glam::{DVec2, dvec2};
use std::f64::consts::TAU;

/// An outer ring, anticlockwise, and then its holes, clockwise.
pub type Rings = Vec<Vec<DVec2>>;

fn ring(count: usize, mut point: impl FnMut(DVec2) -> DVec2) -> Vec<DVec2> {
    (0..count).map(|k| point(DVec2::from_angle(TAU * k as f64 / count as f64))).collect()
}

/// About `count` points: half on a rough coast, and half around lakes of `lake` points each.
pub fn island(count: usize, lake: usize, rng: &mut Rng) -> Rings {
    let lakes = (count / 2 / lake).max(1);
    let (across, coast) = ((lakes as f64).sqrt().ceil() as usize, count - lakes * lake);
    let roughness = (20.0 / coast as f64).min(0.2);
    let mut rings = vec![ring(coast, |way| way * (1.0 + roughness * rng.f64()))];
    for k in 0..lakes {
        let cell = dvec2((k % across) as f64, (k / across) as f64);
        let cell = cell + 0.4 + 0.2 * dvec2(rng.f64(), rng.f64());
        let place = |way: DVec2| cell + way * dvec2(1.0, -1.0) * (0.25 + 0.1 * rng.f64());
        let points = ring(lake, place).into_iter();
        rings.push(points.map(|point| (point / across as f64 - 0.5) * 1.3).collect());
    }
    rings
}

/// A ring whose points are at random distances from its middle.
pub fn star(count: usize, rng: &mut Rng) -> Rings {
    let turn = DVec2::from_angle(TAU * rng.f64());
    vec![ring(count, |way| turn.rotate(way) * (1.0 + rng.f64()))]
}

/// An ellipse that is `height` times as tall as it is wide.
pub fn ellipse(count: usize, height: f64) -> Rings {
    vec![ring(count, |way| way * dvec2(1.0, height))]
}

/// A circle with a round hole.
pub fn washer(count: usize) -> Rings {
    vec![ring(count / 2, |way| way), ring(count / 2, |way| way * dvec2(0.5, -0.5))]
}

/// A band that winds outwards, with 100 points to a turn.
pub fn spiral(count: usize) -> Rings {
    let point = |k: usize, offset: f64| {
        DVec2::from_angle(TAU * k as f64 / 100.0) * (1.0 + offset + k as f64 / 100.0)
    };
    let outer = (0..count / 2).map(|k| point(k, 0.5));
    vec![outer.chain((0..count / 2).rev().map(|k| point(k, 0.0))).collect()]
}

/// A comb whose long teeth point along x.
pub fn comb(count: usize) -> Rings {
    let teeth = (0..count / 4).map(|k| 2.0 * k as f64);
    let sides = teeth.flat_map(|y| [(1.0, y), (1e3, y), (1e3, y + 1.0), (1.0, y + 1.0)]);
    let back = [(0.0, (count / 4 * 2) as f64), (0.0, -1.0)];
    vec![sides.chain(back).map(DVec2::from).collect()]
}

/// A tall rectangle with points all along its two long sides.
pub fn ladder(count: usize) -> Rings {
    let side = |x: f64| (0..count / 2).map(move |k| dvec2(x, k as f64));
    vec![side(3.0).chain(side(0.0).rev()).collect()]
}
