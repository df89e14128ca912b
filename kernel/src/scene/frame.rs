//! Running a frame: events, then steps, then events.

use super::steps::Work;
use super::{AFTER_ADVANCE, BEFORE_ADVANCE, Event, Owner, Scene, StepId};
use crate::complex::Store;
use crate::{Element, Error, ErrorKind, Result};

/// A callback whose turn has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Task<T> {
    /// What the host gave for the step, or as the listener.
    pub callback: T,
    /// The frame's length of time.
    pub dt: f64,
    /// The step, or none for an event.
    pub step: StepId,
    /// The step's owner, or the object that gets the event.
    pub owner: Owner,
    /// The event, or `None` for a step.
    pub event: Option<Event>,
}

/// Who takes the steps of a frame in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    /// [`Scene::next_task`], in the scene's order.
    Scene,
    /// The host, through [`Scene::start_step`], until it calls [`Scene::end`].
    Host,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Idle,
    Opening(Runner),
    Stepping(Runner),
    Closing,
}

pub(super) struct Frame {
    phase: Phase,
    dt: f64,
    /// How many steps of the order have been started.
    started: usize,
    /// The step or listener that was last started.
    current: (StepId, Owner),
    has_failed: bool,
}

impl Frame {
    pub const IDLE: Self = Self {
        phase: Phase::Idle,
        dt: 0.0,
        started: 0,
        current: (StepId(0), Owner::Scene),
        has_failed: false,
    };
}

impl<'s, T: Copy> Scene<'s, T> {
    /// Runs a frame, and hands each callback to `host` in its turn.
    ///
    /// The first error stops the frame, and [`failure`](Self::failure) says where. What has run is
    /// not undone. Beyond the work in the steps, it takes time linear in their number.
    pub fn advance(
        &mut self,
        store: &mut Store<'s>,
        dt: f64,
        mut host: impl FnMut(&mut Self, &mut Store<'s>, &Task<T>) -> Result<()>,
    ) -> Result<()> {
        self.begin(dt, Runner::Scene)?;
        while let Some(task) = self.next_task(store)? {
            host(self, store, &task).map_err(|error| self.fail(error))?;
        }
        Ok(())
    }

    /// Starts a frame, whose tasks [`next_task`](Self::next_task) then yields.
    pub fn begin(&mut self, dt: f64, runner: Runner) -> Result<()> {
        self.check_idle()?;
        if !(dt >= 0.0 && dt.is_finite()) {
            return Err(Error::invalid("dt", "is negative or not finite"));
        }
        self.graph.sort()?;
        self.events.start_round(BEFORE_ADVANCE);
        self.frame = Frame { phase: Phase::Opening(runner), dt, ..Frame::IDLE };
        Ok(())
    }

    /// Does the scene's own work up to the next callback. `None` means that the frame is over, or
    /// that it is the turn of a [`Runner::Host`]. An error stops the frame.
    #[inline(always)]
    pub fn next_task(&mut self, store: &mut Store<'s>) -> Result<Option<Task<T>>> {
        loop {
            match self.frame.phase {
                Phase::Idle | Phase::Stepping(Runner::Host) => return Ok(None),
                Phase::Stepping(Runner::Scene) => {
                    while let Some(&id) = self.graph.order.get(self.frame.started) {
                        self.frame.started += 1;
                        if let Some(task) =
                            self.work(store, id).map_err(|error| self.fail(error))?
                        {
                            return Ok(Some(task));
                        }
                    }
                    self.close();
                }
                phase => match (self.next_delivery(self.frame.dt), phase) {
                    (Some(task), _) => {
                        self.frame.current = (task.step, task.owner);
                        return Ok(Some(task));
                    }
                    (None, Phase::Opening(runner)) => self.frame.phase = Phase::Stepping(runner),
                    (None, _) => self.frame.phase = Phase::Idle,
                },
            }
        }
    }

    /// For a [`Runner::Host`]: does the scene's own work in a step whose
    /// [`dependencies`](Self::dependencies) are done, and gives its callback if it has one.
    pub fn start_step(&mut self, store: &mut Store<'s>, step: StepId) -> Result<Option<Task<T>>> {
        self.check_turn_of_host()?;
        self.work(store, step)
    }

    /// For a [`Runner::Host`]: ends the steps. [`next_task`](Self::next_task) yields what is left.
    pub fn end(&mut self) -> Result<()> {
        self.check_turn_of_host().map(|()| self.close())
    }

    /// Stops the frame because the latest task has failed. If `error` names no element, it comes
    /// back with the step's place in the order.
    #[cold]
    pub fn fail(&mut self, error: Error) -> Error {
        (self.frame.phase, self.frame.has_failed) = (Phase::Idle, true);
        match self.graph.order.iter().position(|&step| step == self.frame.current.0) {
            Some(place) if error.element == Element::None => error.at(Element::Step, place),
            _ => error,
        }
    }

    /// The step at which the last frame stopped, and its owner. For a listener, the step is none.
    pub fn failure(&self) -> Option<(StepId, Owner)> {
        self.frame.has_failed.then_some(self.frame.current)
    }

    /// Refuses while a frame runs.
    pub fn check_idle(&self) -> Result<()> {
        let busy = Error::new(ErrorKind::Busy, "is in the middle of a frame").about("scene");
        (self.frame.phase == Phase::Idle).then_some(()).ok_or(busy)
    }

    fn check_turn_of_host(&self) -> Result<()> {
        let wrong = Error::invalid("scene", "is not waiting for the host to run its steps");
        (self.frame.phase == Phase::Stepping(Runner::Host)).then_some(()).ok_or(wrong)
    }

    #[inline(always)]
    fn work(&mut self, store: &mut Store<'s>, id: StepId) -> Result<Option<Task<T>>> {
        let step = self.graph.steps.get(id.0)?;
        let (callback, owner) = (step.callback, step.owner);
        self.frame.current = (id, owner);
        match step.work {
            Work::Added | Work::Hook => {}
            Work::Refit(object) => self.refit(store, object)?,
            Work::Follow(object) => self.follow(store, object)?,
            Work::Detect(interaction) => self.detect(interaction)?,
        }
        Ok(callback.map(|callback| Task {
            callback,
            dt: self.frame.dt,
            step: id,
            owner,
            event: None,
        }))
    }

    fn close(&mut self) {
        self.events.start_round(AFTER_ADVANCE);
        self.frame.phase = Phase::Closing;
    }
}
