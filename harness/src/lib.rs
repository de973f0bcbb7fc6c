//! A stress tester, minimizer and test set generator for programming contests.
//!
//! The interface is the `harness` command line; this library exports only its entry point.

mod assess;
mod build;
mod commands;
mod exec;
mod export;
mod load;
#[cfg(test)]
#[path = "../tests/cli/needs.rs"]
mod needs;
mod search;
mod system;
mod task;
#[cfg(test)]
mod tests;
mod view;

use std::process::ExitCode;

/// Runs the command line of this process. A binary must call it first thing: harness starts users' programs by
/// running its own executable again.
pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let helper = match arguments.get(1).and_then(|first| first.to_str()) {
        Some(exec::launcher::MARK) => Some(exec::launcher::main(&arguments[2..])),
        Some(system::guard::MARK) => Some(system::guard::main(&arguments[2..])),
        _ => None,
    };
    if let Some(ended) = helper {
        return if ended.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    system::ulimits::survive_large_writes();
    let for_git = arguments.iter().any(|argument| argument == "--git-bisect");
    let status = std::panic::catch_unwind(|| commands::dispatch(arguments)).unwrap_or(commands::Status::Fault);
    status.code(for_git).into()
}
