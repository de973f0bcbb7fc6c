//! Runs two jobs side by side when the input is large enough to pay for a thread.

use std::sync::Mutex;
use std::{panic, thread};

/// Below this many bytes of input, starting threads costs more than it saves.
const LARGE_INPUT: usize = 1 << 19;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Threads {
    One,
    Two,
}

impl Threads {
    pub fn for_input(input: &[u8]) -> Threads {
        if input.len() < LARGE_INPUT { Threads::One } else { Threads::Two }
    }

    /// Runs both jobs. If the system refuses a thread, they run one after the other, `first` first.
    pub fn join<A, B: Send>(self, first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
        if self == Threads::One {
            return (first(), second());
        }
        let unclaimed = Mutex::new(Some(second));
        let run_second = || {
            let job = unclaimed.lock().ok()?.take();
            job.map(|job| job())
        };
        thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, run_second);
            let first_result = first();
            let second_result = run_second()
                .or_else(|| helper.ok()?.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
                .expect("one of the two threads claims the job");
            (first_result, second_result)
        })
    }
}
