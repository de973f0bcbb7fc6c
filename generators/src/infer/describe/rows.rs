//! Describes rows that repeat: as a tree or a graph where they are one, and otherwise with their order.

use super::counts::ListKind;
use super::{Describer, Rows};
use crate::infer::column::Keys;
use crate::infer::layout::{Field, LineLayout, ListLength, Node};
use crate::infer::rules::graph::{self, SampleGraph};
use crate::infer::rules::{CountRole, Term, matrix, order};
use crate::language::syntax::Operator::{AtLeast, AtMost, Equal, Greater, Less};
use crate::language::syntax::build::{self, require};
use crate::language::syntax::{
    Amount, Clause, ClauseKind, Domain, Expression, Flag, Line, Modifier, ModifierKind, Name, Quoted,
};

use crate::scanner::parse_integer;

impl Describer<'_, '_> {
    pub(super) fn repeat(&mut self, count: ListLength, body: &[Node]) -> Option<Vec<Line>> {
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
        let lines = match body {
            [Node::Line(line)] => match self.edges(count, line) {
                Some(edges) => vec![vec![self.graph(edges, extent, line)?]],
                None => self.rows_of_one_line(extent, &index, line)?,
            },
            _ => vec![repeated(extent, None, self.block(body, None)?, Vec::new())],
        };
        self.visible.truncate(outside);
        self.taken_names.retain(|name| *name != index);
        // From here on, a value may be an index into these rows.
        self.visible.iter_mut().filter(counts_these).for_each(|term| term.is_indexable |= body.len() == 1);
        Some(lines)
    }

    fn rows_of_one_line(&mut self, extent: Amount, index: &str, line: &LineLayout) -> Option<Vec<Line>> {
        let mut rows = match &extent {
            Amount::One(count) => {
                Some(Rows { index: index.into(), count: count.clone(), uses_index: false, after: Vec::new() })
            }
            Amount::Between(_) => None,
        };
        let mut described = self.line(line, rows.as_mut())?;
        let mut modifiers = self.order(line);
        if let Some((field, square)) = self.square(line) {
            let diagonal = match square.diagonal {
                Some(cell) if line.array.is_some() => Some(Expression::from(parse_integer(cell)?)),
                Some(cell) => Some(Expression::from(Quoted::new(cell)?)),
                None => None,
            };
            if square.is_symmetric {
                if square.is_diagonal_unique
                    && let Some(cell) = square.diagonal.and_then(parse_integer)
                {
                    leave_out_lowest(&mut described, cell);
                }
                modifiers.push(Flag::Symmetric.into());
                modifiers.extend(diagonal.map(|cell| ModifierKind::Diagonal(cell).into()));
            } else if let (Some(rows), Some(name), Some(cell)) = (&mut rows, self.names.get(&field), diagonal) {
                let holds = Equal.between(Expression::element(name, index), cell);
                described.push(require(holds));
                rows.uses_index = true;
            }
        }
        let uses_index = rows.as_ref().is_some_and(|rows| rows.uses_index);
        let repeat = repeated(extent, uses_index.then_some(index), vec![described], modifiers);
        let after = rows.into_iter().flat_map(|rows| rows.after).map(|condition| vec![condition]);
        Some([repeat].into_iter().chain(after).collect())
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

    /// Gives `distinct` and `sorted`, where the rows obeyed them.
    fn order(&self, line: &LineLayout) -> Vec<Modifier> {
        let lists = &self.column(line.scalars.start).lists;
        let named = |field| Some((build::name(self.names.get(&field)?), self.column(field).keys()));
        let (names, keys): (Vec<Name>, Vec<Keys>) = line.scalars.clone().filter_map(named).unzip();
        let each_alone = (0..keys.len()).map(|column| column..column + 1);
        let mut tuples = each_alone.chain((2..=keys.len()).map(|width| 0..width));
        let distinct = tuples.find(|tuple| order::is_distinct(lists, &keys[tuple.clone()]));
        let distinct = distinct.map(|tuple| ModifierKind::Distinct(names[tuple].to_vec()).into());
        let sorted = |(name, keys): (&Name, _)| Some(build::sorted(vec![name.clone()], order::descends(lists, keys)?));
        distinct.into_iter().chain(names.iter().zip(&keys).find_map(sorted).into_iter().flatten()).collect()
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
        edges: Amount,
        line: &LineLayout,
    ) -> Option<Clause> {
        let vertices = self.spend(vertices, CountRole::Elements, ListKind::Vertices);
        let first = line.scalars.start;
        let excess = self.column(first + 1).numbers()?.excess(&*self.column(first).numbers()?);
        let order = match (excess.least >= 0, excess.most <= 0) {
            (true, _) => Some(if rules.loops { AtMost } else { Less }),
            (_, true) => Some(if rules.loops { AtLeast } else { Greater }),
            _ => None,
        };
        let flags = [
            (Flag::Rooted, rules.rooted),
            (Flag::Directed, rules.directed),
            (Flag::Acyclic, rules.acyclic),
            (Flag::Multi, rules.multi),
            (Flag::Loops, rules.loops),
            (Flag::Connected, rules.connected && !rules.tree),
        ];
        let mut modifiers: Vec<Modifier> =
            flags.into_iter().filter(|(_, holds)| *holds).map(|(flag, _)| flag.into()).collect();
        modifiers.extend(from_zero.then(|| ModifierKind::From(0).into()));
        let mut rest = Vec::new();
        match order.map(|order| (order, self.fresh_name("U"), self.fresh_name("V"))) {
            // Unlike a condition, this is drawn at any size.
            Some((Less, ..)) => modifiers.push(Flag::Ascending.into()),
            Some((order, u, v)) => {
                modifiers.push(ModifierKind::As([build::name(&u), build::name(&v)]).into());
                rest.push(require(order.between(u.as_str(), v.as_str())));
            }
            None => {}
        }
        rest.extend(self.line(&LineLayout { scalars: first + 2..line.scalars.end, ..line.clone() }, None)?);
        let Amount::One(edges) = edges else { return None };
        Some(ClauseKind::Graph { size: (vertices, (!rules.tree).then_some(edges)).into(), modifiers, rest }.into())
    }
}

fn repeated(count: Amount, index: Option<&str>, body: Vec<Line>, modifiers: Vec<Modifier>) -> Line {
    vec![ClauseKind::Repeat { count: build::row_count(count, index), body, modifiers }.into()]
}

/// The range of a symmetric matrix is about the cells beside its diagonal.
fn leave_out_lowest(line: &mut Line, diagonal: i128) {
    if let Some(Clause { node: ClauseKind::Values { domain, .. }, .. }) = line.first_mut()
        && let Domain::Numbers(range) = &mut domain.node
    {
        range.low.change_low_number(|low| if low == diagonal { low + 1 } else { low });
    }
}
