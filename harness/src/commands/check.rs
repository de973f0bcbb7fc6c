use super::options::one_worker;
use crate::engine::trial;
use crate::exit::Status;
use crate::load::ProblemArgs;
use crate::system::files;
use anyhow::Result;
use std::path::PathBuf;

/// Hold one output against its answer; a Kattis package's output validator calls this
#[derive(clap::Args)]
pub struct Arguments {
    problem: String,
    input: PathBuf,
    output: PathBuf,
    answer: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (problem, toolchain) = ProblemArgs::named(&arguments.problem).load()?;
    let [input, output, answer] =
        [&arguments.input, &arguments.output, &arguments.answer].map(|path| files::read_input(path));
    let wrong = trial::check(&problem, &mut one_worker(&toolchain).solo(), [&input?, &output?, &answer?])?;
    if let Some((_, Some(remark))) = &wrong {
        crate::view::print(&(crate::view::text::visible(remark.as_bytes()) + "\n"))?;
    }
    Ok(Status::failed_if(wrong.is_some()))
}
