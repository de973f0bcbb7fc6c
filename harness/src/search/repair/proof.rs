//! Puts the likeliest edits to the test, each built as the solution is: on the whole bank, and in a search of their own.

use super::bank::{Bank, Case, Ruling};
use super::draws::{Draws, Scale, Search};
use super::strays::{begin_checked_build, strays};
use super::{Outcome, RepairJob};
use crate::exec::{Pool, Runner, TimeIsUp};
use crate::search::copies::{Copies, Variant, complaint};
use crate::search::mutants::fixes::Fix;
use crate::task::Program;
use anyhow::Result;
use parking_lot::Mutex;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// With fewer answers an edit that passes is only a lead. It needs the second number unless so many cases had failed.
const LEAST_CASES: usize = 30;
const AMPLE_CASES: usize = 200;
const AMPLE_FAILED: usize = 10;
/// An edit may be right and yet too slow, on only one of the hardest kinds of input. So these are waited for.
const AMPLE_LARGE: usize = 3;
/// A search ends after this part of the time if it has had ample cases. Else it takes its whole share.
const USUAL_SHARE: f64 = 0.2;
const SMALL: Search = Search { scale: Scale::Small, share: 0.5, draws: 6000 };
/// This one is aimed at the constants of each further edit.
const FOR_ANOTHER: Search = Search { scale: Scale::Small, share: 0.06, draws: 600 };
const LARGE: Search = Search { scale: Scale::Large, share: 2.0, draws: 24 };
/// On a small input an edit gets this long, and so many times what a right program takes.
const TIME_ON_A_SMALL_INPUT: Duration = Duration::from_secs(1);
const TIME_FACTOR: u32 = 20;
/// Few inputs exist where each has been drawn so often.
const REPEATS_OF_ALL: usize = 10;
/// An unchanged copy is run so often on the failing input, unless that takes longer than this.
const RUNS_OF_THE_CONTROL: usize = 4;
const TIME_FOR_THE_CONTROL: Duration = Duration::from_millis(200);

/// An edit has passed these cases.
#[derive(Clone, Copy, Default)]
pub struct Proof {
    pub cases: usize,
    /// The solution fails so many of them.
    pub failed: usize,
    /// On so many it has only ended well, since nothing says what is right.
    pub unanswered: usize,
    /// So many were large, and so many of those had an answer.
    pub large: usize,
    pub large_answered: usize,
    /// These were left out, since the solution is slow on them or runs out of memory.
    pub too_slow: usize,
    pub has_met_every_input: bool,
}

struct Contender {
    source: String,
    variant: Variant,
    is_refuted: AtomicBool,
}

struct Contest<'a> {
    contenders: &'a [Contender],
    proof: Mutex<Proof>,
}

impl Proof {
    pub fn is_only_a_lead(&self) -> bool {
        !(are_enough(self.cases - self.unanswered, self.failed) || self.has_met_every_input && self.unanswered == 0)
    }

    fn is_ample(&self, scale: Scale) -> bool {
        match scale {
            Scale::Small => self.cases >= AMPLE_CASES && self.failed >= AMPLE_FAILED,
            Scale::Large => self.large >= AMPLE_LARGE,
        }
    }
}

pub fn are_enough(compared: usize, failed: usize) -> bool {
    compared >= if failed >= AMPLE_FAILED { LEAST_CASES } else { AMPLE_CASES }
}

/// The cases that refute an edit join the bank.
pub fn prove(job: RepairJob, fixes: &[&Fix], copies: &Copies, bank: &mut Bank, pool: &mut Pool) -> Result<Outcome> {
    if fixes.is_empty() {
        return Ok(Outcome::NotFound);
    }
    let sources: Vec<String> =
        fixes.iter().map(|fix| fix.source(copies.syntax)).chain([copies.syntax.text.clone()]).collect();
    let mut contenders = pool.map(&sources, |source, runner| {
        let program = copies.template.with_text(source);
        let is_refuted = complaint(&program, runner)?.is_some().into();
        Ok(Contender { source: source.clone(), variant: Variant::whole(&program), is_refuted })
    })?;
    let control = contenders.pop().filter(|control| !control.is_refuted.load(Relaxed));
    if !control.map_or(Ok(false), |control| always_fails(&control.variant, bank.failure(), &mut pool.fresh()))? {
        return Ok(Outcome::CannotBeTried);
    }
    let proof = Mutex::new(Proof { too_slow: bank.too_slow, ..Proof::default() });
    let contest = Contest { contenders: &contenders, proof };
    match contest.on_the_bank(job, bank, pool) {
        Err(error) if error.is::<TimeIsUp>() => return Ok(Outcome::Unproven { cases: contest.proof.lock().cases }),
        result => result?,
    }
    let with_its_build = |it: &'_ Contender| begin_checked_build(job, &it.variant.program, pool);
    let checked: Vec<(&Contender, Option<Program>)> = contest.standing().map(|it| (it, with_its_build(it))).collect();
    contest.on_new_cases(job, bank, pool)?;
    for (contender, checked) in checked.iter().filter(|(contender, _)| !contender.is_refuted.load(Relaxed)) {
        if let Some(checked) = checked {
            contender.is_refuted.store(strays(job, checked, bank, pool)?, Relaxed);
        }
    }
    let sources: Vec<String> = contest.standing().map(|contender| contender.source.clone()).collect();
    Ok(if sources.is_empty() { Outcome::NotFound } else { Outcome::Found(sources, *contest.proof.lock()) })
}

/// A failure that comes by chance, or from a sanitizer that a copy lacks, would seem mended by any edit.
fn always_fails(unchanged: &Variant, failure: &Case, runner: &mut Runner) -> Result<bool> {
    let timer = runner.timer(Some(TIME_FOR_THE_CONTROL));
    for _ in (0..RUNS_OF_THE_CONTROL).take_while(|&nth| nth == 0 || !timer.is_up()) {
        if failure.rule_on(unchanged, failure.problem.limits.time, runner)?.is_a_pass() {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Contest<'_> {
    fn standing(&self) -> impl Iterator<Item = &Contender> {
        self.contenders.iter().filter(|contender| !contender.is_refuted.load(Relaxed))
    }

    /// A set of slow tests may take all the time there is.
    fn on_the_bank(&self, job: RepairJob, bank: &mut Bank, pool: &mut Pool) -> Result<()> {
        // A fast start has no part in the one run that the report is about.
        self.hold(bank.failure(), true, &mut pool.fresh())?;
        let (others, timer) = (&bank.cases()[1..], pool.timer(Some(job.time)));
        let refutation = |case: &Case, runner: &mut Runner| Ok(self.hold(case, true, runner)?.then_some(case.hash));
        let hashes = pool.within(&timer, |pool| pool.map(others, refutation))?;
        hashes.into_iter().flatten().for_each(|hash| bank.note_refutation(hash));
        Ok(())
    }

    fn on_new_cases(&self, job: RepairJob, bank: &mut Bank, pool: &mut Pool) -> Result<()> {
        let (draws, bank) = (Draws::new(job, bank), Mutex::new(bank));
        let search = |aimed_at: &Program, search: Search, pool: &mut Pool| {
            let usual = pool.timer(Some(job.time.mul_f64(USUAL_SHARE)));
            draws.visit(aimed_at, search, pool, &|case, runner| {
                if self.hold(&case, false, runner)? {
                    let bank = &mut bank.lock();
                    bank.note_refutation(case.hash);
                    bank.add(case);
                }
                let has_enough = usual.is_up() && self.proof.lock().is_ample(search.scale);
                Ok(if has_enough || self.standing().next().is_none() { Break(()) } else { Continue(()) })
            })
        };
        for (nth, contender) in self.standing().enumerate() {
            search(&contender.variant.program, if nth == 0 { SMALL } else { FOR_ANOTHER }, pool)?;
        }
        if let Some(first) = self.standing().next() {
            search(&first.variant.program, LARGE, pool)?;
        }
        let proof = &mut self.proof.lock();
        proof.too_slow += draws.too_slow.load(Relaxed);
        // A generator may print only a few of the inputs that there are.
        let is_described = job.submission.problem.generators().is_empty();
        proof.has_met_every_input = is_described && draws.repeats.load(Relaxed) >= REPEATS_OF_ALL * proof.cases;
        Ok(())
    }

    /// Says whether the case has refuted any. It counts only if all that are left have passed it.
    fn hold(&self, case: &Case, is_known_to_be_sound: bool, runner: &mut Runner) -> Result<bool> {
        let limit = case.problem.limits.time;
        let is_quick = !case.is_large && !case.has_failed;
        let limit = if is_quick { limit.min(TIME_ON_A_SMALL_INPUT + TIME_FACTOR * case.cost) } else { limit };
        let (mut has_refuted, mut is_answered) = (false, true);
        for contender in self.standing() {
            match case.rule_on(&contender.variant, limit, runner)? {
                Ruling::Right => {}
                Ruling::Unanswered => is_answered = false,
                // The solution is as near the limit, so this says nothing of the edit.
                Ruling::OutOfTime if !case.has_failed && case.solutions_time > limit / 2 => {
                    self.proof.lock().too_slow += 1;
                    return Ok(has_refuted);
                }
                // A timeout does not rest on the answer.
                ruling if ruling == Ruling::OutOfTime || is_known_to_be_sound || case.has_a_sound_answer(runner)? => {
                    contender.is_refuted.store(true, Relaxed);
                    has_refuted = true;
                }
                _ => return Ok(has_refuted),
            }
        }
        let proof = &mut self.proof.lock();
        proof.cases += 1;
        proof.failed += usize::from(case.has_failed);
        proof.unanswered += usize::from(!is_answered);
        proof.large += usize::from(case.is_large);
        proof.large_answered += usize::from(case.is_large && is_answered);
        Ok(has_refuted)
    }
}
