//! A problem from a folder with `problem.toml`.

use super::answer_file::answer_beside;
use super::examples::{self, CheckerTest, ValidatorTest};
use super::publication;
use super::settings::{checker, define, described, graders, include_folders, margin, seconds};
use super::spec::{MissingLimit, ProblemSpec};
use super::subtasks::{self, SubtaskName, SubtaskSettings};
use super::test_names;
use crate::system::files;
use crate::system::order::SharedSort;
use crate::system::versioned::{keys_of, read_toml};
use crate::task::{
    Additions, Credits, Declared, Expectation, Io, MIB, Planned, Program, Protocol, Role, Sample, TestSource, cleaned,
    unknown,
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};

pub const FILE_NAME: &str = "problem.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    name: Option<String>,
    short_name: Option<String>,
    #[serde(default, deserialize_with = "one_or_more")]
    statement: Vec<String>,
    #[serde(default, deserialize_with = "one_or_more")]
    author: Vec<String>,
    source: Option<String>,
    source_url: Option<String>,
    #[serde(alias = "licence")]
    license: Option<String>,
    rights_owner: Option<String>,
    uuid: Option<String>,
    input: Option<String>,
    #[serde(default)]
    generators: Vec<String>,
    solution: Option<String>,
    brute: Option<String>,
    checker: Option<String>,
    #[serde(default, deserialize_with = "one_or_more")]
    validator: Vec<String>,
    #[serde(default)]
    protocol: Protocol,
    input_file: Option<String>,
    output_file: Option<String>,
    #[serde(default, deserialize_with = "one_or_more")]
    grader: Vec<PathBuf>,
    #[serde(default)]
    defines: Vec<String>,
    #[serde(default)]
    include: Vec<PathBuf>,
    #[serde(default)]
    interactive: bool,
    interactor: Option<String>,
    passes: Option<u32>,
    #[serde(default)]
    fifos: bool,
    time_limit: Option<f64>,
    time_margins: Option<[f64; 2]>,
    memory_limit: Option<u32>,
    #[serde(default)]
    samples: Vec<String>,
    #[serde(default)]
    subtasks: Vec<SubtaskSettings>,
    #[serde(default)]
    tests: Vec<TestSettings>,
    #[serde(default)]
    solutions: Vec<SolutionEntry>,
    #[serde(default)]
    validator_tests: Vec<ValidatorTest>,
    #[serde(default)]
    checker_tests: Vec<CheckerTest>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TestSettings {
    subtask: Option<SubtaskName>,
    family: Option<String>,
    size: Option<String>,
    generator: Option<String>,
    file: Option<String>,
    count: Option<u64>,
    seed: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolutionEntry {
    file: String,
    #[serde(default)]
    expect: Vec<String>,
}

fn one_or_more<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(given: D) -> Result<Vec<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a name, or a list of them")]
    enum Names<T> {
        One(T),
        More(Vec<T>),
    }
    Ok(match Names::deserialize(given)? {
        Names::One(name) => vec![name],
        Names::More(names) => names,
    })
}

pub fn load(folder: &Path) -> Result<ProblemSpec> {
    let path = folder.join(FILE_NAME);
    let keys = [
        keys_of::<File>(),
        keys_of::<SubtaskSettings>(),
        keys_of::<TestSettings>(),
        keys_of::<SolutionEntry>(),
        keys_of::<ValidatorTest>(),
        keys_of::<CheckerTest>(),
    ];
    build(read_toml(&path, &keys.concat())?, folder).with_context(|| path.display().to_string())
}

fn build(file: File, folder: &Path) -> Result<ProblemSpec> {
    let program = |role, name: &String| Program::named(role, name, folder);
    let checked_define = |text: &String| define(text).map_err(|error| anyhow!("defines: {error}"));
    let own_name =
        folder.canonicalize()?.file_name().map_or("problem".into(), |name| name.to_string_lossy().into_owned());
    let key = file.short_name.unwrap_or(own_name);
    ensure!(
        files::file_name(Path::new(&key)) == key && !key.is_empty(),
        "`short_name` names a folder of the corpus, so it cannot be a path"
    );
    let mut spec = ProblemSpec {
        title: file.name.unwrap_or(key.clone()),
        key: Some(key),
        protocol: file.protocol,
        io: Io { input_file: file.input_file, output_file: file.output_file, has_fifos: file.fifos },
        interactor: file.interactor.as_ref().map(|name| program(Role::Interactor, name)),
        needs_interactor: file.interactive,
        additions: Additions {
            defines: file.defines.iter().map(checked_define).collect::<Result<_>>()?,
            includes: include_folders(folder, &file.include)?,
            graders: graders(folder, &file.grader)?,
            ..Additions::default()
        },
        is_settled: true,
        ..ProblemSpec::default()
    };
    file.passes.map(|most| spec.set_passes(most)).transpose()?;
    let File { author: authors, source, source_url, license, rights_owner, uuid, .. } = file;
    spec.suite.publication.credits =
        publication::checked(Credits { authors, source, source_url, license, rights_owner, uuid })?;
    publication::add_statements(&mut spec, folder, &file.statement)?;
    if !file.subtasks.is_empty() {
        spec.suite.subtasks = subtasks::of_entries(file.subtasks)?;
    }
    match &file.input {
        Some(input) => spec.model = Some(described(input, folder, &spec.suite.subtasks)?),
        None => ensure!(
            spec.suite.subtasks.iter().all(|subtask| subtask.condition.is_empty()),
            "a subtask's `require` needs an `input` description"
        ),
    }
    spec.generators = file.generators.iter().map(|name| program(Role::Generator, name)).collect();
    spec.trusted = file.solution.map(|name| program(Role::Trusted, &name));
    spec.brute = file.brute.map(|name| program(Role::Brute, &name));
    spec.validators = file.validator.iter().map(|name| program(Role::Validator, name)).collect();
    if let Some(name) = &file.checker {
        (spec.checker, spec.names_its_checker) = (checker(name, folder)?, true);
    }
    spec.unset_limits.retain(|limit| match limit {
        MissingLimit::Time => file.time_limit.is_none(),
        MissingLimit::Memory => file.memory_limit.is_none(),
    });
    if let Some(limit) = file.time_limit {
        spec.limits.time = seconds(&limit.to_string()).map_err(|error| anyhow!("time_limit: {error}"))?;
    }
    if let Some([below, above]) = file.time_margins {
        (spec.margins.below, spec.margins.above) = (margin(below)?, margin(above)?);
    }
    if let Some(mebibytes) = file.memory_limit {
        ensure!(mebibytes > 0, "memory_limit must be at least 1 MiB");
        spec.limits.memory = u64::from(mebibytes) * MIB;
    }
    // Those that `listen` saves of an interactive problem are the two sides of a dialogue.
    let samples = if file.interactive { &[] } else { &file.samples[..] };
    spec.suite.samples = samples.iter().map(|name| sample(&spec, folder, name)).collect::<Result<_>>()?;
    for (entry, number) in file.tests.into_iter().zip(1..) {
        spec.suite.plan.extend(planned(&spec, folder, entry).with_context(|| format!("entry {number} of [[tests]]"))?);
    }
    examples::add_to(&mut spec, folder, &file.validator_tests, &file.checker_tests)?;
    for entry in file.solutions {
        let expected = entry.expect.iter().map(|word| Expectation::parse(word)).collect::<Result<_>>()?;
        spec.suite.solutions.push((program(Role::Solution, &entry.file), Declared::by_subtask(expected)));
    }
    Ok(spec)
}

/// Reads an input file, with the `.out` or `.ans` file beside it.
fn sample(spec: &ProblemSpec, folder: &Path, name: &str) -> Result<Sample> {
    let path = folder.join(name);
    let input = cleaned(spec.model.as_ref(), files::read(&path)?, &name)?;
    let (answer, note) = answer_beside(&path)?.map(|file| (file.bytes, file.note)).unzip();
    Ok(Sample { name: name.into(), input, answer, note: note.flatten() })
}

/// A name that no file has is a pattern, and gives all its matches in natural order.
pub(super) fn matches(folder: &Path, name: &str) -> Result<Vec<String>> {
    if folder.join(name).exists() || !name.contains(['*', '?', '[']) {
        return Ok(vec![name.into()]);
    }
    let folder = std::path::absolute(Path::new(".").join(folder))?;
    let pattern = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(name);
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let paths = glob::glob_with(&pattern.to_string_lossy(), options)?.collect::<Result<Vec<_>, _>>()?;
    let relative = |path: &PathBuf| path.strip_prefix(&folder).unwrap_or(path).to_string_lossy().into_owned();
    let mut names: Vec<String> = paths.iter().filter(|path| path.is_file()).map(relative).collect();
    // `tests/*` matches the answers too.
    let answers: Vec<String> =
        test_names::pair(names.iter().map(String::as_str)).tests.into_iter().flat_map(|pair| pair.answers).collect();
    names.retain(|name| !answers.contains(name));
    ensure!(!names.is_empty(), "no file matches `{name}`");
    names.order_by(|a, b| natord::compare(a, b));
    Ok(names)
}

fn planned(spec: &ProblemSpec, folder: &Path, entry: TestSettings) -> Result<Vec<Planned>> {
    let subtask =
        entry.subtask.map_or(Ok(spec.suite.subtasks.len()), |subtask| subtask.number_in(&spec.suite.subtasks))?;
    let line = |source| Planned { subtask, source, count: entry.count.unwrap_or(1) };
    ensure!(entry.seed.is_none() || entry.generator.is_some(), "`seed` goes with a `generator`");
    let source = match (entry.family, entry.size, entry.generator, entry.file) {
        (None, None, Some(name), None) if entry.seed == Some(false) => {
            ensure!(
                matches!(entry.count, None | Some(1)),
                "without a seed a generator gives one test; leave out `count`"
            );
            ensure!(!name.contains("{seed}"), "`{{seed}}` does not go with `seed = false`");
            TestSource::Generator(Program::named(Role::Generator, &name, folder).without_seed())
        }
        (None, None, Some(name), None) => TestSource::Generator(Program::named(Role::Generator, &name, folder)),
        (None, None, None, Some(name)) => {
            let file = |name: &String| Ok(line(TestSource::File(sample(spec, folder, name)?)));
            return matches(folder, &name)?.iter().map(file).collect();
        }
        (family, Some(size), None, None) => {
            let model = spec.model.as_ref().context("a `size` needs an `input` description to draw from")?;
            let known: Vec<&str> = model.families().iter().map(|family| family.name).collect();
            let name = family.unwrap_or(known[0].into());
            let family =
                known.iter().position(|known| *known == name).ok_or_else(|| unknown("family", &name, &known))?;
            TestSource::Family { family, size: size.parse().map_err(|error: String| anyhow!(error))? }
        }
        _ => bail!("give either a `size` (with a `family`), a `generator` or a `file`"),
    };
    Ok(vec![line(source)])
}

/// Gives what its `problem.toml` may name, other than programs.
pub fn files_named_in_settings(folder: &Path) -> Vec<PathBuf> {
    let Ok(file) = read_toml::<File>(&folder.join(FILE_NAME), &[]) else { return Vec::new() };
    let texts = file.input.into_iter().chain(file.statement).chain(file.samples);
    texts.map(PathBuf::from).chain(file.grader).map(|name| folder.join(name)).collect()
}
