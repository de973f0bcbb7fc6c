//! The tests that a problem's own set is to have.

use super::program::{Program, Role};
use super::test_set::{Content, TestOverrides};
use crate::system::files;
use anyhow::Result;
use generators::Size;
use std::ops::Range;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Sample {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    /// A warning for whoever uses the answer.
    pub note: Option<String>,
}

/// This is one line of a test plan.
pub struct Planned {
    pub subtask: usize,
    pub source: TestSource,
    pub count: u64,
}

pub enum TestSource {
    /// `family` is an index into the model's families.
    Family {
        family: usize,
        size: Size,
    },
    Generator(Program),
    File(Sample),
    Packaged(Box<PackagedTest>),
    Hardened(Box<HardenedTest>),
}

/// `harden` has added this test. It is read only when the set is made.
pub struct HardenedTest {
    pub name: String,
    pub input: PathBuf,
    pub own: TestOverrides,
}

impl HardenedTest {
    pub fn answer_path(&self) -> PathBuf {
        self.input.with_extension("ans")
    }

    pub fn stored_answer(&self) -> Result<Option<Vec<u8>>> {
        let path = self.answer_path();
        path.is_file().then(|| files::read_normalized(&path)).transpose()
    }
}

/// It is in the set whatever else is, and is read only when the set is made.
#[derive(Clone)]
pub struct PackagedTest {
    pub name: String,
    pub input: PackagedInput,
    /// It stands as it is. Without one, the trusted solution is asked.
    pub answer: Option<Content>,
    /// It is asked in place of the trusted solution.
    pub answerer: Option<Program>,
    /// Its package may have been made for Windows, so CRLF is no fault in it.
    pub may_have_crlf: bool,
    pub own: TestOverrides,
    /// The package gives these SHA-256 hashes for the input, and for the answer.
    pub hashes: [Option<String>; 2],
}

#[derive(Clone)]
pub enum PackagedInput {
    Stored(Content),
    Printed(Program),
    /// As on DMOJ, the generator prints it, and the answer on standard error.
    WithAnswer(Program),
    /// The generator writes it to this file, among others.
    Written {
        generator: Program,
        file: String,
    },
    /// BAPCtools makes it so: by the first seed on which the generator does not fail. It may write the answer too.
    Generated {
        generator: Program,
        seeds: Range<u32>,
    },
    /// The text is the reason.
    Missing(String),
}

impl PackagedInput {
    /// The generator runs just as it is written. With neither, the input is missing for the reason that is given.
    pub fn stored_or_printed(stored: Option<Content>, generator: Option<&Program>, reason: &str) -> PackagedInput {
        match (stored, generator) {
            (Some(content), _) => PackagedInput::Stored(content),
            (None, Some(generator)) => PackagedInput::Printed(generator.in_role(Role::Generator).without_seed()),
            (None, None) => PackagedInput::Missing(reason.into()),
        }
    }
}

impl PackagedTest {
    pub fn new(name: String, input: PackagedInput, answer: Option<Content>) -> PackagedTest {
        PackagedTest {
            name,
            input,
            answer,
            answerer: None,
            may_have_crlf: false,
            own: TestOverrides::default(),
            hashes: [None, None],
        }
    }

    /// Says whether it may get its answer without the trusted solution.
    pub fn may_bring_its_answer(&self) -> bool {
        self.answer.is_some()
            || self.answerer.is_some()
            || matches!(self.input, PackagedInput::Generated { .. } | PackagedInput::WithAnswer(_))
    }

    pub fn in_subtask(self, subtask: usize) -> Planned {
        Planned { subtask, source: TestSource::Packaged(Box::new(self)), count: 1 }
    }
}

impl Planned {
    pub fn generator(&self) -> Option<&Program> {
        match (&self.source, self.packaged().map(|test| &test.input)) {
            (TestSource::Generator(generator), _)
            | (
                _,
                Some(
                    PackagedInput::Printed(generator)
                    | PackagedInput::WithAnswer(generator)
                    | PackagedInput::Written { generator, .. }
                    | PackagedInput::Generated { generator, .. },
                ),
            ) => Some(generator),
            _ => None,
        }
    }

    pub fn packaged(&self) -> Option<&PackagedTest> {
        if let TestSource::Packaged(test) = &self.source { Some(test) } else { None }
    }
}
