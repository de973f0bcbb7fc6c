//! What a solution must get: as its problem lists it, or else as its own first lines say.

use crate::build::Toolchain;
use crate::system::files;
use crate::task::{Expectation, Problem, Program};
use anyhow::{Context, Result, ensure};

pub fn declared(problem: &Problem, solution: &Program, toolchain: &Toolchain) -> Result<Vec<Expectation>> {
    let file = |program: &Program| toolchain.source_of(program)?.canonicalize().ok();
    let is_it = |listed: &Program| listed.id == solution.id || file(listed).is_some() && file(listed) == file(solution);
    let listed = problem.solutions.iter().find(|(program, expected)| is_it(program) && !expected.is_empty());
    let expected = match (listed, toolchain.source_of(solution)) {
        (Some((_, expected)), _) => expected.clone(),
        (None, Some(source)) => {
            Expectation::declared_in(&files::read_text(&source)?).with_context(|| solution.to_string())?
        }
        (None, None) => Vec::new(),
    };
    let (words, subtasks) = (expected.len(), problem.subtasks.len());
    ensure!(
        words <= 1 || words == subtasks || !problem.is_settled,
        "{solution} declares {words} verdicts; give one, or one for each of the {subtasks} subtasks"
    );
    Ok(if words > subtasks { Vec::new() } else { expected })
}
