//! The workers, and the ways to give them work.

use super::audit::AUDIT_PERIOD;
use super::events::Events;
use super::executor::Start;
use super::machine::Machine;
use super::meanwhile::Meanwhile;
use super::runner::{Audits, Policy, Runner, Shared, Worker};
use super::silence::Silence;
use super::start_modes::BuiltPrograms;
use super::timer::{TimeIsUp, Timer};
use crate::build::{self, Price, SourceText, Spot};
use crate::system::order::SharedSort;
use crate::task::{Program, Role};
use anyhow::{Result, ensure};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

/// A compiler spends much of its time waiting for files, so more of them run at once than there are workers.
const BUILDS_PER_WORKER: usize = 2;

pub struct Pool {
    shared: Shared,
    workers: Vec<Worker>,
    policy: Policy,
    meanwhile: Meanwhile,
    /// `map` starts no item once this is up.
    deadline: Option<Timer>,
}

impl Pool {
    /// `fastest` is the first start mode that any program tries.
    pub fn new(machine: Arc<dyn Machine>, events: Arc<Events>, jobs: usize, fastest: Start) -> Pool {
        let built_programs = Arc::new(BuiltPrograms::default());
        let (builder, built) = (Arc::clone(&machine), Arc::clone(&built_programs));
        Pool {
            workers: (0..jobs).map(|_| Worker::new(&*machine)).collect(),
            shared: Shared {
                machine,
                events,
                built_programs,
                failed_audits: AtomicUsize::new(0),
                doubted_runs: AtomicU64::new(AUDIT_PERIOD),
            },
            policy: Policy { fastest, audits: Audits::Sampled },
            meanwhile: Meanwhile::new(move |program| _ = built.can_build(program, &*builder)),
            deadline: None,
        }
    }

    pub fn jobs(&self) -> usize {
        self.workers.len()
    }

    pub fn events(&self) -> &Events {
        &self.shared.events
    }

    /// This is for a caller that needs them while the pool is at work.
    pub fn shared_events(&self) -> Arc<Events> {
        Arc::clone(&self.shared.events)
    }

    pub fn timer(&self, limit: Option<Duration>) -> Timer {
        Timer::start(&self.shared.machine, limit)
    }

    pub fn is_cancelled(&self) -> bool {
        self.shared.machine.is_cancelled()
    }

    pub fn check_cancelled(&self) -> Result<()> {
        Ok(self.shared.machine.check_cancelled()?)
    }

    /// Builds programs side by side. A trusted program's fault is reported before the solution's.
    pub fn build<'p>(&self, programs: impl IntoIterator<Item = &'p Program>) -> Result<()> {
        let mut programs: Vec<&Program> = programs.into_iter().filter(|program| !program.is_function()).collect();
        programs.order_by_key(|program| (program.role == Role::Solution, program.id));
        programs.dedup_by_key(|program| program.id);
        self.build_each(&programs).into_iter().collect()
    }

    pub fn build_each(&self, programs: &[&Program]) -> Vec<Result<()>> {
        self.events().phase("compiling", None);
        let Shared { machine, built_programs, events, .. } = &self.shared;
        let build = |program| {
            if let Some(caveat) = &built_programs.of(program, &**machine)?.artifact.executable.caveat {
                events.warn(&format!("{program} {caveat}"));
            }
            Ok(())
        };
        let results = Results::for_so_many(programs.len());
        for batch in Vec::from_iter(0..programs.len()).chunks(BUILDS_PER_WORKER * self.jobs()) {
            std::thread::scope(|scope| {
                for index in batch {
                    scope.spawn(|| results.put(*index, build(programs[*index])));
                }
            });
        }
        results.in_order()
    }

    /// Builds programs that the work can do without, and does not wait for them.
    pub fn meanwhile(&self) -> &Meanwhile {
        &self.meanwhile
    }

    /// Gives about how long a trivial run of the program takes.
    pub fn run_cost(&self, program: &Program) -> Result<Duration> {
        Ok(self.shared.built_programs.of(program, &*self.shared.machine)?.artifact.executable.run_cost)
    }

    /// Gives what the program's runs count for in a search.
    pub fn price(&self, program: &Program) -> Result<Price> {
        Ok(self.shared.built_programs.of(program, &*self.shared.machine)?.artifact.executable.price())
    }

    /// Only a program that has been built has a source.
    pub fn source(&self, program: &Program) -> Option<SourceText> {
        self.shared.built_programs.all().get(&program.id)?.artifact.executable.source.clone()
    }

    /// Builds a program that the work can do without.
    pub fn can_build(&self, program: &Program) -> bool {
        self.shared.built_programs.can_build(program, &*self.shared.machine)
    }

    /// Says where places in a traced copy's code were written; none if that cannot be told.
    pub fn spots(&self, copy: &Program, places: &[u64]) -> Vec<Spot> {
        let built = self.shared.built_programs.all().get(&copy.id).cloned();
        built.map_or(Vec::new(), |built| build::spots(&built.artifact.executable, places))
    }

    pub fn silence(&self, program: &Program) -> Option<Silence> {
        self.shared.built_programs.all().get(&program.id)?.prints.silence()
    }

    /// Gives the most time and memory that the program has taken in a fast run, with its start counted too.
    pub fn audited_peak(&self, program: &Program) -> (Duration, u64) {
        self.shared.built_programs.all().get(&program.id).map(|built| built.audited_peak()).unwrap_or_default()
    }

    /// When this has grown, results of the last `doubted_runs` runs of some program are not to be trusted.
    pub fn failed_audits(&self) -> usize {
        self.shared.failed_audits.load(Relaxed)
    }

    pub fn doubted_runs(&self) -> u64 {
        self.shared.doubted_runs.load(Relaxed)
    }

    /// Gives how many of the program's results came from each start, in the order of `Start::ALL`.
    pub fn starts(&self, program: &Program) -> [u64; 3] {
        let built = self.shared.built_programs.all().get(&program.id).cloned();
        Start::ALL.map(|start| built.as_ref().map_or(0, |built| built.mode(start).runs.load(Relaxed)))
    }

    /// Does the work again if a program stepped down in the course of it.
    pub fn until_audits_hold<T>(&mut self, mut work: impl FnMut(&mut Pool) -> Result<T>) -> Result<T> {
        loop {
            let before = self.failed_audits();
            let result = work(self);
            if self.failed_audits() == before || self.is_cancelled() {
                return result;
            }
        }
    }

    /// Within the work, `map` fails with `TimeIsUp` if it has an item left when the timer is up.
    pub fn within<T>(&mut self, timer: &Timer, work: impl FnOnce(&mut Pool) -> Result<T>) -> Result<T> {
        let outer = self.deadline.replace(timer.clone());
        let result = work(self);
        self.deadline = outer;
        result
    }

    /// Gives a runner for work that has the machine to itself.
    pub fn solo(&mut self) -> Runner<'_> {
        Runner::new(&self.shared, &mut self.workers[0], self.policy)
    }

    /// Works like `solo`, with a new process for every run.
    pub fn fresh(&mut self) -> Runner<'_> {
        Runner::new(&self.shared, &mut self.workers[0], Policy::FRESH)
    }

    /// Works like `solo`, with no audit to hide what a fast start gets wrong.
    pub fn unaudited(&mut self, fastest: Start) -> Runner<'_> {
        Runner::new(&self.shared, &mut self.workers[0], Policy { fastest, audits: Audits::Never })
    }

    /// Does the work on each fast start mode with every run audited, and says whether a program failed its audit.
    pub fn differs_when_fast<T>(&mut self, work: impl Fn(&mut Runner) -> Result<T>) -> Result<bool> {
        let before = self.failed_audits();
        for fastest in [Start::Resident, Start::Forked] {
            if fastest >= self.policy.fastest && self.failed_audits() == before {
                work(&mut Runner::new(&self.shared, &mut self.workers[0], Policy { fastest, audits: Audits::Always }))?;
            }
        }
        Ok(self.failed_audits() > before)
    }

    /// Runs `work` once on each of the first `count` workers.
    pub fn on_workers<T: Send>(&mut self, count: usize, work: impl Fn(usize, &mut Runner) -> T + Sync) -> Vec<T> {
        let results = Results::for_so_many(count);
        self.spread(count, &|index, runner| results.put(index, work(index, runner)));
        results.in_order()
    }

    /// Works through items side by side, and gives the results in order. After an error no more are started.
    pub fn map<I: Sync, T: Send>(
        &mut self,
        items: &[I],
        work: impl Fn(&I, &mut Runner) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let results = Results::for_so_many(items.len());
        self.for_each(items.len(), &|index, runner| work(&items[index], runner).map(|done| results.put(index, done)))?;
        Ok(results.in_order())
    }

    /// Gives the earliest item's error. This and `spread` are not generic, so that their many callers share their code.
    fn for_each(&mut self, count: usize, work: &(dyn Fn(usize, &mut Runner) -> Result<()> + Sync)) -> Result<()> {
        let deadline = self.deadline.clone();
        let work_in_time = |index, runner: &mut Runner| {
            runner.machine().check_cancelled()?;
            ensure!(!deadline.as_ref().is_some_and(Timer::is_up), TimeIsUp);
            work(index, runner)
        };
        self.until_audits_hold(|pool| {
            let (next, errors) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
            pool.spread(pool.jobs().min(count), &|_, runner| {
                for index in std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < count) {
                    if let Err(error) = work_in_time(index, runner) {
                        next.store(count, Relaxed);
                        errors.lock().insert(index, error);
                    }
                }
            });
            errors.into_inner().into_values().next().map_or(Ok(()), Err)
        })
    }

    fn spread(&mut self, count: usize, work: &(dyn Fn(usize, &mut Runner) + Sync)) {
        if count == 1 {
            return work(0, &mut self.solo());
        }
        let jobs = self.jobs();
        let &mut Pool { ref shared, ref mut workers, policy, .. } = self;
        std::thread::scope(|scope| {
            for (index, worker) in workers.iter_mut().take(count).enumerate() {
                scope.spawn(move || {
                    if policy.fastest != Start::Fresh {
                        shared.machine.place_worker(index, jobs);
                    }
                    work(index, &mut Runner::new(shared, worker, policy));
                });
            }
        });
    }
}

/// Each item has a place, which any worker may fill.
struct Results<T>(Vec<Mutex<Option<T>>>);

impl<T> Results<T> {
    fn for_so_many(count: usize) -> Results<T> {
        Results((0..count).map(|_| Mutex::new(None)).collect())
    }

    fn put(&self, index: usize, result: T) {
        *self.0[index].lock() = Some(result);
    }

    fn in_order(self) -> Vec<T> {
        self.0.into_iter().filter_map(Mutex::into_inner).collect()
    }
}
