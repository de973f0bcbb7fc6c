use super::exit::Status;
use super::options::one_worker;
use super::print::print_bytes;
use crate::assess::Reference;
use crate::exec::Patience;
use crate::load::ProblemArgs;
use crate::load::statement::Looking;
use crate::system::files;
use crate::task::{Program, Role};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// Print the answer to an input
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  harness solve maze a.in\n  harness gen dogs | harness solve dogs --brute")]
pub struct SolveArgs {
    /// maze, dogs, procesor, or a folder with problem.toml
    problem: String,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Answer by the brute, not the fast solver
    #[arg(long)]
    brute: bool,
}

pub fn run(arguments: &SolveArgs) -> Result<Status> {
    let (problem, toolchain) = ProblemArgs::named(&arguments.problem).load(Looking::No)?;
    let program = if arguments.brute { problem.brute() } else { problem.reference() };
    let program = program.with_context(|| format!("{} has no such program to answer with", arguments.problem))?;
    let path = arguments.file.as_deref().unwrap_or(Path::new("-"));
    let input = files::read_input(path)?;
    // A built-in solver checks its input as it goes. The validator runs only to explain a refusal.
    let direct = Some(program)
        .filter(|program| program.role == Role::Trusted)
        .and_then(Program::as_function)
        .and_then(|solve| solve(&input));
    let answer = match direct {
        Some(answer) => answer,
        None => {
            let name = arguments.file.as_ref().map_or("standard input".into(), |path| path.display().to_string());
            let input = problem.cleaned(input, &name)?;
            let patience = Patience::Exactly(problem.trusted_limits().time);
            let reply =
                Reference { problem: &problem, program }.ask(&mut one_worker(&toolchain).solo(), &input, patience)?;
            reply.answer.with_context(|| format!("{program} cannot afford this input"))?
        }
    };
    print_bytes(&answer)?;
    Ok(Status::Fine)
}
