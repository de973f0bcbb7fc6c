//! The search for the slowest input. It climbs on counted work at a small size, ranks the patterns that come of that
//! at a middle size, and has only the best made at the bounds.

use super::{Learner, LearnerTurn, Strategy};
use crate::exec::Pool;
use crate::search::campaign::account::Took;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::search::probe::{Probe, Reading};
use crate::system::files::hash_of;
use crate::system::order::SharedSort;
use crate::task::{Layer, Tracing};
use anyhow::Result;
use generators::steer::{Climb, Pattern, Suggested, Trace};
use generators::{Case, Model, Size};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

const GENERATION: u64 = 32;
/// So much climbing comes before each ranking. Each round has so much more than the last, since the families need ranking
/// less and less.
const CLIMBING_WORK: Duration = Duration::from_millis(250);
const MOST_STARTS: usize = 96;
const MOST_GENERATIONS: u64 = 150;
/// At this count quadratic work is a hundred times the rest, and still quick.
const MIDDLE_COUNT: usize = 1000;
/// Time needs more to stand out from its noise. But a longer input would get no resident, and the start would be timed.
const TIMED_COUNT: usize = 10_000;
const TIMED_BYTES: usize = 100_000;
/// The inputs are measured for that at this count.
const SAMPLE_COUNT: usize = 100;
/// By measured time, a ranking ends after this long, so that a slow solution leaves time for the other strategies.
const LONGEST_RANKING: Duration = Duration::from_millis(700);
/// Each ranking has so many patterns made at the bounds.
const FINALISTS: usize = 2;
/// Where steps can be counted, time is taken in one round of so many.
const TIMED_ONE_IN: u64 = 3;
/// A pattern stands out with so many times the work of the median one.
const STANDING_OUT: u64 = 3;
/// Below so many microseconds, a time that stands out is noise.
const LEAST_TIME_THAT_TELLS: u64 = 10_000;
/// With `--slowest` so many rounds come early, so that a few `--cases` have some.
const OWED_ROUNDS: usize = 8;
/// Once a generation takes this many steps the inputs are slow enough, and more would only take time.
const MOST_WORK: u64 = 100_000_000;

struct Slowest<'a> {
    campaign: &'a Campaign<'a>,
    model: &'a dyn Model,
    probe: Option<Probe<'a>>,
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

pub fn new<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let model = campaign.model_for_a_program()?;
    let learner = Slowest {
        campaign,
        model,
        probe: None,
        climb: Climb::new(model, &campaign.constants),
        like: Case { seed: campaign.plan.seed_of_generations(), ..campaign.plan.case(Size::Max, 0) },
        rounds: 0,
        changes: 0,
        tried: HashSet::new(),
    };
    let owed = if campaign.plan.seeks_the_slowest() { OWED_ROUNDS } else { 0 };
    Some(Strategy::learning(Layer::Slowest, Size::Max, learner).owing(owed))
}

impl Learner for Slowest<'_> {
    fn generation(&mut self, turn: LearnerTurn, pool: &mut Pool) -> Result<Option<Vec<Candidate>>> {
        let probe = self.probe.take().unwrap_or_else(|| Probe::new(self.campaign.submission, pool, Tracing::Counts));
        let families = Pattern::of_each_family(self.model, &self.like, self.rounds);
        let is_timed = !probe.is_traced() || self.rounds.is_multiple_of(TIMED_ONE_IN);
        self.rounds += 1;
        let mut finalists = Vec::new();
        if is_timed {
            finalists = self.best_by_time(turn, pool, &families)?;
        }
        if probe.is_traced() {
            finalists.extend(self.best_by_steps(turn, pool, &families, &probe)?);
        }
        self.probe = Some(probe);
        if !finalists.is_empty() {
            turn.note_news();
        }
        let finalists: Vec<(Pattern, u64)> = finalists.into_iter().zip(turn.first..).collect();
        let generation = turn.map(pool, &finalists, |(pattern, number), _| {
            let (pattern, input) = pattern.filled(self.model)?;
            let suggested = Suggested { input, how: pattern.how(self.model) };
            Some(Candidate::patterned(&pattern, *number, suggested, Asking::Optional))
        })?;
        Ok(Some(generation))
    }
}

impl Slowest<'_> {
    /// Time also shows what a library does, which no trace counts. But it does not repeat, so it steers only a search for
    /// the slowest input, or a run by the clock in which a time stands out.
    fn best_by_time(&mut self, turn: LearnerTurn, pool: &mut Pool, families: &[Pattern]) -> Result<Vec<Pattern>> {
        let (campaign, plain) = (self.campaign, Probe::plain(self.campaign.submission, pool));
        let time = |reading: &Reading| reading.cpu.as_micros() as u64;
        let scored = self.scored(turn, pool, families, self.timed_count(families), &plain, time)?;
        let least = match campaign.plan.ranks_by_time {
            true => 0,
            false if campaign.is_by_the_clock() => standing_out(&scored).max(LEAST_TIME_THAT_TELLS),
            false => return Ok(Vec::new()),
        };
        let best = self.untried(scored, least);
        if !best.is_empty() {
            campaign.steer();
        }
        Ok(best)
    }

    fn best_by_steps(
        &mut self,
        turn: LearnerTurn,
        pool: &mut Pool,
        families: &[Pattern],
        probe: &Probe,
    ) -> Result<Vec<Pattern>> {
        let steps = |reading: &Reading| reading.trace.as_ref().map_or(0, Trace::work);
        let mut scored = self.scored(turn, pool, families, MIDDLE_COUNT, probe, steps)?;
        self.climb(turn, pool, families, probe)?;
        scored.extend(self.scored(turn, pool, &self.climb.champions(), MIDDLE_COUNT, probe, steps)?);
        // A run at the bounds costs as much as a round of climbing. Where only a timeout matters, it is spent on the
        // patterns that stand out.
        let is_choosy = !self.campaign.plan.seeks_the_slowest() && self.rounds > 1;
        let least = if is_choosy { standing_out(&scored) } else { 0 };
        Ok(self.untried(scored, least))
    }

    fn scored(
        &self,
        turn: LearnerTurn,
        pool: &mut Pool,
        patterns: &[Pattern],
        count: usize,
        probe: &Probe,
        score: impl Fn(&Reading) -> u64 + Sync,
    ) -> Result<Vec<Scored>> {
        // A pattern that gives no input has had its turn too.
        turn.charge(self.campaign.prices.of(Size::Medium), Took::default());
        let is_hurried = self.campaign.goes_by_measured_time() && !self.campaign.plan.seeks_the_slowest();
        let timer = pool.timer(is_hurried.then_some(LONGEST_RANKING));
        turn.map(pool, patterns, |pattern, runner| {
            if timer.is_up() {
                return None;
            }
            let input = pattern.input(self.model, Some(count))?;
            let reading = turn.read(probe, runner, &input);
            Some(Scored {
                pattern: pattern.clone(),
                hash: hash_of(&input),
                score: if reading.has_timed_out { u64::MAX } else { score(&reading) },
            })
        })
    }

    /// Gives the best patterns that have the least score, and have not been finalists.
    fn untried(&mut self, mut scored: Vec<Scored>, least: u64) -> Vec<Pattern> {
        scored.order_by_key(|each| Reverse(each.score));
        let untried = scored.into_iter().filter(|each| each.score >= least && self.tried.insert(each.hash));
        untried.take(FINALISTS).map(|each| each.pattern).collect()
    }

    fn timed_count(&self, patterns: &[Pattern]) -> usize {
        let samples = patterns.iter().filter_map(|pattern| pattern.input(self.model, Some(SAMPLE_COUNT)));
        let longest = samples.map(|sample| sample.len()).max().unwrap_or(0).max(1);
        (TIMED_BYTES * SAMPLE_COUNT / longest).clamp(SAMPLE_COUNT, TIMED_COUNT)
    }

    fn climb(&mut self, turn: LearnerTurn, pool: &mut Pool, starts: &[Pattern], probe: &Probe) -> Result<()> {
        let enough = turn.work() + CLIMBING_WORK * self.rounds as u32;
        // The search changes values by itself, so it needs few of a diverse family's cases to start from.
        let starts = &starts[..starts.len().min(MOST_STARTS)];
        let mut goes_on = self.step(turn, pool, starts, probe, |climb, start| climb.start(start))?;
        for _ in 0..MOST_GENERATIONS {
            if !goes_on || turn.work() >= enough {
                break;
            }
            let cases: Vec<Case> =
                (self.changes..self.changes + GENERATION).map(|number| Case { number, ..self.like }).collect();
            self.changes += GENERATION;
            goes_on = self.step(turn, pool, &cases, probe, |climb, case| climb.propose(case))?;
        }
        Ok(())
    }

    /// Says whether the inputs are still quick enough to go on.
    fn step<I: Sync>(
        &mut self,
        turn: LearnerTurn,
        pool: &mut Pool,
        items: &[I],
        probe: &Probe,
        make: impl Fn(&Climb, &I) -> Option<(Pattern, Vec<u8>)> + Sync,
    ) -> Result<bool> {
        let traced = turn.map(pool, items, |item, runner| {
            let (pattern, input) = make(&self.climb, item)?;
            Some((pattern, turn.trace(probe, runner, &input)?))
        })?;
        traced.iter().for_each(|(pattern, trace)| self.climb.note(pattern, trace));
        let work: u64 = traced.iter().map(|(_, trace)| if trace.is_cut_short { MOST_WORK } else { trace.work() }).sum();
        Ok(work < MOST_WORK)
    }
}

/// Gives the least score that stands out.
fn standing_out(scored: &[Scored]) -> u64 {
    let mut scores: Vec<u64> = scored.iter().map(|each| each.score).collect();
    scores.order();
    scores.get(scores.len().saturating_sub(1) / 2).map_or(0, |median| median.saturating_mul(STANDING_OUT))
}
