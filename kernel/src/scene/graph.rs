//! The edges between steps, which never form a cycle, and the order that follows from them.

use super::StepId;
use super::steps::Step;
use super::table::{Kind, Table, insert_at, remove_at};
use crate::memory::{Buffer, Pool};
use crate::{Error, ErrorKind, Result};
use core::mem;

/// Which of a step's two lists of neighbours.
pub(super) const EARLIER: usize = 0;
const LATER: usize = 1;

pub(super) struct Graph<'s, T> {
    pub steps: Table<'s, Step<'s, T>>,
    /// Up to date only if `is_sorted`.
    pub order: Buffer<'s, StepId>,
    is_sorted: bool,
    /// The steps of the last cycle that was refused, each before the next.
    pub cycle: Buffer<'s, StepId>,
    /// Room for sorting.
    by_age: Buffer<'s, StepId>,
    /// The steps that a walk is within, each with the number of its edges that it has followed.
    path: Buffer<'s, (StepId, usize)>,
    /// A step that bears this number has been seen by the current walk.
    mark: u64,
}

impl<'s, T: Copy> Graph<'s, T> {
    pub fn new(pool: Pool<'s>, capacity: usize) -> Result<Self> {
        let list = || Buffer::with_capacity(pool, capacity);
        Ok(Self {
            steps: Table::new(pool, Kind::Step, capacity)?,
            order: list()?,
            is_sorted: true,
            cycle: list()?,
            by_age: list()?,
            path: Buffer::with_capacity(pool, capacity)?,
            mark: 0,
        })
    }

    pub fn cost(capacity: usize) -> usize {
        let edges = 2 * Buffer::<StepId>::cost(8) * capacity;
        let lists =
            3 * Buffer::<StepId>::cost(capacity) + Buffer::<(StepId, usize)>::cost(capacity);
        Table::<Step<'_, T>>::cost(capacity) + lists + edges
    }

    /// Adds a step that follows each of `after` and precedes each of `before`.
    pub fn add(
        &mut self,
        step: Step<'s, T>,
        after: &[StepId],
        before: &[StepId],
    ) -> Result<StepId> {
        let id = StepId(self.steps.insert(step)?);
        self.is_sorted = false;
        let edges = after.iter().map(|&from| (from, id)).chain(before.iter().map(|&to| (id, to)));
        let linked = edges.into_iter().try_for_each(|(from, to)| self.link(from, to));
        linked.map(|()| id).or_else(|error| self.remove(id).and(Err(error)))
    }

    /// Removes a step with its edges.
    pub fn remove(&mut self, id: StepId) -> Result<()> {
        let step = self.steps.remove(id.0)?;
        self.is_sorted = false;
        for (side, opposite) in [(EARLIER, LATER), (LATER, EARLIER)] {
            step.neighbours[side].iter().try_for_each(|&other| self.forget(other, opposite, id))?;
        }
        Ok(())
    }

    /// Removes a step, and keeps what came before it ahead of what came after it.
    pub fn bypass(&mut self, id: StepId) -> Result<()> {
        let [earlier, later] = self.steps.get(id.0)?.neighbours.clone();
        earlier.iter().try_for_each(|&from| self.list(from, LATER)?.reserve(later.len()))?;
        later.iter().try_for_each(|&to| self.list(to, EARLIER)?.reserve(earlier.len()))?;
        for &from in earlier.iter() {
            later.iter().try_for_each(|&to| self.join(from, to))?;
        }
        self.remove(id)
    }

    pub fn link(&mut self, from: StepId, to: StepId) -> Result<()> {
        self.check_no_way_back(from, to)?;
        self.join(from, to)
    }

    pub fn unlink(&mut self, from: StepId, to: StepId) -> Result<()> {
        self.steps.get(to.0)?;
        self.is_sorted = false;
        self.forget(from, LATER, to)?;
        self.forget(to, EARLIER, from)
    }

    /// Orders the steps by age, but with each one's dependencies pulled ahead of it.
    #[inline]
    pub fn sort(&mut self) -> Result<()> {
        if self.is_sorted { Ok(()) } else { self.sort_again() }
    }

    fn sort_again(&mut self) -> Result<()> {
        self.by_age.truncate(0)?;
        self.steps.iter().try_for_each(|(id, _)| self.by_age.push(StepId(id)))?;
        self.by_age.make_mut()?.sort_unstable();
        self.order.truncate(0)?;
        self.mark += 1;
        for index in 0..self.by_age.len() {
            self.walk(self.by_age[index], EARLIER, |_| false, Buffer::push)?;
        }
        self.is_sorted = true;
        Ok(())
    }

    fn join(&mut self, from: StepId, to: StepId) -> Result<()> {
        let Err(index) = self.list(from, LATER)?.binary_search(&to) else { return Ok(()) };
        self.list(to, EARLIER)?.reserve(1)?;
        insert_at(self.list(from, LATER)?, index, to)?;
        self.is_sorted = false;
        let earlier = self.list(to, EARLIER)?;
        insert_at(earlier, earlier.partition_point(|&other| other < from), from)
    }

    fn forget(&mut self, id: StepId, side: usize, neighbour: StepId) -> Result<()> {
        let list = self.list(id, side)?;
        list.binary_search(&neighbour).map_or(Ok(()), |index| remove_at(list, index))
    }

    fn list(&mut self, id: StepId, side: usize) -> Result<&mut Buffer<'s, StepId>> {
        Ok(&mut self.steps.get_mut(id.0)?.neighbours[side])
    }

    /// Searches from each end in turn, twice as far each time. So it costs what the shorter search
    /// does, and a floor that a thousand objects touch does not make each new edge slow.
    fn check_no_way_back(&mut self, from: StepId, to: StepId) -> Result<()> {
        let mut reach = 4usize;
        loop {
            for (start, goal, side) in [(to, from, LATER), (from, to, EARLIER)] {
                let mut seen = 0;
                let halts = |step| {
                    seen += 1;
                    step == goal || seen > reach
                };
                self.mark += 1;
                match self.walk(start, side, halts, |_, _| Ok(()))? {
                    None => return Ok(()),
                    Some(last) if last == goal => return self.refuse_cycle(side),
                    Some(_) => {}
                }
            }
            reach *= 2;
        }
    }

    fn refuse_cycle(&mut self, side: usize) -> Result<()> {
        self.cycle.truncate(0)?;
        self.cycle.extend(self.path.iter().map(|&(step, _)| step))?;
        if side == EARLIER {
            self.cycle.make_mut()?.reverse();
        }
        Err(Error::new(ErrorKind::Cycle, "the steps would wait on each other in a circle"))
    }

    /// Goes depth first through unmarked steps, and gives the one at which it `halts`, if any.
    /// `leave` gets the order and each step that has nothing more beyond it.
    fn walk(
        &mut self,
        start: StepId,
        side: usize,
        mut halts: impl FnMut(StepId) -> bool,
        leave: impl Fn(&mut Buffer<'s, StepId>, StepId) -> Result<()>,
    ) -> Result<Option<StepId>> {
        self.path.truncate(0)?;
        let mut next = Some(start);
        loop {
            if let Some(id) = next
                && mem::replace(&mut self.steps.get_mut(id.0)?.mark, self.mark) != self.mark
            {
                self.path.push((id, 0))?;
                if halts(id) {
                    return Ok(Some(id));
                }
            }
            let Some((id, followed)) = self.path.make_mut()?.last_mut() else { return Ok(None) };
            next = self.steps.get(id.0)?.neighbours[side].get(*followed).copied();
            *followed += 1;
            if next.is_none() {
                leave(&mut self.order, *id)?;
                self.path.truncate(self.path.len() - 1)?;
            }
        }
    }
}
