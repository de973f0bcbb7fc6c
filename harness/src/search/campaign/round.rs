//! Shares the cases of a round among the workers, and follows their leads.

use super::deal::{Dealer, Slot};
use super::{Objective, Trial};
use crate::exec::{Pool, Runner};
use crate::system::interrupt::Interrupted;
use crate::system::order::SharedSort;
use crate::task::Layer;
use anyhow::{Result, ensure};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

/// After a failed audit the latest cases run again, at most a few thousand.
const REMEMBERED_CASES: usize = 8192;
const REMEMBERED_BYTES: usize = 32 << 20;
/// Owed cases that are not essential may take a default run past its time by this part.
const OVERTIME_ONE_IN: u32 = 10;
/// No default run passes before so many inputs of each strategy at the bounds have gone through the self-checks.
const ESSENTIAL_CHECKS: u64 = 1;

#[derive(Default)]
pub struct Rounds {
    slots: Vec<Slot>,
    next: AtomicUsize,
    /// These are the latest slots that have run, in the order in which they ended.
    ended: Vec<Slot>,
    ended_count: AtomicUsize,
    is_halted: AtomicBool,
    /// Time was up for a case, so the later ones are not in the seed's order.
    is_cut_short: AtomicBool,
}

/// A case gave a lead, or a trusted program failed on it, while other programs were running.
struct Suspect<L> {
    slot: Slot,
    outcome: Result<L>,
}

/// One worker has done this since it last stopped.
struct Shift<O: Objective> {
    notes: O::Notes,
    /// Each slot that it has run comes after the number of all that had ended before it.
    ended: Vec<(usize, Slot)>,
    /// Its slots reach so far into the seed's order.
    length: u64,
    suspect: Option<Suspect<O::Lead>>,
}

impl Rounds {
    /// Workers stop at the first suspect. Every earlier case has been started by then and runs to its end, which makes
    /// the first lead the same for any number of jobs.
    pub fn play<O: Objective>(
        &mut self,
        slots: Vec<Slot>,
        dealer: &Dealer,
        objective: &mut O,
        pool: &mut Pool,
    ) -> Result<ControlFlow<()>> {
        self.slots = slots;
        self.next.store(0, Relaxed);
        let mut failed_audits = pool.failed_audits();
        loop {
            self.is_halted.store(false, Relaxed);
            let slots_left = self.slots.len() - self.next.load(Relaxed);
            let workers =
                if dealer.campaign.goes_by_measured_time() { pool.jobs() } else { pool.jobs().min(slots_left) };
            let work = |_, runner: &mut Runner| self.work(dealer, objective, runner, failed_audits);
            let (mut notes, mut suspects, mut ended) = (Vec::new(), Vec::new(), Vec::new());
            for shift in pool.on_workers(workers, work) {
                dealer.campaign.length.fetch_max(shift.length, Relaxed);
                notes.push(shift.notes);
                suspects.extend(shift.suspect);
                ended.extend(shift.ended);
            }
            self.remember(ended);
            let flow = objective.take_notes(notes, pool)?;
            if pool.is_cancelled() {
                suspects.retain(|suspect| suspect.outcome.is_ok());
                ensure!(!suspects.is_empty(), Interrupted);
            } else if pool.failed_audits() > failed_audits {
                // The suspects are among these cases, and may have been a fast start's doing.
                suspects = self.recheck(dealer, objective, pool)?;
                failed_audits = pool.failed_audits();
            } else if suspects.is_empty() {
                if !self.is_cut_short.load(Relaxed) {
                    dealer.campaign.length.fetch_max(dealer.dealt_in_order, Relaxed);
                }
                return Ok(flow);
            }
            suspects.order_by_key(|suspect| suspect.slot.place);
            for Suspect { slot, outcome } in suspects {
                if pool.failed_audits() > failed_audits {
                    break;
                }
                let lead = match outcome {
                    Ok(lead) => Some(lead),
                    Err(fault) => examine_again(&slot, dealer, objective, pool, fault)?,
                };
                if let Some(lead) = lead
                    && objective.follow(lead, pool)?.is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
    }

    fn remember(&mut self, mut ended: Vec<(usize, Slot)>) {
        ended.order_by_key(|&(count, _)| count);
        let latest = ended.split_off(ended.len().saturating_sub(REMEMBERED_CASES));
        let mut bytes = 0;
        let fits = |slot: &&Slot| {
            bytes += slot.made.as_ref().and_then(|made| made.made_input()).map_or(0, <[u8]>::len);
            bytes <= REMEMBERED_BYTES
        };
        let kept = self.ended.iter().rev().take(REMEMBERED_CASES - latest.len()).take_while(fits).count();
        self.ended.drain(..self.ended.len() - kept);
        self.ended.extend(latest.into_iter().map(|(_, slot)| slot));
    }

    fn work<O: Objective>(
        &self,
        dealer: &Dealer,
        objective: &O,
        runner: &mut Runner,
        failed_audits: usize,
    ) -> Shift<O> {
        let mut shift = Shift { notes: O::Notes::default(), ended: Vec::new(), length: 0, suspect: None };
        while runner.failed_audits() == failed_audits
            && !self.is_halted.load(Relaxed)
            && !runner.machine().is_cancelled()
        {
            let Some((slot, is_a_turn)) = self.next_slot(dealer, &mut shift.length) else { break };
            let trial = Trial::of(&slot, dealer);
            let outcome = objective.examine(&trial, runner, &mut shift.notes);
            trial.settle();
            if is_a_turn {
                dealer.turns.lock().end(&slot);
            }
            if let Some(outcome) = outcome.transpose() {
                self.is_halted.store(true, Relaxed);
                shift.suspect = Some(Suspect { slot: slot.clone(), outcome });
            }
            shift.ended.push((self.ended_count.fetch_add(1, Relaxed), slot));
        }
        shift
    }

    /// Gives the next of the slots that were dealt, or else a turn, and says which it is.
    fn next_slot(&self, dealer: &Dealer, length: &mut u64) -> Option<(Slot, bool)> {
        // The clock is read as a slot is taken, so that no later case is in time where an earlier one is late.
        let is_late = Cell::new(false);
        let advance = |index| {
            is_late.set(dealer.campaign.timer.is_up());
            (index < self.slots.len()).then_some(index + 1)
        };
        while let Ok(index) = self.next.fetch_update(Relaxed, Relaxed, advance) {
            // However short its time, a campaign runs one case.
            let is_the_first = index == 0 && self.ended.is_empty();
            if self.is_to_run(&self.slots[index], is_late.get() && !is_the_first, dealer, length) {
                return Some((self.slots[index].clone(), false));
            }
        }
        if !dealer.campaign.goes_by_measured_time() {
            return None;
        }
        let slot = dealer.turns.lock().take(dealer)?;
        *length = (slot.place + 1).max(*length);
        Some((slot, true))
    }

    fn is_to_run(&self, slot: &Slot, is_late: bool, dealer: &Dealer, length: &mut u64) -> bool {
        let (campaign, stage) = (dealer.campaign, &dealer.stages[slot.stage]);
        let is_owed = stage.owes(slot.number) || slot.is_second_try;
        if is_late && !(is_owed && runs_late(slot, dealer)) {
            self.is_cut_short.store(true, Relaxed);
            campaign.still_owed.fetch_add((is_owed && stage.is_large()).into(), Relaxed);
            return false;
        }
        if dealer.postpones(slot) {
            return false;
        }
        let is_out_of_order = is_late && (self.is_cut_short.load(Relaxed) || slot.place >= dealer.dealt_in_order);
        if is_out_of_order && !slot.is_second_try {
            campaign.steer();
        } else {
            *length = (slot.place + 1).max(*length);
        }
        true
    }

    /// Runs the cases since the last good audit again, after a program has stepped down.
    fn recheck<O: Objective>(&self, dealer: &Dealer, objective: &O, pool: &mut Pool) -> Result<Vec<Suspect<O::Lead>>> {
        let count = pool.doubted_runs() as usize + 2 * pool.jobs();
        let mut doubted: Vec<Slot> = self.ended.iter().rev().take(count).cloned().collect();
        doubted.order_by_key(|slot| slot.place);
        let first_suspect = AtomicU64::new(u64::MAX);
        let suspects = pool.map(&doubted, |slot, runner| {
            if slot.place > first_suspect.load(Relaxed) {
                return Ok(None);
            }
            let outcome = objective.examine(&Trial::of(slot, dealer), runner, &mut O::Notes::default()).transpose();
            if outcome.is_some() {
                first_suspect.fetch_min(slot.place, Relaxed);
            }
            Ok(outcome.map(|outcome| Suspect { slot: slot.clone(), outcome }))
        })?;
        Ok(suspects.into_iter().flatten().collect())
    }
}

/// Says whether an owed case is still run, now that time is up.
fn runs_late(slot: &Slot, dealer: &Dealer) -> bool {
    let (campaign, stage) = (dealer.campaign, &dealer.stages[slot.stage]);
    // No default run passes without the hardest random cases, nor without asking the brute about them in earnest.
    let is_essential = stage.strategy.layer == Layer::Random && !(slot.is_second_try && dealer.has_a_large_answer());
    let is_essential =
        is_essential || stage.strategy.layer == Layer::Checks && stage.is_large() && slot.number < ESSENTIAL_CHECKS;
    // A brute that has once been too slow for a small case may well take its full time over it.
    let is_worth_overtime = stage.is_large() || !slot.is_second_try;
    let is_in_overtime =
        campaign.plan.duration.is_some_and(|usual| campaign.timer.elapsed() < usual + usual / OVERTIME_ONE_IN);
    campaign.plan.insists_on_the_bounds && (is_essential || is_worth_overtime && is_in_overtime)
}

/// A trusted program's fault counts unless a fast start caused it.
fn examine_again<O: Objective>(
    slot: &Slot,
    dealer: &Dealer,
    objective: &O,
    pool: &mut Pool,
    fault: anyhow::Error,
) -> Result<Option<O::Lead>> {
    let trial = Trial::of(slot, dealer);
    let examine = |runner: &mut Runner| objective.examine(&trial, runner, &mut O::Notes::default());
    if pool.differs_when_fast(examine)? { examine(&mut pool.fresh()) } else { Err(fault) }
}
