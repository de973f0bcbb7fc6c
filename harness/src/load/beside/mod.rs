//! What lies beside a source and belongs to it: a problem's folder, and tests.

mod names;
mod problem;
mod tests_nearby;

pub use problem::problem_folder;
pub use tests_nearby::find_tests;
