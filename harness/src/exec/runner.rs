//! The one place that every run passes through.

use super::audit::{Audited, audit};
use super::events::Events;
use super::executor::{Executor, Request, Start};
use super::in_process::InProcess;
use super::ladder::{Ladder, Ladders};
use super::machine::Machine;
use crate::task::{Program, Run};
use anyhow::Result;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// On a larger input a fork saves too little to be worth its audit.
const MOST_FORKED_BYTES: usize = 1 << 20;

/// What all workers have in common.
pub struct Shared {
    pub machine: Arc<dyn Machine>,
    pub events: Arc<dyn Events>,
    pub ladders: Ladders,
    pub failed_audits: AtomicUsize,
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
    /// By the ladder, with every forked run held against a fresh one.
    AlwaysAudited,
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

    pub fn failed_audits(&self) -> usize {
        self.shared.failed_audits.load(Relaxed)
    }

    /// True for the first caller only, among all workers.
    pub fn is_first_use(&mut self, program: &Program) -> Result<bool> {
        Ok(!self.ladder(program)?.is_in_use.swap(true, Relaxed))
    }

    /// The same worker, starting a new process for every run.
    pub fn fresh(&mut self) -> Runner<'_> {
        Runner::new(self.shared, self.worker, Policy::AlwaysFresh)
    }

    pub fn run(&mut self, program: &Program, request: Request) -> Result<Run> {
        let ladder = &self.ladder(program)?;
        if program.is_function() {
            return InProcess.run(&ladder.artifact, request);
        }
        let may_fork = match self.policy {
            Policy::ByLadder | Policy::AlwaysAudited => ladder.start() == Start::Forked,
            Policy::AlwaysFresh => false,
        };
        let run = if may_fork && request.input.len() <= MOST_FORKED_BYTES {
            self.run_forked(ladder, request)?
        } else {
            ladder.run_on(&mut *self.worker.fresh, &*self.shared.machine, request)?
        };
        ladder.voice.note(&run);
        Ok(run)
    }

    fn ladder(&mut self, program: &Program) -> Result<Arc<Ladder>> {
        if let Some(ladder) = self.worker.ladders.iter().find(|ladder| ladder.artifact.program.id == program.id) {
            return Ok(Arc::clone(ladder));
        }
        let ladder = self.shared.ladders.of(program, self.machine())?;
        self.worker.ladders.push(Arc::clone(&ladder));
        Ok(ladder)
    }

    fn run_forked(&mut self, ladder: &Ladder, request: Request) -> Result<Run> {
        let (artifact, machine) = (&ladder.artifact, self.machine());
        let audited = ladder.run_on(&mut *self.worker.forked, machine, request).and_then(|forked| {
            if self.policy == Policy::AlwaysAudited || ladder.sampling.is_due(request, &forked) {
                let fresh = || ladder.run_on(&mut *self.worker.fresh, machine, request);
                let on_a_new_server = || ladder.run_on(&mut *machine.executor(Start::Forked), machine, request);
                audit(machine, forked, fresh, on_a_new_server)
            } else {
                Ok(Audited::Alike(forked))
            }
        });
        let fresh = match audited {
            Ok(Audited::Alike(run)) => return Ok(run),
            Ok(Audited::Differs(fresh)) => fresh,
            // The program has broken its server, unless the same goes wrong without one.
            Err(_) => {
                machine.check_cancelled()?;
                ladder.run_on(&mut *self.worker.fresh, machine, request)?
            }
        };
        ladder.step_down();
        self.shared.failed_audits.fetch_add(1, Relaxed);
        let program = &artifact.program;
        self.events().warn(&format!(
            "{program} behaves differently under its fork server; going on with fresh processes for it"
        ));
        Ok(fresh)
    }
}
