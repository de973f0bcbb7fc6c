//! What is said of an input's validity, where no description or validator vouches for it.

use super::shown::Saved;
use super::text::counted;
use crate::search::finding::{Basis, Finding, Inference, Smaller};
use crate::task::{Doubt, Origin};

pub const POSSIBLY_INVALID: &str = "possibly invalid";

/// Says why the input that leads the report may be invalid, where another that is valid fails too.
pub fn doubt(finding: &Finding) -> Option<&'static str> {
    let is_said = matches!(finding.doubt, Some(Doubt::PossiblyInvalid { .. }));
    (finding.is_only_inferred && !is_said).then_some(match finding.origin {
        Origin::Saved(_) | Origin::Corpus if finding.inference.is_none() => {
            "this saved case is only inferred, and no generator printed it; if it breaks the statement, delete it"
        }
        Origin::Test(_) => "this input was cut from the test by inferred rules; check it against the statement",
        _ => "this input is only inferred, since the certain one is too long to read; check it against the statement",
    })
}

/// Says why the input that leads the report is valid.
pub fn assurance(finding: &Finding) -> Option<&'static str> {
    let inference = finding.inference.as_ref().filter(|_| !finding.is_only_inferred)?;
    match inference.basis {
        _ if inference.smaller.as_ref().is_some_and(|smaller| smaller.leads) => Some("the validator accepts it"),
        Basis::Choices => Some("the generator printed it, from shrunk random choices"),
        Basis::Seeds => Some("the generator printed it; its random choices could not be shrunk"),
        Basis::Test => None,
    }
}

/// Gives the inferred input, where it is shown after the certain one.
pub fn runner_up(inference: &Inference) -> Option<&Smaller> {
    inference.smaller.as_ref().filter(|smaller| !smaller.leads)
}

pub fn runner_up_title() -> String {
    format!("smaller, but {POSSIBLY_INVALID}")
}

/// Gives the title and text of the description, where an input that is shown rests on it.
pub fn rules(inference: &Inference) -> Option<(String, &str)> {
    let source = match inference.samples {
        0 => "the test alone".into(),
        samples => format!("{} of the generator", counted(samples as u64, "output")),
    };
    let description = inference.description.as_deref().filter(|_| inference.smaller.is_some())?;
    Some((format!("validity is inferred from {source}"), description))
}

pub fn notes(finding: &Finding, saved: Option<&Saved>) -> Vec<String> {
    let Some(inference) = &finding.inference else { return Vec::new() };
    let (source, original) = match inference.basis {
        Basis::Test if inference.samples == 0 => ("the test has", "the test as it was"),
        Basis::Test => ("the generator drew", "the test as it was"),
        Basis::Choices | Basis::Seeds => ("the generator drew", "the input as generated"),
    };
    let mut notes =
        Vec::from_iter(inference.avoided.iter().map(|how| format!("a simpler input fails too, but it {how}")));
    for count in inference.smaller.iter().filter(|smaller| smaller.is_only_inferred).flat_map(|s| &s.counts_below_seen)
    {
        notes.push(format!(
            "{} = {} is below the least that {source}, {}; check that the statement allows it",
            count.name, count.value, count.least_seen
        ));
    }
    if inference.description.is_none() && inference.basis != Basis::Choices {
        notes.push("no description fits these inputs; with one for --input, this case could shrink further".into());
    }
    let Some(saved) = saved else { return notes };
    let mut named = vec![&saved.case.input];
    let others = [
        ("the smaller input", &saved.smaller),
        (original, &saved.as_generated),
        ("the smallest that the generator printed", &saved.certain),
    ];
    for (what, case) in others {
        if let Some(case) = case.as_ref().filter(|case| !named.contains(&&case.input)) {
            named.push(&case.input);
            notes.push(format!("{what}: {}", case.input.display()));
        }
    }
    notes
}
