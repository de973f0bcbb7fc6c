//! A whole `stress`: the saved cases, the campaign and a package's tests, and then the minimizing of what failed.

use super::{Hit, Progress, Timeouts, find_failure};
use crate::assess::Submission;
use crate::exec::{Pool, Timer};
use crate::load::corpus::SavedCase;
use crate::search::campaign::Plan;
use crate::search::cpython::{LOOKING_FURTHER, advice, is_cpythons_timeout};
use crate::search::doubts::Doubts;
use crate::search::finding::{Finding, Obstacle};
use crate::search::packaged::{OnItsTests, run_its_tests};
use crate::search::profile::{Retimed, Slow, profile, retime};
use crate::search::replay::{Extent, run_saved};
use crate::search::report::{Report, SearchSummary, Work};
use crate::search::samples::failure_on_a_sample;
use crate::search::self_checks::{SelfChecks, settled};
use crate::search::shrink::{Shrinking, WorkBudget, shrink};
use crate::search::stale::{doubt_about, without_stale};
use crate::task::{Answers, Confirmed, Origin, Verdict};
use anyhow::{Result, bail, ensure};
use generators::minimize::Scope;
use std::time::Duration;

/// After a `--duration`, the slowest input is measured for this part of it, and at least this long.
const PROFILING_ONE_IN: u32 = 5;
const LEAST_FOR_PROFILING: Duration = Duration::from_secs(4);

#[derive(Clone, Copy)]
pub struct Stress<'a> {
    pub submission: Submission<'a>,
    pub budget: WorkBudget,
}

impl Stress<'_> {
    pub fn run(self, plan: &Plan, saved: Vec<SavedCase>, pool: &mut Pool) -> Result<Report> {
        let submission @ Submission { problem, solution, .. } = self.submission;
        let extent = Extent::UntilAFailure { subtask: plan.subtask };
        let saved = without_stale(problem, pool, saved, false)?;
        let (inferred, saved): (Vec<_>, Vec<_>) = saved.into_iter().partition(|case| case.is_only_inferred(problem));
        let mut replayed = run_saved(submission, plan.checks, pool, &saved, extent)?;
        replayed.invalid.iter().for_each(|reason| pool.events().warn(&format!("skipping a saved case: {reason}")));
        let mut saved_hit =
            replayed.failed.pop().map(|(case, confirmed)| Hit::of(confirmed, Origin::Saved(case.input)));
        // Without a statement, nothing says whether a sample's answer is the only right one.
        if saved_hit.is_none() && !problem.stated.name.is_empty() && !plan.seeks_the_slowest() && plan.subtask.is_none()
        {
            saved_hit = failure_on_a_sample(submission, pool)?.map(|(confirmed, origin)| Hit::of(confirmed, origin));
        }
        let mut searched = SearchSummary {
            seed: plan.seed,
            shard: plan.shard,
            progress: Progress::default(),
            replayed: replayed.evidence.cases,
            packaged_tests: None,
        };
        let mut report = self.search(plan, saved_hit, &mut searched.progress, pool)?;

        let goes_on = |report: &Report, pool: &Pool| report.finding.is_none() && !pool.is_cancelled();
        // These may be invalid, so they count only when nothing certain fails.
        if goes_on(&report, pool) && !inferred.is_empty() {
            let mut last = run_saved(submission, plan.checks, pool, &inferred, extent)?;
            searched.replayed += last.evidence.cases;
            if let Some((case, confirmed)) = last.failed.pop() {
                let found = Finding::unshrunk(confirmed, Origin::Saved(case.input.clone()), None);
                report.finding = settled(plan.checks, found.with_doubt(Some(doubt_about(&case))), pool)?;
                report.saved_as = report.finding.as_ref().map(|_| case);
            }
        }
        if goes_on(&report, pool) && problem.has_packaged_tests() {
            match self.packaged_tests(plan.subtask, pool)? {
                Ok(tests) => searched.packaged_tests = Some(tests),
                Err(finding) => report.finding = Some(finding),
            }
        }
        if goes_on(&report, pool) {
            check_something_was_tested(submission, &searched.progress)?;
        }
        if let Some(finding) = &mut report.finding
            && is_cpythons_timeout(submission, pool, &finding.smallest.failure)
        {
            finding.advice = Some(advice(submission, pool, &finding.smallest.failure));
        }

        report.checking = plan.checks.map(SelfChecks::checking).unwrap_or_default();
        report.doubts = Doubts::of_search(problem, plan, &searched.progress, pool.is_cancelled());
        if !solution.is_function() {
            report.doubts.add_of_saved(problem, &replayed.evidence);
        }
        let evidence = std::mem::take(&mut searched.progress.evidence);
        Ok(Report { evidence, work: Work::Search(Box::new(searched)), ..report }.settled(pool))
    }

    /// Runs the campaign, unless a saved case has failed, and minimizes the failure.
    fn search(self, plan: &Plan, saved_hit: Option<Hit>, progress: &mut Progress, pool: &mut Pool) -> Result<Report> {
        let submission @ Submission { problem, .. } = self.submission;
        let has_checks = plan.checks.is_some_and(|checks| checks.has_any() || checks.has_rivals());
        let may_yield = !plan.seeks_the_slowest() && (!matches!(problem.answers, Answers::None) || has_checks);
        let timeouts = match &saved_hit {
            None if may_yield => Some(Timeouts::YieldUnderCpython),
            None => Some(Timeouts::EndTheSearch),
            Some(hit) if may_yield && is_cpythons_timeout(submission, pool, &hit.confirmed.failure) => {
                pool.events().warn(LOOKING_FURTHER);
                Some(Timeouts::AreIgnored)
            }
            Some(_) => None,
        };
        let found = match timeouts.map(|timeouts| find_failure(submission, pool, plan, timeouts, progress)) {
            Some(Err(_)) if pool.is_cancelled() => None,
            found => found.transpose()?.flatten(),
        };
        let mut hit = found.filter(|found| saved_hit.is_none() || found.doubt.is_none()).or(saved_hit);
        let for_profiling = |duration: Duration| (duration / PROFILING_ONE_IN).max(LEAST_FOR_PROFILING);
        let timer = &pool.timer(plan.duration.filter(|_| !plan.insists_on_the_bounds).map(for_profiling));
        let slow =
            if plan.seeks_the_slowest() { slowest_input(submission, pool, progress, timer, &mut hit)? } else { None };
        let mut slowest = slow.map(|slow| profile(submission, pool, slow, timer));
        if let (None, Some(slowest)) = (&hit, &mut slowest) {
            hit = slowest.confirm_failed_part(submission, pool)?.map(|(confirmed, origin)| Hit::of(confirmed, origin));
        }
        let cases = progress.total(|tally| tally.cases);
        let mut report = Report { slowest, cases, seconds: progress.course.seconds, ..Report::default() };
        let Some(Hit { confirmed, origin, magnitude, doubt }) = hit else { return Ok(report) };
        let scope = Scope::AnyInput { seed: plan.seed, rarity: cases, magnitude };
        // A sample is valid whatever was not understood, and a part of it need not be.
        let is_the_only_proof = matches!(origin, Origin::Test(_)) && problem.may_break_its_statement();
        let budget = if is_the_only_proof { WorkBudget::of(Duration::ZERO) } else { self.budget };
        let how = Shrinking { budget, scope, subtask: plan.subtask };
        let check = plan.checks.and_then(|checks| checks.like(&confirmed.failure));
        let found = Finding::unshrunk(confirmed, origin, problem.model()).with_doubt(doubt);
        let mut smallest = shrink(submission.with(check.as_ref()), pool, found, how);
        if is_the_only_proof {
            smallest.obstacle = Some(Obstacle::OnlyTheSampleIsValid);
        }
        report.finding = settled(plan.checks, smallest, pool)?;
        if report.finding.is_some() {
            return Ok(report);
        }
        pool.events().warn("that failure does not stand: the check that found it is unsound here; searching on");
        let left = plan.duration.map(|duration| duration.saturating_sub(Duration::from_secs_f64(report.seconds)));
        let plan = Plan { duration: left, checks: plan.checks.filter(|checks| checks.has_dismissed_more()), ..*plan };
        *progress = Progress::default();
        self.search(&plan, None, progress, pool)
    }

    /// Gives the number of a package's tests, or else the failure on the smallest of them, minimized.
    fn packaged_tests(self, subtask: Option<usize>, pool: &mut Pool) -> Result<Result<usize, Finding>> {
        Ok(match run_its_tests(self.submission, pool, subtask)? {
            OnItsTests::Passes { tests } => Ok(tests),
            OnItsTests::Fails(failed) => {
                let (problem, confirmed, origin) = *failed;
                let found = Finding::unshrunk(confirmed, origin, problem.model());
                let submission = Submission { problem: &problem, ..self.submission };
                Err(shrink(
                    submission,
                    pool,
                    found,
                    Shrinking { budget: self.budget, scope: Scope::ThisInput, subtask },
                ))
            }
        })
    }

    /// This is for a package for which nothing can draw inputs.
    pub fn run_only_its_tests(self, subtask: Option<usize>, pool: &mut Pool) -> Result<Report> {
        pool.build(self.submission.programs())?;
        match self.packaged_tests(subtask, pool)? {
            Err(finding) => Ok(Report { finding: Some(finding), ..Report::default() }.settled(pool)),
            Ok(tests) => bail!(
                "it passes the package's {tests} {}, but nothing can draw further inputs: the package has no generator \
                 that takes a seed; give --gen or --input",
                if tests == 1 { "test" } else { "tests" }
            ),
        }
    }
}

/// Gives the timeout, if the run has ended in one; else the slowest pass, unless that fails when it is timed again.
fn slowest_input(
    submission: Submission,
    pool: &mut Pool,
    progress: &mut Progress,
    timer: &Timer,
    hit: &mut Option<Hit>,
) -> Result<Option<Slow>> {
    let contenders = std::mem::take(&mut progress.slowest.0);
    if hit.is_none() {
        let so_far = contenders.first().cloned();
        match retime(submission, pool, contenders, timer) {
            Err(_) if pool.is_cancelled() => return Ok(so_far),
            retimed => match retimed? {
                Retimed::Slowest(slow) => return Ok(slow),
                Retimed::Failed(confirmed, origin) => *hit = Some(Hit::of(confirmed, origin)),
            },
        }
    }
    let timeout = hit.as_ref().filter(|hit| hit.confirmed.failure.verdict() == Verdict::TimeLimit);
    Ok(timeout.map(|Hit { confirmed: Confirmed { failure, .. }, origin, .. }| Slow {
        input: failure.input.clone(),
        origin: origin.clone(),
        run: failure.run.clone(),
    }))
}

/// A run that checked nothing must never look like a pass.
fn check_something_was_tested(Submission { problem, solution, .. }: Submission, progress: &Progress) -> Result<()> {
    let (drawn, cases) = (progress.total(|tally| tally.drawn), progress.total(|tally| tally.cases));
    ensure!(drawn > 0, "no case was compared: none was drawn; raise --cases");
    ensure!(cases > 0, "no case was compared: the validator, or the subtask, refused all {drawn} drawn inputs");
    // A built-in solver has strong checks of its own, past its brute's reach.
    let cross_checked = if solution.is_function() || problem.stated.several_answers.is_some() {
        progress.total(|tally| tally.other_checks.len() as u64)
    } else {
        0
    };
    let checked = progress.total(|tally| tally.compared) + cross_checked;
    if let Some(brute) = problem.reference()
        && checked == 0
    {
        bail!("no case was compared: {brute} finished none of the {cases}; try smaller inputs, or --brute-time-limit");
    }
    Ok(())
}
