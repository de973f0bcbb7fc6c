//! A problem's test of its own validators or checker.

use super::subtask::TestFlags;
use super::test_set::Content;

pub struct Example {
    pub name: String,
    pub input: Content,
    /// With them it is about the checker, and without about the validators.
    pub output_and_answer: Option<(Content, Content)>,
    pub is_right: bool,
    pub subtask: Option<usize>,
    /// These take the place of its subtask's.
    pub test_flags: Option<TestFlags>,
}
