//! What a checker or an interactor gives an output, whatever the verdict.

use super::check::{Outputs, ask};
use super::ruling::ruling;
use crate::exec::Runner;
use crate::task::compare::Comparison;
use crate::task::{Checker, Earned, Judging, Problem, Run};
use anyhow::Result;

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
