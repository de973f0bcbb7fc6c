//! A failure as it is reported: the smallest form of it that was found, and how that was reached.

use crate::task::{Confirmed, Origin};
use generators::{Model, count_tokens};
use serde::Serialize;
use std::sync::Arc;

pub struct Finding {
    pub smallest: Confirmed,
    /// Of the first failing input.
    pub origin: Origin,
    /// An overrun as it was found: the smallest is near the limit, where a faster judge may let it pass.
    pub original: Option<Confirmed>,
    pub effort: Effort,
    /// Why it was not shrunk, where it should have been.
    pub obstacle: Option<Obstacle>,
    pub inference: Option<Inference>,
    /// What the input was read by, for pictures and names.
    pub model: Option<Arc<dyn Model>>,
}

pub enum Obstacle {
    NoBudget,
    /// It is flaky or unconfirmed.
    Unsteady,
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

/// An input on the way down, and the pass that made it.
pub struct Step {
    pub pass: &'static str,
    pub tokens: usize,
    pub bytes: usize,
}

/// What was assumed in shrinking an input that only a generator vouches for.
pub struct Inference {
    pub samples: usize,
    /// `None` when no description fits.
    pub description: Option<String>,
    pub counts_below_seen: Vec<LowCount>,
    pub as_generated: Confirmed,
    pub within_counts_seen: Option<Confirmed>,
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
            smallest,
            origin,
            original: None,
            effort: Effort::default(),
            obstacle: None,
            inference: None,
            model: model.cloned(),
        }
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
