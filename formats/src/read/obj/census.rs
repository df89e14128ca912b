//! A quick count of what an OBJ file holds, so that each list is laid out once.

use crate::read::text::{Text, count_words};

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
        while let Some(keyword) = Keyword::next(&mut text) {
            let line = text.line();
            match keyword {
                Keyword::Vertex => census.vertices += 1,
                Keyword::Uv => census.uvs += 1,
                Keyword::Normal => census.normals += 1,
                Keyword::Face => census.add_face(continued_words(line, &mut text)),
                Keyword::Line => census.edges += continued_words(line, &mut text),
                Keyword::Point => census.points += continued_words(line, &mut text),
                Keyword::Other([]) => {}
                Keyword::Other(_) => {
                    census.names += 1;
                    census.name_bytes += line.len();
                }
            }
        }
        census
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
