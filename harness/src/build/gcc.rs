//! Builds C and C++ with GCC, or with a compiler that is called as it is, such as Clang.

use super::artifact::Executable;
use super::cache::{self, Key};
use super::checks::sanitizers;
use super::compiler::{self, DoesNotCompile};
use super::languages::Imported;
use super::native::{self, CompilerProbe, Linking, as_an_argument};
use super::precompiled::Header;
use super::recipe::Recipe;
use super::standards::{self, Standard};
use super::{choices, headers, tracers, warnings};
use crate::system::files;
use crate::system::platform::platform;
use crate::task::Tracing;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

const COVERAGE: &str = "-fsanitize-coverage=trace-pc,trace-cmp";
/// Clang's own runtime for coverage would crash in a static program.
const CLANG_COVERAGE: [&str; 2] = [COVERAGE, "-fno-sanitize-link-runtime"];
/// A failure waits for a checked build. Sanitized code takes several times as long to optimize fully.
const QUICK_TO_BUILD: [&str; 2] = ["-Og", "-g1"];
/// A stray index into a container stops the program, so that the debugger shows where.
const FOR_A_DEBUGGER: [&str; 3] = ["-O0", "-g", "-D_GLIBCXX_ASSERTIONS"];

/// Holds what differs between the languages that GCC compiles.
pub struct Dialect {
    /// `-x` takes this name.
    pub name: &'static str,
    /// These are the file name and the text of an empty program.
    pub probe: (&'static str, &'static str),
    /// A checked build gets these flags besides the sanitizers.
    pub checks: &'static [&'static str],
    /// These follow the one in the default flags, the newest first. A draft's name stays valid once it has a year.
    pub newer_standards: &'static [&'static str],
    pub older_standards: &'static [Standard],
    /// An error that this standard shares with the newest is also one in all between them.
    pub telling_standard: Option<&'static str>,
    pub has_precompiled_header: bool,
    /// A source gets each of these, by its path and its text, if the compiler has no such header.
    pub spare_headers: &'static [(&'static str, &'static str)],
}

#[derive(Clone)]
pub struct Gcc<'a> {
    pub name: &'a str,
    pub dialect: &'a Dialect,
    pub flags: Vec<String>,
    /// These flags are for the user's source alone, so that the probe and the precompiled header still fit.
    pub additions: Vec<String>,
    companions: &'a [PathBuf],
}

pub fn build(recipe: Recipe, dialect: &Dialect) -> Result<Executable> {
    let (executable, caveat) = standards::newest_that_fits(recipe, dialect, |gcc| instrumented(recipe, gcc))?;
    let caveat = caveat.into_iter().chain(executable.caveat.clone()).reduce(|one, other| format!("{one}, and {other}"));
    Ok(Executable { caveat, ..executable })
}

pub fn static_build(recipe: Recipe, dialect: &Dialect, linking: &Linking) -> Result<PathBuf> {
    Ok(standards::newest_that_fits(recipe, dialect, |gcc| gcc.compile(recipe.source, linking))?.0)
}

pub fn own_headers(recipe: Recipe, dialect: &Dialect) -> Result<Imported> {
    Gcc::new(recipe, dialect)?.own_headers(recipe.source)
}

fn instrumented(recipe: Recipe, mut gcc: Gcc) -> Result<Executable> {
    let standard = gcc.flags[1 + recipe.language.flags.len()..].last().cloned();
    let lacks_sanitizers = match recipe.tracing {
        Some(Tracing::SelfChecks) => !sanitizers::add_self_checks_to(&mut gcc, &files::read_text(recipe.source)?)?,
        _ => recipe.wants_sanitizers() && !sanitizers::add_to(&mut gcc)?,
    };
    match recipe.tracing {
        Some(Tracing::Checks) => gcc.add_flags(&[gcc.dialect.checks, &QUICK_TO_BUILD].concat()),
        Some(Tracing::SelfChecks) => gcc.add_flags(&QUICK_TO_BUILD),
        Some(tracing @ (Tracing::Filled | Tracing::Zeroed)) => {
            let flags = sanitizers::filling(&gcc, tracing == Tracing::Zeroed)?;
            gcc.additions.extend(flags.into_iter().chain([QUICK_TO_BUILD[0]]).map(String::from));
        }
        Some(Tracing::Draft) => gcc.additions.push(QUICK_TO_BUILD[0].into()),
        Some(Tracing::Debug) => gcc.add_flags(&FOR_A_DEBUGGER),
        Some(Tracing::Choices) => gcc.additions.extend(choices::native_flags(&gcc.own_headers(recipe.source)?)?),
        Some(tracing) => gcc.additions.extend(tracers::native_flags(gcc.coverage_flags(), "", tracing)?),
        None if recipe.is_rewritten => {}
        None => gcc.additions.extend(warnings::flags_beside(&gcc.flags)),
    }
    let library = gcc.flags.iter().map(String::as_str).filter(|flag| flag.starts_with("-stdlib="));
    let probe = CompilerProbe {
        key: gcc.key("support")?,
        source: gcc.dialect.probe,
        command: &|source, linking, folder| gcc.command(source, linking, folder),
        server_compiler: &Vec::from_iter([gcc.name, "-x", gcc.dialect.name].into_iter().chain(library)),
    };
    let mut executable = native::build(recipe, probe, &gcc.flags, |source, linking| {
        let mut gcc = gcc.clone();
        if source != recipe.source {
            gcc.additions.push(format!("-iquote{}", std::path::absolute(recipe.source)?.with_file_name("").display()));
        }
        gcc.compile(source, linking)
    })?;
    if recipe.tracing == Some(Tracing::Filled) {
        executable.environment.extend(sanitizers::FILLED_HEAP);
    }
    let caveat = || format!("gets fewer checks, since the sanitizers' libraries of `{}` do not work here", gcc.name);
    Ok(Executable { caveat: lacks_sanitizers.then(caveat), lacks_sanitizers, standard, ..executable })
}

impl<'a> Gcc<'a> {
    pub fn new(Recipe { language, companions, additions, .. }: Recipe<'a>, dialect: &'a Dialect) -> Result<Gcc<'a>> {
        // The define comes first, so that a `-UONLINE_JUDGE` among the user's flags has the last word.
        let flags = [&["-DONLINE_JUDGE".into()], &language.flags[..]].concat();
        let defines = additions.defines.iter().map(|define| format!("-D{define}"));
        let includes = additions.includes.iter().map(|folder| format!("-I{}", folder.display()));
        let spares =
            headers::keep_spares(dialect.spare_headers)?.map(|folder| format!("-idirafter{}", folder.display()));
        let additions = defines.chain(includes).chain(spares).collect();
        Ok(Gcc { name: &language.compiler, dialect, flags, additions, companions })
    }

    pub fn with_flag(&self, flag: Option<&str>) -> Gcc<'a> {
        Gcc { flags: self.flags.iter().cloned().chain(flag.map(String::from)).collect(), ..self.clone() }
    }

    pub fn add_flags(&mut self, flags: &[&str]) {
        self.flags.extend(flags.iter().map(|&flag| flag.into()));
    }

    pub fn key(&self, kind: &str) -> Result<Key> {
        Ok(Key::new(kind).tool(self.name)?.bytes(self.dialect.name.as_bytes()).words(&self.flags))
    }

    fn coverage_flags(&self) -> &'static [&'static str] {
        let version = Command::new(self.name).arg("--version").output();
        let is_clang = version.is_ok_and(|said| String::from_utf8_lossy(&said.stdout).contains("clang"));
        if is_clang { &CLANG_COVERAGE } else { &[COVERAGE] }
    }

    fn command(&self, source: &Path, linking: &Linking, folder: &Path) -> Command {
        // Without ELF, the server runs before the program's initializers only if it is linked first.
        let (first, last) =
            linking.arguments.split_at(if platform().abilities().has_elf { 0 } else { linking.arguments.len() });
        let mut command = native::command(self.name, first, source, folder);
        command.args(last).args(["-MD", "-MF"]).arg(folder.join("program.d"));
        command.args(&self.flags).args(["-pthread", "-lm"]).args(linking.is_static.then_some("-static"));
        command
    }

    fn compile(&self, source: &Path, linking: &Linking) -> Result<PathBuf> {
        let key = linking.added_to(self.key("native")?.words(&self.additions))?;
        let folder = cache::entry(key.source(source)?.sources(self.companions)?, &|folder| {
            let mut command = self.command(source, linking, folder);
            let mut read = vec![std::path::absolute(source)?];
            for (companion, number) in self.companions.iter().zip(1..) {
                let object = folder.join(format!("companion-{number}.o"));
                read.extend(self.compile_apart(companion, &object)?);
                command.arg(object);
            }
            command.args(&self.additions);
            let has_a_forced_header = self.additions.iter().any(|flag| flag == "-include");
            if self.dialect.has_precompiled_header
                && !has_a_forced_header
                && starts_with_everything(&files::read_text(source)?)
                && let Some(precompiled) = self.precompiled().ok().flatten()
            {
                command.arg("-I").arg(precompiled);
            }
            let said = compiler::output(&mut command).map_err(|error| match error.downcast::<DoesNotCompile>() {
                Ok(DoesNotCompile(said)) => DoesNotCompile(warnings::without_those_asked_for(&said)).into(),
                Err(error) => error,
            })?;
            std::fs::write(folder.join(warnings::FILE_NAME), said.stderr)?;
            read.extend(headers::read_by_compiler(&folder.join("program.d"))?);
            Ok(headers::with_other_places(read, &self.search_path()?))
        })?;
        Ok(folder.join("program"))
    }

    /// This builds nothing, not even what all sources share.
    pub fn check_syntax(&self, source: &Path) -> Result<()> {
        let mut command = Command::new(self.name);
        command.arg(as_an_argument(source)).args(self.companions).args(["-fsyntax-only", "-pthread"]);
        compiler::compile(command.args(&self.flags).args(&self.additions)).map(drop)
    }

    /// Gives the files that it read: of several sources in one call, a compiler reports only those of the last.
    fn compile_apart(&self, source: &Path, object: &Path) -> Result<Vec<PathBuf>> {
        let mut command = Command::new(self.name);
        let rules = object.with_extension("d");
        command.arg("-c").arg(std::path::absolute(source)?).arg("-o").arg(object).args(["-MD", "-MF"]).arg(&rules);
        compiler::compile(command.args(&self.flags).arg("-pthread").args(&self.additions))?;
        headers::read_by_compiler(&rules)
    }

    fn search_path(&self) -> Result<Vec<PathBuf>> {
        let mut command = Command::new(self.name);
        headers::search_path(command.args(&self.flags).args(&self.additions).args(["-x", self.dialect.name]))
    }

    /// Finds the headers that a source needs and that no judge has.
    pub fn own_headers(&self, source: &Path) -> Result<Imported> {
        let search_path = self.search_path()?;
        Ok(headers::reached_from(source, headers::named_in, |file, name| {
            let mut places =
                [file.with_file_name(name)].into_iter().chain(search_path.iter().map(|folder| folder.join(name)));
            places.find(|place| place.is_file()).filter(|header| !headers::comes_with_the_compiler(header))
        }))
    }

    fn precompiled(&self) -> Result<Option<PathBuf>> {
        let key = self.key("header")?.bytes(format!("{:?}", self.search_path()?).as_bytes());
        Header { key, compiler: self.name.into(), flags: self.flags.clone() }.folder()
    }
}

/// Says whether the first include is `bits/stdc++.h`; after another, a precompiled header cannot be used.
fn starts_with_everything(source: &str) -> bool {
    let mut includes =
        source.lines().map(str::trim_start).filter(|line| line.starts_with('#') && line.contains("include"));
    includes.next().is_some_and(|line| line.contains("bits/stdc++.h"))
}
