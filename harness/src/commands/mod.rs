//! The command line: a file for each command, and here the flags that several share.

mod bisect;
mod check;
mod generate;
mod infer;
mod judge;
mod list;
mod manuals;
mod new;
mod replay;
mod session;
mod solve;
mod stress;
mod testset;
mod validate;

use crate::engine::Crew;
use crate::exit::Status;
use crate::program::Mode;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use generators::Size;
use std::ffi::OsString;

/// The seed of `gen`, `infer`, `testset` and `judge` when none is given.
const DEFAULT_SEED: u64 = 1;

/// Finds, minimizes and explains the inputs on which a contest solution fails, and makes strong test sets
#[derive(Parser)]
#[command(
    name = "harness",
    version,
    after_help = "\
Examples:
  harness stress maze --solution a.cpp
  harness stress --input 'N: 1..10^5; A[N]: -10^9..10^9' --solution fast.cpp --brute slow.py
  harness stress --gen gen.py --solution fast.cpp --brute slow.py

PROG is a source file (C++, C, Rust, Python, Java), an executable, or a quoted command line.

Exit codes: 0 nothing wrong; 1 a failure was found; 2 the call, an input or a trusted program is at fault;
125 the solution does not compile; 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Exit with 128 instead of 2, so that `git bisect run` aborts and blames no commit
    #[arg(long, global = true, display_order = 100)]
    git_bisect: bool,
}

#[derive(Subcommand)]
enum Command {
    Stress(stress::Arguments),
    Replay(replay::Arguments),
    Bisect(bisect::Arguments),
    Judge(judge::Arguments),
    Testset(testset::Arguments),
    Gen(generate::Arguments),
    Validate(validate::Arguments),
    Solve(solve::Arguments),
    Infer(infer::Arguments),
    List(list::Arguments),
    New(new::Arguments),
    #[command(hide = true)]
    Check(check::Arguments),
    #[command(hide = true)]
    Manuals(manuals::Arguments),
}

#[derive(Args)]
struct Workers {
    /// How many programs run at once [default: one for each core]
    #[arg(long, short, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Running programs")]
    jobs: Option<u16>,
    /// Start every run as a new process, not from a fork server
    #[arg(long, help_heading = "Running programs")]
    fresh: bool,
}

impl Workers {
    /// From here on there are processes and files to clean up after Ctrl-C.
    fn crew(&self) -> Crew {
        crate::system::interrupt::catch();
        let cores = || std::thread::available_parallelism().map_or(1, Into::into);
        Crew::new(self.jobs.map_or_else(cores, Into::into), if self.fresh { Mode::Fresh } else { Mode::Forked })
    }
}

/// Narrows what is drawn.
#[derive(Args)]
struct Selection {
    /// Draw from this family only; `harness list PROBLEM` names them
    #[arg(long, value_name = "F")]
    family: Option<String>,
    /// Draw within this subtask, counted from 1
    #[arg(long, value_name = "K")]
    subtask: Option<usize>,
    /// tiny is about ten elements, large goes up to the bounds, and min and max are at them
    #[arg(long, value_parser = PossibleValuesParser::new(Size::ALL.map(Size::name)).try_map(|name| name.parse::<Size>()))]
    size: Option<Size>,
}

impl Selection {
    fn family(&self, problem: &crate::problem::Problem) -> anyhow::Result<Option<usize>> {
        problem.check_subtask(self.subtask)?;
        anyhow::ensure!(!problem.families().is_empty(), "nothing can draw inputs; give --input or --gen");
        self.family.as_ref().map(|name| problem.family(name, self.subtask)).transpose()
    }
}

pub fn run(arguments: Vec<OsString>) -> Status {
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(message) => {
            let _ = message.print();
            return if message.use_stderr() { Status::Fault } else { Status::Fine };
        }
    };
    Status::of(match command {
        Command::Stress(arguments) => stress::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Bisect(arguments) => bisect::run(&arguments),
        Command::Judge(arguments) => judge::run(&arguments),
        Command::Testset(arguments) => testset::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Validate(arguments) => validate::run(arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Infer(arguments) => infer::run(&arguments),
        Command::List(arguments) => list::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Manuals(arguments) => manuals::run(&arguments),
    })
}
