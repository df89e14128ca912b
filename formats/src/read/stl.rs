//! STL, in binary and text. Equal corners become one vertex, and facet normals are ignored.

use super::columns::{Table, point_cloud};
use super::faces::Faces;
use super::scan::count;
use super::text::{Text, check_position};
use super::{Needs, Reading, bytes_in};
use hewn_kernel::complex::builtin::OBJECT;
use hewn_kernel::complex::{Collection, Complex};
use hewn_kernel::memory::{Arena, Buffer, List};
use hewn_kernel::mesh::{weld, weld_scratch};
use hewn_kernel::view::Coords;
use hewn_kernel::{Element, Error, ErrorKind, Result};

const HEADER: usize = 84;
const FACET: usize = 50;
/// The most spellings of corners that are remembered.
const RECENT: usize = 2048;

pub fn read<'s>(file: &[u8], reading: &Reading<'s>, arena: &mut Arena<'_>) -> Result<Complex<'s>> {
    match is_text(file) {
        true => read_text(file, reading, &mut arena.scope()),
        false => read_binary(file, reading, &mut arena.scope()),
    }
}

pub fn needs(file: &[u8]) -> Needs {
    if !is_text(file) {
        let corners = file.len() / FACET * 3;
        let scratch = bytes_in([(corners + 1, 12), (weld_scratch(corners), 1)]);
        // There is room to widen the positions to `f64`.
        return Needs { columns: 0, values: bytes_in([(corners, 24 + 4)]), scratch };
    }
    let (corners, mut text) = (most_corners(file), Text::new(file));
    // Only the lines that name a solid have an `s`.
    let (mut names, mut name_bytes) = (0, 0);
    while let Some(at) = memchr::memchr2(b's', b'S', text.rest) {
        text.rest = &text.rest[at..];
        (names, name_bytes) = (names + 1, name_bytes + text.line().len());
    }
    let lists = bytes_in([(corners + 64, 24 + 4), ((corners / 16).min(RECENT), 24), (names, 48)]);
    let scratch = bytes_in([(lists, 1), (weld_scratch(corners), 1), (Faces::scratch(16), 1)]);
    let values = bytes_in([(corners + 64, 24 + 16), (names, 48), (name_bytes, 6)]);
    Needs { columns: 4, values, scratch }
}

/// Whether the file is just as long as its count of facets says, whatever its header holds.
pub fn has_binary_size(file: &[u8]) -> bool {
    facets(file).is_some_and(|(_, after)| after.is_empty())
}

/// The facets that a binary header promises, and what follows them.
fn facets(file: &[u8]) -> Option<(&[[u8; FACET]], &[u8])> {
    let (header, body) = file.split_first_chunk::<HEADER>()?;
    let count = u32::from_le_bytes(*header.last_chunk()?) as usize;
    let (facets, after) = body.split_at_checked(count.checked_mul(FACET)?)?;
    Some((facets.as_chunks().0, after))
}

/// A binary file of the wrong size is told from text by the zero bytes among its numbers.
fn is_text(file: &[u8]) -> bool {
    let mut text = Text::new(file).unpadded();
    let has_zeros = text.rest.iter().skip(HEADER + 16).take(8 * FACET).any(|&byte| byte == 0);
    !has_binary_size(file) && !has_zeros && (text.take("solid") || !file.contains(&0))
}

fn read_binary<'s>(
    file: &[u8],
    reading: &Reading<'s>,
    arena: &mut Arena<'_>,
) -> Result<Complex<'s>> {
    let malformed = |reason, at| Error::new(ErrorKind::Malformed, reason).at(Element::Byte, at);
    let too_short = "the file is too short for its count of triangles: it is cut off or not STL";
    let (facets, after) = facets(file).ok_or(malformed(too_short, file.len()))?;
    if after.len() >= FACET && after.iter().any(|&byte| byte != 0) {
        let reason = "the file holds more triangles than its header counts";
        return Err(malformed(reason, file.len() - after.len()));
    }
    let triangles = arena.mapped(facets.len(), |facet| {
        let numbers = facets[facet][12..48].as_chunks().0;
        core::array::from_fn::<f32, 9, _>(|index| f32::from_le_bytes(numbers[index]))
    })?;
    let corners = Coords::new(triangles.as_flattened().as_chunks::<3>().0);
    let (mut complex, vertices) = welded(corners, reading, arena).map_err(|error| {
        let faults = corners.iter().map(check_position).enumerate();
        let mut faults = faults.filter_map(|(corner, checked)| Some((corner, checked.err()?)));
        faults.next().map_or(error, |(corner, fault)| {
            fault.at(Element::Byte, HEADER + corner / 3 * FACET + 12 * (corner % 3 + 1))
        })
    })?;
    complex.set_simplices(Buffer::from_slice(reading.pool, vertices.as_chunks::<3>().0)?)?;
    Ok(complex)
}

/// The distinct corners as a point cloud, and the vertex of each corner.
fn welded<'s, 'a>(
    corners: Coords<'_>,
    reading: &Reading<'s>,
    arena: &mut Arena<'a>,
) -> Result<(Complex<'s>, &'a [u32])> {
    let welded = weld(corners, 0.0, arena)?;
    let scratch = &mut arena.scope();
    // Going backwards leaves the first corner of each vertex.
    let sources = scratch.zeroed::<u32>(welded.count)?;
    for (corner, &vertex) in welded.remap.iter().enumerate().rev() {
        sources[vertex as usize] = corner as u32;
    }
    let positions = sources.iter().map(|&corner| corners.get(corner as usize));
    Ok((point_cloud(reading.pool, reading.scalar(corners.scalar()), positions)?, welded.remap))
}

/// Each corner is a `vertex`, and no other keyword has that last letter.
fn most_corners(file: &[u8]) -> usize {
    count(file, |&[letter]| letter | 0x20 == b'x').min(file.len() / "vertex0 0 0".len())
}

/// What the solids of a text file hold.
struct Solids<'f, 'a> {
    corners: List<'a, [f64; 3]>,
    sizes: List<'a, u32>,
    /// The name of each, and the number of triangles at its end.
    names: List<'a, (&'f [u8], usize)>,
    /// Spellings by their hash, each with the byte that ends it, and their corners.
    recent: &'a mut [(&'f [u8], usize)],
}

fn read_text<'s, 'a>(
    file: &'a [u8],
    reading: &Reading<'s>,
    arena: &mut Arena<'a>,
) -> Result<Complex<'s>> {
    let most = most_corners(file);
    let (corners, sizes) = (arena.list(most)?, arena.list(most / 3)?);
    let recent = arena.filled((most / 16).clamp(1, RECENT), (&b""[..], 0))?;
    let mut solids = Solids { corners, sizes, names: List::default(), recent };
    let mut text = Text::new(file).unpadded();
    while text.skip_space() {
        arena.grow(&mut solids.names, 1)?;
        text = solids.solid(text)?;
    }
    let (mut complex, corners) = welded(Coords::new(&solids.corners), reading, arena)?;
    Faces { corners, sizes: &solids.sizes }.fill(&mut complex, arena)?;
    Table(&mut complex, Collection::Triangles).texts(OBJECT, solids.names.iter().copied())?;
    Ok(complex)
}

impl<'f> Solids<'f, '_> {
    /// Reads a solid, and gives the place after it.
    fn solid(&mut self, mut start: Text<'f>) -> Result<Text<'f>> {
        expect(&mut start, "solid", "`solid` is expected")?;
        let (name, text) = (start.name(), &mut { start });
        while text.take("facet") {
            self.facet(text)?;
        }
        expect_end(text, "solid", "`facet` or `endsolid` is expected")?;
        text.line();
        self.names.push((name, self.corners.len() - 2 * self.sizes.len()));
        Ok(*text)
    }

    /// A vertex is spelt out for each of its facets, and comparing is quicker than parsing.
    #[inline(always)]
    fn corner(&mut self, text: &mut Text<'f>) -> Result<()> {
        let start = text.rest;
        let words = start.first_chunk::<32>().map_or(&[][..], |head| head.as_chunks().0);
        let mix = |hash: u64, word| {
            (hash.rotate_left(23) ^ u64::from_le_bytes(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let slot = ((words.iter().copied().fold(0, mix) >> 32) * self.recent.len() as u64) >> 32;
        let (spelling, corner) = &mut self.recent[slot as usize];
        if !spelling.is_empty() && start.starts_with(spelling) {
            text.rest = &start[spelling.len() - 1..];
            self.corners.push(self.corners[*corner]);
        } else {
            *corner = self.corners.len();
            self.corners.push(text.position()?);
            *spelling = start.get(..=start.len() - text.rest.len()).unwrap_or_default();
        }
        Ok(())
    }

    #[inline(always)]
    fn facet(&mut self, text: &mut Text<'f>) -> Result<()> {
        // The normal may be anything, or missing.
        text.line();
        expect(text, "outer", "`outer loop` is expected")?;
        expect(text, "loop", "`outer loop` is expected")?;
        let first = self.corners.len();
        while text.take("vertex") {
            self.corner(text)?;
        }
        expect_end(text, "loop", "`vertex` or `endloop` is expected")?;
        if self.corners.len() - first < 3 {
            return Err(text.malformed("a facet has fewer than three vertices"));
        }
        self.sizes.push((self.corners.len() - first) as u32);
        expect_end(text, "facet", "`endfacet` is expected")
    }
}

#[inline(always)]
fn expect(text: &mut Text<'_>, keyword: &str, reason: &'static str) -> Result<()> {
    if text.take(keyword) { Ok(()) } else { Err(text.unexpected(reason)) }
}

/// `end` and `keyword`, as one word or two.
#[inline(always)]
fn expect_end(text: &mut Text<'_>, keyword: &str, reason: &'static str) -> Result<()> {
    expect(text, "end", reason)?;
    expect(text, keyword, reason)
}
