//! The residents and fork servers. Their sources lie beside this file, and are built with the user's own compilers.

use super::cache::{self, Key};
use super::compiler::{self, find_tool};
use crate::system::platform::platform;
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
    "resident/run_up.h",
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
/// thrown away after each run, so only the quick compiler pays. A static array outlives its run until its class is
/// unloaded, and would be copied twice on its way to the old generation.
const JVM_OPTIONS: [&str; 7] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-XX:TieredStopAtLevel=1",
    "-XX:PretenureSizeThreshold=256k",
    "-XX:-OmitStackTraceInFastThrow",
];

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
        key.shims(NATIVE).bytes(platform().abilities().define_for_shims().as_bytes())
    }

    /// Leaves the folder without a server if none can be built. `compiler` is a command with its flags.
    pub fn build(folder: &Path, compiler: &[&str], is_static: bool) -> Result<()> {
        cache::write_all(folder, NATIVE)?;
        let build = |object: &str| {
            let mut build = Command::new(find_tool(compiler[0])?);
            build
                .current_dir(folder)
                .args(FREESTANDING)
                .args(&compiler[1..])
                .arg(platform().abilities().define_for_shims());
            build.args(is_static.then_some("-DHARNESS_STATIC"));
            build.args((object == WITH_RESIDENT).then_some("-DHARNESS_RESIDENT"));
            compiler::succeeds(compiler::compile(build.args(["-c", "native_server.c", "-o", object])))
        };
        if find_tool(compiler[0]).is_ok() && !(platform().abilities().has_native_residents && build(WITH_RESIDENT)?) {
            build(FORKS_ONLY)?;
        }
        Ok(())
    }

    pub fn found_in(folder: &Path) -> Option<NativeServer> {
        let name = [WITH_RESIDENT, FORKS_ONLY].into_iter().find(|name| folder.join(name).exists())?;
        Some(NativeServer { object: folder.join(name), has_resident: name == WITH_RESIDENT })
    }
}

/// All programs of a runtime share such a resident. It is built when one first starts, so that no first case waits.
pub struct SharedResident {
    key: Key,
    sources: &'static [(&'static str, &'static str)],
    /// This command compiles the sources in their folder, and leaves that file.
    compile: Vec<OsString>,
    product: &'static str,
}

impl SharedResident {
    /// Gives the one that an interpreter can load as a library, if there is a C compiler to build it.
    pub fn library() -> Result<Option<SharedResident>> {
        if !platform().abilities().has_native_residents || find_tool("cc").is_err() {
            return Ok(None);
        }
        let words = ["-DHARNESS_LIBRARY", "-shared", "-nostdlib", "-Wl,-z,defs", "resident/resident.c", "-o", LIBRARY];
        let compile = ["cc"].into_iter().chain(FREESTANDING).chain(words).map(Into::into).collect();
        let key = Key::new("resident").tool("cc")?.shims(NATIVE);
        Ok(Some(SharedResident { key, sources: NATIVE, compile, product: LIBRARY }))
    }

    /// Gives the one of `java`, if a compiler lies beside that.
    pub fn of_the_jvm(java: &Path) -> Result<Option<SharedResident>> {
        let javac = java.canonicalize()?.with_file_name("javac");
        if !platform().abilities().has_jvm_residents || !javac.is_file() {
            return Ok(None);
        }
        let key = Key::new("resident").tool(&javac.to_string_lossy())?.shims(JVM);
        let words = ["-d", "."].into_iter().chain(JVM.iter().map(|&(name, _)| name)).map(Into::into);
        let compile = [javac.into()].into_iter().chain(words).collect();
        Ok(Some(SharedResident { key, sources: JVM, compile, product: "harness/resident/Resident.class" }))
    }

    /// Gives the file that it will be.
    pub(super) fn path(&self) -> Result<PathBuf> {
        Ok(cache::folder_of(self.key.clone())?.join(self.product))
    }

    /// Gives the words that make `java` start it.
    pub(super) fn java_words(&self) -> Result<Vec<OsString>> {
        let start = ["-cp".into(), cache::folder_of(self.key.clone())?.into(), "harness.resident.Resident".into()];
        Ok(JVM_OPTIONS.into_iter().map(Into::into).chain(start).collect())
    }

    /// Builds it unless that has been done, and says whether it compiles here.
    pub fn build(&self) -> Result<bool> {
        let folder = cache::entry(self.key.clone(), &|folder| {
            cache::write_all(folder, self.sources)?;
            let mut build = Command::new(&self.compile[0]);
            compiler::succeeds(compiler::compile(build.args(&self.compile[1..]).current_dir(folder)))?;
            Ok(Vec::new())
        })?;
        Ok(folder.join(self.product).exists())
    }
}
