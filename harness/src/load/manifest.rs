//! The manifest, in JSON: what a set holds, where each test came from, and which files harness wrote.

use crate::system::files;
use crate::system::versioned::check_version;
use crate::task::{Scoring, Subtask, TestFlags};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Number;
use std::collections::BTreeMap;
use std::path::{Component, Path};

/// It has no ending, since oj refuses a folder with any `NAME.ENDING` that is not a test.
pub const FILE_NAME: &str = "manifest";
pub const FIRST_LAYOUT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub version: u32,
    pub problem: String,
    pub seed: u64,
    pub format: String,
    /// The layout says in which way the judge's own files were written.
    #[serde(default = "first_layout", skip_serializing_if = "is_first_layout")]
    pub layout: u32,
    /// This is the version of the draws from a description. A set from before the field has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draws: Option<u32>,
    /// This hashes all that went into the checker or the interactor, where the set has that only as a binary.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub built_from: Option<String>,
    pub time_limit: f64,
    pub memory_limit: u64,
    pub subtasks: Vec<SubtaskEntry>,
    pub tests: Vec<TestEntry>,
    /// Every file has its SHA-256 here, by its path in the set.
    pub files: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub struct SubtaskEntry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    points: Number,
    condition: String,
    #[serde(default, skip_serializing_if = "Scoring::is_worst")]
    scoring: Scoring,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    depends_on: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    includes: Vec<usize>,
}

/// Whole points are written without a point.
pub fn number(points: f64) -> Number {
    match Number::from_f64(points) {
        Some(number) if points.fract() != 0.0 => number,
        _ => (points as u64).into(),
    }
}

impl From<&Subtask> for SubtaskEntry {
    fn from(subtask: &Subtask) -> SubtaskEntry {
        let Subtask { name, points, condition, scoring, depends_on, includes, .. } = subtask.clone();
        SubtaskEntry { name, points: number(points), condition, scoring, depends_on, includes }
    }
}

impl From<SubtaskEntry> for Subtask {
    fn from(SubtaskEntry { name, points, condition, scoring, depends_on, includes }: SubtaskEntry) -> Subtask {
        let points = points.as_f64().unwrap_or_default();
        Subtask { name, points, condition, scoring, depends_on, includes, test_flags: TestFlags::default() }
    }
}

#[derive(Serialize, Deserialize)]
pub struct TestEntry {
    pub name: String,
    /// This is 0 for a sample.
    pub subtask: usize,
    pub origin: String,
    pub input: String,
    pub answer: String,
    /// A test has points where they are not an equal part of its subtask's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
}

pub fn stays_inside(name: &str) -> bool {
    !name.is_empty() && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

fn first_layout() -> u32 {
    FIRST_LAYOUT
}

fn is_first_layout(layout: &u32) -> bool {
    *layout == FIRST_LAYOUT
}

impl Manifest {
    /// Says whether a file of this name is plainly another tool's. One of ours that was cut off or edited is not.
    pub fn is_foreign(bytes: &[u8]) -> bool {
        let bytes = files::decoded(bytes.into());
        match serde_json::from_slice::<serde_json::Value>(&bytes) {
            Ok(json) => json.get("tests").is_none() && json.get("problem").is_none(),
            Err(_) => {
                !matches!(bytes.trim_ascii_start().first(), None | Some(b'{' | 0))
                    && !String::from_utf8_lossy(&bytes).contains("\"subtasks\"")
            }
        }
    }

    pub fn parse(bytes: Vec<u8>, path: &Path) -> Result<Manifest> {
        let foreign = || format!("{} is not a manifest that harness wrote", path.display());
        let json: serde_json::Value = serde_json::from_slice(&files::decoded(bytes))
            .with_context(|| format!("{} is damaged, or not a manifest that harness wrote", path.display()))?;
        ensure!(json["problem"].is_string(), foreign());
        check_version(json["version"].as_u64().with_context(foreign)?, path)?;
        let manifest: Manifest = serde_json::from_value(json).with_context(foreign)?;
        ensure!(
            manifest.files.keys().all(|name| stays_inside(name)),
            "{} names a file outside its folder",
            path.display()
        );
        ensure!(manifest.tests.iter().all(|test| test.subtask <= manifest.subtasks.len()), foreign());
        Ok(manifest)
    }

    pub fn of_folder(folder: &Path) -> Result<Option<Manifest>> {
        let path = folder.join(FILE_NAME);
        path.exists().then(|| Manifest::parse(files::read(&path)?, &path)).transpose()
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok((serde_json::to_string_pretty(self)? + "\n").into_bytes())
    }
}
