//! A folder to work in, and the binary's results.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_harness");
pub const PORTABLE_SWITCH: &str = "HARNESS_PORTABLE";
pub const CRATE: &str = env!("CARGO_MANIFEST_DIR");

pub(crate) use crate::needs::needs;

pub fn is_portable() -> bool {
    !cfg!(target_os = "linux") || std::env::var_os(PORTABLE_SWITCH).is_some_and(|value| value == "1")
}

/// Skips a test of something that the portable path does without, and says so.
macro_rules! needs_linux {
    () => {
        if is_portable() {
            let _ = std::io::Write::write_all(&mut std::io::stderr(), b"skipped: needs Linux's own path\n");
            return;
        }
    };
}
pub(crate) use needs_linux;

/// This folder has a `python3` with no packages and no version manager in front of it, either of which can make a start
/// several times as long. Some systems have no `venv`, and there the usual `python3` is found further along the path.
static BARE_PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bare-python");
    let _ = Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&folder).output();
    folder.join("bin")
});

pub struct Sandbox {
    folder: tempfile::TempDir,
    state: tempfile::TempDir,
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    /// It has the example programs under `examples`, and a folder of its own for temporary files.
    pub fn new() -> Sandbox {
        let sandbox = Sandbox { folder: tempfile::tempdir().unwrap(), state: tempfile::tempdir().unwrap() };
        std::os::unix::fs::symlink(Path::new(CRATE).join("examples"), sandbox.path("examples")).unwrap();
        std::fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Sandbox {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn program(&self, name: &str) -> Command {
        let folders = [Path::new(BINARY).parent().unwrap(), &*BARE_PYTHON].map(Path::display);
        let path = format!("{}:{}:{}", folders[0], folders[1], std::env::var("PATH").unwrap());
        let mut command = Command::new(name);
        command.current_dir(self.folder.path()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env("HARNESS_CACHE_DIR", env!("CARGO_TARGET_TMPDIR")).env("TMPDIR", self.path("tmp")).env("PATH", path);
        command
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_STATE_HOME", self.state.path())
            // It would add seconds to every failure. The tests of repairs ask for it.
            .env("HARNESS_REPAIR", "0")
            .env_remove("HARNESS_CONFIG")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    pub fn shell(&self, script: &str) -> Ran {
        self.program("sh").args(["-c", script]).output().unwrap().into()
    }

    /// One test through `judge`, and its result.
    pub fn verdict(&self, solution: &str, flags: &str, input: &str, answer: &str) -> Value {
        self.write("one/1.in", input).write("one/1.out", answer);
        let solution = shlex::try_quote(solution).unwrap();
        self.run(&format!("judge --tests one --solution {solution} {flags} --json")).json()["solutions"][0]["tests"][0]
            .clone()
    }

    /// The input that a `--json` run saved, as its tokens on one line.
    pub fn found(&self, ran: &Ran) -> String {
        let failure = ran.exits(1).json()["failure"].clone();
        self.read(failure["input"].as_str().unwrap()).split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).expect("harness prints only text");
        Ran { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(&self, code: i32) -> &Ran {
        assert_eq!(self.code, code, "\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(&self, words: &str) -> &Ran {
        assert!(self.out.contains(words), "no {words:?} in\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn complains(&self, words: &str) -> &Ran {
        assert!(self.err.contains(words), "no {words:?} in\n{}", self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}:\n{}{}", self.out, self.err))
    }
}

/// A command that is under way. Both of its streams go to one log.
pub struct Running {
    pub child: std::process::Child,
    log: tempfile::NamedTempFile,
}

impl Running {
    pub fn start(command: &mut Command) -> Running {
        let log = tempfile::NamedTempFile::new().unwrap();
        let stream = || log.as_file().try_clone().unwrap();
        Running { child: command.stdout(stream()).stderr(stream()).spawn().unwrap(), log }
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.log).unwrap()).into_owned()
    }

    #[track_caller]
    pub fn shows(&self, words: &str) {
        eventually(words, || self.log().contains(words));
    }

    /// Waits for its end. The log is given as its output.
    pub fn end(mut self) -> Ran {
        let code = self.child.wait().unwrap().code().unwrap_or(-1);
        Ran { code, out: self.log(), err: String::new() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// Waits for something that another process does.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn signal(child: &std::process::Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}
