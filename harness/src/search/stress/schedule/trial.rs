//! Runs the brute and the solution on a case, and tells the schedule what that cost.

use super::{Schedule, locked};
use crate::assess::{Fault, Overrun, Reference, Reply, is_tiny, unsoundness};
use crate::exec::{Patience, Runner};
use crate::search::stress::candidate::{Asking, Candidate};
use crate::search::stress::edge::{BruteSymptom, Edge, SetAside};
use crate::search::stress::ration::Risk;
use crate::task::{Answers, Assessment, Crash, Verdict};
use anyhow::Result;
use generators::Size;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// An input that breaks the brute is taken to have cost this, so that such inputs are rationed like slow ones.
const COST_OF_A_BREAKDOWN: Duration = Duration::from_millis(100);
/// These hold where timeouts are ignored: the solution's time on a small input, and all that is spent on waiting for
/// them.
const TIME_PAST_A_TIMEOUT: Duration = Duration::from_millis(250);
const MOST_LOST_TO_TIMEOUTS: Duration = Duration::from_secs(20);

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

impl Schedule<'_> {
    pub fn answer(&self, runner: &mut Runner, candidate: &Candidate, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let problem = self.submission.problem;
        let Some(reference) = problem.reference().filter(|reference| !reference.is_function()) else {
            return self.submission.answer(runner, input, Patience::Full);
        };
        let started = runner.machine().now();
        let brute_time = match candidate.asking {
            Asking::Paced { brute_time, .. } => Some(brute_time),
            Asking::Rationed(claim) => {
                let (ration, began) = &*locked(&self.ration);
                ration.allowance(claim, input.len(), (started - *began) * self.jobs)
            }
            Asking::Never => None,
        };
        let Some(brute_time) = brute_time else { return Ok(None) };
        let is_bold = matches!(candidate.asking, Asking::Rationed(claim) if claim.risk != Risk::Affordable);
        let may_be_past_its_edge = (is_bold || candidate.case.size >= Size::Large) && self.has_brute_run_out();
        let reference = Reference { problem, program: reference };
        let Reply { answer, took } = match reference.ask(runner, input, Patience::Exactly(brute_time)) {
            // A brute that is too slow for such inputs was never meant to hold them.
            Err(error) if may_be_past_its_edge && (error.is::<Overrun>() || crashed(&error, Crash::is_assertion)) => {
                Reply::default()
            }
            // Choices that a generator would hardly make by itself may break a rule that it keeps only by luck.
            Err(error) if candidate.is_fed() && error.is::<Fault>() && !crashed(&error, is_a_typo) => {
                if !crashed(&error, Crash::is_assertion) {
                    runner
                        .events()
                        .warn(&format!("{error} on an input of the guided search, which is dropped as invalid"));
                }
                Reply::default()
            }
            Err(error)
                if error.is::<Overrun>() && problem.generators().is_empty() && locked(&self.edge).has_compared() =>
            {
                let fault = crash_in(&error).map_or_else(|| error.to_string(), |crash| crash.to_string());
                locked(&self.edge).set_aside(SetAside {
                    input: input.into(),
                    fault,
                    symptom: BruteSymptom::Crash(error),
                });
                self.note_cost(candidate, false, COST_OF_A_BREAKDOWN);
                return Ok(None);
            }
            run => run?,
        };
        self.note_cost(candidate, answer.is_some(), took);
        self.pace().iter_mut().for_each(|pace| pace.note_length(input.len(), answer.is_some()));
        Ok(answer)
    }

    fn note_cost(&self, candidate: &Candidate, has_finished: bool, took: Duration) {
        match (candidate.asking, self.pace()) {
            (Asking::Paced { cell, .. }, Some(mut pace)) => pace.note(cell, has_finished, took),
            (Asking::Rationed(claim), _) => locked(&self.ration).0.note(claim, has_finished, took),
            _ => {}
        }
    }

    /// Gives `None` for a case that only adds to a timeout that is known.
    pub fn assess(
        &self,
        runner: &mut Runner,
        candidate: &Candidate,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Assessment>> {
        let (problem, mut limits) = (self.submission.problem, self.submission.problem.limits);
        if self.plan.ignores_timeouts {
            if answer.is_none() && problem.reference().is_some() {
                return Ok(None);
            }
            if candidate.case.size < Size::Large && problem.generators().is_empty() {
                limits.time = limits.time.min(TIME_PAST_A_TIMEOUT);
            }
        }
        let assessment = match (self.submission.assess_against(runner, input, answer, limits), answer) {
            // A checker that reads the brute's garbage says that the jury is at fault.
            (Err(error), Some(answer)) if error.is::<Fault>() && self.pace.is_some() => {
                self.build_the_checked_brute(runner)?;
                let Some(fault) = unsoundness(problem, runner, input, answer)? else { return Err(error) };
                locked(&self.edge).set_aside(SetAside {
                    input: input.into(),
                    fault,
                    symptom: BruteSymptom::Crash(error),
                });
                self.note_as_too_costly(candidate, COST_OF_A_BREAKDOWN);
                return self.assess(runner, candidate, input, None);
            }
            (assessment, _) => assessment?,
        };
        if self.plan.ignores_timeouts && assessment.verdict() == Verdict::TimeLimit {
            *locked(&self.lost_to_timeouts) += limits.time;
            self.note_as_too_costly(candidate, limits.time);
            return Ok(None);
        }
        self.if_sound(runner, candidate, input, assessment).map(Some)
    }

    /// Says whether the cases at the bounds are run when time is up.
    pub fn insists_on_the_bounds(&self) -> bool {
        !self.plan.ignores_timeouts && !self.vetting().are_large_inputs_hopeless()
    }

    pub fn has_lost_too_much(&self) -> bool {
        self.plan.ignores_timeouts && *locked(&self.lost_to_timeouts) > MOST_LOST_TO_TIMEOUTS
    }

    /// This is for a case that the brute has answered, but that is of no use.
    fn note_as_too_costly(&self, candidate: &Candidate, cost: Duration) {
        if let (Asking::Paced { cell, .. }, Some(mut pace)) = (candidate.asking, self.pace()) {
            pace.take_back(cell);
        }
        self.note_cost(candidate, false, cost);
    }

    /// Gives the assessment as it is, or as it is without the brute's answer if that was not sound.
    fn if_sound(
        &self,
        runner: &mut Runner,
        candidate: &Candidate,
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
            let symptom =
                BruteSymptom::Difference(Box::new((*failure.clone(), candidate.origin(self.submission.problem))));
            locked(&self.edge).set_aside(SetAside { input: input.into(), fault, symptom });
        }
        // A fault on a tiny input says nothing of larger ones.
        if !is_tiny(input) {
            self.note_as_too_costly(candidate, COST_OF_A_BREAKDOWN.max(runner.machine().now() - started));
        }
        self.submission.rule_on(runner, input, None, failure.run.clone())
    }

    fn build_the_checked_brute(&self, runner: &Runner) -> Result<()> {
        let Answers::Brute(brute) = &self.submission.problem.answers else { return Ok(()) };
        let started = runner.machine().now();
        runner.checked(brute)?;
        // Workers wait for the one build side by side.
        self.building.fetch_max((runner.machine().now() - started).as_micros() as u64, Relaxed);
        Ok(())
    }

    /// Gives the time by the search's clock, which stands still while the brute's checked build is made.
    pub fn clock(&self, now: Instant) -> Instant {
        now - Duration::from_micros(self.building.load(Relaxed))
    }

    pub fn take_edge(&self) -> Edge {
        std::mem::take(&mut locked(&self.edge))
    }
}
