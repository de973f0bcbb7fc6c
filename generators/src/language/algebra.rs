//! Reasoning about expressions without their values.

use super::expr::{Expr, Op};
use super::schema::Number;

/// Gives the expression with a value in the place of a running number.
pub fn substituted(expr: &Expr, slot: usize, value: &Expr) -> Expr {
    expr.replacing(&|part| match part {
        Expr::Running(own) if *own == slot => Some(value.clone()),
        Expr::At(var, index) => Some(Expr::At(*var, Box::new(substituted(index, slot, value)))),
        Expr::Occurrences(var, it) => Some(Expr::Occurrences(*var, Box::new(substituted(it, slot, value)))),
        _ => None,
    })
}

/// Gives 1 if the expression rises with one of its parts, -1 if it falls, and 0 if that is not plain.
pub fn slope(expr: &Expr, part: &Expr) -> i128 {
    let Expr::Binary(op, left, right) = expr else { return (expr == part).into() };
    match (op, &**left, &**right) {
        (Op::Add | Op::Min | Op::Max, ..) => (slope(left, part) + slope(right, part)).signum(),
        (Op::Sub, ..) => (slope(left, part) - slope(right, part)).signum(),
        (Op::Mul | Op::Div, other, Expr::Const(factor)) | (Op::Mul, Expr::Const(factor), other) => {
            slope(other, part) * factor.signum()
        }
        _ => 0,
    }
}

/// Gives a condition without the number, which holds wherever some value of the number meets the given one.
/// Gives `None` if nothing can be said.
pub fn projected(condition: &Expr, number: &Number) -> Option<Expr> {
    if !condition.mentions(number.var) {
        return Some(condition.clone());
    }
    let ordered = |op: Op, left: &Expr, right: &Expr| {
        Some(op.of(extreme(left, number, End::Least)?, extreme(right, number, End::Most)?))
    };
    let both = |sides: [Option<Expr>; 2]| sides.into_iter().flatten().reduce(|a, b| Op::And.of(a, b));
    match condition {
        Expr::Binary(Op::And, left, right) => both([projected(left, number), projected(right, number)]),
        Expr::Binary(Op::Or, left, right) => Some(Op::Or.of(projected(left, number)?, projected(right, number)?)),
        Expr::Binary(op @ (Op::Less | Op::AtMost), left, right) => ordered(*op, left, right),
        Expr::Binary(Op::Equal, left, right) => {
            both([ordered(Op::AtMost, left, right), ordered(Op::AtMost, right, left)])
        }
        Expr::Member(slot, key) => {
            let known: Vec<Expr> = key.iter().take_while(|part| !part.mentions(number.var)).cloned().collect();
            (!known.is_empty()).then_some(Expr::Member(*slot, known))
        }
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Least,
    Most,
}

/// Bounds the expression over the number's whole range.
fn extreme(expr: &Expr, number: &Number, end: End) -> Option<Expr> {
    let other_end = if end == End::Least { End::Most } else { End::Least };
    match expr {
        _ if !expr.mentions(number.var) => Some(expr.clone()),
        Expr::Var(_) => Some(if end == End::Least { &number.low } else { &number.high }.clone()),
        Expr::Abs(_) if end == End::Least => Some(Expr::Const(0)),
        Expr::Binary(Op::Pow, _, power) if end == End::Least && **power == Expr::Const(2) => Some(Expr::Const(0)),
        Expr::Binary(op @ (Op::Add | Op::Min | Op::Max), left, right) => {
            Some(op.of(extreme(left, number, end)?, extreme(right, number, end)?))
        }
        Expr::Binary(Op::Sub, left, right) => {
            Some(Op::Sub.of(extreme(left, number, end)?, extreme(right, number, other_end)?))
        }
        _ => None,
    }
}
