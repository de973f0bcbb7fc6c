//! A strategy only makes candidates. The campaign says when, and the objective judges them.

use crate::assess::refusal;
use crate::exec::{Pool, Runner};
use crate::search::campaign::account::{Account, Took};
use crate::search::campaign::{Campaign, Candidate};
use crate::search::probe::{Probe, Reading};
use crate::task::Layer;
use anyhow::Result;
use generators::Size;
use generators::steer::Trace;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub struct Strategy<'a> {
    /// Reports count its cases under this layer.
    pub layer: Layer,
    /// Its cases are priced as those of this size.
    pub size: Size,
    /// It has no more cases than this.
    pub cases: u64,
    /// A default run does not pass without its first so many cases.
    pub owed: u64,
    pub source: Source<'a>,
    /// A case counts for this much work, in place of its size's price.
    pub price: Option<Duration>,
    /// It starts only once this holds.
    pub is_ready: Box<dyn Fn(&Pool) -> bool + Sync + 'a>,
}

pub enum Source<'a> {
    /// This gives the candidate that a number from 0 stands for.
    Numbered(Box<dyn Fn(u64) -> Candidate + Sync + 'a>),
    Learning(Box<dyn Learner + 'a>),
}

/// A learner makes each generation from what the earlier ones showed, so it repeats with any number of jobs.
pub trait Learner: Sync {
    /// Gives `None` if it has no more. What it needs is built at the first call, since most failures are found before.
    fn generation(&mut self, turn: LearnerTurn, pool: &mut Pool) -> Result<Option<Vec<Candidate>>>;
}

impl<'a> Strategy<'a> {
    fn new(layer: Layer, size: Size, source: Source<'a>) -> Strategy<'a> {
        Strategy { layer, size, cases: u64::MAX, owed: 0, source, price: None, is_ready: Box::new(|_| true) }
    }

    pub fn numbered(layer: Layer, size: Size, make: impl Fn(u64) -> Candidate + Sync + 'a) -> Strategy<'a> {
        Strategy::new(layer, size, Source::Numbered(Box::new(make)))
    }

    pub fn learning(layer: Layer, size: Size, learner: impl Learner + 'a) -> Strategy<'a> {
        Strategy::new(layer, size, Source::Learning(Box::new(learner)))
    }

    pub fn priced_at(self, price: Duration) -> Strategy<'a> {
        Strategy { price: Some(price), ..self }
    }

    pub fn once(self, is_ready: impl Fn(&Pool) -> bool + Sync + 'a) -> Strategy<'a> {
        Strategy { is_ready: Box::new(is_ready), ..self }
    }

    pub fn owing(self, cases: usize) -> Strategy<'a> {
        Strategy { owed: cases as u64, ..self }
    }

    pub fn up_to(self, cases: usize) -> Strategy<'a> {
        Strategy { cases: cases as u64, ..self }
    }
}

/// A learner makes its own runs through this, which charges it for them.
#[derive(Clone, Copy)]
pub struct LearnerTurn<'a> {
    pub campaign: &'a Campaign<'a>,
    pub account: &'a Account,
    /// The generation's first candidate has this number.
    pub first: u64,
}

impl LearnerTurn<'_> {
    pub fn read(self, probe: &Probe, runner: &mut Runner, input: &[u8]) -> Reading {
        let timer = runner.timer(None);
        let reading = probe.read(runner, input);
        self.campaign.has_feedback.fetch_or(reading.trace.is_some(), Relaxed);
        self.charge(reading.work, Took { cpu: reading.cpu, wall: timer.elapsed() });
        reading
    }

    /// A solution that has no traced copy is not run.
    pub fn trace(self, probe: &Probe, runner: &mut Runner, input: &[u8]) -> Option<Trace> {
        if probe.is_traced() { self.read(probe, runner, input).trace } else { None }
    }

    pub fn charge(self, price: Duration, took: Took) {
        self.account.lock().learning += price;
        self.campaign.charge(self.account, price, took);
    }

    /// A learner that has long had no news loses most of its share.
    pub fn note_news(self) {
        let mut totals = self.account.lock();
        totals.learnt_at = totals.learning;
    }

    /// Says whether the validators accept an input. Their faults are left to the case that meets them.
    pub fn is_accepted(self, runner: &mut Runner, input: &[u8], size: Size) -> bool {
        let problem = self.campaign.submission.problem;
        if !problem.has_validator() {
            return true;
        }
        let timer = runner.timer(None);
        let is_refused = refusal(problem, runner, input).is_ok_and(|words| words.is_some());
        self.charge(self.campaign.prices.of(size), Took { wall: timer.elapsed(), ..Took::default() });
        !is_refused
    }

    /// Gives the work of all its own runs so far.
    pub fn work(self) -> Duration {
        self.account.lock().learning
    }

    /// Works through items side by side, and leaves out those that time was up for.
    pub fn map<I: Sync, T: Send>(
        self,
        pool: &mut Pool,
        items: &[I],
        work: impl Fn(&I, &mut Runner) -> Option<T> + Sync,
    ) -> Result<Vec<T>> {
        let in_time =
            |item: &I, runner: &mut Runner| Ok(if self.campaign.timer.is_up() { None } else { work(item, runner) });
        Ok(pool.map(items, in_time)?.into_iter().flatten().collect())
    }
}
