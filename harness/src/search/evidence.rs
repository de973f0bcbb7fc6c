//! What a pass rests on.

use super::variety::Variety;
use crate::task::{Answers, Assessment, Problem};
use generators::{Count, count_tokens};
use std::time::Duration;

#[derive(Default)]
pub struct Evidence {
    pub cases: u64,
    /// So many cases had their output held against an answer.
    pub compared: u64,
    pub slowest: Duration,
    pub peak_memory: u64,
    pub answers: Variety,
    pub largest_compared: Reach,
    /// This is the least input that was seen to be too much for the brute, other than by time.
    pub breakdown: Option<Breakdown>,
    /// This includes the cases that only the solution ran on.
    pub largest: Reach,
    /// This says how large the numbers that are no counts got in the compared cases, until each has come near its
    /// bound.
    values: Option<Vec<Count>>,
}

pub struct Breakdown {
    /// The input's other numbers follow its counts.
    pub at: Reach,
    pub fault: String,
}

impl Breakdown {
    pub fn new(problem: &Problem, input: &[u8], fault: String) -> Breakdown {
        let mut at = Reach::of(problem, input);
        at.counts.extend(problem.model().into_iter().flat_map(|model| model.values(input)));
        Breakdown { at, fault }
    }
}

/// What stays under this part of its bound was not tried at its size.
const SHORT_OF_BOUND_ONE_IN: u64 = 2;

pub fn is_short(count: &Count) -> bool {
    count.bound.is_some_and(|bound| count.largest < bound / SHORT_OF_BOUND_ONE_IN)
}

fn keep_largest(known: &mut Vec<Count>, more: Vec<Count>) {
    for count in more {
        match known.iter_mut().find(|known| known.name == count.name) {
            Some(known) => {
                (known.largest, known.bound) = (known.largest.max(count.largest), known.bound.max(count.bound))
            }
            None => known.push(count),
        }
    }
}

/// This is the most that each measure came to, in any input.
#[derive(Clone, Default)]
pub struct Reach {
    bytes: usize,
    pub tokens: usize,
    pub counts: Vec<Count>,
    /// These counts multiply, as in `N*M`. Each may get to its own bound in another input.
    pub products: Vec<Count>,
    /// These are the other lists, as `N`.
    pub lists: Vec<Count>,
}

impl Evidence {
    /// Reading an input again takes time, so only the longest so far are measured, and those that `may_be_largest`.
    pub fn note(&mut self, problem: &Problem, input: &[u8], assessment: &Assessment, may_be_largest: bool) {
        let (run, is_compared) = (assessment.run(), !matches!(assessment, Assessment::Unanswered { .. }));
        self.cases += 1;
        self.compared += u64::from(is_compared);
        self.note_usage((run.cpu, run.memory));
        if is_compared {
            if !problem.is_interactive() {
                self.answers.note(&run.output);
            }
            // Only a brute leaves some cases unanswered and not others, so only it can hold values back.
            if let (Some(model), Answers::Brute(_)) = (problem.model(), &problem.answers)
                && self.values.as_ref().is_none_or(|values| values.iter().any(is_short))
            {
                keep_largest(self.values.get_or_insert_default(), model.values(input));
            }
        }
        let longest = if is_compared { &self.largest_compared } else { &self.largest }.bytes;
        if may_be_largest || input.len() > longest {
            let reach = Reach::of(problem, input);
            if is_compared {
                self.largest_compared.add(reach.clone());
            }
            self.largest.add(reach);
        }
    }

    pub fn note_usage(&mut self, (cpu, memory): (Duration, u64)) {
        (self.slowest, self.peak_memory) = (self.slowest.max(cpu), self.peak_memory.max(memory));
    }

    /// The counts and values that were compared only far under their bounds, where that is the brute's doing.
    pub fn held_back(&self) -> Vec<&Count> {
        let ran_further = |count: &&Count| {
            self.largest.counts.iter().any(|ran| ran.name == count.name && ran.largest > count.largest)
        };
        let all = self.largest_compared.counts.iter().filter(ran_further).chain(self.values.iter().flatten());
        all.filter(|count| (self.compared < self.cases || self.breakdown.is_some()) && is_short(count)).collect()
    }

    pub fn add(&mut self, other: Evidence) {
        if let Some(values) = other.values {
            keep_largest(self.values.get_or_insert_default(), values);
        }
        self.cases += other.cases;
        self.compared += other.compared;
        self.note_usage((other.slowest, other.peak_memory));
        self.answers.add(other.answers);
        self.largest_compared.add(other.largest_compared);
        self.largest.add(other.largest);
    }
}

impl Reach {
    pub fn of(problem: &Problem, input: &[u8]) -> Reach {
        let counts = problem.model().map(|model| model.counts(input)).unwrap_or_default();
        let mut reach = Reach { bytes: input.len(), tokens: count_tokens(input), counts, ..Reach::default() };
        for volume in problem.model().map(|model| model.volumes(input, None)).unwrap_or_default() {
            if volume.is_product { &mut reach.products } else { &mut reach.lists }.push(volume.count);
        }
        reach
    }

    fn add(&mut self, other: Reach) {
        self.bytes = self.bytes.max(other.bytes);
        self.tokens = self.tokens.max(other.tokens);
        keep_largest(&mut self.counts, other.counts);
        keep_largest(&mut self.products, other.products);
        keep_largest(&mut self.lists, other.lists);
    }
}
