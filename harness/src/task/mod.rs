//! Plain data: problems, programs, runs, verdicts and test sets. Nothing here starts a process.

mod assessment;
pub mod compare;
mod crash;
mod declared;
mod dialogue;
mod expectation;
mod grading;
mod marking;
mod origin;
mod plan;
mod problem;
mod program;
mod protocol;
mod run;
mod subtask;
mod test_set;
mod unknown;
mod verdict;

pub use assessment::{Assessment, Confirmed, Failure, Reason, Signature, Standing};
pub use crash::{Crash, OPENINGS};
pub use declared::{Compiles, Declared, Demand, ScoreDemand, matches_or_lies_in};
pub use dialogue::{Dialogue, Speaker, Standstill, Turn};
pub use expectation::Expectation;
pub use grading::{Acceptance, Aggregation, Grading, Part};
pub use marking::{Earned, Marking, SampleRule, Scale};
pub use origin::{Layer, Origin};
pub use plan::{HardenedTest, PackagedInput, PackagedTest, Planned, Sample, TestSource};
pub use problem::{Answers, Checker, Inputs, Io, Problem, TimeRule, cleaned};
pub use program::{Additions, Code, Function, Program, ProgramId, Role, Tracing};
pub use protocol::Protocol;
pub use run::{Ending, Limits, MIB, Run};
pub use subtask::{SAMPLES, Scoring, Subtask, Terms, needed_by, number_of, parts_of};
pub use test_set::{Content, OwnTerms, Test, TestSet};
pub use unknown::unknown;
pub use verdict::Verdict;
