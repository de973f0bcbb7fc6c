//! Checks a problem's own parts against each other, apart from its solutions.

mod answers;
mod damage;
mod examples;
mod stated_bounds;

use crate::exec::Pool;
use crate::load::statement::Statement;
use crate::task::{Problem, Remark, TestSet};
use anyhow::Result;

/// What contradicts the problem's own word is an error. What only looks wrong is a remark.
pub fn verify(problem: &Problem, set: &TestSet, statement: Option<&Statement>, pool: &mut Pool) -> Result<Vec<Remark>> {
    pool.build(&problem.validators)?;
    examples::check_examples(problem, pool)?;
    answers::validate_answers(problem, set, pool)?;
    let mut remarks = damage::remarks(problem, set, pool)?;
    if let Some(statement) = statement {
        remarks.extend(stated_bounds::remarks(statement, problem, set, pool)?);
    }
    Ok(remarks)
}
