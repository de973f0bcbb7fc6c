//! What a run that found nothing has tried.

use super::self_checks;
use super::shown::Presented;
use super::style::NOTICE;
use super::text::{counted, grouped, indented, visible};
use crate::assess::Submission;
use crate::search::evidence::{Breakdown, Evidence, Reach};
use crate::search::report::{FailingCase, Report, SearchSummary, Work};
use crate::search::stress::Progress;
use crate::task::{Check, Layer, MIB, Problem};
use generators::Count;

/// Any run leaves a few cases to the self-checks alone.
const MANY_UNANSWERED_ONE_IN: u64 = 10;

/// Beside a finding, this lists only the other saved cases that fail.
pub fn summary(Presented { report, submission, is_verbose, .. }: Presented) -> String {
    match (&report.work, &report.finding) {
        (Work::Search(searched), None) if report.cases > 0 => of_a_search(submission, searched, report, is_verbose),
        (Work::Replay { .. }, None) => pass_line(submission, &report.evidence, "saved case"),
        (Work::Bisect(_), None) => pass_line(submission, &report.evidence, "test"),
        (Work::Replay { failing }, _) if failing.len() > 1 => {
            let mark =
                |case: &FailingCase| case.name.clone() + if case.is_only_inferred { " (only inferred)" } else { "" };
            let names = visible(&failing.iter().map(mark).collect::<Vec<_>>().join(" "));
            format!("\n{} of {} saved cases fail: {names}\n", failing.len(), report.cases)
        }
        _ => String::new(),
    }
}

/// Says how many of the drawn inputs the validators took.
pub fn acceptance(problem: &Problem, Progress { vetting, .. }: &Progress) -> Option<String> {
    let validators = problem.validators.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ");
    let note = format!("{validators} accepted {} of {} drawn inputs", vetting.drawn - vetting.refused, vetting.drawn);
    (vetting.drawn > 0).then(|| visible(&note))
}

/// Every summary begins with this line. `noun` names one case.
fn pass_line(Submission { problem, solution, .. }: Submission, evidence: &Evidence, noun: &str) -> String {
    let mut line = if evidence.compared > 0 {
        format!("{} compared, up to {}", counted(evidence.compared, noun), size(&evidence.largest_compared, named))
    } else {
        format!("{} run", counted(evidence.cases, noun))
    };
    // A built-in solver runs inside harness, and has no figures of its own.
    if !solution.is_function() {
        let (time, memory) = (problem.limits.time.as_secs_f64(), problem.limits.memory / MIB);
        let (slowest, peak) = (evidence.slowest.as_secs_f64(), evidence.peak_memory.div_ceil(MIB));
        line += &format!("; slowest {slowest:.2} s of {time}, peak memory {peak} MiB of {memory}");
    }
    line + "\n"
}

pub(super) fn named(count: &Count) -> String {
    format!("{} = {}", visible(&count.name), grouped(count.largest))
}

fn with_bound(count: &Count) -> String {
    named(count) + &count.bound.map(|bound| format!(" of {}", grouped(bound))).unwrap_or_default()
}

fn size(reach: &Reach, count: fn(&Count) -> String) -> String {
    if reach.counts.is_empty() {
        return counted(reach.tokens as u64, "token");
    }
    let unreached = reach.products.iter().filter(|product| product.bound != Some(product.largest));
    reach.counts.iter().chain(unreached).map(count).collect::<Vec<_>>().join(", ")
}

fn of_a_search(submission: Submission, searched: &SearchSummary, whole: &Report, is_verbose: bool) -> String {
    let Report { evidence, checking, .. } = whole;
    let Submission { problem, solution, .. } = submission;
    let against = match (problem.interactor().or(problem.reference()), problem.checker_program()) {
        (Some(reference), _) => format!("held against {reference}"),
        (None, Some(checker)) => format!("held against {checker} alone"),
        (None, None) if checking.that_held().contains(&Check::Against) => "held against the other solutions".into(),
        (None, None) if !checking.that_held().is_empty() => "held against itself".into(),
        (None, None) => "with no answer to hold it against".into(),
    };
    let mut report = pass_line(submission, evidence, "case");
    let held_back: Vec<String> = evidence.held_back().into_iter().map(with_bound).collect();
    let has_a_brute = problem.reference().is_some_and(|brute| !brute.is_function());
    let unanswered = evidence.cases - evidence.compared;
    if has_a_brute && !held_back.is_empty() {
        let advice = if evidence.breakdown.is_none() { ", unless --brute-time-limit gives it longer" } else { "" };
        report += &format!(
            "{NOTICE}compared only up to {}{NOTICE:#}; the brute affords no more{advice}\n",
            held_back.join(", ")
        );
    } else if has_a_brute && unanswered > evidence.cases / MANY_UNANSWERED_ONE_IN {
        // Each count and value may have reached its bound, but not all together.
        let cases = counted(unanswered, "further case");
        report += &format!("{NOTICE}{cases} had no answer{NOTICE:#}; the brute cannot afford such inputs\n");
    }
    report.extend(evidence.breakdown.as_ref().map(|breakdown| breakdown_sentence(breakdown) + "\n"));
    let packaged = searched
        .packaged_tests
        .map(|tests| format!("; it passes the package's own {} too", counted(tests as u64, "test")));
    report += &visible(&format!("{solution}, {against}{}\n", packaged.unwrap_or_default()));
    if is_verbose {
        report += &details(problem, searched, whole);
    }
    report += &self_checks::lead(checking, solution);
    let flags = searched.flags_to_repeat().join(" ");
    report += &match searched.progress.course.is_steered {
        false => format!("to repeat it: {flags}\n"),
        true => format!("to repeat it roughly, since slow runs steered it: {flags}\n"),
    };
    report
}

/// Says how many cases of each kind were tried.
fn details(problem: &Problem, searched: &SearchSummary, Report { evidence, checking, .. }: &Report) -> String {
    let &SearchSummary { seed, ref progress, replayed, .. } = searched;
    let rate = grouped((evidence.cases as f64 / progress.course.seconds.max(1e-6)) as u64);
    let mut report = format!(
        "{} in {:.1} s ({rate} a second), seed {}\n",
        counted(evidence.cases, "case"),
        progress.course.seconds,
        seed.0
    );
    if replayed > 0 {
        report += &format!("  {:<10}{:>10} replayed\n", "corpus", grouped(replayed));
    }
    for tally in progress.tallies.iter().filter(|tally| tally.cases > 0) {
        let mut parts = Vec::from_iter((tally.compared > 0).then(|| (tally.compared, "compared".to_string())));
        parts.extend(
            tally.other_checks.iter().map(|(name, &count)| (count, format!("without the brute, checked by {name}"))),
        );
        if tally.other_checks.is_empty() && tally.cases > tally.compared {
            let why = if problem.reference().is_some() { "past the brute's reach, " } else { "" };
            parts.push((tally.cases - tally.compared, format!("{why}run on the solution alone")));
        }
        for (row, (count, what)) in parts.into_iter().enumerate() {
            report += &format!("  {:<10}{:>10} {what}\n", if row == 0 { tally.size } else { "" }, grouped(count));
        }
    }
    let aimed: Vec<String> = progress
        .layers
        .iter()
        .filter_map(|(&layer, &cases)| of_layer(layer, cases, progress.course.has_feedback))
        .collect();
    if !aimed.is_empty() {
        report += &format!("among them:\n{}", indented(aimed));
    }
    report += &self_checks::summary(checking);
    report + &format!("the largest that it ran on: {}\n", size(&evidence.largest, with_bound))
}

pub fn breakdown_sentence(Breakdown { at, fault }: &Breakdown) -> String {
    format!("past its reach the brute goes wrong, as at {}: {}", size(at, named), visible(fault))
}

fn of_layer(layer: Layer, cases: u64, has_feedback: bool) -> Option<String> {
    match layer {
        _ if cases == 0 => None,
        Layer::Random | Layer::Checks => None,
        Layer::Killers => Some(counted(cases, "known killer")),
        Layer::Constants => Some(format!("{} with the programs' constants", grouped(cases))),
        Layer::Feedback if has_feedback => Some(format!("{} guided by what the solution does", grouped(cases))),
        Layer::Feedback => Some(format!("{} changed blindly, since the solution gives no feedback", grouped(cases))),
        Layer::Slowest => Some(format!("{} from a search for the slowest", grouped(cases))),
    }
}
