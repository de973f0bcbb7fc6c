//! The cases that every edit must pass, with what the solution itself does on them.

use super::RepairJob;
use super::draws::{Draws, Scale, Search};
use super::pace::Pace;
use crate::assess::{Fault, Reference, Submission, perform};
use crate::exec::{Patience, Pool, Request, Runner, Streams, Timer};
use crate::search::copies::Variant;
use crate::search::mutants::fixes::Counts;
use crate::system::files::hash_of;
use crate::system::order::SharedSort;
use crate::task::{Assessment, Content, Limits, Problem, Program, Run, Verdict};
use anyhow::Result;
use parking_lot::Mutex;
use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

const GATHERING: Search = Search { scale: Scale::Small, share: 0.15, draws: 2000 };
/// It ends sooner with these.
const ENOUGH: Counts = Counts { failing: 24, passing: 64 };
/// The saved cases that a reference has to answer get this part of the time.
const SHARE_OF_THE_SAVED: f64 = 0.1;
/// A longer input counts as large.
const LARGE_BYTES: usize = 32 << 10;

/// This is a case that the caller has at hand.
pub struct Known {
    /// The problem is under the flags that hold for it.
    pub problem: Arc<Problem>,
    pub input: Content,
    /// Without one, the reference is asked.
    pub answer: Option<Content>,
    /// The solution has got this on it in that time, if it has been run.
    pub result: Option<(Verdict, Duration)>,
}

#[derive(Clone)]
pub struct Case {
    pub problem: Arc<Problem>,
    pub input: Content,
    pub answer: Option<Content>,
    /// The answer is only what the solution has printed, which an edit is not to change.
    pub is_as_before: bool,
    pub has_failed: bool,
    /// The solution was not waited for on it, so it is not known to pass either.
    pub is_unseen: bool,
    pub is_large: bool,
    /// A right program takes about this long.
    pub cost: Duration,
    pub solutions_time: Duration,
    pub hash: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Right,
    /// It has ended well, and nothing says what is right.
    Unanswered,
    Wrong,
    OutOfTime,
}

/// This is what has become of a case that the solution was run on.
pub enum Met {
    Case(Case),
    /// It has run out of time or memory.
    TooSlow,
    /// Its output has broken the checker, or there was no time to run it.
    Unusable,
}

pub struct Bank {
    /// The first is the failure that is to be mended.
    cases: Vec<Case>,
    /// The solution runs out of time or memory on so many known cases, which no small edit is held to.
    pub too_slow: usize,
    /// These are the hashes of the cases that have refuted an edit which had passed the screen.
    refuting: HashSet<u64>,
    /// All searches for further cases share this.
    pub pace: Arc<Mutex<Pace>>,
    /// The next of them has this number.
    pub searches: Arc<AtomicU64>,
}

fn is_an_overrun(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

impl Ruling {
    fn of_a_failure(verdict: Verdict) -> Ruling {
        match verdict {
            Verdict::TimeLimit => Ruling::OutOfTime,
            _ => Ruling::Wrong,
        }
    }

    pub fn is_a_pass(self) -> bool {
        matches!(self, Ruling::Right | Ruling::Unanswered)
    }
}

impl Case {
    pub fn new(problem: &Arc<Problem>, input: &[u8], answer: Option<&[u8]>) -> Case {
        Case {
            problem: Arc::clone(problem),
            input: Content::Bytes(input.into()),
            answer: answer.map(|answer| Content::Bytes(answer.into())),
            is_as_before: false,
            has_failed: false,
            is_unseen: false,
            is_large: input.len() > LARGE_BYTES,
            cost: Duration::ZERO,
            solutions_time: Duration::ZERO,
            hash: hash_of(input),
        }
    }

    /// A case that the solution was not waited for on has done neither.
    pub fn is_known_to(&self, fail: bool) -> bool {
        self.has_failed == fail && !self.is_unseen
    }

    pub fn load_answer(&self) -> Result<Option<Cow<'_, [u8]>>> {
        self.answer.as_ref().map(Content::load).transpose()
    }

    /// Runs a program on it, and does not judge the output.
    pub fn run(&self, program: &Program, limits: Limits, streams: Streams, runner: &mut Runner) -> Result<Run> {
        let (input, answer) = (self.input.load()?, self.load_answer()?);
        perform(&self.problem, program, runner, Request { streams, ..Request::new(&input, limits) }, answer.as_deref())
    }

    /// Gives `None` if the output has broken the checker.
    pub fn assess(&self, variant: &Variant, time: Duration, runner: &mut Runner) -> Result<Option<Assessment>> {
        let (input, answer) = (self.input.load()?, self.load_answer()?);
        let request = Request { seed: variant.number, ..Request::new(&input, Limits { time, ..self.problem.limits }) };
        let assessment = perform(&self.problem, &variant.program, runner, request, answer.as_deref()).and_then(|run| {
            Submission::new(&self.problem, &variant.program).rule_on(runner, &input, answer.as_deref(), run)
        });
        match assessment {
            Err(error) if error.is::<Fault>() => Ok(None),
            assessment => assessment.map(Some),
        }
    }

    pub fn rule_on(&self, variant: &Variant, time: Duration, runner: &mut Runner) -> Result<Ruling> {
        Ok(match self.assess(variant, time, runner)? {
            Some(Assessment::Compared(_)) if !self.is_as_before => Ruling::Right,
            Some(Assessment::Failed(failure)) => Ruling::of_a_failure(failure.verdict()),
            Some(_) => Ruling::Unanswered,
            None => Ruling::Wrong,
        })
    }

    pub fn with_the_solution(mut self, job: RepairJob, time: Duration, runner: &mut Runner) -> Result<Met> {
        let assessment = match self.assess(&Variant::whole(job.submission.solution), time, runner)? {
            None => return Ok(Met::Unusable),
            Some(assessment) if is_an_overrun(assessment.verdict()) => return Ok(Met::TooSlow),
            Some(assessment) => assessment,
        };
        if let Assessment::Unanswered { run, .. } = &assessment
            && !job.is_judged()
            && self.answer.is_none()
            && !self.is_large
        {
            (self.answer, self.is_as_before) = (Some(Content::Bytes(run.output[..].into())), true);
        }
        Ok(Met::Case(self.with_a_result(assessment.verdict(), assessment.run().cpu)))
    }

    fn with_a_result(self, verdict: Verdict, time: Duration) -> Case {
        Case { has_failed: verdict != Verdict::Accepted, cost: self.cost.max(time), solutions_time: time, ..self }
    }

    /// An answer that only the brute gives may be garbage, which no right edit would print.
    pub fn has_a_sound_answer(&self, runner: &mut Runner) -> Result<bool> {
        match (Reference::of(&self.problem), &self.answer) {
            (Some(reference), Some(answer)) if self.has_failed => {
                reference.is_sound(runner, &self.input.load()?, &answer.load()?)
            }
            _ => Ok(true),
        }
    }
}

impl Bank {
    pub fn gather(job: RepairJob, pool: &mut Pool) -> Result<Bank> {
        let RepairJob { submission, failure, .. } = job;
        let problem = Arc::new(submission.problem.clone());
        let first = Case::new(&problem, &failure.input, failure.answer.as_deref());
        let mut bank = Bank {
            cases: vec![first.with_a_result(failure.verdict(), failure.run.cpu)],
            too_slow: 0,
            refuting: HashSet::new(),
            pace: Arc::default(),
            searches: Arc::new(1.into()),
        };
        let timer = &pool.timer(Some(job.time.mul_f64(SHARE_OF_THE_SAVED)));
        for met in pool.map(job.known, |known, runner| known.meet(job, timer, runner))? {
            match met {
                Met::Case(case) => bank.add(case),
                Met::TooSlow => bank.too_slow += 1,
                Met::Unusable => {}
            }
        }
        let draws = Draws::new(job, &bank);
        let bank = Mutex::new(bank);
        let keep = |case: Case, runner: &mut Runner| -> Result<ControlFlow<()>> {
            let Counts { failing, passing } = bank.lock().counts();
            let (lacks_failing, lacks_passing) = (failing < ENOUGH.failing, passing < ENOUGH.passing);
            let is_wanted = if case.has_failed { lacks_failing } else { lacks_passing };
            if is_wanted && case.has_a_sound_answer(runner)? {
                bank.lock().add(case);
            }
            Ok(if lacks_failing || lacks_passing { Continue(()) } else { Break(()) })
        };
        draws.visit(submission.solution, GATHERING, pool, &keep)?;
        let mut bank = bank.into_inner();
        bank.cases[1..].order_by_key(|case| case.cost);
        Ok(bank)
    }

    pub fn add(&mut self, case: Case) {
        if self.cases.iter().all(|known| known.hash != case.hash) {
            self.cases.push(case);
        }
    }

    pub fn failure(&self) -> &Case {
        &self.cases[0]
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub fn note_refutation(&mut self, hash: u64) {
        self.refuting.insert(hash);
    }

    pub fn refutations(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| self.refuting.contains(&case.hash))
    }

    pub fn hashes(&self) -> HashSet<u64> {
        self.cases.iter().map(|case| case.hash).collect()
    }

    pub fn counts(&self) -> Counts {
        let failing = self.cases.iter().filter(|case| case.has_failed).count();
        Counts { failing, passing: self.cases.len() - failing }
    }

    pub fn compared(&self) -> usize {
        self.cases.iter().filter(|case| case.answer.is_some() && !case.is_as_before).count()
    }
}

impl Known {
    fn meet(&self, job: RepairJob, timer: &Timer, runner: &mut Runner) -> Result<Met> {
        if self.answer.is_none() && timer.is_up() {
            return Ok(Met::Unusable);
        }
        let input = self.input.load()?;
        let asked = match Reference::of(&self.problem).filter(|_| self.answer.is_none()) {
            Some(reference) => reference.sound_answer(runner, &input, Patience::Short)?,
            None => None,
        };
        let case = Case::new(&self.problem, &input, asked.as_deref());
        // A set may be hundreds of megabytes, so its files stay where they are.
        let case = Case { input: self.input.clone(), answer: self.answer.clone().or(case.answer), ..case };
        match self.result {
            Some((verdict, _)) if is_an_overrun(verdict) => Ok(Met::TooSlow),
            Some((verdict, time)) => Ok(Met::Case(case.with_a_result(verdict, time))),
            None => {
                let (limit, patience) = (self.problem.limits.time, job.time_on_a_small_input());
                // A slow sample is not waited for now. An edit that gets as far as its proof must still pass it.
                let unseen = Case { cost: limit, is_unseen: true, ..case.clone() };
                let met = case.with_the_solution(job, patience, runner)?;
                Ok(if matches!(met, Met::TooSlow) && patience < limit { Met::Case(unseen) } else { met })
            }
        }
    }
}
