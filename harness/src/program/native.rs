//! Builds C, C++ and Rust, with the fork server linked in.

use super::cache::{self, Key};
use super::config::{Language, Toolchain};
use super::{Allowance, DoesNotCompile, Executable};
use crate::system::files;
use anyhow::{Context, Result, anyhow};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FORK_SERVER: &str = include_str!("fork_server.c");
const RUNS_PER_SERVER: u32 = 256;
const SANITIZERS: [&str; 4] =
    ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS", "-g"];

/// Programs that use a thread, which an old static C library breaks.
const CPP_PROBE: &str = "#include <thread>\nint main() { std::thread([] {}).join(); }\n";
const C_PROBE: &str = "int main(void) { return 0; }\n";

pub fn build(source: &Path, language: &Language, sanitize: bool) -> Result<Executable> {
    let is_rust = language.name == "rust";
    let mut flags = language.flags.clone();
    if sanitize {
        let checks = if is_rust { &["-Cdebug-assertions", "-Coverflow-checks"][..] } else { &SANITIZERS };
        flags.extend(checks.iter().map(|&flag| flag.into()));
    }
    let sanitized = flags.iter().any(|flag| flag.starts_with("-fsanitize"));
    let support = support(language, &flags, cfg!(target_os = "linux") && !sanitized)?;
    let server = Some(support.join("server.o")).filter(|object| object.exists());
    let linking = Linking { object: server.as_deref(), is_static: support.join("static").exists() };
    let program = compile(source, language, &flags, linking)?;
    Ok(Executable {
        server: server.map(|_| (vec![program.clone().into()], RUNS_PER_SERVER)),
        command: vec![program.into()],
        environment: if sanitized { vec![("ASAN_OPTIONS", "detect_leaks=0:print_legend=0")] } else { Vec::new() },
        run_cost: if sanitized { 15_000 } else { 1_000 },
        allowance: if sanitized { Allowance::Sanitizers } else { Allowance::None },
    })
}

/// A static binary of a C, C++ or Rust source with some C linked in, for a judge to run.
pub fn static_build(source: &Path, extra: &str, toolchain: &Toolchain) -> Result<Vec<u8>> {
    let language =
        toolchain.language_of(source).filter(|language| ["c", "cpp", "rust"].contains(&language.name.as_str()));
    let language = language.context("only C, C++ and Rust can be built into a static binary")?;
    let object = cache::entry(Key::new("object").tool("cc")?.bytes(extra.as_bytes()), |folder| {
        fs::write(folder.join("extra.c"), extra)?;
        cache::compile(Command::new("cc").args(["-O2", "-c", "extra.c"]).current_dir(folder)).map(|_| Vec::new())
    })?;
    files::read(&compile(
        source,
        language,
        &language.flags,
        Linking { object: Some(&object.join("extra.o")), is_static: true },
    )?)
}

#[derive(Clone, Copy, Debug)]
struct Linking<'a> {
    object: Option<&'a Path>,
    is_static: bool,
}

fn compiler_key(kind: &str, language: &Language, flags: &[String]) -> Result<Key> {
    let key = Key::new(kind).tool(&language.compiler)?.bytes(language.name.as_bytes()).words(flags);
    // rustup's `rustc` stays the same file when the toolchain behind it changes.
    let version = || Ok::<_, anyhow::Error>(Command::new(&language.compiler).arg("--version").output()?.stdout);
    Ok(if language.name == "rust" { key.bytes(&version()?) } else { key })
}

/// A folder with `server.o` if the fork server can be built, and `static` if static linking works, which makes
/// a fork twice as fast. It also proves the compiler and flags, so that their faults are not the solution's.
fn support(language: &Language, flags: &[String], serves: bool) -> Result<PathBuf> {
    cache::entry(compiler_key("support", language, flags)?.bytes(FORK_SERVER.as_bytes()), |folder| {
        let (probe, text, server_compiler, server) = match language.name.as_str() {
            "rust" => ("probe.rs", "fn main() {}\n", "cc", "server.c"),
            "c" => ("probe.c", C_PROBE, language.compiler.as_str(), "server.c"),
            _ => ("probe.cpp", CPP_PROBE, language.compiler.as_str(), "server.cpp"),
        };
        fs::write(folder.join(probe), text)?;
        fs::write(folder.join(server), FORK_SERVER)?;
        let link = |is_static| {
            cache::compile(&mut command(
                &folder.join(probe),
                language,
                flags,
                Linking { object: None, is_static },
                folder,
            ))
        };
        let is_static = serves
            && link(true).is_ok()
            && Command::new(folder.join("program")).output().is_ok_and(|run| run.status.success());
        crate::system::interrupt::check()?;
        if is_static {
            fs::write(folder.join("static"), "")?;
        } else {
            link(false).map_err(|error| {
                anyhow!("`{}` cannot build an empty program with its flags: {error}", language.compiler)
            })?;
        }
        if serves {
            let mut build = Command::new(server_compiler);
            build.args(["-O2", "-fPIC", "-c", "-o"]).args([folder.join("server.o"), folder.join(server)]);
            let _ = cache::compile(build.args(is_static.then_some("-DHARNESS_STATIC")));
        }
        crate::system::interrupt::check()?;
        fs::remove_file(folder.join("program"))?;
        Ok(Vec::new())
    })
}

fn command(source: &Path, language: &Language, flags: &[String], linking: Linking, folder: &Path) -> Command {
    // A name that starts with a dash must not be taken for a flag.
    let source = if source.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(source)
    } else {
        source.into()
    };
    let mut command = Command::new(&language.compiler);
    command.arg(source).arg("-o").arg(folder.join("program"));
    if language.name == "rust" {
        let link_argument = |object: &Path| {
            [Path::new("-Clink-arg="), object].map(Path::as_os_str).join("".as_ref() as &std::ffi::OsStr)
        };
        command.args(["--crate-name=program", "--emit=link,dep-info"]).args(linking.object.map(link_argument));
        command.args(linking.is_static.then_some("-Ctarget-feature=+crt-static")).args(flags);
    } else {
        command.args(linking.object).args(["-MD", "-MF"]).arg(folder.join("program.d"));
        command.args(flags).args(["-pthread", "-lm"]).args(linking.is_static.then_some("-static"));
    }
    command
}

fn compile(source: &Path, language: &Language, flags: &[String], linking: Linking) -> Result<PathBuf> {
    let key = compiler_key("native", language, flags)?.bytes(format!("{linking:?}").as_bytes()).source(source)?;
    let folder = cache::entry(key, |folder| {
        let mut command = command(source, language, flags, linking, folder);
        if language.name == "cpp"
            && starts_with_everything(&files::read_text(source)?)
            && let Some(headers) = precompiled(language, flags)?
        {
            command.arg("-I").arg(headers);
        }
        cache::compile(&mut command)?;
        included(&fs::read_to_string(folder.join("program.d")).unwrap_or_default())
    })?;
    Ok(folder.join("program"))
}

/// Whether the first include is `bits/stdc++.h`; after another, a precompiled header cannot be used.
fn starts_with_everything(source: &str) -> bool {
    let mut includes =
        source.lines().map(str::trim_start).filter(|line| line.starts_with('#') && line.contains("include"));
    includes.next().is_some_and(|line| line.contains("bits/stdc++.h"))
}

/// A folder in which GCC finds `bits/stdc++.h` precompiled. GCC passes over one that does not fit.
fn precompiled(language: &Language, flags: &[String]) -> Result<Option<PathBuf>> {
    let folder = cache::entry(compiler_key("header", language, flags)?, |folder| {
        fs::create_dir(folder.join("bits"))?;
        fs::write(folder.join("bits/stdc++.h"), "#include_next <bits/stdc++.h>\n")?;
        fs::write(folder.join("all.h"), "#include <bits/stdc++.h>\n")?;
        let mut command = Command::new(&language.compiler);
        command
            .args(flags)
            .args(["-pthread", "-x", "c++-header"])
            .arg(folder.join("all.h"))
            .arg("-o")
            .arg(folder.join("bits/stdc++.h.gch"));
        match cache::compile(&mut command) {
            Err(error) if !error.is::<DoesNotCompile>() => Err(error),
            _ => Ok(Vec::new()),
        }
    })?;
    Ok(folder.join("bits/stdc++.h.gch").exists().then_some(folder))
}

/// The files in the first rule of a Makefile that a compiler wrote.
fn included(rules: &str) -> Result<Vec<PathBuf>> {
    let rules = rules.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let files = rules.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, files)| files);
    let paths = files.split(' ').filter(|file| !file.is_empty() && !file.ends_with(".gch"));
    paths.map(|file| Ok(std::path::absolute(file.replace('\0', " "))?)).collect()
}
