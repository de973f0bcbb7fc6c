//! Plain data: problems, programs, runs, verdicts and test sets. Nothing here starts a process.

pub mod compare;
mod expectation;
mod program;
mod run;
mod verdict;

pub use expectation::Expectation;
pub use program::{Code, Function, Program, ProgramId, Role};
pub use run::{Ending, Limits, MIB, Run};
pub use verdict::Verdict;
