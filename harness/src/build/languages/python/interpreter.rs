//! Chooses a script's interpreter: PyPy or Python 2 where its first line asks for that, and PyPy where it needs it.

use crate::build::compiler::{self, DoesNotCompile, find_tool};
use crate::build::languages::Language;
use crate::system::files::{self, last_part};
use crate::task::{Program, Role};
use anyhow::{Result, anyhow, bail};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::Command;

const PYPY: &str = "pypy3";
const PYTHON_2: &str = "python2";
const ONLY_IN_PYPY: [&str; 4] = ["pypyjit", "__pypy__", "_continuation", "_rawffi"];
const MISSING: &str = include_str!("missing.py");
const CHECK: &str = include_str!("check.py");
const SYNTAX_ERRORS: [&str; 4] = ["SyntaxError", "IndentationError", "TabError", "null bytes"];

pub struct Interpreter {
    tool: PathBuf,
    flags: Vec<String>,
    pub is_python_2: bool,
    /// The caveat says why this is not the one that the user would expect.
    pub caveat: Option<String>,
}

impl Interpreter {
    /// Gives a Python 3, whatever a script asks for.
    pub fn named(name: &str, language: &Language) -> Result<Interpreter> {
        Ok(Interpreter { tool: find_tool(name)?, flags: language.flags.clone(), is_python_2: false, caveat: None })
    }

    pub fn of(source: &Path, language: &Language, variant: Option<&str>) -> Result<Interpreter> {
        let python_3 = |tool, caveat| Interpreter { tool, flags: language.flags.clone(), is_python_2: false, caveat };
        let text = files::read_text(source)?;
        let usual = &language.compiler;
        let mut caveat = None;
        if let Some(name) = variant.filter(|name| name.starts_with("pypy")).or(in_shebang(&text, "pypy")) {
            if let Ok(pypy) = find_tool(name).or_else(|_| find_tool(last_part(name))) {
                return Ok(python_3(pypy, None));
            }
            caveat = Some(format!("is meant for `{name}`, which is not installed, so it runs under `{usual}`"));
        } else if let Some(name) = in_shebang(&text, PYTHON_2) {
            if let Some(python_2) = [name, last_part(name), PYTHON_2].into_iter().find_map(Interpreter::python_2) {
                return Ok(python_2);
            }
            caveat = Some(format!("asks for Python 2, but `{PYTHON_2}` is not installed, so it runs as Python 3"));
        }
        if let Some(module) = needed_module(source, language) {
            let Ok(pypy) = find_tool(PYPY) else { bail!(lack_of(module)) };
            return Ok(python_3(pypy, Some(format!("imports `{module}`, so it runs under `{PYPY}`"))));
        }
        Ok(python_3(find_tool(usual)?, caveat))
    }

    /// It is tried on an empty script, since a version manager has a `python2` even where none is switched on.
    fn python_2(name: &str) -> Option<Interpreter> {
        let python = Interpreter { tool: find_tool(name).ok()?, flags: Vec::new(), is_python_2: true, caveat: None };
        python.check(Path::new("/dev/null")).is_ok().then_some(python)
    }

    /// A rewritten copy of the script gets PyPy by this name.
    pub fn variant(&self) -> Option<String> {
        Some(files::file_name(&self.tool)).filter(|name| name.starts_with("pypy"))
    }

    /// Checks a script's syntax, and gives the words that start the interpreter.
    pub fn check(&self, source: &Path) -> Result<Vec<OsString>> {
        let isolated = if self.is_python_2 { "-Es" } else { "-I" };
        let mut check = Command::new(&self.tool);
        check.args(&self.flags).args([isolated, "-c", CHECK]).arg(source);
        let printed = compiler::compile(&mut check).map_err(|error| match (error.to_string(), &self.caveat) {
            (said, _) if !SYNTAX_ERRORS.iter().any(|sign| said.contains(sign)) => {
                anyhow!("`{}` does not work: {said}", self.tool.display())
            }
            // No warning comes from a build that fails, and the caveat may be why it does.
            (said, Some(caveat)) => DoesNotCompile(format!("it {caveat}{said}")).into(),
            (_, None) => error,
        })?;
        Ok([OsString::from_vec(printed)].into_iter().chain(self.flags.iter().map(Into::into)).collect())
    }
}

/// Says why a script cannot run on this machine, if that is for want of PyPy.
pub fn obstacle_to(source: &Path, language: &Language) -> Option<String> {
    let module = needed_module(source, language)?;
    Interpreter::of(source, language, None).is_err().then(|| lack_of(module))
}

/// Gives the variant for a program whose judge has PyPy. The config file has the last word, and PyPy seldom has numpy.
/// A checker's time decides nothing, so it gets PyPy only where that is sure to run it.
pub fn judges_pypy(program: &Program, source: &Path, language: &Language) -> Option<&'static str> {
    let is_for_cpython = |text: String| text.contains("numpy") || in_shebang(&text, PYTHON_2).is_some();
    let is_open = language.interpreters.contains(&PYPY) && !language.has_compiler_from_config;
    let has_its_modules = || {
        let pypy = Language { compiler: PYPY.into(), ..language.clone() };
        missing_modules(&pypy, "files", [source]).is_ok_and(|missing| missing.is_empty())
    };
    let suits = is_open && !files::read_text(source).is_ok_and(is_for_cpython);
    (suits && (program.solves() || program.role == Role::Checker && has_its_modules())).then_some(PYPY)
}

fn lack_of(module: &str) -> String {
    format!("it imports `{module}`, which only PyPy has, and `{PYPY}` is not installed")
}

/// A virtual environment's `python` may be a link to PyPy.
pub fn is_cpython(interpreter: &Path) -> bool {
    interpreter.canonicalize().is_ok_and(|file| last_part(&file.to_string_lossy()).starts_with("python"))
}

fn in_shebang<'a>(source: &'a str, start: &str) -> Option<&'a str> {
    source.lines().next()?.strip_prefix("#!")?.split_whitespace().find(|word| last_part(word).starts_with(start))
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
