//! The programs that a task has under fixed names.

use crate::load::package::root::{Root, ending, stem};
use crate::task::{Program, Role};
use anyhow::Result;

/// task-maker puts these where a generator or a validator runs.
const CONSTRAINTS: [&str; 3] = ["gen/limiti.yaml", "gen/constraints.yaml", "gen/gen.toml"];

/// Finds a tool by one of its names without an ending. A source comes before a binary, which may be for another
/// machine.
pub fn tool(root: &Root, role: Role, names: &[&str]) -> Result<Option<Program>> {
    tool_name(root, names)?.map(|name| root.program(role, &name)).transpose()
}

pub fn tool_name(root: &Root, names: &[&str]) -> Result<Option<String>> {
    let mut found = Vec::new();
    for (folder, name) in names.iter().filter_map(|name| name.split_once('/')) {
        let is_it = |path: &String| stem(path) == name && !["h", "hpp", "o", "pyc", "exe"].contains(&ending(path));
        found.extend(root.list(folder)?.into_iter().filter(is_it));
    }
    Ok(found.into_iter().min_by_key(|path| ending(path).is_empty()))
}

pub fn with_constraints(root: &Root, mut program: Program) -> Result<Program> {
    for name in CONSTRAINTS {
        program.working_files.extend(root.find(name)?.map(std::path::absolute).transpose()?);
    }
    Ok(program)
}
