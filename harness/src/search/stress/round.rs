//! The cases of one stage, shared among the workers.

use super::brute_pace::BrutePace;
use super::plan::{Plan, Stage};
use super::tally::Tally;
use crate::assess::{Submission, confirm};
use crate::exec::{AUDIT_PERIOD, Pool, Runner, Start};
use crate::search::draw::draw;
use crate::system::interrupt::Interrupted;
use crate::task::{Answers, Confirmed, Ending, Failure, Standing};
use anyhow::{Result, ensure};
use generators::{Case, Size};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// A generator's first so many inputs are remembered, to count the distinct ones.
const WATCHED_INPUTS: u64 = 1000;

/// The first cases at the bounds are of different families, each of which may push another count.
const MEASURED_AT_THE_BOUNDS: u64 = 16;

/// A failure that stood up, and the case that first showed it.
pub struct Hit {
    pub confirmed: Confirmed,
    pub case: Case,
}

pub struct Round<'a> {
    submission: Submission<'a>,
    plan: &'a Plan,
    stage: &'a Stage,
    deadline: Option<Instant>,
    pace: &'a BrutePace,
    /// Places count this shard's cases from 0.
    next_place: AtomicU64,
    is_halted: AtomicBool,
    has_stalled: AtomicBool,
}

/// A case that failed, or on which a trusted program did, while other programs were running.
struct Suspect {
    place: u64,
    outcome: Result<Failure>,
}

impl<'a> Round<'a> {
    pub fn new(
        submission: Submission<'a>,
        plan: &'a Plan,
        stage: &'a Stage,
        deadline: Option<Instant>,
        pace: &'a BrutePace,
    ) -> Round<'a> {
        Round {
            submission,
            plan,
            stage,
            deadline,
            pace,
            next_place: AtomicU64::new(0),
            is_halted: AtomicBool::new(false),
            has_stalled: AtomicBool::new(false),
        }
    }

    /// Workers stop at the first suspect, so that it is confirmed on a quiet machine. Every lower case has been
    /// started by then and runs to its end, which makes the lowest failure the same for any number of jobs.
    pub fn run(&self, pool: &mut Pool, tally: &mut Tally) -> Result<Option<Hit>> {
        let mut failed_audits = pool.failed_audits();
        loop {
            self.is_halted.store(false, Relaxed);
            let mut suspects = Vec::new();
            for (share, suspect) in pool.on_workers(pool.jobs(), |_, runner| self.work(runner, failed_audits)) {
                tally.add(share);
                suspects.extend(suspect);
            }
            if pool.is_cancelled() {
                suspects.retain(|suspect| suspect.outcome.is_ok());
                ensure!(!suspects.is_empty(), Interrupted);
            } else if pool.failed_audits() > failed_audits {
                // The suspects are among these cases, and may have been forks' doing.
                suspects = self.recheck(pool)?;
                failed_audits = pool.failed_audits();
            } else if suspects.is_empty() {
                return Ok(None);
            }
            suspects.sort_by_key(|suspect| suspect.place);
            for Suspect { place, outcome } in suspects {
                if pool.failed_audits() > failed_audits {
                    break;
                }
                let case = self.case(place);
                let failure = match outcome {
                    Ok(failure) => Some(failure),
                    Err(error) => self.attempt_again(pool, &case, error)?,
                };
                let Some(failure) = failure else { continue };
                if let Some(confirmed) = self.confirm(pool, failure)? {
                    // Cases that other workers had begun after this one do not count.
                    tally.cases = tally.cases.min(place + 1);
                    tally.compared = tally.compared.min(tally.cases);
                    return Ok(Some(Hit { confirmed, case }));
                }
            }
        }
    }

    /// The machine may stall a run once. A program that stalls again has a rare deadlock.
    fn confirm(&self, pool: &mut Pool, suspect: Failure) -> Result<Option<Confirmed>> {
        let stalled = (suspect.run.ending == Ending::Stalled).then(|| suspect.clone());
        Ok(match (confirm(self.submission, pool, suspect, Start::Forked)?, stalled) {
            (None, Some(failure)) if self.has_stalled.swap(true, Relaxed) => {
                Some(Confirmed { failure, standing: Standing::Flaky })
            }
            (confirmed, _) => confirmed,
        })
    }

    /// A trusted program's fault counts unless forking caused it.
    fn attempt_again(&self, pool: &mut Pool, case: &Case, fault: anyhow::Error) -> Result<Option<Failure>> {
        let attempt = |runner: &mut Runner| self.attempt(runner, case, &mut Tally::default());
        if pool.differs_when_forked(attempt)? { attempt(&mut pool.fresh()) } else { Err(fault) }
    }

    /// After a program has stepped down: runs the cases since its last good audit again.
    fn recheck(&self, pool: &mut Pool) -> Result<Vec<Suspect>> {
        let end = self.next_place.load(Relaxed);
        let places: Vec<u64> = (end.saturating_sub(AUDIT_PERIOD + 2 * pool.jobs() as u64)..end).collect();
        let first_suspect = AtomicU64::new(u64::MAX);
        let suspects = pool.map(&places, |&place, runner| {
            if place > first_suspect.load(Relaxed) {
                return Ok(None);
            }
            let outcome = self.attempt(runner, &self.case(place), &mut Tally::default()).transpose();
            if outcome.is_some() {
                first_suspect.fetch_min(place, Relaxed);
            }
            Ok(outcome.map(|outcome| Suspect { place, outcome }))
        })?;
        Ok(suspects.into_iter().flatten().collect())
    }

    fn case(&self, place: u64) -> Case {
        self.plan.case(self.stage.size, self.plan.shard.number(place))
    }

    fn work(&self, runner: &mut Runner, failed_audits: usize) -> (Tally, Option<Suspect>) {
        let mut tally = Tally::default();
        while runner.failed_audits() == failed_audits
            && let Some(place) = self.take_place(runner)
        {
            if let Some(outcome) = self.attempt(runner, &self.case(place), &mut tally).transpose() {
                self.is_halted.store(true, Relaxed);
                return (tally, Some(Suspect { place, outcome }));
            }
        }
        (tally, None)
    }

    fn take_place(&self, runner: &Runner) -> Option<u64> {
        if self.is_halted.load(Relaxed) || runner.machine().is_cancelled() {
            return None;
        }
        let is_late = self.deadline.is_some_and(|deadline| runner.machine().now() >= deadline);
        let end = if is_late { self.stage.at_least } else { self.stage.cases };
        let advance = |place| (self.plan.shard.number(place) < end).then_some(place + 1);
        self.next_place.fetch_update(Relaxed, Relaxed, advance).ok()
    }

    fn attempt(&self, runner: &mut Runner, case: &Case, tally: &mut Tally) -> Result<Option<Failure>> {
        let problem = self.submission.problem;
        let generator = problem.generator_of(case);
        let drawn = draw(problem, generator, runner, case)?;
        tally.drawn += drawn.tries;
        tally.refused += drawn.refused;
        tally.accepted += u64::from(drawn.input.is_some());
        let Some(input) = drawn.input else { return Ok(None) };
        if generator.is_some() && case.number < WATCHED_INPUTS {
            tally.input_hashes.push(BuildHasherDefault::<DefaultHasher>::default().hash_one(&input));
        }
        let answer = self.answer(runner, &input)?;
        let assessment = self.submission.assess_against(runner, &input, answer.as_deref(), problem.limits)?;
        tally.count(&assessment);
        tally.evidence.note(
            problem,
            &input,
            &assessment,
            case.size == Size::Max && case.number < MEASURED_AT_THE_BOUNDS,
        );
        runner.events().step();
        Ok(assessment.failure())
    }

    fn answer(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let problem = self.submission.problem;
        // A built-in brute knows its own reach, and refuses at once.
        let needs_pacing = matches!(&problem.answers, Answers::Brute(brute) if !brute.is_function());
        if !needs_pacing {
            return self.submission.answer(runner, input, problem.brute_time());
        }
        if self.pace.is_hopeless() {
            return Ok(None);
        }
        let started = runner.machine().now();
        let answer = self.submission.answer(runner, input, self.pace.allowance())?;
        self.pace.note(answer.is_some(), runner.machine().now() - started);
        Ok(answer)
    }
}
