//! A string or a character that is mistyped. The expected output and the input show how it is spelt.

use super::Source;
use super::proposals::{Aim, COMMON, Proposals, RARE, USUAL};
use crate::search::mutants::syntax::{Syntax, children};
use std::collections::BTreeSet;
use tree_sitter::Node;

const LITERALS: [&str; 4] = ["string", "string_literal", "char_literal", "character_literal"];
/// More are a table.
const MOST_LITERALS: usize = 64;
const MOST_ALTERNATIVES: usize = 12;
/// Each is a part of a format or a separator, and what may be meant.
const SLIPS: [(&str, &str); 4] = [("%d", "%lld"), ("%f", "%.12f"), ("%lf", "%.12lf"), ("\\n", "")];

pub fn propose<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    for literal in literals(&[node]).take(MOST_LITERALS) {
        let Some(text) = text_of(literal, source.syntax) else { continue };
        let start = literal.end_byte() - 1 - text.len();
        let is_a_character = literal.kind().starts_with("char");
        for (other, odds) in spellings(text, source) {
            let stays_text =
                !other.contains(['"', '\'', '\n']) && other.matches('\\').count() <= text.matches('\\').count();
            if stays_text && (!is_a_character || other.len() == 1) {
                proposals.splice(literal, start..start + text.len(), other, odds).aimed_at(Aim::Magnitude);
            }
        }
    }
}

/// Both of two answers may be spelt wrongly, as `YES` and `NO` are.
pub fn propose_together<'t>(source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let respelt = |literal: Node| {
        let text = text_of(literal, source.syntax)?;
        let words = text.trim_end_matches("\\n");
        let is_its_spelling =
            |[printed, expected]: &&[String; 2]| printed == words && expected.eq_ignore_ascii_case(words);
        let [_, expected] = source.clues.wrong_tokens.iter().find(is_its_spelling)?;
        let start = literal.end_byte() - 1 - text.len();
        Some((start..start + words.len(), expected.clone()))
    };
    let splices = literals(&source.nodes).filter_map(respelt).collect();
    proposals.several(splices, 3.0 * USUAL, Aim::Magnitude);
}

/// A script's strings are not among the nodes, but their parents are.
fn literals<'t>(parents: &[Node<'t>]) -> impl Iterator<Item = Node<'t>> {
    parents.iter().flat_map(|node| children(*node)).filter(|node| LITERALS.contains(&node.kind()))
}

pub fn all<'t>(nodes: &[Node], syntax: &'t Syntax) -> Vec<&'t str> {
    literals(nodes).filter_map(|literal| text_of(literal, syntax)).take(MOST_LITERALS).collect()
}

/// Gives what stands between single quotes of either kind.
fn text_of<'t>(literal: Node, syntax: &'t Syntax) -> Option<&'t str> {
    let code = syntax.of(literal).trim_start_matches(char::is_alphabetic);
    let text = code.get(1..code.len().checked_sub(1)?)?;
    (!text.starts_with(['"', '\'']) && text != "__main__").then_some(text)
}

fn spellings(text: &str, source: &Source) -> Vec<(String, f32)> {
    let mut spellings = Vec::new();
    for [printed, expected] in &source.clues.wrong_tokens {
        let shares_a_start = || text.len() > 2 && printed.as_bytes().starts_with(&text.as_bytes()[..2]);
        if !printed.is_empty() && text.contains(printed.as_str()) {
            spellings.push((text.replacen(printed.as_str(), expected, 1), 3.0 * USUAL));
        }
        if shares_a_start() || text.eq_ignore_ascii_case(expected) {
            spellings.push((expected.clone(), USUAL));
        }
    }
    let is_a_word = |token: &&str| token.parse::<f64>().is_err();
    let words = source.clues.input.iter().map(String::as_str).filter(is_a_word);
    let letters = words.clone().flat_map(|word| word.split_inclusive(|_| true)).filter(|_| text.chars().count() == 1);
    let is_alike = |other: &&str| (other.chars().count() == 1) == (text.chars().count() == 1);
    let others: BTreeSet<&str> = words.chain(letters).chain(source.strings.iter().copied()).filter(is_alike).collect();
    for other in others.iter().take(MOST_ALTERNATIVES) {
        let odds = if other.eq_ignore_ascii_case(text) { 3.0 * USUAL } else { USUAL / others.len() as f32 };
        spellings.push((other.to_string(), odds));
    }
    spellings.extend([text.to_ascii_lowercase(), text.to_ascii_uppercase()].map(|other| (other, RARE)));
    if matches!(text, "" | " " | "\\n") {
        spellings.extend(["", " "].map(|other| (other.into(), COMMON)));
    }
    for (slip, meant) in SLIPS {
        let each = text.match_indices(slip).map(|(at, _)| [&text[..at], meant, &text[at + slip.len()..]].concat());
        spellings.extend(each.map(|other| (other, RARE)));
    }
    spellings.extend(other_precisions(text).map(|other| (other, COMMON)));
    spellings
}

/// Changes the 3 of `%.3f` and of `{:.3f}`.
fn other_precisions(text: &str) -> impl Iterator<Item = String> {
    let precision = text.split_once('.').and_then(|(before, rest)| {
        let digits = rest.find(|c: char| !c.is_ascii_digit())?;
        Some((before, rest[..digits].parse::<u8>().ok()?, &rest[digits..]))
            .filter(|(.., after)| after.starts_with(['f', 'l', 'L']))
    });
    precision.into_iter().flat_map(|(before, places, after)| {
        [places.saturating_sub(1), places.saturating_add(1), 12].map(|other| format!("{before}.{other}{after}"))
    })
}
