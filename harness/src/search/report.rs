//! What a run of `stress`, `replay` or `bisect` comes to. The terminal, JSON and HTML views are all drawn from this.

use super::bisect::Trail;
use super::campaign::Shard;
use super::doubts::Doubts;
use super::evidence::Evidence;
use super::finding::Finding;
use super::profile::Profile;
use super::self_checks::Checking;
use super::stress::Progress;
use crate::exec::Pool;
use crate::load::corpus::SavedCase;
use crate::system::order::SharedSort;
use crate::task::{Doubt, Problem, Stated, Verdict};
use generators::Seed;

#[derive(Default)]
pub struct Report {
    pub finding: Option<Finding>,
    /// The finding is this case of the corpus, and stays as it is.
    pub saved_as: Option<SavedCase>,
    pub slowest: Option<Profile>,
    pub evidence: Evidence,
    pub checking: Checking,
    pub doubts: Doubts,
    pub cases: u64,
    pub seconds: f64,
    pub is_interrupted: bool,
    pub work: Work,
}

/// This is what the run did.
#[derive(Default)]
pub enum Work {
    Search(Box<SearchSummary>),
    /// It could only run the tests of a package.
    #[default]
    PackagedTests,
    Replay {
        failing: Vec<FailingCase>,
    },
    /// There is no trail if the test passes.
    Bisect(Option<Box<Trail>>),
}

pub struct SearchSummary {
    pub seed: Seed,
    pub shard: Shard,
    pub progress: Progress,
    /// So many saved cases ran beside the drawn ones.
    pub replayed: u64,
    /// The solution has passed so many of its package's own tests too.
    pub packaged_tests: Option<usize>,
}

impl SearchSummary {
    /// With these in place of a duration, the same call tries the same cases.
    pub fn flags_to_repeat(&self) -> Vec<String> {
        let mut flags = vec![("--seed", self.seed.0.to_string()), ("--cases", self.progress.course.length.to_string())];
        if self.shard.count > 1 {
            flags.push(("--shard", format!("{}/{}", self.shard.index + 1, self.shard.count)));
        }
        flags.into_iter().flat_map(|(flag, value)| [flag.into(), value]).collect()
    }
}

pub struct FailingCase {
    pub name: String,
    pub is_only_inferred: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Accepted,
    /// Only time and memory were in question, and the solution kept their limits.
    WithinLimits,
    /// Nothing was found where nothing could be, or what was found is no proof.
    Inconclusive,
    Failed(Verdict),
}

impl Report {
    /// Adds the doubts that came up during the work. Beside a finding, only its own doubt counts.
    pub(super) fn settled(self, pool: &Pool) -> Report {
        let raised = pool.events().doubts();
        let finding = self.finding.map(|finding| {
            let rests_on_an_answer = finding.smallest.failure.rests_on_an_answer();
            match raised.iter().find(|doubt| matches!(doubt, Doubt::FailsASample { .. })) {
                Some(why) if rests_on_an_answer && finding.doubt.is_none() => {
                    finding.with_doubt(Some(Doubt::PossiblyWrongAnswer(Box::new(why.clone()))))
                }
                _ => finding,
            }
        });
        let mut doubts = match &finding {
            Some(finding) => Doubts { decisive: Vec::from_iter(finding.doubt.clone()), minor: Vec::new() },
            None => Doubts { decisive: [raised, self.doubts.decisive].concat(), ..self.doubts },
        };
        let held = self.checking.that_held();
        for doubt in doubts.decisive.iter_mut().filter(|doubt| **doubt == Doubt::NoBrute && !held.is_empty()) {
            *doubt = Doubt::OnlySelfChecks(held.clone());
        }
        Report { finding, doubts, is_interrupted: pool.is_cancelled(), ..self }
    }

    /// An input that fits what was read may break what was not. A sample is valid, and so is what a validator accepts.
    pub fn doubt_by_the_statement(&mut self, problem: &Problem) {
        let Stated { unread, has_guesses, several_answers, .. } = &*problem.stated;
        match &mut self.finding {
            Some(finding) => {
                let is_a_sample = problem.suite.samples.iter().any(|it| it.input == finding.smallest.failure.input);
                if problem.may_break_its_statement() && !is_a_sample {
                    self.doubts.decisive.insert(0, Doubt::Unread(unread.clone()));
                }
            }
            None if *has_guesses => self.doubts.decisive.push(Doubt::GuessedBounds),
            None if several_answers.is_some() => {
                self.doubts.decisive.order_by_key(|it| !matches!(it, Doubt::SeveralAnswers(_)))
            }
            None => {}
        }
    }

    pub fn conclusion(&self) -> Conclusion {
        match &self.finding {
            _ if !self.doubts.decisive.is_empty() => Conclusion::Inconclusive,
            Some(finding) => Conclusion::Failed(finding.smallest.failure.verdict()),
            None if self.slowest.is_some() && self.evidence.compared == 0 => Conclusion::WithinLimits,
            None => Conclusion::Accepted,
        }
    }

    pub fn trail(&self) -> Option<&Trail> {
        if let Work::Bisect(trail) = &self.work { trail.as_deref() } else { None }
    }
}
