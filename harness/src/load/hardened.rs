//! The tests that `harden` has added: `NAME.in` and `NAME.ans` in one folder, and a record of them all.

use super::spec::ProblemSpec;
use crate::system::files;
use crate::system::versioned::{FORMAT_VERSION, check_version};
use crate::task::{HardenedTest, Planned, TestOverrides, TestSource};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// This lies in a problem's folder, and for the built-in problems in the working folder.
pub const FOLDER_NAME: &str = "hardened";
pub const FILE_NAME: &str = "hardened.json";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct HardenedRecord {
    pub version: u64,
    /// This is the problem's key.
    pub problem: String,
    pub tests: Vec<RecordedTest>,
    /// This search was the last that ran to its end.
    pub searched: Option<Searched>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RecordedTest {
    pub name: String,
    pub subtask: usize,
    #[serde(default)]
    pub origin: String,
    #[serde(default)]
    pub kills: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Searched {
    pub fingerprint: String,
    pub seconds: f64,
}

impl Searched {
    pub fn covers(&self, planned: &Searched) -> bool {
        self.fingerprint == planned.fingerprint && self.seconds >= planned.seconds
    }
}

impl HardenedRecord {
    pub fn empty(problem: &str) -> HardenedRecord {
        HardenedRecord { version: FORMAT_VERSION.into(), problem: problem.into(), tests: Vec::new(), searched: None }
    }

    /// Gives `None` if the folder has none.
    pub fn read(folder: &Path) -> Result<Option<HardenedRecord>> {
        let path = &folder.join(FILE_NAME);
        if !path.exists() {
            return Ok(None);
        }
        let named = || path.display().to_string();
        let value: serde_json::Value = serde_json::from_str(&files::read_text(path)?).with_context(named)?;
        value["version"].as_u64().map(|version| check_version(version, path)).transpose()?;
        let record: HardenedRecord = serde_json::from_value(value).with_context(named)?;
        for RecordedTest { name, .. } in &record.tests {
            let is_plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
            ensure!(is_plain, "{}: a test's name may have only letters, digits, - and _, unlike `{name}`", named());
        }
        Ok(Some(record))
    }
}

/// Adds to a problem the tests in its own place, if there are any, and those that the user names.
pub fn add_all(spec: &mut ProblemSpec, own: Option<&Path>, named: Option<&Path>) -> Result<()> {
    if let Some(folder) = own
        && let Some(record) = HardenedRecord::read(folder)?
    {
        add_to(spec, folder, &record)?;
    }
    named.map_or(Ok(()), |folder| add_named(spec, own, folder))
}

/// Adds nothing if the folder is the problem's own place.
pub fn add_named(spec: &mut ProblemSpec, own: Option<&Path>, folder: &Path) -> Result<()> {
    if folder.exists() && folder.canonicalize().ok() == own.and_then(|own| own.canonicalize().ok()) {
        return Ok(());
    }
    let record = HardenedRecord::read(folder)?
        .with_context(|| format!("{} has no {FILE_NAME}; `harness harden --out` writes one", folder.display()))?;
    if spec.key.as_ref() != Some(&record.problem) {
        spec.suite.gaps.push(format!(
            "the tests in {} were made for the problem `{}`",
            folder.display(),
            record.problem
        ));
    }
    add_to(spec, folder, &record)
}

fn add_to(spec: &mut ProblemSpec, folder: &Path, record: &HardenedRecord) -> Result<()> {
    for RecordedTest { name, subtask, .. } in &record.tests {
        let input = folder.join(format!("{name}.in"));
        if !input.is_file() {
            spec.suite
                .gaps
                .push(format!("the hardened test {} is gone; `harness harden` mends the set", input.display()));
            continue;
        }
        let count = spec.suite.subtasks.len();
        ensure!((1..=count).contains(subtask), "{} is for subtask {subtask}, and there are {count}", input.display());
        let sibling = spec.suite.plan.iter().filter(|line| line.subtask == *subtask).find_map(Planned::packaged);
        // A package's demands name its tests by their folders.
        let name = match sibling {
            Some(test) => Path::new(&test.name).with_file_name(format!("{FOLDER_NAME}-{name}")).display().to_string(),
            None => format!("{FOLDER_NAME}/{name}.in"),
        };
        // Where each test has points of its own, they are all given out.
        let own =
            TestOverrides { points: sibling.and_then(|test| test.own.points).map(|_| 0.0), ..TestOverrides::default() };
        let source = TestSource::Hardened(Box::new(HardenedTest { name, input, own }));
        spec.hardened.push(Planned { subtask: *subtask, source, count: 1 });
    }
    let is_recorded = |stem: &str| record.tests.iter().any(|test| test.name == stem);
    for stray in
        files::names_in(folder).iter().filter(|name| name.strip_suffix(".in").is_some_and(|stem| !is_recorded(stem)))
    {
        spec.suite.gaps.push(format!("{} is not in {FILE_NAME}, and so is no test", folder.join(stray).display()));
    }
    Ok(())
}
