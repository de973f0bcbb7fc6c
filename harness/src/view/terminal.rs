//! A report in the terminal. It comes in two parts, so that a full disk does not cost the finding.

use super::shown::Presented;
use super::style::GOOD;
use super::{doubts, profile, report, summary};
use crate::search::report::{Conclusion, Report};

pub fn before_saving(presented: Presented) -> String {
    let Some(finding) = &presented.report.finding else { return String::new() };
    opening(presented.report) + &report::finding(finding, presented)
}

pub fn after_saving(presented: Presented) -> String {
    let footer = presented.report.finding.as_ref().map(|finding| report::footer(finding, presented));
    let slowest = presented.report.slowest.as_ref();
    let slowest = slowest.map(|slowest| profile::report(slowest, presented.limits(), presented.slowest_path));
    footer.unwrap_or_default() + &tried(presented) + &slowest.unwrap_or_default()
}

/// Says what the run has tried. Without a finding, that is the whole report.
pub(super) fn tried(presented @ Presented { report, .. }: Presented) -> String {
    let summary = summary::summary(presented);
    if report.finding.is_some() || summary.is_empty() {
        return summary;
    }
    opening(report) + &summary + &report.doubts.minor.iter().map(doubts::footnote).collect::<String>()
}

fn opening(report: &Report) -> String {
    match report.conclusion() {
        Conclusion::Accepted => format!("{GOOD}AC{GOOD:#} "),
        Conclusion::WithinLimits => format!("{GOOD}within the limits{GOOD:#}, with no answer checked: "),
        Conclusion::Inconclusive => {
            let reasons = report.doubts.decisive.iter().map(doubts::sentence);
            reasons.map(|reason| doubts::headline(&reason)).collect::<String>() + "\n"
        }
        Conclusion::Failed(_) => String::new(),
    }
}
