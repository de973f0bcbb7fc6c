//! Times solutions past the limit, to see how far from it they lie, and derives a limit where a package has only a rule.

use super::runs::{Allowance, CLEARLY_LATE, Runs};
use super::{Scored, scored};
use crate::assess::Submission;
use crate::exec::Pool;
use crate::task::{Declared, Limits, Margins, Problem, Program, TestSet, TimeBound, Verdict};
use anyhow::{Context, Result};
use std::time::Duration;

/// A solution that must be in time is waited for so many times the limit, so that a better limit can be named.
const PATIENCE_WITH_A_RIGHT_ONE: u32 = 4;
/// A slow one runs this far past its margin, so that a run which is stopped has surely kept it.
const PAST_THE_MARGIN: f64 = 1.02;
/// Where the margin is kept anyway, so many of the slowest runs are timed again with the machine to themselves.
const TIMED_AGAIN: usize = 2;
/// Where no round limit fits, a multiple of so many seconds is suggested.
const FINEST_RESOLUTION: f64 = 0.1;

/// This is the slowest of the runs that bound the limit together.
#[derive(Clone)]
pub struct Extreme {
    pub solution: String,
    pub test: String,
    pub time: Duration,
    /// It was stopped then, and would have taken longer.
    pub was_stopped: bool,
    /// Some formats want a wrong solution to be in time too.
    pub is_right: bool,
}

pub struct Timing {
    pub limit: Duration,
    pub is_derived: bool,
    pub margins: Margins,
    /// Of the runs that must be in time, this is the slowest.
    pub slowest: Option<Extreme>,
    /// Of the solutions that must time out, this is the fastest.
    pub fastest: Option<Extreme>,
}

impl Timing {
    pub fn misses_below(&self) -> bool {
        self.slowest.as_ref().is_some_and(|slowest| slowest.time.mul_f64(self.margins.below.factor) > self.limit)
    }

    pub fn misses_above(&self) -> bool {
        !self.leaves_room_above(self.limit)
    }

    fn leaves_room_above(&self, limit: Duration) -> bool {
        let least = limit.mul_f64(self.margins.above.factor);
        self.fastest.as_ref().is_none_or(|fastest| fastest.was_stopped || fastest.time >= least)
    }

    pub fn has_failed(&self) -> bool {
        self.misses_below() && self.margins.below.is_demanded || self.misses_above() && self.margins.above.is_demanded
    }

    /// Gives the least limit that keeps both margins, if there is one.
    pub fn suggestion(&self) -> Option<Duration> {
        let slowest = self.slowest.as_ref().filter(|slowest| !slowest.was_stopped)?;
        let in_steps_of = |resolution| Margins { resolution, ..self.margins }.limit_for(slowest.time);
        let finer = (!self.is_derived).then(|| in_steps_of(FINEST_RESOLUTION));
        [in_steps_of(self.margins.resolution)].into_iter().chain(finer).find(|&limit| self.leaves_room_above(limit))
    }
}

/// Some runs of one solution, by the places of their tests.
struct Bound {
    entrant: usize,
    tests: Vec<usize>,
}

fn bounds(runs: &Runs, side: TimeBound) -> Vec<Bound> {
    let set = runs.set;
    let everywhere = || Vec::from_iter(0..set.tests.len());
    let mut bounds = Vec::new();
    for (entrant, declared) in runs.entrants.iter().map(|entrant| entrant.declared).enumerate() {
        let mut add = |tests| bounds.push(Bound { entrant, tests });
        for demand in declared.demands.iter().filter(|demand| demand.time_bound == Some(side)) {
            add((0..set.tests.len()).filter(|&test| demand.is_about(&set.tests[test].name)).collect());
        }
        for (expected, number) in declared.by_subtask.iter().zip(1..) {
            match side {
                TimeBound::Lower if number == 1 && declared.is_right() => add(everywhere()),
                TimeBound::Upper if expected.demands(Verdict::TimeLimit) => {
                    add(if declared.by_subtask.len() == 1 { everywhere() } else { set.members(number) })
                }
                _ => {}
            }
        }
    }
    bounds
}

fn entrants_of(bounds: &[Bound]) -> Vec<usize> {
    let mut entrants: Vec<usize> = bounds.iter().map(|bound| bound.entrant).collect();
    entrants.dedup();
    entrants
}

/// A run that was stopped counts as slower than any that ended.
fn slowest_of<'b>(runs: &Runs, bounds: impl IntoIterator<Item = &'b Bound>) -> Option<(usize, usize, Extreme)> {
    let all = bounds.into_iter().flat_map(|bound| bound.tests.iter().map(|&test| (bound.entrant, test)));
    let made = all.filter_map(|(entrant, test)| Some((entrant, test, runs.run_of(entrant, test)?)));
    let (entrant, test, run) = made.max_by_key(|(.., run)| (run.timed_out(), run.cpu))?;
    let (solution, most) = (runs.entrants[entrant].submission.solution, runs.entrants[entrant].allowance.most);
    let extreme = Extreme {
        solution: solution.name.clone(),
        test: runs.set.tests[test].name.clone(),
        time: if run.timed_out() { most } else { run.cpu },
        was_stopped: run.timed_out(),
        is_right: runs.entrants[entrant].declared.is_right(),
    };
    Some((entrant, test, extreme))
}

/// A busy neighbour slows a run, so the slowest ones are made again alone, for as long as they miss the margin.
fn slowest_alone(problem: &Problem, pool: &mut Pool, runs: &mut Runs, bounds: &[Bound]) -> Result<Option<Extreme>> {
    let is_in_question = |extreme: &Extreme| {
        !problem.derives_its_time_limit && extreme.time.mul_f64(problem.margins.below.factor) > problem.limits.time
    };
    let mut repeats = 0;
    while let Some((entrant, test, extreme)) = slowest_of(runs, bounds) {
        if runs.has_run_alone(pool, entrant, test) || repeats >= TIMED_AGAIN && !is_in_question(&extreme) {
            return Ok(Some(extreme));
        }
        runs.run_alone(pool, entrant, test)?;
        runs.make(pool, &[entrant])?;
        repeats += 1;
    }
    Ok(None)
}

/// Runs the solutions that must be in time. Gives the limit, and their slowest run.
fn time_the_right_ones(problem: &Problem, pool: &mut Pool, runs: &mut Runs) -> Result<(Duration, Option<Extreme>)> {
    let mut bounds = bounds(runs, TimeBound::Lower);
    let timed = entrants_of(&bounds);
    let patience = match problem.derives_its_time_limit {
        true => problem.trusted_limits().time,
        false => problem.limits.time * PATIENCE_WITH_A_RIGHT_ONE,
    };
    timed.iter().for_each(|&entrant| runs.entrants[entrant].allow_at_least(Allowance::of(patience)));
    pool.events().phase("timing the right solutions", Some((timed.len() * runs.set.tests.len()) as u64));
    runs.make(pool, &timed)?;
    if !problem.derives_its_time_limit {
        return Ok((problem.limits.time, slowest_alone(problem, pool, runs, &bounds)?));
    }
    // An endless run says nothing of the limit. It is a timeout under any.
    for Bound { entrant, tests } in &mut bounds {
        tests.retain(|&test| runs.run_of(*entrant, test).is_some_and(|run| !run.timed_out()));
    }
    let slowest = slowest_alone(problem, pool, runs, &bounds)?
        .context("the package has no time limit, and no accepted solution to find it by; give --time-limit")?;
    Ok((problem.margins.limit_for(slowest.time), Some(slowest)))
}

fn entered<'a>(problem: &'a Problem, set: &'a TestSet, solutions: &[(&'a Program, &'a Declared)]) -> Runs<'a> {
    let mut runs = Runs::new(problem, set);
    for &(solution, declared) in solutions {
        runs.enter(Submission::new(problem, solution), declared, Allowance::of(Duration::ZERO));
    }
    runs
}

/// Finds the limit as the judge would, from the package's solutions that can be built.
pub fn derive_time_limit(problem: &Problem, pool: &mut Pool, set: &TestSet) -> Result<Timing> {
    let is_timed = |(_, declared): &&(Program, Declared)| {
        declared.demands.iter().any(|demand| demand.time_bound == Some(TimeBound::Lower))
    };
    let timed: Vec<_> =
        problem.suite.solutions.iter().filter(is_timed).map(|(program, declared)| (program, declared)).collect();
    let builds = pool.build_each(&Vec::from_iter(timed.iter().map(|&(program, _)| program)));
    let built =
        Vec::from_iter(timed.into_iter().zip(builds).filter_map(|(solution, built)| built.ok().map(|()| solution)));
    let (limit, slowest) = time_the_right_ones(problem, pool, &mut entered(problem, set, &built))?;
    Ok(Timing { limit, is_derived: true, margins: problem.margins, slowest, fastest: None })
}

/// Scores all of a problem's solutions under its limit, which may have to be derived from them first.
pub fn score_and_time(
    problem: &Problem,
    pool: &mut Pool,
    set: &TestSet,
    solutions: &[(&Program, &Declared)],
) -> Result<(Vec<Scored>, Timing)> {
    let (mut runs, margins) = (entered(problem, set, solutions), problem.margins);
    let (limit, slowest) = time_the_right_ones(problem, pool, &mut runs)?;
    // The slow ones are also to show whether the limit could be what the right ones need.
    let needed = slowest.iter().filter(|slowest| !slowest.was_stopped).map(|slowest| margins.limit_for(slowest.time));
    let far = needed.fold(limit, Duration::max).mul_f64(margins.above.factor.max(CLEARLY_LATE) * PAST_THE_MARGIN);
    let upper = bounds(&runs, TimeBound::Upper);
    let slow = entrants_of(&upper);
    for (place, entrant) in runs.entrants.iter_mut().enumerate() {
        let wanted = match entrant.declared.may_time_out() {
            _ if slow.contains(&place) => Allowance::of(far),
            true => Allowance { most: limit.mul_f64(CLEARLY_LATE), goes_on_within: limit },
            false => Allowance::of(limit),
        };
        entrant.allow_at_least(wanted);
    }
    runs.complete(pool, limit)?;
    let of_each = upper.iter().filter_map(|bound| slowest_of(&runs, [bound])).map(|(.., extreme)| extreme);
    let fastest = of_each.min_by_key(|extreme| (extreme.was_stopped, extreme.time));
    let problem = &Problem { limits: Limits { time: limit, ..problem.limits }, ..problem.clone() };
    let scored = (0..solutions.len()).map(|entrant| scored(problem, pool, &runs, entrant)).collect::<Result<_>>()?;
    Ok((scored, Timing { limit, is_derived: problem.derives_its_time_limit, margins, slowest, fastest }))
}
