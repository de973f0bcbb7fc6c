//! Where most of a subtask's default tests have one answer, further cases are drawn, and those with others are kept.

use super::make::Made;
use super::orders::{Order, OrderedInput};
use crate::assess::Reference;
use crate::exec::{Patience, Pool};
use crate::search::draw::draw;
use crate::system::order::SharedSort;
use crate::task::{AnswerSpread, Gist, Inputs, Problem};
use anyhow::Result;
use generators::{Case, Model, Seed, Size};
use std::cmp::Reverse;
use std::collections::HashSet;

/// No line of the default plan counts this far.
const FIRST_NUMBER: u64 = 1000;
/// Each size comes with how many cases are drawn, and how many of them may be kept.
const DRAWS: [(Size, u64, usize); 4] =
    [(Size::Tiny, 400, 6), (Size::Small, 400, 12), (Size::Medium, 100, 8), (Size::Max, 16, 4)];

/// Gives the further orders. They go by counts alone, so a seed gives the same on any machine.
pub fn against_degenerate_answers<K>(
    problem: &Problem,
    pool: &mut Pool,
    seed: Seed,
    planned: &[(Order, Option<Made<K>>)],
) -> Result<Vec<Order<'static>>> {
    // What a brute can afford depends on the machine.
    let applies = problem.suite.has_default_plan && problem.trusted().is_some() && !problem.is_interactive();
    let (true, Inputs::Described(model)) = (applies, &problem.inputs) else { return Ok(Vec::new()) };
    let mut orders = Vec::new();
    for subtask in 1..=problem.suite.subtasks.len() {
        let is_drawn_here =
            |order: &Order| order.subtask == subtask && matches!(order.source, OrderedInput::Drawn { .. });
        let own = planned.iter().filter(|(order, _)| is_drawn_here(order)).flat_map(|(_, made)| made);
        let spread = AnswerSpread::of(own.map(|test| &test.gist));
        let Some(degenerate) = spread.degenerate() else { continue };
        pool.events().phase(&format!("looking for other answers in subtask {subtask}"), None);
        let problem = &problem.within(Some(subtask))?;
        for (size, count, most_kept) in DRAWS {
            let cases = cases(&**model, Case { subtask: Some(subtask), ..Case::new(seed, size, 0) }, count);
            let answered = answered(problem, pool, &cases)?.into_iter().zip(cases);
            let others = answered
                .filter_map(|(gist, case)| Some((gist.filter(|it| it.constant.as_ref() != Some(degenerate))?, case)));
            orders.extend(best_first(others.collect()).take(most_kept).map(|case| {
                let family = model.families()[model.family_of(&case)].name;
                Order { subtask, source: OrderedInput::Drawn { case, family } }
            }));
        }
    }
    Ok(orders)
}

/// Every other case is of a diverse family, whose shapes differ the most.
fn cases(model: &dyn Model, like: Case, count: u64) -> Vec<Case> {
    let diverse = model.families().iter().position(|family| family.is_diverse && family.fits(like.subtask));
    let case = |nth: u64| {
        let case = Case { number: FIRST_NUMBER + nth / 2, ..like };
        let family = if nth.is_multiple_of(2) { Some(model.family_of(&case)) } else { diverse };
        family.map(|family| Case { family: Some(family), ..case })
    };
    (0..count).filter_map(case).collect()
}

fn answered(problem: &Problem, pool: &mut Pool, cases: &[Case]) -> Result<Vec<Option<Gist>>> {
    pool.map(cases, |case, runner| {
        let (Some(reference), Some(input)) = (Reference::of(problem), draw(problem, None, runner, case)?.input) else {
            return Ok(None);
        };
        Ok(reference.ask(runner, &input, Patience::Full)?.answer.as_deref().map(Gist::of))
    })
}

/// The largest answers come first, and one that has come before goes behind all new ones.
fn best_first(mut found: Vec<(Gist, Case)>) -> impl Iterator<Item = Case> {
    found.order_by_key(|(gist, _)| Reverse(gist.magnitude()));
    let mut seen = HashSet::new();
    let (new, repeated): (Vec<_>, Vec<_>) = found.into_iter().partition(|(gist, _)| seen.insert(gist.hash));
    new.into_iter().chain(repeated).map(|(_, case)| case)
}
