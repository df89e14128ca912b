//! The order of any polygon by exact signs, with little stack and little code.

use super::angles::pseudo_angle;
use crate::math::predicates::turn;
use crate::polygon::plane::Flat;
use crate::polygon::precedes;
use crate::{Error, ErrorKind, Result};
use glam::DVec2;

/// Orders the points along the lower chain from the leftmost to the rightmost, and back along the
/// upper chain. Returns whether they are convex.
pub(super) fn order(flat: &Flat<'_>, order: &mut [u32]) -> Result<bool> {
    let size = order.len() as u32;
    let (mut left, mut right) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for point in (0..size).map(|index| at(flat, index)) {
        left = if precedes(point, left) { point } else { left };
        right = if precedes(right, point) { point } else { right };
    }
    let (mut has_third, mut has_upper, mut has_lower) = (false, false, false);
    for point in (0..size).map(|index| at(flat, index)) {
        let height = turn(left, right, point);
        has_third |= precedes(left, point) && precedes(point, right);
        (has_upper, has_lower) = (has_upper || height > 0.0, has_lower || height < 0.0);
    }
    if !has_third {
        return Err(Error::new(ErrorKind::TooFewPoints, "there are fewer than 3 distinct points"));
    }
    if !has_upper && !has_lower {
        return Err(Error::new(ErrorKind::Collinear, "all the points are on a line"));
    }
    let (mut lower, mut upper) = (0, order.len());
    for index in 0..size {
        let height = turn(left, right, at(flat, index));
        if height > 0.0 || height == 0.0 && !has_upper {
            upper -= 1;
            order[upper] = index;
        } else {
            order[lower] = index;
            lower += 1;
        }
    }
    heapsort(&mut order[..lower], &|a, b| precedes(at(flat, a), at(flat, b)));
    heapsort(&mut order[lower..], &|a, b| precedes(at(flat, b), at(flat, a)));
    Ok(never_turns_right(flat, order))
}

/// Orders points that are not convex by their angle about the centroid.
pub(super) fn order_by_angle(flat: &Flat<'_>, order: &mut [u32]) {
    let centroid = order.iter().map(|&index| at(flat, index)).sum::<DVec2>() / order.len() as f64;
    let angle = |index: u32| {
        let offset = at(flat, index) - centroid;
        let direction = offset / offset.abs().max_element();
        (pseudo_angle(direction.x as f32, direction.y as f32).abs().to_bits(), index)
    };
    heapsort(order, &|a, b| angle(a) < angle(b));
}

/// Fans ordered, convex points so that every triangle has area.
///
/// If a point lies in the middle of a side, the fan is about that point. Each half of its side is
/// then joined to the point beyond the corner instead.
pub(super) fn fan(flat: &Flat<'_>, order: &mut [u32], emit: &mut dyn FnMut([u32; 3])) {
    let order = distinct(flat, order);
    let size = order.len();
    let is_corner = |k: &usize| {
        let [a, b, c] = [k + size - 1, *k, k + 1].map(|k| at(flat, order[k % size]));
        turn(a, b, c) != 0.0
    };
    let apex = (0..size).find(|k| !is_corner(k)).unwrap_or(0);
    let ahead = (apex..apex + size).find(is_corner).unwrap_or(apex);
    let behind = (apex..=apex + size).rfind(is_corner).unwrap_or(apex);
    for k in apex..apex + size {
        let third = match k {
            _ if k < ahead => ahead + 1,
            _ if k >= behind => behind - 1,
            _ if k == ahead || k == behind - 1 => continue,
            _ => apex,
        };
        emit([third, k, k + 1].map(|k| order[k % size]));
    }
}

/// Keeps those of the ordered, convex points at which the polygon turns, as it does at the first.
pub(super) fn corners<'a>(flat: &Flat<'_>, order: &'a mut [u32]) -> &'a [u32] {
    let (size, mut last) = (distinct(flat, order).len(), 0);
    for k in 1..size {
        let [a, b, c] = [last, k, (k + 1) % size].map(|k| at(flat, order[k]));
        if turn(a, b, c) != 0.0 {
            last += 1;
            order[last] = order[k];
        }
    }
    &order[..=last]
}

/// Keeps the lowest index of each run of equal points.
fn distinct<'a>(flat: &Flat<'_>, order: &'a mut [u32]) -> &'a [u32] {
    let mut last = 0;
    for k in 1..order.len() {
        let is_repeat = at(flat, order[k]) == at(flat, order[last]);
        last += usize::from(!is_repeat);
        order[last] = if is_repeat { order[last].min(order[k]) } else { order[k] };
    }
    &order[..=last]
}

fn never_turns_right(flat: &Flat<'_>, order: &[u32]) -> bool {
    let [mut a, mut b] = [at(flat, order[0]); 2];
    order.iter().chain(order).all(|&index| {
        let c = at(flat, index);
        let bend = turn(a, b, c);
        if c != b {
            (a, b) = (b, c);
        }
        bend >= 0.0
    })
}

#[inline(never)]
fn at(flat: &Flat<'_>, index: u32) -> DVec2 {
    flat.get(index as usize)
}

/// The sort in `core` recurses, and takes several kilobytes of flash for each comparison.
pub(super) fn heapsort(values: &mut [u32], is_less: &dyn Fn(u32, u32) -> bool) {
    let size = values.len();
    for step in (0..size + size / 2).rev() {
        let (mut node, end) = (step.saturating_sub(size), step.min(size));
        if step < size {
            values.swap(0, step);
        }
        while 2 * node + 1 < end {
            let mut child = 2 * node + 1;
            child += usize::from(child + 1 < end && is_less(values[child], values[child + 1]));
            if !is_less(values[node], values[child]) {
                break;
            }
            values.swap(node, child);
            node = child;
        }
    }
}
