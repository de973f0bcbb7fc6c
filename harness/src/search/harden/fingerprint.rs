//! Stands for all that a search rests on. With fewer mutants left, the same search would get further in its time, and
//! a set would never stop growing.

use super::HardenJob;
use super::matrix::KillMatrix;
use super::shares::USUAL_DURATION;
use crate::load::hardened::Searched;
use crate::system::files;
use std::collections::BTreeSet;

pub fn of_search(task: HardenJob, matrix: &KillMatrix) -> Searched {
    let HardenJob { problem, subject, solutions, hunts_solutions, seed, duration, .. } = task;
    let mut facts =
        BTreeSet::from([format!("{} {hunts_solutions} {} {:?}", seed.0, subject.is_some(), problem.limits)]);
    facts.extend(task.cases.map(|cases| format!("{cases} cases")));
    facts.extend(problem.model().map(|model| model.summary().to_string()));
    facts.extend(
        problem.suite.subtasks.iter().enumerate().map(|(place, subtask)| format!("{place} {}", subtask.condition)),
    );
    facts.extend(
        matrix.entries.iter().map(|entry| format!("{} {}", entry.subtask, files::sha256(&entry.test_case.input))),
    );
    for (solution, declared) in solutions {
        let required: Vec<_> = declared.demands.iter().map(|demand| (&demand.tests, &demand.required)).collect();
        facts.insert(format!("{} {:?} {required:?}", solution.name, declared.by_subtask));
    }
    let programs = problem.own_programs().chain(subject.map(|subject| &subject.program));
    let paths: BTreeSet<_> =
        programs.chain(solutions.iter().map(|(program, _)| program)).flat_map(|program| program.files()).collect();
    facts.extend(paths.iter().filter_map(|path| files::sha256_of(path)));
    Searched {
        fingerprint: files::sha256(Vec::from_iter(facts).join("\n").as_bytes()),
        seconds: duration.unwrap_or(USUAL_DURATION).as_secs_f64(),
    }
}
