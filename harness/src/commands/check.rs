use super::exit::Status;
use super::options::one_worker;
use super::print::print;
use crate::assess::{Outputs, check};
use crate::load::ProblemArgs;
use crate::system::files;
use crate::task::Reason;
use crate::view::text::visible;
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
    let wrong = check(
        &problem,
        &mut one_worker(&toolchain).solo(),
        Outputs { input: &input?, output: &output?, answer: Some(&answer?) },
    )?;
    if let Some(Reason::Refused { remark, .. }) = &wrong {
        print(&(visible(remark.as_bytes()) + "\n"))?;
    }
    Ok(Status::failed_if(wrong.is_some()))
}
