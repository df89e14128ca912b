//! Finding the rows that are equal.

use crate::complex::Column;
use crate::memory::Arena;
use crate::{NONE, Result};

/// The first row that equals each row, and a table for finding them that stays half empty.
pub(super) fn layout<'a>(rows: usize, arena: &mut Arena<'a>) -> Result<&'a mut [u32]> {
    let firsts = arena.zeroed(rows)?;
    table(rows, &mut arena.scope())?;
    Ok(firsts)
}

fn table<'a>(rows: usize, arena: &mut Arena<'a>) -> Result<&'a mut [u32]> {
    arena.filled(rows.saturating_mul(2), NONE)
}

/// Replaces the hash of each row by the first row that is `equal` to it, in expected linear time.
pub(super) fn first_equal(
    hashes: &mut [u32],
    equal: impl Fn(usize, usize) -> bool,
    arena: &mut Arena<'_>,
) -> Result<()> {
    let mut scope = arena.scope();
    let table = table(hashes.len(), &mut scope)?;
    for (row, hash) in hashes.iter_mut().enumerate() {
        let mut slot = ((u64::from(*hash) * table.len() as u64) >> 32) as usize;
        while table[slot] != NONE && !equal(table[slot] as usize, row) {
            slot = if slot + 1 == table.len() { 0 } else { slot + 1 };
        }
        table[slot] = table[slot].min(row as u32);
        *hash = table[slot];
    }
    Ok(())
}

/// For each of `rows`, the first that has the same class and the same value in all of `columns`.
/// -0 equals 0, and a NaN equals its own bits.
pub(super) fn first_alike<'a, 'c, 's: 'c>(
    rows: usize,
    class: impl Fn(usize) -> u32,
    columns: impl Iterator<Item = &'c Column<'s>> + Clone,
    arena: &mut Arena<'a>,
) -> Result<&'a mut [u32]> {
    let hashes = arena.mapped(rows, |row| mix(0, class(row)))?;
    for column in columns.clone() {
        let values = column.values.chunks_exact(column.value_type().size());
        hashes.iter_mut().zip(values).for_each(|(hash, value)| *hash = mix_bytes(*hash, value));
    }
    let equal = |a, b| class(a) == class(b) && columns.clone().all(|column| column.is_same(a, b));
    first_equal(hashes, equal, arena)?;
    Ok(hashes)
}

#[inline]
pub(super) fn mix(hash: u32, word: u32) -> u32 {
    let mixed = (hash ^ word).wrapping_mul(0x9E37_79B1);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA6B)
}

#[inline]
fn mix_bytes(hash: u32, bytes: &[u8]) -> u32 {
    let (words, rest) = bytes.as_chunks();
    // A lone sign bit is left out, so that the two zeros of either precision hash alike.
    let words = words.iter().map(|&word| u32::from_ne_bytes(word));
    let words = words.map(|word| if word == 1 << 31 { 0 } else { word });
    words.chain(rest.iter().map(|&byte| byte.into())).fold(hash, mix)
}

impl Column<'_> {
    #[inline]
    pub(super) fn is_same(&self, a: usize, b: usize) -> bool {
        let (value_type, number) = (self.value_type(), |row, at| self.number(row, at));
        self.row(a) == self.row(b)
            || (value_type.kind.scalar().is_some()
                && (0..value_type.components).all(|at| number(a, at) == number(b, at)))
    }
}

/// For each of `wanted`, the first of `among` that has the same vertices in any order, or [`NONE`].
/// It takes the [`layout`] of both lists together.
pub(super) fn find_simplices<'a, const N: usize>(
    wanted: &[[u32; N]],
    among: &[[u32; N]],
    arena: &mut Arena<'a>,
) -> Result<&'a mut [u32]> {
    if wanted.is_empty() || among.is_empty() {
        return arena.filled(wanted.len(), NONE);
    }
    let sorted = |row: usize| {
        let mut simplex = among.get(row).copied().unwrap_or_else(|| wanted[row - among.len()]);
        simplex.sort_unstable();
        simplex
    };
    let rows =
        arena.mapped(among.len() + wanted.len(), |row| sorted(row).into_iter().fold(0, mix))?;
    first_equal(rows, |a, b| sorted(a) == sorted(b), arena)?;
    let found = &mut rows[among.len()..];
    found.iter_mut().filter(|row| **row as usize >= among.len()).for_each(|row| *row = NONE);
    Ok(found)
}
