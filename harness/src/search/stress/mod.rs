//! The search for an input on which a solution fails.

mod edge;
mod examine;
mod failure;
mod request;
mod tally;
mod vetting;

pub use failure::{Hit, Timeouts, find_failure};
pub use request::Stress;
pub use tally::{Progress, Tally};
