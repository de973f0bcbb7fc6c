//! Which lists say how large an input is, and what each is called. Of a grid it is the cells, not the rows.

use super::draw::{Fullest, ListId};
use super::expr::{Expr, Op};
use super::schema::{Block, Extent, Item, Kind, Rows, Schema, VarId};
use crate::{Count, Volume};
use std::collections::BTreeMap;

/// A level is a list, or one of those that it lies in.
#[derive(Clone, Copy)]
struct Level<'d> {
    extent: &'d Extent,
    /// Variables from this one on change from element to element.
    first_var: VarId,
}

struct Survey<'d> {
    schema: &'d Schema,
    fullest: &'d Fullest,
    elements: &'d BTreeMap<ListId, i128>,
    levels: Vec<Level<'d>>,
    volumes: Vec<Volume>,
}

/// `elements` has those of each list that occurs in an input.
pub fn volumes(schema: &Schema, fullest: &Fullest, elements: &BTreeMap<ListId, i128>) -> Vec<Volume> {
    let mut survey = Survey { schema, fullest, elements, levels: Vec::new(), volumes: Vec::new() };
    survey.block(&schema.root);
    survey.volumes
}

impl<'d> Survey<'d> {
    /// Returns whether the block has a list that is measured.
    fn block(&mut self, block: &'d Block) -> bool {
        let mut has_list = false;
        for item in &block.items {
            has_list |= match item {
                Item::Word(word) => {
                    self.levels.push(Level { extent: &word.length, first_var: word.var });
                    let is_measured = self.measure(ListId::Word(word.var), "characters", Some(word.var));
                    self.levels.pop();
                    is_measured
                }
                Item::Rows(rows) => self.rows(rows),
                // Nothing says how many of the rows take a branch.
                Item::Either(branches) if self.levels.is_empty() => {
                    branches.iter().fold(false, |has_list, branch| self.block(branch) | has_list)
                }
                Item::Glue(parts) => self.block(parts),
                _ => false,
            };
        }
        has_list
    }

    fn rows(&mut self, rows: &'d Rows) -> bool {
        self.levels.push(Level { extent: &rows.extent, first_var: rows.first_var });
        let first_value = rows.body.items.iter().find_map(|item| match item {
            Item::Number(number) => Some(number.var),
            Item::Word(word) => Some(word.var),
            _ => None,
        });
        let (noun, of) = if rows.graph.is_some() { ("edges", None) } else { ("values", first_value) };
        let noun = if of.is_none() && rows.graph.is_none() { "rows" } else { noun };
        let is_measured = self.block(&rows.body) || self.measure(ListId::Rows(rows.span.start), noun, of);
        self.levels.pop();
        is_measured
    }

    /// Notes the innermost level, unless its length is fixed or it writes nothing.
    fn measure(&mut self, list: ListId, noun: &str, of: Option<VarId>) -> bool {
        let is_fixed = self.levels.last().is_some_and(|level| matches!(level.extent, Extent::Exactly(Expr::Const(_))));
        if is_fixed {
            return false;
        }
        let Some(&bound) = self.fullest.elements.get(&list) else { return false };
        let Some(&found) = self.elements.get(&list) else { return true };
        let name = self.formula().unwrap_or_else(|| match of {
            Some(var) => format!("{noun} of {}", self.schema.variables[var].name),
            None => noun.into(),
        });
        let whole = |count: i128| u64::try_from(count).unwrap_or(u64::MAX);
        let count = Count { name, largest: whole(found), bound: Some(whole(bound.max(found))) };
        if self.volumes.iter().all(|known| known.count != count) {
            self.volumes.push(Volume { count, is_product: self.is_product() });
        }
        true
    }

    fn is_product(&self) -> bool {
        let is_stated = |var: &VarId| self.schema.variables[*var].kind != Kind::Index;
        let counts = self.levels.iter().flat_map(|level| level.extent.high().variables());
        let stated = crate::sort::distinct(counts.filter(is_stated));
        let unwritten = self.levels.iter().filter(|level| matches!(level.extent, Extent::Between(..))).count();
        let has_product =
            |level: &Level| level.extent.high().parts().iter().any(|part| matches!(part, Expr::Binary(Op::Mul, ..)));
        stated.len() + unwritten > 1 && (self.levels.len() > 1 || self.levels.iter().any(has_product))
    }

    /// Gives a name such as `N*M`, or `sum(N)` over tests, but only if the lengths are plain names.
    fn formula(&self) -> Option<String> {
        let last = self.levels.iter().flat_map(|level| level.extent.high().variables()).max()?;
        let summed = self.levels.iter().take_while(|level| level.first_var <= last).count();
        let factors: Option<Vec<String>> = self.levels[summed..]
            .iter()
            .map(|level| if let Extent::Exactly(length) = level.extent { self.factor(length) } else { None })
            .collect();
        let product = factors.filter(|factors| !factors.is_empty())?.join("*");
        Some(if summed > 0 { format!("sum({product})") } else { product })
    }

    fn factor(&self, length: &Expr) -> Option<String> {
        match length {
            Expr::Const(length) => Some(length.to_string()),
            Expr::Var(var) => {
                Some(&self.schema.variables[*var]).filter(|it| it.kind == Kind::Number).map(|it| it.name.clone())
            }
            // This is how `I in 1..N` is kept.
            Expr::Binary(Op::Max | Op::Sub, length, zero) if **zero == Expr::Const(0) => self.factor(length),
            Expr::Binary(Op::Mul, left, right) => Some(format!("{}*{}", self.factor(left)?, self.factor(right)?)),
            _ => None,
        }
    }
}
