//! Holds a resident or forked run against a fresh one, and tells a program that the fast start changes from one that is just random.

use super::executor::{Request, Start};
use super::machine::Machine;
use crate::task::{Ending, Run};
use anyhow::Result;
use generators::count_tokens;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

/// A program makes this many runs from one audit to the next. A fresh run costs up to ten forks, so this keeps audits
/// under 4% of the time. It is a prime, so as not to move in step with the families.
pub(super) const AUDIT_PERIOD: u64 = 251;
/// A fresh run costs a hundred resident ones, so a resident that has passed so many runs' audits gets a longer period.
/// That is still as many audits a second as forks get.
const PROVEN_AFTER: u64 = 8 * AUDIT_PERIOD;
const PERIOD_ONCE_PROVEN: u64 = 1009;
/// Most differences show on any input, so the first runs are all audited.
const FIRST_RUNS: u64 = 4;
/// Buffers and recursion behave differently at another size, so a run with this many times the bytes is audited.
const GROWTH: usize = 4;
/// After a mismatch, both kinds of run are repeated. A coin flip looks like a difference once in 2^18 times.
const MOST_ROUNDS: usize = 8;
/// A slow program gets fewer: it has little to lose by stepping down.
const FEWEST_ROUNDS: usize = 2;
const ROUNDS_TIME: Duration = Duration::from_secs(2);

/// Says which of a program's runs in one start mode are audited.
#[derive(Default)]
pub struct Sampling {
    finished: AtomicU64,
    /// These are counted apart, since a program that cannot be forked often crashes.
    abnormal: AtomicU64,
    most_bytes: AtomicUsize,
}

pub enum Audited {
    /// The two agree, and this is the run that counts.
    Alike(Run),
    /// The two differ, and this is the fresh run.
    Differs(Run),
}

impl Sampling {
    pub fn is_due(&self, start: Start, request: Request, fast: &Run) -> bool {
        // A timeout is never a pass, and is confirmed where it is a failure.
        if fast.ending == Ending::OutOfTime {
            return false;
        }
        let earlier = if fast.finished() { &self.finished } else { &self.abnormal }.fetch_add(1, Relaxed);
        let bytes = request.input.len() + fast.output.len();
        let is_proven = start == Start::Resident && earlier > PROVEN_AFTER;
        let is_due = earlier < FIRST_RUNS
            || earlier.is_power_of_two() && earlier < AUDIT_PERIOD
            || earlier.is_multiple_of(if is_proven { PERIOD_ONCE_PROVEN } else { AUDIT_PERIOD })
            || bytes > GROWTH * self.most_bytes.load(Relaxed);
        if is_due {
            self.most_bytes.fetch_max(bytes, Relaxed);
        }
        is_due
    }
}

pub fn audit(
    machine: &dyn Machine,
    start: Start,
    fast: Run,
    mut run_fresh: impl FnMut() -> Result<Run>,
    run_on_a_new_server: impl Fn() -> Result<Run>,
) -> Result<Audited> {
    let fresh = run_fresh()?;
    // Starting up counts towards the limits, so a fresh run's overrun is the true result, and no change of behaviour.
    if fresh.ending == Ending::OutOfTime {
        return Ok(Audited::Alike(fresh));
    }
    if is_same(&fast, &fresh) {
        return Ok(Audited::Alike(fast));
    }
    if fast.was_dealt_otherwise_than(&fresh) && fresh.was_dealt_otherwise_than(&fast) {
        return Ok(Audited::Alike(if fast.finished() { fresh } else { fast }));
    }
    let mut fast_runs = vec![fast];
    let mut fresh_runs = vec![fresh];
    let started = machine.now();
    for round in 1..=MOST_ROUNDS {
        fresh_runs.push(run_fresh()?);
        // A new server each time, or an unlucky hash seed would look like a difference.
        fast_runs.push(run_on_a_new_server()?);
        // A new resident agrees with fresh runs also where an old one had kept something of its earlier runs.
        let may_be_a_leak =
            start == Start::Resident && !varies(&fresh_runs, &is_same) && !varies(&fast_runs[1..], &is_same);
        if may_be_chance(&fast_runs, &fresh_runs) && !may_be_a_leak {
            // The fast runs may all share one lucky hash seed, so it is the other outcome that gets judged.
            return Ok(Audited::Alike(fresh_runs.swap_remove(0)));
        }
        if round >= FEWEST_ROUNDS && machine.now() - started > ROUNDS_TIME {
            break;
        }
    }
    Ok(Audited::Differs(fresh_runs.swap_remove(0)))
}

fn is_same(a: &Run, b: &Run) -> bool {
    let interactors_agree = match (&a.dialogue, &b.dialogue) {
        // After a solution has failed, its interactor may have been stopped at any point.
        (Some(ours), Some(theirs)) if a.finished() => is_same(&ours.interactor, &theirs.interactor),
        _ => true,
    };
    a.ending == b.ending && (a.output == b.output || !a.finished()) && a.collected == b.collected && interactors_agree
}

fn varies(runs: &[Run], alike: &dyn Fn(&Run, &Run) -> bool) -> bool {
    runs.iter().any(|run| !alike(run, &runs[0]))
}

/// A random program need never repeat an output, but its fast runs must not all end or count differently from fresh ones.
fn may_be_chance(fast_runs: &[Run], fresh_runs: &[Run]) -> bool {
    let outline = |run: &Run| (run.ending, count_tokens(&run.output));
    let meet = |alike: &dyn Fn(&Run, &Run) -> bool| {
        fast_runs.iter().any(|fast| fresh_runs.iter().any(|fresh| alike(fast, fresh)))
    };
    let same_outline = |a: &Run, b: &Run| outline(a) == outline(b);
    let both_vary = |alike: &dyn Fn(&Run, &Run) -> bool| varies(fast_runs, alike) && varies(fresh_runs, alike);
    meet(&is_same) || both_vary(&is_same) && meet(&same_outline) || both_vary(&same_outline)
}
