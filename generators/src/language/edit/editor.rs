//! Opens a described input for editing by columns.

use super::{Document, Parts};
use crate::editable::{Column, ColumnKind, EdgeList, EditableInput, Editor};
use crate::language::anatomy::Counted;
use crate::language::outline::Role;
use crate::language::read::reads_back;
use crate::minimize::Editable;

impl<'d> Document<'d> {
    pub fn into_editable(self, counted: &[Counted]) -> EditableInput<'d> {
        let Parts { outline, values: cells, .. } = self.parts();
        let (columns, sequences) = self.columns(counted);
        let edge_lists = self.edge_lists(&columns, &sequences);
        let words = columns.iter().filter(|column| column.kind == ColumnKind::Letters);
        let alphabets: Vec<_> = words.map(|word| (word.variable, outline.alphabets[word.variable].clone())).collect();
        let is_choice = |&cell: &usize| matches!(outline.cells[cell].role, Role::Choice { .. });
        let branches = (0..outline.cells.len()).filter(is_choice).map(|cell| self.tape[cell] as usize).collect();
        let values = cells.iter().map(|&cell| self.value_at(cell)).collect();
        let schema = self.schema;
        let editor = Editor::new(self.into_input(), |text| reads_back(schema, text));
        let mut editable = EditableInput::new(editor, values, columns);
        editable.edge_lists = edge_lists;
        editable.alphabets.extend(alphabets);
        editable.branches = branches;
        editable
    }

    /// Gives the columns, and the innermost sequence that each lies in.
    fn columns(&self, counted: &[Counted]) -> (Vec<Column>, Vec<Option<usize>>) {
        let Parts { outline, values, .. } = self.parts();
        let mut innermost: Vec<Option<u32>> = vec![None; outline.cells.len()];
        for (sequence, index) in outline.sequences.iter().zip(0..) {
            innermost[sequence.cells(0..sequence.len())].fill(Some(index));
        }
        let mut columns = Vec::<Column>::new();
        let mut sequences = Vec::new();
        let mut latest: Vec<Option<usize>> = vec![None; self.schema.variables.len()];
        for (place, &cell) in values.iter().enumerate() {
            let sequence = innermost[cell as usize].map(|index| index as usize);
            let cell = outline.cells[cell as usize];
            if matches!(counted[cell.var], Counted::Vertices { .. }) {
                continue;
            }
            if let Some(known) = latest[cell.var].filter(|&known| sequences[known] == sequence) {
                let column = &mut columns[known];
                (column.low, column.high) = (column.low.min(cell.low), column.high.max(cell.high));
                column.places.push(place);
                continue;
            }
            let edges = sequence.map(|index| &outline.sequences[index]).filter(|rows| rows.graph.is_some());
            let kind = match cell.role {
                Role::Character => ColumnKind::Letters,
                _ if edges.is_some_and(|edges| cell.var < edges.var + 2) => ColumnKind::Vertex,
                _ if self.schema.variables[cell.var].is_index || counted[cell.var] == Counted::End => ColumnKind::Index,
                _ => ColumnKind::Value,
            };
            latest[cell.var] = Some(columns.len());
            columns.push(Column { variable: cell.var, kind, places: vec![place], low: cell.low, high: cell.high });
            sequences.push(sequence);
        }
        (columns, sequences)
    }

    /// The columns of one row stand next to each other, since each begins in the first row that has it.
    fn edge_lists(&self, columns: &[Column], sequences: &[Option<usize>]) -> Vec<EdgeList> {
        let mut lists: Vec<EdgeList> = Vec::new();
        for first in 0..columns.len().saturating_sub(1) {
            let (Some(sequence), a, b) = (sequences[first], &columns[first], &columns[first + 1]) else { continue };
            let is_in_the_row = |&other: &usize| sequences[other] == Some(sequence) && columns[other].len() == a.len();
            let are_alike = (a.kind, a.low, a.high) == (b.kind, b.low, b.high) && is_in_the_row(&(first + 1));
            let is_taken = lists.last().is_some_and(|list| list.ends[1] == first);
            let is_a_range = self.schema.variables[a.variable].opens_range && a.kind == ColumnKind::Index;
            if matches!(a.kind, ColumnKind::Vertex | ColumnKind::Index) && are_alike && !is_taken && !is_a_range {
                let beside = (first + 2..columns.len()).take_while(is_in_the_row);
                let graph = self.parts().outline.sequences[sequence].graph.as_ref();
                lists.push(EdgeList {
                    ends: [first, first + 1],
                    weights: beside.filter(|&other| columns[other].kind == ColumnKind::Value).collect(),
                    rules: if a.kind == ColumnKind::Vertex { graph.map(|graph| graph.rules) } else { None },
                });
            }
        }
        lists
    }
}
