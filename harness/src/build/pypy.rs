//! Which scripts run under PyPy: one whose first line asks for it, and one that cannot run without it.

use super::compiler::{self, find_tool};
use super::python::own_modules;
use super::toolchain::Language;
use crate::system::files;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::process::Command;

const PYPY: &str = "pypy3";
const ONLY_IN_PYPY: [&str; 4] = ["pypyjit", "__pypy__", "_continuation", "_rawffi"];
/// Prints the modules that the files import whatever happens, and that this interpreter lacks.
const NEEDED_AND_MISSING: &str = "import ast, importlib.util, sys
def needed(node):
    if isinstance(node, ast.Import): yield from (alias.name for alias in node.names)
    if isinstance(node, ast.ImportFrom) and not node.level: yield node.module
    is_a_choice = isinstance(node, ast.If) and '__main__' not in ast.dump(node.test)
    if not is_a_choice and not isinstance(node, (ast.Try, ast.With)):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.stmt): yield from needed(child)
tops = {name.partition('.')[0] for path in sys.argv[1:] for name in needed(ast.parse(open(path, 'rb').read()))}
print(*(top for top in tops if top != '__main__' and not importlib.util.find_spec(top)))";

/// With a caveat, where that is not the one that the user would expect.
pub fn interpreter_for(source: &Path, language: &Language) -> Result<(PathBuf, Option<String>)> {
    let text = files::read_text(source)?;
    let asked_for = language.variant.as_deref().filter(|name| name.starts_with("pypy")).or(in_shebang(&text));
    if let Some(Ok(pypy)) = asked_for.map(|name| find_tool(name).or_else(|_| find_tool(last_part(name)))) {
        return Ok((pypy, None));
    }
    if let Some(module) = needed_module(source, language)? {
        let Ok(pypy) = find_tool(PYPY) else { bail!(lack_of(module)) };
        return Ok((pypy, Some(format!("imports `{module}`, so it runs under `{PYPY}`"))));
    }
    let usual = &language.compiler;
    let caveat = asked_for.map(|name| format!("asks for `{name}`, which is not installed, so it runs under `{usual}`"));
    Ok((find_tool(usual)?, caveat))
}

/// Why a script cannot run on this machine, if that is for want of PyPy.
pub fn obstacle_to(source: &Path, language: &Language) -> Option<String> {
    let module = needed_module(source, language).ok()??;
    interpreter_for(source, language).is_err().then(|| lack_of(module))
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

fn needed_module(source: &Path, language: &Language) -> Result<Option<&'static str>> {
    let mut paths: Vec<PathBuf> =
        own_modules(source)?.into_iter().map(|(_, path)| path).chain([source.into()]).collect();
    paths.retain(|path| files::read_text(path).is_ok_and(|text| ONLY_IN_PYPY.iter().any(|name| text.contains(name))));
    let (false, Ok(usual)) = (paths.is_empty(), find_tool(&language.compiler)) else { return Ok(None) };
    // A syntax error is reported by the build.
    let printed = compiler::compile(Command::new(usual).args(["-I", "-c", NEEDED_AND_MISSING]).args(paths));
    let missing = String::from_utf8(printed.unwrap_or_default()).unwrap_or_default();
    let has_a_stub =
        |name: &str| source.with_file_name(format!("{name}.py")).exists() || source.with_file_name(name).is_dir();
    Ok(ONLY_IN_PYPY.into_iter().find(|name| missing.split_whitespace().any(|top| top == *name) && !has_a_stub(name)))
}
