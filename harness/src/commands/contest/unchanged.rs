//! What came of a problem the last time, if nothing has changed since.

use super::{Outcome, PerProblem};
use crate::build::{Key, recall, remember};
use crate::commands::exit::Status;
use crate::task::{Content, Problem, TestSource};
use anyhow::Result;
use std::path::PathBuf;

/// This stands for the call and all that it reads, without what it writes.
#[derive(PartialEq)]
pub struct Fingerprint(Key);

impl Fingerprint {
    pub fn of(call: &impl PerProblem) -> Result<Fingerprint> {
        let flags = call.problem();
        let (problem, toolchain) = flags.finish(flags.spec()?)?;
        let programs = Vec::from_iter(problem.own_programs().chain(problem.suite.solutions.iter().map(|it| &it.0)));
        let key = Key::new("outcome").bytes(format!("{call:?}").as_bytes()).environment(&["CPATH", "PYTHONPATH"])?;
        let key = toolchain.added_to(key.tool(&std::env::current_exe()?.to_string_lossy())?, &programs);
        // A problem folder may name files that lie outside it. The loader has read these already.
        let key = key.bytes(format!("{:?}", problem.model().map(|model| model.definition())).as_bytes());
        let listed = problem.suite.plan.iter().filter_map(|line| match &line.source {
            TestSource::File(sample) => Some(sample),
            _ => None,
        });
        let given = problem.suite.samples.iter().chain(listed).flat_map(|it| [Some(&it.input), it.answer.as_ref()]);
        let key = given.flatten().fold(key, |key, bytes| key.bytes(bytes));
        let named = [flags.folder(), flags.hardened.clone(), flags.statement.clone()].into_iter().flatten();
        let behind = programs.iter().flat_map(|program| toolchain.files_behind(program));
        let paths = named.chain(behind).chain(further_files(&problem)).chain(call.further_inputs(&problem));
        Ok(Fingerprint(key.trees(paths, &call.outputs())))
    }

    fn with_the_outputs(&self, call: &impl PerProblem) -> Key {
        self.0.clone().trees(call.outputs(), &[])
    }

    pub fn recall(&self, call: &impl PerProblem) -> Option<Outcome> {
        serde_json::from_str(&recall(self.with_the_outputs(call))?).ok()
    }

    /// A failure may be the machine's, so it is always run again. So is a problem that was edited while it ran.
    pub fn remember(&self, call: &impl PerProblem, outcome: &Outcome) -> Result<()> {
        let has_passed = matches!(outcome.summary.status, Status::Fine | Status::Inconclusive);
        if has_passed && Fingerprint::of(call).is_ok_and(|now| now == *self) {
            remember(self.with_the_outputs(call), &serde_json::to_string(outcome)?);
        }
        Ok(())
    }
}

fn further_files(problem: &Problem) -> Vec<PathBuf> {
    let documents = problem.suite.publication.documents.iter();
    let documents = documents.flat_map(|it| it.companions.iter().map(|(_, content)| content).chain([&it.content]));
    let examples = problem.suite.examples.iter().flat_map(|example| {
        example.output_and_answer.iter().flat_map(|(output, answer)| [output, answer]).chain([&example.input])
    });
    let path = |content: &Content| if let Content::File(path) = content { Some(path.clone()) } else { None };
    documents.chain(examples).filter_map(path).chain(problem.additions.graders.iter().cloned()).collect()
}
