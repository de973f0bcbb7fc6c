//! task-maker's `gen/cases.gen`, which names its generators and validators. The `gen/GEN` that task-maker writes from it
//! has only enough for CMS to count the tests.

use super::script::{Script, ScriptLine};
use crate::load::package::root::Root;
use crate::task::Subtask;
use anyhow::{Context, Result, bail, ensure};

pub const FILE_NAME: &str = "gen/cases.gen";

/// A tool is a generator or a validator.
#[derive(Clone, Copy)]
struct Tool<'a> {
    name: &'a str,
    path: &'a str,
    /// A validator gets these variables as its arguments.
    variables: &'a str,
}

#[derive(Default)]
struct CasesReader<'a> {
    script: Script,
    generators: Vec<Tool<'a>>,
    validators: Vec<Tool<'a>>,
    /// This generator serves the lines that name none.
    generator: Option<Tool<'a>>,
    /// Each subtask has an entry.
    validated_by: Vec<Option<Tool<'a>>>,
    dependencies: Vec<(usize, &'a str)>,
}

pub fn read(root: &Root) -> Result<Script> {
    let text = root.text(FILE_NAME)?;
    let mut reader = CasesReader::default();
    for (line, number) in text.lines().zip(1..) {
        let line = line.split('#').next().unwrap_or_default().trim();
        reader.take(line).with_context(|| format!("{FILE_NAME}, line {number}"))?;
    }
    reader.script.include(&reader.dependencies).context(FILE_NAME)?;
    if reader.call_the_validator().is_none() {
        reader.script.unchecked = Some(format!(
            "the validators of {FILE_NAME} are not run: harness takes one for all subtasks, with $INPUT as its first argument"
        ));
    }
    Ok(reader.script)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn usual<'a>(tools: &[Tool<'a>]) -> Option<Tool<'a>> {
    tools.iter().find(|tool| tool.name == "default").or(tools.first()).copied()
}

fn find<'a>(tools: &[Tool<'a>], name: &str) -> Result<Tool<'a>> {
    tools.iter().find(|tool| tool.name == name).copied().with_context(|| format!("`{name}` has not been declared"))
}

impl<'a> CasesReader<'a> {
    fn take(&mut self, line: &'a str) -> Result<()> {
        let Some(command) = line.strip_prefix(':') else {
            return if line.is_empty() { Ok(()) } else { self.add_printed(self.generator, line) };
        };
        let (word, rest) = first_word(command.trim_start());
        let (name, more) = first_word(rest);
        let (path, variables) = first_word(more);
        match word {
            "GEN" if path.is_empty() => self.generator = Some(find(&self.generators, name)?),
            "GEN" => self.generators.push(Tool { name, path, variables }),
            "VAL" if path.is_empty() => {
                let place = self.subtask()? - 1;
                self.validated_by[place] = Some(find(&self.validators, name)?);
            }
            "VAL" => self.validators.push(Tool { name, path, variables }),
            "SUBTASK" => {
                let points = name.parse().with_context(|| format!("`{name}` is no number of points"))?;
                let name = (!more.is_empty()).then(|| more.split_whitespace().collect());
                self.script.subtasks.push(Subtask { name, ..Subtask::worth(points) });
                self.validated_by.push(usual(&self.validators));
                self.generator = usual(&self.generators);
            }
            "STDEP" => {
                let number = self.subtask()?;
                self.dependencies.extend(rest.split_whitespace().map(|name| (number, name)));
            }
            "COPY" => self.script.lines.push((self.subtask()?, ScriptLine::Copy(rest.into()))),
            "RUN" => self.add_printed(Some(find(&self.generators, name)?), more)?,
            // It speaks of the generators' arguments, and not of any test.
            "CONSTRAINT" => {}
            _ => bail!("`:{word}` is not understood"),
        }
        Ok(())
    }

    fn subtask(&self) -> Result<usize> {
        ensure!(!self.script.subtasks.is_empty(), "it comes before the first `:SUBTASK`");
        Ok(self.script.subtasks.len())
    }

    fn add_printed(&mut self, generator: Option<Tool>, words: &str) -> Result<()> {
        let subtask = self.subtask()?;
        let generator = generator.context("no generator has been declared")?.path.into();
        let arguments = shlex::split(words).context("a quote is not closed")?;
        self.script.lines.push((subtask, ScriptLine::Printed { generator, arguments }));
        Ok(())
    }

    /// Gives `None` if the subtasks' validators cannot be called as one.
    fn call_the_validator(&mut self) -> Option<()> {
        let Some(&first) = self.validated_by.iter().flatten().next() else { return Some(()) };
        for ((subtask, tool), index) in self.script.subtasks.iter_mut().zip(&self.validated_by).zip(0..) {
            let variables = tool.filter(|tool| tool.path == first.path)?.variables;
            let variables = if variables.is_empty() { "INPUT ST_NUM" } else { variables };
            let mut variables = variables.split_whitespace().map(|variable| variable.trim_start_matches('$'));
            variables.next().filter(|variable| *variable == "INPUT")?;
            let value = |variable| match variable {
                "ST_NUM" => Some(format!("{index}")),
                "ST_NAME" => subtask.name.clone(),
                _ => None,
            };
            subtask.test_flags.validator_flags = vec![variables.map(value).collect::<Option<_>>()?];
        }
        self.script.validator = Some(first.path.into());
        Some(())
    }
}
