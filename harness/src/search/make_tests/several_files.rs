//! A generator that writes several tests in one run is run once for all of them.

use crate::assess::refusal;
use crate::exec::{Pool, Runner};
use crate::search::draw::generate_files;
use crate::task::{Planned, Problem, Program, Sample, TestFlags, TestSource};
use anyhow::Result;
use generators::{Case, Seed, Size};

/// It takes a run to find out, so only a source with one of these words is asked. Any other gives one test for each seed.
const SIGNS: [&str; 2] = ["startTest", "cyaron"];

/// Gives the tests of each line of the plan, or `None` if its generator is of no such kind.
pub fn of_each_line(problem: &Problem, pool: &mut Pool, seed: Seed) -> Result<Vec<Option<Vec<Sample>>>> {
    pool.map(&problem.suite.plan, |line, runner| match &line.source {
        TestSource::Generator(generator) if SIGNS.iter().any(|sign| generator.mentions(sign)) => {
            of_a_line(&problem.within(Some(line.subtask))?, line, generator, seed, &mut runner.fresh())
        }
        _ => Ok(None),
    })
}

/// The runs go on until they have written as many files as the line counts. Those that are not for its subtask are left out.
fn of_a_line(
    problem: &Problem,
    line: &Planned,
    generator: &Program,
    seed: Seed,
    runner: &mut Runner,
) -> Result<Option<Vec<Sample>>> {
    let (mut tests, mut written) = (Vec::new(), 0);
    for number in 0.. {
        let case = Case { subtask: Some(line.subtask), ..Case::new(seed, Size::Tiny, number) };
        let files = generate_files(problem, generator, runner, &case)?;
        if files.len() < 2 {
            return Ok(None);
        }
        written += files.len() as u64;
        for (file, bytes) in files {
            let name = format!("generator {}, case {number}, file {file}", generator.name);
            let input = problem.cleaned(bytes, &name)?;
            let is_told_the_subtask = problem.test_flags != TestFlags::default();
            if problem.fits(&input, Some(line.subtask))
                && !(is_told_the_subtask && refusal(problem, runner, &input)?.is_some())
            {
                tests.push(Sample { name, input, answer: None, note: None });
            }
        }
        if written >= line.count {
            break;
        }
    }
    Ok(Some(tests))
}
