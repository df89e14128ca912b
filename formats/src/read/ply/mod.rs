//! Stanford PLY: read the header, then each element's records, then make the mesh and its columns.

mod attributes;
mod element;
mod header;

use super::columns::{Table, finite_or_zero, point_cloud};
use super::faces::Faces;
use super::records::{Encoding, Records};
use super::scan::count_words;
use super::seams::{self, Seams};
use super::text::Text;
use super::{Needs, Reading, bytes_in};
use attributes::{Rows, own_scalar};
use core::iter::repeat_n;
use element::{Element, Field, Part, Purpose};
use header::Declaration;
use hewn_kernel::Result;
use hewn_kernel::complex::Collection::{Edges, Triangles, Vertices};
use hewn_kernel::complex::{Complex, builtin};
use hewn_kernel::memory::{Arena, Buffer};

/// The elements that make the mesh.
#[derive(Default)]
struct Body<'f, 'a> {
    vertices: Element<'f, 'a>,
    edges: Element<'f, 'a>,
    faces: Element<'f, 'a>,
    is_text: bool,
}

pub fn read<'s>(
    file: &[u8],
    reading: &mut Reading<'s>,
    arena: &mut Arena<'_>,
) -> Result<Complex<'s>> {
    let arena = &mut arena.scope();
    let mut body = Body::read(file, reading, arena)?;
    let seams = body.split_vertices(arena)?;
    let mut complex = body.point_cloud(&seams, reading)?;
    body.add_edges(&mut complex, &seams, reading)?;
    body.add_faces(&mut complex, reading, arena)?;
    Ok(complex)
}

pub fn needs(file: &[u8]) -> Needs {
    let (mut part, mut count) = (Part::Other, 0);
    // For vertices, edges and faces: how many there are, and how many numbers each holds.
    let (mut counts, mut widths) = ([0; 5], [0; 5]);
    let (mut declarations, mut fixed, mut smallest, mut has_uvs) = (0, 0, 4, false);
    let body = header::read(file, |declaration| {
        declarations += 1;
        match declaration {
            Declaration::Element { name, count: records } => {
                (part, count) = (Part::named(name), records);
                counts[part as usize] = counts[part as usize].max(count);
            }
            Declaration::Property(property) if property.length.is_none() => {
                widths[part as usize] += 1;
                fixed += count * property.number.size();
            }
            Declaration::Property(list) => {
                smallest = list.number.size().min(smallest);
                has_uvs |= part.purpose(&list) == Purpose::CornerUvs;
            }
        }
        Ok(())
    });
    let declared = bytes_in([(declarations + 1, size_of::<Declaration>() + size_of::<Field>())]);
    let Ok(body) = body else { return Needs { scratch: declared, ..Needs::default() } };
    let numbers = bytes_in(core::array::from_fn::<_, 3, _>(|part| (counts[part], widths[part])));
    let listed = match body.encoding {
        Encoding::Text => count_words(body.text.rest).saturating_sub(numbers),
        _ => body.text.rest.len().saturating_sub(fixed) / smallest,
    };
    let [vertices, _, faces, strips, _] = counts;
    let corners = if strips > 0 { listed.saturating_mul(3) } else { listed };
    let copies = if has_uvs { corners / 3 } else { 0 };
    let largest = if faces > 0 { corners.saturating_sub(3 * (faces - 1)).min(1024) } else { 0 };
    let triangles = corners.saturating_sub(2 * faces);
    let values = [(numbers, 8), (copies, 8 * widths[0] + 16), (triangles, 12 + 8 * widths[2])];
    let scratch = [
        (declared, 1),
        (numbers + 8, 8),
        (corners, if has_uvs { 32 } else { 20 }),
        (seams::scratch(vertices, copies), has_uvs.into()),
        (Faces::scratch(largest), 1),
    ];
    Needs { columns: declarations, values: bytes_in(values), scratch: bytes_in(scratch) }
}

impl<'f, 'a> Body<'f, 'a> {
    fn read(file: &'f [u8], reading: &mut Reading<'_>, arena: &mut Arena<'a>) -> Result<Self> {
        let mut records = Records { text: Text::new(file), encoding: Encoding::Text };
        let declarations = arena.gather(|list| {
            header::read(file, |declaration| list.try_push(declaration)).map(|body| records = body)
        })?;
        let elements = declarations.chunk_by(|_, next| matches!(next, Declaration::Property(_)));
        let elements = elements.filter_map(|element| match *element {
            [Declaration::Element { name, count }, ref properties @ ..] if count > 0 => {
                Some((name, count, properties))
            }
            _ => None,
        });
        let vertices = elements.clone().find(|(name, ..)| Part::named(name) == Part::Vertex);
        let vertices = vertices.map_or(0, |(_, count, _)| count);
        let mut body = Self { is_text: records.encoding == Encoding::Text, ..Self::default() };
        for (name, count, properties) in elements {
            let (part, fields) = fields(name, properties, reading, arena)?;
            let slot = body.slot(part, fields).map_err(|reason| records.malformed(reason))?;
            let element = Element::read(&mut records, fields, (count, vertices), arena)?;
            slot.into_iter().zip([element]).for_each(|(slot, element)| *slot = element);
        }
        // Binary data may be followed by a line end, or padded with zeros.
        records.text = records.text.unpadded();
        if records.text.skip_space() {
            return Err(records.malformed("the file holds more than its header counts"));
        }
        Ok(body)
    }

    /// Where an element with these fields is kept, or why it cannot be used.
    fn slot(
        &mut self,
        part: Part,
        fields: &[Field<'_>],
    ) -> Result<Option<&mut Element<'f, 'a>>, &'static str> {
        let count = |purpose| fields.iter().filter(|field| field.purpose == purpose).count();
        let slot = match part {
            Part::Vertex if (0..3).all(|axis| count(Purpose::Axis(axis)) == 1) => {
                &mut self.vertices
            }
            Part::Vertex => return Err("the vertices do not have one each of `x`, `y` and `z`"),
            Part::Edge if count(Purpose::End) == 2 => &mut self.edges,
            Part::Edge => return Err("the edges do not have `vertex1` and `vertex2`"),
            Part::Other => return Ok(None),
            _ if count(Purpose::Corners) + count(Purpose::Strips) == 1 => &mut self.faces,
            _ => return Err("the faces do not have one list of `vertex_indices`"),
        };
        if slot.count > 0 { Err("the header declares an element twice") } else { Ok(Some(slot)) }
    }

    fn split_vertices(&mut self, arena: &mut Arena<'a>) -> Result<Seams<'a>> {
        let Element { corners, uvs, .. } = &mut self.faces;
        match uvs.as_chunks::<2>().0 {
            [] => Ok(Seams::none(self.vertices.count)),
            uvs => {
                let (are_twins, look) =
                    (|a: usize, b: usize| uvs[a] == uvs[b], |_, at| uvs[at as usize]);
                Seams::split(self.vertices.count, corners, are_twins, look, arena)
            }
        }
    }

    fn point_cloud<'s>(&self, seams: &Seams<'_>, reading: &mut Reading<'s>) -> Result<Complex<'s>> {
        let element = &self.vertices;
        let axis = |axis| element.fields.iter().find(|field| field.purpose == Purpose::Axis(axis));
        let (Some(x), Some(y), Some(z)) = (axis(0), axis(1), axis(2)) else {
            return Complex::new(reading.pool, reading.scalar(own_scalar(&[], self.is_text)));
        };
        let scalar = reading.scalar(own_scalar(&[x, y, z], self.is_text));
        let position = |vertex: u32| [x, y, z].map(|axis| element.get(vertex as usize, axis.place));
        let positions = seams.sources().map(|[vertex, _]| position(vertex));
        let mut complex = point_cloud(reading.pool, scalar, positions)?;
        let mut table = Table(&mut complex, Vertices);
        if let uvs @ [_, ..] = self.faces.uvs.as_chunks::<2>().0 {
            let uv = |[_, corner]: [u32; 2]| uvs.get(corner as usize).copied().unwrap_or_default();
            table.reals(builtin::UV, scalar, seams.sources().map(uv).map(finite_or_zero))?;
        }
        let record = |copy| seams.source(copy)[0] as usize;
        Rows { element, record, is_text: self.is_text }.add_to(&mut table, reading)?;
        Ok(complex)
    }

    fn add_edges(
        &self,
        complex: &mut Complex<'_>,
        seams: &Seams<'_>,
        reading: &mut Reading<'_>,
    ) -> Result<()> {
        let element = &self.edges;
        let mut ends = element.fields.iter().filter(|field| field.purpose == Purpose::End);
        let (Some(from), Some(to)) = (ends.next(), ends.next()) else { return Ok(()) };
        let end = |edge, field: &Field<'_>| seams.first_copy(element.get(edge, field.place) as u32);
        let edges = (0..element.count).map(|edge| [end(edge, from), end(edge, to)]);
        complex.set_simplices(Buffer::collect(complex.pool(), edges)?)?;
        let rows = Rows { element, record: |edge| edge, is_text: self.is_text };
        rows.add_to(&mut Table(complex, Edges), reading)
    }

    fn add_faces(
        &self,
        complex: &mut Complex<'_>,
        reading: &mut Reading<'_>,
        arena: &mut Arena<'_>,
    ) -> Result<()> {
        let element = &self.faces;
        Faces { corners: &element.corners, sizes: &element.sizes }.fill(complex, arena)?;
        if !element.has(Purpose::Attribute) {
            return Ok(());
        }
        let mut faces = arena.list(complex.size(Triangles))?;
        let sizes = element.sizes.iter().zip(0u32..);
        faces.extend(sizes.flat_map(|(&size, face)| repeat_n(face, size as usize - 2)));
        let record = |triangle: usize| faces[triangle] as usize;
        Rows { element, record, is_text: self.is_text }
            .add_to(&mut Table(complex, Triangles), reading)
    }
}

/// What an element is, and what is made of each of its properties.
fn fields<'f, 'a>(
    name: &[u8],
    properties: &[Declaration<'f>],
    reading: &mut Reading<'_>,
    arena: &mut Arena<'a>,
) -> Result<(Part, &'a [Field<'f>])> {
    let (part, mut place) = (Part::named(name), 0);
    let mut fields = arena.list(properties.len())?;
    for declaration in properties {
        let &Declaration::Property(property) = declaration else { continue };
        let mut field = Field { property, purpose: part.purpose(&property), place };
        match field.purpose {
            Purpose::CornerUvs if reading.options.bare => field.purpose = Purpose::Unread,
            Purpose::Unread if part == Part::Other => reading.unread.add(name),
            Purpose::Unread => reading.unread.add(property.name),
            _ => place += usize::from(field.is_number()),
        }
        fields.push(field);
    }
    Ok((part, fields.into_slice()))
}
