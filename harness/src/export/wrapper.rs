//! A folder with this binary and as much of the problem as it needs, through which a judge calls programs that are written
//! for another protocol than its own.

use super::package::{FileKind, Package, PackageFile};
use crate::load::FILE_NAME;
use crate::load::manifest::number;
use crate::system::files;
use crate::system::versioned::FORMAT_VERSION;
use crate::task::{Problem, Program, Role, Subtask};
use anyhow::Result;
use generators::Definition;
use serde_json::json;

pub const BINARY: &str = "harness";

/// `programs` all have roles that `problem.toml` has keys for. A built-in problem is then known only by its name.
pub fn wrapper(package: Package, folder: &str, programs: &[&Program]) -> Result<Vec<PackageFile>> {
    let mut files = Vec::new();
    let mut settings = inputs_of(package.problem)?;
    for program in programs {
        files.extend(package.sources(program, folder)?);
        let name = toml::Value::from(format!("./{}", package.name_of(program)?));
        match (program.role, settings.get_mut("validator")) {
            (Role::Validator, Some(toml::Value::Array(earlier))) => earlier.push(name),
            (Role::Validator, _) => _ = settings.insert("validator".into(), vec![name].into()),
            (role, _) => _ = settings.insert(role.to_string(), name),
        }
    }
    files.extend([
        PackageFile::plain(format!("{folder}{FILE_NAME}"), settings.to_string()),
        PackageFile::plain(format!("{folder}config.toml"), format!("version = {FORMAT_VERSION}\n")),
        PackageFile::new(FileKind::OurBinary, format!("{folder}{BINARY}"), files::read(&std::env::current_exe()?)?),
    ]);
    Ok(files)
}

/// Gives the part of a `problem.toml` that says which inputs are valid, and how programs are called.
fn inputs_of(problem: &Problem) -> Result<toml::Table> {
    let input = match problem.model().map(|model| model.definition()) {
        Some(Definition::Description(text)) => Some(text),
        _ => None,
    };
    let entry = |subtask: &Subtask| {
        json!({
            "points": number(subtask.points),
            // A built-in problem's conditions are words for people.
            "require": if input.is_some() { &subtask.condition } else { "" },
            "validator_flags": subtask.test_flags.flags_of_validator(0),
            "checker_flags": subtask.test_flags.checker_flags,
        })
    };
    let subtasks: Vec<_> = problem.suite.subtasks.iter().map(entry).collect();
    let settings = json!({"version": FORMAT_VERSION, "protocol": problem.protocol.to_string(), "subtasks": subtasks});
    let mut settings = toml::Table::try_from(settings)?;
    settings.extend(input.map(|text| ("input".into(), text.into())));
    Ok(settings)
}
