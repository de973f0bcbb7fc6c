//! A program begins in the fastest start mode that it has, and steps down from one in which it misbehaves.

use super::audit::Sampling;
use super::backoff::Backoff;
use super::cost::Costs;
use super::executor::{Executor, Request, Start};
use super::machine::Machine;
use super::silence::PrintTracker;
use crate::build::Artifact;
use crate::task::{Program, ProgramId, Run};
use anyhow::{Result, ensure};
use parking_lot::{Mutex, MutexGuard};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

pub struct BuiltProgram {
    pub artifact: Artifact,
    pub backoff: Backoff,
    pub prints: PrintTracker,
    pub costs: Costs,
    pub is_in_use: AtomicBool,
    /// These are in the order of `Start`.
    modes: [StartMode; 3],
    /// No audit's fresh run has taken more time or memory than this.
    audited_peak: Mutex<(Duration, u64)>,
    /// It was built again this many times.
    repairs: AtomicUsize,
    repairing: Mutex<()>,
}

#[derive(Default)]
pub struct StartMode {
    pub sampling: Sampling,
    /// Only the runs whose result was used count.
    pub runs: AtomicU64,
    /// The program had made this many runs, in all modes, at this one's last good audit.
    audited_at: AtomicU64,
    is_closed: AtomicBool,
    /// Every audit's fresh run has taken at least this much more than the fast one: for starting, and for any tables
    /// that this mode builds only once.
    start_up: Mutex<Option<Duration>>,
    /// No run has taken more microseconds.
    slowest: AtomicU64,
}

/// All workers share this.
#[derive(Default)]
pub struct BuiltPrograms {
    built: Mutex<HashMap<ProgramId, Arc<BuiltProgram>>>,
    refused: Mutex<Vec<ProgramId>>,
}

impl BuiltProgram {
    pub fn mode(&self, start: Start) -> &StartMode {
        &self.modes[start as usize]
    }

    /// Gives the fastest start that the program has, from the given one down.
    pub fn start_from(&self, fastest: Start) -> Start {
        let is_open = |&start: &Start| start >= fastest && !self.mode(start).is_closed.load(Relaxed);
        Start::ALL.into_iter().find(is_open).unwrap_or(Start::Fresh)
    }

    pub fn start_below(&self, start: Start) -> Start {
        self.start_from(if start == Start::Resident { Start::Forked } else { Start::Fresh })
    }

    pub fn close(&self, start: Start) {
        self.mode(start).is_closed.store(true, Relaxed);
    }

    fn runs(&self) -> u64 {
        self.modes.iter().map(|mode| mode.runs.load(Relaxed)).sum()
    }

    pub fn note_good_audit(&self, start: Start) {
        self.mode(start).audited_at.fetch_max(self.runs(), Relaxed);
    }

    pub fn note_fresh_run(&self, fresh: &Run, start: Start, fast_cpu: Duration) {
        if fresh.finished() {
            let mut start_up = self.mode(start).start_up.lock();
            *start_up = Some(fresh.cpu.saturating_sub(fast_cpu).min(start_up.unwrap_or(Duration::MAX)));
            let mut peak = self.audited_peak.lock();
            *peak = (peak.0.max(fresh.cpu), peak.1.max(fresh.memory));
        }
    }

    pub fn note_result(&self, start: Start, run: &Run) {
        self.mode(start).runs.fetch_add(1, Relaxed);
        self.mode(start).slowest.fetch_max(if run.finished() { run.cpu.as_micros() as u64 } else { 0 }, Relaxed);
    }

    /// Gives zero until an audit has measured it.
    pub fn start_up(&self, start: Start) -> Duration {
        self.mode(start).start_up.lock().unwrap_or_default()
    }

    /// Gives the most time and memory of its fast runs, as processes of their own would have taken them.
    pub fn audited_peak(&self) -> (Duration, u64) {
        let (time, memory) = *self.audited_peak.lock();
        let with_its_start =
            |start| Duration::from_micros(self.mode(start).slowest.load(Relaxed)) + self.start_up(start);
        (time.max(with_its_start(Start::Resident)).max(with_its_start(Start::Forked)), memory)
    }

    /// Counts the runs of every mode, since they may have taken turns.
    pub fn runs_since_good_audit(&self, start: Start) -> u64 {
        self.runs().saturating_sub(self.mode(start).audited_at.load(Relaxed))
    }

    /// A run that went wrong because the build was deleted or damaged is no result: it is built and run again.
    pub fn run_on(&self, executor: &mut dyn Executor, machine: &dyn Machine, request: Request) -> Result<Run> {
        let artifact = &self.artifact;
        if request.streams.is_live() {
            return executor.run(artifact, request);
        }
        let repairs = self.repairs.load(Relaxed);
        let run = run_as_it_was(executor, artifact, request);
        if run.as_ref().is_ok_and(Run::finished) || machine.is_cancelled() {
            return run;
        }
        let repairing = self.repairing.lock();
        if !artifact.is_whole() {
            let is_the_same = machine.build(&artifact.program)?.executable.folder == artifact.executable.folder;
            ensure!(is_the_same, "the build of {} is gone, and its source has changed since", artifact.program);
            self.repairs.fetch_add(1, Relaxed);
        }
        drop(repairing);
        if self.repairs.load(Relaxed) == repairs { run } else { executor.run(artifact, request) }
    }
}

/// A run is no result if it may have read a file that the user was saving. It is made again from the snapshot.
fn run_as_it_was(executor: &mut dyn Executor, artifact: &Artifact, request: Request) -> Result<Run> {
    let exposed = [Some(artifact), request.partner.map(|partner| partner.artifact)];
    let exposed = exposed.map(|artifact| artifact.filter(|artifact| !artifact.is_mirrored()));
    let run = executor.run(artifact, request);
    for one in exposed.into_iter().flatten() {
        if one.mirror_if_changed()? {
            return run_as_it_was(executor, artifact, request);
        }
    }
    run
}

impl BuiltPrograms {
    pub fn all(&self) -> MutexGuard<'_, HashMap<ProgramId, Arc<BuiltProgram>>> {
        self.built.lock()
    }

    /// A build that cannot be made is tried only once.
    pub fn can_build(&self, program: &Program, machine: &dyn Machine) -> bool {
        if self.refused.lock().contains(&program.id) {
            return false;
        }
        self.of(program, machine).inspect_err(|_| self.refused.lock().push(program.id)).is_ok()
    }

    /// Builds the program on first use.
    pub fn of(&self, program: &Program, machine: &dyn Machine) -> Result<Arc<BuiltProgram>> {
        if let Some(built) = self.all().get(&program.id) {
            return Ok(Arc::clone(built));
        }
        let artifact = machine.build(program)?;
        let mode = |exists: bool| StartMode { is_closed: AtomicBool::new(!exists), ..StartMode::default() };
        let built = BuiltProgram {
            modes: [artifact.executable.resident.is_some(), artifact.executable.fork_server.is_some(), true].map(mode),
            artifact,
            backoff: Backoff::default(),
            prints: PrintTracker::default(),
            costs: Costs::default(),
            is_in_use: AtomicBool::new(false),
            audited_peak: Mutex::default(),
            repairs: AtomicUsize::new(0),
            repairing: Mutex::new(()),
        };
        Ok(Arc::clone(self.all().entry(program.id).or_insert(Arc::new(built))))
    }
}
