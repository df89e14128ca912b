//! The frame of an MSH file: its version, and where each section starts and ends.

use crate::read::records::{Encoding, Records, check_count};
use crate::read::text::Text;
use hewn_kernel::complex::Kind;
use hewn_kernel::{Error, ErrorKind, Result};

/// A place in an MSH file. Even a binary one has its section names and some counts as text.
#[derive(Clone, Copy)]
pub struct Sections<'f> {
    pub records: Records<'f>,
    pub is_version_4: bool,
    /// How version 4.1 stores counts and tags. Version 2.2 has 32 bits for all.
    pub size: Kind,
}

impl<'f> Sections<'f> {
    /// Reads the `$MeshFormat` section.
    pub fn open(file: &'f [u8]) -> Result<Self> {
        let records = Records { text: Text::new(file), encoding: Encoding::Text };
        let mut sections = Self { records, is_version_4: false, size: Kind::I32 };
        loop {
            let start = sections.records;
            match sections.next() {
                Ok(Some(b"MeshFormat")) => break,
                Ok(Some(name @ b"Comments")) => sections.skip(name)?,
                Ok(Some(b"NOD")) => {
                    return Err(start.unsupported("MSH 1 is not read: use 4.1 or 2.2"));
                }
                _ => return Err(start.malformed("this is not a Gmsh file: it lacks `$MeshFormat`")),
            }
        }
        sections.format()?;
        sections.close(b"MeshFormat").map(|()| sections)
    }

    fn format(&mut self) -> Result<()> {
        let Self { records, is_version_4, size } = self;
        records.begin();
        *is_version_4 = match records.text.number()? {
            2.0..=2.2 => false,
            4.1 => true,
            4.0 => return Err(records.unsupported("MSH 4.0 is not read: use 4.1 or 2.2")),
            _ => return Err(records.unsupported("only MSH 4.1 and 2.2 are read")),
        };
        let (is_binary, bytes) = (records.text.integer()? != 0, records.text.integer()?);
        *size = match (*is_version_4, bytes) {
            (true, 8) => Kind::I64,
            (true, 4) | (false, 8) => Kind::I32,
            _ if !is_binary => Kind::I32,
            _ => return Err(records.unsupported("numbers of this size are not read")),
        };
        records.end()?;
        (records.encoding, records.text.rest) = match records.text.rest {
            rest if !is_binary => (Encoding::Text, rest),
            [1, 0, 0, 0, rest @ ..] => (Encoding::LittleEndian, rest),
            [0, 0, 0, 1, rest @ ..] => (Encoding::BigEndian, rest),
            _ => return Err(records.malformed("the mark of the byte order is damaged")),
        };
        records.text = records.text.unpadded();
        Ok(())
    }

    /// Enters the next section, if there is one, and gives its name.
    pub fn next(&mut self) -> Result<Option<&'f [u8]>> {
        let text = &mut self.records.text;
        if !text.skip_space() {
            return Ok(None);
        }
        if !text.take("$") {
            return Err(self.records.malformed("a section is expected, which starts with `$`"));
        }
        Ok(Some(text.line().trim_ascii()))
    }

    /// Leaves a section that has been read to its end.
    pub fn close(&mut self, name: &[u8]) -> Result<()> {
        let text = &mut self.records.text;
        if !text.skip_space() {
            return Err(self.records.malformed("the file ends too early"));
        }
        if !text.take("$End") || text.word() != name {
            return Err(self.records.malformed("the section does not end where its counts say"));
        }
        Ok(())
    }

    /// Leaves a section, whatever it holds.
    pub fn skip(&mut self, name: &[u8]) -> Result<()> {
        let rest = self.records.text.rest;
        let mut ends = memchr::memmem::find_iter(rest, b"$End");
        let end = ends.find(|&at| rest[at + "$End".len()..].starts_with(name));
        self.records.text.rest = &rest[end.unwrap_or(rest.len())..];
        self.close(name)
    }

    /// A line of text that counts the things that follow, each of at least `least` bytes.
    pub fn count_line(&mut self, least: usize) -> Result<usize> {
        let text = &mut self.records.text;
        text.skip_space();
        let count = check_count(text.integer()?, least, text.rest.len());
        let count = count.map_err(|error| self.records.locate(error))?;
        self.records.text.end_line().map(|()| count)
    }

    /// A line of text that ends with a name in quotes.
    pub fn quoted(&mut self) -> &'f [u8] {
        match self.records.text.line().trim_ascii() {
            [b'"', name @ .., b'"'] | name => name,
        }
    }

    /// The next value, which may be on a later line, as a count of things of `values` numbers.
    pub fn count(&mut self, values: usize) -> Result<usize> {
        self.records.begin();
        self.records.count(self.size, values * self.records.least(Kind::I32))
    }

    /// The next value, which may be on a later line, as the tag of a node or an element.
    #[inline(always)]
    pub fn tag(&mut self) -> Result<i64> {
        self.records.begin();
        self.records.integer(self.size)
    }

    /// The next value, which has 32 bits in either version.
    #[inline(always)]
    pub fn int(&mut self) -> Result<i32> {
        let int = self.records.integer(Kind::I32)?;
        int.try_into().map_err(|_| self.records.malformed("a number does not fit in 32 bits"))
    }

    /// Passes over `count` values.
    #[inline(always)]
    pub fn pass(&mut self, count: usize, kind: Kind) -> Result<()> {
        (0..count).try_for_each(|_| self.records.real(kind).map(drop))
    }
}

impl Records<'_> {
    /// Something valid at this place that is not read.
    #[cold]
    pub fn unsupported(self, reason: &'static str) -> Error {
        self.locate(Error::new(ErrorKind::Unsupported, reason))
    }
}
