//! Which case a number stands for, and whether the brute is asked about it.

mod trial;

use super::candidate::{Asking, Candidate};
use super::edge::Edge;
use super::grid::{Choice, Grid};
use super::pace::{Pace, Placing};
use super::plan::Plan;
use super::ration::{Claim, Ration};
use super::vetting::Vetting;
use crate::assess::Submission;
use crate::exec::{Pool, Runner};
use crate::task::{Answers, Inputs, Layer, Problem};
use generators::steer::Constants;
use generators::{Case, Model, Runtime, Size};
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// This part of the cases that aimed inputs start from has the medium size.
const MEDIUM_SHARE: f64 = 0.03;

/// Lasts for a whole run, and is shared by its workers.
pub struct Schedule<'a> {
    pub submission: Submission<'a>,
    pub plan: &'a Plan<'a>,
    pub grid: Grid,
    /// The solution and the trusted program mention these.
    pub constants: Constants,
    /// The solution runs on this, if it has a source that tells.
    pub runtime: Option<Runtime>,
    /// Only a user's brute is paced. A built-in one knows its own reach, and refuses at once.
    pace: Option<Mutex<Pace>>,
    /// This is the ration of the present strategy, and the start of its turn.
    ration: Mutex<(Ration, Instant)>,
    vetting: Mutex<Vetting>,
    edge: Mutex<Edge>,
    lost_to_timeouts: Mutex<Duration>,
    /// The brute's checked build took so many microseconds to make.
    building: AtomicU64,
    started: Instant,
    jobs: u32,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Says whether the brute may have arrays for small inputs only. One that stops reading at their end is wrong in a way
/// that no check sees.
fn may_brute_overflow(problem: &Problem, plan: &Plan, pool: &Pool) -> bool {
    let (Some(model), Some(source)) = (problem.model(), problem.reference().and_then(|brute| pool.source(brute)))
    else {
        return true;
    };
    let counts = model.counts(&model.draw(&plan.case(Size::Tiny, 0)).unwrap_or_default());
    let bound = counts.iter().map(|count| count.bound.map_or(i128::MAX, i128::from)).max().unwrap_or(0);
    let mut constants = Constants::default();
    constants.read(&source.text, false);
    source.runtime != Runtime::Python && constants.has_a_number_below(bound)
}

fn constants_of_the_programs(Submission { problem, solution }: Submission, plan: &Plan, pool: &Pool) -> Constants {
    let mut constants = Constants::default();
    if plan.wants(Layer::Constants) {
        for source in [solution].into_iter().chain(problem.reference()).filter_map(|program| pool.source(program)) {
            constants.read(&source.text, source.runtime == Runtime::Python);
        }
    }
    constants
}

impl<'a> Schedule<'a> {
    pub fn new(submission: Submission<'a>, plan: &'a Plan, pool: &Pool) -> Schedule<'a> {
        let problem = submission.problem;
        let grid = Grid::new(&problem.inputs, plan);
        let needs_pacing = matches!(&problem.answers, Answers::Brute(brute) if !brute.is_function());
        let pace =
            needs_pacing.then(|| Mutex::new(Pace::new(problem, plan, &grid, may_brute_overflow(problem, plan, pool))));
        let ration = Mutex::new((Ration::new(problem, plan.duration.is_some()), pool.now()));
        Schedule {
            submission,
            plan,
            grid,
            constants: constants_of_the_programs(submission, plan, pool),
            runtime: pool.source(submission.solution).map(|source| source.runtime),
            pace,
            ration,
            vetting: Mutex::default(),
            edge: Mutex::default(),
            lost_to_timeouts: Mutex::default(),
            building: AtomicU64::new(0),
            started: pool.now(),
            jobs: pool.jobs() as u32,
        }
    }

    /// Gives the model that draws the inputs, unless generators do.
    pub fn model(&self) -> Option<&'a dyn Model> {
        if let Inputs::Described(model) = &self.submission.problem.inputs { Some(&**model) } else { None }
    }

    /// A built-in solver runs inside harness. It has no source, no trace and no time of its own to aim at.
    pub fn model_for_a_program(&self) -> Option<&'a dyn Model> {
        if self.submission.solution.is_function() { None } else { self.model() }
    }

    fn pace(&self) -> Option<MutexGuard<'_, Pace>> {
        self.pace.as_ref().map(locked)
    }

    pub fn vetting(&self) -> MutexGuard<'_, Vetting> {
        locked(&self.vetting)
    }

    pub fn has_brute_run_out(&self) -> bool {
        self.pace().is_some_and(|pace| pace.has_run_out())
    }

    pub fn begin_stage(&self, now: Instant) {
        let minds_the_time = self.plan.duration.is_some() || self.has_brute_run_out();
        *locked(&self.ration) = (Ration::new(self.submission.problem, minds_the_time), now);
    }

    pub fn case(&self, runner: &Runner, stage: Size, number: u64) -> Candidate {
        let planned = self.grid.planned(stage, number);
        let Placing { cell, brute_time } = match self.pace() {
            Some(pace) => pace.place(&self.grid, planned, number, (runner.machine().now() - self.started) * self.jobs),
            None => Placing { cell: planned, brute_time: Some(self.submission.problem.brute_time()) },
        };
        let asking = brute_time.map_or(Asking::Never, |brute_time| Asking::Paced { cell, brute_time });
        Candidate::drawn(self.grid.case(self.plan, cell, number), asking)
    }

    /// Gives a case of any small scale at which the brute has kept up.
    pub fn affordable_case(&self, number: u64) -> Case {
        let size = if Choice::Alone.of(number) < MEDIUM_SHARE { Size::Medium } else { Size::Tiny };
        let planned = self.grid.planned(size, number);
        let cell = self.pace().map_or(planned, |pace| pace.affordable(&self.grid, planned, number));
        self.grid.case(self.plan, cell, number)
    }

    pub fn asking_at_the_bounds(&self, kind: usize, is_optional: bool) -> Asking {
        if self.pace().is_some_and(|pace| pace.spares_the_bounds(is_optional)) {
            return Asking::Never;
        }
        Asking::Rationed(Claim::bold(kind, is_optional))
    }
}
