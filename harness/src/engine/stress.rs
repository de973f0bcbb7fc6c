//! The loop: draw, run and compare, size by size, until something fails.

use super::brute_pace::BrutePace;
use super::confirm::Confirmed;
use super::trial::{Failure, Judged};
use super::{Bench, draw};
use crate::exec::{Pool, Runner};
use crate::system::interrupt;
use crate::task::Role;
use anyhow::Result;
use generators::{Case, Seed, Size};
use serde::Serialize;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A generator's first so many inputs are remembered, to count the distinct ones.
const WATCHED_INPUTS: u64 = 1000;

#[derive(Clone, Copy)]
pub struct Plan {
    pub seed: Seed,
    pub cases: Option<u64>,
    pub duration: Option<Duration>,
    pub family: Option<usize>,
    pub subtask: Option<usize>,
    pub size: Option<Size>,
    pub shard: Shard,
}

/// Takes the case numbers that leave `index` when divided by `count`.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

/// What happened at one size.
#[derive(Default, Serialize)]
pub struct Tally {
    pub size: &'static str,
    pub cases: u64,
    /// Cases whose output was held against an answer.
    pub compared: u64,
    /// For the other cases, how many had each weaker check.
    pub other_checks: BTreeMap<&'static str, u64>,
    /// Inputs drawn, with those that the validator refused.
    pub drawn: u64,
    #[serde(skip)]
    hashes: Vec<u64>,
}

#[derive(Default)]
pub struct Progress {
    pub tallies: Vec<Tally>,
    pub seconds: f64,
}

struct Stage {
    size: Size,
    /// Case numbers stay below this.
    cases: u64,
    /// Those below this are run even when time is up.
    at_least: u64,
    /// Its part of the time that is left.
    share: f64,
}

impl Progress {
    pub fn total(&self, count: impl Fn(&Tally) -> u64) -> u64 {
        self.tallies.iter().map(count).sum()
    }
}

impl Tally {
    fn add(&mut self, other: Tally) {
        self.cases += other.cases;
        self.compared += other.compared;
        self.drawn += other.drawn;
        self.hashes.extend(other.hashes);
        other.other_checks.into_iter().for_each(|(name, count)| *self.other_checks.entry(name).or_default() += count);
    }

    fn count(&mut self, judged: &Judged) {
        self.cases += 1;
        match judged {
            Judged::Unanswered(checks) => {
                checks.iter().for_each(|name| *self.other_checks.entry(name).or_default() += 1)
            }
            Judged::Compared(_) | Judged::Failed(_) => self.compared += 1,
        }
    }
}

impl Plan {
    pub fn case(&self, size: Size, number: u64) -> Case {
        Case { family: self.family, subtask: self.subtask, ..Case::new(self.seed, size, number) }
    }

    fn stages(&self, has_sizes: bool, hardest: u64) -> Vec<Stage> {
        let cases = self.cases.unwrap_or(u64::MAX);
        if !has_sizes || self.size.is_some() {
            let size = self.size.filter(|_| has_sizes).unwrap_or(Size::Tiny);
            return vec![Stage { size, cases, at_least: self.shard.count, share: 1.0 }];
        }
        let part = |divisor: u64, most: u64| self.cases.map_or(u64::MAX, |cases| (cases / divisor).min(most));
        let [small, medium, large, max] = [part(5, u64::MAX), part(50, 5000), part(500, 50), part(100, hardest)];
        let tiny = self.cases.map_or(u64::MAX, |cases| cases - small - medium - large - max);
        let stage =
            |size, cases: u64, at_least: u64, share| Stage { size, cases, at_least: at_least.min(cases), share };
        vec![
            stage(Size::Tiny, tiny, self.shard.count, 0.35),
            stage(Size::Small, small, 1, 0.3),
            stage(Size::Medium, medium, 1, 0.3),
            stage(Size::Large, large, 0, 0.3),
            stage(Size::Max, max, hardest, 1.0),
        ]
    }
}

/// A failure that stood up, and the case that first showed it.
pub struct Hit {
    pub confirmed: Confirmed,
    pub case: Case,
}

/// What the workers of one stage share.
struct Round<'a> {
    bench: &'a Bench<'a>,
    plan: &'a Plan,
    stage: &'a Stage,
    deadline: Option<Instant>,
    /// `None` once the brute is out of its depth.
    pace: Option<&'a BrutePace>,
    next: AtomicU64,
    halted: AtomicBool,
}

impl Bench<'_> {
    /// `progress` is kept up to date, also when this ends in an error.
    pub fn stress(&self, pool: &mut Pool, plan: &Plan, progress: &mut Progress) -> Result<Option<Hit>> {
        self.probe_generators(pool, plan)?;
        let has_sizes = self.problem.generators().is_empty();
        let hardest = self.problem.model().map_or(0, |model| model.hardest().len() as u64);
        let started = Instant::now();
        let mut brute_keeps_up = true;
        for stage in plan.stages(has_sizes, hardest).iter().filter(|stage| stage.cases > 0) {
            let size = if has_sizes { stage.size.name() } else { "generated" };
            self.events.phase(&format!("{size} cases"), plan.cases.map(|_| stage.cases.div_ceil(plan.shard.count)));
            let pace = BrutePace::new(self.problem.brute_time(), self.problem.fixed_brute_time.is_some());
            let round = Round {
                bench: self,
                plan,
                stage,
                deadline: plan
                    .duration
                    .map(|duration| Instant::now() + duration.saturating_sub(started.elapsed()).mul_f64(stage.share)),
                pace: brute_keeps_up.then_some(&pace),
                next: AtomicU64::new(0),
                halted: AtomicBool::new(false),
            };
            let mut tally = Tally { size, ..Tally::default() };
            let hit = round.run(pool, &mut tally, || progress.seconds = started.elapsed().as_secs_f64());
            draw::warn_of_repeats(&tally.hashes, self.events);
            progress.tallies.push(tally);
            brute_keeps_up &= !pace.is_hopeless();
            if !matches!(hit, Ok(None)) {
                return hit;
            }
        }
        Ok(None)
    }

    fn probe_generators(&self, pool: &mut Pool, plan: &Plan) -> Result<()> {
        for generator in self.problem.generators() {
            let generate =
                |case: &Case, runner: &mut Runner| draw::generate(self.problem, generator, &mut runner.fresh(), case);
            let twice = pool.map(&[plan.case(Size::Tiny, 0); 2], generate)?;
            if twice[0] != twice[1] {
                self.events.warn(&format!("{generator} is not repeatable: one seed gave two different inputs; a failing input is saved all the same"));
            }
        }
        Ok(())
    }
}

impl Round<'_> {
    /// Workers stop at the first suspect, so that it is confirmed on a quiet machine. Every lower case has been
    /// started by then and runs to its end, which makes the lowest failure the same for any number of jobs.
    fn run(&self, pool: &mut Pool, tally: &mut Tally, mut note_time: impl FnMut()) -> Result<Option<Hit>> {
        loop {
            self.halted.store(false, Relaxed);
            let mut suspects = Vec::new();
            for (share, suspect) in pool.on_workers(pool.jobs(), |_, runner| self.work(runner)) {
                tally.add(share);
                suspects.extend(suspect);
            }
            note_time();
            interrupt::check()?;
            if suspects.is_empty() {
                return Ok(None);
            }
            suspects.sort_by_key(|&(turn, _)| turn);
            for (turn, suspect) in suspects {
                let case = self.case(turn);
                let suspect = match suspect {
                    Ok(failure) => Some(failure),
                    // A trusted program's fault counts only if it happens in a fresh process too.
                    Err(error) if pool.forks() => {
                        let retried = self.attempt(&mut pool.fresh(), &case, tally)?;
                        self.bench
                            .events
                            .warn(&format!("{error:#}, but not in a fresh process; going on with fresh processes"));
                        pool.step_down(self.bench.programs().chain(self.bench.problem.generators()))?;
                        retried
                    }
                    Err(error) => return Err(error),
                };
                if let Some(confirmed) = suspect.map(|suspect| self.bench.confirm(pool, suspect)).transpose()?.flatten()
                {
                    // Cases that other workers had begun after this one do not count.
                    tally.cases = tally.cases.min(turn + 1);
                    tally.compared = tally.compared.min(tally.cases);
                    return Ok(Some(Hit { confirmed, case }));
                }
            }
        }
    }

    fn case(&self, turn: u64) -> Case {
        self.plan
            .case(self.stage.size, turn.saturating_mul(self.plan.shard.count).saturating_add(self.plan.shard.index))
    }

    fn work(&self, runner: &mut Runner) -> (Tally, Option<(u64, Result<Failure>)>) {
        let mut tally = Tally::default();
        while !self.halted.load(Relaxed) && !interrupt::happened() {
            let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let end = if is_late { self.stage.at_least } else { self.stage.cases };
            let Ok(turn) =
                self.next.fetch_update(Relaxed, Relaxed, |turn| (self.case(turn).number < end).then_some(turn + 1))
            else {
                break;
            };
            if let Some(suspect) = self.attempt(runner, &self.case(turn), &mut tally).transpose() {
                self.halted.store(true, Relaxed);
                return (tally, Some((turn, suspect)));
            }
        }
        (tally, None)
    }

    fn attempt(&self, runner: &mut Runner, case: &Case, tally: &mut Tally) -> Result<Option<Failure>> {
        let Bench { problem, reference, events, .. } = *self.bench;
        let generator = problem.generator_of(case);
        let drawn = draw::draw(problem, generator, runner, case)?;
        tally.drawn += drawn.tries;
        let Some(input) = drawn.input else { return Ok(None) };
        if generator.is_some() && case.number < WATCHED_INPUTS {
            tally.hashes.push(BuildHasherDefault::<DefaultHasher>::default().hash_one(&input));
        }
        let is_paced = reference.is_some_and(|program| program.role == Role::Brute && program.as_function().is_none());
        let answer = match self.pace.filter(|pace| !is_paced || !pace.is_hopeless()) {
            _ if !is_paced => self.bench.answer(runner, &input, problem.brute_time())?,
            None => None,
            Some(pace) => {
                let started = Instant::now();
                let answer = self.bench.answer(runner, &input, pace.allowance())?;
                pace.note(answer.is_some(), started.elapsed());
                answer
            }
        };
        let judged = self.bench.judge(runner, &input, answer.as_deref(), problem.limits)?;
        tally.count(&judged);
        events.step();
        Ok(judged.failure())
    }
}
