//! Keeps a slow brute from eating a run: it gets the inputs that it affords, and the rest go to the solution alone.

use std::sync::Mutex;
use std::time::Duration;

/// The brute's record at one size.
pub struct BrutePace {
    full_time: Duration,
    /// Whether the user chose that time.
    is_fixed: bool,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    finished: u64,
    gave_up: u64,
    slowest: Duration,
}

impl BrutePace {
    pub fn new(full_time: Duration, is_fixed: bool) -> BrutePace {
        BrutePace { full_time, is_fixed, record: Mutex::default() }
    }

    fn with<T>(&self, read: impl FnOnce(&mut Record) -> T) -> T {
        read(&mut self.record.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
    }

    /// The time for the next input. Once the brute has run out, it gets little more than it has ever needed.
    pub fn allowance(&self) -> Duration {
        self.with(|record| match record.gave_up {
            1.. if !self.is_fixed => (record.slowest * 2).max(Duration::from_millis(100)).min(self.full_time),
            _ => self.full_time,
        })
    }

    pub fn note(&self, finished: bool, took: Duration) {
        self.with(|record| match finished {
            true => (record.finished, record.slowest) = (record.finished + 1, record.slowest.max(took)),
            false => record.gave_up += 1,
        });
    }

    /// Whether this size, and so every larger one, is beyond the brute.
    pub fn is_hopeless(&self) -> bool {
        self.with(|record| record.gave_up >= 6 && record.gave_up > 4 * record.finished)
    }
}
