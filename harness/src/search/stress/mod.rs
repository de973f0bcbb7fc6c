//! The search for a failing input. A campaign gives each strategy its turn, and judges its candidates in rounds.

mod campaign;
mod candidate;
mod edge;
mod grid;
mod pace;
mod plan;
mod ration;
mod request;
mod round;
mod schedule;
mod strategies;
mod tally;
mod vetting;

pub use campaign::campaign;
pub use plan::{Plan, Shard};
pub use request::Stress;
pub use round::Hit;
pub use tally::{Progress, Tally};
