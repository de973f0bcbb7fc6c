//! Holds a trusted solution's answer to someone else's.

use super::check::{Outputs, check};
use super::fault::{Disagreement, Fault};
use super::reach::{is_sound, run_within_reach};
use crate::exec::Runner;
use crate::task::{Answers, Problem, Program};
use anyhow::{Result, bail};
use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Up to so many bytes, the length of an input says nothing of what it costs.
const SHORT_INPUT: usize = 20_000;
/// Inputs with the same counts differ this much in length, by the digits of their values.
const LIKE_LENGTHS: usize = 8;
/// The brute has its whole time until it has used that up this often, and once more for every so many answers.
const STRIKES: usize = 2;
const ANSWERS_PER_STRIKE: usize = 4;
/// After that it gets so many times what its measured runs promise, and never less than a glance.
const MARGIN: u32 = 2;
const GLANCE: Duration = Duration::from_millis(50);

/// `outputs` has the output of `reference`, and as the answer that of `other`.
pub fn must_agree(
    problem: &Problem,
    runner: &mut Runner,
    reference: &Program,
    other: &dyn Display,
    outputs: Outputs,
) -> Result<()> {
    let Some(reason) = check(problem, runner, outputs)? else { return Ok(()) };
    let theirs = (other, outputs.answer.unwrap_or_default());
    bail!(Disagreement::between((reference, outputs.output), theirs, outputs.input, &reason))
}

/// Asks the brute about every input. What it has taken so far decides how long a large one is worth waiting for.
#[derive(Default)]
pub struct SecondOpinion(Mutex<Work>);

#[derive(Default)]
struct Work {
    /// This has the length of each input that it answered, and its time.
    answered: Vec<(usize, Duration)>,
    /// These are the lengths of the large inputs on which it used up its whole time.
    strikes: Vec<usize>,
}

impl SecondOpinion {
    /// Gives false if the trusted solution has no brute beside it, or that cannot afford the input. Another answer is
    /// an error.
    pub fn confirms(
        &self,
        problem: &Problem,
        runner: &mut Runner,
        input: &[u8],
        output: &[u8],
        may_be_large: bool,
    ) -> Result<bool> {
        let Answers::Trusted { solution, brute: Some(brute) } = &problem.answers else { return Ok(false) };
        let is_large = may_be_large && !brute.is_function() && input.len() > SHORT_INPUT;
        let whole_time = problem.brute_time() / 2;
        let is_rationed = is_large && problem.fixed_brute_time.is_none();
        let time = if is_rationed { self.work().allowance(input.len(), whole_time) } else { whole_time };
        // A fast start saves nothing on a large input, and would have to be set up anew after each timeout.
        let run = match is_large {
            true => run_within_reach(problem, brute, &mut runner.fresh(), input, time),
            false => run_within_reach(problem, brute, runner, input, time),
        };
        let run = match run {
            // A brute need not be written for the bounds.
            Err(error) if is_large && error.is::<Fault>() => {
                runner.events().warn(&format!("{error} on a large test, so it does not check that one"));
                return Ok(false);
            }
            run => run?,
        };
        let Some(run) = run else {
            self.work().strikes.extend((is_large && time == whole_time).then_some(input.len()));
            return Ok(false);
        };
        self.work().answered.push((input.len(), run.cpu));
        match must_agree(problem, runner, solution, brute, Outputs { input, output, answer: Some(&run.output) }) {
            // A checker may also break on a brute's garbage.
            Err(_) if !is_sound(problem, brute, runner, input, &run.output)? => Ok(false),
            agreed => agreed.map(|()| true),
        }
    }

    fn work(&self) -> MutexGuard<'_, Work> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Work {
    fn allowance(&self, length: usize, whole_time: Duration) -> Duration {
        let is_as_long = |other: usize| other > SHORT_INPUT && other * LIKE_LENGTHS >= length;
        let times = self.answered.iter().filter(|(other, _)| is_as_long(*other)).map(|&(_, time)| time);
        let strikes = self.strikes.iter().filter(|&&other| other <= length * LIKE_LENGTHS).count();
        if strikes < STRIKES + times.clone().count() / ANSWERS_PER_STRIKE {
            return whole_time;
        }
        // Its pace falls with the length, so the longest inputs tell most. If even their best is too slow, so is it.
        let longest = self.answered.iter().map(|&(other, _)| other).max().unwrap_or(0).min(length);
        let scaled = |&(other, time): &(usize, Duration)| time.mul_f64(length as f64 / other.max(1) as f64);
        let telling = self.answered.iter().filter(|&&(other, _)| other >= longest / 2);
        let at_best_pace = telling.map(scaled).min().filter(|&time| time * MARGIN < whole_time);
        let promised = times.chain(at_best_pace).max().unwrap_or_default();
        (promised * MARGIN).max(GLANCE).min(whole_time)
    }
}
