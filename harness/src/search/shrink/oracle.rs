//! Answers the minimizer's one question by running programs: does this input still fail the same way?

use super::budget::{Budget, SHORT_TIME, WorkBudget, candidate_limits};
use super::goal::Goal;
use crate::assess::{Fault, Overrun, Reference, Reply, Submission, refusal};
use crate::exec::{Patience, Pool, Runner};
use crate::search::finding::Step;
use crate::task::{Assessment, Ending, Failure, Limits, Verdict};
use anyhow::Result;
use generators::count_tokens;
use generators::minimize::{Oracle, Trial};
use std::time::Duration;

/// A passing run that takes over this part of the candidates' limit shows that the time grows gradually.
const GRADUAL_ONE_IN: u32 = 4;

pub struct Candidates<'a> {
    pool: &'a mut Pool,
    method: Method<'a>,
    goal: Goal,
    budget: Budget,
    /// The minimizer has yet to accept or drop these failures.
    undecided: Vec<Failure>,
    outcome: OracleOutcome,
    error: Option<anyhow::Error>,
}

#[derive(Default)]
pub struct OracleOutcome {
    /// This is `None` if nothing smaller failed.
    pub smallest: Option<Failure>,
    pub steps: Vec<Step>,
    pub out_of_patience: bool,
    /// So many candidates were turned down without a run.
    pub not_run: u64,
    /// What was taken for a hang is a slow run, and the search must begin again.
    pub is_no_hang: bool,
}

/// This says how each candidate is run.
#[derive(Clone, Copy)]
struct Method<'a> {
    submission: Submission<'a>,
    limits: Limits,
    patience: Patience,
    /// This is false for a crash or an overrun that was found past the brute's reach.
    needs_answer: bool,
    timeout: Timeout,
    /// This says whether each failure is held to the brute's checked build, and not only the last.
    checks_the_brute: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Timeout {
    /// The failure is of another kind.
    No,
    /// Every run is either quick or endless, so any smaller input will do.
    Hang,
    /// Lowering values would only walk it down to the edge of the limit, so a candidate must have fewer tokens.
    SlowRun { tokens: usize },
}

enum Observation {
    NotWorthARun,
    /// It passes, or is no valid input.
    Harmless {
        waited: Duration,
    },
    Failed(Box<Failure>),
    BeyondTheBrute {
        waited: Duration,
    },
}

impl<'a> Candidates<'a> {
    /// Without a `start`, the input is one that the brute cannot afford.
    pub fn new(
        submission: Submission<'a>,
        pool: &'a mut Pool,
        start: Option<&Failure>,
        goal: Goal,
        budget: WorkBudget,
    ) -> Result<Candidates<'a>> {
        let problem = submission.problem;
        let method = match start {
            Some(start) => Method {
                submission,
                limits: candidate_limits(submission, pool, start)?,
                patience: Patience::Waning(problem.brute_time()),
                needs_answer: start.answer.is_some() && problem.reference().is_some(),
                timeout: slow_run(start),
                checks_the_brute: false,
            },
            None => Method {
                submission,
                limits: problem.limits,
                patience: Patience::Exactly(SHORT_TIME),
                needs_answer: true,
                timeout: Timeout::No,
                checks_the_brute: true,
            },
        };
        let budget = Budget::new(budget, start, pool);
        Ok(Candidates {
            pool,
            method,
            goal,
            budget,
            undecided: Vec::new(),
            outcome: OracleOutcome::default(),
            error: None,
        })
    }

    /// Says whether a timeout's runs are so long that only a few halvings can be afforded.
    pub fn is_costly(&self) -> bool {
        self.method.limits.time > self.method.submission.problem.limits.time
    }

    /// Only a timeout that is cheap to repeat can be tried as a hang.
    pub fn assume_a_hang(&mut self) -> bool {
        if self.method.timeout != Timeout::No && !self.is_costly() {
            self.method.timeout = Timeout::Hang;
        }
        self.method.timeout == Timeout::Hang
    }

    pub fn check_the_brute(&mut self) {
        self.method.checks_the_brute = true;
    }

    /// This is for a candidate that takes a program to make.
    pub fn make<T>(&mut self, work: impl FnOnce(&mut Runner) -> T) -> T {
        work(&mut self.pool.solo())
    }

    /// Fails if a program could not be run: that says nothing of the candidate.
    pub fn finish(self) -> Result<OracleOutcome> {
        match self.error {
            Some(error) if !self.pool.is_cancelled() => Err(error),
            _ => Ok(self.outcome),
        }
    }

    fn weigh(&mut self, observation: Result<Observation>, method: Method) -> Trial {
        match observation {
            Ok(Observation::NotWorthARun) => {
                self.outcome.not_run += 1;
                Trial::Passes
            }
            Ok(Observation::Harmless { waited })
                if method.timeout == Timeout::Hang && waited > method.limits.time / GRADUAL_ONE_IN =>
            {
                self.outcome.is_no_hang = true;
                Trial::Stop
            }
            Ok(Observation::Harmless { waited }) => {
                self.budget.charge(waited);
                Trial::Passes
            }
            Ok(Observation::BeyondTheBrute { waited }) => {
                self.budget.charge(waited.max(SHORT_TIME));
                if let Goal::AnyFailure = self.goal {
                    // The bug may be anywhere in it, so go on cutting it down.
                    return Trial::Fails { token: None };
                }
                Trial::Passes
            }
            Ok(Observation::Failed(failure)) => {
                self.budget.charge(match failure.run.ending {
                    Ending::OutOfTime => method.limits.time,
                    Ending::Stalled if failure.run.standstill().is_none() => method.limits.sleep(),
                    _ => Duration::ZERO,
                });
                if !self.goal.is_met_by(&failure) {
                    return Trial::Passes;
                }
                let token = failure.wrong_token();
                self.undecided.push(*failure);
                Trial::Fails { token }
            }
            Err(error) if error.is::<Overrun>() && matches!(self.goal, Goal::AnyFailure) => {
                Trial::Fails { token: None }
            }
            // A candidate on which a trusted program fails may break a rule that nobody stated.
            Err(error) if error.is::<Fault>() => Trial::Passes,
            Err(error) => {
                self.error = Some(error);
                Trial::Stop
            }
        }
    }
}

fn slow_run(failure: &Failure) -> Timeout {
    if failure.verdict() == Verdict::TimeLimit {
        Timeout::SlowRun { tokens: count_tokens(&failure.input) }
    } else {
        Timeout::No
    }
}

impl Method<'_> {
    fn observe(self, runner: &mut Runner, input: &[u8]) -> Result<Observation> {
        let Method { submission, limits, patience, needs_answer, timeout, checks_the_brute } = self;
        if matches!(timeout, Timeout::SlowRun { tokens } if tokens == count_tokens(input)) {
            return Ok(Observation::NotWorthARun);
        }
        if refusal(submission.problem, runner, input)?.is_some() {
            return Ok(Observation::Harmless { waited: Duration::ZERO });
        }
        // A built-in solver has other checks past its brute's reach, and that brute gives up at once.
        let is_built_in = submission.solution.is_function();
        let reference = Reference::of(submission.problem).filter(|_| needs_answer || is_built_in);
        let Reply { answer, took } =
            reference.map(|reference| reference.ask(runner, input, patience)).transpose()?.unwrap_or_default();
        if needs_answer && answer.is_none() && !is_built_in {
            return Ok(Observation::BeyondTheBrute { waited: took });
        }
        Ok(match submission.assess_against(runner, input, answer.as_deref(), limits)? {
            Assessment::Failed(failure)
                if checks_the_brute && submission.unsound_answer(runner, &failure)?.is_some() =>
            {
                Observation::BeyondTheBrute { waited: took }
            }
            Assessment::Failed(failure) => Observation::Failed(failure),
            passed if timeout != Timeout::No && passed.run().cpu > limits.time / GRADUAL_ONE_IN => {
                Observation::Harmless { waited: passed.run().cpu }
            }
            _ => Observation::Harmless { waited: Duration::ZERO },
        })
    }
}

impl Oracle for Candidates<'_> {
    fn width(&self) -> usize {
        let needs_the_machine = self.method.timeout != Timeout::No;
        let is_quicker_than_a_thread = self.method.submission.solution.is_function();
        if needs_the_machine || is_quicker_than_a_thread { 1 } else { self.pool.jobs() }
    }

    fn wants_to_stop(&mut self) -> bool {
        self.outcome.out_of_patience |= self.budget.is_spent();
        self.outcome.out_of_patience || self.outcome.is_no_hang || self.error.is_some() || self.pool.is_cancelled()
    }

    fn test(&mut self, inputs: &[&[u8]]) -> Vec<Trial> {
        if self.wants_to_stop() {
            return vec![Trial::Stop; inputs.len()];
        }
        let method = self.method;
        let observations = self.pool.on_workers(inputs.len(), |index, runner| method.observe(runner, inputs[index]));
        self.undecided.drain(..self.undecided.len().saturating_sub(self.pool.jobs()));
        inputs.iter().for_each(|_| self.pool.events().step());
        observations.into_iter().map(|observation| self.weigh(observation, method)).collect()
    }

    fn improved(&mut self, input: &[u8], pass: &'static str) {
        if let Some(failure) = self.undecided.drain(..).find(|failure| failure.input == input) {
            if let Goal::AnyFailure = self.goal {
                self.goal = Goal::same_bug(&failure);
            }
            if self.method.timeout != Timeout::Hang {
                self.method.timeout = slow_run(&failure);
            }
            self.outcome.smallest = Some(failure);
        }
        self.budget.note_length(input.len());
        let step = Step::new(pass, input);
        self.pool.events().status(&format!("down to {} tokens", step.tokens));
        self.outcome.steps.push(step);
    }
}
