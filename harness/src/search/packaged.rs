//! What a package's generators and tests are good for in a search.

use super::draw::generate;
use super::make_tests::own_set;
use super::score::{problem_of, score};
use crate::assess::{Submission, confirm, refusal};
use crate::exec::{Pool, Runner, Start};
use crate::system::order::SharedSort;
use crate::task::{Answers, Confirmed, Declared, Inputs, Origin, Problem, Program, Role, parts_of};
use anyhow::Result;
use generators::{Case, Seed, Size};
use std::collections::BTreeSet;

/// Each keeps a process on every worker.
const MOST_GENERATORS: usize = 12;
/// One whose inputs are this small gets so many turns, since they are quick to run and to shrink.
const SMALL_BYTES: usize = 4096;
const TURNS_OF_A_SMALL_ONE: usize = 8;
const SEEDS_TRIED: u64 = 3;

/// A package's lines were written for one test each. This keeps those that make valid inputs of other seeds too.
pub fn with_useful_generators(problem: &Problem, pool: &mut Pool) -> Result<Problem> {
    let mut names = BTreeSet::new();
    let all: Vec<&Program> = problem.generators().iter().filter(|generator| names.insert(&generator.name)).collect();
    pool.build(all.iter().copied().chain(&problem.validators))?;
    pool.events().phase("trying the package's generators", Some(all.len() as u64));
    let sizes = pool.map(&all, |generator, runner| Ok(least_size(problem, generator, &mut runner.fresh())))?;
    pool.check_cancelled()?;
    let mut useful: Vec<(usize, &Program)> =
        sizes.into_iter().zip(all).filter_map(|(size, generator)| Some((size?, generator))).collect();
    useful.order_by_key(|&(size, _)| size);
    // The smallest line of each program comes before the second of any.
    let rank =
        |place: usize| useful[..place].iter().filter(|(_, earlier)| earlier.path() == useful[place].1.path()).count();
    let mut places: Vec<usize> = (0..useful.len()).collect();
    places.order_by_key(|&place| rank(place));
    places.truncate(MOST_GENERATORS);
    places.order();
    let in_turn =
        |turn| places.iter().map(|&place| useful[place]).filter(move |&(size, _)| turn == 0 || size <= SMALL_BYTES);
    let generators: Vec<Program> =
        (0..TURNS_OF_A_SMALL_ONE).rev().flat_map(in_turn).map(|(_, generator)| generator.clone()).collect();
    let inputs = match problem.model().cloned() {
        model if !generators.is_empty() => Inputs::Generated { generators, model },
        model => model.map_or(Inputs::Listed, Inputs::Described),
    };
    Ok(Problem { inputs, ..problem.clone() })
}

/// Gives `None` unless it prints different valid inputs.
fn least_size(problem: &Problem, generator: &Program, runner: &mut Runner) -> Option<usize> {
    runner.events().step();
    let mut valid = BTreeSet::new();
    for number in 0..SEEDS_TRIED {
        let input = generate(problem, generator, runner, &Case::new(Seed(0), Size::Tiny, number)).ok()?;
        if refusal(problem, runner, &input).ok()?.is_none() {
            valid.insert(input);
        }
        if valid.len() > 1 {
            return valid.iter().map(Vec::len).min();
        }
    }
    None
}

pub enum OnItsTests {
    Passes {
        tests: usize,
    },
    /// The problem is under that test's flags.
    Fails(Box<(Problem, Confirmed, Origin)>),
}

/// A package whose main solution is on trial has no trusted one, yet its tests need their answers.
fn with_answers(problem: &Problem) -> Problem {
    let right = problem.suite.right_solutions().next();
    let Some(solution) = right.filter(|_| problem.reference().is_none()) else { return problem.clone() };
    Problem { answers: Answers::Trusted { solution: solution.in_role(Role::Trusted), brute: None }, ..problem.clone() }
}

/// No search may pass a solution that the package's own tests refuse.
pub fn run_its_tests(submission: Submission, pool: &mut Pool, subtask: Option<usize>) -> Result<OnItsTests> {
    let mut set = own_set(&with_answers(submission.problem), Seed(0), pool)?;
    if let Some(parts) = subtask.map(|number| parts_of(&set.subtasks, number)) {
        set.tests.retain(|test| parts.contains(&test.subtask));
    }
    let tests = set.tests.len();
    set.tests.order_by_key(|test| test.input.load().map_or(0, |input| input.len()));
    // A timeout that does not stand up is no result, and has held back the tests after it.
    while let Some((index, failure)) = score(submission, pool, &set, &Declared::default())?.first_failure {
        let problem = problem_of(submission.problem, &set, &set.tests[index]);
        if let Some(confirmed) = confirm(Submission { problem: &problem, ..submission }, pool, failure, Start::Fresh)? {
            return Ok(OnItsTests::Fails(Box::new((
                problem,
                confirmed,
                Origin::Test(set.tests[index].name.clone().into()),
            ))));
        }
        set.tests.drain(..=index);
    }
    Ok(OnItsTests::Passes { tests })
}
