//! The command line: a file for each command. Only these print, save to the corpus or write a report.

mod attempt;
mod bisect;
mod check;
mod checks;
mod cli;
mod console;
mod contest;
mod exit;
mod explain;
mod generate;
mod harden;
mod infer;
mod judge;
mod last_call;
mod list;
mod listed;
mod listen;
mod manuals;
mod new;
mod options;
mod packages;
mod print;
mod replay;
mod run;
mod runs;
mod save;
mod solve;
mod stress;
mod testset;
mod validate;
mod watch;

pub use exit::Status;

pub use cli::dispatch;
