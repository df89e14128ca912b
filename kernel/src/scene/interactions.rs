//! Steps that two objects share: collisions, and whatever the host defines.

use super::steps::Work;
use super::{ObjectId, Owner, Scene, Stage, StepId};
use crate::complex::Store;
use crate::memory::Buffer;
use crate::shape::Contact;
use crate::{Error, Result};

/// An interaction of a scene. 0 is no interaction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InteractionId(pub u64);

/// A collision, and the steps that it has inserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collision {
    /// The interaction.
    pub interaction: InteractionId,
    /// Finds the contacts, between each object's [`Stage::Refit`] and [`Stage::Solve`].
    pub detect: StepId,
    /// Runs the host's response, between each object's [`Stage::Solve`] and [`Stage::Finish`].
    pub respond: StepId,
}

#[derive(Clone)]
pub(super) struct Interaction<'s> {
    pub objects: [ObjectId; 2],
    /// Only a collision has one.
    margin: Option<f64>,
    contacts: Buffer<'s, Contact>,
}

impl<'s, T: Copy> Scene<'s, T> {
    /// Adds an interaction that has no steps until the host [adds](Self::add_step) them. It goes
    /// when either object does.
    pub fn add_interaction(&mut self, objects: [ObjectId; 2]) -> Result<InteractionId> {
        self.check_idle()?;
        objects.iter().try_for_each(|object| self.objects.get(object.0).map(drop))?;
        let contacts = Buffer::new(self.pool());
        self.interactions.insert(Interaction { objects, margin: None, contacts }).map(InteractionId)
    }

    /// Makes two objects collide, or one with itself, wherever they come within `margin`.
    ///
    /// The test follows from their colliding geometries, and a pair that has none is
    /// [`Unsupported`](crate::ErrorKind::Unsupported). An object's first collision builds its tree.
    pub fn add_collision(
        &mut self,
        store: &Store<'s>,
        objects: [ObjectId; 2],
        margin: f64,
        respond: Option<T>,
    ) -> Result<Collision> {
        self.check_idle()?;
        if !(margin >= 0.0 && margin.is_finite()) {
            return Err(Error::invalid("margin", "is negative or not finite"));
        }
        let first = self.collider(store, objects[0])?;
        let second =
            (objects[0] != objects[1]).then(|| self.collider(store, objects[1])).transpose()?;
        first.check_pair(second.as_ref())?;

        let id = self.add_interaction(objects)?;
        let steps = self.add_collision_steps(id, objects, respond);
        let collision = steps.or_else(|error| self.remove_interaction(id).and(Err(error)))?;
        self.interactions.get_mut(id.0)?.margin = Some(margin);
        for (object, collider) in objects.into_iter().zip([Some(first), second]) {
            let object = self.objects.get_mut(object.0)?;
            object.collisions += 1;
            object.collider = collider.or(object.collider.take());
        }
        Ok(collision)
    }

    /// Removes an interaction with its steps, in time linear in the scene's size.
    pub fn remove_interaction(&mut self, interaction: InteractionId) -> Result<()> {
        self.check_idle()?;
        self.forget_interaction(interaction)?;
        self.remove_orphans()
    }

    /// What a collision last detected. In each contact, the first is the collision's first object.
    #[inline]
    pub fn contacts(&self, interaction: InteractionId) -> Result<&[Contact]> {
        Ok(&self.interactions.get(interaction.0)?.contacts)
    }

    fn add_collision_steps(
        &mut self,
        interaction: InteractionId,
        [first, second]: [ObjectId; 2],
        callback: Option<T>,
    ) -> Result<Collision> {
        let both = |stage| Ok([self.stage(first, stage)?, self.stage(second, stage)?]);
        let (refit, solve, finish) =
            (both(Stage::Refit)?, both(Stage::Solve)?, both(Stage::Finish)?);
        let owner = Owner::Interaction(interaction);
        // Linked in this order, every search for a cycle has an end with little beyond it.
        let detect = self.new_step(owner, "detect", Work::Detect(interaction), None)?;
        let detect = self.graph.add(detect, &[], &solve)?;
        refit.into_iter().try_for_each(|refit| self.graph.link(refit, detect))?;
        let respond = self.new_step(owner, "respond", Work::Hook, callback)?;
        let respond = self.graph.add(respond, &solve, &finish)?;
        Ok(Collision { interaction, detect, respond })
    }

    /// Removes an interaction, and leaves its steps as orphans.
    pub(super) fn forget_interaction(&mut self, interaction: InteractionId) -> Result<()> {
        let Interaction { objects, margin, .. } = self.interactions.remove(interaction.0)?;
        for object in objects.into_iter().filter(|_| margin.is_some()) {
            let object = self.objects.get_mut(object.0)?;
            object.collisions -= 1;
            object.collider.take_if(|_| object.collisions == 0);
        }
        Ok(())
    }

    pub(super) fn detect(&mut self, interaction: InteractionId) -> Result<()> {
        let Interaction { objects, margin, contacts } = self.interactions.get_mut(interaction.0)?;
        let [first, second] = objects.map(|object| {
            let collider = self.objects.get(object.0).ok().and_then(|it| it.collider.as_ref());
            collider.expect("an object has a collider while it has a collision")
        });
        let second = (objects[0] != objects[1]).then_some(second);
        contacts.truncate(0)?;
        let found = first.contacts(second, margin.unwrap_or(0.0), &mut |it| contacts.push(it));
        found.or_else(|error| contacts.truncate(0).and(Err(error)))
    }
}
