//! The buffer in front of a sink.

use core::fmt;
use hewn_kernel::Result;

/// The most bytes that a sink gets at once.
const BUFFER: usize = 4096;

/// Where a file goes, piece by piece. An error stops the writing and is passed on.
pub type Sink<'s> = &'s mut dyn FnMut(&[u8]) -> Result<()>;

/// Collects bytes for a sink. After the sink fails it is not called again, and the rest is dropped.
pub struct Out<'s> {
    buffer: [u8; BUFFER],
    length: usize,
    sink: Sink<'s>,
    outcome: Result<()>,
}

impl Out<'_> {
    /// Sends all that `write` writes to `sink`.
    pub fn send(sink: Sink<'_>, write: impl FnOnce(&mut Out<'_>) -> Result<()>) -> Result<()> {
        let mut out = Out { buffer: [0; BUFFER], length: 0, sink, outcome: Ok(()) };
        write(&mut out)?;
        out.flush();
        out.outcome
    }

    fn flush(&mut self) {
        if self.outcome.is_ok() && self.length > 0 {
            self.outcome = (self.sink)(&self.buffer[..self.length]);
        }
        self.length = 0;
    }

    /// Ends a line of text, and passes on the sink's failure so that no more work is wasted.
    #[inline]
    pub fn end_line(&mut self) -> Result<()> {
        self.put("\n").check()
    }

    /// Passes on the sink's failure.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.outcome
    }

    /// Writes bytes as they are.
    #[inline(always)]
    pub fn put(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        let bytes = bytes.as_ref();
        match self.buffer.get_mut(self.length..self.length + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.length += bytes.len();
            }
            None => self.put_after_flush(bytes),
        }
        self
    }

    #[cold]
    fn put_after_flush(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(BUFFER) {
            self.flush();
            self.buffer[..piece.len()].copy_from_slice(piece);
            self.length = piece.len();
        }
    }

    /// For so few bytes, two overlapping moves beat a call.
    #[inline(always)]
    fn put_number(&mut self, digits: &str) -> &mut Self {
        if BUFFER - self.length < digits.len() {
            self.flush();
        }
        let (digits, room) = (digits.as_bytes(), &mut self.buffer[self.length..][..digits.len()]);
        match digits.len() {
            8..=16 => copy_ends::<8>(room, digits),
            4..8 => copy_ends::<4>(room, digits),
            _ => room.copy_from_slice(digits),
        }
        self.length += digits.len();
        self
    }

    /// Writes a whole number.
    #[inline]
    pub fn integer(&mut self, integer: impl itoa::Integer) -> &mut Self {
        self.put_number(itoa::Buffer::new().format(integer))
    }

    /// Writes the fewest digits that read back as `real`.
    #[inline]
    pub fn real(&mut self, real: impl zmij::Float) -> &mut Self {
        let mut buffer = zmij::Buffer::new();
        let digits = buffer.format(real);
        self.put_number(digits.strip_suffix(".0").unwrap_or(digits))
    }

    /// Writes each number after a space.
    #[inline]
    pub fn reals<const N: usize>(&mut self, reals: [impl zmij::Float; N]) -> &mut Self {
        for real in reals {
            self.put(" ").real(real);
        }
        self
    }
}

/// Copies the first and the last `N` bytes.
#[inline(always)]
fn copy_ends<const N: usize>(to: &mut [u8], from: &[u8]) {
    to[..N].copy_from_slice(&from[..N]);
    to[from.len() - N..][..N].copy_from_slice(&from[from.len() - N..]);
}

impl fmt::Write for Out<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text);
        Ok(())
    }
}
