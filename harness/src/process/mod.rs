//! Runs users' programs under limits. All `unsafe` process code is in `sys.rs`.
//!
//! A `Session` is one program's place to run: a launcher process (this binary, run again), a working folder, and
//! files for its input and output. The launcher is small, because a child's peak memory starts at its parent's
//! size, and it outlives the harness just long enough to kill whatever is left.

pub mod launcher;
mod protocol;
mod session;
#[allow(unsafe_code)]
mod sys;
mod tree;

pub use session::{Launch, Session};
pub use sys::{pin_to_core, signal_name};

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    OutOfTime,
    /// Stopped by the wall clock, having used little CPU time.
    Stalled,
    OutOfMemory,
    OutOfOutput,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
    pub cpu: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

impl Limits {
    /// How long a program may sit waiting.
    pub fn sleep(&self) -> Duration {
        self.time * 2 + Duration::from_millis(500)
    }
}

impl Run {
    pub fn finished(&self) -> bool {
        self.ending == Ending::Exit(0)
    }

    pub fn timed_out(&self) -> bool {
        matches!(self.ending, Ending::OutOfTime | Ending::Stalled)
    }

    pub fn complained_of(&self, words: &[&str]) -> bool {
        let errors = String::from_utf8_lossy(&self.errors);
        words.iter().any(|word| errors.contains(word))
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Ending::Exit(code) => write!(f, "exited with code {code}"),
            Ending::Signal(signal) => write!(f, "was killed by {}", signal_name(*signal)),
            Ending::OutOfTime => f.write_str("ran out of CPU time"),
            Ending::Stalled => f.write_str("sat waiting, and was stopped by the wall clock"),
            Ending::OutOfMemory => f.write_str("ran out of memory"),
            Ending::OutOfOutput => f.write_str("wrote too much output"),
        }
    }
}
