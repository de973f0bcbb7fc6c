//! A machine for tests. Its programs are closures, and its clock moves only by the time that they say they took.

use super::events::{Event, Events, Listener};
use super::executor::{Executor, Request, Start};
use super::machine::Machine;
use super::pool::Pool;
use crate::build::{Artifact, DoesNotCompile, Executable};
use crate::task::{Ending, Program, ProgramId, Role, Run, Tracing};
use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

const TRIVIAL_RUN: Duration = Duration::from_millis(1);

/// `None` is a program that cannot be started.
pub type SharedBehaviour = Arc<dyn Fn(&Call) -> Option<Run> + Send + Sync>;

/// This says what a source does. `None` is one that does not compile.
type Compiler = Arc<dyn Fn(&str) -> Option<SharedBehaviour> + Send + Sync>;

#[derive(Clone)]
pub struct Fake {
    epoch: Instant,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    behaviours: HashMap<ProgramId, SharedBehaviour>,
    starts: HashMap<ProgramId, Vec<Start>>,
    compiler: Option<Compiler>,
    residents: Vec<ProgramId>,
    elapsed: Duration,
    warnings: Vec<String>,
    is_cancelled: bool,
}

/// One run, as its program sees it.
pub struct Call<'a> {
    pub request: Request<'a>,
    pub start: Start,
    /// How many runs of this program came before.
    pub earlier: usize,
}

impl Call<'_> {
    pub fn numbers(&self) -> Vec<i64> {
        numbers(self.request.input)
    }
}

pub fn numbers(text: &[u8]) -> Vec<i64> {
    String::from_utf8_lossy(text).split_whitespace().map(|token| token.parse().unwrap()).collect()
}

pub fn prints(output: impl ToString) -> Option<Run> {
    let output = (output.to_string() + "\n").into_bytes();
    Some(Run { cpu: TRIVIAL_RUN, ..Run::new(Ending::Exit(0), output) })
}

pub fn ends(ending: Ending) -> Option<Run> {
    Some(Run { ending, output: Vec::new(), ..prints("")? })
}

/// The run is cut off if that is past its limit.
pub fn after(seconds: f64, run: Option<Run>) -> Option<Run> {
    Some(Run { cpu: Duration::from_secs_f64(seconds), ..run? })
}

impl Fake {
    pub fn new() -> Fake {
        Fake { epoch: Instant::now(), state: Arc::default() }
    }

    pub fn program(&self, role: Role, behaviour: impl Fn(&Call) -> Option<Run> + Send + Sync + 'static) -> Program {
        let program = Program::here(role, "fake");
        self.state.lock().behaviours.insert(program.id, Arc::new(behaviour));
        program
    }

    pub fn give_checked_build(
        &self,
        program: &Program,
        behaviour: impl Fn(&Call) -> Option<Run> + Send + Sync + 'static,
    ) {
        self.state.lock().behaviours.insert(program.traced(Tracing::Checks).id, Arc::new(behaviour));
    }

    /// Programs that are files or rewritten copies get their behaviour from this.
    pub fn give_compiler(&self, compiler: impl Fn(&str) -> Option<SharedBehaviour> + Send + Sync + 'static) {
        self.state.lock().compiler = Some(Arc::new(compiler));
    }

    /// Without this, a program has only a fork server. A resident declines the runs that cannot be started.
    pub fn give_resident(&self, program: &Program) {
        self.state.lock().residents.push(program.id);
    }

    pub fn pool(&self, jobs: usize) -> Pool {
        Pool::new(Arc::new(self.clone()), Arc::new(Events::to(self.clone())), jobs, Start::Resident)
    }

    pub fn cancel(&self) {
        self.state.lock().is_cancelled = true;
    }

    pub fn seconds(&self) -> f64 {
        self.state.lock().elapsed.as_secs_f64()
    }

    pub fn warnings(&self) -> String {
        self.state.lock().warnings.join("\n")
    }

    /// How each of the program's runs was started.
    pub fn starts(&self, program: &Program) -> Vec<Start> {
        self.state.lock().starts.get(&program.id).cloned().unwrap_or_default()
    }
}

impl Machine for Fake {
    fn build(&self, program: &Program) -> Result<Artifact> {
        if program.id.tracing.is_some() {
            ensure!(self.state.lock().behaviours.contains_key(&program.id), "a closure cannot be traced");
            return Ok(Artifact { program: program.clone(), executable: Executable::default() });
        }
        let compiler = self.state.lock().compiler.clone();
        let in_a_file = program.files().first().map(std::fs::read_to_string).transpose()?;
        if let (Some(compile), Some(text)) = (compiler, program.rewritten.as_deref().or(in_a_file.as_deref())) {
            let behaviour = compile(text).ok_or(DoesNotCompile(String::new()))?;
            self.state.lock().behaviours.insert(program.id, behaviour);
        }
        let resident = self.state.lock().residents.contains(&program.id).then(Vec::new);
        let executable =
            Executable { resident, fork_server: Some(Vec::new()), run_cost: TRIVIAL_RUN, ..Executable::default() };
        Ok(Artifact { program: program.clone(), executable })
    }

    fn executor(&self, start: Start) -> Box<dyn Executor> {
        Box::new(FakeExecutor { fake: self.clone(), start })
    }

    fn now(&self) -> Instant {
        self.epoch + self.state.lock().elapsed
    }

    fn is_cancelled(&self) -> bool {
        self.state.lock().is_cancelled
    }
}

impl Listener for Fake {
    fn hear(&self, event: Event) {
        if let Event::Warning(text) = event {
            self.state.lock().warnings.push(text.into());
        }
    }
}

struct FakeExecutor {
    fake: Fake,
    start: Start,
}

impl Executor for FakeExecutor {
    fn run(&mut self, Artifact { program, .. }: &Artifact, request: Request) -> Result<Run> {
        self.fake.check_cancelled()?;
        let (behaviour, earlier) = {
            let mut state = self.fake.state.lock();
            let starts = state.starts.entry(program.id).or_default();
            starts.push(self.start);
            let earlier = starts.len() - 1;
            (Arc::clone(&state.behaviours[&program.id]), earlier)
        };
        let mut run = behaviour(&Call { request, start: self.start, earlier }).context("cannot start it")?;
        if run.cpu > request.limits.time {
            run = Run { ending: Ending::OutOfTime, cpu: request.limits.time, output: Vec::new(), ..run };
        }
        self.fake.state.lock().elapsed += run.cpu;
        Ok(run)
    }
}
