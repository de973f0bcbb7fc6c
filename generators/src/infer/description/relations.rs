//! Cuts a learnt description down to the relations between its values.

use super::{Description, Domain, End, Extent, Item, Line, Quoted, Range, Statement};
use crate::infer::table::Rule;

/// Stands for no bound. It is past any number that is learnt from.
pub const UNBOUNDED: i128 = 10_i128.pow(29);

impl Description {
    /// Without the ranges and alphabets, which are only what a few samples happened to reach. Order, distinctness,
    /// the rules of graphs and bounds by other values stay.
    pub fn keep_only_relations(&mut self) {
        keep_only_relations(&mut self.0);
    }
}

fn keep_only_relations(statements: &mut Vec<Statement>) {
    statements.retain(|statement| !matches!(statement, Statement::Require(_)));
    for statement in statements {
        match statement {
            Statement::Line(line) | Statement::Graph(_, line) => widen_line(line),
            Statement::Either(branches) => branches.iter_mut().flatten().for_each(widen_line),
            Statement::Repeat(repeat) => {
                widen_extent(&mut repeat.count);
                keep_only_relations(&mut repeat.body);
            }
            Statement::Require(_) => {}
        }
    }
}

fn widen_line(line: &mut Line) {
    line.conditions.retain(|condition| matches!(condition.rule, Rule::Unequal | Rule::FitTogether));
    line.items.iter_mut().for_each(widen_item);
}

fn widen_item(item: &mut Item) {
    match item {
        Item::Value(_, domain) => widen_domain(domain),
        Item::Array(array) => {
            widen_extent(&mut array.length);
            widen_domain(&mut array.domain);
        }
        Item::Glue(parts) => parts.iter_mut().for_each(widen_item),
        Item::Literal(_) | Item::OneOf(_) => {}
    }
}

fn widen_domain(domain: &mut Domain) {
    match domain {
        Domain::Numbers(range) => widen_range(range),
        Domain::Words { length, alphabet, is_balanced } => {
            widen_extent(length);
            if let Some(every_character) = Quoted::new(b"!-~").filter(|_| !*is_balanced) {
                *alphabet = every_character;
            }
        }
        Domain::Permutation { .. } => {}
    }
}

fn widen_extent(extent: &mut Extent) {
    if let Extent::Between(range) = extent {
        range.high = End { number: Some(UNBOUNDED), terms: Vec::new() };
        range.low.number = range.low.number.map(|low| low.min(1));
    }
}

/// A value that was never negative may be a count, and so stays above that.
fn widen_range(Range { low, high, .. }: &mut Range) {
    let least = if low.number.is_some_and(|low| low < 0) { -UNBOUNDED } else { 0 };
    low.number = low.terms.is_empty().then_some(least);
    high.number = high.terms.is_empty().then_some(UNBOUNDED);
}
