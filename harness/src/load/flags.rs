//! A problem from the command line: a name or a folder, flags that stand in for one, or both.

use super::beside::problem_folder;
use super::builtin;
use super::contest;
use super::folder::{self, FILE_NAME};
use super::hardened;
use super::package;
use super::settings::{checker, define, described, graders, include_folders, python_3, seconds, standard};
use super::spec::{MissingLimit, ProblemSpec};
use super::statement::{Looking, Statement, statement_in};
use super::tools::{self, ToolFile};
use crate::build::Toolchain;
use crate::system::files;
use crate::task::compare::Comparison;
use crate::task::{Additions, Checker, MIB, Problem, Program, Protocol, Role, unknown};
use anyhow::{Context, Result, bail, ensure};
use generators::Definition;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// A key's hash has this many hex digits.
const KEY_HASH_LENGTH: usize = 8;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct ProblemArgs {
    /// maze, dogs, procesor, a folder with problem.toml, or a package
    pub problem: Option<String>,

    /// The input's description, or a file that holds it
    #[arg(long, value_name = "DESCRIPTION", help_heading = "Your own problem", allow_hyphen_values = true)]
    pub input: Option<String>,
    /// The problem's statement, to read the description from: a web page, Markdown, TeX, text or a PDF; - for standard input
    #[arg(long, value_name = "FILE", help_heading = "Your own problem")]
    pub statement: Option<PathBuf>,
    /// A generator; it gets a seed as its last argument, or where {seed} stands, and on standard input
    #[arg(long = "gen", value_name = "PROG", help_heading = "Your own problem")]
    pub generator: Option<String>,
    /// A slow solution that is surely right
    #[arg(long, value_name = "PROG", help_heading = "Your own problem")]
    pub brute: Option<String>,
    /// lines (the default), tokens or exact, joined by commas with ignore-case, ignore-bom or floats:1e-9; or a checker program
    #[arg(long, value_name = "PROG", help_heading = "Your own problem")]
    pub checker: Option<String>,
    /// Reads an input, and exits with 0 if it is valid
    #[arg(long, value_name = "PROG", help_heading = "Your own problem")]
    pub validator: Option<String>,
    /// The solution talks to it, and the input is its own
    #[arg(long, value_name = "PROG", help_heading = "Your own problem")]
    pub interactor: Option<String>,
    /// The solution is run up to so many times on a test, each time on what the interactor or the checker has made
    #[arg(long, value_name = "N", help_heading = "Your own problem")]
    pub passes: Option<u32>,
    /// How the checker, the validator and the interactor are called: as by testlib, kattis or cms [default: the problem's, or testlib]
    #[arg(long, hide_possible_values = true, help_heading = "Your own problem")]
    pub protocol: Option<Protocol>,
    /// Solutions read this file, not standard input
    #[arg(long, value_name = "NAME", help_heading = "Your own problem")]
    pub input_file: Option<String>,
    /// Solutions write this file, not standard output
    #[arg(long, value_name = "NAME", help_heading = "Your own problem")]
    pub output_file: Option<String>,
    /// A source or a header that is built together with each solution in its language; may be repeated
    #[arg(long = "grader", value_name = "FILE", help_heading = "Your own problem")]
    pub graders: Vec<PathBuf>,
    /// Add the tests that `harness harden --out` has written there
    #[arg(long, value_name = "DIR", help_heading = "Your own problem")]
    pub hardened: Option<PathBuf>,

    /// CPU time for one run [default: the problem's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Running programs")]
    pub time_limit: Option<Duration>,
    /// Resident memory for one run [default: the problem's, or 256]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Running programs")]
    pub memory_limit: Option<u32>,
    /// Standard output for one run [default: 64]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..=1024), help_heading = "Running programs")]
    pub output_limit: Option<u32>,
    /// How long the brute may take on one input [default: the time limit, and at least 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Running programs")]
    pub brute_time_limit: Option<Duration>,
    /// Build the solution with the address and undefined-behaviour checks
    #[arg(long, help_heading = "Running programs")]
    pub sanitize: bool,
    /// The judge's standard of C++ or C, such as c++17 or c11 [default: the newest that takes the source]
    #[arg(long = "std", value_name = "STANDARD", value_parser = standard, help_heading = "Running programs")]
    pub standard: Option<String>,
    /// The interpreter for Python, such as pypy3 [default: python3]
    #[arg(long, value_name = "COMMAND", value_parser = python_3, help_heading = "Running programs")]
    pub python: Option<String>,
    /// Define a macro for C and C++, a cfg for Rust, or a system property for Java and Kotlin
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]", value_parser = define, help_heading = "Running programs")]
    pub defines: Vec<String>,
    /// Look for C and C++ headers here too
    #[arg(short = 'I', long = "include", value_name = "DIR", help_heading = "Running programs")]
    pub includes: Vec<PathBuf>,
    /// Compilers, flags and further languages [default: $HARNESS_CONFIG, or ~/.config/harness/config.toml]
    #[arg(long, value_name = "FILE", help_heading = "Running programs")]
    pub config: Option<PathBuf>,
    /// A statement may lie beside this.
    #[arg(skip)]
    pub source: Option<PathBuf>,
    /// The tests are in this file of another tool.
    #[arg(skip)]
    pub tool_file: Option<PathBuf>,
}

impl ProblemArgs {
    pub fn named(name: &str) -> ProblemArgs {
        ProblemArgs { problem: Some(name.into()), ..ProblemArgs::default() }
    }

    pub fn names_a_problem(word: &str) -> bool {
        builtin::ALL.iter().any(|problem| problem.name == word)
            || Path::new(word).is_dir()
            || Path::new(word).ends_with(FILE_NAME)
            || package::is_archive(Path::new(word))
    }

    /// Takes the first word, if it is a file or a command and so no problem.
    pub fn take_program(&mut self) -> Option<String> {
        let is_a_program = |word: &mut String| {
            !ProblemArgs::names_a_problem(word) && (word.contains(['.', ' ']) || Path::new(word).is_file())
        };
        self.problem.take_if(is_a_program)
    }

    /// Where no problem is named, takes the one that lies with a source. Flags still have the last word.
    pub fn adopt_problem_of(&mut self, source: &Path) -> Result<()> {
        if self.problem.is_some() {
            return Ok(());
        }
        self.source = Some(source.into());
        if let Some(folder) = problem_folder(source, &*self.toolchain(&Additions::default())?)? {
            // With the dot, it cannot be taken for a built-in problem.
            self.problem = Some(Path::new(".").join(folder).components().as_path().display().to_string());
        } else {
            tools::files_of(source)?.iter().for_each(|file| self.adopt_limits(file));
        }
        Ok(())
    }

    /// Takes the settings of the tests that `--tests` names, if those are in another tool's file.
    pub fn adopt_settings_of(&mut self, tests: &Path) -> Result<()> {
        if let Some(file) = tools::named(tests)? {
            self.adopt_limits(&file);
            self.tool_file = Some(file.path);
        }
        Ok(())
    }

    fn adopt_limits(&mut self, file: &ToolFile) {
        self.time_limit = self.time_limit.or(file.time_limit);
        self.memory_limit = self.memory_limit.or(file.memory_mib);
    }

    /// A problem that is named says itself how it is judged.
    fn tool_files(&self) -> Result<Vec<ToolFile>> {
        match (&self.problem, &self.tool_file, &self.source) {
            (None, Some(path), _) => Ok(Vec::from_iter(tools::named(path)?)),
            (None, None, Some(source)) => tools::files_of(source),
            _ => Ok(Vec::new()),
        }
    }

    pub fn draws_inputs(&self) -> bool {
        self.input.is_some() || self.statement.is_some() || self.generator.is_some()
    }

    /// Says whether a flag gives something that only one problem can have.
    pub fn names_a_part(&self) -> bool {
        let programs = [&self.brute, &self.checker, &self.validator, &self.interactor];
        self.draws_inputs() || programs.into_iter().any(Option::is_some) || !self.graders.is_empty()
    }

    /// Gives the named problem's folder, unless it is built in.
    pub fn folder(&self) -> Option<PathBuf> {
        let name = self.problem.as_deref().filter(|name| builtin::ALL.iter().all(|problem| problem.name != *name))?;
        let path: PathBuf = Path::new(name).components().filter(|part| *part != Component::CurDir).collect();
        Some(if path.ends_with(FILE_NAME) { path.with_file_name("") } else { path })
    }

    /// Loads the toolchain with a problem's own additions, and those of the flags.
    pub fn toolchain(&self, own: &Additions) -> Result<Arc<Toolchain>> {
        let mut additions = own.clone();
        additions.defines.extend(self.defines.iter().cloned());
        additions.includes.splice(..0, include_folders(Path::new(""), &self.includes)?);
        let mut toolchain = Toolchain::load(self.config.as_deref(), self.sanitize, additions)?;
        self.standard.iter().try_for_each(|standard| toolchain.choose_standard(standard))?;
        self.python.iter().try_for_each(|interpreter| toolchain.choose_python(interpreter))?;
        Ok(Arc::new(toolchain))
    }

    /// Loads a named problem, for a command that takes it as it is.
    pub fn load(&self, looking: Looking) -> Result<(Problem, Arc<Toolchain>)> {
        self.finish(self.spec_by(looking)?.named()?)
    }

    pub fn finish(&self, spec: ProblemSpec) -> Result<(Problem, Arc<Toolchain>)> {
        let toolchain = self.toolchain(&spec.additions)?;
        Ok((spec.into_problem()?, toolchain))
    }

    /// Gives the problem that is named, if any, with the flags laid over it.
    pub fn spec(&self) -> Result<ProblemSpec> {
        self.spec_by(Looking::No)
    }

    /// This is for a command that makes tests, which must be valid. A problem that lists its own needs no statement.
    pub fn spec_for_tests(&self) -> Result<ProblemSpec> {
        let spec = self.spec()?;
        let has_no_inputs = spec.model.is_none() && spec.generators.is_empty() && spec.suite.plan.is_empty();
        let spec = if has_no_inputs { self.spec_by(Looking::Yes)? } else { spec }.named()?;
        if let Some(sentence) = spec.stated.unchecked(&spec.validators) {
            bail!(
                "tests must be valid, and this was not understood in {}: {sentence}\n  hint: `harness infer --statement FILE > \
                 input.txt` writes the description; mend that, and give --input input.txt",
                spec.stated.name
            );
        }
        Ok(spec)
    }

    /// Gives the statement that is named, or else the one that lies with the problem or the source.
    pub fn statement(&self, spec: &ProblemSpec) -> Option<Result<Statement>> {
        let folder = self.folder().or(self.source.as_ref().map(|source| source.with_file_name("")));
        let is_built_in = self.problem.is_some() && self.folder().is_none();
        let found = || statement_in(&folder.unwrap_or_default(), self.source.as_deref()).filter(|_| !is_built_in);
        let in_the_settings =
            || Statement::of_text(FILE_NAME.into(), &spec.statement, spec).ok().filter(|_| !is_built_in).map(Ok);
        self.statement
            .clone()
            .or(spec.statement_file.clone())
            .or_else(found)
            .map(|path| Statement::read(&path, spec))
            .or_else(in_the_settings)
    }

    /// The reader gives up a bound that a sample breaks. So a reading without the problem's samples goes first, if it is whole.
    pub fn statement_as_written(&self, spec: &mut ProblemSpec) -> Option<Result<Statement>> {
        if spec.suite.samples.is_empty() {
            return self.statement(spec);
        }
        let samples = std::mem::take(&mut spec.suite.samples);
        let alone = self.statement(spec);
        spec.suite.samples = samples;
        let is_whole = |it: &Statement| it.flaw().is_none() && it.reading.unread.is_empty();
        alone.filter(|alone| alone.as_ref().is_ok_and(is_whole)).or_else(|| self.statement(spec))
    }

    /// One that was only found is left out where the problem can do without it, unless it is plainly of use.
    fn statement_to_use(&self, spec: &ProblemSpec, looking: Looking) -> Result<Option<Statement>> {
        if self.statement.is_some() {
            return self.statement(spec).transpose();
        }
        if looking == Looking::No
            || !spec.generators.is_empty()
            || self.interactor.is_some()
            || spec.interactor.is_some()
        {
            return Ok(None);
        }
        let Some(statement) = self.statement(spec) else { return Ok(None) };
        Ok(match &spec.model {
            Some(model) => statement.ok().filter(|it| it.is_about(&**model, spec)),
            None if !looking.is_for_a_description() => statement.ok(),
            None if looking == Looking::ForOneThatIsRead => statement.ok().filter(|it| it.reading.unread.is_empty()),
            None if !spec.suite.plan.is_empty() => statement.ok().filter(|it| it.flaw().is_none()),
            None => Some(statement?),
        })
    }

    pub fn spec_by(&self, looking: Looking) -> Result<ProblemSpec> {
        let here = Path::new("");
        let mut spec = self.problem.as_deref().map(by_name).transpose()?.unwrap_or_default();
        if let Some(input) = &self.input {
            ensure!(spec.model.is_none(), "`{}` has its own input; leave out --input", spec.key.unwrap_or_default());
            spec.model = Some(described(input, here, &spec.suite.subtasks)?);
        }
        if let Some(name) = &self.generator {
            spec.generators = vec![Program::here(Role::Generator, name)];
        }
        self.statement_to_use(&spec, looking)?.map(|statement| statement.lay_over(&mut spec, looking)).transpose()?;
        for file in self.tool_files()? {
            spec.needs_interactor |= file.is_interactive;
            if let (Some(theirs), Checker::Compare(ours)) = (file.comparison, &mut spec.checker) {
                // What a statement allows stays allowed.
                *ours = Comparison { layout: theirs.layout, margins: theirs.margins, ..*ours };
            }
        }
        if let Some(name) = &self.brute {
            (spec.brute, spec.trusted, spec.is_settled) = (Some(Program::here(Role::Brute, name)), None, false);
        }
        if let Some(name) = &self.validator {
            spec.validators = vec![Program::here(Role::Validator, name)];
        }
        if let Some(name) = &self.interactor {
            spec.interactor = Some(Program::here(Role::Interactor, name));
        }
        if let Some(name) = &self.checker {
            (spec.checker, spec.stated.several_answers) = (checker(name, here)?, None);
        }
        if !self.graders.is_empty() {
            (spec.additions.graders, spec.additions.are_graders_optional) = (graders(here, &self.graders)?, false);
            spec.additions.included.clear();
        }
        self.passes.map(|most| spec.set_passes(most)).transpose()?;
        spec.protocol = self.protocol.unwrap_or(spec.protocol);
        spec.io.input_file = self.input_file.clone().or(spec.io.input_file);
        spec.io.output_file = self.output_file.clone().or(spec.io.output_file);
        spec.missing_limits.retain(|limit| match limit {
            MissingLimit::Time => self.time_limit.is_none(),
            MissingLimit::Memory => self.memory_limit.is_none(),
        });
        spec.derives_its_time_limit &= self.time_limit.is_none();
        spec.limits.time = self.time_limit.unwrap_or(spec.limits.time);
        spec.limits.memory = self.memory_limit.map_or(spec.limits.memory, |limit| u64::from(limit) * MIB);
        spec.limits.output = self.output_limit.map_or(spec.limits.output, |limit| u64::from(limit) * MIB);
        spec.fixed_brute_time = self.brute_time_limit;
        if self.problem.is_none() {
            spec.key = self.key(&spec)?;
        }
        hardened::add_all(&mut spec, self.own_hardened_folder().as_deref(), self.hardened.as_deref())?;
        Ok(spec)
    }

    /// Says where a problem's hardened tests are found unasked. A package has no such place, since it is never changed.
    pub fn own_hardened_folder(&self) -> Option<PathBuf> {
        match self.folder() {
            Some(folder) => folder.join(FILE_NAME).exists().then(|| folder.join(hardened::FOLDER_NAME)),
            None => self.problem.as_ref().map(|name| Path::new(hardened::FOLDER_NAME).join(name)),
        }
    }

    /// The same description, however it is spaced, or else the same program, finds its corpus again.
    fn key(&self, spec: &ProblemSpec) -> Result<Option<String>> {
        let key = |kind: &str, identity: String| {
            Some(format!("{kind}-{}", &files::sha256(identity.as_bytes())[..KEY_HASH_LENGTH]))
        };
        if let Some(Definition::Description(text)) = spec.model.as_ref().map(|model| model.definition()) {
            let lines = text.split(['\n', ';']).map(|line| line.split_whitespace().collect::<String>());
            let lines: Vec<String> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
            return Ok(key("input", lines.join(";")));
        }
        let programs = [
            ("gen", &self.generator),
            ("validator", &self.validator),
            ("brute", &self.brute),
            ("checker", &self.checker),
            ("interactor", &self.interactor),
        ];
        let Some((kind, Some(name))) = programs.into_iter().find(|(_, name)| name.is_some()) else { return Ok(None) };
        let path = std::path::absolute(name)?;
        let here = std::env::current_dir()?;
        Ok(key(kind, path.strip_prefix(here).unwrap_or(&path).display().to_string()))
    }
}

fn by_name(name: &str) -> Result<ProblemSpec> {
    let path = Path::new(name);
    match builtin::ALL.iter().find(|problem| problem.name == name) {
        Some(problem) => Ok(problem.spec()),
        None if path.join(FILE_NAME).exists() => folder::load(path),
        None if path.ends_with(FILE_NAME) => folder::load(&Path::new(".").join(path).with_file_name("")),
        None if path.is_dir() || package::is_archive(path) => {
            package::load(path)?.or_else(|| of_a_statement(path)).with_context(|| {
                if let Some(first) = contest::members(path).first() {
                    return format!("`{name}` is a folder of problems; name one, such as {}", first.path.display());
                }
                format!(
                    "`{name}` has no {FILE_NAME}, and is no package with {}; `harness new DIR` writes a problem",
                    package::signs()
                )
            })
        }
        None => Err(unknown("problem or folder", name, &builtin::ALL.map(|problem| problem.name))),
    }
}

/// A folder with only a statement is a problem too.
fn of_a_statement(folder: &Path) -> Option<ProblemSpec> {
    let key = files::file_name(&folder.canonicalize().ok()?);
    statement_in(folder, None).map(|_| ProblemSpec { title: key.clone(), key: Some(key), ..ProblemSpec::default() })
}
