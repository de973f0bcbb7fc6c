//! Says which cases each round has. Every strategy is dealt its share of the work so far, and the share grows by a part
//! with each round.

use super::Campaign;
use super::account::{Account, SLACK};
use super::candidate::Candidate;
use super::strategies::{Share, Source, Strategy, Turn, shares};
use crate::exec::Pool;
use crate::task::Layer;
use anyhow::Result;
use generators::Size;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// The first strategy has at most so many cases in the first round.
const OPENING_CASES: u64 = 32;
/// A round adds this part to the work so far, but no more than about so many cases.
const GROWTH: f64 = 0.25;
const MOST_CASES_OF_A_ROUND: f64 = 16_384.0;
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

/// This is a strategy at work.
pub struct Stage<'a> {
    pub strategy: Strategy<'a>,
    share: &'static Share,
    pub price: Duration,
    pub account: Account,
    /// In a steered campaign, its other cases of the round are dropped once it has taken this long.
    pub most_time: Duration,
    dealt: u64,
    generations: u64,
}

pub struct Dealer<'a> {
    pub campaign: &'a Campaign<'a>,
    pub stages: Vec<Stage<'a>>,
    /// Each strategy has been granted so many seconds of work for each unit of its weight.
    level: f64,
    dealt: u64,
    /// This leaves out the closing round.
    pub dealt_in_order: u64,
    pub is_young: bool,
    has_closed: bool,
    /// These are owed cases that the brute has not been given its time for.
    put_off: Mutex<Vec<Slot>>,
    /// The second tries have an account of their own.
    pub second_tries: Account,
}

impl<'a> Dealer<'a> {
    pub fn new(campaign: &'a Campaign<'a>) -> Dealer<'a> {
        let stage = |share: &'static Share| {
            let strategy = (share.make)(campaign).filter(|strategy| campaign.plan.wants(strategy.layer))?;
            let price = campaign.prices.of(strategy.size);
            Some(Stage {
                strategy,
                share,
                price,
                account: Account::default(),
                most_time: Duration::MAX,
                dealt: 0,
                generations: 0,
            })
        };
        let stages: Vec<Stage> = shares(campaign).iter().filter_map(stage).collect();
        let begins_small = stages.first().is_some_and(|first| first.strategy.size < Size::Large);
        Dealer {
            campaign,
            stages,
            level: 0.0,
            dealt: 0,
            dealt_in_order: 0,
            is_young: begins_small,
            has_closed: false,
            put_off: Mutex::default(),
            second_tries: Account::default(),
        }
    }

    pub fn put_off(&self, slot: Slot) {
        self.put_off.lock().unwrap_or_else(PoisonError::into_inner).push(slot);
    }

    /// Gives `None` when the campaign is over.
    pub fn next_round(&mut self, wants: &dyn Fn(Layer) -> bool, pool: &mut Pool) -> Result<Option<Vec<Slot>>> {
        pool.check_cancelled()?;
        for stage in self.stages.iter_mut().filter(|stage| !wants(stage.strategy.layer)) {
            stage.strategy.cases = stage.dealt;
        }
        let Campaign { plan, timer, .. } = self.campaign;
        let is_late = self.dealt > 0 && timer.is_up();
        let cases_left = plan.cases.map_or(u64::MAX, |cases| cases - self.dealt);
        let is_over = is_late || cases_left == 0 || self.stages.iter().all(Stage::is_spent);
        if is_late && !std::mem::replace(&mut self.has_closed, true) {
            return Ok(Some(self.closing_round(cases_left)));
        }
        let is_past_its_youth = plan.duration.is_some_and(|duration| timer.elapsed() > duration / YOUTH_ONE_IN);
        if is_over || is_past_its_youth || self.work() > WORK_OF_YOUTH {
            self.is_young = false;
            let mut slots = std::mem::take(self.put_off.get_mut().unwrap_or_else(PoisonError::into_inner));
            slots.sort_by_key(|slot| slot.place);
            if !slots.is_empty() || is_over {
                return Ok((!slots.is_empty()).then_some(slots));
            }
        }
        self.raise_the_level();
        let (mut slots, earlier_cases) = (Vec::new(), self.dealt);
        let has_waited_enough = self.work() > WORK_OF_YOUTH;
        // Large cases come first, so that no worker is left alone with one at the end.
        let mut order: Vec<usize> = (0..self.stages.len()).collect();
        order.sort_by_key(|&index| self.stages[index].strategy.size < Size::Large);
        for index in order {
            let room = plan.cases.map_or(u64::MAX, |cases| cases - self.dealt);
            let stage = &mut self.stages[index];
            if room > 0 && (earlier_cases >= stage.share.waits_for || has_waited_enough) {
                let cases = stage.next_cases(self.campaign, self.level, earlier_cases, pool)?;
                self.add(index, cases.into_iter().take(room.try_into().unwrap_or(usize::MAX)), &mut slots);
            }
        }
        self.dealt_in_order = self.dealt;
        Ok(Some(slots))
    }

    /// Gives the cases that are still owed when time is up. A learning strategy would need time to make its own.
    fn closing_round(&mut self, mut room: u64) -> Vec<Slot> {
        let mut slots = Vec::new();
        for index in 0..self.stages.len() {
            let Stage { strategy, dealt, .. } = &self.stages[index];
            if let Source::Numbered(_) = strategy.source {
                let owed = strategy.owed.min(strategy.cases).saturating_sub(*dealt).min(room);
                room -= owed;
                self.add(index, (0..owed).map(|_| None), &mut slots);
            }
        }
        slots
    }

    fn add(&mut self, index: usize, cases: impl Iterator<Item = Option<Box<Candidate>>>, slots: &mut Vec<Slot>) {
        let (plan, stage) = (self.campaign.plan, &mut self.stages[index]);
        for made in cases {
            if plan.shard.takes(stage.dealt) || made.is_some() && plan.has_own_generations() {
                slots.push(Slot { place: self.dealt, stage: index, number: stage.dealt, made, is_second_try: false });
            }
            self.dealt += 1;
            stage.dealt += 1;
        }
    }

    fn work(&self) -> Duration {
        self.stages.iter().map(|stage| stage.work(self.campaign)).sum()
    }

    fn raise_the_level(&mut self) {
        let cases_per_level = |stage: &Stage| stage.weight() / stage.cost_of_a_case(self.campaign);
        let mut rates = self.stages.iter().filter(|stage| !stage.is_spent()).map(cases_per_level);
        self.level += if self.level == 0.0 {
            let until_the_next = self.stages[1..].iter().map(|stage| stage.share.waits_for).min().unwrap_or(u64::MAX);
            // Every shard has a case in the first round, and half a case more guards against rounding.
            let cases = until_the_next.min(OPENING_CASES).max(self.campaign.plan.shard.count);
            (cases as f64 + 0.5) / rates.next().unwrap_or(1.0)
        } else {
            (self.level * GROWTH).min(MOST_CASES_OF_A_ROUND / rates.sum::<f64>())
        };
    }
}

impl Stage<'_> {
    pub fn owes(&self, number: u64) -> bool {
        number < self.strategy.owed
    }

    fn is_spent(&self) -> bool {
        self.dealt >= self.strategy.cases
    }

    fn weight(&self) -> f64 {
        self.share.weight.into()
    }

    /// Gives its work so far, in all shards together.
    fn work(&self, campaign: &Campaign) -> Duration {
        let totals = self.account.totals();
        if campaign.goes_by_measured_time() {
            return totals.measured.saturating_mul(campaign.plan.shard.count as u32);
        }
        self.price.mul_f64(self.dealt as f64) + totals.learning
    }

    /// Gives seconds.
    fn cost_of_a_case(&self, campaign: &Campaign) -> f64 {
        (self.work(campaign).as_secs_f64() / self.dealt.max(1) as f64).max(self.price.as_secs_f64())
    }

    /// Gives the candidates of a learning strategy, and of any other `None` for each case.
    fn next_cases(
        &mut self,
        campaign: &Campaign,
        level: f64,
        earlier_cases: u64,
        pool: &mut Pool,
    ) -> Result<Vec<Option<Box<Candidate>>>> {
        let granted = (level * self.weight() - self.work(campaign).as_secs_f64()).max(0.0);
        let cost = self.cost_of_a_case(campaign);
        let due = (earlier_cases / self.share.owed_one_in).min(self.strategy.owed);
        let cases = match self.strategy.source {
            _ if self.is_spent() => Vec::new(),
            Source::Numbered(_) => {
                let count = ((granted / cost) as u64).max(due.saturating_sub(self.dealt));
                vec![None; count.min(self.strategy.cases - self.dealt) as usize]
            }
            Source::Learning(_) if granted > 0.0 || self.generations < due => self.learn(campaign, granted, pool)?,
            Source::Learning(_) => Vec::new(),
        };
        let expected = Duration::from_secs_f64(cost * cases.len() as f64);
        self.most_time = self.account.totals().measured + 2 * expected + SLACK;
        Ok(cases)
    }

    /// Makes generations until they have taken so many seconds of work.
    fn learn(&mut self, campaign: &Campaign, granted: f64, pool: &mut Pool) -> Result<Vec<Option<Box<Candidate>>>> {
        let mut copies = 1.0;
        if campaign.plan.has_own_generations() {
            campaign.steer();
            copies = campaign.plan.shard.count as f64;
        }
        let (mut cases, before) = (Vec::new(), self.work(campaign));
        while let Source::Learning(learner) = &mut self.strategy.source {
            let turn = Turn { campaign, account: &self.account, first: self.dealt + cases.len() as u64 };
            let Some(generation) = learner.generation(turn, pool)? else {
                self.strategy.cases = turn.first;
                break;
            };
            self.generations += 1;
            cases.extend(generation.into_iter().map(|candidate| Some(Box::new(candidate))));
            let judging = self.price.as_secs_f64() * cases.len() as f64 * copies;
            if self.work(campaign).saturating_sub(before).as_secs_f64() + judging >= granted || campaign.timer.is_up() {
                break;
            }
        }
        Ok(cases)
    }
}
