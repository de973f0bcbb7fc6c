//! Draws, runs, checks and minimizes. The engine returns values and sends events; it prints nothing.

pub mod bisect;
mod brute_pace;
mod confirm;
pub mod draw;
pub mod finding;
pub mod judge;
pub mod learn;
mod oracle;
pub mod replay;
pub mod stress;
pub mod trial;

use crate::problem::Problem;
use crate::program::{Mode, Program, Runner};
use anyhow::Result;
use std::sync::atomic::{AtomicUsize, Ordering};

pub trait Events: Sync {
    /// A new piece of work begins, with so many steps if that is known.
    fn phase(&self, name: &str, steps: Option<u64>);
    fn step(&self);
    fn status(&self, text: &str);
    fn warn(&self, text: &str);
}

/// The workers, which keep their launchers and fork servers from one piece of work to the next.
pub struct Crew {
    runners: Vec<Runner>,
    pub mode: Mode,
    /// Stays set when `mode` falls back to fresh: a suspect from before that may still await its confirmation.
    has_forked: bool,
}

/// A solution on trial, and what it is held against.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Program,
    /// Without one, only crashes and overruns can be found.
    pub reference: Option<&'a Program>,
    pub events: &'a dyn Events,
}

impl Bench<'_> {
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        [Some(self.solution), self.reference, self.problem.checker_program(), self.problem.validator.as_ref()]
            .into_iter()
            .flatten()
    }
}

impl Crew {
    pub fn new(jobs: usize, mode: Mode) -> Crew {
        Crew {
            runners: std::iter::repeat_with(Runner::default).take(jobs).collect(),
            mode,
            has_forked: mode == Mode::Forked,
        }
    }

    pub fn jobs(&self) -> usize {
        self.runners.len()
    }

    /// A runner for work that has the machine to itself.
    pub fn solo(&mut self) -> &mut Runner {
        &mut self.runners[0]
    }

    /// Runs `work` once on each of the first `count` workers.
    fn on_workers<T: Send>(&mut self, count: usize, work: impl Fn(usize, &mut Runner) -> T + Sync) -> Vec<T> {
        if count == 1 {
            return vec![work(0, self.solo())];
        }
        // A run hops from worker to server to child and back; on one core no hop has to wake another. With
        // cores to spare the system places them better, and other programs may be using some.
        let fills_machine =
            std::thread::available_parallelism().is_ok_and(|cores| self.jobs().is_multiple_of(cores.get()));
        let pin = fills_machine && self.mode == Mode::Forked;
        std::thread::scope(|scope| {
            let work = &work;
            let start = |(index, runner)| {
                scope.spawn(move || {
                    if pin {
                        crate::process::pin_to_core(index);
                    }
                    work(index, runner)
                })
            };
            let workers: Vec<_> = self.runners.iter_mut().take(count).enumerate().map(start).collect();
            workers
                .into_iter()
                .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    }

    /// Works through items side by side, and gives the results in order. After an error no more are started.
    pub fn map<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        work: impl Fn(&I, &mut Runner) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let next = AtomicUsize::new(0);
        let shares = self.on_workers(self.jobs().min(items.len()), |_, runner| {
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { return done };
                let result = crate::system::interrupt::check().map_err(Into::into).and_then(|()| work(item, runner));
                if result.is_err() {
                    next.store(items.len(), Ordering::Relaxed);
                }
                done.push((index, result));
            }
        });
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
