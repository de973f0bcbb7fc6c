//! Fills in what `data` lacks from `generators.yaml`, and says what is missing all the same.

use super::PackageKind;
use super::tree::{Case, DataGroup, TEST_FOLDERS, inheriting};
use crate::load::test_files;
use crate::system::files::last_part;

/// A sentence names so many tests, and counts the rest.
const NAMED_TESTS: usize = 3;

/// Gives a name without its numbers, which differ between the versions of BAPCtools.
fn unnumbered(name: &str) -> Vec<&str> {
    last_part(name).split('-').filter(|part| !part.bytes().all(|byte| byte.is_ascii_digit())).collect()
}

/// What is stored stands.
pub fn fill_in(stored: &mut DataGroup, generated: DataGroup) {
    stored.settings = inheriting(&stored.settings, &generated.settings);
    let names: Vec<String> = generated.groups.iter().map(|group| last_part(&group.name).into()).collect();
    for (group, name) in generated.groups.into_iter().zip(&names) {
        let is_renumbered = |own: &DataGroup| {
            !names.iter().any(|name| name == last_part(&own.name)) && unnumbered(&own.name) == unnumbered(name)
        };
        let by_name = stored.groups.iter().position(|own| last_part(&own.name) == name);
        let by_words = if unnumbered(name).is_empty() { None } else { stored.groups.iter().position(is_renumbered) };
        match by_name.or(by_words) {
            Some(place) => fill_in(&mut stored.groups[place], group),
            None => stored.groups.push(group),
        }
    }
    let alike = |cases: &[Case], name: &str| {
        cases.iter().filter(|case| unnumbered(&case.test.name) == unnumbered(name)).count()
    };
    let mut lacking = Vec::new();
    for case in &generated.cases {
        let name = format!("{}/{}", stored.name, last_part(&case.test.name));
        let is_there_by_another_number = alike(&stored.cases, &name) >= alike(&generated.cases, &name);
        if let Some(own) = stored.cases.iter_mut().find(|own| own.test.name == name) {
            own.test.answer = own.test.answer.take().or(case.test.answer.clone());
            own.test.answerer = case.test.answerer.clone();
            own.listed_as = case.listed_as.clone();
        } else if !is_there_by_another_number {
            let mut case = case.clone();
            let stray = stored.stray_answers.iter().position(|(own, _)| *own == name);
            case.test.answer = stray.map(|place| stored.stray_answers.remove(place).1).or(case.test.answer);
            case.test.name = name;
            lacking.push(case);
        }
    }
    stored.cases.extend(lacking);
}

/// Gives a sentence for each kind of file that is missing.
pub fn missing_files(data: &DataGroup, kind: PackageKind) -> Vec<String> {
    let groups: Vec<&DataGroup> =
        TEST_FOLDERS.iter().filter_map(|name| data.child(name)).flat_map(DataGroup::all_groups).collect();
    let strays = groups.iter().flat_map(|group| &group.stray_answers).map(|(name, _)| format!("data/{name}.in"));
    let lacks_its_answer =
        |case: &&Case| case.test.answer.is_none() && case.listed_as.is_none() && !kind.is_interactive;
    let unanswered = groups.iter().flat_map(|group| &group.cases).filter(lacks_its_answer);
    let unanswered = unanswered.map(|case| format!("data/{}.ans", case.test.name));
    let inputs =
        listed(strays.collect()).map(|names| format!("an answer has no input, so a test is missing; add {names}"));
    let answers = listed(unanswered.collect())
        .map(|names| format!("a test has no answer but the main solution's own, which nothing checks; add {names}"));
    inputs.into_iter().chain(answers).collect()
}

pub fn listed(names: Vec<String>) -> Option<String> {
    test_files::listed(&names, NAMED_TESTS)
}
