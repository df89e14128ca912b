//! The `$NodeData` and `$ElementData` sections.

use super::sections::Sections;
use super::tags::Tags;
use crate::read::records::check_count;
use hewn_kernel::Result;
use hewn_kernel::complex::Kind;
use hewn_kernel::memory::Arena;

/// The most components of a value: a 3 x 3 tensor.
const MAX_COMPONENTS: usize = 9;

/// What a section of data says about itself. This is text even in a binary file.
#[derive(Clone, Copy)]
pub struct Heading<'f> {
    pub name: &'f [u8],
    pub step: i64,
    pub components: usize,
    entries: usize,
}

impl<'f> Heading<'f> {
    pub fn read(msh: &mut Sections<'f>) -> Result<Self> {
        let mut name = None;
        for _ in 0..msh.count_line(2)? {
            msh.records.text.skip_space();
            name = name.or(Some(msh.quoted()));
        }
        for _ in 0..msh.count_line(2)? {
            msh.records.text.skip_space();
            msh.records.text.line();
        }
        let mut integers = [0; 3];
        for index in 0..msh.count_line(2)? {
            msh.records.text.skip_space();
            let integer = msh.records.text.integer()?;
            integers.get_mut(index).into_iter().for_each(|slot| *slot = integer);
            msh.records.text.end_line()?;
        }
        let [step, components, entries] = integers;
        let entries = check_count(entries, 4, msh.records.text.rest.len());
        Ok(Self {
            name: name.unwrap_or(b"data"),
            step,
            components: components.try_into().unwrap_or(0),
            entries: entries.map_err(|error| msh.records.locate(error))?,
        })
    }

    pub fn is_readable(&self) -> bool {
        (1..=MAX_COMPONENTS).contains(&self.components)
    }
}

/// The values of one name, for each node or each element. Those that the file leaves out are 0.
pub struct Field<'f, 'a> {
    pub heading: Heading<'f>,
    pub is_on_nodes: bool,
    values: &'a mut [f64],
}

impl<'f, 'a> Field<'f, 'a> {
    pub fn new(
        heading: Heading<'f>,
        is_on_nodes: bool,
        rows: usize,
        arena: &mut Arena<'a>,
    ) -> Result<Self> {
        let values = arena.zeroed(rows.saturating_mul(heading.components))?;
        Ok(Self { heading, is_on_nodes, values })
    }

    /// Reads the entries under `heading`. Each partition of a mesh has a section of its own.
    pub fn read(
        &mut self,
        msh: &mut Sections<'_>,
        heading: &Heading<'_>,
        tags: &Tags<'_>,
    ) -> Result<()> {
        for _ in 0..heading.entries {
            msh.records.begin();
            let row = tags.index(msh.records.integer(Kind::I32)?);
            let missing = "a value is for a node or element that the file does not have";
            let row = row.ok_or_else(|| msh.records.malformed(missing))? as usize;
            for value in &mut self.values[row * heading.components..][..heading.components] {
                *value = msh.records.real(Kind::F64)?;
            }
            msh.records.end()?;
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, row: usize, component: usize) -> f64 {
        self.values[row * self.heading.components + component]
    }
}
