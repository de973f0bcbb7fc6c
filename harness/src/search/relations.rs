//! A generator may keep a rule only by luck, as when eight values below 10^18 always differ. Fed other choices, it
//! prints inputs that break the rule, and those are only possibly valid.

use super::learn::{Care, Learnt, learn};
use crate::exec::Pool;
use crate::task::{Doubt, Problem};
use anyhow::Result;
use generators::{Inferred, Seed};

/// All of a generator's real outputs keep this relation, and an input does not.
pub struct Breach {
    inferred: Inferred,
    /// So many outputs were looked at.
    samples: usize,
    how: String,
}

/// `valid` is an input that is known to be so.
pub fn breach(
    problem: &Problem,
    pool: &mut Pool,
    seed: Seed,
    input: &[u8],
    valid: Option<&[u8]>,
) -> Result<Option<Breach>> {
    // A description or a validator says what the rules are.
    if problem.model().is_some() || problem.has_validator() || valid == Some(input) {
        return Ok(None);
    }
    let mut found = None;
    for care in [Care::Quick, Care::Thorough] {
        let Learnt { inferred: Some(inferred), samples } = learn(problem, pool, seed, care, valid)? else { break };
        let Some(how) = inferred.broken_relation(input) else { return Ok(None) };
        found = Some(Breach { inferred, samples, how });
    }
    Ok(found)
}

impl Breach {
    pub fn is_kept_by(&self, input: &[u8]) -> bool {
        self.inferred.broken_relation(input).is_none()
    }

    /// Gives the rest of a sentence about the input.
    pub fn words(&self) -> String {
        format!("breaks a rule that all {} sampled outputs of the generator keep ({})", self.samples, self.how)
    }

    pub fn doubt(&self) -> Doubt {
        let why = format!(
            "it {}; if the statement allows it, make the generator draw the like, and if not, give a --validator",
            self.words()
        );
        Doubt::PossiblyInvalid { why }
    }
}
