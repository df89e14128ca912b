//! Grouping runs of slots into nodes, within a bounded depth and a bounded number of nodes.

use crate::bvh::walk::MAX_PENDING;
use crate::bvh::{Child, MAX_DEPTH, Node, WIDTH};
use core::ops::Range;

/// The levels that the largest mesh needs when it is packed.
const PACKED_DEPTH: usize = 9;

/// A way to divide elements in space. It moves them only within the run of slots that it is given.
pub(super) trait Splitter {
    /// Divides a run in two parts that are not empty, and returns where the second starts.
    fn split(&mut self, run: Range<usize>) -> usize;
    /// Orders a run so that it may be cut anywhere.
    fn line_up(&mut self, run: Range<usize>);
    /// The element in a slot.
    fn element(&self, slot: usize) -> u32;
}

type Runs = heapless::Vec<Range<usize>, WIDTH>;

/// The most nodes in a tree. Usual input needs a third as many.
pub(in crate::bvh) fn node_budget(count: usize) -> usize {
    count / 10 + 1
}

/// Makes the nodes over `count` slots, without their boxes, and counts them.
///
/// Where the splitter would go too deep or need too many nodes, the run is packed instead. There
/// are always nodes set aside to pack all that is still pending.
pub(super) fn into_nodes(nodes: &mut [Node], count: usize, splitter: &mut dyn Splitter) -> usize {
    let mut spare = nodes.len() - packed_nodes(count).max(1);
    let mut pending = heapless::Vec::<_, MAX_PENDING>::from_array([(0, 0..count, 1)]);
    let mut used = 1;
    while let Some((index, run, depth)) = pending.pop() {
        let available = spare + packed_nodes(run.len()).max(1) - 1;
        let needed = |runs: &Runs| runs.iter().map(|run| packed_nodes(run.len())).sum::<usize>();
        let free = (depth + PACKED_DEPTH <= MAX_DEPTH).then(|| split(run.clone(), splitter));
        let runs = free.filter(|runs| needed(runs) <= available);
        let runs = runs.unwrap_or_else(|| pack(run, splitter));
        spare = available - needed(&runs);

        nodes[index] = Node::EMPTY;
        let floor = pending.len();
        for (lane, run) in runs.into_iter().enumerate() {
            nodes[index].children[lane] = if run.len() <= WIDTH {
                Child::of_slots(run)
            } else {
                pending.extend([(used, run, depth + 1)]);
                used += 1;
                Child::of_node(used - 1)
            };
        }
        pending[floor..].reverse();
    }
    used
}

/// Splits the longest part until the node is full or has only leaves.
fn split(run: Range<usize>, splitter: &mut dyn Splitter) -> Runs {
    let mut runs = Runs::from_array([run]);
    while !runs.is_full() {
        let longest = (0..runs.len()).max_by_key(|&part| runs[part].len()).unwrap_or(0);
        let Range { start, end } = runs[longest];
        if end - start <= WIDTH {
            break;
        }
        let middle = splitter.split(start..end);
        runs[longest].end = middle;
        runs.insert(longest + 1, middle..end).expect("the node is not full");
    }
    runs
}

/// Cuts a run into parts that make full subtrees, and a remainder.
fn pack(run: Range<usize>, splitter: &mut dyn Splitter) -> Runs {
    splitter.line_up(run.clone());
    let part = WIDTH.pow((run.len() - 1).ilog(WIDTH));
    run.clone().step_by(part).map(|start| start..run.end.min(start + part)).collect()
}

/// The most nodes that [`pack`] makes of `count` slots, on all levels.
fn packed_nodes(count: usize) -> usize {
    let (mut level, mut nodes) = (count.div_ceil(WIDTH), 0);
    while level > 1 {
        level = level.div_ceil(WIDTH);
        nodes += level;
    }
    nodes
}
