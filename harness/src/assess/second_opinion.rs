//! Holds a trusted solution's answer to someone else's.

use super::check::{Outputs, check};
use super::fault::{Disagreement, Fault};
use super::reference::Reference;
use crate::exec::{Patience, Runner};
use crate::task::{Answers, Problem, Program};
use anyhow::{Result, bail};
use std::fmt::Display;

/// Up to so many bytes, the length of an input says nothing of what it costs.
const SHORT_INPUT: usize = 20_000;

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

/// Gives false if the trusted solution has no brute beside it, or that cannot afford the input. Another answer is an
/// error.
pub fn brute_confirms(
    problem: &Problem,
    runner: &mut Runner,
    input: &[u8],
    output: &[u8],
    may_be_large: bool,
) -> Result<bool> {
    let Answers::Trusted { solution, brute: Some(brute) } = &problem.answers else { return Ok(false) };
    let reference = Reference { problem, program: brute };
    let time = problem.brute_time() / 2;
    let reply = if may_be_large && !brute.is_function() && input.len() > SHORT_INPUT {
        // A fast start saves nothing on a large input, and would have to be set up anew after each timeout.
        match reference.ask_within_reach(&mut runner.fresh(), input, Patience::Waning(time)) {
            // A brute need not be written for the bounds.
            Err(error) if error.is::<Fault>() => {
                runner.events().warn(&format!("{error} on a large test, so it does not check that one"));
                return Ok(false);
            }
            reply => reply?,
        }
    } else {
        reference.ask_within_reach(runner, input, Patience::Exactly(time))?
    };
    let Some(answer) = reply.answer else { return Ok(false) };
    match must_agree(problem, runner, solution, brute, Outputs { input, output, answer: Some(&answer) }) {
        // A checker may also break on a brute's garbage.
        Err(_) if !reference.is_sound(runner, input, &answer)? => Ok(false),
        agreed => agreed.map(|()| true),
    }
}
