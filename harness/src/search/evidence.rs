//! What a pass rests on.

use crate::task::{Assessment, Problem};
use generators::{Count, count_tokens};
use std::time::Duration;

#[derive(Default)]
pub struct Evidence {
    pub cases: u64,
    /// Cases whose output was held against an answer.
    pub compared: u64,
    pub slowest: Duration,
    pub peak_memory: u64,
    pub answers: Variety,
    pub largest_compared: Reach,
    /// With the cases that only the solution ran on.
    pub largest: Reach,
}

#[derive(Default, PartialEq, Eq)]
pub enum Variety {
    #[default]
    None,
    Only(Vec<u8>),
    Several,
}

/// The most that each measure came to, in any input.
#[derive(Clone, Default)]
pub struct Reach {
    bytes: usize,
    pub tokens: usize,
    pub counts: Vec<Count>,
}

impl Evidence {
    /// Reading an input again takes time, so only the longest so far are measured, and those that `may_be_largest`.
    pub fn note(&mut self, problem: &Problem, input: &[u8], assessment: &Assessment, may_be_largest: bool) {
        let (run, is_compared) = (assessment.run(), !matches!(assessment, Assessment::Unanswered { .. }));
        self.cases += 1;
        self.compared += u64::from(is_compared);
        self.slowest = self.slowest.max(run.cpu);
        self.peak_memory = self.peak_memory.max(run.memory);
        if is_compared {
            self.answers.note(run.output.trim_ascii());
        }
        let longest = if is_compared { &self.largest_compared } else { &self.largest }.bytes;
        if may_be_largest || input.len() > longest {
            let counts = problem.model().map(|model| model.counts(input)).unwrap_or_default();
            let reach = Reach { bytes: input.len(), tokens: count_tokens(input), counts };
            if is_compared {
                self.largest_compared.add(reach.clone());
            }
            self.largest.add(reach);
        }
    }

    pub fn add(&mut self, other: Evidence) {
        self.cases += other.cases;
        self.compared += other.compared;
        self.slowest = self.slowest.max(other.slowest);
        self.peak_memory = self.peak_memory.max(other.peak_memory);
        match other.answers {
            Variety::None => {}
            Variety::Only(answer) => self.answers.note(&answer),
            Variety::Several => self.answers = Variety::Several,
        }
        self.largest_compared.add(other.largest_compared);
        self.largest.add(other.largest);
    }
}

impl Variety {
    fn note(&mut self, answer: &[u8]) {
        match self {
            Variety::None => *self = Variety::Only(answer.into()),
            Variety::Only(first) if first != answer => *self = Variety::Several,
            _ => {}
        }
    }
}

impl Reach {
    fn add(&mut self, other: Reach) {
        self.bytes = self.bytes.max(other.bytes);
        self.tokens = self.tokens.max(other.tokens);
        for count in other.counts {
            match self.counts.iter_mut().find(|known| known.name == count.name) {
                Some(known) => known.largest = known.largest.max(count.largest),
                None => self.counts.push(count),
            }
        }
    }
}
