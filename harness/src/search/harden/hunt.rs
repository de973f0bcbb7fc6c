//! Looks for tests that kill the surviving mutants. All of them meet the same inputs, so each is drawn and answered once.

use super::Search;
use super::admit::try_mutants;
use super::builds::Builds;
use super::candidates::{CaseSizes, CaseSupply};
use super::clock::{Phase, next_turn, part_of};
use super::explore::explore;
use super::matrix::{KillMatrix, Target};
use super::sources::InputSource;
use super::test_case::{TestCase, Variant};
use crate::exec::{Pool, Runner};
use crate::task::{Inputs, Verdict};
use anyhow::Result;
use generators::steer::{Constants, Suggested};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A batch that takes less is followed by one of twice the size.
const QUICK_BATCH: Duration = Duration::from_millis(400);
const LARGEST_BATCH: u64 = 512;
/// A mutant whose failures do not repeat so many times reads memory that is not its own, and is let go.
const MOST_FALSE_ALARMS: usize = 3;

#[derive(Clone, Copy)]
enum Stage {
    Draw {
        scale: CaseSizes,
        first_batch: u64,
        most: u64,
    },
    /// This stage tries the tests that were found for other subtasks.
    Borrow,
    Explore,
}

/// Each stage has its share of the time that is left.
const STAGES: [(Stage, f64); 5] = [
    (Stage::Draw { scale: CaseSizes::Rich, first_batch: 56, most: 1200 }, 0.2),
    (Stage::Draw { scale: CaseSizes::Tiny, first_batch: 56, most: 3000 }, 0.25),
    (Stage::Borrow, 0.3),
    (Stage::Explore, 0.25),
    (Stage::Draw { scale: CaseSizes::Bounds, first_batch: 4, most: 48 }, 1.0),
];

struct Hunt<'a> {
    search: &'a Search<'a>,
    builds: &'a Builds,
    supply: CaseSupply<'a>,
    subtask: usize,
    false_alarms: BTreeMap<usize, usize>,
}

pub fn hunt(search: &mut Search, builds: &Builds, pool: &mut Pool, matrix: &mut KillMatrix) -> Result<()> {
    let Some(subject) = search.task.subject else { return Ok(()) };
    let mut constants = Constants::default();
    constants.read(&subject.syntax.text, subject.syntax.grammar.is_script);
    let grounds = grounds(search, pool, matrix)?;
    let end = search.clock.until(pool.now(), Phase::Hunting);
    for (done, (subtask, sources)) in grounds.iter().enumerate() {
        let deadline = next_turn(pool.now(), end, grounds.len() - done);
        let supply = search.supply(*subtask, sources, &constants)?;
        let mut hunt = Hunt { search, builds, supply, subtask: *subtask, false_alarms: BTreeMap::new() };
        pool.events().phase(&format!("hunting mutants in subtask {subtask}"), None);
        for (stage, share) in STAGES {
            hunt.run(stage, part_of(pool.now(), deadline, share), pool, matrix)?;
        }
    }
    Ok(())
}

/// Gives the subtasks that let mutants through, each with its sources.
pub fn grounds(search: &mut Search, pool: &mut Pool, matrix: &KillMatrix) -> Result<Vec<(usize, Arc<[InputSource]>)>> {
    let subtasks = matrix.subtasks().into_iter().filter(|&number| !matrix.survivors_of_the_set(number).is_empty());
    subtasks.map(|number| Ok((number, search.sources.of(number, pool)?))).collect()
}

impl Hunt<'_> {
    fn open(&self, matrix: &KillMatrix) -> Vec<usize> {
        let is_open = |&place: &usize| {
            !matrix.is_killed(&Target::Mutant(place), Some(self.subtask))
                && self.false_alarms.get(&place).is_none_or(|&count| count < MOST_FALSE_ALARMS)
        };
        matrix.tried.iter().copied().filter(is_open).collect()
    }

    fn run(&mut self, stage: Stage, deadline: Instant, pool: &mut Pool, matrix: &mut KillMatrix) -> Result<()> {
        if self.open(matrix).is_empty() || self.supply.sources.is_empty() {
            return Ok(());
        }
        let batch = match stage {
            Stage::Borrow => self.borrowed(pool, matrix)?,
            Stage::Explore => explore(self.search.task, &self.supply, pool, part_of(pool.now(), deadline, 0.5))?,
            Stage::Draw { scale, first_batch, most } => {
                let (most, mut next, mut size) = ((most as f64 * self.search.clock.effort) as u64, 0, first_batch);
                while next < most && pool.now() < deadline && !self.open(matrix).is_empty() {
                    let started = pool.now();
                    let batch = self.supply.batch(scale, next..next + size, pool, part_of(started, deadline, 0.5))?;
                    self.try_batch(&batch, deadline, pool, matrix)?;
                    next += size;
                    size = if pool.now() - started < QUICK_BATCH { LARGEST_BATCH.min(size * 2) } else { size };
                }
                return Ok(());
            }
        };
        self.try_batch(&batch, deadline, pool, matrix)
    }

    fn borrowed(&self, pool: &mut Pool, matrix: &KillMatrix) -> Result<Vec<TestCase>> {
        let can_be_checked = |source: &&InputSource| matches!(source.problem.inputs, Inputs::Described(_));
        let Some(source) = self.supply.sources.iter().find(can_be_checked) else { return Ok(Vec::new()) };
        let foreign =
            matrix.entries.iter().filter(|entry| !entry.kills.is_empty() && !matrix.guards(entry, self.subtask));
        let test_cases: Vec<&TestCase> = foreign.filter(|entry| entry.is_added).map(|entry| &entry.test_case).collect();
        let vetted = pool.map(&test_cases, |TestCase { input, origin, .. }, runner| {
            let made = Suggested { input: input.to_vec(), how: origin.clone() };
            if self.supply.problem.fits(input, Some(self.subtask)) {
                self.supply.vetted(source, made, runner)
            } else {
                Ok(None)
            }
        })?;
        Ok(vetted.into_iter().flatten().collect())
    }

    /// Adds the deadliest of a batch, and again for the mutants that are left.
    fn try_batch(
        &mut self,
        batch: &[TestCase],
        deadline: Instant,
        pool: &mut Pool,
        matrix: &mut KillMatrix,
    ) -> Result<()> {
        let open = self.open(matrix);
        pool.events().status(&format!("{} alive", open.len()));
        // Each mutant has its part of the time, so that the last one has as much as the first.
        let patience = deadline.saturating_duration_since(pool.now()) * pool.jobs() as u32 / open.len().max(1) as u32;
        let rows =
            pool.map(&open, |place, runner| tests_that_kill(batch, &self.builds.ready[place], runner, patience))?;
        batch.iter().for_each(|_| pool.events().step());
        let mut killing_tests: BTreeMap<usize, BTreeSet<usize>> = open.into_iter().zip(rows).collect();
        loop {
            let open = self.open(matrix);
            killing_tests.retain(|mutant, places| !places.is_empty() && open.contains(mutant));
            let targets = |place| {
                killing_tests.iter().filter(move |(_, places)| places.contains(&place)).map(|(&mutant, _)| mutant)
            };
            // Of two as deadly, the larger is likelier to show mistakes that no mutant makes.
            let merit = |&place: &usize| (targets(place).count(), batch[place].input.len());
            let Some(best) =
                killing_tests.values().flatten().copied().collect::<BTreeSet<_>>().into_iter().max_by_key(merit)
            else {
                return Ok(());
            };
            let expected: Vec<usize> = targets(best).collect();
            self.add(&batch[best], pool, matrix)?;
            for mutant in expected {
                *self.false_alarms.entry(mutant).or_default() += 1;
                killing_tests.entry(mutant).or_default().remove(&best);
            }
        }
    }

    fn add(&self, candidate: &TestCase, pool: &mut Pool, matrix: &mut KillMatrix) -> Result<()> {
        if let Some(mut entry) = self.search.admit(&candidate.input, &candidate.origin, self.subtask, pool)? {
            try_mutants(&mut entry, self.builds, pool, matrix)?;
            matrix.entries.push(entry);
        }
        Ok(())
    }
}

/// Gives the places of the inputs that kill it. These are only leads, from fast runs.
fn tests_that_kill(
    batch: &[TestCase],
    variant: &Variant,
    runner: &mut Runner,
    patience: Duration,
) -> Result<BTreeSet<usize>> {
    let (mut killing_tests, deadline) = (BTreeSet::new(), runner.machine().now() + patience);
    for (place, test_case) in batch.iter().enumerate() {
        let verdict = test_case.kills(variant, &mut runner.unaudited(), test_case.short_limits())?;
        killing_tests.extend(verdict.map(|_| place));
        if verdict == Some(Verdict::TimeLimit) || runner.machine().now() >= deadline {
            break;
        }
    }
    Ok(killing_tests)
}
