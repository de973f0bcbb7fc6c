use super::exit::Status;
use super::options::one_worker;
use super::packages::warn_of_gaps;
use super::print::print;
use crate::assess::refusal;
use crate::load::ProblemArgs;
use crate::load::statement::Looking;
use crate::system::files;
use crate::view::text::{visible, visible_bytes};
use crate::view::{BAD, GOOD};
use anyhow::{Result, ensure};
use generators::Rules;
use std::path::PathBuf;

/// Check inputs against the problem's rules
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  harness validate maze tests/*.in
  harness validate maze a.in --subtask 2 --strict
  harness validate --input 'N: 1..100; A[N]: 1..9' a.in")]
pub struct ValidateArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// The inputs; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also check this subtask's limits
    #[arg(long, value_name = "K", help_heading = None)]
    subtask: Option<String>,
    /// Insist on canonical bytes: single spaces, LF line ends, no +5, 007 or -0
    #[arg(long, help_heading = None)]
    strict: bool,
}

pub fn run(mut arguments: ValidateArgs) -> Result<Status> {
    // Where flags stand in for the problem, the first word is a file already.
    let has_own_rules = arguments.problem.input.is_some()
        || arguments.problem.statement.is_some()
        || arguments.problem.validator.is_some();
    if let Some(file) = arguments.problem.problem.take_if(|word| has_own_rules && !ProblemArgs::names_a_problem(word)) {
        arguments.files.insert(0, file.into());
    }
    let (problem, toolchain) = arguments.problem.load(Looking::ForOneThatIsRead)?;
    let subtask = problem.subtask_named(arguments.subtask.as_deref())?;
    let problem = problem.within(subtask)?;
    ensure!(
        problem.model().is_some() || problem.has_validator(),
        "there are no rules to check by; give --input or --validator"
    );
    let is_twice =
        arguments.problem.statement.as_ref().is_some_and(|it| it.as_os_str() == "-" && arguments.files.contains(it));
    ensure!(!is_twice, "standard input cannot hold both the statement and an input");
    ensure!(!arguments.files.is_empty(), "name the files to check, or - for standard input");
    let (mut pool, mut any_invalid) = (one_worker(&toolchain), false);
    warn_of_gaps(&problem, pool.events());
    pool.build(&problem.validators)?;
    for path in &arguments.files {
        let bytes = files::read_input(path)?;
        let bytes = if arguments.strict { bytes } else { files::normalized(bytes) };
        let rules = Rules { subtask, strict: arguments.strict };
        let complaint = match problem.model().and_then(|model| model.validate(&bytes, rules).err()) {
            Some(error) => Some(error.to_string()),
            None if !problem.has_validator() => None,
            None if arguments.strict => refusal(&problem, &mut pool.fresh(), &bytes)?,
            None => refusal(&problem, &mut pool.fresh(), &problem.cleaned(bytes, &path.display())?)?,
        };
        any_invalid |= complaint.is_some();
        let name = visible_bytes(path.as_os_str().as_encoded_bytes());
        print(&match complaint {
            Some(complaint) => format!("{name}: {BAD}invalid{BAD:#}: {}\n", visible(&complaint)),
            None => format!("{name}: {GOOD}valid{GOOD:#}\n"),
        })?;
    }
    Ok(Status::failed_if(any_invalid))
}
