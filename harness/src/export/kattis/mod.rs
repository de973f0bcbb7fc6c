//! A Kattis package, in the legacy version or in 2025-09.

mod groups;
mod samples;
mod settings;
mod submissions;
mod validators;

pub use groups::{group_folder, links};
pub use samples::dialogues;
pub use submissions::{Placed, place_solutions};
pub use validators::is_output_wrapped;

use super::package::{Package, PackageFile};
use super::statement::{self, untouched};
use crate::load::manifest::TestEntry;
use crate::task::Scoring;
use anyhow::{Result, ensure};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Legacy,
    /// This is 2025-09.
    Later,
}

/// DOMjudge takes only such a problem.
fn is_pass_fail(package: Package) -> bool {
    matches!(&package.problem.suite.subtasks[..], [only] if only.scoring == Scoring::Worst)
        && !package.may_give_a_part()
}

pub fn files(package: Package, version: Version, tests: &[TestEntry]) -> Result<Vec<PackageFile>> {
    let problem = package.problem;
    ensure!(
        problem.model().is_some() || problem.has_validator(),
        "a Kattis package needs a validator; give a description or a validator program"
    );
    let mut files = settings::files(package, version)?;
    let folder = if version == Version::Legacy { "problem_statement" } else { "statement" };
    files.extend(statement::for_kattis(package, folder, version == Version::Later)?);
    for (name, content) in &problem.suite.publication.attachments {
        files.push(untouched(format!("attachments/{name}"), content)?);
    }
    files.extend(groups::settings(package, version, tests)?);
    files.extend(samples::shown(package, version, tests)?);
    files.extend(submissions::files(package)?);
    files.extend(validators::files(package, version)?);
    Ok(files)
}
