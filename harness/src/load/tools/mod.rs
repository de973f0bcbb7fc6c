//! What contestants' other tools keep for a source: tests, limits and a tolerance. Each tool has a file here.

mod atcoder_tools;
mod cargo_compete;
mod competitest;
mod cph;

use super::companion::INTERACTIVE;
use crate::exec::Events;
use crate::system::files;
use crate::task::compare::{Comparison, Layout, Margins};
use crate::task::{Checker, Judging, Problem, Test};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;

struct Tool {
    /// `--tests` takes a file with one of these endings.
    endings: &'static [&'static str],
    file_of: fn(source: &Path) -> Option<PathBuf>,
    read: fn(&Path) -> Result<ToolFile>,
}

const TOOLS: [Tool; 4] = [cph::TOOL, competitest::TOOL, cargo_compete::TOOL, atcoder_tools::TOOL];

#[derive(Default)]
pub struct ToolFile {
    pub path: PathBuf,
    pub time_limit: Option<Duration>,
    pub memory_mib: Option<u32>,
    /// This is `None` where the usual comparison will do.
    pub comparison: Option<Comparison>,
    pub is_interactive: bool,
    /// It judges outputs by a script that harness cannot call.
    has_foreign_checker: bool,
    tests: Vec<Test>,
    /// Each is a warning about something that is left out.
    gaps: Vec<String>,
}

pub fn paths_of(source: &Path) -> Vec<PathBuf> {
    TOOLS.iter().filter_map(|tool| (tool.file_of)(source)).collect()
}

pub fn files_of(source: &Path) -> Result<Vec<ToolFile>> {
    TOOLS.iter().filter_map(|tool| Some(tool.open(&(tool.file_of)(source)?))).collect()
}

/// Gives `None` unless the path's ending is that of a tool's file.
pub fn named(path: &Path) -> Result<Option<ToolFile>> {
    let has_its_ending =
        |tool: &&Tool| path.extension().is_some_and(|it| tool.endings.iter().any(|known| it == *known));
    TOOLS.iter().find(has_its_ending).filter(|_| !path.is_dir()).map(|tool| tool.open(path)).transpose()
}

impl Tool {
    fn open(&self, path: &Path) -> Result<ToolFile> {
        let file = (self.read)(path).with_context(|| path.display().to_string())?;
        Ok(ToolFile { path: path.into(), ..file })
    }
}

impl ToolFile {
    pub fn into_tests(self, problem: &Problem, events: &Events) -> Result<Vec<Test>> {
        let path = self.path.display();
        ensure!(!self.is_interactive, "{path}: {INTERACTIVE}");
        let has_no_checker = matches!(problem.judging, Judging::Batch(Checker::Compare(Comparison::LINES)));
        ensure!(
            !(self.has_foreign_checker && has_no_checker),
            "{path} judges outputs by a script of its own, which harness cannot call; give --checker"
        );
        if let Judging::Batch(Checker::Compare(Comparison { margins: Some(Margins { absolute, relative }), .. })) =
            problem.judging
            && self.comparison.is_some()
        {
            events.note(&format!("{path} allows an absolute error of {absolute}, or a relative one of {relative}"));
        }
        self.gaps.iter().for_each(|gap| events.warn(gap));
        Ok(self.tests)
    }
}

/// Numbers may be off by either error. Other words must agree.
fn within(absolute: Option<f64>, relative: Option<f64>) -> Result<Comparison> {
    let [absolute, relative] = [absolute, relative].map(Option::unwrap_or_default);
    ensure!(
        [absolute, relative].iter().all(|error| error.is_finite() && *error >= 0.0),
        "a tolerance must be 0 or more"
    );
    Ok(Comparison { layout: Layout::Tokens, margins: Some(Margins { absolute, relative }), ..Comparison::LINES })
}

fn typed_test(name: String, input: &[u8], answer: Option<&[u8]>) -> Test {
    let content = |text: &[u8]| files::normalized(text.into()).into();
    Test::new(name, content(input), answer.map(content))
}
