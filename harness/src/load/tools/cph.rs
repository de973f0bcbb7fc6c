//! cph, for VS Code, keeps a problem as Competitive Companion has sent it.

use super::{Tool, ToolFile, typed_test};
use crate::load::companion::{Parsed, ParsedTest};
use crate::system::files;
use crate::task::Test;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub const TOOL: Tool = Tool { endings: &["prob"], file_of, read };

/// cph names it `.SOURCE_HASH.prob`, by a hash of a path that changes when the folder is moved.
fn file_of(source: &Path) -> Option<PathBuf> {
    let start = format!(".{}_", source.file_name()?.to_str()?);
    let is_its = |name: &String| {
        let hash = name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(".prob"));
        hash.is_some_and(|hash| hash.bytes().all(|c| c.is_ascii_hexdigit()))
    };
    let in_folder =
        |folder: PathBuf| files::names_in(&folder).into_iter().filter(is_its).map(move |name| folder.join(name));
    let here = source.canonicalize().ok();
    let standing = |path: &PathBuf| {
        let parsed = parse(path).ok();
        let made_for = parsed.as_ref().and_then(|parsed| parsed.src_path.as_ref()?.canonicalize().ok());
        let has_tests = parsed.is_some_and(|parsed| !tests(&parsed).is_empty());
        (has_tests, made_for == here, path.metadata().and_then(|file| file.modified()).ok())
    };
    [".cph", ""].map(|folder| source.with_file_name(folder)).into_iter().flat_map(in_folder).max_by_key(standing)
}

fn parse(path: &Path) -> Result<Parsed> {
    Parsed::from_json(files::read(path)?)
}

fn read(path: &Path) -> Result<ToolFile> {
    let parsed = parse(path)?;
    let checker = parsed.custom_checker_path.iter().filter(|checker| !checker.is_empty());
    let gap =
        |checker| format!("cph's checker {checker} is not run, since it is not in testlib's manner; see --checker");
    Ok(ToolFile {
        time_limit: parsed.time_limit(),
        memory_mib: parsed.memory_mib(),
        is_interactive: parsed.interactive == Some(true),
        tests: tests(&parsed),
        gaps: checker.map(gap).collect(),
        ..ToolFile::default()
    })
}

/// cph starts every problem with a test that is all empty.
fn tests(parsed: &Parsed) -> Vec<Test> {
    let is_filled = |(test, _): &(&ParsedTest, usize)| !test.input.trim().is_empty() || test.answer().is_some();
    let test = |(test, number): (&ParsedTest, usize)| {
        typed_test(format!("cph {number}"), test.input.as_bytes(), test.answer().map(str::as_bytes))
    };
    parsed.tests.iter().zip(1..).filter(is_filled).map(test).collect()
}
