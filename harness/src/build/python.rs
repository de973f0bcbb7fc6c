//! Prepares a Python script: checks its syntax, and finds the imports that its servers can load in advance.

use super::artifact::Executable;
use super::compiler::{self, find_tool};
use super::recipe::{Instrumentation, Recipe};
use super::toolchain::Language;
use super::{choices, pypy, servers, tracers};
use anyhow::Result;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const FORK_COST: Duration = Duration::from_millis(3);

/// Also prints the interpreter itself: `python3` is often a wrapper script that takes longer to start than it does.
const CHECK: &str = "import os, sys\n\
    sys.tracebacklimit = 0\n\
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')\n\
    sys.stdout.buffer.write(os.fsencode(sys.executable))";

const MISSING: &str =
    "import importlib.util, sys; print(*(name for name in sys.argv[1:] if not importlib.util.find_spec(name)))";

pub fn build(Recipe { source, language, instrumentation, .. }: Recipe) -> Result<Executable> {
    let text = crate::system::files::read_text(source)?;
    let (tool, caveat) = pypy::interpreter_for(source, language)?;
    let mut check = Command::new(&tool);
    check.args(&language.flags).args(["-I", "-c", CHECK]).arg(source);
    let interpreter = compiler::compile(&mut check).map_err(|error| match error.to_string() {
        said if ["SyntaxError", "IndentationError", "TabError", "null bytes"]
            .iter()
            .any(|sign| said.contains(sign)) =>
        {
            error
        }
        said => anyhow::anyhow!("`{}` does not work: {said}", tool.display()),
    })?;
    let start: Vec<OsString> =
        [OsString::from_vec(interpreter)].into_iter().chain(language.flags.iter().map(Into::into)).collect();
    let mut script = std::path::absolute(source)?.into_os_string();
    let mut modules = imports(&text);
    // numpy loads it only on first use.
    if modules.contains(&"numpy") && text.contains(".random") {
        modules.push("numpy.random");
    }
    match instrumentation {
        Instrumentation::Traces(tracing) => {
            script = tracers::python_copy(&start[0], source, tracing)?.into();
            modules.push("operator");
        }
        Instrumentation::Choices => {
            script = choices::python_copy(source, modules.iter().any(|name| name.starts_with("numpy")))?.into();
            modules.extend(choices::PYTHON_MODULES);
        }
        Instrumentation::None | Instrumentation::Sanitizers | Instrumentation::Checks => {}
    }
    let server = |library: OsString| {
        [&start[..], &["-c".into(), servers::PYTHON.into(), library, modules.join(",").into(), script.clone()]].concat()
    };
    Ok(Executable {
        resident: servers::resident_library()?.map(|library| server(library.into())),
        fork_server: Some(server(OsString::new())),
        command: [start, vec![script]].concat(),
        // numpy would start a thread for each core, which a fork does not inherit and a judge does not give.
        environment: vec![("PYTHONDONTWRITEBYTECODE", "1"), ("OPENBLAS_NUM_THREADS", "1")],
        run_cost: FORK_COST,
        caveat,
        ..Executable::default()
    })
}

/// A missed import only costs time, and a false one only memory, so a scan of the lines is enough.
fn imports(source: &str) -> Vec<&str> {
    let mut modules = Vec::new();
    for statement in source.split(['\n', ';']).map(str::trim) {
        let listed = statement.strip_prefix("import ").map(|list| list.split(',').collect());
        let names: Vec<&str> = listed.or_else(|| Some(vec![statement.strip_prefix("from ")?])).unwrap_or_default();
        modules.extend(names.into_iter().filter_map(|name| name.split_whitespace().next()));
    }
    modules
        .retain(|name| !name.starts_with('.') && name.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c)));
    modules
}

/// The modules beside a script that it imports, and those that they do.
pub fn own_modules(source: &Path) -> Result<Vec<(String, PathBuf)>> {
    let (mut found, mut unread) = (Vec::<(String, PathBuf)>::new(), vec![source.to_owned()]);
    while let Some(file) = unread.pop() {
        for name in imports(&crate::system::files::read_text(&file)?).into_iter().map(|module| format!("{module}.py")) {
            let path = source.with_file_name(&name);
            if path.is_file() && path != source && found.iter().all(|(known, _)| *known != name) {
                unread.push(path.clone());
                found.push((name, path));
            }
        }
    }
    Ok(found)
}

/// What a script imports that is neither standard nor installed.
pub fn missing_modules(source: &Path, language: &Language) -> Result<Vec<String>> {
    let text = crate::system::files::read_text(source)?;
    let tops: BTreeSet<&str> = imports(&text).into_iter().filter_map(|module| module.split('.').next()).collect();
    let printed =
        compiler::compile(Command::new(find_tool(&language.compiler)?).args(["-I", "-c", MISSING]).args(tops))?;
    Ok(String::from_utf8_lossy(&printed).split_whitespace().map(String::from).collect())
}
