//! Writes a problem from Competitive Companion as a folder of harness's own.

use crate::load::FILE_NAME;
use crate::load::companion::Parsed;
use crate::system::files;
use crate::system::versioned::FORMAT_VERSION;
use anyhow::{Context, Result};
use serde::Serialize;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// The length is in characters, each of up to four bytes.
const MOST_NAME_LENGTH: usize = 48;

#[derive(Serialize)]
struct FolderSettings<'a> {
    version: u32,
    name: &'a str,
    statement: Option<&'a str>,
    time_limit: Option<f64>,
    memory_limit: Option<u32>,
    input_file: Option<String>,
    output_file: Option<String>,
    interactive: Option<bool>,
    samples: Vec<String>,
}

pub enum Written {
    New(String),
    /// The folder of this name has it from an earlier time, and may have been edited since.
    Already(String),
}

/// Writes a problem into the working folder. It appears whole, under a name that nothing has.
pub fn write_problem(parsed: &Parsed) -> Result<Written> {
    let wanted = folder_name(&parsed.name);
    let mut name = wanted.clone();
    for number in 2.. {
        if holds(Path::new(&name), parsed) {
            return Ok(Written::Already(name));
        }
        if Path::new(&name).symlink_metadata().is_err() {
            break;
        }
        name = format!("{wanted}-{number}");
    }
    let staging = tempfile::Builder::new()
        .prefix(".harness-")
        .permissions(PermissionsExt::from_mode(0o777))
        .tempdir_in(".")
        .context("cannot write in this folder")?;
    fill(staging.path(), parsed)?;
    std::fs::rename(staging.path(), &name).with_context(|| format!("cannot write {name}"))?;
    Ok(Written::New(name))
}

fn folder_name(title: &str) -> String {
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").to_lowercase().chars().take(MOST_NAME_LENGTH).collect();
    if name.is_empty() { "problem".into() } else { name }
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

fn fill(folder: &Path, parsed: &Parsed) -> Result<()> {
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
