//! What there is to know about a slow input: its time, how that grows with the size, and where it goes.

use super::probe::Probe;
use crate::assess::{Submission, confirm, refusal};
use crate::build::Spot;
use crate::exec::{Pool, Start, Timer};
use crate::system::order::SharedSort;
use crate::task::{Assessment, Confirmed, Failure, Layer, Origin, Run, Tracing};
use anyhow::Result;
use generators::steer::part_of;
use generators::{Count, Model};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The input is also run at these parts of its size.
const PARTS: [usize; 4] = [16, 8, 4, 2];
const HOT_PLACES: usize = 200;
const HOT_LINES: usize = 5;
const LEAST_SHARE: f64 = 0.02;

/// The solution was slow on this input.
#[derive(Clone)]
pub struct Slow {
    pub input: Vec<u8>,
    pub origin: Origin,
    pub run: Run,
}

pub struct Profile {
    pub slow: Slow,
    /// The smallest comes first.
    pub growth: Vec<Point>,
    pub hot_lines: Vec<HotLine>,
    failed_part: Option<Failure>,
}

pub struct Point {
    /// The count or the value that has changed most.
    pub size: Count,
    pub run: Run,
}

pub struct HotLine {
    pub file: String,
    pub spot: Spot,
    pub text: String,
    /// The line has this part of the steps that were counted.
    pub share: f64,
}

pub enum Retimed {
    Slowest(Option<Slow>),
    Failed(Confirmed, Origin),
}

/// The times so far were taken on a busy machine, and some in a warm process. The first is always timed again.
pub fn retime(submission: Submission, pool: &mut Pool, contenders: Vec<Slow>, timer: &Timer) -> Result<Retimed> {
    let mut retimed = Vec::new();
    for slow in contenders {
        if timer.is_half_over() && !retimed.is_empty() {
            break;
        }
        match submission.assess_against(&mut pool.fresh(), &slow.input, None, submission.problem.limits)? {
            Assessment::Failed(failure) => match confirm(submission, pool, *failure, Start::Fresh)? {
                Some(confirmed) => return Ok(Retimed::Failed(confirmed, slow.origin)),
                None => retimed.push(slow),
            },
            Assessment::Compared(run) | Assessment::Unanswered { run, .. } => retimed.push(Slow { run, ..slow }),
        }
    }
    Ok(Retimed::Slowest(retimed.into_iter().max_by_key(|slow| slow.run.cpu)))
}

/// What cannot be measured is left out, also after Ctrl-C or when time is up.
pub fn profile(submission: Submission, pool: &mut Pool, slow: Slow, timer: &Timer) -> Profile {
    pool.events().phase("profiling", None);
    let mut failed_part = None;
    let growth =
        submission.problem.model().and_then(|model| growth(submission, pool, &**model, &slow, timer, &mut failed_part));
    let hot_lines = if timer.is_up() { Vec::new() } else { hot_lines(submission, pool, &slow.input) };
    Profile { growth: growth.unwrap_or_default(), hot_lines, failed_part, slow }
}

impl Profile {
    /// A smaller input can fail where the whole one passed, as just below a switch between two algorithms.
    pub fn confirm_failed_part(
        &mut self,
        submission: Submission,
        pool: &mut Pool,
    ) -> Result<Option<(Confirmed, Origin)>> {
        let (Some(failure), Origin::Drawn { case, .. } | Origin::Aimed { case, .. }) =
            (self.failed_part.take(), &self.slow.origin)
        else {
            return Ok(None);
        };
        let how = "the slowest input at a smaller size".into();
        let origin = Origin::Aimed { case: *case, layer: Layer::Slowest, how, pattern: None, choices: None };
        Ok(confirm(submission, pool, failure, Start::Fresh)?.map(|confirmed| (confirmed, origin)))
    }
}

fn growth(
    submission: Submission,
    pool: &mut Pool,
    model: &dyn Model,
    slow: &Slow,
    timer: &Timer,
    failed: &mut Option<Failure>,
) -> Option<Vec<Point>> {
    let measures = |input: &[u8]| [model.counts(input), model.values(input)].concat();
    let (problem, runner) = (submission.problem, &mut pool.fresh());
    let mut measured = Vec::new();
    let pattern = slow.origin.pattern();
    let in_time = PARTS.into_iter().take_while(|_| !timer.is_up());
    for part in in_time.filter_map(|one_in| part_of(model, &slow.input, pattern.as_ref(), one_in)) {
        if refusal(problem, runner, &part).ok()?.is_some() {
            continue;
        }
        let assessment = submission.assess_against(runner, &part, None, problem.limits).ok()?;
        let (run, failure) = (assessment.run().clone(), assessment.failure());
        let is_over = failure.is_some();
        measured.push((measures(&part), run));
        *failed = failure;
        if is_over {
            break;
        }
    }
    let (whole, least) = (measures(&slow.input), measured.first()?.0.clone());
    let has_halved = |&place: &usize| {
        least.get(place).is_some_and(|small| small.largest <= whole[place].largest / 2 && whole[place].largest > 0)
    };
    let counts = model.counts(&slow.input).len();
    let axis = (0..whole.len())
        .filter(has_halved)
        .max_by_key(|&place| (place < counts, whole[place].largest, Reverse(place)))?;
    measured.push((whole, slow.run.clone()));
    measured.into_iter().map(|(measures, run)| Some(Point { size: measures.get(axis)?.clone(), run })).collect()
}

fn hot_lines(submission: Submission, pool: &mut Pool, input: &[u8]) -> Vec<HotLine> {
    let probe = Probe::new(submission, pool, Tracing::WithLines);
    let trace = probe.is_traced().then(|| probe.read(&mut pool.fresh(), input).trace).flatten();
    let (Some(mut trace), Some(source)) = (trace, pool.source(submission.solution)) else { return Vec::new() };
    let work = trace.work().max(1) as f64;
    trace.sites.order_by_key(|site| Reverse(site.count));
    let places: Vec<u64> = trace.sites.iter().take(HOT_PLACES).map(|site| site.place).collect();
    let mut shares: BTreeMap<Spot, f64> = BTreeMap::new();
    for (spot, site) in pool.spots(&probe.program, &places).into_iter().zip(&trace.sites) {
        *shares.entry(spot).or_default() += site.count as f64 / work;
    }
    let line = |(spot, share)| {
        // `addr2line` can give a header's line under the source's name.
        let text = if let Spot::Line(number) = spot { source.text.lines().nth(number.checked_sub(1)?)? } else { "" };
        Some(HotLine { file: source.name_for(submission.solution), spot, text: text.into(), share })
    };
    let mut lines: Vec<HotLine> =
        shares.into_iter().filter(|&(_, share)| share >= LEAST_SHARE).filter_map(line).collect();
    lines.order_by(|a, b| b.share.total_cmp(&a.share));
    lines.truncate(HOT_LINES);
    lines
}
