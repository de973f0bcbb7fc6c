//! A failure as it is reported: the smallest form of it that was found, and how that was reached.

use super::attribution::{Attribution, attribution};
use crate::task::{Cause, Check, Confirmed, Doubt, Objection, Origin};
use generators::{Model, count_tokens};
use serde::Serialize;
use std::sync::Arc;

pub struct Finding {
    pub smallest: Confirmed,
    /// This says whether the smallest may be invalid, since only a learnt description vouches for it.
    pub is_only_inferred: bool,
    /// This says why it is no proof against the solution.
    pub doubt: Option<Doubt>,
    /// This may be to blame, rather than the solution's idea.
    pub advice: Option<String>,
    /// A self-check blames this place.
    pub cause: Option<Cause>,
    /// A self-check has this to say of a wrong answer that the brute has shown.
    pub beside: Option<Objection>,
    /// The first failing input came from here.
    pub origin: Origin,
    /// This says whether that was a known killer, and the failure is of the kind that it aims at.
    pub attribution: Attribution,
    /// This is an overrun as it was found: the smallest is near the limit, where a faster judge may let it pass.
    pub original: Option<Confirmed>,
    pub effort: Effort,
    /// This says why it was not shrunk, where it should have been.
    pub obstacle: Option<Obstacle>,
    pub inference: Option<Inference>,
    /// The input was read by this model, which gives pictures and names.
    pub model: Option<Arc<dyn Model>>,
}

pub enum Obstacle {
    NoBudget,
    /// It is a sample, and a part of it may break what was not read in the statement.
    OnlyTheSampleIsValid,
    /// It is flaky or unconfirmed.
    Unsteady,
    /// The interactor makes up each game by itself.
    NoInput,
    /// Nothing says which smaller inputs are valid.
    NoModel,
    /// Nothing gives the answers to smaller inputs.
    NoAnswers,
    Error(anyhow::Error),
}

#[derive(Default)]
pub struct Effort {
    pub runs: u64,
    /// The first is the input as it was found; none if it was not minimized.
    pub steps: Vec<Step>,
    pub out_of_budget: bool,
}

/// This is an input on the way down, and the pass that made it.
pub struct Step {
    pub pass: &'static str,
    pub tokens: usize,
    pub bytes: usize,
}

/// This says how an input was shrunk where no description says what is valid.
pub struct Inference {
    /// This is `None` for a test that the brute cannot afford, so that only its parts are known to fail.
    pub certain: Option<Certain>,
    pub basis: Basis,
    /// The description was learnt from so many of the generator's outputs.
    pub samples: usize,
    /// This is `None` when no description fits.
    pub description: Option<String>,
    pub smaller: Option<Smaller>,
    /// This says what was wrong with a simpler failing input of the generator's, as the rest of a sentence about it.
    pub avoided: Option<String>,
}

/// The inputs of these failures are surely valid.
pub struct Certain {
    pub as_generated: Confirmed,
    pub smallest: Confirmed,
}

/// This says why the certain input is valid.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The generator printed it when it was fed other random choices.
    Choices,
    /// The generator printed it for a seed.
    Seeds,
    /// The user gave it.
    Test,
}

/// This says what the learnt description made of the certain input.
pub struct Smaller {
    pub confirmed: Confirmed,
    pub counts_below_seen: Vec<LowCount>,
    /// This says whether no validator has accepted it.
    pub is_only_inferred: bool,
    /// This says whether it is the finding's smallest.
    pub leads: bool,
}

#[derive(Serialize)]
pub struct LowCount {
    pub name: String,
    pub value: i64,
    pub least_seen: i64,
}

impl Finding {
    pub fn unshrunk(smallest: Confirmed, origin: Origin, model: Option<&Arc<dyn Model>>) -> Finding {
        Finding {
            attribution: attribution(&origin, &smallest.failure, None),
            smallest,
            is_only_inferred: false,
            doubt: None,
            advice: None,
            cause: None,
            beside: None,
            origin,
            original: None,
            effort: Effort::default(),
            obstacle: None,
            inference: None,
            model: model.cloned(),
        }
    }

    /// Gives the self-check that has found it, or explains it.
    pub fn check(&self) -> Option<Check> {
        self.smallest.failure.objection().or(self.beside.as_ref()).map(|objection| objection.check)
    }

    pub fn with_doubt(self, doubt: Option<Doubt>) -> Finding {
        let is_only_inferred = self.is_only_inferred || matches!(doubt, Some(Doubt::PossiblyInvalid { .. }));
        Finding { is_only_inferred, doubt, ..self }
    }
}

impl Inference {
    /// Gives the inference before anything has been learnt.
    pub fn new(certain: Option<Certain>, basis: Basis) -> Inference {
        Inference { certain, basis, samples: 0, description: None, smaller: None, avoided: None }
    }
}

impl Effort {
    /// Adds a search that began where this one ended.
    pub fn go_on_with(&mut self, next: Effort) {
        self.runs += next.runs;
        self.out_of_budget |= next.out_of_budget;
        let known = usize::from(!self.steps.is_empty());
        self.steps.extend(next.steps.into_iter().skip(known));
    }
}

impl Step {
    pub fn new(pass: &'static str, input: &[u8]) -> Step {
        Step { pass, tokens: count_tokens(input), bytes: input.len() }
    }

    pub fn as_found(input: &[u8]) -> Step {
        Step::new("as found", input)
    }
}
