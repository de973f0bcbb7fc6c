//! An array's element rules, spelled out for each index and filed under the elements that they look at.

use super::conditions::narrow;
use crate::language::expr::Values;
use crate::language::schema::{ElementRule, VarId};
use crate::language::walk::{MAX_CELLS, State};
use crate::shapes::Adjacency;

/// A check is one rule at one value of its index.
struct Check {
    rule: u32,
    /// The check looks at no later element than this one, so it can be decided once that is drawn.
    last_place: u32,
    index: i128,
}

pub struct Checklist {
    pub var: VarId,
    length: usize,
    checks: Vec<Check>,
    by_place: Adjacency,
}

impl Checklist {
    /// Makes the checklist of an array or a word of this length, or gives `None` if it has no rules.
    pub fn new(state: &mut State, var: VarId, length: usize) -> Option<Checklist> {
        let rules = &state.schema.variables[var].element_rules;
        if rules.is_empty() {
            return None;
        }
        let values = &mut state.values;
        values.unknown = length as i128;
        let mut checks = Vec::new();
        let mut looks = Vec::new();
        for (rule, ElementRule { places, index: index_var, first, count, .. }) in (0..).zip(rules) {
            let (Some(first), Some(count)) = (first.eval(values), count.eval(values)) else { continue };
            for index in first..first.saturating_add(count.min((MAX_CELLS - checks.len()) as i128)) {
                values.latest[*index_var] = index;
                let places = places.iter().filter_map(|at| values.place(var, at)).filter(|&place| place < length);
                let start = looks.len();
                looks.extend(places.map(|place| (place as u32, checks.len() as u32)));
                if let Some(&(last_place, _)) = looks[start..].iter().max() {
                    checks.push(Check { rule, last_place, index });
                }
            }
        }
        Some(Checklist { var, length, checks, by_place: Adjacency::from_arcs(length, looks.iter().copied()) })
    }

    /// Lists the checks on one element that the elements up to `settled` decide.
    fn due(&self, place: usize, settled: usize) -> impl Iterator<Item = &Check> {
        let checks = self.by_place.of(place as u32).iter().map(|&check| &self.checks[check as usize]);
        checks.filter(move |check| check.last_place as usize <= settled)
    }

    /// A check with no value passes: it looks at an element still to come, as `P[P[I]]` may.
    fn passes(&self, rule: &ElementRule, check: &Check, values: &mut Values) -> bool {
        (values.latest[rule.index], values.unknown) = (check.index, self.length as i128);
        rule.holds.eval(values) != Some(0)
    }

    /// Says whether an element keeps the rules, as far as the elements up to `settled` decide them.
    pub fn holds_at(&self, state: &mut State, place: usize, settled: usize) -> bool {
        let rules = &state.schema.variables[self.var].element_rules;
        self.due(place, settled).all(|check| self.passes(&rules[check.rule as usize], check, &mut state.values))
    }

    /// Gives the part of a range that the monotone rules leave to an element, which this overwrites.
    pub fn narrowed(&self, state: &mut State, place: usize, mut range: (i128, i128)) -> (i128, i128) {
        let rules = &state.schema.variables[self.var].element_rules;
        for check in self.due(place, place) {
            let rule = &rules[check.rule as usize];
            if rule.monotone {
                let passes = |value| {
                    state.values.lists[self.var][place] = value;
                    self.passes(rule, check, &mut state.values)
                };
                range = narrow(range.0, range.1, passes).unwrap_or(range);
            }
        }
        range
    }
}
