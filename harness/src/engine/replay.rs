//! Runs saved cases.

use super::confirm::Confirmed;
use super::trial::Judged;
use super::{Bench, draw};
use crate::exec::{Pool, Runner};
use crate::load::corpus::SavedCase;
use crate::system::files;
use anyhow::Result;

#[derive(Default)]
pub struct Replayed {
    pub compared: u64,
    pub unanswered: u64,
    /// Why each unusable file is so.
    pub invalid: Vec<String>,
    pub failed: Vec<(SavedCase, Confirmed)>,
}

enum Seen {
    Invalid(String),
    OtherSubtask,
    Judged(Judged),
}

impl Bench<'_> {
    /// With `first_only`, it ends at the first case that fails.
    pub fn replay(
        &self,
        pool: &mut Pool,
        cases: &[SavedCase],
        subtask: Option<usize>,
        first_only: bool,
    ) -> Result<Replayed> {
        self.events.phase("saved cases", Some(cases.len() as u64));
        let mut replayed = Replayed::default();
        for batch in cases.chunks(pool.jobs()) {
            let seen = pool.map(batch, |case, runner| self.replay_one(case, subtask, runner))?;
            for (case, seen) in batch.iter().zip(seen) {
                match seen {
                    Seen::Invalid(reason) => replayed.invalid.push(reason),
                    Seen::OtherSubtask => {}
                    Seen::Judged(Judged::Compared(_)) => replayed.compared += 1,
                    Seen::Judged(Judged::Unanswered(_)) => replayed.unanswered += 1,
                    Seen::Judged(Judged::Failed(failure)) => {
                        replayed.compared += 1;
                        // A built-in solver's run repeats exactly, and may have been held against a stored answer.
                        let is_exact = self.solution.is_function();
                        let confirmed = if is_exact {
                            Some(Confirmed { failure: *failure, flaky: false })
                        } else {
                            self.confirm(pool, *failure)?
                        };
                        replayed.failed.extend(confirmed.map(|confirmed| (case.clone(), confirmed)));
                    }
                }
                if first_only && !replayed.failed.is_empty() {
                    return Ok(replayed);
                }
            }
        }
        Ok(replayed)
    }

    fn replay_one(&self, case: &SavedCase, subtask: Option<usize>, runner: &mut Runner) -> Result<Seen> {
        let (problem, runner, name) = (self.problem, &mut runner.fresh(), case.input.display());
        self.events.step();
        let bytes = files::read(&case.input)?;
        // What harness saved is run byte for byte: a generator's trailing blank may be what trips the solution.
        let as_saved = case.has_record() && !bytes.contains(&b'\r') && problem.fits(&bytes, None) && bytes.is_ascii();
        let input = match if as_saved { Ok(bytes) } else { problem.cleaned(bytes, &name) } {
            Ok(input) => input,
            Err(error) => return Ok(Seen::Invalid(error.to_string())),
        };
        if subtask.is_some() && !problem.fits(&input, subtask) {
            return Ok(Seen::OtherSubtask);
        }
        if let Some(refusal) = draw::refusal(problem, runner, &input)? {
            return Ok(Seen::Invalid(format!("{name}: {refusal}")));
        }
        let stored = if problem.is_settled { case.read_answer()? } else { None };
        // A built-in solver answers to what was stored; a user's solution, to the trusted program of today.
        let stored_first = stored.clone().filter(|_| self.solution.is_function());
        let answer = match stored_first {
            Some(stored) => Some(stored),
            None => self.answer(runner, &input, problem.brute_time())?.or(stored),
        };
        Ok(Seen::Judged(self.judge(runner, &input, answer.as_deref(), problem.limits)?))
    }
}
