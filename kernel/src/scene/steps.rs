//! Adding, connecting and removing steps.

use super::graph::EARLIER;
use super::{InteractionId, Name, ObjectId, Scene, checked_name};
use crate::memory::Buffer;
use crate::{Error, ErrorKind, Result};

/// A step of a scene. 0 is no step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct StepId(pub u64);

/// What a step belongs to, and is removed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// Only the scene.
    Scene,
    /// An object.
    Object(ObjectId),
    /// An interaction.
    Interaction(InteractionId),
}

/// What Hewn itself does in a step, before the host's callback.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    /// Nothing: the host has added the step.
    Added,
    /// Nothing, but the step came with its owner.
    Hook,
    Refit(ObjectId),
    Follow(ObjectId),
    Detect(InteractionId),
}

#[derive(Clone)]
pub(super) struct Step<'s, T> {
    pub callback: Option<T>,
    pub work: Work,
    pub owner: Owner,
    /// The steps just before it and those just after it, each from old to new.
    pub neighbours: [Buffer<'s, StepId>; 2],
    pub mark: u64,
    pub name: Name,
}

impl<'s, T: Copy> Scene<'s, T> {
    /// Inserts a step that follows each of `after` and precedes each of `before`.
    ///
    /// Edges that are there already stay. Each new one costs what [`connect`](Self::connect) does.
    pub fn add_step(
        &mut self,
        owner: Owner,
        name: &str,
        callback: Option<T>,
        after: &[StepId],
        before: &[StepId],
    ) -> Result<StepId> {
        self.check_idle()?;
        self.check_owner(owner).map_err(|error| error.about("owner"))?;
        self.graph.add(self.new_step(owner, name, Work::Added, callback)?, after, before)
    }

    /// Removes a step that the host has added. What came before it stays ahead of what came after
    /// it, by an edge for each such pair.
    pub fn remove_step(&mut self, step: StepId) -> Result<()> {
        self.check_idle()?;
        if self.graph.steps.get(step.0)?.work != Work::Added {
            let reason = "is built into its object or collision";
            return Err(Error::new(ErrorKind::Protected, reason).about("step"));
        }
        self.graph.bypass(step)
    }

    /// Sets or clears the callback of any step.
    pub fn set_callback(&mut self, step: StepId, callback: Option<T>) -> Result<()> {
        self.check_idle()?;
        self.graph.steps.get_mut(step.0).map(|step| step.callback = callback)
    }

    /// Makes `later` wait for `earlier`. At worst it visits the whole graph a few times.
    ///
    /// An edge that would close a cycle is refused, and [`cycle`](Self::cycle) then names its steps.
    pub fn connect(&mut self, earlier: StepId, later: StepId) -> Result<()> {
        self.check_idle()?;
        self.graph.link(earlier, later)
    }

    /// Removes the edge from `earlier` to `later`, if there is one.
    pub fn disconnect(&mut self, earlier: StepId, later: StepId) -> Result<()> {
        self.check_idle()?;
        self.graph.unlink(earlier, later)
    }

    /// Every step, in the order in which a frame runs them: from old to new, but with each one's
    /// dependencies pulled ahead of it.
    ///
    /// It takes O(n log n) time once after the graph has changed, and none otherwise.
    pub fn order(&mut self) -> Result<&[StepId]> {
        self.graph.sort().map(|()| &*self.graph.order)
    }

    /// The steps that `step` waits for directly, from old to new.
    pub fn dependencies(&self, step: StepId) -> Result<&[StepId]> {
        Ok(&self.graph.steps.get(step.0)?.neighbours[EARLIER])
    }

    pub(super) fn new_step(
        &self,
        owner: Owner,
        name: &str,
        work: Work,
        callback: Option<T>,
    ) -> Result<Step<'s, T>> {
        let neighbours = [Buffer::new(self.pool()), Buffer::new(self.pool())];
        Ok(Step { callback, work, owner, neighbours, mark: 0, name: checked_name(name)? })
    }

    /// Removes the steps whose owners are gone.
    pub(super) fn remove_orphans(&mut self) -> Result<()> {
        let mut cursor = 0;
        while let Some(id) =
            self.graph.steps.next(&mut cursor, |step| self.check_owner(step.owner).is_err())
        {
            self.graph.remove(StepId(id))?;
        }
        Ok(())
    }

    fn check_owner(&self, owner: Owner) -> Result<()> {
        match owner {
            Owner::Scene => Ok(()),
            Owner::Object(id) => self.objects.get(id.0).map(drop),
            Owner::Interaction(id) => self.interactions.get(id.0).map(drop),
        }
    }
}
