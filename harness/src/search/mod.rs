//! The work that takes many runs. Each function returns a value and sends events; none prints or saves.

pub mod attribution;
pub mod bisect;
mod choices;
pub mod cpython;
pub mod doubts;
pub mod draw;
pub mod evidence;
pub mod finding;
pub mod harden;
pub mod inputless;
pub mod learn;
pub mod make_tests;
pub mod mutants;
pub mod packaged;
mod probe;
pub mod profile;
mod relations;
pub mod replay;
pub mod report;
pub mod samples;
pub mod score;
pub mod shrink;
pub mod silence;
pub mod stale;
pub mod stress;
pub mod time_limit;
mod variety;
