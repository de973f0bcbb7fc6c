use super::attempt::{Attempt, AttemptArgs, Budget, Outcome, SOLUTION_OR_PROBLEM};
use super::exit::Status;
use super::options::first_word;
use crate::assess::refusal;
use crate::load::answer_file::answer_beside;
use crate::load::same_program::Sameness;
use crate::search::bisect::{Bisected, GivenTest, Trail, TurningPoint, bisect};
use crate::search::evidence::Evidence;
use crate::search::shrink::Shrinking;
use crate::system::files;
use crate::task::{Assessment, Origin, Problem};
use crate::view::doubts::Doubts;
use crate::view::sentence;
use crate::view::summary::pass_line;
use crate::view::text::visible;
use anyhow::{Result, bail, ensure};
use generators::minimize::Scope;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::time::Instant;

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
pub struct Arguments {
    /// The failing input
    #[arg(long, value_name = "FILE")]
    test: PathBuf,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    attempt: AttemptArgs,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (attempt, mut pool) = Attempt::open(&arguments.attempt, Sameness::Path)?;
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
        attempt.console.note(&visible(format!("the answer is {}", file.path.display()).as_bytes()));
    }
    let test = GivenTest { input: &input, answer: answer.as_ref().map(|file| &file.bytes[..]) };
    let started = Instant::now();
    let how = Shrinking { budget: arguments.budget.budget, scope: Scope::ThisInput, subtask: None };
    let bisected = bisect(submission, &mut pool, test, Origin::Test(arguments.test.clone()), how)?;
    let outcome = Outcome { cases: 1, seconds: started.elapsed().as_secs_f64(), ..Outcome::default() };
    let mut evidence = Evidence::default();
    attempt.present(match bisected {
        Bisected::Passes(assessment) => {
            evidence.note(problem, &input, &assessment, true);
            let (summary, doubts) = (pass_line(submission, &evidence, "test"), Doubts::of_given(problem, &evidence));
            Outcome { summary, doubts, evidence, ..outcome }
        }
        Bisected::Fails(trail, finding) => {
            let first = trail.whole.as_ref().unwrap_or(&finding.smallest.failure);
            evidence.note(problem, &first.input, &Assessment::Failed(Box::new(first.clone())), false);
            let more_json = trail_json(&trail, problem);
            Outcome { finding: Some(*finding), trail: Some(*trail), evidence, more_json, ..outcome }
        }
    })
}

fn trail_json(trail: &Trail, problem: &Problem) -> Vec<(&'static str, Value)> {
    let model = problem.model().map(|model| &**model);
    let first_wrong = trail.whole.as_ref().map(|whole| sentence(whole, model, problem.limits));
    let turn = trail.turning_point.as_ref().map(|TurningPoint { unit, at, of, .. }| {
        let unit = unit.trim_end_matches(" =");
        json!({"unit": unit, "at": at, "of": of})
    });
    vec![("first_wrong", first_wrong.into()), ("turn", turn.into())]
}
