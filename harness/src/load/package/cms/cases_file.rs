//! task-maker's `gen/cases.gen`, which names its generators and validators. The `gen/GEN` that task-maker writes from it
//! has only enough for CMS to count the tests.

use super::constraint::Constraint;
use super::script::{Script, ScriptLine};
use crate::load::package::root::Root;
use crate::task::{Subtask, TestFlags};
use anyhow::{Context, Result, bail, ensure};

pub const FILE_NAME: &str = "gen/cases.gen";
/// No validator has this place.
const NO_VALIDATOR: usize = usize::MAX;

/// A tool is a generator or a validator.
#[derive(Clone, Copy)]
struct Tool<'a> {
    name: &'a str,
    path: &'a str,
    /// A validator gets these variables as its arguments, and a generator's arguments have these names.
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
    /// Each comes with its subtask, which is 0 for one that holds in all.
    constraints: Vec<(usize, Constraint<'a>)>,
}

pub fn read(root: &Root) -> Result<Script> {
    let text = root.text(FILE_NAME)?;
    let mut reader = CasesReader::default();
    for (line, number) in text.lines().zip(1..) {
        let line = line.split('#').next().unwrap_or_default().trim();
        reader.take(line).with_context(|| format!("{FILE_NAME}, line {number}"))?;
    }
    reader.script.include(&reader.dependencies).context(FILE_NAME)?;
    reader.call_the_validators().context(FILE_NAME)?;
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
            "CONSTRAINT" => self.constraints.push((self.script.subtasks.len(), Constraint::parse(rest)?)),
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
        let Tool { path, variables, .. } = generator.context("no generator has been declared")?;
        let (generator, arguments) = (path.into(), shlex::split(words).context("a quote is not closed")?);
        let value = |name: &str| match name {
            "ST_NUM" => Some(subtask as i64 - 1),
            _ => arguments.get(variables.split_whitespace().position(|known| known == name)?)?.parse().ok(),
        };
        for (_, constraint) in self.constraints.iter().filter(|(own, _)| [0, subtask].contains(own)) {
            ensure!(!constraint.is_broken_by(&value), "`{words}` breaks the constraint `{}`", constraint.text);
        }
        self.script.lines.push((subtask, ScriptLine::Printed { generator, arguments }));
        Ok(())
    }

    fn call_the_validators(&mut self) -> Result<()> {
        let Script { subtasks, validators: paths, .. } = &mut self.script;
        for ((subtask, tool), index) in subtasks.iter_mut().zip(&self.validated_by).zip(0..) {
            let Some(Tool { path, variables, .. }) = *tool else {
                subtask.test_flags.chosen_validator = Some(NO_VALIDATOR);
                continue;
            };
            let variables = if variables.is_empty() { "$INPUT $ST_NUM" } else { variables };
            let value = |variable: &str| match (variable.trim_start_matches('$'), &subtask.name) {
                ("INPUT", _) => Ok(TestFlags::VALIDATION_FILE.into()),
                ("ST_NUM", _) => Ok(format!("{index}")),
                ("ST_NAME", Some(name)) => Ok(name.clone()),
                _ => bail!("the validator {path} asks for `{variable}`, which has no value in subtask {}", index + 1),
            };
            subtask.test_flags.validator_flags = vec![variables.split_whitespace().map(value).collect::<Result<_>>()?];
            paths.extend((!paths.iter().any(|known| known == path)).then(|| path.into()));
            subtask.test_flags.chosen_validator = paths.iter().position(|known| known == path);
        }
        // One validator that takes the input first is as any other of CMS's, and so can be exported.
        let is_usual = |Subtask { test_flags, .. }: &Subtask| {
            let first = test_flags.flags_of_validator(0).first();
            test_flags.chosen_validator == Some(0) && first.is_some_and(|flag| flag == TestFlags::VALIDATION_FILE)
        };
        if paths.is_empty() || subtasks.iter().all(is_usual) {
            for Subtask { test_flags, .. } in subtasks {
                test_flags.chosen_validator = None;
                test_flags.validator_flags.iter_mut().for_each(|flags| drop(flags.remove(0)));
            }
        }
        Ok(())
    }
}
