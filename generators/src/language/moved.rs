//! The same description with one bound at another value.

use super::syntax::{
    Amount, Clause, ClauseKind, Description, Domain, Expression, ExpressionKind, Function, Line, Range, RowCount,
};
use crate::Bound;

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    /// Only the bound's own end moves, and only a number in it. What ties it to other values stays.
    End,
    /// The range shrinks to the bound's value.
    Pin,
}

/// Gives `None` if the description has no such bound.
pub fn moved(Description(mut lines): Description, bound: &Bound, how: Move) -> Option<Description> {
    in_lines(&mut lines, bound, how).then_some(Description(lines))
}

fn in_lines(lines: &mut [Line], bound: &Bound, how: Move) -> bool {
    let mut has_moved = false;
    for line in lines {
        *line = std::mem::take(line).into_iter().flat_map(one_for_each_name).collect();
        for clause in line {
            has_moved |= match &mut clause.node {
                ClauseKind::Repeat { body, .. } | ClauseKind::Glue(body) => in_lines(body, bound, how),
                ClauseKind::Graph { rest, .. } => in_lines(std::slice::from_mut(rest), bound, how),
                ClauseKind::Either(all) => {
                    all.iter_mut().filter_map(|it| in_lines(it, bound, how).then_some(())).count() > 0
                }
                values => range_in(values, &bound.name).is_some_and(|range| move_in(range, bound, how)),
            };
        }
    }
    has_moved
}

/// Names that share a modifier stay together, since it may tie them to each other.
fn one_for_each_name(clause: Clause) -> Vec<Clause> {
    match clause.node {
        ClauseKind::Values { heads, domain, modifiers } if modifiers.is_empty() => {
            let alone = |head| ClauseKind::Values { heads: vec![head], domain: domain.clone(), modifiers: Vec::new() };
            heads.into_iter().map(|head| alone(head).into()).collect()
        }
        _ => vec![clause],
    }
}

fn range_in<'a>(clause: &'a mut ClauseKind, name: &str) -> Option<&'a mut Range> {
    let ClauseKind::Values { heads, domain, .. } = clause else { return None };
    let [head] = &mut heads[..] else { return None };
    let is_its_length = name == format!("len({})", head.name.node);
    match (&mut domain.node, &mut head.length) {
        (Domain::Numbers(range), _) if name == head.name.node => Some(range),
        (Domain::Words { length: Amount::Between(range), .. }, _) if is_its_length => Some(range),
        (_, Some(RowCount::Plain(Amount::Between(range)))) if is_its_length => Some(range),
        _ => None,
    }
}

fn move_in(range: &mut Range, bound: &Bound, how: Move) -> bool {
    if how == Move::Pin {
        *range = Range { low: bound.value.into(), high: bound.value.into() };
        return true;
    }
    let (end, tightest) =
        if bound.is_upper { (&mut range.high, Function::Min) } else { (&mut range.low, Function::Max) };
    number_in(end, tightest).map(|number| *number = bound.value.into()).is_some()
}

fn number_in(end: &mut Expression, tightest: Function) -> Option<&mut Expression> {
    if end.names().is_empty() {
        return Some(end);
    }
    match &mut end.node {
        ExpressionKind::Call(function, terms) if *function == tightest => {
            terms.iter_mut().find(|it| it.names().is_empty())
        }
        _ => None,
    }
}
