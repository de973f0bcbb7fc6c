use super::attempt::DEFAULT_CORPUS;
use super::exit::Status;
use super::options::{DEFAULT_SEED, Workers};
use super::print::print;
use crate::exec::Events;
use crate::load::ProblemArgs;
use crate::load::corpus::Corpus;
use crate::load::manifest::{Manifest, SubtaskEntry, TestEntry};
use crate::search::make_tests::{Made, make_tests};
use crate::system::files;
use crate::task::{MIB, Problem, Program, Role};
use crate::testset::formats::Format;
use crate::testset::install::{self, Staging};
use crate::view::text::{counted, indented, visible};
use crate::view::{BAD, GOOD};
use anyhow::{Result, ensure};
use clap::ValueEnum;
use generators::Seed;
use std::path::PathBuf;

/// Write a test set that a contest could use, in a judge's format
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  harness testset maze --out tests\n  harness testset maze --out maze --format kattis\n  harness testset maze --out tests --check"
)]
pub struct Arguments {
    /// The folder to write; files that harness did not write are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The same seed gives the same bytes [default: 1; with --check, the folder's]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// [default: plain; with --check, the folder's]
    #[arg(long)]
    format: Option<Format>,
    /// Write nothing, and name what differs from the set that would be written
    #[arg(long)]
    check: bool,
    /// Add the saved failures to the subtasks that they fit
    #[arg(long)]
    with_corpus: bool,
    /// Where those are kept
    #[arg(long, value_name = "DIR", default_value = DEFAULT_CORPUS)]
    corpus: PathBuf,
    /// A trusted solution to give the answers, where the brute is too slow
    #[arg(long, value_name = "PROG")]
    solution: Option<String>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    workers: Workers,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (mut spec, toolchain) = (arguments.problem.spec()?.named()?, arguments.problem.toolchain()?);
    if let Some(name) = &arguments.solution {
        spec.trusted = Some(Program::here(Role::Trusted, name));
    }
    let problem = spec.into_problem()?;
    let (out, (mut pool, console)) = (&arguments.out, arguments.workers.start(&toolchain));
    ensure!(!arguments.check || out.is_dir(), "there is no folder {} to check", out.display());
    let checked = if arguments.check { Manifest::of_folder(out).ok().flatten() } else { None };
    let seed = arguments.seed.or(checked.as_ref().map(|manifest| manifest.seed)).unwrap_or(DEFAULT_SEED);
    let format = arguments.format.or_else(|| Format::from_str(&checked?.format, false).ok()).unwrap_or(Format::Plain);
    let corpus = if arguments.with_corpus { Corpus::new(&arguments.corpus, &problem.key).cases()? } else { Vec::new() };
    if arguments.with_corpus && corpus.is_empty() {
        console.warn(&format!("there are no saved cases in {}", arguments.corpus.join(&problem.key).display()));
    }

    let staging = (!arguments.check).then(|| Staging::open(out)).transpose()?;
    let stage = |bytes: &[u8], executable| {
        staging.as_ref().map_or(Ok(PathBuf::new()), |staging| staging.add(bytes, executable))
    };
    let made = make_tests(&problem, &mut pool, Seed(seed), &corpus, |bytes| stage(&bytes, false))?;
    let mut manifest = manifest(&problem, seed, format, &made);
    let mut staged = Vec::new();
    for (test, entry) in made.iter().zip(&manifest.tests) {
        staged.extend([(entry.input.clone(), test.input.clone()), (entry.answer.clone(), test.answer.clone())]);
        manifest
            .files
            .extend([(entry.input.clone(), test.input_hash.clone()), (entry.answer.clone(), test.answer_hash.clone())]);
    }
    for extra in format.extras(&problem, &toolchain, &manifest.tests)? {
        staged.push((extra.path.clone(), stage(&extra.bytes, extra.executable)?));
        manifest.files.insert(extra.path, files::sha256(&extra.bytes));
    }

    let (folder, tests) = (visible(out.as_os_str().as_encoded_bytes()), counted(made.len() as u64, "test"));
    let Some(staging) = staging else {
        let differences = install::differences(out, &manifest)?;
        console.clear();
        print(&match differences.len() {
            0 => format!("{GOOD}{folder} matches{GOOD:#}: {tests}, seed {seed}, format {}\n", format.name()),
            _ => format!(
                "{BAD}{folder} differs{BAD:#} from the {} set of seed {seed}:\n{}",
                format.name(),
                visible(indented(&differences).as_bytes())
            ),
        })?;
        return Ok(Status::failed_if(!differences.is_empty()));
    };
    staging.commit(&manifest, staged, &*console)?;
    let folder_name = std::path::absolute(out)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if format == Format::Kattis && !folder_name.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()) {
        console.warn(&format!("Kattis wants a folder named with a-z and 0-9 only, which `{folder_name}` is not"));
    }
    console.clear();
    print(&format!(
        "wrote {tests} to {folder} (format {}, seed {seed})\n{}",
        format.name(),
        indented(summary(&problem, &made))
    ))?;
    Ok(Status::Fine)
}

fn manifest(problem: &Problem, seed: u64, format: Format, made: &[Made<PathBuf>]) -> Manifest {
    let entry = |(index, test): (usize, &Made<PathBuf>)| {
        let (input, answer) = format.paths(problem, index, &test.name, test.subtask);
        TestEntry { name: test.name.clone(), subtask: test.subtask, origin: test.origin.clone(), input, answer }
    };
    Manifest {
        version: crate::system::versioned::FORMAT_VERSION,
        problem: problem.key.clone(),
        seed,
        format: format.name().into(),
        time_limit: problem.limits.time.as_secs_f64(),
        memory_limit: problem.limits.memory / MIB,
        subtasks: problem
            .subtasks
            .iter()
            .map(|subtask| SubtaskEntry { points: subtask.points, condition: subtask.condition.clone() })
            .collect(),
        tests: made.iter().enumerate().map(entry).collect(),
        files: Default::default(),
    }
}

fn summary(problem: &Problem, made: &[Made<PathBuf>]) -> Vec<String> {
    let line = |tests: &[Made<PathBuf>]| {
        let name = match tests[0].subtask {
            0 => "samples".into(),
            number => format!("subtask {number}, {}", counted(problem.subtasks[number - 1].points.into(), "point")),
        };
        let checked = tests.iter().filter(|test| test.checked_by_brute).count();
        format!("{name}: {}, {checked} checked by the brute", counted(tests.len() as u64, "test"))
    };
    made.chunk_by(|a, b| a.subtask == b.subtask).map(line).collect()
}
