//! Signs of life during long work.

use crate::output;
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

/// Until it is dropped, says on the standard error what is being done. Quick work says nothing.
pub struct Progress {
    done: Arc<AtomicUsize>,
    _ends_the_thread: Sender<()>,
}

impl Progress {
    /// Work such as "reading part.stl", whose share done is unknown.
    pub fn start(work: impl Display) -> Self {
        Self::counted(work, 0)
    }

    /// Work of `total` steps.
    pub fn counted(work: impl Display, total: usize) -> Self {
        let (work, done) = (work.to_string(), Arc::new(AtomicUsize::new(0)));
        let (sender, ended) = mpsc::channel();
        let counter = Arc::clone(&done);
        // If no thread can start, the work goes on in silence.
        let _ = std::thread::Builder::new().spawn(move || {
            let (mut seconds, mut pause) = (0, 2);
            while ended.recv_timeout(Duration::from_secs(pause)) == Err(RecvTimeoutError::Timeout) {
                seconds += pause;
                pause = seconds.min(10);
                match (100 * counter.load(Relaxed)).checked_div(total) {
                    Some(share) => output::remark(format_args!("{work}: {share}%, {seconds} s")),
                    None => output::remark(format_args!("{work}: {seconds} s")),
                }
            }
        });
        Self { done, _ends_the_thread: sender }
    }

    /// Counts one step.
    pub fn step(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}
