//! Simplices in connected patches, each of which can be wound one way throughout.

use super::DisjointSets;
use crate::Result;
use crate::memory::Arena;

/// Member `2s` of the sets is simplex `s` as it is, and `2s + 1` is the simplex flipped.
pub(super) struct Patches<'a>(DisjointSets<'a>);

impl<'a> Patches<'a> {
    pub fn new(simplices: usize, arena: &mut Arena<'a>) -> Result<Self> {
        DisjointSets::new(simplices.saturating_mul(2), arena).map(Self)
    }

    /// Puts two simplices in one patch. If they are in one already, the earlier joins stand, so
    /// that a Möbius strip gets one seam.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32, agree: bool) {
        let (a, b) = (self.0.root(2 * a), self.0.root(2 * b + u32::from(!agree)));
        if a / 2 != b / 2 {
            self.0.join(a, b);
            self.0.join(a ^ 1, b ^ 1);
        }
    }

    /// The lowest simplex of the patch, and whether `simplex` is wound against it.
    #[inline]
    pub fn find(&mut self, simplex: u32) -> (u32, bool) {
        let root = self.0.root(2 * simplex);
        (root / 2, root % 2 == 1)
    }
}
