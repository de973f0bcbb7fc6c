//! cargo-compete keeps the tests of `src/bin/a.rs` in the project's `testcases/a.yml`.

use super::{Tool, ToolFile, typed_test, within};
use crate::build::cargo_project_folder;
use crate::system::files;
use crate::task::compare::{Comparison, Layout};
use crate::task::{Content, Test};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const TOOL: Tool = Tool { endings: &["yml", "yaml"], file_of, read };

#[derive(Deserialize)]
struct Suite {
    #[serde(rename = "type")]
    kind: SuiteKind,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matching: Option<Match>,
    #[serde(default)]
    cases: Vec<Case>,
    #[serde(default)]
    extend: Vec<Extension>,
}

#[derive(Deserialize, PartialEq)]
enum SuiteKind {
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Deserialize, PartialEq)]
enum Match {
    Exact,
    Lines,
    SplitWhitespace,
    Float { absolute_error: Option<f64>, relative_error: Option<f64> },
    Checker { cmd: String },
}

#[derive(Deserialize)]
struct Case {
    name: Option<String>,
    #[serde(rename = "in")]
    input: String,
    out: Option<String>,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matching: Option<Match>,
}

/// Names further tests. Those of the kind `Text` are in files, whose paths fit two patterns.
#[derive(Deserialize)]
struct Extension {
    #[serde(rename = "type")]
    kind: ExtensionKind,
    #[serde(default)]
    path: PathBuf,
    #[serde(rename = "in", default)]
    inputs: String,
    #[serde(rename = "out", default)]
    answers: String,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matching: Option<Match>,
}

#[derive(Deserialize)]
enum ExtensionKind {
    Text,
    SystemTestCases,
}

/// A second solution in another language gets them too.
fn file_of(source: &Path) -> Option<PathBuf> {
    let path = cargo_project_folder(source)?.join("testcases").join(source.file_name()?).with_extension("yml");
    let here = std::env::current_dir().ok()?;
    path.is_file().then(|| path.strip_prefix(here).unwrap_or(&path).into())
}

fn read(path: &Path) -> Result<ToolFile> {
    let suite: Suite = serde_saphyr::from_str(&files::read_text(path)?)
        .map_err(|error| anyhow!("it is no test suite of cargo-compete's: {error}"))?;
    let time_limit = duration(suite.timelimit.as_deref())?;
    let of_cases = suite.cases.iter().map(|case| (&case.timelimit, &case.matching));
    for (own_limit, own_match) in of_cases.chain(suite.extend.iter().map(|it| (&it.timelimit, &it.matching))) {
        let has_the_limit = own_limit.is_none() || duration(own_limit.as_deref())? == time_limit;
        ensure!(
            has_the_limit && (own_match.is_none() || *own_match == suite.matching),
            "a case has a `timelimit` or a `match` of its own, and harness judges all cases alike"
        );
    }
    let mut file = ToolFile {
        time_limit,
        comparison: match suite.matching {
            Some(Match::Exact) => Some(Comparison::EXACT),
            Some(Match::SplitWhitespace) => Some(Comparison { layout: Layout::Tokens, ..Comparison::LINES }),
            Some(Match::Float { absolute_error, relative_error }) => Some(within(absolute_error, relative_error)?),
            Some(Match::Lines | Match::Checker { .. }) | None => None,
        },
        is_interactive: suite.kind == SuiteKind::Interactive,
        has_foreign_checker: matches!(suite.matching, Some(Match::Checker { .. })),
        ..ToolFile::default()
    };
    for (case, number) in suite.cases.into_iter().zip(1..) {
        let name = case.name.unwrap_or_else(|| format!("case {number}"));
        file.tests.push(typed_test(name, case.input.as_bytes(), case.out.as_deref().map(str::as_bytes)));
    }
    for extension in &suite.extend {
        match extension.kind {
            ExtensionKind::Text => file.tests.extend(in_files(extension, path)?),
            ExtensionKind::SystemTestCases => {
                file.gaps.push("cargo-compete's system tests are not run; give their folder to --tests".into())
            }
        }
    }
    Ok(file)
}

fn duration(text: Option<&str>) -> Result<Option<Duration>> {
    let Some(text) = text else { return Ok(None) };
    let limit =
        humantime::parse_duration(text).ok().with_context(|| format!("`{text}` is no time limit such as 2s"))?;
    crate::load::settings::time_limit(limit.as_secs_f64()).map(Some)
}

/// An input and its answer have the same name but for the ending.
fn in_files(extension: &Extension, suite: &Path) -> Result<Vec<Test>> {
    let folder: PathBuf = suite.with_file_name("").join(&extension.path).components().collect();
    let mut answers = by_name(&folder, &extension.answers)?;
    let test = |(name, input): (String, PathBuf)| {
        Test::new(input.display().to_string(), Content::File(input), answers.remove(&name).map(Content::File))
    };
    let tests = by_name(&folder, &extension.inputs)?.into_iter().map(test).collect();
    if let Some(answer) = answers.values().next() {
        bail!("{} has no input", answer.display());
    }
    Ok(tests)
}

/// The pattern is as in a `.gitignore`: one with no slash fits at any depth.
fn by_name(folder: &Path, pattern: &str) -> Result<BTreeMap<String, PathBuf>> {
    let anchored = if pattern.contains('/') { pattern.trim_start_matches('/').into() } else { format!("**/{pattern}") };
    let anchored = glob::Pattern::new(&anchored).with_context(|| format!("`{pattern}` is no pattern of paths"))?;
    let options = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    let fits = |path: &PathBuf| path.strip_prefix(folder).is_ok_and(|path| anchored.matches_path_with(path, options));
    let mut found = BTreeMap::new();
    for path in files::under(folder).into_iter().filter(fits) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(other) = found.insert(name, path.clone()) {
            bail!("{} and {} are the same test", other.display(), path.display());
        }
    }
    Ok(found)
}
