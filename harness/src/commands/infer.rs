use super::exit::Status;
use super::options::{DEFAULT_SEED, Workers};
use super::print::{print_bytes, print_json};
use crate::load::ProblemArgs;
use crate::search::learn::{Care, learn};
use crate::view::statement;
use anyhow::{Context, Result};
use generators::{Model, Seed};
use std::path::Path;

/// Read an input description from a statement, or learn one from a generator's outputs, ready to edit and pass to --input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  harness infer --statement a.html > input.txt\n  harness infer --gen gen.py > input.txt"
)]
pub struct InferArgs {
    /// Decides which of the generator's outputs are looked at
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Print all that was read in the statement as one JSON object
    #[arg(long, conflicts_with_all = ["generator", "input"])]
    json: bool,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    workers: Workers,
}

pub fn run(mut arguments: InferArgs) -> Result<Status> {
    // A file that is no problem is the statement.
    if let Some(file) =
        arguments.problem.problem.take_if(|word| Path::new(word).is_file() && !ProblemArgs::names_a_problem(word))
    {
        arguments.problem.statement.get_or_insert(file.into());
    }
    let spec = ProblemArgs { statement: None, ..arguments.problem.clone() }.spec()?;
    if arguments.problem.statement.is_some() || spec.generators.is_empty() || arguments.json {
        let found = arguments
            .problem
            .statement(&spec)
            .context("there is no generator to learn from, nor a statement; give --gen or --statement")??;
        if arguments.json {
            print_json(&statement::json(&found))
        } else {
            print_bytes(statement::description(&found).as_bytes())
        }?;
        return Ok(if found.reading.unread.is_empty() { Status::Fine } else { Status::Inconclusive });
    }
    let (problem, toolchain) = arguments.problem.finish(spec)?;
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
