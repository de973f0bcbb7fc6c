//! What `stress`, `replay` and `bisect` share: one solution on one problem, and one way to present a finding.

use super::console::to_the_console_and;
use super::exit::Status;
use super::explain::{RepairArgs, explain, seconds_or_none};
use super::options::{DEFAULT_SEED, Workers, page_path};
use super::print::{print, print_json};
use super::run::debug_command;
use super::save::{save_finding, save_slowest};
use crate::assess::Submission;
use crate::build::Toolchain;
use crate::exec::{Events, Pool};
use crate::load::ProblemArgs;
use crate::load::beside::samples_beside;
use crate::load::corpus::{Corpus, SavedCase, Validity, generators_hash};
use crate::load::same_program::{Sameness, set_apart};
use crate::load::statement::Looking;
use crate::search::explain::Explain;
use crate::search::finding::{Finding, Obstacle};
use crate::search::repair::Known;
use crate::search::report::{Conclusion, Report, Work};
use crate::search::samples::doubt_a_reference_that_fails_a_sample;
use crate::search::shrink::WorkBudget;
use crate::system::{files, interrupt};
use crate::task::{Check, Content, Problem, Program, Role, Sample, Standing};
use crate::view::explanation::{self, Explained};
use crate::view::shown::{Presented, Saved};
use crate::view::{html, json, statement, terminal, text};
use anyhow::{Context, Result, bail};
use generators::Seed;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub const DEFAULT_CORPUS: &str = "corpus";
/// A repair is held to so many of them, the smallest first.
const MOST_SAVED_CASES: usize = 50;

#[derive(clap::Args, Clone)]
pub struct AttemptArgs {
    /// The solution to test [default: the problem's own, held against its brute]
    #[arg(long, value_name = "PROG")]
    pub solution: Option<String>,
    /// Where failing cases are kept, a folder for each problem
    #[arg(long, value_name = "DIR", default_value = DEFAULT_CORPUS)]
    pub corpus: PathBuf,
    /// Print one JSON object instead of the report
    #[arg(long)]
    pub json: bool,
    /// Also write the report as one self-contained page
    #[arg(long, value_name = "FILE.html", value_parser = page_path)]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    repair: RepairArgs,
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    pub workers: Workers,
    /// The brute and then the generator; after a problem, the solution first
    #[arg(value_name = "PROG", help_heading = None)]
    programs: Vec<String>,
}

pub const SOLUTION_OR_PROBLEM: &str =
    "A solution's file; or maze, dogs, procesor, a folder with problem.toml, or a package";

impl AttemptArgs {
    /// Moves the programs that are given by their place to their flags, and finds the problem that lies with the
    /// solution.
    fn settled(mut self) -> Result<AttemptArgs> {
        let first = self.problem.take_program();
        let source = first.clone();
        let mut by_place = first.into_iter().chain(std::mem::take(&mut self.programs));
        let slots = [
            ("solution", &mut self.solution),
            ("brute", &mut self.problem.brute),
            ("generator", &mut self.problem.generator),
        ];
        for ((role, slot), name) in slots.into_iter().zip(by_place.by_ref()) {
            if let Some(by_flag) = slot.replace(name.clone()) {
                bail!("both `{name}` and `{by_flag}` are given as the {role}; the order is SOLUTION BRUTE GENERATOR");
            }
        }
        if let Some(extra) = by_place.next() {
            bail!("`{extra}` comes after SOLUTION BRUTE GENERATOR; quote a command that has arguments");
        }
        source.map(|source| self.problem.adopt_problem_of(Path::new(&source))).transpose()?;
        self.problem.source = self.solution.as_ref().filter(|_| self.problem.problem.is_none()).map(PathBuf::from);
        Ok(self)
    }
}

#[derive(clap::Args)]
pub struct BudgetArgs {
    /// The work allowed for minimizing, in about seconds; 0 turns it off [default: 10, and more while the input keeps
    /// halving]
    #[arg(long, value_name = "SECONDS", value_parser = seconds_or_none)]
    budget: Option<Duration>,
}

impl BudgetArgs {
    pub fn work(&self) -> WorkBudget {
        self.budget.map_or(WorkBudget::USUAL, WorkBudget::of)
    }
}

pub struct Attempt {
    arguments: AttemptArgs,
    pub problem: Problem,
    solution: Program,
    toolchain: Arc<Toolchain>,
    pub corpus: Corpus,
    pub events: Arc<Events>,
    /// The solution need be right only in this subtask.
    pub subtask: Option<usize>,
    pub is_verbose: bool,
    time_to_repair: Duration,
}

impl Attempt {
    pub fn open(arguments: &AttemptArgs, sameness: Sameness, looking: Looking) -> Result<(Attempt, Pool)> {
        let arguments = arguments.clone().settled()?;
        let mut spec = arguments.problem.spec_by(looking)?.named()?;
        let solution = match &arguments.solution {
            Some(name) => Program::here(Role::Solution, name),
            None => spec.trusted.take().context("there is no solution to test; give --solution")?,
        };
        let doubt = set_apart(&solution, &mut spec, sameness);
        let (problem, toolchain) = arguments.problem.finish(spec)?;
        let corpus = Corpus::new(&arguments.corpus, &problem.key);
        let console = to_the_console_and((!arguments.json).then(|| corpus.clone()));
        let (pool, events) = arguments.workers.start_with(&toolchain, console);
        problem.suite.caveats().for_each(|gap| events.warn(gap));
        if !problem.stated.name.is_empty() {
            events.note(&statement::summary(&problem));
        }
        doubt.into_iter().for_each(|doubt| events.doubt(doubt));
        if problem.derives_its_time_limit {
            let seconds = problem.limits.time.as_secs_f64();
            events.warn(&format!("the package has no time limit, so {seconds} s is used; `harness judge` finds it, and --time-limit sets it"));
        }
        let time_to_repair = arguments.repair.time();
        Ok((
            Attempt {
                arguments,
                problem,
                solution,
                toolchain,
                corpus,
                events,
                subtask: None,
                is_verbose: false,
                time_to_repair,
            },
            pool,
        ))
    }

    /// Whoever has no time for minimizing has none for a repair either, unless they ask for one.
    pub fn heed(&mut self, budget: &BudgetArgs) {
        if budget.work().is_zero() && !self.arguments.repair.is_given() {
            self.time_to_repair = Duration::ZERO;
        }
    }

    /// Builds the programs and some more, and holds the brute to the samples.
    pub fn prepare<'a>(&'a self, pool: &mut Pool, more: &'a [Program]) -> Result<()> {
        pool.build(self.submission().programs().chain(more))?;
        doubt_a_reference_that_fails_a_sample(&self.problem, pool)
    }

    pub fn has_named_solution(&self) -> bool {
        self.arguments.solution.is_some()
    }

    pub fn submission(&self) -> Submission<'_> {
        Submission::new(&self.problem, &self.solution)
    }

    /// Gives the problem's own, or else those that lie with the solution. Each has its answer.
    pub fn samples(&self) -> Vec<Sample> {
        let mut samples: Vec<Sample> =
            self.problem.suite.samples.iter().filter(|it| it.answer.is_some()).cloned().collect();
        if let Some(source) = self.solution.path().filter(|_| samples.is_empty()) {
            samples = samples_beside(&source, None, &self.problem, &self.toolchain);
        }
        samples
    }

    fn repeat(&self, saved: &Saved, finding: &Finding) -> String {
        let AttemptArgs { solution, corpus, problem, .. } = &self.arguments;
        let corpus = Some(corpus.display().to_string()).filter(|corpus| corpus != DEFAULT_CORPUS);
        let mut flags = vec![("--solution", solution.clone())];
        let objection = finding.smallest.failure.objection().filter(|objection| objection.check == Check::Against);
        flags.extend(
            objection.iter().flat_map(|it| it.outputs()).map(|other| ("--against", Some(other.program.clone()))),
        );
        flags.extend([("--corpus", corpus), ("--case", Some(saved.case.name()))]);
        text::command(problem.call("replay", &flags))
    }

    /// Gives the samples, and the saved cases that are surely valid.
    fn known_cases(&self) -> Vec<Known> {
        let problem = Arc::new(self.problem.clone());
        let generators = generators_hash(&problem);
        let is_of_today = |case: &SavedCase| case.record.as_ref().is_none_or(|it| it.generators == generators);
        let is_sure =
            |case: &SavedCase| is_of_today(case) && (problem.model().is_some() || case.validity() == Validity::Certain);
        let read = |case: SavedCase| {
            // Today's reference has the last word, as it has in a replay.
            let answer = if problem.reference().is_some() { None } else { case.read_answer().ok()? };
            Some((files::read_normalized(&case.input).ok()?, answer))
        };
        let saved =
            self.corpus.cases().unwrap_or_default().into_iter().filter(is_sure).take(MOST_SAVED_CASES).filter_map(read);
        let samples = self.samples().into_iter().map(|sample| (sample.input, sample.answer));
        let known = |(input, answer): (Vec<u8>, Option<Vec<u8>>)| Known {
            problem: Arc::clone(&problem),
            input: Content::Bytes(input.into()),
            answer: answer.map(|answer| Content::Bytes(answer.into())),
            result: None,
        };
        samples.chain(saved).filter(|(input, _)| problem.fits(input, self.subtask)).map(known).collect()
    }

    /// Only a failure that is a proof, and that repeats, can be repaired.
    fn explain(&self, report: &Report, saved: Option<&Saved>, pool: &mut Pool) -> Option<Explained> {
        let finding = report.finding.as_ref()?;
        let is_firm = report.conclusion() != Conclusion::Inconclusive && finding.smallest.standing == Standing::Steady;
        let time_to_repair = if is_firm { self.time_to_repair } else { Duration::ZERO };
        let job = Explain {
            submission: self.submission(),
            failure: &finding.smallest.failure,
            cause: finding.cause.as_ref().map(|cause| cause.line),
            known: &if time_to_repair.is_zero() { Vec::new() } else { self.known_cases() },
            seed: if let Work::Search(searched) = &report.work { searched.seed } else { Seed(DEFAULT_SEED) },
            subtask: self.subtask,
            time_to_repair,
        };
        explain(job, saved.map(|saved| &*saved.case.input), pool)
    }

    /// Shows a finding before it saves it, and does all of its steps even if one fails.
    pub fn present(&self, mut report: Report, pool: &mut Pool) -> Result<Status> {
        let saved_as = report.saved_as.take();
        report.doubt_by_the_statement(&self.problem);
        let unsaved = Presented { is_verbose: self.is_verbose, ..Presented::unsaved(&report, self.submission()) };
        self.events.end();
        let printed_first = if self.arguments.json { Ok(()) } else { print(&terminal::before_saving(unsaved)) };
        let saving = match (saved_as, &report.finding) {
            (None, Some(finding)) => save_finding(&self.corpus, self.submission(), finding).map(Some),
            (case, _) => Ok(case.map(Saved::only)),
        };
        let saved = saving.as_ref().ok().and_then(Option::as_ref);
        // A timeout is in the corpus already, as it was found.
        let saving_slowest = match (&report.slowest, saved) {
            (Some(slowest), Some(saved)) if slowest.slow.run.timed_out() => {
                Ok(Some(saved.original.as_ref().unwrap_or(&saved.case).input.clone()))
            }
            (slowest, _) => slowest.as_ref().map(|slowest| save_slowest(&self.corpus, &slowest.slow.input)).transpose(),
        };
        interrupt::release();
        let slowest_path = saving_slowest.as_ref().ok().and_then(Option::as_deref);
        let repeat = saved.zip(report.finding.as_ref()).map(|(saved, finding)| self.repeat(saved, finding));
        let source = pool.source(&self.solution);
        let debug = saved.and_then(|saved| {
            debug_command(&self.arguments.problem, self.submission(), source.as_ref(), &saved.case.input)
        });
        let presented =
            Presented { saved, slowest_path, repeat: repeat.as_deref(), debug: debug.as_deref(), ..unsaved };
        let printed_next = if self.arguments.json { Ok(()) } else { print(&terminal::after_saving(presented)) };
        let explained = if printed_next.is_ok() { self.explain(&report, saved, pool) } else { None };
        let presented = Presented { explained: explained.as_ref(), ..presented };
        let printed_last = match self.arguments.json {
            true => print_json(&json::report(presented)),
            false => print(&explained.as_ref().map(explanation::sections).unwrap_or_default()),
        };
        let page = self.arguments.report.as_ref();
        let paged = page.map(|path| files::write_through(path, html::report(presented).as_bytes())).transpose();
        saving.and(saving_slowest).and(printed_first).and(printed_next).and(printed_last).and(paged)?;
        let is_inconclusive = report.conclusion() == Conclusion::Inconclusive;
        match report.finding {
            Some(Finding { obstacle: Some(Obstacle::Error(error)), .. }) => Err(error),
            _ if is_inconclusive => Ok(Status::Inconclusive),
            finding => Ok(Status::failed_if(finding.is_some())),
        }
    }
}
