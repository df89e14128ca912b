//! The statements of an OBJ file, gathered into lists.

use super::attribute::{Attribute, resolve};
use super::census::{Census, Keyword};
use crate::read::scan::short_digits;
use crate::read::text::Text;
use crate::read::unread::Unread;
use hewn_kernel::memory::{Arena, List};
use hewn_kernel::{Error, ErrorKind, Result};

/// Statements that only say how to render, which are passed over without a remark.
const RENDERING: [&str; 7] = ["s", "mg", "bevel", "c_interp", "d_interp", "lod", "vp"];
const FREE_FORM: [&str; 3] = ["curv", "curv2", "surf"];
/// The statements that set [`Run::names`].
const NAMING: [&str; 3] = ["o", "g", "usemtl"];

/// The object, group and material of what comes before the file has so many edges and triangles.
#[derive(Clone, Copy)]
pub struct Run<'f> {
    pub edges: usize,
    pub triangles: usize,
    pub names: [&'f [u8]; 3],
}

/// All that an OBJ file says, with indices that count from 0 and are in range.
pub struct Statements<'f, 'a> {
    pub positions: List<'a, [f64; 3]>,
    /// Red, green, blue and alpha for each vertex, or empty.
    pub colours: &'a mut [[f32; 4]],
    pub uvs: Attribute<'a, 2>,
    pub normals: Attribute<'a, 3>,
    pub corners: List<'a, u32>,
    pub face_sizes: List<'a, u32>,
    pub edges: List<'a, [u32; 2]>,
    pub points: List<'a, u32>,
    pub runs: List<'a, Run<'f>>,
    names: [&'f [u8]; 3],
    pub material_library: &'f [u8],
}

impl<'f, 'a> Statements<'f, 'a> {
    pub fn with_room(census: &Census, arena: &mut Arena<'a>) -> Result<Self> {
        Ok(Self {
            positions: arena.list(census.vertices)?,
            colours: &mut [],
            uvs: Attribute::with_room(census.uvs, census, arena)?,
            normals: Attribute::with_room(census.normals, census, arena)?,
            corners: arena.list(census.corners)?,
            face_sizes: arena.list(census.faces)?,
            edges: arena.list(census.edges)?,
            points: arena.list(census.points)?,
            runs: arena.list(census.names + 1)?,
            names: [b""; 3],
            material_library: b"",
        })
    }

    pub fn read(
        &mut self,
        mut text: Text<'f>,
        unread: &mut Unread,
        arena: &mut Arena<'a>,
    ) -> Result<()> {
        while let Some(keyword) = Keyword::next(&mut text) {
            match keyword {
                Keyword::Vertex => self.vertex(&mut text, arena)?,
                Keyword::Uv => self.uvs.value(&mut text, 1)?,
                Keyword::Normal => self.normals.value(&mut text, 3)?,
                Keyword::Face => self.face(&mut text)?,
                Keyword::Line => text = self.line(text)?,
                Keyword::Point => text = self.points(text)?,
                Keyword::Other([]) => _ = text.line(),
                Keyword::Other(word) => text = self.other(word, text, unread)?,
            }
        }
        self.end_run();
        Ok(())
    }

    /// Three coordinates, then perhaps a weight, which only curves use, or a colour.
    #[inline(always)]
    fn vertex(&mut self, text: &mut Text<'f>, arena: &mut Arena<'a>) -> Result<()> {
        let position = text.position()?;
        if !text.is_line_done() {
            let mut colour = [text.number()?, 1.0, 1.0, 1.0];
            if !text.is_line_done() {
                (colour[1], colour[2]) = (text.number()?, text.number()?);
                if !text.is_line_done() {
                    colour[3] = text.number()?;
                }
                if self.colours.is_empty() {
                    self.colours = arena.filled(self.positions.capacity(), [1.0; 4])?;
                }
                self.colours[self.positions.len()] = colour.map(|channel| channel as f32);
            }
        }
        self.positions.push(position);
        text.end_line()
    }

    #[inline(always)]
    fn face(&mut self, text: &mut Text<'f>) -> Result<()> {
        let first = self.corners.len();
        if self.uvs.is_absent() && self.normals.is_absent() {
            self.plain_corners(text);
        } else {
            self.short_corners(text)?;
        }
        while !text.is_line_done() {
            let (vertex, uv, normal) = self.corner(text)?;
            self.corners.push(vertex);
            self.uvs.add_corner(uv, text)?;
            self.normals.add_corner(normal, text)?;
        }
        let size = self.corners.len() - first;
        if size < 3 {
            return Err(text.malformed("a face has fewer than three corners"));
        }
        self.face_sizes.push(size as u32);
        text.end_line()
    }

    /// Takes the corners that are a short index alone, for as long as single spaces part them.
    #[inline(always)]
    fn plain_corners(&mut self, text: &mut Text<'f>) {
        let vertices = self.positions.capacity() as u32;
        while let Some((index, next @ (b' ' | b'\n' | b'\r'), rest)) = short_digits(text.rest)
            && (1..=vertices).contains(&index)
        {
            self.corners.push(index - 1);
            if next != b' ' {
                text.rest = rest;
                return;
            }
            text.rest = &rest[1..];
        }
    }

    /// The same for corners with a UV or a normal.
    #[inline(always)]
    fn short_corners(&mut self, text: &mut Text<'f>) -> Result<()> {
        while let Some(((vertex, uv, normal), next, rest)) = short_corner(text.rest) {
            self.corners.push(resolve(vertex, &self.positions, text)?);
            self.uvs.add_corner(uv, text)?;
            self.normals.add_corner(normal, text)?;
            if next != b' ' {
                text.rest = rest;
                break;
            }
            text.rest = &rest[1..];
        }
        Ok(())
    }

    /// Like the other rare statements, it takes and gives its place by value, which lets the
    /// common ones keep theirs in registers.
    fn line(&mut self, mut text: Text<'f>) -> Result<Text<'f>> {
        let mut from = self.corner(&mut text)?.0;
        loop {
            let to = self.corner(&mut text)?.0;
            self.edges.push([from, to]);
            from = to;
            if text.is_line_done() {
                return text.end_line().map(|()| text);
            }
        }
    }

    fn points(&mut self, mut text: Text<'f>) -> Result<Text<'f>> {
        while !text.is_line_done() {
            self.points.push(self.corner(&mut text)?.0);
        }
        text.end_line().map(|()| text)
    }

    /// `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    #[inline(always)]
    fn corner(&self, text: &mut Text<'f>) -> Result<(u32, Option<i64>, Option<i64>)> {
        text.skip_blanks();
        let before = *text;
        let vertex = text.digits();
        let (uv, normal) = (after_slash(text), after_slash(text));
        match vertex {
            Some(vertex) if text.is_word_end(0) => {
                Ok((resolve(vertex, &self.positions, text)?, uv, normal))
            }
            _ => Err(before.unexpected("an index is misspelt")),
        }
    }

    /// Reads a rarer statement, which starts with `word`, and gives the place after it.
    #[inline(never)]
    fn other(&mut self, word: &[u8], start: Text<'f>, unread: &mut Unread) -> Result<Text<'f>> {
        let is = |keyword: &&str| word.eq_ignore_ascii_case(keyword.as_bytes());
        let mut text = start;
        text.rest = &text.rest[word.len()..];
        let name = text.name();
        if let Some(kind) = NAMING.iter().position(is) {
            self.end_run();
            self.names[kind] = name;
        } else if is(&"mtllib") && [name, b""].contains(&self.material_library) {
            self.material_library = name;
        } else if FREE_FORM.iter().any(is) {
            let reason = "free-form curves and surfaces are not read: export them as a mesh";
            return Err(start.locate(Error::new(ErrorKind::Unsupported, reason)));
        } else if ["v", "vt", "vn", "f", "l"].iter().any(is) {
            return Err(start.malformed("the line holds too few values"));
        } else if !word.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'_') {
            return Err(start.unexpected("this is not an OBJ statement"));
        } else if !RENDERING.iter().any(is) {
            unread.add(word);
        }
        Ok(text)
    }

    fn end_run(&mut self) {
        let triangles = self.corners.len() - 2 * self.face_sizes.len();
        self.runs.push(Run { edges: self.edges.len(), triangles, names: self.names });
    }
}

#[inline(always)]
fn after_slash(text: &mut Text<'_>) -> Option<i64> {
    text.rest = text.rest.strip_prefix(b"/")?;
    text.digits()
}

/// The indices of a vertex, a UV and a normal, as the file has them.
type Corner = (i64, Option<i64>, Option<i64>);

/// A corner of short indices, the space that follows it, and the text from that space on.
#[inline(always)]
fn short_corner(text: &[u8]) -> Option<(Corner, u8, &[u8])> {
    let (vertex, mut next, mut rest) = short_digits(text)?;
    let (mut uv, mut normal) = (None, None);
    let mut index;
    if let [b'/', b'/', ..] = rest {
        rest = &rest[1..];
    } else if next == b'/' {
        (index, next, rest) = short_digits(&rest[1..])?;
        uv = Some(index.into());
    }
    if next == b'/' {
        (index, next, rest) = short_digits(&rest[1..])?;
        normal = Some(index.into());
    }
    matches!(next, b' ' | b'\n' | b'\r').then_some(((vertex.into(), uv, normal), next, rest))
}
