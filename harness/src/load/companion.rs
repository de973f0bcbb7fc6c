//! A problem as Competitive Companion sends it, and as cph keeps it in a `.prob` file.

use super::settings::check_file_names;
use crate::system::files;
use crate::task::Io;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::PathBuf;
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
    /// This is the judge, and perhaps ` - ` and the contest.
    pub group: Option<String>,
    pub url: Option<String>,
    pub interactive: Option<bool>,
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    pub tests: Vec<ParsedTest>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub batch: Option<ContestBatch>,
    pub src_path: Option<PathBuf>,
    pub custom_checker_path: Option<String>,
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
}
