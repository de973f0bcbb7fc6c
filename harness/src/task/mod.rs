//! Plain data: problems, programs, runs, verdicts and test sets. Nothing here starts a process.

pub mod compare;
mod expectation;
mod run;
mod verdict;

pub use expectation::Expectation;
pub use run::{Ending, Limits, MIB, Run};
pub use verdict::Verdict;
