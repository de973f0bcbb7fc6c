//! Replaces each element that breaks an element rule as soon as it is drawn. Drawing everything again would meet
//! `require A[I] != 0` only on a handful of elements.

use super::checklist::Checklist;
use super::conditions::{fits, hinted, nearest};
use super::ties::points_at_elements;
use super::{Drawer, impossible};
use crate::language::schema::{Rows, Word};
use crate::language::walk::State;
use crate::random::Draws;
use crate::scanner::Scanned;
use rand::Rng;
use std::collections::HashSet;

/// So many replacements are drawn in the case's style, before any value that fits will do.
const STYLED_TRIES: usize = 3;
/// An element tries so many unused values, and twice as many partners. If a third fit, a million elements find one.
const DISTINCT_TRIES: usize = 48;

/// A lean says where an element goes in the range that the rules leave it. A chain such as `A[I] > A[I-1]` soon runs
/// into the end of the range, unless each element leans away from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lean {
    Nowhere,
    Low,
    High,
}

impl Lean {
    /// Leaning overrides the case's style, so it comes second.
    pub const TURNS: [Lean; 4] = [Lean::Nowhere, Lean::Nowhere, Lean::Low, Lean::High];
}

impl Drawer<'_> {
    /// Repairs a planned distinct array at once. For any other array, returns what `repaired` needs.
    pub(super) fn begin_repairs(&mut self, state: &mut State, rows: &Rows, count: usize) -> Option<Box<Checklist>> {
        self.repair?;
        let var = rows.array?;
        let rules = &state.schema.variables[var].element_rules;
        if self.mends && rows.sorted.is_empty() && rules.iter().any(points_at_elements) {
            self.plan_ties(state, rows, var, count);
            return None;
        }
        let checklist = Checklist::new(state, var, count)?;
        if !rows.distinct.is_empty() && rows.sorted.is_empty() && !self.plans[var].is_empty() {
            if !self.repair_distinct(state, rows, &checklist) && self.mends {
                self.plan_ties(state, rows, var, count);
            }
            return None;
        }
        Some(Box::new(checklist))
    }

    /// Gives `value`, or a replacement from `range`, as the next element of the array that is being drawn.
    pub(super) fn repaired(&mut self, state: &mut State, value: i128, range: (i128, i128)) -> Scanned<i128> {
        let Some(checklist) = self.frames.last_mut().and_then(|frame| frame.checklist.take()) else { return Ok(value) };
        let var = checklist.var;
        state.values.lists[var].push(value);
        let fitting = self.fitting_element(state, &checklist, value, range);
        state.values.lists[var].pop();
        if let Some(frame) = self.frames.last_mut() {
            frame.checklist = Some(checklist);
        }
        let variable = &state.schema.variables[var];
        match fitting? {
            Some(value) => Ok(value),
            None => impossible(&variable.span, format_args!("an element of {} that fits", variable.name), "none"),
        }
    }

    fn fitting_element(
        &mut self,
        state: &mut State,
        checklist: &Checklist,
        value: i128,
        range: (i128, i128),
    ) -> Scanned<Option<i128>> {
        let var = checklist.var;
        let Some(frame) = self.frames.last() else { return Ok(None) };
        let place = frame.row;
        let left = frame.count - frame.row;
        let order = frame.order;
        let (mut low, mut high) = self.allowed_range(state, var, range)?;
        if let (Some(order), Some(before)) = (order, place.checked_sub(1)) {
            let previous = state.values.lists[var][before];
            let gap = i128::from(order.is_strict);
            if order.descends { high = high.min(previous - gap) } else { low = low.max(previous + gap) }
        }
        if low > high {
            return Ok(None);
        }
        let is_fine = |state: &mut State, value: i128| {
            state.values.lists[var][place] = value;
            (low..=high).contains(&value) && checklist.holds_at(state, place, place) && fits(state, var, value)
        };
        if self.repair == Some(Lean::Nowhere) && is_fine(state, value) {
            return Ok(Some(value));
        }
        let range = hinted(state, var, (low, high), |_| true);
        let (low, high) = checklist.narrowed(state, place, range);
        let (near_low, near_high) = self.within_reach(var, low, high);
        let stride = near_high.saturating_sub(near_low) / left as i128;
        let start = match self.repair {
            Some(Lean::Low) => self.random.uniform(near_low, near_low + stride),
            Some(Lean::High) => self.random.uniform(near_high - stride, near_high),
            // A leap would leave no room for the rest of a sorted array.
            _ if order.is_some() => value.clamp(low, high),
            _ => {
                for _ in 0..STYLED_TRIES {
                    let styled = self.styled(state.schema, var, low, high);
                    if is_fine(state, styled) {
                        return Ok(Some(styled));
                    }
                }
                self.styled(state.schema, var, low, high)
            }
        };
        let starts = [start, self.random.uniform(near_low, near_high), near_low, near_high];
        Ok(starts.into_iter().find_map(|start| nearest(start, low, high, |value| is_fine(state, value))))
    }

    /// Swaps each offender with another element, or else gives it an unused value. It stops at one that it cannot
    /// mend, and returns whether there was none.
    fn repair_distinct(&mut self, state: &mut State, rows: &Rows, checklist: &Checklist) -> bool {
        let var = checklist.var;
        let Some(range) = super::columns::fixed_range(state, rows, var) else { return false };
        let length = self.plans[var].len();
        let has_spare_values = range.1.abs_diff(range.0) >= length as u128;
        let mut used: HashSet<i128> =
            if has_spare_values { self.plans[var].iter().copied().collect() } else { HashSet::new() };
        std::mem::swap(&mut state.values.lists[var], &mut self.plans[var]);
        let is_mended = (0..length).all(|place| {
            checklist.holds_at(state, place, place)
                || self.swap_away(state, checklist, place)
                || has_spare_values && self.take_unused(state, checklist, place, range, &mut used)
        });
        std::mem::swap(&mut state.values.lists[var], &mut self.plans[var]);
        is_mended
    }

    fn swap_away(&mut self, state: &mut State, checklist: &Checklist, place: usize) -> bool {
        let length = state.values.lists[checklist.var].len();
        for tried in 0..2 * DISTINCT_TRIES {
            // Later elements come first, since nothing rests on them yet.
            let other = self.random.random_range(if tried < DISTINCT_TRIES { place } else { 0 }..length);
            state.values.lists[checklist.var].swap(place, other);
            if checklist.holds_at(state, place, place) && checklist.holds_at(state, other, place) {
                return true;
            }
            state.values.lists[checklist.var].swap(place, other);
        }
        false
    }

    fn take_unused(
        &mut self,
        state: &mut State,
        checklist: &Checklist,
        place: usize,
        range: (i128, i128),
        used: &mut HashSet<i128>,
    ) -> bool {
        let var = checklist.var;
        used.remove(&state.values.lists[var][place]);
        let (low, high) = checklist.narrowed(state, place, range);
        for tried in 0..DISTINCT_TRIES {
            let (from, to) = self.within_reach(var, low, high);
            let start = self.random.uniform(from, to);
            let is_fine = |value| {
                state.values.lists[var][place] = value;
                !used.contains(&value) && checklist.holds_at(state, place, place)
            };
            if let Some(value) = nearest(start, low, high, is_fine) {
                return used.insert(value);
            }
            if tried >= STYLED_TRIES {
                self.double_reach(var);
            }
        }
        false
    }

    /// Gives each offending character the first that fits, from a random place in the alphabet on.
    pub(super) fn repair_word(&mut self, state: &mut State, word: &Word) {
        if self.repair.is_none() || word.balanced {
            return;
        }
        let length = state.values.lists[word.var].len();
        let Some(checklist) = Checklist::new(state, word.var, length) else { return };
        for place in 0..length {
            if checklist.holds_at(state, place, place) {
                continue;
            }
            let first = self.random.random_range(0..word.alphabet.len());
            for &character in word.alphabet.iter().cycle().skip(first).take(word.alphabet.len()) {
                state.values.lists[word.var][place] = character.into();
                if checklist.holds_at(state, place, place) {
                    break;
                }
            }
        }
    }
}
