//! Runs programs. The layers above see a `Pool` of workers, each with a `Runner`, on a `Machine` that may be a fake.

mod audit;
mod backoff;
mod cost;
mod debugger;
mod events;
mod executor;
#[cfg(test)]
pub mod fake;
mod machine;
mod meanwhile;
mod memo;
mod pool;
mod process;
mod runner;
mod silence;
mod slowness;
mod start_modes;
mod streams;
mod timer;

pub use cost::{Aim, Cell, Cost, CostModel, Costs, InputKind, Observation, Patience};
pub use debugger::{DebugSession, NativeDebugger};
pub use events::{Event, Events, Listener};
pub use executor::{Request, Start};
pub use machine::ThisMachine;
pub use memo::CheckerMemo;
pub use pool::Pool;
pub use process::launcher;
pub use runner::Runner;
pub use silence::Silence;
pub use streams::{Channel, InputPlace, OutputPlace, Streams};
pub use timer::{TimeIsUp, Timer};
