//! Each program's way of starting. It begins with the fastest that it has, and one that misbehaves there steps down.

use super::audit::Sampling;
use super::executor::Start;
use super::machine::Machine;
use crate::build::Artifact;
use crate::task::{Program, ProgramId};
use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub struct Ladder {
    pub artifact: Artifact,
    pub sampling: Sampling,
    pub is_in_use: AtomicBool,
    has_stepped_down: AtomicBool,
}

/// Shared by all workers.
#[derive(Default)]
pub struct Ladders(Mutex<HashMap<ProgramId, Arc<Ladder>>>);

impl Ladder {
    pub fn start(&self) -> Start {
        let forks = self.artifact.has_fork_server() && !self.has_stepped_down.load(Relaxed);
        if forks { Start::Forked } else { Start::Fresh }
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
            is_in_use: AtomicBool::new(false),
            has_stepped_down: AtomicBool::new(false),
        };
        Ok(Arc::clone(self.all().entry(program.id).or_insert(Arc::new(ladder))))
    }
}
