//! The folder `sol`: graders, and solutions with what their comments declare.

use super::script::named;
use crate::build::is_header;
use crate::load::package::root::{Root, ending, stem};
use crate::load::package::trusted::best;
use crate::load::spec::ProblemSpec;
use crate::system::files;
use crate::task::{Declared, Expectation, Role, Subtask};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

const FOLDER: &str = "sol";
const MAIN: [&str; 2] = ["solution", "soluzione"];
const CHECK: &str = "@check-";

/// The headers come along, if there is any grader.
pub fn graders(root: &Root, grader: &str) -> Result<Vec<PathBuf>> {
    let mut names = root.list(FOLDER)?;
    let has_grader = names.iter().any(|name| stem(name) == grader);
    names.retain(|name| has_grader && (stem(name) == grader || is_header(Path::new(name))));
    names.iter().map(|name| Ok(std::path::absolute(root.path(name)?)?)).collect()
}

pub fn add_to(spec: &mut ProblemSpec, root: &Root, grader: &str) -> Result<()> {
    let mut mains = Vec::new();
    for name in root.list(FOLDER)? {
        let is_template = stem(&name).starts_with("template");
        if stem(&name) == grader || is_header(Path::new(&name)) || is_template || ending(&name).is_empty() {
            continue;
        }
        let program = root.program(Role::Solution, &name)?;
        let checks =
            checks(&files::read_text(&root.path(&name)?)?, &spec.suite.subtasks).with_context(|| name.clone())?;
        let is_main = MAIN.contains(&stem(&name));
        mains.extend(is_main.then(|| program.clone()));
        spec.suite
            .solutions
            .push((program, checks.unwrap_or(if is_main { Declared::right() } else { Declared::default() })));
    }
    spec.trusted = best(mains.iter());
    Ok(())
}

/// Reads comments such as `@check-accepted: small big*`.
fn checks(source: &str, subtasks: &[Subtask]) -> Result<Option<Declared>> {
    let checks: Vec<(&str, &str)> =
        source.lines().filter_map(|line| line.split_once(CHECK)?.1.split_once(':')).collect();
    let mut words = vec!["ANY"; subtasks.len()];
    for (kind, patterns) in &checks {
        let word = match kind.trim() {
            "accepted" => "AC",
            "wrong-answer" | "partial-score" => "WA",
            "time-limit-exceeded" | "wall-time-limit-exceeded" => "TLE",
            "memory-limit-exceeded" => "MLE",
            "runtime-error" => "RE",
            "zero" => "FAIL",
            other => anyhow::bail!("`{CHECK}{other}` is not understood"),
        };
        for pattern in patterns.trim_end().trim_end_matches(" */").split_whitespace() {
            named(subtasks, pattern)?.into_iter().for_each(|number| words[number - 1] = word);
        }
    }
    let by_subtask = words.into_iter().map(Expectation::parse).collect::<Result<_>>()?;
    Ok((!checks.is_empty()).then(|| Declared::by_subtask(by_subtask)))
}
