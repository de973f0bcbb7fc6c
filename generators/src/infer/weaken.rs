//! Two weaker forms of a learnt description.

use crate::infer::ranges::LearntRange;
use crate::language::syntax::{
    Amount, Clause, ClauseKind, Description, Domain, Expression, ExpressionKind, Flag, Function, Line, Located,
    Modifier, ModifierKind, Operator, Quoted, Range, RowCount,
};

/// This stands for no bound. It is past any number that is learnt from.
pub const UNBOUNDED: i128 = 10_i128.pow(29);

/// Drops the rules that may have held by chance. The layout, the ranges and the graphs stay.
pub fn loosened(Description(mut lines): Description) -> Description {
    let is_order = |modifier: &Modifier| {
        matches!(
            modifier.node,
            ModifierKind::Distinct(_) | ModifierKind::Sorted(_) | ModifierKind::Flag(Flag::Descending)
        )
    };
    weaken(&mut lines, &|clause| {
        if let ClauseKind::Values { modifiers, .. } | ClauseKind::Repeat { modifiers, .. } = clause {
            modifiers.retain(|modifier| !is_order(modifier));
        }
        !matches!(clause, ClauseKind::Require(_))
    });
    if let Some([Located { node: ClauseKind::Repeat { count: RowCount::Plain(count), .. }, .. }]) =
        lines.last_mut().map(Vec::as_mut_slice)
        && let Amount::One(rows) = count
        && let Some((rows, 0)) = rows.as_number()
    {
        *count = LearntRange::of_numbers(1, rows, 0).into_amount();
    }
    Description(lines)
}

/// Drops the ranges and alphabets, which are only what a few samples happened to reach. Order, distinctness, the rules
/// of graphs and bounds by other values stay.
pub fn only_relations(Description(mut lines): Description) -> Description {
    weaken(&mut lines, &|clause| {
        match clause {
            ClauseKind::Require(holds) => return is_a_relation(holds),
            ClauseKind::Repeat { count: RowCount::Plain(count), .. } => widen_amount(count),
            ClauseKind::Values { heads, domain, modifiers } => {
                if let Some(RowCount::Plain(length)) = &mut heads[0].length {
                    widen_amount(length);
                }
                widen_domain(&mut domain.node, modifiers);
            }
            _ => {}
        }
        true
    });
    Description(lines)
}

/// Passes each clause to `keeps`, which may change it, and drops those that it refuses.
fn weaken(lines: &mut Vec<Line>, keeps: &dyn Fn(&mut ClauseKind) -> bool) {
    for line in lines.iter_mut() {
        line.retain_mut(|clause| weaken_clause(clause, keeps));
    }
    lines.retain(|line| !line.is_empty());
}

fn weaken_clause(clause: &mut Clause, keeps: &dyn Fn(&mut ClauseKind) -> bool) -> bool {
    match &mut clause.node {
        ClauseKind::Repeat { body: lines, .. } | ClauseKind::Glue(lines) => weaken(lines, keeps),
        ClauseKind::Either(branches) => branches.iter_mut().for_each(|lines| weaken(lines, keeps)),
        ClauseKind::Graph { modifiers, rest, .. } => {
            // Ends are named only for the condition on their order, which comes first and is a rule of the graph.
            let has_order = modifiers.iter().any(|modifier| matches!(modifier.node, ModifierKind::As(_)));
            let mut others = rest.split_off(has_order.into());
            others.retain_mut(|clause| weaken_clause(clause, keeps));
            rest.extend(others);
        }
        _ => {}
    }
    keeps(&mut clause.node)
}

/// Says whether it is `X != Y` or `X + Y <= N`. Other learnt conditions compare with what the samples happened to hold.
fn is_a_relation(holds: &Expression) -> bool {
    let ExpressionKind::Chain(_, links) = &holds.node else { return false };
    matches!(links[..], [(Operator::AtMost, _) | (Operator::Unequal, Located { node: ExpressionKind::Name(_), .. })])
}

fn widen_domain(domain: &mut Domain, modifiers: &[Modifier]) {
    match domain {
        Domain::Numbers(Range { low, high }) => {
            // A value that was never negative may be a count, and so stays above that.
            widen_end(low, Function::Max, |low| if low < 0 { -UNBOUNDED } else { 0 });
            widen_end(high, Function::Min, |_| UNBOUNDED);
        }
        Domain::Words { length, alphabet } => {
            widen_amount(length);
            if !modifiers.contains(&Flag::Balanced.into())
                && let Some(every_character) = Quoted::new(b"!-~")
            {
                alphabet.node = every_character;
            }
        }
        Domain::Set(_) | Domain::Permutation => {}
    }
}

/// Moves an end that is a mere number, and leaves only the other values in one that is the `tightest` of several.
fn widen_end(end: &mut Expression, tightest: Function, widened: fn(i128) -> i128) {
    if let Some((value, scale)) = end.as_number() {
        *end = Expression::number(widened(value), scale);
    } else if let ExpressionKind::Call(function, arguments) = &end.node
        && *function == tightest
        && arguments[0].as_number().is_some()
    {
        *end = tightest.over(arguments[1..].to_vec());
    }
}

fn widen_amount(amount: &mut Amount) {
    if let Amount::Between(Range { low, high }) = amount {
        low.change_low_number(|low| low.min(1));
        *high = UNBOUNDED.into();
    }
}
