//! A problem: an input model, trusted programs, a checker, limits, subtasks and a test plan. A built-in problem,
//! a folder and a handful of flags all build this one value.

pub mod builtin;
mod dogs;
mod flags;
mod folder;
mod maze;
mod procesor;

pub use flags::{ProblemArgs, seconds};
pub use folder::FILE_NAME;

use crate::build::Toolchain;
use crate::task::compare::Comparison;
use crate::task::{Expectation, Limits, MIB, Program};
use anyhow::{Result, anyhow, ensure};
use generators::{Model, Rules, Size};
use std::sync::Arc;
use std::time::Duration;

pub struct Problem {
    /// Names its folder in the corpus.
    pub key: String,
    pub title: String,
    pub statement: String,
    pub model: Option<Arc<dyn Model>>,
    pub is_built_in: bool,
    /// Whether its answers may change from call to call, as they do when flags name the brute.
    pub is_from_flags: bool,
    /// Where there are any, these draw the cases, and the model only checks and minimizes them.
    pub generators: Vec<Program>,
    pub trusted: Option<Program>,
    /// A right solution to ship to a judge, as a file name and its text.
    pub shipped_solution: Option<(&'static str, &'static str)>,
    pub brute: Option<Program>,
    pub validator: Option<Program>,
    pub checker: Checker,
    pub limits: Limits,
    pub brute_time: Option<Duration>,
    pub samples: Vec<Sample>,
    pub subtasks: Vec<Subtask>,
    /// Empty if the problem has no plan of its own.
    pub plan: Vec<Planned>,
    pub solutions: Vec<(Program, Vec<Expectation>)>,
    pub toolchain: Arc<Toolchain>,
}

pub enum Checker {
    Compare(Comparison),
    Program(Program),
}

pub struct Sample {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

pub struct Subtask {
    pub points: u32,
    /// Empty where there are no more limits.
    pub condition: String,
}

/// One line of a test plan.
pub struct Planned {
    pub subtask: usize,
    pub source: TestSource,
    pub count: u64,
}

pub enum TestSource {
    Family(String, Size),
    Generator(Program),
    File(Sample),
}

impl Problem {
    fn blank(key: &str, toolchain: &Arc<Toolchain>) -> Problem {
        Problem {
            key: key.into(),
            title: key.into(),
            statement: String::new(),
            model: None,
            is_built_in: false,
            is_from_flags: false,
            generators: Vec::new(),
            trusted: None,
            shipped_solution: None,
            brute: None,
            validator: None,
            checker: Checker::Compare(Comparison::Lines),
            limits: Limits { time: Duration::from_secs(2), memory: 256 * MIB, output: 64 * MIB },
            brute_time: None,
            samples: Vec::new(),
            subtasks: vec![Subtask { points: 100, condition: String::new() }],
            plan: Vec::new(),
            solutions: Vec::new(),
            toolchain: Arc::clone(toolchain),
        }
    }

    /// The program whose answers count.
    pub fn reference(&self) -> Option<&Program> {
        self.trusted.as_ref().or(self.brute.as_ref())
    }

    pub fn checker_program(&self) -> Option<&Program> {
        if let Checker::Program(checker) = &self.checker { Some(checker) } else { None }
    }

    /// The programs that draw and filter inputs.
    pub fn input_programs(&self) -> impl Iterator<Item = &Program> {
        self.generators.iter().chain(&self.validator)
    }

    /// Generous limits for the programs that are not on trial.
    pub fn trusted_limits(&self) -> Limits {
        let Limits { time, memory, output } = self.limits;
        Limits {
            time: (time * 5).max(Duration::from_secs(10)),
            memory: memory.max(2048 * MIB),
            output: output.max(256 * MIB),
        }
    }

    /// How long the brute may take on one input.
    pub fn brute_time(&self) -> Duration {
        self.brute_time.unwrap_or(self.limits.time.max(Duration::from_secs(2)))
    }

    /// The names of the ways to draw a case: the generators, or else the model's families.
    pub fn families(&self) -> Vec<&str> {
        match &self.model {
            Some(model) if self.generators.is_empty() => model.families().iter().map(|family| family.name).collect(),
            _ => self.generators.iter().map(|generator| generator.name.as_str()).collect(),
        }
    }

    pub fn family(&self, name: &str, subtask: Option<usize>) -> Result<usize> {
        let known = self.families();
        let index = known.iter().position(|family| *family == name).ok_or_else(|| unknown("family", name, &known))?;
        let fits = self
            .model
            .as_ref()
            .filter(|_| self.generators.is_empty())
            .is_none_or(|model| model.families()[index].fits(subtask));
        ensure!(
            fits,
            "the family `{name}` has no inputs in subtask {}; `harness list {}` shows which do",
            subtask.unwrap_or(0),
            self.key
        );
        Ok(index)
    }

    pub fn check_subtask(&self, subtask: Option<usize>) -> Result<()> {
        let count = self.subtasks.len();
        ensure!(
            subtask.is_none_or(|subtask| (1..=count).contains(&subtask)),
            "there is no subtask {}; they go from 1 to {count}",
            subtask.unwrap_or(0)
        );
        Ok(())
    }

    /// A user's input as programs should see it, or why it is invalid.
    pub fn cleaned(&self, bytes: Vec<u8>, name: &dyn std::fmt::Display) -> Result<Vec<u8>> {
        let bytes = crate::system::files::normalized(bytes);
        let Some(model) = &self.model else { return Ok(bytes) };
        model.canonical(&bytes).map_err(|error| anyhow!("{name}: {error}"))
    }

    pub fn fits(&self, input: &[u8], subtask: Option<usize>) -> bool {
        self.model.as_ref().is_none_or(|model| model.validate(input, Rules::of(subtask)).is_ok())
    }
}

pub fn unknown(kind: &str, typed: &str, known: &[&str]) -> anyhow::Error {
    match generators::closest(typed, known.iter().copied()) {
        Some(close) => anyhow!("there is no {kind} `{typed}`; did you mean `{close}`?"),
        None => anyhow!("there is no {kind} `{typed}`; the choices are {}", known.join(", ")),
    }
}
