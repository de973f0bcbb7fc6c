//! A problem as Competitive Companion sends it, and as cph keeps it in a `.prob` file.

use super::settings::check_file_names;
use crate::exec::Events;
use crate::system::files;
use crate::task::{Io, Test};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const INTERACTIVE: &str =
    "it is interactive, so its samples are no tests; write an interactor, and give it with --interactor";
/// Past these, a parser has misread the page.
const MOST_MILLISECONDS: f64 = 1e9;
const MOST_MIB: f64 = 1e6;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parsed {
    pub name: String,
    pub url: Option<String>,
    pub interactive: Option<bool>,
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    pub tests: Vec<ParsedTest>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub batch: Option<ContestBatch>,
    src_path: Option<PathBuf>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
pub struct ParsedTest {
    pub input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

#[derive(Deserialize)]
pub struct ContestBatch {
    pub id: String,
    pub size: usize,
}

impl ParsedTest {
    /// cph's box for it is empty where the user does not know it. A judge's empty answer is a line break.
    pub fn answer(&self) -> Option<&str> {
        self.output.as_deref().filter(|output| !output.is_empty())
    }
}

impl Parsed {
    pub fn from_json(bytes: Vec<u8>) -> Result<Parsed> {
        let parsed: Parsed = serde_json::from_slice(&files::decoded(bytes))
            .context("it is no problem in Competitive Companion's JSON")?;
        check_file_names(&parsed.io())?;
        Ok(parsed)
    }

    pub fn read(path: &Path) -> Result<Parsed> {
        let parsed = Parsed::from_json(files::read(path)?).with_context(|| path.display().to_string())?;
        ensure!(parsed.interactive != Some(true), "{}: {INTERACTIVE}", path.display());
        Ok(parsed)
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
            .filter(|limit| (1.0..MOST_MILLISECONDS).contains(limit))
            .map(|limit| Duration::from_millis(limit as u64))
    }

    pub fn memory_mib(&self) -> Option<u32> {
        self.memory_limit.filter(|limit| (1.0..MOST_MIB).contains(limit)).map(|limit| limit as u32)
    }

    pub fn io(&self) -> Io {
        let file = |stream: &Option<Stream>| stream.as_ref().filter(|stream| stream.kind == "file")?.file_name.clone();
        let output_file = if self.is_run_by_the_contestant() { None } else { file(&self.output) };
        Io { input_file: file(&self.input), output_file, has_fifos: false }
    }

    /// In Hacker Cup the contestant downloads an input, whose name is only known by a pattern, and uploads the output.
    /// No judge runs the program, so neither file's name binds it.
    fn is_run_by_the_contestant(&self) -> bool {
        self.input.as_ref().is_some_and(|stream| stream.kind == "regex")
    }

    /// cph starts every problem with a test that is all empty.
    fn into_tests(self) -> Vec<Test> {
        let content = |text: &str| files::normalized(text.into()).into();
        let is_filled = |(test, _): &(&ParsedTest, usize)| !test.input.trim().is_empty() || test.answer().is_some();
        let test = |(test, number): (&ParsedTest, usize)| {
            Test::new(format!("cph {number}"), content(&test.input), test.answer().map(content))
        };
        self.tests.iter().zip(1..).filter(is_filled).map(test).collect()
    }
}

/// cph names it `.SOURCE_HASH.prob`, by a hash of a path that changes when the folder is moved.
pub fn cph_file_of(source: &Path) -> Option<PathBuf> {
    let start = format!(".{}_", source.file_name()?.to_str()?);
    let is_its = |name: &String| {
        let hash = name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(".prob"));
        hash.is_some_and(|hash| hash.bytes().all(|c| c.is_ascii_hexdigit()))
    };
    let in_folder =
        |folder: PathBuf| files::names_in(&folder).into_iter().filter(is_its).map(move |name| folder.join(name));
    let here = source.canonicalize().ok();
    let standing = |path: &PathBuf| {
        let parsed = Parsed::read(path).ok();
        let made_for = parsed.as_ref().and_then(|parsed| parsed.src_path.as_ref()?.canonicalize().ok());
        let has_tests = parsed.is_some_and(|parsed| !parsed.into_tests().is_empty());
        (has_tests, made_for == here, path.metadata().and_then(|file| file.modified()).ok())
    };
    [".cph", ""].map(|folder| source.with_file_name(folder)).into_iter().flat_map(in_folder).max_by_key(standing)
}

pub fn cph_tests(path: &Path, events: &Events) -> Result<Vec<Test>> {
    let parsed = Parsed::read(path)?;
    if let Some(checker) = parsed.custom_checker_path.as_ref().filter(|checker| !checker.is_empty()) {
        events.warn(&format!("cph's checker {checker} is not run, since it is not in testlib's manner; see --checker"));
    }
    Ok(parsed.into_tests())
}

pub fn is_a_cph_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "prob")
}
