//! Puts the likeliest edits to the test, each built as the solution is: on the whole bank, and in a search of their own.

use super::bank::{Bank, Case, Ruling};
use super::draws::{Draws, Scale};
use super::{Outcome, RepairJob};
use crate::exec::{Pool, Runner};
use crate::search::copies::{Copies, Variant, complaint};
use crate::search::mutants::fixes::Fix;
use anyhow::Result;
use parking_lot::Mutex;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// With fewer answers than the first, an edit that passes is only a lead. So it is with fewer than the second, unless so
/// many of its cases had failed.
const ENOUGH_CASES: [usize; 2] = [30, 200];
const ENOUGH_FAILED: usize = 10;
/// The search of small inputs takes the first part of the time. It takes up to the second where failures are rare.
const SHARE_OF_THE_SMALL: [f64; 2] = [0.2, 0.5];
const SHARE_OF_THE_LARGE: f64 = 0.15;
const MOST_DRAWS: [u64; 2] = [6000, 24];
/// On a small input an edit gets this long, and so many times what a right program takes.
const TIME_ON_A_SMALL_INPUT: Duration = Duration::from_secs(1);
const TIME_FACTOR: u32 = 20;
/// Few inputs exist where each has been drawn so often.
const REPEATS_OF_ALL: usize = 10;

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

    fn is_ample(&self) -> bool {
        self.cases >= ENOUGH_CASES[1] && self.failed >= ENOUGH_FAILED
    }
}

pub fn are_enough(compared: usize, failed: usize) -> bool {
    compared >= ENOUGH_CASES[usize::from(failed < ENOUGH_FAILED)]
}

/// The cases that refute an edit join the bank.
pub fn prove(
    job: RepairJob,
    fixes: &[&Fix],
    copies: &Copies,
    bank: &mut Bank,
    round: u64,
    pool: &mut Pool,
) -> Result<Outcome> {
    let contenders = &pool.map(fixes, |fix, runner| {
        let source = fix.source(copies.syntax);
        let program = copies.template.with_text(&source);
        let is_refuted = complaint(&program, runner)?.is_some().into();
        Ok(Contender { source, variant: Variant::whole(&program), is_refuted })
    })?;
    let contest = Contest { contenders, proof: Mutex::new(Proof { too_slow: bank.too_slow, ..Proof::default() }) };
    let (failure, others) = bank.cases().split_at(1);
    // A fast start has no part in the one run that the report is about.
    contest.hold(&failure[0], true, &mut pool.fresh())?;
    let has_refuted = pool.map(others, |case, runner| contest.hold(case, true, runner))?;
    let refutations: Vec<u64> = others.iter().zip(has_refuted).filter(|(_, has)| *has).map(|(it, _)| it.hash).collect();
    refutations.into_iter().for_each(|hash| bank.note_refutation(hash));
    let (draws, bank) = (Draws::new(job, bank), Mutex::new(bank));
    let usual = pool.timer(Some(job.time.mul_f64(SHARE_OF_THE_SMALL[0])));
    let visit = |case: Case, runner: &mut Runner| -> Result<ControlFlow<()>> {
        let is_large = case.is_large;
        if contest.hold(&case, false, runner)? {
            let bank = &mut bank.lock();
            bank.note_refutation(case.hash);
            bank.add(case);
        }
        let has_enough = !is_large && usual.is_up() && contest.proof.lock().is_ample();
        Ok(if has_enough || contest.standing().next().is_none() { Break(()) } else { Continue(()) })
    };
    let searches = [(Scale::Small, SHARE_OF_THE_SMALL[1]), (Scale::Large, SHARE_OF_THE_LARGE)];
    for ((scale, share), cases) in searches.into_iter().zip(MOST_DRAWS) {
        let Some(first) = contest.standing().next() else { break };
        draws.visit(&first.variant.program, scale, round + 1, (job.time.mul_f64(share), cases), pool, &visit)?;
    }
    let sources: Vec<String> = contest.standing().map(|contender| contender.source.clone()).collect();
    let mut proof = *contest.proof.lock();
    proof.too_slow += draws.too_slow.load(Relaxed);
    proof.has_met_every_input = draws.repeats.load(Relaxed) >= REPEATS_OF_ALL * proof.cases;
    Ok(if sources.is_empty() { Outcome::NotFound } else { Outcome::Found(sources, proof) })
}

impl Contest<'_> {
    fn standing(&self) -> impl Iterator<Item = &Contender> {
        self.contenders.iter().filter(|contender| !contender.is_refuted.load(Relaxed))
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
                Ruling::Overrun if !case.has_failed && case.cost > limit / 2 => {
                    self.proof.lock().too_slow += 1;
                    return Ok(has_refuted);
                }
                _ if is_known_to_be_sound || case.has_a_sound_answer(runner)? => {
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
