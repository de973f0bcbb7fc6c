//! Writes a problem from Competitive Companion as a folder of harness's own.

use super::received_layout::{ReceivedLayout, problem_name};
use crate::load::FILE_NAME;
use crate::load::companion::Parsed;
use crate::system::files;
use crate::system::versioned::FORMAT_VERSION;
use anyhow::{Context, Result};
use serde::Serialize;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

#[derive(Serialize)]
struct FolderSettings<'a> {
    version: u32,
    name: &'a str,
    short_name: Option<String>,
    statement: Option<&'a str>,
    time_limit: Option<f64>,
    memory_limit: Option<u32>,
    input_file: Option<String>,
    output_file: Option<String>,
    interactive: Option<bool>,
    samples: Vec<String>,
}

pub enum Written {
    New {
        folder: PathBuf,
        source: Option<String>,
    },
    /// This folder has it from an earlier time, and may have been edited since.
    Already(PathBuf),
}

/// The problem's folder appears whole, under a name that nothing has.
pub fn write_problem(parsed: &Parsed, layout: &ReceivedLayout) -> Result<Written> {
    let wanted = layout.folder(parsed);
    let mut folder = wanted.clone();
    for number in 2.. {
        if holds(&folder, parsed) {
            return Ok(Written::Already(folder));
        }
        if folder.symlink_metadata().is_err() {
            break;
        }
        folder.set_file_name(format!("{}-{number}", files::file_name(&wanted)));
    }
    let parent = Path::new(".").join(&folder).with_file_name("");
    let mut staging = tempfile::Builder::new();
    staging.prefix(".harness-").permissions(PermissionsExt::from_mode(0o777));
    let staging = std::fs::create_dir_all(&parent)
        .and_then(|()| staging.tempdir_in(&parent))
        .with_context(|| format!("cannot write in {}", parent.display()))?;
    let source = layout.source(parsed);
    if let Some((template, name)) = &source {
        files::write_atomically(&staging.path().join(name), &files::read(template)?)?;
    }
    // Under a name such as `a`, the problems of several contests would share their saved failures.
    let short_name = Some(problem_name(parsed)).filter(|name| !files::file_name(&folder).contains(name));
    fill(staging.path(), parsed, short_name)?;
    std::fs::rename(staging.path(), &folder).with_context(|| format!("cannot write {}", folder.display()))?;
    Ok(Written::New { folder, source: source.map(|(_, name)| name) })
}

fn holds(folder: &Path, parsed: &Parsed) -> bool {
    let Some(settings) =
        files::read_text(&folder.join(FILE_NAME)).ok().and_then(|text| text.parse::<toml::Table>().ok())
    else {
        return false;
    };
    let text = |key: &str| settings.get(key).and_then(toml::Value::as_str);
    text("name") == Some(&parsed.name) && text("statement") == parsed.url.as_deref()
}

fn fill(folder: &Path, parsed: &Parsed, short_name: Option<String>) -> Result<()> {
    let write = |name: &str, text: &str| files::write_atomically(&folder.join(name), &files::normalized(text.into()));
    let mut samples = Vec::new();
    for (test, number) in parsed.tests.iter().zip(1..) {
        let input = format!("samples/{number}.in");
        write(&input, &test.input)?;
        test.answer().map(|answer| write(&format!("samples/{number}.ans"), answer)).transpose()?;
        samples.push(input);
    }
    let io = parsed.io();
    let settings = FolderSettings {
        version: FORMAT_VERSION,
        name: &parsed.name,
        short_name,
        statement: parsed.url.as_deref(),
        time_limit: parsed.time_limit().map(|limit| limit.as_secs_f64()),
        memory_limit: parsed.memory_mib(),
        input_file: io.input_file,
        output_file: io.output_file,
        interactive: parsed.interactive.filter(|&is_interactive| is_interactive),
        samples,
    };
    write(FILE_NAME, &toml::to_string(&settings)?)
}
