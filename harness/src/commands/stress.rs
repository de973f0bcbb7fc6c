use super::options::Selection;
use super::session::{Budget, Outcome, Session, Trial};
use crate::engine::Bench;
use crate::engine::finding::Minimizing;
use crate::engine::stress::{Plan, Progress, Shard};
use crate::exec::Events;
use crate::exit::Status;
use crate::system::interrupt;
use crate::task::Problem;
use crate::view::report;
use anyhow::{Result, ensure};
use generators::minimize::Scope;
use generators::{Case, Seed};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

const DEFAULT_DURATION: Duration = Duration::from_secs(10);

/// Draw inputs until a solution fails, then minimize the failure into the corpus
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  harness stress maze --seed 42
  harness stress maze --solution a.cpp --report failure.html
  harness stress --input 'N: 1..10^5; A[N]: -10^9..10^9' --solution fast.cpp --brute slow.py
  harness stress --gen gen.py --solution fast.cpp --brute slow.py

PROG is a source file (.cpp .c .rs .py .java, and more through --config), an executable, or a quoted command line.")]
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
    trial: Trial,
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
    let (session, mut pool) = Session::open(&arguments.trial)?;
    let (problem, console) = (&session.problem, &session.console);
    let plan = Plan {
        seed: Seed(arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)),
        cases: arguments.cases,
        duration: arguments.duration.or(arguments.cases.is_none().then_some(DEFAULT_DURATION)),
        family: arguments.selection.family(problem)?,
        subtask: arguments.selection.subtask,
        size: arguments.selection.size,
        shard: arguments.shard.unwrap_or(Shard { index: 0, count: 1 }),
    };
    let bench = session.bench(&pool, true)?;
    if arguments.seed.is_none() {
        console.note(&format!("seed {}", plan.seed.0));
        if plan.shard.count > 1 {
            console.warn("shards split one run only if they all get the same --seed");
        }
    }
    if plan.size.is_some() && !problem.generators().is_empty() {
        console.warn("--size has no effect: a generator decides its own sizes");
    }

    let mut replayed = bench.replay(&mut pool, &session.corpus.cases()?, plan.subtask, true)?;
    replayed.invalid.iter().for_each(|reason| console.warn(&format!("skipping a saved case: {reason}")));
    let mut progress = Progress::default();
    let found = match replayed.failed.pop() {
        Some((case, confirmed)) => Some((confirmed, format!("the saved case {}", case.input.display()))),
        None => {
            let hit = bench
                .stress(&mut pool, &plan, &mut progress)
                .or_else(|error| if interrupt::happened() { Ok(None) } else { Err(error) })?;
            hit.map(|hit| (hit.confirmed, origin(problem, &hit.case)))
        }
    };
    let cases = progress.total(|tally| tally.cases);
    let drawn = progress.total(|tally| tally.drawn);
    if let Some(validator) = problem.validator.as_ref().filter(|_| drawn > 0) {
        console.note(&crate::view::text::visible(
            format!("{validator} accepted {cases} of {drawn} drawn inputs").as_bytes(),
        ));
    }
    let how = Minimizing {
        corpus: &session.corpus,
        budget: arguments.budget.budget,
        scope: Scope::AnyInput { seed: plan.seed, rarity: cases },
        subtask: plan.subtask,
    };
    let finding = found.map(|(confirmed, origin)| bench.settle(&mut pool, confirmed, origin, how)).transpose()?;
    if finding.is_none() && !interrupt::happened() {
        check_something_was_tested(&bench, &progress)?;
    }
    let replayed = replayed.compared + replayed.unanswered;
    session.present(Outcome {
        finding: finding.as_ref(),
        summary: if finding.is_none() && cases > 0 {
            report::passed(&bench, plan.seed, &progress, replayed)
        } else {
            String::new()
        },
        seed: Some(plan.seed.0),
        cases,
        seconds: progress.seconds,
        more_json: vec![("sizes", serde_json::to_value(&progress.tallies)?), ("replayed", replayed.into())],
        ..Outcome::default()
    })
}

fn origin(problem: &Problem, case: &Case) -> String {
    let subtask = case.subtask.map(|subtask| format!(", subtask {subtask}")).unwrap_or_default();
    let source = match (problem.generator_of(case), problem.model()) {
        (Some(generator), _) => format!("from {}", generator.name),
        (None, model) => format!(
            "size {}, family {}",
            case.size,
            model.as_ref().map_or("", |model| model.families()[model.family_of(case)].name)
        ),
    };
    format!("seed {}, case {}, {source}{subtask}", case.seed.0, case.number)
}

/// A run that checked nothing must never look like a pass.
fn check_something_was_tested(bench: &Bench, progress: &Progress) -> Result<()> {
    let (drawn, cases) = (progress.total(|tally| tally.drawn), progress.total(|tally| tally.cases));
    ensure!(drawn > 0, "no case was compared: none was drawn; raise --cases");
    ensure!(cases > 0, "no case was compared: the validator, or the subtask, refused all {drawn} drawn inputs");
    let checked = progress.total(|tally| tally.compared + tally.other_checks.len() as u64);
    match bench.reference.filter(|_| checked == 0) {
        Some(brute) => anyhow::bail!(
            "no case was compared: {brute} finished none of the {cases}; try smaller inputs, or --brute-time-limit"
        ),
        None => Ok(()),
    }
}
