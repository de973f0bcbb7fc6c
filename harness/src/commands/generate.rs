use super::exit::Status;
use super::options::{DEFAULT_SEED, Selection, one_worker};
use super::packages::warn_of_unread;
use super::print::print_bytes;
use crate::exec::Events;
use crate::load::ProblemArgs;
use crate::load::statement::Looking;
use crate::search::draw;
use crate::view::text::grouped;
use anyhow::{Context, Result};
use generators::{Case, Count, Seed, Size, Volume};

/// Print one input; the options are those that `stress` reports for a case
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  harness gen maze --seed 7 --size tiny
  harness gen procesor --family twisted-cycles --size max > big.in
  harness gen --input 'N: 1..100; tree(N)' --size small")]
pub struct GenerateArgs {
    /// Together with the case number, this decides the input
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Which case of that seed, counted from 0
    #[arg(long, value_name = "I", default_value_t = 0)]
    case: u64,
    /// Keep counts at about this or less, whatever the size
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_count: Option<u32>,
    /// Keep other values within about this of the simplest that their ranges allow
    #[arg(long, value_name = "V", value_parser = clap::value_parser!(u64).range(1..))]
    max_value: Option<u64>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(arguments: &GenerateArgs) -> Result<Status> {
    let (problem, toolchain) = arguments.problem.load(Looking::Yes)?;
    let (subtask, size) = (arguments.selection.subtask(&problem)?, arguments.selection.size);
    let problem = problem.within(subtask)?;
    let size = size.filter(|_| problem.generators().is_empty()).unwrap_or(Size::Tiny);
    let case = Case {
        family: arguments.selection.family(&problem)?,
        subtask,
        cap: arguments.max_count.map(|cap| cap as usize),
        magnitude: arguments.max_value.map(u128::from),
        ..Case::new(Seed(arguments.seed), size, arguments.case)
    };
    let mut pool = one_worker(&toolchain);
    warn_of_unread(&problem, pool.events());
    pool.build(problem.generator_of(&case))?;
    let drawn = draw::draw(&problem, problem.generator_of(&case), &mut pool.solo(), &case)?;
    let input = drawn
        .input
        .with_context(|| format!("the validator, or the subtask, refused all {} drawn inputs", drawn.tries))?;
    if let Some(model) = problem.model().filter(|_| case.size == Size::Max && case.cap.is_none()) {
        warn_if_short(&model.volumes(&input, subtask), pool.events());
    }
    print_bytes(&input)?;
    Ok(Status::Fine)
}

fn warn_if_short(volumes: &[Volume], events: &Events) {
    let shown = |count: &Count| {
        format!("{} = {} of {}", count.name, grouped(count.largest), grouped(count.bound.unwrap_or(count.largest)))
    };
    let short: Vec<String> = volumes.iter().filter(|it| it.is_short()).map(|it| shown(&it.count)).collect();
    if !short.is_empty() {
        events.warn(&format!(
            "this input has only {}; another --family may have more, or else draw with --gen",
            short.join(", ")
        ));
    }
}
