//! Runs the edits on the bank, the likeliest first, until each fails a case. Most fail the first.

use super::RepairJob;
use super::bank::{Bank, Case};
use crate::exec::{Pool, Runner, Timer};
use crate::search::copies::{Copies, Variant, complaint};
use crate::search::mutants::Change;
use crate::search::mutants::fixes::Fix;
use crate::system::order::SharedSort;
use anyhow::Result;
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// More would make a function too long for the JVM.
const MOST_IN_ONE: usize = 400;
/// A shared build is mostly made twice, and its edits take a while to run. So it counts for so many plain ones.
const COST_OF_SHARING: f32 = 8.0;
/// An edit is worth showing beside a likelier one if it has this part of its odds.
const OF_THE_LIKELIEST: f32 = 0.3;
/// So many edits that are left are enough to choose from.
const ENOUGH_SURVIVORS: usize = 12;
/// An edit meets no more than so many cases here, for no more than this part of the time. Its proof does the rest.
const MOST_CASES: usize = 48;
const SHARE_OF_A_SURVIVOR: f64 = 0.04;
/// An edit is held to be in an endless loop after this long, and so many times what a right program takes.
const LEAST_TIME: Duration = Duration::from_millis(20);
const TIME_FACTOR: u32 = 8;
/// One that may have made a table larger gets this in place of the first.
const TIME_FOR_MORE_ROOM: Duration = Duration::from_secs(1);
/// Even the smallest case takes this long, so a deadly one can go before a slightly cheaper one.
const LEAST_COST: Duration = Duration::from_millis(2);
/// A failing case starts with so many kills, since nearly every edit fails it.
const HEAD_START: u32 = 16;
/// A build that was begun in time is not wasted: its edits get this part of the whole time, whatever is left.
const SHARE_OF_A_LATE_BUILD: f64 = 0.15;

pub struct Screen<'a> {
    job: RepairJob<'a>,
    drafts: &'a Copies<'a>,
    fixes: &'a [Fix],
    /// A trivial run in a process of its own takes this long. A fast run's time is no more exact than a part of that.
    run_cost: Duration,
    /// Each is the places of the fixes for one build.
    unbuilt: Mutex<VecDeque<Vec<usize>>>,
    /// Each worker runs what it has built, since a runtime has to start for each worker that uses it.
    built: Vec<Mutex<VecDeque<Edited>>>,
    survivors: Mutex<BTreeMap<usize, Edited>>,
    /// The keys are the hashes of cases.
    kills: Mutex<HashMap<u64, u32>>,
    decided: AtomicUsize,
    /// Time ran out while so many were being built.
    abandoned: AtomicUsize,
}

struct Edited {
    place: usize,
    variant: Variant,
    /// Only an edit in a shared build has one.
    control: Option<Arc<Control>>,
}

/// This is a shared build with no change chosen. Its switches may make it many times slower than the solution.
struct Control {
    variant: Variant,
    /// It has taken so long on the cases with these hashes.
    times: Mutex<HashMap<u64, Duration>>,
}

impl<'a> Screen<'a> {
    pub fn new(job: RepairJob<'a>, drafts: &'a Copies<'a>, fixes: &'a [Fix], pool: &Pool) -> Result<Screen<'a>> {
        let (sharing, alone): (Vec<usize>, Vec<usize>) =
            (0..fixes.len()).partition(|&it| fixes[it].change.can_share_a_build());
        let mut builds: Vec<Vec<usize>> = alone.into_iter().map(|place| vec![place]).collect();
        // The workers take turns at the likeliest.
        for tier in sharing.chunks(MOST_IN_ONE * pool.jobs()) {
            let hands = pool.jobs().min(tier.len().div_ceil(MOST_IN_ONE / 4));
            builds.extend((0..hands).map(|hand| tier[hand..].iter().step_by(hands).copied().collect()));
        }
        let worth = |build: &Vec<usize>| {
            // The squares keep a long tail of remote edits from outweighing one likely edit.
            let odds: f32 = build.iter().map(|&place| fixes[place].odds.powi(2)).sum();
            if build.len() > 1 { odds / COST_OF_SHARING } else { odds }
        };
        builds.order_by(|one, other| worth(other).total_cmp(&worth(one)));
        Ok(Screen {
            job,
            drafts,
            fixes,
            run_cost: pool.run_cost(job.submission.solution)?,
            unbuilt: Mutex::new(builds.into()),
            built: (0..pool.jobs()).map(|_| Mutex::default()).collect(),
            survivors: Mutex::default(),
            kills: Mutex::default(),
            decided: AtomicUsize::new(0),
            abandoned: AtomicUsize::new(0),
        })
    }

    /// Gives the numbers of edits that have been tried, and that have not.
    pub fn progress(&self) -> (usize, usize) {
        let unbuilt: usize = self.unbuilt.lock().iter().map(Vec::len).sum();
        let built: usize = self.built.iter().map(|queue| queue.lock().len()).sum();
        (self.decided.load(Relaxed), unbuilt + built + self.abandoned.load(Relaxed) + self.survivors.lock().len())
    }

    pub fn survivors(&mut self) -> impl Iterator<Item = &'a Fix> {
        let fixes = self.fixes;
        self.survivors.get_mut().keys().map(move |&place| &fixes[place])
    }

    /// They are on different lines.
    pub fn take_the_likeliest(&mut self, most: usize) -> Vec<&'a Fix> {
        let mut taken: Vec<&Fix> = Vec::new();
        let fixes = self.fixes;
        self.survivors.get_mut().retain(|&place, _| {
            let fix = &fixes[place];
            let is_likely = taken.first().is_none_or(|first| fix.odds >= OF_THE_LIKELIEST * first.odds);
            let is_taken = taken.len() < most && is_likely && taken.iter().all(|other| !other.shares_a_line_with(fix));
            taken.extend(is_taken.then_some(fix));
            !is_taken
        });
        *self.decided.get_mut() += taken.len();
        taken
    }

    /// Goes on until no edit that is at hand could be shown beside those that are left.
    pub fn until_some_survive(&self, bank: &Bank, timer: &Timer, pool: &mut Pool) -> Result<()> {
        let is_worth_trying = |next: Option<&Fix>| {
            let survivors = self.survivors.lock();
            let Some((&first, _)) = survivors.first_key_value() else { return true };
            survivors.len() < ENOUGH_SURVIVORS
                && next.is_some_and(|fix| fix.odds >= OF_THE_LIKELIEST * self.fixes[first].odds)
        };
        self.work(bank, timer, pool, &is_worth_trying)
    }

    pub fn all(&self, bank: &Bank, timer: &Timer, pool: &mut Pool) -> Result<()> {
        self.work(bank, timer, pool, &|_| true)
    }

    /// The bank has grown.
    pub fn survivors_again(&mut self, bank: &Bank, pool: &mut Pool) -> Result<()> {
        let survivors: Vec<Edited> = std::mem::take(self.survivors.get_mut()).into_values().collect();
        let runner = &mut pool.solo();
        survivors.into_iter().try_for_each(|edited| self.try_out(edited, bank, runner))
    }

    /// `is_worth_trying` gets the next edit that is built, or nothing if the next one takes a build.
    fn work(
        &self,
        bank: &Bank,
        timer: &Timer,
        pool: &mut Pool,
        is_worth_trying: &(dyn Fn(Option<&Fix>) -> bool + Sync),
    ) -> Result<()> {
        let work = |worker: usize, runner: &mut Runner| {
            let queue = &mut *self.built[worker].lock();
            let more_time = |runner: &Runner| runner.timer(Some(self.job.time.mul_f64(SHARE_OF_A_LATE_BUILD)));
            let mut grace = more_time(runner);
            while !(timer.is_up() && grace.is_up()) && is_worth_trying(queue.front().map(|it| &self.fixes[it.place])) {
                if let Some(edited) = queue.pop_front() {
                    self.try_out(edited, bank, runner)?;
                    continue;
                }
                let next = if timer.is_up() { None } else { self.unbuilt.lock().pop_front() };
                let Some(places) = next else { break };
                queue.extend(self.build(&places, bank, timer, runner)?);
                grace = more_time(runner);
            }
            Ok(())
        };
        pool.on_workers(pool.jobs(), work).into_iter().collect()
    }

    fn build(&self, places: &[usize], bank: &Bank, timer: &Timer, runner: &mut Runner) -> Result<Vec<Edited>> {
        if let &[place] = places {
            let program = self.drafts.with(&self.fixes[place].change);
            let edited = Edited { place, variant: Variant::whole(&program), control: None };
            return Ok(if complaint(&program, runner)?.is_none() { vec![edited] } else { Vec::new() });
        }
        // A build that has lost its errors is worth one more try, even if time is up by then.
        let patience = runner.timer(timer.left().map(|left| left + self.job.time.mul_f64(SHARE_OF_A_LATE_BUILD)));
        let mut all = self.together(self.drafts, places, bank, &patience, runner)?;
        let template = &self.drafts.template;
        if all.is_none() && template.id.tracing.is_some() {
            // A draft may hide undefined behaviour that the usual build shows.
            let usual = &Copies { template: template.in_role(template.role), ..*self.drafts };
            all = self.together(usual, places, bank, &patience, runner)?;
        }
        let all = all.unwrap_or_default();
        if all.is_empty() && patience.is_up() {
            self.abandoned.fetch_add(places.len(), Relaxed);
        }
        Ok(all)
    }

    /// Gives `None` if a build, with no change chosen, does not do what the solution does.
    fn together(
        &self,
        copies: &Copies,
        places: &[usize],
        bank: &Bank,
        timer: &Timer,
        runner: &mut Runner,
    ) -> Result<Option<Vec<Edited>>> {
        let changes: Vec<&Change> = places.iter().map(|&place| &self.fixes[place].change).collect();
        let passing = bank.cases().iter().find(|case| case.is_known_to(false) && !case.is_large);
        let mut all = Vec::new();
        for build in copies.together(&changes, runner, timer)? {
            for case in [bank.failure()].into_iter().chain(passing) {
                let ruling =
                    case.rule_on(&build.control(), case.problem.trusted_limits().time, &mut runner.unaudited())?;
                if ruling.is_a_pass() == case.has_failed {
                    return Ok(None);
                }
            }
            let control = Some(Arc::new(Control { variant: build.control(), times: Mutex::default() }));
            let edited = |(member, variant)| Edited { place: places[member], variant, control: control.clone() };
            all.extend(build.variants().map(edited));
        }
        all.order_by_key(|edited| edited.place);
        Ok(Some(all))
    }

    fn try_out(&self, edited: Edited, bank: &Bank, runner: &mut Runner) -> Result<()> {
        let mut order: Vec<&Case> = bank.cases().iter().collect();
        {
            let kills = self.kills.lock();
            let kills_of =
                |case: &Case| kills.get(&case.hash).unwrap_or(&0) + if case.has_failed { HEAD_START } else { 1 };
            order.order_by_key(|case| (self.steady(case.cost) + LEAST_COST) / kills_of(case));
        }
        // The failure itself must be mended, however dear it is. So must the cases that have refuted other edits.
        let musts: Vec<&Case> = [bank.failure()].into_iter().chain(bank.refutations()).collect();
        let is_a_must = |case: &Case| musts.iter().any(|must| must.hash == case.hash);
        let runner = &mut runner.unaudited();
        runner.events().step();
        let mut optional = runner.timer(Some(Duration::ZERO));
        for (nth, case) in order.into_iter().enumerate() {
            if nth == 1 {
                optional = runner.timer(Some(self.job.time.mul_f64(SHARE_OF_A_SURVIVOR)));
            }
            let is_cheap = !case.is_large && case.cost < self.job.time.mul_f64(SHARE_OF_A_SURVIVOR) + 2 * self.run_cost;
            let is_due = nth == 0 || is_a_must(case) || nth < MOST_CASES && is_cheap && !optional.is_up();
            if is_due && !self.passes(&edited, case, runner)? {
                *self.kills.lock().entry(case.hash).or_default() += 1;
                self.decided.fetch_add(1, Relaxed);
                return Ok(());
            }
        }
        self.survivors.lock().insert(edited.place, edited);
        Ok(())
    }

    fn passes(&self, Edited { place, variant, control }: &Edited, case: &Case, runner: &mut Runner) -> Result<bool> {
        let most = 2 * case.problem.limits.time;
        let time = match control {
            // A solution that has crashed says little of the time that its work takes.
            _ if case.has_failed
                && (case.is_large || self.job.failure.run.crash().is_some_and(|it| it.is_exhaustion())) =>
            {
                most
            }
            Some(control) if !self.fixes[*place].only_makes_room => {
                LEAST_TIME + TIME_FACTOR * control.time_on(case, runner)?.max(self.steady(case.cost))
            }
            _ => TIME_FOR_MORE_ROOM + TIME_FACTOR * case.cost,
        };
        let switch = &self.drafts.syntax.grammar.switch;
        let variant = Variant { number: variant.number.map(|number| switch.argument(number, time)), ..variant.clone() };
        let time = if switch.ends_loops { 2 * time + 4 * self.run_cost } else { time };
        Ok(case.rule_on(&variant, time.min(most), runner)?.is_a_pass())
    }

    /// Gives a run's time without what its runtime may have added.
    fn steady(&self, time: Duration) -> Duration {
        time.saturating_sub(2 * self.run_cost)
    }
}

impl Control {
    fn time_on(&self, case: &Case, runner: &mut Runner) -> Result<Duration> {
        if let Some(known) = self.times.lock().get(&case.hash) {
            return Ok(*known);
        }
        let assessment = case.assess(&self.variant, case.problem.limits.time, runner)?;
        let time = assessment.map_or(Duration::ZERO, |assessment| assessment.run().cpu);
        self.times.lock().insert(case.hash, time);
        Ok(time)
    }
}
