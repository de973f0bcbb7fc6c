//! The forms and rules of tokens that are no numbers.

use crate::infer::column::SampleColumn;
use crate::infer::table::Rule;
use crate::language::is_balanced;
use crate::language::syntax::Function::{Count, Len, Sum};
use crate::language::syntax::Operator::{Equal, Greater, Less, Or, Unequal};
use crate::language::syntax::build::{ModifiedDomain, require, value};
use crate::language::syntax::{Amount, Clause, ClauseKind, Domain, Expression, Quoted};
use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

const MOST_CHOICES: usize = 8;
/// So many times each, on average, shows that words are fixed.
const USES_OF_A_CHOICE: usize = 4;
/// With no more letters than this, few different words can be chance.
const TINY_ALPHABET: usize = 3;
/// A longer run of letters is written with a dash.
const LONGEST_SPELLED_RUN: usize = 3;
const PATTERN_LENGTHS: RangeInclusive<usize> = 3..=20;
const RARE: RangeInclusive<usize> = 1..=2;
/// Where each character would stand so many times if all were alike, one that is rare is meant to be.
const COMMON: usize = 3;

/// Describes the field as a choice of words, if it holds a few fixed ones.
pub fn vocabulary(column: &SampleColumn) -> Option<Clause> {
    let mut words = BTreeSet::new();
    for word in column.tokens() {
        words.insert(word);
        if words.len() > MOST_CHOICES {
            return None;
        }
    }
    let may_be_chance = words.len() > 1 && characters(column).len() <= TINY_ALPHABET;
    if column.len() < USES_OF_A_CHOICE * words.len() || may_be_chance {
        return None;
    }
    let quoted: Vec<Quoted> = words.into_iter().map(Quoted::new).collect::<Option<_>>()?;
    match &quoted[..] {
        [] => None,
        [only] => Some(literal(only.clone())),
        _ => Some(ClauseKind::Either(quoted.into_iter().map(|word| vec![vec![literal(word)]]).collect()).into()),
    }
}

fn literal(text: Quoted) -> Clause {
    ClauseKind::Text(text).into()
}

fn characters(column: &SampleColumn) -> Vec<u8> {
    present(column.tokens().flatten().copied())
}

/// Lists the different characters, in order.
fn present(characters: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut is_present = [false; 256];
    characters.for_each(|c| is_present[c as usize] = true);
    (0..=u8::MAX).filter(|&c| is_present[c as usize]).collect()
}

/// Describes words over the characters that were seen, or gives `None` if a description cannot name those.
pub fn over_alphabet(column: &SampleColumn, length: Amount) -> Option<ModifiedDomain> {
    Some((Domain::Words { length, alphabet: alphabet(&characters(column))?.into() }, Vec::new()))
}

fn alphabet(characters: &[u8]) -> Option<Quoted> {
    if !characters.iter().all(u8::is_ascii_graphic) {
        return None;
    }
    let (dash, plain): (Vec<u8>, Vec<u8>) = characters.iter().partition(|&&c| c == b'-');
    let mut text = Vec::new();
    for run in plain.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && a + 1 == *b) {
        text.extend(if run.len() > LONGEST_SPELLED_RUN {
            vec![run[0], b'-', run[run.len() - 1]]
        } else {
            run.to_vec()
        });
    }
    Quoted::new(&[text, dash].concat())
}

/// Describes a token of fixed form, such as `12:30`, character by character.
pub fn pattern(column: &SampleColumn, mut fresh_name: impl FnMut() -> String) -> Option<Clause> {
    let length = column.tokens().next()?.len();
    if !PATTERN_LENGTHS.contains(&length) || column.tokens().any(|token| token.len() != length) {
        return None;
    }
    let seen_at = |at: usize| present(column.tokens().map(|token| token[at]));
    let places: Vec<Vec<u8>> = (0..length).map(seen_at).collect();
    let has_separator = places[1..length - 1].iter().any(|seen| matches!(seen[..], [c] if c.is_ascii_punctuation()));
    if !has_separator {
        return None;
    }
    let part = |seen: &Vec<u8>| {
        if seen.len() == 1 {
            return Some(literal(Quoted::new(seen)?));
        }
        let domain = Domain::Words { length: Amount::One(1.into()), alphabet: alphabet(seen)?.into() };
        Some(value(&fresh_name(), None, (domain, Vec::new())))
    };
    places.iter().map(part).collect::<Option<_>>().map(|parts| ClauseKind::Glue(vec![parts]).into())
}

/// Gives the alphabet of a field whose every word is balanced, opening character first.
pub fn brackets(column: &SampleColumn) -> Option<Quoted> {
    let opening = column.tokens().next()?[0];
    let closing: Vec<u8> = characters(column).into_iter().filter(|&c| c != opening).collect();
    let are_balanced =
        closing.len() == 1 && column.tokens().all(|word| is_balanced(word.iter().map(|&c| c == opening)));
    if are_balanced { Quoted::new(&[opening, closing[0]]) } else { None }
}

/// Gives the conditions that each word met.
pub fn of_each(name: &str, column: &SampleColumn) -> Vec<Clause> {
    let all = characters(column);
    if all.len() < 2 {
        return Vec::new();
    }
    let each_word = (0..column.len()).map(|place| place..place + 1);
    let mut conditions = rare_characters(column, each_word, |character| Count.over(vec![name.into(), character]));
    let firsts = present(column.tokens().map(|word| word[0]));
    let lasts = present(column.tokens().map(|word| word[word.len() - 1]));
    let is_shown = Rule::FixedLetter.is_shown_by(column.len());
    if is_shown {
        conditions.extend(only(&firsts).map(|first| require(starts_with(name, first))));
        conditions.extend(only(&lasts).map(|last| require(ends_with(name, last))));
    }
    // Bits that start with 1 in one word are as likely chance as a number.
    let is_number = firsts.len() > 1 || !is_shown && all.len() > 2;
    if all.contains(&b'0') && !firsts.contains(&b'0') && is_number {
        let zero = Quoted::new(b"0");
        conditions.extend(zero.map(|zero| require(Unequal.between(Expression::element(name, 1), zero))));
    }
    conditions
}

/// Gives the conditions on the corners of a grid of so many `rows`. They stand in each row.
pub fn corners(name: &str, column: &SampleColumn, index: &str, rows: &Expression) -> Vec<Clause> {
    if characters(column).len() < 2 {
        return Vec::new();
    }
    let starts = present(column.lists.iter().map(|grid| column.token(grid.start)[0]));
    let ends = present(column.lists.iter().filter_map(|grid| column.token(grid.end - 1).last().copied()));
    let start = only(&starts).map(|corner| Or.between(Greater.between(index, 1), starts_with(name, corner)));
    let end = only(&ends).map(|corner| Or.between(Less.between(index, rows.clone()), ends_with(name, corner)));
    start.into_iter().chain(end).map(require).collect()
}

/// Gives the conditions on whole grids, which stand after their rows.
pub fn of_grids(name: &str, column: &SampleColumn) -> Vec<Clause> {
    let total = |character| Sum.of(Count.over(vec![name.into(), character]));
    rare_characters(column, column.lists.iter().cloned(), total)
}

fn starts_with(name: &str, character: Quoted) -> Expression {
    Equal.between(Expression::element(name, 1), character)
}

fn ends_with(name: &str, character: Quoted) -> Expression {
    Equal.between(Expression::element(name, Len.of(name)), character)
}

fn only(characters: &[u8]) -> Option<Quoted> {
    if characters.len() == 1 { Quoted::new(characters) } else { None }
}

/// Gives conditions for the characters that stand once or twice, and equally often, in each group of words.
fn rare_characters(
    column: &SampleColumn,
    groups: impl ExactSizeIterator<Item = Range<usize>> + Clone,
    count_of: impl Fn(Expression) -> Expression,
) -> Vec<Clause> {
    let all = characters(column);
    let text = |group: Range<usize>| group.flat_map(|place| column.token(place));
    let stands_out = all.len() <= MOST_CHOICES && groups.clone().all(|group| text(group).count() >= COMMON * all.len());
    if all.len() < 2 || !Rule::RareCharacter.is_shown_by(groups.len()) && !stands_out {
        return Vec::new();
    }
    let condition = |&character: &u8| {
        let mut counts = groups.clone().map(|group| text(group).filter(|&&c| c == character).count());
        let first = counts.next().filter(|first| RARE.contains(first))?;
        let holds = Equal.between(count_of(Quoted::new(&[character])?.into()), first as i128);
        counts.all(|count| count == first).then(|| require(holds))
    };
    all.iter().filter_map(condition).collect()
}
