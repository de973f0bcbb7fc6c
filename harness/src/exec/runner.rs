//! The one place that every run passes through.

use super::audit::{Audited, audit};
use super::cost::Costs;
use super::events::Events;
use super::executor::{Declined, Executor, Partner, Request, Start};
use super::machine::Machine;
use super::memo::CheckerMemo;
use super::process::memory;
use super::start_modes::{BuiltProgram, BuiltPrograms};
use super::timer::Timer;
use crate::task::{Ending, Function, Limits, Program, Role, Run, Tracing};
use anyhow::{Result, ensure};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

/// On a larger input a fork saves too little to be worth its audit.
const MOST_FORKED_BYTES: usize = 1 << 20;
/// On a larger input a resident's warm memory and compiled libraries would flatter the program's time.
const MOST_RESIDENT_BYTES: usize = 128 << 10;
/// For the same reason, a solution's run is made again in a slower start mode if it took over this part of its limit.
const NEAR_LIMIT_ONE_IN: u32 = 16;
/// A fork is spared only the start, such as loading its imports. With that added, it may take this much of its limit.
const FORKED_SHARE: f64 = 0.75;
/// A trusted program's time may be rationed by what its resident runs took. Other runs get so many start-ups on top.
const START_UPS_OF_GRACE: u32 = 4;

/// Holds what all workers have in common.
pub struct Shared {
    pub machine: Arc<dyn Machine>,
    pub events: Arc<Events>,
    pub built_programs: Arc<BuiltPrograms>,
    pub failed_audits: AtomicUsize,
    /// No program has made more runs than this between its last good audit and a failed one.
    pub doubted_runs: AtomicU64,
}

/// Holds one worker's processes, which last from one piece of work to the next.
pub struct Worker {
    /// These are in the order of `Start`.
    executors: [Box<dyn Executor>; 3],
    /// It keeps the programs that it has used, so that a run takes no lock.
    built_programs: Vec<Arc<BuiltProgram>>,
}

#[derive(Clone, Copy)]
pub struct Policy {
    /// No program starts in a faster mode than this.
    pub fastest: Start,
    pub audits: Audits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audits {
    Sampled,
    Always,
    /// This is for proving the fast starts themselves, and for runs that only guide a search.
    Never,
}

pub struct Runner<'a> {
    shared: &'a Shared,
    worker: &'a mut Worker,
    policy: Policy,
    memo: Option<&'a CheckerMemo>,
}

impl Policy {
    pub const FRESH: Policy = Policy { fastest: Start::Fresh, audits: Audits::Sampled };
}

impl Worker {
    pub fn new(machine: &dyn Machine) -> Worker {
        Worker { executors: Start::ALL.map(|start| machine.executor(start)), built_programs: Vec::new() }
    }
}

impl<'a> Runner<'a> {
    pub(super) fn new(shared: &'a Shared, worker: &'a mut Worker, policy: Policy) -> Runner<'a> {
        Runner { shared, worker, policy, memo: None }
    }

    pub fn machine(&self) -> &'a dyn Machine {
        &*self.shared.machine
    }

    pub fn events(&self) -> &'a Events {
        &self.shared.events
    }

    pub fn failed_audits(&self) -> usize {
        self.shared.failed_audits.load(Relaxed)
    }

    /// Gives true to the first caller only, among all workers.
    pub fn is_first_use(&mut self, program: &Program) -> Result<bool> {
        Ok(!self.built(program)?.is_in_use.swap(true, Relaxed))
    }

    pub fn costs(&mut self, brute: &Program) -> Result<Costs> {
        Ok(self.built(brute)?.costs.clone())
    }

    pub fn timer(&self, limit: Option<Duration>) -> Timer {
        Timer::start(&self.shared.machine, limit)
    }

    /// Gives the same worker, starting a new process for every run.
    pub fn fresh(&mut self) -> Runner<'_> {
        Runner::new(self.shared, self.worker, Policy::FRESH)
    }

    /// Gives the same worker, which runs a checker only once for the same files.
    pub fn remembering<'r>(&'r mut self, memo: &'r CheckerMemo) -> Runner<'r> {
        Runner { memo: Some(memo), ..Runner::new(self.shared, self.worker, self.policy) }
    }

    /// Gives the same worker, for runs that no verdict rests on.
    pub fn unaudited(&mut self) -> Runner<'_> {
        Runner::new(self.shared, self.worker, Policy { audits: Audits::Never, ..self.policy })
    }

    /// Builds a program that may not compile. Any other is built by its first run.
    pub fn build(&mut self, program: &Program) -> Result<()> {
        self.built(program).map(drop)
    }

    /// Builds a program that the work can do without.
    pub fn can_build(&self, program: &Program) -> Result<bool> {
        let is_built = self.shared.built_programs.can_build(program, self.machine());
        self.machine().check_cancelled()?;
        Ok(is_built)
    }

    /// Gives a checked build's caveat, if it lacks the sanitizers.
    pub fn lack_of_sanitizers(&mut self, program: &Program) -> Result<Option<String>> {
        let executable = &self.built(program)?.artifact.executable;
        Ok(if executable.lacks_sanitizers { executable.caveat.clone() } else { None })
    }

    /// Gives the program's checked build, if it has one. `Run::fault` reads its runs.
    pub fn checked(&mut self, program: &Program) -> Result<Option<Program>> {
        self.build(program)?;
        let copy = program.traced(Tracing::Checks);
        Ok((!program.is_function() && self.can_build(&copy)?).then_some(copy))
    }

    pub fn run(&mut self, program: &Program, request: Request) -> Result<Run> {
        match self.memo.filter(|_| program.role == Role::Checker) {
            Some(memo) => memo.run_once(program, request, || self.run_anew(program, request)),
            None => self.run_anew(program, request),
        }
    }

    fn run_anew(&mut self, program: &Program, request: Request) -> Result<Run> {
        let built = &self.built(program)?;
        if let Some(function) = program.as_function() {
            return Ok(call(function, program.role, request.input));
        }
        let run = self.run_from(built.start_from(self.policy.fastest), built, request, self.policy.audits)?;
        built.prints.note(&run);
        if built.artifact.is_mirrored() && program.is_as_written() {
            self.events().warn(&format!("{program} was saved during the run; this run keeps to it as it was"));
        }
        Ok(run)
    }

    /// Runs a program that talks to an interactor, which starts as the program does where it can.
    pub fn converse(
        &mut self,
        (program, request): (&Program, Request),
        (interactor, theirs): (&Program, Request),
        accepting_code: i32,
    ) -> Result<Run> {
        let built = self.built(interactor)?;
        let partner = Partner { artifact: &built.artifact, request: theirs, accepting_code };
        self.run(program, Request { partner: Some(&partner), ..request })
    }

    fn built(&mut self, program: &Program) -> Result<Arc<BuiltProgram>> {
        if let Some(built) = self.worker.built_programs.iter().find(|built| built.artifact.program.id == program.id) {
            return Ok(Arc::clone(built));
        }
        let built = self.shared.built_programs.of(program, self.machine())?;
        self.worker.built_programs.push(Arc::clone(&built));
        Ok(built)
    }

    /// Tries ever slower start modes until one gives a result.
    fn run_from(&mut self, top: Start, built: &BuiltProgram, request: Request, mut audits: Audits) -> Result<Run> {
        let slower = if top == Start::Resident { with_time_to_start(built, request) } else { request };
        let mut start = top;
        let mut failed_mode = None;
        let mut fresh = None;
        let result = loop {
            if start == Start::Fresh {
                break fresh.map_or_else(|| self.run_on(start, built, slower), Ok).map(|run| (start, run));
            }
            if suits(start, built, request) {
                let asked = if start == Start::Resident { request } else { slower };
                match self.run_fast(start, built, asked, slower, audits) {
                    Ok(Audited::Alike(run)) => break Ok((start, run)),
                    Ok(Audited::Differs(run)) => fresh = Some(run),
                    Err(error) => fresh = self.after_error(start, built, slower, &error)?,
                }
                if fresh.is_some() {
                    self.step_down(built, start);
                    // The same input may show the same fault in the next mode.
                    (failed_mode, audits) = (Some(start), Audits::Always);
                }
            }
            start = built.start_below(start);
        };
        if let Some(failed) = failed_mode
            && built.artifact.program.is_as_written()
        {
            self.events().warn(&stepping_down(&built.artifact.program, failed, built.start_below(failed)));
        }
        let (start, run) = result?;
        built.note_result(start, &run);
        Ok(run)
    }

    fn run_on(&mut self, start: Start, built: &BuiltProgram, request: Request) -> Result<Run> {
        built.run_on(&mut *self.worker.executors[start as usize], &*self.shared.machine, request)
    }

    fn run_fast(
        &mut self,
        start: Start,
        built: &BuiltProgram,
        request: Request,
        slower: Request,
        audits: Audits,
    ) -> Result<Audited> {
        let run = self.run_on(start, built, request)?;
        ensure!(!is_too_close_to_call(start, built, &run, request.limits), Declined::ThisRun);
        if start == Start::Resident {
            built.backoff.note_served();
        }
        let is_due = match audits {
            Audits::Sampled => built.mode(start).sampling.is_due(start, request, &run),
            Audits::Always => true,
            Audits::Never => false,
        };
        if !is_due {
            return Ok(Audited::Alike(run));
        }
        let machine = self.machine();
        // Where a new resident declines, a fresh run is what the program would have got.
        let on_a_new_server = || match built.run_on(&mut *machine.executor(start), machine, slower) {
            Err(error) if error.is::<Declined>() => built.run_on(&mut *machine.executor(Start::Fresh), machine, slower),
            run => run,
        };
        let fast_cpu = run.cpu;
        let run_fresh =
            || self.run_on(Start::Fresh, built, slower).inspect(|fresh| built.note_fresh_run(fresh, start, fast_cpu));
        let audited = audit(machine, start, run, run_fresh, on_a_new_server)?;
        if let Audited::Alike(_) = audited {
            built.note_good_audit(start);
        }
        Ok(audited)
    }

    /// Gives a fresh run if the error puts the start mode's earlier results in doubt.
    fn after_error(
        &mut self,
        start: Start,
        built: &BuiltProgram,
        request: Request,
        error: &anyhow::Error,
    ) -> Result<Option<Run>> {
        self.machine().check_cancelled()?;
        if start == Start::Forked && error.is::<Declined>() {
            return Ok(None);
        }
        if start == Start::Forked {
            // The program has broken its server, unless the same goes wrong without one.
            return self.run_on(Start::Fresh, built, request).map(Some);
        }
        if error.downcast_ref() == Some(&Declined::AllRuns) {
            built.close(start);
        }
        built.backoff.note_declined();
        Ok(None)
    }

    fn step_down(&self, built: &BuiltProgram, from: Start) {
        built.close(from);
        self.shared.doubted_runs.fetch_max(built.runs_since_good_audit(from), Relaxed);
        self.shared.failed_audits.fetch_add(1, Relaxed);
    }
}

/// Runs a built-in solver or brute in this process.
fn call(function: Function, role: Role, input: &[u8]) -> Run {
    match std::panic::catch_unwind(|| function(input)) {
        Ok(Some(output)) => Run::new(Ending::Exit(0), output),
        Ok(None) if role == Role::Brute => Run::new(Ending::OutOfTime, Vec::new()),
        Ok(None) | Err(_) => Run::new(Ending::Exit(1), Vec::new()),
    }
}

fn suits(start: Start, built: &BuiltProgram, request: Request) -> bool {
    match start {
        // A resident's input and output are whole files.
        Start::Resident if request.partner.is_some() => false,
        Start::Resident => request.input.len() <= MOST_RESIDENT_BYTES && !built.backoff.is_resting(),
        Start::Forked => request.input.len() <= MOST_FORKED_BYTES,
        Start::Fresh => true,
    }
}

/// Says whether a process of its own might have put a fast run on the other side of a limit.
fn is_too_close_to_call(start: Start, built: &BuiltProgram, run: &Run, limits: Limits) -> bool {
    let is_a_pass = built.artifact.program.role == Role::Solution && run.finished();
    match start {
        Start::Resident if run.ending == Ending::OutOfMemory => true,
        // A fork's figure includes its code.
        Start::Forked if run.ending == Ending::OutOfMemory && memory::is_tight(limits.memory) => true,
        Start::Resident => is_a_pass && run.cpu * NEAR_LIMIT_ONE_IN + built.start_up(start) > limits.time,
        _ => is_a_pass && run.cpu + built.start_up(start) > limits.time.mul_f64(FORKED_SHARE),
    }
}

fn with_time_to_start<'a>(built: &BuiltProgram, mut request: Request<'a>) -> Request<'a> {
    if built.artifact.program.role != Role::Solution {
        request.limits.time +=
            START_UPS_OF_GRACE * built.artifact.executable.run_cost.max(built.start_up(Start::Resident));
    }
    request
}

fn stepping_down(program: &Program, failed: Start, next: Start) -> String {
    let place = if failed == Start::Resident { "when it stays resident" } else { "under its fork server" };
    let way = if next == Start::Forked { "forks" } else { "fresh processes" };
    format!("{program} behaves differently {place}; going on with {way} for it")
}
