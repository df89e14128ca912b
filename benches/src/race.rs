//! A race: one job on one input, done by Hewn and by each peer, and checked before it is timed.

use crate::Files;
use crate::inputs::Input;
use serde::{Deserialize, Serialize};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Does an entrant's work some number of times, and says how long that took.
pub type Runner<'a> = Box<dyn FnMut(u64) -> Duration + 'a>;

/// What an entrant's time is measured against.
#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
pub enum Role {
    /// Hewn's tuned path, which comes first.
    Hewn,
    /// Another library.
    Peer {
        /// How many times as fast Hewn aims to be.
        target: Option<f64>,
    },
    /// Another way through Hewn.
    Path {
        /// How many times the tuned path's bytes it handles.
        bytes: f64,
        /// How many times the tuned path's cost for each byte it may take.
        limit: f64,
    },
}

/// One side of a race.
#[derive(Deserialize, Serialize)]
pub struct Entrant {
    /// The library, or the path.
    pub name: String,
    /// What it is measured against.
    pub role: Role,
    /// Whether its answers passed the checks.
    pub is_right: bool,
    /// Its time for each element, once a clock has set it.
    pub nanoseconds: f64,
}

/// The description of a race.
#[derive(Deserialize, Serialize)]
pub struct Heat {
    /// What is done.
    pub job: String,
    /// What it is done to.
    pub input: String,
    /// What `elements` counts.
    pub unit: String,
    /// The size of the work.
    pub elements: usize,
    /// Hewn, and then the others.
    pub entrants: Vec<Entrant>,
    /// The most nanoseconds that Hewn may take for each element.
    pub limit: Option<f64>,
}

/// A figure that has a limit.
#[derive(Deserialize, Serialize)]
pub struct Budget {
    /// What was measured.
    pub name: String,
    /// What it came to.
    pub value: f64,
    /// The most that it should be.
    pub limit: f64,
    /// The unit of both.
    pub unit: String,
}

/// Times races and keeps their results.
pub trait Clock {
    /// Whether to run the race with this job and input.
    fn wants(&self, title: &str) -> bool;
    /// Times a race, which has a runner for each entrant.
    fn time(&mut self, heat: Heat, runners: &mut [Runner]);
    /// Notes a figure.
    fn budget(&mut self, budget: Budget);
}

/// What a job needs to run its races.
pub struct Bench<'a> {
    /// The clock.
    pub clock: &'a mut dyn Clock,
    /// The real inputs.
    pub files: &'a Files,
}

impl Bench<'_> {
    /// Starts a race over each item of `input`, which has `size` of `unit`.
    pub(crate) fn race<'r, T>(
        &'r mut self,
        job: &str,
        input: &'r Input<T>,
        unit: &str,
        size: impl Fn(&T) -> usize,
    ) -> Race<'r, T> {
        let heat = Heat {
            job: job.into(),
            input: input.name.clone(),
            unit: unit.into(),
            elements: input.items.iter().map(size).sum(),
            entrants: Vec::new(),
            limit: None,
        };
        let is_wanted = self.clock.wants(&format!("{job}, {}", input.name));
        Race { clock: self.clock, input, heat, runners: Vec::new(), is_wanted }
    }

    /// Times Hewn alone.
    pub(crate) fn solo(&mut self, job: &str, size: Size, work: &dyn Fn()) {
        let input = Input::one(size.input, ());
        self.race(job, &input, size.unit, |()| size.elements).hewn(|(), _| work()).run();
    }

    pub(crate) fn budget(&mut self, name: &str, value: f64, limit: f64, unit: &str) {
        if self.clock.wants(name) {
            self.clock.budget(Budget { name: name.into(), value, limit, unit: unit.into() });
        }
    }
}

/// The input of [`Bench::solo`].
#[derive(Clone, Copy)]
pub struct Size<'a> {
    pub input: &'a str,
    pub elements: usize,
    pub unit: &'a str,
}

/// Looks at an entrant's answers in its first run, which is not timed.
pub struct Judge {
    is_watching: bool,
    is_right: bool,
}

impl Judge {
    pub fn check(&mut self, is_right: impl FnOnce() -> bool) {
        if self.is_watching {
            self.is_right &= is_right();
        }
    }
}

/// Whether two numbers differ by at most `share` of the second.
pub fn is_near(found: f64, expected: f64, share: f64) -> bool {
    found == expected || (found - expected).abs() <= share * expected.abs()
}

#[must_use]
pub struct Race<'r, T> {
    clock: &'r mut dyn Clock,
    input: &'r Input<T>,
    heat: Heat,
    runners: Vec<Runner<'r>>,
    is_wanted: bool,
}

impl<'r, T> Race<'r, T> {
    pub fn hewn(self, work: impl FnMut(&T, &mut Judge) + 'r) -> Self {
        self.enter("Hewn", Role::Hewn, work)
    }

    pub fn peer(
        self,
        name: &str,
        target: impl Into<Option<f64>>,
        work: impl FnMut(&T, &mut Judge) + 'r,
    ) -> Self {
        self.enter(name, Role::Peer { target: target.into() }, work)
    }

    /// Enters a peer only if what it needs is installed.
    pub fn peer_with<P: Copy + 'r>(
        self,
        installed: Option<P>,
        name: &str,
        target: impl Into<Option<f64>>,
        mut work: impl FnMut(P, &T, &mut Judge) + 'r,
    ) -> Self {
        let Some(peer) = installed else { return self };
        self.peer(name, target, move |item, judge| work(peer, item, judge))
    }

    /// Enters one that times itself. `start` gives it and whether it was right, if it is installed.
    pub fn remote(
        mut self,
        name: &str,
        role: Role,
        start: impl FnOnce(&'r [T]) -> Option<(Runner<'r>, bool)>,
    ) -> Self {
        if let Some((runner, is_right)) = self.is_wanted.then(|| start(&self.input.items)).flatten()
        {
            self.add(name, role, is_right, runner);
        }
        self
    }

    /// Enters another way through Hewn, which handles `bytes` times as many bytes.
    pub fn path(self, name: &str, bytes: f64, work: impl FnMut(&T, &mut Judge) + 'r) -> Self {
        self.path_within(2.0, name, bytes, work)
    }

    pub fn path_within(
        self,
        limit: f64,
        name: &str,
        bytes: f64,
        work: impl FnMut(&T, &mut Judge) + 'r,
    ) -> Self {
        if self.input.has_paths {
            self.enter(name, Role::Path { bytes, limit }, work)
        } else {
            self
        }
    }

    /// Sets the most nanoseconds that Hewn may take for each element.
    pub fn within(mut self, nanoseconds: f64) -> Self {
        self.heat.limit = Some(nanoseconds);
        self
    }

    pub fn run(mut self) {
        if !self.runners.is_empty() {
            self.clock.time(self.heat, &mut self.runners);
        }
    }

    fn enter(mut self, name: &str, role: Role, mut work: impl FnMut(&T, &mut Judge) + 'r) -> Self {
        if !self.is_wanted {
            return self;
        }
        let items = &self.input.items;
        let mut pass = move |times: u64, judge: &mut Judge| {
            (0..times).for_each(|_| items.iter().for_each(|item| work(black_box(item), judge)));
        };
        let mut judge = Judge { is_watching: true, is_right: true };
        pass(1, &mut judge);
        let runner = move |times| {
            let start = Instant::now();
            pass(times, &mut Judge { is_watching: false, is_right: true });
            start.elapsed()
        };
        self.add(name, role, judge.is_right, Box::new(runner));
        self
    }

    fn add(&mut self, name: &str, role: Role, is_right: bool, runner: Runner<'r>) {
        let Heat { job, input, .. } = &self.heat;
        assert!(is_right || matches!(role, Role::Peer { .. }), "{name} is wrong: {job}, {input}");
        self.heat.entrants.push(Entrant { name: name.into(), role, is_right, nanoseconds: 0.0 });
        self.runners.push(runner);
    }
}
