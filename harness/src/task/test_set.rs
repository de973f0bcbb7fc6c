//! Tests with their answers, ready to judge a solution on.

use super::program::Program;
use super::subtask::{SAMPLES, Scoring, Subtask, TestFlags, parts_of};
use crate::system::files;
use anyhow::Result;
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct TestSet {
    pub tests: Vec<Test>,
    pub subtasks: Vec<Subtask>,
    /// This says whether the subtasks are the problem's own, so that a solution's declared verdicts apply.
    pub has_problem_subtasks: bool,
    /// Its manifest gives this time and so many MiB, if it has one.
    pub limits: Option<(Duration, u32)>,
}

#[derive(Clone)]
pub struct Test {
    pub name: String,
    /// 0 for a sample.
    pub subtask: usize,
    pub input: Content,
    /// Without one, the problem's trusted program is asked, if it has one.
    pub answer: Option<Content>,
    pub own: TestOverrides,
}

/// A test differs in these from the others of its subtask.
#[derive(Clone, Default)]
pub struct TestOverrides {
    pub test_flags: Option<TestFlags>,
    /// These count in a subtask that scores each test. Without them, all have equal parts.
    pub points: Option<f64>,
    /// This solution gave a package's test its answer, and nothing has confirmed that.
    pub answered_by: Option<Program>,
}

impl Test {
    /// The test is in no subtask yet.
    pub fn new(name: String, input: Content, answer: Option<Content>) -> Test {
        Test { name, subtask: SAMPLES, input, answer, own: TestOverrides::default() }
    }
}

#[derive(Clone)]
pub enum Content {
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

impl TestSet {
    pub fn total(&self) -> f64 {
        self.subtasks.iter().map(|subtask| subtask.points).sum()
    }

    /// Gives the places of the tests that count for a subtask.
    pub fn members(&self, number: usize) -> Vec<usize> {
        let parts = parts_of(&self.subtasks, number);
        (0..self.tests.len()).filter(|&index| parts.contains(&self.tests[index].subtask)).collect()
    }

    /// Says whether a subtask's other tests can still earn points somewhere after one has failed.
    pub fn scores_each_test_of(&self, number: usize) -> bool {
        let mut by_each = (1..=self.subtasks.len()).filter(|&other| self.subtasks[other - 1].scoring == Scoring::Each);
        by_each.any(|other| parts_of(&self.subtasks, other).contains(&number))
    }

    /// Says what a test can earn for a subtask that has so many members.
    pub fn worth_in(&self, number: usize, members: usize, test: &Test) -> f64 {
        let subtask = &self.subtasks[number - 1];
        match subtask.scoring {
            Scoring::Worst => subtask.points,
            Scoring::Each => test.own.points.unwrap_or(subtask.points / members as f64),
        }
    }

    /// This is false where each test is its own subtask.
    pub fn has_groups(&self) -> bool {
        self.has_problem_subtasks || self.subtasks.len() < self.tests.iter().filter(|test| test.subtask > 0).count()
    }

    /// Says whether a subtask's score is worth a row after this test.
    pub fn ends_a_group(&self, index: usize) -> bool {
        let subtask = self.tests[index].subtask;
        self.has_groups() && subtask > 0 && self.tests.get(index + 1).is_none_or(|next| next.subtask != subtask)
    }
}

/// Does only that: a missing last newline stays missing.
pub fn without_crlf(bytes: &[u8]) -> Vec<u8> {
    let is_kept = |&(at, &byte): &(usize, &u8)| byte != b'\r' || bytes.get(at + 1) != Some(&b'\n');
    bytes.iter().enumerate().filter(is_kept).map(|(_, &byte)| byte).collect()
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Content {
        Content::Bytes(bytes.into())
    }
}

impl Content {
    /// Makes no copy where it is in memory.
    pub fn shared(&self) -> Result<Arc<[u8]>> {
        if let Content::Bytes(bytes) = self { Ok(Arc::clone(bytes)) } else { Ok(self.load()?.into()) }
    }

    /// Leaves its line ends as they are.
    pub fn as_stored(&self) -> Result<Cow<'_, [u8]>> {
        if let Content::File(path) = self { Ok(files::read(path)?.into()) } else { self.load() }
    }

    pub fn load(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Content::File(path) => Cow::Owned(files::read_normalized(path)?),
            Content::Bytes(bytes) => Cow::Borrowed(bytes),
        })
    }
}
