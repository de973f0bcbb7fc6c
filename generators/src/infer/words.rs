//! What kind of token a slot holds, and the rules of words.

use super::shape::Observation;
use super::{across, quoted};
use crate::language::{is_balanced, numeral};
use std::collections::BTreeSet;

/// Longer numbers are words of digits; this keeps differences and sums of values inside 128 bits.
const MOST_DIGITS: usize = 24;
const MOST_CHOICES: usize = 8;

/// The decimal places of a slot whose tokens are all numbers, written the usual way.
pub fn scale(observations: &[Observation]) -> Option<u32> {
    let places = |token: &[u8]| token.iter().rev().position(|&c| c == b'.').unwrap_or(0);
    let scale = observations.iter().map(|seen| places(seen.token)).max().filter(|&scale| scale <= 18)? as u32;
    let is_number = |seen: &Observation| {
        let padded = matches!(seen.token, [b'0', b'0'..=b'9', ..]);
        seen.token.len() <= MOST_DIGITS
            && !padded
            && numeral::parse(seen.token, scale).is_some_and(|value| value.abs() < 10_i128.pow(28))
    };
    observations.iter().all(is_number).then_some(scale)
}

/// `either { "add" } or { "remove" }`, if the slot holds a few fixed words.
pub fn vocabulary(observations: &[Observation]) -> Option<String> {
    let words: BTreeSet<&[u8]> = observations.iter().map(|seen| seen.token).collect();
    let letters = characters(observations).len();
    let fixed =
        words.len() <= MOST_CHOICES && observations.len() >= 4 * words.len() && (letters > 3 || words.len() == 1);
    let quoted: Vec<String> = words.iter().filter(|_| fixed).map(|word| quoted(word)).collect::<Option<_>>()?;
    match &quoted[..] {
        [] => None,
        [only] => Some(only.clone()),
        _ => Some(format!("either {{ {} }}", quoted.join(" } or { "))),
    }
}

pub fn characters(observations: &[Observation]) -> Vec<u8> {
    let mut present = [false; 256];
    observations.iter().flat_map(|seen| seen.token).for_each(|&c| present[c as usize] = true);
    (0..=255).filter(|&c| present[c as usize]).collect()
}

/// A quoted alphabet, with runs of letters and digits shortened.
pub fn alphabet(characters: &[u8]) -> Option<String> {
    let plain: Vec<u8> = characters.iter().copied().filter(|&c| c != b'-').collect();
    let mut text = Vec::new();
    for run in plain.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && a + 1 == *b) {
        text.extend(if run.len() > 3 { vec![run[0], b'-', run[run.len() - 1]] } else { run.to_vec() });
    }
    text.extend(characters.iter().filter(|&&c| c == b'-'));
    quoted(&text).filter(|_| characters.iter().all(u8::is_ascii_graphic))
}

/// A token of fixed form, such as `12:30`, character by character.
pub fn pattern(observations: &[Observation], mut name: impl FnMut() -> String) -> Option<String> {
    let length = observations[0].token.len();
    if !(3..=20).contains(&length) || observations.iter().any(|seen| seen.token.len() != length) {
        return None;
    }
    let column = |at: usize| Vec::from_iter(observations.iter().map(|seen| seen.token[at]).collect::<BTreeSet<u8>>());
    let columns: Vec<Vec<u8>> = (0..length).map(column).collect();
    if !columns[1..length - 1].iter().any(|column| column.len() == 1 && column[0].is_ascii_punctuation()) {
        return None;
    }
    let part = |column: &Vec<u8>| {
        if column.len() == 1 { quoted(column) } else { Some(format!("{}: string(1, {})", name(), alphabet(column)?)) }
    };
    Some(format!("glue {{ {} }}", columns.iter().map(part).collect::<Option<Vec<_>>>()?.join(", ")))
}

/// The alphabet of a slot whose every word is balanced, opening character first.
pub fn brackets(observations: &[Observation]) -> Option<String> {
    let opening = observations[0].token[0];
    let closing = characters(observations).into_iter().filter(|&c| c != opening).collect::<Vec<_>>();
    let balanced =
        closing.len() == 1 && observations.iter().all(|seen| is_balanced(seen.token.iter().map(|&c| c == opening)));
    quoted(&[&[opening], &closing[..]].concat()).filter(|_| balanced)
}

/// Conditions that each word met.
pub fn rules(name: &str, observations: &[Observation]) -> Vec<String> {
    let all = characters(observations);
    if all.len() < 2 {
        return Vec::new();
    }
    let each: Vec<_> = (0..observations.len()).map(|at| at..at + 1).collect();
    let mut rules = fixed_counts(&all, &each, observations, |set| format!("count({name}, {set})"));
    let firsts: BTreeSet<u8> = observations.iter().map(|seen| seen.token[0]).collect();
    let lasts: BTreeSet<u8> = observations.iter().filter_map(|seen| seen.token.last().copied()).collect();
    rules.extend(only(&firsts).map(|first| format!("{name}[1] == {first}")));
    rules.extend(only(&lasts).map(|last| format!("{name}[len({name})] == {last}")));
    if all.contains(&b'0') && !firsts.contains(&b'0') && firsts.len() > 1 {
        rules.push(format!("{name}[1] != \"0\""));
    }
    rules
}

/// Conditions on a grid of `rows` words with the index `I`: those that stand in each row, and those after all.
pub fn grid_rules(name: &str, index: &str, rows: &str, observations: &[Observation]) -> (Vec<String>, Vec<String>) {
    let (all, grids) = (characters(observations), across::groups(observations));
    if all.len() < 2 {
        return (Vec::new(), Vec::new());
    }
    let starts = grids.iter().map(|grid| observations[grid.start].token[0]).collect();
    let ends = grids.iter().filter_map(|grid| observations[grid.end - 1].token.last().copied()).collect();
    let start = only(&starts).map(|corner| format!("{index} > 1 or {name}[1] == {corner}"));
    let end = only(&ends).map(|corner| format!("{index} < {rows} or {name}[len({name})] == {corner}"));
    let totals = fixed_counts(&all, &grids, observations, |set| format!("sum(count({name}, {set}))"));
    (start.into_iter().chain(end).collect(), totals)
}

fn only(characters: &BTreeSet<u8>) -> Option<String> {
    quoted(&[*characters.first().filter(|_| characters.len() == 1)?])
}

/// Characters that stand once or twice, always, as a maze's start does.
fn fixed_counts(
    all: &[u8],
    groups: &[std::ops::Range<usize>],
    observations: &[Observation],
    counted: impl Fn(&str) -> String,
) -> Vec<String> {
    let rule = |&character: &u8| {
        let count = |group: &std::ops::Range<usize>| {
            observations[group.clone()].iter().flat_map(|seen| seen.token).filter(|&&c| c == character).count()
        };
        let first = count(groups.first()?);
        let fixed = (1..=2).contains(&first) && groups.iter().all(|group| count(group) == first);
        quoted(&[character]).filter(|_| fixed).map(|set| format!("{} == {first}", counted(&set)))
    };
    all.iter().filter_map(rule).collect()
}
