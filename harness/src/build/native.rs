//! Builds C, C++ and Rust, with the resident and the fork server linked in.

use super::artifact::{Allowance, Executable};
use super::cache::{self, Key};
use super::cargo::Project;
use super::compiler::DoesNotCompile;
use super::folder::Sources;
use super::native_compiler::{Compiler, Linking};
use super::recipe::{Instrumentation, Recipe};
use super::servers::NativeServer;
use super::toolchain::{Dialect, Kind, Language, Toolchain};
use super::{choices, compiler, headers, sanitizers, shifts, standards, tracers};
use crate::system::files;
use crate::task::Additions;
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const FORK_COST: Duration = Duration::from_millis(1);
/// A sanitized program starts fresh, and maps its shadow memory first.
const SANITIZED_COST: Duration = Duration::from_millis(15);

pub fn build(recipe: Recipe, dialect: Dialect) -> Result<Executable> {
    let (executable, caveat) = standards::newest_that_fits(recipe, dialect, |recipe| with_its_flags(recipe, dialect))?;
    let caveat = caveat.into_iter().chain(executable.caveat.clone()).reduce(|one, other| format!("{one}, and {other}"));
    Ok(Executable { caveat, ..executable })
}

fn with_its_flags(recipe: Recipe, dialect: Dialect) -> Result<Executable> {
    let Recipe { source, companions, language, instrumentation, additions } = recipe;
    let mut compiler = Compiler::new(language, dialect, additions);
    compiler.companions = if dialect == Dialect::Rust { &[] } else { companions };
    let is_checked = instrumentation == Instrumentation::Checks;
    let wants_sanitizers = is_checked || instrumentation == Instrumentation::Sanitizers;
    let caveat = if wants_sanitizers { sanitizers::add_to(&mut compiler)? } else { None };
    if is_checked && dialect == Dialect::Cpp {
        compiler.flags.push(sanitizers::DEBUG_CONTAINERS.into());
    }
    if let Instrumentation::Traces(tracing) = instrumentation {
        compiler.additions.extend(tracers::native_flags(compiler.name, dialect, tracing)?);
    }
    if instrumentation == Instrumentation::Choices {
        let headers = own_headers(source, language, dialect, additions)?;
        compiler.additions.extend(choices::native_flags(dialect, &headers)?);
    }
    let is_sanitized = is_checked || compiler.flags.iter().any(|flag| flag.starts_with("-fsanitize"));
    let support = compiler.support(cfg!(target_os = "linux") && !is_sanitized)?;
    let server = NativeServer::found_in(&support);
    let object = server.as_ref().map(|server| server.object.as_path());
    let linking = Linking { object, is_static: support.join("static").exists() };
    let guarded = if is_checked { with_guarded_shifts(&compiler, source, linking)? } else { None };
    let program = match guarded.map_or_else(|| compiler.compile(source, linking), Ok) {
        Err(error) if dialect == Dialect::Rust && error.is::<DoesNotCompile>() => {
            let Some(project) = Project::around(source)? else { return Err(error) };
            project.compile(source, compiler.key("cargo")?, &compiler.flags_under_cargo(linking))?
        }
        compiled => compiled?,
    };
    let (folder, command) = (program.parent().map(Into::into), vec![program.into_os_string()]);
    if is_sanitized {
        let environment = sanitizers::OPTIONS.into();
        let allowance = if is_checked { Allowance::Checks } else { Allowance::Sanitizers };
        return Ok(Executable {
            command,
            folder,
            environment,
            run_cost: SANITIZED_COST,
            allowance,
            caveat,
            ..Executable::default()
        });
    }
    Ok(Executable {
        resident: server.as_ref().filter(|server| server.has_resident).map(|_| command.clone()),
        fork_server: server.map(|_| command.clone()),
        command,
        folder,
        run_cost: FORK_COST,
        ..Executable::default()
    })
}

/// `None` if the source has nothing to guard, or does not compile that way.
fn with_guarded_shifts(compiler: &Compiler, source: &Path, linking: Linking) -> Result<Option<PathBuf>> {
    let Some(copy) = shifts::guarded_copy(source)? else { return Ok(None) };
    let mut compiler = compiler.clone();
    if compiler.dialect != Dialect::Rust {
        compiler.additions.push(format!("-iquote{}", std::path::absolute(source)?.with_file_name("").display()));
    }
    match compiler.compile(&copy, linking) {
        Err(error) if error.is::<DoesNotCompile>() => Ok(None),
        compiled => compiled.map(Some),
    }
}

/// A static binary of a C, C++ or Rust source with some C linked in, for a judge to run. If that C has a
/// `__wrap_exit`, every call of `exit` goes there.
pub fn static_build(path: &Path, extra: &str, toolchain: &Toolchain) -> Result<Vec<u8>> {
    let Sources { entry, companions } = Sources::of(path, toolchain)?;
    let source = &entry;
    let Some(language @ Language { kind: Some(Kind::Native(dialect)), .. }) = toolchain.language_of(source) else {
        bail!("only C, C++ and Rust can be built into a static binary");
    };
    let folder = cache::entry(Key::new("object").tool("cc")?.bytes(extra.as_bytes()), |folder| {
        fs::write(folder.join("extra.c"), extra)?;
        compiler::compile(Command::new("cc").args(["-O2", "-c", "extra.c"]).current_dir(folder))?;
        Ok(Vec::new())
    })?;
    let linking = Linking { object: Some(&folder.join("extra.o")), is_static: true };
    let (companions, additions) = (&companions[..], &toolchain.additions);
    let compile = |recipe: Recipe| {
        let mut compiler = Compiler { companions, ..Compiler::new(recipe.language, *dialect, additions) };
        let to_the_linker = if *dialect == Dialect::Rust { "-Clink-arg=-Wl" } else { "-Wl" };
        compiler.additions.extend(extra.contains("__wrap_exit").then(|| format!("{to_the_linker},--wrap=exit")));
        compiler.compile(source, linking)
    };
    let recipe = Recipe { source, companions, language, instrumentation: Instrumentation::None, additions };
    files::read(&standards::newest_that_fits(recipe, *dialect, compile)?.0)
}

/// The headers that a source needs and that no judge has, by the names under which they are included.
pub fn own_headers(
    source: &Path,
    language: &Language,
    dialect: Dialect,
    additions: &Additions,
) -> Result<Vec<(String, PathBuf)>> {
    let search_path = Compiler::new(language, dialect, additions).search_path()?;
    let (mut found, mut unread) = (Vec::<(String, PathBuf)>::new(), vec![source.to_owned()]);
    while let Some(file) = unread.pop() {
        for name in headers::named_in(&file) {
            let mut places =
                [file.with_file_name(&name)].into_iter().chain(search_path.iter().map(|folder| folder.join(&name)));
            let Some(header) = places.find(|place| place.is_file()) else { continue };
            let is_the_compilers = headers::comes_with_the_compiler(&header);
            if !is_the_compilers && found.iter().all(|(known, _)| *known != name) {
                unread.push(header.clone());
                found.push((name, header));
            }
        }
    }
    Ok(found)
}
