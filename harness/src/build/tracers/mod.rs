//! What makes a traced copy report what it does. The sources lie beside this file.

use super::artifact::Executable;
use super::cache::{self, Key};
use super::compiler::{self, find_tool};
use super::toolchain::Dialect;
use crate::task::Tracing;
use anyhow::Result;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const NATIVE: &str = include_str!("native_tracer.c");
const PYTHON: &str = include_str!("python_tracer.py");
const PYTHON_LINE_SHIFT: u32 = 24;
/// The steps after which a run is stopped: about half a second, and ten times that for finding the hottest lines.
const NATIVE_STEPS: u64 = 200_000_000;
const PYTHON_STEPS: u64 = 3_000_000;
const PATIENCE_FOR_LINES: u64 = 10;
const GCC_FLAGS: &[&str] = &["-fsanitize-coverage=trace-pc,trace-cmp"];
/// Its own runtime would crash in a static program.
const CLANG_FLAGS: &[&str] = &["-fsanitize-coverage=trace-pc,trace-cmp", "-fno-sanitize-link-runtime"];
const RUST_FLAGS: &[&str] = &[
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];

/// Where a place in a traced copy's code was written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Line(usize),
    /// The name of a header.
    Library(String),
}

fn most_steps(usual: u64, tracing: Tracing) -> u64 {
    if tracing == Tracing::WithLines { usual * PATIENCE_FOR_LINES } else { usual }
}

/// For the source alone, so that a precompiled header still fits.
pub fn native_flags(compiler: &str, dialect: Dialect, tracing: Tracing) -> Result<Vec<String>> {
    let steps = format!("-DMOST_STEPS={}", most_steps(NATIVE_STEPS, tracing));
    let folder =
        cache::entry(Key::new("tracer").tool("cc")?.bytes(NATIVE.as_bytes()).bytes(steps.as_bytes()), |folder| {
            fs::write(folder.join("tracer.c"), NATIVE)?;
            compiler::compile(Command::new("cc").args(["-O2", "-fPIE", &steps, "-c", "tracer.c"]).current_dir(folder))?;
            Ok(Vec::new())
        })?;
    let is_clang = || {
        Command::new(compiler)
            .arg("--version")
            .output()
            .is_ok_and(|said| String::from_utf8_lossy(&said.stdout).contains("clang"))
    };
    let (flags, linking) = match dialect {
        Dialect::Rust => (RUST_FLAGS, "-Clink-arg="),
        _ if is_clang() => (CLANG_FLAGS, ""),
        _ => (GCC_FLAGS, ""),
    };
    let debugging = (tracing == Tracing::WithLines).then_some(&"-g");
    let object = format!("{linking}{}", folder.join("tracer.o").display());
    Ok(flags.iter().chain(debugging).map(|&flag| flag.into()).chain([object]).collect())
}

pub fn python_copy(interpreter: &OsStr, source: &Path, tracing: Tracing) -> Result<PathBuf> {
    let steps = most_steps(PYTHON_STEPS, tracing).to_string();
    let key = Key::new("traced").bytes(interpreter.as_encoded_bytes()).bytes(PYTHON.as_bytes()).bytes(steps.as_bytes());
    let folder = cache::entry(key.source(source)?, |folder| {
        fs::write(folder.join("tracer.py"), PYTHON)?;
        let mut write = Command::new(interpreter);
        compiler::compile(
            write.arg("-I").arg(folder.join("tracer.py")).arg(source).arg(folder.join("copy.py")).arg(&steps),
        )?;
        Ok(vec![std::path::absolute(source)?])
    })?;
    Ok(folder.join("copy.py"))
}

/// One for each place; or none, where the tool for that is missing.
pub fn spots(copy: &Executable, places: &[u64]) -> Vec<Spot> {
    let Some(source) = &copy.source else { return Vec::new() };
    if source.runtime == generators::Runtime::Python {
        return places.iter().map(|place| Spot::Line((place >> PYTHON_LINE_SHIFT) as usize)).collect();
    }
    native_spots(&copy.command[0], &source.path, places).unwrap_or_default()
}

fn native_spots(program: &OsString, source: &Path, places: &[u64]) -> Result<Vec<Spot>> {
    // A place is the address after a call, which may belong to the next line.
    let addresses = places.iter().map(|place| format!("{:#x}", place.saturating_sub(1)));
    let said = compiler::compile(
        Command::new(find_tool("addr2line")?).args(["-a", "-i", "-s", "-e"]).arg(program).args(addresses),
    )?;
    let own_name = source.file_name().unwrap_or_default().to_string_lossy();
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
