//! The one search engine. A campaign deals the cases of its strategies out in short rounds, and holds each to an
//! objective.
//!
//! Shares go by work, so the seed fixes the order of the cases, and a limit of cases or time only says where it ends.
//! The exception is a campaign that is *steered*: one that has had to go by what its runs really took.

mod account;
mod candidate;
mod deal;
mod grid;
mod placement;
mod plan;
mod prices;
mod round;
mod stage;
mod strategies;
mod trial;
mod turns;

pub use candidate::{Asking, Candidate};
pub use plan::{Focus, Plan, Shard};
pub use trial::Trial;

use crate::assess::{Reference, Submission};
use crate::exec::{CostModel, Costs, Pool, Runner, Timer};
use crate::search::self_checks::SelfChecks;
use crate::task::{Answers, Inputs, Layer, Program, Tracing};
use account::{Account, Took};
use anyhow::Result;
use deal::Dealer;
use generators::steer::Constants;
use generators::{Case, Model, Runtime, Size};
use grid::{Choice, Grid};
use placement::Placement;
use prices::Prices;
use round::Rounds;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

/// This part of the cases that aimed inputs start from has the medium size.
const MEDIUM_SHARE: f64 = 0.03;
/// A run by the clock keeps to the seed's order if its further copies are built after this much waiting.
const WAIT_FOR_A_BUILD: Duration = Duration::from_millis(1500);

/// An objective says what a campaign is looking for.
pub trait Objective: Sync {
    /// Each worker keeps such notes of the cases that it examines.
    type Notes: Default + Send;
    /// A lead stops all workers, so that it is followed on a quiet machine.
    type Lead: Send;

    fn examine(&self, trial: &Trial, runner: &mut Runner, notes: &mut Self::Notes) -> Result<Option<Self::Lead>>;

    /// This is called whenever the workers have stopped.
    fn take_notes(&mut self, _notes: Vec<Self::Notes>, _pool: &mut Pool) -> Result<ControlFlow<()>> {
        Ok(ControlFlow::Continue(()))
    }

    /// Leads come in the order of their cases, whatever the number of jobs.
    fn follow(&mut self, _lead: Self::Lead, _pool: &mut Pool) -> Result<ControlFlow<()>> {
        Ok(ControlFlow::Continue(()))
    }

    fn wants(&self, _layer: Layer) -> bool {
        true
    }
}

/// The strategies and the workers share this.
pub struct Campaign<'a> {
    /// Inputs are aimed at this solution.
    pub submission: Submission<'a>,
    pub plan: &'a Plan<'a>,
    /// The solution and the reference mention these.
    constants: Constants,
    /// The solution runs on this, if it has a source that tells.
    runtime: Option<Runtime>,
    /// No list of an input has more elements.
    longest: i128,
    grid: Grid,
    prices: Prices,
    /// Only a user's brute has these.
    costs: Option<Costs>,
    /// The brute may have arrays for small inputs only. One that stops reading at their end is wrong in a way that no
    /// check sees.
    may_have_short_arrays: bool,
    timer: Timer,
    /// No case has taken fewer nanoseconds.
    quickest: AtomicU64,
    is_steered: AtomicBool,
    has_feedback: AtomicBool,
    /// So many cases of the seed's order lie behind it.
    length: AtomicU64,
    /// Time ran out in the middle of the case at this place, so only the earlier ones count.
    given_up_at: AtomicU64,
    /// Time ran out before so many of the cases that the strategies owe.
    still_owed: AtomicU64,
    /// Inputs like this one, which is of that case, are worth a look.
    suspect: OnceLock<(Vec<u8>, Case)>,
}

/// This says how far a campaign got.
#[derive(Clone, Copy, Default)]
pub struct Course {
    /// With so many `--cases`, it is repeated.
    pub length: u64,
    pub is_steered: bool,
    pub still_owed: u64,
    /// A traced copy of the solution has guided it.
    pub has_feedback: bool,
    pub seconds: f64,
}

impl<'a> Campaign<'a> {
    pub fn new(submission: Submission<'a>, plan: &'a Plan, pool: &mut Pool) -> Result<Campaign<'a>> {
        let Submission { problem, solution, .. } = submission;
        let mut lengths = Vec::new();
        if let Some(model) = problem.model() {
            let sample = model.draw(&Case { family: None, ..plan.case(Size::Tiny, 0) }).unwrap_or_default();
            lengths.extend(model.counts(&sample));
            lengths.extend(model.volumes(&sample, plan.subtask).into_iter().map(|volume| volume.count));
        }
        let prices = Prices::new(submission, &lengths, pool)?;
        let grid = Grid::new(&problem.inputs, plan);
        let brute = Reference::of(problem).filter(|reference| reference.has_unknown_reach());
        let costs = brute.map(|brute| pool.solo().costs(brute.program)).transpose()?;
        costs.iter().for_each(|costs| costs.lock().begin_search(Grid::ROWS, grid.columns));
        let longest = lengths.iter().map(|count| count.bound.map_or(i128::MAX, i128::from)).max().unwrap_or(0);
        let brutes_source = brute.and_then(|brute| pool.source(brute.program));
        let mut constants = Constants::default();
        if plan.wants(Layer::Constants) {
            let sources = [solution].into_iter().chain(problem.reference()).filter_map(|program| pool.source(program));
            sources.for_each(|source| source.add_constants_to(&mut constants));
        }
        // That search does little without the traced copy, so its clock starts once that is built.
        if plan.seeks_the_slowest() && problem.model().is_some() {
            pool.can_build(&solution.traced(Tracing::Counts));
        }
        Ok(Campaign {
            submission,
            plan,
            constants,
            runtime: pool.source(solution).map(|source| source.runtime),
            longest,
            grid,
            prices,
            costs,
            may_have_short_arrays: brutes_source.is_none_or(|source| source.may_have_an_array_below(longest)),
            timer: pool.timer(plan.duration),
            quickest: AtomicU64::new(u64::MAX),
            is_steered: AtomicBool::new(false),
            has_feedback: AtomicBool::new(false),
            length: AtomicU64::new(0),
            given_up_at: AtomicU64::new(u64::MAX),
            still_owed: AtomicU64::new(0),
            suspect: OnceLock::new(),
        })
    }

    /// Goes on until the objective is met, or the cases or the time run out.
    pub fn run(&self, objective: &mut impl Objective, pool: &mut Pool) -> Result<()> {
        let mut dealer = Dealer::new(self);
        let mut rounds = Rounds::default();
        while let Some(slots) = dealer.next_round(&|layer| objective.wants(layer), pool)? {
            if rounds.play(slots, &dealer, objective, pool)?.is_break() {
                break;
            }
            if dealer.will_need_a_trace() {
                pool.meanwhile().add(&[self.submission.solution.traced(Tracing::Counts)], 1);
            }
        }
        Ok(())
    }

    pub fn course(&self) -> Course {
        Course {
            length: self.length.load(Relaxed).min(self.given_up_at.load(Relaxed)),
            is_steered: self.is_steered.load(Relaxed),
            still_owed: self.still_owed.load(Relaxed),
            has_feedback: self.has_feedback.load(Relaxed),
            seconds: self.timer.elapsed().as_secs_f64(),
        }
    }

    /// Gives the size under which a case is counted.
    pub fn label(&self, size: Size) -> &'static str {
        self.grid.label(size)
    }

    pub fn has_brute_run_out(&self) -> bool {
        self.costs.as_ref().is_some_and(|costs| costs.lock().has_run_out())
    }

    pub fn search_near(&self, input: &[u8], case: Case) {
        self.suspect.get_or_init(|| (input.into(), case));
    }

    /// Says whether the solution's outputs are held against anything but its own.
    fn has_answers(&self) -> bool {
        !matches!(self.submission.problem.answers, Answers::None)
            || self.plan.checks.is_some_and(SelfChecks::has_rivals)
    }

    /// Gives the model that draws the inputs, unless generators do.
    fn model(&self) -> Option<&'a dyn Model> {
        if let Inputs::Described(model) = &self.submission.problem.inputs { Some(&**model) } else { None }
    }

    /// A built-in solver runs inside harness. It has no source, no trace and no time of its own to aim at.
    fn model_for_a_program(&self) -> Option<&'a dyn Model> {
        if self.submission.solution.is_function() { None } else { self.model() }
    }

    /// Gives a case of any small scale at which the brute has kept up.
    fn affordable_case(&self, number: u64) -> Case {
        let size = if Choice::Alone.of(number) < MEDIUM_SHARE { Size::Medium } else { Size::Tiny };
        let planned = self.grid.planned(size, number);
        let cell =
            self.costs.as_ref().map_or(planned, |costs| self.placement(&costs.lock()).quick_cell(planned, number));
        if cell != planned {
            self.steer();
        }
        self.grid.case(self.plan, cell, number)
    }

    fn placement<'p>(&'p self, costs: &'p CostModel) -> Placement<'p> {
        Placement { grid: &self.grid, costs, is_by_the_clock: self.is_by_the_clock() }
    }

    fn is_by_the_clock(&self) -> bool {
        self.plan.duration.is_some()
    }

    fn has_its_traced_copy(&self, pool: &Pool) -> bool {
        self.has_built(&[self.submission.solution.traced(Tracing::Counts)], false, pool)
    }

    /// Says whether these are built, or cannot be. They are waited for if there is no clock, or little else to do.
    fn has_built(&self, programs: &[Program], is_urgent: bool, pool: &Pool) -> bool {
        let wait = match self.timer.left() {
            Some(left) if is_urgent => left,
            Some(_) if self.goes_by_measured_time() => Duration::ZERO,
            Some(left) => left.min(WAIT_FOR_A_BUILD),
            None => Duration::MAX,
        };
        let has_the_machine = is_urgent || !self.is_by_the_clock();
        pool.meanwhile().add(programs, if has_the_machine { pool.jobs() } else { 1 });
        let are_built = pool.meanwhile().wait_for(programs, wait);
        if !are_built {
            self.steer();
        }
        are_built
    }

    /// Notes that the cases no longer follow from the seed alone.
    fn steer(&self) {
        self.is_steered.store(true, Relaxed);
    }

    /// Once the order is lost anyway, the time that runs take is the better measure of their work.
    fn goes_by_measured_time(&self) -> bool {
        self.is_by_the_clock() && self.is_steered.load(Relaxed)
    }

    fn charge(&self, account: &Account, price: Duration, took: Took) {
        let mut totals = account.lock();
        totals.charge(price, took, self.quickest_with(took.cpu));
        if self.is_by_the_clock() && self.plan.size.is_none() && totals.is_a_surprise() {
            self.steer();
        }
    }

    /// Gives the least time that any case has taken, with this one.
    fn quickest_with(&self, took: Duration) -> Duration {
        // A case that took no time at all has not run.
        let nanos = if took.is_zero() { return took } else { took.as_nanos() as u64 };
        Duration::from_nanos(self.quickest.fetch_min(nanos, Relaxed).min(nanos))
    }
}
