//! The ends of the description's ranges that no test of the set touches.

use super::matrix::KillMatrix;
use crate::exec::Pool;
use crate::task::Problem;
use anyhow::Result;
use generators::Spread;

pub struct Untouched {
    pub name: String,
    pub bound: i128,
    /// Of the values in the set's own tests, this one comes nearest.
    pub nearest: i128,
    pub is_touched_now: bool,
}

/// Gives `None` without a description.
pub fn untouched(problem: &Problem, pool: &mut Pool, matrix: &KillMatrix) -> Result<Option<Vec<Untouched>>> {
    let Some(model) = problem.model() else { return Ok(None) };
    pool.events().phase("looking at the bounds", None);
    let spreads = pool.map(&matrix.entries, |entry, _| Ok(model.spreads(&entry.test_case.input, None)))?;
    let own_count = matrix.entries.len() - matrix.added().count();
    let (before, now) = (joined(&spreads[..own_count]), joined(&spreads));
    let mut untouched = Vec::new();
    for Spread { name, allowed, seen } in before {
        for (bound, nearest) in allowed.into_iter().zip(seen).filter(|(bound, nearest)| bound != nearest) {
            let is_touched_now = now.iter().any(|spread| spread.name == name && spread.seen.contains(&bound));
            untouched.push(Untouched { name: name.clone(), bound, nearest, is_touched_now });
        }
    }
    Ok(Some(untouched))
}

fn joined(of_tests: &[Vec<Spread>]) -> Vec<Spread> {
    let mut all: Vec<Spread> = Vec::new();
    for spread in of_tests.iter().flatten() {
        match all.iter_mut().find(|known| known.name == spread.name && known.allowed == spread.allowed) {
            Some(known) => known.seen = [known.seen[0].min(spread.seen[0]), known.seen[1].max(spread.seen[1])],
            None => all.push(spread.clone()),
        }
    }
    all
}
