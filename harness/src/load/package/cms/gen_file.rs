//! `gen/GEN`: a line for each test, and comments that begin subtasks.

use super::script::{Script, ScriptLine};
use super::tools::tool_name;
use crate::load::package::root::Root;
use crate::task::Subtask;
use anyhow::{Context, Result, ensure};

const FILE_NAME: &str = "gen/GEN";

/// The script has no tests if there is no such file.
pub fn read(root: &Root) -> Result<Script> {
    let mut script =
        Script { validators: Vec::from_iter(tool_name(root, &["gen/validator", "gen/valida"])?), ..Script::default() };
    let generator = tool_name(root, &["gen/generator", "gen/generatore"])?;
    let mut dependencies = Vec::new();
    let text = if root.find(FILE_NAME)?.is_some() { root.text(FILE_NAME)? } else { String::new() };
    for line in text.lines() {
        let (arguments, comment) = line.split_once('#').unwrap_or((line, ""));
        let command = comment.split('#').next().unwrap_or_default();
        let (word, rest) = command.split_once(':').map_or(("", ""), |(word, rest)| (word.trim(), rest.trim()));
        let number = script.subtasks.len();
        let subtask = script.subtasks.len().max(1);
        match word {
            _ if !arguments.trim().is_empty() => {
                let arguments = arguments.split_whitespace().map(String::from).collect();
                let printed = generator.clone().map(|generator| ScriptLine::Printed { generator, arguments });
                script.lines.push((subtask, printed.unwrap_or(ScriptLine::Stored)));
            }
            "COPY" => script.lines.push((subtask, ScriptLine::Copy(rest.into()))),
            "ST" => {
                ensure!(number > 0 || script.lines.is_empty(), "{FILE_NAME} has tests before its first subtask");
                script.subtasks.push(Subtask::worth(
                    rest.parse().with_context(|| format!("{FILE_NAME}: `{line}` gives no points"))?,
                ));
            }
            "STNAME" if number > 0 => script.subtasks[number - 1].name = Some(rest.into()),
            "STDEP" if number > 0 => dependencies.extend(rest.split_whitespace().map(|name| (number, name))),
            _ => {}
        }
    }
    script.include(&dependencies).context(FILE_NAME)?;
    Ok(script)
}
