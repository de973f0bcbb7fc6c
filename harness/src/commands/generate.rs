use super::exit::Status;
use super::options::{DEFAULT_SEED, Selection, one_worker};
use super::print::print_bytes;
use crate::load::ProblemArgs;
use crate::search::draw;
use anyhow::{Context, Result};
use generators::{Case, Seed, Size};

/// Print one input; it is the one that `stress` draws with the same options
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  harness gen maze --seed 7 --size tiny
  harness gen procesor --family twisted-cycles --size max > big.in
  harness gen --input 'N: 1..100; tree(N)' --size small")]
pub struct Arguments {
    /// Together with the case number, this decides the input
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Which case of that seed, counted from 0
    #[arg(long, value_name = "I", default_value_t = 0)]
    case: u64,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (problem, toolchain) = arguments.problem.load()?;
    let Selection { subtask, size, .. } = arguments.selection;
    let size = size.filter(|_| problem.generators().is_empty()).unwrap_or(Size::Tiny);
    let case = Case {
        family: arguments.selection.family(&problem)?,
        subtask,
        ..Case::new(Seed(arguments.seed), size, arguments.case)
    };
    let drawn = draw::draw(&problem, problem.generator_of(&case), &mut one_worker(&toolchain).solo(), &case)?;
    let input = drawn
        .input
        .with_context(|| format!("the validator, or the subtask, refused all {} drawn inputs", drawn.tries))?;
    print_bytes(&input)?;
    Ok(Status::Fine)
}
