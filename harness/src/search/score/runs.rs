//! Runs solutions side by side on every test that can still make a difference.

use super::copies::first_copies;
use super::one_test::{Assessed, assess_test};
use super::points::ScoringRules;
use crate::assess::Submission;
use crate::exec::{CheckerMemo, Pool, Runner};
use crate::task::{Assessment, Declared, Demand, Problem, Run, TestSet, Verdict};
use anyhow::Result;
use parking_lot::Mutex;
use std::collections::HashSet;
use std::time::Duration;

/// A neighbour on the machine does not slow a run by so much.
pub const CLEARLY_LATE: f64 = 1.5;
/// Only a solution's first failure is shown. A few more keep their output, since one that was late may yet pass.
const FAILURES_WITH_OUTPUT: usize = 3;

/// This says how long a solution's runs are waited for.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// A run is stopped here.
    pub most: Duration,
    /// A run that takes longer holds back the rest of its subtask.
    pub goes_on_within: Duration,
}

pub struct Entrant<'a> {
    pub submission: Submission<'a>,
    pub declared: &'a Declared,
    pub allowance: Allowance,
    /// A demand on some tests of a subtask needs their verdicts, whatever came before.
    may_skip: bool,
    /// A test that is a copy has its run at the place of the first one.
    runs: Vec<Option<Assessed>>,
    /// These runs have had the machine to themselves.
    alone: HashSet<usize>,
}

pub struct Runs<'a> {
    pub set: &'a TestSet,
    pub entrants: Vec<Entrant<'a>>,
    first_copies: Vec<usize>,
    /// This says for each subtask, from the samples on, whether its other tests can earn points after one has failed.
    scores_each_test: Vec<bool>,
    memo: CheckerMemo,
}

/// This is how far the workers have come with one solution.
struct Progress<'r, 'a> {
    entrant: &'r mut Entrant<'a>,
    next: usize,
    running: Vec<usize>,
    held_subtasks: HashSet<usize>,
}

impl Allowance {
    pub fn of(time: Duration) -> Allowance {
        Allowance { most: time, goes_on_within: time }
    }
}

impl<'a> Runs<'a> {
    pub fn new(problem: &Problem, set: &'a TestSet) -> Runs<'a> {
        let scores_each_test = (0..=set.subtasks.len()).map(|number| set.scores_each_test_of(number)).collect();
        Runs {
            set,
            entrants: Vec::new(),
            first_copies: first_copies(problem, set),
            scores_each_test,
            memo: CheckerMemo::default(),
        }
    }

    pub fn enter(&mut self, submission: Submission<'a>, declared: &'a Declared, allowance: Allowance) {
        let splits_a_subtask = |demand: &Demand| {
            let subtasks_where = |is_about: bool| -> HashSet<usize> {
                let tests = self.set.tests.iter().filter(|test| demand.is_about(&test.name) == is_about);
                tests.map(|test| test.subtask).collect()
            };
            !subtasks_where(true).is_disjoint(&subtasks_where(false))
        };
        let may_skip = !declared.demands.iter().any(splits_a_subtask)
            && !ScoringRules::new(submission.problem, self.set).needs_every_test();
        let runs = vec![None; self.set.tests.len()];
        self.entrants.push(Entrant { submission, declared, allowance, may_skip, runs, alone: HashSet::new() });
    }

    pub fn run_of(&self, entrant: usize, test: usize) -> Option<&Run> {
        Some(self.entrants[entrant].runs[self.first_copies[test]].as_ref()?.assessment.run())
    }

    /// Makes the runs that these entrants lack.
    pub fn make(&mut self, pool: &mut Pool, which: &[usize]) -> Result<()> {
        let Runs { set, first_copies, scores_each_test, entrants, memo } = self;
        let tests = &set.tests;
        let is_wanted = |(place, _): &(usize, _)| which.contains(place);
        let start = |(_, entrant)| Progress { entrant, next: 0, running: Vec::new(), held_subtasks: HashSet::new() };
        let all: Vec<Progress> = entrants.iter_mut().enumerate().filter(is_wanted).map(start).collect();
        let note = |progress: &mut Progress, test: usize| {
            let Entrant { runs, allowance, may_skip, .. } = &*progress.entrant;
            let is_late =
                runs[first_copies[test]].as_ref().is_some_and(|run| run.is_late_for(allowance.goes_on_within));
            if is_late && *may_skip && !scores_each_test[tests[test].subtask] {
                progress.held_subtasks.insert(tests[test].subtask);
            }
        };
        let all = Mutex::new(all);
        // A solution with no run under way comes first, so that two workers seldom wait for the same timeout.
        let take = |runner: &Runner| {
            let all = &mut *all.lock();
            loop {
                let unfinished = (0..all.len()).filter(|&place| all[place].next < tests.len());
                let place = unfinished.min_by_key(|&place| all[place].running.len())?;
                let (test, progress) = (all[place].next, &mut all[place]);
                progress.next += 1;
                runner.events().step();
                note(progress, test);
                let copy = first_copies[test];
                let is_served = progress.entrant.runs[copy].is_some() || progress.running.contains(&copy);
                if !is_served && !progress.held_subtasks.contains(&tests[test].subtask) {
                    progress.running.push(copy);
                    return Some((place, test, progress.entrant.submission, progress.entrant.allowance.most));
                }
            }
        };
        let turns = vec![(); which.len() * tests.len()];
        let made = pool.map(&turns, |(), runner| {
            let Some((place, test, submission, time)) = take(runner) else { return Ok(()) };
            let assessed = assess_test(submission, runner, set, &tests[test], time, memo)?;
            let progress = &mut all.lock()[place];
            progress.running.retain(|&copy| copy != first_copies[test]);
            progress.entrant.keep(first_copies[test], assessed);
            note(progress, test);
            Ok(())
        });
        if made.is_err() {
            all.lock().iter().for_each(|progress| progress.entrant.tell_what_failed(set, pool));
        }
        made.map(drop)
    }

    pub fn has_run_alone(&self, pool: &Pool, entrant: usize, test: usize) -> bool {
        pool.jobs() == 1 || self.entrants[entrant].alone.contains(&self.first_copies[test])
    }

    /// Makes a run again, with the machine to itself. Only a failure for another reason than its time stands.
    pub fn run_alone(&mut self, pool: &mut Pool, entrant: usize, test: usize) -> Result<()> {
        let (copy, entrant) = (self.first_copies[test], &mut self.entrants[entrant]);
        let again = assess_test(
            entrant.submission,
            &mut pool.solo(),
            self.set,
            &self.set.tests[test],
            entrant.allowance.most,
            &self.memo,
        )?;
        let earlier = entrant.runs[copy].as_ref().map(|earlier| earlier.assessment.verdict());
        if matches!(earlier, None | Some(Verdict::Accepted | Verdict::TimeLimit))
            || again.assessment.verdict() != Verdict::Accepted
        {
            entrant.runs[copy] = Some(again);
        }
        entrant.alone.insert(copy);
        Ok(())
    }

    /// Makes all runs that the verdicts under a limit need. A timeout counts only from a run that had the machine to
    /// itself, unless it is far past the limit and no surprise.
    pub fn complete(&mut self, pool: &mut Pool, limit: Duration) -> Result<()> {
        pool.events().phase("judging", Some((self.entrants.len() * self.set.tests.len()) as u64));
        self.make(pool, &Vec::from_iter(0..self.entrants.len()))?;
        for place in 0..self.entrants.len() {
            while let Some(test) = self.doubtful_timeout(pool, place, limit) {
                self.run_alone(pool, place, test)?;
                self.make(pool, &[place])?;
            }
        }
        Ok(())
    }

    fn doubtful_timeout(&self, pool: &Pool, entrant: usize, limit: Duration) -> Option<usize> {
        let is_expected = self.entrants[entrant].declared.may_time_out();
        let is_doubtful = |&test: &usize, assessed: &Assessed| {
            let is_clear = is_expected && assessed.assessment.run().cpu >= limit.mul_f64(CLEARLY_LATE);
            assessed.is_late_for(limit) && !is_clear && !self.has_run_alone(pool, entrant, test)
        };
        let mut counted = self.counted(entrant, limit).into_iter().enumerate();
        counted
            .find(|(test, assessed)| assessed.is_some_and(|assessed| is_doubtful(test, assessed)))
            .map(|(test, _)| test)
    }

    /// Gives `None` for the tests of a subtask after its first timeout, unless each of them has points of its own.
    pub fn counted(&self, entrant: usize, limit: Duration) -> Vec<Option<&Assessed>> {
        let (entrant, mut ended_subtasks) = (&self.entrants[entrant], HashSet::new());
        let mut counted = Vec::new();
        for (test, &copy) in self.set.tests.iter().zip(&self.first_copies) {
            let assessed = entrant.runs[copy].as_ref().filter(|_| !ended_subtasks.contains(&test.subtask));
            let is_late = assessed.is_some_and(|assessed| assessed.is_late_for(limit));
            if is_late && entrant.may_skip && !self.scores_each_test[test.subtask] {
                ended_subtasks.insert(test.subtask);
            }
            counted.push(assessed);
        }
        counted
    }
}

impl Entrant<'_> {
    /// Raises its allowance. The runs that the earlier one stopped are then made again.
    pub fn allow_at_least(&mut self, allowance: Allowance) {
        if allowance.most > self.allowance.most {
            self.allowance = allowance;
            self.runs.iter_mut().for_each(|run| _ = run.take_if(|run| run.assessment.run().timed_out()));
            self.alone.retain(|&test| self.runs[test].is_some());
        }
    }

    fn failures(&self) -> impl Iterator<Item = (usize, Verdict)> {
        let verdicts =
            self.runs.iter().enumerate().filter_map(|(test, run)| Some((test, run.as_ref()?.assessment.verdict())));
        verdicts.filter(|(_, verdict)| !matches!(verdict, Verdict::Accepted | Verdict::TimeLimit))
    }

    fn keep(&mut self, test: usize, mut assessed: Assessed) {
        if let Assessment::Failed(failure) = &mut assessed.assessment
            && self.failures().nth(FAILURES_WITH_OUTPUT - 1).is_some_and(|(earlier, _)| earlier < test)
        {
            (failure.run.output, failure.run.dialogue) = (Vec::new(), None);
        }
        self.runs[test] = Some(assessed);
    }

    fn tell_what_failed(&self, set: &TestSet, pool: &Pool) {
        if let Some((test, verdict)) = self.failures().next() {
            let (solution, test) = (self.submission.solution, &set.tests[test].name);
            pool.events().warn(&format!("before the run ended, {solution} got {} on {test}", verdict.code()));
        }
    }
}
