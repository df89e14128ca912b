//! The header of a PLY file: which elements follow, and what each record holds.

use crate::format::PLY_TYPES;
use crate::read::records::{Encoding, Records, check_count};
use crate::read::text::Text;
use hewn_kernel::complex::Kind;
use hewn_kernel::{Error, ErrorKind, Result};

/// The most elements and properties in a header. It keeps the search for a name short.
const MAX_DECLARATIONS: usize = 1000;

/// One number or list in each record.
#[derive(Clone, Copy)]
pub struct Property<'f> {
    pub name: &'f [u8],
    pub number: Kind,
    /// For a list, the type of its length.
    pub length: Option<Kind>,
}

/// A line of the header that describes the body.
#[derive(Clone, Copy)]
pub enum Declaration<'f> {
    Element { name: &'f [u8], count: usize },
    Property(Property<'f>),
}

/// Passes each declaration to `declare`, and gives the start of the body. The file is long enough
/// for every count.
pub fn read<'f>(
    file: &'f [u8],
    mut declare: impl FnMut(Declaration<'f>) -> Result<()>,
) -> Result<Records<'f>> {
    let mut text = Text::new(file);
    if !text.take("ply") || !text.is_line_done() {
        return Err(text.malformed("this is not a PLY file: it does not begin with `ply`"));
    }
    let mut header = Header { encoding: None, count: None, least: 0, declarations: 0 };
    while !text.take("end_header") {
        if let Some(declaration) = header.line(&mut text)? {
            declare(declaration)?;
        }
    }
    let encoding = header.encoding.ok_or_else(|| text.malformed("there is no `format` line"))?;
    // Where CR alone ends the lines, an LF that follows is data.
    let ends_with_cr = !file[..text.offset()].contains(&b'\n');
    match text.rest {
        [b'\r', body @ ..] if ends_with_cr => text.rest = body,
        _ => text.end_line()?,
    }
    Ok(Records { text: if encoding == Encoding::Text { text.unpadded() } else { text }, encoding })
}

struct Header {
    encoding: Option<Encoding>,
    /// The records of the last element.
    count: Option<usize>,
    /// The fewest bytes that the body can have.
    least: usize,
    declarations: usize,
}

impl Header {
    fn line<'f>(&mut self, text: &mut Text<'f>) -> Result<Option<Declaration<'f>>> {
        let start = *text;
        let declaration = match text.word() {
            b"element" => {
                let (name, count) = (text.word(), text.integer()?);
                let count = check_count(count, 1, text.rest.len()).map_err(|e| text.locate(e))?;
                self.count = Some(count);
                Declaration::Element { name, count }
            }
            b"property" => Declaration::Property(self.property(text)?),
            b"format" => {
                self.encoding = Some(encoding(text)?);
                return Ok(None);
            }
            // Besides `comment` and `obj_info`, some exporters write a bare remark.
            [first, ..] if first.is_ascii_alphabetic() || *first == b'#' => {
                text.line();
                return Ok(None);
            }
            _ => return Err(start.unexpected("`end_header` is expected")),
        };
        self.declarations += 1;
        if self.declarations > MAX_DECLARATIONS {
            let reason = "there are more than 1000 elements and properties";
            return Err(text.locate(Error::new(ErrorKind::TooLarge, reason)));
        }
        text.end_line().map(|()| Some(declaration))
    }

    fn property<'f>(&mut self, text: &mut Text<'f>) -> Result<Property<'f>> {
        let (Some(encoding), Some(count)) = (self.encoding, self.count) else {
            return Err(text.malformed("a property comes before the `format` or its `element`"));
        };
        let length = text.take("list").then(|| number(text)).transpose()?;
        let (number, name) = (number(text)?, text.word());
        if name.is_empty() {
            return Err(text.malformed("a property has no name"));
        }
        let least = Records { text: *text, encoding }.least(length.unwrap_or(number));
        let room = text.rest.len().saturating_sub(self.least);
        self.least += least * check_count(count as i64, least, room).map_err(|e| text.locate(e))?;
        Ok(Property { name, number, length })
    }
}

fn encoding(text: &mut Text<'_>) -> Result<Encoding> {
    let start = *text;
    let encoding = match text.word() {
        b"ascii" => Encoding::Text,
        b"binary_little_endian" => Encoding::LittleEndian,
        b"binary_big_endian" => Encoding::BigEndian,
        _ => return Err(start.unexpected("the format is neither ascii nor a binary one")),
    };
    text.line();
    Ok(encoding)
}

fn number(text: &mut Text<'_>) -> Result<Kind> {
    let (start, word) = (*text, text.word());
    let found =
        PLY_TYPES.iter().find(|(_, names)| names.iter().any(|name| name.as_bytes() == word));
    found.map(|&(number, _)| number).ok_or_else(|| start.unexpected("PLY has no such type"))
}
