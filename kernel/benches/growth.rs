//! What ten times the input costs each operation on each shape. It marks what is past twenty
//! times the time or twelve times the memory. An argument picks the cases whose names contain it.

#[path = "../tests/growth/cases.rs"]
mod cases;

use cases::{Case, cases};
use cpu_time::ThreadTime;
use hewn_kernel::memory::Arena;
use std::mem::MaybeUninit;
use std::time::Duration;

/// The least seconds of a few runs, and the peak memory.
fn cost(case: &Case, block: &mut [MaybeUninit<u8>]) -> [f64; 2] {
    let (start, mut least) = (ThreadTime::now(), Duration::MAX);
    loop {
        let run = ThreadTime::now();
        let bytes = case.run(&mut Arena::new(block));
        least = least.min(run.elapsed());
        if start.elapsed() > Duration::from_millis(50) {
            return [least.as_secs_f64(), bytes as f64];
        }
    }
}

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let mut block = vec![MaybeUninit::new(1); 1 << 30];
    println!("{:40} {:>10} {:>7} {:>7}", "from 12,000 to 120,000", "ms", "time", "memory");
    for (small, large) in
        cases(12_000).iter().zip(&cases(120_000)).filter(|(it, _)| it.name.contains(&wanted))
    {
        let [less, more] = [small, large].map(|case| cost(case, &mut block));
        let [time, memory] = [more[0] / less[0], more[1] / less[1].max(1.0)];
        let is_steep = time > 20.0 || memory > 12.0;
        let verdict = if is_steep { "too steep" } else { "" };
        println!("{:40} {:10.2} {time:6.1}x {memory:6.1}x {verdict}", small.name, 1e3 * more[0]);
    }
}
