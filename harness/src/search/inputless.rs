//! An interactor that makes up each game by itself, and so needs no inputs.

use crate::task::{Inputs, Problem, Program, Role};

/// Programs get at their first argument, which names the input, in these ways.
const READS_OF_THE_INPUT: [&str; 9] =
    ["argv[1]", "argv[1:", "args[0]", "args[1]", "Args[1]", "args()", "inf.read", "$1", "input.txt"];

/// Gives the problem with a built-in generator of the empty input, if it has no other and the interactor reads none.
pub fn with_empty_inputs(problem: Problem) -> Problem {
    let reads_none = |interactor: &Program| !READS_OF_THE_INPUT.iter().any(|sign| interactor.mentions(sign));
    let has_none = matches!(problem.inputs, Inputs::Listed) && !problem.has_packaged_tests();
    if !has_none || !problem.interactor().is_some_and(reads_none) {
        return problem;
    }
    let generator = Program::function(Role::Generator, "empty input", |_| Some(Vec::new())).without_seed();
    Problem { inputs: Inputs::Generated { generators: vec![generator], model: None }, ..problem }
}

pub fn is_inputless(problem: &Problem) -> bool {
    problem.generators().iter().any(Program::is_function)
}
