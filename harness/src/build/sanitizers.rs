//! What makes C, C++ or Rust stop at an overflow or a stray index.

use super::cache;
use super::compiler;
use super::native_compiler::Compiler;
use super::toolchain::Dialect;
use anyhow::Result;
use std::process::Command;

const WITH_RUNTIMES: &[&str] =
    &["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS", "-g"];
/// These need no library. A fault is an illegal instruction, with no report.
const TRAPS: &[&str] = &["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS"];
/// It also checks bitsets and iterators, but makes some searches linear. So no program on trial gets it.
pub const DEBUG_CONTAINERS: &str = "-D_GLIBCXX_DEBUG";
const RUST: &[&str] = &["-Cdebug-assertions", "-Coverflow-checks"];
/// Every fault comes with its frames, also the library's failed checks, so that the user's line can be named.
pub const OPTIONS: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:print_legend=0:handle_abort=1"), ("UBSAN_OPTIONS", "print_stacktrace=1")];

/// Adds the best checks that work here. Gives a caveat if those are not all.
pub fn add_to(compiler: &mut Compiler) -> Result<Option<String>> {
    let flags = match compiler.dialect {
        Dialect::Rust => RUST,
        _ if have_runtimes(compiler)? => WITH_RUNTIMES,
        _ => TRAPS,
    };
    compiler.flags.extend(flags.iter().map(|&flag| flag.into()));
    let caveat =
        || format!("gets fewer checks, since the sanitizers' libraries of `{}` do not work here", compiler.name);
    Ok((flags == TRAPS).then(caveat))
}

fn have_runtimes(compiler: &Compiler) -> Result<bool> {
    let build = |folder: &std::path::Path| {
        let probe = folder.join(if compiler.dialect == Dialect::C { "probe.c" } else { "probe.cpp" });
        std::fs::write(&probe, "int main(void) { return 0; }\n")?;
        let mut command = Command::new(compiler.name);
        command.arg(probe).args(&compiler.flags).args(WITH_RUNTIMES).arg("-o").arg(folder.join("probe"));
        compiler::compile(&mut command).map(|_| Vec::new())
    };
    // A no is not cached, since the libraries may be installed later.
    match cache::entry(compiler.key("sanitizers")?, build) {
        Err(error) => compiler::succeeds(Err(error)),
        // They cannot start under `ulimit -v`, for one.
        Ok(folder) => {
            Ok(Command::new(folder.join("probe")).envs(OPTIONS).output().is_ok_and(|run| run.status.success()))
        }
    }
}
