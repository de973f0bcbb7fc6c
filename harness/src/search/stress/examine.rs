//! Runs the brute and the solution on one case. What the brute gets wrong past its reach is set aside.

use super::edge::{BruteSymptom, SetAside};
use super::failure::{FailureSearch, Timeouts};
use super::tally::{Counted, Notes};
use crate::assess::{Fault, Overrun, Reference, is_tiny, unsoundness};
use crate::exec::Runner;
use crate::search::campaign::Trial;
use crate::search::inputless::is_inputless;
use crate::search::profile::Slow;
use crate::system::files::hash_of;
use crate::task::{Assessment, Crash, Failure, Layer, Verdict};
use anyhow::Result;
use generators::Size;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// A generator's first so many inputs are remembered, to count the distinct ones.
const WATCHED_INPUTS: u64 = 1000;
/// The first cases at the bounds are of different families, each of which may push another count.
const MEASURED_AT_THE_BOUNDS: u64 = 16;
/// An input that breaks the brute is taken to have cost this, so that such inputs are rationed like slow ones.
const COST_OF_A_BREAKDOWN: Duration = Duration::from_millis(100);
/// Where timeouts are ignored, the solution gets this long on a small input.
const TIME_PAST_A_TIMEOUT: Duration = Duration::from_millis(250);
/// A program of a self-check may go on for this long when time is up.
const OVERTIME_OF_A_CHECK: Duration = Duration::from_secs(2);
/// A small case that takes longer has waited for a twin's build.
const LONGEST_SMALL_CHECK: Duration = Duration::from_millis(250);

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

impl FailureSearch<'_> {
    pub fn failure_on(&self, trial: &Trial, runner: &mut Runner, notes: &mut Notes) -> Result<Option<Failure>> {
        let (problem, candidate) = (self.campaign.submission.problem, &trial.candidate);
        let case = &candidate.case;
        if self.has_lost_too_much() || self.is_not_worth_drawing(trial) {
            return Ok(None);
        }
        let drawn = trial.draw(runner)?;
        let is_drawn = candidate.made_input().is_none();
        if trial.give_up_if_overdue() {
            return Ok(None);
        }
        notes.cases.push(Counted::drawn(trial, self.campaign.label(case.size), drawn.tries));
        if problem.has_validator() && !trial.is_second_try() {
            self.vetting.lock().note(&drawn, is_drawn && case.family == self.campaign.plan.family);
        }
        let Some(input) = drawn.input else { return Ok(None) };
        if candidate.is_fed() && !self.keeps_the_relations(&input) {
            return Ok(None);
        }
        let is_watched = !problem.generators().is_empty() && is_drawn && case.number < WATCHED_INPUTS;
        if is_watched && !is_inputless(problem) {
            notes.input_hashes.push(hash_of(&input));
        }
        let answer = self.answer(trial, runner, &input)?;
        // With no answer, nothing shows that the brute would take a fed input at all. The others have shown all they can.
        let needs_an_answer = candidate.is_fed() || trial.is_second_try() || self.timeouts == Timeouts::AreIgnored;
        if needs_an_answer && answer.is_none() && problem.reference().is_some() {
            return Ok(None);
        }
        if trial.give_up_if_overdue() {
            return Ok(None);
        }
        let Some(assessment) = self.assess(trial, runner, &input, answer.as_deref())? else { return Ok(None) };
        let assessment = self.self_checked(trial, runner, &input, answer.as_deref(), assessment)?;
        if is_watched && is_inputless(problem) {
            let turns = assessment.run().dialogue.iter().flat_map(|dialogue| &dialogue.turns);
            notes.input_hashes.push(hash_of(&turns.flat_map(|turn| &turn.text).copied().collect::<Vec<u8>>()));
        }
        notes.cases.last_mut().into_iter().for_each(|counted| counted.note(trial, &assessment));
        let may_be_largest = case.size == Size::Max && case.number < MEASURED_AT_THE_BOUNDS;
        notes.evidence.note(problem, &input, &assessment, may_be_largest);
        if trial.is_second_try() {
            notes.evidence.cases -= 1;
        } else {
            runner.events().step();
        }
        if self.campaign.plan.seeks_the_slowest() && notes.slowest.has_room_for(assessment.run()) {
            notes.slowest.add([Slow { input, origin: candidate.origin(problem), run: assessment.run().clone() }]);
        }
        Ok(assessment.failure().filter(|failure| self.is_news(failure)))
    }

    /// Other solutions stand in for a brute, so they meet every case.
    fn self_checked(
        &self,
        trial: &Trial,
        runner: &mut Runner,
        input: &[u8],
        answer: Option<&[u8]>,
        assessment: Assessment,
    ) -> Result<Assessment> {
        let selection = match self.campaign.plan.checks {
            Some(checks) if trial.layer() == Layer::Checks && !trial.is_second_try() => {
                checks.routine(trial.time_left().map(|left| left + OVERTIME_OF_A_CHECK))
            }
            Some(checks) if checks.has_rivals() => checks.routine_of_rivals(),
            _ => return Ok(assessment),
        };
        let timer = runner.timer(None);
        let assessment =
            self.campaign.submission.with(Some(&selection)).self_checked(runner, input, answer, assessment);
        trial.spend(if trial.candidate.is_large() {
            timer.elapsed()
        } else {
            timer.elapsed().min(LONGEST_SMALL_CHECK)
        });
        assessment
    }

    fn is_not_worth_drawing(&self, trial: &Trial) -> bool {
        let would_only_time_out =
            || self.timeouts == Timeouts::AreIgnored && (trial.is_late() || !trial.has_time_to_lose());
        let would_be_refused = || trial.is_late() && self.vetting.lock().are_large_inputs_hopeless();
        trial.candidate.is_large() && (would_only_time_out() || would_be_refused())
    }

    fn answer(&self, trial: &Trial, runner: &mut Runner, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let error = match trial.ask(runner, input) {
            Ok(reply) => return Ok(reply.answer),
            Err(error) => error,
        };
        let is_an_overrun = error.is::<Overrun>();
        // A brute that is too slow for such inputs was never meant to hold them.
        if trial.candidate.may_be_past_the_edge()
            && self.campaign.has_brute_run_out()
            && (is_an_overrun || crashed(&error, Crash::is_assertion))
        {
            return Ok(None);
        }
        // Choices that a generator would hardly make by itself may break a rule that it keeps only by luck.
        if trial.candidate.is_fed() && error.is::<Fault>() && !crashed(&error, is_a_typo) {
            if !crashed(&error, Crash::is_assertion) {
                runner.events().warn(&format!("{error} on an input of the guided search, which is dropped as invalid"));
            }
            return Ok(None);
        }
        let is_described = self.campaign.submission.problem.generators().is_empty();
        if !is_an_overrun || !is_described || !self.edge.lock().has_compared() {
            return Err(error);
        }
        let fault = crash_in(&error).map_or_else(|| error.to_string(), |crash| crash.to_string());
        self.set_aside(input, fault, BruteSymptom::Crash(error));
        trial.write_off(input, false, COST_OF_A_BREAKDOWN);
        Ok(None)
    }

    /// Gives `None` for a case that only adds to a timeout that is known.
    fn assess(
        &self,
        trial: &Trial,
        runner: &mut Runner,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Assessment>> {
        let submission = self.campaign.submission;
        let (problem, mut limits) = (submission.problem, submission.problem.limits);
        let ignores_timeouts = self.timeouts == Timeouts::AreIgnored;
        if ignores_timeouts && !trial.candidate.is_large() && problem.generators().is_empty() {
            limits.time = limits.time.min(TIME_PAST_A_TIMEOUT);
        }
        let assessment = match (submission.assess_against(runner, input, answer, limits), answer) {
            // A checker that reads the brute's garbage says that the jury is at fault.
            (Err(error), Some(answer)) if error.is::<Fault>() && self.goes_by_a_brute() => {
                let Some(fault) = unsoundness(problem, runner, input, answer)? else { return Err(error) };
                self.set_aside(input, fault, BruteSymptom::Crash(error));
                trial.write_off(input, true, COST_OF_A_BREAKDOWN);
                return self.assess(trial, runner, input, None);
            }
            (assessment, _) => assessment?,
        };
        if ignores_timeouts && assessment.verdict() == Verdict::TimeLimit {
            *self.lost_to_timeouts.lock() += limits.time;
            self.has_small_timeouts.fetch_or(!trial.candidate.is_large(), Relaxed);
            trial.write_off(input, true, limits.time);
            return Ok(None);
        }
        trial.spend(assessment.run().cpu);
        self.if_sound(trial, runner, input, assessment).map(Some)
    }

    /// Gives the assessment as it is, or as it is without the brute's answer if that was not sound.
    fn if_sound(&self, trial: &Trial, runner: &mut Runner, input: &[u8], assessment: Assessment) -> Result<Assessment> {
        let submission = self.campaign.submission;
        if self.goes_by_a_brute() && matches!(assessment, Assessment::Compared(_)) {
            self.edge.lock().note_compared(input);
        }
        let Assessment::Failed(failure) = &assessment else { return Ok(assessment) };
        let Some(fault) = submission.unsound_answer(runner, failure)? else { return Ok(assessment) };
        if failure.verdict() == Verdict::WrongAnswer {
            let difference = Box::new((*failure.clone(), trial.candidate.origin(submission.problem)));
            self.set_aside(input, fault, BruteSymptom::Difference(difference));
        }
        // A fault on a tiny input says nothing of larger ones.
        if !is_tiny(input) {
            trial.write_off(input, true, COST_OF_A_BREAKDOWN);
        }
        submission.rule_on(runner, input, None, failure.run.clone())
    }

    fn goes_by_a_brute(&self) -> bool {
        Reference::of(self.campaign.submission.problem).is_some_and(Reference::has_unknown_reach)
    }

    fn set_aside(&self, input: &[u8], fault: String, symptom: BruteSymptom) {
        self.edge.lock().set_aside(SetAside { input: input.into(), fault, symptom });
    }
}
