//! The tests of a source: beside it, in its usual folders, and in other tools' files.

use super::names::{Owner, Owners, is_plain_name};
use super::problem::problems_in;
use crate::build::{Toolchain, cargo_project_folder};
use crate::exec::Events;
use crate::load::folder::FILE_NAME;
use crate::load::test_files::{self, Files, equal_shares, test_of, warn_of};
use crate::load::test_names::{Pair, Pairing};
use crate::load::{archive, manifest, test_names, tools};
use crate::system::files;
use crate::task::{Content, Problem, Sample, Test, TestSet};
use anyhow::{Result, bail, ensure};
use generators::Described;
use std::path::{Path, PathBuf};

/// A longer file is no description.
const MOST_DESCRIPTION_BYTES: u64 = 4096;
const MOST_SAMPLES: usize = 16;
const MOST_SAMPLE_BYTES: usize = 64 << 10;

/// `folder` is the problem's, if it has one.
pub fn find_tests(
    source: &Path,
    folder: Option<&Path>,
    problem: &Problem,
    toolchain: &Toolchain,
    events: &Events,
) -> Result<TestSet> {
    let owners = Owners::new(source, toolchain);
    let mut tests = Vec::new();
    for file in tools::files_of(source)? {
        tests.extend(file.into_tests(problem, events)?);
    }
    for place in folder.map_or_else(|| places(source), |folder| vec![folder.into()]) {
        let files = files_near(&place, &owners)?;
        let Pairing { tests: mut pairs, left_over } = test_names::pair(files.keys().map(String::as_str));
        pairs.retain(|pair| !pair.answers.is_empty() || !is_a_description(&place.join(&pair.input)));
        if let Some(set) = files.keys().find_map(|name| folder_of(name, manifest::FILE_NAME))
            && tests.is_empty()
        {
            let outside: Vec<String> =
                pairs.into_iter().map(|pair| pair.input).filter(|name| !name.starts_with(set)).collect();
            warn_of(events, &format!("outside the set in {set}, and not run"), &outside);
            return test_files::read(&place.join(set), problem, events);
        }
        if folder.is_none() {
            pairs = own_share(pairs, &owners, !tests.is_empty(), events);
        }
        for pair in without_own_outputs(pairs, source, events) {
            let test = test_of(pair, &files, events)?;
            tests.push(Test { name: place.join(&test.name).display().to_string(), ..test });
        }
        if !tests.is_empty() {
            let may_be_meant =
                |name: &String| name.contains('/') || name.contains(|c: char| c.is_ascii_digit()) && name.contains('.');
            warn_of(
                events,
                "not part of any test, and not run",
                &Vec::from_iter(left_over.into_iter().filter(may_be_meant)),
            );
            break;
        }
    }
    add_listed_samples(&mut tests, problem, folder.unwrap_or(Path::new("")));
    if tests.is_empty() && folder.is_none() {
        let in_place = |place: PathBuf| problems_in(&place).into_iter().map(move |name| place.join(name));
        let near: Vec<String> =
            places(source).into_iter().flat_map(in_place).map(|path| path.display().to_string()).collect();
        if let Some(first) = near.first() {
            let source = source.display().to_string();
            let call = shlex::try_join([first.as_str(), &source])?;
            bail!(
                "{source} does not say whether it is for {}; name the folder, as in `harness test {call}`",
                near.join(" or ")
            );
        }
    }
    ensure!(
        !tests.is_empty(),
        "there are no tests for {} beside it or in a folder such as tests/; give --tests, save its statement beside it, or use `harness listen`",
        source.display()
    );
    Ok(equal_shares(tests, problem))
}

/// Gives the first few short tests of a source that have answers and fit the problem. Nobody has asked for them, so nothing
/// is said of those that cannot be used.
pub fn samples_beside(source: &Path, folder: Option<&Path>, problem: &Problem, toolchain: &Toolchain) -> Vec<Sample> {
    let tests =
        find_tests(source, folder, problem, toolchain, &Events::unheard()).map(|set| set.tests).unwrap_or_default();
    let sample = |test: Test| {
        let input = test.input.load().ok().filter(|input| input.len() <= MOST_SAMPLE_BYTES)?;
        let input = problem.cleaned(input.into_owned(), &test.name).ok()?;
        Some(Sample { input, answer: Some(test.answer?.load().ok()?.into_owned()), name: test.name, note: None })
    };
    tests.into_iter().take(MOST_SAMPLES).filter_map(sample).collect()
}

/// Gives the files of every test that `find_tests` may take, without reading any.
pub fn tests_around(source: &Path, folder: Option<&Path>, toolchain: &Toolchain) -> Vec<PathBuf> {
    let owners = Owners::new(source, toolchain);
    let mut paths = Vec::new();
    for place in folder.map_or_else(|| places(source), |folder| vec![folder.into()]) {
        let files = files_near(&place, &owners).unwrap_or_default();
        for Pair { input, answers } in test_names::pair(files.keys().map(String::as_str)).tests {
            if owners.of(&input) != Owner::AnotherSource {
                paths.extend(answers.into_iter().chain([input]).map(|name| place.join(name)));
            }
        }
    }
    paths
}

pub(super) fn has_loose_tests(source: &Path, toolchain: &Toolchain) -> bool {
    let files = files_near(&source.with_file_name(""), &Owners::new(source, toolchain)).unwrap_or_default();
    !tools::paths_of(source).is_empty()
        || test_names::pair(files.keys().map(String::as_str)).tests.iter().any(|pair| !pair.answers.is_empty())
}

/// The first that has tests counts.
fn places(source: &Path) -> Vec<PathBuf> {
    let mut places = vec![source.with_file_name("")];
    if source.extension().is_some_and(|ending| ending == "rs") {
        places.extend(cargo_project_folder(source));
    }
    places.push(PathBuf::new());
    places.dedup();
    places
}

/// Gives the files of a folder, and of those in it that are named as usual or for the source.
fn files_near(place: &Path, owners: &Owners) -> Result<Files> {
    let mut found = Files::new();
    for name in files::names_in(place).into_iter().filter(|name| !name.starts_with('.')) {
        let path = place.join(&name);
        let may_hold_tests =
            (is_plain_name(&name) || owners.of(&name) == Owner::ThisSource) && !path.join(FILE_NAME).exists();
        if path.is_dir() && may_hold_tests {
            found.extend(
                archive::open(&path)?.files.into_iter().map(|(inner, content)| (format!("{name}/{inner}"), content)),
            );
        } else if path.is_file() && !files::is_a_program(&path) {
            found.insert(name, Content::File(path));
        }
    }
    let other_problems: Vec<String> =
        found.keys().filter_map(|name| folder_of(name, FILE_NAME)).map(String::from).collect();
    found.retain(|name, _| !other_problems.iter().any(|folder| name.starts_with(folder)));
    Ok(found)
}

/// Gives the folder with its slash, if the path is that of such a file in a folder.
fn folder_of<'a>(path: &'a str, file: &str) -> Option<&'a str> {
    path.strip_suffix(file).filter(|folder| folder.ends_with('/'))
}

/// With `freopen`, a file holds what this very program printed last.
fn without_own_outputs(mut pairs: Vec<Pair>, source: &Path, events: &Events) -> Vec<Pair> {
    let code = files::read_text(source).unwrap_or_default();
    let is_named =
        |answer: &mut String| ['"', '\''].iter().any(|quote| code.contains(&format!("{quote}{answer}{quote}")));
    for output in pairs.iter_mut().flat_map(|pair| pair.answers.extract_if(.., is_named)) {
        events.warn(&format!("{output} is named in the source, so it is taken for its output and not for an answer"));
    }
    pairs
}

fn own_share(pairs: Vec<Pair>, owners: &Owners, has_a_tools_tests: bool, events: &Events) -> Vec<Pair> {
    let any_is = |owner| pairs.iter().any(|pair| owners.of(&pair.input) == owner);
    let taken: &[Owner] = match (any_is(Owner::ThisSource), any_is(Owner::AnotherSource)) {
        _ if has_a_tools_tests => &[Owner::ThisSource],
        (true, true) => &[Owner::ThisSource],
        (true, false) => &[Owner::ThisSource, Owner::Anyone],
        (false, true) => &[Owner::Anyone],
        (false, false) => &[Owner::Anyone, Owner::Unknown],
    };
    let (own, others): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|pair| taken.contains(&owners.of(&pair.input)));
    // Where each problem plainly has its own, the names of the others' tests are no news.
    let is_no_news = |name: &String| taken.contains(&Owner::ThisSource) && owners.of(name) == Owner::AnotherSource;
    let (counted, named): (Vec<String>, Vec<String>) = others.into_iter().map(|pair| pair.input).partition(is_no_news);
    if !counted.is_empty() {
        events.warn(&format!("tests that are named for other sources, and not run: {}", counted.len()));
    }
    warn_of(events, "not named for this source, and not run (--tests runs a whole folder)", &named);
    own
}

/// `input.txt` may be what `--input` is given.
fn is_a_description(path: &Path) -> bool {
    let is_short = path.metadata().is_ok_and(|file| file.len() <= MOST_DESCRIPTION_BYTES);
    is_short && files::read_text(path).is_ok_and(|text| text.contains(':') && Described::new(&text, &[]).is_ok())
}

/// `problem.toml` may list samples that are named in no usual way.
fn add_listed_samples(tests: &mut Vec<Test>, problem: &Problem, folder: &Path) {
    for sample in problem.suite.samples.iter() {
        let name = folder.join(&sample.name).display().to_string();
        if tests.iter().all(|test| test.name != name) {
            tests.push(Test::new(name, sample.input.clone().into(), sample.answer.clone().map(Content::from)));
        }
    }
}
