//! Tests with their answers, ready to judge a solution on.

use crate::system::files;
use anyhow::Result;
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

pub struct TestSet {
    pub tests: Vec<Test>,
    /// Of each subtask; it is earned by passing all its tests.
    pub points: Vec<f64>,
    /// Whether the subtasks are the problem's own, so that a solution's declared verdicts apply.
    pub has_problem_subtasks: bool,
}

pub struct Test {
    pub name: String,
    /// 0 for a sample.
    pub subtask: usize,
    pub input: Content,
    /// Without one, the problem's trusted program is asked, if it has one.
    pub answer: Option<Content>,
}

#[derive(Clone)]
pub enum Content {
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

impl TestSet {
    /// Not where each test is its own subtask.
    pub fn has_groups(&self) -> bool {
        self.has_problem_subtasks || self.points.len() < self.tests.iter().filter(|test| test.subtask > 0).count()
    }

    /// Whether a subtask's score is worth a row after this test.
    pub fn ends_a_group(&self, index: usize) -> bool {
        let subtask = self.tests[index].subtask;
        self.has_groups() && subtask > 0 && self.tests.get(index + 1).is_none_or(|next| next.subtask != subtask)
    }
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Content {
        Content::Bytes(bytes.into())
    }
}

impl Content {
    pub fn load(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Content::File(path) => Cow::Owned(files::normalized(files::read(path)?)),
            Content::Bytes(bytes) => Cow::Borrowed(bytes),
        })
    }
}
