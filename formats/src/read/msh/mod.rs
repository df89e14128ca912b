//! Gmsh MSH 2.2 and 4.1: read each section, then sort the cells into a complex.

mod assemble;
mod data;
mod elements;
mod groups;
mod nodes;
mod sections;
mod tags;

use super::faces::Faces;
use super::records::Encoding;
use super::scan::count_words;
use super::unread::Unread;
use super::{Needs, Reading, bytes_in};
use core::mem::take;
use data::{Field, Heading};
use elements::Elements;
use groups::Groups;
use hewn_kernel::Result;
use hewn_kernel::complex::Complex;
use hewn_kernel::memory::Arena;
use nodes::Nodes;
use sections::Sections;
use tags::Tags;

/// The most names of node and element data that are kept.
const MAX_FIELDS: usize = 64;

/// What the sections hold.
#[derive(Default)]
struct Contents<'f, 'a> {
    groups: Groups<'f, 'a>,
    nodes: Option<Nodes<'a>>,
    elements: Option<Elements<'a>>,
    /// Made when the first element data needs them.
    element_tags: Option<Tags<'a>>,
    fields: heapless::Vec<Field<'f, 'a>, MAX_FIELDS>,
}

pub fn read<'s>(
    file: &[u8],
    reading: &mut Reading<'s>,
    arena: &mut Arena<'_>,
) -> Result<Complex<'s>> {
    let arena = &mut arena.scope();
    let (mut msh, mut contents) = (Sections::open(file)?, Contents::default());
    while let Some(name) = msh.next()? {
        contents.section(&mut msh, name, &mut reading.unread, arena)?;
    }
    let (Some(nodes), Some(elements)) = (&contents.nodes, &contents.elements) else {
        return Err(msh.records.malformed("the file ends without `$Nodes` or `$Elements`"));
    };
    assemble::complex(nodes, elements, &contents.groups, &contents.fields, reading, arena)
}

/// The memory follows the count of numbers, which tetrahedra use the most of.
pub fn needs(file: &[u8]) -> Needs {
    let Ok(msh) = Sections::open(file) else { return Needs::default() };
    let numbers = match msh.records.encoding {
        Encoding::Text => count_words(file),
        _ => file.len() / 4,
    };
    let fields = memchr::memmem::find_iter(file, b"Data").count().div_ceil(2).min(MAX_FIELDS);
    let mut marks = memchr::memmem::find_iter(file, b"PhysicalNames");
    let name_bytes = marks.next().zip(marks.last()).map_or(0, |(start, end)| end - start);
    Needs {
        columns: 3 * fields + 28,
        values: bytes_in([(numbers, 12), (name_bytes, 10)]),
        scratch: bytes_in([(numbers, 20), (Faces::scratch(4), 1)]),
    }
}

impl<'f, 'a> Contents<'f, 'a> {
    fn section(
        &mut self,
        msh: &mut Sections<'f>,
        name: &[u8],
        unread: &mut Unread,
        arena: &mut Arena<'a>,
    ) -> Result<()> {
        match (name, &self.nodes, &mut self.elements) {
            (b"PhysicalNames", ..) => self.groups.read_names(msh, arena)?,
            (b"Entities", _, None) if msh.is_version_4 => {
                self.groups.read_entities(msh, unread, arena)?
            }
            (b"Nodes" | b"ParametricNodes", None, _) => {
                self.nodes = Some(Nodes::read(msh, name != b"Nodes", arena)?);
            }
            (b"Elements", Some(nodes), None) => {
                self.elements = Some(Elements::read(msh, &nodes.tags, &self.groups, arena)?);
            }
            (b"Nodes" | b"ParametricNodes" | b"Elements", ..) => {
                let reason = "only one `$Nodes` section and then one `$Elements` are read";
                return Err(msh.records.unsupported(reason));
            }
            (b"NodeData", Some(nodes), _) => {
                return data(&mut self.fields, msh, name, &nodes.tags, unread, arena);
            }
            (b"ElementData", _, Some(elements)) => {
                let tags = match &mut self.element_tags {
                    Some(tags) => tags,
                    unmade => {
                        let tags = Tags::new(take(&mut elements.tags).into_slice(), arena);
                        unmade.insert(tags.map_err(|error| msh.records.locate(error))?)
                    }
                };
                return data(&mut self.fields, msh, name, tags, unread, arena);
            }
            (b"Comments", ..) => return msh.skip(name),
            _ => {
                unread.add(name);
                return msh.skip(name);
            }
        }
        msh.close(name)
    }
}

/// Reads a section of data. It keeps the first time step of each name.
fn data<'f, 'a>(
    fields: &mut heapless::Vec<Field<'f, 'a>, MAX_FIELDS>,
    msh: &mut Sections<'f>,
    section: &[u8],
    tags: &Tags<'_>,
    unread: &mut Unread,
    arena: &mut Arena<'a>,
) -> Result<()> {
    let (heading, is_on_nodes) = (Heading::read(msh)?, section == b"NodeData");
    let is_named =
        |f: &Field<'_, '_>| (f.heading.name, f.is_on_nodes) == (heading.name, is_on_nodes);
    if !fields.iter().any(is_named) && heading.is_readable() && !fields.is_full() {
        fields.extend([Field::new(heading, is_on_nodes, tags.len(), arena)?]);
    }
    match fields.iter_mut().find(|field| is_named(field)) {
        Some(field)
            if (field.heading.step, field.heading.components)
                == (heading.step, heading.components) =>
        {
            field.read(msh, &heading, tags)?;
            msh.close(section)
        }
        earlier => {
            unread.add(if earlier.is_some() { b"later time steps" } else { heading.name });
            msh.skip(section)
        }
    }
}
