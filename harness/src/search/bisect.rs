//! From a user's huge failing test to the point where right turns wrong, and on to a small case of the same bug.

use super::doubts::Doubts;
use super::finding::{Finding, Obstacle, Step};
use super::report::{Report, Work};
use super::shrink::{Goal, Shrinking, find_in_parts, shrink};
use super::silence::ensure_answers_are_printed;
use crate::assess::{Fault, Outputs, Submission, check, confirm, refusal, unsoundness};
use crate::exec::{Patience, Pool, Start};
use crate::task::{Assessment, Confirmed, Failure, Origin, Role, Standing, Verdict};
use anyhow::Result;
use generators::{Prefixes, count_tokens};

/// The cut is tried so far past the first wrong answer, before plain halving: a bug may need later queries too.
const LEAPS: [usize; 7] = [2, 16, 128, 1 << 10, 1 << 13, 1 << 16, 1 << 19];

enum Bisected {
    Passes(Assessment),
    Fails(Box<Trail>, Box<Finding>),
}

/// This says what was seen on the way to the finding.
#[derive(Default)]
pub struct Trail {
    /// This is the failure on the whole test, unless the brute could not afford that.
    pub whole: Option<Failure>,
    pub turning_point: Option<TurningPoint>,
}

/// The test cut after `at` units fails, and cut after `right` it does not. They are neighbours unless the search
/// was interrupted.
pub struct TurningPoint {
    pub unit: String,
    pub right: usize,
    pub at: usize,
    pub of: usize,
    pub failure: Failure,
    runs: u64,
}

/// This is a user's test. `answer` is from a file beside it, and counts where no trusted program answers.
#[derive(Clone, Copy)]
pub struct GivenTest<'a> {
    pub input: &'a [u8],
    pub answer: Option<&'a [u8]>,
}

pub fn bisect(
    submission: Submission,
    pool: &mut Pool,
    test: GivenTest,
    origin: Origin,
    how: Shrinking,
) -> Result<Report> {
    let problem = submission.problem;
    let timer = pool.timer(None);
    let mut report = Report { cases: 1, work: Work::Bisect(None), ..Report::default() };
    match cut_down(submission, pool, test, origin, how)? {
        Bisected::Passes(assessment) => {
            report.evidence.note(problem, test.input, &assessment, true);
            report.doubts = Doubts::of_given(problem, &report.evidence);
        }
        Bisected::Fails(trail, finding) => {
            let first = trail.whole.as_ref().unwrap_or(&finding.smallest.failure);
            report.evidence.note(problem, &first.input, &Assessment::Failed(Box::new(first.clone())), false);
            report.finding = Some(*finding);
            report.work = Work::Bisect(Some(trail));
        }
    }
    report.seconds = timer.elapsed().as_secs_f64();
    Ok(report.settled(pool))
}

fn cut_down(
    submission: Submission,
    pool: &mut Pool,
    test: GivenTest,
    origin: Origin,
    how: Shrinking,
) -> Result<Bisected> {
    pool.events().phase("running the test", None);
    let (problem, input) = (submission.problem, test.input);
    let mut trusted = trusted_answer(submission, pool, test)?;
    ensure_answers_are_printed(problem, pool)?;
    // A failure that does not stand up is no result, so the test is run again.
    let whole = loop {
        let is_beyond_the_brute = problem.reference().is_some() && trusted.is_none();
        let answer = trusted.as_deref().or(test.answer);
        match submission.assess_against(&mut pool.fresh(), input, answer, problem.limits)? {
            Assessment::Failed(failure) => {
                if trusted.is_some()
                    && let Some(fault) = submission.unsound_answer(&mut pool.fresh(), &failure)?
                {
                    pool.events().warn(&format!("the brute's answer to the test does not count: {fault}"));
                    trusted = None;
                } else if let Some(whole) = confirm(submission, pool, *failure, Start::Fresh)? {
                    break whole;
                }
            }
            Assessment::Unanswered { .. } if is_beyond_the_brute => {
                let finding = find_in_parts(submission, pool, input, None, origin, how)?;
                return Ok(Bisected::Fails(Box::default(), Box::new(finding)));
            }
            passed => return Ok(Bisected::Passes(passed)),
        }
    };
    if trusted.is_none() && whole.failure.verdict() == Verdict::WrongAnswer && test.answer.is_some() {
        return Ok(against_the_file(submission, pool, whole, origin, how));
    }
    let has_sharp_edge = whole.standing == Standing::Steady && whole.failure.verdict() != Verdict::TimeLimit;
    let prefixes = if has_sharp_edge { problem.model().and_then(|model| model.prefixes(input)) } else { None };
    let turning_point = prefixes.map(|prefixes| halve(submission, pool, &prefixes, &whole.failure));
    let start = turning_point.as_ref().map_or_else(|| whole.clone(), |point| Confirmed::steady(point.failure.clone()));
    let mut finding = shrink(submission, pool, Finding::unshrunk(start, origin, problem.model()), how);
    finding.effort.runs += turning_point.as_ref().map_or(0, |point| point.runs);
    if let Some(first) = finding.effort.steps.first_mut().filter(|first| first.bytes < input.len()) {
        first.pass = "cut where it turns wrong";
        finding.effort.steps.insert(0, Step::as_found(input));
    }
    Ok(Bisected::Fails(Box::new(Trail { whole: Some(whole.failure), turning_point }), Box::new(finding)))
}

fn trusted_answer(submission: Submission, pool: &mut Pool, test: GivenTest) -> Result<Option<Vec<u8>>> {
    let (problem, input, runner) = (submission.problem, test.input, &mut pool.fresh());
    // What an interactor finds in the answer file need not come from any solution.
    if test.answer.is_some() && problem.is_interactive() && problem.checker_program().is_none() {
        return Ok(test.answer.map(Vec::from));
    }
    let trusted = submission.answer_if_it_fits(runner, input, Patience::Full)?;
    if let (Some(reference), Some(output), answer @ Some(_)) = (problem.reference(), &trusted, test.answer)
        && check(problem, runner, Outputs { input, output, answer })?.is_some()
    {
        if reference.role == Role::Brute && unsoundness(problem, runner, input, output)?.is_some() {
            return Ok(None);
        }
        runner
            .events()
            .warn(&format!("the answer file beside the test disagrees with {reference}, whose answer is used"));
    }
    Ok(trusted)
}

/// Only the answer file shows the failure, so a smaller one needs a brute that can afford parts of the test.
fn against_the_file(
    submission: Submission,
    pool: &mut Pool,
    whole: Confirmed,
    origin: Origin,
    how: Shrinking,
) -> Bisected {
    let (problem, test) = (submission.problem, &whole.failure.input);
    let trail = Box::new(Trail { whole: Some(whole.failure.clone()), turning_point: None });
    let in_parts = (problem.reference().is_some() && !how.budget.is_zero())
        .then(|| find_in_parts(submission, pool, test, Some(whole.clone()), origin.clone(), how));
    let finding = in_parts.and_then(Result::ok).unwrap_or_else(|| Finding {
        obstacle: Some(Obstacle::NoAnswers),
        ..Finding::unshrunk(whole, origin, problem.model())
    });
    Bisected::Fails(trail, Box::new(finding))
}

fn halve(submission: Submission, pool: &mut Pool, prefixes: &Prefixes, whole: &Failure) -> TurningPoint {
    pool.events().phase("halving", None);
    let (of, unit) = (prefixes.count, prefixes.unit.clone());
    let mut point = TurningPoint { unit, right: 0, at: of, of, failure: whole.clone(), runs: 0 };
    let (goal, mut guesses) = (Goal::same_bug(whole), likely_cuts(whole, of).into_iter());
    while point.at > point.right + 1 {
        let is_open = |guess: &usize| (point.right + 1..point.at).contains(guess);
        let cut = guesses.find(is_open).unwrap_or(point.right.midpoint(point.at));
        match failure_of(submission, pool, (prefixes.cut)(cut)) {
            Ok(Some(failure)) if goal.is_met_by(&failure) => (point.at, point.failure) = (cut, failure),
            _ if pool.is_cancelled() => break,
            // A trusted program may fail on a cut that breaks a rule which nobody stated.
            Err(error) if !error.is::<Fault>() => {
                pool.events().warn(&format!("halving ends early: {error:#}"));
                break;
            }
            _ => point.right = cut,
        }
        point.runs += 1;
        pool.events().step();
        pool.events().status(&format!("between {} and {}", point.right, point.at));
    }
    point
}

/// Where each query has one answer, the first wrong one says where to look.
fn likely_cuts(whole: &Failure, units: usize) -> Vec<usize> {
    let has_one_answer_each = whole.answer.as_deref().is_some_and(|answer| count_tokens(answer) == units);
    match whole.wrong_token() {
        Some(token) if has_one_answer_each => [1, 0].into_iter().chain(LEAPS).map(|leap| token + leap).collect(),
        _ => Vec::new(),
    }
}

/// The runs are made in fresh processes: the turning point is reported as it is found, and takes only a few runs.
fn failure_of(submission: Submission, pool: &mut Pool, cut: Option<Vec<u8>>) -> Result<Option<Failure>> {
    let (Some(input), runner) = (cut, &mut pool.fresh()) else { return Ok(None) };
    if refusal(submission.problem, runner, &input)?.is_some() {
        return Ok(None);
    }
    let Some(failure) = submission.assess(runner, &input)?.failure() else { return Ok(None) };
    Ok(submission.unsound_answer(runner, &failure)?.is_none().then_some(failure))
}
