//! No failure is reported on the word of a fork server, or of a run that shared the machine.

use super::Bench;
use super::trial::{self, Failure, Fault};
use crate::exec::{Pool, Runner};
use crate::task::Verdict;
use anyhow::{Result, bail};
use std::time::Duration;

const REPEATS: usize = 8;
/// Repeats stop early once they have taken so much CPU time.
const REPEAT_TIME: Duration = Duration::from_millis(400);

pub struct Confirmed {
    pub failure: Failure,
    /// The same input also passes.
    pub flaky: bool,
}

impl Bench<'_> {
    /// Runs a suspect again in fresh processes. The caller must have stopped all other work. `None` clears it.
    pub fn confirm(&self, pool: &mut Pool, suspect: Failure) -> Result<Option<Confirmed>> {
        let (input, limits) = (&suspect.input, self.problem.limits);
        let answer = match suspect.answer {
            Some(_) => self.answer(&mut pool.fresh(), input, 2 * self.problem.brute_time())?.or(suspect.answer.clone()),
            None => None,
        };
        let (mut failure, mut passed, mut spent) = (None, None, Duration::ZERO);
        for repeat in 0..REPEATS {
            match self.judge(&mut pool.fresh(), input, answer.as_deref(), limits)? {
                trial::Judged::Failed(failed) => {
                    spent += if failed.run.timed_out() { REPEAT_TIME * 2 } else { failed.run.cpu };
                    failure.get_or_insert(*failed);
                }
                trial::Judged::Compared(run) => spent += *passed.insert(run.cpu),
                trial::Judged::Unanswered(_) => spent += *passed.insert(limits.time),
            }
            let enough = spent > REPEAT_TIME && (repeat > 0 || suspect.verdict == Verdict::TimeLimit);
            if enough || failure.is_some() && passed.is_some() {
                break;
            }
        }
        if let Some(failure) = failure {
            self.check_the_checker(&mut pool.solo(), &failure)?;
            // A run near a limit may land on either side of it; that is not the solution changing its mind.
            let near_limit = failure.verdict == Verdict::MemoryLimit
                || failure.verdict == Verdict::TimeLimit && passed > Some(limits.time / 4);
            return Ok(Some(Confirmed { failure, flaky: passed.is_some() && !near_limit }));
        }
        // A busy machine can double a run's CPU time, but cannot turn a blink into a whole time limit.
        let was_busy = suspect.run.ending == crate::task::Ending::Stalled
            || passed > Some(limits.time / 20)
            || limits.time < REPEAT_TIME / 2;
        if suspect.verdict == Verdict::MemoryLimit || suspect.verdict == Verdict::TimeLimit && was_busy {
            self.events.warn(&format!(
                "one run got {}, but passed with the machine to itself; it does not count",
                suspect.verdict.code()
            ));
            return Ok(None);
        }
        if pool.forks() && self.fails_whenever_forked(pool, input)? {
            self.events.warn("a program behaves differently under its fork server; going on with fresh processes");
            pool.step_down(self.programs())?;
            return Ok(None);
        }
        Ok(Some(Confirmed { failure: suspect, flaky: true }))
    }

    /// Each try has a new server, so that what forks share, such as a hash seed, is new too.
    fn fails_whenever_forked(&self, pool: &mut Pool, input: &[u8]) -> Result<bool> {
        for _ in 0..4 {
            if pool.on_new_servers(|runner| self.try_input(runner, input))?.failure().is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A checker that refuses the right answer proves nothing by refusing another.
    pub fn check_the_checker(&self, runner: &mut Runner, failure: &Failure) -> Result<()> {
        let (Some(checker), Some(answer), Verdict::WrongAnswer) =
            (self.problem.checker_program(), &failure.answer, failure.verdict)
        else {
            return Ok(());
        };
        if let Some((_, remark)) = trial::check(self.problem, &mut runner.fresh(), [&failure.input, answer, answer])? {
            let what = format!("{checker} refuses the trusted answer itself");
            bail!(Fault { what, errors: remark.unwrap_or_default().into(), input: Some(failure.input.clone()) });
        }
        Ok(())
    }
}
