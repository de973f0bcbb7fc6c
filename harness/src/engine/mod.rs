//! Draws, runs, checks and minimizes. The engine returns values and sends events; it prints nothing.

pub mod bisect;
mod brute_pace;
mod confirm;
pub mod draw;
pub mod finding;
pub mod judge;
pub mod learn;
mod oracle;
pub mod replay;
pub mod stress;
pub mod trial;

use crate::exec::Events;
use crate::task::{Problem, Program};

/// A solution on trial, and what it is held against.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Program,
    /// Without one, only crashes and overruns can be found.
    pub reference: Option<&'a Program>,
    pub events: &'a dyn Events,
}

impl Bench<'_> {
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        [Some(self.solution), self.reference, self.problem.checker_program(), self.problem.validator.as_ref()]
            .into_iter()
            .flatten()
    }
}
