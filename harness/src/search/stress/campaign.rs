//! Gives each strategy its turn, with its share of the time or the cases, until something fails.

use super::candidate::Candidate;
use super::plan::{Plan, Stock};
use super::round::{Hit, Round};
use super::schedule::Schedule;
use super::strategies::{Batch, Share, Strategy, shares};
use super::tally::Progress;
use crate::assess::Submission;
use crate::exec::{Pool, Runner};
use crate::search::draw::{generate, warn_of_repeats};
use crate::search::silence::{answers_go_to_a_file, ensure_answers_are_printed};
use crate::task::{Problem, Verdict};
use anyhow::Result;
use generators::Size;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A strategy that makes generations gets this part of its planned time, even if slow cases or its build used that up.
const ASSURED_SHARE: f64 = 0.6;
/// Such a strategy keeps one part in so many of its assured time for using what it has found.
const CLOSING_ONE_IN: u32 = 8;
/// After a failed audit a round runs its latest cases again, at most a few thousand.
const REMEMBERED_CASES: usize = 8192;
const REMEMBERED_BYTES: usize = 32 << 20;

/// A strategy has this part in a run.
struct Stage<'a> {
    strategy: Box<dyn Strategy + 'a>,
    stock: Stock,
    /// It gets this part of the time that is left.
    share: f64,
    assured_time: Duration,
}

/// This tells a strategy that makes generations how long it may take.
#[derive(Clone, Copy)]
pub struct TimeSlice<'a> {
    schedule: &'a Schedule<'a>,
    deadline: Option<Instant>,
    assured_time: Duration,
}

/// `progress` is kept up to date, also when this ends in an error.
pub fn campaign(submission: Submission, pool: &mut Pool, plan: &Plan, progress: &mut Progress) -> Result<Option<Hit>> {
    let problem = submission.problem;
    warn_of_unrepeatable_generators(problem, pool, plan)?;
    let started = pool.now();
    let schedule = &Schedule::new(submission, plan, pool);
    for mut stage in stages(schedule) {
        let now = schedule.clock(pool.now());
        let deadline = plan.duration.map(|duration| now + duration.saturating_sub(now - started).mul_f64(stage.share));
        let cases_before = progress.total(|tally| tally.cases);
        stage.strategy.prepare(pool);
        pool.audit_anew();
        schedule.begin_stage(pool.now());
        let hit = stage.run(schedule, deadline, pool, progress);
        let cases = progress.total(|tally| tally.cases) - cases_before;
        *progress.layers.entry(stage.strategy.layer()).or_default() += cases;
        progress.has_feedback |= stage.strategy.has_feedback();
        progress.seconds = (schedule.clock(pool.now()) - started).as_secs_f64();
        progress.evidence.note_usage(pool.audited_peak(submission.solution));
        progress.vetting = schedule.vetting().clone();
        warn_of_repeats(&progress.input_hashes, pool.events());
        if let Some(hit) = hit? {
            if hit.confirmed.failure.verdict() == Verdict::WrongAnswer {
                ensure_answers_are_printed(problem, pool)?;
            }
            return Ok(Some(hit));
        }
        if answers_go_to_a_file(problem, pool) {
            ensure_answers_are_printed(problem, pool)?;
        }
    }
    ensure_answers_are_printed(problem, pool)?;
    schedule.take_edge().settle(submission, pool, &mut progress.evidence)
}

fn warn_of_unrepeatable_generators(problem: &Problem, pool: &mut Pool, plan: &Plan) -> Result<()> {
    for generator in problem.generators() {
        let twice = [plan.case(Size::Tiny, 0); 2];
        let inputs = pool.map(&twice, |case, runner| generate(problem, generator, &mut runner.fresh(), case))?;
        if inputs[0] != inputs[1] {
            pool.events().warn(&format!(
                "{generator} is not repeatable: one seed gave two different inputs; a failing input is saved all the same"
            ));
        }
    }
    Ok(())
}

/// The shares are dealt from the last, since the first strategy gets what is left.
fn stages<'a>(schedule: &'a Schedule<'a>) -> Vec<Stage<'a>> {
    let plan = schedule.plan;
    let shares = shares(schedule);
    let time_per_weight = plan.duration.unwrap_or_default() / shares.iter().map(|share| share.weight).sum();
    let mut stages = Vec::new();
    let mut weight_left = 0;
    let mut cases_left = plan.cases;
    for &Share { make, weight, one_in, most } in shares.iter().rev() {
        let Some(strategy) = make(schedule).filter(|strategy| plan.wants(strategy.layer())) else { continue };
        let mut stock = strategy.stock();
        if let (Some(cases), Some(left)) = (plan.cases, &mut cases_left) {
            stock = stock.up_to((cases / one_in).min(most).min(*left));
            *left -= stock.cases;
        }
        if stock.cases > 0 {
            weight_left += weight;
            let share = f64::from(weight) / f64::from(weight_left);
            let assured_time = (time_per_weight * weight).mul_f64(ASSURED_SHARE);
            stages.insert(0, Stage { strategy, stock, share, assured_time });
        }
    }
    stages
}

impl Stage<'_> {
    fn run(
        &mut self,
        schedule: &Schedule,
        deadline: Option<Instant>,
        pool: &mut Pool,
        progress: &mut Progress,
    ) -> Result<Option<Hit>> {
        let steps = schedule.plan.cases.map(|_| self.stock.cases.div_ceil(schedule.plan.shard.count));
        pool.events().phase(&self.strategy.name(), steps);
        let assured = schedule.clock(pool.now()) + self.assured_time;
        let slice =
            TimeSlice { schedule, deadline: deadline.map(|end| end.max(assured)), assured_time: self.assured_time };
        let Some(hit) = self.judge_batches(slice, deadline, pool, progress)? else { return Ok(None) };
        match self.strategy.doubt_about(&hit.confirmed.failure.input, pool) {
            // A failure without that doubt would be a proof, so the search goes on for one.
            Ok(doubt @ Some(_)) => {
                Ok(self.judge_batches(slice, deadline, pool, progress)?.or(Some(Hit { doubt, ..hit })))
            }
            Err(error) if !pool.is_cancelled() => Err(error),
            _ => Ok(Some(hit)),
        }
    }

    /// A generation is judged whole, even when time is up. Lazy candidates end at the deadline.
    fn judge_batches(
        &mut self,
        slice: TimeSlice,
        deadline: Option<Instant>,
        pool: &mut Pool,
        progress: &mut Progress,
    ) -> Result<Option<Hit>> {
        let schedule = slice.schedule;
        let mut recent = Recent::default();
        let mut round = Round::new(schedule, schedule.plan.shard_of_generations(), None);
        loop {
            match self.strategy.batch(slice, pool, recent.end())? {
                Batch::Lazy(supply) => {
                    return Round::new(schedule, schedule.plan.shard, deadline)
                        .run(&supply, self.stock, pool, progress);
                }
                Batch::Generation(generation) if generation.is_empty() => return Ok(None),
                Batch::Generation(generation) => recent.add(generation),
            }
            let stock = Stock { cases: recent.end().min(self.stock.cases), at_least: 0 };
            let hit = round.run(&|_, number| recent.get(number), stock, pool, progress)?;
            if hit.is_some() || recent.end() >= self.stock.cases || slice.is_late(pool.now()) {
                return Ok(hit);
            }
        }
    }
}

/// These are the candidates of the latest generations.
#[derive(Default)]
struct Recent {
    first_number: u64,
    candidates: VecDeque<Candidate>,
    bytes: usize,
}

fn bytes_of(candidate: &Candidate) -> usize {
    candidate.made_input().map_or(0, <[u8]>::len)
}

impl Recent {
    fn end(&self) -> u64 {
        self.first_number + self.candidates.len() as u64
    }

    fn get(&self, number: u64) -> Candidate {
        self.candidates[number.saturating_sub(self.first_number) as usize].clone()
    }

    fn add(&mut self, generation: Vec<Candidate>) {
        while (self.candidates.len() > REMEMBERED_CASES || self.bytes > REMEMBERED_BYTES)
            && let Some(oldest) = self.candidates.pop_front()
        {
            self.first_number += 1;
            self.bytes -= bytes_of(&oldest);
        }
        self.bytes += generation.iter().map(bytes_of).sum::<usize>();
        self.candidates.extend(generation);
    }
}

impl TimeSlice<'_> {
    pub fn is_late(self, now: Instant) -> bool {
        self.deadline.is_some_and(|deadline| self.schedule.clock(now) >= deadline)
    }

    /// Says whether only enough time is left to use what has been found.
    pub fn is_nearly_late(self, now: Instant) -> bool {
        self.is_late(now + self.assured_time / CLOSING_ONE_IN)
    }

    /// Works through items side by side, and leaves out those that time was up for.
    pub fn map<I: Sync, T: Send>(
        self,
        pool: &mut Pool,
        items: &[I],
        work: impl Fn(&I, &mut Runner) -> Option<T> + Sync,
    ) -> Result<Vec<T>> {
        let in_time = |item: &I, runner: &mut Runner| {
            Ok(if self.is_late(runner.machine().now()) { None } else { work(item, runner) })
        };
        Ok(pool.map(items, in_time)?.into_iter().flatten().collect())
    }
}
