//! From a user's huge failing test to the point where right turns wrong, and on to a small case of the same bug.

use super::Bench;
use super::confirm::Confirmed;
use super::finding::{Finding, Minimizing, Step};
use super::oracle::symptom;
use super::trial::{Failure, Judged};
use crate::exec::Pool;
use crate::task::Verdict;
use anyhow::{Context, Result};
use generators::{Prefixes, count_tokens};

pub enum Bisected {
    Passes { compared: bool },
    Fails(Box<Culprit>),
}

pub struct Culprit {
    /// The failure on the whole test, unless the brute could not afford that.
    pub whole: Option<Failure>,
    pub turn: Option<Turn>,
    pub finding: Finding,
}

/// The test cut after `at` units fails, and cut after `right` it does not. They are neighbours unless the search
/// was interrupted.
pub struct Turn {
    pub unit: String,
    pub right: usize,
    pub at: usize,
    pub of: usize,
    pub failure: Failure,
}

impl Bench<'_> {
    pub fn bisect(&self, pool: &mut Pool, input: &[u8], origin: String, how: Minimizing) -> Result<Bisected> {
        self.events.phase("running the test", None);
        let whole = match self.try_input(&mut pool.fresh(), input)? {
            Judged::Failed(failure) => self.confirm(pool, *failure)?,
            Judged::Unanswered(_) if self.reference.is_some() => {
                return self.bisect_unanswered(pool, input, origin, how);
            }
            _ => None,
        };
        let Some(whole) = whole else { return Ok(Bisected::Passes { compared: self.reference.is_some() }) };
        let steady = !whole.flaky && whole.failure.verdict != Verdict::TimeLimit;
        let prefixes = self.problem.model().filter(|_| steady).and_then(|model| model.prefixes(input));
        let (turn, runs) = prefixes.map(|prefixes| self.find_turn(pool, &prefixes, &whole.failure)).unzip();
        let start = Confirmed {
            failure: turn.as_ref().map_or(&whole.failure, |turn| &turn.failure).clone(),
            flaky: whole.flaky,
        };
        let mut finding = self.settle(pool, start, origin, how)?;
        finding.effort.runs += runs.unwrap_or(0);
        if let Some(first) = finding.effort.steps.first_mut().filter(|first| first.bytes < input.len()) {
            first.pass = "cut where it turns wrong";
            finding.effort.steps.insert(0, Step { pass: "as found", tokens: count_tokens(input), bytes: input.len() });
        }
        Ok(Bisected::Fails(Box::new(Culprit { whole: Some(whole.failure), turn, finding })))
    }

    fn bisect_unanswered(&self, pool: &mut Pool, input: &[u8], origin: String, how: Minimizing) -> Result<Bisected> {
        let model =
            self.problem.model().cloned().context("the brute cannot afford this test; try --brute-time-limit")?;
        self.events.warn("the brute cannot afford the whole test; looking for a failure in parts of it");
        let (best, effort) = self.shrink(pool, &*model, input, None, how)?;
        let saved = self.save(how.corpus, &best, &origin, true)?;
        let finding = Finding {
            failure: best.failure,
            flaky: best.flaky,
            origin,
            saved,
            effort,
            inference: None,
            model: Some(model),
        };
        Ok(Bisected::Fails(Box::new(Culprit { whole: None, turn: None, finding })))
    }

    fn find_turn(&self, pool: &mut Pool, prefixes: &Prefixes, whole: &Failure) -> (Turn, u64) {
        self.events.phase("halving", None);
        let (mut right, mut wrong, mut failure, mut runs) = (0, prefixes.count, whole.clone(), 0);
        // Where each query has one answer, the first wrong one says where to look.
        let one_each = whole.answer.as_deref().is_some_and(|answer| count_tokens(answer) == prefixes.count);
        let mut guesses =
            whole.wrong_token().filter(|_| one_each).into_iter().flat_map(|token| {
                [token + 1, token].into_iter().chain((0..7).map(move |leap| token + (2 << (3 * leap))))
            });
        while wrong > right + 1 {
            let cut = guesses.find(|guess| (right + 1..wrong).contains(guess)).unwrap_or(right.midpoint(wrong));
            let is_valid =
                |input: &Vec<u8>| matches!(super::draw::refusal(self.problem, &mut pool.solo(), input), Ok(None));
            let tried = (prefixes.cut)(cut)
                .filter(is_valid)
                .and_then(|input| self.try_input(&mut pool.solo(), &input).ok()?.failure());
            match tried.filter(|tried| tried.is_like(whole) && symptom(tried) == symptom(whole)) {
                Some(tried) => (wrong, failure) = (cut, tried),
                None if crate::system::interrupt::happened() => break,
                None => right = cut,
            }
            runs += 1;
            self.events.step();
            self.events.status(&format!("between {right} and {wrong}"));
        }
        (Turn { unit: prefixes.unit.clone(), right, at: wrong, of: prefixes.count, failure }, runs)
    }
}
