use super::exit::Status;
use super::options::{first_word, one_worker};
use super::print::{print_bytes, print_bytes_to_errors, print_to_errors};
use crate::assess::{Submission, check_dialogue, perform};
use crate::exec::{Patience, Request, Streams};
use crate::load::beside::input_file_hint;
use crate::load::{FILE_NAME, ProblemArgs};
use crate::system::files;
use crate::task::{Program, Role};
use crate::view::{dialogue, report};
use anyhow::{Context, Result, ensure};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

/// Build a solution and run it once; show its output, standard error, time and memory
#[derive(clap::Args)]
#[command(
    mut_args(first_word("SOLUTION", "A source file, an executable or a quoted command line")),
    after_help = "Examples:\n  harness run a.cpp big.txt -D LOCAL\n  harness gen --gen gen.py | harness run a.cpp"
)]
pub struct RunArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// The input [default: standard input]
    #[arg(help_heading = None)]
    file: Option<PathBuf>,
}

pub fn run(RunArgs { problem: mut flags, file }: RunArgs) -> Result<Status> {
    let name = flags.problem.take().context("name the solution to run")?;
    ensure!(!Path::new(&name).join(FILE_NAME).exists(), "{name} is a problem's folder; name the solution to run");
    flags.adopt_problem_of(Path::new(&name))?;
    let (problem, toolchain) = flags.finish(flags.spec()?)?;
    let solution = Program::here(Role::Solution, &name);
    let mut pool = one_worker(&toolchain);
    pool.build(problem.interactor().into_iter().chain([&solution]))?;
    pool.events().end();
    if file.is_none() && std::io::stdin().is_terminal() {
        print_to_errors("type the input, and end it with Ctrl-D\n");
    }
    let input = files::normalized(files::read_input(file.as_deref().unwrap_or(Path::new("-")))?);
    let streams = Streams { keeps_all_errors: true, ..Streams::default() };
    let request = Request { streams, ..Request::new(&input, problem.limits) };
    // An interactor, or the checker after it, may go by the trusted solution's result.
    let submission = Submission::new(&problem, &solution);
    let answer = problem
        .is_interactive()
        .then(|| submission.answer(&mut pool.fresh(), &input, Patience::Full))
        .transpose()?
        .flatten();
    let run = perform(&problem, &solution, &mut pool.fresh(), request, answer.as_deref())?;
    let shown = run.dialogue.as_deref().map(dialogue::whole);
    let shown = shown.as_ref().unwrap_or(&run.output);
    print_bytes(shown)?;
    let is_mid_line = |bytes: &[u8]| bytes.last().is_some_and(|&last| last != b'\n');
    if is_mid_line(shown) && std::io::stdout().is_terminal() {
        print_bytes(b"\n")?;
    }
    print_bytes_to_errors(&[&run.errors[..], if is_mid_line(&run.errors) { b"\n" } else { b"" }].concat());
    input_file_hint(Path::new(&name), &problem.io, &run).iter().for_each(|hint| pool.events().warn(hint));
    let objection = check_dialogue(&problem, &mut pool.fresh(), &run, &input, answer.as_deref())?;
    let has_failed = objection.is_some() || !run.finished() || run.lost_a_thread() || run.missing_file.is_some();
    print_to_errors(&report::lone_run(run, objection, problem.limits));
    Ok(Status::failed_if(has_failed))
}
