//! Counts what a run has tried.

use super::vetting::Vetting;
use crate::search::campaign::{Course, Trial};
use crate::search::evidence::Evidence;
use crate::search::profile::Slow;
use crate::system::order::SharedSort;
use crate::task::{Assessment, Layer, Run};
use generators::Size;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// One run's time is noisy, so several inputs are timed again.
const SLOW_CONTENDERS: usize = 4;

#[derive(Default)]
pub struct Progress {
    /// The smallest size comes first.
    pub tallies: Vec<Tally>,
    /// This counts the cases again, by what made them.
    pub layers: BTreeMap<Layer, u64>,
    pub course: Course,
    /// These are kept with `--slowest`.
    pub slowest: Contenders,
    /// These two also count cases that were begun after the failing one.
    pub evidence: Evidence,
    pub vetting: Vetting,
    /// These stand for a generator's first inputs, to count the distinct ones.
    pub(super) input_hashes: Vec<u64>,
    /// These are not counted until it is known that no earlier case has failed.
    uncounted: Vec<Counted>,
}

/// Each worker keeps these.
#[derive(Default)]
pub struct Notes {
    pub cases: Vec<Counted>,
    pub slowest: Contenders,
    pub evidence: Evidence,
    pub input_hashes: Vec<u64>,
}

/// The slowest comes first.
#[derive(Default)]
pub struct Contenders(pub Vec<Slow>);

/// This says what happened at one size.
#[derive(Default, Serialize)]
pub struct Tally {
    pub size: &'static str,
    pub cases: u64,
    /// So many cases had their output held against an answer.
    pub compared: u64,
    /// So many of the other cases had each weaker check.
    pub other_checks: BTreeMap<&'static str, u64>,
    /// So many inputs were drawn, with those that the validator refused.
    pub drawn: u64,
}

/// This is what one case adds to the counts.
pub struct Counted {
    place: u64,
    layer: Layer,
    size: &'static str,
    drawn: u64,
    has_run: bool,
    is_compared: bool,
    other_checks: Vec<&'static str>,
}

impl Counted {
    /// A second try adds only its comparison.
    pub fn drawn(trial: &Trial, size: &'static str, tries: u64) -> Counted {
        Counted {
            place: trial.place(),
            layer: trial.layer(),
            size,
            drawn: if trial.is_second_try() { 0 } else { tries },
            has_run: false,
            is_compared: false,
            other_checks: Vec::new(),
        }
    }

    pub fn note(&mut self, trial: &Trial, assessment: &Assessment) {
        self.has_run = !trial.is_second_try();
        match assessment {
            Assessment::Unanswered { checks, .. } if self.has_run => self.other_checks.clone_from(checks),
            Assessment::Unanswered { .. } => {}
            Assessment::Compared(_) | Assessment::Failed(_) => self.is_compared = true,
        }
    }
}

impl Progress {
    pub fn total(&self, count: impl Fn(&Tally) -> u64) -> u64 {
        self.tallies.iter().map(count).sum()
    }

    /// Says how many of a generator's inputs were watched, and how many of those differ.
    pub fn distinct_inputs(&self) -> (usize, usize) {
        (self.input_hashes.len(), self.input_hashes.iter().collect::<BTreeSet<_>>().len())
    }

    pub(super) fn add(&mut self, notes: Notes) {
        self.slowest.add(notes.slowest.0);
        self.evidence.add(notes.evidence);
        self.input_hashes.extend(notes.input_hashes);
        self.uncounted.extend(notes.cases);
    }

    /// Drops the cases after that place, which other workers had begun.
    pub(super) fn count_up_to(&mut self, last_place: u64) {
        for case in self.uncounted.drain(..).filter(|case| case.place <= last_place) {
            let index = self.tallies.iter().position(|tally| tally.size == case.size).unwrap_or_else(|| {
                self.tallies.push(Tally { size: case.size, ..Tally::default() });
                self.tallies.len() - 1
            });
            let tally = &mut self.tallies[index];
            tally.cases += u64::from(case.has_run);
            tally.compared += u64::from(case.is_compared);
            tally.drawn += case.drawn;
            for name in case.other_checks {
                *tally.other_checks.entry(name).or_default() += 1;
            }
            *self.layers.entry(case.layer).or_default() += u64::from(case.has_run);
        }
        self.tallies.order_by_key(|tally| tally.size.parse::<Size>().ok());
    }
}

impl Contenders {
    pub fn has_room_for(&self, run: &Run) -> bool {
        self.0.get(SLOW_CONTENDERS - 1).is_none_or(|last| run.cpu > last.run.cpu)
    }

    pub fn add(&mut self, more: impl IntoIterator<Item = Slow>) {
        self.0.extend(more);
        self.0.order_by_key(|slow| std::cmp::Reverse(slow.run.cpu));
        self.0.truncate(SLOW_CONTENDERS);
    }
}
