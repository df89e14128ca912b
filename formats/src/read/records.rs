//! Records of typed numbers, which PLY and MSH store alike in text and in binary.

use super::text::{Text, check_position};
use hewn_kernel::complex::Kind;
use hewn_kernel::view::MAX_VERTICES;
use hewn_kernel::{Element, Error, ErrorKind, Result};

/// How numbers are stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

/// A place among records. In text, each record is a line.
#[derive(Clone, Copy)]
pub struct Records<'f> {
    pub text: Text<'f>,
    pub encoding: Encoding,
}

impl Records<'_> {
    /// The next value, which is stored as `number`.
    #[inline(always)]
    pub fn real(&mut self, number: Kind) -> Result<f64> {
        match (self.encoding, number) {
            (Encoding::Text, _) => self.text.number(),
            (_, Kind::F32) => Ok(f32::from_le_bytes(self.bytes()?).into()),
            (_, Kind::F64) => Ok(f64::from_le_bytes(self.bytes()?)),
            _ => Ok(self.binary_integer(number)? as f64),
        }
    }

    /// The next value, which is stored as `number` and must be whole.
    #[inline(always)]
    pub fn integer(&mut self, number: Kind) -> Result<i64> {
        match self.encoding {
            _ if number.scalar().is_some() => {
                let whole;
                (whole, *self) = self.whole_real(number)?;
                Ok(whole)
            }
            Encoding::Text => self.text.integer(),
            _ => self.binary_integer(number),
        }
    }

    #[cold]
    fn whole_real(mut self, number: Kind) -> Result<(i64, Self)> {
        let real = self.real(number)?;
        let whole = Some(real as i64).filter(|&whole| whole as f64 == real);
        Ok((whole.ok_or_else(|| self.malformed("a whole number is expected"))?, self))
    }

    #[inline(always)]
    fn binary_integer(&mut self, number: Kind) -> Result<i64> {
        Ok(match number {
            Kind::I8 => i8::from_le_bytes(self.bytes()?).into(),
            Kind::U8 => u8::from_le_bytes(self.bytes()?).into(),
            Kind::I16 => i16::from_le_bytes(self.bytes()?).into(),
            Kind::U16 => u16::from_le_bytes(self.bytes()?).into(),
            Kind::I32 => i32::from_le_bytes(self.bytes()?).into(),
            Kind::U32 => u32::from_le_bytes(self.bytes()?).into(),
            _ => i64::from_le_bytes(self.bytes()?),
        })
    }

    /// The next `N` bytes, least significant first.
    #[inline(always)]
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((&(mut bytes), rest)) = self.text.rest.split_first_chunk() else {
            return Err(self.malformed("the file ends too early"));
        };
        self.text.rest = rest;
        if self.encoding == Encoding::BigEndian {
            bytes.reverse();
        }
        Ok(bytes)
    }

    /// The next three doubles, as a position.
    #[inline(always)]
    pub fn position(&mut self) -> Result<[f64; 3]> {
        let position = [self.real(Kind::F64)?, self.real(Kind::F64)?, self.real(Kind::F64)?];
        check_position(position).map_err(|error| self.locate(error))
    }

    /// The next value, as the number of things that follow, each of at least `least` bytes.
    #[inline(always)]
    pub fn count(&mut self, number: Kind, least: usize) -> Result<usize> {
        let count = self.integer(number)?;
        check_count(count, least, self.text.rest.len()).map_err(|error| self.locate(error))
    }

    /// The fewest bytes that a value takes.
    #[inline(always)]
    pub fn least(&self, number: Kind) -> usize {
        if self.encoding == Encoding::Text { 2 } else { number.size() }
    }

    /// Goes to the start of a record.
    #[inline(always)]
    pub fn begin(&mut self) {
        if self.encoding == Encoding::Text {
            self.text.skip_space();
        }
    }

    /// Leaves a record, which must hold nothing more.
    #[inline(always)]
    pub fn end(&mut self) -> Result<()> {
        if self.encoding == Encoding::Text { self.text.end_line() } else { Ok(()) }
    }

    /// Damage at this place.
    #[cold]
    pub fn malformed(self, reason: &'static str) -> Error {
        self.locate(Error::new(ErrorKind::Malformed, reason))
    }

    /// Adds this line or byte to an error.
    #[cold]
    pub fn locate(self, error: Error) -> Error {
        match self.encoding {
            Encoding::Text => self.text.locate(error),
            _ => error.at(Element::Byte, self.text.offset()),
        }
    }
}

/// A count from a file, if that many things of at least `least` bytes fit in the `room` left.
#[inline(always)]
pub fn check_count(count: i64, least: usize, room: usize) -> Result<usize> {
    let malformed = |reason| Err(Error::new(ErrorKind::Malformed, reason));
    match u64::try_from(count) {
        Err(_) => malformed("a count is negative"),
        // The last line may lack its end.
        Ok(count) if count.saturating_mul(least as u64) > room as u64 + 1 => {
            malformed("the file is too short for this count: it is cut off or damaged")
        }
        Ok(count) if count > MAX_VERTICES as u64 => {
            Err(Error::new(ErrorKind::TooLarge, "a count is beyond 2^30"))
        }
        Ok(count) => Ok(count as usize),
    }
}
