//! What lies beside a source and belongs to it: a problem's folder, and tests.

mod names;
mod opened_file;
mod problem;
mod tests_nearby;

pub use names::{is_plain_name, only_source};
pub use opened_file::input_file_hint;
pub use problem::problem_folder;
pub use tests_nearby::{find_tests, samples_beside, tests_around};
