//! The tests, old and new, and what each is known to kill.

use super::HardenJob;
use super::cover::cover;
use super::cross_check::disagreement;
use super::shape::Flat;
use super::test_case::TestCase;
use crate::exec::{Pool, Runner};
use crate::search::copies::Variant;
use crate::search::score::problem_of;
use crate::system::order::SharedSort;
use crate::task::{Assessment, SAMPLES, Test, Verdict, needed_by, parts_of};
use anyhow::{Context, Result};
use generators::Bound;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// The number is its place in the task.
    Solution(usize),
    /// The number is its place in the subject.
    Mutant(usize),
    /// Whatever ignores the last element when the count of this name is at its bound.
    LastElement(String),
    /// Whatever fails at this bound.
    Bound(Bound),
    /// Whatever fails where the answer is far larger than the set's.
    LargeAnswer,
    /// Whatever fails on large inputs that do not have the set's commonest answer.
    UncommonAnswer,
}

pub struct Entry {
    pub test_case: TestCase,
    pub subtask: usize,
    pub is_added: bool,
    /// It is new, and no other program has given its answer.
    pub is_unconfirmed: bool,
    pub flat: Flat,
    pub kills: BTreeMap<Target, Verdict>,
}

pub struct KillMatrix {
    /// The set's own come first, in its order.
    pub entries: Vec<Entry>,
    /// These mutants have met the whole set.
    pub tried: BTreeSet<usize>,
    /// Each subtask from 1 is earned only if the tests of these pass.
    guards: Vec<BTreeSet<usize>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Merit<'a> {
    /// The target fails in a subtask; `None` for the set as a whole.
    Kill(&'a Target, Option<usize>),
    /// The mutant fails where this variable is not flat.
    KillWith(&'a Target, &'a str),
}

/// Gives what is flat in every one of these tests, or `None` if there are none.
pub fn flat_in_all<'a>(tests: impl Iterator<Item = &'a Entry>) -> Option<Flat> {
    tests.map(|entry| entry.flat.clone()).reduce(|common, flat| &common & &flat)
}

impl KillMatrix {
    pub fn empty(task: HardenJob) -> KillMatrix {
        let subtasks = &task.set.subtasks;
        let guards = (1..=subtasks.len()).map(|number| &parts_of(subtasks, number) | &needed_by(subtasks, number));
        KillMatrix { entries: Vec::new(), tried: BTreeSet::new(), guards: guards.collect() }
    }

    /// The subject must pass the set, or every mutant would seem killed.
    pub fn of(task: HardenJob, pool: &mut Pool) -> Result<KillMatrix> {
        pool.build(task.subject.map(|subject| &subject.program).into_iter().chain(task.problem.judges()))?;
        pool.events().phase("timing the tests", Some(task.set.tests.len() as u64));
        let entry = |test: &Test, runner: &mut Runner| {
            runner.events().step();
            let test_case = timed(task, test, runner).with_context(|| format!("the test {}", test.name))?;
            Ok(Entry {
                test_case,
                subtask: test.subtask,
                is_added: false,
                is_unconfirmed: false,
                flat: Flat::new(),
                kills: BTreeMap::new(),
            })
        };
        Ok(KillMatrix { entries: pool.map(&task.set.tests, entry)?, ..KillMatrix::empty(task) })
    }

    /// One that others include or depend on comes before them, since its tests serve them too.
    pub fn subtasks(&self) -> Vec<usize> {
        let mut numbers: Vec<usize> = (1..=self.guards.len()).collect();
        numbers.order_by_key(|&number| self.guards[number - 1].len());
        numbers
    }

    pub fn guards(&self, entry: &Entry, subtask: usize) -> bool {
        self.guards[subtask - 1].contains(&entry.subtask)
    }

    /// Gives the tests that kill it within a subtask, or anywhere.
    pub fn killing_tests(&self, target: &Target, subtask: Option<usize>) -> impl Iterator<Item = &Entry> {
        let counts = move |entry: &Entry| subtask.is_none_or(|number| self.guards(entry, number));
        self.entries.iter().filter(move |entry| entry.kills.contains_key(target) && counts(entry))
    }

    pub fn is_killed(&self, target: &Target, subtask: Option<usize>) -> bool {
        self.killing_tests(target, subtask).next().is_some()
    }

    pub fn was_killed_before(&self, target: &Target, subtask: Option<usize>) -> bool {
        self.killing_tests(target, subtask).any(|entry| !entry.is_added)
    }

    /// A mutant that dies only where K is 0 stands for slips that pass the set, though they fail for any other K.
    /// This gives such variables.
    pub fn flat_in_its_killers(&self, target: &Target) -> Flat {
        flat_in_all(self.killing_tests(target, None)).unwrap_or_default()
    }

    pub fn was_killed_only_by_degenerate_tests(&self, target: &Target) -> bool {
        flat_in_all(self.killing_tests(target, None).filter(|entry| !entry.is_added))
            .is_some_and(|flat| !flat.is_empty())
    }

    /// Says whether a test in this subtask that kills it would tell anything new.
    pub fn wants_a_killer(&self, target: &Target, subtask: usize, flat: &Flat) -> bool {
        !self.is_killed(target, Some(subtask)) || !self.flat_in_its_killers(target).is_subset(flat)
    }

    /// Gives the mutants that the set's own tests let through in a subtask, or kill only in a degenerate way.
    pub fn survivors_of_the_set(&self, subtask: usize) -> Vec<usize> {
        let survives = |target: Target| {
            !self.was_killed_before(&target, Some(subtask)) || self.was_killed_only_by_degenerate_tests(&target)
        };
        self.tried.iter().copied().filter(|&place| survives(Target::Mutant(place))).collect()
    }

    /// Says whether a test has made it run out of time, which makes it dear to try again.
    pub fn is_slow(&self, target: &Target) -> bool {
        self.entries.iter().any(|entry| entry.kills.get(target) == Some(&Verdict::TimeLimit))
    }

    pub fn added(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_added)
    }

    pub fn drop_needless_additions(&mut self) {
        let mut is_needed = self.needed_among(|entry| entry.is_added).into_iter();
        self.entries.retain(|_| is_needed.next() == Some(true));
        self.entries.order_by_key(|entry| entry.is_added.then_some(entry.subtask));
    }

    /// Without all of these, the others would still kill as much in every subtask.
    pub fn idle(&self) -> Vec<&Entry> {
        let is_needed = self.needed_among(|entry| !entry.is_added && entry.subtask != SAMPLES);
        self.entries.iter().zip(is_needed).filter(|(_, is_needed)| !is_needed).map(|(entry, _)| entry).collect()
    }

    /// Says for each entry whether it stays when as many as possible of the optional ones go.
    fn needed_among(&self, is_optional: impl Fn(&Entry) -> bool) -> Vec<bool> {
        let sure: BTreeSet<Merit> =
            self.entries.iter().filter(|entry| !is_optional(entry)).flat_map(|entry| self.merits(entry)).collect();
        let offers: Vec<BTreeSet<Merit>> = self.entries.iter().map(|entry| &self.merits(entry) - &sure).collect();
        let chosen = cover(&offers);
        self.entries.iter().enumerate().map(|(place, entry)| !is_optional(entry) || chosen.contains(&place)).collect()
    }

    fn merits<'a>(&'a self, entry: &'a Entry) -> BTreeSet<Merit<'a>> {
        let guarded = (1..=self.guards.len()).filter(|&number| self.guards(entry, number));
        let scopes: Vec<Option<usize>> = guarded.map(Some).chain([None]).collect();
        let kills = entry.kills.keys().flat_map(|target| scopes.iter().map(move |&scope| Merit::Kill(target, scope)));
        let lively = BTreeSet::from_iter(self.entries.iter().flat_map(|other| other.flat.difference(&entry.flat)));
        let mutants = entry.kills.keys().filter(|target| matches!(target, Target::Mutant(_)));
        kills.chain(mutants.flat_map(|target| lively.iter().map(move |name| Merit::KillWith(target, name)))).collect()
    }
}

fn timed(task: HardenJob, test: &Test, runner: &mut Runner) -> Result<TestCase> {
    let test_case = TestCase {
        problem: Arc::new(problem_of(task.problem, task.set, test)),
        input: test.input.shared()?,
        answer: test.answer.as_ref().context("it has no answer")?.shared()?,
        cost: Duration::ZERO,
        origin: test.name.clone(),
    };
    let Some(subject) = task.subject else { return Ok(test_case) };
    match test_case.assess(&Variant::whole(&subject.program), &mut runner.fresh(), task.problem.trusted_limits())? {
        Assessment::Failed(failure) => Err(disagreement(&subject.program, &"the test's answer", *failure)),
        passed => Ok(TestCase { cost: passed.run().cpu, ..test_case }),
    }
}
