//! Reads tests as users have them. Whatever is left out, or is not as its manifest says, gets a warning.

use super::archive::{self, Listing};
use super::manifest::{self, Manifest};
use super::test_names::{self, Pair};
use crate::exec::Events;
use crate::system::files;
use crate::task::{Content, MIB, Problem, Test, TestSet};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A warning names so many files, and counts the rest.
const NAMED_FILES: usize = 8;

type Files = BTreeMap<String, Content>;

pub fn read(path: &Path, problem: &Problem, events: &dyn Events) -> Result<TestSet> {
    let read = || {
        let Listing { mut files, unreadable } = archive::open(path)?;
        warn_of(events, "cannot be read, and not run", &unreadable);
        match own_manifest(&mut files, events)? {
            Some((prefix, manifest)) => by_manifest(files, &prefix, manifest, problem, events),
            None => by_names(&files, problem, events),
        }
    };
    read().with_context(|| format!("cannot read the tests in {}", path.display()))
}

/// An answer's file, and its content.
pub struct AnswerFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Says that another file could be the answer too, and differs.
    pub note: Option<String>,
}

/// The answer that lies beside a single input.
pub fn answer_beside(input: &Path) -> Result<Option<AnswerFile>> {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    let stem = input.file_stem().unwrap_or_default().to_string_lossy();
    let mut wanted = test_names::answer_names(&name);
    wanted.extend(["ans", "out"].map(|ending| format!("{}.{ending}", stem.to_ascii_lowercase())));
    let beside: Vec<_> = std::fs::read_dir(Path::new(".").join(input).with_file_name(""))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name())
        .collect();
    let named = |wanted: &String| {
        beside
            .iter()
            .filter(|other| other.eq_ignore_ascii_case(wanted) && **other != *name)
            .max_by_key(|other| other.to_string_lossy().starts_with(&*stem))
    };
    let mut paths =
        wanted.iter().filter_map(named).map(|name| input.with_file_name(name)).filter(|path| path.is_file());
    let Some(path) = paths.next() else { return Ok(None) };
    let read = |path: &Path| files::read(path).map(files::normalized);
    let bytes = read(&path)?;
    let other = paths.find(|other| read(other).is_ok_and(|other| other != bytes));
    Ok(Some(AnswerFile { note: other.map(|other| two_answers(path.display(), other.display())), path, bytes }))
}

fn two_answers(used: impl std::fmt::Display, other: impl std::fmt::Display) -> String {
    format!("{used} and {other} differ; {used} is taken as the answer")
}

fn warn_of(events: &dyn Events, what: &str, names: &[String]) {
    let (named, rest) = names.split_at(names.len().min(NAMED_FILES));
    let more = if rest.is_empty() { String::new() } else { format!(", and {} more", rest.len()) };
    if !named.is_empty() {
        events.warn(&format!("{what}: {}{more}", named.join(", ")));
    }
}

/// The outermost manifest, and its folder.
fn own_manifest(files: &mut Files, events: &dyn Events) -> Result<Option<(String, Manifest)>> {
    let manifests = files.keys().filter(|name| name.rsplit('/').next() == Some(manifest::FILE_NAME));
    let Some(name) = manifests.min_by_key(|name| name.len()).cloned() else { return Ok(None) };
    let bytes = files[&name].load()?.into_owned();
    files.remove(&name);
    if Manifest::is_foreign(&bytes) {
        events.warn(&format!("{name} is not a manifest that harness wrote, so the tests are found by their names"));
        return Ok(None);
    }
    let manifest = Manifest::parse(bytes, Path::new(&name))?;
    Ok(Some((name[..name.len() - manifest::FILE_NAME.len()].into(), manifest)))
}

fn by_manifest(
    mut files: Files,
    prefix: &str,
    manifest: Manifest,
    problem: &Problem,
    events: &dyn Events,
) -> Result<TestSet> {
    ensure!(
        problem.built_in_name().is_none_or(|name| manifest.problem == name),
        "they are the tests of `{}`, not of `{}`",
        manifest.problem,
        problem.key
    );
    let mut changed = Vec::new();
    let mut content = |name: &String, kind| -> Result<Content> {
        let content = files.get(&format!("{prefix}{name}"));
        let content = content.with_context(|| format!("the {kind} {name} is in the manifest, but missing"))?;
        if manifest.files.get(name) != Some(&files::sha256(&content.load()?)) {
            changed.push(name.clone());
        }
        Ok(content.clone())
    };
    let mut tests = Vec::new();
    for entry in &manifest.tests {
        let (input, answer) = (content(&entry.input, "input")?, content(&entry.answer, "answer")?);
        tests.push(Test { name: entry.name.clone(), subtask: entry.subtask, input, answer });
    }
    warn_of(events, "changed since the manifest was written", &changed);
    if let Some(empty) = (1..=manifest.subtasks.len()).find(|&subtask| tests.iter().all(|test| test.subtask != subtask))
    {
        bail!("the manifest lists no tests for subtask {empty}");
    }
    let listed = manifest.tests.iter().flat_map(|test| [&test.input, &test.answer]).chain(manifest.files.keys());
    listed.for_each(|name| _ = files.remove(&format!("{prefix}{name}")));
    // Tests that the user added count like samples: for the verdict, and for no points.
    tests.extend(pairs(&files, events)?);
    ensure!(!tests.is_empty(), "the manifest lists no tests");
    let (seconds, mib) = (manifest.time_limit, manifest.memory_limit);
    if seconds < problem.limits.time.as_secs_f64() || mib < problem.limits.memory / MIB {
        events.warn(&format!(
            "the set was made for tighter limits than these; give --time-limit {seconds} --memory-limit {mib}"
        ));
    }
    let points: Vec<f64> = manifest.subtasks.iter().map(|subtask| subtask.points.into()).collect();
    Ok(TestSet { tests, has_problem_subtasks: points.len() == problem.subtasks.len(), points })
}

/// Names carry no points, so each test, or each COCI group, gets an equal share.
fn by_names(files: &Files, problem: &Problem, events: &dyn Events) -> Result<TestSet> {
    let mut tests = pairs(files, events)?;
    if tests.is_empty() {
        let what = if files.is_empty() { "it is empty" } else { "no file is named like a test" };
        bail!("{what}; there are no tests such as 1.in with 1.out, task.in.1a with task.out.1a, or 01 with 01.a");
    }
    let mut groups: Vec<String> = Vec::new();
    for test in &mut tests {
        if let Some(group) = test_names::group(&test.name) {
            groups.extend((groups.last().map(String::as_str) != Some(group)).then(|| group.to_string()));
            test.subtask = groups.len();
        }
    }
    let total: u32 = problem.subtasks.iter().map(|subtask| subtask.points).sum();
    Ok(TestSet {
        tests,
        points: vec![f64::from(total) / groups.len() as f64; groups.len()],
        has_problem_subtasks: false,
    })
}

fn pairs(files: &Files, events: &dyn Events) -> Result<Vec<Test>> {
    let pairing = test_names::pair(files.keys().map(String::as_str));
    if let Some(name) = pairing.inputs_without_answer.first() {
        bail!("the input {name} has no answer; expected {}", test_names::answer_names(name).join(" or "));
    }
    warn_of(events, "not part of any test, and not run", &pairing.left_over);
    let mut tests = Vec::new();
    for Pair { input, answer, passed_over } in pairing.tests {
        for other in passed_over {
            if files[&other].load()? != files[&answer].load()? {
                events.warn(&two_answers(&answer, other));
            }
        }
        tests.push(Test { input: files[&input].clone(), answer: files[&answer].clone(), name: input, subtask: 0 });
    }
    Ok(tests)
}
