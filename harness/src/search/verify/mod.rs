//! Checks a problem's own parts against each other, apart from its solutions.

mod answers;
mod damage;
mod examples;
mod stated_bounds;

use crate::exec::Pool;
use crate::load::statement::Statement;
use crate::task::{AnswerSpread, Gist, Problem, Remark, TestSet};
use anyhow::Result;

#[derive(Default)]
pub struct Verified {
    pub remarks: Vec<Remark>,
    pub answers: Option<AnswerSpread>,
}

/// What contradicts the problem's own word is an error. What only looks wrong is a remark.
pub fn verify(problem: &Problem, set: &TestSet, statement: Option<&Statement>, pool: &mut Pool) -> Result<Verified> {
    pool.build(&problem.validators)?;
    examples::check_examples(problem, pool)?;
    answers::validate_answers(problem, set, pool)?;
    let mut remarks = damage::remarks(problem, set, pool)?;
    if let Some(statement) = statement {
        remarks.extend(stated_bounds::remarks(statement, problem, set, pool)?);
    }
    let answers = answer_spread(problem, set, pool)?;
    remarks.extend(answers.clone().filter(|spread| spread.degenerate().is_some()).map(Remark::DegenerateAnswers));
    Ok(Verified { remarks, answers })
}

fn answer_spread(problem: &Problem, set: &TestSet, pool: &mut Pool) -> Result<Option<AnswerSpread>> {
    if problem.is_interactive() {
        return Ok(None);
    }
    let answers = Vec::from_iter(set.tests.iter().flat_map(|test| &test.answer));
    let spread = AnswerSpread::of(pool.map(&answers, |answer, _| Ok(Gist::of(&answer.load()?)))?.iter());
    // A checker that needs no answers gets the same placeholder for each.
    let are_placeholders = spread.different == 1 && problem.checker_program().is_some();
    Ok((!are_placeholders).then_some(spread))
}
