//! One run of a program: its limits, how it ended and what it used.

use super::crash::Crash;
use super::dialogue::{Dialogue, Standstill};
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
    /// The end of standard error, after the start of any report of a crash.
    pub errors: Vec<u8>,
    /// It left a file of this name in its working folder.
    pub written_file: Option<String>,
    /// It had to write its output to this file, and did not.
    pub missing_file: Option<String>,
    /// The request asked for these files, and the program wrote them.
    pub collected: Vec<Option<Vec<u8>>>,
    /// The request has asked to keep these, by their paths: the files of a folder, or a generator's inputs.
    pub kept: Vec<(String, Vec<u8>)>,
    /// This is set where it talked to an interactor. Its output is then all that it said.
    pub dialogue: Option<Box<Dialogue>>,
    pub cpu: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

impl Limits {
    /// Says how long a program may sit waiting.
    pub fn sleep(&self) -> Duration {
        self.time * 2 + Duration::from_millis(500)
    }

    /// Says the same for one that works in between.
    pub fn longest_wait(&self) -> Duration {
        self.time * 8 + Duration::from_secs(2)
    }
}

impl Run {
    /// Gives a run that used nothing, and left nothing else.
    pub fn new(ending: Ending, output: Vec<u8>) -> Run {
        Run {
            ending,
            output,
            errors: Vec::new(),
            written_file: None,
            missing_file: None,
            collected: Vec::new(),
            kept: Vec::new(),
            dialogue: None,
            cpu: Duration::ZERO,
            memory: 0,
        }
    }

    pub fn finished(&self) -> bool {
        self.ending == Ending::Exit(0)
    }

    pub fn has_died_of_a_signal(&self) -> bool {
        matches!(self.ending, Ending::Signal(_))
    }

    pub fn timed_out(&self) -> bool {
        matches!(self.ending, Ending::OutOfTime | Ending::Stalled)
    }

    pub fn standstill(&self) -> Option<Standstill> {
        self.dialogue.as_ref()?.standstill
    }

    /// It exited with 0, but only because an uncaught exception in a thread does not count.
    pub fn lost_a_thread(&self) -> bool {
        self.finished() && Crash::ended_a_thread(&self.errors)
    }

    /// A run that ended well may have caught and printed an exception; that is none.
    pub fn crash(&self) -> Option<Crash> {
        let has_crashed = matches!(self.ending, Ending::Exit(1..) | Ending::Signal(_)) || self.lost_a_thread();
        if has_crashed { Crash::read(&self.errors) } else { None }
    }

    /// Says what a checked build found wrong with its program. Running out of time, memory or stack is no such fault.
    pub fn fault(&self) -> Option<Crash> {
        let is_trapped = matches!(self.ending, Ending::Signal(libc::SIGILL | libc::SIGTRAP));
        self.crash().or(is_trapped.then(Crash::trap)).filter(|crash| !crash.is_exhaustion())
    }

    /// Says how it ended, as the rest of a sentence about the program.
    pub fn fate(&self) -> String {
        let ending =
            if self.lost_a_thread() { "lost a thread to an exception".into() } else { self.ending.to_string() };
        self.crash().map_or(ending.clone(), |crash| format!("{ending} ({crash})"))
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

fn signal_name(signal: i32) -> String {
    let name = match signal {
        libc::SIGSEGV => "SIGSEGV (invalid memory access)",
        libc::SIGABRT => "SIGABRT (abort, a failed assertion or an uncaught exception)",
        libc::SIGFPE => "SIGFPE (integer division by zero)",
        libc::SIGBUS => "SIGBUS (invalid memory access)",
        libc::SIGILL => "SIGILL (illegal instruction)",
        libc::SIGTRAP => "SIGTRAP",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        libc::SIGINT => "SIGINT",
        libc::SIGHUP => "SIGHUP",
        libc::SIGPIPE => "SIGPIPE",
        libc::SIGALRM => "SIGALRM",
        libc::SIGXFSZ => "SIGXFSZ (a file grew past the output limit)",
        _ => return format!("signal {signal}"),
    };
    name.into()
}
