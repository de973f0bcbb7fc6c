//! A search among newly drawn inputs with fewer tokens. It finds the small failures that no chain of edits leads to.

use super::{Scope, Search, Space, Tactics, gate::Gate};
use crate::{Case, Size};

const MOST_RUNS: u64 = 4000;
/// Draws are far cheaper than runs, but most are too large or were seen before.
const DRAWS_PER_RUN: u64 = 16;
const DRAWS_PER_BATCH: u64 = 64;

pub struct Fresh<'a, E> {
    space: &'a Space<'a, E>,
    search: &'a Search,
    drawn: u64,
}

impl<'a, E: Tactics> Fresh<'a, E> {
    pub fn new(space: &'a Space<'a, E>, search: &'a Search) -> Self {
        Fresh { space, search, drawn: 0 }
    }

    /// `is_last_resort` says that every edit is spent.
    pub fn search(&mut self, gate: &mut Gate<E>, is_last_resort: bool) -> bool {
        let Scope::AnyInput { seed, rarity } = self.search.scope else { return false };
        // A failure that was rare, or hard to reduce, is the kind that has a smaller relative out of reach.
        let earned = (rarity.saturating_pow(2) / 100 + gate.runs().saturating_pow(2) / 400).max(self.space.fresh_runs);
        let affordable = self.search.budget / 3 / self.search.run_cost.max(1);
        let runs = earned.min(MOST_RUNS).min(affordable) / if is_last_resort { 1 } else { 8 };
        let (until_run, until_draw) = (gate.runs() + runs, self.drawn + runs * DRAWS_PER_RUN);
        let tokens = gate.tokens();
        let largest_cap = (tokens as u64 / 2).clamp(2, 12);
        while gate.runs() < until_run && self.drawn < until_draw && !gate.is_closed() {
            let numbers = self.drawn..self.drawn + DRAWS_PER_BATCH.min(until_run - gate.runs());
            self.drawn = numbers.end;
            let cases = numbers.map(|number| Case {
                subtask: self.search.subtask,
                // Scrambled, or the cap would move in step with the family.
                cap: Some(1 + ((number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % largest_cap) as usize),
                ..Case::new(seed, Size::Tiny, number)
            });
            let drawn =
                cases.map(|case| (self.space.draw)(&case).filter(|new| crate::count_tokens(&new.text()) < tokens));
            if E::first_reshaped(gate, "draw a smaller input", drawn).is_some() {
                return true;
            }
        }
        false
    }
}
