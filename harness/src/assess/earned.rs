//! What a checker or an interactor gives an output, whatever the verdict.

use super::check::{Outputs, ask};
use super::fault::Fault;
use super::ruling::{Ruling, ruling};
use crate::exec::Runner;
use crate::task::compare::Comparison;
use crate::task::{Checker, Earned, Judging, Problem, Program, Run};
use anyhow::{Result, bail};

/// Gives `None` if the output is refused, or the checker fails on it.
pub fn earned_by_output(problem: &Problem, runner: &mut Runner, outputs: Outputs) -> Result<Option<Earned>> {
    let comparison = match &problem.judging {
        Judging::Batch(Checker::Program(checker)) | Judging::Interactive { checker: Some(checker), .. } => {
            return Ok(ask(problem, checker, runner, outputs)?.0.earned());
        }
        Judging::Batch(Checker::Compare(comparison)) => *comparison,
        Judging::Interactive { checker: None, .. } => Comparison::LINES,
    };
    let difference = comparison.difference(outputs.answer.unwrap_or(outputs.output), outputs.output);
    Ok(difference.is_none().then_some(Earned::ALL))
}

/// The run must have been accepted.
pub fn earned_by_run(
    problem: &Problem,
    runner: &mut Runner,
    run: &Run,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Earned> {
    let earned = match &run.dialogue {
        Some(dialogue) => ruling(problem.protocol, &dialogue.interactor).earned(),
        None if problem.checker_program().is_none() => Some(Earned::ALL),
        None => earned_by_output(problem, runner, Outputs { input, output: &run.output, answer })?,
    };
    Ok(earned.unwrap_or(Earned::Share(0.0)))
}

/// Says whether a checker gives an output all points. It is a `Fault` if that is no verdict on its own judge.
pub fn checkers_word(problem: &Problem, checker: &Program, runner: &mut Runner, outputs: Outputs) -> Result<bool> {
    match ask(problem, checker, runner, outputs)? {
        (Ruling::Fails, run) => bail!(Fault::of_run(checker, run, outputs.input)),
        (ruling, _) if ruling == Ruling::Accepts || ruling.earned().is_none() => Ok(ruling == Ruling::Accepts),
        (ruling, _) => {
            let whole = Outputs { output: outputs.answer.unwrap_or(outputs.output), ..outputs };
            Ok(ask(problem, checker, runner, whole)?.0 == ruling)
        }
    }
}
