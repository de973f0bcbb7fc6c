//! A problem's own tests and solutions.

use super::declared::Declared;
use super::example::Example;
use super::plan::{Planned, Sample};
use super::program::Program;
use super::publication::Publication;
use super::subtask::Subtask;

#[derive(Default)]
pub struct Suite {
    pub samples: Vec<Sample>,
    pub subtasks: Vec<Subtask>,
    /// A loader leaves this empty for the default plan.
    pub plan: Vec<Planned>,
    /// Harness has chosen the tests, and not the user.
    pub has_default_plan: bool,
    pub solutions: Vec<(Program, Declared)>,
    /// This is a right solution in C++, for packages, where the trusted one cannot leave this binary.
    pub shipped_solution: Option<&'static str>,
    /// These are the tests of its validators and its checker.
    pub examples: Vec<Example>,
    /// In BAPCtools, these check the form of the tests' answers.
    pub answer_validators: Vec<Program>,
    pub publication: Publication,
    /// Each sentence names something in a package that harness does not understand.
    pub gaps: Vec<String>,
    /// Each sentence names a part of a package that cannot be verified.
    pub unchecked: Vec<String>,
    /// Each sentence says why any score on a package's own tests may be wrong.
    pub doubts: Vec<String>,
}

impl Suite {
    /// Gives the solutions that must pass every test.
    pub fn right_solutions(&self) -> impl Iterator<Item = &Program> {
        self.solutions.iter().filter(|(_, declared)| declared.is_right()).map(|(solution, _)| solution)
    }

    /// Gives all that the user should know of what is left out of a package.
    pub fn caveats(&self) -> impl Iterator<Item = &String> {
        self.gaps.iter().chain(&self.unchecked).chain(&self.doubts)
    }
}
