//! The residents and fork servers. Their sources lie beside this file, and are built with the user's own compilers.

use super::cache::{self, Key};
use super::compiler::{self, find_tool};
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

macro_rules! sources {
    ($($name:literal),*) => { &[$(($name, include_str!($name))),*] };
}

pub const PYTHON: &str = include_str!("python_server.py");
const NATIVE: &[(&str, &str)] = sources![
    "native_server.c",
    "protocol.h",
    "resident/arenas.h",
    "resident/calls.h",
    "resident/descriptors.h",
    "resident/kernel.h",
    "resident/pages.h",
    "resident/process.h",
    "resident/resident.c",
    "resident/signals.h",
    "resident/state.h"
];
const JVM: &[(&str, &str)] = sources![
    "jvm/Allowed.java",
    "jvm/ClassFile.java",
    "jvm/Hooks.java",
    "jvm/Program.java",
    "jvm/Resident.java",
    "jvm/Run.java",
    "jvm/Settings.java",
    "jvm/Streams.java"
];
/// The resident reaches its socket by reflection. A verifier would load the class that stands for a refusal before a
/// run gets there. A warm JVM would drop the frames of common exceptions. What is compiled of the program is
/// thrown away after each run, so compiling has to wait longer.
const JVM_OPTIONS: [&str; 6] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-XX:CompileThresholdScaling=10",
    "-XX:-OmitStackTraceInFastThrow",
];

const CAN_RESTORE_MEMORY: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));
/// The resident must not call into the program's libraries, nor read its thread's storage.
const FREESTANDING: [&str; 4] = ["-O2", "-fPIC", "-fno-builtin", "-fno-stack-protector"];
/// These name what is built. An object's name says what it can do.
const WITH_RESIDENT: &str = "resident.o";
const FORKS_ONLY: &str = "forks.o";
const LIBRARY: &str = "resident.so";

/// Holds what is linked into a native program.
pub struct NativeServer {
    pub object: PathBuf,
    pub has_resident: bool,
}

impl NativeServer {
    pub fn added_to(key: Key) -> Key {
        key.shims(NATIVE)
    }

    /// Leaves the folder without a server if none can be built. `compiler` is a command with its flags.
    pub fn build(folder: &Path, compiler: &[&str], is_static: bool) -> Result<()> {
        cache::write_all(folder, NATIVE)?;
        let build = |object: &str| {
            let mut build = Command::new(find_tool(compiler[0])?);
            build.current_dir(folder).args(FREESTANDING).args(&compiler[1..]);
            build.args(is_static.then_some("-DHARNESS_STATIC"));
            build.args((object == WITH_RESIDENT).then_some("-DHARNESS_RESIDENT"));
            compiler::succeeds(compiler::compile(build.args(["-c", "native_server.c", "-o", object])))
        };
        if find_tool(compiler[0]).is_ok() && !(CAN_RESTORE_MEMORY && build(WITH_RESIDENT)?) {
            build(FORKS_ONLY)?;
        }
        Ok(())
    }

    pub fn found_in(folder: &Path) -> Option<NativeServer> {
        let name = [WITH_RESIDENT, FORKS_ONLY].into_iter().find(|name| folder.join(name).exists())?;
        Some(NativeServer { object: folder.join(name), has_resident: name == WITH_RESIDENT })
    }
}

/// Gives the resident as a library that an interpreter can load, if there is a C compiler to build it.
pub fn resident_library() -> Result<Option<PathBuf>> {
    if !CAN_RESTORE_MEMORY || find_tool("cc").is_err() {
        return Ok(None);
    }
    let folder = cache::entry(Key::new("resident").tool("cc")?.shims(NATIVE), &|folder| {
        cache::write_all(folder, NATIVE)?;
        let mut build = Command::new("cc");
        build.current_dir(folder).args(FREESTANDING).args(["-DHARNESS_LIBRARY", "-shared", "-nostdlib", "-Wl,-z,defs"]);
        compiler::succeeds(compiler::compile(build.args(["resident/resident.c", "-o", LIBRARY])))?;
        Ok(Vec::new())
    })?;
    Ok(Some(folder.join(LIBRARY)).filter(|library| library.exists()))
}

/// Gives the words that make `java` start its resident, if a compiler lies beside it.
pub fn jvm_resident(java: &Path) -> Result<Option<Vec<OsString>>> {
    let javac = java.canonicalize()?.with_file_name("javac");
    if !cfg!(target_os = "linux") || !javac.is_file() {
        return Ok(None);
    }
    let folder = cache::entry(Key::new("resident").tool(&javac.to_string_lossy())?.shims(JVM), &|folder| {
        cache::write_all(folder, JVM)?;
        let mut build = Command::new(&javac);
        build.current_dir(folder).args(["-d", "."]).args(JVM.iter().map(|(name, _)| name));
        compiler::succeeds(compiler::compile(&mut build))?;
        Ok(Vec::new())
    })?;
    let start = ["-cp".into(), folder.clone().into(), "harness.resident.Resident".into()];
    let is_built = folder.join("harness/resident/Resident.class").exists();
    Ok(is_built.then(|| JVM_OPTIONS.into_iter().map(Into::into).chain(start).collect()))
}
