//! Times entrants in turns, so that a machine's drift falls on all alike.

use hewn_benches::{Budget, Clock, Heat, Runner};
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// The least length of a turn.
const TURN: Duration = Duration::from_millis(4);
/// A race ends once it has had this long for each entrant, and at least `ROUNDS`.
const SHARE: Duration = Duration::from_millis(100);
const ROUNDS: usize = 4;

#[derive(Default, Deserialize, Serialize)]
pub struct Results {
    pub heats: Vec<Heat>,
    pub budgets: Vec<Budget>,
}

pub struct Interleaved {
    only: String,
    is_timing: bool,
    pub results: Results,
}

impl Interleaved {
    pub fn new(only: String, is_timing: bool) -> Self {
        Self { only, is_timing, results: Results::default() }
    }
}

impl Clock for Interleaved {
    fn wants(&self, title: &str) -> bool {
        title.contains(&self.only)
    }

    fn time(&mut self, mut heat: Heat, runners: &mut [Runner]) {
        for entrant in heat.entrants.iter().filter(|entrant| !entrant.is_right) {
            eprintln!("{} gave another answer: {}, {}", entrant.name, heat.job, heat.input);
        }
        if self.is_timing {
            for (entrant, seconds) in heat.entrants.iter_mut().zip(best_turns(runners)) {
                entrant.nanoseconds = 1e9 * seconds / heat.elements as f64;
            }
            self.results.heats.push(heat);
        }
    }

    fn budget(&mut self, budget: Budget) {
        self.results.budgets.push(budget);
    }
}

/// The seconds for one run in each runner's fastest turn.
fn best_turns(runners: &mut [Runner]) -> Vec<f64> {
    let (start, mut best) = (Instant::now(), vec![f64::INFINITY; runners.len()]);
    for round in 0.. {
        if round >= ROUNDS && start.elapsed() > SHARE * runners.len() as u32 {
            break;
        }
        for (runner, best) in runners.iter_mut().zip(&mut best) {
            let times = (TURN.as_secs_f64() / best.max(1e-9)).ceil().max(1.0);
            *best = best.min(runner(times as u64).as_secs_f64() / times);
        }
    }
    best
}
