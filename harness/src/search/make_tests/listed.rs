//! The default plan and the largest draws change from release to release. A set that was written earlier lists what it was then.

use super::make::Made;
use super::orders::{Order, Source};
use crate::exec::Runner;
use crate::load::manifest::{Manifest, TestEntry};
use crate::search::draw::draw;
use crate::system::files;
use crate::task::Problem;
use anyhow::Result;
use generators::{Case, Seed, Size};

/// A set that is being checked.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub manifest: &'a Manifest,
    /// Whether its tests take the place of the problem's plan, which must be the default one.
    pub replaces_the_plan: bool,
}

/// The input that earlier releases drew for an order, if the set has that one and not today's.
pub fn as_drawn_before(
    problem: &Problem,
    runner: &mut Runner,
    set: &Manifest,
    order: &Order,
    today: Option<&[u8]>,
) -> Result<Option<Vec<u8>>> {
    let Source::Drawn { case, .. } = order.source else { return Ok(None) };
    let origin = order.origin();
    let entry = set.tests.iter().find(|test| test.origin == origin);
    let is_in_the_set = |input: &[u8]| {
        let hash = files::sha256(input);
        match entry {
            Some(test) => set.files.get(&test.input) == Some(&hash),
            // It was left out as the duplicate of another.
            None => set.files.values().any(|known| *known == hash),
        }
    };
    if today.is_some_and(is_in_the_set) {
        return Ok(None);
    }
    let before = draw(problem, None, runner, &Case { draws_as_before: true, ..case })?;
    Ok(before.input.filter(|input| is_in_the_set(input)))
}

/// Whether a set can have come from some release's default plan, given today's tests. Every one began with the smallest
/// cases and had all the user's generators, so a set that lacks those was planned by the user, or for other generators.
pub fn has_a_default_plan<K>(problem: &Problem, set: &Manifest, today: &[Made<K>]) -> bool {
    let is_smallest = |test: &Made<K>| matches!(drawn(problem, Seed(set.seed), test.subtask, &test.origin), Some(Source::Drawn { case, .. }) if case.size == Size::Min);
    let is_in_every_plan = |test: &&Made<K>| is_smallest(test) || test.origin.starts_with("generator ");
    today.iter().filter(is_in_every_plan).all(|test| set.files.values().any(|hash| *hash == test.input_hash))
}

/// The listed tests in place of those of the default plan. The user's own files stay, whether they are listed or not.
pub fn instead_of_the_plan<'p>(
    problem: &Problem,
    seed: Seed,
    listed: &[TestEntry],
    orders: Vec<Order<'p>>,
) -> Vec<Order<'p>> {
    let (planned, given): (Vec<Order>, Vec<Order>) =
        orders.into_iter().partition(|order| matches!(order.source, Source::Drawn { .. } | Source::Generated { .. }));
    let order = |&TestEntry { subtask, ref origin, .. }: &TestEntry| {
        let of_today = planned.iter().find(|order| order.subtask == subtask && order.origin() == *origin);
        let source = of_today.map(|order| order.source).or_else(|| drawn(problem, seed, subtask, origin))?;
        Some(Order { subtask, source })
    };
    let mut orders: Vec<Order> = listed.iter().filter_map(order).chain(given).collect();
    orders.sort_by_key(|order| order.subtask);
    orders
}

/// Reads what `Order::origin` wrote, if the problem still draws that way.
fn drawn(problem: &Problem, seed: Seed, subtask: usize, origin: &str) -> Option<Source<'static>> {
    let words: Vec<&str> = origin.split(' ').collect();
    let ["--subtask", _, "--family", name, "--size", size, "--case", number] = words[..] else { return None };
    let draws_by_model = problem.suite.plan.iter().all(|line| line.generator().is_none());
    let families =
        problem.model().filter(|_| draws_by_model && (1..=problem.suite.subtasks.len()).contains(&subtask))?.families();
    let index = families.iter().position(|family| family.name == name && family.fits(Some(subtask)))?;
    let case = Case::new(seed, size.parse().ok()?, number.parse().ok()?);
    Some(Source::Drawn {
        case: Case { family: Some(index), subtask: Some(subtask), ..case },
        family: families[index].name,
    })
}
