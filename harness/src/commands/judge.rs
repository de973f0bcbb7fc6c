use super::exit::Status;
use super::options::{DEFAULT_SEED, Workers};
use super::print::{print, print_bytes};
use crate::assess::{self, Outputs, Submission, check};
use crate::build::{Toolchain, keep_file};
use crate::exec::{Events, Pool};
use crate::export::finish_if_cut_off;
use crate::load::beside::find_tests;
use crate::load::companion::{Parsed, is_a_cph_file};
use crate::load::{ProblemArgs, declared, flag_words, test_files};
use crate::search::make_tests::make_tests;
use crate::search::score::{Scored, score};
use crate::system::{files, interrupt};
use crate::task::{Content, Expectation, Failure, Problem, Program, Role, Test, TestSet, Verdict};
use crate::view::text::{self, visible};
use crate::view::{BAD, FAINT, GOOD, HEADING, html, report, scores};
use anyhow::{Result, bail, ensure};
use generators::Seed;
use std::path::{Path, PathBuf};

/// Score solutions on a test set: verdict, time and memory per test, and points per subtask
#[derive(clap::Args)]
#[command(
visible_alias = "test",
mut_arg("problem", |first| first.value_name("SOLUTION|PROBLEM").help("A solution, whose tests are found beside it; or maze, dogs, procesor, or a folder with problem.toml")),
    after_help = "Examples:\n  harness test a.cpp\n  harness judge maze --solution a.cpp --solution b.py\n  harness judge procesor --solution a.cpp --tests official.zip"
)]
pub struct Arguments {
    /// The solutions to score [default: those that problem.toml lists]
    #[arg(long, value_name = "PROG", num_args = 1..)]
    solution: Vec<String>,
    /// A folder or an archive of tests, or one input [default: the problem's own set, or those beside the solution]
    #[arg(long, value_name = "DIR|ZIP|FILE")]
    tests: Option<PathBuf>,
    /// The seed of the problem's own set
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED, conflicts_with = "tests")]
    seed: u64,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
    /// Also write the results as one self-contained page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    workers: Workers,
    /// More solutions
    #[arg(value_name = "SOLUTION")]
    programs: Vec<String>,
}

impl Arguments {
    /// Moves the solutions that are given by their place to `solution`, and finds their problem.
    fn settle(&mut self) -> Result<()> {
        let first = self.problem.take_program();
        let by_place: Vec<String> = first.into_iter().chain(self.programs.drain(..)).collect();
        // `--solution` with `--tests` says all, whatever lies around.
        let looks_around = !by_place.is_empty() || self.tests.is_none();
        self.solution.splice(..0, by_place);
        if let Some(path) = self.tests.as_deref().filter(|path| is_a_cph_file(path)) {
            self.problem.adopt_limits(&Parsed::read(path)?);
        }
        match self.solution.first() {
            Some(solution) if looks_around && !self.problem.draws_inputs() => {
                self.problem.adopt_problem_of(Path::new(solution))
            }
            _ => Ok(()),
        }
    }
}

pub fn run(mut arguments: Arguments) -> Result<Status> {
    arguments.settle()?;
    let arguments = &arguments;
    let (problem, toolchain) = (arguments.problem.spec()?.into_problem()?, arguments.problem.toolchain()?);
    let named: Vec<Program> = arguments.solution.iter().map(|name| Program::here(Role::Solution, name)).collect();
    let solutions: Vec<&Program> = if named.is_empty() {
        problem.solutions.iter().map(|(program, _)| program).collect()
    } else {
        named.iter().collect()
    };
    ensure!(!solutions.is_empty(), "there is no solution to judge; name one, as in `harness test a.cpp`");
    let expectations: Vec<Vec<Expectation>> =
        solutions.iter().map(|solution| declared(&problem, solution, &toolchain)).collect::<Result<_>>()?;

    let (mut pool, console) = arguments.workers.start(&toolchain);
    let given = given_tests(arguments, &problem, solutions[0], &toolchain, pool.events())?;
    let is_given = given.is_some();
    pool.build(solutions.iter().copied().chain(problem.checker_program()))?;
    let set = given.map_or_else(|| own_set(&problem, Seed(arguments.seed), &mut pool), Ok)?;
    let score_one = |(solution, expected): (&&Program, &Vec<Expectation>)| {
        score(
            Submission { problem: &problem, solution },
            &mut pool,
            &set,
            if set.has_problem_subtasks { expected } else { &[] },
        )
    };
    let scored: Vec<Scored> = solutions.iter().zip(&expectations).map(score_one).collect::<Result<_>>()?;
    for (index, failure) in scored.iter().filter_map(|scored| scored.first_failure.as_ref()) {
        if is_given && let Err(doubt) = check_test(&problem, &set.tests[*index].name, failure, &mut pool) {
            console.warn(&format!("a failing test may itself be at fault: {doubt}"));
        }
    }
    console.clear();

    let has_shown_nothing = scored.iter().all(|scored| scored.unanswered.len() == set.tests.len());
    if has_shown_nothing {
        if !arguments.json {
            scored.iter().try_for_each(|scored| print(&scores::unanswered(&set, scored)))?;
        }
        bail!("no test was compared: {} has no answer", set.tests[0].name);
    }
    if arguments.json {
        print_bytes(format!("{}\n", serde_json::json!({ "solutions": scored })).as_bytes())?;
    } else {
        print(&scores::table(&set, &scored))?;
        for (solution, scored) in solutions.iter().zip(&scored) {
            print(&details(arguments, &problem, &toolchain, &set, solution, scored)?)?;
        }
    }
    if let Some(path) = &arguments.report {
        interrupt::release();
        files::write_through(path, html::judged(&problem, &set, &scored).as_bytes())?;
    }
    Ok(Status::failed_if(
        scored.iter().any(|scored| !scored.as_expected.unwrap_or(scored.verdict == Verdict::Accepted)),
    ))
}

/// `None` if the problem is to make its own.
fn given_tests(
    arguments: &Arguments,
    problem: &Problem,
    first: &Program,
    toolchain: &Toolchain,
    events: &dyn Events,
) -> Result<Option<TestSet>> {
    if let Some(path) = &arguments.tests {
        finish_if_cut_off(path, events)?;
        return test_files::read(path, problem, events).map(Some);
    }
    let folder = arguments.problem.folder();
    let has_more_than_samples = !problem.plan.is_empty() || problem.trusted().is_some();
    if has_more_than_samples && (problem.reference().is_some() || problem.samples.is_empty()) {
        return Ok(None);
    }
    let source = toolchain.source_of(first).unwrap_or(first.name.clone().into());
    ensure!(source.exists() || first.name.contains(' ') || folder.is_some(), "there is no file `{}`", first.name);
    find_tests(&source, folder.as_deref(), problem, toolchain, events).map(Some)
}

/// Someone else's test may be invalid, or have a wrong answer.
fn check_test(problem: &Problem, name: &str, failure: &Failure, pool: &mut Pool) -> Result<()> {
    let input = problem.cleaned(failure.input.clone(), &name)?;
    let (Some(trusted), Some(given)) = (problem.trusted(), &failure.answer) else { return Ok(()) };
    let answer = assess::answer(problem, trusted, &mut pool.fresh(), &input, problem.brute_time())?.unwrap_or_default();
    let wrong = check(problem, &mut pool.fresh(), Outputs { input: &input, output: given, answer: Some(&answer) })?;
    ensure!(wrong.is_none(), "{name}: its answer is not that of {trusted}");
    Ok(())
}

fn own_set(problem: &Problem, seed: Seed, pool: &mut Pool) -> Result<TestSet> {
    let made = make_tests(problem, pool, seed, &[], |bytes| Ok(Content::from(bytes)))?;
    Ok(TestSet {
        tests: made
            .into_iter()
            .map(|test| Test { name: test.name, subtask: test.subtask, input: test.input, answer: Some(test.answer) })
            .collect(),
        points: problem.subtasks.iter().map(|subtask| subtask.points.into()).collect(),
        has_problem_subtasks: true,
    })
}

fn details(
    arguments: &Arguments,
    problem: &Problem,
    toolchain: &Toolchain,
    set: &TestSet,
    solution: &Program,
    scored: &Scored,
) -> Result<String> {
    let name = visible(scored.name.as_bytes());
    let style = if scored.as_expected == Some(true) { GOOD } else { BAD };
    let mut details =
        scores::expectation(scored).map(|met| format!("\n{name} {style}{met}{style:#}\n")).unwrap_or_default();
    details += &scores::unanswered(set, scored);
    let Some((index, failure)) = &scored.first_failure else { return Ok(details) };
    let test = &set.tests[*index];
    details += &format!("\n{HEADING}{name} on {}{HEADING:#}\n", visible(test.name.as_bytes()));
    details += &(report::headline(failure, problem.model().map(|model| &**model), problem.limits)
        + &report::evidence(failure));
    if problem.reference().is_some() {
        let file = match &test.input {
            Content::File(path) => path.clone(),
            Content::Bytes(bytes) => keep_file("test.in", bytes)?,
        };
        let solution =
            toolchain.source_of(solution).map_or(solution.name.clone(), |source| source.display().to_string());
        let flags = flag_words([("--solution", Some(solution)), ("--test", Some(file.display().to_string()))]);
        let words = ["harness".to_string(), "bisect".into()].into_iter().chain(arguments.problem.words()).chain(flags);
        details += &format!("\n{FAINT}to minimize it{FAINT:#}  {}\n", text::command(words));
    }
    Ok(details)
}
