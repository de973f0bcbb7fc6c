//! What shrinking may spend. The minimizer counts work, so that a search repeats; this prices a run for it, and
//! bounds the waiting that it cannot foresee.

use crate::assess::{Submission, perform};
use crate::exec::{Pool, Request, Timer};
use crate::task::{Failure, Limits, Verdict};
use anyhow::Result;
use generators::minimize::Search;
use std::time::Duration;

/// On inputs this short no honest run is slow, so a much shorter time limit can stand in for the real one.
const SHORT_INPUT: usize = 4096;
pub const SHORT_TIME: Duration = Duration::from_millis(250);
/// A smaller input that takes this many times longer than expected has met another bug.
const SLOWDOWN_FACTOR: u32 = 10;
/// Time and memory have no sharp edge: a candidate must overrun by this part of the limit, so that it repeats.
const TIME_MARGIN_ONE_IN: u32 = 4;
const MEMORY_MARGIN_ONE_IN: u64 = 16;
/// The wall clock ends a search at so many times its work and this grace, whatever the work has come to.
const BACKSTOP_FACTOR: f64 = 1.5;
const BACKSTOP_GRACE: Duration = Duration::from_secs(5);
/// A candidate counts for so many of a search's runs, since failures are audited more and crashes cost a resident more.
const TIMES_THE_PRICE: u32 = 3;
/// A measured cost replaces the usual one only if it is this many times more, and above the clock's noise.
const SURPRISE_FACTOR: u32 = 4;
const MEASURING_NOISE: Duration = Duration::from_millis(1);

/// Minimizing may do this much work.
#[derive(Clone, Copy)]
pub struct WorkBudget {
    pub most: Duration,
    /// It also ends after this much in which the input's length has not halved.
    pub patience: Duration,
}

/// This is what is left of one search's waiting.
pub struct Budget {
    /// So much is left for runs that last until a limit stops them.
    patience: Duration,
    backstop: Timer,
    /// This one starts again when the input gets down to `next_halving` bytes.
    since_halving: Timer,
    time_for_a_halving: Duration,
    next_halving: usize,
}

impl WorkBudget {
    pub const USUAL: WorkBudget = WorkBudget { most: Duration::from_secs(30), patience: Duration::from_secs(10) };

    /// All of it is spent, however little it gains.
    pub const fn of(work: Duration) -> WorkBudget {
        WorkBudget { most: work, patience: work }
    }

    pub fn is_zero(self) -> bool {
        self.most.is_zero()
    }

    pub(super) fn part(self, one_in: u32) -> WorkBudget {
        WorkBudget { most: self.most / one_in, patience: self.patience / one_in }
    }
}

impl Budget {
    pub fn new(work: WorkBudget, start: Option<&Failure>, pool: &Pool) -> Budget {
        // Every success of a timeout is such a run, and the last one has yet to be confirmed.
        let is_timeout = start.is_some_and(|start| start.verdict() == Verdict::TimeLimit);
        let by_the_clock = |work: Duration| work.mul_f64(BACKSTOP_FACTOR) + BACKSTOP_GRACE;
        Budget {
            patience: if is_timeout { work.patience.min(work.most / 2) } else { work.most },
            backstop: pool.timer(Some(by_the_clock(work.most))),
            since_halving: pool.timer(Some(by_the_clock(work.patience))),
            time_for_a_halving: by_the_clock(work.patience),
            next_halving: start.map_or(usize::MAX, |start| start.input.len() / 2),
        }
    }

    pub fn note_length(&mut self, bytes: usize) {
        if bytes <= self.next_halving {
            self.next_halving = bytes / 2;
            self.since_halving = self.backstop.at_most(Some(self.time_for_a_halving));
        }
    }

    pub fn charge(&mut self, waited: Duration) {
        self.patience = self.patience.saturating_sub(waited);
    }

    pub fn is_spent(&self) -> bool {
        self.patience.is_zero() || self.since_halving.is_up()
    }
}

/// Gives the limits under which the solution runs on candidates.
pub fn candidate_limits(submission: Submission, pool: &Pool, start: &Failure) -> Result<Limits> {
    let real = submission.problem.limits;
    let cut_short =
        |expected: Duration| Limits { time: (expected * SLOWDOWN_FACTOR).max(SHORT_TIME).min(real.time), ..real };
    Ok(match start.verdict() {
        Verdict::TimeLimit if start.input.len() <= SHORT_INPUT => cut_short(pool.run_cost(submission.solution)?),
        Verdict::TimeLimit => Limits { time: real.time + real.time / TIME_MARGIN_ONE_IN, ..real },
        Verdict::MemoryLimit => Limits { memory: real.memory + real.memory / MEMORY_MARGIN_ONE_IN, ..real },
        _ => cut_short(start.run.cpu),
    })
}

/// Gives the estimate for each kind of program, unless these are far slower even on a short input.
pub fn run_cost(submission: Submission, pool: &mut Pool, start: Option<&Failure>) -> Result<Duration> {
    let (mut usual, mut without_residents) = (Duration::ZERO, Duration::ZERO);
    for program in submission.programs() {
        usual += pool.run_cost(program)?.min(pool.price(program)?.run * TIMES_THE_PRICE);
        without_residents += pool.run_cost(program)?;
    }
    usual += submission.checks.map_or(Duration::ZERO, |checks| checks.run_cost());
    let Some(start) = start else { return Ok(usual) };
    if start.input.len() >= SHORT_INPUT || start.verdict() == Verdict::TimeLimit {
        return Ok(usual);
    }
    let Submission { problem, solution, .. } = submission;
    let request = Request::new(&start.input, Limits { time: problem.brute_time(), ..problem.limits });
    let mut cpu =
        |program| perform(problem, program, &mut pool.solo(), request, None).map_or(Duration::ZERO, |run| run.cpu);
    let mut measure = || [Some(solution), problem.reference()].into_iter().flatten().map(&mut cpu).sum::<Duration>();
    let measured = measure().min(measure());
    Ok(if measured > SURPRISE_FACTOR * without_residents.max(MEASURING_NOISE) { coarsely(measured) } else { usual })
}

/// Gives the microseconds that each KiB adds to a run: the usual ones, unless the failing run took far longer.
pub fn kib_cost(start: Option<&Failure>, run_cost: Duration) -> u64 {
    let is_long = |start: &&Failure| start.input.len() >= SHORT_INPUT && start.verdict() != Verdict::TimeLimit;
    let Some(start) = start.filter(is_long) else { return Search::USUAL_KIB_COST };
    let kib = start.input.len() as u64 / 1024;
    // The reference is taken to be as slow as the solution.
    let measured = start.run.cpu * if start.answer.is_some() { 2 } else { 1 };
    let usual = run_cost + Duration::from_micros(kib * Search::USUAL_KIB_COST);
    // A short time is mostly that of starting.
    let is_a_surprise = measured > SURPRISE_FACTOR * usual && measured > SHORT_TIME;
    if is_a_surprise { coarsely(measured).as_micros() as u64 / kib } else { Search::USUAL_KIB_COST }
}

/// Midway between two powers of four, so that the same search is nearly always given the same cost.
fn coarsely(cost: Duration) -> Duration {
    Duration::from_micros(2 * 4_u64.pow(cost.as_micros().ilog(4)))
}
