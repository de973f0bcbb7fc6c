//! The ends of the input's ranges that no test touches, and tests that do.

use super::Search;
use super::admit::add_for_its_own_sake;
use super::builds::Builds;
use super::learnt_bounds::narrowed;
use super::matrix::{KillMatrix, Target};
use super::shares::Phase;
use crate::exec::Pool;
use crate::task::Verdict;
use anyhow::Result;
use generators::steer::inputs_at;
use generators::{Bound, Case, Model, Size, Spread};

/// A validator may refuse an input for a rule that the description lacks.
const MOST_TRIES: usize = 4;

pub struct Untouched {
    pub bound: Bound,
    /// Of the values in the set's own tests, this one comes nearest.
    pub nearest: i128,
    pub is_touched_now: bool,
}

fn spreads_of_each(
    model: &dyn Model,
    subtask: Option<usize>,
    pool: &mut Pool,
    matrix: &KillMatrix,
) -> Result<Vec<Vec<Spread>>> {
    pool.map(&matrix.entries, |entry, _| Ok(model.spreads(&entry.test_case.input, subtask)))
}

/// Goes by the whole set. Gives `None` without a description that every test fits.
pub fn untouched(search: &Search, pool: &mut Pool, matrix: &KillMatrix) -> Result<Option<Vec<Untouched>>> {
    let Some(shape) = &search.shape else { return Ok(None) };
    pool.events().phase("looking at the bounds", None);
    let spreads = spreads_of_each(&*shape.model, None, pool, matrix)?;
    let own = &spreads[..matrix.entries.len() - matrix.added().count()];
    if shape.learnt_bounds.as_ref().is_some_and(|learnt| learnt.is_empty() || own.iter().any(Vec::is_empty)) {
        return Ok(None);
    }
    let (before, now) = (own.concat(), spreads.concat());
    let bounds = shape.learnt_bounds.clone().unwrap_or_else(|| Bound::all_of(&before));
    let untouched = |bound: Bound| {
        let nearest = bound.nearest_in(&before).filter(|_| !bound.is_touched_in(&before))?;
        Some(Untouched { nearest, is_touched_now: bound.is_touched_in(&now), bound })
    };
    Ok(Some(bounds.into_iter().filter_map(untouched).collect()))
}

/// Each subtask gets its own, since a slip at a bound earns every subtask that does not touch it.
pub fn hunt(search: &mut Search, builds: &Builds, pool: &mut Pool, matrix: &mut KillMatrix) -> Result<()> {
    let timer = &search.task.timer_for(Phase::Bounds);
    for subtask in matrix.subtasks().into_iter().take_while(|_| !timer.is_up()) {
        let sources = search.sources.of(subtask, pool)?;
        let Some((source, model)) = sources.first().and_then(|it| Some((it, &**it.description()?))) else { continue };
        pool.events().phase(&format!("touching the bounds of subtask {subtask}"), None);
        let spreads = spreads_of_each(model, source.subtask, pool, matrix)?;
        let is_own =
            |place: &usize| !matrix.entries[*place].is_added && matrix.guards(&matrix.entries[*place], subtask);
        let own = Vec::from_iter((0..spreads.len()).filter(is_own).flat_map(|place| spreads[place].clone()));
        let like = Case { subtask: source.subtask, ..Case::new(search.task.seed, Size::Tiny, 0) };
        let condition = &search.task.problem.suite.subtasks[subtask - 1].condition;
        let mut open = source.learnt_bounds.clone().unwrap_or_else(|| narrowed(model, condition, like, &own));
        open.retain(|bound| !bound.is_touched_in(&own));
        let touched = |spreads: &[Spread]| {
            let touched = open.iter().filter(|bound| bound.is_touched_in(spreads));
            Vec::from_iter(touched.map(|bound| (Target::Bound(bound.clone()), Verdict::WrongAnswer)))
        };
        for (entry, spreads) in matrix.entries.iter_mut().zip(&spreads).filter(|(entry, _)| entry.is_added) {
            entry.kills.extend(touched(spreads));
        }
        let supply = search.task.supply(subtask, source)?;
        for bound in &open {
            let mut inputs = inputs_at(model, bound, like).take(MOST_TRIES);
            while !timer.is_up()
                && !matrix.is_killed(&Target::Bound(bound.clone()), Some(subtask))
                && let Some(input) = inputs.next()
            {
                let how = format!("{} at its bound", bound.name);
                let Some(found) = supply.vetted(&input, how, &mut pool.solo())? else { continue };
                let Some(mut entry) = search.admit(&found.input, &found.origin, subtask, pool)? else { continue };
                entry.kills.extend(touched(&model.spreads(&input, source.subtask)));
                add_for_its_own_sake(entry, builds, pool, matrix)?;
            }
        }
    }
    Ok(())
}
