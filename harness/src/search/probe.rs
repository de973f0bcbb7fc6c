//! Runs the solution only to see what it does: a traced copy where it has one, and else the solution for its time.
//!
//! A copy ends its standard error with a mark of 16 bytes and then 64-bit numbers: whether it was cut short, how many
//! sites follow, and for each its place, count, outcomes and two closest sides.

use crate::assess::{Submission, perform};
use crate::build::Price;
use crate::exec::{Pool, Request, Runner, Streams};
use crate::task::{Limits, Problem, Program, Tracing};
use generators::steer::{Site, Trace};
use std::time::Duration;

const MARK: &[u8] = b"\0harness-trace-1";
/// A copy stops itself after a number of steps, which repeats. This is for time that it does not count.
const LEAST_TIME: Duration = Duration::from_secs(2);
const TIME_FOR_LINES: Duration = Duration::from_secs(30);

/// A traced run counts for so many plain ones, and this much for each byte, which had to be made too.
const TRACING_FACTOR: u32 = 2;
const WORK_PER_BYTE: Duration = Duration::from_nanos(100);

pub struct Probe<'a> {
    problem: &'a Problem,
    pub program: Program,
    price: Price,
}

#[derive(Default)]
pub struct Reading {
    /// This is `None` also if the run was killed.
    pub trace: Option<Trace>,
    pub cpu: Duration,
    pub has_timed_out: bool,
    /// The run counts for this much in a search, on any machine.
    pub work: Duration,
}

impl<'a> Probe<'a> {
    pub fn new(submission: Submission<'a>, pool: &Pool, tracing: Tracing) -> Probe<'a> {
        let copy = submission.solution.traced(tracing);
        match pool.price(&copy) {
            Ok(price) => Probe { problem: submission.problem, program: copy, price },
            Err(_) => Probe::plain(submission, pool),
        }
    }

    pub fn plain(Submission { problem, solution, .. }: Submission<'a>, pool: &Pool) -> Probe<'a> {
        Probe { problem, program: solution.clone(), price: pool.price(solution).unwrap_or_default() }
    }

    pub fn is_traced(&self) -> bool {
        self.program.id.tracing.is_some()
    }

    /// A run that cannot be made shows nothing. If the machine is at fault, the run for the verdict will say so.
    pub fn read(&self, runner: &mut Runner, input: &[u8]) -> Reading {
        let limits = self.problem.limits;
        let time = if self.program.id.tracing == Some(Tracing::WithLines) { TIME_FOR_LINES } else { LEAST_TIME };
        let streams = Streams { keeps_all_errors: self.is_traced(), ..Streams::default() };
        let request = Request { streams, ..Request::new(input, Limits { time: limits.time.max(time), ..limits }) };
        let run = perform(self.problem, &self.program, &mut runner.unaudited(), request, None);
        let work = self.price.run * TRACING_FACTOR + WORK_PER_BYTE.mul_f64(input.len() as f64);
        let Ok(run) = run else { return Reading { work, ..Reading::default() } };
        let trace = trace(&run.errors);
        let steps = trace.as_ref().map_or(0, Trace::work);
        Reading {
            trace,
            cpu: run.cpu,
            has_timed_out: run.timed_out(),
            work: work + self.price.step.mul_f64(steps as f64),
        }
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
