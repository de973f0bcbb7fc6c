//! The slowest input: its time, a plot of how that grows, and the hottest lines.

use super::place::{self, place, start_of};
use super::style::{HEADING, labelled, section};
use super::summary::named;
use super::text::{indented, visible};
use crate::build::Spot;
use crate::search::profile::{HotLine, Point, Profile};
use crate::task::{Limits, MIB, Run};
use std::path::Path;
use std::time::Duration;

const BAR_WIDTH: f64 = 32.0;
/// Under this, starting the program is most of the time.
const TELLING_TIME: Duration = Duration::from_millis(10);
pub const HOT_LINES_TITLE: &str = "hottest lines, by counted steps";

fn time(run: &Run, limits: Limits) -> String {
    match run.timed_out() {
        true => format!("over {} s", limits.time.as_secs_f64()),
        false if !run.finished() => "failed".into(),
        false => format!("{:.3} s", run.cpu.as_secs_f64()),
    }
}

pub fn usage(run: &Run, limits: Limits) -> String {
    let memory = format!("{} MiB of {}", run.memory.div_ceil(MIB), limits.memory / MIB);
    if run.timed_out() {
        return format!("{}, {memory}", time(run, limits));
    }
    let percent = 100.0 * run.cpu.as_secs_f64() / limits.time.as_secs_f64();
    format!("{} of {} ({percent:.0}%), {memory}", time(run, limits), limits.time.as_secs_f64())
}

/// Gives the size, the time, and the time as a part of the longest.
pub fn plot(growth: &[Point], limits: Limits) -> Vec<(String, String, f64)> {
    let longest = growth.iter().map(|point| point.run.cpu).max().unwrap_or_default().max(TELLING_TIME);
    let row = |Point { size, run }: &Point| (named(size), time(run, limits), run.cpu.div_duration_f64(longest));
    growth.iter().map(row).collect()
}

/// Goes by the last two times, in which starting the program counts least.
pub fn growth_title(growth: &[Point]) -> String {
    let mut telling =
        growth.iter().filter(|point| point.run.finished() && point.run.cpu >= TELLING_TIME && point.size.largest > 0);
    match (telling.next_back(), telling.next_back()) {
        (Some(large), Some(small)) if large.size.largest > small.size.largest => {
            let sizes = large.size.largest as f64 / small.size.largest as f64;
            let exponent = large.run.cpu.div_duration_f64(small.run.cpu).log(sizes).max(0.0);
            format!("time by size: about {}^{exponent:.1}", visible(&large.size.name))
        }
        _ => "time by size".into(),
    }
}

pub fn hot_line(HotLine { file, spot, text, share }: &HotLine) -> String {
    let percent = 100.0 * share;
    match spot {
        Spot::Line(line) => format!("{} {percent:.0}%  {}", place(file, *line, start_of(text)), place::shown(text)),
        Spot::Library(header) => format!("in the library's {}: {percent:.0}%", visible(header)),
    }
}

pub fn facts(profile: &Profile, saved: Option<&Path>) -> Vec<(&'static str, String)> {
    let facts =
        [("found", Some(profile.slow.origin.to_string())), ("saved", saved.map(|path| path.display().to_string()))];
    facts.into_iter().filter_map(|(label, fact)| Some((label, visible(&fact?)))).collect()
}

pub fn report(profile: &Profile, limits: Limits, saved: Option<&Path>) -> String {
    let mut report = format!("\n{HEADING}the slowest input{HEADING:#}: {}\n", usage(&profile.slow.run, limits));
    report += &labelled(&facts(profile, saved));
    let rows = plot(&profile.growth, limits);
    let width = rows.iter().map(|(size, ..)| size.chars().count()).max().unwrap_or(0);
    let row = |(size, time, share): (String, String, f64)| {
        format!("{size:<width$} {time:>10} │{}", "█".repeat((share * BAR_WIDTH).round() as usize))
    };
    report += &section(&growth_title(&profile.growth), &indented(rows.into_iter().map(row)));
    report + &section(HOT_LINES_TITLE, &place::rows(profile.hot_lines.iter().map(hot_line)))
}
