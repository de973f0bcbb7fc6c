//! Prepares a Python script: checks its syntax, and finds the imports that its servers can load in advance.

mod interpreter;

pub use interpreter::{is_cpython, judges_pypy};

use super::{Joining, Language};
use crate::build::artifact::{Debugger, Executable};
use crate::build::command::NOT_TRACEABLE;
use crate::build::grammar::{Grammar, ShimPlacement, Switch};
use crate::build::recipe::Recipe;
use crate::build::servers::SharedResident;
use crate::build::{choices, servers, templates, tracers};
use crate::system::files;
use crate::task::Tracing;
use anyhow::{Result, ensure};
use generators::Runtime;
use interpreter::Interpreter;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

const FORK_COST: Duration = Duration::from_millis(3);
const STEP_COST: Duration = Duration::from_nanos(300);
/// numpy would start a thread for each core, which a fork does not inherit and a judge does not give.
const ENVIRONMENT: [(&str, &str); 2] = [("PYTHONDONTWRITEBYTECODE", "1"), ("OPENBLAS_NUM_THREADS", "1")];

const GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_python::LANGUAGE.into(),
    empty_statement: "pass",
    truth: ["False", "True"],
    connectives: ["and", "or", "not "],
    math_prefix: Some(""),
    is_script: true,
    shim_placement: ShimPlacement::BeforeFirstStatement,
    reporter: include_str!("../../grammar/reach.py"),
    mark: ["LINE in harness_seen or harness_reach(LINE); ", ""],
    switch: Switch { ends_loops: true, ..Switch::new(include_str!("../../grammar/mutant.py"), "") },
    ..Grammar::USUAL
};

pub fn language() -> Language {
    Language {
        build,
        tracings: &[Tracing::Counts, Tracing::WithLines, Tracing::Choices, Tracing::Debug],
        obstacle_to: interpreter::obstacle_to,
        interpreters: &["python3", "python", "pypy3"],
        joining: Joining::Modules(expected_modules),
        named_files: |source| {
            imports(&files::read_text(source).unwrap_or_default()).iter().map(|module| format!("{module}.py")).collect()
        },
        needed_beside: |recipe| Ok(recipe.language.imported_by(recipe.source)),
        runtime: Runtime::Python,
        grammar: Some(&GRAMMAR),
        ..Language::new("python", "py py3", "python3", "")
    }
}

fn build(Recipe { source, language, variant, tracing, is_on_trial, .. }: Recipe) -> Result<Executable> {
    let text = files::read_text(source)?;
    let interpreter = match &language.chosen {
        Some(name) if is_on_trial => Interpreter::named(name, language)?,
        _ => Interpreter::of(source, language, variant)?,
    };
    let start = interpreter.check(source)?;
    let mut script = std::path::absolute(source)?.into_os_string();
    let fresh = |script| Executable {
        command: [&start[..], &[script]].concat(),
        environment: ENVIRONMENT.into(),
        run_cost: templates::COMMAND_COST,
        caveat: interpreter.caveat.clone(),
        debugger: Some(Debugger::Python),
        standard: interpreter.variant(),
        ..Executable::default()
    };
    // The servers and the tracers are written in Python 3.
    if interpreter.is_python_2 {
        ensure!(tracing.is_none(), NOT_TRACEABLE);
        return Ok(fresh(script));
    }
    let mut modules = imports(&text);
    // numpy loads it only on first use.
    if modules.contains(&"numpy") && text.contains(".random") {
        modules.push("numpy.random");
    }
    match tracing {
        Some(tracing @ (Tracing::Counts | Tracing::WithLines)) => {
            script = tracers::python_copy(&start[0], source, tracing)?.into();
            modules.push("operator");
        }
        Some(Tracing::Choices) => {
            script = choices::python_copy(source, modules.iter().any(|name| name.starts_with("numpy")))?.into();
            modules.extend(choices::PYTHON_MODULES);
        }
        _ => {}
    }
    let server = |library: OsString| {
        [&start[..], &["-c".into(), servers::PYTHON.into(), library, modules.join(",").into(), script.clone()]].concat()
    };
    let shared_resident = SharedResident::library()?;
    let library = shared_resident.as_ref().map(SharedResident::path).transpose()?;
    Ok(Executable {
        resident: library.map(|library| server(library.into())),
        shared_resident,
        fork_server: Some(server(OsString::new())),
        run_cost: FORK_COST,
        step_cost: STEP_COST,
        line_shift: Some(tracers::LINE_SHIFT),
        ..fresh(script)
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

/// Lists what a driver imports that is neither standard nor installed.
fn expected_modules(driver: &Path, solution: Recipe) -> Result<Vec<String>> {
    if !solution.language.run.is_empty() {
        return Ok(Vec::new());
    }
    // A build checks the syntax of its entry alone, which will be the driver.
    build(Recipe { tracing: None, ..solution })?;
    let text = files::read_text(driver)?;
    let tops: BTreeSet<&str> = imports(&text).into_iter().filter_map(|module| module.split('.').next()).collect();
    interpreter::missing_modules(solution.language, "modules", tops)
}
