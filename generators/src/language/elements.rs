//! Finds the conditions on each element of an earlier array or word, such as
//! `repeat I in 1..N { require A[I] != A[I-1] }`, so that they can be met while the elements are drawn.
//! Like hints, they only steer draws.

use super::expr::{Expr, Op};
use super::schema::{Block, Condition, ElementRule, Extent, Item, Kind, Rows, VarId, Variable};

/// Gives each such condition to its array. The variables' limits must be known.
pub fn find_rules(root: &Block, variables: &mut [Variable]) {
    search(root, None, 0, variables);
}

fn search(block: &Block, within: Option<&Rows>, branch_depth: usize, variables: &mut [Variable]) {
    for item in &block.items {
        match (item, within) {
            (Item::Rows(rows), _) => search(&rows.body, Some(rows), branch_depth, variables),
            // Inside a branch, a condition on an outer value is a guard, not a demand.
            (Item::Either(branches), _) => {
                branches.iter().for_each(|branch| search(branch, None, branch_depth + 1, variables));
            }
            (Item::Require(condition), Some(rows)) => {
                for part in condition.holds.conjuncts().into_iter().flat_map(one_sided) {
                    add_rule(part, condition, rows, branch_depth, variables);
                }
            }
            _ => {}
        }
    }
}

/// Rewrites a condition as comparisons that bisection can solve, where it has that form.
fn one_sided(condition: &Expr) -> Vec<Expr> {
    let Expr::Binary(op, left, right) = condition else { return vec![condition.clone()] };
    let (left, right) = (&**left, &**right);
    match (op, left) {
        (Op::Equal, _) if left.is_smooth() && right.is_smooth() => {
            vec![Op::AtMost.of(left.clone(), right.clone()), Op::AtMost.of(right.clone(), left.clone())]
        }
        (Op::Less | Op::AtMost, Expr::Abs(inner)) => {
            let negated = inner.clone().negated();
            vec![op.of((**inner).clone(), right.clone()), op.of(negated, right.clone())]
        }
        _ => vec![condition.clone()],
    }
}

fn add_rule(holds: Expr, condition: &Condition, rows: &Rows, branch_depth: usize, variables: &mut [Variable]) {
    let (Some((index, first)), Extent::Exactly(count)) = (&rows.index, &rows.extent) else { return };
    let Some(last) = holds.variables().into_iter().filter(|var| var != index).max() else { return };
    if let Some(weaker) = leaving_room_for(last, &holds, variables) {
        add_rule(weaker, condition, rows, branch_depth, variables);
    }
    let own_index = |part: &Expr| match part {
        Expr::At(var, place) if *var == last => Some((**place).clone()),
        _ => None,
    };
    let places: Vec<Expr> = holds.parts().into_iter().filter_map(own_index).collect();
    let by_length = |expr: &Expr| expr.with(&Expr::Len(last), &Expr::Unknown);
    let holds = by_length(&holds);
    let first = by_length(first);
    let count = by_length(count);
    let is_known = |expr: &Expr| expr.is_known_before(last + usize::from(variables[last].kind == Kind::Word));
    let is_open_total = |part: &&Expr| match part {
        Expr::Total(total) => variables[last..].iter().flat_map(|later| &later.terms).any(|term| term.total == *total),
        _ => false,
    };
    let is_demanded = last < rows.first_var && variables[last].branch_depth == branch_depth;
    let can_be_checked = is_known(&first) && is_known(&count) && !holds.parts().iter().any(is_open_total);
    if is_demanded && can_be_checked && !places.is_empty() {
        let monotone = matches!(holds, Expr::Binary(Op::Less | Op::AtMost, ..)) && holds.is_smooth();
        let span = condition.span.clone();
        variables[last].element_rules.push(ElementRule { holds, monotone, places, index: *index, first, count, span });
    }
}

/// Says what a comparison with a later value asks of the earlier ones: `A[I] < B[I]` needs `A[I]` below B's limit.
fn leaving_room_for(later: VarId, holds: &Expr, variables: &[Variable]) -> Option<Expr> {
    let Expr::Binary(op @ (Op::Less | Op::AtMost), left, right) = holds else { return None };
    let is_later = |side: &Expr| matches!(side, Expr::Var(var) | Expr::At(var, _) if *var == later);
    let is_earlier = |side: &Expr| !side.variables().contains(&later);
    let Variable { limits: (least, most), kind, .. } = variables[later];
    if kind == Kind::Word {
        None
    } else if is_earlier(left) && is_later(right) {
        Some(op.of((**left).clone(), Expr::Const(most)))
    } else if is_later(left) && is_earlier(right) {
        Some(op.of(Expr::Const(least), (**right).clone()))
    } else {
        None
    }
}
