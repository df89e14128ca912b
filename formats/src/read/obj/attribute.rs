//! The lists that the corners of an OBJ face index.

use super::census::Census;
use crate::read::columns::finite_or_zero;
use crate::read::text::Text;
use hewn_kernel::memory::{Arena, List};
use hewn_kernel::{NONE, Result};

/// The normals or the UVs.
pub struct Attribute<'a, const N: usize> {
    values: List<'a, [f64; N]>,
    /// For each face corner, its value or [`NONE`]. Empty if the file has no values.
    of_corner: List<'a, u32>,
    pub is_referenced: bool,
    /// Whether there are as many values as vertices.
    is_per_vertex: bool,
}

impl<'a, const N: usize> Attribute<'a, N> {
    pub fn with_room(values: usize, census: &Census, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self {
            values: arena.list(values)?,
            of_corner: arena.list(if values > 0 { census.corners } else { 0 })?,
            is_referenced: false,
            is_per_vertex: values > 0 && values == census.vertices,
        })
    }

    /// Whether the file has no values, or none are wanted.
    #[inline(always)]
    pub fn is_absent(&self) -> bool {
        self.values.capacity() == 0
    }

    /// Reads `least` to three numbers.
    #[inline(always)]
    pub fn value(&mut self, text: &mut Text<'_>, least: usize) -> Result<()> {
        let mut numbers = [0.0; 3];
        for (index, number) in numbers.iter_mut().enumerate() {
            if index < least || !text.is_line_done() {
                *number = text.number()?;
            }
        }
        if !self.is_absent() {
            self.values.push(finite_or_zero(core::array::from_fn(|index| numbers[index])));
        }
        text.end_line()
    }

    /// Some exporters write indices though they write no values. Those are ignored.
    #[inline(always)]
    pub fn add_corner(&mut self, index: Option<i64>, text: &Text<'_>) -> Result<()> {
        if !self.is_absent() {
            self.is_referenced |= index.is_some();
            self.of_corner.push(match index {
                Some(index) => resolve(index, &self.values, text)?,
                None => NONE,
            });
        }
        Ok(())
    }

    /// Whether two corners name the same value.
    #[inline(always)]
    pub fn is_shared(&self, a: usize, b: usize) -> bool {
        self.of_corner.get(a) == self.of_corner.get(b)
    }

    pub fn is_used(&self) -> bool {
        self.is_referenced || self.is_per_vertex
    }

    /// The value at a corner of `vertex`, or 0. Where no face names a value, the file may still
    /// have one for each vertex, as a scanner's point cloud does.
    #[inline(always)]
    pub fn get(&self, vertex: u32, corner: u32) -> [f64; N] {
        let index = match self.of_corner.get(corner as usize) {
            Some(&index) if self.is_referenced => index,
            _ if self.is_per_vertex => vertex,
            _ => NONE,
        };
        self.values.get(index as usize).copied().unwrap_or([0.0; N])
    }
}

/// An index counts from 1 into all that `list` will hold, or back from what it holds so far.
#[inline(always)]
pub fn resolve<T: Copy>(index: i64, list: &List<'_, T>, text: &Text<'_>) -> Result<u32> {
    let resolved = if index < 0 { list.len() as i64 + index } else { index - 1 };
    if (resolved as u64) < list.capacity() as u64 {
        return Ok(resolved as u32);
    }
    Err(text.malformed(match index {
        0 => "an index is 0, but OBJ counts from 1",
        _ => "an index refers to a vertex, UV or normal that the file does not have",
    }))
}
