//! Which of a problem's solutions can be run here.

use super::exit::complaint;
use crate::build::{SolutionDoesNotCompile, Toolchain};
use crate::exec::{Events, Pool};
use crate::task::{Problem, Program, Role};
use anyhow::Result;

/// A package may have solutions in any language.
pub fn can_be_judged(solution: &Program, toolchain: &Toolchain, events: &Events) -> bool {
    why_it_is_not_judged(solution, toolchain).inspect(|why| events.warn(why)).is_none()
}

pub fn why_it_is_not_judged(solution: &Program, toolchain: &Toolchain) -> Option<String> {
    let obstacle = toolchain.obstacle_to(solution).filter(|_| solution.is_from_a_package());
    obstacle.map(|why| format!("{} is not judged: {why}", solution.name))
}

/// The compiler's words about the others are shown.
pub fn those_that_compile<'a>(all: &[&'a Program], problem: &'a Problem, pool: &Pool) -> Result<Vec<&'a Program>> {
    let programs: Vec<&Program> = problem.judges().chain(all.iter().copied()).collect();
    let mut built = Vec::new();
    for (program, result) in programs.iter().zip(pool.build_each(&programs)) {
        match result {
            Err(error) if error.is::<SolutionDoesNotCompile>() => pool.events().note(complaint(&error).trim_end()),
            Err(error) => return Err(error),
            Ok(()) => built.extend((program.role == Role::Solution).then_some(*program)),
        }
    }
    Ok(built)
}
