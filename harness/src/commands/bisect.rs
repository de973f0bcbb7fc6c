use super::attempt::{Attempt, AttemptArgs, BudgetArgs, SOLUTION_OR_PROBLEM};
use super::exit::Status;
use super::options::first_word;
use crate::assess::refusal;
use crate::load::answer_file::answer_beside;
use crate::load::same_program::Sameness;
use crate::load::statement::Looking;
use crate::search::bisect::{GivenTest, bisect};
use crate::search::shrink::Shrinking;
use crate::system::files;
use crate::task::Origin;
use crate::view::text::visible;
use anyhow::{Result, bail, ensure};
use generators::minimize::Scope;
use std::path::PathBuf;

/// Find where a failing test turns wrong, and minimize it into the corpus
#[derive(clap::Args)]
#[command(
    mut_arg("solution", |solution| solution.help("The solution that fails")),
    mut_args(first_word("SOLUTION|PROBLEM", SOLUTION_OR_PROBLEM)),
    after_help = "\
Examples:
  harness bisect maze --solution a.cpp --test big.in
  git bisect run harness bisect maze --solution a.cpp --test big.in --budget 0 --git-bisect"
)]
pub struct BisectArgs {
    /// The failing input
    #[arg(long, value_name = "FILE")]
    test: PathBuf,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    attempt: AttemptArgs,
}

pub fn run(arguments: &BisectArgs) -> Result<Status> {
    let (mut attempt, mut pool) = Attempt::open(&arguments.attempt, Sameness::Path, Looking::ForOneThatIsRead)?;
    attempt.heed(&arguments.budget);
    ensure!(attempt.has_named_solution(), "name the solution that fails, first or with --solution");
    let (problem, submission, name) = (&attempt.problem, attempt.submission(), arguments.test.display());
    let input = problem.cleaned(files::read_input(&arguments.test)?, &name)?;
    let to_learn_from = if problem.model().is_none() { problem.generators() } else { &[] };
    attempt.prepare(&mut pool, to_learn_from)?;
    if let Some(refusal) = refusal(problem, &mut pool.fresh(), &input)? {
        bail!("{name}: {refusal}");
    }
    let answer = answer_beside(&arguments.test)?;
    answer.iter().flat_map(|file| &file.note).for_each(|note| pool.events().warn(note));
    if let Some(file) = answer.as_ref().filter(|_| problem.reference().is_none()) {
        attempt.events.note(&visible(&format!("the answer is {}", file.path.display())));
    }
    let test = GivenTest { input: &input, answer: answer.as_ref().map(|file| &file.bytes[..]) };
    let how = Shrinking { budget: arguments.budget.work(), scope: Scope::ThisInput, subtask: None };
    attempt.present(bisect(submission, &mut pool, test, Origin::Test(arguments.test.clone()), how)?, &mut pool)
}
