//! Holds a problem's validators and checker to its examples of what they must accept and refuse.

use crate::assess::{Fault, Outputs, earned_by_output, refusal};
use crate::exec::{Pool, Runner};
use crate::task::{Earned, Example, Problem, Scale};
use anyhow::{Context, Result, bail, ensure};
use generators::Rules;

pub fn check_examples(problem: &Problem, pool: &mut Pool) -> Result<()> {
    pool.events().phase("testing the validators and the checker", Some(problem.suite.examples.len() as u64));
    let checked = pool.map(&problem.suite.examples, |example, runner| {
        runner.events().step();
        let problem = problem.within(example.subtask)?;
        let problem = problem.under(example.test_flags.as_ref().unwrap_or(&problem.test_flags), problem.worth);
        check(&problem, &mut runner.fresh(), example).with_context(|| format!("the example {}", example.name))
    });
    checked.map(drop)
}

fn check(problem: &Problem, runner: &mut Runner, example: &Example) -> Result<()> {
    let input = &example.input.as_stored()?;
    let Some((output, answer)) = &example.output_and_answer else {
        let rules = Rules { subtask: example.subtask, strict: true };
        let by_description = problem.model().and_then(|model| model.validate(input, rules).err());
        let objection = match by_description {
            Some(error) => Ok(Some(format!("the description refuses it: {error}"))),
            None => refusal(problem, runner, input),
        };
        return match objection {
            Ok(Some(refusal)) if example.is_right => bail!("it must be valid, but {refusal}"),
            Ok(None) if !example.is_right => bail!("it must be invalid, but no validator refuses it"),
            // A validator that crashes has not let it pass.
            Err(error) if example.is_right || !error.is::<Fault>() => Err(error),
            _ => Ok(()),
        };
    };
    let outputs = Outputs { input, output: &output.as_stored()?, answer: Some(&answer.load()?) };
    let earned = earned_by_output(problem, runner, outputs)?;
    // An example has no worth to hold points against, so they may go with either verdict.
    let accepts_with_any_points = matches!(problem.marking.scale, Scale::Stated | Scale::Unused);
    let is_accepted = earned.is_some_and(|earned| earned == Earned::ALL || accepts_with_any_points);
    ensure!(earned.is_some() || !example.is_right, "its output must be accepted, and is not");
    ensure!(!is_accepted || example.is_right, "its output must be refused, and is accepted");
    Ok(())
}
