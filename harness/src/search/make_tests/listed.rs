//! The default plan changes from release to release. A set that was written earlier lists what it was then.

use super::make::Made;
use super::orders::{Order, Source};
use crate::load::manifest::{Manifest, TestEntry};
use crate::task::Problem;
use generators::{Case, Seed, Size};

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
    let draws_by_model = problem.plan.iter().all(|line| line.generator().is_none());
    let families =
        problem.model().filter(|_| draws_by_model && (1..=problem.subtasks.len()).contains(&subtask))?.families();
    let index = families.iter().position(|family| family.name == name && family.fits(Some(subtask)))?;
    let case = Case::new(seed, size.parse().ok()?, number.parse().ok()?);
    Some(Source::Drawn {
        case: Case { family: Some(index), subtask: Some(subtask), ..case },
        family: families[index].name,
    })
}
