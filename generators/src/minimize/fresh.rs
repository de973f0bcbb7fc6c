//! A search among newly drawn inputs that are shorter. It finds the small failures that no chain of edits leads to.

use super::{Scope, Search, Space, gate::Gate, tactics::first_reshaped};
use crate::{Case, Size};
use std::ops::RangeInclusive;

/// So many runs of a fast program take a few seconds.
const MOST_RUNS: u64 = 4000;
/// A failure met after so many cases earns one run. The runs grow with the square, so common failures earn few.
const RARITY_FOR_ONE_RUN: u64 = 10;
/// One more run is allowed for every so many that the edits have taken.
const EFFORT_FOR_ONE_RUN: u64 = 20;
/// An input that is stuck with so many values earns one run. The runs grow with the cube, as the room below it does.
const VALUES_FOR_ONE_RUN: u64 = 4;
/// One search takes at most one part in so many of the budget, since what it finds must still be edited.
const BUDGET_PARTS: u64 = 3;
/// While finer edits remain they are the better bet, and the search gets one part in so many of its runs.
const EARLY_PARTS: u64 = 8;
/// The largest cap on counts lies in this range. Above it, a draw is hardly ever smaller than an edited input.
const CAPS: RangeInclusive<u64> = 2..=12;
/// Draws are far cheaper than runs, but most are too large or were seen before.
const DRAWS_PER_RUN: u64 = 16;
/// The limits are checked between batches; one is wide enough to keep the workers busy.
const DRAWS_PER_BATCH: u64 = 64;
/// A draw that fails has taken thousands of attempts. Inferred rules can be beyond any draw.
const HOPELESS_FAILURES: u64 = 4;
/// After so many inputs, some ten were drawn with the least cap. If none of them is smaller, the size is fixed.
const HOPELESS_INPUTS: u64 = 128;

pub struct Fresh<'a> {
    space: Space<'a>,
    search: &'a Search,
    drawn: u64,
    yields: Yields,
}

/// Yields count what the draws so far have come to.
#[derive(Default)]
struct Yields {
    failed: u64,
    inputs: u64,
    smaller: u64,
}

impl Yields {
    fn is_hopeless(&self) -> bool {
        let mostly_fails = self.failed >= HOPELESS_FAILURES && self.failed > self.inputs;
        mostly_fails || self.inputs >= HOPELESS_INPUTS && self.smaller == 0
    }
}

impl<'a> Fresh<'a> {
    pub fn new(space: Space<'a>, search: &'a Search) -> Self {
        Fresh { space, search, drawn: 0, yields: Yields::default() }
    }

    /// `is_last_resort` says that every edit is spent.
    pub fn search(&mut self, gate: &mut Gate<'a>, is_last_resort: bool) -> bool {
        let Scope::AnyInput { seed, rarity, magnitude } = self.search.scope else { return false };
        // The letters of a grid are values too, though each of its rows is one token.
        let values = gate.tokens().max(gate.current().numbers().len()) as u64;
        let runs = self.allowed_runs(rarity, gate.runs(), values, is_last_resort);
        let until_run = gate.runs() + runs;
        let until_draw = self.drawn + runs * DRAWS_PER_RUN;
        let length = (gate.tokens(), gate.bytes());
        let is_shorter = |text: Vec<u8>| (crate::count_tokens(&text), text.len()) < length;
        let largest_cap = (values / 2).clamp(*CAPS.start(), *CAPS.end());
        while gate.runs() < until_run && self.drawn < until_draw && !gate.is_closed() && !self.yields.is_hopeless() {
            let numbers = self.drawn..self.drawn + DRAWS_PER_BATCH.min(until_run - gate.runs());
            self.drawn = numbers.end;
            let cases = numbers.map(|number| Case {
                subtask: self.search.subtask,
                magnitude,
                // Scrambled, or the cap would move in step with the family.
                cap: Some(1 + ((number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % largest_cap) as usize),
                ..Case::new(seed, Size::Tiny, number)
            });
            let mut drawn = cases.map_while(|case| {
                let new = (!self.yields.is_hopeless()).then(|| (self.space.draw)(&case))?;
                self.yields.inputs += u64::from(new.is_some());
                self.yields.failed += u64::from(new.is_none());
                let smaller = new.filter(|new| is_shorter(new.text()));
                self.yields.smaller += u64::from(smaller.is_some());
                Some(smaller)
            });
            if first_reshaped(gate, "draw a smaller input", &mut drawn).is_some() {
                return true;
            }
        }
        false
    }

    /// A failure that was rare, or hard to reduce, is the kind that has a smaller relative out of reach.
    fn allowed_runs(&self, rarity: u64, runs_so_far: u64, values: u64, is_last_resort: bool) -> u64 {
        let for_rarity = rarity.saturating_pow(2) / RARITY_FOR_ONE_RUN.pow(2);
        let for_effort = runs_so_far.saturating_pow(2) / EFFORT_FOR_ONE_RUN.pow(2);
        let for_size = if is_last_resort { values.saturating_pow(3) / VALUES_FOR_ONE_RUN.pow(3) } else { 0 };
        let earned = (for_rarity + for_effort).max(for_size).max(self.space.fresh_runs);
        let affordable = self.search.budget.min(self.search.patience) / BUDGET_PARTS / self.search.run_cost.max(1);
        let runs = earned.min(MOST_RUNS).min(affordable);
        if is_last_resort { runs } else { runs / EARLY_PARTS }
    }
}
