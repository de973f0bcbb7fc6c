use super::attempt::DEFAULT_CORPUS;
use super::contest::{self, ContestArgs, PerProblem, Shown, Summary};
use super::exit::Status;
use super::options::{DEFAULT_SEED, Workers};
use super::packages::{warn_of_gaps, with_time_limit};
use super::print::Output;
use crate::exec::{Events, Pool};
use crate::export::{Compared, Format, LaidOut, Package, Staging, Zipped, compare, finish_if_cut_off};
use crate::load::ProblemArgs;
use crate::load::contest::Member;
use crate::load::corpus::{Corpus, SavedCase};
use crate::load::manifest::Manifest;
use crate::search::make_tests::{Earlier, Made, has_a_default_plan, make_as_listed, make_tests};
use crate::system::files;
use crate::task::{AnswerSpread, Content, Problem, Program, Role};
use crate::view::scores::counted_points;
use crate::view::text::{counted, indented, visible, visible_bytes};
use crate::view::{BAD, GOOD, answers};
use anyhow::{Result, ensure};
use generators::Seed;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// Write a test set that a contest could use, in a judge's format
#[derive(clap::Args, Clone, Debug)]
#[command(
    after_help = "Examples:\n  harness testset maze --out tests\n  harness testset maze --out maze.zip --format kattis\n  harness testset maze --out tests --check"
)]
pub struct TestsetArgs {
    /// The folder or the archive to write; files that harness did not write are left alone
    #[arg(long, value_name = "DIR|NAME.zip")]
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
    #[command(flatten)]
    contest: ContestArgs,
}

impl TestsetArgs {
    fn zipped(&self) -> Result<Option<Zipped>> {
        let open = if self.check { Zipped::to_check } else { Zipped::to_write };
        Zipped::is_meant_by(&self.out).then(|| open(&self.out)).transpose()
    }

    fn format_and_seed(&self, folder: &Path, events: &Events) -> Result<(Format, u64)> {
        let mut own = None;
        if self.check {
            ensure!(folder.is_dir(), "there is no folder {} to check", folder.display());
            finish_if_cut_off(folder, events)?;
            own = Manifest::of_folder(folder).ok().flatten();
        }
        let format = self.format.or_else(|| own.as_ref()?.format.parse().ok()).unwrap_or(Format::Plain);
        Ok((format, self.seed.or(own.map(|own| own.seed)).unwrap_or(DEFAULT_SEED)))
    }
}

pub fn run(arguments: &TestsetArgs) -> Result<Status> {
    contest::run(arguments, arguments.contest, Shown::Findings)
}

impl PerProblem for TestsetArgs {
    const COLUMNS: &[&str] = &["tests", "set"];

    fn problem(&self) -> &ProblemArgs {
        &self.problem
    }

    fn is_about_one_problem(&self) -> bool {
        self.solution.is_some()
    }

    fn for_member(&self, member: &Member) -> Result<TestsetArgs> {
        let (problem, out) = (member.flags(&self.problem), member.set_at(&self.out)?);
        Ok(TestsetArgs { problem, out, contest: ContestArgs::default(), ..self.clone() })
    }

    fn outputs(&self) -> Vec<PathBuf> {
        vec![self.out.clone()]
    }

    fn further_inputs(&self, problem: &Problem) -> Option<PathBuf> {
        self.with_corpus.then(|| Corpus::new(&self.corpus, &problem.key).folder)
    }

    fn run(&self, output: &mut Output) -> Result<Summary> {
        let Done { status, tests, report } = write_or_check(self)?;
        output.text(&report)?;
        let cells = vec![tests.to_string(), visible_bytes(self.out.as_os_str().as_encoded_bytes())];
        Ok(Summary { status, cells, findings: if status == Status::Fine { String::new() } else { report } })
    }
}

struct Done {
    status: Status,
    tests: usize,
    report: String,
}

fn write_or_check(arguments: &TestsetArgs) -> Result<Done> {
    let mut spec = arguments.problem.spec_for_tests()?;
    if let Some(name) = &arguments.solution {
        spec.trusted = Some(Program::here(Role::Trusted, name));
    }
    let (problem, toolchain) = arguments.problem.finish(spec)?;
    let (mut pool, events) = arguments.workers.start(&toolchain);
    warn_of_gaps(&problem, &events);
    let zipped = arguments.zipped()?;
    let out = &zipped.as_ref().map_or(arguments.out.clone(), Zipped::folder);
    let (format, seed) = arguments.format_and_seed(out, pool.events())?;
    format.ensure_it_fits(Package::new(&problem, &toolchain, &events))?;
    let problem = with_time_limit(&problem, &mut pool, None)?;
    let corpus = Corpus::new(&arguments.corpus, &problem.key);
    let saved = if arguments.with_corpus { corpus.cases()? } else { Vec::new() };
    if arguments.with_corpus && saved.is_empty() {
        pool.events().warn(&format!("there are no saved cases in {}", corpus.folder.display()));
    }
    let (inferred, saved): (Vec<_>, Vec<_>) = saved.into_iter().partition(|case| case.is_only_inferred(&problem));
    if !inferred.is_empty() {
        let names = inferred.iter().map(SavedCase::name).collect::<Vec<_>>().join(" ");
        pool.events()
            .warn(&format!("leaving out saved cases that are only inferred, unless --validator is given: {names}"));
    }
    let package = Package::new(&problem, &toolchain, &events);
    let has_default_plan = problem.suite.has_default_plan || problem.built_in_name().is_some();
    let shown = &visible_bytes(arguments.out.as_os_str().as_encoded_bytes());
    let wanted = Wanted { out, shown, format, seed, package, saved: &saved, has_default_plan };
    let done = if arguments.check { wanted.check(&mut pool)? } else { wanted.write(&mut pool)? };
    if !arguments.check {
        let whole = std::path::absolute(&arguments.out)?;
        let name = files::file_name(&if zipped.is_some() { whole.with_extension("") } else { whole });
        if format.is_kattis() && !name.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()) {
            events.warn(&format!("Kattis wants a package named with a-z and 0-9 only, which `{name}` is not"));
        }
        zipped.inspect(|_| events.phase("packing", None)).map(Zipped::pack).transpose()?;
    }
    events.end();
    Ok(done)
}

/// This is the set that is to be in a folder.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    out: &'a Path,
    /// The user knows the set by this name, which may be an archive's.
    shown: &'a str,
    format: Format,
    seed: u64,
    package: Package<'a>,
    saved: &'a [SavedCase],
    /// This says whether harness chooses the tests, and not the user.
    has_default_plan: bool,
}

impl Wanted<'_> {
    fn write(self, pool: &mut Pool) -> Result<Done> {
        let Wanted { out, format, seed, package, saved, .. } = self;
        let staging = Staging::open(out, pool.events())?;
        let made = make_tests(package.problem, pool, Seed(seed), saved, |bytes| staging.add(&bytes, false))?;
        let LaidOut { manifest, others } = format
            .judge_and_lay_out(package, pool, Seed(seed), &made, |waiting| Content::File(staging.path_of(waiting)))?;
        let mut staged = BTreeMap::new();
        for (test, entry) in made.iter().zip(&manifest.tests) {
            staged.extend([(entry.input.clone(), test.input.clone()), (entry.answer.clone(), test.answer.clone())]);
        }
        for file in others {
            file.check_runs_on_a_judge()?;
            let waiting = match file.link_target() {
                Some(target) => staging.add_link(&file.path, target)?,
                None => staging.add(&file.bytes, file.is_executable())?,
            };
            staged.insert(file.path, waiting);
        }
        staging.commit(&manifest, &staged, pool.events())?;
        let (folder, tests) = (self.shown, counted(made.len() as u64, "test"));
        let subtasks = indented(summary(package.problem, &made));
        let report = format!("wrote {tests} to {folder} (format {format}, seed {seed})\n{subtasks}");
        Ok(Done { status: Status::Fine, tests: made.len(), report })
    }

    fn check(self, pool: &mut Pool) -> Result<Done> {
        let Wanted { out, format, seed, package: Package { problem, .. }, saved, .. } = self;
        let own = Manifest::of_folder(out).ok().flatten();
        let keep = |bytes| Ok(Content::from(if format.is_kattis() { bytes } else { Vec::new() }));
        let earlier =
            |replaces_the_plan| own.as_ref().map(|manifest| Earlier { folder: out, manifest, replaces_the_plan });
        let mut made = make_as_listed(problem, pool, Seed(seed), saved, earlier(false), &keep)?;
        let mut notes = Vec::new();
        if own.as_ref().is_some_and(|own| self.is_of_another_default_plan(own, &made)) {
            let listed = make_as_listed(problem, pool, Seed(seed), saved, earlier(true), &keep)?;
            notes.push(what_today_would_change(&listed, &made));
            made = listed;
        }
        if let redrawn @ 1.. = made.iter().filter(|test| test.is_of_an_earlier_release).count() {
            let tests = counted(redrawn as u64, "test");
            notes.push(format!("an earlier release wrote the set; writing it again would change {tests}"));
        }
        let laid_out = format.judge_and_lay_out(self.package, pool, Seed(seed), &made, Content::clone)?;
        let Compared { differences, renewed } = compare(out, own.as_ref(), format, laid_out)?;
        let (folder, tests) = (self.shown, counted(made.len() as u64, "test"));
        if !differences.is_empty() {
            let lines = visible(&indented(&differences));
            let report = format!("{BAD}{folder} differs{BAD:#} from the {format} set of seed {seed}:\n{lines}");
            return Ok(Done { status: Status::Failed, tests: made.len(), report });
        }
        if !renewed.is_empty() {
            let paths = visible(&renewed.join(", "));
            notes.push(format!("held only to the manifest of an earlier release; writing again would renew: {paths}"));
        }
        let notes = indented(&notes);
        let report = format!("{GOOD}{folder} matches{GOOD:#}: {tests}, seed {seed}, format {format}\n{notes}");
        Ok(Done { status: Status::Fine, tests: made.len(), report })
    }

    fn is_of_another_default_plan<K>(self, own: &Manifest, today: &[Made<K>]) -> bool {
        let listed = own.tests.iter().map(|test| (test.subtask, &test.origin));
        let is_of_today = listed.eq(today.iter().map(|test| (test.subtask, &test.origin)));
        self.has_default_plan && !is_of_today && has_a_default_plan(self.package.problem, own, today)
    }
}

fn what_today_would_change<K>(listed: &[Made<K>], today: &[Made<K>]) -> String {
    let only_in = |tests: &[Made<K>], others: &[Made<K>]| {
        let others: HashSet<_> = others.iter().map(|test| (test.subtask, &test.input_hash)).collect();
        tests.iter().filter(|test| !others.contains(&(test.subtask, &test.input_hash))).count() as u64
    };
    let added = counted(only_in(today, listed), "test");
    let dropped = Some(only_in(listed, today)).filter(|&count| count > 0);
    let dropped = dropped.map(|count| format!(" and drop {count}")).unwrap_or_default();
    format!("the default plan is another today; writing the set again would add {added}{dropped}")
}

fn summary(problem: &Problem, made: &[Made<String>]) -> Vec<String> {
    let line = |tests: &[Made<String>]| {
        let name = match tests[0].subtask {
            0 => "samples".into(),
            number => {
                let subtask = &problem.suite.subtasks[number - 1];
                format!("{}, {}", visible(&subtask.label(number)), counted_points(subtask.points))
            }
        };
        let checked = tests.iter().filter(|test| test.checked_by_brute).count();
        format!("{name}: {}, {checked} checked by the brute", counted(tests.len() as u64, "test"))
    };
    let spread = (!problem.is_interactive()).then(|| AnswerSpread::of(made.iter().map(|test| &test.gist)));
    made.chunk_by(|a, b| a.subtask == b.subtask).map(line).chain(spread.as_ref().map(answers::line)).collect()
}
