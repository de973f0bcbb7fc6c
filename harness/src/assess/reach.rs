//! Answers that are to be kept or judged by. An input that is past a brute's reach has none, as if it took too long.

use super::answer::answering_run;
use super::soundness::{Overrun, unsoundness};
use crate::exec::Runner;
use crate::task::{Problem, Program, Role, Run};
use anyhow::Result;
use std::time::Duration;

/// This is like `answering_run`, but a brute that overruns an array just cannot afford the input.
pub fn run_within_reach(
    problem: &Problem,
    program: &Program,
    runner: &mut Runner,
    input: &[u8],
    brute_time: Duration,
) -> Result<Option<Run>> {
    match answering_run(problem, program, runner, input, brute_time) {
        Err(error) if error.is::<Overrun>() => {
            runner.events().warn(&format!("{error} on some inputs, and so has no answer to those"));
            Ok(None)
        }
        run => run,
    }
}

/// Says whether an answer that the program has given is to be relied on. Only a brute's may not be.
pub fn is_sound(
    problem: &Problem,
    program: &Program,
    runner: &mut Runner,
    input: &[u8],
    answer: &[u8],
) -> Result<bool> {
    if program.role != Role::Brute || program.is_function() {
        return Ok(true);
    }
    let Some(fault) = unsoundness(problem, runner, input, answer)? else { return Ok(true) };
    runner.events().warn(&format!("{program} is unsound on some inputs, and so has no answer to those: {fault}"));
    Ok(false)
}

/// Gives `None` if the program is a brute that cannot afford the input, or is unsound on it.
pub fn sound_answer(
    problem: &Problem,
    program: &Program,
    runner: &mut Runner,
    input: &[u8],
    brute_time: Duration,
) -> Result<Option<Vec<u8>>> {
    let Some(run) = run_within_reach(problem, program, runner, input, brute_time)? else { return Ok(None) };
    Ok(is_sound(problem, program, runner, input, &run.output)?.then_some(run.output))
}
