//! Values behind handles, and edits to short lists of handles.

use crate::memory::{Buffer, Pool};
use crate::{Error, ErrorKind, NONE, Result};

const SLOT_BITS: u32 = 22;
const KIND_BITS: u32 = 2;

/// What a table holds. It is part of each handle, so no table takes another's, and 0 is no handle.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Object = 1,
    Interaction = 2,
    Step = 3,
}

#[derive(Clone)]
struct Slot<V> {
    id: u64,
    next_free: u32,
    value: Option<V>,
}

/// A fixed number of slots. A handle is a serial number, a kind and a slot, so newer is larger.
pub(super) struct Table<'s, V> {
    /// Only those that have been used.
    slots: Buffer<'s, Slot<V>>,
    capacity: usize,
    first_free: u32,
    serial: u64,
    kind: Kind,
}

impl<'s, V: Clone> Table<'s, V> {
    pub fn new(pool: Pool<'s>, kind: Kind, capacity: usize) -> Result<Self> {
        let slots = Buffer::with_capacity(pool, capacity)?;
        Ok(Self { slots, capacity, first_free: NONE, serial: 0, kind })
    }

    pub fn cost(capacity: usize) -> usize {
        Buffer::<Slot<V>>::cost(capacity)
    }

    pub fn insert(&mut self, value: V) -> Result<u64> {
        if self.first_free == NONE {
            if self.slots.len() == self.capacity {
                return Err(Error::buffer_too_small(self.subjects()[1], self.capacity + 1));
            }
            self.slots.push(Slot { id: 0, next_free: NONE, value: None })?;
            self.first_free = self.slots.len() as u32 - 1;
        }
        self.serial += 1;
        let prefix = self.serial << KIND_BITS | self.kind as u64;
        let slot = &mut self.slots.make_mut()?[self.first_free as usize];
        (slot.id, slot.value) = (prefix << SLOT_BITS | u64::from(self.first_free), Some(value));
        self.first_free = slot.next_free;
        Ok(slot.id)
    }

    pub fn remove(&mut self, id: u64) -> Result<V> {
        let value = self.slot_mut(id).and_then(|slot| slot.value.take());
        let value = value.ok_or_else(|| self.stale())?;
        self.slots.make_mut()?[slot_of(id)].next_free = self.first_free;
        self.first_free = slot_of(id) as u32;
        Ok(value)
    }

    #[inline]
    pub fn get(&self, id: u64) -> Result<&V> {
        let slot = self.slots.get(slot_of(id)).filter(|slot| slot.id == id);
        slot.and_then(|slot| slot.value.as_ref()).ok_or_else(|| self.stale())
    }

    #[inline]
    pub fn get_mut(&mut self, id: u64) -> Result<&mut V> {
        let stale = self.stale();
        self.slot_mut(id).and_then(|slot| slot.value.as_mut()).ok_or(stale)
    }

    /// The handles and values, in the order of their slots.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &V)> {
        self.starting_at(0)
    }

    /// The first handle that `is_wanted`, from the slot `cursor` on. The cursor moves past it.
    #[inline]
    pub fn next(&self, cursor: &mut usize, is_wanted: impl Fn(&V) -> bool) -> Option<u64> {
        let (id, _) = self.starting_at(*cursor).find(|(_, value)| is_wanted(value))?;
        *cursor = slot_of(id) + 1;
        Some(id)
    }

    #[inline]
    fn starting_at(&self, first: usize) -> impl Iterator<Item = (u64, &V)> {
        self.slots[first..].iter().filter_map(|slot| Some((slot.id, slot.value.as_ref()?)))
    }

    #[inline]
    fn slot_mut(&mut self, id: u64) -> Option<&mut Slot<V>> {
        self.slots.get_mut()?.get_mut(slot_of(id)).filter(|slot| slot.id == id)
    }

    #[inline]
    fn stale(&self) -> Error {
        Error::new(ErrorKind::StaleHandle, "is null or has been removed").about(self.subjects()[0])
    }

    /// How errors speak of a handle, and of the capacity.
    #[inline]
    fn subjects(&self) -> [&'static str; 2] {
        match self.kind {
            Kind::Object => ["object", "objects"],
            Kind::Interaction => ["interaction", "interactions"],
            Kind::Step => ["step", "steps"],
        }
    }
}

#[inline]
pub(super) fn slot_of(id: u64) -> usize {
    (id % (1 << SLOT_BITS)) as usize
}

pub(super) fn insert_at<V: Copy>(list: &mut Buffer<'_, V>, index: usize, value: V) -> Result<()> {
    list.push(value)?;
    list.make_mut().map(|values| values[index..].rotate_right(1))
}

pub(super) fn remove_at<V: Copy>(list: &mut Buffer<'_, V>, index: usize) -> Result<()> {
    list.make_mut()?.copy_within(index + 1.., index);
    list.truncate(list.len() - 1)
}
