//! A complex as a list of columns: creating, finding and destroying them.

use super::{Collection, Column, Texts, Value, builtin};
use crate::memory::{Buffer, Pool};
use crate::view::{Real, Scalar};
use crate::{Error, ErrorKind, Result};
use glam::DMat4;

/// The most columns in a complex.
pub const MAX_COLUMNS: usize = 1024;
/// Each collection but meta has a column that is always there, at the collection's own index.
pub(super) const PROTECTED: usize = 5;

/// A point cloud or a mesh of lines, triangles or tetrahedra, with its attributes and instances.
///
/// Cloning takes constant time and copies no column. A call that fails changes nothing.
#[derive(Clone)]
pub struct Complex<'s> {
    pub(super) columns: Buffer<'s, Column<'s>>,
    /// The serial number of the newest column.
    pub(super) serials: u64,
}

impl<'s> Complex<'s> {
    /// A complex with no vertices and one instance, whose positions will be stored as `scalar`.
    pub fn new(pool: Pool<'s>, scalar: Scalar) -> Result<Self> {
        match scalar {
            Scalar::F32 => Self::from_positions(Buffer::<[f32; 3]>::new(pool)),
            Scalar::F64 => Self::from_positions(Buffer::<[f64; 3]>::new(pool)),
        }
    }

    /// A point cloud that takes over `positions`.
    pub fn from_positions<T: Real + Value>(positions: Buffer<'s, [T; 3]>) -> Result<Self> {
        let pool = positions.pool();
        Collection::Vertices.check_size(positions.len())?;
        let identity = Buffer::from_slice(pool, &[DMat4::IDENTITY])?;
        let protected = [
            Column::new(builtin::POSITION, [T::zeroed(); 3], positions)?,
            Column::new(builtin::TOPOLOGY, [0u32; 2], Buffer::new(pool))?,
            Column::new(builtin::TOPOLOGY, [0u32; 3], Buffer::new(pool))?,
            Column::new(builtin::TOPOLOGY, [0u32; 4], Buffer::new(pool))?,
            Column::new(builtin::TRANSFORM, DMat4::IDENTITY, identity)?,
        ];
        let mut complex = Self { columns: Buffer::with_capacity(pool, PROTECTED)?, serials: 0 };
        for (collection, column) in Collection::ALL.into_iter().zip(protected) {
            complex.push(collection, column)?;
        }
        Ok(complex)
    }

    /// The pool that the complex lies in.
    pub fn pool(&self) -> Pool<'s> {
        self.columns.pool()
    }

    /// The number of rows in a collection.
    #[inline]
    pub fn size(&self, collection: Collection) -> usize {
        if collection == Collection::Meta { 1 } else { self.protected(collection).rows() }
    }

    /// The position, topology or transform of a collection, which must not be meta.
    #[inline]
    pub fn protected(&self, collection: Collection) -> &Column<'s> {
        &self.columns[..PROTECTED][collection as usize]
    }

    /// The columns of a collection, oldest first.
    pub fn columns(&self, collection: Collection) -> impl Iterator<Item = &Column<'s>> + Clone {
        self.columns.iter().filter(move |column| column.collection == collection)
    }

    /// [`columns`](Self::columns) without the position, topology or transform.
    pub fn attributes(&self, collection: Collection) -> impl Iterator<Item = &Column<'s>> + Clone {
        self.columns[PROTECTED..].iter().filter(move |column| column.collection == collection)
    }

    /// The column with this name.
    #[inline]
    pub fn find(&self, collection: Collection, name: &str) -> Result<&Column<'s>> {
        Ok(&self.columns[self.index_of(collection, name)?])
    }

    #[inline]
    pub(super) fn index_of(&self, collection: Collection, name: &str) -> Result<usize> {
        let is_it = |column: &Column<'_>| column.collection == collection && column.is_named(name);
        let missing = Error::new(ErrorKind::NameNotFound, "no column has this name");
        self.columns.iter().position(is_it).ok_or(missing.about(collection.name()))
    }

    /// The rows of the column with this name.
    #[inline]
    pub fn read<T: Value>(&self, collection: Collection, name: &str) -> Result<&[T]> {
        self.find(collection, name)?.values()
    }

    /// Whether a copy holds the same rows, so that writing would clone them first.
    pub fn is_shared(&self, collection: Collection, name: &str) -> Result<bool> {
        self.index_of(collection, name).map(|index| self.is_shared_at(index))
    }

    #[inline]
    pub(super) fn is_shared_at(&self, index: usize) -> bool {
        self.columns.is_shared() || self.columns[index].values.is_shared()
    }

    /// Adds a column with `default` in every row.
    pub fn create<T: Value>(
        &mut self,
        collection: Collection,
        name: &str,
        default: T,
    ) -> Result<()> {
        self.attach(collection, Column::new(name, default, Buffer::new(self.pool()))?)
    }

    /// Adds a text column with `default` in every row.
    pub fn create_text(
        &mut self,
        collection: Collection,
        name: &str,
        default: impl AsRef<[u8]>,
    ) -> Result<()> {
        let texts = Texts::new(self.pool(), default)?;
        self.attach(collection, Column::from_texts(name, texts, Buffer::new(self.pool()))?)
    }

    /// Adds a column without copying it. If it is short of rows, they get its default.
    pub fn attach(&mut self, collection: Collection, mut column: Column<'s>) -> Result<()> {
        if self.index_of(collection, column.name()).is_ok() {
            let taken = Error::new(ErrorKind::NameTaken, "a column has this name already");
            return Err(taken.about(collection.name()));
        }
        if self.columns.len() == MAX_COLUMNS {
            return Err(Error::new(ErrorKind::TooLarge, "there are more than 1024 columns"));
        }
        if column.rows() > self.size(collection) {
            return Err(Error::invalid("column", "has more rows than its collection"));
        }
        column.resize(self.size(collection))?;
        self.push(collection, column)
    }

    fn push(&mut self, collection: Collection, mut column: Column<'s>) -> Result<()> {
        (column.collection, column.serial) = (collection, self.serials + 1);
        self.columns.push(column)?;
        self.serials += 1;
        Ok(())
    }

    /// Removes a column, other than a position, topology or transform.
    pub fn destroy(&mut self, collection: Collection, name: &str) -> Result<()> {
        self.destroy_at(self.index_of(collection, name)?)
    }

    pub(super) fn destroy_at(&mut self, index: usize) -> Result<()> {
        if index < PROTECTED {
            return Err(Error::new(ErrorKind::Protected, "the column cannot be destroyed"));
        }
        self.columns.make_mut()?[index..].rotate_left(1);
        self.columns.truncate(self.columns.len() - 1)
    }

    /// Makes a change of several steps on a clone, which replaces the complex only on success.
    pub fn transact<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut draft = self.clone();
        let result = change(&mut draft)?;
        *self = draft;
        Ok(result)
    }
}
