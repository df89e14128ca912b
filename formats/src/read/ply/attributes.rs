//! The other properties of a PLY element, as columns.

use super::element::{Element, Field, Purpose};
use crate::read::Reading;
use crate::read::columns::{Table, finite_or_zero};
use hewn_kernel::Result;
use hewn_kernel::complex::{Collection, Kind, Type, builtin};
use hewn_kernel::view::Scalar;

/// The spellings of each attribute that has a column of its own name.
const NORMALS: [[&str; 3]; 2] = [["nx", "ny", "nz"], ["normal_x", "normal_y", "normal_z"]];
const UVS: [[&str; 2]; 4] =
    [["s", "t"], ["u", "v"], ["texture_u", "texture_v"], ["texture_s", "texture_t"]];
const COLOURS: [[&str; 3]; 3] =
    [["red", "green", "blue"], ["r", "g", "b"], ["diffuse_red", "diffuse_green", "diffuse_blue"]];
const ALPHAS: [[&str; 1]; 2] = [["alpha"], ["diffuse_alpha"]];

/// An element, and the record behind each row of its collection.
pub struct Rows<'e, 'f, 'a, F> {
    pub element: &'e Element<'f, 'a>,
    pub record: F,
    pub is_text: bool,
}

impl<'f, F: Fn(usize) -> usize> Rows<'_, 'f, '_, F> {
    pub fn add_to(&self, table: &mut Table<'_, '_>, reading: &mut Reading<'_>) -> Result<()> {
        let mut known = heapless::Vec::<usize, 9>::new();
        if table.1 == Collection::Vertices {
            known.extend(
                self.reals(table, builtin::NORMAL, &NORMALS, reading)?.into_iter().flatten(),
            );
            known.extend(self.reals(table, builtin::UV, &UVS, reading)?.into_iter().flatten());
        }
        if let Some(colour) = self.find(&COLOURS) {
            let alpha = self.find(&ALPHAS).map(|[alpha]| alpha);
            table.colours((0..table.rows()).map(|row| {
                let [red, green, blue] = colour.map(|field| self.channel(row, field));
                [red, green, blue, alpha.map_or(1.0, |field| self.channel(row, field))]
            }))?;
            known.extend(colour.into_iter().chain(alpha).map(|field| field.place));
        }
        let mut rest = self.element.fields;
        while let [field, ..] = rest {
            let is_left = field.purpose == Purpose::Attribute && !known.contains(&field.place);
            rest = &rest[if is_left { self.column(table, rest, reading)? } else { 1 }..];
        }
        Ok(())
    }

    /// The fields of the first spelling that the element has whole.
    fn find<const N: usize>(&self, spellings: &[[&str; N]]) -> Option<[&Field<'f>; N]> {
        let attributes = self.element.fields.iter().filter(|f| f.purpose == Purpose::Attribute);
        let named = |name: &str| attributes.clone().find(|f| f.property.name == name.as_bytes());
        let mut found = spellings.iter().map(|names| names.map(named));
        found.find(|fields| fields.iter().all(Option::is_some)).map(|all| all.map(Option::unwrap))
    }

    /// Adds normals or UVs if the element has them, and gives the places that they came from.
    fn reals<const N: usize>(
        &self,
        table: &mut Table<'_, '_>,
        name: &str,
        spellings: &[[&str; N]],
        reading: &Reading<'_>,
    ) -> Result<Option<[usize; N]>> {
        let Some(fields) = self.find(spellings).filter(|_| !table.has(name)) else {
            return Ok(None);
        };
        let scalar = reading.scalar(own_scalar(&fields, self.is_text));
        let places = fields.map(|field| field.place);
        let rows = (0..table.rows()).map(|row| places.map(|place| self.get(row, place)));
        table.reals(name, scalar, rows.map(finite_or_zero))?;
        Ok(Some(places))
    }

    /// Adds the first of `fields`, with those that continue it as `name_1`, `name_2` and so on.
    /// Says how many that is.
    fn column(
        &self,
        table: &mut Table<'_, '_>,
        fields: &[Field<'_>],
        reading: &mut Reading<'_>,
    ) -> Result<usize> {
        let Field { property, place, .. } = fields[0];
        let stem = property.name.strip_suffix(b"_0").unwrap_or_default();
        let continues = |&(index, field): &(usize, &Field<'_>)| {
            let suffix = field.property.name.strip_prefix(stem).and_then(|s| s.strip_prefix(b"_"));
            suffix == Some(itoa::Buffer::new().format(index).as_bytes())
                && (field.purpose, field.property.number) == (Purpose::Attribute, property.number)
        };
        let run =
            fields.iter().take(Type::MAX_COMPONENTS).enumerate().take_while(continues).count();
        let (name, components) = if run > 1 { (stem, run) } else { (property.name, 1) };
        match table.free_name(name) {
            Some(name) => {
                let value_type = Type { kind: property.number, components };
                table
                    .numbers(name, value_type, |row, component| self.get(row, place + component))?;
            }
            None => reading.unread.add(name),
        }
        Ok(components)
    }

    #[inline(always)]
    fn get(&self, row: usize, place: usize) -> f64 {
        self.element.get((self.record)(row), place)
    }

    /// A channel of a colour, from 0 to 1.
    #[inline(always)]
    fn channel(&self, row: usize, field: &Field<'_>) -> f32 {
        let full = match field.property.number {
            Kind::F32 | Kind::F64 => 1.0,
            Kind::U16 => 65535.0,
            _ => 255.0,
        };
        self.get(row, field.place) as f32 / full
    }
}

/// The precision that holds these fields. Text may have more digits than its header admits.
pub fn own_scalar(fields: &[&Field<'_>], is_text: bool) -> Scalar {
    let is_single = fields.iter().all(|field| field.property.number == Kind::F32);
    if is_single && !is_text { Scalar::F32 } else { Scalar::F64 }
}
