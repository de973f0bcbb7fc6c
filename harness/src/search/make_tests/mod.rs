//! Makes the tests of a plan. Each test's bytes depend only on the seed and its own line of the plan.

mod answer;
mod balance;
mod listed;
mod make;
mod orders;
mod packaged;
mod several_files;
mod short;

pub use listed::{Earlier, has_a_default_plan};
pub use make::{Made, objection_of_a_subtask};

use super::silence::ensure_answers_are_printed;
use crate::exec::Pool;
use crate::load::corpus::SavedCase;
use crate::system::files;
use crate::system::order::SharedSort;
use crate::task::{Answers, Content, PackagedTest, Planned, Problem, Sample, Test, TestSet, TestSource, parts_of};
use anyhow::{Context, Result, ensure};
use generators::Seed;
use orders::{Order, OrderedInput};
use std::collections::HashSet;

/// Names stay the same when a small subtask gains its tenth test.
const FEWEST_DIGITS: usize = 2;
const NO_ANSWERS: &str = "a test set needs answers; give a trusted `solution` or a --brute";

/// `keep` takes each input and answer as it is made, so that they need not all be in memory.
pub fn make_tests<K: Send>(
    problem: &Problem,
    pool: &mut Pool,
    seed: Seed,
    corpus: &[SavedCase],
    keep: impl Fn(Vec<u8>) -> Result<K> + Sync,
) -> Result<Vec<Made<K>>> {
    make_as_listed(problem, pool, seed, corpus, None, &keep)
}

/// Does the same for checking an earlier set, whose drawn tests stay as its release drew them.
pub fn make_as_listed<K: Send>(
    problem: &Problem,
    pool: &mut Pool,
    seed: Seed,
    corpus: &[SavedCase],
    earlier: Option<Earlier>,
    keep: &(dyn Fn(Vec<u8>) -> Result<K> + Sync),
) -> Result<Vec<Made<K>>> {
    let is_answered = |line: &Planned| match &line.source {
        TestSource::Hardened(test) => test.answer_path().is_file(),
        _ if problem.reference().is_none() => line.packaged().is_some_and(PackagedTest::may_bring_its_answer),
        _ => line.packaged().is_some_and(|test| test.answer.is_some()),
    };
    let needs_answers =
        !problem.suite.plan.iter().all(is_answered) || !problem.has_packaged_tests() || !corpus.is_empty();
    ensure!(
        !needs_answers || problem.reference().is_some() || matches!(problem.answers, Answers::Interactor),
        NO_ANSWERS
    );
    let answerers = problem.reference().into_iter().chain(problem.brute()).filter(|_| needs_answers);
    let generators = problem.suite.plan.iter().filter_map(Planned::generator);
    pool.build(answerers.chain(problem.judges()).chain(&problem.validators).chain(generators))?;
    let saved = corpus.iter().map(|case| as_sample(problem, case)).collect::<Result<Vec<_>>>()?;
    let written = several_files::of_each_line(problem, pool, seed)?;
    let mut orders = orders::orders(problem, seed, &written, &saved)?;
    if let Some(Earlier { manifest, replaces_the_plan: true, .. }) = earlier {
        orders = listed::instead_of_the_plan(problem, seed, &manifest.tests, orders);
    }
    orders.retain(|order| !earlier.is_some_and(|set| set.has_left_out(problem, order)));
    let mut made = make_each(problem, pool, orders, earlier, keep)?;
    if !earlier.is_some_and(|set| set.replaces_the_plan) {
        let further = balance::against_degenerate_answers(problem, pool, seed, &made)?;
        made.extend(make_each(problem, pool, further, earlier, keep)?);
        // Tests that are added later must not change the names of these.
        let is_added = |order: &Order| matches!(order.source, OrderedInput::Hardened(_) | OrderedInput::Saved(_));
        made.order_by_key(|(order, _)| (order.subtask, is_added(order)));
    }
    ensure_answers_are_printed(problem, pool)?;
    let is_missing =
        |(order, made): &&(Order, Option<_>)| made.is_none() && !matches!(order.source, OrderedInput::Saved(_));
    let missing = made.iter().filter(is_missing).count();
    if missing > 0 {
        pool.events().warn(&format!(
            "{missing} of {} tests are left out: no input fitted their subtask and the validator, or only a brute \
             gives answers and it cannot afford them",
            made.len()
        ));
    }
    let mut tests = without_duplicates(made);
    if earlier.is_none() {
        short::warn_of_short_lists(&tests, pool.events());
    }
    number(&mut tests, problem.suite.subtasks.len());
    inspect(problem, pool, &tests)?;
    Ok(tests)
}

fn make_each<'p, K: Send>(
    problem: &Problem,
    pool: &mut Pool,
    orders: Vec<Order<'p>>,
    earlier: Option<Earlier>,
    keep: &(dyn Fn(Vec<u8>) -> Result<K> + Sync),
) -> Result<Vec<(Order<'p>, Option<Made<K>>)>> {
    pool.events().phase("making tests", Some(orders.len() as u64));
    let made = pool.map(&orders, |order, runner| {
        let made = make::make(problem, runner, order, earlier, keep);
        runner.events().step();
        made.with_context(|| format!("the test {} of subtask {}", order.name_for_people(), order.subtask))
    })?;
    Ok(orders.into_iter().zip(made).collect())
}

/// Makes the problem's own set in memory. A package's tests keep the names that it has for them.
pub fn own_set(problem: &Problem, seed: Seed, pool: &mut Pool) -> Result<TestSet> {
    let made = make_tests(problem, pool, seed, &[], |bytes| Ok(Content::from(bytes)))?;
    Ok(as_set(problem, &made, Content::clone))
}

/// `content` finds the bytes where they were kept.
pub fn as_set<K>(problem: &Problem, made: &[Made<K>], content: impl Fn(&K) -> Content) -> TestSet {
    let is_packaged = problem.has_packaged_tests();
    let test = |made: &Made<K>| Test {
        name: if is_packaged { &made.origin } else { &made.name }.clone(),
        subtask: made.subtask,
        input: content(&made.input),
        answer: Some(content(&made.answer)),
        own: made.own.clone(),
    };
    TestSet {
        tests: made.iter().map(test).collect(),
        subtasks: problem.suite.subtasks.clone(),
        has_problem_subtasks: true,
        limits: None,
    }
}

fn as_sample(problem: &Problem, case: &SavedCase) -> Result<Sample> {
    let input = problem.cleaned(files::read(&case.input)?, &case.input.display())?;
    Ok(Sample { name: case.name(), input, answer: None, note: None })
}

/// What the user has given a subtask stays in it. A test that the model draws appears only once in the set.
fn without_duplicates<K>(made: Vec<(Order, Option<Made<K>>)>) -> Vec<Made<K>> {
    let (mut in_set, mut in_subtask, mut tests) = (HashSet::new(), HashSet::new(), Vec::new());
    for (order, made) in made {
        let Some(made) = made else { continue };
        let is_new_to_set = in_set.insert(made.input_hash.clone());
        let is_new_to_subtask = in_subtask.insert((made.input_hash.clone(), made.subtask));
        if matches!(order.source, OrderedInput::Packaged(_))
            || is_new_to_set
            || is_new_to_subtask && !matches!(order.source, OrderedInput::Drawn { .. })
        {
            tests.push(made);
        }
    }
    tests
}

fn number<K>(tests: &mut [Made<K>], subtasks: usize) {
    let subtask_digits = subtasks.to_string().len();
    for group in tests.chunk_by_mut(|a, b| a.subtask == b.subtask) {
        let digits = group.len().to_string().len().max(FEWEST_DIGITS);
        for (test, number) in group.iter_mut().zip(1..) {
            test.name = format!("{:0subtask_digits$}-{number:0digits$}-{}", test.subtask, test.name);
        }
    }
}

fn inspect<K>(problem: &Problem, pool: &Pool, tests: &[Made<K>]) -> Result<()> {
    for subtask in 1..=problem.suite.subtasks.len() {
        let parts = parts_of(&problem.suite.subtasks, subtask);
        let answers: Vec<&String> =
            tests.iter().filter(|test| parts.contains(&test.subtask)).map(|test| &test.answer_hash).collect();
        ensure!(!answers.is_empty(), "subtask {subtask} would have no test of its own; give it some under [[tests]]");
        if !problem.is_interactive() && answers.len() > 1 && answers.iter().all(|answer| *answer == answers[0]) {
            pool.events()
                .warn(&format!("the answers of subtask {subtask} are all alike, so printing a constant would pass it"));
        }
    }
    Ok(())
}
