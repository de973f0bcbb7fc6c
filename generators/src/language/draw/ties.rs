//! Meets element rules that tie elements to each other by their values, as `P[P[I]] == I` does. Such an element cannot
//! be mended alone, so the rules are met index by index, and the elements that they have looked at stay as they are.

use super::Drawer;
use super::columns::fixed_range;
use super::conditions::narrow;
use crate::language::expr::{Expr, Values};
use crate::language::schema::{ElementRule, Rows, VarId};
use crate::language::walk::{MAX_CELLS, State};
use crate::random::{Draws, Random};
use rand::Rng;
use std::collections::HashMap;
use std::ops::Range;

/// An index gets so many new starts, before the rest is left as it is.
const TRIES: usize = 40;

/// Says whether an element's value says which other element a rule looks at.
pub fn points_at_elements(rule: &ElementRule) -> bool {
    rule.places.iter().flat_map(Expr::parts).any(|part| matches!(part, Expr::At(..)))
}

struct Ties<'s> {
    values: &'s mut Values,
    random: &'s mut Random,
    var: VarId,
    range: (i128, i128),
    is_settled: Vec<bool>,
    /// The list has every place that is not settled, and some that are.
    open: Vec<usize>,
    /// Each value maps to its place, if the values must differ.
    holders: Option<HashMap<i128, usize>>,
}

impl Drawer<'_> {
    /// Plans the whole array. Where that fails, the `require` will refuse it.
    pub(super) fn plan_ties(&mut self, state: &mut State, rows: &Rows, var: VarId, count: usize) {
        let schema = state.schema;
        let Some(range) = fixed_range(state, rows, var) else { return };
        if self.plans[var].is_empty() {
            self.plans[var] = (0..count).map(|_| self.styled(schema, var, range.0, range.1)).collect();
        }
        let values = &mut state.values;
        values.unknown = count as i128;
        let indexes = |rule: &ElementRule| {
            let first = rule.first.eval(values)?;
            Some(first..first.saturating_add(rule.count.eval(values)?))
        };
        let rules = schema.variables[var].element_rules.iter();
        let rules: Vec<(&ElementRule, Range<i128>)> = rules.filter_map(|rule| Some((rule, indexes(rule)?))).collect();
        let first = rules.iter().map(|(_, indexes)| indexes.start).min().unwrap_or(0);
        let end = rules.iter().map(|(_, indexes)| indexes.end).max().unwrap_or(0);
        let holders = (!rows.distinct.is_empty()).then(|| self.plans[var].iter().copied().zip(0..).collect());
        std::mem::swap(&mut values.lists[var], &mut self.plans[var]);
        let (is_settled, open) = (vec![false; count], (0..count).collect());
        let mut ties = Ties { values, random: self.random, var, range, is_settled, open, holders };
        for index in (first..end).take(MAX_CELLS) {
            let due = rules.iter().filter(|(_, indexes)| indexes.contains(&index));
            if !ties.settle(&due.map(|&(rule, _)| rule).collect::<Vec<_>>(), index) {
                break;
            }
        }
        std::mem::swap(&mut state.values.lists[var], &mut self.plans[var]);
    }
}

impl Ties<'_> {
    fn settle(&mut self, rules: &[&ElementRule], index: i128) -> bool {
        rules.iter().for_each(|rule| self.values.latest[rule.index] = index);
        for _ in 0..TRIES {
            let open = self.open_places(rules);
            if self.all_hold(rules) || open.iter().any(|&place| self.solve(rules, place)) {
                self.open_places(rules).into_iter().for_each(|place| self.is_settled[place] = true);
                return true;
            }
            if open.is_empty() {
                return false;
            }
            let place = self.random.pick(&open);
            self.shake(place);
        }
        false
    }

    fn all_hold(&self, rules: &[&ElementRule]) -> bool {
        rules.iter().all(|rule| rule.holds.holds(self.values))
    }

    /// Lists the elements that the rules look at and that may still change, each before any that points at it.
    fn open_places(&self, rules: &[&ElementRule]) -> Vec<usize> {
        let mut open = Vec::new();
        for place in rules.iter().flat_map(|rule| &rule.places).filter_map(|at| self.values.place(self.var, at)) {
            if self.is_settled.get(place) == Some(&false) && !open.contains(&place) {
                open.push(place);
            }
        }
        open
    }

    /// Gives one element a value with which all the rules hold, if it finds one.
    fn solve(&mut self, rules: &[&ElementRule], place: usize) -> bool {
        // Most ties are equations, whose other side is the value.
        let sides = rules.iter().flat_map(|rule| match &rule.holds {
            Expr::Binary(_, left, right) => [left.eval(self.values), right.eval(self.values)],
            _ => [None; 2],
        });
        let sides: Vec<i128> = sides.flatten().collect();
        if sides.into_iter().any(|value| self.try_value(rules, place, value)) {
            return true;
        }
        let old = self.values.lists[self.var][place];
        let mut range = self.range;
        for rule in rules.iter().filter(|rule| rule.monotone) {
            let holds = |value| {
                self.values.lists[self.var][place] = value;
                rule.holds.holds(self.values)
            };
            range = narrow(range.0, range.1, holds).unwrap_or(range);
        }
        self.values.lists[self.var][place] = old;
        let value = self.random.uniform(range.0, range.1);
        self.try_value(rules, place, value)
    }

    fn try_value(&mut self, rules: &[&ElementRule], place: usize, value: i128) -> bool {
        let old = self.values.lists[self.var][place];
        if value == old || !self.assign(place, value) {
            return false;
        }
        let holds = self.all_hold(rules);
        if !holds {
            self.assign(place, old);
        }
        holds
    }

    /// Among distinct values, the element that has the new one takes the old one. Returns whether that is allowed.
    fn assign(&mut self, place: usize, value: i128) -> bool {
        if !(self.range.0..=self.range.1).contains(&value) {
            return false;
        }
        let list = &mut self.values.lists[self.var];
        if let Some(holders) = &mut self.holders {
            match holders.get(&value) {
                Some(&other) if self.is_settled[other] => return false,
                Some(&other) => {
                    list[other] = list[place];
                    holders.insert(list[other], other);
                }
                None => drop(holders.remove(&list[place])),
            }
            holders.insert(value, place);
        }
        list[place] = value;
        true
    }

    /// Gives an open element another value: any, or that of an open element, or one that points at it.
    fn shake(&mut self, place: usize) {
        let other = loop {
            let pick = self.random.random_range(0..self.open.len());
            if !self.is_settled[self.open[pick]] {
                break self.open[pick];
            }
            self.open.swap_remove(pick);
        };
        let pointer = self.values.first_index[self.var].saturating_add(other as i128);
        let any = self.random.uniform(self.range.0, self.range.1);
        let value = self.random.pick(&[any, self.values.lists[self.var][other], pointer]);
        self.assign(place, value);
    }
}
