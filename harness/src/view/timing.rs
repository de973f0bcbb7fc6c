//! How the time limit lies between the right solutions and the slow ones.

use super::style::{BAD, FAINT, HEADING, NOTICE};
use super::text::visible;
use crate::search::score::{Extreme, Timing};
use crate::system::files::last_part;
use crate::task::Margin;
use serde::Serialize;
use std::time::Duration;

/// Below this, a ratio to the limit says more of the clock than of the run.
const LEAST_MEASURED: Duration = Duration::from_millis(10);

/// This is the schema of `timing` in the JSON.
#[derive(Serialize)]
pub struct TimingObject<'a> {
    time_limit: f64,
    suggested: Option<f64>,
    slowest_right: Option<Side<'a>>,
    fastest_slow: Option<Side<'a>>,
}

#[derive(Serialize)]
struct Side<'a> {
    solution: &'a str,
    test: &'a str,
    seconds: f64,
    stopped: bool,
    margin: f64,
    demanded: bool,
    kept: bool,
}

pub fn json(timing: &Timing) -> TimingObject<'_> {
    fn side(extreme: &Option<Extreme>, margin: Margin, is_missed: bool) -> Option<Side<'_>> {
        let Extreme { solution, test, time, was_stopped, .. } = extreme.as_ref()?;
        let (seconds, Margin { factor, is_demanded }) = (time.as_millis() as f64 / 1000.0, margin);
        Some(Side {
            solution,
            test,
            seconds,
            stopped: *was_stopped,
            margin: factor,
            demanded: is_demanded,
            kept: !is_missed,
        })
    }
    TimingObject {
        time_limit: timing.limit.as_secs_f64(),
        suggested: timing.suggestion().map(|limit| limit.as_secs_f64()),
        slowest_right: side(&timing.slowest, timing.margins.below, timing.misses_below()),
        fastest_slow: side(&timing.fastest, timing.margins.above, timing.misses_above()),
    }
}

pub fn seconds(extreme: &Extreme) -> String {
    format!("{}{:.2} s", if extreme.was_stopped { "over " } else { "" }, extreme.time.as_secs_f64())
}

fn whose(extreme: &Extreme) -> String {
    visible(&format!("{} on {}", last_part(&extreme.solution), extreme.test))
}

/// Gives a sentence for each margin that is missed, and whether the problem demands it.
pub fn misses(timing: &Timing) -> Vec<(String, bool)> {
    let (limit, mut misses) = (timing.limit.as_secs_f64(), Vec::new());
    let verb = |margin: Margin| if margin.is_demanded { "must" } else { "should" };
    if let Some(slowest) = timing.slowest.as_ref().filter(|_| timing.misses_below()) {
        let margin = timing.margins.below;
        let sentence = format!(
            "the limit of {limit} s {} be at least {} times the {} of {}",
            verb(margin),
            margin.factor,
            seconds(slowest),
            whose(slowest)
        );
        misses.push((sentence, margin.is_demanded));
    }
    if let Some(fastest) = timing.fastest.as_ref().filter(|_| timing.misses_above()) {
        let margin = timing.margins.above;
        let sentence = format!(
            "{} {} take at least {} times the limit of {limit} s, and takes at most {}",
            visible(last_part(&fastest.solution)),
            verb(margin),
            margin.factor,
            seconds(fastest)
        );
        misses.push((sentence, margin.is_demanded));
    }
    misses
}

pub fn suggestion(timing: &Timing) -> Option<String> {
    let slowest = timing.slowest.as_ref()?;
    Some(match timing.suggestion() {
        Some(limit) => format!("{} s", limit.as_secs_f64()),
        None if slowest.was_stopped => "none, since a right solution did not end".into(),
        None => "none keeps both margins; add larger tests, or make the right solutions faster".into(),
    })
}

pub fn miss_lines(timing: &Timing) -> String {
    let line = |(sentence, is_demanded)| {
        let style = if is_demanded { BAD } else { NOTICE };
        format!("{style}margin missed{style:#}: {sentence}\n")
    };
    misses(timing).into_iter().map(line).collect()
}

pub fn text(timing: &Timing) -> String {
    let ratio = |one: Duration, other: Duration| one.div_duration_f64(other.max(LEAST_MEASURED));
    let slowest = timing.slowest.as_ref().map(|it| {
        format!("{}, {}; the limit is {:.1} times that", seconds(it), whose(it), ratio(timing.limit, it.time))
    });
    let fastest = timing.fastest.as_ref().map(|it| {
        let over = if it.was_stopped { "over " } else { "" };
        format!("{}, {}; {over}{:.1} times the limit", seconds(it), whose(it), ratio(it.time, timing.limit))
    });
    let in_time = if timing.slowest.as_ref().is_none_or(|it| it.is_right) { "slowest right" } else { "slowest wrong" };
    let rows = [(in_time, slowest), ("fastest slow", fastest), ("suggested", suggestion(timing))];
    let row = |(label, value): (&str, Option<String>)| Some(format!("  {FAINT}{label:<13}{FAINT:#}  {}\n", value?));
    let rows: String = rows.into_iter().filter_map(row).collect();
    if rows.is_empty() {
        return rows;
    }
    format!("\n{HEADING}time limit {} s{HEADING:#}\n{rows}{}", timing.limit.as_secs_f64(), miss_lines(timing))
}
