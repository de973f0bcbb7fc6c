//! What goes into a checked build. The shims lie beside this file.

mod exact;
pub mod sanitizers;
pub mod shifts;

pub use exact::exact_java;
