//! How often a resident is tried. A run that it declines is made twice, so one that mostly declines is left to rest.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

/// So many more runs may be declined than served before the first rest.
const FREE_STRIKES: u32 = 2;
/// Each further strike doubles the rest, up to a thousand runs: later inputs may suit the resident better.
const MOST_DOUBLINGS: u32 = 10;

#[derive(Default)]
pub struct Backoff {
    strikes: AtomicU32,
    runs_of_rest: AtomicU32,
}

impl Backoff {
    /// Counts one run of a rest off.
    pub fn is_resting(&self) -> bool {
        count_down(&self.runs_of_rest)
    }

    pub fn note_served(&self) {
        count_down(&self.strikes);
    }

    pub fn note_declined(&self) {
        let strikes = (self.strikes.load(Relaxed) + 1).min(FREE_STRIKES + MOST_DOUBLINGS);
        self.strikes.store(strikes, Relaxed);
        if strikes > FREE_STRIKES {
            self.runs_of_rest.store(1 << (strikes - FREE_STRIKES), Relaxed);
        }
    }
}

fn count_down(count: &AtomicU32) -> bool {
    count.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1)).is_ok()
}
