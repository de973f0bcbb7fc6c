//! Each program's way of starting. It begins with the fastest that it has, and one that misbehaves there steps down.

use super::audit::Sampling;
use super::executor::{Executor, Request, Start};
use super::machine::Machine;
use super::voice::Voice;
use crate::build::Artifact;
use crate::task::{Program, ProgramId, Run};
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub struct Ladder {
    pub artifact: Artifact,
    pub sampling: Sampling,
    pub voice: Voice,
    pub is_in_use: AtomicBool,
    has_stepped_down: AtomicBool,
    /// How often it was built again.
    repairs: AtomicUsize,
    repairing: Mutex<()>,
}

/// Shared by all workers.
#[derive(Default)]
pub struct Ladders(Mutex<HashMap<ProgramId, Arc<Ladder>>>);

impl Ladder {
    pub fn start(&self) -> Start {
        let forks = self.artifact.has_fork_server() && !self.has_stepped_down.load(Relaxed);
        if forks { Start::Forked } else { Start::Fresh }
    }

    /// A run that went wrong because the build was deleted or damaged is no result: it is built and run again.
    pub fn run_on(&self, executor: &mut dyn Executor, machine: &dyn Machine, request: Request) -> Result<Run> {
        let (artifact, repairs) = (&self.artifact, self.repairs.load(Relaxed));
        let run = executor.run(artifact, request);
        if run.as_ref().is_ok_and(Run::finished) || machine.is_cancelled() {
            return run;
        }
        let repairing = self.repairing.lock();
        if !artifact.is_whole() {
            let is_the_same = machine.build(&artifact.program)?.folder() == artifact.folder();
            ensure!(is_the_same, "the build of {} is gone, and its source has changed since", artifact.program);
            self.repairs.fetch_add(1, Relaxed);
        }
        drop(repairing);
        if self.repairs.load(Relaxed) == repairs { run } else { executor.run(artifact, request) }
    }

    pub fn step_down(&self) {
        self.has_stepped_down.store(true, Relaxed);
    }
}

impl Ladders {
    pub fn all(&self) -> MutexGuard<'_, HashMap<ProgramId, Arc<Ladder>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Builds the program on first use.
    pub fn of(&self, program: &Program, machine: &dyn Machine) -> Result<Arc<Ladder>> {
        if let Some(ladder) = self.all().get(&program.id) {
            return Ok(Arc::clone(ladder));
        }
        let ladder = Ladder {
            artifact: machine.build(program)?,
            sampling: Sampling::default(),
            voice: Voice::default(),
            is_in_use: AtomicBool::new(false),
            has_stepped_down: AtomicBool::new(false),
            repairs: AtomicUsize::new(0),
            repairing: Mutex::new(()),
        };
        Ok(Arc::clone(self.all().entry(program.id).or_insert(Arc::new(ladder))))
    }
}
