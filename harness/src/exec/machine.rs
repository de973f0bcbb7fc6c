//! All that the layers above take from the outside world: builds, processes, the clock and Ctrl-C.

use super::executor::{Executor, Start};
use super::process::Processes;
use super::slowness::InJudgesSeconds;
use crate::build::{self, Artifact, Toolchain};
use crate::system::interrupt::{self, Interrupted};
use crate::system::job_control;
use crate::system::platform::platform;
use crate::task::Program;
use anyhow::Result;
use std::sync::Arc;
use std::time::Instant;

pub trait Machine: Send + Sync {
    fn build(&self, program: &Program) -> Result<Artifact>;

    /// Gives a new one, with no process yet.
    fn executor(&self, start: Start) -> Box<dyn Executor>;

    fn now(&self) -> Instant;

    fn is_cancelled(&self) -> bool;

    /// This is called on the thread of each worker that is about to run programs from their servers.
    fn place_worker(&self, _index: usize, _workers: usize) {}

    fn check_cancelled(&self) -> Result<(), Interrupted> {
        if self.is_cancelled() { Err(Interrupted) } else { Ok(()) }
    }
}

pub struct ThisMachine(pub Arc<Toolchain>);

impl Machine for ThisMachine {
    fn build(&self, program: &Program) -> Result<Artifact> {
        build::build(program, &self.0)
    }

    fn executor(&self, start: Start) -> Box<dyn Executor> {
        Box::new(InJudgesSeconds { executor: Processes::new(start), factor: self.0.time_factor })
    }

    fn now(&self) -> Instant {
        job_control::now()
    }

    fn is_cancelled(&self) -> bool {
        interrupt::happened()
    }

    /// A run hops from worker to server to child and back; on one core no hop has to wake another. With cores to
    /// spare the system places them better, and other programs may be using some.
    fn place_worker(&self, index: usize, workers: usize) {
        let fills_machine = std::thread::available_parallelism().is_ok_and(|cores| workers.is_multiple_of(cores.get()));
        if fills_machine {
            platform().pin_to_core(index);
        }
    }
}
