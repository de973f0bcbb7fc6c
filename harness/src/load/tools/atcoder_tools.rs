//! atcoder-tools gives each problem a folder, with its samples as plain files and the rest in `metadata.json`.

use super::{Tool, ToolFile, within};
use crate::load::settings::time_limit;
use crate::system::files;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::{Path, PathBuf};

pub const TOOL: Tool = Tool { endings: &[], file_of, read };
/// Other programs name a file so too, and theirs lack this key.
const OWN_KEY: &str = "\"sample_in_pattern\"";

#[derive(Deserialize)]
struct Metadata {
    judge: Option<Judge>,
    timeout_ms: Option<f64>,
}

#[derive(Deserialize)]
#[serde(tag = "judge_type", rename_all = "snake_case")]
enum Judge {
    Normal,
    Decimal {
        error_type: ErrorType,
        diff: f64,
    },
    /// Forks of the tool have further kinds.
    #[serde(other)]
    Other,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum ErrorType {
    Absolute,
    Relative,
    AbsoluteOrRelative,
}

fn file_of(source: &Path) -> Option<PathBuf> {
    let path = source.with_file_name("metadata.json");
    (path.is_file() && files::read_text(&path).ok()?.contains(OWN_KEY)).then_some(path)
}

fn read(path: &Path) -> Result<ToolFile> {
    let Metadata { judge, timeout_ms } =
        serde_json::from_str(&files::read_text(path)?).context("it is not as atcoder-tools writes it")?;
    let comparison = match &judge {
        Some(Judge::Decimal { error_type, diff }) => {
            let unless = |other| (*error_type != other).then_some(*diff);
            Some(within(unless(ErrorType::Relative), unless(ErrorType::Absolute))?)
        }
        _ => None,
    };
    Ok(ToolFile {
        time_limit: timeout_ms.map(|limit| time_limit(limit / 1000.0)).transpose()?,
        comparison,
        has_foreign_checker: matches!(judge, Some(Judge::Other)),
        ..ToolFile::default()
    })
}
