//! Shares out measured time. Once a campaign goes by that, its numbered strategies are dealt no hands: a worker that is
//! free takes the next case of the one that is furthest behind its share. So a large case that takes seconds holds up
//! neither the small ones nor the other workers.

use super::deal::{Dealer, Slot};
use super::stage::Stage;
use std::collections::VecDeque;
use std::time::Duration;

/// A round lasts this part of the time so far, within these limits, or for so many cases. Learners work in between.
const ROUND_ONE_IN: u32 = 4;
const SHORTEST_ROUND: Duration = Duration::from_millis(50);
const LONGEST_ROUND: Duration = Duration::from_millis(500);
const MOST_CASES_OF_A_ROUND: u64 = 4096;

#[derive(Default)]
pub struct Turns {
    /// Each stage has one.
    queues: Vec<Queue>,
    /// The round has had so many cases, and ends when the campaign has run this long.
    taken: u64,
    ends_at: Duration,
}

#[derive(Clone, Default)]
struct Queue {
    /// These were dealt while the campaign still kept to the seed's order.
    postponed: VecDeque<Slot>,
    /// The stage has gone so many numbers past those that it was dealt.
    further: u64,
    running: u32,
}

impl Turns {
    pub fn for_so_many(stages: usize) -> Turns {
        Turns { queues: vec![Queue::default(); stages], ..Turns::default() }
    }

    /// Counts the last round's cases as dealt, and gives their number.
    pub fn begin_round(&mut self, stages: &mut [Stage], elapsed: Duration) -> u64 {
        self.taken = 0;
        self.ends_at = elapsed + (elapsed / ROUND_ONE_IN).clamp(SHORTEST_ROUND, LONGEST_ROUND);
        let further = self.further();
        for (stage, queue) in stages.iter_mut().zip(&mut self.queues) {
            stage.dealt += std::mem::take(&mut queue.further);
        }
        further
    }

    pub fn postpone(&mut self, slot: Slot) {
        self.queues[slot.stage].postponed.push_back(slot);
    }

    pub fn take_postponed(&mut self, stage: usize) -> VecDeque<Slot> {
        std::mem::take(&mut self.queues[stage].postponed)
    }

    pub fn has_postponed(&self) -> bool {
        self.queues.iter().any(|queue| !queue.postponed.is_empty())
    }

    /// Gives `None` when the round is over. `end` must follow each slot.
    pub fn take(&mut self, dealer: &Dealer) -> Option<Slot> {
        let campaign = dealer.campaign;
        let is_over = self.taken >= MOST_CASES_OF_A_ROUND || campaign.timer.elapsed() >= self.ends_at;
        // The round cannot end before a large case does, so small ones fill that time.
        let mut running = dealer.stages.iter().zip(&self.queues).filter(|(_, queue)| queue.running > 0);
        if campaign.timer.is_up() || is_over && !running.any(|(stage, _)| stage.is_large()) {
            return None;
        }
        let slowdown = slowdown_of_large_cases(&dealer.stages);
        let in_turn = if dealer.is_in_the_head_start(self.queues[0].further) { 1 } else { dealer.stages.len() };
        let level = |index: usize| {
            let (stage, queue) = (&dealer.stages[index], &self.queues[index]);
            let number = queue.postponed.front().map(|slot| slot.number).or(self.next_number(dealer, index))?;
            (!is_over || !stage.is_large()).then(|| (stage.level_with(number, queue.running, slowdown), index))
        };
        let (_, stage) = (0..in_turn).filter_map(level).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let slot = self.queues[stage].postponed.pop_front().or_else(|| self.next_slot(dealer, stage))?;
        self.queues[stage].running += 1;
        self.taken += 1;
        Some(slot)
    }

    pub fn end(&mut self, slot: &Slot) {
        self.queues[slot.stage].running -= 1;
    }

    fn further(&self) -> u64 {
        self.queues.iter().map(|queue| queue.further).sum()
    }

    /// Gives the stage's next number that is this shard's, if it has one.
    fn next_number(&self, dealer: &Dealer, index: usize) -> Option<u64> {
        let (stage, plan) = (&dealer.stages[index], dealer.campaign.plan);
        let number = plan.shard.first_from(stage.dealt + self.queues[index].further);
        let has_cases_left = plan.cases.is_none_or(|cases| dealer.dealt + self.further() < cases);
        (stage.is_numbered() && stage.has_started && has_cases_left && number < stage.strategy.cases).then_some(number)
    }

    fn next_slot(&mut self, dealer: &Dealer, stage: usize) -> Option<Slot> {
        let number = self.next_number(dealer, stage)?;
        self.queues[stage].further = number + 1 - dealer.stages[stage].dealt;
        Some(Slot { place: dealer.dealt + self.further() - 1, stage, number, made: None, is_second_try: false })
    }
}

/// Says how many times their price the large cases have taken. It stands in for a strategy that has had none yet.
fn slowdown_of_large_cases(stages: &[Stage]) -> f64 {
    let (mut measured, mut priced) = (Duration::ZERO, Duration::ZERO);
    for stage in stages.iter().filter(|stage| stage.is_numbered() && stage.is_large()) {
        let totals = stage.account.lock();
        measured += totals.measured;
        priced += totals.priced;
    }
    if priced.is_zero() { 1.0 } else { measured.div_duration_f64(priced) }
}
