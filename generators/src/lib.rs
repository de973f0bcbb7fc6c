//! All that `harness` knows about inputs: how to read, validate, write, draw and minimize them.
//!
//! This crate is pure: no processes, files or terminal. It exists to serve `cp-harness`, which pins its exact
//! version, and is not an interface for other programs.
#![doc(hidden)]

mod case;
pub mod choices;
mod editable;
mod family;
mod infer;
mod killers;
mod language;
pub mod minimize;
mod model;
mod number_theory;
pub mod problems;
mod random;
mod scanner;
mod shapes;
mod size_hints;
mod sort;
pub mod steer;
mod writer;

pub use case::{Case, Seed, Size};
pub use editable::EditableInput;
pub use family::{Family, Harm, Runtime, Threat};
pub use infer::{Inferred, MOST_SAMPLED_TOKENS, infer};
pub use language::{DRAWS_VERSION, Described, DescriptionError, Packed, Part, Tests, syntax};
pub use model::{
    Bound, Count, CrossCheck, Definition, DrawError, Graph, Mistake, Model, PlannedDraws, Prefixes, Rules, Spread,
    TokenName, Volume,
};
pub use scanner::{InputError, count_tokens, tokens};
pub use size_hints::SizeHints;

/// Finds the known name that a mistyped one most likely meant.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let scored = known.into_iter().map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name));
    scored.filter(|(score, _)| *score > 0.78).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
