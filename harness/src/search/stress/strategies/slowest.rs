//! The search for the slowest input. It climbs on counted work at a small size, ranks the patterns that come of that
//! at a middle size, and has only the best made at the bounds.

use super::{Applicable, Batch, Strategy};
use crate::exec::Pool;
use crate::search::probe::{Probe, Reading};
use crate::search::stress::campaign::TimeSlice;
use crate::search::stress::candidate::Candidate;
use crate::search::stress::plan::Stock;
use crate::search::stress::schedule::Schedule;
use crate::task::{Layer, Tracing};
use anyhow::Result;
use generators::steer::{Climb, Pattern, Suggested, Trace};
use generators::{Case, Model, Runtime, Size};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

const GENERATION: u64 = 32;
/// So many generations come before each ranking. Each round has so many more than the last, since the families need ranking less and less.
const NATIVE_GENERATIONS: u64 = 30;
const PYTHON_GENERATIONS: u64 = 6;
const MOST_GENERATIONS: u64 = 150;
/// At this count quadratic work is a hundred times the rest, and still quick.
const MIDDLE_COUNT: usize = 1000;
/// Time needs more to stand out from its noise. But a longer input would get no resident, and the start would be timed.
const TIMED_COUNT: usize = 10_000;
const TIMED_BYTES: usize = 100_000;
/// The inputs are measured for that at this count.
const SAMPLE_COUNT: usize = 100;
/// Each round has so many patterns made at the bounds.
const FINALISTS: usize = 2;
/// Where steps can be counted, time is taken in one round of so many.
const TIMED_ONE_IN: u64 = 3;
/// A pattern stands out with so many times the work of the median one.
const STANDING_OUT: u64 = 3;
/// Once a generation takes this many steps the inputs are slow enough, and more would only take time.
const MOST_WORK: u64 = 100_000_000;

struct Slowest<'a> {
    schedule: &'a Schedule<'a>,
    model: &'a dyn Model,
    probe: Probe<'a>,
    climb: Climb<'a>,
    /// This has the seed and the subtask.
    like: Case,
    rounds: u64,
    changes: u64,
    /// These are the hashes of the finalists' inputs at the middle size.
    tried: HashSet<u64>,
}

struct Scored {
    pattern: Pattern,
    /// This stands for its input at the size that was run.
    hash: u64,
    score: u64,
}

pub fn new<'a>(schedule: &'a Schedule<'a>) -> Applicable<'a> {
    if schedule.plan.ignores_timeouts {
        return None;
    }
    let model = schedule.model_for_a_program()?;
    Some(Box::new(Slowest {
        schedule,
        model,
        probe: Probe::plain(schedule.submission),
        climb: Climb::new(model, &schedule.constants),
        like: Case { seed: schedule.plan.seed_of_generations(), ..schedule.plan.case(Size::Max, 0) },
        rounds: 0,
        changes: 0,
        tried: HashSet::new(),
    }))
}

impl Strategy for Slowest<'_> {
    fn name(&self) -> String {
        "slow inputs".into()
    }

    fn layer(&self) -> Layer {
        Layer::Slowest
    }

    fn stock(&self) -> Stock {
        Stock::endless(0)
    }

    fn prepare(&mut self, pool: &mut Pool) {
        self.probe = Probe::new(self.schedule.submission, pool, Tracing::Counts);
    }

    fn batch(&mut self, slice: TimeSlice, pool: &mut Pool, first: u64) -> Result<Batch<'_>> {
        let mut finalists = self.next_finalists(slice, pool)?;
        while finalists.is_empty() && self.is_choosy() && !slice.is_late(pool.now()) {
            finalists = self.next_finalists(slice, pool)?;
        }
        let finalists: Vec<(Pattern, u64)> = finalists.into_iter().zip(first..).collect();
        let generation = pool.map(&finalists, |(pattern, number), _| {
            let asking = self.schedule.asking_at_the_bounds(0, true);
            let Some(input) = pattern.input(self.model, None) else {
                return Ok(Candidate::drawn(pattern.case, asking));
            };
            Ok(Candidate::patterned(pattern, *number, Suggested { input, how: pattern.how(self.model) }, asking))
        })?;
        Ok(Batch::Generation(generation))
    }
}

impl Slowest<'_> {
    /// A run at the bounds costs as much as a round of climbing. Where time is short and only a timeout matters, it is
    /// spent on the patterns that stand out.
    fn is_choosy(&self) -> bool {
        self.schedule.plan.duration.is_some() && !self.schedule.plan.seeks_the_slowest && self.rounds > 1
    }

    fn next_finalists(&mut self, slice: TimeSlice, pool: &mut Pool) -> Result<Vec<Pattern>> {
        let families = Pattern::of_each_family(self.model, &self.like, self.rounds);
        let mut finalists = Vec::new();
        // Time also shows what a library does, which no trace counts; but it does not repeat, so it is only for runs
        // that would not repeat anyway.
        let may_go_by_time = self.schedule.plan.duration.is_some() || self.schedule.plan.seeks_the_slowest;
        let goes_by_time = may_go_by_time && (!self.probe.is_traced() || self.rounds.is_multiple_of(TIMED_ONE_IN));
        self.rounds += 1;
        let by_steps = if self.probe.is_traced() || !goes_by_time { FINALISTS - usize::from(goes_by_time) } else { 0 };
        if goes_by_time {
            let plain = Probe::plain(self.schedule.submission);
            let time = |reading: &Reading| reading.cpu.as_micros() as u64;
            let scored = self.scored(slice, pool, &families, self.timed_count(&families), &plain, time)?;
            finalists.extend(self.best(scored, FINALISTS - by_steps));
        }
        if by_steps > 0 {
            let steps = |reading: &Reading| reading.trace.as_ref().map_or(0, Trace::work);
            let mut scored = self.scored(slice, pool, &families, MIDDLE_COUNT, &self.probe, steps)?;
            if self.probe.is_traced() {
                self.climb(slice, pool, &families)?;
                scored.extend(self.scored(slice, pool, &self.climb.champions(), MIDDLE_COUNT, &self.probe, steps)?);
            }
            finalists.extend(self.best(scored, by_steps));
        }
        Ok(finalists)
    }

    fn scored(
        &self,
        slice: TimeSlice,
        pool: &mut Pool,
        patterns: &[Pattern],
        count: usize,
        probe: &Probe,
        score: impl Fn(&Reading) -> u64 + Sync,
    ) -> Result<Vec<Scored>> {
        slice.map(pool, patterns, |pattern, runner| {
            let input = pattern.input(self.model, Some(count))?;
            let reading = probe.read(runner, &input);
            Some(Scored {
                pattern: pattern.clone(),
                hash: BuildHasherDefault::<DefaultHasher>::default().hash_one(&input),
                score: if reading.has_timed_out { u64::MAX } else { score(&reading) },
            })
        })
    }

    fn best(&mut self, mut scored: Vec<Scored>, most: usize) -> Vec<Pattern> {
        scored.sort_by_key(|each| Reverse(each.score));
        let usual = scored.get(scored.len() / 2).map_or(0, |median| median.score);
        let least = if self.is_choosy() { usual.saturating_mul(STANDING_OUT) } else { 0 };
        let untried = scored.into_iter().filter(|each| each.score >= least && self.tried.insert(each.hash));
        untried.take(most).map(|each| each.pattern).collect()
    }

    fn timed_count(&self, patterns: &[Pattern]) -> usize {
        let samples = patterns.iter().filter_map(|pattern| pattern.input(self.model, Some(SAMPLE_COUNT)));
        let longest = samples.map(|sample| sample.len()).max().unwrap_or(0).max(1);
        (TIMED_BYTES * SAMPLE_COUNT / longest).clamp(SAMPLE_COUNT, TIMED_COUNT)
    }

    fn climb(&mut self, slice: TimeSlice, pool: &mut Pool, starts: &[Pattern]) -> Result<()> {
        let mut goes_on = self.generation(slice, pool, starts, |climb, start| climb.start(start))?;
        let is_python = self.schedule.runtime == Some(Runtime::Python);
        let generations = if is_python { PYTHON_GENERATIONS } else { NATIVE_GENERATIONS };
        for _ in 0..(self.rounds * generations).min(MOST_GENERATIONS) {
            let cases: Vec<Case> =
                (self.changes..self.changes + GENERATION).map(|number| Case { number, ..self.like }).collect();
            self.changes += GENERATION;
            goes_on = goes_on
                && !slice.is_nearly_late(pool.now())
                && self.generation(slice, pool, &cases, |climb, case| climb.propose(case))?;
        }
        Ok(())
    }

    /// Says whether the inputs are still quick enough to go on.
    fn generation<I: Sync>(
        &mut self,
        slice: TimeSlice,
        pool: &mut Pool,
        items: &[I],
        make: impl Fn(&Climb, &I) -> Option<(Pattern, Vec<u8>)> + Sync,
    ) -> Result<bool> {
        let traced = slice.map(pool, items, |item, runner| {
            let (pattern, input) = make(&self.climb, item)?;
            Some((pattern, self.probe.read(runner, &input).trace?))
        })?;
        traced.iter().for_each(|(pattern, trace)| self.climb.note(pattern, trace));
        let work: u64 = traced.iter().map(|(_, trace)| if trace.is_cut_short { MOST_WORK } else { trace.work() }).sum();
        Ok(work < MOST_WORK)
    }
}
