//! Runs saved cases, each in fresh processes.

use super::doubts::Doubts;
use super::evidence::Evidence;
use super::finding::Finding;
use super::report::{FailingCase, Report, Work};
use super::self_checks::{SelfChecks, settled};
use super::silence::ensure_answers_are_printed;
use super::stale::doubt_about;
use crate::assess::{Fault, Submission, confirm, refusal};
use crate::exec::{Patience, Pool, Runner, Start};
use crate::load::corpus::{SavedCase, Validity};
use crate::system::files;
use crate::task::{Assessment, Confirmed, Origin, Verdict};
use anyhow::{Result, ensure};
use std::time::Duration;

/// These are the most games on one saved case, and their time: to see whether they differ, and once they have.
const TO_SEE_CHANCE: (usize, Duration) = (4, Duration::from_millis(300));
const AGAINST_CHANCE: (usize, Duration) = (300, Duration::from_secs(3));

#[derive(Clone, Copy)]
pub enum Extent {
    Every,
    /// This is for the start of a search, which may be confined to a subtask.
    UntilAFailure {
        subtask: Option<usize>,
    },
}

#[derive(Default)]
pub struct Replayed {
    pub evidence: Evidence,
    /// This says why each unusable file is so.
    pub invalid: Vec<String>,
    pub failed: Vec<(SavedCase, Confirmed)>,
}

enum Replay {
    Invalid(String),
    Skipped,
    Assessed(Vec<u8>, Box<Assessment>),
}

/// Runs every case, and reports one that fails as it is.
pub fn replay<'a>(
    submission: Submission,
    checks: Option<&'a SelfChecks<'a>>,
    pool: &mut Pool,
    cases: &[SavedCase],
) -> Result<Report> {
    let problem = submission.problem;
    let timer = pool.timer(None);
    let Replayed { evidence, invalid, failed } = run_saved(submission, checks, pool, cases, Extent::Every)?;
    ensure!(invalid.is_empty(), "{}", invalid.join("\n"));
    ensure!(
        evidence.compared > 0 || problem.reference().is_none(),
        "no case was compared: the brute finished none; try --brute-time-limit"
    );
    let mut doubts = Doubts::of_given(problem, &evidence);
    doubts.add_of_saved(problem, &evidence);
    let is_inferred = |case: &SavedCase| case.is_only_inferred(problem);
    let failing: Vec<FailingCase> =
        failed.iter().map(|(case, _)| FailingCase { name: case.name(), is_only_inferred: is_inferred(case) }).collect();
    let is_proven = failing.iter().any(|case| !case.is_only_inferred);
    let gives_way = |case: &SavedCase| is_inferred(case) && case.validity() != Validity::InferredAndLeading;
    let (saved_as, confirmed) = failed.into_iter().min_by_key(|(case, _)| gives_way(case)).unzip();
    let finding = saved_as.as_ref().zip(confirmed).map(|(case, confirmed)| Finding {
        is_only_inferred: is_inferred(case),
        doubt: (!is_proven).then(|| doubt_about(case)),
        ..Finding::unshrunk(confirmed, Origin::Corpus, problem.model())
    });
    let finding = finding.map(|finding| settled(checks, finding, pool)).transpose()?.flatten();
    let checking = checks.map(SelfChecks::checking).unwrap_or_default();
    let seconds = timer.elapsed().as_secs_f64();
    let work = Work::Replay { failing };
    Ok(Report {
        saved_as: saved_as.filter(|_| finding.is_some()),
        finding,
        checking,
        doubts,
        cases: evidence.cases,
        evidence,
        seconds,
        work,
        ..Report::default()
    }
    .settled(pool))
}

pub(super) fn run_saved<'a>(
    submission: Submission,
    checks: Option<&'a SelfChecks<'a>>,
    pool: &mut Pool,
    cases: &[SavedCase],
    extent: Extent,
) -> Result<Replayed> {
    pool.events().phase("saved cases", Some(cases.len() as u64));
    let mut replayed = Replayed::default();
    // The self-checks need builds, which a search's first cases must not wait for without a reason.
    let routine = |case: &SavedCase| {
        let is_of_a_check = case.record.as_ref().is_some_and(|record| record.is_of_a_check);
        let has_nothing_else = matches!(extent, Extent::Every) && submission.problem.reference().is_none();
        checks.map(
            |checks| if is_of_a_check || has_nothing_else { checks.routine(None) } else { checks.routine_of_rivals() },
        )
    };
    for batch in cases.chunks(pool.jobs()) {
        let replays = pool.map(batch, |case, runner| {
            match replay_one(submission.with(routine(case).as_ref()), &mut runner.fresh(), case, extent) {
                Err(error) if error.is::<Fault>() && case.is_only_inferred(submission.problem) => {
                    runner.events().warn(&format!("skipping {}, which may be invalid: {error}", case.input.display()));
                    Ok(Replay::Skipped)
                }
                replay => replay,
            }
        })?;
        ensure_answers_are_printed(submission.problem, pool)?;
        for (case, replay) in batch.iter().zip(replays) {
            match replay {
                Replay::Invalid(reason) => replayed.invalid.push(reason),
                Replay::Skipped => {}
                Replay::Assessed(input, assessment) => {
                    replayed.evidence.note(submission.problem, &input, &assessment, true);
                    let Assessment::Failed(failure) = *assessment else { continue };
                    // A built-in solver's run repeats exactly, and may have been held against a stored answer.
                    let confirmed = if submission.solution.is_function() {
                        Some(Confirmed::steady(*failure))
                    } else {
                        let check = checks.and_then(|checks| checks.like(&failure));
                        confirm(submission.with(check.as_ref()), pool, *failure, Start::Fresh)?
                    };
                    replayed.failed.extend(confirmed.map(|confirmed| (case.clone(), confirmed)));
                }
            }
            if matches!(extent, Extent::UntilAFailure { .. }) && !replayed.failed.is_empty() {
                return Ok(replayed);
            }
        }
    }
    Ok(replayed)
}

fn replay_one(submission: Submission, runner: &mut Runner, case: &SavedCase, extent: Extent) -> Result<Replay> {
    let (problem, name) = (submission.problem, case.input.display());
    runner.events().step();
    let bytes = files::read(&case.input)?;
    // What harness saved is run byte for byte: a generator's trailing blank may be what trips the solution.
    let is_as_saved =
        case.record.is_some() && !bytes.contains(&b'\r') && problem.fits(&bytes, None) && bytes.is_ascii();
    let input = match if is_as_saved { Ok(bytes) } else { problem.cleaned(bytes, &name) } {
        Ok(input) => input,
        Err(error) => return Ok(Replay::Invalid(error.to_string())),
    };
    if let Extent::UntilAFailure { subtask: subtask @ Some(_) } = extent
        && !problem.fits(&input, subtask)
    {
        return Ok(Replay::Skipped);
    }
    if let Some(refusal) = refusal(problem, runner, &input)? {
        let may_be_of_another = matches!(extent, Extent::UntilAFailure { subtask: Some(_) });
        return Ok(if may_be_of_another { Replay::Skipped } else { Replay::Invalid(format!("{name}: {refusal}")) });
    }
    // A built-in solver answers to what was stored; a user's solution, to the trusted program of today, where that answers.
    let mut stored = case.read_answer()?;
    let goes_by_stored = submission.solution.is_function() && problem.is_settled && stored.is_some();
    let mut of_today =
        if goes_by_stored { None } else { submission.answer_if_it_fits(runner, &input, Patience::Full)? };
    let mut assessment = assess_until_sure(submission, runner, &input, of_today.as_deref().or(stored.as_deref()))?;
    if let (Some(_), Assessment::Failed(failure)) = (&of_today, &assessment)
        && let Some(fault) = submission.unsound_answer(runner, failure)?
    {
        runner.events().warn(&format!("the brute's answer to {name} does not count: {fault}"));
        stored.take_if(|stored| Some(&*stored) == of_today.as_ref());
        of_today = None;
        assessment = submission.rule_on(runner, &input, stored.as_deref(), failure.run.clone())?;
    }
    let is_a_sample = problem.suite.samples.iter().any(|sample| sample.input == input);
    let may_be_a_brutes = stored.is_some() && !problem.is_settled && !is_a_sample;
    if of_today.is_none() && may_be_a_brutes && assessment.verdict() == Verdict::WrongAnswer {
        runner.events().warn(&format!(
            "no brute answers {name} now, so its saved answer counts; delete that if it came from a wrong brute"
        ));
    }
    Ok(Replay::Assessed(input, Box::new(assessment)))
}

/// Where an interactor makes up its games, one pass may be luck.
fn assess_until_sure(
    submission: Submission,
    runner: &mut Runner,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Assessment> {
    let assess = |runner: &mut Runner| submission.assess_against(runner, input, answer, submission.problem.limits);
    let first = assess(runner)?;
    if !submission.problem.is_interactive() || first.verdict() != Verdict::Accepted {
        return Ok(first);
    }
    let timer = runner.timer(None);
    let (mut most, mut time) = TO_SEE_CHANCE;
    let mut games = 0;
    while games < most && timer.elapsed() < time {
        let again = assess(runner)?;
        if again.verdict() != Verdict::Accepted {
            return Ok(again);
        }
        if again.run().output != first.run().output {
            (most, time) = AGAINST_CHANCE;
        }
        games += 1;
    }
    Ok(first)
}
