//! Runs the filter, and checks its guarantee by brute force.

use hewn_kernel::filter::{Appearance, Blend, Options, Report, filter, filter_scratch};
use hewn_kernel::glam::DVec3;
use hewn_kernel::memory::Arena;
use hewn_kernel::view::{Coords, Indices, TriangleMesh};
use hewn_testkit::{Surface, block};
use std::collections::{HashMap, HashSet};

pub struct Outcome {
    pub surface: Surface,
    pub vertex_sources: Vec<u32>,
    pub triangle_sources: Vec<u32>,
    pub blends: Vec<Blend>,
    pub report: Report,
}

pub fn run(input: &Surface, appearance: &Appearance, options: &Options) -> Outcome {
    let (positions, triangles) = (Coords::new(&input.positions), Indices::new(&input.triangles));
    let mesh = TriangleMesh::new(positions, triangles).unwrap();
    let mut block = block(filter_scratch(positions.len(), triangles.len(), appearance.width()));
    let out = filter(&mesh, appearance, options, &mut Arena::new(&mut block)).unwrap();
    let positions = out.vertex_sources.iter().map(|&v| input.positions[v as usize]).collect();
    Outcome {
        surface: Surface { positions, triangles: out.triangles.to_vec() },
        vertex_sources: out.vertex_sources.to_vec(),
        triangle_sources: out.triangle_sources.to_vec(),
        blends: out.blends.to_vec(),
        report: out.report,
    }
}

pub fn within(tolerance: f64) -> Options {
    Options { tolerance: Some(tolerance), ..Options::default() }
}

/// The result on shape alone, once it is known to keep the guarantee.
#[track_caller]
pub fn judged(input: &Surface, options: &Options) -> Outcome {
    let out = run(input, &Appearance::default(), options);
    let (before, after) = (welded(input), welded(&out.surface));
    assert!(after.corners().all(|[a, b, c]| a != b && b != c && c != a));
    let [before, after] = [before, after].map(|surface| surface.moved(|p| p * options.scale.0));
    let Report { tolerance, deviation, .. } = out.report;
    let reach = before.positions.iter().flatten().fold(0f64, |most, c| most.max(c.abs()));
    let gap = furthest(&before, &after, tolerance).max(furthest(&after, &before, 0.0));
    assert!(deviation <= tolerance, "{deviation} is past {tolerance}");
    assert!(gap <= deviation * 1.001 + 1e-14 * reach, "{gap} apart, but {deviation} reported");
    let sides: f64 =
        after.corners().map(|[a, b, c]| a.distance(b) + b.distance(c) + c.distance(a)).sum();
    assert!(
        after.area() <= before.area() + (deviation + 1e-14 * reach) * sides,
        "triangles overlap"
    );
    assert!(
        open_length(&after) <= open_length(&before) + 10.0 * tolerance + 1e-12 * reach,
        "a crack"
    );
    assert!(!before.is_closed() || out.surface.is_closed(), "it has opened");
    // A stitch can lay bare an edge along which the input touches itself.
    let joined = if out.report.stitches == 0 { &after } else { &out.surface };
    assert!(!before.is_closed_manifold() || joined.is_closed_manifold(), "an edge is doubled");
    out
}

pub fn welded(surface: &Surface) -> Surface {
    Surface::from_corners(surface.corners())
}

fn open_length(surface: &Surface) -> f64 {
    let length = |ends: [u32; 2]| {
        let [a, b] = ends.map(|end| DVec3::from(surface.positions[end as usize]));
        a.distance(b)
    };
    let uses = surface.edge_uses().into_iter();
    uses.map(|(ends, [on, back])| length(ends) * f64::from(on.abs_diff(back))).sum()
}

/// How far from `to` are the corners, midpoints and centres of those of `from` that are thick.
fn furthest(from: &Surface, to: &Surface, thickness: f64) -> f64 {
    let is_thick = |&[a, b, c]: &[DVec3; 3]| {
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        (b - a).cross(c - a).length() > (thickness + 1e-14 * longest) * longest
    };
    let samples = |[a, b, c]: [DVec3; 3]| {
        [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0]
    };
    let bits = |corners: &[DVec3; 3]| corners.map(|corner| corner.to_array().map(f64::to_bits));
    let shared: HashSet<_> = to.corners().map(|corners| bits(&corners)).collect();
    let changed = from.corners().filter(|corners| !shared.contains(&bits(corners)));
    let samples: Vec<_> = changed.filter(is_thick).flat_map(samples).collect();
    let stride = (samples.len() * to.triangles.len() / 300_000) | 1;
    samples.iter().step_by(stride).map(|&point| to.distance(point)).fold(0.0, f64::max)
}

/// The vertices inside a flat fan or on a straight crease or border, by position.
pub fn redundant_vertices(surface: &Surface) -> usize {
    let surface = welded(surface);
    let point = |vertex: u32| DVec3::from(surface.positions[vertex as usize]);
    let mut normals = HashMap::new();
    for (&[a, b, c], [p, q, r]) in surface.triangles.iter().zip(surface.corners()) {
        normals
            .extend([[a, b], [b, c], [c, a]].map(|side| (side, (q - p).cross(r - p).normalize())));
    }
    let mut creases = vec![Some(Vec::new()); surface.positions.len()];
    for ([a, b], uses) in surface.edge_uses() {
        let is_flat = uses == [1, 1] && normals[&[a, b]].distance(normals[&[b, a]]) < 1e-13;
        for (from, to) in [(a, b), (b, a)] {
            match &mut creases[from as usize] {
                slot if uses[0].max(uses[1]) > 1 => *slot = None,
                Some(list) if !is_flat => list.push((point(to) - point(from)).normalize()),
                _ => {}
            }
        }
    }
    let is_free = |list: &&Vec<DVec3>| {
        list.is_empty() || list.len() == 2 && (list[0] + list[1]).length() < 1e-13
    };
    creases.iter().flatten().filter(is_free).count()
}
