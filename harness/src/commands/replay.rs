use super::attempt::{Attempt, AttemptArgs, SOLUTION_OR_PROBLEM};
use super::checks::CheckArgs;
use super::exit::Status;
use super::options::first_word;
use super::watch::WatchArgs;
use crate::load::same_program::Sameness;
use crate::load::statement::Looking;
use crate::search::replay::replay;
use crate::search::stale::without_stale;
use anyhow::{Result, ensure};

/// Run the saved cases of the corpus, and nothing else
#[derive(clap::Args)]
#[command(
    mut_args(first_word("SOLUTION|PROBLEM", SOLUTION_OR_PROBLEM)),
    after_help = "\
Examples:
  harness replay            (as the last call that was made in this folder)
  harness replay maze --solution a.cpp
  harness replay maze --solution a.cpp --case 3fa1c09e"
)]
pub struct ReplayArgs {
    /// Only the case of this name
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    checks: CheckArgs,
    #[command(flatten)]
    pub attempt: AttemptArgs,
    #[command(flatten)]
    pub watch: WatchArgs,
}

pub fn run(arguments: &ReplayArgs) -> Result<Status> {
    let (attempt, mut pool) = Attempt::open(&arguments.attempt, Sameness::Path, Looking::Yes)?;
    let folder = attempt.corpus.folder.display();
    let mut cases = attempt.corpus.cases()?;
    ensure!(!cases.is_empty(), "no case was compared: there is no .in file in {folder}");
    if let Some(name) = &arguments.case {
        cases.retain(|case| case.name() == name.trim_end_matches(".in"));
        ensure!(!cases.is_empty(), "there is no case `{name}` in {folder}");
    }
    let rivals = &arguments.checks.rivals(&attempt)?;
    attempt.prepare(&mut pool, rivals)?;
    let checks = arguments.checks.checks(&attempt, rivals, &pool);
    cases = without_stale(&attempt.problem, &mut pool, cases, arguments.case.is_some())?;
    ensure!(!cases.is_empty(), "no case was compared: none in {folder} fits today's generator");
    attempt.present(replay(attempt.submission(), Some(&checks), &mut pool, &cases)?, &mut pool)
}
