//! The cases that every edit must pass, with what the solution itself does on them.

use super::RepairJob;
use super::draws::{Draws, Scale};
use super::pace::Pace;
use crate::assess::{Fault, Reference, Submission, perform};
use crate::exec::{Patience, Pool, Request, Runner};
use crate::search::copies::Variant;
use crate::search::variety::hash_of;
use crate::system::order::SharedSort;
use crate::task::{Assessment, Content, Limits, Problem, Verdict};
use anyhow::Result;
use parking_lot::Mutex;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::time::Duration;

/// Gathering takes this part of the time. It ends sooner with so many failing and passing cases, or after so many draws.
const SHARE: f64 = 0.15;
const ENOUGH: [usize; 2] = [24, 64];
const MOST_DRAWS: u64 = 2000;
/// A longer input counts as large.
pub const LARGE_BYTES: usize = 32 << 10;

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

pub struct Case {
    pub problem: Arc<Problem>,
    pub input: Content,
    pub answer: Option<Content>,
    /// The answer is only what the solution has printed, which an edit is not to change.
    pub is_as_before: bool,
    pub has_failed: bool,
    pub is_large: bool,
    /// A right program takes about this long.
    pub cost: Duration,
    pub hash: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Right,
    /// It has ended well, and nothing says what is right.
    Unanswered,
    Wrong,
    /// It has run out of time or memory.
    Overrun,
}

pub struct Bank {
    /// The first is the failure that is to be mended.
    cases: Vec<Arc<Case>>,
    /// The solution runs out of time or memory on so many known cases, which no small edit is held to.
    pub too_slow: usize,
    /// These are the hashes of the cases that have refuted an edit which had passed the screen.
    refuting: HashSet<u64>,
    /// All searches for further cases share this.
    pub pace: Arc<Mutex<Pace>>,
}

impl Ruling {
    pub fn of(verdict: Verdict) -> Ruling {
        match verdict {
            Verdict::Accepted => Ruling::Right,
            Verdict::TimeLimit | Verdict::MemoryLimit => Ruling::Overrun,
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
            is_large: input.len() > LARGE_BYTES,
            cost: Duration::ZERO,
            hash: hash_of(input),
        }
    }

    /// Gives `None` if the output has broken the checker.
    pub fn assess(&self, variant: &Variant, time: Duration, runner: &mut Runner) -> Result<Option<Assessment>> {
        let (input, answer) = (self.input.load()?, self.answer.as_ref().map(Content::load).transpose()?);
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
            Some(Assessment::Failed(failure)) => Ruling::of(failure.verdict()),
            Some(_) => Ruling::Unanswered,
            None => Ruling::Wrong,
        })
    }

    /// Runs the solution on it. `None` says that it has run out of time or memory.
    pub fn with_the_solution(mut self, job: RepairJob, time: Duration, runner: &mut Runner) -> Result<Option<Case>> {
        let assessment = self.assess(&Variant::whole(job.submission.solution), time, runner)?;
        let Some(assessment) = assessment.filter(|it| Ruling::of(it.verdict()) != Ruling::Overrun) else {
            return Ok(None);
        };
        if let Assessment::Unanswered { run, .. } = &assessment
            && !job.is_judged()
            && self.answer.is_none()
            && !self.is_large
        {
            (self.answer, self.is_as_before) = (Some(Content::Bytes(run.output[..].into())), true);
        }
        let cost = self.cost.max(assessment.run().cpu);
        Ok(Some(Case { has_failed: assessment.verdict() != Verdict::Accepted, cost, ..self }))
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
        let first = Case {
            has_failed: true,
            cost: failure.run.cpu,
            ..Case::new(&problem, &failure.input, failure.answer.as_deref())
        };
        let mut bank =
            Bank { cases: vec![Arc::new(first)], too_slow: 0, refuting: HashSet::new(), pace: Arc::default() };
        for case in pool.map(job.known, |known, runner| known.case(job, runner))? {
            match case {
                Some(case) if case.hash == bank.cases[0].hash => {}
                Some(case) => bank.add(case),
                None => bank.too_slow += 1,
            }
        }
        let draws = Draws::new(job, &bank);
        let bank = Mutex::new(bank);
        let keep = |case: Case, runner: &mut Runner| -> Result<ControlFlow<()>> {
            let counts = bank.lock().counts();
            let kind = usize::from(!case.has_failed);
            if counts[kind] < ENOUGH[kind] && case.has_a_sound_answer(runner)? {
                bank.lock().add(case);
            }
            Ok(if counts[0] >= ENOUGH[0] && counts[1] >= ENOUGH[1] { Break(()) } else { Continue(()) })
        };
        draws.visit(submission.solution, Scale::Small, 0, (job.time.mul_f64(SHARE), MOST_DRAWS), pool, &keep)?;
        let mut bank = bank.into_inner();
        bank.cases[1..].order_by_key(|case| case.cost);
        Ok(bank)
    }

    pub fn add(&mut self, case: Case) {
        if self.cases.iter().all(|known| known.hash != case.hash) {
            self.cases.push(Arc::new(case));
        }
    }

    pub fn cases(&self) -> &[Arc<Case>] {
        &self.cases
    }

    pub fn note_refutation(&mut self, hash: u64) {
        self.refuting.insert(hash);
    }

    pub fn refutations(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().map(|case| &**case).filter(|case| self.refuting.contains(&case.hash))
    }

    pub fn hashes(&self) -> HashSet<u64> {
        self.cases.iter().map(|case| case.hash).collect()
    }

    /// Gives the numbers of failing and of passing cases.
    pub fn counts(&self) -> [usize; 2] {
        [true, false].map(|has_failed| self.cases.iter().filter(|case| case.has_failed == has_failed).count())
    }

    pub fn compared(&self) -> usize {
        self.cases.iter().filter(|case| case.answer.is_some() && !case.is_as_before).count()
    }
}

impl Known {
    /// Gives `None` if the solution is too slow for it.
    fn case(&self, job: RepairJob, runner: &mut Runner) -> Result<Option<Case>> {
        let input = self.input.load()?;
        let asked = match Reference::of(&self.problem).filter(|_| self.answer.is_none()) {
            Some(reference) => reference.sound_answer(runner, &input, Patience::Short)?,
            None => None,
        };
        let case = Case::new(&self.problem, &input, asked.as_deref());
        // A set may be hundreds of megabytes, so its files stay where they are.
        let case = Case { input: self.input.clone(), answer: self.answer.clone().or(case.answer), ..case };
        match self.result {
            Some((verdict, _)) if Ruling::of(verdict) == Ruling::Overrun => Ok(None),
            Some((verdict, cost)) => Ok(Some(Case { has_failed: verdict != Verdict::Accepted, cost, ..case })),
            None => case.with_the_solution(job, self.problem.limits.time, runner),
        }
    }
}
