//! What a run that found nothing has tried.

use super::style::NOTICE;
use super::text::{counted, grouped, indented, visible};
use crate::assess::Submission;
use crate::search::evidence::{Breakdown, Evidence, Reach};
use crate::search::stress::{Plan, Progress};
use crate::task::{Layer, MIB};
use generators::Count;

/// The line that every summary begins with. `noun` names one case.
pub fn pass_line(Submission { problem, solution }: Submission, evidence: &Evidence, noun: &str) -> String {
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

fn named(count: &Count) -> String {
    format!("{} = {}", visible(count.name.as_bytes()), grouped(count.largest))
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

pub fn passed(submission: Submission, plan: &Plan, progress: &Progress, replayed: u64) -> String {
    let (Submission { problem, solution }, evidence) = (submission, &progress.evidence);
    let rate = grouped((evidence.cases as f64 / progress.seconds.max(1e-6)) as u64);
    let against = match (problem.interactor.as_ref().or(problem.reference()), problem.checker_program()) {
        (Some(reference), _) => format!("held against {reference}"),
        (None, Some(checker)) => format!("held against {checker} alone"),
        (None, None) => "held against nothing".into(),
    };
    let mut report = pass_line(submission, evidence, "case");
    let held_back: Vec<String> = evidence.held_back().into_iter().map(with_bound).collect();
    if !held_back.is_empty() && problem.reference().is_some_and(|brute| !brute.is_function()) {
        let advice = if evidence.breakdown.is_none() { ", unless --brute-time-limit gives it longer" } else { "" };
        report += &format!(
            "{NOTICE}compared only up to {}{NOTICE:#}; the brute affords no more{advice}\n",
            held_back.join(", ")
        );
    }
    report.extend(evidence.breakdown.as_ref().map(|breakdown| breakdown_sentence(breakdown) + "\n"));
    report += &visible(format!("{solution}, {against}\n").as_bytes());
    report += &format!(
        "{} in {:.1} s ({rate} a second), seed {}\n",
        counted(evidence.cases, "case"),
        progress.seconds,
        plan.seed.0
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
    let aimed: Vec<String> =
        progress.layers.iter().filter_map(|(&layer, &cases)| of_layer(layer, cases, progress.has_feedback)).collect();
    if !aimed.is_empty() {
        report += &format!("among them:\n{}", indented(aimed));
    }
    report + &format!("the largest that it ran on: {}\n", size(&evidence.largest, with_bound))
}

pub fn breakdown_sentence(Breakdown { at, fault }: &Breakdown) -> String {
    format!("past its reach the brute goes wrong, as at {}: {}", size(at, named), visible(fault.as_bytes()))
}

fn of_layer(layer: Layer, cases: u64, has_feedback: bool) -> Option<String> {
    match layer {
        _ if cases == 0 => None,
        Layer::Random => None,
        Layer::Killers => Some(counted(cases, "known killer")),
        Layer::Constants => Some(format!("{} with the programs' constants", grouped(cases))),
        Layer::Feedback if has_feedback => Some(format!("{} guided by what the solution does", grouped(cases))),
        Layer::Feedback => Some(format!("{} changed blindly, since the solution gives no feedback", grouped(cases))),
        Layer::Slowest => Some(format!("{} from a search for the slowest", grouped(cases))),
    }
}
