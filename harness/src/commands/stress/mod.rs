mod arguments;

pub use arguments::Arguments;

use super::attempt::{Attempt, Outcome};
use super::exit::Status;
use crate::assess::Submission;
use crate::exec::{Events, Pool};
use crate::load::same_program::Sameness;
use crate::search::cpython::{advice, is_cpythons_timeout, look_past_a_timeout};
use crate::search::finding::Finding;
use crate::search::inputless::with_empty_inputs;
use crate::search::packaged::{OnItsTests, run_its_tests, with_useful_generators};
use crate::search::profile::{Retimed, Slow, profile, retime};
use crate::search::replay::{Extent, replay};
use crate::search::shrink::{Shrinking, shrink};
use crate::search::stale::{doubt_about, without_stale};
use crate::search::stress::{Hit, Progress, campaign};
use crate::task::{Confirmed, Origin, Program, Verdict};
use crate::view::doubts::Doubts;
use crate::view::shown::Saved;
use crate::view::summary;
use crate::view::text::{counted, visible};
use anyhow::{Result, bail, ensure};
use arguments::{is_aimed, plan};
use generators::minimize::Scope;
use std::time::Duration;

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (mut attempt, mut pool) = Attempt::open(&arguments.attempt, Sameness::Content)?;
    attempt.problem = with_empty_inputs(attempt.problem.within(arguments.selection.subtask(&attempt.problem)?)?);
    if attempt.problem.generators().iter().any(Program::is_from_a_package) && arguments.selection.family.is_none() {
        attempt.problem = with_useful_generators(&attempt.problem, &mut pool)?;
    }
    if attempt.problem.has_packaged_tests() && attempt.problem.families().is_empty() {
        return with_only_its_tests(arguments, &attempt, &mut pool);
    }
    let (problem, submission, console) = (&attempt.problem, attempt.submission(), &attempt.console);
    let plan = plan(arguments, submission)?;
    attempt.prepare(&mut pool, problem.generators())?;
    if plan.seeks_the_slowest && !(is_aimed(arguments, submission) && problem.generators().is_empty()) {
        console.warn("with a generator, --size or --family, --slowest only times the inputs that are drawn");
    }
    if arguments.seed.is_none() {
        console.note(&format!("seed {}", plan.seed.0));
        if plan.shard.count > 1 {
            console.warn("shards split one run only if they all get the same --seed");
        }
    }
    if plan.size.is_some() && !problem.generators().is_empty() {
        console.warn("--size has no effect: a generator decides its own sizes");
    }

    let extent = Extent::UntilAFailure { subtask: plan.subtask };
    let saved = without_stale(problem, &mut pool, attempt.corpus.cases()?, false)?;
    let (inferred, saved): (Vec<_>, Vec<_>) = saved.into_iter().partition(|case| case.is_only_inferred(problem));
    let mut replayed = replay(submission, &mut pool, &saved, extent)?;
    replayed.invalid.iter().for_each(|reason| console.warn(&format!("skipping a saved case: {reason}")));
    let mut progress = Progress::default();
    let mut hit = match replayed.failed.pop() {
        Some((case, confirmed)) => {
            Some(Hit { confirmed, origin: Origin::Saved(case.input), magnitude: None, doubt: None })
        }
        None => match campaign(submission, &mut pool, &plan, &mut progress) {
            Err(_) if pool.is_cancelled() => None,
            hit => hit?,
        },
    };
    if hit.as_ref().is_some_and(|hit| is_cpythons_timeout(submission, &pool, &hit.confirmed.failure)) {
        hit = look_past_a_timeout(submission, &mut pool, &plan, Duration::from_secs_f64(progress.seconds))?.or(hit);
    }
    let (magnitude, doubt) = hit.as_ref().map_or((None, None), |hit| (hit.magnitude, hit.doubt.clone()));
    let mut first = hit.map(|hit| (hit.confirmed, hit.origin));
    let slow = if plan.seeks_the_slowest { slowest(submission, &mut pool, &mut progress, &mut first)? } else { None };
    let mut slowest = slow.map(|slow| profile(submission, &mut pool, slow));
    if let (None, Some(slowest)) = (&first, &mut slowest) {
        first = slowest.confirm_failed_part(submission, &mut pool)?;
    }
    let (cases, drawn) = (progress.total(|tally| tally.cases), progress.vetting.drawn);
    if drawn > 0 {
        let accepted = drawn - progress.vetting.refused;
        let validators = problem.validators.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ");
        console.note(&visible(format!("{validators} accepted {accepted} of {drawn} drawn inputs").as_bytes()));
    }
    let scope = Scope::AnyInput { seed: plan.seed, rarity: cases, magnitude };
    let how = Shrinking { budget: arguments.budget.budget, scope, subtask: plan.subtask };
    let mut finding = first.map(|(first, origin)| {
        shrink(submission, &mut pool, Finding::unshrunk(first, origin, problem.model()).with_doubt(doubt), how)
    });
    let mut saved_as = None;
    let mut replayed_cases = replayed.evidence.cases;
    // These may be invalid, so they count only when nothing certain fails.
    if finding.is_none() && !pool.is_cancelled() && !inferred.is_empty() {
        let mut last = replay(submission, &mut pool, &inferred, extent)?;
        replayed_cases += last.evidence.cases;
        finding = last.failed.pop().map(|(case, confirmed)| {
            let found = Finding::unshrunk(confirmed, Origin::Saved(case.input.clone()), None);
            found.with_doubt(Some(doubt_about(saved_as.insert(case))))
        });
    }
    let mut passed_tests = String::new();
    if finding.is_none() && !pool.is_cancelled() && problem.has_packaged_tests() {
        match on_its_tests(arguments, submission, &mut pool)? {
            Ok(tests) => passed_tests = format!("it passes the package's own {} too\n", counted(tests as u64, "test")),
            Err(found) => finding = Some(found),
        }
    }
    if finding.is_none() && !pool.is_cancelled() {
        check_something_was_tested(submission, &progress)?;
    }
    if let Some(found) = &mut finding
        && is_cpythons_timeout(submission, &pool, &found.smallest.failure)
    {
        found.advice = Some(advice(submission, &mut pool, &found.smallest.failure));
    }
    let mut doubts = Doubts::of_search(problem, &plan, &progress);
    if !submission.solution.is_function() {
        doubts.add_of_saved(problem, &replayed.evidence);
    }
    let has_passed = finding.is_none() && cases > 0;
    attempt.present(Outcome {
        finding,
        saved: saved_as.map(Saved::only),
        trail: None,
        slowest,
        summary: if has_passed {
            summary::passed(submission, &plan, &progress, replayed_cases) + &passed_tests
        } else {
            String::new()
        },
        doubts,
        seed: Some(plan.seed.0),
        cases,
        seconds: progress.seconds,
        more_json: vec![
            ("sizes", serde_json::to_value(&progress.tallies)?),
            ("layers", serde_json::to_value(&progress.layers)?),
            ("replayed", replayed_cases.into()),
        ],
        evidence: progress.evidence,
    })
}

/// The number of a package's tests, or else the failure on the smallest of them, minimized.
fn on_its_tests(arguments: &Arguments, submission: Submission, pool: &mut Pool) -> Result<Result<usize, Finding>> {
    let subtask = arguments.selection.subtask(submission.problem)?;
    Ok(match run_its_tests(submission, pool, subtask)? {
        OnItsTests::Passes { tests } => Ok(tests),
        OnItsTests::Fails(failed) => {
            let (problem, confirmed, origin) = *failed;
            let how = Shrinking { budget: arguments.budget.budget, scope: Scope::ThisInput, subtask };
            let found = Finding::unshrunk(confirmed, origin, problem.model());
            Err(shrink(Submission { problem: &problem, ..submission }, pool, found, how))
        }
    })
}

fn with_only_its_tests(arguments: &Arguments, attempt: &Attempt, pool: &mut Pool) -> Result<Status> {
    pool.build(attempt.submission().programs())?;
    match on_its_tests(arguments, attempt.submission(), pool)? {
        Err(finding) => attempt.present(Outcome { finding: Some(finding), ..Outcome::default() }),
        Ok(tests) => bail!(
            "it passes the package's {}, but nothing can draw further inputs: the package has no generator that takes a \
             seed; give --gen or --input",
            counted(tests as u64, "test")
        ),
    }
}

/// The timeout, if the run has ended in one; else the slowest pass, unless that fails when it is timed again.
fn slowest(
    submission: Submission,
    pool: &mut Pool,
    progress: &mut Progress,
    first: &mut Option<(Confirmed, Origin)>,
) -> Result<Option<Slow>> {
    let contenders = std::mem::take(&mut progress.slowest);
    if first.is_none() {
        let so_far = contenders.first().cloned();
        match retime(submission, pool, contenders) {
            Err(_) if pool.is_cancelled() => return Ok(so_far),
            retimed => match retimed? {
                Retimed::Slowest(slow) => return Ok(slow),
                Retimed::Failed(confirmed, origin) => *first = Some((confirmed, origin)),
            },
        }
    }
    let timeout = first.clone().filter(|(confirmed, _)| confirmed.failure.verdict() == Verdict::TimeLimit);
    Ok(timeout.map(|(Confirmed { failure, .. }, origin)| Slow { input: failure.input, origin, run: failure.run }))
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
