//! Finds and runs compilers, and tells a source's fault from the machine's.

use super::cache::{self, Key};
use crate::system::platform::platform;
use crate::system::{guard, ulimits};
use anyhow::{Context, Result, bail, ensure};
use std::fmt;
use std::path::{PathBuf, absolute};
use std::process::{Command, Output};

/// From here on a shell's exit codes mean that a command could not start, or was killed.
const FIRST_SHELL_CODE: i32 = 126;

const MACHINE_FAULTS: [&str; 3] = ["No space left on device", "Disk quota exceeded", "Killed signal terminated"];

/// Holds the compiler's complaint about a source file.
#[derive(Debug)]
pub struct DoesNotCompile(pub String);

impl fmt::Display for DoesNotCompile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.0.trim_end())
    }
}

impl std::error::Error for DoesNotCompile {}

pub fn find_tool(name: &str) -> Result<PathBuf> {
    Ok(absolute(which::which(name).ok().with_context(|| format!("there is no file or installed command `{name}`"))?)?)
}

/// Runs a compiler, and returns what it printed.
pub fn compile(command: &mut Command) -> Result<Vec<u8>> {
    Ok(output(command)?.stdout)
}

/// Does the same, and also gives its warnings.
pub fn output(command: &mut Command) -> Result<Output> {
    let name = command.get_program().display().to_string();
    let done = guard::output(command).with_context(|| format!("cannot start `{name}`"))?;
    if done.status.success() {
        return Ok(done);
    }
    let said = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
    let was_too_large = done.status.code() == Some(guard::KILLED_BY_SIGNAL + libc::SIGXFSZ);
    ensure!(!was_too_large, "`{name}` was killed by SIGXFSZ");
    let machine_at_fault =
        MACHINE_FAULTS.iter().any(|sign| said.contains(sign)) || ulimits::file_size_note(&said).is_some();
    ensure!(
        matches!(done.status.code(), Some(..FIRST_SHELL_CODE)) && !machine_at_fault,
        "`{name}` could not do its work ({})\n{said}",
        done.status
    );
    bail!(DoesNotCompile(said))
}

/// Compiles the first of some shims with `cc`, and gives the object. The others lie beside it.
pub fn c_object(shims: &[(&str, &str)], flags: &[&str]) -> Result<PathBuf> {
    let flags = &[flags, &[platform().abilities().define_for_shims()]].concat();
    let key = Key::new("object").tool("cc")?.shims(shims).bytes(flags.join(" ").as_bytes());
    let folder = cache::entry(key, &|folder| {
        cache::write_all(folder, shims)?;
        compile(Command::new("cc").args(flags).args(["-c", shims[0].0, "-o", "shim.o"]).current_dir(folder))?;
        Ok(Vec::new())
    })?;
    Ok(folder.join("shim.o"))
}

/// Says whether the compiler took the source. A fault of the machine stays an error, so that it is never cached as a
/// no.
pub fn succeeds(compiled: Result<Vec<u8>>) -> Result<bool> {
    match compiled {
        Err(error) if !error.is::<DoesNotCompile>() => Err(error),
        compiled => Ok(compiled.is_ok()),
    }
}
