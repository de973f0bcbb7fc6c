//! Runs the set on the mutants.

use super::builds::Builds;
use super::matrix::{KillMatrix, Target, flat_in_all};
use crate::exec::{Pool, Runner, Timer};
use crate::search::copies::Variant;
use crate::system::order::SharedSort;
use crate::task::Verdict;
use anyhow::Result;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// Even the smallest test takes this long, so a deadly one can go before a slightly cheaper one.
const LEAST_COST: Duration = Duration::from_millis(2);

/// These are the places of tests, each with what a mutant got on it.
type Kills = Vec<(usize, Verdict)>;

/// Within each subtask, a mutant stops at its first kill. If all of those are degenerate, it goes on to other tests.
pub fn measure(builds: &Builds, pool: &mut Pool, matrix: &mut KillMatrix, timer: &Timer) -> Result<()> {
    let mutants: Vec<(&usize, &Variant)> = builds.ready.iter().collect();
    let tallies: Vec<AtomicU32> = matrix.entries.iter().map(|_| AtomicU32::new(0)).collect();
    pool.events().phase("running the tests on mutants", Some(mutants.len() as u64));
    let results = pool.map(&mutants, |(_, variant), runner| {
        runner.events().step();
        first_kills(variant, runner, matrix, &tallies, timer)
    })?;
    for ((&place, _), kills) in mutants.into_iter().zip(results) {
        let Some(kills) = kills else { continue };
        matrix.tried.insert(place);
        note(matrix, place, kills);
    }
    Ok(())
}

/// Gives `None` if time ran out.
fn first_kills(
    variant: &Variant,
    runner: &mut Runner,
    matrix: &KillMatrix,
    tallies: &[AtomicU32],
    timer: &Timer,
) -> Result<Option<Kills>> {
    let (entries, mut kills, mut passed) = (&matrix.entries, Kills::new(), BTreeSet::new());
    let mut order: Vec<usize> = (0..entries.len()).collect();
    // The new tests come last, so that they get no credit for what the set killed before. They keep their order,
    // which must not depend on timing.
    order.order_by_key(|&test| {
        let price = (entries[test].test_case.cost + LEAST_COST) / (1 + tallies[test].load(Relaxed));
        if entries[test].is_added { Duration::MAX } else { price }
    });
    // At last the whole set, for the samples.
    for subtask in matrix.subtasks().into_iter().map(Some).chain([None]) {
        let counts = |test: usize| subtask.is_none_or(|number| matrix.guards(&entries[test], number));
        if kills.iter().any(|&(test, _)| counts(test) && !entries[test].is_added) {
            continue;
        }
        for &test in order.iter().filter(|&&test| counts(test)) {
            if timer.is_up() {
                return Ok(None);
            }
            if !passed.contains(&test)
                && let Some(verdict) = entries[test].test_case.kills_quickly(variant, runner)?
            {
                tallies[test].fetch_add(1, Relaxed);
                kills.push((test, verdict));
                break;
            }
            passed.insert(test);
        }
    }
    for &test in order.iter().filter(|&&test| !entries[test].is_added && !passed.contains(&test)) {
        let killers = kills.iter().map(|&(test, _)| &entries[test]).filter(|entry| !entry.is_added);
        if flat_in_all(killers).is_some_and(|flat| !flat.is_subset(&entries[test].flat)) && !timer.is_up() {
            kills.extend(entries[test].test_case.kills_quickly(variant, runner)?.map(|verdict| (test, verdict)));
        }
    }
    Ok(Some(kills))
}

/// Tries the killed mutants on the other tests that kill anything, to tell which of those are needed.
pub fn fill_in(builds: &Builds, pool: &mut Pool, matrix: &mut KillMatrix, timer: &Timer) -> Result<()> {
    let is_cheap_to_kill = |target: Target| matrix.is_killed(&target, None) && !matrix.is_slow(&target);
    let mutants: Vec<(&usize, &Variant)> =
        builds.ready.iter().filter(|&(&place, _)| is_cheap_to_kill(Target::Mutant(place))).collect();
    let mut tests: Vec<usize> =
        (0..matrix.entries.len()).filter(|&test| !matrix.entries[test].kills.is_empty()).collect();
    tests.order_by_key(|&test| matrix.entries[test].test_case.cost);
    pool.events().phase("comparing the tests", Some(tests.len() as u64));
    for test in tests {
        let entry = &matrix.entries[test];
        let verdicts = pool.map(&mutants, |&(&place, variant), runner| {
            let target = Target::Mutant(place);
            let is_open = !entry.kills.contains_key(&target) && !matrix.is_slow(&target) && !timer.is_up();
            if is_open { entry.test_case.kills_quickly(variant, runner) } else { Ok(None) }
        })?;
        for (&(&place, _), verdict) in mutants.iter().zip(verdicts) {
            note(matrix, place, verdict.map(|verdict| (test, verdict)));
        }
        pool.events().step();
    }
    Ok(())
}

fn note(matrix: &mut KillMatrix, mutant: usize, kills: impl IntoIterator<Item = (usize, Verdict)>) {
    for (test, verdict) in kills {
        matrix.entries[test].kills.insert(Target::Mutant(mutant), verdict);
    }
}
