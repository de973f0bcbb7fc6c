//! A `:CONSTRAINT` of `gen/cases.gen`, such as `1 <= $N < $M`. It is about the generators' arguments.

use anyhow::{Result, ensure};
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// A longer operator comes before its start.
const OPERATORS: [(&str, &[Ordering]); 5] =
    [("<=", &[Less, Equal]), (">=", &[Greater, Equal]), ("<", &[Less]), (">", &[Greater]), ("=", &[Equal])];

pub struct Constraint<'a> {
    pub text: &'a str,
    operands: Vec<&'a str>,
    /// Each allows these orders of the operands on its sides.
    links: Vec<&'static [Ordering]>,
}

impl<'a> Constraint<'a> {
    pub fn parse(text: &'a str) -> Result<Constraint<'a>> {
        let (mut operands, mut links, mut rest) = (Vec::new(), Vec::new(), text);
        while let Some(at) = rest.find(['<', '>', '='])
            && let Some((operator, orders)) =
                OPERATORS.into_iter().find(|(operator, _)| rest[at..].starts_with(operator))
        {
            operands.push(rest[..at].trim());
            links.push(orders);
            rest = &rest[at + operator.len()..];
        }
        operands.push(rest.trim());
        let is_an_operand = |word: &&str| word.starts_with('$') || word.parse::<i64>().is_ok();
        ensure!(
            !links.is_empty() && operands.iter().all(is_an_operand),
            "`{text}` is no chain of numbers and $variables"
        );
        Ok(Constraint { text, operands, links })
    }

    /// As in task-maker, it says nothing of a line that lacks one of its variables.
    pub fn is_broken_by(&self, variable: &dyn Fn(&str) -> Option<i64>) -> bool {
        let value = |word: &&str| word.strip_prefix('$').map_or_else(|| word.parse().ok(), variable);
        let values: Vec<i64> = self.operands.iter().map(value).collect::<Option<_>>().unwrap_or_default();
        values.windows(2).zip(&self.links).any(|(sides, orders)| !orders.contains(&sides[0].cmp(&sides[1])))
    }
}
