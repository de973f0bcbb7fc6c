//! A test's answer, and second opinions on it.

use super::orders::OrderedInput;
use crate::assess::{Outputs, Reference, brute_confirms, must_agree};
use crate::exec::{Patience, Runner};
use crate::system::files;
use crate::task::{Answers, Problem};
use anyhow::Result;
use generators::Size;

pub struct Answered {
    pub answer: Vec<u8>,
    pub checked_by_brute: bool,
}

/// Gives `None` if only a brute gives answers, and it cannot afford this one.
pub fn answer(problem: &Problem, runner: &mut Runner, source: OrderedInput, input: &[u8]) -> Result<Option<Answered>> {
    let stored = if let OrderedInput::Hardened(test) = source { test.stored_answer()? } else { None };
    let given = match source {
        OrderedInput::Sample(sample) | OrderedInput::File(sample) => sample.answer.as_ref(),
        OrderedInput::Hardened(_) => stored.as_ref(),
        _ => None,
    };
    // What an interactor finds in the answer file need not come from any solution.
    let stands_as_given = given.is_some() && problem.is_interactive();
    let Some(reference) = Reference::of(problem).filter(|_| !stands_as_given) else {
        return Ok(Some(Answered { answer: given.cloned().unwrap_or_default(), checked_by_brute: false }));
    };
    let patience = Patience::Exactly(problem.fixed_brute_time.unwrap_or(problem.trusted_limits().time));
    let Some(answer) = reference.sound_answer(&mut runner.fresh(), input, patience)? else {
        return Ok(stored.map(|answer| Answered { answer, checked_by_brute: false }));
    };
    let answer = files::normalized(answer);
    let may_be_large = match source {
        OrderedInput::Drawn { case, .. } => case.size >= Size::Large,
        _ => matches!(source, OrderedInput::Hardened(_)),
    };
    let checked_by_brute =
        matches!(problem.answers, Answers::Brute(_)) || brute_confirms(problem, runner, input, &answer, may_be_large)?;
    if let Some(given) = given {
        must_agree(
            problem,
            runner,
            reference.program,
            &"the given answer",
            Outputs { input, output: &answer, answer: Some(given) },
        )?;
    }
    Ok(Some(Answered { answer, checked_by_brute }))
}
