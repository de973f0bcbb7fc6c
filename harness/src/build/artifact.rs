//! A program that is ready to start.

use super::cache;
use crate::task::{Function, Limits, MIB, Program};
use generators::Runtime;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const FUNCTION_COST: Duration = Duration::from_micros(10);
/// The JVM refuses a smaller heap, and a larger stack.
const LEAST_JAVA_HEAP_MIB: u64 = 8;
const MOST_JAVA_STACK_MIB: u64 = 1024;

pub struct Artifact {
    pub program: Program,
    pub form: Form,
}

pub enum Form {
    Function(Function),
    Executable(Executable),
}

#[derive(Default)]
pub struct Executable {
    pub command: Vec<OsString>,
    /// In the cache, if anything was built.
    pub folder: Option<PathBuf>,
    /// The commands that start these, where the program has them.
    pub resident: Option<Vec<OsString>>,
    pub fork_server: Option<Vec<OsString>>,
    pub environment: Vec<(&'static str, &'static str)>,
    /// About how long a trivial run takes without a resident, for the minimizer's budget.
    pub run_cost: Duration,
    pub allowance: Allowance,
    /// Files or folders, which are copied into the working folder before each run.
    pub working_files: Vec<PathBuf>,
    pub java_stack_mib: Option<u64>,
    pub errors_count_as_output: bool,
    /// How it was built otherwise than the user would expect, as the rest of a sentence about it.
    pub caveat: Option<String>,
    /// Also where a command only names it.
    pub source: Option<Box<SourceText>>,
}

#[derive(Clone)]
pub struct SourceText {
    pub path: PathBuf,
    pub runtime: Runtime,
    pub text: String,
    /// As opposed to PyPy, or to no Python at all.
    #[allow(dead_code)]
    pub is_under_cpython: bool,
}

/// What a runtime adds to a program's own use, and judges therefore do not count.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Allowance {
    #[default]
    None,
    /// The heap gets the limit; the JVM's own tables and code come on top.
    Java,
    /// Shadow memory, a quarantine of freed blocks, and a check on every access.
    Sanitizers,
    /// A checked build is held to no limit of the problem's. Its memory is bounded only to spare the machine.
    Checks,
}

impl Artifact {
    pub fn run_cost(&self) -> Duration {
        match &self.form {
            Form::Function(_) => FUNCTION_COST,
            Form::Executable(executable) => executable.run_cost,
        }
    }

    /// Whether what was built is still there.
    pub fn is_whole(&self) -> bool {
        self.folder().is_none_or(cache::is_whole)
    }

    pub fn folder(&self) -> Option<&Path> {
        if let Form::Executable(executable) = &self.form { executable.folder.as_deref() } else { None }
    }

    pub fn source(&self) -> Option<&SourceText> {
        if let Form::Executable(executable) = &self.form { executable.source.as_deref() } else { None }
    }

    pub fn caveat(&self) -> Option<String> {
        let Form::Executable(Executable { caveat: Some(caveat), .. }) = &self.form else { return None };
        Some(format!("{} {caveat}", self.program))
    }

    pub fn has_resident(&self) -> bool {
        matches!(&self.form, Form::Executable(Executable { resident: Some(_), .. }))
    }

    pub fn has_fork_server(&self) -> bool {
        matches!(&self.form, Form::Executable(Executable { fork_server: Some(_), .. }))
    }
}

impl Allowance {
    /// The limits of the whole process, where `limits` are the program's own.
    pub fn added_to(self, limits: Limits) -> Limits {
        match self {
            Allowance::None => limits,
            Allowance::Java => Limits { memory: limits.memory * 9 / 8 + 96 * MIB, ..limits },
            Allowance::Sanitizers => Limits { memory: 3 * limits.memory + 512 * MIB, time: 4 * limits.time, ..limits },
            Allowance::Checks => Limits {
                memory: 4 * limits.memory + 2048 * MIB,
                time: 8 * limits.time + Duration::from_secs(1),
                ..limits
            },
        }
    }
}

impl Executable {
    /// Options that go right after the command's first word: Java sizes its own heap and stack.
    pub fn options(&self, limits: Limits) -> Vec<OsString> {
        if self.allowance != Allowance::Java {
            return Vec::new();
        }
        let mib = (limits.memory / MIB).max(LEAST_JAVA_HEAP_MIB);
        let stack = self.java_stack_mib.unwrap_or(mib).clamp(1, MOST_JAVA_STACK_MIB);
        vec![format!("-Xmx{mib}m").into(), format!("-Xss{stack}m").into()]
    }
}
