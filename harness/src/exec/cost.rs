//! What a brute's runs have cost so far, and how long the next is worth waiting for. Searching, shrinking, hardening and
//! the writing of sets all add to the one model that a brute has, and go by it.

use std::collections::HashMap;
use std::time::Duration;

/// Inputs are told apart whose lengths differ by this factor.
const LENGTH_FACTOR: usize = 4;
/// A brute that is asked at all gets this long, and so many times its quickest run.
const LEAST_TIME: Duration = Duration::from_millis(100);
const TIMES_THE_QUICKEST: u32 = 10;
/// It gets so many times what its finished runs suggest.
const MARGIN: u32 = 2;

/// This says how long a caller will wait for an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// The brute gets the time that the problem gives it.
    Full,
    Exactly(Duration),
    /// It gets this long at first, and half as long with each further input that it runs out on.
    Waning(Duration),
}

#[derive(Clone, Copy, Default)]
pub struct Record {
    finished: u32,
    /// So many runs used up a waning patience.
    strikes: u32,
    /// The finished runs took this long together.
    time: Duration,
    slowest: Duration,
    /// No finished run took fewer seconds for each byte.
    best_rate: Option<f64>,
}

/// This is how a brute's run went.
#[derive(Clone, Copy)]
pub struct Observation {
    pub bytes: usize,
    pub has_finished: bool,
    pub took: Duration,
}

#[derive(Default)]
pub struct CostModel {
    by_length: HashMap<u32, Record>,
    quickest: Option<Duration>,
}

fn length_class(bytes: usize) -> u32 {
    bytes.max(1).ilog(LENGTH_FACTOR)
}

impl CostModel {
    /// Gives the time for a run on an input of this length. `full` is what the problem gives its brute.
    pub fn allowance(&self, patience: Patience, bytes: usize, full: Duration) -> Duration {
        match patience {
            Patience::Full => full,
            Patience::Exactly(time) => time,
            Patience::Waning(most) => {
                let class = length_class(bytes);
                let no_longer = self.by_length.iter().filter(|&(&other, _)| other <= class + 1);
                let strikes: u32 = no_longer.map(|(_, record)| record.strikes).sum();
                let record = self.by_length.get(&class).copied().unwrap_or_default();
                // One slow run among thousands says little of the next.
                let usual = record.slowest.min(record.time * MARGIN / record.finished.max(1));
                let waned = most / 2_u32.saturating_pow(strikes.saturating_sub(1));
                waned.max(self.enough_for(usual, bytes, most)).min(most)
            }
        }
    }

    /// Gives the time that should do for an input, where others like it took as long as `usual`.
    fn enough_for(&self, usual: Duration, bytes: usize, most: Duration) -> Duration {
        // Its rate falls with the length, so the longest inputs tell most. If even their best is too slow, so is it.
        let rates = (0..=length_class(bytes)).rev().find_map(|class| self.by_length.get(&class)?.best_rate);
        let at_best_rate = rates.map(|rate| Duration::from_secs_f64(rate * bytes as f64) * MARGIN);
        let least = LEAST_TIME.max(self.quickest.unwrap_or_default() * TIMES_THE_QUICKEST);
        least.max(usual * MARGIN).max(at_best_rate.filter(|&time| time < most).unwrap_or_default())
    }

    pub fn note(&mut self, patience: Patience, run: Observation) {
        let record = self.by_length.entry(length_class(run.bytes)).or_default();
        record.note(run);
        record.strikes += u32::from(!run.has_finished && matches!(patience, Patience::Waning(_)));
        if run.has_finished {
            self.quickest = Some(self.quickest.map_or(run.took, |quickest| quickest.min(run.took)));
        }
    }
}

impl Record {
    fn note(&mut self, Observation { bytes, has_finished, took }: Observation) {
        if has_finished {
            let rate = took.as_secs_f64() / bytes.max(1) as f64;
            self.best_rate = Some(self.best_rate.map_or(rate, |best| best.min(rate)));
            self.finished += 1;
            self.time += took;
            self.slowest = self.slowest.max(took);
        }
    }
}
