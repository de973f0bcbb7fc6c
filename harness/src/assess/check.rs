//! Holds an output against its answer, by a built-in comparison or a checker program in testlib's manner.

use super::fault::Fault;
use crate::exec::{Request, Runner};
use crate::task::compare::Comparison;
use crate::task::{Checker, Ending, Failure, Problem, Reason};
use anyhow::{Result, bail};

/// testlib's exit codes for a wrong answer, a presentation error, extra output, points, and an early end.
const REFUSALS: [i32; 5] = [1, 2, 4, 7, 8];

#[derive(Clone, Copy)]
pub struct Outputs<'a> {
    pub input: &'a [u8],
    pub output: &'a [u8],
    pub answer: &'a [u8],
}

/// What is wrong with the output, if anything.
pub fn check(problem: &Problem, runner: &mut Runner, outputs: Outputs) -> Result<Option<Reason>> {
    let Outputs { input, output, answer } = outputs;
    let checker = match &problem.checker {
        Checker::Compare(comparison) => return Ok(comparison.difference(answer, output).map(Reason::Differs)),
        Checker::Program(checker) => checker,
    };
    let files = &[("input", input), ("output", output), ("answer", answer)];
    let run = runner.run(checker, Request { files, ..Request::new(b"", problem.trusted_limits()) })?;
    match run.ending {
        Ending::Exit(0) => Ok(None),
        Ending::Exit(code) if REFUSALS.contains(&code) && run.crash().is_none() => {
            let said = if run.errors.trim_ascii().is_empty() { &run.output } else { &run.errors };
            let remark = String::from_utf8_lossy(said.trim_ascii()).into_owned();
            Ok(Some(Reason::Refused { remark, difference: Comparison::Lines.difference(answer, output) }))
        }
        _ => bail!(Fault::of_run(checker, run, input)),
    }
}

/// A checker that refuses the right answer proves nothing by refusing another.
pub fn check_the_checker(problem: &Problem, runner: &mut Runner, failure: &Failure) -> Result<()> {
    let (Some(checker), Failure { input, answer: Some(answer), reason: Reason::Refused { .. }, .. }) =
        (problem.checker_program(), failure)
    else {
        return Ok(());
    };
    if let Some(reason) = check(problem, &mut runner.fresh(), Outputs { input, output: answer, answer })? {
        let what = format!("{checker} refuses the trusted answer itself");
        bail!(Fault { what, errors: reason.remark().into(), input: Some(input.clone()) });
    }
    Ok(())
}
