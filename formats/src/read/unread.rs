//! The parts of a file that a complex has no place for.

use crate::names::UNREAD;
use hewn_kernel::Result;
use hewn_kernel::complex::{Collection, Complex};

const ROOM: usize = 160;
const MORE: &str = "...";

/// Their names, each once, as a list to show to a person.
#[derive(Default)]
pub struct Unread(heapless::String<ROOM>);

impl Unread {
    #[cold]
    pub fn add(&mut self, name: impl AsRef<[u8]>) {
        let name = name.as_ref();
        if self.0.ends_with(MORE) || self.0.split(", ").any(|known| known.as_bytes() == name) {
            return;
        }
        let fits = self.0.len() + name.len() + 2 * ", ".len() + MORE.len() <= ROOM;
        let separator = if self.0.is_empty() { "" } else { ", " };
        let name = if fits { name } else { MORE.as_bytes() };
        for &byte in separator.as_bytes().iter().chain(name) {
            let shown = if (b' '..=b'~').contains(&byte) { byte.into() } else { '?' };
            self.0.push(shown).expect("the room was checked");
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds the list to the meta of `complex`.
    pub fn record<'s>(&self, mut complex: Complex<'s>) -> Result<Complex<'s>> {
        if !self.is_empty() {
            complex.create_text(Collection::Meta, UNREAD, self.0.as_bytes())?;
        }
        Ok(complex)
    }
}
