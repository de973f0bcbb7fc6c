//! What shrinking may spend. The minimizer counts work, so that a search repeats; this prices a run for it, and
//! bounds the waiting that it cannot foresee.

use crate::assess::{Submission, perform};
use crate::exec::{Pool, Request, Timer};
use crate::task::{Failure, Limits, Verdict};
use anyhow::Result;
use std::time::Duration;

/// On inputs this short no honest run is slow, so a much shorter time limit can stand in for the real one.
const SHORT_INPUT: usize = 4096;
pub const SHORT_TIME: Duration = Duration::from_millis(250);
/// A smaller input that takes this many times longer than expected has met another bug.
const SLOWDOWN_FACTOR: u32 = 10;
/// Time and memory have no sharp edge: a candidate must overrun by this part of the limit, so that it repeats.
const TIME_MARGIN_ONE_IN: u32 = 4;
const MEMORY_MARGIN_ONE_IN: u64 = 16;
/// The wall clock ends a search at so many budgets and this grace, whatever the work has come to.
const BUDGETS_TO_BACKSTOP: u32 = 2;
const BACKSTOP_GRACE: Duration = Duration::from_secs(10);
/// A measured cost replaces the usual one only if it is this many times more, and above the clock's noise.
const SURPRISE_FACTOR: u32 = 4;
const MEASURING_NOISE: Duration = Duration::from_millis(1);

pub struct Budget {
    /// So much is left for runs that last until a limit stops them.
    patience: Duration,
    backstop: Timer,
}

impl Budget {
    pub fn new(whole: Duration, start: Option<&Failure>, pool: &Pool) -> Budget {
        // Every success of a timeout is such a run, and the last one has yet to be confirmed.
        let is_timeout = start.is_some_and(|start| start.verdict() == Verdict::TimeLimit);
        Budget {
            patience: if is_timeout { whole / 2 } else { whole },
            backstop: pool.timer(Some(BUDGETS_TO_BACKSTOP * whole + BACKSTOP_GRACE)),
        }
    }

    pub fn charge(&mut self, waited: Duration) {
        self.patience = self.patience.saturating_sub(waited);
    }

    pub fn is_spent(&self) -> bool {
        self.patience.is_zero() || self.backstop.is_up()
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
    let usual = submission.programs().map(|program| pool.run_cost(program)).sum::<Result<Duration>>()?;
    let Some(start) = start else { return Ok(usual) };
    if start.input.len() >= SHORT_INPUT || start.verdict() == Verdict::TimeLimit {
        return Ok(usual);
    }
    let Submission { problem, solution } = submission;
    let request = Request::new(&start.input, Limits { time: problem.brute_time(), ..problem.limits });
    let mut cpu =
        |program| perform(problem, program, &mut pool.solo(), request, None).map_or(Duration::ZERO, |run| run.cpu);
    let mut measure = || [Some(solution), problem.reference()].into_iter().flatten().map(&mut cpu).sum::<Duration>();
    let measured = measure().min(measure());
    Ok(if measured > SURPRISE_FACTOR * usual.max(MEASURING_NOISE) { coarsely(measured) } else { usual })
}

/// Midway between two powers of four, so that the same search is nearly always given the same cost.
fn coarsely(cost: Duration) -> Duration {
    Duration::from_micros(2 * 4_u64.pow(cost.as_micros().ilog(4)))
}
