//! A learnt description as data. It is ranked by its rules, and only then written as text.

mod expr;
mod relations;
mod text;

pub use expr::{Condition, Expr, Function, Operator, Quoted};
pub use relations::UNBOUNDED;

use super::table::Rule;
use crate::shapes::graph::GraphRules;

#[derive(Clone)]
pub struct Description(pub Vec<Statement>);

#[derive(Clone)]
pub enum Statement {
    Line(Line),
    Either(Vec<Vec<Line>>),
    Repeat(Repeat),
    /// With the rest of each edge's line.
    Graph(Graph, Line),
    Require(Condition),
}

#[derive(Clone, Default)]
pub struct Line {
    pub items: Vec<Item>,
    pub conditions: Vec<Condition>,
}

#[derive(Clone)]
pub enum Item {
    Literal(Expr),
    OneOf(Vec<Quoted>),
    /// The parts of one token.
    Glue(Vec<Item>),
    Value(String, Domain),
    Array(Array),
}

#[derive(Clone)]
pub enum Domain {
    Numbers(Range),
    Words { length: Extent, alphabet: Quoted, is_balanced: bool },
    Permutation { from_zero: bool },
}

#[derive(Clone)]
pub struct Range {
    pub low: End,
    pub high: End,
    pub scale: u32,
}

/// One end of a range: the tightest of a number and some expressions.
#[derive(Clone, Default)]
pub struct End {
    pub number: Option<i128>,
    pub terms: Vec<Expr>,
}

#[derive(Clone)]
pub enum Extent {
    Exactly(Expr),
    /// The count is not written in the input.
    Between(Range),
}

#[derive(Clone)]
pub struct Array {
    pub name: String,
    pub length: Extent,
    pub index: Option<String>,
    pub domain: Domain,
    pub is_distinct: bool,
    pub order: Option<Direction>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Ascending,
    Descending,
}

#[derive(Clone)]
pub struct Repeat {
    pub count: Extent,
    pub index: Option<String>,
    pub body: Vec<Statement>,
    /// The values that together differ from row to row.
    pub distinct: Vec<String>,
    pub sorted: Option<(String, Direction)>,
    pub symmetry: Option<Symmetry>,
}

#[derive(Clone)]
pub struct Symmetry {
    pub diagonal: Option<Expr>,
}

#[derive(Clone)]
pub struct Graph {
    pub vertices: Expr,
    pub edges: Extent,
    pub from_zero: bool,
    pub rules: GraphRules,
    pub ends: Option<([String; 2], Condition)>,
}

impl Range {
    pub fn of_numbers(low: i128, high: i128, scale: u32) -> Range {
        let end = |number| End { number: Some(number), terms: Vec::new() };
        Range { low: end(low), high: end(high), scale }
    }

    pub fn exactly(value: Expr) -> Range {
        Range { low: End::at(value.clone()), high: End::at(value), scale: 0 }
    }
}

impl End {
    pub fn at(term: Expr) -> End {
        End { number: None, terms: vec![term] }
    }

    /// `reach` is the furthest that the term lets the value go; the number is left out where it says no more.
    pub fn add(&mut self, term: Expr, reach: i128) {
        self.number = self.number.filter(|&number| number != reach);
        self.terms.push(term);
    }
}

impl Description {
    /// Without the rules that may have held by chance. The layout, the ranges and the graphs stay.
    pub fn loosen(&mut self) {
        loosen(&mut self.0);
        if let Some(Statement::Repeat(Repeat { count, index: None, .. })) = self.0.last_mut()
            && let Extent::Exactly(Expr::Number(rows, 0)) = *count
        {
            *count = Extent::Between(Range::of_numbers(1, rows, 0));
        }
    }

    /// How much it has found.
    pub fn worth(&self) -> u32 {
        self.0.iter().flat_map(Statement::rules).map(Rule::worth).sum()
    }
}

fn loosen(statements: &mut Vec<Statement>) {
    statements.retain(|statement| !matches!(statement, Statement::Require(_)));
    for statement in statements {
        match statement {
            Statement::Line(line) | Statement::Graph(_, line) => line.loosen(),
            Statement::Either(branches) => branches.iter_mut().flatten().for_each(Line::loosen),
            Statement::Repeat(repeat) => {
                (repeat.distinct, repeat.sorted) = (Vec::new(), None);
                loosen(&mut repeat.body);
            }
            Statement::Require(_) => {}
        }
    }
}

fn those_that_hold<const N: usize>(rules: [(Rule, bool); N]) -> Vec<Rule> {
    rules.into_iter().filter(|&(_, holds)| holds).map(|(rule, _)| rule).collect()
}

impl Statement {
    fn rules(&self) -> Vec<Rule> {
        match self {
            Statement::Line(line) => line.rules(),
            Statement::Either(branches) => branches.iter().flatten().flat_map(Line::rules).collect(),
            Statement::Require(condition) => vec![condition.rule],
            Statement::Repeat(Repeat { index, body, distinct, sorted, symmetry, .. }) => {
                let mut rules = those_that_hold([
                    (Rule::ByIndex, index.is_some()),
                    (Rule::Distinct, !distinct.is_empty()),
                    (Rule::Sorted, sorted.is_some()),
                    (Rule::Symmetric, symmetry.is_some()),
                ]);
                rules.extend(body.iter().flat_map(Statement::rules));
                rules
            }
            Statement::Graph(Graph { rules, ends, .. }, rest) => {
                let own = those_that_hold([
                    (Rule::Tree, rules.tree),
                    (Rule::Graph, !rules.tree),
                    (Rule::Connected, rules.connected && !rules.tree),
                    (Rule::Acyclic, rules.acyclic),
                    (Rule::OrderedEnds, ends.is_some()),
                ]);
                [own, rest.rules()].concat()
            }
        }
    }
}

impl Line {
    fn loosen(&mut self) {
        self.conditions.clear();
        for item in &mut self.items {
            if let Item::Array(array) = item {
                (array.is_distinct, array.order) = (false, None);
            }
        }
    }

    fn rules(&self) -> Vec<Rule> {
        let of_item = |item: &Item| match item {
            Item::Array(array) => those_that_hold([
                (Rule::ByIndex, array.index.is_some()),
                (Rule::Distinct, array.is_distinct),
                (Rule::Sorted, array.order.is_some()),
            ]),
            _ => Vec::new(),
        };
        self.items.iter().flat_map(of_item).chain(self.conditions.iter().map(|condition| condition.rule)).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.conditions.is_empty()
    }
}
