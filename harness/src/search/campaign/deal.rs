//! Says which cases each round has. Every strategy is dealt its share of the work so far, and its cases are spread evenly
//! among the others', so that a round may end anywhere.

use super::Campaign;
use super::account::Account;
use super::candidate::Candidate;
use super::stage::{Hand, Stage};
use super::strategies::{Source, shares};
use super::turns::Turns;
use crate::exec::Pool;
use crate::system::order::SharedSort;
use crate::task::Layer;
use anyhow::Result;
use generators::Size;
use parking_lot::Mutex;
use std::time::Duration;

/// The first round has at most so many cases, and no later one more than about so many.
const OPENING_CASES: u64 = 56;
const MOST_CASES_OF_A_ROUND: u64 = 16_384;
/// The first rounds each add so many times the work so far, until they take this long. Workers wait for each other at
/// the end of a round, so it should outlast a large case.
const EARLY_GROWTH: f64 = 3.0;
const SECONDS_OF_A_ROUND: f64 = 2.0;
/// Later ones add this part.
const GROWTH: f64 = 0.25;
/// Beside a naive brute the first strategy has so many cases to itself. The others would spend that time on finding the
/// brute's edge, and most bugs show by then.
const HEAD_START: u64 = 200;
/// The traced copy is built beside the search after so many cases. An earlier bug should have the machine to itself.
const CASES_BEFORE_TRACING: u64 = 200;
/// The second tries have this weight, and a round has at most so many. Each is expected to take this long.
const WEIGHT_OF_SECOND_TRIES: f64 = 32.0;
const MOST_SECOND_TRIES: f64 = 8.0;
const SECONDS_OF_A_SECOND_TRY: f64 = 0.25;
/// A campaign is young until it has done this much work, or used this part of its time. After that no strategy waits
/// for its start, and the brute is waited for.
const WORK_OF_YOUTH: Duration = Duration::from_secs(8);
const YOUTH_ONE_IN: u32 = 3;

/// This is one case of a round.
#[derive(Clone)]
pub struct Slot {
    /// The cases of a campaign count from 0, over all strategies and shards.
    pub place: u64,
    pub stage: usize,
    /// A strategy counts its own cases from 0 too.
    pub number: u64,
    /// Without this, the strategy makes the candidate when a worker takes the slot.
    pub made: Option<Box<Candidate>>,
    pub is_second_try: bool,
}

/// Second tries go from the easiest, so that hopeless ones do not use up the time of all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Small { largest_number: u128 },
    Large,
}

pub struct Dealer<'a> {
    pub campaign: &'a Campaign<'a>,
    pub stages: Vec<Stage<'a>>,
    /// Each strategy has been granted so many seconds of work for each unit of its weight, or less once it learns little.
    level: f64,
    pub dealt: u64,
    /// This leaves out the closing round.
    pub dealt_in_order: u64,
    pub is_young: bool,
    /// These wait for a second try, since the brute has not been given its time for them.
    put_off: Mutex<Vec<(Difficulty, Slot)>>,
    pub turns: Mutex<Turns>,
    /// The second tries have an account of their own.
    pub second_tries: Account,
}

impl<'a> Dealer<'a> {
    pub fn new(campaign: &'a Campaign<'a>) -> Dealer<'a> {
        let stages: Vec<Stage> = shares(campaign).filter_map(|share| Stage::new(share, campaign)).collect();
        let begins_small = stages.first().is_some_and(|first| first.strategy.size < Size::Large);
        Dealer {
            campaign,
            turns: Mutex::new(Turns::for_so_many(stages.len())),
            stages,
            level: 0.0,
            dealt: 0,
            dealt_in_order: 0,
            is_young: begins_small,
            put_off: Mutex::default(),
            second_tries: Account::default(),
        }
    }

    pub fn put_off(&self, slot: Slot, difficulty: Difficulty) {
        self.put_off.lock().push((difficulty, slot));
    }

    /// Says whether a slot that was dealt has to wait for its turn, since the campaign has left the seed's order.
    pub fn postpones(&self, slot: &Slot) -> bool {
        if slot.stage > 0 && self.is_in_the_head_start(0) {
            self.campaign.steer();
        }
        let takes_turns = self.stages[slot.stage].is_numbered() && !slot.is_second_try;
        let waits = takes_turns && self.campaign.goes_by_measured_time() && !self.campaign.timer.is_up();
        if waits {
            self.turns.lock().postpone(slot.clone());
        }
        waits
    }

    /// The first strategy has had so many `further` cases in this round's turns.
    pub fn is_in_the_head_start(&self, further: u64) -> bool {
        self.is_young
            && !self.stages[0].is_spent()
            && self.stages[0].dealt + further < HEAD_START
            && self.campaign.is_by_the_clock()
            && self.campaign.costs.as_ref().is_some_and(|costs| costs.lock().is_naive())
    }

    /// Says whether the reference has answered a random case at the bounds.
    pub fn has_a_large_answer(&self) -> bool {
        let is_at_the_bounds =
            |it: &&Stage| it.strategy.size == Size::Max && it.strategy.layer == Layer::Random && it.owes(0);
        self.stages.iter().filter(is_at_the_bounds).any(|stage| stage.account.lock().has_an_answer)
    }

    pub fn will_need_a_trace(&self) -> bool {
        let most_cases = self.campaign.plan.cases.unwrap_or(u64::MAX);
        let will_start = |stage: &Stage| stage.traces() && !stage.is_spent() && stage.share.waits_for < most_cases;
        self.dealt >= CASES_BEFORE_TRACING && self.stages.iter().any(will_start)
    }

    /// Gives `None` when the campaign is over.
    pub fn next_round(&mut self, wants: &dyn Fn(Layer) -> bool, pool: &mut Pool) -> Result<Option<Vec<Slot>>> {
        pool.check_cancelled()?;
        let Campaign { plan, timer, .. } = self.campaign;
        let turns = self.turns.get_mut();
        self.dealt += turns.begin_round(&mut self.stages, timer.elapsed());
        for (index, stage) in self.stages.iter_mut().enumerate().filter(|(_, stage)| !wants(stage.strategy.layer)) {
            stage.strategy.cases = stage.dealt;
            turns.take_postponed(index);
        }
        let is_late = self.dealt > 0 && timer.is_up();
        let cases_left = plan.cases.map_or(u64::MAX, |cases| cases.saturating_sub(self.dealt));
        let has_dealt_all = cases_left == 0 || self.stages.iter().all(Stage::is_spent);
        let is_over = is_late || has_dealt_all && !turns.has_postponed();
        let has_worked_enough = self.work() > WORK_OF_YOUTH;
        let is_past_its_youth = plan.duration.is_some_and(|duration| timer.elapsed() > duration / YOUTH_ONE_IN);
        self.is_young &= !(is_late || has_dealt_all || has_worked_enough || is_past_its_youth);
        let mut earlier = self.take_second_tries(is_over);
        if is_over {
            if is_late {
                let turns = self.turns.get_mut();
                earlier.extend((0..self.stages.len()).flat_map(|stage| turns.take_postponed(stage)));
                earlier.extend(self.closing_round(cases_left));
            }
            return Ok((!earlier.is_empty()).then_some(earlier));
        }
        for stage in &mut self.stages {
            let is_due = self.dealt >= stage.share.waits_for || has_worked_enough;
            stage.has_started = stage.has_started || is_due && (stage.strategy.is_ready)(pool);
        }
        let expected_cases = self.dealt + self.raise_the_level();
        if self.is_in_the_head_start(0) && self.stages[1..].iter().any(|stage| stage.has_started) {
            self.campaign.steer();
        }
        let mut hands = Vec::new();
        let at_work = if self.is_in_the_head_start(0) { 1 } else { usize::MAX };
        for stage in self.stages.iter_mut().take(at_work) {
            hands.push(stage.next_cases(self.campaign, expected_cases, pool)?);
        }
        let slots = self.slots_for(hands, cases_left);
        self.dealt_in_order = self.dealt;
        // The learners may have taken all the time that the round had.
        self.turns.get_mut().begin_round(&mut self.stages, timer.elapsed());
        Ok(Some(spread(vec![slots, earlier]).map(|(_, slot)| slot).collect()))
    }

    /// By the clock they come a few at a time, since each may take the brute's full time, until they prove cheap.
    fn take_second_tries(&mut self, is_over: bool) -> Vec<Slot> {
        let waiting = self.put_off.get_mut();
        waiting.order_by_key(|(difficulty, slot)| (*difficulty, slot.place));
        waiting.dedup_by_key(|(_, slot)| slot.place);
        let totals = self.second_tries.get_mut();
        // Their first tries were within a share.
        totals.granted = Duration::MAX;
        let granted = self.level * WEIGHT_OF_SECOND_TRIES - totals.measured.as_secs_f64();
        let count = if self.is_young {
            0
        } else if is_over || !self.campaign.is_by_the_clock() || totals.has_kept_to_its_price() {
            waiting.len()
        } else {
            (granted / SECONDS_OF_A_SECOND_TRY).ceil().min(MOST_SECOND_TRIES) as usize
        };
        waiting.drain(..count.min(waiting.len())).map(|(_, slot)| slot).collect()
    }

    /// Gives the cases that are still owed when time is up. A learning strategy would need time to make its own.
    fn closing_round(&mut self, most: u64) -> Vec<Slot> {
        let owed = |Stage { strategy, dealt, .. }: &Stage| match strategy.source {
            Source::Numbered(_) => vec![None; strategy.owed.min(strategy.cases).saturating_sub(*dealt) as usize],
            Source::Learning(_) => Vec::new(),
        };
        self.slots_for(self.stages.iter().map(owed).collect(), most)
    }

    /// Numbers the cases of all strategies, and gives those of this shard.
    fn slots_for(&mut self, hands: Vec<Hand>, most: u64) -> Vec<Slot> {
        let (plan, mut slots) = (self.campaign.plan, Vec::new());
        for (index, made) in spread(hands).take(most.try_into().unwrap_or(usize::MAX)) {
            let stage = &mut self.stages[index];
            if plan.shard.takes(stage.dealt) || made.is_some() && plan.has_own_generations() {
                slots.push(Slot { place: self.dealt, stage: index, number: stage.dealt, made, is_second_try: false });
            }
            self.dealt += 1;
            stage.dealt += 1;
        }
        slots
    }

    fn work(&self) -> Duration {
        self.stages.iter().map(|stage| stage.work(self.campaign)).sum()
    }

    /// Gives about how many cases that brings. The round ends where the next strategy is to start.
    fn raise_the_level(&mut self) -> u64 {
        let at_work = || self.stages.iter().filter(|stage| stage.has_started && !stage.is_spent());
        let cases_per_level: f64 = at_work().map(|stage| stage.weight() / stage.cost_of_a_case(self.campaign)).sum();
        let waiting = self.stages.iter().filter(|stage| !stage.has_started && stage.share.waits_for > self.dealt);
        let until_the_next = waiting.map(|stage| stage.share.waits_for - self.dealt).min().unwrap_or(u64::MAX);
        // Each strategy's count is rounded down.
        let step_for = |cases: u64| (cases as f64 + 0.9 * at_work().count() as f64) / cases_per_level;
        // By measured time, the learners are granted what the strategies that take turns have had.
        let in_turns = || at_work().filter(|stage| stage.is_numbered());
        let step = if self.campaign.goes_by_measured_time() && in_turns().next().is_some() {
            let seconds: f64 = in_turns().map(|stage| stage.work(self.campaign).as_secs_f64()).sum();
            (seconds / in_turns().map(Stage::weight).sum::<f64>() - self.level).max(0.0)
        } else if self.level == 0.0 {
            step_for(until_the_next.min(OPENING_CASES))
        } else {
            let early = (self.level * EARLY_GROWTH).min(SECONDS_OF_A_ROUND / at_work().map(Stage::weight).sum::<f64>());
            early.max(self.level * GROWTH).min(step_for(until_the_next.min(MOST_CASES_OF_A_ROUND)))
        };
        self.level += step;
        self.stages.iter_mut().for_each(|stage| stage.grant(step));
        (step * cases_per_level) as u64
    }
}

/// Merges lists so that each is spread evenly, and gives each item with the place of its list.
fn spread<T>(lists: Vec<Vec<T>>) -> impl Iterator<Item = (usize, T)> {
    let mut items = Vec::new();
    for (list, of_the_list) in lists.into_iter().enumerate() {
        let count = of_the_list.len() as f64;
        items.extend(of_the_list.into_iter().enumerate().map(|(at, item)| ((at as f64 + 0.5) / count, list, item)));
    }
    items.order_by(|a, b| a.0.total_cmp(&b.0));
    items.into_iter().map(|(_, list, item)| (list, item))
}
