//! What makes C or C++ stop at an overflow or a stray index.

use crate::build::artifact::Executable;
use crate::build::gcc::Gcc;
use crate::build::{cache, compiler};
use crate::task::{Limits, MIB, Tracing};
use anyhow::Result;
use std::process::Command;
use std::time::Duration;

const WITH_RUNTIMES: &[&str] =
    &["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS", "-g"];
/// These need no library. A fault is an illegal instruction, with no report.
const TRAPS: &[&str] = &["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS"];
/// A solution's checked build stops only at what no right program does, and goes on after an overflow.
const FOR_SELF_CHECKS: &[&str] = &[
    "-fsanitize=address,bounds,return,signed-integer-overflow,shift-exponent,float-cast-overflow",
    "-fno-sanitize-recover=bounds",
];
const TRAPS_FOR_SELF_CHECKS: &[&str] = &["-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"];
/// GCC has these from version 12 on. It takes a variable that they fill for one that may have any value, unless the pass
/// that does so is off.
const FILLS: [&str; 2] = ["-ftrivial-auto-var-init=pattern", "-ftrivial-auto-var-init=zero"];
const KEEPING_THE_FILL: &str = "-fno-tree-fre";
/// Every fault comes with its frames, also the library's failed checks, so that the user's line can be named.
const OPTIONS: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:print_legend=0:handle_abort=1"), ("UBSAN_OPTIONS", "print_stacktrace=1")];
/// Here overflows get no frames, since a hash has one in every run. New memory is filled, however large.
const OPTIONS_OF_SELF_CHECKS: [(&str, &str); 1] = [(
    "ASAN_OPTIONS",
    "detect_leaks=0:print_legend=0:handle_abort=1:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
     max_malloc_fill_size=67108864",
)];
/// glibc fills what `malloc` gives with this byte's complement, unless it comes from a thread's cache.
pub const FILLED_HEAP: [(&str, &str); 1] = [("GLIBC_TUNABLES", "glibc.malloc.perturb=65:glibc.malloc.tcache_count=0")];
/// A sanitized program starts fresh, and maps its shadow memory first.
const RUN_COST: Duration = Duration::from_millis(15);

/// Allows for shadow memory, a quarantine of freed blocks, and a check on every access. A checked build is held to no
/// limit of the problem's: its memory is bounded only to spare the machine.
pub fn with_allowance(executable: Executable, tracing: Option<Tracing>) -> Executable {
    let on_trial = |own: Limits| Limits { memory: 3 * own.memory + 512 * MIB, time: 4 * own.time, ..own };
    let checked = |own: Limits| Limits {
        memory: 4 * own.memory + 2048 * MIB,
        time: 8 * own.time + Duration::from_secs(1),
        ..own
    };
    let self_checked = |own: Limits| Limits { memory: 4 * own.memory + 2048 * MIB, ..own };
    let (allowance, options): (fn(Limits) -> Limits, &[_]) = match tracing {
        Some(Tracing::SelfChecks) => (self_checked, &OPTIONS_OF_SELF_CHECKS),
        Some(Tracing::Checks) => (checked, &OPTIONS),
        _ => (on_trial, &OPTIONS),
    };
    Executable { environment: options.into(), run_cost: RUN_COST, allowance: Some(allowance), ..executable }
}

/// Adds the best checks that work here, and says whether those are all.
pub fn add_to(compiler: &mut Gcc) -> Result<bool> {
    let has_all = works(compiler, WITH_RUNTIMES)?;
    compiler.add_flags(if has_all { WITH_RUNTIMES } else { TRAPS });
    Ok(has_all)
}

/// Does the same for a solution's checked build.
pub fn add_self_checks_to(compiler: &mut Gcc, source: &str) -> Result<bool> {
    let has_all = works(compiler, WITH_RUNTIMES)?;
    compiler.add_flags(&filling(compiler, false)?);
    compiler.add_flags(if has_all { FOR_SELF_CHECKS } else { TRAPS_FOR_SELF_CHECKS });
    compiler.add_flags(&["-D_GLIBCXX_ASSERTIONS"]);
    // The debug mode goes through a whole policy-based tree at each step.
    if !compiler.dialect.checks.is_empty() && !source.contains("pb_ds") {
        let headers = cache::keep_files(&[("debug/debug.h".into(), include_str!("debug.h").into())])?;
        compiler.add_flags(compiler.dialect.checks);
        compiler.flags.push(format!("-isystem{}", headers.display()));
    }
    Ok(has_all)
}

/// Gives the flags that fill unset variables at `-Og`, as far as the compiler has them.
pub fn filling(compiler: &Gcc, with_zeros: bool) -> Result<Vec<&'static str>> {
    let mut flags = Vec::new();
    for (flag, probed) in [(FILLS[usize::from(with_zeros)], FILLS[0]), (KEEPING_THE_FILL, KEEPING_THE_FILL)] {
        flags.extend(works(compiler, &[probed])?.then_some(flag));
    }
    Ok(flags)
}

/// Says whether an empty program is built with these flags, and runs.
fn works(compiler: &Gcc, flags: &[&str]) -> Result<bool> {
    let build = |folder: &std::path::Path| {
        let probe = folder.join(compiler.dialect.probe.0);
        std::fs::write(&probe, "int main(void) { return 0; }\n")?;
        let mut command = Command::new(compiler.name);
        command.arg(probe).args(&compiler.flags).args(flags).arg("-o").arg(folder.join("probe"));
        compiler::compile(&mut command).map(|_| Vec::new())
    };
    // A no is not cached, since the libraries may be installed later.
    match cache::entry(compiler.key("sanitizers")?.bytes(flags.concat().as_bytes()), &build) {
        Err(error) => compiler::succeeds(Err(error)),
        // They cannot start under `ulimit -v`, for one.
        Ok(folder) => {
            Ok(Command::new(folder.join("probe")).envs(OPTIONS).output().is_ok_and(|run| run.status.success()))
        }
    }
}
