//! A described input as the minimizer sees it. Edits change the tape, and writing it again checks every rule.

mod editor;
mod figures;
mod removal;
mod rewrites;
mod splice;

use super::outline::{Axis, Outline, Role};
use super::read::read;
use super::schema::Schema;
use super::write::{Written, write};
use crate::minimize::{Editable, Input, List, Scalar, Tactics};
use crate::random::Random;
use crate::{Graph, Prefixes};
use removal::{Mending, Removal};
use std::cell::OnceCell;
use std::ops::Range;

/// A short input may have 10^9 isolated vertices, and a picture has a label for each.
const MOST_PICTURED_VERTICES: usize = 10_000;

pub struct Document<'d> {
    schema: &'d Schema,
    tape: Vec<i128>,
    text: Vec<u8>,
    /// The parts are worked out only for the few candidates that are kept.
    parts: OnceCell<Parts>,
}

struct Parts {
    outline: Outline,
    /// Each count has its cell here, with the list that it stands for.
    counts: Vec<(u32, List)>,
    /// These cells can change without moving others.
    values: Vec<u32>,
}

impl<'d> Document<'d> {
    pub fn new(schema: &'d Schema, tape: &[i128]) -> Option<Document<'d>> {
        write(schema, tape, false).map(|written| Document::of(schema, written))
    }

    pub fn of(schema: &'d Schema, Written { tape, text, .. }: Written) -> Document<'d> {
        Document { schema, tape, text, parts: OnceCell::new() }
    }

    pub fn into_text(self) -> Vec<u8> {
        self.text
    }

    fn edited(&self, tape: &[i128]) -> Option<Input<'d>> {
        Document::new(self.schema, tape).map(Document::into_input)
    }

    fn parts(&self) -> &Parts {
        self.parts.get_or_init(|| {
            let written = write(self.schema, &self.tape, true).and_then(|written| written.outline);
            let outline = written.unwrap_or_else(|| Outline::new(self.schema));
            let indexed: std::collections::HashSet<u32> =
                outline.cells.iter().filter_map(|cell| cell.bounded_by).collect();
            let list = |(&cell, axis): (&u32, &Axis)| {
                let clamped = |value: i128| value.clamp(0, u32::MAX.into()) as usize;
                let ways = if axis.graphs.is_empty() { 1 + usize::from(indexed.contains(&cell)) } else { 3 };
                (
                    cell,
                    List {
                        len: clamped(self.tape[cell as usize]),
                        least: clamped(outline.cells[cell as usize].low),
                        ways,
                    },
                )
            };
            let counts = outline.axes.iter().map(list).collect();
            let is_value = |cell: &u32| {
                !outline.axes.contains_key(cell) && !matches!(outline.cells[*cell as usize].role, Role::Choice { .. })
            };
            let values = (0..outline.cells.len() as u32).filter(is_value).collect();
            Parts { outline, counts, values }
        })
    }

    /// A character's value is its place in the alphabet.
    fn value_at(&self, cell: u32) -> i128 {
        let outline = &self.parts().outline;
        let (value, cell) = (self.tape[cell as usize], outline.cells[cell as usize]);
        let letter = || outline.alphabets[cell.var].iter().position(|&c| value == c.into()).unwrap_or(0) as i128;
        if cell.role == Role::Character { letter() } else { value }
    }

    /// Offers the input cut after each of the last outermost rows, which are usually its queries or its tests.
    pub fn prefixes(self) -> Option<Prefixes<'d>> {
        let Parts { outline, counts, .. } = self.parts();
        let last = outline.sequences.iter().rfind(|sequence| sequence.parent.is_none() && sequence.graph.is_none())?;
        let list = counts.iter().position(|&(cell, _)| Some(cell) == last.counted_by)?;
        let (cell, List { len: count, .. }) = counts[list];
        let variable = self.schema.variables.get(outline.cells[cell as usize].var).filter(|variable| variable.is_count);
        let unit = variable.map_or("row".into(), |variable| format!("{} =", variable.name));
        let cut = move |kept: usize| match kept < count {
            true => self.without(list, kept..count, 1).map(|cut| cut.text()),
            false => Some(self.text()),
        };
        Some(Prefixes { unit, count, cut: Box::new(cut) })
    }

    /// Gives the first tree or graph of the input, with the other values of each edge's line as its label.
    pub fn graph(&self) -> Option<Graph> {
        let outline = &self.parts().outline;
        let (sequence, graph) =
            outline.sequences.iter().find_map(|sequence| Some((sequence, sequence.graph.as_ref()?)))?;
        let label = |row: usize| {
            let numbers = sequence.cells(row..row + 1).skip(2).filter(|&cell| outline.cells[cell].role == Role::Value);
            let shown = |cell: usize| match self.schema.variables.get(outline.cells[cell].var) {
                Some(variable) => variable.shown(self.tape[cell]),
                None => self.tape[cell].to_string(),
            };
            numbers.map(shown).collect::<Vec<_>>().join(" ")
        };
        let edges = removal::edges_of(sequence, &self.tape).into_iter().enumerate();
        (graph.vertices <= MOST_PICTURED_VERTICES).then(|| Graph {
            labels: (0..graph.vertices).map(|vertex| (vertex as i128 + graph.first_label).to_string()).collect(),
            edges: edges.map(|(row, (a, b))| (a as usize, b as usize, label(row))).collect(),
            directed: graph.rules.directed || graph.rules.rooted,
        })
    }
}

impl Tactics for Document<'_> {}

impl<'d> Editable<'d> for Document<'d> {
    fn text(&self) -> Vec<u8> {
        self.text.clone()
    }

    fn lists(&self) -> Vec<List> {
        self.parts().counts.iter().map(|&(_, list)| list).collect()
    }

    fn without(&self, list: usize, range: Range<usize>, way: usize) -> Option<Input<'d>> {
        let Parts { outline, counts, .. } = self.parts();
        let mending = [Mending::Renumber, Mending::Clamp, Mending::DropEdges][way];
        self.edited(&Removal::apply(self.schema, outline, &self.tape, counts[list].0, range, mending)?)
    }

    fn numbers(&self) -> Vec<Scalar> {
        let Parts { outline, values, .. } = self.parts();
        let number = |&place: &u32| {
            let cell = outline.cells[place as usize];
            Scalar { value: self.value_at(place), low: cell.low, high: cell.high, group: cell.var }
        };
        values.iter().map(number).collect()
    }

    fn with_numbers(&self, changes: &[(usize, i128)]) -> Option<Input<'d>> {
        let Parts { outline, values, .. } = self.parts();
        let mut tape = self.tape.clone();
        for &(number, value) in changes {
            let place = *values.get(number)? as usize;
            let cell = outline.cells[place];
            tape[place] = match cell.role {
                Role::Character => (*outline.alphabets[cell.var].get(usize::try_from(value).ok()?)?).into(),
                _ => value,
            };
        }
        self.edited(&tape)
    }

    fn rewrites(&self) -> Box<dyn Iterator<Item = Input<'d>> + '_> {
        Box::new(rewrites::rewrites(&self.parts().outline, &self.tape).filter_map(|tape| self.edited(&tape)))
    }

    fn tiled(&self, random: &mut Random) -> Option<Input<'d>> {
        self.edited(&splice::tiled((&self.parts().outline, &self.tape), random)?)
    }

    fn spliced(&self, donor: &[u8], copies: usize, random: &mut Random) -> Option<Input<'d>> {
        let donor = Document::new(self.schema, &read(self.schema, donor, false).ok()?)?;
        let [own, donor] = [self, &donor].map(|document| (&document.parts().outline, &document.tape[..]));
        self.edited(&splice::spliced(own, donor, copies, random)?)
    }
}
