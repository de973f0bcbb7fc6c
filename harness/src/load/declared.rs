//! What a solution must get: as its problem lists it, or else as its own first lines say.

use crate::build::Toolchain;
use crate::system::files;
use crate::task::{Declared, Expectation, Problem, Program};
use anyhow::{Context, Result, ensure};

pub fn declared(problem: &Problem, solution: &Program, toolchain: &Toolchain) -> Result<Declared> {
    let is_it = |listed: &Program| listed.id == solution.id || listed.has_the_path_of(solution);
    let listed = problem.suite.solutions.iter().find(|(program, expected)| is_it(program) && !expected.is_empty());
    let expected = match (listed, toolchain.source_of(solution)) {
        (Some((_, expected)), _) => expected.clone(),
        (None, Some(source)) => Declared::by_subtask(
            Expectation::declared_in(&files::read_text(&source)?).with_context(|| solution.to_string())?,
        ),
        (None, None) => Declared::default(),
    };
    let words = expected.by_subtask.len();
    let subtasks = problem.suite.subtasks.len();
    ensure!(
        words <= 1 || words == subtasks || !problem.is_settled,
        "{solution} declares {words} verdicts; give one, or one for each of the {subtasks} subtasks"
    );
    Ok(if words > subtasks { Declared::default() } else { expected })
}
