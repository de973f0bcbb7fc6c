//! An input with its answer, and what a program gets on it.

use crate::assess::{Fault, Reference, Reply, Submission, perform};
use crate::exec::{Patience, Request, Runner};
use crate::search::copies::Variant;
use crate::task::{Assessment, Doubt, Limits, Problem, Verdict};
use anyhow::Result;
use std::sync::Arc;
use std::time::Duration;

/// A mutant that takes this, on top of so many times what the right solution takes, is held to be in an endless loop.
const LEAST_MUTANT_TIMEOUT: Duration = Duration::from_millis(300);
const MUTANT_TIMEOUT_FACTOR: u32 = 100;
/// A mutant has at least so many times the right solution's time, since a build that holds many is slower.
const LEAST_TIME_FACTOR: u32 = 4;
/// A new test must take a solution this far past a limit, so that a faster machine gives the same verdict.
const CLEAR_TIME_FACTOR: f64 = 1.5;
const CLEAR_MEMORY_ONE_IN: u64 = 4;

#[derive(Clone)]
pub struct TestCase {
    /// The problem is under the flags that hold for this input.
    pub problem: Arc<Problem>,
    pub input: Arc<[u8]>,
    pub answer: Arc<[u8]>,
    /// The right solution takes this long.
    pub cost: Duration,
    /// This is for people: a test's name, or where a new input came from.
    pub origin: String,
}

/// Gives the limits that a solution must break to fail clearly.
pub fn widened(limits: Limits) -> Limits {
    let memory = limits.memory + limits.memory / CLEAR_MEMORY_ONE_IN;
    Limits { time: limits.time.mul_f64(CLEAR_TIME_FACTOR), memory, ..limits }
}

impl TestCase {
    /// An interactive problem needs no answer.
    pub fn new(problem: &Arc<Problem>, input: Vec<u8>, reply: Reply, origin: String) -> TestCase {
        let answer = reply.answer.unwrap_or_default().into();
        TestCase { problem: Arc::clone(problem), input: input.into(), answer, cost: reply.took, origin }
    }

    /// Gives `None` if only a brute gives answers, and it cannot afford this one.
    pub fn answered(
        problem: &Arc<Problem>,
        input: Vec<u8>,
        origin: String,
        runner: &mut Runner,
    ) -> Result<Option<TestCase>> {
        let Some(reference) = Reference::of(problem) else {
            return Ok(Some(TestCase::new(problem, input, Reply::default(), origin)));
        };
        let reply = reference.ask_within_reach(runner, &input, Patience::Full)?;
        Ok(reply.answer.is_some().then(|| TestCase::new(problem, input, reply, origin)))
    }

    /// It takes a run of a brute's checked build, so it is asked only where the answer is to count.
    pub fn has_a_sound_answer(&self, runner: &mut Runner) -> Result<bool> {
        Reference::of(&self.problem).map_or(Ok(true), |reference| reference.is_sound(runner, &self.input, &self.answer))
    }

    pub fn limits_of_a_mutant(&self) -> Limits {
        Limits { time: self.problem.limits.time.max(self.cost * LEAST_TIME_FACTOR), ..self.problem.limits }
    }

    /// Gives the same limits, but does not wait long for an endless loop.
    pub fn short_limits(&self) -> Limits {
        let limits = self.limits_of_a_mutant();
        Limits { time: limits.time.min(LEAST_MUTANT_TIMEOUT + self.cost * MUTANT_TIMEOUT_FACTOR), ..limits }
    }

    pub fn assess(&self, variant: &Variant, runner: &mut Runner, limits: Limits) -> Result<Assessment> {
        let (problem, answer) = (&*self.problem, Some(&*self.answer));
        let request = Request { seed: variant.number, ..Request::new(&self.input, limits) };
        let run = perform(problem, &variant.program, runner, request, answer)?;
        // Most runs end so, and this spares them the checker.
        if run.finished() && !problem.is_interactive() && run.output == *self.answer {
            return Ok(Assessment::Compared(run));
        }
        Submission::new(problem, &variant.program).rule_on(runner, &self.input, answer, run)
    }

    /// A mutant prints what no one has thought of. If that breaks the checker, it is no kill.
    pub fn kills(&self, variant: &Variant, runner: &mut Runner, limits: Limits) -> Result<Option<Verdict>> {
        match self.assess(variant, runner, limits) {
            Err(error) if error.is::<Fault>() => {
                runner.events().doubt(Doubt::JudgeBreaks { fault: error.to_string() });
                Ok(None)
            }
            assessment => Ok(assessment?.failure().map(|failure| failure.verdict())),
        }
    }

    /// This is for a build with no mutant chosen. Unless it passes with time to spare, its mutants would all seem
    /// killed.
    pub fn passes_as_a_control(&self, unchanged: &Variant, runner: &mut Runner) -> Result<bool> {
        let limits = Limits { time: self.short_limits().time.div_f64(CLEAR_TIME_FACTOR), ..self.short_limits() };
        Ok(self.kills(unchanged, &mut runner.unaudited(), limits)?.is_none())
    }

    /// Goes by a fast run, whose word counts only if a fresh one agrees. An endless loop is not waited for twice.
    pub fn kills_quickly(&self, variant: &Variant, runner: &mut Runner) -> Result<Option<Verdict>> {
        match self.kills(variant, &mut runner.unaudited(), self.short_limits())? {
            verdict @ (None | Some(Verdict::TimeLimit)) => Ok(verdict),
            Some(_) => self.kills(variant, &mut runner.fresh(), self.short_limits()),
        }
    }

    /// Well past the limits, and not by chance.
    pub fn kills_clearly(&self, variant: &Variant, runner: &mut Runner, limits: Limits) -> Result<Option<Verdict>> {
        match self.kills(variant, &mut runner.fresh(), widened(limits))? {
            verdict @ (None | Some(Verdict::TimeLimit)) => Ok(verdict),
            Some(_) => self.kills(variant, &mut runner.fresh(), widened(limits)),
        }
    }
}
