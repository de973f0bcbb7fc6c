//! Which scripts run under PyPy: one whose first line asks for it, and one that cannot run without it.

use crate::build::compiler::{self, find_tool};
use crate::build::languages::Language;
use crate::system::files;
use anyhow::{Result, bail};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

const PYPY: &str = "pypy3";
const ONLY_IN_PYPY: [&str; 4] = ["pypyjit", "__pypy__", "_continuation", "_rawffi"];
const MISSING: &str = include_str!("missing.py");

/// Gives a caveat too, where the interpreter is not the one that the user would expect.
pub fn choose(source: &Path, language: &Language, variant: Option<&str>) -> Result<(PathBuf, Option<String>)> {
    let text = files::read_text(source)?;
    let asked_for = variant.filter(|name| name.starts_with("pypy")).or(in_shebang(&text));
    if let Some(Ok(pypy)) = asked_for.map(|name| find_tool(name).or_else(|_| find_tool(last_part(name)))) {
        return Ok((pypy, None));
    }
    if let Some(module) = needed_module(source, language) {
        let Ok(pypy) = find_tool(PYPY) else { bail!(lack_of(module)) };
        return Ok((pypy, Some(format!("imports `{module}`, so it runs under `{PYPY}`"))));
    }
    let usual = &language.compiler;
    let caveat = asked_for.map(|name| format!("asks for `{name}`, which is not installed, so it runs under `{usual}`"));
    Ok((find_tool(usual)?, caveat))
}

/// Why a script cannot run on this machine, if that is for want of PyPy.
pub fn obstacle_to(source: &Path, language: &Language) -> Option<String> {
    let module = needed_module(source, language)?;
    choose(source, language, None).is_err().then(|| lack_of(module))
}

fn lack_of(module: &str) -> String {
    format!("it imports `{module}`, which only PyPy has, and `{PYPY}` is not installed")
}

/// A virtual environment's `python` may be a link to PyPy.
pub fn is_cpython(interpreter: &Path) -> bool {
    interpreter.canonicalize().is_ok_and(|file| last_part(&file.to_string_lossy()).starts_with("python"))
}

fn in_shebang(source: &str) -> Option<&str> {
    source.lines().next()?.strip_prefix("#!")?.split_whitespace().find(|word| last_part(word).starts_with("pypy"))
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Asks the usual interpreter what it lacks. `kind` says whether the words are `modules` or `files`.
pub fn missing_modules(
    language: &Language,
    kind: &str,
    words: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Result<Vec<String>> {
    let mut python = Command::new(find_tool(&language.compiler)?);
    let printed = compiler::compile(python.args(["-I", "-c", MISSING, kind]).args(words))?;
    Ok(String::from_utf8_lossy(&printed).split_whitespace().map(String::from).collect())
}

fn needed_module(source: &Path, language: &Language) -> Option<&'static str> {
    let mut paths: Vec<PathBuf> =
        language.imported_by(source).into_iter().map(|(_, path)| path).chain([source.into()]).collect();
    paths.retain(|path| files::read_text(path).is_ok_and(|text| ONLY_IN_PYPY.iter().any(|name| text.contains(name))));
    if paths.is_empty() {
        return None;
    }
    // A syntax error is reported by the build.
    let missing = missing_modules(language, "files", paths).ok()?;
    let has_a_stub =
        |name: &str| source.with_file_name(format!("{name}.py")).exists() || source.with_file_name(name).is_dir();
    ONLY_IN_PYPY.into_iter().find(|name| missing.iter().any(|top| top == name) && !has_a_stub(name))
}
