//! A program that is ready to start.

use super::cache;
use super::servers::SharedResident;
use super::snapshot::Snapshot;
use super::warnings::Warning;
use crate::task::{Limits, Program, Tracing};
use anyhow::Result;
use generators::Runtime;
use generators::steer::Constants;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// A resident's run takes about this part of a fork or a new process, and in any language no more than that.
const RESIDENT_ONE_IN: u32 = 10;
const MOST_RESIDENT_COST: Duration = Duration::from_millis(1);
const NATIVE_STEP_COST: Duration = Duration::from_nanos(5);

pub struct Artifact {
    pub program: Program,
    /// A built-in function has one with no command.
    pub executable: Executable,
}

#[derive(Default)]
pub struct Executable {
    pub command: Vec<OsString>,
    /// The folder lies in the cache, if anything was built.
    pub folder: Option<PathBuf>,
    /// These commands start the program's servers, where it has them.
    pub resident: Option<Vec<OsString>>,
    pub fork_server: Option<Vec<OsString>>,
    /// This has to be built before the resident's command is started.
    pub shared_resident: Option<SharedResident>,
    pub environment: Vec<(&'static str, &'static str)>,
    /// A trivial run takes about this long without a resident. The minimizer's budget goes by it.
    pub run_cost: Duration,
    /// A step that a traced copy counts takes about this long.
    pub step_cost: Duration,
    /// Adds to a program's limits what its runtime uses, which judges do not count.
    pub allowance: Option<fn(Limits) -> Limits>,
    pub virtual_machine: Option<VirtualMachine>,
    /// These files or folders are copied into the working folder before each run.
    pub working_files: Vec<PathBuf>,
    pub java_stack_mib: Option<u64>,
    pub errors_count_as_output: bool,
    /// The caveat completes a sentence about a program that was built otherwise than the user would expect.
    pub caveat: Option<String>,
    /// A checked build has only the checks that need no library.
    pub lacks_sanitizers: bool,
    /// This flag chose the standard of its language, beyond the usual flags. A script has its interpreter here.
    pub standard: Option<String>,
    /// A program has a snapshot if each run reads the user's files anew.
    pub snapshot: Option<Arc<Snapshot>>,
    /// A traced copy's places hold their lines above this many bits. Without it they are addresses in the binary.
    pub line_shift: Option<u32>,
    /// The source is known also where a command only names it.
    pub source: Option<SourceText>,
    pub debugger: Option<Debugger>,
}

pub enum Debugger {
    Native,
    Python,
    Jvm { main_class: String },
}

/// This is the work that a trivial run counts for, and each traced step. It is the same on every machine.
#[derive(Clone, Copy, Default)]
pub struct Price {
    pub run: Duration,
    pub step: Duration,
}

#[derive(Clone)]
pub struct SourceText {
    pub path: PathBuf,
    pub runtime: Runtime,
    pub text: String,
    /// This is false under PyPy, and under no Python at all.
    pub is_under_cpython: bool,
    /// Its language can make these instrumented copies.
    pub tracings: &'static [Tracing],
    /// A rewritten copy takes this as its variant, so that it is built in the same standard.
    pub standard: Option<String>,
    pub warnings: Vec<Warning>,
}

impl SourceText {
    /// Gives its program in a form whose rewritten copies are built as the program was.
    pub fn template(&self, program: &Program) -> Program {
        Program { variant: self.standard.clone().or(program.variant.clone()), ..program.clone() }
    }

    /// Gives the path that the user knows it by, also once it is built from a copy.
    pub fn name_for(&self, program: &Program) -> String {
        program.path().filter(|path| path.is_file()).unwrap_or(self.path.clone()).display().to_string()
    }

    pub fn add_constants_to(&self, constants: &mut Constants) {
        constants.read(&self.text, self.runtime == Runtime::Python);
    }

    /// Says whether it may have an array that is shorter than a count can get. Python's lists grow.
    pub fn may_have_an_array_below(&self, count: i128) -> bool {
        let mut constants = Constants::default();
        self.add_constants_to(&mut constants);
        self.runtime != Runtime::Python && constants.has_a_number_below(count)
    }
}

/// A virtual machine sizes its own heap and stack, and its resident makes the runs in its own process.
#[derive(Clone, Copy)]
pub struct VirtualMachine {
    /// Gives the options that go right after the command's first word, from the limits and a stack's size in MiB.
    pub options: fn(Limits, Option<u64>) -> Vec<OsString>,
    /// It throws this exception when its heap is full.
    pub out_of_memory: &'static str,
}

impl Artifact {
    /// Says whether what was built is still there.
    pub fn is_whole(&self) -> bool {
        self.executable.folder.as_deref().is_none_or(cache::is_whole)
    }

    /// Says whether it runs from a copy, since one of its files was saved.
    pub fn is_mirrored(&self) -> bool {
        self.executable.snapshot.as_deref().is_some_and(Snapshot::is_mirrored)
    }

    /// Looks at the files, and says whether it runs from a copy now.
    pub fn mirror_if_changed(&self) -> Result<bool> {
        self.executable.snapshot.as_deref().map_or(Ok(false), Snapshot::mirror_if_changed)
    }
}

impl Executable {
    /// Starts a binary that lies in its build's folder.
    pub fn binary(path: PathBuf, run_cost: Duration) -> Executable {
        let folder = path.parent().map(Into::into);
        Executable {
            command: vec![path.into()],
            folder,
            run_cost,
            step_cost: NATIVE_STEP_COST,
            debugger: Some(Debugger::Native),
            ..Executable::default()
        }
    }

    pub fn price(&self) -> Price {
        let when_resident = (self.run_cost / RESIDENT_ONE_IN).min(MOST_RESIDENT_COST);
        Price { run: if self.resident.is_some() { when_resident } else { self.run_cost }, step: self.step_cost }
    }

    /// Gives one of its commands, as it is to be started now.
    pub fn as_it_was(&self, command: &[OsString]) -> Vec<OsString> {
        let placed = |word: &OsString| match &self.snapshot {
            Some(snapshot) if snapshot.is_mirrored() && names_a_file_of(snapshot, word) => {
                snapshot.place_of(word.as_ref()).into()
            }
            _ => word.clone(),
        };
        command.iter().map(placed).collect()
    }

    /// Gives the limits of the whole process, where `limits` are the program's own.
    pub fn process_limits(&self, limits: Limits) -> Limits {
        self.allowance.map_or(limits, |added_to| added_to(limits))
    }
}

pub(super) fn names_a_file_of(snapshot: &Snapshot, word: &OsString) -> bool {
    Path::new(word).is_absolute() && snapshot.covers(word.as_ref())
}
