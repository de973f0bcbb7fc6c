//! What a run that found nothing has tried.

use super::style::GOOD;
use super::text::{counted, grouped, visible};
use crate::assess::Submission;
use crate::search::stress::Progress;
use generators::Seed;

pub fn passed(Submission { problem, solution }: Submission, seed: Seed, progress: &Progress, replayed: u64) -> String {
    let cases = progress.total(|tally| tally.cases);
    let rate = grouped((cases as f64 / progress.seconds.max(1e-6)) as u64);
    let against = match (problem.reference(), problem.checker_program()) {
        (Some(reference), _) => format!("held against {reference}"),
        (None, Some(checker)) => format!("held against {checker} alone"),
        (None, None) => "with no brute, so only crashes and overruns could show".into(),
    };
    let summary = visible(format!("{}, {against}", solution).as_bytes());
    let mut report = format!(
        "{GOOD}AC{GOOD:#} {} in {:.1} s ({rate} a second), seed {}\n{summary}\n",
        counted(cases, "case"),
        progress.seconds,
        seed.0
    );
    if replayed > 0 {
        report += &format!("  {:<10}{:>10} replayed\n", "corpus", grouped(replayed));
    }
    for tally in progress.tallies.iter().filter(|tally| tally.cases > 0) {
        let mut parts = Vec::from_iter((tally.compared > 0).then(|| (tally.compared, "compared".to_string())));
        parts.extend(
            tally
                .other_checks
                .iter()
                .map(|(name, &count)| (count, format!("past the brute's reach, checked by {name}"))),
        );
        if tally.other_checks.is_empty() && tally.cases > tally.compared {
            let why = if problem.reference().is_some() { "past the brute's reach, " } else { "" };
            parts.push((tally.cases - tally.compared, format!("{why}run on the solution alone")));
        }
        for (row, (count, what)) in parts.into_iter().enumerate() {
            report += &format!("  {:<10}{:>10} {what}\n", if row == 0 { tally.size } else { "" }, grouped(count));
        }
    }
    report
}
