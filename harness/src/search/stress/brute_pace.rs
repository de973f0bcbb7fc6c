//! Keeps a slow brute from eating a run: it gets the inputs that it affords, and the rest go to the solution alone.

use crate::task::Problem;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Once the brute has run out it gets twice what it has ever needed, but no less than this.
const LEAST_ALLOWANCE: Duration = Duration::from_millis(100);
/// A size is beyond the brute when it has run out this often, and this many times more often than not.
const HOPELESS_AFTER: u64 = 6;
const HOPELESS_RATIO: u64 = 4;

/// The brute's record at one size.
pub struct BrutePace {
    full_time: Duration,
    /// Whether the user chose that time.
    is_fixed: bool,
    was_hopeless_before: bool,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    finished: u64,
    gave_up: u64,
    slowest: Duration,
}

impl BrutePace {
    pub fn new(problem: &Problem, was_hopeless_before: bool) -> BrutePace {
        let (full_time, is_fixed) = (problem.brute_time(), problem.fixed_brute_time.is_some());
        BrutePace { full_time, is_fixed, was_hopeless_before, record: Mutex::default() }
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The time for the next input.
    pub fn allowance(&self) -> Duration {
        let record = self.record();
        if self.is_fixed || record.gave_up == 0 {
            return self.full_time;
        }
        (record.slowest * 2).max(LEAST_ALLOWANCE).min(self.full_time)
    }

    pub fn note(&self, finished: bool, took: Duration) {
        let mut record = self.record();
        if finished {
            record.finished += 1;
            record.slowest = record.slowest.max(took);
        } else {
            record.gave_up += 1;
        }
    }

    /// Whether this size, and so every larger one, is beyond the brute.
    pub fn is_hopeless(&self) -> bool {
        let Record { finished, gave_up, .. } = *self.record();
        self.was_hopeless_before || gave_up >= HOPELESS_AFTER && gave_up > HOPELESS_RATIO * finished
    }
}
