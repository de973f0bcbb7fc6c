//! Runs users' programs under limits.
//!
//! A `Session` is one program's place to run: a launcher process (this binary, run again), a working folder, and
//! files for its input and output. The launcher is small, because a child's peak memory starts at its parent's
//! size, and it outlives the harness just long enough to kill whatever is left.

mod conversation;
mod endpoint;
pub mod environment;
mod error_log;
mod fifos;
pub mod launcher;
mod live;
pub mod memory;
mod mode;
mod processes;
mod protocol;
mod session;
mod watch;
mod work_folder;

pub use processes::Processes;
