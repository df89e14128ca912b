//! Stitching T-junctions: splitting open edges at the vertices that lie on them.

use super::Rim;
use crate::Result;
use crate::filter::Precision;
use crate::filter::appearance::Look;
use crate::filter::surface::{Faces, Surface};
use crate::math::area_normal;
use crate::math::predicates::collinear;
use crate::memory::{Arena, List};
use crate::mesh::{Groups, previous_side};

/// A vertex that lies on an edge.
#[derive(Clone, Copy)]
struct Junction {
    vertex: u32,
    /// Grows along the edge.
    place: f64,
    offset: f64,
}

/// A vertex to put into a side, as the `rank`th from its start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Split {
    side: u32,
    rank: u32,
    vertex: u32,
}

/// Stitches every T-junction. If that would more than double the triangles, it stitches none and
/// is false.
pub(super) fn stitch<'a>(
    surface: &mut Surface<'a>,
    precision: Precision,
    arena: &mut Arena<'a>,
) -> Result<bool> {
    let before = surface.faces.triangles.len();
    while !stitch_in_place(surface, precision, &mut arena.scope())? {
        if !surface.make_room(arena)? {
            return Ok(false);
        }
    }
    if surface.faces.triangles.len() > before {
        surface.report.stitches += surface.faces.triangles.len() - before;
        surface.link(arena)?;
    }
    Ok(true)
}

pub(super) fn layout(vertices: usize, triangles: usize, arena: &mut Arena<'_>) -> Result<()> {
    Groups::<u32>::buffers(vertices, triangles.saturating_mul(6), arena)?;
    arena.list::<Junction>(vertices)?;
    arena.list::<Split>(triangles).map(drop)
}

/// False if the new triangles do not fit.
fn stitch_in_place(
    surface: &mut Surface<'_>,
    precision: Precision,
    arena: &mut Arena<'_>,
) -> Result<bool> {
    let Some(rim) = Rim::find(surface, precision, arena)? else { return Ok(true) };
    let ends = rim.edges.iter().map(|&edge| surface.ends(edge));
    let pairs = ends.flat_map(|[a, b]| [(a, b), (b, a)]);
    let neighbours = Groups::new(surface.vertices.len(), 2 * rim.edges.len(), pairs, arena)?;
    let mut junctions = arena.list(rim.vertices.len())?;
    let room = surface.faces.triangles.capacity() - surface.faces.triangles.len();
    let (mut splits, mut furthest) = (arena.list(room)?, 0.0f64);
    for &edge in rim.edges {
        find_junctions(surface, &rim, &neighbours, edge, &mut junctions)?;
        keep_upright(surface, edge, &mut junctions);
        for side in surface.adjacency.sides_on_edge(edge) {
            if splits.len() + junctions.len() > room {
                return Ok(false);
            }
            let reverse = if surface.start(side) == surface.start(edge) { 0 } else { u32::MAX };
            let ranked = junctions.iter().zip(0..);
            splits.extend(ranked.map(|(at, rank)| Split {
                side,
                rank: rank ^ reverse,
                vertex: at.vertex,
            }));
        }
        let [a, b] = surface.ends(edge).map(|end| surface.vertices[end as usize].slack);
        for junction in junctions.iter() {
            surface.leave_slack(junction.vertex, a.min(b) - junction.offset);
            furthest = furthest.max(junction.offset);
        }
    }
    surface.report.deviation += furthest;
    splits.sort_unstable();
    for splits in splits.chunk_by(|a, b| a.side / 3 == b.side / 3) {
        split_triangle(&mut surface.faces, splits);
    }
    Ok(true)
}

/// The vertices on `edge`, in order, from which another open edge runs along it. Any other vertex
/// only touches it.
fn find_junctions(
    surface: &Surface<'_>,
    rim: &Rim<'_>,
    neighbours: &Groups<'_>,
    edge: u32,
    junctions: &mut List<'_, Junction>,
) -> Result<()> {
    let [from, to] = surface.ends(edge);
    let (a, b, step) = (surface.position(from), surface.position(to), surface.step(from, to));
    let reach = rim.reaches[from as usize].min(rim.reaches[to as usize]);
    let axis = step.abs().max_position();
    let place_of = |vertex: u32| surface.position(vertex)[axis] * step[axis].signum();
    let is_on_line = |vertex: u32| collinear(a, b, surface.position(vertex));
    let runs_along = |vertex: u32, neighbour: u32| {
        let other = surface.step(vertex, neighbour);
        let longest = other.length_squared().max(step.length_squared());
        other.cross(step).length_squared() < 4.0 * reach * reach * longest || is_on_line(neighbour)
    };
    junctions.clear();
    rim.near([a, b], reach, |vertex| {
        let place = place_of(vertex);
        if place <= place_of(from) || place >= place_of(to) {
            return;
        }
        let offset = match is_on_line(vertex) {
            true => 0.0,
            false => libm::sqrt(surface.squared_offset(vertex, [from, to])).max(f64::MIN_POSITIVE),
        };
        if offset <= reach && neighbours[vertex as usize].iter().any(|&to| runs_along(vertex, to)) {
            junctions.push(Junction { vertex, place, offset });
        }
    })?;
    junctions.sort_unstable_by(|a, b| a.place.total_cmp(&b.place).then(a.vertex.cmp(&b.vertex)));
    Ok(())
}

/// Passes over each junction that would turn a piece of a triangle on `edge` over.
fn keep_upright(surface: &Surface<'_>, edge: u32, junctions: &mut List<'_, Junction>) {
    if junctions.iter().all(|junction| junction.offset == 0.0) {
        return;
    }
    let [from, to] = surface.ends(edge).map(|end| surface.position(end));
    let (mut last, mut kept) = (from, 0);
    for at in 0..junctions.len() {
        let point = surface.position(junctions[at].vertex);
        let is_upright = |side: u32| {
            let apex = surface.position(surface.start(previous_side(side)));
            let up = area_normal([from, to, apex]);
            let area = |corners| area_normal(corners).dot(up);
            // Near a sharp corner, a vertex may be in reach of two sides. Only one can have it.
            let least = (2.0 * area([from, to, point])).max(0.0);
            area([last, point, apex]) > 0.0
                && area([from, point, apex]).min(area([point, to, apex])) > least
        };
        if surface.adjacency.sides_on_edge(edge).all(is_upright) {
            junctions[kept] = junctions[at];
            (last, kept) = (point, kept + 1);
        }
    }
    junctions.truncate(kept);
}

/// Makes the sorted `splits` of one triangle.
fn split_triangle(faces: &mut Faces<'_>, splits: &[Split]) {
    // The piece that holds what is left of each side. Pieces keep their corners' numbers.
    let mut holders = [splits[0].side as usize / 3; 3];
    for &Split { side, vertex, .. } in splits {
        let (start, end) = (side as usize % 3, (side as usize + 1) % 3);
        let (near, far) = (holders[start], faces.triangles.len());
        let source = faces.sources[near];
        faces.sources.push(source);
        let rank = faces.ranks[near];
        faces.ranks.push(rank);
        halve(&mut faces.triangles, near, start, vertex);
        if faces.has_looks() {
            halve(&mut faces.looks, near, start, Look::within(source));
        }
        holders[start] = far;
        if holders[end] == near {
            holders[end] = far;
        }
    }
}

/// Ends side `side` of `row` at `middle`, and adds a row for the rest of it.
fn halve<T: Copy>(rows: &mut List<'_, [T; 3]>, row: usize, side: usize, middle: T) {
    let mut rest = rows[row];
    (rows[row][(side + 1) % 3], rest[side]) = (middle, middle);
    rows.push(rest);
}
