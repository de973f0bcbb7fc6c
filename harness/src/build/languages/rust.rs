//! Rust, which `rustc` builds alone, or cargo where the source needs its project's dependencies.

use super::{Joining, Language};
use crate::build::artifact::Executable;
use crate::build::cache::{self, Key};
use crate::build::cargo::Project;
use crate::build::compiler::{self, DoesNotCompile};
use crate::build::grammar::{Grammar, Integers, Switch};
use crate::build::native::{self, CompilerProbe, Linking};
use crate::build::recipe::Recipe;
use crate::build::{headers, tracers};
use crate::system::files;
use crate::task::Tracing;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const CHECKS: [&str; 2] = ["-Cdebug-assertions", "-Coverflow-checks"];
/// An integer wraps round, as it does in the usual build.
const FOR_A_DEBUGGER: [&str; 3] = ["-g", "-Copt-level=0", "-Cdebug-assertions=off"];
const COVERAGE: [&str; 4] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];

const GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_rust::LANGUAGE.into(),
    narrowed: |code, _, wide| format!("({code}) as i32 as {wide}"),
    integers: Integers::AsInRust,
    blocks_are_values: true,
    finds_siblings: true,
    dependencies: "crates or files",
    reporter: include_str!("../grammar/reach.rs"),
    mark: ["crate::harness_reach(LINE); ", ""],
    switch: Switch::new(include_str!("../grammar/mutant.rs"), "crate::harness_mutant()"),
    ..Grammar::USUAL
};

pub fn language() -> Language {
    Language {
        build,
        tracings: &[Tracing::Counts, Tracing::WithLines, Tracing::Checks, Tracing::SelfChecks, Tracing::Debug],
        static_build: Some(|recipe, linking| Rustc::new(recipe).compile(recipe.source, linking)),
        joining: Joining::Modules(|driver, _| declared_modules(driver)),
        grammar: Some(&GRAMMAR),
        ..Language::new("rust", "rs", "rustc", "-O --edition=2021")
    }
}

fn build(recipe: Recipe) -> Result<Executable> {
    let mut rustc = Rustc::new(recipe);
    if recipe.wants_sanitizers() {
        rustc.flags.extend(CHECKS.map(String::from));
    }
    if recipe.tracing == Some(Tracing::Debug) {
        rustc.flags.retain(|flag| flag != "-O");
        rustc.flags.extend(FOR_A_DEBUGGER.map(String::from));
    }
    if let Some(tracing @ (Tracing::Counts | Tracing::WithLines)) = recipe.tracing {
        rustc.additions.extend(tracers::native_flags(&COVERAGE, "-Clink-arg=", tracing)?);
    }
    let probe = CompilerProbe {
        key: rustc.key("support")?,
        source: ("probe.rs", "fn main() {}\n"),
        command: &|source, linking, folder| rustc.command(source, linking, folder),
        server_compiler: &["cc", "-x", "c", "-DHARNESS_RUST"],
    };
    native::build(recipe, probe, &rustc.flags, |source, linking| match rustc.compile(source, linking) {
        Err(error) if error.is::<DoesNotCompile>() && source == recipe.source => {
            let Some(project) = Project::around(source)? else { return Err(error) };
            project.compile(source, rustc.key("cargo")?, &rustc.flags_under_cargo(linking))
        }
        compiled => compiled,
    })
}

struct Rustc<'a> {
    name: &'a str,
    flags: Vec<String>,
    /// These flags are for the user's source alone, and not for the probe.
    additions: Vec<String>,
}

impl Rustc<'_> {
    fn new(Recipe { language, additions, .. }: Recipe) -> Rustc {
        let define = |define: &String| match define.split_once('=') {
            Some((name, value)) => format!("--cfg={name}={value:?}"),
            None => format!("--cfg={define}"),
        };
        let additions = additions.defines.iter().map(define).collect();
        Rustc { name: &language.compiler, flags: language.flags.clone(), additions }
    }

    /// rustup's `rustc` stays the same file when the toolchain behind it changes, so its version counts too.
    fn key(&self, kind: &str) -> Result<Key> {
        let key = Key::new(kind).tool(self.name)?.words(&self.flags);
        Ok(key.bytes(&Command::new(self.name).arg("--version").output()?.stdout))
    }

    fn command(&self, source: &Path, linking: &Linking, folder: &Path) -> Command {
        let mut command = native::command(self.name, &[], source, folder);
        command.args(["--crate-name=program", "--emit=link,dep-info"]).args(link_arguments(linking));
        command.args(linking.is_static.then_some("-Ctarget-feature=+crt-static")).args(&self.flags);
        command
    }

    fn compile(&self, source: &Path, linking: &Linking) -> Result<PathBuf> {
        let key = linking.added_to(self.key("rust")?.words(&self.additions))?.source(source)?;
        let folder = cache::entry(key, &|folder| {
            compiler::compile(self.command(source, linking, folder).args(&self.additions))?;
            headers::read_by_compiler(&folder.join("program.d"))
        })?;
        Ok(folder.join("program"))
    }

    /// The edition is the project's.
    fn flags_under_cargo(&self, linking: &Linking) -> Vec<OsString> {
        let flags =
            self.flags.iter().chain(&self.additions).filter(|flag| *flag != "-O" && !flag.starts_with("--edition="));
        flags.map(Into::into).chain(link_arguments(linking)).collect()
    }
}

fn link_arguments(linking: &Linking) -> impl Iterator<Item = OsString> {
    linking.arguments.iter().map(|argument| OsString::from_iter(["-Clink-arg=".as_ref(), argument.as_os_str()]))
}

fn declared_modules(source: &Path) -> Result<Vec<String>> {
    let declared =
        |line: &str| Some(line.trim().trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?.into());
    Ok(files::read_text(source)?.lines().filter_map(declared).collect())
}
