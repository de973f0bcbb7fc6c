//! Shrinks where no description says what is valid: first among inputs that are certain, then by inferred rules.

use super::by_choices::{self, ChoicesOutcome};
use super::by_model::Shrinking;
use super::{by_inference, by_seeds};
use crate::assess::Submission;
use crate::exec::Pool;
use crate::search::finding::{Basis, Certain, Effort, Finding, Inference, Step};
use crate::search::relations::Breach;
use crate::task::Confirmed;
use anyhow::Result;
use generators::minimize::Scope;

/// This is the smallest failing input that the generator has printed, or that the user gave.
struct Printed {
    smallest: Confirmed,
    effort: Effort,
    basis: Basis,
    breach: Option<Box<Breach>>,
}

pub fn shrink(submission: Submission, pool: &mut Pool, found: Finding, how: Shrinking) -> Result<Finding> {
    let Printed { smallest, effort, basis, breach } = printed(submission, pool, &found, how)?;
    let doubt = match &breach {
        Some(breach) => (!breach.is_kept_by(&smallest.failure.input)).then(|| breach.doubt()),
        None => found
            .doubt
            .clone()
            .filter(|_| basis != Basis::Choices && smallest.failure.input == found.smallest.failure.input),
    };
    if doubt.is_some() {
        return Ok(Finding { smallest, effort, ..found }.with_doubt(doubt));
    }
    let as_generated = if found.doubt.is_none() { found.smallest.clone() } else { smallest.clone() };
    let certain = Some(Certain { as_generated, smallest: smallest.clone() });
    let inference = Some(Inference { avoided: breach.map(|breach| breach.words()), ..Inference::new(certain, basis) });
    let mut finding = Finding { smallest, effort, inference, doubt: None, is_only_inferred: false, ..found };
    match by_inference::go_further(submission, pool, &mut finding, how) {
        Err(error) if !pool.is_cancelled() => Err(error),
        _ => Ok(finding),
    }
}

fn printed(submission: Submission, pool: &mut Pool, found: &Finding, how: Shrinking) -> Result<Printed> {
    let start = &found.smallest;
    let as_it_is = |basis| {
        let effort = Effort { steps: vec![Step::as_found(&start.failure.input)], ..Effort::default() };
        Printed { smallest: start.clone(), effort, basis, breach: None }
    };
    let Scope::AnyInput { seed, .. } = how.scope else { return Ok(as_it_is(Basis::Test)) };
    Ok(match by_choices::shrink(submission, pool, found, how)? {
        ChoicesOutcome::Shrunk(smallest, effort, breach) => {
            Printed { smallest: *smallest, effort, basis: Basis::Choices, breach }
        }
        ChoicesOutcome::FixedSize => as_it_is(Basis::Seeds),
        ChoicesOutcome::Untraced => {
            let (smallest, effort) = by_seeds::shrink(submission, pool, start, seed, how.budget)?;
            Printed { smallest, effort, basis: Basis::Seeds, breach: None }
        }
    })
}
