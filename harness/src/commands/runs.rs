use super::exit::Status;
use super::options::one_worker;
use super::print::print_bytes;
use crate::exec::{Request, Start, Streams};
use crate::load::ProblemArgs;
use crate::system::files;
use crate::task::{Program, Role};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// Run a solution on one input after another with no audit, and print a line of JSON for each. It is for the
/// project's own proofs, and may change
#[derive(clap::Args)]
pub struct RunsArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    inputs: Vec<PathBuf>,
    /// The fastest start to try
    #[arg(long, value_parser = start_named)]
    start: Start,
    /// Run its checked build
    #[arg(long)]
    checked: bool,
}

fn start_named(name: &str) -> Result<Start> {
    Start::ALL.into_iter().find(|start| start.name() == name).context("it is resident, forked or fresh")
}

pub fn run(RunsArgs { problem: mut flags, inputs, start, checked }: RunsArgs) -> Result<Status> {
    let solution = Program::here(Role::Solution, &flags.problem.take().context("name the solution to run")?);
    let (problem, toolchain) = flags.finish(flags.spec()?)?;
    let mut pool = one_worker(&toolchain);
    pool.build([&solution])?;
    let solution = if checked { pool.solo().checked(&solution)?.context("it has no checked build")? } else { solution };
    for path in inputs {
        let (input, before) = (files::read(&path)?, pool.starts(&solution));
        let request =
            Request { streams: Streams::of(&problem.io, solution.role), ..Request::new(&input, problem.limits) };
        let run = pool.unaudited(start).run(&solution, request)?;
        let after = pool.starts(&solution);
        let line = serde_json::json!({
            "start": Start::ALL.into_iter().find(|&start| after[start as usize] > before[start as usize]).map(Start::name),
            "ending": format!("{:?}", run.ending),
            "fault": run.fault().map(|fault| fault.to_string()),
            "output": String::from_utf8_lossy(&run.output),
            "errors": String::from_utf8_lossy(&run.errors),
            "seconds": run.cpu.as_secs_f64(),
            "bytes": run.memory,
        });
        print_bytes(format!("{line}\n").as_bytes())?;
    }
    Ok(Status::Fine)
}
