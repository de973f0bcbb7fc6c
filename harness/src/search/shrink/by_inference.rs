//! Takes a certain input further by a learnt description, which may have missed a rule.

use super::by_model::{self, Shrinking};
use crate::assess::Submission;
use crate::exec::Pool;
use crate::search::finding::{Basis, Certain, Finding, Inference, LowCount, Smaller};
use crate::search::learn::{Care, Learnt, from_test_alone, learn};
use crate::task::{Confirmed, Doubt, Origin, Problem, Program};
use anyhow::{Context, Result};
use generators::minimize::Scope;
use generators::{Inferred, Model, Seed, count_tokens};
use std::sync::Arc;

/// Under a learnt description the user's generator says nothing of how rare a failure is; assume this much.
const LEARNT_RARITY: u64 = 250;
/// Past either of these nobody traces a program by hand, and a doubtful input is of more use than a certain one.
const READABLE_TOKENS: usize = 200;
const READABLE_BYTES: usize = 2000;

pub fn go_further(submission: Submission, pool: &mut Pool, finding: &mut Finding, how: Shrinking) -> Result<()> {
    let Some(inference) = &mut finding.inference else { return Ok(()) };
    let Some(Certain { smallest: start, .. }) = &inference.certain else { return Ok(()) };
    let (problem, certain) = (submission.problem, &start.failure.input);
    let leads = problem.has_validator() || !is_readable(certain);
    let (learnt, scope) = match how.scope {
        Scope::AnyInput { seed, rarity, magnitude } => {
            let scope = Scope::AnyInput { seed, rarity: rarity.max(LEARNT_RARITY), magnitude };
            let learnt = learn(problem, pool, seed, if leads { Care::Full } else { Care::Quick }, Some(certain))?;
            // One input says little of the rules, but a validator knows them.
            let goes_by_one = learnt.inferred.is_none() && problem.has_validator();
            (if goes_by_one { from_test_alone(Some(certain)) } else { learnt }, scope)
        }
        scope => (learn_for_test(problem, pool, certain)?, scope),
    };
    inference.samples = learnt.samples;
    let Some(inferred) = learnt.inferred else { return Ok(()) };
    inference.description = Some(inferred.model.summary().into());

    let how = Shrinking { scope, subtask: None, ..how };
    let (mut confirmed, mut effort) = by_model::shrink(submission, pool, &inferred.model, start, how)?;
    // A user's validator may check one rule only. A package's checks them all, so no rule need be guessed.
    let is_vouched_for = problem.validators.iter().any(Program::is_from_a_package);
    if let Some(loose) = inferred.loose.as_ref().filter(|_| is_vouched_for && !effort.out_of_budget) {
        let (further, more_effort) = by_model::shrink(submission, pool, loose, &confirmed, how)?;
        confirmed = further;
        effort.go_on_with(more_effort);
    }
    let input = &confirmed.failure.input;
    // Where the choices have been lowered already, lower digits alone are not worth a doubt.
    let must_be_shorter = !leads && inference.basis == Basis::Choices;
    let is_worth_showing = if must_be_shorter { is_shorter(input, certain) } else { input != certain };
    if is_worth_showing {
        let smaller = Smaller { leads, ..smaller(problem, &inferred, confirmed) };
        if leads {
            (finding.smallest, finding.is_only_inferred) = (smaller.confirmed.clone(), smaller.is_only_inferred);
        }
        inference.smaller = Some(smaller);
    }
    if leads {
        finding.effort.go_on_with(effort);
    }
    finding.model = Some(Arc::new(inferred.model));
    Ok(())
}

/// Cuts down a test that the brute cannot afford. `whole` is its failure, if an answer file shows one.
pub fn find_in_parts(
    submission: Submission,
    pool: &mut Pool,
    test: &[u8],
    whole: Option<Confirmed>,
    origin: Origin,
    how: Shrinking,
) -> Result<Finding> {
    let Learnt { inferred, samples } = learn_for_test(submission.problem, pool, test)?;
    let inferred = inferred.context(
        "the brute cannot afford this test, and no description fits it; give --input, or try --brute-time-limit",
    )?;
    let (confirmed, effort) = by_model::find_in_parts(submission, pool, &inferred.model, test, how)?;
    let smaller = smaller(submission.problem, &inferred, confirmed.clone());
    let is_only_inferred = smaller.is_only_inferred;
    let doubt = (is_only_inferred && whole.is_none()).then(|| {
        let why =
            "it was cut from the test by the inferred rules below; if they are the statement's, give them as --input";
        Doubt::PossiblyInvalid { why: why.into() }
    });
    let inference = Some(Inference {
        certain: whole.map(|whole| Certain { as_generated: whole.clone(), smallest: whole }),
        basis: Basis::Test,
        samples,
        description: Some(inferred.model.summary().into()),
        smaller: Some(smaller),
        avoided: None,
    });
    let model: Arc<dyn Model> = Arc::new(inferred.model);
    Ok(Finding { is_only_inferred, doubt, effort, inference, ..Finding::unshrunk(confirmed, origin, Some(&model)) })
}

/// A judge's test need not look like what the user's generator prints.
fn learn_for_test(problem: &Problem, pool: &mut Pool, test: &[u8]) -> Result<Learnt> {
    let learnt = learn(problem, pool, Seed(0), Care::Full, Some(test))?;
    Ok(if learnt.inferred.is_none() && learnt.samples > 0 { from_test_alone(Some(test)) } else { learnt })
}

fn smaller(problem: &Problem, inferred: &Inferred, confirmed: Confirmed) -> Smaller {
    let low = |(name, value, least): (_, i128, i128)| LowCount { name, value: value as i64, least_seen: least as i64 };
    let counts_below_seen = inferred.counts_below_seen(&confirmed.failure.input).into_iter().map(low).collect();
    // Every candidate has been past the validator, if there is one.
    Smaller { confirmed, counts_below_seen, is_only_inferred: !problem.has_validator(), leads: true }
}

fn is_readable(input: &[u8]) -> bool {
    input.len() <= READABLE_BYTES && count_tokens(input) <= READABLE_TOKENS
}

/// Shorter means by tokens, or else by a good part of the text, as when a word has lost letters.
fn is_shorter(input: &[u8], than: &[u8]) -> bool {
    let characters = |text| generators::tokens(text).map(<[u8]>::len).sum::<usize>();
    count_tokens(input) < count_tokens(than) || 4 * characters(input) <= 3 * characters(than)
}
