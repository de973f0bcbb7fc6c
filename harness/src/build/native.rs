//! What the languages that compile to linkable code share: the resident and the fork server are linked in.

use super::artifact::Executable;
use super::cache::{self, Key};
use super::checks::{sanitizers, shifts};
use super::compiler::{self, DoesNotCompile};
use super::folder::ProgramSources;
use super::headers;
use super::recipe::Recipe;
use super::servers::NativeServer;
use super::toolchain::Toolchain;
use crate::system::files;
use crate::system::platform::{LINKER_FLAGS, platform};
use crate::task::Tracing;
use anyhow::{Context, Result, anyhow};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const FORK_COST: Duration = Duration::from_millis(1);

#[derive(Debug)]
pub struct Linking {
    /// These objects and flags go to the C compiler that links.
    pub arguments: Vec<OsString>,
    pub is_static: bool,
}

impl Linking {
    pub fn added_to(&self, key: Key) -> Result<Key> {
        key.bytes(format!("{self:?}").as_bytes()).environment(&headers::VARIABLES)
    }
}

/// An empty program proves a compiler and its flags, so that their faults are not taken for a solution's.
pub struct CompilerProbe<'a> {
    /// The key stands for the compiler and its flags.
    pub key: Key,
    /// These are the file's name and its text.
    pub source: (&'a str, &'a str),
    /// Gives the call that builds a source into a folder.
    pub command: &'a dyn Fn(&Path, &Linking, &Path) -> Command,
    /// This compiler, with the flags that follow it, builds the server.
    pub server_compiler: &'a [&'a str],
}

impl CompilerProbe<'_> {
    /// Gives a folder with the server's object if that can be built, and with `static` if static linking works, which
    /// makes a fork twice as fast.
    fn support(self, serves: bool) -> Result<PathBuf> {
        let key = NativeServer::added_to(self.key).bytes(self.server_compiler.join(" ").as_bytes());
        cache::entry(key, &|folder| {
            let (name, text) = self.source;
            fs::write(folder.join(name), text)?;
            let link = |is_static| {
                (self.command)(&folder.join(name), &Linking { arguments: own_flags().collect(), is_static }, folder)
            };
            let runs = || Command::new(folder.join("program")).output().is_ok_and(|run| run.status.success());
            let may_be_static = serves && platform().abilities().has_elf;
            let is_static = may_be_static && compiler::succeeds(compiler::compile(&mut link(true)))? && runs();
            if is_static {
                fs::write(folder.join("static"), "")?;
            } else if let Err(error) = compiler::compile(&mut link(false)) {
                let name = link(false).get_program().display().to_string();
                return Err(anyhow!("`{name}` cannot build an empty program with its flags: {error}"));
            }
            if serves {
                NativeServer::build(folder, self.server_compiler, is_static)?;
            }
            fs::remove_file(folder.join("program"))?;
            Ok(Vec::new())
        })
    }
}

fn own_flags() -> impl Iterator<Item = OsString> {
    LINKER_FLAGS.iter().map(OsString::from)
}

/// Starts the call of a compiler that is to leave `program` in a folder.
pub fn command(compiler: &str, before_it: &[OsString], source: &Path, folder: &Path) -> Command {
    let mut command = Command::new(compiler);
    command.args(before_it).arg(as_an_argument(source)).arg("-o").arg(folder.join("program"));
    command
}

pub fn as_an_argument(source: &Path) -> PathBuf {
    let looks_like_a_flag = source.as_os_str().as_encoded_bytes().starts_with(b"-");
    if looks_like_a_flag { Path::new(".").join(source) } else { source.into() }
}

/// `compile` gets the recipe's source, or first a copy of it with guarded shifts, and gives the binary.
pub fn build(
    recipe: Recipe,
    probe: CompilerProbe,
    flags: &[String],
    compile: impl Fn(&Path, &Linking) -> Result<PathBuf>,
) -> Result<Executable> {
    let is_sanitized = recipe.is_checked() || flags.iter().any(|flag| flag.starts_with("-fsanitize"));
    let support = probe.support(!is_sanitized && recipe.tracing != Some(Tracing::Debug))?;
    let server = NativeServer::found_in(&support);
    let arguments = server.iter().map(|server| server.object.clone().into()).chain(own_flags()).collect();
    let linking = &Linking { arguments, is_static: support.join("static").exists() };
    let guarded = if recipe.tracing == Some(Tracing::Checks) { shifts::guarded_copy(recipe.source)? } else { None };
    let program = match guarded.map(|copy| compile(&copy, linking)) {
        Some(Err(error)) if !error.is::<DoesNotCompile>() => return Err(error),
        Some(Ok(program)) => program,
        Some(Err(_)) | None => compile(recipe.source, linking)?,
    };
    let mut executable = Executable::binary(program, FORK_COST);
    if is_sanitized {
        return Ok(sanitizers::with_allowance(executable, recipe.tracing));
    }
    if let Some(server) = server {
        executable.resident = server.has_resident.then(|| executable.command.clone());
        executable.fork_server = Some(executable.command.clone());
    }
    Ok(executable)
}

/// Builds a static binary with some C linked in, for a judge to run. If that C has a `__wrap_exit`, every call of
/// `exit` goes there.
pub fn static_build(path: &Path, extra: &str, toolchain: &Toolchain) -> Result<Vec<u8>> {
    platform().abilities().check_runs_on_a_judge("a program")?;
    let ProgramSources { entry, companions } = &ProgramSources::of(path, toolchain)?;
    let (language, build) = toolchain
        .language_of(entry)
        .and_then(|language| Some((language, language.static_build?)))
        .context("only C, C++ and Rust can be built into a static binary")?;
    let mut arguments = vec![compiler::c_object(&[("extra.c", extra)], &["-O2"])?.into()];
    arguments.extend(extra.contains("__wrap_exit").then(|| "-Wl,--wrap=exit".into()));
    let recipe = Recipe { companions, ..Recipe::plain(entry, language, &toolchain.additions) };
    files::read(&build(recipe, &Linking { arguments, is_static: true })?)
}
