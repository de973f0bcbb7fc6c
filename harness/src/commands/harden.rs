use super::contest::{self, ContestArgs, PerProblem, Shown, Summary};
use super::exit::Status;
use super::listed::{can_be_judged, those_that_compile};
use super::options::{DEFAULT_SEED, Workers, page_path};
use super::packages::{warn_of_gaps, with_time_limit};
use super::print::Output;
use crate::build::{Toolchain, keep_file};
use crate::exec::{Pool, TimeIsUp};
use crate::export::save_hardened;
use crate::load::contest::Member;
use crate::load::hardened::{HardenedRecord, add_named};
use crate::load::{ProblemArgs, ProblemSpec, declared, seconds};
use crate::search::harden::{HardenJob, Hardening, Subject, harden};
use crate::search::make_tests::{as_set, own_set};
use crate::task::{Content, Declared, Doubt, Problem, Program, Role, TestSet};
use crate::view::hardening::{self, HardeningView};
use anyhow::{Context, Result, ensure};
use generators::{Described, Model, Rules, Seed};
use std::path::{Path, PathBuf};
use std::time::Duration;

const LANGUAGES: &str = "C, C++, Python, Java or Rust";
const NO_TIME_FOR_THE_SET: &str = "time was up before the set was made and judged; give a longer --duration";

/// Measure how strong a test set is, by wrong solutions and mutants, and add the tests that it lacks
#[derive(clap::Args, Clone, Debug)]
#[command(after_help = "\
Examples:
  harness harden my-problem
  harness harden my-problem --duration 600 --report strength.html
  harness harden package --out more-tests && harness judge package --hardened more-tests

It exits with 1 while a solution passes where it is declared to fail, and with 3 if no mutant was tried.")]
pub struct HardenArgs {
    /// The folder for new tests [default: `hardened` in the problem's folder; a package needs one]
    #[arg(long, value_name = "DIR", conflicts_with = "hardened")]
    out: Option<PathBuf>,
    /// End after about this long; more than 120 also makes the searches longer
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    duration: Option<Duration>,
    /// Try this many inputs in each search, with no clock, so that the same tests are added on any machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// A right solution to make the mutants of [default: the trusted one]
    #[arg(long, value_name = "PROG")]
    solution: Option<String>,
    /// Hold the set only to the declared solutions, or only to mutants
    #[arg(long)]
    only: Option<Only>,
    /// The seed of the searches
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Show every survivor and every idle test, however many there are
    #[arg(long)]
    full: bool,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
    /// Also write the marked source, and what kills what, as one self-contained page
    #[arg(long, value_name = "FILE.html", value_parser = page_path)]
    report: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    workers: Workers,
    #[command(flatten)]
    contest: ContestArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Only {
    Declared,
    Mutants,
}

impl HardenArgs {
    fn folder_for_tests(&self) -> Result<PathBuf> {
        let folder = self.out.clone().or(self.problem.hardened.clone()).or(self.problem.own_hardened_folder());
        let folder =
            folder.context("a package is never changed, and flags have no folder; give --out DIR for the new tests")?;
        self.ensure_outside_a_package(&folder)?;
        ensure!(!folder.exists() || folder.is_dir(), "{} is not a folder", folder.display());
        Ok(folder)
    }

    fn ensure_outside_a_package(&self, path: &Path) -> Result<()> {
        let Some(package) = self.problem.folder().filter(|_| self.problem.own_hardened_folder().is_none()) else {
            return Ok(());
        };
        let existing =
            std::path::absolute(path)?.ancestors().find_map(|path| path.canonicalize().ok()).unwrap_or_default();
        let is_inside = existing.starts_with(Path::new(".").join(package).canonicalize()?);
        ensure!(!is_inside, "{} is inside the package, which is never changed", path.display());
        Ok(())
    }
}

pub fn run(arguments: &HardenArgs) -> Result<Status> {
    contest::run(arguments, arguments.contest, Shown::by(arguments.json, arguments.full))
}

impl PerProblem for HardenArgs {
    const COLUMNS: &[&str] = hardening::COLUMNS;

    fn problem(&self) -> &ProblemArgs {
        &self.problem
    }

    fn is_about_one_problem(&self) -> bool {
        self.solution.is_some()
    }

    fn for_member(&self, member: &Member) -> Result<HardenArgs> {
        let out = self.out.as_ref().or(self.problem.hardened.as_ref()).map(|folder| member.place_in(folder));
        let problem = ProblemArgs { hardened: None, ..member.flags(&self.problem) };
        let report = self.report.as_deref().map(|page| member.own_file("--report", page)).transpose()?;
        Ok(HardenArgs { problem, out, report, contest: ContestArgs::default(), ..self.clone() })
    }

    fn outputs(&self) -> Vec<PathBuf> {
        self.folder_for_tests().into_iter().chain(self.report.clone()).collect()
    }

    fn run(&self, output: &mut Output) -> Result<Summary> {
        harden_one(self, output)
    }
}

fn harden_one(arguments: &HardenArgs, output: &mut Output) -> Result<Summary> {
    let mut spec = arguments.problem.spec_for_tests()?;
    let folder = &arguments.folder_for_tests()?;
    arguments.report.iter().try_for_each(|page| arguments.ensure_outside_a_package(page))?;
    let record = HardenedRecord::read(folder)?;
    let own_folder = arguments.problem.own_hardened_folder();
    let needs_a_flag = own_folder.as_ref() != Some(folder);
    if let Some(HardenedRecord { problem, .. }) = record.as_ref().filter(|_| needs_a_flag) {
        ensure!(spec.key.as_ref() == Some(problem), "{} has the tests of the problem `{problem}`", folder.display());
    }
    if arguments.out.is_some() && record.is_some() {
        add_named(&mut spec, own_folder.as_deref(), folder)?;
    }
    let role = if spec.trusted.is_some() { Role::Solution } else { Role::Trusted };
    let named = arguments.solution.as_ref().map(|name| Program::here(role, name));
    spec.trusted = spec.trusted.or(named.clone());
    let stated = described_by_the_statement(&arguments.problem, &mut spec);
    let (problem, toolchain) = &arguments.problem.finish(spec)?;
    ensure!(
        problem.reference().is_some() || problem.is_interactive(),
        "new tests need answers; give a trusted `solution`, or --solution"
    );

    let (mut pool, events) = arguments.workers.start(toolchain);
    let timer = &pool.timer(arguments.duration);
    warn_of_gaps(problem, &events);
    let (solutions, do_all_compile) = solutions(problem, toolchain, &pool)?;
    let wants_mutants = arguments.only != Some(Only::Declared);
    let subject = if wants_mutants { subject(named, problem, &solutions, toolchain)? } else { None };
    let hunts_solutions = arguments.only != Some(Only::Mutants);
    let has_wrong_solutions = solutions.iter().any(|(_, declared)| declared.allows_a_failure());
    ensure!(
        subject.is_some() || hunts_solutions && has_wrong_solutions,
        "there is nothing to hold the set to; that takes a right solution in {LANGUAGES}, or one that is declared to fail"
    );
    let before_the_set = HardenJob {
        problem,
        set: &as_set(problem, &[], Content::clone),
        stated: None,
        subject: subject.as_ref(),
        solutions: &solutions,
        hunts_solutions,
        seed: Seed(arguments.seed),
        cases: arguments.cases,
        timer,
        duration: arguments.duration,
        earlier: record.as_ref().and_then(|record| record.searched.as_ref()),
    };
    let made = pool.within(timer, |pool| {
        let set = own_set(problem, Seed(DEFAULT_SEED), pool)?;
        Ok((with_time_limit(problem, pool, Some(&set))?, set))
    });
    let made = if_in_time(made)?;
    let hardened = made.as_ref().map(|(problem, set)| {
        let stated = stated.as_ref().filter(|stated| fits_every_test(stated, set));
        harden(HardenJob { problem, set, stated, ..before_the_set }, &mut pool)
    });
    let hardened = hardened.map(if_in_time).transpose()?.flatten();
    events.end();

    let nothing = Hardening::of_nothing(before_the_set);
    let outcome = hardened.as_ref().unwrap_or(&nothing);
    let kills = outcome.matrix.added().map(|entry| hardening::kills(outcome, entry)).collect();
    let added = &if hardened.is_some() { save_hardened(folder, outcome, kills)? } else { Vec::new() };
    let has_failed = outcome.unmet_goals().next().is_some();
    let lacks_mutants = wants_mutants && outcome.matrix.tried.is_empty() && !has_failed && do_all_compile;
    let inconclusive = match hardened {
        Some(_) => lacks_mutants.then(|| why_no_mutant(outcome)),
        None => Some(NO_TIME_FOR_THE_SET.into()),
    };
    let shown = HardeningView {
        outcome,
        added,
        folder,
        needs_a_flag,
        inconclusive: inconclusive.as_deref(),
        doubts: &events.doubts(),
        is_full: arguments.full,
    };
    if arguments.json {
        output.json(&hardening::json(shown))?;
    } else {
        output.text(&hardening::text(shown))?;
    }
    if let Some(path) = &arguments.report {
        output.page(path, &hardening::page(shown))?;
    }
    let status =
        if do_all_compile { Status::of_a_run(has_failed, inconclusive.is_some()) } else { Status::DoesNotCompile };
    Ok(Summary { status, cells: hardening::cells(shown), findings: hardening::findings(shown) })
}

/// A description of the user's own is trusted. A guessed bound would only keep good tests out.
fn described_by_the_statement(flags: &ProblemArgs, spec: &mut ProblemSpec) -> Option<Described> {
    if spec.model.is_some() {
        return None;
    }
    let statement = flags.statement_as_written(spec)?.ok().filter(|it| it.flaw().is_none())?;
    statement.reading.model.filter(|_| !statement.reading.has_guesses)
}

fn fits_every_test(stated: &Described, set: &TestSet) -> bool {
    set.tests.iter().all(|test| test.input.load().is_ok_and(|input| stated.validate(&input, Rules::default()).is_ok()))
}

fn if_in_time<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<TimeIsUp>() => Ok(None),
        result => result.map(Some),
    }
}

fn why_no_mutant(outcome: &Hardening) -> String {
    let why = match outcome.task.subject {
        None => format!("no right solution is in {LANGUAGES}; name one with --solution, or give --only declared"),
        Some(_) if outcome.not_tried() > 0 => "there was no time; give a longer --duration".into(),
        Some(subject) => format!("{} has none that compiles; name another with --solution", subject.name),
    };
    format!("no mutant was tried, so nothing shows how strong the set is: {why}")
}

/// Gives the solutions that can be run here, and whether none was lost to the compiler.
fn solutions(problem: &Problem, toolchain: &Toolchain, pool: &Pool) -> Result<(Vec<(Program, Declared)>, bool)> {
    let listed = problem.suite.solutions.iter().map(|(program, _)| program);
    let all: Vec<&Program> = listed.filter(|solution| can_be_judged(solution, toolchain, pool.events())).collect();
    let built = those_that_compile(&all, problem, pool)?;
    for (lost, _) in
        problem.suite.solutions.iter().filter(|(listed, _)| built.iter().all(|program| program.id != listed.id))
    {
        pool.events().doubt(Doubt::CannotBeRun(lost.name.clone()));
    }
    let with_its_declaration = |&solution: &&Program| Ok((solution.clone(), declared(problem, solution, toolchain)?));
    Ok((built.iter().map(with_its_declaration).collect::<Result<_>>()?, built.len() == all.len()))
}

/// Gives the first right solution that can be mutated.
fn subject(
    named: Option<Program>,
    problem: &Problem,
    solutions: &[(Program, Declared)],
    toolchain: &Toolchain,
) -> Result<Option<Subject>> {
    if let Some(named) = named {
        ensure!(!named.files().is_empty(), "there is no file `{}`", named.name);
        return Subject::of(&named, toolchain)?
            .with_context(|| format!("`{}` is not in {LANGUAGES}", named.name))
            .map(Some);
    }
    let mut right: Vec<Program> = problem.trusted().into_iter().cloned().collect();
    if let Some(text) = problem.suite.shipped_solution {
        let name = format!("{}/right.cpp", problem.key);
        right.push(Program::file(Role::Trusted, &name, keep_file("right.cpp", text.as_bytes())?, Vec::new()));
    }
    right.extend(solutions.iter().filter(|(_, declared)| declared.is_right()).map(|(program, _)| program.clone()));
    right.iter().find_map(|program| Subject::of(program, toolchain).transpose()).transpose()
}
