//! Removing a room changes what every K means, so the old query rarely fails on a smaller maze. The search keeps one
//! query, and looks for a new one by asking each smaller maze many K's at once.

use super::{MAX_K, Maze, tours::Tours};
use crate::minimize::{Editable, Gate, Scope, Search, Tactics, Trial};

/// So many K's of each kind are asked at once; twice this still fits subtask 2.
const MANY: u64 = 1000;
/// From here on, a K overflows a signed 32-bit integer.
const HUGE: u64 = 1 << 31;

impl Tactics for Maze {
    /// Starts from the one query that went wrong, and finds out whether the bug needs a huge K.
    fn prepare(&self, gate: &mut Gate, search: &Search) {
        let wrong_query = search.token.and_then(|query| self.asking_only(query));
        let is_kept = offer(gate, "keep the wrong query", wrong_query.clone());
        let current = match &wrong_query {
            Some(maze) if is_kept => maze,
            _ => self,
        };
        if let Scope::ThisInput = search.scope
            && let Some(lowered) = current.without_huge_steps()
        {
            let fails_anyway = offer(gate, "lower a value", Some(lowered));
            if !fails_anyway {
                gate.guard();
            }
        }
    }

    /// Keeps the search from slipping out of an overflow into another bug.
    fn is_the_same_bug(&self, gate: &mut Gate) -> bool {
        self.without_huge_steps().is_some_and(|lowered| !fails(gate, &lowered))
    }

    fn gives_second_chances(&self) -> bool {
        self.queries.len() == 1
    }

    /// A candidate that passes with the old query gets a second chance with others.
    fn second_chance(&self, gate: &mut Gate, pass: &'static str) -> bool {
        self.asking_many().is_some_and(|many| keep_a_failing_query(gate, pass, many))
    }
}

fn offer(gate: &mut Gate, pass: &'static str, maze: Option<Maze>) -> bool {
    gate.attempt(pass, maze.map(Maze::into_input))
}

fn fails(gate: &mut Gate, maze: &Maze) -> bool {
    matches!(gate.probe(&maze.text()), Trial::Fails { .. })
}

/// Runs a maze with many queries, and offers the gate the same maze with one that fails.
fn keep_a_failing_query(gate: &mut Gate, pass: &'static str, many: Maze) -> bool {
    // Skip the run when not even the simplest query would make this input smaller.
    let could_be_smaller = many.asking_only(0).is_some_and(|simplest| gate.is_smaller(&simplest.text()));
    if !could_be_smaller {
        return false;
    }
    let text = many.text();
    if !gate.mark_tried(&text) {
        return false;
    }
    match gate.probe(&text) {
        Trial::Passes | Trial::Stop => false,
        Trial::Fails { token: Some(query) } => offer(gate, pass, many.asking_only(query)),
        // A crash names no query.
        Trial::Fails { token: None } => halve_queries(gate, many).is_some_and(|one| offer(gate, pass, Some(one))),
    }
}

/// Keeps a half that fails until one query is left; `None` if at some point neither half does.
fn halve_queries(gate: &mut Gate, mut maze: Maze) -> Option<Maze> {
    while maze.queries.len() > 1 {
        let (early, late) = maze.queries.split_at(maze.queries.len() / 2);
        let failing = [early, late].into_iter().map(|half| maze.asking(half.to_vec())).find(|half| fails(gate, half));
        maze = failing?;
    }
    Some(maze)
}

impl Maze {
    fn asking_only(&self, query: usize) -> Option<Maze> {
        Some(self.asking(vec![*self.queries.get(query)?]))
    }

    /// Asks a maze with one query the K's up to where the walk has repeated twice, and those next to a later K.
    fn asking_many(&self) -> Option<Maze> {
        let [k] = self.queries[..] else { return None };
        let tours = Tours::of(&self.doors);
        let horizon = tours.last_end() + 2 * tours.period;
        let mut queries: Vec<u64> = if horizon <= MANY {
            (1..=horizon).collect()
        } else {
            let ends = tours.ends.iter().rev().step_by(tours.ends.len().div_ceil(100));
            let spread = (1..=MANY / 2).map(|step| (horizon * step / (MANY / 2)).saturating_sub(step % 7).max(1));
            (1..=100).chain(ends.flat_map(|&end| end - 1..=end + 1)).chain(spread).collect()
        };
        queries.sort_unstable();
        if k > horizon {
            let nearby = tours.period.min(MANY);
            queries.extend((k.min(MAX_K + 1 - nearby)..).take(nearby as usize));
        }
        Some(self.asking(queries))
    }

    /// Gives a maze with the same answers from K's that are not huge; `None` if no K is huge, or one must stay so.
    fn without_huge_steps(&self) -> Option<Maze> {
        let is_huge = |&k: &u64| k >= HUGE;
        if !self.queries.iter().any(is_huge) {
            return None;
        }
        let tours = Tours::of(&self.doors);
        let earliest: Vec<u64> = self.queries.iter().map(|&k| tours.earliest_like(k)).collect();
        if earliest.iter().any(is_huge) {
            return None;
        }
        Some(self.asking(earliest))
    }
}
