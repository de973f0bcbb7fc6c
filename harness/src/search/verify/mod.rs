//! Checks a problem's own parts against each other, apart from its solutions.

mod answers;
mod damage;
mod examples;

use crate::exec::Pool;
use crate::task::{Problem, Remark, TestSet};
use anyhow::Result;

/// What contradicts the problem's own word is an error. What only looks wrong is a remark.
pub fn verify(problem: &Problem, set: &TestSet, pool: &mut Pool) -> Result<Vec<Remark>> {
    pool.build(&problem.validators)?;
    examples::check_examples(problem, pool)?;
    answers::validate_answers(problem, set, pool)?;
    damage::remarks(problem, set, pool)
}
