//! Where the brute's reach ends other than by time: past it, the brute overflows a number or an array.
//!
//! What it says there is set aside, and the search goes on. In the end, a fault on an input no larger than those that
//! it answers soundly is no edge but a bug in the brute, and the solution may be wrong in that very place.

use super::Hit;
use crate::assess::{Submission, brute_fault, confirm, is_tiny, largest_number};
use crate::exec::{Pool, Start};
use crate::search::evidence::{Breakdown, Evidence, Reach};
use crate::system::order::SharedSort;
use crate::task::{Doubt, Failure, Origin, Problem};
use anyhow::Result;
use generators::count_tokens;
use generators::minimize::simplicity;
use std::collections::BTreeMap;

/// A described run draws small values too, so a bug that is no matter of size shows with numbers up to this.
const SMALL_NUMBER: u128 = 1000;
/// Of the compared inputs, one is kept for each step of this factor in a measure.
const STEP: f64 = 1.3;
/// A longer input is not read for its largest number.
const FEW_TOKENS: usize = 64;
/// A checked build gets several times what it is given, and an agreement is not worth a long wait.
const CHECK_TIME_ONE_IN: u32 = 8;

#[derive(Default)]
pub struct Edge {
    /// These are the simplest input, and the simplest that has only small numbers.
    set_aside: [Option<SetAside>; 2],
    longest_compared: Steps,
    highest_compared: Steps,
}

pub struct SetAside {
    pub input: Vec<u8>,
    pub fault: String,
    pub symptom: BruteSymptom,
}

pub enum BruteSymptom {
    Difference(Box<(Failure, Origin)>),
    /// The brute crashed, or the checker that read its answer did.
    Crash(anyhow::Error),
}

/// Each step keeps the input with the greatest measure.
#[derive(Default)]
struct Steps(BTreeMap<u32, (u128, Vec<u8>)>);

impl Steps {
    fn offer(&mut self, measure: u128, input: &[u8]) {
        let step = (measure.max(1) as f64).log(STEP) as u32;
        if self.0.get(&step).is_none_or(|&(known, _)| measure > known) {
            self.0.insert(step, (measure, input.into()));
        }
    }

    /// Gives the greatest on which the brute is sound, and the least above that with its fault.
    fn greatest_sound(&self, problem: &Problem, pool: &mut Pool) -> Result<(Option<&[u8]>, Option<Breakdown>)> {
        let mut breakdown = None;
        for (_, input) in self.0.values().rev() {
            match brute_fault(problem, &mut pool.fresh(), input, problem.brute_time() / CHECK_TIME_ONE_IN)? {
                None => return Ok((Some(input), breakdown)),
                Some(fault) => breakdown = Some(Breakdown::new(problem, input, fault)),
            }
        }
        Ok((None, breakdown))
    }
}

impl Edge {
    pub fn note_compared(&mut self, input: &[u8]) {
        let tokens = count_tokens(input);
        self.longest_compared.offer(tokens as u128, input);
        if tokens <= FEW_TOKENS {
            self.highest_compared.offer(largest_number(input), input);
        }
    }

    pub fn has_compared(&self) -> bool {
        !self.longest_compared.0.is_empty()
    }

    pub fn set_aside(&mut self, new: SetAside) {
        let place = &mut self.set_aside[usize::from(largest_number(&new.input) <= SMALL_NUMBER)];
        if place.as_ref().is_none_or(|known| simplicity(&new.input) < simplicity(&known.input)) {
            *place = Some(new);
        }
    }

    /// This is for a search that has found nothing else. The evidence is cut back to where the brute was sound.
    pub fn settle(self, submission: Submission, pool: &mut Pool, evidence: &mut Evidence) -> Result<Option<Hit>> {
        let problem = submission.problem;
        let (longest, breakdown) = self.longest_compared.greatest_sound(problem, pool)?;
        if let (Some(longest), Some(_)) = (longest, &breakdown) {
            evidence.largest_compared = Reach::of(problem, longest);
        }
        evidence.breakdown = breakdown;
        let mut set_aside: Vec<SetAside> = self.set_aside.into_iter().flatten().collect();
        set_aside.order_by(|a, b| simplicity(&a.input).cmp(&simplicity(&b.input)));
        let Some(simplest) = set_aside.first() else { return Ok(None) };
        evidence.breakdown = Some(Breakdown::new(problem, &simplest.input, simplest.fault.clone()));
        let (highest, _) = self.highest_compared.greatest_sound(problem, pool)?;
        let sound: Vec<&[u8]> = longest.into_iter().chain(highest).collect();
        let Some(bug) = set_aside.into_iter().find(|each| !is_past(problem, &each.input, &sound)) else {
            return Ok(None);
        };
        let (failure, origin) = match bug.symptom {
            BruteSymptom::Crash(error) => return Err(error),
            BruteSymptom::Difference(difference) => *difference,
        };
        let doubt = Doubt::PossiblyWrongAnswer(Box::new(Doubt::BruteGoesWrong { fault: bug.fault }));
        let hit = |confirmed| Hit { confirmed, origin, magnitude: None, doubt: Some(doubt) };
        Ok(confirm(submission, pool, failure, Start::Resident)?.map(hit))
    }
}

/// Says whether its size explains a fault on an input, given the largest inputs on which the brute is sound.
fn is_past(problem: &Problem, input: &[u8], sound: &[&[u8]]) -> bool {
    if sound.is_empty() || is_tiny(input) {
        return false;
    }
    let reached: Vec<(String, u128)> = sound.iter().flat_map(|input| measures(problem, input)).collect();
    let is_reached =
        |(name, value): &(String, u128)| reached.iter().any(|(other, greatest)| other == name && greatest >= value);
    let has_large_values = problem.generators().is_empty() && largest_number(input) > SMALL_NUMBER;
    has_large_values || !measures(problem, input).iter().all(is_reached)
}

fn measures(problem: &Problem, input: &[u8]) -> Vec<(String, u128)> {
    let named = problem.model().into_iter().flat_map(|model| [model.counts(input), model.values(input)]).flatten();
    let plain = [("its tokens", count_tokens(input) as u128), ("its largest number", largest_number(input))];
    named
        .map(|count| (count.name, count.largest.into()))
        .chain(plain.map(|(name, value)| (name.into(), value)))
        .collect()
}
