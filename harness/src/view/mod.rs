//! The terminal, JSON and HTML views of what a search found, as text. Whatever a program printed stays text in all.

mod alternatives;
pub mod answers;
pub mod dialogue;
mod diff;
pub mod doubts;
pub mod evidence;
pub mod explanation;
pub mod first_word;
pub mod hardening;
pub mod html;
pub mod json;
mod near_miss;
pub mod patch;
mod place;
pub mod profile;
pub mod remarks;
pub mod report;
pub mod scores;
mod self_checks;
mod sentence;
pub mod shown;
pub mod statement;
mod style;
pub mod summary;
mod svg;
pub mod terminal;
pub mod text;
pub mod timing;
pub mod validity;

pub use style::{BAD, FAINT, GOOD, HEADING, NOTICE, section};
