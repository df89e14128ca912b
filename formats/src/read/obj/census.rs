//! A quick count of what an OBJ file holds, so that each list is laid out once.

use crate::read::scan::{count, count_words};
use crate::read::text::Text;

/// The bytes that are counted at once.
const BLOCK: usize = 4096;

/// The first word of a statement.
#[derive(Clone, Copy, PartialEq)]
pub enum Keyword<'f> {
    Vertex,
    Uv,
    Normal,
    Face,
    Line,
    Point,
    /// Any other word, or an empty one for a comment.
    Other(&'f [u8]),
}

impl<'f> Keyword<'f> {
    /// Takes the keyword of the next statement, if there is one.
    #[inline(always)]
    pub fn next(text: &mut Text<'f>) -> Option<Self> {
        text.skip_space();
        let (keyword, rest) = match text.rest {
            [] => return None,
            [b'v' | b'V', b' ' | b'\t', rest @ ..] => (Self::Vertex, rest),
            [b'f' | b'F', b' ' | b'\t', rest @ ..] => (Self::Face, rest),
            [b'v' | b'V', b't' | b'T', b' ' | b'\t', rest @ ..] => (Self::Uv, rest),
            [b'v' | b'V', b'n' | b'N', b' ' | b'\t', rest @ ..] => (Self::Normal, rest),
            [b'l' | b'L', b' ' | b'\t', rest @ ..] => (Self::Line, rest),
            [b'p' | b'P', b' ' | b'\t', rest @ ..] => (Self::Point, rest),
            [b'#', ..] => return Some(Self::Other(b"")),
            _ => return Some(Self::Other({ *text }.word())),
        };
        text.rest = rest;
        Some(keyword)
    }
}

/// Exact counts of the vertex data, and upper bounds of the rest.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub vertices: usize,
    pub uvs: usize,
    pub normals: usize,
    pub faces: usize,
    pub corners: usize,
    pub largest_face: usize,
    pub edges: usize,
    pub points: usize,
    /// Statements that may name something, and their bytes.
    pub names: usize,
    pub name_bytes: usize,
}

impl Census {
    pub fn of(mut text: Text<'_>) -> Self {
        let mut census = Self::default();
        while text.skip_space() {
            let block = &text.rest[..text.rest.len().min(BLOCK)];
            let lines = &block[..memchr::memrchr(b'\n', block).map_or(0, |end| end + 1)];
            let after = &text.rest[lines.len()..];
            if block.len() == BLOCK && census.add_block(lines) {
                text.rest = after;
                continue;
            }
            while census.add_statement(&mut text) && text.rest.len() > after.len() {}
        }
        census
    }

    /// Counts whole lines at once, if they are all vertex data or all faces and are spelt plainly.
    fn add_block(&mut self, block: &[u8]) -> bool {
        #[inline(always)]
        fn starts<const N: usize>(block: &[u8], start: &[u8; N]) -> usize {
            let is_start =
                |own: &[u8; N]| (0..N).fold(true, |all, at| all & (own[at] == start[at]));
            count(block, is_start) + usize::from(block.starts_with(&start[1..]))
        }
        let lines = 1 + count(block, |&[a, b]| (a == b'\n') | ((a == b'\r') & (b != b'\n')));
        if block.starts_with(b"f")
            && starts(block, b"\nf ") == lines
            && memchr::memchr(b'\\', block).is_none()
        {
            let corners = count_words(block) - lines;
            (self.faces, self.corners) = (self.faces + lines, self.corners + corners);
            self.largest_face = self.largest_face.max(corners.saturating_sub(3 * (lines - 1)));
            return true;
        }
        let vertices = starts(block, b"\nv ");
        let uvs = if vertices < lines { starts(block, b"\nvt ") } else { 0 };
        let normals = if vertices + uvs < lines { starts(block, b"\nvn ") } else { 0 };
        let is_plain = vertices + uvs + normals == lines;
        if is_plain {
            self.vertices += vertices;
            self.uvs += uvs;
            self.normals += normals;
        }
        is_plain
    }

    /// Counts the next statement, and says whether there was one.
    fn add_statement(&mut self, text: &mut Text<'_>) -> bool {
        let Some(keyword) = Keyword::next(text) else { return false };
        let line = text.line();
        match keyword {
            Keyword::Vertex => self.vertices += 1,
            Keyword::Uv => self.uvs += 1,
            Keyword::Normal => self.normals += 1,
            Keyword::Face => self.add_face(continued_words(line, text)),
            Keyword::Line => self.edges += continued_words(line, text),
            Keyword::Point => self.points += continued_words(line, text),
            Keyword::Other([]) => {}
            Keyword::Other(_) => {
                self.names += 1;
                self.name_bytes += line.len();
            }
        }
        true
    }

    fn add_face(&mut self, corners: usize) {
        self.faces += 1;
        self.corners += corners;
        self.largest_face = self.largest_face.max(corners);
    }
}

/// The words of `line`, and of the lines that continue it.
#[inline(always)]
fn continued_words<'f>(mut line: &'f [u8], text: &mut Text<'f>) -> usize {
    let mut words = count_words(line);
    while line.trim_ascii_end().ends_with(b"\\") && !line.contains(&b'#') {
        line = text.line();
        words += count_words(line);
    }
    words
}
