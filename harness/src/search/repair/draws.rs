//! New cases from a campaign, each with its answer and with what the solution does on it.

use super::RepairJob;
use super::bank::{Bank, Case, Met};
use super::pace::{Extent, Pace};
use crate::assess::{Fault, Reference, Reply, Submission};
use crate::exec::{Patience, Pool, Runner};
use crate::search::campaign::{Campaign, Focus, Objective, Plan, Trial};
use crate::system::files::hash_of;
use crate::task::{Problem, Program};
use anyhow::Result;
use generators::{Seed, Size};
use parking_lot::Mutex;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

const MOST_FOR_A_LARGE_ANSWER: Duration = Duration::from_secs(2);
/// The searches of one repair have seeds so far apart, and far from that of `stress`.
const SEED_STEP: u64 = 1 << 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Small,
    Large,
}

/// A search ends after its share of the whole time, or after so many draws.
#[derive(Clone, Copy)]
pub struct Search {
    pub scale: Scale,
    pub share: f64,
    pub draws: u64,
}

pub type Visitor<'a> = &'a (dyn Fn(Case, &mut Runner) -> Result<ControlFlow<()>> + Sync);

pub struct Draws<'a> {
    job: RepairJob<'a>,
    problem: Arc<Problem>,
    /// No input is visited twice, so that a count of cases is true.
    seen: Mutex<HashSet<u64>>,
    pace: Arc<Mutex<Pace>>,
    searches: Arc<AtomicU64>,
    pub repeats: AtomicUsize,
    /// The solution has been too slow for so many inputs, or has run out of memory.
    pub too_slow: AtomicUsize,
}

struct Visit<'a> {
    draws: &'a Draws<'a>,
    campaign: &'a Campaign<'a>,
    visitor: Visitor<'a>,
}

impl<'a> Draws<'a> {
    pub fn new(job: RepairJob<'a>, bank: &Bank) -> Draws<'a> {
        let problem = Arc::new(job.submission.problem.clone());
        Draws {
            job,
            problem,
            seen: Mutex::new(bank.hashes()),
            pace: Arc::clone(&bank.pace),
            searches: Arc::clone(&bank.searches),
            repeats: AtomicUsize::new(0),
            too_slow: AtomicUsize::new(0),
        }
    }

    /// The inputs are aimed at the constants of a program. Each search has other ones.
    pub fn visit(
        &self,
        aimed_at: &Program,
        Search { scale, share, draws }: Search,
        pool: &mut Pool,
        visitor: Visitor,
    ) -> Result<()> {
        let RepairJob { submission: Submission { problem, .. }, failure, subtask, .. } = self.job;
        // A generator decides its own sizes.
        if !self.job.can_draw() || scale == Scale::Large && !problem.generators().is_empty() {
            return Ok(());
        }
        let seed = Seed(self.job.seed.0.wrapping_add(self.searches.fetch_add(1, Relaxed) * SEED_STEP));
        let focus = if scale == Scale::Small { Focus::Near } else { Focus::Extremes };
        let plan = &Plan {
            duration: Some(self.job.time.mul_f64(share)),
            cases: Some(draws),
            subtask,
            ..Plan::new(seed, focus)
        };
        let campaign = &Campaign::new(Submission::new(problem, aimed_at), plan, pool)?;
        campaign.search_near(&failure.input, plan.case(Size::Tiny, 0));
        campaign.run(&mut Visit { draws: self, campaign, visitor }, pool)
    }
}

impl Visit<'_> {
    /// An input on which the reference fails has no answer. That is for `stress` to report.
    fn reply(&self, trial: &Trial, runner: &mut Runner, input: &[u8]) -> Result<Reply> {
        let problem = &*self.draws.problem;
        let reply = match Reference::of(problem) {
            _ if !trial.candidate.is_large() => trial.ask(runner, input),
            Some(reference) if !self.campaign.has_brute_run_out() => {
                reference.ask(runner, input, Patience::Exactly(problem.brute_time().min(MOST_FOR_A_LARGE_ANSWER)))
            }
            _ => Ok(Reply::default()),
        };
        reply.or_else(|error| if error.is::<Fault>() { Ok(Reply::default()) } else { Err(error) })
    }
}

impl Objective for Visit<'_> {
    type Notes = ();
    /// The visitor has seen enough.
    type Lead = ();

    fn examine(&self, trial: &Trial, runner: &mut Runner, _: &mut ()) -> Result<Option<()>> {
        let Draws { job, problem, seen, pace, repeats, too_slow, .. } = self.draws;
        if trial.is_second_try() {
            return Ok(None);
        }
        let Some(input) = trial.draw(runner)?.input else { return Ok(None) };
        let (extent, is_large) = (Extent::of(&input), trial.candidate.is_large());
        if !is_large && !pace.lock().affords(extent) {
            return Ok(None);
        }
        if !seen.lock().insert(hash_of(&input)) {
            repeats.fetch_add(1, Relaxed);
            return Ok(None);
        }
        let timer = runner.timer(None);
        let Reply { answer, took } = self.reply(trial, runner, &input)?;
        let case = Case::new(problem, &input, answer.as_deref());
        let case = Case {
            cost: if answer.is_some() { took } else { Duration::ZERO },
            is_large: is_large || case.is_large,
            ..case
        };
        let time = if case.is_large { problem.limits.time } else { job.time_on_a_small_input() };
        let mut cost = time;
        let flow = match case.with_the_solution(*job, time, runner)? {
            Met::Case(case) => {
                cost = case.cost;
                (self.visitor)(case, runner)?
            }
            Met::Unusable => Continue(()),
            Met::TooSlow => {
                too_slow.fetch_add(1, Relaxed);
                // The next large one would take as long.
                if is_large { Break(()) } else { Continue(()) }
            }
        };
        trial.spend(timer.elapsed().saturating_sub(took));
        if !is_large {
            pace.lock().note(extent, cost.max(took));
        }
        runner.events().step();
        Ok(flow.break_value())
    }

    fn follow(&mut self, _: (), _: &mut Pool) -> Result<ControlFlow<()>> {
        Ok(Break(()))
    }
}
