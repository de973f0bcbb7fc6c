//! A program turns input into an outcome, whether it is a function in this process or a user's file.

mod cache;
mod command;
mod config;
mod java;
mod native;
mod python;
mod runner;

pub use cache::keep_file;
pub use config::Toolchain;
pub use native::static_build;
pub use runner::{Mode, Runner};

use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// `None` is a refusal: the input is unusable, or more than it can afford.
pub type Function = fn(&[u8]) -> Option<Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Solution,
    Trusted,
    Brute,
    Generator,
    Checker,
    Validator,
}

pub struct Program {
    id: usize,
    pub role: Role,
    /// As the user wrote it.
    pub name: String,
    body: Body,
}

enum Body {
    Function(Function),
    File { base: PathBuf, toolchain: Arc<Toolchain>, built: OnceLock<Executable> },
}

/// A program that is ready to start.
#[derive(Default)]
struct Executable {
    command: Vec<OsString>,
    /// The command that starts it as a fork server, and the runs after which that is restarted.
    server: Option<(Vec<OsString>, u32)>,
    environment: Vec<(&'static str, &'static str)>,
    /// About how many microseconds a trivial run takes, for the minimizer's budget.
    run_cost: u64,
    allowance: Allowance,
}

/// What a runtime adds to a program's own use, and judges therefore do not count.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Allowance {
    #[default]
    None,
    Java,
    Sanitizers,
}

/// The compiler's complaint about a source file.
#[derive(Debug)]
pub struct DoesNotCompile(pub String);

/// Marks an error as the solution's own failure to compile.
#[derive(Debug)]
pub struct SolutionDoesNotCompile(String);

impl std::fmt::Display for DoesNotCompile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\n{}", self.0.trim_end())
    }
}

impl std::error::Error for DoesNotCompile {}

impl std::fmt::Display for SolutionDoesNotCompile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} does not compile", self.0)
    }
}

impl std::fmt::Display for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let role = ["solution", "trusted solution", "brute", "generator", "checker", "validator"][self.role as usize];
        match self.body {
            Body::Function(_) => write!(f, "the built-in {}", self.name),
            Body::File { .. } => write!(f, "the {role} `{}`", self.name),
        }
    }
}

impl Program {
    fn new(role: Role, name: &str, body: Body) -> Program {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        Program { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), role, name: name.into(), body }
    }

    pub fn function(role: Role, name: &str, function: Function) -> Program {
        Program::new(role, name, Body::Function(function))
    }

    /// A source file, an executable or a command line, with relative paths taken from `base`.
    pub fn named(role: Role, name: &str, base: &Path, toolchain: &Arc<Toolchain>) -> Program {
        Program::new(
            role,
            name,
            Body::File { base: base.into(), toolchain: Arc::clone(toolchain), built: OnceLock::new() },
        )
    }

    pub fn as_function(&self) -> Option<Function> {
        if let Body::Function(function) = self.body { Some(function) } else { None }
    }

    /// The source file, if the program is just that.
    pub fn source(&self) -> Option<PathBuf> {
        let Body::File { base, toolchain, .. } = &self.body else { return None };
        Some(base.join(&self.name)).filter(|path| path.is_file() && toolchain.language_of(path).is_some())
    }

    pub fn run_cost(&self) -> u64 {
        self.executable().ok().flatten().map_or(10, |executable| executable.run_cost)
    }

    /// Builds it on first use. `None` for a function.
    fn executable(&self) -> Result<Option<&Executable>> {
        let Body::File { base, toolchain, built } = &self.body else { return Ok(None) };
        if built.get().is_none() {
            let sanitize = toolchain.sanitize && self.role == Role::Solution;
            let executable = command::resolve(&self.name, base, toolchain, sanitize);
            crate::system::interrupt::check()?;
            let _ = built.set(executable.map_err(|error| match (error.is::<DoesNotCompile>(), self.role) {
                (true, Role::Solution) => error.context(SolutionDoesNotCompile(self.to_string())),
                (true, _) => error.context(format!("{self} does not compile")),
                (false, _) => error.context(format!("cannot run {self}")),
            })?);
        }
        Ok(built.get())
    }
}

/// Builds programs side by side. A trusted program's fault is reported before the solution's.
pub fn build_all<'p>(programs: impl IntoIterator<Item = &'p Program>, jobs: usize) -> Result<()> {
    let mut programs: Vec<&Program> = programs.into_iter().filter(|program| program.as_function().is_none()).collect();
    programs.sort_by_key(|program| program.role == Role::Solution);
    for batch in programs.chunks(2 * jobs) {
        std::thread::scope(|scope| {
            let builds: Vec<_> = batch.iter().map(|program| scope.spawn(|| program.executable().map(drop))).collect();
            builds.into_iter().try_for_each(|build| build.join().ok().context("a build panicked")?)
        })?;
    }
    Ok(())
}
