//! What a description alone says about each value: the limits that it never leaves, and whether it is an index.

use super::expr::{Expr, Op};
use super::schema::{Block, Extent, Item, Kind, Limits, Schema, Variable};

const UNKNOWN: Limits = (i128::MIN, i128::MAX);
/// An index's bound may hold constants up to this one, as `2*N + 1` does. `N * 10^9` bounds a value.
const INDEX_CONSTANT: u128 = 16;
/// An index's bound may be a power up to this one, as `2^K` is for a list of that length. No list is longer.
const INDEX_POWER: i128 = super::walk::MAX_CELLS as i128;

/// Fills in each variable's limits. It runs after the rest of the analysis, since only then are all counts known.
pub fn survey(block: &Block, variables: &mut [Variable]) {
    for item in &block.items {
        match item {
            Item::Number(number) => {
                let ends = (limits(&number.low, variables).0, limits(&number.high, variables).1);
                let starts_near_zero = ends.0 >= 0 || is_count_sized(&number.low, variables);
                let end_varies = !number.high.variables().is_empty() || number.high.has_state();
                let ends_at_a_count = end_varies && is_count_sized(&number.high, variables);
                let follows_state =
                    |end: &Expr| end.has_state() || end.variables().iter().any(|&other| variables[other].follows_state);
                variables[number.var].follows_state = follows_state(&number.low) || follows_state(&number.high);
                variables[number.var].limits = ends;
                variables[number.var].is_index = starts_near_zero && ends_at_a_count;
            }
            Item::Word(word) => {
                let length = (0, limits(word.length.high(), variables).1);
                variables[word.var].limits = length;
                variables[word.var].longest = length.1;
                variables[word.var].has_free_length = matches!(word.length, Extent::Between(..));
            }
            Item::Rows(rows) => {
                let most_rows = limits(rows.extent.high(), variables).1;
                if let Some((index, first)) = &rows.index {
                    let (low, high) = limits(first, variables);
                    variables[*index].limits = (low, high.saturating_add(most_rows.saturating_sub(1)));
                    variables[*index].is_index = true;
                }
                if let Some(array) = rows.array {
                    variables[array].longest = most_rows;
                    variables[array].has_free_length = matches!(rows.extent, Extent::Between(..));
                }
                survey(&rows.body, variables);
            }
            Item::Either(branches) => branches.iter().for_each(|branch| survey(branch, variables)),
            Item::Glue(parts) => survey(parts, variables),
            Item::Literal(_) | Item::Require(_) | Item::Update(_) | Item::LineEnd => {}
        }
    }
}

/// Gives the furthest that a value which obeys magnitudes can be from its simplest, in whole units.
pub fn widest_values(schema: &Schema) -> u128 {
    let width = |variable: &Variable| {
        let known = |end: i128| if variable.follows_state && [UNKNOWN.0, UNKNOWN.1].contains(&end) { 0 } else { end };
        let (low, high) = (known(variable.limits.0), known(variable.limits.1));
        let simplest = crate::random::simplest(low, high);
        low.abs_diff(simplest).max(high.abs_diff(simplest)).div_ceil(10_u128.pow(variable.scale))
    };
    schema.variables.iter().filter(|variable| variable.obeys_magnitude()).map(width).max().unwrap_or(0)
}

/// Says whether an expression is small whenever the counts are.
fn is_count_sized(expr: &Expr, variables: &[Variable]) -> bool {
    let sized = |part: &Expr| is_count_sized(part, variables);
    let follows_a_count = |part: &Expr| sized(part) && !part.variables().is_empty();
    match expr {
        Expr::Const(value) => value.unsigned_abs() <= INDEX_CONSTANT,
        Expr::Var(var) | Expr::At(var, _) => variables[*var].is_count || variables[*var].is_index,
        Expr::Len(_) | Expr::Count(..) | Expr::Occurrences(..) => true,
        Expr::IsPrime(_) | Expr::Size(_) | Expr::Member(..) => true,
        // It is made of values that have been narrowed already.
        Expr::Running(_) => true,
        Expr::Total(_) | Expr::Unknown => false,
        Expr::Abs(inner) => sized(inner),
        Expr::Binary(Op::Min, left, right) => follows_a_count(left) || follows_a_count(right),
        Expr::Binary(Op::Div, left, _) => sized(left),
        Expr::Binary(Op::Sub, left, right) if limits(right, variables).0 >= 0 && follows_a_count(left) => true,
        Expr::Binary(Op::Pow, ..) if limits(expr, variables).1 > INDEX_POWER => false,
        Expr::Binary(_, left, right) => sized(left) && sized(right),
    }
}

pub fn limits(expr: &Expr, variables: &[Variable]) -> Limits {
    match expr {
        Expr::Const(value) => (*value, *value),
        Expr::At(var, _) if variables[*var].kind == Kind::Word => (0, u8::MAX.into()),
        Expr::Var(var) | Expr::At(var, _) => variables[*var].limits,
        Expr::Len(var) | Expr::Count(var, _) | Expr::Occurrences(var, _) => (0, variables[*var].longest),
        Expr::Total(_) | Expr::Unknown | Expr::Running(_) => UNKNOWN,
        Expr::Size(_) => (0, UNKNOWN.1),
        Expr::IsPrime(_) | Expr::Member(..) => (0, 1),
        Expr::Abs(inner) => {
            let (low, high) = limits(inner, variables);
            (0, low.saturating_abs().max(high.saturating_abs()))
        }
        Expr::Binary(op, left, right) => combined(*op, limits(left, variables), limits(right, variables)),
    }
}

fn combined(op: Op, left: Limits, right: Limits) -> Limits {
    match op {
        Op::Add | Op::Sub | Op::Mul | Op::Min | Op::Max => at_corners(op, left, right),
        Op::Div if right.0 > 0 || right.1 < 0 => at_corners(op, left, right),
        Op::Pow if left.0 >= 0 && right.0 >= 0 => at_corners(op, left, right),
        Op::Rem if right.0 > 0 => (0, right.1 - 1),
        Op::Gcd => (0, [left.0, left.1, right.0, right.1].map(i128::saturating_abs).into_iter().fold(0, i128::max)),
        Op::Div | Op::Pow | Op::Rem => UNKNOWN,
        Op::Less | Op::AtMost | Op::Equal | Op::Differs | Op::And | Op::Or => (0, 1),
    }
}

/// Gives the limits of an operation that is monotone in each argument.
fn at_corners(op: Op, left: Limits, right: Limits) -> Limits {
    let (mut low, mut high) = (i128::MAX, i128::MIN);
    for (a, b) in [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)] {
        let Some(value) = op.apply(a, b) else { return UNKNOWN };
        (low, high) = (low.min(value), high.max(value));
    }
    (low, high)
}
