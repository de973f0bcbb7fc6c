//! One worker's sessions, started as they are needed.

use super::{Allowance, Executable, Program, Role};
use crate::process::{Launch, Session};
use crate::task::{Ending, Limits, MIB, Run};
use anyhow::{Context, Result};
use std::collections::hash_map::{Entry, HashMap};
use std::ffi::OsString;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// From a fork server, where the program has one.
    Forked,
    Fresh,
}

/// A checker's three arguments, in testlib's order.
const CHECKER_FILES: [&str; 3] = ["input", "output", "answer"];

#[derive(Default)]
pub struct Runner {
    /// By program, mode, and the limits that a session cannot change.
    sessions: HashMap<(usize, Mode, u64, u64), Session>,
}

impl Runner {
    pub fn run(&mut self, program: &Program, mode: Mode, input: &[u8], limits: Limits) -> Result<Run> {
        let Some(function) = program.as_function() else { return self.start(program, mode, input, None, &[], limits) };
        let (ending, output) = match std::panic::catch_unwind(|| function(input)) {
            Ok(Some(output)) => (Ending::Exit(0), output),
            Ok(None) if program.role == Role::Brute => (Ending::OutOfTime, Vec::new()),
            Ok(None) | Err(_) => (Ending::Exit(1), Vec::new()),
        };
        Ok(Run { ending, output, errors: Vec::new(), cpu: Duration::ZERO, memory: 0 })
    }

    pub fn generate(&mut self, generator: &Program, mode: Mode, seed: u32, limits: Limits) -> Result<Run> {
        self.start(generator, mode, b"", Some(seed), &[], limits)
    }

    /// `files` are the input, the output and the answer.
    pub fn check(&mut self, checker: &Program, mode: Mode, files: [&[u8]; 3], limits: Limits) -> Result<Run> {
        self.start(checker, mode, b"", None, &files, limits)
    }

    fn start(
        &mut self,
        program: &Program,
        mode: Mode,
        input: &[u8],
        seed: Option<u32>,
        files: &[&[u8]],
        limits: Limits,
    ) -> Result<Run> {
        let executable = program.executable()?.context("a built-in program takes no arguments")?;
        let server = executable.server.as_ref().filter(|_| mode == Mode::Forked);
        let key = (program.id, if server.is_some() { Mode::Forked } else { Mode::Fresh }, limits.memory, limits.output);
        let allowed = executable.allowed(limits);
        let mut session = match self.sessions.entry(key) {
            Entry::Occupied(open) => open.remove(),
            Entry::Vacant(_) => {
                let mut command =
                    executable.with_limits(server.map_or(&executable.command, |(command, _)| command), limits);
                // A fork server cannot add an argument, so it starts with one to overwrite.
                command.extend(server.and(seed).map(|_| "1".into()));
                let (environment, files) = (&executable.environment, &CHECKER_FILES[..files.len()]);
                Session::start(
                    &Launch { command: &command, environment, forks: server.map(|(_, runs)| *runs), files },
                    allowed,
                )?
            }
        };
        for (name, bytes) in CHECKER_FILES.iter().zip(files) {
            // A new file each time: truncating one makes some file systems write it to the disk.
            let _ = std::fs::remove_file(session.folder().join(name));
            std::fs::write(session.folder().join(name), bytes).context("cannot write a checker's file")?;
        }
        let mut run = session.run(input, seed, allowed).with_context(|| format!("cannot run {program}"))?;
        if session.is_open() {
            self.sessions.insert(key, session);
        }
        if executable.allowance == Allowance::Java
            && !run.finished()
            && run.complained_of(&["java.lang.OutOfMemoryError"])
        {
            run.ending = Ending::OutOfMemory;
        }
        Ok(run)
    }
}

impl Executable {
    fn allowed(&self, limits: Limits) -> Limits {
        match self.allowance {
            Allowance::None => limits,
            Allowance::Java => Limits { memory: limits.memory * 9 / 8 + 96 * MIB, ..limits },
            Allowance::Sanitizers => Limits { memory: 3 * limits.memory + 512 * MIB, time: 4 * limits.time, ..limits },
        }
    }

    /// Java sizes its own heap and stack.
    fn with_limits(&self, command: &[OsString], limits: Limits) -> Vec<OsString> {
        let mut command = command.to_vec();
        if self.allowance == Allowance::Java {
            let mib = (limits.memory / MIB).max(8);
            command.splice(1..1, [format!("-Xmx{mib}m").into(), format!("-Xss{}m", mib.min(1024)).into()]);
        }
        command
    }
}
