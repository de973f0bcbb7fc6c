//! No failure is reported on the word of a resident or a fork, or of a run that shared the machine.

use super::check::check_the_checker;
use super::submission::Submission;
use crate::exec::{Events, Patience, Pool, Start};
use crate::task::{Assessment, Confirmed, Ending, Failure, Limits, Run, Standing, Verdict};
use anyhow::Result;
use std::time::Duration;

/// Enough to see both sides of a coin flip, nearly always.
const MOST_REPEATS: usize = 8;
/// Repeats stop early once they have taken so much CPU time.
const REPEAT_TIME: Duration = Duration::from_millis(400);
/// A brute that only just answered the first time must not run out now.
const BRUTE_TIME_FACTOR: u32 = 2;
/// A run that takes over this part of the time limit may land on either side of it.
const NEAR_LIMIT_ONE_IN: u32 = 4;
/// Peak memory varies by about this part from run to run.
const MEMORY_NOISE_ONE_IN: u64 = 16;
/// A busy machine can slow a run severalfold, but cannot turn less than this part of the limit into all of it.
const BLINK_ONE_IN: u32 = 20;
/// Under a limit this short, any hiccup of the machine is a timeout.
const FRAGILE_LIMIT: Duration = Duration::from_millis(200);

type Announce<'a> = &'a dyn Fn(&Failure, &Events);

/// This says what running a suspect again showed.
#[derive(Default)]
struct Repeats {
    failure: Option<Failure>,
    passed: Option<Run>,
}

/// Runs a suspect again in fresh processes. The caller must have stopped all other work. `None` clears it.
/// `fastest` says whether a fast start can have had a part in it.
pub fn confirm(submission: Submission, pool: &mut Pool, suspect: Failure, fastest: Start) -> Result<Option<Confirmed>> {
    confirm_aloud(submission, pool, suspect, fastest, &|_, _| {})
}

/// `announce` is called as soon as the failure has repeated once.
pub fn confirm_aloud(
    submission: Submission,
    pool: &mut Pool,
    suspect: Failure,
    fastest: Start,
    announce: Announce,
) -> Result<Option<Confirmed>> {
    let confirmed = match decide(submission, pool, &suspect, fastest, announce) {
        Err(_) if pool.is_cancelled() => Some(Confirmed { failure: suspect, standing: Standing::Unconfirmed }),
        decided => decided?,
    };
    let (Some(checks), Some(found)) = (submission.checks, &confirmed) else { return Ok(confirmed) };
    match checks.upholds(&mut pool.fresh(), found) {
        Err(_) if pool.is_cancelled() => Ok(None),
        counts => Ok(if counts? { confirmed } else { None }),
    }
}

fn decide(
    submission: Submission,
    pool: &mut Pool,
    suspect: &Failure,
    fastest: Start,
    announce: Announce,
) -> Result<Option<Confirmed>> {
    pool.check_cancelled()?;
    if suspect.run.timed_out() {
        pool.meanwhile().clear();
        pool.meanwhile().wait_until_idle();
    }
    let Limits { time: limit, memory, .. } = submission.problem.limits;
    let Repeats { failure, passed } = repeat(submission, pool, suspect, announce)?;
    let passed_in = passed.as_ref().map(|run| run.cpu);
    let worst = failure.as_ref().unwrap_or(suspect);
    let may_be_the_machine = failure.is_none() && worst.run.timed_out() && worst.run.standstill().is_none();
    if let (Some(interactor), Some(passed)) = (submission.problem.interactor(), &passed)
        && worst.run.was_dealt_otherwise_than(passed)
        && !may_be_the_machine
    {
        let advice = "so a saved case may pass by luck; seed it from its input to make a failure repeat";
        pool.events().warn(&format!("{interactor} plays differently on the same input, {advice}"));
        return Ok(Some(Confirmed { failure: worst.clone(), standing: Standing::Steady }));
    }
    if let Some(failure) = failure {
        check_the_checker(submission.problem, &mut pool.solo(), &failure)?;
        let is_near_limit = match failure.verdict() {
            Verdict::MemoryLimit => passed.is_some_and(|run| run.memory > memory - memory / MEMORY_NOISE_ONE_IN),
            Verdict::TimeLimit => passed_in > Some(limit / NEAR_LIMIT_ONE_IN),
            _ => false,
        };
        let standing = if passed_in.is_some() && !is_near_limit { Standing::Flaky } else { Standing::Steady };
        return Ok(Some(Confirmed { failure, standing }));
    }
    let is_the_machines_doing = match suspect.run.ending {
        Ending::Stalled => true,
        Ending::OutOfTime => passed_in > Some(limit / BLINK_ONE_IN) || limit < FRAGILE_LIMIT,
        _ => false,
    };
    if is_the_machines_doing {
        let code = suspect.verdict().code();
        pool.events().warn(&format!("one run got {code}, but passed with the machine to itself; it does not count"));
        return Ok(None);
    }
    if fastest != Start::Fresh && pool.differs_when_fast(|runner| submission.assess(runner, &suspect.input))? {
        return Ok(None);
    }
    Ok(Some(Confirmed { failure: suspect.clone(), standing: Standing::Flaky }))
}

fn repeat(submission: Submission, pool: &mut Pool, suspect: &Failure, announce: Announce) -> Result<Repeats> {
    let (problem, input, runner) = (submission.problem, &suspect.input, &mut pool.fresh());
    let mut answer = suspect.answer.clone();
    let patience = Patience::Exactly(BRUTE_TIME_FACTOR * problem.brute_time());
    if answer.is_some()
        && let Some(again) = submission.answer_if_it_fits(runner, input, patience)?
        && answer.as_ref() != Some(&again)
    {
        // The suspect's answer may be a stored one, to an input that is past the brute's reach.
        let with_it = Failure { answer: Some(again), ..suspect.clone() };
        if submission.unsound_answer(runner, &with_it)?.is_none() {
            answer = with_it.answer;
        }
    }
    let fewest_repeats = if suspect.verdict() == Verdict::TimeLimit { 1 } else { 2 };
    let (mut repeats, mut spent) = (Repeats::default(), Duration::ZERO);
    for count in 1..=MOST_REPEATS {
        let timer = runner.timer(None);
        let assessment = submission.assess_against(runner, input, answer.as_deref(), problem.limits)?;
        let run = assessment.run();
        spent += match submission.checks {
            _ if run.timed_out() => REPEAT_TIME,
            Some(_) => timer.elapsed(),
            None => run.cpu,
        };
        match assessment {
            Assessment::Failed(_) if repeats.failure.is_some() => {}
            Assessment::Failed(failure) => announce(repeats.failure.insert(*failure), runner.events()),
            Assessment::Compared(run) | Assessment::Unanswered { run, .. } => repeats.passed = Some(run),
        }
        let has_gone_both_ways = repeats.failure.is_some() && repeats.passed.is_some();
        if has_gone_both_ways || spent >= REPEAT_TIME && count >= fewest_repeats {
            break;
        }
    }
    Ok(repeats)
}
