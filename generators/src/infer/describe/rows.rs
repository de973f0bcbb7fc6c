//! Describes rows that repeat: as a tree or a graph where they are one, and otherwise with their order.

use super::counts::ListKind;
use super::{Describer, Rows};
use crate::infer::column::Keys;
use crate::infer::description::Operator::{AtLeast, AtMost, Equal, Greater, Less};
use crate::infer::description::{Array, Domain, Expr, Extent, Graph, Item, Quoted, Repeat, Statement, Symmetry};
use crate::infer::layout::{Field, LineLayout, ListLength, Node};
use crate::infer::rules::graph::{self, SampleGraph};
use crate::infer::rules::{CountRole, Term, matrix, order};
use crate::infer::table::Rule;
use crate::scanner::parse_integer;

impl Describer<'_, '_> {
    pub(super) fn repeat(&mut self, count: ListLength, body: &[Node]) -> Option<Vec<Statement>> {
        let outside = self.visible.len();
        let first_field = if let Node::Line(line) = &body[0] { line.scalars.start } else { 0 };
        let extent = self.extent(count, if body.len() > 1 { CountRole::Tests } else { CountRole::Rows }, first_field);
        let counts_these = |term: &&mut Term| term.field().is_some_and(|field| count.uses(field));
        if let [Node::Either(_)] = body {
            // A query's argument is no index into the queries.
            for term in self.visible.iter_mut().filter(counts_these) {
                term.is_indexable &= term.counted != Some(CountRole::Rows);
            }
        }
        let index = self.fresh_name("IJ");
        let statements = match body {
            [Node::Line(line)] => match self.edges(count, line) {
                Some(edges) => vec![self.graph(edges, extent, line)?],
                None => self.rows_of_one_line(extent, &index, line)?,
            },
            _ => vec![Statement::Repeat(unordered(extent, self.block(body, None)?))],
        };
        self.visible.truncate(outside);
        self.taken_names.retain(|name| *name != index);
        // From here on, a value may be an index into these rows.
        self.visible.iter_mut().filter(counts_these).for_each(|term| term.is_indexable |= body.len() == 1);
        Some(statements)
    }

    fn rows_of_one_line(&mut self, extent: Extent, index: &str, line: &LineLayout) -> Option<Vec<Statement>> {
        let mut rows = match &extent {
            Extent::Exactly(count) => {
                Some(Rows { index: index.into(), count: count.clone(), uses_index: false, after: Vec::new() })
            }
            Extent::Between(_) => None,
        };
        let mut described = self.line(line, rows.as_mut())?;
        let mut symmetry = None;
        if let Some((field, square)) = self.square(line) {
            let diagonal = match square.diagonal {
                Some(cell) if line.array.is_some() => Some(Expr::from(parse_integer(cell)?)),
                Some(cell) => Some(Expr::from(Quoted::new(cell)?)),
                None => None,
            };
            if square.is_symmetric {
                if square.is_diagonal_unique
                    && let Some(cell) = square.diagonal.and_then(parse_integer)
                {
                    leave_out_lowest(&mut described.items, cell);
                }
                symmetry = Some(Symmetry { diagonal });
            } else if let (Some(rows), Some(name), Some(cell)) = (&mut rows, self.names.get(&field), diagonal) {
                let holds = Equal.between(Expr::element(name, index), cell);
                described.conditions.push(Rule::FixedDiagonal.requires(holds));
                rows.uses_index = true;
            }
        }
        let mut repeat = Repeat { symmetry, ..unordered(extent, vec![Statement::Line(described)]) };
        self.add_order(&mut repeat, line);
        let Some(rows) = rows else { return Some(vec![Statement::Repeat(repeat)]) };
        repeat.index = rows.uses_index.then_some(rows.index);
        Some([Statement::Repeat(repeat)].into_iter().chain(rows.after.into_iter().map(Statement::Require)).collect())
    }

    fn square(&self, line: &LineLayout) -> Option<(Field, matrix::Square<'_>)> {
        let field = line.scalars.start;
        let is_number = || self.visible.iter().any(|term| term.field() == Some(field));
        let square = match (line.scalars.len(), line.array) {
            (0, Some(_)) => matrix::of_arrays(self.column(field)),
            (1, None) if !is_number() => matrix::of_words(self.column(field)),
            _ => None,
        };
        Some((field, square?))
    }

    fn add_order(&self, repeat: &mut Repeat, line: &LineLayout) {
        let lists = &self.column(line.scalars.start).lists;
        let named =
            line.scalars.clone().filter_map(|field| Some((self.names.get(&field)?.clone(), self.column(field).keys())));
        let (names, keys): (Vec<String>, Vec<Keys>) = named.unzip();
        let sorted = |(name, keys): (&String, _)| Some((name.clone(), order::direction(lists, keys)?));
        repeat.sorted = names.iter().zip(&keys).find_map(sorted);
        let each_alone = (0..keys.len()).map(|column| column..column + 1);
        let mut tuples = each_alone.chain((2..=keys.len()).map(|width| 0..width));
        if let Some(tuple) = tuples.find(|tuple| order::is_distinct(lists, &keys[tuple.clone()])) {
            repeat.distinct = names[tuple].to_vec();
        }
    }

    fn edges(&self, count: ListLength, line: &LineLayout) -> Option<SampleGraph> {
        if line.scalars.len() < 2 || count == ListLength::Open {
            return None;
        }
        let (first, second) = (self.column(line.scalars.start), self.column(line.scalars.start + 1));
        let one_fewer = if let ListLength::Linear { field, times: 1, plus: -1 } = count { Some(field) } else { None };
        graph::edges([&*first.numbers()?, &*second.numbers()?], &first.lists, &self.visible, one_fewer)
    }

    fn graph(
        &mut self,
        SampleGraph { vertices, from_zero, rules }: SampleGraph,
        edges: Extent,
        line: &LineLayout,
    ) -> Option<Statement> {
        let vertices = self.spend(vertices, CountRole::Elements, ListKind::Vertices);
        let first = line.scalars.start;
        let excess = self.column(first + 1).numbers()?.excess(&*self.column(first).numbers()?);
        let order = match (excess.least >= 0, excess.most <= 0) {
            (true, _) => Some(if rules.loops { AtMost } else { Less }),
            (_, true) => Some(if rules.loops { AtLeast } else { Greater }),
            _ => None,
        };
        let ends = order.map(|order| {
            let names = [self.fresh_name("U"), self.fresh_name("V")];
            let holds = order.between(names[0].as_str(), names[1].as_str());
            (names, Rule::OrderedEnds.requires(holds))
        });
        let rest = self.line(&LineLayout { scalars: first + 2..line.scalars.end, ..line.clone() }, None)?;
        Some(Statement::Graph(Graph { vertices, edges, from_zero, rules, ends }, rest))
    }
}

fn unordered(count: Extent, body: Vec<Statement>) -> Repeat {
    Repeat { count, index: None, body, distinct: Vec::new(), sorted: None, symmetry: None }
}

/// The range of a symmetric matrix is about the cells beside its diagonal.
fn leave_out_lowest(items: &mut [Item], diagonal: i128) {
    if let [Item::Array(Array { domain: Domain::Numbers(range), .. })] = items
        && range.low.number == Some(diagonal)
    {
        range.low.number = Some(diagonal + 1);
    }
}
