//! The calls of a C, C++ or Rust compiler, and what is built once for all of its sources.

use super::cache::{self, Key};
use super::servers::NativeServer;
use super::toolchain::{Dialect, Language};
use super::{compiler, headers};
use crate::system::files;
use crate::task::Additions;
use anyhow::{Result, anyhow};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// It uses a thread where the standard has them, which an old static C library breaks.
const CPP_PROBE: &str = "#if __cplusplus < 201103L\nint main() {}\n#else\n\
    #include <thread>\nint main() { std::thread([] {}).join(); }\n#endif\n";
const C_PROBE: &str = "int main(void) { return 0; }\n";
const RUST_PROBE: &str = "fn main() {}\n";

/// A compiler with all its flags.
#[derive(Clone)]
pub struct Compiler<'a> {
    pub name: &'a str,
    pub dialect: Dialect,
    pub flags: Vec<String>,
    /// For the user's source alone, so that what is built once for all sources need not be built again.
    pub additions: Vec<String>,
    pub companions: &'a [PathBuf],
}

#[derive(Clone, Copy, Debug)]
pub struct Linking<'a> {
    pub object: Option<&'a Path>,
    pub is_static: bool,
}

fn files_read(rules: &Path) -> Result<Vec<PathBuf>> {
    headers::read_by_compiler(&String::from_utf8_lossy(&fs::read(rules).unwrap_or_default()))
}

fn as_an_argument(source: &Path) -> PathBuf {
    let looks_like_a_flag = source.as_os_str().as_encoded_bytes().starts_with(b"-");
    if looks_like_a_flag { Path::new(".").join(source) } else { source.into() }
}

fn link_argument(object: &Path) -> OsString {
    OsString::from_iter(["-Clink-arg=".as_ref(), object.as_os_str()])
}

fn added_flags(Additions { defines, includes, .. }: &Additions, dialect: Dialect) -> Vec<String> {
    let define = |define: &String| match (dialect, define.split_once('=')) {
        (Dialect::Rust, Some((name, value))) => format!("--cfg={name}={value:?}"),
        (Dialect::Rust, None) => format!("--cfg={define}"),
        (Dialect::C | Dialect::Cpp, _) => format!("-D{define}"),
    };
    let includes = includes.iter().filter(|_| dialect != Dialect::Rust).map(|folder| format!("-I{}", folder.display()));
    defines.iter().map(define).chain(includes).collect()
}

impl<'a> Compiler<'a> {
    pub fn new(language: &'a Language, dialect: Dialect, additions: &Additions) -> Compiler<'a> {
        // First, so that a `-UONLINE_JUDGE` among the user's flags has the last word.
        let define = (dialect != Dialect::Rust).then(|| "-DONLINE_JUDGE".to_string());
        Compiler {
            name: &language.compiler,
            dialect,
            flags: define.into_iter().chain(language.flags.clone()).collect(),
            additions: added_flags(additions, dialect),
            companions: &[],
        }
    }

    pub fn key(&self, kind: &str) -> Result<Key> {
        let key = Key::new(kind).tool(self.name)?.bytes(format!("{:?}", self.dialect).as_bytes()).words(&self.flags);
        if self.dialect != Dialect::Rust {
            return Ok(key);
        }
        // rustup's `rustc` stays the same file when the toolchain behind it changes.
        Ok(key.bytes(&Command::new(self.name).arg("--version").output()?.stdout))
    }

    /// A folder with the server's object if that can be built, and `static` if static linking works, which makes
    /// a fork twice as fast. It also proves the compiler and flags, so that their faults are not the solution's.
    pub fn support(&self, serves: bool) -> Result<PathBuf> {
        cache::entry(NativeServer::added_to(self.key("support")?), |folder| {
            let (probe, text, server_compiler) = match self.dialect {
                Dialect::Rust => ("probe.rs", RUST_PROBE, "cc"),
                Dialect::C => ("probe.c", C_PROBE, self.name),
                Dialect::Cpp => ("probe.cpp", CPP_PROBE, self.name),
            };
            let (probe, program) = (folder.join(probe), folder.join("program"));
            fs::write(&probe, text)?;
            let link =
                |is_static| compiler::compile(&mut self.command(&probe, Linking { object: None, is_static }, folder));
            let runs = || Command::new(&program).output().is_ok_and(|run| run.status.success());
            let is_static = serves && compiler::succeeds(link(true))? && runs();
            if is_static {
                fs::write(folder.join("static"), "")?;
            } else {
                link(false).map_err(|error| {
                    anyhow!("`{}` cannot build an empty program with its flags: {error}", self.name)
                })?;
            }
            if serves {
                NativeServer::build(folder, server_compiler, self.dialect, is_static)?;
            }
            fs::remove_file(program)?;
            Ok(Vec::new())
        })
    }

    fn command(&self, source: &Path, linking: Linking, folder: &Path) -> Command {
        let mut command = Command::new(self.name);
        command.arg(as_an_argument(source));
        command.arg("-o").arg(folder.join("program"));
        if self.dialect == Dialect::Rust {
            command.args(["--crate-name=program", "--emit=link,dep-info"]).args(linking.object.map(link_argument));
            command.args(linking.is_static.then_some("-Ctarget-feature=+crt-static")).args(&self.flags);
        } else {
            command.args(linking.object).args(["-MD", "-MF"]).arg(folder.join("program.d"));
            command.args(&self.flags).args(["-pthread", "-lm"]).args(linking.is_static.then_some("-static"));
        }
        command
    }

    /// The edition is the project's.
    pub fn flags_under_cargo(&self, linking: Linking) -> Vec<OsString> {
        let flags =
            self.flags.iter().chain(&self.additions).filter(|flag| *flag != "-O" && !flag.starts_with("--edition="));
        flags.map(Into::into).chain(linking.object.map(link_argument)).collect()
    }

    pub fn compile(&self, source: &Path, linking: Linking) -> Result<PathBuf> {
        let key = self
            .key("native")?
            .words(&self.additions)
            .bytes(format!("{linking:?}").as_bytes())
            .environment(&headers::VARIABLES)?
            .source(source)?;
        let key = self.companions.iter().try_fold(key, |key, path| key.source(path))?;
        let folder = cache::entry(key, |folder| {
            let mut command = self.command(source, linking, folder);
            let mut read = vec![std::path::absolute(source)?];
            for (companion, number) in self.companions.iter().zip(1..) {
                let object = folder.join(format!("companion-{number}.o"));
                read.extend(self.compile_apart(companion, &object)?);
                command.arg(object);
            }
            command.args(&self.additions);
            let has_a_forced_header = self.additions.iter().any(|flag| flag == "-include");
            if self.dialect == Dialect::Cpp
                && !has_a_forced_header
                && starts_with_everything(&files::read_text(source)?)
                && let Some(precompiled) = self.precompiled().ok().flatten()
            {
                command.arg("-I").arg(precompiled);
            }
            compiler::compile(&mut command)?;
            read.extend(files_read(&folder.join("program.d"))?);
            Ok(headers::with_other_places(read, &self.search_path()?))
        })?;
        Ok(folder.join("program"))
    }

    /// Of C or C++. It builds nothing, not even what all sources share.
    pub fn check_syntax(&self, source: &Path) -> Result<()> {
        let mut command = Command::new(self.name);
        command.arg(as_an_argument(source)).args(self.companions).args(["-fsyntax-only", "-pthread"]);
        compiler::compile(command.args(&self.flags).args(&self.additions)).map(drop)
    }

    /// Gives the files that it read: of several sources in one call, a compiler reports only those of the last.
    fn compile_apart(&self, source: &Path, object: &Path) -> Result<Vec<PathBuf>> {
        let (mut command, rules) = (Command::new(self.name), object.with_extension("d"));
        command.arg("-c").arg(std::path::absolute(source)?).arg("-o").arg(object).args(["-MD", "-MF"]).arg(&rules);
        compiler::compile(command.args(&self.flags).arg("-pthread").args(&self.additions))?;
        files_read(&rules)
    }

    pub fn search_path(&self) -> Result<Vec<PathBuf>> {
        let language = match self.dialect {
            Dialect::C => "c",
            Dialect::Cpp => "c++",
            Dialect::Rust => return Ok(Vec::new()),
        };
        headers::search_path(Command::new(self.name).args(&self.flags).args(&self.additions).args(["-x", language]))
    }

    /// A folder in which GCC finds `bits/stdc++.h` precompiled. GCC passes over one that does not fit.
    fn precompiled(&self) -> Result<Option<PathBuf>> {
        let folder = cache::entry(
            self.key("header")?
                .words(&self.search_path()?.iter().map(|folder| folder.display().to_string()).collect::<Vec<_>>()),
            |folder| {
                fs::create_dir(folder.join("bits"))?;
                fs::write(folder.join("bits/stdc++.h"), "#include_next <bits/stdc++.h>\n")?;
                fs::write(folder.join("all.h"), "#include <bits/stdc++.h>\n")?;
                let mut command = Command::new(self.name);
                command.args(&self.flags).args(["-pthread", "-x", "c++-header"]).arg(folder.join("all.h"));
                compiler::succeeds(compiler::compile(command.arg("-o").arg(folder.join("bits/stdc++.h.gch"))))?;
                Ok(Vec::new())
            },
        )?;
        Ok(folder.join("bits/stdc++.h.gch").exists().then_some(folder))
    }
}

/// Whether the first include is `bits/stdc++.h`; after another, a precompiled header cannot be used.
fn starts_with_everything(source: &str) -> bool {
    let mut includes =
        source.lines().map(str::trim_start).filter(|line| line.starts_with('#') && line.contains("include"));
    includes.next().is_some_and(|line| line.contains("bits/stdc++.h"))
}
