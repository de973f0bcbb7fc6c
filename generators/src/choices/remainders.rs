//! Turns a raw draw into the remainder that the generator takes of it. Without this, `rand() % 100` is stuck at
//! 1804289383: half of that, or one less, is no simpler in the text.

use super::session::Session;
use super::{Beyond, Choice, Printed, first_difference, with_value};
use std::collections::HashSet;

/// Among more draws than this, only the first of each place is worth its runs; the counts are among those.
const FEW_DRAWS: usize = 400;
/// Remainders up to this are tried in turn where the text does not show one, as after sorting.
const SMALL: u64 = 12;
/// An engine hardly ever gives a value this low, so it is a remainder already.
const REDUCED: u64 = 1 << 16;

/// Finds choices that give the same text.
pub fn reduced(session: &Session, printed: &Printed) -> Vec<Choice> {
    let mut choices = printed.choices.clone();
    let mut places = HashSet::new();
    for at in 0..choices.len() {
        let choice = choices[at];
        let is_worth_it = places.insert(choice.place) || choices.len() <= FEW_DRAWS;
        if is_worth_it && choice.is_raw() && choice.value >= REDUCED && session.reduced.borrow_mut().insert(choice) {
            choices[at].value = remainder(session, &choices, at, &printed.text).unwrap_or(choice.value);
            session.reduced.borrow_mut().insert(choices[at]);
        }
    }
    choices
}

fn remainder(session: &Session, choices: &[Choice], at: usize, text: &[u8]) -> Option<u64> {
    let with = |value| session.print(&with_value(choices, at, value), Beyond::Small);
    let at_zero = with(0).map(|printed| printed.text);
    if at_zero.as_deref() == Some(text) {
        return Some(0);
    }
    let shown = at_zero.and_then(|at_zero| first_difference(text, &at_zero));
    let shown = shown.and_then(|[now, at_zero]| u64::try_from(now.abs_diff(at_zero)).ok());
    let small = if choices.len() <= FEW_DRAWS { SMALL } else { 0 };
    let is_the_same = |printed: Printed| printed.text == text && printed.choices.len() == choices.len();
    shown.into_iter().chain(1..=small).find(|&value| with(value).is_some_and(is_the_same))
}
