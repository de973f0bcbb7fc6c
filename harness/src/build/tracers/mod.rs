//! What makes a traced copy report what it does. The sources lie beside this file.

mod java;

pub use java::java_copy;

use super::artifact::Executable;
use super::cache::{self, Key};
use super::compiler::{self, find_tool};
use crate::system::files;
use crate::system::platform::platform;
use crate::task::Tracing;
use anyhow::Result;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const NATIVE: &str = include_str!("native_tracer.c");
const PYTHON: &str = include_str!("python_tracer.py");
/// The places of Python and Java hold their lines above so many bits.
pub const LINE_SHIFT: u32 = 24;
/// A run is stopped after this many steps: about half a second, and ten times that for finding the hottest lines.
const NATIVE_STEPS: u64 = 200_000_000;
const PYTHON_STEPS: u64 = 3_000_000;
const PATIENCE_FOR_LINES: u64 = 10;

/// Says where a place in a traced copy's code was written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Line(usize),
    /// The place lies in the header of this name.
    Library(String),
}

fn most_steps(usual: u64, tracing: Tracing) -> u64 {
    if tracing == Tracing::WithLines { usual * PATIENCE_FOR_LINES } else { usual }
}

/// Gives a compiler's flags for coverage, with those that add the tracer. `to_linker` goes before its object.
pub fn native_flags(coverage: &[&str], to_linker: &str, tracing: Tracing) -> Result<Vec<String>> {
    let steps = format!("-DMOST_STEPS={}", most_steps(NATIVE_STEPS, tracing));
    let object = compiler::c_object(&[("tracer.c", NATIVE)], &["-O2", "-fPIE", &steps])?;
    let debugging = (tracing == Tracing::WithLines).then_some(&"-g");
    let flags = coverage.iter().chain(debugging).map(|&flag| flag.into());
    Ok(flags.chain([format!("{to_linker}{}", object.display())]).collect())
}

pub fn python_copy(interpreter: &OsStr, source: &Path, tracing: Tracing) -> Result<PathBuf> {
    let steps = most_steps(PYTHON_STEPS, tracing).to_string();
    let key = Key::new("traced").bytes(interpreter.as_encoded_bytes()).bytes(PYTHON.as_bytes()).bytes(steps.as_bytes());
    let folder = cache::entry(key.source(source)?, &|folder| {
        fs::write(folder.join("tracer.py"), PYTHON)?;
        let mut write = Command::new(interpreter);
        compiler::compile(
            write.arg("-I").arg(folder.join("tracer.py")).arg(source).arg(folder.join("copy.py")).arg(&steps),
        )?;
        Ok(vec![std::path::absolute(source)?])
    })?;
    Ok(folder.join("copy.py"))
}

/// Gives a spot for each place, or none where the tool for that is missing.
pub fn spots(copy: &Executable, places: &[u64]) -> Vec<Spot> {
    let Some(source) = &copy.source else { return Vec::new() };
    if let Some(shift) = copy.line_shift {
        return places.iter().map(|place| Spot::Line((place >> shift) as usize)).collect();
    }
    if !platform().abilities().has_elf {
        return Vec::new();
    }
    native_spots(&copy.command[0], &source.path, places).unwrap_or_default()
}

fn native_spots(program: &OsString, source: &Path, places: &[u64]) -> Result<Vec<Spot>> {
    // A place is the address after a call, which may belong to the next line.
    let addresses = places.iter().map(|place| format!("{:#x}", place.saturating_sub(1)));
    let said = compiler::compile(
        Command::new(find_tool("addr2line")?).args(["-a", "-i", "-s", "-e"]).arg(program).args(addresses),
    )?;
    let own_name = files::file_name(source);
    let spot = |of_one: &str| {
        // Each inlined call has a line, the innermost first.
        let frames: Vec<(&str, &str)> = of_one.lines().filter_map(|frame| frame.rsplit_once(':')).collect();
        let own = frames.iter().find(|(file, _)| *file == own_name);
        match own.and_then(|(_, line)| line.split(' ').next()?.parse().ok()) {
            Some(line) => Spot::Line(line),
            None => Spot::Library(frames.last().map_or("", |(file, _)| file).into()),
        }
    };
    Ok(format!("\n{}", String::from_utf8_lossy(&said)).split("\n0x").skip(1).map(spot).collect())
}
