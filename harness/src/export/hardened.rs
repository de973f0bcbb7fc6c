//! Writes the tests that hardening has found. No file is replaced but the record, and that comes last.

use crate::load::hardened::{FILE_NAME, HardenedRecord, RecordedTest};
use crate::search::harden::Hardening;
use crate::system::files;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Gives the paths of the new inputs. `kills` are what each of them kills, in words.
pub fn save(folder: &Path, outcome: &Hardening, kills: Vec<Vec<String>>) -> Result<Vec<PathBuf>> {
    let earlier = HardenedRecord::read(folder)?;
    let mut record = earlier.clone().unwrap_or_else(|| HardenedRecord::empty(&outcome.task.problem.key));
    let path = |name: &str, ending| folder.join(name).with_extension(ending);
    record.tests.retain(|test| path(&test.name, "in").exists());
    let mut inputs = Vec::new();
    for (entry, kills) in outcome.matrix.added().zip(kills) {
        let mut names = (1..).map(|number: u64| format!("{}-{number:02}", entry.subtask));
        let is_free = |name: &String| ["in", "ans"].iter().all(|ending| path(name, ending).symlink_metadata().is_err());
        let name = names.find(is_free).unwrap_or_default();
        files::write_atomically(&path(&name, "ans"), &entry.test_case.answer)?;
        files::write_atomically(&path(&name, "in"), &entry.test_case.input)?;
        inputs.push(path(&name, "in"));
        record.tests.push(RecordedTest { name, subtask: entry.subtask, origin: entry.test_case.origin.clone(), kills });
    }
    record.searched = outcome.searched.clone().or(record.searched);
    if earlier.as_ref() != Some(&record) {
        files::write_atomically(&folder.join(FILE_NAME), (serde_json::to_string_pretty(&record)? + "\n").as_bytes())?;
    }
    Ok(inputs)
}
