use super::exit::Status;
use super::options::{DEFAULT_SEED, Workers};
use super::print::print_bytes;
use crate::load::ProblemArgs;
use crate::search::learn::{Care, learn};
use anyhow::{Context, Result, ensure};
use generators::{Model, Seed};

/// Learn an input description from a generator's outputs, ready to edit and pass to --input
#[derive(clap::Args)]
#[command(after_help = "Example:\n  harness infer --gen gen.py > input.txt")]
pub struct InferArgs {
    /// Decides which of the generator's outputs are looked at
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    workers: Workers,
}

pub fn run(arguments: &InferArgs) -> Result<Status> {
    let (problem, toolchain) = arguments.problem.finish(arguments.problem.spec()?)?;
    ensure!(!problem.generators().is_empty(), "there is no generator to learn from; give --gen");
    let (mut pool, events) = arguments.workers.start(&toolchain);
    pool.build(problem.generators())?;
    let learnt = learn(&problem, &mut pool, Seed(arguments.seed), Care::Full, None)?;
    let inferred = learnt.inferred.context("no description fits the generator's outputs; write one for --input")?;
    events.end();
    let head =
        format!("# Inferred from {} outputs. Counts may fall to 1: check them against the statement.", learnt.samples);
    print_bytes(format!("{head}\n{}\n", inferred.model.summary()).as_bytes())?;
    Ok(Status::Fine)
}
