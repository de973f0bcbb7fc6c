//! Turns the work that a strategy is granted into its next cases.

use super::Campaign;
use super::account::{Account, SLACK};
use super::candidate::Candidate;
use super::strategies::{LearnerTurn, Share, Source, Strategy};
use crate::exec::Pool;
use anyhow::Result;
use std::time::Duration;

/// Where a campaign goes by measured time, a strategy has so many times its weight while it owes cases.
const WEIGHT_OF_A_DEBT: f64 = 2.0;
/// There its real cost is also found out step by step: a round has at most so many cases, and so many times all before.
const FIRST_CASES: u64 = 32;
const TIMES_THE_EARLIER: u64 = 2;

/// These are one strategy's cases of a round: the candidates of a learner, and of any other `None` for each.
pub type Hand = Vec<Option<Box<Candidate>>>;

/// This is a strategy at work.
pub struct Stage<'a> {
    pub strategy: Strategy<'a>,
    pub share: &'static Share,
    pub price: Duration,
    pub account: Account,
    /// In a steered campaign, its other cases of the round are dropped once it has taken this long.
    pub most_time: Duration,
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
            price: campaign.prices.of(strategy.size),
            strategy,
            share,
            account: Account::default(),
            most_time: Duration::MAX,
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

    pub fn is_spent(&self) -> bool {
        self.dealt >= self.strategy.cases
    }

    pub fn weight(&self) -> f64 {
        self.share.weight.into()
    }

    /// Gives its work so far, in all shards together.
    pub fn work(&self, campaign: &Campaign) -> Duration {
        let totals = self.account.lock();
        if campaign.goes_by_measured_time() {
            return totals.measured.saturating_mul(campaign.plan.shard.count as u32);
        }
        self.price.mul_f64(self.dealt as f64) + totals.learning
    }

    /// Gives seconds. What the brute has lost says little of the next cases, since it is rationed.
    pub fn cost_of_a_case(&self, campaign: &Campaign) -> f64 {
        let lost = if campaign.goes_by_measured_time() { self.account.lock().lost } else { Duration::ZERO };
        let useful = self.work(campaign).saturating_sub(lost);
        (useful.as_secs_f64() / self.dealt.max(1) as f64).max(self.price.as_secs_f64())
    }

    /// The campaign will have had about `all_cases` after this round.
    pub fn next_cases(&mut self, campaign: &Campaign, level: f64, all_cases: u64, pool: &mut Pool) -> Result<Hand> {
        let mut due = ((all_cases as f64 / self.share.owed_one_in as f64).round() as u64).min(self.strategy.owed);
        let mut weight = self.weight();
        if campaign.goes_by_measured_time() && self.owes(self.dealt) {
            (due, weight) = (0, weight * WEIGHT_OF_A_DEBT);
        }
        let granted = (level * weight - self.work(campaign).as_secs_f64()).max(0.0);
        let cost = self.cost_of_a_case(campaign);
        let cases = match self.strategy.source {
            _ if !self.has_started || self.is_spent() => Vec::new(),
            Source::Numbered(_) => {
                let mut count = ((granted / cost) as u64).max(due.saturating_sub(self.dealt));
                if campaign.goes_by_measured_time() {
                    count = count.min(FIRST_CASES + TIMES_THE_EARLIER * self.dealt);
                }
                vec![None; count.min(self.strategy.cases - self.dealt) as usize]
            }
            Source::Learning(_) if granted > self.cost_of_a_generation || self.generations < due => {
                self.learn(campaign, granted, pool)?
            }
            Source::Learning(_) => Vec::new(),
        };
        let expected = Duration::from_secs_f64(cost * cases.len() as f64);
        self.most_time = self.account.lock().measured + 2 * expected + SLACK;
        Ok(cases)
    }

    /// Makes one generation, and as many more as fit into so many seconds of work.
    fn learn(&mut self, campaign: &Campaign, granted: f64, pool: &mut Pool) -> Result<Hand> {
        let mut copies = 1.0;
        if campaign.plan.has_own_generations() {
            campaign.steer();
            copies = campaign.plan.shard.count as f64;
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
            let judging = self.price.as_secs_f64() * generation.len() as f64 * copies;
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
