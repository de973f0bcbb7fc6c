//! Reads tests as users have them. Whatever is left out, or is not as its manifest says, gets a warning.

use super::answer_file::{answer_beside, two_answers};
use super::archive::{self, Listing};
use super::manifest::{self, Manifest};
use super::settings::{size_limit, time_limit};
use super::spec::check_subtasks;
use super::test_names::{self, Pair};
use super::tools;
use crate::exec::Events;
use crate::system::files;
use crate::task::{Answers, Content, Problem, Subtask, Test, TestOverrides, TestSet};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::Path;

/// A warning names so many files, and counts the rest.
const NAMED_FILES: usize = 8;

pub(super) type Files = BTreeMap<String, Content>;

pub fn read(path: &Path, problem: &Problem, events: &Events) -> Result<TestSet> {
    let read = || {
        if let Some(file) = tools::named(path)? {
            let tests = file.into_tests(problem, events)?;
            ensure!(!tests.is_empty(), "it has none");
            return Ok(equal_shares(tests, problem));
        }
        if !path.is_dir() && !archive::is_zip(path) {
            return Ok(equal_shares(vec![single(path, events)?], problem));
        }
        let Listing { mut files, unreadable } = archive::open(path)?;
        warn_of(events, "cannot be read, and not run", &unreadable);
        match own_manifest(&mut files, events)? {
            Some((prefix, manifest)) => by_manifest(files, &prefix, manifest, problem, events),
            None => by_names(&files, problem, events),
        }
    };
    read().with_context(|| format!("cannot read the tests in {}", path.display()))
}

/// Reads one input, with the answer beside it if there is one.
fn single(path: &Path, events: &Events) -> Result<Test> {
    ensure!(
        test_names::may_be_a_test(&path.to_string_lossy()),
        "a file with this ending is no input, and no list of tests that harness reads"
    );
    let answer = answer_beside(path)?;
    answer.iter().flat_map(|file| &file.note).for_each(|note| events.warn(note));
    // A pipe can be read only once.
    let input =
        if path.is_file() { Content::File(path.into()) } else { files::normalized(files::read_input(path)?).into() };
    Ok(Test::new(path.display().to_string(), input, answer.map(|file| file.bytes.into())))
}

pub(super) fn warn_of(events: &Events, what: &str, names: &[String]) {
    if let Some(names) = listed(names, NAMED_FILES) {
        events.warn(&format!("{what}: {names}"));
    }
}

/// Names the first few, and counts the rest. Gives `None` if there are none.
pub(super) fn listed(names: &[String], most: usize) -> Option<String> {
    let (named, rest) = names.split_at(names.len().min(most));
    let more = if rest.is_empty() { String::new() } else { format!(", and {} more", rest.len()) };
    (!named.is_empty()).then(|| named.join(", ") + &more)
}

/// Gives the outermost manifest, and its folder.
fn own_manifest(files: &mut Files, events: &Events) -> Result<Option<(String, Manifest)>> {
    let manifests = files.keys().filter(|name| files::last_part(name) == manifest::FILE_NAME);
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
    events: &Events,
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
        let own = TestOverrides { points: entry.points, ..TestOverrides::default() };
        tests.push(Test { name: entry.name.clone(), subtask: entry.subtask, input, answer: Some(answer), own });
    }
    warn_of(events, "changed since the manifest was written", &changed);
    let listed = manifest.tests.iter().flat_map(|test| [&test.input, &test.answer]).chain(manifest.files.keys());
    listed.for_each(|name| _ = files.remove(&format!("{prefix}{name}")));
    // Tests that the user added count like samples: for the verdict, and for no points.
    tests.extend(pairs(&files, events)?);
    ensure!(!tests.is_empty(), "the manifest lists no tests");
    size_limit(manifest.memory_limit as f64)?;
    let limits = Some((time_limit(manifest.time_limit)?, u32::try_from(manifest.memory_limit)?));
    let mut subtasks: Vec<Subtask> = manifest.subtasks.into_iter().map(Subtask::from).collect();
    check_subtasks(&subtasks)?;
    let has_problem_subtasks = subtasks.len() == problem.suite.subtasks.len();
    for (index, subtask) in subtasks.iter_mut().enumerate() {
        subtask.test_flags =
            if has_problem_subtasks { &problem.suite.subtasks[index].test_flags } else { &problem.test_flags }.clone();
    }
    let set = TestSet { tests, subtasks, has_problem_subtasks, limits };
    if let Some(empty) = (1..=set.subtasks.len()).find(|&number| set.members(number).is_empty()) {
        bail!("the manifest lists no tests for subtask {empty}");
    }
    Ok(set)
}

fn by_names(files: &Files, problem: &Problem, events: &Events) -> Result<TestSet> {
    let tests = pairs(files, events)?;
    if tests.is_empty() {
        let what = if files.is_empty() { "it is empty" } else { "no file is named like a test" };
        bail!("{what}; there are no tests such as 1.in with 1.out, in1.txt with ans1.txt, or in/x with out/x");
    }
    Ok(equal_shares(tests, problem))
}

/// Names carry no points, so each test that can be judged, or each COCI group, gets an equal share.
pub(super) fn equal_shares(mut tests: Vec<Test>, problem: &Problem) -> TestSet {
    let mut groups: Vec<String> = Vec::new();
    let needs_no_answer_file = !matches!(problem.answers, Answers::CheckerAlone | Answers::None);
    for test in tests.iter_mut().filter(|test| test.answer.is_some() || needs_no_answer_file) {
        if let Some(group) = test_names::group(&test.name) {
            groups.extend((groups.last().map(String::as_str) != Some(group)).then(|| group.to_string()));
            test.subtask = groups.len();
        }
    }
    let total: f64 = problem.suite.subtasks.iter().map(|subtask| subtask.points).sum();
    let share = Subtask { test_flags: problem.test_flags.clone(), ..Subtask::worth(total / groups.len() as f64) };
    TestSet { tests, subtasks: vec![share; groups.len()], has_problem_subtasks: false, limits: None }
}

fn pairs(files: &Files, events: &Events) -> Result<Vec<Test>> {
    let pairing = test_names::pair(files.keys().map(String::as_str));
    warn_of(events, "not part of any test, and not run", &pairing.left_over);
    pairing.tests.into_iter().map(|pair| test_of(pair, files, events)).collect()
}

pub(super) fn test_of(Pair { input, answers }: Pair, files: &Files, events: &Events) -> Result<Test> {
    for other in answers.iter().skip(1) {
        if files[other].load()? != files[&answers[0]].load()? {
            events.warn(&two_answers(&answers[0], other));
        }
    }
    let content = files[&input].clone();
    Ok(Test::new(input, content, answers.first().map(|answer| files[answer].clone())))
}
