//! The front of a wall with a door and two windows, in far more triangles than it needs.

use hewn_kernel::glam::DVec2;

const COLUMNS: u32 = 40;
const ROWS: u32 = 22;
/// The middle column and the lowest row of each opening.
const OPENINGS: [(f64, f64); 3] = [(8.0, 6.0), (20.0, 0.0), (32.0, 6.0)];
/// The row at which the arches start, and their radius.
const SPRING: f64 = 13.0;
const RADIUS: f64 = 4.0;
/// How far from its centre an arch bends the grid.
const REACH: f64 = 6.0;

/// A grid of unit squares whose bottom left is the origin.
pub fn points() -> Vec<[f64; 2]> {
    (0..(COLUMNS + 1) * (ROWS + 1)).map(|point| arched(on_grid(point)).into()).collect()
}

/// Two for each square that is not in an opening.
pub fn triangles() -> Vec<[u32; 3]> {
    let squares = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |at| row * (COLUMNS + 1) + at));
    let halves = |low: u32| {
        let high = low + COLUMNS + 1;
        [[low, low + 1, high + 1], [low, high + 1, high]]
    };
    squares.filter(|&corner| !is_open(on_grid(corner) + 0.5)).flat_map(halves).collect()
}

fn on_grid(point: u32) -> DVec2 {
    DVec2::new((point % (COLUMNS + 1)).into(), (point / (COLUMNS + 1)).into())
}

fn is_open(at: DVec2) -> bool {
    let holds = |&(middle, sill): &(f64, f64)| (at.x - middle).abs() < RADIUS && at.y > sill;
    at.y < SPRING + RADIUS && OPENINGS.iter().any(holds)
}

/// Rounds the square top of each opening into half a circle, and eases the grid around it.
fn arched(point: DVec2) -> DVec2 {
    OPENINGS.iter().fold(point, |point, &(middle, _)| {
        let offset = point - DVec2::new(middle, SPRING);
        let ring = offset.abs().max_element();
        let pull = ((REACH - ring) / (REACH - RADIUS)).clamp(0.0, 1.0);
        if offset.y > 0.0 { point + (offset.normalize() * ring - offset) * pull } else { point }
    })
}
