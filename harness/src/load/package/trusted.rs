//! Which of a package's right solutions gives the answers.

use super::root::ending;
use crate::task::{Program, Role};

/// The quickest come first, and those that more machines can build.
const ENDINGS: [&str; 10] = ["cpp", "cc", "cxx", "c++", "c", "rs", "py", "java", "go", "kt"];

pub fn best<'a>(right: impl Iterator<Item = &'a Program>) -> Option<Program> {
    let rank =
        |program: &&Program| ENDINGS.iter().position(|known| *known == ending(&program.name)).unwrap_or(ENDINGS.len());
    right.min_by_key(rank).map(|program| program.in_role(Role::Trusted))
}
