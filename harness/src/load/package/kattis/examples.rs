//! The folders under `data` that test the validators.

use super::missing::listed;
use super::test_flags::Flags;
use super::tree::{Case, DataGroup, inheriting};
use crate::load::spec::ProblemSpec;
use crate::task::{Example, PackagedInput};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    InvalidInputs,
    InvalidOutputs,
    ValidOutputs,
    /// They are for BAPCtools's answer validators, and are not tried.
    InvalidAnswers,
}

/// These are in the order that BAPCtools reads them in, with the names that earlier versions had.
const FOLDERS: [(&str, Holds); 8] = [
    ("invalid_output", Holds::InvalidOutputs),
    ("invalid_outputs", Holds::InvalidOutputs),
    ("invalid_answer", Holds::InvalidAnswers),
    ("invalid_answers", Holds::InvalidAnswers),
    ("invalid_input", Holds::InvalidInputs),
    ("invalid_inputs", Holds::InvalidInputs),
    ("valid_output", Holds::ValidOutputs),
    ("valid_outputs", Holds::ValidOutputs),
];

pub fn folders() -> [&'static str; FOLDERS.len()] {
    FOLDERS.map(|(name, _)| name)
}

/// An invalid input needs only one validator to refuse it, so it shows nothing unless all are run.
pub fn add_to(spec: &mut ProblemSpec, data: &DataGroup, flags: &Flags, runs_every_validator: bool) {
    let mut left_out = Vec::new();
    for (folder, holds) in FOLDERS {
        let can_be_run = match holds {
            Holds::InvalidInputs => runs_every_validator && !spec.validators.is_empty(),
            Holds::InvalidOutputs | Holds::ValidOutputs => spec.interactor.is_none(),
            Holds::InvalidAnswers => false,
        };
        for case in data.child(folder).map(DataGroup::all_cases).unwrap_or_default() {
            let name = format!("data/{}", case.test.name);
            match example(case, holds, data, flags) {
                Some(example) if can_be_run => spec.suite.examples.push(example),
                _ => left_out.push(name),
            }
        }
    }
    spec.suite
        .unchecked
        .extend(listed(left_out).map(|names| format!("examples for its validators are not tried: {names}")));
}

fn example(
    Case { test, settings, output, .. }: Case,
    holds: Holds,
    data: &DataGroup,
    flags: &Flags,
) -> Option<Example> {
    let PackagedInput::Stored(input) = test.input else { return None };
    Some(Example {
        name: format!("data/{}", test.name),
        input,
        output_and_answer: if holds == Holds::InvalidInputs { None } else { Some((output?, test.answer?)) },
        is_right: holds == Holds::ValidOutputs,
        subtask: None,
        test_flags: Some(flags.test_flags(&inheriting(&settings, &data.settings)).ok()?),
    })
}
