use super::attempt::{Attempt, AttemptArgs, Outcome, SOLUTION_OR_PROBLEM};
use super::exit::Status;
use super::options::first_word;
use crate::load::corpus::SavedCase;
use crate::load::same_program::Sameness;
use crate::search::finding::Finding;
use crate::search::replay::{Extent, replay};
use crate::search::stale::{doubt_about, without_stale};
use crate::task::Origin;
use crate::view::doubts::Doubts;
use crate::view::shown::Saved;
use crate::view::summary::pass_line;
use crate::view::text::visible;
use anyhow::{Result, ensure};
use std::time::Instant;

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
pub struct Arguments {
    /// Only the case of this name
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    attempt: AttemptArgs,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (attempt, mut pool) = Attempt::open(&arguments.attempt, Sameness::Path)?;
    let folder = attempt.corpus.folder.display();
    let mut cases = attempt.corpus.cases()?;
    ensure!(!cases.is_empty(), "no case was compared: there is no .in file in {folder}");
    if let Some(name) = &arguments.case {
        cases.retain(|case| case.name() == name.trim_end_matches(".in"));
        ensure!(!cases.is_empty(), "there is no case `{name}` in {folder}");
    }
    attempt.prepare(&mut pool, &[])?;
    cases = without_stale(&attempt.problem, &mut pool, cases, arguments.case.is_some())?;
    ensure!(!cases.is_empty(), "no case was compared: none in {folder} fits today's generator");
    let started = Instant::now();
    let replayed = replay(attempt.submission(), &mut pool, &cases, Extent::Every)?;
    ensure!(replayed.invalid.is_empty(), "{}", replayed.invalid.join("\n"));
    ensure!(
        replayed.evidence.compared > 0 || attempt.problem.reference().is_none(),
        "no case was compared: the brute finished none; try --brute-time-limit"
    );

    let (total, failing) =
        (replayed.evidence.cases, replayed.failed.iter().map(|(case, _)| case.name()).collect::<Vec<_>>());
    let is_inferred = |case: &SavedCase| case.is_only_inferred(&attempt.problem);
    let mark = |(case, _): &(SavedCase, _)| case.name() + if is_inferred(case) { " (only inferred)" } else { "" };
    let marked: Vec<String> = replayed.failed.iter().map(mark).collect();
    let summary = match failing.len() {
        0 => pass_line(attempt.submission(), &replayed.evidence, "saved case"),
        1 => String::new(),
        count => format!("\n{count} of {total} saved cases fail: {}\n", visible(marked.join(" ").as_bytes())),
    };
    let mut doubts = Doubts::of_given(&attempt.problem, &replayed.evidence);
    doubts.add_of_saved(&attempt.problem, &replayed.evidence);
    let is_proven = replayed.failed.iter().any(|(case, _)| !is_inferred(case));
    // An unmarked case is from a release whose reports led with it, and keeps its place.
    let gives_way = |case: &SavedCase| is_inferred(case) && (case.inferred_mark().is_some() || case.misfit.is_some());
    let (case, confirmed) = replayed.failed.into_iter().min_by_key(|(case, _)| gives_way(case)).unzip();
    attempt.present(Outcome {
        finding: confirmed.map(|confirmed| Finding {
            is_only_inferred: case.as_ref().is_some_and(is_inferred),
            doubt: case.as_ref().filter(|_| !is_proven).map(doubt_about),
            ..Finding::unshrunk(confirmed, Origin::Corpus, attempt.problem.model())
        }),
        saved: case.map(Saved::only),
        summary,
        doubts,
        evidence: replayed.evidence,
        cases: total,
        seconds: started.elapsed().as_secs_f64(),
        more_json: vec![("failing", failing.into())],
        ..Outcome::default()
    })
}
