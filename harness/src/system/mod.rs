//! What any program needs of the system: files, the user's folders, signals and processes.

pub mod files;
pub mod folders;
pub mod guard;
pub mod http;
pub mod interrupt;
pub mod job_control;
pub mod order;
pub mod platform;
#[allow(unsafe_code)]
pub mod sys;
pub mod tree;
pub mod ulimits;
pub mod versioned;
