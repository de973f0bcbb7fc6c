//! An array that is too short, and an infinity that is too small.

use super::syntax::{Operation, Syntax, ancestors};
use super::{Edit, Mistake};
use tree_sitter::Node;

/// A smaller number is more likely a part of the statement than a size.
const LEAST_SIZE: i128 = 100;
const MILLION: i128 = 1_000_000;
const BILLION: i128 = 1_000_000_000;
/// From here on a number is an infinity or a modulus, and no size.
const LEAST_INFINITY: i128 = 500_000_000;

const WIDE_LIMITS: [&str; 8] = ["LLONG_", "LONG_LONG_", "LONG_", "INT64_", "Long.", "i64::", "u64::", "usize::"];
const NARROW_LIMITS: [&str; 5] = ["INT_", "INT32_", "Integer.", "i32::", "u32::"];

pub fn edits<'t>(node: Node<'t>, syntax: &Syntax) -> Vec<Edit<'t>> {
    let Some(value) = value_of(node, syntax) else { return Vec::new() };
    let mut smaller = match value.abs() {
        ..LEAST_SIZE => return Vec::new(),
        _ if is_in_a_table(node) => return Vec::new(),
        LEAST_SIZE..LEAST_INFINITY => vec![value / 2],
        LEAST_INFINITY..=0xffff_ffff => vec![value.signum() * MILLION],
        _ => vec![value.signum() * BILLION],
    };
    // The best so far starts at 0, as if nothing could be negative.
    smaller.extend((value <= -LEAST_INFINITY).then_some(0));
    let is_floating = node.kind() == "float_literal";
    let with = |value: i128| {
        let edit = Edit::new(
            Mistake::SmallerConstant,
            node,
            if is_floating { format!("{value}.0") } else { typed(value, node, syntax) },
        );
        match node.parent().filter(|parent| parent.start_position().row + 1 >= parent.end_position().row) {
            Some(parent) => edit.shown_in(parent),
            None => edit,
        }
    };
    smaller.into_iter().map(with).collect()
}

/// A value of 64 bits stays one, so that this is no change of width, and templates still match.
fn typed(value: i128, node: Node, syntax: &Syntax) -> String {
    let code = syntax.of(node).trim();
    let is_wide = code.ends_with(['l', 'L']) || code.contains("long") || wide_limit(code).is_some();
    format!("{value}{}", if is_wide { syntax.grammar.wide_suffix } else { "" })
}

fn value_of(node: Node, syntax: &Syntax) -> Option<i128> {
    if let Some(Operation { left, sign, right }) = syntax.binary(node) {
        let (base, exponent) = (syntax.number(left)?, u32::try_from(syntax.number(right)?).ok()?);
        return match sign {
            "<<" => base.checked_mul(2_i128.checked_pow(exponent)?),
            "**" => base.checked_pow(exponent),
            _ => None,
        };
    }
    let code = syntax.of(node);
    match node.kind() {
        "identifier" | "field_access" | "scoped_identifier" => named_limit(code),
        "unary_expression" | "unary_operator" if code.to_ascii_lowercase().starts_with("-inf") => Some(i64::MIN.into()),
        "call" | "attribute" if ["float('inf')", "float(\"inf\")", "math.inf"].contains(&code) => Some(i64::MAX.into()),
        "call_expression"
            if code.contains("numeric_limits") && code.ends_with(">::max()") && node.byte_range().len() < 50 =>
        {
            Some(if code.contains("<int>") { i32::MAX.into() } else { i64::MAX.into() })
        }
        _ => syntax.number(node),
    }
}

/// Gives what follows the type's name in the name of one of its limits.
fn wide_limit(name: &str) -> Option<&str> {
    WIDE_LIMITS.iter().find_map(|start| name.strip_prefix(start))
}

pub fn named_limit(name: &str) -> Option<i128> {
    let narrow = || NARROW_LIMITS.iter().find_map(|start| name.strip_prefix(start)).map(|end| (end, i32::MAX.into()));
    let (end, most): (&str, i128) = wide_limit(name).map(|end| (end, i64::MAX.into())).or_else(narrow)?;
    match end.trim_end_matches("_VALUE") {
        "MAX" => Some(most),
        "MIN" => Some(-most),
        _ => None,
    }
}

/// A list of constants would give a mutant for each.
fn is_in_a_table(node: Node) -> bool {
    const LONGEST_TUPLE: usize = 4;
    let kinds = ["initializer_list", "array_initializer", "list", "tuple", "array_expression"];
    ancestors(node).take(2).any(|around| kinds.contains(&around.kind()) && around.named_child_count() > LONGEST_TUPLE)
}
