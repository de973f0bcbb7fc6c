//! What is left to do with a finding once it is minimized.

use super::inspection::{self, Found, Inspection};
use super::{Selection, SelfChecks, cause};
use crate::assess::{Reference, confirm};
use crate::exec::{Patience, Pool, Start};
use crate::search::finding::Finding;
use crate::task::{Assessment, Check, Confirmed, Doubt, Failure, Verdict};
use anyhow::Result;
use std::time::Duration;

/// The failure may be an honest timeout, which its checked build is not waited out on.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(2);

impl<'a> SelfChecks<'a> {
    /// Gives a minimized finding its cause and the brute's word. `None` withdraws it: its check has been dismissed since.
    fn settle(&'a self, mut finding: Finding, pool: &mut Pool) -> Result<Option<Finding>> {
        let failure = &finding.smallest.failure;
        if failure.verdict() == Verdict::Difference && finding.doubt.is_none() {
            finding.doubt = Some(Doubt::NobodyIsTrusted);
        }
        match self.explain(&mut finding, pool) {
            Err(_) if pool.is_cancelled() => Ok(Some(finding)),
            stands => Ok(stands?.then_some(finding)),
        }
    }

    fn explain(&'a self, finding: &mut Finding, pool: &mut Pool) -> Result<bool> {
        if let Some(wrong) = self.wrong_answer_on(&finding.smallest.failure, pool)? {
            finding.smallest = wrong;
        }
        let failure = &finding.smallest.failure;
        let Some(selection) = self.like(failure).or_else(|| self.that_may_explain(failure)) else { return Ok(true) };
        pool.events().phase("looking for the cause", None);
        let found = Inspection::of(selection, &mut pool.fresh(), &failure.input, &failure.run).first_objection()?;
        let found = found.filter(|found| failure.objection().is_some() || found.explains(failure, self.submission));
        finding.cause = match (&found, failure.objection()) {
            (Some(found), _) => cause::of_found(self, found, failure, pool)?,
            // A checked build needs no trial, and a random program need not stray again.
            (None, Some(objection)) if objection.check == Check::CheckedBuild => {
                cause::of_undefined(self, objection, pool)
            }
            (None, objection) => return Ok(objection.is_none()),
        };
        if found.as_ref().is_some_and(|found| self.may_be_a_cap(found, failure)) && finding.doubt.is_none() {
            finding.doubt = Some(Doubt::MayBeACap);
        }
        finding.beside = found.filter(|_| failure.objection().is_none()).map(|found| found.objection);
        Ok(true)
    }

    /// Gives the checks that may know the reason for a plain failure. It does not wait for their first builds.
    fn that_may_explain(&'a self, failure: &Failure) -> Option<Selection<'a>> {
        let ledger = self.ledger.lock();
        let all = self.thorough();
        match failure.verdict() {
            Verdict::WrongAnswer if ledger.has_objected => Some(all),
            _ if ledger.cases.contains_key(&Check::CheckedBuild) => {
                Some(Selection { only: Some(Check::CheckedBuild), most_time: Some(TIME_TO_EXPLAIN), ..all })
            }
            _ => None,
        }
    }

    /// A statement may ask for -1 above some number, which looks just like an infinity that is too small. Its samples would
    /// show that.
    fn may_be_a_cap(&self, found: &Found, failure: &Failure) -> bool {
        let token = failure.difference().map(|difference| &failure.run.output[difference.in_output.clone()]);
        let says_none = token.is_some_and(|token| token == b"-1" || !token.iter().any(u8::is_ascii_digit));
        found.objection.check == Check::LargerInfinity
            && failure.objection().is_some()
            && says_none
            && self.samples.is_empty()
    }

    /// Undefined behaviour yields to a wrong answer, and the brute may well afford the minimized input.
    fn wrong_answer_on(&self, failure: &Failure, pool: &mut Pool) -> Result<Option<Confirmed>> {
        let (submission, runner) = (self.submission, &mut pool.fresh());
        let Some(brute) =
            Reference::of(submission.problem).filter(|_| failure.verdict() == Verdict::UndefinedBehaviour)
        else {
            return Ok(None);
        };
        // A brute with arrays for small inputs may stop reading at their end, which no check sees.
        if brute.has_unknown_reach() && failure.input.len() > inspection::SHORT_INPUT {
            return Ok(None);
        }
        let answer = inspection::answer_if_any(brute, runner, &failure.input, Patience::Full)?;
        let ruling = submission.rule_on(runner, &failure.input, answer.as_deref(), failure.run.clone());
        let wrong = inspection::unless_at_fault(ruling)?.and_then(Assessment::failure);
        wrong.map_or(Ok(None), |wrong| confirm(submission, pool, wrong, Start::Fresh))
    }
}

/// Any finding stands where there are no checks.
pub fn settled<'a>(checks: Option<&'a SelfChecks<'a>>, finding: Finding, pool: &mut Pool) -> Result<Option<Finding>> {
    match checks {
        Some(checks) => checks.settle(finding, pool),
        None => Ok(Some(finding)),
    }
}
