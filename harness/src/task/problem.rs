//! A problem, whole and checked. Nothing in it says where it was loaded from.

use super::compare::Comparison;
use super::marking::{Marking, Scale};
use super::plan::Planned;
use super::program::{Additions, Program};
use super::protocol::Protocol;
use super::run::{Limits, MIB};
use super::stated::Stated;
use super::subtask::{Scoring, TestFlags, number_of, parts_of};
use super::suite::Suite;
use super::timing::Margins;
use super::unknown::unknown;
use crate::system::files;
use anyhow::{Result, anyhow, ensure};
use generators::{Case, Definition, Model, Rules};
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

/// Programs that are not on trial get limits that only a runaway reaches.
const TRUSTED_TIME_FACTOR: u32 = 5;
const LEAST_TRUSTED: Limits = Limits { time: Duration::from_secs(10), memory: 2048 * MIB, output: 256 * MIB };
/// A tight time limit is meant for the solution; an interpreted brute needs this much for small inputs.
const LEAST_BRUTE_TIME: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Problem {
    /// This names its folder in the corpus.
    pub key: String,
    pub title: String,
    pub statement: String,
    pub stated: Arc<Stated>,
    pub inputs: Inputs,
    /// An input must pass them all.
    pub validators: Vec<Program>,
    pub answers: Answers,
    pub judging: Judging,
    pub passes: Passes,
    pub protocol: Protocol,
    pub marking: Marking,
    pub io: Io,
    /// These are its graders, and its own defines and include folders without those of the flags.
    pub additions: Additions,
    pub limits: Limits,
    /// If so, the time limit is only a stand-in for the least one that its margins allow.
    pub derives_its_time_limit: bool,
    pub margins: Margins,
    /// The user has chosen this time for the brute on one input.
    pub fixed_brute_time: Option<Duration>,
    /// This says whether what was written down for it earlier still holds: saved answers, and verdicts declared by subtask.
    /// They need not, where each call names the brute.
    pub is_settled: bool,
    /// These hold for the input at hand, and `under` changes them.
    pub test_flags: TestFlags,
    /// The input at hand can earn these points, and a checker's points are held against them.
    pub worth: f64,
    pub suite: Arc<Suite>,
}

#[derive(Clone)]
pub enum Inputs {
    Described(Arc<dyn Model>),
    /// The generators take turns. A model only checks and minimizes what they print.
    Generated {
        generators: Vec<Program>,
        model: Option<Arc<dyn Model>>,
    },
    /// There are only files.
    Listed,
}

#[derive(Clone)]
pub enum Answers {
    /// The brute gives a second opinion on test sets.
    Trusted {
        solution: Program,
        brute: Option<Program>,
    },
    Brute(Program),
    /// A checker program can tell whether an output is possible, but not whether it is the best.
    CheckerAlone,
    /// An interactor knows what is right.
    Interactor,
    /// Only crashes and overruns can be found.
    None,
}

#[derive(Clone)]
pub enum Judging {
    /// A solution reads the input and prints an output.
    Batch(Checker),
    /// The interactor gets the input, and solutions talk to it. The checker reads what the interactor noted. A checker
    /// that decides on further passes counts as an interactor too, since no answer can stand in for it.
    Interactive { interactor: Program, checker: Option<Program> },
}

/// A solution may be run several times on a test, each time on what the judge has made of the run before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passes {
    /// In Kattis's protocol the judge may stop sooner.
    pub most: u32,
    /// So many of the first passes are dialogues. In the others the solution reads all of its input.
    pub live: u32,
}

impl Passes {
    pub const ONE: Passes = Passes { most: 1, live: 1 };
}

#[derive(Clone)]
pub enum Checker {
    Compare(Comparison),
    Program(Program),
}

/// Programs use the files of these plain names in place of the standard streams.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Io {
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// As CMS may have it, two FIFOs lead to the interactor, and their paths are the arguments.
    pub has_fifos: bool,
}

impl Problem {
    /// Gives the same problem, for a test that has other flags.
    pub fn under(&self, test_flags: &TestFlags, worth: f64) -> Problem {
        let mut problem = Problem { test_flags: test_flags.clone(), worth, ..self.clone() };
        if let (Judging::Batch(Checker::Compare(usual)), Some(own)) = (&mut problem.judging, test_flags.comparison) {
            *usual = own;
        }
        problem
    }

    /// Gives the same problem, for inputs that are meant for one subtask, if any.
    pub fn within(&self, subtask: Option<usize>) -> Result<Problem> {
        self.check_subtask(subtask)?;
        Ok(subtask.map_or_else(
            || self.clone(),
            |number| self.under(&self.suite.subtasks[number - 1].test_flags, self.worth_in(number)),
        ))
    }

    /// Gives the points of a usual test of a subtask.
    pub fn worth_in(&self, number: usize) -> f64 {
        let (subtask, parts) = (&self.suite.subtasks[number - 1], parts_of(&self.suite.subtasks, number));
        let tests: u64 =
            self.suite.plan.iter().filter(|line| parts.contains(&line.subtask)).map(|line| line.count).sum();
        subtask.points / if subtask.scoring == Scoring::Each { tests.max(1) as f64 } else { 1.0 }
    }

    pub fn has_packaged_tests(&self) -> bool {
        self.suite.plan.iter().any(|line| line.packaged().is_some())
    }

    pub fn interactor(&self) -> Option<&Program> {
        if let Judging::Interactive { interactor, .. } = &self.judging { Some(interactor) } else { None }
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor().is_some()
    }

    /// Gives the programs that rule on what a solution does.
    pub fn judges(&self) -> impl Iterator<Item = &Program> {
        self.checker_program().into_iter().chain(self.interactor())
    }

    /// Gives all that make, check or answer its tests. One may come twice, and the listed solutions are not among them.
    pub fn own_programs(&self) -> impl Iterator<Item = &Program> {
        let generators = self.generators().iter().chain(self.suite.plan.iter().filter_map(Planned::generator));
        self.trusted().into_iter().chain(self.brute()).chain(generators).chain(self.judges()).chain(&self.validators)
    }

    /// Says whether the verdict on an output may depend on what its test is worth.
    pub fn rules_by_worth(&self) -> bool {
        self.judges().next().is_some() && self.marking.scale == Scale::ByAnswer
    }

    pub fn has_validator(&self) -> bool {
        !self.validators.is_empty()
    }

    /// Says whether an input that fits the description may still be invalid.
    pub fn may_break_its_statement(&self) -> bool {
        self.stated.unchecked(&self.validators).is_some()
    }

    pub fn model(&self) -> Option<&Arc<dyn Model>> {
        match &self.inputs {
            Inputs::Described(model) => Some(model),
            Inputs::Generated { model, .. } => model.as_ref(),
            Inputs::Listed => None,
        }
    }

    pub fn generators(&self) -> &[Program] {
        if let Inputs::Generated { generators, .. } = &self.inputs { generators } else { &[] }
    }

    /// Gives the generator that draws a case, if the problem has any.
    pub fn generator_of(&self, case: &Case) -> Option<&Program> {
        let in_turn = (case.number as usize).checked_rem(self.generators().len());
        self.generators().get(case.family.or(in_turn)?)
    }

    /// Gives the name by which any harness knows its inputs, where they have no description.
    pub fn built_in_name(&self) -> Option<&'static str> {
        match self.model()?.definition() {
            Definition::BuiltIn(name) => Some(name),
            Definition::Description(_) => None,
        }
    }

    /// Only a description has a version of its draws, since those of a built-in problem never change.
    pub fn draws_version(&self) -> Option<u32> {
        matches!(self.model()?.definition(), Definition::Description(_)).then_some(generators::DRAWS_VERSION)
    }

    /// Gives the program whose answers count.
    pub fn reference(&self) -> Option<&Program> {
        self.trusted().or(self.brute())
    }

    pub fn trusted(&self) -> Option<&Program> {
        if let Answers::Trusted { solution, .. } = &self.answers { Some(solution) } else { None }
    }

    pub fn brute(&self) -> Option<&Program> {
        match &self.answers {
            Answers::Trusted { brute, .. } => brute.as_ref(),
            Answers::Brute(brute) => Some(brute),
            Answers::CheckerAlone | Answers::Interactor | Answers::None => None,
        }
    }

    pub fn checker_program(&self) -> Option<&Program> {
        match &self.judging {
            Judging::Batch(Checker::Program(checker)) => Some(checker),
            Judging::Batch(Checker::Compare(_)) => None,
            Judging::Interactive { checker, .. } => checker.as_ref(),
        }
    }

    pub fn trusted_limits(&self) -> Limits {
        Limits {
            time: (self.limits.time * TRUSTED_TIME_FACTOR).max(LEAST_TRUSTED.time),
            memory: self.limits.memory.max(LEAST_TRUSTED.memory),
            output: self.limits.output.max(LEAST_TRUSTED.output),
        }
    }

    /// Says how long the brute may take on one input.
    pub fn brute_time(&self) -> Duration {
        self.fixed_brute_time.unwrap_or(self.limits.time.max(LEAST_BRUTE_TIME))
    }

    /// Gives the names of the ways to draw a case.
    pub fn families(&self) -> Vec<&str> {
        match &self.inputs {
            Inputs::Described(model) => model.families().iter().map(|family| family.name).collect(),
            _ => self.generators().iter().map(|generator| generator.name.as_str()).collect(),
        }
    }

    pub fn family(&self, name: &str, subtask: Option<usize>) -> Result<usize> {
        let known = self.families();
        let index = known.iter().position(|family| *family == name).ok_or_else(|| unknown("family", name, &known))?;
        if let (Inputs::Described(model), Some(number)) = (&self.inputs, subtask) {
            ensure!(
                model.families()[index].fits(subtask),
                "the family `{name}` has no inputs in subtask {number}; `harness list {}` shows which do",
                self.key
            );
        }
        Ok(index)
    }

    /// The user types a number from 1, or else a name.
    pub fn subtask_named(&self, typed: Option<&str>) -> Result<Option<usize>> {
        let number =
            typed.map(|typed| typed.parse().or_else(|_| number_of(&self.suite.subtasks, typed))).transpose()?;
        self.check_subtask(number).map(|()| number)
    }

    pub fn check_subtask(&self, subtask: Option<usize>) -> Result<()> {
        let (Some(subtask), count) = (subtask, self.suite.subtasks.len()) else { return Ok(()) };
        ensure!((1..=count).contains(&subtask), "there is no subtask {subtask}; they go from 1 to {count}");
        Ok(())
    }

    pub fn cleaned(&self, bytes: Vec<u8>, name: &dyn Display) -> Result<Vec<u8>> {
        cleaned(self.model(), bytes, name)
    }

    pub fn fits(&self, input: &[u8], subtask: Option<usize>) -> bool {
        self.model().is_none_or(|model| model.validate(input, Rules::of(subtask)).is_ok())
    }
}

/// Gives a user's input as programs should see it, or why it is invalid.
pub fn cleaned(model: Option<&Arc<dyn Model>>, bytes: Vec<u8>, name: &dyn Display) -> Result<Vec<u8>> {
    let bytes = files::normalized(bytes);
    let Some(model) = model else { return Ok(bytes) };
    model.canonical(&bytes).map_err(|error| anyhow!("{name}: {error}"))
}
