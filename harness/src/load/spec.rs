//! A problem as a loader found it, with gaps, and the one function that checks it and fills them.

use super::companion::INTERACTIVE;
use super::settings::{check_file_names, size_limit, time_limit};
use crate::task::Passes;
use crate::task::compare::Comparison;
use crate::task::{
    Additions, Answers, Checker, Inputs, Io, Judging, Limits, MIB, Margins, Marking, Planned, Problem, Program,
    Protocol, Scale, Stated, Subtask, Suite, TestFlags, TestSource,
};
use anyhow::{Context, Result, bail, ensure};
use generators::{Model, PlannedDraws};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const DEFAULT_LIMITS: Limits = Limits { time: Duration::from_secs(2), memory: 256 * MIB, output: 64 * MIB };
pub(super) const DEFAULT_POINTS: f64 = 100.0;
/// More is a typing mistake.
const MOST_POINTS: f64 = 1e9;
/// How many tests each generator gives a subtask that has no plan.
const TESTS_PER_GENERATOR: u64 = 20;
const MOST_PASSES: u32 = 1000;
/// More is a typing mistake, and no judge would take it.
const MOST_TESTS_OF_A_LINE: u64 = 1000;

/// A limit that a package should give and does not, so that a flag must.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum MissingLimit {
    Time,
    Memory,
}

/// The fields mean what those of `Problem` do.
pub struct ProblemSpec {
    /// `None` if nothing names a problem.
    pub key: Option<String>,
    pub title: String,
    pub statement: String,
    /// Its settings name this file as the statement.
    pub statement_file: Option<PathBuf>,
    pub stated: Stated,
    pub model: Option<Arc<dyn Model>>,
    pub generators: Vec<Program>,
    pub validators: Vec<Program>,
    pub trusted: Option<Program>,
    pub brute: Option<Program>,
    pub checker: Checker,
    /// Its settings name the checker, so a statement does not choose one.
    pub names_its_checker: bool,
    pub interactor: Option<Program>,
    pub passes: Passes,
    /// It is known to be interactive, so it cannot go without.
    pub needs_interactor: bool,
    pub protocol: Protocol,
    pub marking: Marking,
    pub io: Io,
    pub additions: Additions,
    pub limits: Limits,
    pub missing_limits: Vec<MissingLimit>,
    /// These have their defaults, so a statement may give them.
    pub unset_limits: Vec<MissingLimit>,
    pub derives_its_time_limit: bool,
    pub margins: Margins,
    pub fixed_brute_time: Option<Duration>,
    pub is_settled: bool,
    pub test_flags: TestFlags,
    pub suite: Suite,
    /// They follow the plan, whichever that is.
    pub hardened: Vec<Planned>,
}

impl Default for ProblemSpec {
    fn default() -> ProblemSpec {
        ProblemSpec {
            key: None,
            title: "Untitled problem".into(),
            statement: String::new(),
            statement_file: None,
            stated: Stated::default(),
            model: None,
            generators: Vec::new(),
            validators: Vec::new(),
            trusted: None,
            brute: None,
            checker: Checker::Compare(Comparison::LINES),
            names_its_checker: false,
            interactor: None,
            passes: Passes::ONE,
            needs_interactor: false,
            protocol: Protocol::default(),
            marking: Marking::default(),
            io: Io::default(),
            additions: Additions::default(),
            limits: DEFAULT_LIMITS,
            missing_limits: Vec::new(),
            unset_limits: vec![MissingLimit::Time, MissingLimit::Memory],
            derives_its_time_limit: false,
            margins: Margins::USUAL,
            fixed_brute_time: None,
            is_settled: false,
            test_flags: TestFlags::default(),
            suite: Suite { subtasks: vec![Subtask::worth(DEFAULT_POINTS)], ..Suite::default() },
            hardened: Vec::new(),
        }
    }
}

impl ProblemSpec {
    /// For a command that needs more than limits and a checker, which have defaults.
    pub fn named(self) -> Result<ProblemSpec> {
        ensure!(
            self.key.is_some(),
            "name a problem (maze, dogs, procesor or a folder), or describe one with --statement, --input or --gen"
        );
        Ok(self)
    }

    /// A package should give this limit. Without it, a flag must.
    pub(super) fn set_time_limit(&mut self, seconds: Option<f64>) -> Result<()> {
        self.unset_limits.retain(|limit| *limit != MissingLimit::Time || seconds.is_none());
        match seconds {
            Some(seconds) => self.limits.time = time_limit(seconds)?,
            None => self.missing_limits.push(MissingLimit::Time),
        }
        Ok(())
    }

    /// A package should give this limit too.
    pub(super) fn set_memory_limit(&mut self, mebibytes: Option<f64>) -> Result<()> {
        self.unset_limits.retain(|limit| *limit != MissingLimit::Memory || mebibytes.is_none());
        match mebibytes {
            Some(mebibytes) => self.limits.memory = size_limit(mebibytes)?,
            None => self.missing_limits.push(MissingLimit::Memory),
        }
        Ok(())
    }

    /// Where a subtask has no flags of its own for the validators, they get those that the protocol has.
    fn tell_validators_the_subtask(&mut self) {
        // One that knows nothing of groups may take an argument for the name of a file.
        let knows_groups = self.validators.iter().any(|validator| validator.mentions("group"));
        for (subtask, number) in self.suite.subtasks.iter_mut().zip(1..) {
            let flags = match (self.protocol, &subtask.name) {
                _ if !subtask.test_flags.validator_flags.is_empty() => continue,
                (Protocol::Testlib, Some(name)) => vec!["--group".into(), name.clone()],
                (Protocol::Testlib, None) if knows_groups => vec!["--group".into(), number.to_string()],
                (Protocol::Cms, _) => vec![number.to_string()],
                (Protocol::Testlib | Protocol::Kattis, _) => continue,
            };
            subtask.test_flags.validator_flags = vec![flags];
        }
        // Only testlib lets a validator go without. The last subtask is usually the one with no more limits.
        if let Some(last) = self
            .suite
            .subtasks
            .last()
            .filter(|_| self.protocol != Protocol::Testlib && self.test_flags == TestFlags::default())
        {
            self.test_flags = last.test_flags.clone();
        }
    }

    pub fn set_passes(&mut self, most: u32) -> Result<()> {
        ensure!((1..=MOST_PASSES).contains(&most), "the number of passes must be from 1 to {MOST_PASSES}");
        self.passes = Passes { most, live: if self.passes.live < self.passes.most { self.passes.live } else { most } };
        Ok(())
    }

    /// With no interactor, the checker makes each next input.
    fn settle_passes(&mut self) -> Result<()> {
        if self.passes.most == 1 {
            return Ok(());
        }
        ensure!(self.protocol != Protocol::Cms, "CMS's protocol has no passes");
        if self.interactor.is_none() {
            let checker = std::mem::replace(&mut self.checker, Checker::Compare(Comparison::LINES));
            let (Checker::Program(checker), Protocol::Kattis) = (checker, self.protocol) else {
                bail!("something must make the next pass's input: an interactor, or a checker with --protocol kattis");
            };
            (self.interactor, self.passes.live) = (Some(checker), 0);
        }
        Ok(())
    }

    fn check_interaction(&self) -> Result<()> {
        if self.interactor.is_none() {
            ensure!(!self.needs_interactor, INTERACTIVE);
            ensure!(!self.io.has_fifos, "`fifos` lead to an interactor, and there is none");
            return Ok(());
        }
        ensure!(
            self.io.input_file.is_none() && self.io.output_file.is_none(),
            "an interactor does not go with named files"
        );
        ensure!(self.suite.shipped_solution.is_none(), "a built-in problem takes no interactor");
        match self.checker {
            Checker::Compare(comparison) => ensure!(
                comparison == Comparison::LINES,
                "a dialogue cannot be compared; only a checker program can follow an interactor"
            ),
            Checker::Program(_) => ensure!(
                self.protocol == Protocol::Testlib,
                "only in testlib's protocol does a checker follow the interactor"
            ),
        }
        Ok(())
    }

    pub fn into_problem(mut self) -> Result<Problem> {
        let flags = Vec::from_iter(self.missing_limits.iter().map(|limit| format!("--{limit}-limit")));
        if let Some(limit) = self.missing_limits.first() {
            bail!("the package has no {limit} limit; give {}", flags.join(" and "));
        }
        self.tell_validators_the_subtask();
        // In another protocol, which a flag may ask for, no exit code accepts an output that lacks points.
        if self.protocol != Protocol::Kattis && matches!(self.marking.scale, Scale::Stated | Scale::Unused) {
            self.marking.scale = Scale::ByAnswer;
        }
        self.settle_passes()?;
        self.check_interaction()?;
        check_file_names(&self.io)?;
        check_subtasks(&self.suite.subtasks)?;
        let inputs = match self.model {
            model if !self.generators.is_empty() => Inputs::Generated { generators: self.generators, model },
            Some(model) => Inputs::Described(model),
            None => Inputs::Listed,
        };
        let answers = match (self.trusted, self.brute, &self.checker) {
            (Some(solution), brute, _) => Answers::Trusted { solution, brute },
            (None, Some(brute), _) => Answers::Brute(brute),
            (None, None, Checker::Program(_)) => Answers::CheckerAlone,
            (None, None, Checker::Compare(_)) if self.interactor.is_some() => Answers::Interactor,
            (None, None, Checker::Compare(_)) => Answers::None,
        };
        let judging = match (self.interactor, self.checker) {
            (None, checker) => Judging::Batch(checker),
            (Some(interactor), Checker::Program(checker)) => {
                Judging::Interactive { interactor, checker: Some(checker) }
            }
            (Some(interactor), Checker::Compare(_)) => Judging::Interactive { interactor, checker: None },
        };
        if self.suite.plan.is_empty() {
            self.suite.plan = default_plan(&inputs, self.suite.subtasks.len());
            self.suite.has_default_plan = true;
        }
        self.suite.plan.extend(self.hardened);
        let mut problem = Problem {
            key: self.key.unwrap_or("untitled".into()),
            title: self.title,
            statement: self.statement,
            stated: Arc::new(self.stated),
            inputs,
            validators: self.validators,
            answers,
            judging,
            passes: self.passes,
            protocol: self.protocol,
            marking: self.marking,
            io: self.io,
            additions: self.additions,
            limits: self.limits,
            derives_its_time_limit: self.derives_its_time_limit,
            margins: self.margins,
            fixed_brute_time: self.fixed_brute_time,
            is_settled: self.is_settled,
            test_flags: self.test_flags,
            worth: 0.0,
            suite: Arc::new(self.suite),
        };
        for (line, number) in problem.suite.plan.iter().zip(1..) {
            check_line(&problem, line).with_context(|| format!("entry {number} of [[tests]]"))?;
        }
        problem.worth = problem.worth_in(problem.suite.subtasks.len());
        Ok(problem)
    }
}

pub(super) fn check_subtasks(subtasks: &[Subtask]) -> Result<()> {
    for (subtask, number) in subtasks.iter().zip(1..) {
        let label = subtask.label(number);
        ensure!((0.0..=MOST_POINTS).contains(&subtask.points), "{label} must have from 0 to {MOST_POINTS} points");
        let is_named_twice =
            subtask.name.is_some() && subtasks[..number - 1].iter().any(|other| other.name == subtask.name);
        ensure!(!is_named_twice, "{label} has the name of an earlier one");
        for &other in subtask.depends_on.iter().chain(&subtask.includes) {
            ensure!(other <= subtasks.len() && other != number, "{label} cannot depend on or include subtask {other}");
        }
    }
    Ok(())
}

fn check_line(problem: &Problem, line: &Planned) -> Result<()> {
    ensure!((1..=MOST_TESTS_OF_A_LINE).contains(&line.count), "`count` must be from 1 to {MOST_TESTS_OF_A_LINE}");
    problem.check_subtask(Some(line.subtask).filter(|_| line.packaged().is_none()))
}

fn default_plan(inputs: &Inputs, subtasks: usize) -> Vec<Planned> {
    match inputs {
        Inputs::Described(model) => plan_of(&**model, subtasks),
        Inputs::Generated { generators, .. } => {
            let lines_of = |subtask| {
                let sources = generators.iter().cloned().map(TestSource::Generator);
                sources.map(move |source| Planned { subtask, source, count: TESTS_PER_GENERATOR })
            };
            (1..=subtasks).flat_map(lines_of).collect()
        }
        Inputs::Listed => Vec::new(),
    }
}

pub(super) fn plan_of(model: &dyn Model, subtasks: usize) -> Vec<Planned> {
    let planned = |PlannedDraws { subtask, family, size, count }| Planned {
        subtask,
        source: TestSource::Family { family, size },
        count,
    };
    model.default_plan(subtasks).into_iter().map(planned).collect()
}
