//! The one place that every run passes through.

use super::events::Events;
use super::executor::{Executor, Request, Start};
use super::in_process::InProcess;
use super::ladder::{Ladder, Ladders};
use super::machine::Machine;
use crate::task::{Program, Run};
use anyhow::Result;
use std::sync::Arc;

/// What all workers have in common.
pub struct Shared {
    pub machine: Arc<dyn Machine>,
    pub events: Arc<dyn Events>,
    pub ladders: Ladders,
}

/// One worker's processes, which last from one piece of work to the next.
pub struct Worker {
    forked: Box<dyn Executor>,
    fresh: Box<dyn Executor>,
    /// The ladders that it has used, so that a run takes no lock.
    ladders: Vec<Arc<Ladder>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    ByLadder,
    AlwaysFresh,
    /// Even a program that has stepped down.
    AlwaysForked,
}

pub struct Runner<'a> {
    shared: &'a Shared,
    worker: &'a mut Worker,
    policy: Policy,
}

impl Worker {
    pub fn new(machine: &dyn Machine) -> Worker {
        Worker { forked: machine.executor(Start::Forked), fresh: machine.executor(Start::Fresh), ladders: Vec::new() }
    }
}

impl<'a> Runner<'a> {
    pub(super) fn new(shared: &'a Shared, worker: &'a mut Worker, policy: Policy) -> Runner<'a> {
        Runner { shared, worker, policy }
    }

    pub fn machine(&self) -> &'a dyn Machine {
        &*self.shared.machine
    }

    pub fn events(&self) -> &'a dyn Events {
        &*self.shared.events
    }

    /// The same worker, starting a new process for every run.
    pub fn fresh(&mut self) -> Runner<'_> {
        Runner::new(self.shared, self.worker, Policy::AlwaysFresh)
    }

    pub fn run(&mut self, program: &Program, request: Request) -> Result<Run> {
        let Worker { forked, fresh, ladders } = &mut *self.worker;
        let index = match ladders.iter().position(|ladder| ladder.artifact.program.id == program.id) {
            Some(index) => index,
            None => {
                ladders.push(self.shared.ladders.of(program, &*self.shared.machine)?);
                ladders.len() - 1
            }
        };
        let ladder = &ladders[index];
        let is_forked = match self.policy {
            Policy::ByLadder => ladder.start() == Start::Forked,
            Policy::AlwaysFresh => false,
            Policy::AlwaysForked => ladder.artifact.has_fork_server(),
        };
        if program.is_function() {
            InProcess.run(&ladder.artifact, request)
        } else if is_forked {
            forked.run(&ladder.artifact, request)
        } else {
            fresh.run(&ladder.artifact, request)
        }
    }
}
