//! Says whether the brute is asked about a case, and for how long.

use super::Trial;
use crate::assess::{Fault, Reference, Reply, largest_number};
use crate::exec::{Aim, Cost, CostModel, InputKind, Observation, Patience, Runner};
use crate::search::campaign::candidate::{Asking, Candidate};
use crate::search::campaign::deal::{Difficulty, Slot};
use anyhow::Result;
use std::time::Duration;

/// A kind of large input is given up once the brute has run out on it this often, and once more for every so many answers.
const LOSSES_OF_A_KIND: u32 = 2;
const ANSWERS_PER_LOSS: u32 = 4;
/// All large inputs of a length are given up once it has used up its full time on so many, and answered none.
const STRIKES_AT_A_LENGTH: u32 = 3;
/// A brute that gave out on small inputs may take a quicker way on large ones. It gets so many short tries at them.
const LONG_SHOTS: u32 = 2;
/// The answer to a large input gets no longer than this if it is optional, or the campaign is young.
const GLANCE: Duration = Duration::from_millis(400);
/// A brute that is for small inputs only gives out on one of the first so many cases.
const CASES_TO_KNOW_A_BRUTE: u64 = 256;
/// Famous small killers get the full time until the second tries have lost this much.
const MOST_LOST_TO_KILLERS: Duration = Duration::from_secs(3);
/// An optional answer counts as a loss above this.
const QUICK: Duration = Duration::from_millis(5);

impl Trial<'_> {
    /// A young campaign does not wait for the brute, nor know what it is written for. So one of a few special cases
    /// that gets no answer then has a second try later.
    pub fn ask(&self, runner: &mut Runner, input: &[u8]) -> Result<Reply> {
        let campaign = self.campaign();
        let Some(reference) = Reference::of(campaign.submission.problem) else { return Ok(Reply::default()) };
        let Some(costs) = &campaign.costs else {
            return reference.ask(runner, input, Patience::Full).inspect(|reply| self.note_reply(reply));
        };
        let (patience, expected_cost) = {
            let costs = costs.lock();
            let of_its_cell = if let Asking::At(cell) = self.candidate.asking { Some(costs.cost(cell)) } else { None };
            (self.patience(&costs, input.len()), of_its_cell)
        };
        let may_try_again = self.dealer.is_young && self.is_worth_a_second_try();
        let reply = match patience.map(|patience| reference.ask_about(self.kind(), runner, input, patience)) {
            None => Reply::default(),
            Some(Err(error)) if may_try_again && self.candidate.is_large() && error.is::<Fault>() => {
                self.put_off(input);
                return Ok(Reply::default());
            }
            Some(reply) => reply?,
        };
        self.charge_for(&reply, expected_cost);
        if may_try_again && reply.answer.is_none() && patience != Some(Patience::Full) {
            self.put_off(input);
        }
        Ok(reply)
    }

    fn is_worth_a_second_try(&self) -> bool {
        let is_one_of_few = self.is_owed() || self.dealer.stages[self.slot.stage].strategy.cases < u64::MAX;
        is_one_of_few && matches!(self.candidate.asking, Asking::Affordable | Asking::Bold) || self.comes_too_early()
    }

    /// Says whether it is large, and the brute has had no chance to show that it is for small inputs only.
    fn comes_too_early(&self) -> bool {
        let is_unknown = self.dealer.is_young && self.slot.place < CASES_TO_KNOW_A_BRUTE;
        self.candidate.is_large() && self.campaign().may_have_short_arrays && is_unknown
    }

    fn put_off(&self, input: &[u8]) {
        let difficulty = match self.candidate.is_large() {
            true => Difficulty::Large,
            false => Difficulty::Small { largest_number: largest_number(input) },
        };
        self.dealer.put_off(Slot { is_second_try: true, ..self.slot.clone() }, difficulty);
    }

    fn kind(&self) -> InputKind {
        let Candidate { case, asking, .. } = &self.candidate;
        if let Asking::At(cell) = *asking {
            return InputKind::At(cell);
        }
        let model = self.campaign().model().filter(|_| self.candidate.made_input().is_none());
        InputKind::Aimed(Aim { strategy: self.slot.stage, family: model.map(|model| model.family_of(case)) })
    }

    /// Gives `None` if the brute is not asked.
    fn patience(&self, costs: &CostModel, bytes: usize) -> Option<Patience> {
        let campaign = self.campaign();
        // With no clock, nothing depends on time until the brute runs out, so that the run repeats.
        let minds_the_time = campaign.is_by_the_clock() || costs.has_run_out();
        match self.candidate.asking {
            Asking::Never => None,
            Asking::At(cell) if costs.has_run_out() || minds_the_time && campaign.grid.may_move_to(cell) => {
                Some(Patience::Short)
            }
            Asking::At(_) => Some(Patience::Full),
            _ if self.candidate.is_large() && self.is_too_large(costs, bytes) => None,
            _ if minds_the_time => self.rationed_patience(costs, bytes),
            _ => Some(Patience::Full),
        }
    }

    fn is_too_large(&self, costs: &CostModel, bytes: usize) -> bool {
        let of_its_length = costs.record(InputKind::Any, bytes);
        let is_hopeless = of_its_length.finished == 0
            && (of_its_length.strikes >= STRIKES_AT_A_LENGTH
                || of_its_length.ran_out >= LONG_SHOTS && costs.is_naive());
        // An orderly input may take a brute that is slow on random ones to the end of its arrays.
        let is_a_new_depth = self.candidate.asking != Asking::Affordable
            && costs.has_run_out()
            && of_its_length.finished <= of_its_length.ran_out;
        let may_be_cut_off = self.comes_too_early() || costs.may_be_for_small_inputs() || is_a_new_depth;
        is_hopeless || self.campaign().may_have_short_arrays && may_be_cut_off
    }

    fn rationed_patience(&self, costs: &CostModel, bytes: usize) -> Option<Patience> {
        let (asking, is_large, is_young) = (self.candidate.asking, self.candidate.is_large(), self.dealer.is_young);
        let record = costs.record(self.kind(), bytes);
        let is_given_up = is_large && record.ran_out >= LOSSES_OF_A_KIND + record.finished / ANSWERS_PER_LOSS;
        let may_lose = !is_given_up && self.has_time_to_lose();
        let is_worth_its_time = asking != Asking::Optional || record.mean_time() <= QUICK;
        let is_proven = record.ran_out == 0 && record.finished > 0 && is_worth_its_time;
        if is_large && (is_young || asking == Asking::Optional) {
            let may_be_quick = costs.estimate(bytes).is_some_and(|time| time < GLANCE);
            return (may_be_quick && (may_lose || is_proven)).then_some(Patience::Exactly(GLANCE));
        }
        if asking == Asking::Optional {
            return (may_lose || is_proven).then_some(Patience::Short);
        }
        let is_worth_waiting_for = match is_large {
            true => !costs.is_naive() && (may_lose || is_proven),
            false => self.is_second_try() && record.strikes == 0 && self.account().lock().lost < MOST_LOST_TO_KILLERS,
        };
        if is_worth_waiting_for {
            return Some(Patience::Full);
        }
        let gets_a_chance = record.ran_out == 0 && (asking == Asking::Affordable || self.is_owed());
        (may_lose || is_proven || gets_a_chance).then_some(Patience::Short)
    }

    fn note_reply(&self, reply: &Reply) {
        self.spend(reply.took);
        self.dealer.stages[self.slot.stage].account.lock().has_an_answer |= reply.answer.is_some();
    }

    /// `expected_cost` is that of its cell, if it has one.
    fn charge_for(&self, reply @ Reply { answer, took }: &Reply, expected_cost: Option<Cost>) {
        self.note_reply(reply);
        let mut totals = self.account().lock();
        if answer.is_none() || self.candidate.asking == Asking::Optional && *took > QUICK {
            totals.lost += *took;
        }
        // A quick cell's odd slow run is not charged, or such cells would use up the time of those that are rationed.
        let is_slow = match expected_cost {
            None => false,
            Some(Cost::Quick) => answer.is_none(),
            Some(Cost::Slow) => true,
            Some(Cost::Beyond) => answer.is_some(),
        };
        if is_slow {
            totals.slow += *took;
        }
    }

    /// Counts an input that was of no use as one that the brute ran out on, so that the like are rationed.
    pub fn write_off(&self, input: &[u8], was_answered: bool, took: Duration) {
        self.spend(took);
        self.account().lock().lost += took;
        if let Some(mut costs) = self.campaign().costs.as_ref().map(|costs| costs.lock()) {
            let run = Observation { kind: self.kind(), bytes: input.len(), has_finished: false, took };
            if was_answered {
                costs.take_back(run);
            }
            costs.note(Patience::Short, run);
        }
    }
}
