use super::exit::Status;
use super::options::one_worker;
use super::print::print;
use crate::assess::{Outputs, check, check_live_dialogue};
use crate::load::ProblemArgs;
use crate::load::statement::Looking;
use crate::system::files;
use crate::task::Reason;
use crate::view::text::visible;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Hold one output against its answer, or be the interactor on the standard streams; exported packages call this
#[derive(clap::Args)]
pub struct CheckArgs {
    problem: String,
    input: PathBuf,
    output: PathBuf,
    answer: PathBuf,
    #[arg(long)]
    subtask: Option<usize>,
    /// What the test is worth
    #[arg(long, default_value_t = 0.0)]
    worth: f64,
    /// Write the remark to judgemessage.txt in this folder, and not to standard output
    #[arg(long)]
    feedback: Option<PathBuf>,
    /// Accept an output that earns a part too, and write its share of this to score.txt there
    #[arg(long, requires = "feedback")]
    out_of: Option<f64>,
}

pub fn run(arguments: &CheckArgs) -> Result<Status> {
    let (input, answer) = (&files::read_input(&arguments.input)?, &files::read_input(&arguments.answer)?);
    let [folder, output] =
        [Path::new(&arguments.problem), &arguments.output].map(|path| std::path::absolute(path).unwrap_or(path.into()));
    let output = if arguments.output == Path::new("-") { &arguments.output } else { &output };
    let feedback = arguments.feedback.as_ref().map(std::path::absolute).transpose()?;
    // Builds are kept by the working folder, which a judge may change from test to test.
    let is_in_its_folder = std::env::set_current_dir(folder).is_ok();
    let (problem, toolchain) =
        ProblemArgs::named(if is_in_its_folder { "." } else { &arguments.problem }).load(Looking::No)?;
    let problem = problem.under(&problem.within(arguments.subtask)?.test_flags, arguments.worth);
    let mut pool = one_worker(&toolchain);
    pool.build(problem.judges())?;
    let wrong = if problem.is_interactive() {
        check_live_dialogue(&problem, &mut pool.solo(), input, answer)?
    } else {
        check(&problem, &mut pool.solo(), Outputs { input, output: &files::read_input(output)?, answer: Some(answer) })?
    };
    let remark = wrong.as_ref().map(|reason| visible(reason.remark()) + "\n").unwrap_or_default();
    let Some(feedback) = feedback else {
        print(&remark)?;
        return Ok(Status::failed_if(wrong.is_some()));
    };
    files::write_atomically(&feedback.join("judgemessage.txt"), remark.as_bytes())?;
    let share = wrong.as_ref().map_or(1.0, Reason::share);
    let Some(points) = arguments.out_of.filter(|_| share > 0.0) else { return Ok(Status::failed_if(wrong.is_some())) };
    files::write_atomically(&feedback.join("score.txt"), format!("{}\n", share * points).as_bytes())?;
    Ok(Status::Fine)
}
