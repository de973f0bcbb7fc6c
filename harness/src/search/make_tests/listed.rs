//! The default plan and the draws change from release to release. A set that was written earlier lists what it was then.

use super::make::{Made, objection_of_a_subtask};
use super::orders::{Order, OrderedInput};
use crate::assess::refusal;
use crate::exec::Runner;
use crate::load::manifest::{Manifest, TestEntry};
use crate::system::files;
use crate::system::order::SharedSort;
use crate::task::Problem;
use anyhow::Result;
use generators::{Case, Seed, Size};
use std::path::Path;

/// This set was made earlier, and is being checked.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub folder: &'a Path,
    pub manifest: &'a Manifest,
    /// Says whether its tests take the place of the problem's plan, which must be the default one.
    pub replaces_the_plan: bool,
}

impl Earlier<'_> {
    /// Says whether its release may have drawn a case in another way than today's does. Only the largest cases have
    /// changed, and those under a condition. So any other difference shows that the problem has.
    fn has_older_draws(self, problem: &Problem, case: &Case) -> bool {
        let has_a_condition = problem.model().is_some_and(|model| model.has_conditions())
            || problem.suite.subtasks.iter().any(|subtask| !subtask.condition.is_empty());
        self.manifest.draws < problem.draws_version() && (case.size == Size::Max || has_a_condition)
    }

    /// Gives the folder's input for a drawn test, where that stands in for today's draw: an earlier release wrote it, it has
    /// not been changed since, and it is still valid. The caller works out its answer as for any other.
    pub fn stored_input(
        self,
        problem: &Problem,
        runner: &mut Runner,
        order: &Order,
        today: Option<&[u8]>,
    ) -> Result<Option<Vec<u8>>> {
        let OrderedInput::Drawn { case, .. } = order.source else { return Ok(None) };
        if !self.has_older_draws(problem, &case) || case.seed.0 != self.manifest.seed {
            return Ok(None);
        }
        let origin = order.origin();
        let Some(test) = self.manifest.tests.iter().find(|test| test.origin == origin) else { return Ok(None) };
        let Some(hash) = self.manifest.files.get(&test.input) else { return Ok(None) };
        let Ok(input) = files::read(&self.folder.join(&test.input)) else { return Ok(None) };
        if today == Some(&input) || files::sha256(&input) != *hash {
            return Ok(None);
        }
        let is_valid = refusal(problem, runner, &input)?.is_none()
            && objection_of_a_subtask(problem, runner, order.subtask, &input)?.is_none();
        Ok(is_valid.then_some(input))
    }

    /// Says whether an earlier release left a drawn test out as a duplicate, which shows in that it lists a later case of the
    /// same line. Today's draw of it need not be one.
    pub fn has_left_out(self, problem: &Problem, order: &Order) -> bool {
        let OrderedInput::Drawn { case, .. } = order.source else { return false };
        let number_in_the_same_line = |test: &TestEntry| match drawn(problem, case.seed, test.subtask, &test.origin)? {
            OrderedInput::Drawn { case: it, .. }
                if (it.subtask, it.family, it.size) == (case.subtask, case.family, case.size) =>
            {
                Some(it.number)
            }
            _ => None,
        };
        let listed: Vec<u64> = self.manifest.tests.iter().filter_map(number_in_the_same_line).collect();
        self.has_older_draws(problem, &case)
            && !listed.contains(&case.number)
            && listed.iter().any(|&later| later > case.number)
    }
}

/// Says whether a set can have come from some release's default plan, given today's tests. Every one began with the smallest
/// cases and had all the user's generators, so a set that lacks those was planned by the user, or for other generators.
pub fn has_a_default_plan<K>(problem: &Problem, set: &Manifest, today: &[Made<K>]) -> bool {
    let is_smallest = |test: &Made<K>| matches!(drawn(problem, Seed(set.seed), test.subtask, &test.origin), Some(OrderedInput::Drawn { case, .. }) if case.size == Size::Min);
    let is_in_every_plan = |test: &&Made<K>| is_smallest(test) || test.origin.starts_with("generator ");
    today.iter().filter(is_in_every_plan).all(|test| set.files.values().any(|hash| *hash == test.input_hash))
}

/// Puts the listed tests in place of those of the default plan. The user's own files stay, listed or not.
pub fn instead_of_the_plan<'p>(
    problem: &Problem,
    seed: Seed,
    listed: &[TestEntry],
    orders: Vec<Order<'p>>,
) -> Vec<Order<'p>> {
    let (planned, given): (Vec<Order>, Vec<Order>) = orders
        .into_iter()
        .partition(|order| matches!(order.source, OrderedInput::Drawn { .. } | OrderedInput::Generated { .. }));
    let order = |&TestEntry { subtask, ref origin, .. }: &TestEntry| {
        let of_today = planned.iter().find(|order| order.subtask == subtask && order.origin() == *origin);
        let source = of_today.map(|order| order.source).or_else(|| drawn(problem, seed, subtask, origin))?;
        Some(Order { subtask, source })
    };
    let mut orders: Vec<Order> = listed.iter().filter_map(order).chain(given).collect();
    orders.order_by_key(|order| order.subtask);
    orders
}

/// Reads what `Order::origin` wrote, if the problem still draws that way.
fn drawn(problem: &Problem, seed: Seed, subtask: usize, origin: &str) -> Option<OrderedInput<'static>> {
    let words: Vec<&str> = origin.split(' ').collect();
    let ["--subtask", _, "--family", name, "--size", size, "--case", number] = words[..] else { return None };
    let draws_by_model = problem.suite.plan.iter().all(|line| line.generator().is_none());
    let families =
        problem.model().filter(|_| draws_by_model && (1..=problem.suite.subtasks.len()).contains(&subtask))?.families();
    let index = families.iter().position(|family| family.name == name && family.fits(Some(subtask)))?;
    let case = Case::new(seed, size.parse().ok()?, number.parse().ok()?);
    Some(OrderedInput::Drawn {
        case: Case { family: Some(index), subtask: Some(subtask), ..case },
        family: families[index].name,
    })
}
