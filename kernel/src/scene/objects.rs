//! Adding, finding and removing objects.

use super::collider::Collider;
use super::geometry::Part;
use super::steps::Work;
use super::table::{insert_at, remove_at};
use super::{InteractionId, Name, Owner, Scene, StepId, checked_name};
use crate::memory::Buffer;
use crate::{Error, ErrorKind, Result};
use bytemuck::CheckedBitPattern;

/// An object of a scene. 0 is no object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ObjectId(pub u64);

/// The chain of steps that comes with every object. Any of them may have a callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(u32)]
pub enum Stage {
    /// The host moves the object: to its tentative positions, in a position-based solver.
    Update = 0,
    /// The colliding geometry follows, and its tree is refitted. Collisions are detected next.
    Refit = 1,
    /// The host solves the object's inner constraints. The responses to collisions come next.
    Solve = 2,
    /// The host completes the motion, as by working out velocities.
    Finish = 3,
    /// Every mapped geometry follows.
    Follow = 4,
}

impl Stage {
    pub(super) const ALL: [Self; 5] =
        [Self::Update, Self::Refit, Self::Solve, Self::Finish, Self::Follow];

    fn name_and_work(self, object: ObjectId) -> (&'static str, Work) {
        match self {
            Self::Update => ("update", Work::Hook),
            Self::Refit => ("refit", Work::Refit(object)),
            Self::Solve => ("solve", Work::Hook),
            Self::Finish => ("finish", Work::Hook),
            Self::Follow => ("follow", Work::Follow(object)),
        }
    }
}

#[derive(Clone)]
pub(super) struct Object<'s, T> {
    pub listener: Option<T>,
    pub parts: Buffer<'s, Part<'s>>,
    /// The collisions that it takes part in. It has a collider while there are any.
    pub collisions: usize,
    pub collider: Option<Collider<'s>>,
    stages: [StepId; Stage::ALL.len()],
    pub name: Name,
}

impl<T: Copy> Scene<'_, T> {
    /// Adds an object with a name of its own, a step for each [`Stage`], and no geometry yet.
    pub fn add_object(&mut self, name: &str, update: Option<T>) -> Result<ObjectId> {
        self.check_idle()?;
        let taken = Error::new(ErrorKind::NameTaken, "another object has it").about("name");
        let place = self.search(name).err().ok_or(taken)?;
        let id = ObjectId(self.objects.insert(Object {
            listener: None,
            parts: Buffer::new(self.pool()),
            collisions: 0,
            collider: None,
            stages: Default::default(),
            name: checked_name(name)?,
        })?);
        insert_at(&mut self.by_name, place, id)?;
        let added = self.add_stages(id, update);
        added.map(|()| id).or_else(|error| self.remove_object(id).and(Err(error)))
    }

    /// Removes an object with its steps and interactions, in time linear in the scene's size. Its
    /// complexes stay in their store.
    pub fn remove_object(&mut self, object: ObjectId) -> Result<()> {
        self.check_idle()?;
        let place = self.search(self.name(object)?).expect("every object is listed by name");
        let mut cursor = 0;
        while let Some(id) = self.interactions.next(&mut cursor, |it| it.objects.contains(&object))
        {
            self.forget_interaction(InteractionId(id))?;
        }
        remove_at(&mut self.by_name, place)?;
        self.objects.remove(object.0)?;
        self.remove_orphans()
    }

    /// Every object, in the order of their names.
    pub fn objects(&self) -> &[ObjectId] {
        &self.by_name
    }

    /// The object with this name.
    pub fn find(&self, name: &str) -> Result<ObjectId> {
        let missing = Error::new(ErrorKind::NameNotFound, "no object has it").about("name");
        self.search(name).map(|place| self.by_name[place]).map_err(|_| missing)
    }

    /// An object's name.
    pub fn name(&self, object: ObjectId) -> Result<&str> {
        Ok(&self.objects.get(object.0)?.name)
    }

    /// One of the steps that came with an object.
    pub fn stage(&self, object: ObjectId, stage: Stage) -> Result<StepId> {
        Ok(self.objects.get(object.0)?.stages[stage as usize])
    }

    fn add_stages(&mut self, object: ObjectId, mut callback: Option<T>) -> Result<()> {
        let mut previous = None;
        for stage in Stage::ALL {
            let (name, work) = stage.name_and_work(object);
            let step = self.new_step(Owner::Object(object), name, work, callback.take())?;
            let id = self.graph.add(step, previous.as_slice(), &[])?;
            (self.objects.get_mut(object.0)?.stages[stage as usize], previous) = (id, Some(id));
        }
        Ok(())
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.by_name.binary_search_by_key(&name, |&id| self.name(id).unwrap_or_default())
    }
}
