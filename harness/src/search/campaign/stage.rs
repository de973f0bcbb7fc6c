//! Turns the work that a strategy is granted into its next cases.

use super::Campaign;
use super::account::{Account, Totals};
use super::candidate::Candidate;
use super::strategies::{LearnerTurn, Share, Source, Strategy};
use crate::exec::Pool;
use crate::task::Layer;
use anyhow::Result;
use generators::Size;
use std::time::Duration;

/// Where a campaign goes by measured time, a strategy has so many times its weight while it owes cases.
const WEIGHT_OF_A_DEBT: f64 = 3.0;
/// Small cases that have passed so often have little left to show. Their share falls from there, down to this part.
const CASES_THAT_TEACH: f64 = 2000.0;
const LEAST_PROMISE: f64 = 0.5;
/// Large cases that the brute does not answer show only crashes and overruns. They keep this part of their share.
const PROMISE_WITHOUT_ANSWERS: f64 = 0.3;

/// These are one strategy's cases of a round: the candidates of a learner, and of any other `None` for each.
pub type Hand = Vec<Option<Box<Candidate>>>;

/// This is a strategy at work.
pub struct Stage<'a> {
    pub strategy: Strategy<'a>,
    pub share: &'static Share,
    pub price: Duration,
    pub account: Account,
    pub dealt: u64,
    generations: u64,
    /// The last one took so many seconds of work.
    cost_of_a_generation: f64,
    pub has_started: bool,
}

impl<'a> Stage<'a> {
    /// Gives `None` if the strategy does not apply, or is left out.
    pub fn new(share: &'static Share, campaign: &'a Campaign<'a>) -> Option<Stage<'a>> {
        let strategy = (share.make)(campaign).filter(|strategy| campaign.plan.wants(strategy.layer))?;
        Some(Stage {
            price: strategy.price.unwrap_or(campaign.prices.of(strategy.size)),
            strategy,
            share,
            account: Account::default(),
            dealt: 0,
            generations: 0,
            cost_of_a_generation: 0.0,
            has_started: false,
        })
    }

    pub fn owes(&self, number: u64) -> bool {
        number < self.strategy.owed
    }

    pub fn is_numbered(&self) -> bool {
        matches!(self.strategy.source, Source::Numbered(_))
    }

    pub fn is_large(&self) -> bool {
        self.strategy.size >= Size::Large
    }

    pub fn traces(&self) -> bool {
        !self.is_numbered() && self.strategy.layer != Layer::Random
    }

    pub fn is_spent(&self) -> bool {
        self.dealt >= self.strategy.cases
    }

    /// Time flows to the strategies that still learn something.
    pub fn weight(&self) -> f64 {
        self.weight_by(&self.account.lock())
    }

    fn weight_by(&self, totals: &Totals) -> f64 {
        let promise = match self.is_numbered() {
            true => (CASES_THAT_TEACH / self.dealt as f64).clamp(LEAST_PROMISE, 1.0),
            false => totals.promise(),
        };
        f64::from(self.share.weight) * promise
    }

    /// Grants so many seconds for each unit of its weight.
    pub fn grant(&mut self, step: f64) {
        let more = Duration::try_from_secs_f64(step * self.weight()).unwrap_or_default();
        self.account.get_mut().granted += more;
    }

    /// Gives the measured seconds for each unit of its weight, when it is halfway through the case of this number.
    /// `running` others have yet to end, and a first large case is taken to be `slowdown` times its price.
    pub fn level_with(&self, number: u64, running: u32, slowdown: f64) -> f64 {
        let totals = self.account.lock();
        let cost = match totals.runs {
            0 => self.price.as_secs_f64() * if self.is_large() { slowdown } else { 1.0 },
            // What the brute has lost says little of the next cases, since it is rationed.
            runs => (totals.measured.saturating_sub(totals.lost) / runs).as_secs_f64(),
        };
        let is_in_vain =
            self.is_large() && self.strategy.layer == Layer::Random && totals.runs > 0 && !totals.has_an_answer;
        let factor = match self.owes(number) {
            true => WEIGHT_OF_A_DEBT,
            false if is_in_vain => PROMISE_WITHOUT_ANSWERS,
            false => 1.0,
        };
        (totals.measured.as_secs_f64() + (f64::from(running) + 0.5) * cost) / (self.weight_by(&totals) * factor)
    }

    /// Gives its work so far: by the prices in all shards together, and by measured time in this one.
    pub fn work(&self, campaign: &Campaign) -> Duration {
        let totals = self.account.lock();
        if campaign.goes_by_measured_time() {
            return totals.measured;
        }
        self.price.mul_f64(self.dealt as f64) + totals.learning
    }

    /// Gives seconds.
    pub fn cost_of_a_case(&self, campaign: &Campaign) -> f64 {
        (self.work(campaign).as_secs_f64() / self.dealt.max(1) as f64).max(self.price.as_secs_f64())
    }

    /// The campaign will have had about `all_cases` after this round.
    pub fn next_cases(&mut self, campaign: &Campaign, all_cases: u64, pool: &mut Pool) -> Result<Hand> {
        let mut due = ((all_cases as f64 / self.share.owed_one_in as f64).round() as u64).min(self.strategy.owed);
        let mut granted = self.account.get_mut().granted.as_secs_f64();
        let is_measured = campaign.goes_by_measured_time();
        if is_measured && self.owes(self.dealt) {
            (due, granted) = (0, granted * WEIGHT_OF_A_DEBT);
        }
        let granted = (granted - self.work(campaign).as_secs_f64()).max(0.0);
        Ok(match self.strategy.source {
            _ if !self.has_started || self.is_spent() => Vec::new(),
            // It takes turns with the others instead.
            Source::Numbered(_) if is_measured => Vec::new(),
            Source::Numbered(_) => {
                let count = ((granted / self.cost_of_a_case(campaign)) as u64).max(due.saturating_sub(self.dealt));
                vec![None; count.min(self.strategy.cases - self.dealt) as usize]
            }
            Source::Learning(_) if granted > self.cost_of_a_generation || self.generations < due => {
                self.learn(campaign, granted, pool)?
            }
            Source::Learning(_) => Vec::new(),
        })
    }

    /// Makes one generation, and as many more as fit into so many seconds of work.
    fn learn(&mut self, campaign: &Campaign, granted: f64, pool: &mut Pool) -> Result<Hand> {
        if self.traces() && !campaign.has_its_traced_copy(pool) {
            return Ok(Vec::new());
        }
        if campaign.plan.has_own_generations() {
            campaign.steer();
        }
        let mut cases = Vec::new();
        let mut left = granted;
        loop {
            let before = self.work(campaign);
            let Source::Learning(learner) = &mut self.strategy.source else { break };
            let turn = LearnerTurn { campaign, account: &self.account, first: self.dealt + cases.len() as u64 };
            let Some(generation) = learner.generation(turn, pool)? else {
                self.strategy.cases = turn.first;
                break;
            };
            let judging = self.price.as_secs_f64() * generation.len() as f64;
            self.cost_of_a_generation = self.work(campaign).saturating_sub(before).as_secs_f64() + judging;
            self.generations += 1;
            cases.extend(generation.into_iter().map(|candidate| Some(Box::new(candidate))));
            left -= self.cost_of_a_generation;
            if left < self.cost_of_a_generation || campaign.timer.is_up() {
                break;
            }
        }
        Ok(cases)
    }
}
