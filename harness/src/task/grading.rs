//! Kattis's tree of groups, in which each group has its own rule for the results of its parts.

use super::marking::Earned;
use std::collections::BTreeMap;

pub struct Grading {
    /// This is the number of the subtask that this group is, if any.
    pub subtask: Option<usize>,
    pub aggregation: Aggregation,
    pub acceptance: Acceptance,
    /// The parts after a rejected one do not count.
    pub stops_at_a_failure: bool,
    /// They are judged in this order.
    pub parts: Vec<Part>,
}

pub enum Part {
    Test { name: String, worth: f64, if_rejected: f64 },
    Group(Grading),
}

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Aggregation {
    Sum,
    Avg,
    Min,
    Max,
}

/// This says which of its parts must be accepted for a group to be. A rejected group scores nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Acceptance {
    All,
    Any,
    Always,
}

/// This is a group's score, and its subtasks' shares in it.
pub struct Graded {
    is_accepted: bool,
    pub score: f64,
    pub by_subtask: BTreeMap<usize, f64>,
}

impl Graded {
    fn alone(is_accepted: bool, score: f64) -> Graded {
        Graded { is_accepted, score, by_subtask: BTreeMap::new() }
    }
}

impl Grading {
    /// `earned` gives `None` for a test that is not accepted.
    pub fn grade(&self, earned: &dyn Fn(&str) -> Option<Earned>) -> Graded {
        let mut results: Vec<Graded> = Vec::new();
        for part in &self.parts {
            if self.stops_at_a_failure && results.last().is_some_and(|last| !last.is_accepted) {
                break;
            }
            results.push(match part {
                Part::Group(group) => group.grade(earned),
                Part::Test { name, worth, if_rejected } => match earned(name) {
                    Some(earned) => Graded::alone(true, earned.points(*worth)),
                    None => Graded::alone(false, *if_rejected),
                },
            });
        }
        let is_accepted = match self.acceptance {
            Acceptance::All => results.iter().all(|result| result.is_accepted),
            Acceptance::Any => results.iter().any(|result| result.is_accepted),
            Acceptance::Always => true,
        };
        if !is_accepted {
            return Graded::alone(false, 0.0);
        }
        let score = self.aggregation.of(results.iter().map(|result| result.score));
        let mut by_subtask = BTreeMap::new();
        for result in results {
            by_subtask.extend(result.by_subtask);
        }
        if let Some(number) = self.subtask {
            by_subtask.insert(number, score);
        }
        Graded { is_accepted, score, by_subtask }
    }

    /// Gives the score of a solution that earns all on every test.
    pub fn most(&self) -> f64 {
        self.grade(&|_| Some(Earned::ALL)).score
    }

    /// Says what each test is worth, by its name.
    pub fn tests(&self) -> BTreeMap<&str, f64> {
        let mut tests = BTreeMap::new();
        for part in &self.parts {
            match part {
                Part::Test { name, worth, .. } => tests.extend([(name.as_str(), *worth)]),
                Part::Group(group) => tests.extend(group.tests()),
            }
        }
        tests
    }
}

impl Aggregation {
    fn of(self, scores: impl ExactSizeIterator<Item = f64>) -> f64 {
        let count = scores.len().max(1) as f64;
        match self {
            Aggregation::Sum => scores.sum(),
            Aggregation::Avg => scores.sum::<f64>() / count,
            Aggregation::Min => scores.reduce(f64::min).unwrap_or(0.0),
            Aggregation::Max => scores.fold(0.0, f64::max),
        }
    }
}
