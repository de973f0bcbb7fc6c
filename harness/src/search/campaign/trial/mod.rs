//! One case on a worker: its input, and what it cost.

mod asking;

use super::Campaign;
use super::account::{Account, Took};
use super::candidate::{Asking, Candidate};
use super::deal::{Dealer, Slot};
use super::strategies::Source;
use crate::exec::Runner;
use crate::search::draw::{Drawn, draw, vetted};
use crate::task::Layer;
use anyhow::Result;
use generators::Case;
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub struct Trial<'a> {
    pub candidate: Candidate,
    slot: &'a Slot,
    dealer: &'a Dealer<'a>,
    /// Its programs have run for this long.
    took: Cell<Duration>,
    /// The campaign had run for this long, if anything depends on what the case takes.
    began: Option<Duration>,
}

impl<'a> Trial<'a> {
    pub(super) fn of(slot: &'a Slot, dealer: &'a Dealer<'a>) -> Trial<'a> {
        let is_charged = dealer.stages.len() > 1 || dealer.campaign.costs.is_some();
        let began = is_charged.then(|| dealer.campaign.timer.elapsed());
        let candidate = match (&slot.made, &dealer.stages[slot.stage].strategy.source) {
            (Some(made), _) => Candidate::clone(made),
            (None, Source::Numbered(make)) => make(slot.number),
            (None, Source::Learning(_)) => unreachable!("its slots hold their candidates"),
        };
        let mut trial = Trial { candidate, slot, dealer, took: Cell::default(), began };
        trial.move_within_reach();
        trial
    }

    fn move_within_reach(&mut self) {
        let (campaign, number) = (self.campaign(), self.candidate.case.number);
        let (Asking::At(planned), Some(costs)) = (self.candidate.asking, &campaign.costs) else { return };
        let spent = *self.account().lock();
        match campaign.placement(&costs.lock()).place(planned, number, &spent) {
            None => self.candidate.asking = Asking::Never,
            Some(cell) if cell == planned => {}
            Some(cell) => {
                campaign.steer();
                let case =
                    Case { family: self.candidate.case.family, ..campaign.grid.case(campaign.plan, cell, number) };
                self.candidate = Candidate::drawn(case, Asking::At(cell));
            }
        }
    }

    fn campaign(&self) -> &'a Campaign<'a> {
        self.dealer.campaign
    }

    fn account(&self) -> &'a Account {
        if self.slot.is_second_try { &self.dealer.second_tries } else { &self.dealer.stages[self.slot.stage].account }
    }

    pub fn place(&self) -> u64 {
        self.slot.place
    }

    pub fn layer(&self) -> Layer {
        self.dealer.stages[self.slot.stage].strategy.layer
    }

    /// Says whether the case has run before, without the brute's answer.
    pub fn is_second_try(&self) -> bool {
        self.slot.is_second_try
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.campaign().timer.left()
    }

    pub fn is_late(&self) -> bool {
        self.campaign().timer.is_up()
    }

    /// Says whether a `--duration` is over, so that no further program should start on a large input. The case then
    /// counts as not run.
    pub fn give_up_if_overdue(&self) -> bool {
        let (campaign, is_the_first) = (self.campaign(), self.slot.place == 0);
        let is_overdue =
            self.candidate.is_large() && !is_the_first && !campaign.plan.insists_on_the_bounds && self.is_late();
        if is_overdue {
            campaign.still_owed.fetch_add(self.is_owed().into(), Relaxed);
            campaign.given_up_at.fetch_min(self.slot.place, Relaxed);
        }
        is_overdue
    }

    /// Says whether its strategy can spare the time for another run that gives nothing.
    pub fn has_time_to_lose(&self) -> bool {
        self.account().lock().has_time_to_lose()
    }

    fn is_owed(&self) -> bool {
        self.dealer.stages[self.slot.stage].owes(self.slot.number)
    }

    /// Gives its input, if the validators accept one.
    pub fn draw(&self, runner: &mut Runner) -> Result<Drawn> {
        let (problem, case) = (self.campaign().submission.problem, &self.candidate.case);
        let timer = self.candidate.is_large().then(|| runner.timer(None));
        let drawn = match self.candidate.made_input() {
            Some(input) => vetted(problem, runner, input),
            None => draw(problem, problem.generator_of(case), runner, case),
        };
        // Drawing a large input may take longer than its runs.
        timer.inspect(|timer| self.spend(timer.elapsed()));
        drawn
    }

    /// Notes time that one of its programs has taken.
    pub fn spend(&self, time: Duration) {
        self.took.set(self.took.get() + time);
    }

    pub(super) fn settle(self) {
        let campaign = self.campaign();
        let Some(began) = self.began else { return };
        let took = Took { cpu: self.took.get(), wall: campaign.timer.elapsed() - began };
        campaign.charge(self.account(), self.dealer.stages[self.slot.stage].price, took);
    }
}
