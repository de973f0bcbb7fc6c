//! Shrinks where no description says what is valid: first among inputs that are certain, then by inferred rules.

use super::by_model::{Shrinking, beginning_at};
use super::{by_choices, by_inference, by_seeds};
use crate::assess::Submission;
use crate::exec::Pool;
use crate::search::finding::{Basis, Certain, Effort, Finding, Inference};
use crate::search::relations::Breach;
use crate::task::Confirmed;
use anyhow::Result;
use generators::minimize::Scope;

/// This is the smallest failing input that the generator has printed, or that the user gave.
pub struct Vouched {
    pub smallest: Confirmed,
    pub effort: Effort,
    pub basis: Basis,
    /// The breach is what a smaller failing input broke, or else what this one does.
    pub breach: Option<Breach>,
}

impl Vouched {
    pub fn as_found(found: &Confirmed, basis: Basis) -> Vouched {
        Vouched { smallest: found.clone(), effort: beginning_at(&found.failure.input), basis, breach: None }
    }
}

pub fn shrink(submission: Submission, pool: &mut Pool, found: Finding, how: Shrinking) -> Result<Finding> {
    let Vouched { smallest, effort, basis, breach } = vouched(submission, pool, &found, how)?;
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

fn vouched(submission: Submission, pool: &mut Pool, found: &Finding, how: Shrinking) -> Result<Vouched> {
    let Scope::AnyInput { seed, .. } = how.scope else { return Ok(Vouched::as_found(&found.smallest, Basis::Test)) };
    if let Some(vouched) = by_choices::shrink(submission, pool, found, how)? {
        return Ok(vouched);
    }
    let (smallest, effort) = by_seeds::shrink(submission, pool, &found.smallest, seed, how.budget)?;
    Ok(Vouched { smallest, effort, basis: Basis::Seeds, breach: None })
}
