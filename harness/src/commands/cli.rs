//! The table of commands.

use super::console::to_the_console;
use super::exit::Status;
use super::last_call::LastCall;
use super::print::print_to_errors;
use super::{
    bisect, check, generate, harden, infer, judge, list, listen, manuals, new, replay, run, runs, solve, stress,
    testset, validate, watch,
};
use crate::build::precompile_postponed;
use crate::load::ProblemArgs;
use crate::load::beside::only_source;
use crate::system::interrupt;
use crate::task::Additions;
use crate::view::{FAINT, text};
use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;

const NO_LAST_CALL: &str = "no call was made in this folder yet; name a problem (maze, dogs, procesor or a folder), or \
    your programs, as in `harness stress a.cpp brute.py gen.py`";

/// Finds, minimizes and explains the inputs on which a contest solution fails, and makes strong test sets
#[derive(Parser)]
#[command(
    name = "harness",
    version,
    after_help = "\
Examples:
  harness test a.cpp
  harness stress a.cpp                      (with the statement beside it)
  harness stress a.cpp brute.py gen.py
  harness stress a.cpp brute.py --input 'N: 1..10^5; A[N]: -10^9..10^9'
  harness stress maze --solution a.cpp

PROG is a source file (C++, C, Rust, Python, Java, Kotlin, Go), an executable, or a quoted command line.

Exit codes: 0 nothing wrong; 1 a failure was found; 2 the call, an input or a trusted program is at fault;
3 inconclusive: the run could not have shown a failure; 125 the solution does not compile; 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Exit with 128 instead of 2 and 125 instead of 3, so that `git bisect run` blames no commit for them
    #[arg(long, global = true, help_heading = "In scripts")]
    git_bisect: bool,
}

#[derive(Subcommand)]
enum Command {
    Stress(stress::StressArgs),
    Replay(replay::ReplayArgs),
    Bisect(bisect::BisectArgs),
    Judge(judge::JudgeArgs),
    Run(run::RunArgs),
    Listen(listen::ListenArgs),
    Testset(testset::TestsetArgs),
    Harden(harden::HardenArgs),
    Gen(generate::GenerateArgs),
    Validate(validate::ValidateArgs),
    Solve(solve::SolveArgs),
    Infer(infer::InferArgs),
    List(list::ListArgs),
    New(new::NewArgs),
    #[command(hide = true)]
    Check(check::CheckArgs),
    #[command(hide = true)]
    Manuals(manuals::ManualsArgs),
    #[command(hide = true)]
    Runs(runs::RunsArgs),
}

pub fn dispatch(arguments: Vec<OsString>) -> Status {
    match parse(arguments) {
        Ok(Call::Watched(subject)) => Status::of(watch::run(&subject)),
        Ok(Call::Once(command)) => {
            let status = Status::of(run_command(*command));
            if !interrupt::happened() {
                let events = to_the_console();
                precompile_postponed(|| events.phase("precompiling bits/stdc++.h for later calls, once", None));
            }
            status
        }
        Err(error) => match error.downcast::<clap::Error>() {
            Ok(message) => {
                let _ = message.print();
                if message.use_stderr() { Status::Fault } else { Status::Fine }
            }
            Err(error) => Status::of(Err(error)),
        },
    }
}

enum Call {
    Once(Box<Command>),
    Watched(Box<watch::Subject>),
}

impl Command {
    /// Gives the flags of its problem, if it is to be watched.
    fn watched(&self) -> Option<&ProblemArgs> {
        match self {
            Command::Stress(it) if it.watch.watch => Some(&it.attempt.problem),
            Command::Replay(it) if it.watch.watch => Some(&it.attempt.problem),
            Command::Judge(it) if it.watch.watch => Some(&it.problem),
            _ => None,
        }
    }
}

/// Gives the call that a bare one stands for: the last `stress` or `replay`, or a `test` of the only source here.
fn completed(call: &LastCall, parsed: &Command, command: &clap::Command) -> Result<Option<LastCall>> {
    Ok(match parsed {
        _ if !call.is_bare() => None,
        Command::Stress(_) | Command::Replay(_) => {
            Some(LastCall::last()?.context(NO_LAST_CALL)?.changed_by(call.clone(), command))
        }
        Command::Judge(it) => {
            only_source(&*it.problem.toolchain(&Additions::default())?).map(|source| call.with_word(source))
        }
        _ => None,
    })
}

fn parse(arguments: Vec<OsString>) -> Result<Call> {
    let mut table = Cli::command();
    let matches = table.try_get_matches_from_mut(arguments)?;
    let mut parsed = Cli::from_arg_matches(&matches)?.command;
    let (name, matches) = matches.subcommand().context("there is no command")?;
    let command = table.find_subcommand(name).context("there is no such command")?;
    let mut call = LastCall::of(command, matches);
    if let Some(whole) = completed(&call, &parsed, command)? {
        call = whole;
        let words = call.words(command);
        print_to_errors(&format!("{FAINT}{}{FAINT:#}\n", text::command(&words)));
        parsed = Cli::try_parse_from(words)?.command;
    }
    if let Some(flags) = parsed.watched().cloned() {
        let words = call.without(&["watch"]).words(command);
        return Ok(Call::Watched(Box::new(watch::Subject { words, call, flags })));
    }
    if !call.is_bare()
        && matches!(parsed, Command::Stress(_) | Command::Replay(_) | Command::Bisect(_))
        && let Err(error) = call.keep()
    {
        to_the_console().warn(&format!("this call is not kept for a bare `stress` or `replay`: {error:#}"));
    }
    Ok(Call::Once(Box::new(parsed)))
}

fn run_command(command: Command) -> Result<Status> {
    match command {
        Command::Stress(arguments) => stress::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Bisect(arguments) => bisect::run(&arguments),
        Command::Judge(arguments) => judge::run(&arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Runs(arguments) => runs::run(arguments),
        Command::Listen(arguments) => listen::run(&arguments),
        Command::Testset(arguments) => testset::run(&arguments),
        Command::Harden(arguments) => harden::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Validate(arguments) => validate::run(arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Infer(arguments) => infer::run(arguments),
        Command::List(arguments) => list::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Manuals(arguments) => manuals::run(&arguments, Cli::command()),
    }
}
