//! A task's tests and subtasks, as `gen/GEN` or `gen/cases.gen` lists them.

use crate::task::Subtask;
use anyhow::{Context, Result, ensure};
use glob::Pattern;

#[derive(Default)]
pub struct Script {
    pub subtasks: Vec<Subtask>,
    /// Each line comes with its subtask, which is 1 where there are none.
    pub lines: Vec<(usize, ScriptLine)>,
    /// Unless a subtask chooses one, there is at most one. It gets the input's path, and then the subtask's flags.
    pub validators: Vec<String>,
}

#[derive(Clone)]
pub enum ScriptLine {
    Printed { generator: String, arguments: Vec<String> },
    Copy(String),
    Stored,
}

impl Script {
    /// task-maker gives a subtask the tests of those that it depends on. `*` is all others, also the later ones.
    pub fn include(&mut self, dependencies: &[(usize, &str)]) -> Result<()> {
        for &(number, name) in dependencies {
            let others = named(&self.subtasks, name)?.into_iter().filter(|&other| other != number);
            self.subtasks[number - 1].includes.extend(others);
        }
        Ok(())
    }
}

/// Gives the numbers of the subtasks whose names match a pattern.
pub fn named(subtasks: &[Subtask], pattern: &str) -> Result<Vec<usize>> {
    let name = |number: usize| subtasks[number - 1].name.as_deref().unwrap_or_default();
    // Only `*` and `?` are special there.
    let glob =
        Pattern::new(&pattern.replace('[', "[[]")).with_context(|| format!("`{pattern}` is no subtask's name"))?;
    let numbers: Vec<usize> = (1..=subtasks.len()).filter(|&number| glob.matches(name(number))).collect();
    ensure!(!numbers.is_empty(), "no subtask is named `{pattern}`");
    Ok(numbers)
}
