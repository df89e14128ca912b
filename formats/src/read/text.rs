//! Words, numbers and lines of text.

use super::scan::{short_decimal, short_digits, split_line};
use hewn_kernel::view::MAX_COORDINATE;
use hewn_kernel::{Element, Error, ErrorKind, Result};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A place in a file. Lines end with LF, CRLF or CR, and are counted only to word an error.
#[derive(Clone, Copy)]
pub struct Text<'f> {
    file: &'f [u8],
    pub rest: &'f [u8],
}

impl<'f> Text<'f> {
    /// The start of a file that may hold binary data too.
    pub fn new(file: &'f [u8]) -> Self {
        Self { file, rest: file.strip_prefix(BYTE_ORDER_MARK).unwrap_or(file) }
    }

    /// The same place, in a file that has no more binary data: NULs or a Ctrl-Z may pad its end.
    pub fn unpadded(self) -> Self {
        let padding = self.rest.iter().rev().take_while(|byte| matches!(byte, 0 | 0x1A)).count();
        let unpad = |bytes: &'f [u8]| &bytes[..bytes.len() - padding];
        Self { file: unpad(self.file), rest: unpad(self.rest) }
    }

    /// The bytes before this place.
    pub fn offset(&self) -> usize {
        self.file.len() - self.rest.len()
    }

    /// Skips the blanks within a line, which a final backslash continues.
    #[inline(always)]
    pub fn skip_blanks(&mut self) {
        loop {
            match self.rest {
                [b' ' | b'\t', rest @ ..] => self.rest = rest,
                [b'\\', after @ ..] if is_blank_line(after) => self.rest = split_line(after).1,
                _ => return,
            }
        }
    }

    /// Skips blanks and empty lines, and says whether anything follows.
    #[inline(always)]
    pub fn skip_space(&mut self) -> bool {
        self.rest = self.rest.trim_ascii_start();
        !self.rest.is_empty()
    }

    /// Whether the line holds nothing more but a comment.
    #[inline(always)]
    pub fn is_line_done(&mut self) -> bool {
        self.skip_blanks();
        matches!(self.rest, [] | [b'\n' | b'\r' | b'#', ..])
    }

    /// Leaves a line that must hold nothing more but a comment.
    #[inline(always)]
    pub fn end_line(&mut self) -> Result<()> {
        if !self.is_line_done() {
            return Err(self.unexpected("the line holds too many values"));
        }
        match self.rest {
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => self.rest = rest,
            _ => _ = self.line(),
        }
        Ok(())
    }

    /// Takes the rest of the line, and gives it without its end.
    #[inline(always)]
    pub fn line(&mut self) -> &'f [u8] {
        let line;
        (line, self.rest) = split_line(self.rest);
        line
    }

    /// Takes the rest of the line as a name. Only a `#` that stands alone starts a comment here,
    /// because exporters write names such as `Material #25`.
    pub fn name(&mut self) -> &'f [u8] {
        let line = self.line();
        let is_blank = |at: usize| line.get(at).is_none_or(|&byte| byte <= b' ');
        let stands_alone = |&at: &usize| is_blank(at.wrapping_sub(1)) && is_blank(at + 1);
        let comment = memchr::memchr_iter(b'#', line).find(stands_alone);
        let name = &line[..comment.unwrap_or(line.len())];
        name[..memchr::memchr(0, name).unwrap_or(name.len())].trim_ascii()
    }

    /// The next word of the line, or an empty one at its end.
    #[inline(always)]
    pub fn word(&mut self) -> &'f [u8] {
        self.skip_blanks();
        let length = self.rest.iter().position(u8::is_ascii_whitespace).unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(length);
        word
    }

    /// Takes `letters`, in any case, if they come next after any space.
    #[inline(always)]
    pub fn take(&mut self, letters: &str) -> bool {
        self.skip_space();
        if let Some(rest) = self.rest.strip_prefix(letters.as_bytes()) {
            self.rest = rest;
            return true;
        }
        let split = self.rest.split_at_checked(letters.len());
        let found = split.filter(|(next, _)| next.eq_ignore_ascii_case(letters.as_bytes()));
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    /// The next word, as any number.
    #[inline(always)]
    pub fn number(&mut self) -> Result<f64> {
        self.skip_blanks();
        if let Some((number, rest)) = short_decimal(self.rest) {
            self.rest = rest;
            return Ok(number);
        }
        match fast_float2::parse_partial(self.rest) {
            Ok((number, length)) if self.is_word_end(length) => {
                self.rest = &self.rest[length..];
                Ok(number)
            }
            _ => {
                self.rest = self.after_foreign_nan()?;
                Ok(f64::NAN)
            }
        }
    }

    /// What follows NaN as C runtimes print it: `1.#QNAN`, `-1.#IND00`, `-nan(ind)`.
    #[cold]
    fn after_foreign_nan(self) -> Result<&'f [u8]> {
        let mut after = self;
        let word = after.word();
        let unsigned = word.strip_prefix(b"-").unwrap_or(word);
        let is_nan = unsigned.starts_with(b"1.#") || unsigned.starts_with(b"nan(");
        is_nan.then_some(after.rest).ok_or_else(|| self.unexpected("a number is misspelt"))
    }

    /// The next three words, as a position.
    #[inline(always)]
    pub fn position(&mut self) -> Result<[f64; 3]> {
        let position = [self.number()?, self.number()?, self.number()?];
        check_position(position).map_err(|error| self.locate(error))
    }

    /// The next word, as a whole number.
    #[inline(always)]
    pub fn integer(&mut self) -> Result<i64> {
        self.skip_blanks();
        let before = *self;
        let integer = self.digits().filter(|_| self.is_word_end(0));
        integer.ok_or_else(|| before.unexpected("a whole number is expected"))
    }

    /// Takes a sign and up to 18 digits, whatever follows them.
    #[inline(always)]
    pub fn digits(&mut self) -> Option<i64> {
        if let Some((value, _, rest)) = short_digits(self.rest) {
            self.rest = rest;
            return Some(value.into());
        }
        let (sign, digits) = match self.rest {
            [b'-', digits @ ..] => (-1, digits),
            [b'+', digits @ ..] | digits => (1, digits),
        };
        let (mut rest, mut value) = (digits, 0i64);
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            rest = after;
        }
        (1..=18).contains(&(digits.len() - rest.len())).then(|| {
            self.rest = rest;
            sign * value
        })
    }

    /// Whether a word ends `length` bytes from here.
    #[inline(always)]
    pub fn is_word_end(&self, length: usize) -> bool {
        match self.rest.get(length) {
            None | Some(b' ' | b'\t' | b'\n' | b'\r' | b'\\') => true,
            Some(b'#') => !self.rest[..length].ends_with(b"."),
            Some(_) => false,
        }
    }

    /// Damage on this line.
    #[cold]
    pub fn malformed(self, reason: &'static str) -> Error {
        self.locate(Error::new(ErrorKind::Malformed, reason))
    }

    /// Damage in the next word. Where the word shows a cause, that replaces `reason`.
    #[cold]
    pub fn unexpected(mut self, reason: &'static str) -> Error {
        let word = self.word();
        let holds = |text: &str| memchr::memmem::find(word, text.as_bytes()).is_some();
        self.malformed(match word {
            [] if self.rest.is_empty() => "the file ends too early",
            [] | [b'#', ..] => "the line holds too few values",
            _ if holds("\0") => "there is binary data or UTF-16 where plain text is expected",
            _ if holds(",") => "a comma: use decimal points, and spaces between the numbers",
            _ if holds("\u{A0}") => "a no-break space: use plain spaces",
            _ if holds("\u{2212}") || holds("\u{2013}") => "a dash: use a plain minus sign",
            _ => reason,
        })
    }

    /// Adds this line to an error.
    #[cold]
    pub fn locate(self, error: Error) -> Error {
        let before = &self.file[..self.offset()];
        let ends = memchr::memchr2_iter(b'\n', b'\r', before);
        let lines = ends.filter(|&at| !self.file[at..].starts_with(b"\r\n")).count();
        error.at(Element::Line, lines + 1)
    }
}

#[cold]
fn is_blank_line(text: &[u8]) -> bool {
    matches!(text.iter().find(|byte| !matches!(byte, b' ' | b'\t')), None | Some(b'\n' | b'\r'))
}

/// The position, if the kernel can work with it.
#[inline(always)]
pub fn check_position(position: [f64; 3]) -> Result<[f64; 3]> {
    if position.iter().all(|c| c.abs() <= MAX_COORDINATE) {
        Ok(position)
    } else if position.iter().all(|c| c.is_finite()) {
        Err(Error::new(ErrorKind::TooLarge, "a coordinate is beyond 1e60"))
    } else {
        Err(Error::new(ErrorKind::NotFinite, "a coordinate is NaN or infinite"))
    }
}
