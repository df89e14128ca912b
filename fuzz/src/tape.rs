//! The fuzzer's bytes as a series of choices.

use hewn_kernel::glam::DVec3;

/// Each choice takes one byte, so a small mutation makes a small change. Past the end all are 0.
pub struct Tape<'a>(pub &'a [u8]);

impl Tape<'_> {
    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn flag(&mut self) -> bool {
        self.byte() & 1 == 1
    }

    /// An index into `count` things, or 0 if there are none.
    pub fn below(&mut self, count: usize) -> usize {
        let high = if count > 256 { self.byte() } else { 0 };
        usize::from(u16::from_be_bytes([high, self.byte()])) % count.max(1)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Up to `most` things.
    pub fn several<T>(&mut self, most: usize, mut one: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| one(self)).collect()
    }

    /// A whole number from `-reach` to `reach`.
    pub fn whole(&mut self, reach: usize) -> f64 {
        self.below(2 * reach + 1) as f64 - reach as f64
    }

    /// A point with whole coordinates from `-reach` to `reach`.
    pub fn lattice(&mut self, reach: usize) -> DVec3 {
        DVec3::from([(); 3].map(|()| self.whole(reach)))
    }

    /// Mostly nothing, and otherwise a step of any size from a few ulps of 1 up to 1.
    pub fn nudge(&mut self) -> DVec3 {
        match self.byte() {
            ..200 => DVec3::ZERO,
            size => self.lattice(3) / 3.0 * 0.5f64.powi(i32::from(size) - 200),
        }
    }
}
