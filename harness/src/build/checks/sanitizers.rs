//! What makes C or C++ stop at an overflow or a stray index.

use super::artifact::Executable;
use super::gcc::Gcc;
use super::{cache, compiler};
use crate::task::{Limits, MIB};
use anyhow::Result;
use std::process::Command;
use std::time::Duration;

const WITH_RUNTIMES: &[&str] =
    &["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS", "-g"];
/// These need no library. A fault is an illegal instruction, with no report.
const TRAPS: &[&str] = &["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS"];
/// Every fault comes with its frames, also the library's failed checks, so that the user's line can be named.
const OPTIONS: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:print_legend=0:handle_abort=1"), ("UBSAN_OPTIONS", "print_stacktrace=1")];
/// A sanitized program starts fresh, and maps its shadow memory first.
const RUN_COST: Duration = Duration::from_millis(15);

/// Allows for shadow memory, a quarantine of freed blocks, and a check on every access. A checked build is held to no
/// limit of the problem's: its memory is bounded only to spare the machine.
pub fn with_allowance(executable: Executable, is_checked: bool) -> Executable {
    let on_trial = |own: Limits| Limits { memory: 3 * own.memory + 512 * MIB, time: 4 * own.time, ..own };
    let checked = |own: Limits| Limits {
        memory: 4 * own.memory + 2048 * MIB,
        time: 8 * own.time + Duration::from_secs(1),
        ..own
    };
    let allowance = if is_checked { checked } else { on_trial };
    Executable { environment: OPTIONS.into(), run_cost: RUN_COST, allowance: Some(allowance), ..executable }
}

/// Adds the best checks that work here. Gives a caveat if those are not all.
pub fn add_to(compiler: &mut Gcc) -> Result<Option<String>> {
    let flags = if have_runtimes(compiler)? { WITH_RUNTIMES } else { TRAPS };
    compiler.flags.extend(flags.iter().map(|&flag| flag.into()));
    let caveat =
        || format!("gets fewer checks, since the sanitizers' libraries of `{}` do not work here", compiler.name);
    Ok((flags == TRAPS).then(caveat))
}

fn have_runtimes(compiler: &Gcc) -> Result<bool> {
    let build = |folder: &std::path::Path| {
        let probe = folder.join(compiler.dialect.probe.0);
        std::fs::write(&probe, "int main(void) { return 0; }\n")?;
        let mut command = Command::new(compiler.name);
        command.arg(probe).args(&compiler.flags).args(WITH_RUNTIMES).arg("-o").arg(folder.join("probe"));
        compiler::compile(&mut command).map(|_| Vec::new())
    };
    // A no is not cached, since the libraries may be installed later.
    match cache::entry(compiler.key("sanitizers")?, &build) {
        Err(error) => compiler::succeeds(Err(error)),
        // They cannot start under `ulimit -v`, for one.
        Ok(folder) => {
            Ok(Command::new(folder.join("probe")).envs(OPTIONS).output().is_ok_and(|run| run.status.success()))
        }
    }
}
