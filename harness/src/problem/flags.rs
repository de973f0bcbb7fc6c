//! A problem from the command line: a name or a folder, flags that stand in for one, or both.

use super::{Checker, FILE_NAME, Problem, Subtask, builtin, folder};
use crate::build::Toolchain;
use crate::system::files;
use crate::task::compare::Comparison;
use crate::task::{MIB, Program, Role};
use anyhow::{Result, anyhow, bail, ensure};
use generators::{Described, Model};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

#[derive(clap::Args, Clone, Default)]
pub struct ProblemArgs {
    /// maze, dogs, procesor, or a folder with problem.toml
    pub problem: Option<String>,

    /// The input's description, or a file that holds it
    #[arg(long, value_name = "DESCRIPTION", help_heading = "Your own problem", allow_hyphen_values = true)]
    pub input: Option<String>,
    /// A generator; it gets a seed as its argument
    #[arg(long = "gen", value_name = "PROG", help_heading = "Your own problem")]
    pub generator: Option<String>,
    /// A slow solution that is surely right
    #[arg(long, value_name = "PROG", help_heading = "Your own problem")]
    pub brute: Option<String>,
    /// lines (the default), tokens, exact, ignore-case, floats, floats:1e-9, or a testlib-style checker
    #[arg(long, value_name = "PROG", help_heading = "Your own problem")]
    pub checker: Option<String>,
    /// Reads an input, and exits with 0 if it is valid
    #[arg(long, value_name = "PROG", help_heading = "Your own problem")]
    pub validator: Option<String>,

    /// CPU time for one run [default: the problem's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Running programs")]
    pub time_limit: Option<Duration>,
    /// Resident memory for one run [default: the problem's, or 256]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Running programs")]
    pub memory_limit: Option<u32>,
    /// Standard output for one run [default: 64]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..=1024), help_heading = "Running programs")]
    pub output_limit: Option<u32>,
    /// How long the brute may take on one input [default: the time limit, and at least 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Running programs")]
    pub brute_time_limit: Option<Duration>,
    /// Build the solution with the address and undefined-behaviour checks
    #[arg(long, help_heading = "Running programs")]
    pub sanitize: bool,
    /// Compilers, flags and further languages [default: ~/.config/harness/config.toml]
    #[arg(
        long,
        value_name = "FILE",
        env = "HARNESS_CONFIG",
        hide_env_values = true,
        help_heading = "Running programs"
    )]
    pub config: Option<PathBuf>,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= 1e7 => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds above 0, such as 2 or 0.5".into()),
    }
}

impl ProblemArgs {
    pub fn named(name: &str) -> ProblemArgs {
        ProblemArgs {
            problem: Some(name.into()),
            config: std::env::var_os("HARNESS_CONFIG").map(Into::into),
            ..ProblemArgs::default()
        }
    }

    pub fn names_a_problem(word: &str) -> bool {
        builtin::ALL.iter().any(|problem| problem.name == word)
            || Path::new(word).is_dir()
            || Path::new(word).ends_with(FILE_NAME)
    }

    pub fn load(&self) -> Result<Problem> {
        let problem = self.load_or_blank()?;
        ensure!(
            !problem.key.is_empty(),
            "name a problem (maze, dogs, procesor or a folder), or describe one with --input or --gen"
        );
        Ok(problem)
    }

    /// For a command that needs only limits and a checker, which have defaults.
    pub fn load_or_blank(&self) -> Result<Problem> {
        let toolchain = Arc::new(Toolchain::load(self.config.as_deref(), self.sanitize)?);
        let here = Path::new("");
        let mut problem = match &self.problem {
            Some(name) => by_name(name, &toolchain)?,
            None => Problem::blank("", &toolchain),
        };
        let program = |role, name: &Option<String>| name.as_ref().map(|name| Program::named(role, name, here));
        if let Some(input) = &self.input {
            ensure!(
                self.problem.is_none() || problem.model.is_none(),
                "`{}` has its own input; leave out --input",
                problem.key
            );
            problem.model = Some(described(input, here, &problem.subtasks)?);
        }
        if let Some(generator) = program(Role::Generator, &self.generator) {
            problem.generators = vec![generator];
        }
        if let Some(brute) = program(Role::Brute, &self.brute) {
            (problem.brute, problem.trusted, problem.is_from_flags) = (Some(brute), None, true);
        }
        problem.validator = program(Role::Validator, &self.validator).or(problem.validator);
        if let Some(name) = &self.checker {
            problem.checker = checker(name, here)?;
        }
        problem.limits.time = self.time_limit.unwrap_or(problem.limits.time);
        problem.limits.memory = self.memory_limit.map_or(problem.limits.memory, |limit| u64::from(limit) * MIB);
        problem.limits.output = self.output_limit.map_or(problem.limits.output, |limit| u64::from(limit) * MIB);
        problem.brute_time = self.brute_time_limit;
        if self.problem.is_none() {
            (problem.key, problem.title, problem.is_from_flags) =
                (self.key(&problem)?, "Untitled problem".into(), true);
        }
        Ok(problem)
    }

    /// The same description, however it is spaced, or the same generator, finds its corpus again.
    fn key(&self, problem: &Problem) -> Result<String> {
        let program = [
            ("gen", &self.generator),
            ("validator", &self.validator),
            ("brute", &self.brute),
            ("checker", &self.checker),
        ];
        let (kind, identity) =
            match (&problem.model, program.into_iter().find_map(|(kind, name)| Some((kind, name.as_ref()?)))) {
                (Some(model), _) => {
                    let lines =
                        model.summary().split(['\n', ';']).map(|line| line.split_whitespace().collect::<String>());
                    (
                        "input",
                        lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect::<Vec<_>>().join(";"),
                    )
                }
                (None, Some((kind, name))) => {
                    let (path, here) = (std::path::absolute(name)?, std::env::current_dir()?);
                    (kind, path.strip_prefix(here).unwrap_or(&path).display().to_string())
                }
                (None, None) => return Ok(String::new()),
            };
        Ok(format!("{kind}-{}", &files::sha256(identity.as_bytes())[..8]))
    }

    /// The words that name the same problem in another command.
    pub fn words(&self) -> Vec<String> {
        let seconds = |limit: Option<Duration>| limit.map(|limit| limit.as_secs_f64().to_string());
        let flags = [
            ("--input", self.input.clone()),
            ("--gen", self.generator.clone()),
            ("--brute", self.brute.clone()),
            ("--checker", self.checker.clone()),
            ("--validator", self.validator.clone()),
            ("--time-limit", seconds(self.time_limit)),
            ("--memory-limit", self.memory_limit.map(|limit| limit.to_string())),
            ("--output-limit", self.output_limit.map(|limit| limit.to_string())),
            ("--brute-time-limit", seconds(self.brute_time_limit)),
            ("--config", self.config.as_ref().map(|path| path.display().to_string())),
        ];
        let given = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_string(), value?])).flatten();
        self.problem.clone().into_iter().chain(given).chain(self.sanitize.then(|| "--sanitize".into())).collect()
    }
}

fn by_name(name: &str, toolchain: &Arc<Toolchain>) -> Result<Problem> {
    let path = Path::new(name);
    match builtin::ALL.iter().find(|problem| problem.name == name) {
        Some(problem) => Ok(problem.problem(toolchain)),
        None if path.join(FILE_NAME).exists() => folder::load(path, toolchain),
        None if path.ends_with(FILE_NAME) => folder::load(&Path::new(".").join(path).with_file_name(""), toolchain),
        None if path.is_dir() => bail!("the folder `{name}` has no {FILE_NAME}; `harness new DIR` writes one"),
        None => Err(super::unknown("problem or folder", name, &builtin::ALL.map(|problem| problem.name))),
    }
}

/// `input` is the description itself, or the name of a file that holds it.
pub(super) fn described(input: &str, base: &Path, subtasks: &[Subtask]) -> Result<Arc<dyn Model>> {
    let conditions: Vec<&str> = subtasks.iter().map(|subtask| subtask.condition.as_str()).collect();
    let path = base.join(input);
    let looks_like_a_file =
        input.contains(['.', '/']) && !input.contains([':', ' ', '\n', '(', '"']) && !input.contains("..");
    if path.exists() && !path.is_dir() || looks_like_a_file {
        let model =
            Described::new(&files::read_text(&path)?, &conditions).map_err(|error| anyhow!("{input}: {error}"))?;
        return Ok(Arc::new(model));
    }
    Ok(Arc::new(Described::new(input, &conditions)?))
}

pub(super) fn checker(name: &str, base: &Path) -> Result<Checker> {
    let comparisons = ["lines", "tokens", "exact", "ignore-case", "floats"];
    match Comparison::named(name) {
        Some(comparison) => Ok(Checker::Compare(comparison.map_err(|error| anyhow!(error))?)),
        None if !name.contains(['.', '/', ' ']) && !base.join(name).exists() && which::which(name).is_err() => {
            Err(super::unknown("comparison or checker", name, &comparisons))
        }
        None => Ok(Checker::Program(Program::named(Role::Checker, name, base))),
    }
}
