//! The lines of the right solution that no test of the set reaches.

use super::matrix::{Entry, KillMatrix};
use super::subject::Subject;
use crate::assess::perform;
use crate::exec::{Pool, Request, Streams, Timer};
use crate::search::copies::complaint;
use crate::search::mutants::{lines_reached, with_marks};
use crate::system::order::SharedSort;
use anyhow::Result;
use std::collections::BTreeSet;

/// After so many tests it is seen whether any line is left.
const TESTS_OF_A_ROUND: usize = 8;

pub struct Unreached {
    pub before: BTreeSet<usize>,
    pub now: BTreeSet<usize>,
}

/// Gives `None` if a marked copy does not work, or there is no time for it.
pub fn unreached(subject: &Subject, pool: &mut Pool, matrix: &KillMatrix, timer: &Timer) -> Result<Option<Unreached>> {
    pool.events().phase("looking for lines that no test reaches", None);
    let (text, lines) = with_marks(&subject.syntax);
    let copy = subject.copies(pool).template.with_text(&text);
    if timer.is_up() || complaint(&copy, &mut pool.solo())?.is_some() {
        return Ok(None);
    }
    let mut without_those_of = |is_added: bool, mut lines: BTreeSet<usize>| {
        let mut tests: Vec<&Entry> = matrix.entries.iter().filter(|entry| entry.is_added == is_added).collect();
        tests.order_by_key(|entry| entry.test_case.cost);
        for round in tests.chunks(TESTS_OF_A_ROUND) {
            if lines.is_empty() {
                break;
            }
            let runs = pool.map(round, |Entry { test_case, .. }, runner| {
                let streams = Streams { keeps_all_errors: true, ..Streams::default() };
                let request = Request { streams, ..Request::new(&test_case.input, test_case.problem.trusted_limits()) };
                let run = perform(&test_case.problem, &copy, &mut runner.fresh(), request, Some(&test_case.answer))?;
                Ok(run.finished().then(|| lines_reached(&run.errors)))
            })?;
            let Some(reached) = runs.into_iter().collect::<Option<Vec<_>>>() else { return anyhow::Ok(None) };
            lines.retain(|line| !reached.iter().any(|reached| reached.contains(line)));
            if !lines.is_empty() && timer.is_up() {
                return Ok(None);
            }
        }
        Ok(Some(lines))
    };
    let Some(before) = without_those_of(false, lines)? else { return Ok(None) };
    Ok(without_those_of(true, before.clone())?.map(|now| Unreached { before, now }))
}
