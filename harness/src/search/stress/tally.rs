//! Counts what a run has tried.

use crate::search::evidence::Evidence;
use crate::task::Assessment;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Progress {
    pub tallies: Vec<Tally>,
    pub evidence: Evidence,
    pub seconds: f64,
}

/// What happened at one size.
#[derive(Default, Serialize)]
pub struct Tally {
    pub size: &'static str,
    pub cases: u64,
    /// Cases whose output was held against an answer.
    pub compared: u64,
    /// For the other cases, how many had each weaker check.
    pub other_checks: BTreeMap<&'static str, u64>,
    /// Inputs drawn, with those that the validator refused.
    pub drawn: u64,
    /// What the validator said, also of cases that were begun after the failing one.
    #[serde(skip)]
    pub accepted: u64,
    #[serde(skip)]
    pub refused: u64,
    #[serde(skip)]
    pub(super) evidence: Evidence,
    /// Of a generator's first inputs, to count the distinct ones.
    #[serde(skip)]
    pub(super) input_hashes: Vec<u64>,
}

impl Progress {
    pub fn total(&self, count: impl Fn(&Tally) -> u64) -> u64 {
        self.tallies.iter().map(count).sum()
    }
}

impl Tally {
    pub(super) fn new(size: &'static str) -> Tally {
        Tally { size, ..Tally::default() }
    }

    pub(super) fn add(&mut self, other: Tally) {
        self.cases += other.cases;
        self.compared += other.compared;
        self.drawn += other.drawn;
        self.evidence.add(other.evidence);
        self.accepted += other.accepted;
        self.refused += other.refused;
        self.input_hashes.extend(other.input_hashes);
        other.other_checks.into_iter().for_each(|(name, count)| *self.other_checks.entry(name).or_default() += count);
    }

    pub(super) fn count(&mut self, assessment: &Assessment) {
        self.cases += 1;
        match assessment {
            Assessment::Unanswered { checks, .. } => {
                checks.iter().for_each(|name| *self.other_checks.entry(name).or_default() += 1)
            }
            Assessment::Compared(_) | Assessment::Failed(_) => self.compared += 1,
        }
    }
}
