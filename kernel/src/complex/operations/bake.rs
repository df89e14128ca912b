//! Turning instances into geometry.

use super::GEOMETRY;
use crate::complex::Collection::{self, Instances, Vertices};
use crate::complex::Complex;
use crate::memory::Buffer;
use crate::{Element, Error, ErrorKind, Result};
use glam::DMat4;

impl Complex<'_> {
    /// A complex with one unmoved instance, which holds a placed copy of the geometry for each of
    /// these, in order. The instances' attributes move to their vertices. It takes linear time.
    pub fn baked(&self) -> Result<Self> {
        if self.shape_kind().is_some() {
            return Err(Error::new(ErrorKind::Unsupported, "implicit geometry cannot be baked"));
        }
        let (copies, vertices) = (self.size(Instances), self.size(Vertices));
        let (scalar, bounds) = (self.positions().scalar(), self.positions().checked_bounds()?);
        self.check_indices(vertices)?;
        let mut baked = self.repeated(copies)?;
        for copy in (0..copies).filter(|&copy| self.transforms()[copy] != DMat4::IDENTITY) {
            let placement = self.placement(copy)?;
            let holds = scalar.check_holds(&(placement * bounds));
            holds.map_err(|error| error.at(Element::Instance, copy))?;
            baked.transform_copy(&placement, copy, copies)?;
        }
        baked.offset_indices(core::iter::repeat_n(self, copies))?;
        baked.take_attributes_of_instances(self)?;
        if self.transforms() != [DMat4::IDENTITY] {
            baked.resize(Instances, 0)?;
            baked.resize(Instances, 1)?;
        }
        Ok(baked)
    }

    /// The rows of the geometry, `copies` times over.
    fn repeated(&self, copies: usize) -> Result<Self> {
        let sizes = GEOMETRY.map(|of| (of, self.size(of).saturating_mul(copies)));
        sizes.iter().try_for_each(|&(collection, rows)| collection.check_size(rows))?;
        let mut repeated = self.clone();
        for collection in GEOMETRY.into_iter().filter(|_| copies != 1) {
            repeated.change_columns(collection, |column| {
                let bytes = column.values.len().saturating_mul(copies);
                let mut values = Buffer::with_capacity(self.pool(), bytes)?;
                (0..copies).try_for_each(|_| values.extend_from_slice(&column.values))?;
                column.values = values;
                Ok(())
            })?;
        }
        Ok(repeated)
    }

    fn take_attributes_of_instances(&mut self, source: &Self) -> Result<()> {
        if source.attributes(Instances).next().is_none() {
            return Ok(());
        }
        let instances = (0..self.size(Vertices)).map(|row| (row / source.size(Vertices)) as u32);
        let instances = Buffer::collect(self.pool(), instances)?;
        for column in source.attributes(Instances) {
            self.destroy(Instances, column.name())?;
            self.attach(Collection::Vertices, column.with_values(column.selected(&instances)?))?;
        }
        Ok(())
    }
}
