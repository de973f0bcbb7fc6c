//! What each cell of a tape is: which cells form rows, which count them, and which may point at them.

use super::expr::{Expr, Formula};
use super::schema::{Extent, Figure, Intervals, Kind, Number, Rows, Schema, VarId, Word};
use super::walk::State;
use crate::shapes::graph::GraphRules;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub struct Cell {
    pub var: VarId,
    pub low: i128,
    pub high: i128,
    pub role: Role,
    /// The count in that cell bounds this one, which makes it a possible index.
    pub bounded_by: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    /// The cell is a character, and its range is that of its places in the alphabet.
    Character,
    /// The cell says which branch an `either` takes. The branch ends before the cell `end`.
    Choice {
        end: u32,
    },
}

/// A sequence is the rows of a `Rows`, or the characters of a word.
pub struct Sequence {
    /// The word, or the first variable of the rows, tells which part of the description this is.
    pub var: VarId,
    /// The bounds are where each element starts, and where the last ends.
    pub bounds: Vec<u32>,
    pub graph: Option<GraphOutline>,
    /// These columns place the rows on a line or in the plane, if they make a figure.
    pub figure: Option<Placement>,
    pub is_distinct: bool,
    pub is_word: bool,
    /// If every value of the array's range must occur, this cell says where the range ends.
    pub covers_up_to: Option<u32>,
    /// The sequence lies inside this one.
    pub parent: Option<usize>,
    /// This cell holds the first count that the sequence's length follows.
    pub counted_by: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum Placement {
    Intervals([VarId; 2]),
    Polygon([VarId; 2]),
}

pub struct GraphOutline {
    pub rules: GraphRules,
    pub ascending: bool,
    pub vertices: usize,
    pub first_label: i128,
}

/// An axis gathers everything that depends on one count.
#[derive(Default)]
pub struct Axis {
    /// The length of each of these sequences follows the count by its formula, or equals it if there is none.
    pub sequences: Vec<(usize, Option<Formula>)>,
    /// The count is that of the vertices of these sequences of edges.
    pub graphs: Vec<usize>,
}

pub struct Outline {
    pub cells: Vec<Cell>,
    pub sequences: Vec<Sequence>,
    /// Each count's cell maps to its axis.
    pub axes: BTreeMap<u32, Axis>,
    pub alphabets: Vec<Vec<u8>>,
    /// Each variable's latest value, or an array's first, is in this cell.
    cell_of: Vec<u32>,
    /// A variable's anchor is the count that it is or that bounds it.
    anchor_of: Vec<Option<u32>>,
    /// Each variable's range and conditions mention these earlier variables.
    bounds_of: Vec<Option<Vec<VarId>>>,
    open_sequences: Vec<usize>,
    open_branches: Vec<usize>,
}

impl Sequence {
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn cells(&self, elements: std::ops::Range<usize>) -> std::ops::Range<usize> {
        self.bounds[elements.start] as usize..self.bounds[elements.end] as usize
    }
}

impl Outline {
    pub fn new(schema: &Schema) -> Outline {
        let count = schema.variables.len();
        Outline {
            cells: Vec::new(),
            sequences: Vec::new(),
            axes: BTreeMap::new(),
            alphabets: vec![Vec::new(); count],
            cell_of: vec![u32::MAX; count],
            anchor_of: vec![None; count],
            bounds_of: vec![None; count],
            open_sequences: Vec::new(),
            open_branches: Vec::new(),
        }
    }

    fn push(&mut self, var: VarId, low: i128, high: i128, role: Role, bounded_by: Option<u32>) -> u32 {
        self.cells.push(Cell { var, low, high, role, bounded_by });
        self.cells.len() as u32 - 1
    }

    pub fn number(&mut self, state: &State, number: &Number, low: i128, high: i128) {
        let variable = &state.schema.variables[number.var];
        let bounds = self.bounds_of[number.var].get_or_insert_with(|| {
            let hints = if variable.is_count { &[] } else { &variable.hints[..] };
            let hinted = hints.iter().flat_map(|hint| hint.holds.variables());
            number
                .high
                .variables()
                .into_iter()
                .chain(number.low.variables())
                .chain(hinted)
                .filter(|&var| var < number.var)
                .collect()
        });
        let bounded_by = bounds.iter().find_map(|&var| self.anchor_of[var]);
        let cell = self.push(number.var, low, high, Role::Value, bounded_by);
        if variable.kind != Kind::Array || state.values.lists[number.var].is_empty() {
            self.cell_of[number.var] = cell;
        }
        self.anchor_of[number.var] = if variable.is_count { Some(cell) } else { bounded_by };
    }

    pub fn word(&mut self, state: &State, word: &Word, least: usize) {
        let sequence = self.begin_sequence(state, &word.length, word.var, least);
        self.sequences[sequence].is_word = true;
        self.anchor_of[word.var] = self.sequences[sequence].counted_by;
        self.cell_of[word.var] = self.anchor_of[word.var].unwrap_or(u32::MAX);
        self.alphabets[word.var].clone_from(&word.alphabet);
        for _ in &state.values.lists[word.var] {
            let cell = self.push(word.var, 0, word.alphabet.len() as i128 - 1, Role::Character, None);
            self.sequences[sequence].bounds.push(cell);
        }
        self.sequences[sequence].bounds.push(self.cells.len() as u32);
    }

    /// Finds the cell that holds the value of a part of an expression.
    fn cell(&self, state: &State, part: &Expr) -> Option<u32> {
        let cell = match part {
            Expr::Var(var) => self.cell_of[*var],
            Expr::At(var, index) if state.schema.variables[*var].kind == Kind::Array => {
                self.cell_of[*var].saturating_add(state.values.place(*var, index)? as u32)
            }
            _ => return None,
        };
        ((cell as usize) < self.cells.len()).then_some(cell)
    }

    fn begin_sequence(&mut self, state: &State, extent: &Extent, var: VarId, least: usize) -> usize {
        let sequence = self.sequences.len();
        let mut counts = Vec::new();
        match extent {
            Extent::Between(..) => counts.push((self.push(var, least as i128, i128::MAX, Role::Value, None), None)),
            Extent::Exactly(count) => {
                for part in count.parts() {
                    if let Some(cell) =
                        self.cell(state, part).filter(|cell| counts.iter().all(|(known, _)| known != cell))
                    {
                        counts.push((cell, (part != count).then(|| count.formula(part, &state.values))));
                    }
                }
            }
        }
        let counted_by = counts.first().map(|&(cell, _)| cell);
        for (cell, formula) in counts {
            self.axes.entry(cell).or_default().sequences.push((sequence, formula));
        }
        let parent = self.open_sequences.last().copied();
        self.sequences.push(Sequence {
            var,
            bounds: Vec::new(),
            graph: None,
            figure: None,
            is_distinct: false,
            is_word: false,
            covers_up_to: None,
            parent,
            counted_by,
        });
        sequence
    }

    pub fn begin_rows(&mut self, state: &State, rows: &Rows, least: usize) {
        let sequence = self.begin_sequence(state, &rows.extent, rows.first_var, least);
        self.open_sequences.push(sequence);
        self.sequences[sequence].is_distinct = rows.distinct.len() == 1;
        self.sequences[sequence].covers_up_to = self.end_of_cover(state, rows);
        self.sequences[sequence].figure = match &rows.figure {
            Some(Figure::Disjoint(Intervals { anchor, stretch: Some(stretch), .. })) => {
                Some(Placement::Intervals([*anchor, *stretch]))
            }
            Some(Figure::Polygon(polygon)) => Some(Placement::Polygon(polygon.coordinates)),
            _ => None,
        };
        if let Some((index, _)) = rows.index {
            self.anchor_of[index] = self.sequences[sequence].counted_by;
        }
        if let Some(graph) = &rows.graph {
            let vertices = graph.vertices.eval(&state.values).unwrap_or(0) as usize;
            self.sequences[sequence].graph = Some(GraphOutline {
                rules: graph.rules,
                ascending: graph.guarantees.ascending,
                vertices,
                first_label: graph.first_label,
            });
            if let Some(cell) = graph.vertices.parts().into_iter().find_map(|part| self.cell(state, part)) {
                self.axes.entry(cell).or_default().graphs.push(sequence);
            }
        }
    }

    fn end_of_cover(&self, state: &State, rows: &Rows) -> Option<u32> {
        let cover = state.schema.variables[rows.array?].cover.as_ref()?;
        let Number { low, high, .. } = rows.columns().next()?;
        let is_the_range = cover.ranges_at(&state.values)? == [(low.eval(&state.values)?, high.eval(&state.values)?)];
        high.parts().into_iter().find_map(|part| self.cell(state, part)).filter(|_| is_the_range)
    }

    pub fn row_boundary(&mut self, state: &State) {
        if let Some(&sequence) = self.open_sequences.last() {
            self.sequences[sequence].bounds.push(state.tape.len() as u32);
        }
    }

    pub fn end_rows(&mut self, state: &State) {
        self.row_boundary(state);
        self.open_sequences.pop();
    }

    pub fn begin_branch(&mut self, state: &State, count: usize) {
        self.open_branches.push(state.tape.len());
        self.push(VarId::MAX, 0, count as i128 - 1, Role::Choice { end: 0 }, None);
    }

    pub fn end_branch(&mut self, state: &State) {
        if let Some(choice) = self.open_branches.pop() {
            self.cells[choice].role = Role::Choice { end: state.tape.len() as u32 };
        }
    }
}
