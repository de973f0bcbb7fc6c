//! Goes through a layout, names its values, and gives each the rules that it obeyed.

mod arrays;
mod counts;
mod rows;
mod values;

use crate::language::syntax::{Clause, ClauseKind, Description, Expression, Line, Quoted};
pub use counts::SeenSize;

use super::column::SampleColumn;
use super::layout::{Field, LineLayout, Node};
use super::rules::Term;
use crate::scanner::{is_plain, parse_integer};
use counts::Roles;
use std::collections::HashMap;

pub struct Learnt {
    pub description: Description,
    pub sizes: Vec<SeenSize>,
}

struct Describer<'c, 'a> {
    columns: &'c [SampleColumn<'a>],
    /// This column stands in for a field that no sample reaches, such as that of an array that is always empty.
    no_column: &'c SampleColumn<'a>,
    roles: Roles,
    names: HashMap<Field, String>,
    taken_names: Vec<String>,
    visible: Vec<Term>,
    sizes: Vec<SeenSize>,
}

/// A value stands in these rows, of one line each.
struct Rows {
    index: String,
    count: Expression,
    uses_index: bool,
    /// These conditions go after the rows.
    after: Vec<Clause>,
}

/// A line's conditions are kept apart, since they go after all its values.
#[derive(Default)]
struct LineParts {
    items: Vec<Clause>,
    conditions: Vec<Clause>,
}

/// Gives `None` if the samples obey a rule that cannot be stated.
pub fn describe(layout: &[Node], columns: &[SampleColumn]) -> Option<Learnt> {
    let no_column = &SampleColumn::default();
    let new = |roles| Describer {
        columns,
        no_column,
        roles,
        names: HashMap::new(),
        taken_names: Vec::new(),
        visible: Vec::new(),
        sizes: Vec::new(),
    };
    // What a value counts is known only when its list comes, so the layout is gone through twice.
    let mut first = new(Roles::default());
    first.block(layout, None)?;
    let mut second = new(first.roles.for_another_pass());
    Some(Learnt { description: Description(second.block(layout, None)?), sizes: second.sizes })
}

impl<'c, 'a> Describer<'c, 'a> {
    fn column(&self, field: Field) -> &'c SampleColumn<'a> {
        self.columns.get(field).unwrap_or(self.no_column)
    }

    /// Takes the first of these letters that is free, or else the first with a number.
    fn fresh_name(&mut self, letters: &str) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
        let mut all = letters.chars().map(String::from).chain(numbered);
        let name = all.find(|name| !self.taken_names.contains(name)).unwrap_or_default();
        self.taken_names.push(name.clone());
        name
    }

    fn block(&mut self, nodes: &[Node], mut rows: Option<&mut Rows>) -> Option<Vec<Line>> {
        let mut lines = Vec::new();
        for node in nodes {
            match node {
                Node::Line(line) => lines.push(self.line(line, rows.as_deref_mut())?),
                Node::Repeat(count, body) => lines.extend(self.repeat(*count, body)?),
                Node::Either(branches) => {
                    let all = branches.iter().map(|branch| self.branch(branch)).collect::<Option<_>>()?;
                    lines.push(vec![ClauseKind::Either(all).into()]);
                }
            }
        }
        lines.retain(|line| !line.is_empty());
        Some(lines)
    }

    fn branch(&mut self, lines: &[LineLayout]) -> Option<Vec<Line>> {
        let (visible, taken) = (self.visible.len(), self.taken_names.len());
        let described = lines.iter().map(|line| self.line(line, None)).collect();
        self.visible.truncate(visible);
        self.taken_names.truncate(taken);
        described
    }

    fn line(&mut self, line: &LineLayout, mut rows: Option<&mut Rows>) -> Option<Line> {
        let mut described = LineParts::default();
        if let Some(tag) = &line.tag {
            let number = parse_integer(tag).filter(|&number| number >= 0 && is_plain(tag));
            let literal = number.map(|number| ClauseKind::Numeral(number.to_string()));
            described.items.push(literal.or(Quoted::new(tag).map(ClauseKind::Text))?.into());
        }
        let line_start = self.visible.len();
        for field in line.scalars.clone() {
            match self.column(field).numbers() {
                Some(series) if !self.is_word_of_digits(field) => {
                    self.number(field, series, line_start, rows.as_deref_mut(), &mut described)
                }
                _ => self.word(field, rows.as_deref_mut(), &mut described)?,
            }
        }
        if let Some(count) = line.array {
            self.array(line.array_field(), count, rows, &mut described)?;
        }
        described.items.extend(described.conditions);
        Some(described.items)
    }
}
