//! From a PROG, as the user wrote it, to something that can start. No shell is involved.

use super::artifact::{Artifact, Executable, SourceText, names_a_file_of};
use super::compiler::{DoesNotCompile, find_tool};
use super::cyaron;
use super::folder::ProgramSources;
use super::languages::{self, Imported, Language};
use super::recipe::Recipe;
use super::toolchain::{Toolchain, is_a_shell_script};
use super::{folder, grader, included, rewritten, seed, templates, warnings};
use crate::system::{files, interrupt};
use crate::task::{Code, Program, Role, Tracing};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::fmt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf, absolute};
use std::time::Duration;

/// A dynamically linked binary takes this long to start.
const BINARY_COST: Duration = Duration::from_millis(2);
const FUNCTION_COST: Duration = Duration::from_micros(10);
pub(super) const NOT_TRACEABLE: &str = "it cannot be traced";
const SHELL_OPERATORS: [&str; 6] = ["|", "<", ">", "&&", "||", ";"];

/// Marks an error as the solution's own failure to compile.
#[derive(Debug)]
pub struct SolutionDoesNotCompile(String);

impl fmt::Display for SolutionDoesNotCompile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} does not compile", self.0)
    }
}

pub fn build(program: &Program, toolchain: &Toolchain) -> Result<Artifact> {
    let executable = match &program.code {
        Code::Function(_) => {
            let executable = Executable { run_cost: FUNCTION_COST, ..Executable::default() };
            return Ok(Artifact { program: program.clone(), executable });
        }
        Code::Named { base } => of_command(program, base, toolchain),
        Code::File { path, arguments } => of_path(program, path, toolchain).map(|executable| {
            with_arguments(executable, seeded(program, arguments, path).into_iter().map(Into::into).collect())
        }),
    };
    interrupt::check()?;
    let mut executable = executable.map_err(|error| match (error.is::<DoesNotCompile>(), program.role) {
        (true, Role::Solution) => error.context(SolutionDoesNotCompile(program.to_string())),
        (true, _) => error.context(format!("{program} does not compile")),
        (false, _) => error.context(format!("cannot run {program}")),
    })?;
    if let Some(source) = &mut executable.source {
        source.standard.clone_from(&executable.standard);
        source.warnings =
            executable.folder.iter().flat_map(|folder| warnings::of_a_build(folder, &source.path)).collect();
        source.is_under_cpython = languages::is_cpython(executable.command[0].as_ref());
    }
    let snapshot = toolchain.snapshots.take(program, toolchain);
    executable.snapshot = executable.command.iter().any(|word| names_a_file_of(&snapshot, word)).then_some(snapshot);
    executable.working_files.splice(..0, working_files(program, toolchain)?);
    if program.role == Role::Solution {
        executable.java_stack_mib = toolchain.additions.java_stack_mib;
        executable.errors_count_as_output = toolchain.additions.errors_count_as_output;
    }
    Ok(Artifact { program: program.clone(), executable })
}

fn working_files(program: &Program, toolchain: &Toolchain) -> Result<Vec<PathBuf>> {
    let mut paths = program.working_files.clone();
    let has_them = toolchain.additions.has_files_at_hand && (program.solves() || program.role == Role::Validator);
    if let Some(folder) = program.path().filter(|path| has_them && path.is_dir()) {
        // Each is copied for every run, and these have done their work.
        let is_built_in = |path: &Path| {
            grader::is_header(path)
                || toolchain.language_of(path).is_some_and(|language| language.static_build.is_some())
        };
        paths.extend(
            files::names_in(&folder).into_iter().map(|name| folder.join(name)).filter(|path| !is_built_in(path)),
        );
    }
    Ok(paths.iter().map(absolute).collect::<Result<_, _>>()?)
}

fn of_command(program: &Program, base: &Path, toolchain: &Toolchain) -> Result<Executable> {
    let mut words = words(&program.name, base)?;
    let uses_cyaron = matches!(&words[..], [first, script, ..] if first == "python3" && cyaron::prepared(program, &base.join(script)).is_some());
    if uses_cyaron || program.id.tracing == Some(Tracing::Choices) && is_an_interpreter_with_a_script(&words, toolchain)
    {
        words.remove(0);
    }
    let [first, arguments @ ..] = &words[..] else { bail!("the command is empty") };
    let names_a_source = |word: &String| toolchain.is_source(Path::new(word)) && !word.contains([' ', '=']);
    if let Some(missing) = words.iter().find(|word| names_a_source(word) && !base.join(word).exists()) {
        bail!("there is no file `{missing}`");
    }
    let path = &base.join(first);
    // A folder that happens to have the name of a command, such as `sh`, is not meant.
    let is_at_hand = path.is_file() || path.is_dir() && (first.contains('/') || which::which(first).is_err());
    let mut executable = if is_at_hand {
        of_path(program, path, toolchain)?
    } else {
        ensure!(!first.contains('/'), "there is no file `{first}`");
        of_executable(program, find_tool(first)?, templates::COMMAND_COST)?
    };
    executable.source =
        executable.source.or_else(|| words.iter().find_map(|word| source_text(&base.join(word), toolchain)));
    Ok(with_arguments(executable, anchored(&seeded(program, arguments, path), base)?))
}

fn seeded(program: &Program, arguments: &[String], path: &Path) -> Vec<String> {
    if program.takes_seed { seed::marked(arguments, path) } else { arguments.to_vec() }
}

fn with_arguments(mut executable: Executable, arguments: Vec<OsString>) -> Executable {
    for server in [&mut executable.resident, &mut executable.fork_server].into_iter().flatten() {
        server.extend(arguments.clone());
    }
    executable.command.extend(arguments);
    executable
}

/// The path is a source, a folder or an executable.
fn of_path(program: &Program, path: &Path, toolchain: &Toolchain) -> Result<Executable> {
    let path = &match toolchain.snapshots.of(program) {
        Some(snapshot) if snapshot.mirror_if_changed()? => snapshot.place_of(path),
        _ => path.into(),
    };
    if folder::has_scripts(path) {
        ensure!(program.is_as_written(), NOT_TRACEABLE);
        return folder::build_by_scripts(path);
    }
    let mut additions = toolchain.additions.clone();
    let path = &match program.rewritten.as_deref().map(String::from).or_else(|| cyaron::prepared(program, path)) {
        Some(text) => {
            // A scan does not find the headers that macros name.
            additions.includes.push(absolute(path)?.with_file_name(""));
            rewritten::copy_of(path, &text, toolchain)?
        }
        None => path.clone(),
    };
    let ProgramSources { entry, companions } = ProgramSources::of(path, toolchain)?;
    let Some(language) = toolchain.language_of(&entry) else {
        // A package may have lost its modes, and is not to be changed.
        if program.is_from_a_package() && is_a_shell_script(&entry) {
            return Ok(with_arguments(
                of_executable(program, find_tool("bash")?, templates::COMMAND_COST)?,
                vec![absolute(entry)?.into()],
            ));
        }
        let is_executable = entry.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0);
        ensure!(is_executable, "it is not executable, and its ending is no known language; see `harness help stress`");
        let run_cost = if files::is_a_program(&entry) { BINARY_COST } else { templates::COMMAND_COST };
        return of_executable(program, absolute(entry)?, run_cost);
    };
    let tracing = program.id.tracing;
    if tracing == Some(Tracing::Debug) && !language.tracings.contains(&Tracing::Debug) {
        bail!("harness has no debugger for the language {}", language.name);
    }
    ensure!(tracing.is_none_or(|tracing| language.tracings.contains(&tracing)), NOT_TRACEABLE);
    let additions = &additions;
    let of_the_judge = if additions.has_pypy && (program.solves() || additions.checks_large_tests) {
        languages::judges_pypy(program, &entry, language)
    } else {
        None
    };
    let recipe = Recipe {
        source: &entry,
        companions: &companions,
        language,
        variant: program.variant.as_deref().or(of_the_judge),
        tracing,
        is_on_trial: program.role == Role::Solution,
        is_sanitized: toolchain.sanitize && program.role == Role::Solution && program.is_as_written(),
        is_rewritten: program.rewritten.is_some(),
        additions,
    };
    let executable = if program.solves() && !additions.included.is_empty() {
        included::build(recipe, path, program.role)
    } else if program.solves() && !additions.graders.is_empty() {
        grader::build(recipe, program.role)
    } else {
        recipe.build()
    }?;
    Ok(Executable { source: source_text(&entry, toolchain), ..executable })
}

fn of_executable(program: &Program, path: PathBuf, run_cost: Duration) -> Result<Executable> {
    ensure!(program.is_as_written(), NOT_TRACEABLE);
    Ok(Executable { command: vec![path.into()], run_cost, ..Executable::default() })
}

/// A generator is typed as `python3 gen.py` out of habit.
fn is_an_interpreter_with_a_script(words: &[String], toolchain: &Toolchain) -> bool {
    let [first, second, ..] = words else { return false };
    toolchain.language_of(second.as_ref()).is_some_and(|language| language.interpreters.contains(&first.as_str()))
}

fn source_text(path: &Path, toolchain: &Toolchain) -> Option<SourceText> {
    let Language { runtime, tracings, .. } = *toolchain.language_of(path)?;
    let text = files::read_text(path).ok()?;
    Some(SourceText {
        path: path.into(),
        runtime,
        text,
        is_under_cpython: false,
        tracings,
        standard: None,
        warnings: Vec::new(),
    })
}

fn words(text: &str, base: &Path) -> Result<Vec<String>> {
    if !text.is_empty() && base.join(text).exists() {
        return Ok(vec![text.into()]);
    }
    let words = shlex::split(text).context("no such file, and as a command it has an unclosed quote")?;
    let is_operator = |typed: &&str| SHELL_OPERATORS.contains(typed) && words.iter().skip(1).any(|word| word == typed);
    if let Some(operator) = text.split_whitespace().find(is_operator) {
        bail!("`{operator}` needs a shell; put the command in a script, or write it as sh -c '…'");
    }
    Ok(words)
}

/// Each run has a working folder of its own, so a word that names a file must name it from anywhere.
fn anchored(arguments: &[String], base: &Path) -> Result<Vec<OsString>> {
    let script = arguments.iter().find(|word| word.starts_with(|c: char| c != '-' && !c.is_ascii_digit()));
    let anchor = |word: &String| {
        let may_be_a_file = word.contains(['.', '/']) || script == Some(word);
        let path = base.join(word);
        Ok(if may_be_a_file && path.exists() { absolute(path)?.into_os_string() } else { word.into() })
    };
    arguments.iter().map(anchor).collect()
}

/// Finds the user's other files that a source needs, each with the name that it must have beside the source.
pub fn needed_beside(source: &Path, toolchain: &Toolchain) -> Result<Imported> {
    let Some(language) = toolchain.language_of(source) else { return Ok(Vec::new()) };
    (language.needed_beside)(Recipe::plain(source, language, &toolchain.additions))
}
