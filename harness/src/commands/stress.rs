use super::attempt::{Attempt, AttemptArgs, Budget, Outcome, SOLUTION_OR_PROBLEM};
use super::exit::Status;
use super::options::{Selection, first_word};
use crate::assess::Submission;
use crate::exec::Events;
use crate::search::replay::{Extent, replay};
use crate::search::samples::doubt_a_reference_that_fails_a_sample;
use crate::search::shrink::{Shrinking, shrink};
use crate::search::stale::without_stale;
use crate::search::stress::{Plan, Progress, Shard, stress};
use crate::task::{Origin, Problem};
use crate::view::summary;
use crate::view::text::visible;
use anyhow::{Result, bail, ensure};
use generators::Seed;
use generators::minimize::Scope;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

/// A picked seed is short enough to type.
const PICKED_SEEDS: u64 = 1_000_000_000;
const DEFAULT_DURATION: Duration = Duration::from_secs(10);

/// Draw inputs until a solution fails, then minimize the failure into the corpus
#[derive(clap::Args)]
#[command(
    mut_args(first_word("SOLUTION|PROBLEM", SOLUTION_OR_PROBLEM)),
    after_help = "\
Examples:
  harness stress a.cpp brute.py gen.py
  harness stress maze --seed 42
  harness stress maze --solution a.cpp --report failure.html
  harness stress --input 'N: 1..10^5; A[N]: -10^9..10^9' --solution fast.cpp --brute slow.py
  harness stress            (the last call that was made in this folder)

PROG is a source file (.cpp .c .rs .py .java .kt .go, and more through --config), an executable, or a quoted command line."
)]
pub struct Arguments {
    /// Makes the run repeatable [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop after this many cases
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Stop after about this long [default: 10, unless --cases is given]
    #[arg(long, value_name = "SECONDS", value_parser = crate::load::seconds)]
    duration: Option<Duration>,
    /// Take every Nth case only, for the Ith of N machines; give all the same --seed
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    attempt: AttemptArgs,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| Some((index.parse::<u32>().ok()?, count.parse::<u32>().ok()?)));
    let (index, count) = numbers
        .filter(|(index, count)| (1..=*count).contains(index))
        .ok_or("expected I/N with I from 1 to N, such as 2/4")?;
    Ok(Shard { index: u64::from(index) - 1, count: count.into() })
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (attempt, mut pool) = Attempt::open(&arguments.attempt)?;
    let (problem, submission, console) = (&attempt.problem, attempt.submission(), &attempt.console);
    let plan = plan(arguments, problem)?;
    pool.build(submission.programs().chain(problem.generators()))?;
    if arguments.seed.is_none() {
        console.note(&format!("seed {}", plan.seed.0));
        if plan.shard.count > 1 {
            console.warn("shards split one run only if they all get the same --seed");
        }
    }
    if plan.size.is_some() && !problem.generators().is_empty() {
        console.warn("--size has no effect: a generator decides its own sizes");
    }

    doubt_a_reference_that_fails_a_sample(problem, &mut pool)?;
    let extent = Extent::UntilAFailure { subtask: plan.subtask };
    let saved = without_stale(problem, &mut pool, attempt.corpus.cases()?)?;
    let mut replayed = replay(submission, &mut pool, &saved, extent)?;
    replayed.invalid.iter().for_each(|reason| console.warn(&format!("skipping a saved case: {reason}")));
    let mut progress = Progress::default();
    let mut magnitude = None;
    let first = match replayed.failed.pop() {
        Some((case, confirmed)) => Some((confirmed, Origin::Saved(case.input))),
        None => match stress(submission, &mut pool, &plan, &mut progress) {
            Err(_) if pool.is_cancelled() => None,
            hit => hit?.map(|hit| {
                magnitude = if hit.is_brute_slow { hit.case.magnitude } else { None };
                (hit.confirmed, Origin::of(problem, hit.case))
            }),
        },
    };
    let (cases, accepted) = (progress.total(|tally| tally.cases), progress.accepted);
    let drawn = accepted + progress.refused;
    if let Some(validator) = &problem.validator
        && drawn > 0
    {
        console.note(&visible(format!("{validator} accepted {accepted} of {drawn} drawn inputs").as_bytes()));
    }
    let scope = Scope::AnyInput { seed: plan.seed, rarity: cases, magnitude };
    let how = Shrinking { budget: arguments.budget.budget, scope, subtask: plan.subtask };
    let finding = first.map(|(first, origin)| shrink(submission, &mut pool, first, origin, how));
    if finding.is_none() && !pool.is_cancelled() {
        check_something_was_tested(submission, &progress)?;
    }
    let mut doubts = summary::doubts_of_search(problem, &plan, &progress.evidence);
    if !submission.solution.is_function() {
        doubts.extend(summary::doubt_of_saved(problem, &replayed.evidence));
    }
    let replayed = replayed.evidence.cases;
    let has_passed = finding.is_none() && cases > 0;
    attempt.present(Outcome {
        finding,
        saved: None,
        trail: None,
        summary: if has_passed { summary::passed(submission, &plan, &progress, replayed) } else { String::new() },
        doubts,
        seed: Some(plan.seed.0),
        cases,
        seconds: progress.seconds,
        more_json: vec![("sizes", serde_json::to_value(&progress.tallies)?), ("replayed", replayed.into())],
        evidence: progress.evidence,
    })
}

fn plan(arguments: &Arguments, problem: &Problem) -> Result<Plan> {
    Ok(Plan {
        seed: Seed(arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % PICKED_SEEDS)),
        cases: arguments.cases,
        duration: arguments.duration.or(arguments.cases.is_none().then_some(DEFAULT_DURATION)),
        family: arguments.selection.family(problem)?,
        subtask: arguments.selection.subtask,
        size: arguments.selection.size,
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
    })
}

/// A run that checked nothing must never look like a pass.
fn check_something_was_tested(Submission { problem, solution }: Submission, progress: &Progress) -> Result<()> {
    let (drawn, cases) = (progress.total(|tally| tally.drawn), progress.total(|tally| tally.cases));
    ensure!(drawn > 0, "no case was compared: none was drawn; raise --cases");
    ensure!(cases > 0, "no case was compared: the validator, or the subtask, refused all {drawn} drawn inputs");
    // A built-in solver has strong checks of its own, past its brute's reach.
    let cross_checked =
        if solution.is_function() { progress.total(|tally| tally.other_checks.len() as u64) } else { 0 };
    let checked = progress.total(|tally| tally.compared) + cross_checked;
    if let Some(brute) = problem.reference()
        && checked == 0
    {
        bail!("no case was compared: {brute} finished none of the {cases}; try smaller inputs, or --brute-time-limit");
    }
    Ok(())
}
