//! What can be said of a failure once it has been reported: where it crashes, what the compiler suspects, and its repair.

use super::repair::{Known, RepairJob, Repairs};
use crate::assess::{Submission, perform};
use crate::build::{SourceText, Warning};
use crate::exec::{Pool, Request, Streams};
use crate::system::files;
use crate::task::{Backtrace, Failure, Limits, Tracing, Verdict};
use anyhow::{Result, anyhow};
use generators::Seed;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// A checked build takes so many times as long.
const TIME_OF_A_CHECKED_RUN: u32 = 4;

#[derive(Clone, Copy)]
pub struct Explain<'a> {
    pub submission: Submission<'a>,
    pub failure: &'a Failure,
    /// A self-check blames this line.
    pub cause: Option<usize>,
    pub known: &'a [Known],
    pub seed: Seed,
    pub subtask: Option<usize>,
    /// With none, no repair is looked for.
    pub time_to_repair: Duration,
}

pub struct Explanation {
    /// People call the source this.
    pub file: String,
    pub source: SourceText,
    /// The runtime itself has named this line.
    pub crash_line: Option<usize>,
    pub backtrace: Option<Backtrace>,
    pub repairs: Option<Repairs>,
}

impl Explanation {
    pub fn warnings(&self) -> &[Warning] {
        &self.source.warnings
    }

    /// Gives the lines of the crash that are in the source itself, the innermost first.
    pub fn crashing_lines(&self) -> Vec<usize> {
        let name = files::file_name(&self.source.path);
        let frames = self.backtrace.iter().flat_map(|backtrace| &backtrace.frames);
        let lines = Vec::from_iter(frames.filter(|frame| frame.file == name).map(|frame| frame.line));
        if lines.is_empty() { Vec::from_iter(self.crash_line) } else { lines }
    }
}

impl Explain<'_> {
    /// Gives `None` for a solution with no source. The failure stands whatever happens here, so an error is only a warning.
    pub fn run(self, pool: &mut Pool) -> Option<Explanation> {
        let solution = self.submission.solution;
        let source = pool.source(solution)?;
        let crash_line = self.failure.run.crash().and_then(|crash| crash.line_in(&files::file_name(&source.path)));
        let file = source.name_for(solution);
        let mut explanation = Explanation { file, source, crash_line, backtrace: None, repairs: None };
        let events = pool.shared_events();
        let filled = events.hushed(|| catch_unwind(AssertUnwindSafe(|| self.fill_in(&mut explanation, pool))));
        if let Err(error) = filled.unwrap_or_else(|_| Err(anyhow!("that is a bug in harness")))
            && !pool.is_cancelled()
        {
            events.warn(&format!("the search for the faulty line has ended early: {error:#}"));
        }
        pool.meanwhile().clear();
        events.end();
        Some(explanation)
    }

    fn fill_in(self, explanation: &mut Explanation, pool: &mut Pool) -> Result<()> {
        let Explain { submission, failure, known, seed, subtask, .. } = self;
        pool.check_cancelled()?;
        explanation.backtrace =
            self.backtrace(&explanation.source, pool)?.and_then(|all| own_frames(all, &explanation.source));
        let source = &explanation.source;
        let crashing = explanation.crashing_lines().first().copied();
        let warned = source.warnings.iter().filter(|warning| warning.is_certain).map(|warning| warning.line);
        let blamed_lines = &Vec::from_iter(crashing.into_iter().chain(self.cause).chain(warned));
        let job =
            RepairJob { submission, source, failure, known, blamed_lines, seed, subtask, time: self.time_to_repair };
        explanation.repairs = job.run(pool)?;
        Ok(())
    }

    /// Other runtimes name the line themselves. For C and C++ the checked build does, where it fails on that input too.
    fn backtrace(self, source: &SourceText, pool: &mut Pool) -> Result<Option<Backtrace>> {
        let Explain { submission: Submission { problem, solution, .. }, failure, .. } = self;
        let has_crashed = failure.verdict() == Verdict::RuntimeError && failure.run.has_died_of_a_signal();
        let has_strayed = failure.objection().is_some_and(|objection| objection.undefined().is_some());
        if let Some(backtrace) = Backtrace::read(&failure.run) {
            return Ok(Some(backtrace));
        }
        if !(has_crashed || has_strayed) || !source.tracings.contains(&Tracing::Filled) {
            return Ok(None);
        }
        pool.events().phase("looking for the line that crashes; Ctrl-C skips this", None);
        let checked = solution.traced(Tracing::SelfChecks);
        if !pool.fresh().can_build(&checked)? {
            return Ok(None);
        }
        let request = Request {
            environment: &[("UBSAN_OPTIONS".into(), "print_stacktrace=1".into())],
            streams: Streams { keeps_all_errors: true, ..Streams::default() },
            ..Request::new(
                &failure.input,
                Limits { time: TIME_OF_A_CHECKED_RUN * problem.limits.time, ..problem.limits },
            )
        };
        Ok(Backtrace::read(&perform(problem, &checked, &mut pool.fresh(), request, failure.answer.as_deref())?))
    }
}

/// A library has lines too where its debugging information is installed. The user's headers are named in the source.
fn own_frames(mut backtrace: Backtrace, source: &SourceText) -> Option<Backtrace> {
    let name = files::file_name(&source.path);
    backtrace.frames.retain(|frame| frame.file == name || source.text.contains(&frame.file));
    (!backtrace.frames.is_empty()).then_some(backtrace)
}
