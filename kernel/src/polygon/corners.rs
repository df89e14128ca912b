//! Pairing each edge with the one that leads to it.

use crate::math::predicates::orient2d;
use crate::memory::Arena;
use crate::{Element, Error, ErrorKind, NONE, Result};
use core::cmp::Ordering;
use glam::DVec2;

/// Stands for the edge that arrives at a point where several do.
const SEVERAL: u32 = NONE - 1;

const OPEN: Error = Error::new(ErrorKind::NotClosed, "the edges do not form closed loops");

/// For each edge, the one before it, such that the wedge between the two holds no other edge.
pub(super) fn previous_edges<'a>(
    points: &[DVec2],
    edges: &[[u32; 2]],
    arena: &mut Arena<'a>,
) -> Result<&'a mut [u32]> {
    let previous = arena.filled(edges.len(), NONE)?;
    let mut arena = arena.scope();
    let arriving = arena.filled(points.len(), NONE)?;
    let mut has_junctions = false;
    for (edge, &[from, to]) in edges.iter().enumerate() {
        if from.max(to) as usize >= arriving.len() {
            let error = Error::new(ErrorKind::IndexOutOfRange, "uses a point that does not exist");
            return Err(error.at(Element::Edge, edge));
        }
        let slot = &mut arriving[to as usize];
        has_junctions |= *slot != NONE;
        *slot = if *slot == NONE { edge as u32 } else { SEVERAL };
    }
    for (previous, &[from, _]) in previous.iter_mut().zip(edges) {
        *previous = arriving[from as usize];
        match *previous {
            NONE => return Err(OPEN.at(Element::Vertex, from as usize)),
            SEVERAL => {}
            _ => arriving[from as usize] = NONE,
        }
    }
    if has_junctions {
        pair_at_junctions(points, edges, arriving, previous, &mut arena)?;
    }
    Ok(previous)
}

/// The most memory that [`previous_edges`] takes.
pub(super) fn layout(points: usize, edges: usize, arena: &mut Arena<'_>) -> Result<()> {
    arena.list::<u32>(edges)?;
    arena.scope().list::<u32>(points.saturating_add(edges.saturating_mul(2))).map(drop)
}

/// Around a junction of a valid boundary, leaving and arriving edges take turns.
#[cold]
fn pair_at_junctions(
    points: &[DVec2],
    edges: &[[u32; 2]],
    arriving: &[u32],
    previous: &mut [u32],
    arena: &mut Arena<'_>,
) -> Result<()> {
    let spoke = |edge: u32, end: usize| [end, 1 - end].map(|end| edges[edge as usize][end]);
    let mut spokes = |end: usize| -> Result<_> {
        let is_at_junction = |&edge: &u32| arriving[spoke(edge, end)[0] as usize] == SEVERAL;
        let found = (0..edges.len() as u32).filter(is_at_junction);
        let mut list = arena.list(found.clone().count())?;
        list.extend(found);
        list.sort_unstable_by(|&a, &b| {
            around(points, spoke(a, end), spoke(b, end)).then(a.cmp(&b))
        });
        Ok(list.into_slice())
    };
    let (outs, ins) = (spokes(0)?, spokes(1)?);
    let mut ins = ins.chunk_by(|&a, &b| spoke(a, 1)[0] == spoke(b, 1)[0]);
    for outs in outs.chunk_by(|&a, &b| spoke(a, 0)[0] == spoke(b, 0)[0]) {
        let first = spoke(outs[0], 0);
        let matches = |ins: &&[u32]| ins.len() == outs.len() && spoke(ins[0], 1)[0] == first[0];
        let ins = ins.next().filter(matches).ok_or(OPEN.at(Element::Vertex, first[0] as usize))?;
        let shift = usize::from(around(points, spoke(ins[0], 1), first).is_le());
        for (rank, &out) in outs.iter().enumerate() {
            previous[out as usize] = ins[(rank + shift) % ins.len()];
        }
    }
    Ok(())
}

/// Orders spokes by their hub, and then anticlockwise about it.
fn around(points: &[DVec2], a: [u32; 2], b: [u32; 2]) -> Ordering {
    a[0].cmp(&b[0]).then_with(|| {
        let [hub, a, b] = [a[0], a[1], b[1]].map(|vertex| points[vertex as usize]);
        let half = |tip: DVec2| tip.to_array().partial_cmp(&hub.to_array());
        let turn = || orient2d(hub, b, a).partial_cmp(&0.0).unwrap_or(Ordering::Equal);
        half(a).cmp(&half(b)).then_with(turn)
    })
}
