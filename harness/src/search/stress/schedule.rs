//! Which case a number stands for, and whether the brute is asked about it.

use super::grid::{Cell, Grid};
use super::pace::{Pace, Placing};
use super::plan::Plan;
use crate::assess::{Submission, answering_run};
use crate::exec::{Pool, Runner};
use crate::task::Answers;
use anyhow::Result;
use generators::{Case, Size};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Lasts for a whole run, and is shared by its workers.
pub struct Schedule<'a> {
    pub submission: Submission<'a>,
    pub plan: &'a Plan,
    pub grid: Grid,
    /// Only for a user's brute. A built-in one knows its own reach, and refuses at once.
    pace: Option<Mutex<Pace>>,
    started: Instant,
    jobs: u32,
}

#[derive(Clone, Copy)]
pub struct Scheduled {
    pub case: Case,
    cell: Cell,
    brute_time: Option<Duration>,
}

impl<'a> Schedule<'a> {
    pub fn new(submission: Submission<'a>, plan: &'a Plan, pool: &Pool) -> Schedule<'a> {
        let problem = submission.problem;
        let grid = Grid::new(&problem.inputs, plan);
        let needs_pacing = matches!(&problem.answers, Answers::Brute(brute) if !brute.is_function());
        let pace = needs_pacing.then(|| Mutex::new(Pace::new(problem, plan, &grid)));
        Schedule { submission, plan, grid, pace, started: pool.now(), jobs: pool.jobs() as u32 }
    }

    fn pace(&self) -> Option<MutexGuard<'_, Pace>> {
        Some(self.pace.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn has_brute_run_out(&self) -> bool {
        self.pace().is_some_and(|pace| pace.has_run_out())
    }

    pub fn case(&self, runner: &Runner, stage: Size, number: u64) -> Scheduled {
        let planned = self.grid.planned(stage, number);
        let Placing { cell, brute_time } = match self.pace() {
            Some(pace) => pace.place(&self.grid, planned, number, (runner.machine().now() - self.started) * self.jobs),
            None => Placing { cell: planned, brute_time: Some(self.submission.problem.brute_time()) },
        };
        Scheduled { case: self.grid.case(self.plan, cell, number), cell, brute_time }
    }

    pub fn answer(&self, runner: &mut Runner, scheduled: Scheduled, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some(brute_time) = scheduled.brute_time else { return Ok(None) };
        let problem = self.submission.problem;
        let (Some(brute), Some(_)) = (problem.brute(), &self.pace) else {
            return self.submission.answer(runner, input, brute_time);
        };
        let started = runner.machine().now();
        let run = answering_run(problem, brute, runner, input, brute_time)?;
        // By the wall clock, an audit or a new fork server would make a quick input look slow.
        let took = run.as_ref().map_or_else(|| runner.machine().now() - started, |run| run.cpu);
        if let Some(mut pace) = self.pace() {
            pace.note(scheduled.cell, run.is_some(), took);
        }
        Ok(run.map(|run| run.output))
    }
}
