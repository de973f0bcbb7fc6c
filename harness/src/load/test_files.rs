//! Reads tests from a folder or a zip archive, as users have them.

use super::manifest::{self, Manifest};
use super::test_names;
use crate::system::files;
use crate::task::{Content, Problem, Test, TestSet};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

const MOST_FILES: usize = 100_000;

pub fn read(path: &Path, problem: &Problem) -> Result<TestSet> {
    let read = || {
        let mut contents = if path.is_dir() { in_folder(path)? } else { in_archive(path)? };
        let manifest = contents
            .keys()
            .filter(|name| name.rsplit('/').next() == Some(manifest::FILE_NAME))
            .min_by_key(|name| name.len())
            .cloned();
        let ours = manifest.and_then(|name| {
            let parsed = contents[&name].load().and_then(|bytes| Manifest::parse(bytes.into_owned(), Path::new(&name)));
            Some((name.strip_suffix(manifest::FILE_NAME)?.to_string(), parsed.ok()?))
        });
        match ours {
            Some((prefix, manifest)) => by_manifest(&mut contents, &prefix, manifest, problem),
            None => by_names(contents, problem),
        }
    };
    read().with_context(|| format!("cannot read the tests in {}", path.display()))
}

/// What archivers and editors leave behind.
fn is_litter(name: &str) -> bool {
    name.split('/').any(|part| part == "__MACOSX" || part.starts_with('.') && part != ".")
}

pub fn list_folder(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    let is_shown = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy());
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            names.push(entry.path().strip_prefix(folder)?.to_string_lossy().into_owned());
        }
        ensure!(names.len() <= MOST_FILES, "it holds over {MOST_FILES} files");
    }
    Ok(names)
}

fn in_folder(folder: &Path) -> Result<BTreeMap<String, Content>> {
    Ok(list_folder(folder)?.into_iter().map(|name| (name.clone(), Content::File(folder.join(name)))).collect())
}

/// Unpacks into memory, so no name in the archive can reach the disk.
fn in_archive(path: &Path) -> Result<BTreeMap<String, Content>> {
    const TOO_LARGE: &str = "it unpacks to over the limit of 1 GiB; unpack it, and give the folder";
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(path)?).context("it is neither a folder nor a zip archive")?;
    ensure!(archive.len() <= MOST_FILES, "it holds over {MOST_FILES} files");
    let declared: Result<Vec<u64>, _> =
        (0..archive.len()).map(|index| archive.by_index_raw(index).map(|file| file.size())).collect();
    ensure!(declared?.into_iter().fold(0, u64::saturating_add) <= files::MAX_BYTES, TOO_LARGE);
    let mut contents = BTreeMap::new();
    for index in 0..archive.len() {
        let file = archive.by_index(index)?;
        let (name, size) = (file.name().replace('\\', "/"), file.size());
        if file.is_file() && !is_litter(&name) {
            let bytes = files::read_all(file.take(size + 1), size).with_context(|| format!("cannot unpack {name}"))?;
            ensure!(
                bytes.len() as u64 <= size,
                "{name} unpacks to more than the archive says, which may be past the limit of 1 GiB"
            );
            contents.insert(name, Content::Bytes(files::normalized(bytes)));
        }
    }
    Ok(contents)
}

fn by_manifest(
    contents: &mut BTreeMap<String, Content>,
    prefix: &str,
    manifest: Manifest,
    problem: &Problem,
) -> Result<TestSet> {
    ensure!(
        problem.built_in_name().is_none_or(|name| manifest.problem == name),
        "they are the tests of `{}`, not of `{}`",
        manifest.problem,
        problem.key
    );
    let mut take = |name: &str, kind| {
        contents
            .remove(&format!("{prefix}{name}"))
            .with_context(|| format!("the {kind} {name} is in the manifest, but missing"))
    };
    let test = |entry: manifest::TestEntry| {
        Ok(Test {
            input: take(&entry.input, "input")?,
            answer: take(&entry.answer, "answer")?,
            name: entry.name,
            subtask: entry.subtask,
        })
    };
    let mut tests: Vec<Test> = manifest.tests.into_iter().map(test).collect::<Result<_>>()?;
    // Tests that the user added count like samples: for the verdict, and for no points.
    tests.extend(pairs(contents)?);
    ensure!(!tests.is_empty(), "the manifest lists no tests");
    let points: Vec<f64> = manifest.subtasks.iter().map(|subtask| subtask.points.into()).collect();
    Ok(TestSet { tests, has_problem_subtasks: points.len() == problem.subtasks.len(), points })
}

/// Names carry no points, so each test, or each COCI group, gets an equal share.
fn by_names(mut contents: BTreeMap<String, Content>, problem: &Problem) -> Result<TestSet> {
    let mut tests = pairs(&mut contents)?;
    if tests.is_empty() {
        let what = if contents.is_empty() { "it is empty" } else { "no file is named like a test" };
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

/// Takes out every input with its answer, in natural order.
fn pairs(contents: &mut BTreeMap<String, Content>) -> Result<Vec<Test>> {
    let mut inputs: Vec<String> = contents.keys().filter(|name| test_names::is_input(name)).cloned().collect();
    inputs.sort_by(|a, b| natord::compare(a, b));
    let mut tests = Vec::new();
    for name in inputs {
        let candidates = test_names::answer_names(&name);
        let answer = candidates.iter().find_map(|answer| contents.remove(answer));
        let answer =
            answer.with_context(|| format!("the input {name} has no answer; expected {}", candidates.join(" or ")))?;
        tests.extend(contents.remove(&name).map(|input| Test { name, subtask: 0, input, answer }));
    }
    Ok(tests)
}
