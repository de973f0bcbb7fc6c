mod explain;
mod show;
mod test_set;
mod unchecked;

use super::contest::{self, ContestArgs, PerProblem, Shown, Summary};
use super::exit::Status;
use super::explain::RepairArgs;
use super::listed::{can_be_judged, those_that_compile};
use super::options::{DEFAULT_SEED, Workers, first_word, page_path};
use super::packages::{under_its_time_limit, warn_of_gaps, with_time_limit};
use super::print::Output;
use super::watch::WatchArgs;
use crate::assess::Submission;
use crate::exec::{Events, Pool};
use crate::load::beside::input_file_hint;
use crate::load::contest::Member;
use crate::load::statement::Statement;
use crate::load::{ProblemArgs, declared};
use crate::search::make_tests::own_set;
use crate::search::score::{Scored, Timing, score, score_and_time};
use crate::search::verify::{Verified, verify};
use crate::task::{Compiles, Declared, Doubt, Problem, Program, Protocol, Role, TestSet, Verdict};
use crate::view::doubts::sentence;
use crate::view::text::visible;
use crate::view::{explanation, html, scores, statement};
use anyhow::{Result, bail, ensure};
use generators::Seed;
use show::{Judged, Unbuilt};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use test_set::{check_test, given_tests, looking, under_its_limits};

const FIRST_WORD: &str = "A solution, whose tests are found beside it; or maze, dogs, procesor, a folder with problem.toml, a package, or a folder of problems";

/// As `test`, run a solution on its samples; or score solutions on a problem's tests, and verify the problem
#[derive(clap::Args, Clone, Debug)]
#[command(
    visible_alias = "test",
    mut_args(first_word("SOLUTION|PROBLEM", FIRST_WORD)),
    after_help = "\
Examples:
  harness test a.cpp
  harness judge maze a.cpp b.py
  harness judge procesor a.cpp --tests official.zip"
)]
pub struct JudgeArgs {
    /// The solutions to score [default: those that the problem lists, or the only source here]
    #[arg(long, value_name = "PROG", num_args = 1..)]
    solution: Vec<String>,
    /// A folder or an archive of tests, or one input [default: the problem's own set, or those beside the solution]
    #[arg(long, value_name = "DIR|ZIP|FILE")]
    tests: Option<PathBuf>,
    /// The seed of the problem's own set
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, conflicts_with = "tests")]
    seed: u64,
    /// Show every test, however many there are
    #[arg(long)]
    full: bool,
    /// Also fail on a remark about the problem, or on a time margin that is only advised
    #[arg(long)]
    strict: bool,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
    /// Also write the results as one self-contained page
    #[arg(long, value_name = "FILE.html", value_parser = page_path)]
    report: Option<PathBuf>,
    #[command(flatten)]
    repair: RepairArgs,
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    pub watch: WatchArgs,
    #[command(flatten)]
    workers: Workers,
    #[command(flatten)]
    contest: ContestArgs,
    /// More solutions
    #[arg(value_name = "SOLUTION")]
    programs: Vec<String>,
}

impl JudgeArgs {
    /// Moves the solutions that are given by their place to `solution`, and finds their problem.
    fn settle(&mut self) -> Result<()> {
        let first = self.problem.take_program();
        let by_place: Vec<String> = first.into_iter().chain(self.programs.drain(..)).collect();
        // `--solution` with `--tests` says all, whatever lies around.
        let looks_around = !by_place.is_empty() || self.tests.is_none();
        self.solution.splice(..0, by_place);
        self.tests.iter().try_for_each(|tests| self.problem.adopt_settings_of(tests))?;
        match self.solution.first() {
            Some(solution) if looks_around && !self.problem.draws_inputs() => {
                self.problem.adopt_problem_of(Path::new(solution))
            }
            _ => Ok(()),
        }
    }
}

pub fn run(arguments: &JudgeArgs) -> Result<Status> {
    contest::run(arguments, arguments.contest, Shown::by(arguments.json, arguments.full))
}

impl PerProblem for JudgeArgs {
    const COLUMNS: &[&str] = show::COLUMNS;

    fn problem(&self) -> &ProblemArgs {
        &self.problem
    }

    fn is_about_one_problem(&self) -> bool {
        !self.solution.is_empty() || !self.programs.is_empty() || self.tests.is_some()
    }

    fn for_member(&self, member: &Member) -> Result<JudgeArgs> {
        let report = self.report.as_deref().map(|page| member.own_file("--report", page)).transpose()?;
        Ok(JudgeArgs { problem: member.flags(&self.problem), report, contest: ContestArgs::default(), ..self.clone() })
    }

    fn outputs(&self) -> Vec<PathBuf> {
        self.report.iter().cloned().collect()
    }

    fn run(&self, output: &mut Output) -> Result<Summary> {
        judge(self.clone(), output)
    }
}

fn judge(mut arguments: JudgeArgs, output: &mut Output) -> Result<Summary> {
    let typed = arguments.problem.clone();
    arguments.settle()?;
    let arguments = &arguments;
    let mut spec = arguments.problem.spec_by(looking(arguments)?)?;
    spec.additions.checks_large_tests = true;
    let verifies = arguments.solution.is_empty() && arguments.tests.is_none();
    let statement = verifies.then(|| arguments.problem.statement_as_written(&mut spec)).flatten();
    let (problem, toolchain) = &arguments.problem.finish(spec)?;
    let named: Vec<Program> = arguments.solution.iter().map(|name| Program::here(Role::Solution, name)).collect();
    let listed = problem.suite.solutions.iter().map(|(program, _)| program);
    let mut all: Vec<&Program> = if named.is_empty() { listed.collect() } else { named.iter().collect() };
    ensure!(!all.is_empty(), "there is no solution to judge; name one, as in `harness test a.cpp`");
    let declaration = |solution: &&Program| Ok((solution.id, declared(problem, solution, toolchain)?));
    let declarations: HashMap<_, _> = all.iter().map(declaration).collect::<Result<_>>()?;

    let (mut pool, events) = arguments.workers.start(toolchain);
    warn_of_gaps(problem, &events);
    if !named.is_empty() && !problem.stated.name.is_empty() {
        events.note(&statement::summary(problem));
    }
    if named.is_empty() {
        all.retain(|solution| can_be_judged(solution, toolchain, &events));
        ensure!(!all.is_empty(), "none of its solutions can be judged here");
    }
    let given = given_tests(arguments, problem, all[0], toolchain, pool.events())?;
    let is_given = given.is_some();
    let (problem, flags) = &under_its_limits(given.as_ref(), problem, &arguments.problem, &typed, &events);
    let solutions = &those_that_compile(&all, problem, &pool)?;
    let is_built = |program: &Program| solutions.iter().any(|built| built.id == program.id);
    let unbuilt: Vec<Unbuilt> = all
        .iter()
        .filter(|program| !is_built(program))
        .map(|&program| Unbuilt { program, is_declared: declarations[&program.id].compiles != Compiles::Always })
        .collect();
    if solutions.is_empty() {
        return Ok(Status::DoesNotCompile.into());
    }
    let set = &given.map_or_else(|| own_set(problem, Seed(arguments.seed), &mut pool), Ok)?;
    let verifies_a_package = named.is_empty() && problem.has_packaged_tests();
    let statement = statement.filter(|_| !problem.is_interactive()).and_then(|statement| readable(statement, &events));
    let Verified { remarks, answers } =
        if verifies && !is_given { verify(problem, set, statement.as_ref(), &mut pool)? } else { Verified::default() };
    let nothing = &Declared::default();
    let declared_of = |solution: &Program| if set.has_problem_subtasks { &declarations[&solution.id] } else { nothing };
    let entrants = Vec::from_iter(solutions.iter().map(|&solution| (solution, declared_of(solution))));
    // The package's rule is about its own tests.
    let is_timed = named.is_empty() && set.has_problem_subtasks && !(is_given && problem.derives_its_time_limit);
    let (problem, scored, timing) = if is_timed {
        let (scored, timing) = score_and_time(problem, &mut pool, set, &entrants)?;
        (under_its_time_limit(problem, &timing, &events), scored, Some(timing))
    } else {
        let problem = with_time_limit(problem, &mut pool, (!is_given).then_some(set))?;
        let scored = score_each(&problem, &mut pool, set, &entrants, arguments.json)?;
        (problem, scored, None)
    };
    let problem = &problem;
    for (solution, scored) in solutions.iter().zip(&scored) {
        let Some((index, failure)) = &scored.first_failure else { continue };
        let hint = toolchain.source_of(solution).and_then(|source| input_file_hint(&source, &problem.io, &failure.run));
        hint.iter().filter(|_| !problem.has_packaged_tests()).for_each(|hint| events.warn(hint));
        if is_given
            && let Err(doubt) = check_test(problem, &set.tests[*index].name, failure, &mut pool)
            && !pool.is_cancelled()
        {
            events.warn(&format!("a failing test may itself be at fault: {doubt}"));
        }
    }
    let must_be_right = |solution: &&Program| !verifies_a_package || declarations[&solution.id].is_right();
    match unchecked::own_answers(set, &Vec::from_iter(solutions.iter().copied().filter(must_be_right))) {
        Some(doubt) if problem.protocol == Protocol::Kattis => events.doubt(doubt),
        // The other formats define the answers as the main solution's output.
        Some(doubt) => events.warn(&sentence(&doubt)),
        None => {}
    }
    events.end();

    let may_be_other_answers = events.doubts().iter().any(|doubt| matches!(doubt, Doubt::SeveralAnswers(_)));
    let is_unjudged = |scored: &&Scored| scored.unanswered.len() == set.tests.len() && !may_be_other_answers;
    if let Some(unjudged) = scored.iter().find(is_unjudged) {
        if !arguments.json {
            output.text(scores::unanswered(set, unjudged).trim_start())?;
        }
        bail!("no test was compared: {} has no answer", set.tests[0].name);
    }
    // A package keeps attempts of which it says nothing.
    let is_as_hoped =
        |scored: &Scored| scored.as_expected.unwrap_or(scored.verdict == Verdict::Accepted || verifies_a_package);
    let mut doubts = if verifies_a_package { unchecked::of_a_package(problem, toolchain) } else { Vec::new() };
    doubts
        .extend(problem.suite.doubts.iter().filter(|_| !is_given).cloned().chain(events.doubts().iter().map(sentence)));
    let mut seen = HashSet::new();
    doubts.retain(|doubt| seen.insert(doubt.clone()));
    let is_untidy =
        !remarks.is_empty() || timing.as_ref().is_some_and(|timing| timing.misses_below() || timing.misses_above());
    let has_failed = !scored.iter().all(is_as_hoped)
        || timing.as_ref().is_some_and(Timing::has_failed)
        || arguments.strict && is_untidy;
    let status = if unbuilt.iter().any(|unbuilt| !unbuilt.is_declared) {
        Status::DoesNotCompile
    } else {
        Status::of_a_run(has_failed, !doubts.is_empty())
    };
    let is_inconclusive = status == Status::Inconclusive;
    let judged = Judged {
        arguments,
        flags,
        problem,
        set,
        solutions,
        scored: &scored,
        timing: timing.as_ref(),
        remarks: &remarks,
        answers: answers.as_ref(),
        unbuilt: &unbuilt,
        doubts: &doubts,
        is_inconclusive,
        sources: &Vec::from_iter(solutions.iter().map(|solution| pool.source(solution).filter(|_| !named.is_empty()))),
    };
    // Whoever names one solution is at work on it, unless it fails as it declares.
    let is_explained =
        matches!((&named[..], &scored[..]), ([_], [only]) if only.first_failure.is_some() && !is_as_hoped(only));
    if !arguments.json {
        output.text(&judged.text(is_explained)?)?;
    }
    let submission = Submission::new(problem, solutions[0]);
    let explained =
        is_explained.then(|| explain::first_failure(arguments, submission, set, &scored[0], &mut pool)).flatten();
    match arguments.json {
        true => output.json(&judged.json(&all, explained.as_ref()))?,
        false => output.text(&explained.as_ref().map(explanation::sections).unwrap_or_default())?,
    }
    if let Some(path) = &arguments.report {
        output.page(
            path,
            &html::judged(problem, set, &scored, &doubts, &judged.about_the_problem(), explained.as_ref()),
        )?;
    }
    Ok(Summary { status, cells: judged.cells(), findings: judged.findings() })
}

/// Says why a statement's bounds are not checked. It may be in any language, so that is no fault.
fn readable(statement: Result<Statement>, events: &Events) -> Option<Statement> {
    let flaw = statement.as_ref().map_or_else(|error| Some(format!("{error:#}")), Statement::flaw);
    flaw.iter().for_each(|flaw| events.note(&visible(&format!("the statement's bounds are not checked: {flaw}"))));
    let statement = statement.ok().filter(|_| flaw.is_none())?;
    let mut guessed = statement.reading.guessed.clone();
    guessed.dedup();
    if !guessed.is_empty() {
        events.note(&visible(&format!(
            "no bounds of {} were read in {}, so none are checked",
            guessed.join(", "),
            statement.name
        )));
    }
    Some(statement)
}

/// After Ctrl-C, a table still shows those that are done.
fn score_each(
    problem: &Problem,
    pool: &mut Pool,
    set: &TestSet,
    solutions: &[(&Program, &Declared)],
    needs_all: bool,
) -> Result<Vec<Scored>> {
    let mut scored: Vec<Scored> = Vec::new();
    for &(solution, declared) in solutions {
        match score(Submission::new(problem, solution), pool, set, declared) {
            Err(_) if pool.is_cancelled() && !scored.is_empty() && !needs_all => break,
            result => scored.push(result?),
        }
    }
    Ok(scored)
}
