//! The objective of `stress`: a failure that stands up on a quiet machine.

use super::edge::Edge;
use super::tally::{Notes, Progress};
use super::vetting::Vetting;
use crate::assess::{Submission, confirm_aloud};
use crate::exec::{Events, Pool, Runner, Start, Timer};
use crate::search::campaign::{Campaign, Objective, Plan, Trial};
use crate::search::cpython::{LOOKING_FURTHER, is_cpythons_timeout};
use crate::search::draw::{generate, warn_of_repeats};
use crate::search::relations::{Breach, breach};
use crate::search::silence::{answers_go_to_a_file, ensure_answers_are_printed};
use crate::task::{Confirmed, Doubt, Ending, Failure, Layer, Origin, Problem, Standing, Verdict};
use anyhow::Result;
use generators::Size;
use parking_lot::Mutex;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// A search that looks past timeouts ends once it has waited this long for them.
const MOST_LOST_TO_TIMEOUTS: Duration = Duration::from_secs(20);

/// A shallow bug shows on the first so many cases, before a fast start would pay. So they are plain runs.
const PLAIN_CASES: u64 = 8;

/// Undefined behaviour yields to a wrong answer that turns up within this time, or with no clock within so many cases.
const TIME_PAST_UNDEFINED: Duration = Duration::from_secs(5);
/// With no brute only a twin can show one, and those are quick to.
const TIME_WITHOUT_A_BRUTE: Duration = Duration::from_secs(2);
const CASES_PAST_UNDEFINED: u64 = 2000;

/// A hit is a failure that stood up, with the case that first showed it.
pub struct Hit {
    pub confirmed: Confirmed,
    pub origin: Origin,
    /// Its values were drawn at this magnitude, if the brute has met inputs that it cannot afford.
    pub magnitude: Option<u128>,
    pub doubt: Option<Doubt>,
}

impl Hit {
    pub fn of(confirmed: Confirmed, origin: Origin) -> Hit {
        Hit { confirmed, origin, magnitude: None, doubt: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timeouts {
    EndTheSearch,
    /// One under CPython is the result only if no other failure turns up.
    YieldUnderCpython,
    /// One is known already, and the search is for any other failure.
    AreIgnored,
}

pub(super) struct FailureSearch<'a> {
    pub campaign: &'a Campaign<'a>,
    pub timeouts: Timeouts,
    /// A failing input has broken this relation, so all later ones from fed choices must keep it.
    pub breach: Option<Breach>,
    pub vetting: Mutex<Vetting>,
    pub edge: Mutex<Edge>,
    pub lost_to_timeouts: Mutex<Duration>,
    pub has_small_timeouts: AtomicBool,
    progress: &'a mut Progress,
    /// This is the best so far, where the search goes on for a better one.
    hit: Option<Hit>,
    has_stalled: bool,
    /// The best so far is undefined behaviour. It was found at this place, and the search goes on until that is up.
    past_undefined: Option<(u64, Timer)>,
}

/// A case failed while other programs were running.
pub(super) struct Lead {
    pub failure: Failure,
    pub place: u64,
    pub origin: Origin,
    pub is_fed: bool,
}

/// `progress` is kept up to date, also when this ends in an error.
pub fn find_failure(
    submission: Submission,
    pool: &mut Pool,
    plan: &Plan,
    timeouts: Timeouts,
    progress: &mut Progress,
) -> Result<Option<Hit>> {
    let problem = submission.problem;
    warn_of_unrepeatable_generators(problem, pool, plan)?;
    let campaign = &Campaign::new(submission, plan, pool)?;
    let mut search = FailureSearch {
        campaign,
        timeouts,
        breach: None,
        vetting: Mutex::default(),
        edge: Mutex::default(),
        lost_to_timeouts: Mutex::default(),
        has_small_timeouts: AtomicBool::new(false),
        progress,
        hit: None,
        has_stalled: false,
        past_undefined: None,
    };
    pool.events().phase("searching", plan.cases.map(|cases| cases.div_ceil(plan.shard.count)));
    let result = campaign.run(&mut search, pool);
    pool.meanwhile().clear();
    let FailureSearch { vetting, edge, progress, hit, .. } = search;
    progress.count_up_to(u64::MAX);
    progress.course = campaign.course();
    progress.vetting = vetting.into_inner();
    progress.evidence.note_usage(pool.audited_peak(submission.solution));
    warn_of_repeats(&progress.input_hashes, pool.events());
    if hit.is_none() || !pool.is_cancelled() {
        result?;
    }
    if hit.as_ref().is_none_or(|hit| hit.confirmed.failure.rests_on_an_answer()) {
        ensure_answers_are_printed(problem, pool)?;
    }
    match hit {
        None => edge.into_inner().settle(submission, pool, &mut progress.evidence),
        hit => Ok(hit),
    }
}

fn warn_of_unrepeatable_generators(problem: &Problem, pool: &mut Pool, plan: &Plan) -> Result<()> {
    for generator in problem.generators() {
        let twice = [plan.case(Size::Tiny, 0); 2];
        let inputs = pool.map(&twice, |case, runner| generate(problem, generator, &mut runner.fresh(), case))?;
        if inputs[0] != inputs[1] {
            pool.events().warn(&format!(
                "{generator} is not repeatable: one seed gave two different inputs; a failing input is saved all the same"
            ));
        }
    }
    Ok(())
}

impl Objective for FailureSearch<'_> {
    type Notes = Notes;
    type Lead = Lead;

    fn examine(&self, trial: &Trial, runner: &mut Runner, notes: &mut Notes) -> Result<Option<Lead>> {
        let failure = match trial.place() < PLAIN_CASES {
            true => self.failure_on(trial, &mut runner.fresh(), notes)?,
            false => self.failure_on(trial, runner, notes)?,
        };
        Ok(failure.map(|failure| Lead {
            failure,
            place: trial.place(),
            origin: trial.candidate.origin(self.campaign.submission.problem),
            is_fed: trial.candidate.is_fed(),
        }))
    }

    fn take_notes(&mut self, notes: Vec<Notes>, pool: &mut Pool) -> Result<ControlFlow<()>> {
        self.progress.count_up_to(u64::MAX);
        notes.into_iter().for_each(|notes| self.progress.add(notes));
        let problem = self.campaign.submission.problem;
        if answers_go_to_a_file(problem, pool) {
            ensure_answers_are_printed(problem, pool)?;
        }
        Ok(if self.has_lost_too_much() || self.has_searched_past_undefined() { Break(()) } else { Continue(()) })
    }

    fn follow(&mut self, Lead { failure, place, origin, is_fed }: Lead, pool: &mut Pool) -> Result<ControlFlow<()>> {
        let Campaign { submission, plan, .. } = *self.campaign;
        let is_ruled_out = is_fed && !self.keeps_the_relations(&failure.input)
            || self.timeouts == Timeouts::AreIgnored && failure.verdict() == Verdict::TimeLimit;
        if is_ruled_out || !self.is_news(&failure) {
            return Ok(Continue(()));
        }
        let Some(confirmed) = self.confirm(failure, is_fed, pool)? else { return Ok(Continue(())) };
        let magnitude = origin.case().and_then(|case| case.magnitude).filter(|_| self.campaign.has_brute_run_out());
        let hit = Hit { confirmed, origin, magnitude, doubt: None };
        if is_fed && self.breach.is_none() {
            self.breach = match breach(submission.problem, pool, plan.seed, &hit.confirmed.failure.input, None) {
                Err(_) if pool.is_cancelled() => None,
                breach => breach?,
            };
            // A failure without that doubt would be a proof, so the search goes on for one.
            if let Some(breach) = &self.breach {
                self.hit.get_or_insert(Hit { doubt: Some(breach.doubt()), ..hit });
                return Ok(Continue(()));
            }
        }
        if let (Some(checks), Verdict::UndefinedBehaviour) = (plan.checks, hit.confirmed.failure.verdict()) {
            let failure = &hit.confirmed.failure;
            checks.note_undefined();
            hit.origin.case().into_iter().for_each(|case| self.campaign.search_near(&failure.input, case));
            if plan.announces_failures {
                pool.events().found(failure, submission.problem.limits);
            }
            let time =
                if submission.problem.reference().is_some() { TIME_PAST_UNDEFINED } else { TIME_WITHOUT_A_BRUTE };
            self.past_undefined = Some((place, pool.timer(plan.duration.and(Some(time)))));
            self.hit = Some(hit);
            return Ok(Continue(()));
        }
        let yields = self.timeouts == Timeouts::YieldUnderCpython
            && is_cpythons_timeout(submission, pool, &hit.confirmed.failure);
        let hit = self.hit.insert(hit);
        if yields {
            pool.events().found(&hit.confirmed.failure, submission.problem.limits);
            pool.events().warn(LOOKING_FURTHER);
            self.timeouts = Timeouts::AreIgnored;
            return Ok(Continue(()));
        }
        self.progress.count_up_to(place);
        Ok(Break(()))
    }

    fn wants(&self, layer: Layer) -> bool {
        match layer {
            Layer::Slowest => self.timeouts != Timeouts::AreIgnored,
            // Its traced copy would run into the same timeouts, and those are not rationed.
            Layer::Feedback => !self.has_small_timeouts.load(Relaxed),
            _ => true,
        }
    }
}

impl FailureSearch<'_> {
    pub fn has_lost_too_much(&self) -> bool {
        self.timeouts == Timeouts::AreIgnored && *self.lost_to_timeouts.lock() > MOST_LOST_TO_TIMEOUTS
    }

    /// Undefined behaviour names its line, which says more than a crash does.
    pub fn is_news(&self, failure: &Failure) -> bool {
        self.past_undefined.is_none() || failure.verdict() == Verdict::WrongAnswer
    }

    fn has_searched_past_undefined(&self) -> bool {
        self.past_undefined.as_ref().is_some_and(|(place, timer)| match timer.left() {
            Some(left) => left.is_zero(),
            None => self.campaign.course().length >= place + CASES_PAST_UNDEFINED,
        })
    }

    pub fn keeps_the_relations(&self, input: &[u8]) -> bool {
        self.breach.as_ref().is_none_or(|breach| breach.is_kept_by(input))
    }

    /// The machine may stall a run once. A program that stalls again has a rare deadlock.
    fn confirm(&mut self, suspect: Failure, is_fed: bool, pool: &mut Pool) -> Result<Option<Confirmed>> {
        let Campaign { submission: submission @ Submission { problem, .. }, plan, .. } = *self.campaign;
        let check = plan.checks.and_then(|checks| checks.like(&suspect));
        let submission = submission.with(check.as_ref());
        // Whether it is flaky need not be waited for. But a checker, an empty answer or odd choices may yet be to blame.
        let announce = |failure: &Failure, events: &Events| {
            let has_an_empty_answer = failure.answer.as_ref().is_some_and(|answer| answer.trim_ascii().is_empty());
            if plan.announces_failures
                && !is_fed
                && check.is_none()
                && problem.judges().next().is_none()
                && !has_an_empty_answer
            {
                events.found(failure, problem.limits);
            }
        };
        let stalled = (suspect.run.ending == Ending::Stalled).then(|| suspect.clone());
        Ok(match (confirm_aloud(submission, pool, suspect, Start::Resident, &announce)?, stalled) {
            (None, Some(failure)) if std::mem::replace(&mut self.has_stalled, true) => {
                Some(Confirmed { failure, standing: Standing::Flaky })
            }
            (confirmed, _) => confirmed,
        })
    }
}
