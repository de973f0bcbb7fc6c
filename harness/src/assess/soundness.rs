//! A brute may be written for small inputs alone. Past them a compiled one prints garbage as readily as it crashes, so
//! its word counts against a solution only if its checked build finds nothing wrong on that input.

use super::check::{Outputs, check};
use super::fault::Fault;
use super::perform::perform;
use super::reference::Reference;
use super::submission::Submission;
use crate::exec::{Patience, Request, Runner};
use crate::system::files;
use crate::task::{Answers, Ending, Failure, Limits, Problem, Program, Run};
use anyhow::Result;
use std::fmt;
use std::time::Duration;

/// Any brute is meant for an input of so few tokens, with no number above the second.
const TINY_TOKENS: usize = 10;
const TINY_NUMBER: u128 = 9;
/// In an `int`, 1 can be shifted by at most this.
const WIDEST_SHIFT: usize = 30;
const HARMLESS_SHIFT: usize = 10;
/// No program counts to 2^30 in less.
const LEAST_TIME_FOR_SUBSETS: Duration = Duration::from_millis(100);
const TIME_FOR_A_START: Duration = Duration::from_millis(400);

/// Marks a brute's `Fault` that may only mean that the input is too large for it.
#[derive(Debug)]
pub struct Overrun;

impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it may have room for smaller inputs only")
    }
}

impl std::error::Error for Overrun {}

pub(super) fn may_be_an_overrun(run: &Run, input: &[u8]) -> bool {
    let has_the_signs = match run.crash() {
        Some(crash) => crash.is_overrun(),
        None => matches!(run.ending, Ending::Signal(_)),
    };
    has_the_signs && !is_tiny(input)
}

/// Numbers go by their distance from 0. A word counts as its length.
pub fn largest_number(input: &[u8]) -> u128 {
    let number = |token: &[u8]| std::str::from_utf8(token).ok()?.parse().map(i128::unsigned_abs).ok();
    generators::tokens(input).map(|token| number(token).unwrap_or(token.len() as u128)).max().unwrap_or(0)
}

pub fn is_tiny(input: &[u8]) -> bool {
    generators::tokens(input).nth(TINY_TOKENS).is_none() && largest_number(input) <= TINY_NUMBER
}

/// Gives `None` if the brute has no checked build.
fn checked_run(problem: &Problem, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Option<Run>> {
    let brute = problem.brute().filter(|_| !problem.is_interactive());
    let Some(checked) = brute.map(|brute| runner.checked(brute)).transpose()?.flatten() else { return Ok(None) };
    perform(problem, &checked, runner, Request::new(input, Limits { time, ..problem.trusted_limits() }), None).map(Some)
}

/// Says what the brute's checked build finds wrong on an input for which the plain one has this time.
pub fn brute_fault(problem: &Problem, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Option<String>> {
    Ok(checked_run(problem, runner, input, time)?.and_then(|run| run.fault()).map(|fault| fault.to_string()))
}

/// Says why the brute's answer to an input is not to be relied on.
pub fn unsoundness(problem: &Problem, runner: &mut Runner, input: &[u8], answer: &[u8]) -> Result<Option<String>> {
    let Some(run) = checked_run(problem, runner, input, problem.brute_time())? else {
        return wraps_a_shift(problem, runner, input);
    };
    if let Some(fault) = run.fault() {
        return Ok(Some(fault.to_string()));
    }
    // No check sees a variable that was never set, but another build gives it another value.
    let outputs = Outputs { input, output: &run.output, answer: Some(answer) };
    let differs = run.finished() && run.output != answer && check(problem, runner, outputs)?.is_some();
    Ok(differs.then(|| "another build of it gives another answer".into()))
}

/// This is for a brute with no checked build. One that loops up to `1 << n` gives itself away: it is quick on a long
/// list, where the shift wraps round, and slow on the longest start of that list for which it does not.
fn wraps_a_shift(problem: &Problem, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
    let Some(brute) = problem.brute().filter(|brute| may_shift_a_machine_word(brute)) else { return Ok(None) };
    let prefixes = problem.model().and_then(|model| model.prefixes(input)).filter(|all| all.count > WIDEST_SHIFT);
    let starts = prefixes.and_then(|prefixes| (prefixes.cut)(HARMLESS_SHIFT).zip((prefixes.cut)(WIDEST_SHIFT)));
    let Some((short, long)) = starts else { return Ok(None) };
    let reference = Reference { problem, program: brute };
    let mut time_on = |start: &[u8]| match reference.ask(runner, start, Patience::Exactly(TIME_FOR_A_START)) {
        Err(error) if error.is::<Fault>() => Ok(Duration::ZERO),
        reply => reply.map(|reply| if reply.answer.is_some() { reply.took } else { TIME_FOR_A_START }),
    };
    let is_exponential = time_on(&short)? + LEAST_TIME_FOR_SUBSETS <= time_on(&long)?;
    Ok(is_exponential.then(|| {
        format!("it is quick on this input but slow on its first {WIDEST_SHIFT} elements, so a shift wraps round")
    }))
}

/// Python's integers have no width.
fn may_shift_a_machine_word(brute: &Program) -> bool {
    let sources = brute.files();
    let is_python = sources.iter().any(|path| path.extension().is_some_and(|ending| ending == "py"));
    !is_python
        && (brute.mentions("<<") || brute.mentions(" shl ") || sources.iter().any(|path| files::is_a_program(path)))
}

impl Submission<'_> {
    /// This is for a failure whose answer the problem's reference has just given. A trusted solution is taken at its
    /// word.
    pub fn unsound_answer(self, runner: &mut Runner, failure: &Failure) -> Result<Option<String>> {
        match (&self.problem.answers, &failure.answer) {
            (Answers::Brute(_), Some(answer)) => unsoundness(self.problem, runner, &failure.input, answer),
            _ => Ok(None),
        }
    }
}
