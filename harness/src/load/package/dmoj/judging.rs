//! How a DMOJ problem judges an output, and what it builds solutions with.

use super::{Files, OWN_JUDGE};
use crate::build::keep_file;
use crate::load::folder;
use crate::load::package::yaml::{self, Settings};
use crate::load::spec::ProblemSpec;
use crate::task::compare::{Comparison, Margins};
use crate::task::{Checker, Program, Protocol, Role, Subtask};
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

const PYTHON_SHIM: &str = include_str!("checker.py");
/// DMOJ tells a checker module these, and harness cannot.
const UNKNOWN_TO_A_CHECKER: [&str; 5] =
    ["submission_source", "submission_language", "execution_time", "case_position", "run_on_error"];
const USUAL_PRECISION: f64 = 6.0;

/// Gives the subtasks whose flags a case may name.
pub fn add_to(spec: &mut ProblemSpec, files: &Files, settings: &Settings) -> Result<Vec<Subtask>> {
    if let Some(name) = yaml::text(yaml::get(settings, "custom_judge")) {
        ensure!(
            name == format!("{OWN_JUDGE}.py"),
            "its `custom_judge` {name} is a part of DMOJ's judge, which harness cannot run"
        );
        let own = folder::load(&files.root.path(OWN_JUDGE)?)?;
        (spec.protocol, spec.checker, spec.interactor) = (own.protocol, own.checker, own.interactor);
        return Ok(own.suite.subtasks);
    }
    let (grader, interactive) = (yaml::get(settings, "signature_grader"), yaml::get(settings, "interactive"));
    if grader.is_null() && !interactive.is_null() {
        let has_answers = json!(settings).to_string().contains(r#""out":"#);
        ensure!(
            interactive["type"] == "testlib" || !has_answers,
            "its interactor reads answers, and is not of the type testlib"
        );
        spec.interactor = Some(bridged(files, interactive, Role::Interactor)?);
        if yaml::get(settings, "unbuffered") == true {
            spec.suite.gaps.push("DMOJ lets its solutions go without flushing; here they must flush".into());
        }
        return Ok(Vec::new());
    }
    if !grader.is_null() {
        signature_grader(spec, files, grader)?;
    }
    let given = yaml::get(settings, "checker");
    let (name, arguments) =
        (yaml::text(given.get("name").unwrap_or(given)).unwrap_or("standard".into()), &given["args"]);
    spec.checker = match name.as_str() {
        "standard" => Checker::Compare(Comparison::LINES),
        "identical" => Checker::Compare(Comparison::EXACT),
        "floats" | "floatsabs" | "floatsrel" => Checker::Compare(floats(&name, &yaml::map(arguments)?)?),
        "bridged" => Checker::Program(bridged(files, arguments, Role::Checker)?),
        _ if name.ends_with(".py") => {
            spec.protocol = Protocol::Cms;
            Checker::Program(module(files, &name, arguments)?)
        }
        _ => bail!("harness does not have DMOJ's checker `{name}`"),
    };
    Ok(Vec::new())
}

fn floats(name: &str, arguments: &Settings) -> Result<Comparison> {
    let error = 10_f64.powf(-yaml::number(arguments, "precision")?.unwrap_or(USUAL_PRECISION).trunc());
    let margins = match (name, yaml::get(arguments, "error_mode").as_str()) {
        ("floatsabs", _) | (_, Some("absolute")) => Margins { absolute: error, relative: 0.0 },
        ("floatsrel", _) | (_, Some("relative")) => Margins { absolute: 0.0, relative: error },
        _ => Margins { absolute: error, relative: error },
    };
    Ok(Comparison { margins: Some(margins), ..Comparison::LINES })
}

/// DMOJ's own exit codes are among testlib's.
fn bridged(files: &Files, bridge: &Value, role: Role) -> Result<Program> {
    let kind = bridge["type"].as_str().unwrap_or("default");
    ensure!(["default", "testlib"].contains(&kind), "its {role} is of the type `{kind}`, which harness cannot call");
    ensure!(
        bridge["args_format_string"].is_null(),
        "its {role} has an `args_format_string`, which harness cannot follow"
    );
    files.root.program(role, &files.source_among(&bridge["files"], &role.to_string())?)
}

/// The module and what calls it are one file, so that an export can carry it.
fn module(files: &Files, name: &str, arguments: &Value) -> Result<Program> {
    let source = files.root.text(name)?;
    if let Some(word) = UNKNOWN_TO_A_CHECKER.iter().find(|word| source.contains(**word)) {
        bail!("its checker {name} uses `{word}`, which harness cannot give it");
    }
    // A string of JSON is one of Python too.
    let script =
        format!("{PYTHON_SHIM}\n\nmain({}, {})\n", json!(source), json!(json!(yaml::map(arguments)?).to_string()));
    Ok(Program::file(Role::Checker, name, keep_file("checker.py", script.as_bytes())?, Vec::new()))
}

fn signature_grader(spec: &mut ProblemSpec, files: &Files, grader: &Value) -> Result<()> {
    for key in ["entry", "header"] {
        let name = yaml::text(&grader[key]).with_context(|| format!("its `signature_grader` has no `{key}`"))?;
        spec.additions.graders.push(std::path::absolute(files.path(&name)?)?);
    }
    spec.additions.defines.push("SIGNATURE_GRADER".into());
    spec.suite.gaps.push(
        "DMOJ includes the grader's header and renames a `main`; here a solution must include it, and have none".into(),
    );
    Ok(())
}
