//! Every race under criterion, with the peers that are crates: `cargo bench -- weld`.

use criterion::{Criterion, Throughput};
use hewn_benches::{Bench, Budget, Clock, Files, Heat, JOBS, Runner};
use std::time::Duration;

struct Timer(Criterion);

impl Clock for Timer {
    fn wants(&self, _: &str) -> bool {
        true
    }

    fn time(&mut self, heat: Heat, runners: &mut [Runner]) {
        let mut group = self.0.benchmark_group(format!("{}, {}", heat.job, heat.input));
        group.throughput(Throughput::Elements(heat.elements as u64));
        for (entrant, runner) in heat.entrants.iter().zip(runners) {
            group.bench_function(&entrant.name, |bencher| bencher.iter_custom(&mut *runner));
        }
    }

    fn budget(&mut self, Budget { name, value, limit, unit }: Budget) {
        println!("{name}: {value:.1} of at most {limit} {unit}\n");
    }
}

fn main() {
    let criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .sample_size(10)
        .nresamples(1001)
        .configure_from_args();
    // A job's name picks that job. Any other filter is criterion's, and matches the races.
    let named = JOBS.iter().find(|(name, _)| std::env::args().any(|argument| argument == *name));
    let clock = &mut Timer(if named.is_some() { criterion.with_filter("") } else { criterion });
    for (_, job) in named.map_or(JOBS, std::slice::from_ref) {
        job(&mut Bench { clock, files: &Files::default() });
    }
}
