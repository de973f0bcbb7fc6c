//! One input through the validator, the trusted program, the solution and the checker.

mod check;
mod confirm;
mod earned;
mod fault;
mod interact;
mod perform;
mod reference;
mod ruling;
mod second_opinion;
mod soundness;
mod submission;
mod validate;

pub use check::{Outputs, check, check_the_checker};
pub use confirm::{confirm, confirm_aloud};
pub use earned::{checkers_word, earned_by_output, earned_by_run};
pub use fault::{Disagreement, Fault};
pub use interact::{check_dialogue, check_live_dialogue};
pub use perform::perform;
pub use reference::{Reference, Reply};
pub use second_opinion::{brute_confirms, must_agree};
pub use soundness::{Overrun, brute_fault, is_tiny, largest_number, unsoundness};
pub use submission::{Checks, Submission};
pub use validate::{refusal, refusal_by};
