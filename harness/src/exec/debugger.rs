//! Starts a program's debugger on the user's terminal, stopped at its first line, with an input ready for the program.

use super::process::environment;
use crate::build::{Artifact, Debugger, Executable, find_tool};
use crate::system::{files, ulimits};
use crate::task::{Io, Limits};
use anyhow::{Context, Result, bail, ensure};
use rustix::process::Resource;
use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

const PDB: &str = include_str!("../build/languages/python/debug.py");
/// The working folder has the input under this name, so that no path has to be quoted for a debugger.
const INPUT: &str = "harness-input";
/// Only this machine can attach, on a port that the JVM picks and prints.
const JDWP: &str = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum NativeDebugger {
    Gdb,
    Lldb,
}

pub struct DebugSession<'a> {
    pub artifact: &'a Artifact,
    pub input: &'a [u8],
    pub io: &'a Io,
    pub limits: Limits,
    /// Without one, the first that is installed is taken.
    pub native: Option<NativeDebugger>,
}

impl DebugSession<'_> {
    /// Returns when the user leaves the debugger.
    pub fn run(&self) -> Result<()> {
        let executable = &self.artifact.executable;
        let scratch =
            tempfile::Builder::new().prefix("harness-").tempdir().context("cannot make a temporary folder")?;
        let folder = scratch.path();
        files::write_atomically(&folder.join(INPUT), if self.io.input_file.is_some() { b"" } else { self.input })?;
        self.io.input_file.iter().try_for_each(|name| files::write_atomically(&folder.join(name), self.input))?;
        // A deep recursion must not crash here and nowhere else.
        ulimits::set(Resource::Stack, self.limits.memory);
        let mut debugger = match &executable.debugger {
            Some(Debugger::Native) => self.native(&executable.command)?,
            Some(Debugger::Python) => pdb(executable)?,
            Some(Debugger::Jvm { main_class }) => return self.jdb(main_class, folder),
            None => bail!("harness knows no debugger for {}", self.artifact.program),
        };
        debugger.current_dir(folder).status().context("cannot start the debugger").map(drop)
    }

    fn native(&self, program: &[OsString]) -> Result<Command> {
        let installed = || {
            [(NativeDebugger::Gdb, "gdb"), (NativeDebugger::Lldb, "lldb")]
                .into_iter()
                .find(|(_, name)| find_tool(name).is_ok())
        };
        let mut command;
        match self.native.or(installed().map(|(debugger, _)| debugger)).context("neither gdb nor lldb is installed")? {
            NativeDebugger::Gdb => {
                command = Command::new(find_tool("gdb")?);
                // With the redirection among its arguments, `run` starts it again on the same input.
                command.args(["-q", "-ex", &format!("set args < {INPUT}"), "-ex", "start"]);
            }
            NativeDebugger::Lldb => {
                command = Command::new(find_tool("lldb")?);
                let steps = [&format!("settings set target.input-path {INPUT}"), "breakpoint set --name main", "run"];
                command.args(steps.iter().flat_map(|step| ["--one-line", step])).arg("--");
            }
        }
        command.arg(&program[0]);
        Ok(command)
    }

    /// jdb would give the program its own terminal to read. So the program is started apart, and jdb attaches.
    fn jdb(&self, main_class: &str, folder: &Path) -> Result<()> {
        let Artifact { program, executable } = self.artifact;
        let java = Path::new(&executable.command[0]);
        let jdb = Some(java.with_file_name("jdb")).filter(|it| it.is_file()).map_or_else(|| find_tool("jdb"), Ok)?;
        let sizes = executable.virtual_machine.map(|machine| (machine.options)(self.limits, executable.java_stack_mib));
        let mut command = Command::new(java);
        command.arg(JDWP).args(sizes.unwrap_or_default()).args(&executable.command[1..]).current_dir(folder);
        command.env_clear().envs(environment::of(program.role));
        let mut jvm = command.stdin(File::open(folder.join(INPUT))?).stdout(Stdio::piped()).spawn()?;
        let mut output = BufReader::new(jvm.stdout.take().context("the JVM has no output")?);
        let attach = || {
            let mut greeting = String::new();
            output.read_line(&mut greeting)?;
            let port = greeting.split_whitespace().last().unwrap_or_default();
            ensure!(port.parse::<u16>().is_ok(), "the JVM does not wait for a debugger: {greeting}");
            std::fs::write(folder.join(".jdbrc"), format!("stop in {main_class}.main\n"))?;
            std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::stdout()));
            let mut jdb = Command::new(jdb);
            jdb.args(["-attach", &format!("127.0.0.1:{port}"), "-sourcepath"]).args(&executable.folder);
            jdb.current_dir(folder).status().context("cannot start jdb").map(drop)
        };
        let result = attach();
        let _ = jvm.kill();
        jvm.wait()?;
        result
    }
}

fn pdb(executable: &Executable) -> Result<Command> {
    let [python, flags @ .., script] = &executable.command[..] else { bail!("it has no script") };
    let mut command = Command::new(python);
    command.args(flags).args(["-c", PDB, INPUT]).arg(script).envs(executable.environment.iter().copied());
    Ok(command)
}
