//! From a PROG, as the user wrote it, to something that can start. No shell is involved.

use super::config::{Language, Toolchain};
use super::{Executable, cache, java, native, python};
use anyhow::{Context, Result, bail};
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

/// Nothing is known about a command; this is what an interpreter takes to start.
const COMMAND_COST: u64 = 20_000;
const BINARY_COST: u64 = 2_000;

pub fn resolve(text: &str, base: &Path, toolchain: &Toolchain, sanitize: bool) -> Result<Executable> {
    let words = if base.join(text).is_file() {
        vec![text.to_string()]
    } else {
        shlex::split(text).context("no such file, and as a command it has an unclosed quote")?
    };
    let [first, arguments @ ..] = &words[..] else { bail!("the command is empty") };
    if let Some(operator) = text.split_whitespace().find(|word| {
        ["|", "<", ">", "&&", "||", ";"].contains(word) && arguments.iter().any(|argument| argument == word)
    }) {
        bail!("`{operator}` needs a shell; put the command in a script, or write it as sh -c '…'");
    }
    let is_source = |word: &String| toolchain.language_of(Path::new(word)).is_some();
    if let Some(missing) =
        words.iter().find(|word| is_source(word) && !word.contains([' ', '=']) && !base.join(word).exists())
    {
        bail!("there is no file `{missing}`");
    }
    let path = base.join(first);
    let mut executable = match toolchain.language_of(&path).filter(|_| path.is_file()) {
        Some(language) => build(&path, language, sanitize)?,
        None => {
            let cost = if path.is_file() && std::fs::read(&path)?.starts_with(b"\x7fELF") {
                BINARY_COST
            } else {
                COMMAND_COST
            };
            Executable { command: vec![executable_file(first, base)?.into()], run_cost: cost, ..Executable::default() }
        }
    };
    // Each run has a working folder of its own, so a word that names a file must name it from anywhere.
    let script = arguments.iter().find(|word| word.starts_with(|c: char| c != '-' && !c.is_ascii_digit()));
    let anchored = |word: &String| match base.join(word) {
        path if (word.contains(['.', '/']) || script == Some(word)) && path.exists() => {
            Ok(absolute(path)?.into_os_string())
        }
        _ => Ok(OsString::from(word)),
    };
    let arguments: Vec<OsString> = arguments.iter().map(anchored).collect::<Result<_>>()?;
    executable.command.extend(arguments.clone());
    executable.server.iter_mut().for_each(|(command, _)| command.extend(arguments.clone()));
    Ok(executable)
}

fn executable_file(word: &str, base: &Path) -> Result<PathBuf> {
    let path = base.join(word);
    match path.metadata() {
        Ok(file) if file.is_file() && file.permissions().mode() & 0o111 != 0 => Ok(absolute(path)?),
        Ok(file) if file.is_file() => {
            bail!("it is not executable, and its ending is no known language; see `harness help stress`")
        }
        _ if word.contains('/') => bail!("there is no file `{word}`"),
        _ => find_tool(word),
    }
}

pub fn find_tool(name: &str) -> Result<PathBuf> {
    Ok(absolute(which::which(name).ok().with_context(|| format!("there is no file or installed command `{name}`"))?)?)
}

fn build(source: &Path, language: &Language, sanitize: bool) -> Result<Executable> {
    match language.name.as_str() {
        _ if !language.run.is_empty() => from_templates(source, language),
        "python" => python::build(source, language),
        "java" => java::build(source, language),
        _ => native::build(source, language, sanitize),
    }
}

/// A language from the config file, with its own `compile` and `run` commands.
fn from_templates(source: &Path, language: &Language) -> Result<Executable> {
    let source = absolute(source)?;
    let filled = |template: &[String], folder: &Path| -> Result<Vec<OsString>> {
        let program = folder.join("program");
        let places =
            [("source}", source.as_os_str()), ("output}", program.as_os_str()), ("folder}", folder.as_os_str())];
        let mut words: Vec<OsString> = template.iter().map(|word| fill(word, &places)).collect();
        words[0] = if template[0].contains('{') { words[0].clone() } else { find_tool(&template[0])?.into() };
        Ok(words)
    };
    let folder = match language.compile.first() {
        None => PathBuf::new(),
        Some(compiler) => {
            let key = cache::Key::new("custom").tool(compiler)?.words(&language.compile).source(&source)?;
            cache::entry(key, |folder| {
                let words = filled(&language.compile, folder)?;
                cache::compile(Command::new(&words[0]).args(&words[1..]))?;
                Ok(Vec::new())
            })?
        }
    };
    Ok(Executable { command: filled(&language.run, &folder)?, run_cost: COMMAND_COST, ..Executable::default() })
}

/// Fills the places in one pass, so that a brace in a path stays text.
fn fill(word: &str, places: &[(&str, &OsStr)]) -> OsString {
    let mut pieces = word.split('{');
    let mut filled = OsString::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let known = places.iter().find_map(|(place, value)| Some((*value, piece.strip_prefix(place)?)));
        let (value, rest) = known.unwrap_or((OsStr::new("{"), piece));
        filled.extend([value, OsStr::new(rest)]);
    }
    filled
}
