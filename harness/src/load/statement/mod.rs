//! Lays what a statement says over a problem, wherever nothing else has said it.

pub mod documents;
mod file;
mod find;

pub use find::statement_in;

use super::settings::{size_limit, time_limit};
use super::spec::{MissingLimit, ProblemSpec};
use crate::task::compare::{Comparison, Layout};
use crate::task::{Checker, Sample, Stated, cleaned};
use anyhow::{Context, Result, bail};
use generators::{Described, Model, Rules, tokens};
use statements::{Judging, Reading};
use std::path::Path;
use std::sync::Arc;

/// This says whether a command looks for a statement that the call does not name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Looking {
    No,
    Yes,
    /// The command can do without a description, so it takes none that is in doubt.
    ForOneThatIsRead,
    /// The command draws no inputs. It wants the samples, and how they are judged.
    ForSamples,
    /// The command has its tests already, and wants only the limits and the rules for the output.
    ForJudging,
}

impl Looking {
    pub fn is_for_a_description(self) -> bool {
        !matches!(self, Looking::ForSamples | Looking::ForJudging)
    }
}

pub struct Statement {
    pub name: String,
    pub reading: Reading,
}

impl Statement {
    pub fn read(path: &Path, spec: &ProblemSpec) -> Result<Statement> {
        let shown = path.strip_prefix(".").unwrap_or(path).display().to_string();
        Statement::of_text(if shown == "-" { "standard input".into() } else { shown }, &file::text_of(path)?, spec)
    }

    pub fn of_text(name: String, text: &str, spec: &ProblemSpec) -> Result<Statement> {
        let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let as_text =
            |it: &Sample| statements::Sample { input: lossy(&it.input), answer: it.answer.as_deref().map(lossy) };
        let samples = Vec::from_iter(spec.suite.samples.iter().map(as_text));
        let reading = statements::read(text, &samples).with_context(|| format!("cannot read {name} as a statement"))?;
        Ok(Statement { name, reading })
    }

    /// Says whether its samples show it to be about these inputs.
    pub fn is_about(&self, model: &dyn Model, spec: &ProblemSpec) -> bool {
        let fits = |sample: &statements::Sample| model.validate(sample.input.as_bytes(), Rules::of(None)).is_ok();
        self.reading.samples.iter().all(fits) && self.reading.samples.len() + spec.suite.samples.len() > 0
    }

    /// One folder may hold the files of several problems. These tests are its own if one is a sample, or all fit.
    pub fn goes_with(&self, tests: &[Sample]) -> bool {
        let Reading { samples, model, .. } = &self.reading;
        let is_a_sample = |test: &Sample| samples.iter().any(|it| tokens(it.input.as_bytes()).eq(tokens(&test.input)));
        let fits = |test: &Sample| model.as_ref().is_some_and(|it| it.validate(&test.input, Rules::of(None)).is_ok());
        tests.iter().any(is_a_sample) || tests.iter().all(fits)
    }

    /// Says why its description is of no use as it stands.
    pub fn flaw(&self) -> Option<String> {
        let Reading { model, misfit, judging, .. } = &self.reading;
        let reason = match misfit {
            _ if judging.is_interactive => "the problem is interactive, and it does not say what the interactor reads",
            Some(misfit) => misfit.trim_end_matches('.'),
            None if model.is_none() => "the input's layout was not understood",
            None => return None,
        };
        Some(format!("{} gives no description: {reason}", self.name))
    }

    pub fn lay_over(self, spec: &mut ProblemSpec, looking: Looking) -> Result<()> {
        let gives_the_description =
            looking.is_for_a_description() && spec.model.is_none() && spec.generators.is_empty();
        if let Some(flaw) = self.flaw().filter(|_| gives_the_description) {
            bail!(
                "{flaw}\n  hint: `harness infer --statement FILE > input.txt` writes what was read; mend that, and give --input input.txt"
            );
        }
        let Statement { name, reading: Reading { model, unread, has_guesses, samples, judging, .. } } = self;
        if let Some(model) = model.filter(|_| gives_the_description) {
            let conditions = Vec::from_iter(spec.suite.subtasks.iter().map(|subtask| subtask.condition.as_str()));
            spec.model = Some(Arc::new(Described::new(model.summary(), &conditions)?));
        }
        if spec.suite.samples.is_empty() && !judging.is_interactive && looking != Looking::ForJudging {
            let sample = |(own, number): (statements::Sample, usize)| {
                let name = format!("sample-{number}");
                let input = cleaned(spec.model.as_ref(), own.input.into(), &name).ok()?;
                Some(Sample { name, input, answer: own.answer.map(Vec::from), note: None })
            };
            spec.suite.samples = samples.into_iter().zip(1..).filter_map(sample).collect();
        }
        set_limits(&judging, spec)?;
        let has_no_checker = matches!(spec.checker, Checker::Compare(Comparison::LINES))
            && !spec.names_its_checker
            && !judging.is_interactive;
        if has_no_checker {
            spec.checker = Checker::Compare(comparison(&judging));
        }
        spec.stated = Stated {
            name,
            gives_the_description,
            unread: if gives_the_description { unread } else { Vec::new() },
            has_guesses: has_guesses && gives_the_description,
            modulus: judging.modulus,
            several_answers: judging.several_answers.filter(|_| has_no_checker),
            may_be_minus_one: judging.may_be_minus_one,
        };
        Ok(())
    }
}

/// No statement says where a line must break, and most judges do not mind.
pub fn comparison(judging: &Judging) -> Comparison {
    Comparison {
        layout: Layout::Tokens,
        ignores_case: judging.ignores_case,
        tolerance: judging.tolerance,
        ..Comparison::LINES
    }
}

fn set_limits(judging: &Judging, spec: &mut ProblemSpec) -> Result<()> {
    if let Some(seconds) = judging.seconds.filter(|_| spec.unset_limits.contains(&MissingLimit::Time)) {
        spec.limits.time = time_limit(seconds)?;
        spec.missing_limits.retain(|limit| *limit != MissingLimit::Time);
    }
    if let Some(mebibytes) = judging.mebibytes.filter(|_| spec.unset_limits.contains(&MissingLimit::Memory)) {
        spec.limits.memory = size_limit(mebibytes)?;
        spec.missing_limits.retain(|limit| *limit != MissingLimit::Memory);
    }
    Ok(())
}
