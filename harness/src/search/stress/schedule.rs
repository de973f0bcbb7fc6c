//! Which case a number stands for, and whether the brute is asked about it.

use super::edge::{Edge, Event, SetAside};
use super::grid::{Cell, Choice, Grid};
use super::pace::{Pace, Placing};
use super::plan::Plan;
use super::ration::{Claim, Ration, Standing};
use super::vetting::Vetting;
use crate::assess::{Fault, Overrun, Submission, answering_run, is_tiny};
use crate::exec::{Pool, Runner};
use crate::task::{Answers, Assessment, Crash, Layer, Origin, Problem, Verdict};
use anyhow::Result;
use generators::choices::{self, Printed};
use generators::steer::{Constants, Pattern, Suggested};
use generators::{Case, Runtime, Size};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Of the cases that aimed inputs start from, those of the medium size.
const MEDIUM_SHARE: f64 = 0.03;
/// What an input that breaks the brute is taken to have cost, so that such inputs are rationed like slow ones.
const COST_OF_A_BREAKDOWN: Duration = Duration::from_millis(100);
/// Where timeouts are ignored: the solution's time on a small input, and all that is spent on waiting for them.
const TIME_PAST_A_TIMEOUT: Duration = Duration::from_millis(250);
const MOST_LOST_TO_TIMEOUTS: Duration = Duration::from_secs(20);

/// Lasts for a whole run, and is shared by its workers.
pub struct Schedule<'a> {
    pub submission: Submission<'a>,
    pub plan: &'a Plan<'a>,
    pub grid: Grid,
    /// Only for a user's brute. A built-in one knows its own reach, and refuses at once.
    pace: Option<Mutex<Pace>>,
    /// That of the present stage, and when the stage began.
    ration: Mutex<(Ration, Instant)>,
    vetting: Mutex<Vetting>,
    edge: Mutex<Edge>,
    lost_to_timeouts: Mutex<Duration>,
    building: Mutex<Duration>,
    started: Instant,
    jobs: u32,
}

#[derive(Clone)]
pub struct Scheduled {
    pub case: Case,
    /// Without one, the case is drawn.
    pub aimed: Option<Arc<(Layer, Suggested)>>,
    pub pattern: Option<Pattern>,
    /// What a generator was fed to print the aimed input.
    pub choices: Option<Arc<[choices::Choice]>>,
    asking: Asking,
}

#[derive(Clone, Copy)]
pub enum Asking {
    Paced { cell: Cell, brute_time: Duration },
    Rationed(Claim),
    Never,
}

impl Scheduled {
    pub fn fed(case: Case, Printed { text, choices }: Printed, how: String, asking: Asking) -> Scheduled {
        let suggested = Some(Suggested { input: text, how });
        Scheduled { choices: Some(choices.into()), ..Scheduled::aimed(case, Layer::Feedback, suggested, asking) }
    }

    pub fn drawn(case: Case, asking: Asking) -> Scheduled {
        Scheduled { case, aimed: None, pattern: None, choices: None, asking }
    }

    pub fn aimed(case: Case, layer: Layer, suggested: Option<Suggested>, asking: Asking) -> Scheduled {
        Scheduled {
            case,
            aimed: suggested.map(|suggested| Arc::new((layer, suggested))),
            pattern: None,
            choices: None,
            asking,
        }
    }

    pub fn origin(&self, problem: &Problem) -> Origin {
        match self.aimed.as_deref() {
            Some((layer, suggested)) => Origin::Aimed {
                case: self.case,
                layer: *layer,
                how: suggested.how.clone(),
                pattern: self.pattern.clone(),
                choices: self.choices.clone(),
            },
            None => Origin::of(problem, self.case),
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn crash_in(error: &anyhow::Error) -> Option<Crash> {
    Crash::read(&error.downcast_ref::<Fault>()?.errors)
}

fn crashed(error: &anyhow::Error, is_the_way: fn(&Crash) -> bool) -> bool {
    crash_in(error).is_some_and(|crash| is_the_way(&crash))
}

/// No input is to blame for a name that does not exist.
fn is_a_typo(crash: &Crash) -> bool {
    ["NameError", "ImportError", "ModuleNotFoundError"].contains(&crash.exception.as_str())
}

/// Whether the brute may have arrays for small inputs only. One that stops reading at their end is wrong in
/// a way that no check sees.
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
            pace,
            ration,
            vetting: Mutex::default(),
            edge: Mutex::default(),
            lost_to_timeouts: Mutex::default(),
            building: Mutex::default(),
            started: pool.now(),
            jobs: pool.jobs() as u32,
        }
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

    pub fn case(&self, runner: &Runner, stage: Size, number: u64) -> Scheduled {
        let planned = self.grid.planned(stage, number);
        let Placing { cell, brute_time } = match self.pace() {
            Some(pace) => pace.place(&self.grid, planned, number, (runner.machine().now() - self.started) * self.jobs),
            None => Placing { cell: planned, brute_time: Some(self.submission.problem.brute_time()) },
        };
        let asking = brute_time.map_or(Asking::Never, |brute_time| Asking::Paced { cell, brute_time });
        Scheduled::drawn(self.grid.case(self.plan, cell, number), asking)
    }

    /// A case of any small scale at which the brute has kept up.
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

    pub fn answer(&self, runner: &mut Runner, scheduled: &Scheduled, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let problem = self.submission.problem;
        let Some(reference) = problem.reference().filter(|reference| !reference.is_function()) else {
            return self.submission.answer(runner, input, problem.brute_time());
        };
        let started = runner.machine().now();
        let brute_time = match scheduled.asking {
            Asking::Paced { brute_time, .. } => Some(brute_time),
            Asking::Rationed(claim) => {
                let (ration, began) = &*locked(&self.ration);
                ration.allowance(claim, input.len(), (started - *began) * self.jobs)
            }
            Asking::Never => None,
        };
        let Some(brute_time) = brute_time else { return Ok(None) };
        let is_bold = matches!(scheduled.asking, Asking::Rationed(claim) if claim.standing != Standing::Affordable);
        let may_be_past_its_edge = (is_bold || scheduled.case.size >= Size::Large) && self.has_brute_run_out();
        let run = match answering_run(problem, reference, runner, input, brute_time) {
            // A brute that is too slow for such inputs was never meant to hold them.
            Err(error) if may_be_past_its_edge && (error.is::<Overrun>() || crashed(&error, Crash::is_assertion)) => {
                None
            }
            // Choices that a generator would hardly make by itself may break a rule that it keeps only by luck.
            Err(error) if scheduled.choices.is_some() && error.is::<Fault>() && !crashed(&error, is_a_typo) => {
                if !crashed(&error, Crash::is_assertion) {
                    runner
                        .events()
                        .warn(&format!("{error} on an input of the guided search, which is dropped as invalid"));
                }
                None
            }
            Err(error)
                if error.is::<Overrun>() && problem.generators().is_empty() && locked(&self.edge).has_compared() =>
            {
                let fault = crash_in(&error).map_or_else(|| error.to_string(), |crash| crash.to_string());
                locked(&self.edge).set_aside(SetAside { input: input.into(), fault, event: Event::Crash(error) });
                self.note_cost(scheduled, false, COST_OF_A_BREAKDOWN);
                return Ok(None);
            }
            run => run?,
        };
        // By the wall clock, an audit or a new fork server would make a quick input look slow.
        let took = run.as_ref().map_or_else(|| runner.machine().now() - started, |run| run.cpu);
        self.note_cost(scheduled, run.is_some(), took);
        self.pace().iter_mut().for_each(|pace| pace.note_length(input.len(), run.is_some()));
        Ok(run.map(|run| run.output))
    }

    fn note_cost(&self, scheduled: &Scheduled, has_finished: bool, took: Duration) {
        match (scheduled.asking, self.pace()) {
            (Asking::Paced { cell, .. }, Some(mut pace)) => pace.note(cell, has_finished, took),
            (Asking::Rationed(claim), _) => locked(&self.ration).0.note(claim, has_finished, took),
            _ => {}
        }
    }

    /// `None` for a case that only adds to a timeout that is known.
    pub fn assess(
        &self,
        runner: &mut Runner,
        scheduled: &Scheduled,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Assessment>> {
        let (problem, mut limits) = (self.submission.problem, self.submission.problem.limits);
        if self.plan.ignores_timeouts {
            if answer.is_none() && problem.reference().is_some() {
                return Ok(None);
            }
            if scheduled.case.size < Size::Large && problem.generators().is_empty() {
                limits.time = limits.time.min(TIME_PAST_A_TIMEOUT);
            }
        }
        let assessment = self.submission.assess_against(runner, input, answer, limits)?;
        if self.plan.ignores_timeouts && assessment.verdict() == Verdict::TimeLimit {
            *locked(&self.lost_to_timeouts) += limits.time;
            self.note_as_too_costly(scheduled, limits.time);
            return Ok(None);
        }
        self.if_sound(runner, scheduled, input, assessment).map(Some)
    }

    /// Whether the cases at the bounds are run when time is up.
    pub fn insists_on_the_bounds(&self) -> bool {
        !self.plan.ignores_timeouts && !self.vetting().are_large_inputs_hopeless()
    }

    pub fn has_lost_too_much(&self) -> bool {
        self.plan.ignores_timeouts && *locked(&self.lost_to_timeouts) > MOST_LOST_TO_TIMEOUTS
    }

    /// For a case that the brute has answered, but that is of no use.
    fn note_as_too_costly(&self, scheduled: &Scheduled, cost: Duration) {
        if let (Asking::Paced { cell, .. }, Some(mut pace)) = (scheduled.asking, self.pace()) {
            pace.take_back(cell);
        }
        self.note_cost(scheduled, false, cost);
    }

    /// The assessment as it is, or as it is without the brute's answer if that was not sound.
    fn if_sound(
        &self,
        runner: &mut Runner,
        scheduled: &Scheduled,
        input: &[u8],
        assessment: Assessment,
    ) -> Result<Assessment> {
        if self.pace.is_some() && matches!(assessment, Assessment::Compared(_)) {
            locked(&self.edge).note_compared(input);
        }
        let Assessment::Failed(failure) = &assessment else { return Ok(assessment) };
        if failure.answer.is_some() {
            self.build_the_checked_brute(runner)?;
        }
        let started = runner.machine().now();
        let Some(fault) = self.submission.unsound_answer(runner, failure)? else { return Ok(assessment) };
        if failure.verdict() == Verdict::WrongAnswer {
            let event = Event::Difference(Box::new((*failure.clone(), scheduled.origin(self.submission.problem))));
            locked(&self.edge).set_aside(SetAside { input: input.into(), fault, event });
        }
        // A fault on a tiny input says nothing of larger ones.
        if !is_tiny(input) {
            self.note_as_too_costly(scheduled, COST_OF_A_BREAKDOWN.max(runner.machine().now() - started));
        }
        self.submission.rule_on(runner, input, None, failure.run.clone())
    }

    fn build_the_checked_brute(&self, runner: &Runner) -> Result<()> {
        let Answers::Brute(brute) = &self.submission.problem.answers else { return Ok(()) };
        let started = runner.machine().now();
        runner.checked(brute)?;
        // Workers wait for the one build side by side.
        let mut building = locked(&self.building);
        *building = (runner.machine().now() - started).max(*building);
        Ok(())
    }

    /// The time by the search's clock, which stands still while the brute's checked build is made.
    pub fn clock(&self, now: Instant) -> Instant {
        now - *locked(&self.building)
    }

    pub fn take_edge(&self) -> Edge {
        std::mem::take(&mut locked(&self.edge))
    }
}
