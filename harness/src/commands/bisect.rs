use super::session::{Budget, Outcome, Session, Trial};
use crate::engine::bisect::Bisected;
use crate::engine::draw;
use crate::engine::finding::Minimizing;
use crate::exit::Status;
use crate::system::files;
use crate::view::{GOOD, diff};
use anyhow::{Result, bail};
use generators::minimize::Scope;
use serde_json::json;
use std::path::PathBuf;
use std::time::Instant;

/// Find where a failing test turns wrong, and minimize it into the corpus
#[derive(clap::Args)]
#[command(
    mut_arg("solution", |solution| solution.required(true).help("The solution that fails")),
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
    trial: Trial,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (session, mut pool) = Session::open(&arguments.trial)?;
    let (problem, name) = (&session.problem, arguments.test.display());
    let input = problem.cleaned(files::read_input(&arguments.test)?, &name)?;
    let bench = session.bench(&pool, problem.model().is_none())?;
    if let Some(refusal) = draw::refusal(problem, &mut pool.fresh(), &input)? {
        bail!("{name}: {refusal}");
    }
    let started = Instant::now();
    let how =
        Minimizing { corpus: &session.corpus, budget: arguments.budget.budget, scope: Scope::ThisInput, subtask: None };
    let bisected = bench.bisect(&mut pool, &input, format!("the test {name}"), how)?;
    let outcome = Outcome { cases: 1, seconds: started.elapsed().as_secs_f64(), ..Outcome::default() };
    session.present(match &bisected {
        Bisected::Passes { compared } => {
            let caveat = if *compared { "" } else { "; with no brute, only a crash or an overrun could have shown" };
            Outcome { summary: format!("{GOOD}AC{GOOD:#} the solution passes this test{caveat}\n"), ..outcome }
        }
        Bisected::Fails(culprit) => {
            let first_wrong = culprit
                .whole
                .as_ref()
                .map(|whole| diff::sentence(whole, problem.model().map(|model| &**model), problem.limits));
            let turn = culprit
                .turn
                .as_ref()
                .map(|turn| json!({"unit": turn.unit.trim_end_matches(" ="), "at": turn.at, "of": turn.of}));
            let more_json = vec![("first_wrong", first_wrong.into()), ("turn", turn.into())];
            Outcome { finding: Some(&culprit.finding), culprit: Some(culprit), more_json, ..outcome }
        }
    })
}
