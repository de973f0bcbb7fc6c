//! The flags of `stress`, and the plan that they make.

use crate::assess::Submission;
use crate::commands::attempt::{AttemptArgs, BudgetArgs, SOLUTION_OR_PROBLEM};
use crate::commands::checks::CheckArgs;
use crate::commands::options::{Selection, first_word, shard};
use crate::commands::watch::WatchArgs;
use crate::search::campaign::{Focus, Plan, Shard};
use crate::task::Layer;
use anyhow::{Result, ensure};
use generators::Seed;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

/// A picked seed is short enough to type.
const PICKED_SEEDS: u64 = 1_000_000_000;
const DEFAULT_DURATION: Duration = Duration::from_secs(10);
/// A run takes this long where inputs are also aimed at the solution.
const AIMED_DURATION: Duration = Duration::from_secs(18);

/// The help lists these first, in this order.
const DAILY_FLAGS: [&str; 14] = [
    "statement",
    "input",
    "brute",
    "gen",
    "checker",
    "time-limit",
    "std",
    "python",
    "define",
    "watch",
    "duration",
    "seed",
    "slowest",
    "verbose",
];

/// Draw inputs until a solution fails, then minimize the failure into the corpus
#[derive(clap::Args)]
#[command(
    mut_args(first_word("SOLUTION|PROBLEM", SOLUTION_OR_PROBLEM)),
    mut_args(daily_ones_first),
    after_help = "\
Examples:
  harness stress a.cpp                      (with the statement beside it)
  harness stress a.cpp brute.py
  harness stress a.cpp brute.py gen.py
  harness stress a.cpp brute.py --input 'N: 1..10^5; A[N]: -10^9..10^9'
  harness stress --watch                    (the last call that was made in this folder, at each save)
  harness stress maze --solution a.cpp --report failure.html

PROG is a source file (.cpp .c .rs .py .java .kt .go, and more through --config), an executable, or a quoted command line."
)]
pub struct StressArgs {
    /// Makes the run repeatable [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// Stop after this many cases
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Stop after about this long [default, without --cases: 18; or 10 with --size or --family]
    #[arg(long, value_name = "SECONDS", value_parser = crate::load::seconds)]
    duration: Option<Duration>,
    /// Take every Nth case only, for the Ith of N machines; give all the same --seed
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    /// Search for the slowest input, and save it even if it passes
    #[arg(long, conflicts_with = "against")]
    slowest: bool,
    /// After a pass, list the cases of each size and kind, and the self-checks
    #[arg(long, short)]
    pub(super) verbose: bool,
    /// Leave these layers out, to measure what they are worth
    #[arg(long, value_name = "LAYERS", value_delimiter = ',', hide = true)]
    without: Vec<Layer>,
    #[command(flatten)]
    pub(super) checks: CheckArgs,
    #[command(flatten)]
    pub(super) selection: Selection,
    #[command(flatten)]
    pub(super) budget: BudgetArgs,
    #[command(flatten)]
    pub attempt: AttemptArgs,
    #[command(flatten)]
    pub watch: WatchArgs,
}

fn daily_ones_first(argument: clap::Arg) -> clap::Arg {
    match DAILY_FLAGS.iter().position(|&name| argument.get_long() == Some(name)) {
        Some(place) => argument.help_heading(None).display_order(place),
        None if argument.is_positional() || argument.get_help_heading().is_some() => argument,
        None => argument.help_heading("The search and its report"),
    }
}

pub fn is_aimed(StressArgs { selection, .. }: &StressArgs, Submission { solution, .. }: Submission) -> bool {
    !solution.is_function() && selection.family.is_none() && selection.size.is_none()
}

pub fn plan<'a>(arguments: &'a StressArgs, submission: Submission) -> Result<Plan<'a>> {
    let Submission { problem, solution, .. } = submission;
    ensure!(!arguments.slowest || !solution.is_function(), "--slowest needs a solution to time; give --solution");
    let default_duration = if is_aimed(arguments, submission) { AIMED_DURATION } else { DEFAULT_DURATION };
    Ok(Plan {
        seed: Seed(arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % PICKED_SEEDS)),
        cases: arguments.cases,
        duration: arguments.duration.or(arguments.cases.is_none().then_some(default_duration)),
        family: arguments.selection.family(problem)?,
        subtask: arguments.selection.subtask(problem)?,
        size: arguments.selection.size,
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
        focus: if arguments.slowest { Focus::Slowest } else { Focus::AnyFailure },
        ranks_by_time: arguments.slowest,
        insists_on_the_bounds: arguments.duration.is_none(),
        announces_failures: !arguments.budget.work().is_zero(),
        without: &arguments.without,
        checks: None,
    })
}
