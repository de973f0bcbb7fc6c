//! Holds a solution against itself, and against others that are not trusted, where no answer decides.
//!
//! A false alarm is worse than a miss. So a check counts only where its difference is explained, and is dismissed for good
//! once it is seen to be unsound for this solution.

mod cause;
mod independence;
mod inspection;
mod ledger;
mod outputs;
mod rivals;
mod settle;
mod trials;
mod twin;
mod twins;

pub use ledger::{CheckOutcome, Checking};
pub use settle::settled;

use crate::assess::{Checks, Submission, perform};
use crate::exec::{Pool, Request, Runner};
use crate::task::{
    Answers, Assessment, Check, Confirmed, Dismissal, Failure, Program, Sample, Standing, Tracing, Verdict,
};
use anyhow::Result;
use independence::Independence;
use inspection::Inspection;
use ledger::Ledger;
use parking_lot::Mutex;
use std::time::Duration;
use twins::Twins;

/// A checked build of C, C++ or Rust starts fresh, and maps its shadow memory first.
const START_OF_A_CHECKED_BUILD: Duration = Duration::from_millis(10);
/// A sanitizer reads the debugging information for each report.
const TIME_TO_NAME_A_LINE: Duration = Duration::from_millis(60);
/// A solution is run again so often before a difference counts, to see whether it is random.
const RUNS_TO_SEE_CHANCE: usize = 4;
const TIME_TO_SEE_CHANCE: Duration = Duration::from_secs(1);

pub struct SelfChecks<'a> {
    submission: Submission<'a>,
    checked: Option<Program>,
    twins: Option<Twins>,
    independence: Option<Independence>,
    rivals: &'a [Program],
    /// Each of these has its answer.
    samples: Vec<Sample>,
    ledger: Mutex<Ledger>,
}

/// These are the checks that a run goes through.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    all: &'a SelfChecks<'a>,
    only: Option<Check>,
    /// The run is counted, and is spared the checks that have been too slow for its like.
    is_routine: bool,
    most_time: Option<Duration>,
}

impl<'a> SelfChecks<'a> {
    /// The solution and its rivals are built. Nothing more is, until it is needed.
    pub fn new(submission: Submission<'a>, rivals: &'a [Program], samples: Vec<Sample>, pool: &Pool) -> SelfChecks<'a> {
        let Submission { problem, solution, .. } = submission;
        let source = pool.source(solution).filter(|_| solution.path().is_some());
        let has_a_checked_build = source.as_ref().is_some_and(|source| source.tracings.contains(&Tracing::SelfChecks));
        let can_find_a_fault = source.as_ref().is_some_and(|source| source.tracings.contains(&Tracing::Filled));
        // A trusted solution answers every input, and two right dialogues may differ.
        let compares = !matches!(problem.answers, Answers::Trusted { .. }) && !problem.is_interactive();
        let twins = source.as_ref().filter(|_| compares).and_then(|source| Twins::of(solution, source));
        SelfChecks {
            checked: (can_find_a_fault || has_a_checked_build && compares)
                .then(|| solution.traced(Tracing::SelfChecks)),
            twins,
            independence: Independence::of(submission).filter(|_| compares && !solution.is_function()),
            samples,
            ..SelfChecks::only_against(submission, rivals)
        }
    }

    pub fn only_against(submission: Submission<'a>, rivals: &'a [Program]) -> SelfChecks<'a> {
        let ledger = Mutex::default();
        SelfChecks { submission, checked: None, twins: None, independence: None, rivals, samples: Vec::new(), ledger }
    }

    /// Lists those that the solution always goes through. Other twins follow leads.
    fn usual(&self) -> Vec<Check> {
        let mut checks = Vec::from_iter(self.checked.as_ref().map(|_| Check::CheckedBuild));
        checks.extend(self.twins.iter().flat_map(Twins::usual).map(|twin| twin.check()));
        checks.extend(self.independence.as_ref().map(|_| Check::Independence));
        checks
    }

    pub fn has_any(&self) -> bool {
        !self.usual().is_empty()
    }

    pub fn has_rivals(&self) -> bool {
        !self.rivals.is_empty()
    }

    /// These are worth building before the first run.
    pub fn programs(&self) -> Vec<Program> {
        let twins = self.twins.iter().flat_map(Twins::usual).map(|twin| twin.program.clone());
        self.checked.iter().cloned().chain(twins).collect()
    }

    /// Gives the work that they add to any case, beyond running it a few times more.
    pub fn surcharge(&self) -> Duration {
        if self.checked.is_some() { START_OF_A_CHECKED_BUILD } else { Duration::ZERO }
    }

    /// No further program gets more than `most_time`.
    pub fn routine(&'a self, most_time: Option<Duration>) -> Selection<'a> {
        Selection { all: self, only: None, is_routine: true, most_time }
    }

    /// Gives every check its full time, and counts nothing.
    fn thorough(&'a self) -> Selection<'a> {
        Selection { all: self, only: None, is_routine: false, most_time: None }
    }

    pub fn routine_of_rivals(&'a self) -> Selection<'a> {
        Selection { only: Some(Check::Against), ..self.routine(None) }
    }

    /// Gives the check that has found this failure, if one has.
    pub fn like(&'a self, failure: &Failure) -> Option<Selection<'a>> {
        Some(Selection { only: Some(failure.objection()?.check), ..self.thorough() })
    }

    /// From now on a search passes over the inputs that have undefined behaviour.
    pub fn note_undefined(&self) {
        self.ledger.lock().knows_of_undefined = true;
    }

    /// Says whether anything has been dismissed since the last call. Otherwise a search would only find the same again.
    pub fn has_dismissed_more(&self) -> bool {
        let mut ledger = self.ledger.lock();
        std::mem::take(&mut ledger.has_dismissed_more)
    }

    pub fn checking(&self) -> Checking {
        let ledger = self.ledger.lock();
        let mut checks = self.usual();
        checks.extend(self.has_rivals().then_some(Check::Against));
        ledger.checking(checks, self.submission.solution)
    }
}

impl Checks for Selection<'_> {
    fn examine(
        &self,
        runner: &mut Runner,
        input: &[u8],
        answer: Option<&[u8]>,
        passed: Assessment,
    ) -> Result<Assessment> {
        let is_right = matches!(passed, Assessment::Compared(_));
        let inspection = Inspection { answer, is_right, ..Inspection::of(*self, runner, input, passed.run()) };
        Ok(inspection.failure()?.map_or(passed, |failure| Assessment::Failed(Box::new(failure))))
    }

    fn upholds(&self, runner: &mut Runner, Confirmed { failure, standing }: &Confirmed) -> Result<bool> {
        let Submission { problem, solution, .. } = self.all.submission;
        match failure.objection().map(|objection| objection.check) {
            None | Some(Check::CheckedBuild) => return Ok(true),
            Some(Check::Against) => {
                return Ok(*standing != Standing::Flaky || self.all.ledger.lock().wrong_rivals.is_empty());
            }
            _ if *standing != Standing::Steady => return Ok(false),
            _ => {}
        }
        // Memory that was never set may change from run to run by itself, but then a random source is unlikely.
        let is_expected = failure.verdict() == Verdict::UndefinedBehaviour && !independence::may_be_random(solution);
        let timer = runner.timer(Some(TIME_TO_SEE_CHANCE));
        for _ in (0..RUNS_TO_SEE_CHANCE).take_while(|_| !timer.is_up()) {
            let again = perform(problem, solution, runner, Request::new(&failure.input, problem.limits), None)?;
            if again.finished() && again.output != failure.run.output && !is_expected {
                let mut ledger = self.all.ledger.lock();
                ledger.is_random = true;
                failure.objection().iter().for_each(|it| ledger.dismiss(it.check, Dismissal::SolutionIsRandom));
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn run_cost(&self) -> Duration {
        if self.only == Some(Check::CheckedBuild) { TIME_TO_NAME_A_LINE } else { self.all.surcharge() }
    }
}
