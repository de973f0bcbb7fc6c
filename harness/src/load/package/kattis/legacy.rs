//! How the legacy version scores: by its default grader, with the flags that each group gives it.

use super::PackageKind;
use super::tree::{DataGroup, inheriting};
use crate::load::package::yaml::{self, Settings};
use crate::system::order::SharedSort;
use crate::task::{Acceptance, Aggregation, Grading, Part, Scoring};
use anyhow::{Context, Result, ensure};

const KEYS: [&str; 3] = ["grader_flags", "accept_score", "range"];
pub const UNBOUNDED: &str = "its score has no upper bound, which harness needs";

/// The draft of the later version kept these rules at first.
pub fn applies(settings: &Settings, kind: PackageKind) -> bool {
    kind.is_legacy || KEYS.iter().any(|key| settings.contains_key(*key))
}

/// Gives what the `grading` of an old `problem.yaml` says. It holds for every group, whatever that says itself.
pub fn old_settings(of_problem: &Settings) -> Settings {
    let grading = yaml::get(of_problem, "grading");
    let mut settings = Settings::new();
    for key in ["accept_score", "reject_score", "range"] {
        if !grading[key].is_null() {
            settings.insert(key.into(), grading[key].clone());
        }
    }
    let on_reject = match grading["on_reject"].as_str() {
        Some("first_error") => "break",
        Some("grade") => "continue",
        _ => return settings,
    };
    settings.insert("on_reject".into(), on_reject.into());
    settings
}

fn flags(settings: &Settings) -> Vec<String> {
    yaml::words(yaml::get(settings, "grader_flags"))
}

pub fn aggregation(settings: &Settings) -> Aggregation {
    flags(settings).iter().rev().find_map(|flag| flag.parse().ok()).unwrap_or(Aggregation::Sum)
}

fn acceptance(settings: &Settings) -> Acceptance {
    let flags = flags(settings);
    let mode = flags.iter().rfind(|flag| ["always_accept", "first_error", "worst_error"].contains(&flag.as_str()));
    if mode.is_some_and(|mode| mode == "always_accept") {
        Acceptance::Always
    } else if flags.iter().any(|flag| flag == "accept_if_any_accepted") {
        Acceptance::Any
    } else {
        Acceptance::All
    }
}

fn survives_a_failure(settings: &Settings) -> bool {
    acceptance(settings) != Acceptance::All
}

fn stops_at_a_failure(settings: &Settings) -> bool {
    yaml::get(settings, "on_reject") != "continue"
}

pub fn counts_samples(of_data: &Settings) -> bool {
    let ignores_them = flags(of_data).iter().any(|flag| flag == "ignore_sample");
    stops_at_a_failure(of_data) || !ignores_them && !survives_a_failure(of_data)
}

/// Gives the other groups under `secret` whose failure leaves this one without points.
pub fn needed(number: usize, groups: usize, of_secret: &Settings) -> Vec<usize> {
    let is_needed = |&other: &usize| !survives_a_failure(of_secret) || other < number && stops_at_a_failure(of_secret);
    (1..=groups).filter(|&other| other != number).filter(is_needed).collect()
}

/// Gives the nearest that a subtask comes to a group.
pub fn scoring(settings: &Settings, kind: PackageKind) -> Scoring {
    let is_by_each = survives_a_failure(settings) || kind.has_custom_score;
    if is_by_each && aggregation(settings) != Aggregation::Min { Scoring::Each } else { Scoring::Worst }
}

/// Says whether that subtask, and the dependencies on it, always give the same points as the group.
pub fn is_a_subtask(group: &DataGroup, settings: &Settings, of_secret: &Settings, kind: PackageKind) -> bool {
    let survives = survives_a_failure(settings);
    let stops = stops_at_a_failure(settings);
    let has_its_points = match aggregation(settings) {
        Aggregation::Min => true,
        Aggregation::Sum | Aggregation::Avg => !(kind.has_custom_score || survives && stops),
        Aggregation::Max => !kind.has_custom_score && !survives,
    };
    let pays_for_failures = yaml::number(settings, "reject_score").is_ok_and(|score| score > Some(0.0));
    let others_need_it = !survives_a_failure(of_secret) || stops_at_a_failure(of_secret);
    has_its_points && group.groups.is_empty() && !(survives && (pays_for_failures || others_need_it))
}

/// Gives the top of the group's `range`, if it has one.
pub fn most(settings: &Settings) -> Option<f64> {
    yaml::words(yaml::get(settings, "range")).get(1)?.parse().ok().filter(|most: &f64| most.is_finite())
}

/// `settings` are the group's own with those that it inherits.
pub fn grading(group: &DataGroup, settings: &Settings, kind: PackageKind) -> Result<Grading> {
    let aggregation = aggregation(settings);
    let mut parts = Vec::new();
    for case in &group.cases {
        let worth = match aggregation {
            _ if !kind.has_custom_score => yaml::number(settings, "accept_score")?.unwrap_or(1.0),
            Aggregation::Sum => most(settings).context(UNBOUNDED)? / group.cases.len() as f64,
            _ => most(settings).context(UNBOUNDED)?,
        };
        let if_rejected = yaml::number(settings, "reject_score").unwrap_or_default().unwrap_or(0.0);
        parts.push((&case.test.name, Part::Test { name: case.test.name.clone(), worth, if_rejected }));
    }
    for inner in group.filled_groups() {
        let graded = grading(inner, &inheriting(&inner.settings, settings), kind);
        parts.push((&inner.name, Part::Group(graded.with_context(|| format!("data/{}", inner.name))?)));
    }
    parts.order_by_key(|(name, _)| *name);
    ensure!(yaml::get(settings, "grading") != "custom", "it has a grader of its own, which harness cannot run");
    Ok(Grading {
        subtask: None,
        aggregation,
        acceptance: acceptance(settings),
        stops_at_a_failure: stops_at_a_failure(settings),
        parts: parts.into_iter().map(|(_, part)| part).collect(),
    })
}
