//! The records of one PLY element, as a table of numbers and the lists that make faces.

use super::header::Property;
use crate::read::records::{Encoding, Records};
use crate::read::text::check_position;
use hewn_kernel::Result;
use hewn_kernel::complex::Kind;
use hewn_kernel::memory::{Arena, List};

/// What an element is to a mesh.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Vertex,
    Edge,
    Face,
    Strip,
    Other,
}

impl Part {
    pub fn named(name: &[u8]) -> Self {
        match name {
            b"vertex" => Self::Vertex,
            b"edge" => Self::Edge,
            b"face" => Self::Face,
            b"tristrips" => Self::Strip,
            _ => Self::Other,
        }
    }

    /// What is made of a property of this part.
    pub fn purpose(self, property: &Property<'_>) -> Purpose {
        match (self, property.length, property.name) {
            (Self::Vertex, None, &[axis @ b'x'..=b'z']) => Purpose::Axis(axis - b'x'),
            (Self::Edge, None, b"vertex1" | b"vertex2") => Purpose::End,
            (Self::Face, Some(_), b"vertex_indices" | b"vertex_index") => Purpose::Corners,
            (Self::Strip, Some(_), b"vertex_indices" | b"vertex_index") => Purpose::Strips,
            (Self::Face, Some(_), b"texcoord") => Purpose::CornerUvs,
            (Self::Vertex | Self::Edge | Self::Face, None, _) => Purpose::Attribute,
            _ => Purpose::Unread,
        }
    }
}

/// What is made of a property.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Axis(u8),
    End,
    Attribute,
    Corners,
    Strips,
    CornerUvs,
    Unread,
}

/// A property, with its place in a row of [`Element::numbers`].
#[derive(Clone, Copy)]
pub struct Field<'f> {
    pub property: Property<'f>,
    pub purpose: Purpose,
    pub place: usize,
}

/// The records of an element.
#[derive(Default)]
pub struct Element<'f, 'a> {
    pub fields: &'a [Field<'f>],
    pub count: usize,
    width: usize,
    numbers: List<'a, f64>,
    pub corners: List<'a, u32>,
    pub sizes: List<'a, u32>,
    /// U and V for each corner, or empty.
    pub uvs: List<'a, f64>,
}

impl<'f, 'a> Element<'f, 'a> {
    /// Reads `count` records, in a file that has so many `vertices`.
    pub fn read(
        records: &mut Records<'f>,
        fields: &'a [Field<'f>],
        (count, vertices): (usize, usize),
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let width = fields.iter().filter(|field| field.is_number()).count();
        let numbers = arena.list(count * width)?;
        let mut element = Self { fields, count, width, numbers, ..Self::default() };
        if element.has(Purpose::Corners) {
            (element.corners, element.sizes) = (arena.list(3 * count)?, arena.list(count)?);
        }
        let mut place = *records;
        let taken = element.packed_triangles(&mut place, vertices);
        for _ in taken..if fields.is_empty() { 0 } else { count } {
            place.begin();
            element.record(&mut place, vertices, arena)?;
            place.end()?;
        }
        *records = place;
        Ok(element)
    }

    /// Takes the sound records at the start that are as most binary files have them: only a
    /// triangle of 32-bit indices. Says how many.
    fn packed_triangles(&mut self, records: &mut Records<'f>, vertices: usize) -> usize {
        let [Field { property, purpose: Purpose::Corners, .. }] = self.fields else { return 0 };
        let layout = (records.encoding, property.length, property.number);
        if !matches!(layout, (Encoding::LittleEndian, Some(Kind::U8), Kind::I32 | Kind::U32)) {
            return 0;
        }
        let packed = records.text.rest.as_chunks::<13>().0.iter().take(self.count);
        let triangles = packed.map_while(|[size, indices @ ..]| {
            let triangle = bytemuck::cast::<_, [u32; 3]>(*indices).map(u32::from_le);
            (*size == 3 && triangle.iter().all(|&index| index < vertices as u32))
                .then_some(triangle)
        });
        triangles.for_each(|triangle| self.corners.extend(triangle));
        self.sizes.extend(core::iter::repeat_n(3, self.corners.len() / 3));
        records.text.rest = &records.text.rest[13 * self.sizes.len()..];
        self.sizes.len()
    }

    pub fn has(&self, purpose: Purpose) -> bool {
        self.fields.iter().any(|field| field.purpose == purpose)
    }

    /// The number at a field's `place` in one record.
    #[inline(always)]
    pub fn get(&self, record: usize, place: usize) -> f64 {
        self.numbers[record * self.width + place]
    }

    #[inline(always)]
    fn record(
        &mut self,
        records: &mut Records<'f>,
        vertices: usize,
        arena: &mut Arena<'a>,
    ) -> Result<()> {
        for &Field { property: Property { number, length, .. }, purpose, .. } in self.fields {
            let length = length.map_or(Ok(1), |own| records.count(own, records.least(number)))?;
            match purpose {
                Purpose::Axis(_) => {
                    let coordinate = records.real(number)?;
                    check_position([coordinate; 3]).map_err(|error| records.locate(error))?;
                    self.numbers.push(coordinate);
                }
                Purpose::End => self.numbers.push(vertex(records, number, vertices)?.into()),
                Purpose::Attribute => self.numbers.push(attribute(records, number)?),
                Purpose::Corners => self.face(records, number, length, vertices, arena)?,
                Purpose::Strips => self.strips(records, number, length, vertices, arena)?,
                Purpose::CornerUvs => {
                    arena.grow(&mut self.uvs, length)?;
                    (0..length).try_for_each(|_| records.real(number).map(|c| self.uvs.push(c)))?;
                }
                Purpose::Unread => (0..length).try_for_each(|_| records.real(number).map(drop))?,
            }
        }
        if self.uvs.capacity() > 0 && self.uvs.len() != 2 * self.corners.len() {
            return Err(records.malformed("a face does not have two `texcoord` for each corner"));
        }
        Ok(())
    }

    #[inline(always)]
    fn face(
        &mut self,
        records: &mut Records<'f>,
        number: Kind,
        size: usize,
        vertices: usize,
        arena: &mut Arena<'a>,
    ) -> Result<()> {
        if size < 3 {
            return Err(records.malformed("a face has fewer than three corners"));
        }
        arena.grow(&mut self.corners, size)?;
        for _ in 0..size {
            self.corners.push(vertex(records, number, vertices)?);
        }
        self.sizes.push(size as u32);
        Ok(())
    }

    /// Strips of triangles, with -1 between one and the next.
    fn strips(
        &mut self,
        records: &mut Records<'f>,
        number: Kind,
        length: usize,
        vertices: usize,
        arena: &mut Arena<'a>,
    ) -> Result<()> {
        arena.grow(&mut self.corners, 3 * length)?;
        arena.grow(&mut self.sizes, length)?;
        let (mut a, mut b, mut in_strip) = (0, 0, 0);
        for _ in 0..length {
            if { *records }.integer(number)? == -1 {
                in_strip = records.integer(number).map(|_| 0)?;
                continue;
            }
            let c = vertex(records, number, vertices)?;
            // A repeated vertex only joins two strips.
            if in_strip >= 2 && a != b && b != c && c != a {
                self.corners.extend(if in_strip % 2 == 0 { [a, b, c] } else { [b, a, c] });
                self.sizes.push(3);
            }
            (a, b, in_strip) = (b, c, in_strip + 1);
        }
        Ok(())
    }
}

impl Field<'_> {
    /// Whether it has a place in the table of numbers.
    pub fn is_number(&self) -> bool {
        matches!(self.purpose, Purpose::Axis(_) | Purpose::End | Purpose::Attribute)
    }
}

#[inline(always)]
fn vertex(records: &mut Records<'_>, number: Kind, vertices: usize) -> Result<u32> {
    match records.integer(number)? {
        index if (index as u64) < vertices as u64 => Ok(index as u32),
        _ => Err(records.malformed("an index refers to a vertex that the file does not have")),
    }
}

/// A number, which text must not spell beyond what its type holds.
#[inline(always)]
fn attribute(records: &mut Records<'_>, number: Kind) -> Result<f64> {
    let value = records.real(number)?;
    let bits = 8 * number.size();
    let fits = match number {
        Kind::F32 | Kind::F64 => return Ok(value),
        Kind::I8 | Kind::I16 | Kind::I32 => -(1 << (bits - 1))..1i64 << (bits - 1),
        _ => 0..1 << bits,
    };
    if records.encoding == Encoding::Text && !(fits.contains(&(value as i64)) && value % 1.0 == 0.0)
    {
        return Err(records.malformed("a number does not fit the type that the header gives it"));
    }
    Ok(value)
}
