//! Asks a trusted solution or a brute for the answer to an input.

use super::fault::Fault;
use crate::exec::{Request, Runner, Streams};
use crate::task::{Ending, Limits, Problem, Program, Role, Run};
use anyhow::{Result, bail};
use std::time::Duration;

/// `None` if the program is a brute, and cannot afford the input within `brute_time`.
pub fn answer(
    problem: &Problem,
    program: &Program,
    runner: &mut Runner,
    input: &[u8],
    brute_time: Duration,
) -> Result<Option<Vec<u8>>> {
    Ok(answering_run(problem, program, runner, input, brute_time)?.map(|run| run.output))
}

/// The same, with what the answer cost.
pub fn answering_run(
    problem: &Problem,
    program: &Program,
    runner: &mut Runner,
    input: &[u8],
    brute_time: Duration,
) -> Result<Option<Run>> {
    let (is_brute, limits) = (program.role == Role::Brute, problem.trusted_limits());
    let limits = if is_brute { Limits { time: brute_time, ..limits } } else { limits };
    let run = runner
        .run(program, Request { streams: Streams::of(&problem.io, program.role), ..Request::new(input, limits) })?;
    if run.finished() && !run.lost_a_thread() {
        Ok(Some(run))
    } else if is_brute && ran_out(&run) {
        Ok(None)
    } else if is_brute && run.crash().is_some_and(|crash| crash.is_assertion()) {
        let fault = Fault::of_run(program, run, input);
        bail!(Fault {
            what: format!(
                "{fault}; if it only asserts a small size, take that out, since harness learns what it affords"
            ),
            ..fault
        })
    } else {
        bail!(Fault::of_run(program, run, input))
    }
}

fn ran_out(run: &Run) -> bool {
    run.timed_out() || run.ending == Ending::OutOfMemory || run.crash().is_some_and(|crash| crash.is_exhaustion())
}
