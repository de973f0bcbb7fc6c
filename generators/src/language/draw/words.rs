//! Draws the characters of a word, and mends them to meet conditions on counts and places.

use super::Drawer;
use super::conditions::{narrow, nearest};
use super::family::Style;
use super::style::{Distribution, Order};
use crate::language::expr::Expr;
use crate::language::schema::Word;
use crate::language::walk::State;
use crate::random::Draws;
use rand::{Rng, seq::SliceRandom};

/// One mixed word in so many is a palindrome, which random letters hardly ever make.
const PALINDROME_ONE_IN: u32 = 3;
/// One copy in so many starts inside the previous word, so that it matches there and not only as a prefix.
const INNER_COPY_ONE_IN: u32 = 4;

impl Drawer<'_> {
    pub(super) fn characters(&mut self, word: &Word, length: usize) -> Vec<i128> {
        let last = word.alphabet.len() as i128 - 1;
        let distribution = self.distributions[word.var];
        let mut places: Vec<i128> = if word.balanced {
            self.brackets(length)
        } else if self.retries == 0
            && let Some(places) = self.list_apart(word.var, (0, last), length)
        {
            places
        } else {
            let mut places: Vec<i128> = (0..length).map(|_| distribution.value(0, last, self.random)).collect();
            Order::of(self.style).arrange(&mut places, self.random);
            places
        };
        if matches!(self.style, Style::Mixed | Style::Apart) && !word.balanced && self.random.one_in(PALINDROME_ONE_IN)
        {
            (0..length / 2).for_each(|at| places[length - 1 - at] = places[at]);
        }
        places.iter_mut().for_each(|place| *place = word.alphabet[*place as usize].into());
        // A copy would unbalance brackets, and may be why the row's first try failed.
        let may_copy = !word.balanced && self.retries == 0;
        if may_copy && let Some(earlier) = &mut self.previous_word {
            let from =
                if self.random.one_in(INNER_COPY_ONE_IN) { self.random.random_range(0..=earlier.len()) } else { 0 };
            let kept = if self.random.random() { length } else { self.random.random_range(0..=length) };
            let copied = earlier[from..].iter().take(kept).take_while(|&&c| word.alphabet.contains(&(c as u8)));
            places.iter_mut().zip(copied).for_each(|(place, &character)| *place = character);
            earlier.clone_from(&places);
        }
        places
    }

    /// 0 opens and 1 closes.
    fn brackets(&mut self, length: usize) -> Vec<i128> {
        let chance_to_open = self.random.pick(&[0.5, 0.5, 0.5, 0.1, 0.9, 1.0]);
        let mut depth = 0;
        let bracket = |place: usize| {
            let opens = depth == 0 || depth + 1 < length - place && self.random.random_bool(chance_to_open);
            depth = if opens { depth + 1 } else { depth - 1 };
            i128::from(!opens)
        };
        (0..length).map(bracket).collect()
    }

    pub(super) fn mend_word(&mut self, state: &mut State, word: &Word) {
        let variable = &state.schema.variables[word.var];
        let conditions =
            variable.hints.iter().map(|hint| &hint.holds).chain(variable.terms.iter().map(|term| &term.value));
        let mut uses: Vec<&Expr> =
            conditions.flat_map(Expr::parts).filter(|part| part.variable() == Some(word.var)).collect();
        uses.dedup();
        let mut already_counted: Vec<u8> = Vec::new();
        for &part in &uses {
            match part {
                Expr::Count(_, set) => {
                    let wanted = self.wanted_count(state, word, part);
                    self.set_count(&mut state.values.lists[word.var], word, set, wanted, &already_counted);
                    already_counted.extend(set);
                }
                Expr::At(_, index) => {
                    let Some(place) = state.values.place(word.var, index) else { continue };
                    let first = self.random.random_range(0..word.alphabet.len());
                    for &character in word.alphabet.iter().cycle().skip(first).take(word.alphabet.len()) {
                        let mut about_it = variable.hints.iter().filter(|hint| hint.holds.parts().contains(&part));
                        if about_it.all(|hint| hint.holds.holds(&state.values)) {
                            break;
                        }
                        if let Some(slot) = state.values.lists[word.var].get_mut(place) {
                            *slot = character.into();
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// Picks a value of `count(…)` that the word's conditions and totals allow, the present one if they do.
    fn wanted_count(&mut self, state: &State, word: &Word, count: &Expr) -> usize {
        let variable = &state.schema.variables[word.var];
        let length = state.values.latest[word.var];
        let present = count.eval(&state.values).unwrap_or(0);
        let (mut low, mut high) = (0, length);
        for term in variable.terms.iter().filter(|term| term.value == *count) {
            let (at_least, at_most) = self.allowed_addition(state, term.total, 0, length);
            // A rare character, such as a grid's one start, should be as likely in any row.
            let additions = self.additions_left(state.schema.totals[term.total].depth);
            let skips = at_most == 1 && self.random.uniform(1, additions) > 1;
            (low, high) = (low.max(at_least), high.min(if skips { 0 } else { at_most }));
        }
        let hints = variable.hints.iter().filter(|hint| hint.holds.parts().contains(&count));
        let formulas: Vec<_> = hints.map(|hint| (hint.monotone, hint.holds.formula(count, &state.values))).collect();
        (low, high) = (low.clamp(0, length), high.clamp(low.clamp(0, length), length));
        for (_, formula) in formulas.iter().filter(|(monotone, _)| *monotone) {
            (low, high) = narrow(low, high, |value| formula.at(value) == Some(1)).unwrap_or((low, high));
        }
        let start =
            if (low..=high).contains(&present) { present } else { Distribution::Mixed.value(low, high, self.random) };
        let fits = |value| formulas.iter().all(|(_, formula)| formula.at(value) == Some(1));
        nearest(start, low, high, fits).unwrap_or(start) as usize
    }

    /// Changes random characters until `wanted` are in the set, leaving those in `already_counted` alone.
    fn set_count(&mut self, characters: &mut [i128], word: &Word, set: &[u8], wanted: usize, already_counted: &[u8]) {
        let present = characters.iter().filter(|&&c| set.contains(&(c as u8))).count();
        let adding = wanted > present;
        let is_free =
            |c: u8, inside: bool| set.contains(&c) == inside && (!already_counted.contains(&c) || set.contains(&c));
        let replacements: Vec<u8> = word.alphabet.iter().copied().filter(|&c| is_free(c, adding)).collect();
        let mut places: Vec<usize> =
            (0..characters.len()).filter(|&at| is_free(characters[at] as u8, !adding)).collect();
        if replacements.is_empty() {
            return;
        }
        let changes = wanted.abs_diff(present).min(places.len());
        for &place in places.partial_shuffle(self.random, changes).0.iter() {
            characters[place] = self.random.pick(&replacements).into();
        }
    }
}
