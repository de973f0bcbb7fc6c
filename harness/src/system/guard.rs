//! Runs a tool, such as a compiler, under a guard: this binary, run again. When the harness lets go of the guard's
//! standard input, however that happens, the guard kills the tool with all that it started.

use super::platform::platform;
use super::{interrupt, tree};
use anyhow::Result;
use parking_lot::Mutex;
use std::ffi::OsString;
use std::io::{self, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};

/// This is the first argument of a guard. The command follows.
pub const MARK: &str = "--internal-guard";
/// These exit codes are a shell's.
const CANNOT_START: i32 = 127;
pub const KILLED_BY_SIGNAL: i32 = 128;

/// This is taken for good by whichever comes first: the tool's end, or the harness's.
static ENDING: Mutex<()> = Mutex::new(());

/// Works like `Command::output`, but gives up at Ctrl-C. The tool speaks English, since its words are read.
pub fn output(tool: &Command) -> Result<Output> {
    let mut guard = Command::new(std::env::current_exe()?);
    guard.arg(MARK).arg(tool.get_program()).args(tool.get_args()).env("LC_ALL", "C.UTF-8");
    for (name, value) in tool.get_envs() {
        match value {
            Some(value) => guard.env(name, value),
            None => guard.env_remove(name),
        };
    }
    if let Some(folder) = tool.get_current_dir() {
        guard.current_dir(folder);
    }
    let mut guard = guard.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let _lifeline = guard.stdin.take();
    Ok(interrupt::abandonable(move || guard.wait_with_output())??)
}

pub fn main(arguments: &[OsString]) -> io::Result<()> {
    let [program, rest @ ..] = arguments else { return Err(io::ErrorKind::InvalidInput.into()) };
    rustix::process::setsid()?;
    platform().adopt_orphans();
    // A killed compiler leaves its temporary files behind, so it gets a folder for them.
    let scratch = tempfile::Builder::new().prefix("harness-").tempdir().ok();
    let folder = scratch.as_ref().map(|scratch| scratch.path().to_owned());
    let tool =
        Command::new(program).args(rest).envs(folder.iter().map(|path| ("TMPDIR", path))).stdin(Stdio::null()).spawn();
    std::thread::spawn(move || {
        let _ = io::stdin().read(&mut [0]);
        let _ending = ENDING.lock();
        tree::end_everything(folder.as_deref())
    });
    let status = tool.and_then(|mut tool| tool.wait());
    let _ending = ENDING.lock();
    drop(scratch);
    std::process::exit(match status {
        Ok(status) => status.code().unwrap_or(KILLED_BY_SIGNAL + status.signal().unwrap_or(0)),
        Err(error) => {
            eprintln!("{error}");
            CANNOT_START
        }
    })
}
