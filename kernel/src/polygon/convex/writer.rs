//! Where the order or the fan of each polygon goes.

use crate::Result;
use crate::polygon::Points;
use crate::view::IndicesMut;

/// Room for single indices, or for triangles.
pub(super) trait Output {
    /// 1 or 3.
    fn corners(&self) -> usize;
    fn capacity(&self) -> usize;
    fn check_width(&self, points: usize) -> Result<()>;
    /// Writes as many of `corners` as an element has.
    fn put(&mut self, index: usize, corners: [u32; 3]);
}

impl<const N: usize> Output for IndicesMut<'_, N> {
    #[inline(always)]
    fn corners(&self) -> usize {
        N
    }

    #[inline(always)]
    fn capacity(&self) -> usize {
        self.view().len()
    }

    #[inline(always)]
    fn check_width(&self, points: usize) -> Result<()> {
        IndicesMut::check_width(self, points)
    }

    #[inline(always)]
    fn put(&mut self, index: usize, corners: [u32; 3]) {
        self.set(index, *corners.first_chunk().expect("there are at most 3 corners"));
    }
}

/// On bare metal, the sort and the fan share one copy of their code.
#[inline(always)]
pub(super) fn shared<'a>(out: &'a mut (impl Output + 'a)) -> &'a mut (impl Output + ?Sized) {
    #[cfg(target_os = "none")]
    let out: &mut dyn Output = out;
    out
}

/// The part of an output that is still to be written.
pub(super) struct Writer<'a, O: ?Sized> {
    pub out: &'a mut O,
    pub count: usize,
    /// The index of the polygon's first point.
    pub base: u32,
}

impl<O: Output + ?Sized> Writer<'_, O> {
    /// The `size` points of the polygon whose turn it is.
    #[inline(always)]
    pub fn next_polygon<'p>(&self, all: &Points<'p>, size: u32) -> Points<'p> {
        all.range(self.base as usize..(self.base + size) as usize)
    }

    #[inline(always)]
    pub fn push(&mut self, [a, b, c]: [u32; 3]) {
        self.out.put(self.count, [self.base + a, self.base + b, self.base + c]);
        self.count += 1;
    }

    /// Writes an order, or its fan about the first point.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn push_all(&mut self, order: &[u32]) {
        self.count += put_order(self.out, self.count, self.base, order);
    }
}

/// As an argument, `out` is known not to change with what is written through it.
#[inline]
fn put_order(out: &mut (impl Output + ?Sized), start: usize, base: u32, order: &[u32]) -> usize {
    let corners = out.corners();
    for (index, window) in order.windows(corners).enumerate() {
        let first = if corners == 1 { window[0] } else { order[0] };
        let (second, third) = (window[corners / 2], window[corners - 1]);
        out.put(start + index, [base + first, base + second, base + third]);
    }
    order.len() + 1 - corners
}
