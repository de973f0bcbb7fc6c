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
    if arguments.get(1).is_some_and(|first| first == exec::launcher::MARK) {
        return if exec::launcher::main(&arguments[2..]).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    let for_git = arguments.iter().any(|argument| argument == "--git-bisect");
    let status = std::panic::catch_unwind(|| commands::run(arguments)).unwrap_or(commands::Status::Fault);
    status.code(for_git).into()
}
