//! The strings of a text column, each kept once.

use crate::memory::{Buffer, Pool};
use crate::{Error, ErrorKind, NONE, Result};

/// Distinct strings of bytes, numbered from 0 as they arrive. Code 0 is the column's default.
#[derive(Clone)]
pub struct Texts<'s> {
    /// Each string, followed by a zero for the sake of C.
    bytes: Buffer<'s, u8>,
    /// Where the string after each one starts.
    ends: Buffer<'s, u32>,
    /// Codes by hash, with linear probing. It is at most half full.
    table: Buffer<'s, u32>,
}

impl<'s> Texts<'s> {
    /// A list that holds only `default`.
    pub fn new(pool: Pool<'s>, default: impl AsRef<[u8]>) -> Result<Self> {
        let mut texts =
            Self { bytes: Buffer::new(pool), ends: Buffer::new(pool), table: Buffer::new(pool) };
        texts.append(default.as_ref())?;
        Ok(texts)
    }

    /// The number of strings, which is at least 1.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The string with this code, or the default if there is none. A zero byte follows it.
    pub fn get(&self, code: u32) -> &[u8] {
        self.with_zero(code).split_last().map_or(&[], |(_, text)| text)
    }

    /// [`get`](Self::get), with the zero byte.
    pub fn with_zero(&self, code: u32) -> &[u8] {
        let code = if (code as usize) < self.count() { code as usize } else { 0 };
        let start = code.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start as usize..self.ends[code] as usize]
    }

    /// The code of `text`, which is added if it is new. It takes constant time on average.
    pub fn intern(&mut self, text: impl AsRef<[u8]>) -> Result<u32> {
        let text = text.as_ref();
        let found = probes(text, self.table.len())
            .map(|slot| self.table[slot])
            .take_while(|&code| code != NONE)
            .find(|&code| self.get(code) == text);
        found.map_or_else(|| self.append(text), Ok)
    }

    fn append(&mut self, text: &[u8]) -> Result<u32> {
        let too_large = Error::new(ErrorKind::TooLarge, "a column has more than 4 GB of text");
        let end = u32::try_from(self.bytes.len() + text.len() + 1).map_err(|_| too_large)?;
        let code = self.count() as u32;
        self.bytes.reserve(text.len() + 1)?;
        self.ends.reserve(1)?;
        if 2 * self.count() >= self.table.len() {
            self.table = self.larger_table()?;
        }
        enter(self.table.make_mut()?, text, code);
        self.bytes.extend_from_slice(text)?;
        self.bytes.push(0)?;
        self.ends.push(end)?;
        Ok(code)
    }

    fn larger_table(&self) -> Result<Buffer<'s, u32>> {
        let empty = core::iter::repeat_n(NONE, (2 * self.table.len()).max(8));
        let mut table = Buffer::collect(self.table.pool(), empty)?;
        let slots = table.make_mut()?;
        (0..self.count() as u32).for_each(|code| enter(slots, self.get(code), code));
        Ok(table)
    }
}

fn enter(table: &mut [u32], text: &[u8], code: u32) {
    let slot = probes(text, table.len()).find(|&slot| table[slot] == NONE);
    table[slot.expect("the table is at most half full")] = code;
}

/// The slots to try in a table whose size is a power of two, starting from the FNV-1a hash.
fn probes(text: &[u8], size: usize) -> impl Iterator<Item = usize> + use<> {
    let step = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = text.iter().fold(0x811c_9dc5, step);
    let start = (hash ^ (hash >> 15)) as usize;
    (0..size).map(move |probe| start.wrapping_add(probe) & (size - 1))
}
