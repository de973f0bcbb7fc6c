//! Judges the candidates of one strategy, shared among the workers.

use super::candidate::Candidate;
use super::plan::{Shard, Stock};
use super::schedule::Schedule;
use super::strategies::Supply;
use super::tally::Progress;
use crate::assess::confirm;
use crate::exec::{Pool, Runner, Start};
use crate::search::draw::{draw, vetted};
use crate::search::inputless::is_inputless;
use crate::search::profile::Slow;
use crate::system::interrupt::Interrupted;
use crate::task::{Confirmed, Doubt, Ending, Failure, Origin, Standing};
use anyhow::{Result, ensure};
use generators::Size;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

/// A generator's first so many inputs are remembered, to count the distinct ones.
const WATCHED_INPUTS: u64 = 1000;

/// The first cases at the bounds are of different families, each of which may push another count.
const MEASURED_AT_THE_BOUNDS: u64 = 16;

/// A hit is a failure that stood up, with the case that first showed it.
pub struct Hit {
    pub confirmed: Confirmed,
    pub origin: Origin,
    /// Its values were drawn at this magnitude, if the brute has met inputs that it cannot afford.
    pub magnitude: Option<u128>,
    pub doubt: Option<Doubt>,
}

impl Hit {
    pub fn of(confirmed: Confirmed, origin: Origin) -> Hit {
        Hit { confirmed, origin, magnitude: None, doubt: None }
    }
}

pub struct Round<'a> {
    schedule: &'a Schedule<'a>,
    shard: Shard,
    /// The run had so many cases when the round began.
    cases_before: Option<u64>,
    deadline: Option<Instant>,
    /// Places count this shard's cases from 0.
    next_place: AtomicU64,
    is_halted: AtomicBool,
    has_stalled: AtomicBool,
}

/// A suspect is a case that failed, or on which a trusted program did, while other programs were running.
struct Suspect {
    place: u64,
    candidate: Candidate,
    outcome: Result<Failure>,
}

impl<'a> Round<'a> {
    pub fn new(schedule: &'a Schedule<'a>, shard: Shard, deadline: Option<Instant>) -> Round<'a> {
        Round {
            schedule,
            shard,
            cases_before: None,
            deadline,
            next_place: AtomicU64::new(0),
            is_halted: AtomicBool::new(false),
            has_stalled: AtomicBool::new(false),
        }
    }

    /// Workers stop at the first suspect, so that it is confirmed on a quiet machine. Every lower case has been
    /// started by then and runs to its end, which makes the lowest failure the same for any number of jobs.
    /// A later call with a larger stock goes on where this one ended.
    pub fn run(
        &mut self,
        supply: &Supply,
        stock: Stock,
        pool: &mut Pool,
        progress: &mut Progress,
    ) -> Result<Option<Hit>> {
        let cases_before = *self.cases_before.get_or_insert(progress.total(|tally| tally.cases));
        let mut failed_audits = pool.failed_audits();
        loop {
            self.is_halted.store(false, Relaxed);
            let mut suspects = Vec::new();
            for (share, suspect) in
                pool.on_workers(pool.jobs(), |_, runner| self.work(supply, stock, runner, failed_audits))
            {
                progress.add(share);
                suspects.extend(suspect);
            }
            if pool.is_cancelled() {
                suspects.retain(|suspect| suspect.outcome.is_ok());
                ensure!(!suspects.is_empty(), Interrupted);
            } else if pool.failed_audits() > failed_audits {
                // The suspects are among these cases, and may have been a fast start's doing.
                suspects = self.recheck(supply, pool)?;
                failed_audits = pool.failed_audits();
            } else if suspects.is_empty() {
                return Ok(None);
            }
            suspects.sort_by_key(|suspect| suspect.place);
            for Suspect { place, candidate, outcome } in suspects {
                if pool.failed_audits() > failed_audits {
                    break;
                }
                let failure = match outcome {
                    Ok(failure) => Some(failure),
                    Err(error) => self.attempt_again(pool, &candidate, error)?,
                };
                let Some(failure) = failure else { continue };
                if let Some(confirmed) = self.confirm(pool, failure)? {
                    progress.take_back((progress.total(|tally| tally.cases) - cases_before).saturating_sub(place + 1));
                    return Ok(Some(Hit {
                        confirmed,
                        origin: candidate.origin(self.schedule.submission.problem),
                        magnitude: candidate.case.magnitude.filter(|_| self.schedule.has_brute_run_out()),
                        doubt: None,
                    }));
                }
            }
        }
    }

    /// The machine may stall a run once. A program that stalls again has a rare deadlock.
    fn confirm(&self, pool: &mut Pool, suspect: Failure) -> Result<Option<Confirmed>> {
        let stalled = (suspect.run.ending == Ending::Stalled).then(|| suspect.clone());
        Ok(match (confirm(self.schedule.submission, pool, suspect, Start::Resident)?, stalled) {
            (None, Some(failure)) if self.has_stalled.swap(true, Relaxed) => {
                Some(Confirmed { failure, standing: Standing::Flaky })
            }
            (confirmed, _) => confirmed,
        })
    }

    /// A trusted program's fault counts unless a fast start caused it.
    fn attempt_again(&self, pool: &mut Pool, candidate: &Candidate, fault: anyhow::Error) -> Result<Option<Failure>> {
        let attempt = |runner: &mut Runner| self.attempt(runner, candidate, &mut Progress::default());
        if pool.differs_when_fast(attempt)? { attempt(&mut pool.fresh()) } else { Err(fault) }
    }

    /// Runs the cases since the last good audit again, after a program has stepped down.
    fn recheck(&self, supply: &Supply, pool: &mut Pool) -> Result<Vec<Suspect>> {
        let end = self.next_place.load(Relaxed);
        let places: Vec<u64> = (end.saturating_sub(pool.doubted_runs() + 2 * pool.jobs() as u64)..end).collect();
        let first_suspect = AtomicU64::new(u64::MAX);
        let suspects = pool.map(&places, |&place, runner| {
            if place > first_suspect.load(Relaxed) {
                return Ok(None);
            }
            let suspect = self.try_place(supply, runner, place, &mut Progress::default());
            if suspect.is_some() {
                first_suspect.fetch_min(place, Relaxed);
            }
            Ok(suspect)
        })?;
        Ok(suspects.into_iter().flatten().collect())
    }

    fn work(
        &self,
        supply: &Supply,
        stock: Stock,
        runner: &mut Runner,
        failed_audits: usize,
    ) -> (Progress, Option<Suspect>) {
        let mut share = Progress::default();
        while runner.failed_audits() == failed_audits
            && let Some(place) = self.take_place(stock, runner)
        {
            if let Some(suspect) = self.try_place(supply, runner, place, &mut share) {
                self.is_halted.store(true, Relaxed);
                return (share, Some(suspect));
            }
        }
        (share, None)
    }

    fn take_place(&self, stock: Stock, runner: &Runner) -> Option<u64> {
        if self.is_halted.load(Relaxed) || runner.machine().is_cancelled() {
            return None;
        }
        let is_late = self.deadline.is_some_and(|deadline| self.schedule.clock(runner.machine().now()) >= deadline);
        if is_late && !self.schedule.insists_on_the_bounds() || self.schedule.has_lost_too_much() {
            return None;
        }
        let end = if is_late { stock.at_least } else { stock.cases };
        let advance = |place| (self.shard.number(place) < end).then_some(place + 1);
        self.next_place.fetch_update(Relaxed, Relaxed, advance).ok()
    }

    fn try_place(&self, supply: &Supply, runner: &mut Runner, place: u64, progress: &mut Progress) -> Option<Suspect> {
        let candidate = supply(runner, self.shard.number(place));
        let outcome = self.attempt(runner, &candidate, progress).transpose()?;
        Some(Suspect { place, candidate, outcome })
    }

    fn attempt(&self, runner: &mut Runner, candidate: &Candidate, progress: &mut Progress) -> Result<Option<Failure>> {
        let (submission, case) = (self.schedule.submission, &candidate.case);
        let (problem, size) = (submission.problem, self.schedule.grid.label(case.size));
        let generator = problem.generator_of(case);
        let drawn = match candidate.made_input() {
            Some(input) => vetted(problem, runner, input)?,
            None => draw(problem, generator, runner, case)?,
        };
        progress.tally(size).drawn += drawn.tries;
        if problem.has_validator() {
            let is_plain = candidate.made_input().is_none() && case.family == self.schedule.plan.family;
            self.schedule.vetting().note(&drawn, is_plain);
        }
        let Some(input) = drawn.input else { return Ok(None) };
        let is_watched = generator.is_some() && candidate.made_input().is_none() && case.number < WATCHED_INPUTS;
        if is_watched && !is_inputless(problem) {
            progress.input_hashes.push(BuildHasherDefault::<DefaultHasher>::default().hash_one(&input));
        }
        let answer = self.schedule.answer(runner, candidate, &input)?;
        // With no answer, nothing shows that the brute would take such an input at all.
        if candidate.is_fed() && answer.is_none() && problem.reference().is_some() {
            return Ok(None);
        }
        let Some(assessment) = self.schedule.assess(runner, candidate, &input, answer.as_deref())? else {
            return Ok(None);
        };
        if is_watched && is_inputless(problem) {
            let turns = assessment.run().dialogue.iter().flat_map(|dialogue| &dialogue.turns);
            let words: Vec<u8> = turns.flat_map(|turn| &turn.text).copied().collect();
            progress.input_hashes.push(BuildHasherDefault::<DefaultHasher>::default().hash_one(words));
        }
        progress.tally(size).count(&assessment);
        let may_be_largest = case.size == Size::Max && case.number < MEASURED_AT_THE_BOUNDS;
        progress.evidence.note(problem, &input, &assessment, may_be_largest);
        if self.schedule.plan.seeks_the_slowest && progress.is_among_the_slowest(assessment.run()) {
            progress.keep_slow([Slow { input, origin: candidate.origin(problem), run: assessment.run().clone() }]);
        }
        runner.events().step();
        Ok(assessment.failure())
    }
}
