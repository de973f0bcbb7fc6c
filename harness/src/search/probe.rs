//! Runs the solution only to see what it does: a traced copy where it has one, and else the solution for its time.
//!
//! A copy ends its standard error with a mark of 16 bytes and then 64-bit numbers: whether it was cut short, how many
//! sites follow, and for each its place, count, outcomes and two closest sides.

use crate::assess::{Submission, perform};
use crate::exec::{Pool, Request, Runner, Streams};
use crate::task::{Limits, Problem, Program, Tracing};
use generators::steer::{Site, Trace};
use std::time::Duration;

const MARK: &[u8] = b"\0harness-trace-1";
/// A copy stops itself after a number of steps, which repeats. This is for time that it does not count.
const LEAST_TIME: Duration = Duration::from_secs(2);
const TIME_FOR_LINES: Duration = Duration::from_secs(30);

pub struct Probe<'a> {
    problem: &'a Problem,
    pub program: Program,
}

#[derive(Default)]
pub struct Reading {
    /// This is `None` also if the run was killed.
    pub trace: Option<Trace>,
    pub cpu: Duration,
    pub has_timed_out: bool,
}

impl<'a> Probe<'a> {
    pub fn new(Submission { problem, solution }: Submission<'a>, pool: &Pool, tracing: Tracing) -> Probe<'a> {
        let copy = solution.traced(tracing);
        Probe { problem, program: if pool.can_build(&copy) { copy } else { solution.clone() } }
    }

    pub fn plain(Submission { problem, solution }: Submission<'a>) -> Probe<'a> {
        Probe { problem, program: solution.clone() }
    }

    pub fn is_traced(&self) -> bool {
        self.program.id.tracing.is_some()
    }

    /// Runs nothing unless there is a traced copy.
    pub fn trace(&self, runner: &mut Runner, input: &[u8]) -> Option<Trace> {
        if self.is_traced() { self.read(runner, input).trace } else { None }
    }

    /// A run that cannot be made shows nothing. If the machine is at fault, the run for the verdict will say so.
    pub fn read(&self, runner: &mut Runner, input: &[u8]) -> Reading {
        let limits = self.problem.limits;
        let time = if self.program.id.tracing == Some(Tracing::WithLines) { TIME_FOR_LINES } else { LEAST_TIME };
        let streams = Streams { keeps_all_errors: self.is_traced(), ..Streams::default() };
        let request = Request { streams, ..Request::new(input, Limits { time: limits.time.max(time), ..limits }) };
        let run = perform(self.problem, &self.program, &mut runner.unaudited(), request, None);
        run.map(|run| Reading { trace: trace(&run.errors), cpu: run.cpu, has_timed_out: run.timed_out() })
            .unwrap_or_default()
    }
}

fn trace(errors: &[u8]) -> Option<Trace> {
    let (words, _) = errors[memchr::memmem::rfind(errors, MARK)? + MARK.len()..].as_chunks();
    let words: Vec<i64> = words.iter().copied().map(i64::from_ne_bytes).collect();
    let [is_cut_short, used, sites @ ..] = &words[..] else { return None };
    let site = |&[place, count, outcomes, left, right]: &[i64; 5]| Site {
        place: place as u64,
        count: count as u64,
        outcomes: outcomes as u8,
        closest: (left != right).then_some([left, right]),
    };
    let sites = sites.as_chunks().0.get(..usize::try_from(*used).ok()?)?.iter().map(site).collect();
    Some(Trace { sites, is_cut_short: *is_cut_short != 0 })
}
