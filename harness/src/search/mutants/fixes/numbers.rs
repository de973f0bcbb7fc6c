//! Another constant, a value that is off by one, and an array or an infinity that is too small.

use super::expressions::{Use, operand, use_of};
use super::proposals::{Aim, COMMON, Proposals, RARE, REMOTE, USUAL};
use super::remainders::{MODULI, is_a_modulus};
use super::variables::is_a_numeral;
use super::{OF_THE_SAME_SCALE, Source};
use crate::build::Integers;
use crate::search::mutants::syntax::{Operation, Syntax, ancestors};
use std::collections::BTreeSet;
use tree_sitter::Node;

/// A smaller constant is no size and no count of rounds.
const LEAST_SIZE: i128 = 8;
/// From here on a constant may be an infinity.
const LEAST_INFINITY: i128 = 100;
/// From here on it is no size.
const BEYOND_SIZES: i128 = 100_000_000;
/// Two of each still fit into its type.
const INFINITY_OF_32_BITS: i128 = 1_070_000_000;
const INFINITY_OF_64_BITS: i128 = 4_000_000_000_000_000_000;
/// Nothing is gained by changing a larger constant.
const LARGEST: i128 = 1 << 96;
const MOST_OF_32_BITS: i128 = i32::MAX as i128;
/// An array gets so many elements more than its bound.
const SPARE: i128 = 10;
/// A size is the likely cause if the smallest failing input has a number or a length within this factor of it.
const NEAR: i128 = 4;
const MOST_NEARBY: usize = 24;

pub fn propose<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    let constant = syntax.constant(node);
    if is_a_numeral(node) {
        match syntax.of(node).parse() {
            Ok(value) => of_an_integer(node, value, source, proposals),
            Err(_) => of_another_numeral(node, syntax, proposals),
        }
    } else if source.variables.may_be_a_number(node) && node.kind() != "parenthesized_expression" {
        off_by_one(node, syntax, proposals);
    }
    let is_a_part = || ancestors(node).take(2).any(|around| syntax.constant(around).is_some());
    if let Some(value) =
        constant.filter(|value| (LEAST_SIZE..LARGEST).contains(&value.saturating_abs()) && !is_a_part())
    {
        larger(node, value, source, proposals);
    }
}

fn of_an_integer<'t>(node: Node<'t>, value: i64, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let (syntax, value) = (source.syntax, i128::from(value));
    let is_an_operand = use_of(node, syntax) == Use::Operand;
    let product = node.parent().and_then(|it| Some((it, syntax.binary(it).filter(|operation| operation.sign == "*")?)));
    let mut put = |other: i128, odds| match product {
        Some((product, Operation { left, right, .. })) if other == 1 => {
            _ = proposals.replace(product, syntax.of(if left == node { right } else { left }), odds)
        }
        // An edit that drops `+ 1` is tried already, and reads better than `+ 0`.
        _ if is_an_operand && other <= 0 => {}
        _ => _ = proposals.replace(node, other.to_string(), odds),
    };
    let near = [(1, USUAL), (-1, USUAL), (2, RARE), (-2, RARE), (3, REMOTE), (-3, REMOTE)];
    near.into_iter().for_each(|(by, odds)| put(value + by, odds));
    [0, 1, 2].into_iter().for_each(|plain| put(plain, RARE));
    put(value * 2, REMOTE);
    let nearby = source.within(source.around(node)).filter(|other| is_a_numeral(*other));
    let others: BTreeSet<i128> = nearby.filter_map(|other| syntax.of(other).parse().ok()).take(MOST_NEARBY).collect();
    others.iter().for_each(|&other| put(other, COMMON / others.len() as f32));
    for [printed, expected] in &source.clues.wrong_tokens {
        if let (Ok(printed), Ok(expected)) = (printed.parse::<i64>(), expected.parse::<i32>())
            && i128::from(printed) == value
        {
            put(expected.into(), RARE);
        }
    }
    if matches!(value, 0 | 1) && use_of(node, syntax) == Use::Stored {
        // The best so far starts at 0, as if nothing could be worse.
        for infinity in infinities(syntax) {
            proposals.replace(node, format!("-{infinity}"), RARE).aimed_at(Aim::Magnitude);
            proposals.replace(node, infinity, REMOTE).aimed_at(Aim::Magnitude);
        }
    }
}

fn of_another_numeral<'t>(node: Node<'t>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    let code = syntax.of(node);
    let digits = code.trim_end_matches(['l', 'L']);
    if let Ok(value) = digits.parse::<i64>() {
        for other in [value.saturating_add(1), value.saturating_sub(1)] {
            proposals.replace(node, format!("{other}{}", &code[digits.len()..]), COMMON);
        }
    } else if let Ok(value) = code.parse::<f64>() {
        if value > 0.0 && value < 0.01 {
            for factor in [1e-3, 1e3] {
                proposals.replace(node, format!("{:.0e}", value * factor), COMMON).aimed_at(Aim::Magnitude);
            }
        }
        for plain in ["0.0", "1.0", "0.5"] {
            proposals.replace(node, plain, RARE);
        }
    }
}

fn off_by_one<'t>(node: Node<'t>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    let operation = syntax.binary(node);
    let ends_in_a_constant = |it: &Operation| matches!(it.sign, "+" | "-") && is_a_numeral(it.right);
    let used = use_of(node, syntax);
    let is_a_term = || node.parent().and_then(|sum| syntax.binary(sum)).is_some_and(|it| matches!(it.sign, "+" | "-"));
    let odds = match used {
        Use::Other => return,
        Use::Operand if is_a_term() => return,
        _ if operation.as_ref().is_some_and(ends_in_a_constant) => 0.0,
        Use::Bound => USUAL,
        Use::Printed | Use::Size => 1.5 * COMMON,
        Use::Returned | Use::Stored | Use::Index | Use::Argument => 1.5 * RARE,
        Use::Compared | Use::Operand => RARE,
    };
    for sign in ["+", "-"] {
        proposals.operate(node, sign, format!("{} {sign} 1", operand(node, sign, syntax)), odds);
    }
    if matches!(used, Use::Size | Use::Bound) {
        let aim = if used == Use::Size { Aim::Room } else { Aim::Meaning };
        for (factor, odds) in [(2, RARE), (4, REMOTE)] {
            proposals.operate(node, "*", format!("{} * {factor}", operand(node, "*", syntax)), odds).aimed_at(aim);
        }
    }
}

/// The largest comes first: a smaller one may pass what is tried, and still be too small.
fn infinities(syntax: &Syntax) -> Vec<String> {
    match syntax.grammar.integers {
        Integers::Unbounded => vec!["10 ** 30".into(), "4 * 10 ** 18".into()],
        _ => vec![format!("{INFINITY_OF_64_BITS}{}", syntax.grammar.wide_suffix), INFINITY_OF_32_BITS.to_string()],
    }
}

fn larger<'t>(node: Node<'t>, value: i128, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    let code = syntax.of(node);
    // A macro's body has the blanks after it.
    let span = node.start_byte()..node.start_byte() + code.trim_end().len();
    let weight = if source.clues.needs_large_inputs { OF_THE_SAME_SCALE } else { 1.0 };
    let mut put = |code: String, odds: f32, aim| {
        proposals.splice(node, span.clone(), code, if aim == Aim::Room { odds } else { weight * odds }).aimed_at(aim);
    };
    let (used, size) = (use_of(node, syntax), value.abs());
    let sign = if value < 0 { "-" } else { "" };
    if size >= BEYOND_SIZES && is_a_modulus(node, source) {
        let is_mistyped = !MODULI.contains(&value);
        for modulus in source.clues.modulus.into_iter().chain(MODULI) {
            put(modulus.to_string(), if is_mistyped { 4.0 * USUAL } else { COMMON }, Aim::Magnitude);
        }
        return;
    }
    if size < BEYOND_SIZES && value > 0 {
        let is_near = |other: i128| other >= size / NEAR && other <= size * NEAR;
        let is_hit = source.clues.numbers_of_the_input().any(is_near) || is_near(source.clues.length as i128);
        let odds = if is_hit { 2.0 * USUAL } else { COMMON };
        let is_a_size = used == Use::Size || used == Use::Stored && size >= LEAST_INFINITY;
        let aim = if is_a_size { Aim::Room } else { Aim::Magnitude };
        for bound in source.clues.bounds.iter().filter(|&&bound| bound + SPARE > size && bound < 100 * size) {
            put((bound + SPARE).to_string(), 1.2 * odds, aim);
        }
        for (other, share) in [(size * 10, 1.0), (size * 2, 0.9), (size + SPARE, 0.3), (size * 100, 0.1)] {
            put(other.to_string(), share * odds, aim);
        }
    }
    if size < LEAST_INFINITY || !matches!(used, Use::Stored | Use::Argument | Use::Returned | Use::Compared) {
        return;
    }
    let odds = if size >= BEYOND_SIZES { 2.0 * USUAL } else { COMMON };
    let is_wide = size > MOST_OF_32_BITS || syntax.grammar.integers == Integers::Unbounded;
    let mut raised = infinities(syntax);
    if syntax.grammar.integers != Integers::Unbounded {
        let [most, with_room] =
            if is_wide { [i64::MAX.into(), INFINITY_OF_64_BITS] } else { [MOST_OF_32_BITS, INFINITY_OF_32_BITS] };
        let suffix = if is_wide { syntax.grammar.wide_suffix } else { "" };
        raised.truncate(1);
        // Adding to the largest value overflows, so a smaller one may mend that.
        raised.extend([with_room, most].map(|other| format!("{other}{suffix}")));
    }
    for (infinity, share) in raised.iter().zip([1.0, 0.8, 0.6]) {
        put(format!("{sign}{infinity}"), share * odds, Aim::Magnitude);
    }
    if syntax.grammar.integers == Integers::AsInJava && !is_wide && size >= BEYOND_SIZES && source.clues.may_lack_room {
        let splices = [source.flow().from(&[node]), vec![(span, format!("{sign}{}", raised[0]))]].concat();
        proposals.widen(splices, odds);
    }
}
