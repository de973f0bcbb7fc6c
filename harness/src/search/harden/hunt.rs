//! Looks for tests that kill the surviving mutants. All of them meet the same inputs, so each is drawn and answered once.

use super::Search;
use super::admit::try_mutants;
use super::builds::Builds;
use super::matrix::{KillMatrix, Target};
use super::shares::Phase;
use super::sources::{InputSource, smallest};
use super::supply::Supply;
use super::test_case::TestCase;
use crate::assess::Submission;
use crate::exec::{Pool, Runner, Timer};
use crate::search::campaign::{Asking, Campaign, Focus, Objective, Plan, Trial};
use crate::search::copies::Variant;
use crate::system::order::SharedSort;
use crate::task::{Program, Verdict};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

/// Without `--cases`, the survivors meet so many small inputs from each source, in this share of a subtask's time.
const SMALL_CASES: f64 = 9000.0;
const SMALL_SHARE: f64 = 0.7;
/// Those that are left then meet one large input for so many small ones, and at least a few.
const LARGE_ONE_IN: u64 = 200;
const LEAST_LARGE_CASES: u64 = 4;
/// The deadliest input is picked among at least so many, or so many bytes.
const LEAST_BATCH: usize = 48;
const BYTES_OF_A_BATCH: usize = 4 << 20;
const LARGEST_BATCH: usize = 512;
/// A mutant whose failures do not repeat so many times reads memory that is not its own, and is let go.
const MOST_FALSE_ALARMS: usize = 3;

/// This objective is met when no mutant passes the subtask.
struct MutantHunt<'a> {
    search: &'a Search<'a>,
    builds: &'a Builds,
    matrix: &'a mut KillMatrix,
    subtask: usize,
    supply: Supply<'a>,
    timer: Timer,
    /// It also hunts the mutants that only degenerate tests kill. Large inputs are too dear for that.
    is_thorough: bool,
    /// The mutants have yet to meet these.
    waiting: Vec<TestCase>,
    false_alarms: BTreeMap<usize, usize>,
}

pub fn hunt(search: &mut Search, builds: &Builds, pool: &mut Pool, matrix: &mut KillMatrix) -> Result<()> {
    let task = search.task;
    let Some(subject) = task.subject else { return Ok(()) };
    let grounds = grounds(search, pool, matrix)?;
    let whole = task.timer_for(Phase::Hunting);
    let small_cases = task.cases.unwrap_or((SMALL_CASES * task.effort()) as u64);
    let large_cases = (small_cases / LARGE_ONE_IN).max(LEAST_LARGE_CASES);
    for (done, &(subtask, ref sources)) in grounds.iter().enumerate() {
        pool.events().phase(&format!("hunting mutants in subtask {subtask}"), None);
        let of_the_subtask = whole.turn(grounds.len() - done);
        let Some(first) = sources.first() else { continue };
        let mut hunt = MutantHunt {
            search,
            builds,
            matrix,
            subtask,
            supply: task.supply(subtask, first)?,
            timer: of_the_subtask.clone(),
            is_thorough: true,
            waiting: Vec::new(),
            false_alarms: BTreeMap::new(),
        };
        let small = smallest(sources);
        let has_large_inputs_left =
            |source: &&InputSource| source.is_described() || source.is_large && !small[0].is_large;
        let large = sources.iter().filter(has_large_inputs_left).collect();
        let passes = [(Focus::Rich, small, small_cases, SMALL_SHARE), (Focus::Bounds, large, large_cases, 1.0)];
        for (focus, sources, cases, share) in passes {
            hunt.is_thorough = focus == Focus::Rich;
            let of_the_pass = of_the_subtask.part(share);
            for (done, &source) in sources.iter().enumerate() {
                hunt.supply.source = source;
                hunt.timer = of_the_pass.turn(sources.len() - done);
                if focus == Focus::Bounds && source.is_described() && done == 0 {
                    hunt.borrow_from_other_subtasks(pool)?;
                }
                let plan = task.plan(focus, source, (focus != Focus::Rich).into(), &hunt.timer);
                hunt.run(&Plan { cases: Some(cases), ..plan }, &subject.program, pool)?;
            }
        }
    }
    Ok(())
}

/// Gives the subtasks that let mutants through, each with its sources.
pub fn grounds(search: &mut Search, pool: &mut Pool, matrix: &KillMatrix) -> Result<Vec<(usize, Arc<[InputSource]>)>> {
    let subtasks = matrix.subtasks().into_iter().filter(|&number| !matrix.survivors_of_the_set(number).is_empty());
    subtasks.map(|number| Ok((number, search.sources.of(number, pool)?))).collect()
}

impl Objective for MutantHunt<'_> {
    type Notes = Vec<(u64, TestCase)>;
    type Lead = Infallible;

    fn examine(&self, trial: &Trial, runner: &mut Runner, notes: &mut Self::Notes) -> Result<Option<Infallible>> {
        let is_much_like_others = trial.candidate.asking == Asking::Optional && !trial.candidate.is_large();
        if !is_much_like_others && let Some((input, reply)) = self.supply.input_of(trial, runner)? {
            notes
                .push((trial.place(), TestCase::new(&self.supply.problem, input, reply, self.supply.origin_of(trial))));
        }
        Ok(None)
    }

    fn take_notes(&mut self, notes: Vec<Self::Notes>, pool: &mut Pool) -> Result<ControlFlow<()>> {
        let mut answered: Vec<(u64, TestCase)> = notes.into_iter().flatten().collect();
        answered.order_by_key(|&(place, _)| place);
        self.waiting.extend(answered.into_iter().map(|(_, test_case)| test_case));
        let bytes: usize = self.waiting.iter().map(|test_case| test_case.input.len()).sum();
        // What is still waiting when time is up is lost, so only the first batches are filled.
        if self.waiting.len() >= LEAST_BATCH || bytes >= BYTES_OF_A_BATCH || self.timer.is_half_over() {
            self.try_the_waiting(pool)?;
        }
        Ok(if self.open().is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

impl MutantHunt<'_> {
    /// The inputs are aimed at the right solution, since that is where its mutants differ from it.
    fn run(&mut self, plan: &Plan, right: &Program, pool: &mut Pool) -> Result<()> {
        if self.open().is_empty() || self.timer.is_up() {
            return Ok(());
        }
        let submission = Submission::new(&self.supply.source.problem, right);
        Campaign::new(submission, plan, pool)?.run(self, pool)?;
        self.try_the_waiting(pool)
    }

    fn open(&self) -> Vec<usize> {
        let is_open = |&place: &usize| {
            let target = &Target::Mutant(place);
            let is_weakly_killed = self.is_thorough && !self.matrix.flat_in_its_killers(target).is_empty();
            (is_weakly_killed || !self.matrix.is_killed(target, Some(self.subtask)))
                && self.false_alarms.get(&place).is_none_or(|&count| count < MOST_FALSE_ALARMS)
        };
        self.matrix.tried.iter().copied().filter(is_open).collect()
    }

    fn borrow_from_other_subtasks(&mut self, pool: &mut Pool) -> Result<()> {
        let foreign =
            self.matrix.added().filter(|entry| !entry.kills.is_empty() && !self.matrix.guards(entry, self.subtask));
        let vetted = pool.map(&Vec::from_iter(foreign), |entry, runner| {
            let TestCase { input, origin, .. } = &entry.test_case;
            let fits = self.supply.problem.fits(input, Some(self.subtask));
            if fits { self.supply.vetted(input, origin.clone(), runner) } else { Ok(None) }
        })?;
        self.waiting.extend(vetted.into_iter().flatten());
        self.try_the_waiting(pool)
    }

    fn try_the_waiting(&mut self, pool: &mut Pool) -> Result<()> {
        for batch in std::mem::take(&mut self.waiting).chunks_mut(LARGEST_BATCH) {
            // The smallest come first, for a mutant that cannot meet all.
            batch.order_by_key(|test_case| test_case.input.len());
            if !self.timer.is_up() {
                self.try_batch(batch, pool)?;
            }
        }
        Ok(())
    }

    /// Adds the deadliest of a batch, and again for the mutants that are left.
    fn try_batch(&mut self, batch: &[TestCase], pool: &mut Pool) -> Result<()> {
        let open = self.open();
        pool.events().status(&format!("{} alive", open.len()));
        // Each mutant has its part of the time, so that the last one has as much as the first.
        let patience = self.timer.left().map(|left| left * pool.jobs() as u32 / open.len().max(1) as u32);
        let flat = pool.map(batch, |test_case, _| Ok(self.search.flat_in(&test_case.input)))?;
        let subtask = self.subtask;
        let is_of_use = |matrix: &KillMatrix, mutant: usize, place: usize| {
            matrix.wants_a_killer(&Target::Mutant(mutant), subtask, &flat[place])
        };
        let rows = pool.map(&open, |&mutant, runner| {
            let tests = batch.iter().enumerate().filter(|&(place, _)| is_of_use(self.matrix, mutant, place));
            tests_that_kill(tests, &self.builds.ready[&mutant], runner, patience)
        })?;
        batch.iter().for_each(|_| pool.events().step());
        let mut killing_tests: BTreeMap<usize, BTreeSet<usize>> = open.into_iter().zip(rows).collect();
        loop {
            let open = self.open();
            killing_tests.retain(|&mutant, places| {
                places.retain(|&place| is_of_use(self.matrix, mutant, place));
                !places.is_empty() && open.contains(&mutant)
            });
            let targets = |place| {
                killing_tests.iter().filter(move |(_, places)| places.contains(&place)).map(|(&mutant, _)| mutant)
            };
            // Of two as deadly, the less degenerate and larger is likelier to show mistakes that no mutant makes.
            let merit = |&place: &usize| (targets(place).count(), Reverse(flat[place].len()), batch[place].input.len());
            let Some(best) =
                killing_tests.values().flatten().copied().collect::<BTreeSet<_>>().into_iter().max_by_key(merit)
            else {
                return Ok(());
            };
            let expected: Vec<usize> = targets(best).collect();
            self.add(&batch[best], pool)?;
            for mutant in expected {
                *self.false_alarms.entry(mutant).or_default() += 1;
                killing_tests.entry(mutant).or_default().remove(&best);
            }
        }
    }

    fn add(&mut self, candidate: &TestCase, pool: &mut Pool) -> Result<()> {
        if let Some(mut entry) = self.search.admit(&candidate.input, &candidate.origin, self.subtask, pool)? {
            try_mutants(&mut entry, self.builds, pool, self.matrix)?;
            self.matrix.entries.push(entry);
        }
        Ok(())
    }
}

/// Gives the places of the inputs that kill it. These are only leads, from fast runs.
fn tests_that_kill<'a>(
    tests: impl Iterator<Item = (usize, &'a TestCase)>,
    variant: &Variant,
    runner: &mut Runner,
    patience: Option<Duration>,
) -> Result<BTreeSet<usize>> {
    let timer = runner.timer(patience);
    let mut killing_tests = BTreeSet::new();
    for (place, test_case) in tests {
        let verdict = test_case.kills(variant, &mut runner.unaudited(), test_case.short_limits())?;
        killing_tests.extend(verdict.map(|_| place));
        if verdict == Some(Verdict::TimeLimit) || timer.is_up() {
            break;
        }
    }
    Ok(killing_tests)
}
