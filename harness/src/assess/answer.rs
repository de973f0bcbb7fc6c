//! Asks a trusted solution or a brute for the answer to an input.

use super::check::Outputs;
use super::fault::Fault;
use super::interact::{interactors_objection, notes_of, perform};
use super::soundness::{Overrun, may_be_an_overrun};
use crate::exec::{Request, Runner};
use crate::task::{Ending, Limits, Problem, Program, Reason, Role, Run};
use anyhow::{Result, bail};
use std::time::Duration;

/// Gives `None` if the program is a brute, and cannot afford the input within `brute_time`.
pub fn answer(
    problem: &Problem,
    program: &Program,
    runner: &mut Runner,
    input: &[u8],
    brute_time: Duration,
) -> Result<Option<Vec<u8>>> {
    Ok(answering_run(problem, program, runner, input, brute_time)?.map(|run| run.output))
}

/// Gives the whole run, so that the answer's cost is known.
pub fn answering_run(
    problem: &Problem,
    program: &Program,
    runner: &mut Runner,
    input: &[u8],
    brute_time: Duration,
) -> Result<Option<Run>> {
    let (is_brute, limits) = (program.role == Role::Brute, problem.trusted_limits());
    let limits = if is_brute { Limits { time: brute_time, ..limits } } else { limits };
    let mut run = perform(problem, program, runner, Request::new(input, limits), None)?;
    if let (Some(interactor), Some(dialogue)) = (problem.interactor(), &run.dialogue) {
        let notes = notes_of(problem, dialogue).to_vec();
        let objection = interactors_objection(problem, runner, &run, Outputs { input, output: &notes, answer: None })?;
        if let Some(Reason::Refused { remark, share: 0.0, .. }) = objection {
            bail!(Fault {
                what: format!("{interactor} refuses {program}"),
                errors: remark.into(),
                input: Some(input.into())
            });
        }
        run.output = notes;
    }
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
    } else if is_brute && may_be_an_overrun(&run, input) {
        Err(anyhow::Error::new(Overrun).context(Fault::of_run(program, run, input)))
    } else {
        bail!(Fault::of_run(program, run, input))
    }
}

fn ran_out(run: &Run) -> bool {
    run.timed_out() || run.ending == Ending::OutOfMemory || run.crash().is_some_and(|crash| crash.is_exhaustion())
}
