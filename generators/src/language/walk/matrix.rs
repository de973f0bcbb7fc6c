//! The walk through a symmetric matrix. Entries up to the diagonal are given by the rows above, so a draw copies them,
//! and an edit of an entry above the diagonal changes its mirror image too.

use super::{Source, Walk};
use crate::language::schema::{Kind, Number, Span, Symmetry, VarId, Word};
use crate::scanner::Scanned;

/// The rows of a matrix start at these places on the tape.
#[derive(Clone, Default)]
pub struct RowStarts {
    pub finished: Vec<usize>,
    present: usize,
}

impl<S: Source> Walk<'_, S> {
    pub(super) fn matrix_number(
        &mut self,
        number: &Number,
        symmetry: &Symmetry,
        (low, high): (i128, i128),
    ) -> Scanned<()> {
        let var = number.var;
        let span = &self.state.schema.variables[number.var].span;
        let row = self.matrices[var].finished.len();
        let column = self.state.values.lists[var].len();
        if column == 0 {
            self.matrices[var].present = self.state.tape.len();
        }
        let given = match &symmetry.diagonal {
            Some(diagonal) if column == row => self.eval(diagonal, span)?,
            _ if column >= row => return self.free_number(number, low, high),
            _ if symmetry.is_opposite => high.wrapping_sub(self.mirror_image(var, column).wrapping_sub(low)),
            _ => self.mirror_image(var, column),
        };
        if column < row && !(low..=high).contains(&given) {
            return self.broken(span, "a mirror image within this entry's range", "one outside it");
        }
        match self.source.given_number(&mut self.state, number, given) {
            Ok(value) if value == given => {}
            Ok(value) => return self.wrong_entry(var, symmetry, column, given, value),
            Err(mut complaint) => {
                complaint.expected = self.expected_entry(var, symmetry, column, given);
                return Err(complaint);
            }
        }
        self.state.tape.push(given);
        self.spend(1, span)?;
        if column == row { self.add_to_totals(var, given) } else { self.defined(var, given) }
    }

    /// Works out the characters that the next word must start with.
    pub(super) fn begin_matrix_word(&mut self, word: &Word, symmetry: &Symmetry) -> Scanned<()> {
        let mut images: [u8; 256] = std::array::from_fn(|character| character as u8);
        if symmetry.is_opposite {
            let pairs = word.as_written.iter().zip(word.as_written.iter().rev());
            pairs.for_each(|(&character, &opposite)| images[usize::from(character)] = opposite);
        }
        let columns = 0..self.matrices[word.var].finished.len();
        let mut given: Vec<u8> = columns.map(|column| images[self.mirror_image(word.var, column) as usize]).collect();
        if let Some(diagonal) = &symmetry.diagonal {
            given.push(self.eval(diagonal, &self.state.schema.variables[word.var].span)? as u8);
        }
        self.matrices[word.var].present = self.state.tape.len();
        self.state.given_characters = given;
        Ok(())
    }

    pub(super) fn check_matrix_word(&self, var: VarId, symmetry: &Symmetry, given: &[u8]) -> Scanned<()> {
        let characters = &self.state.values.lists[var];
        match given.iter().zip(characters).position(|(&given, &found)| found != given.into()) {
            Some(column) => self.wrong_entry(var, symmetry, column, given[column].into(), characters[column]),
            None => Ok(()),
        }
    }

    /// Every finished row is `side` long, so that each later entry has a mirror image.
    pub(super) fn check_square(&self, var: VarId, side: usize, span: &Span) -> Scanned<()> {
        match self.state.values.lists[var].len() {
            length if length == side => Ok(()),
            length => self.broken(span, "a square matrix", format_args!("{side} rows of {length}")),
        }
    }

    pub(super) fn finish_matrix_row(&mut self, var: VarId) {
        let RowStarts { finished, present } = &mut self.matrices[var];
        finished.push(*present);
    }

    fn mirror_image(&self, var: VarId, column: usize) -> i128 {
        let finished = &self.matrices[var].finished;
        self.state.tape[finished[column] + finished.len()]
    }

    fn shown_entry(&self, var: VarId, value: i128) -> String {
        let variable = &self.state.schema.variables[var];
        if variable.kind == Kind::Word { format!("`{}`", value as u8 as char) } else { variable.shown(value) }
    }

    #[cold]
    fn expected_entry(&self, var: VarId, symmetry: &Symmetry, column: usize, given: i128) -> String {
        let row = self.matrices[var].finished.len() + 1;
        let column = column + 1;
        let name = &self.state.schema.variables[var].name;
        let given = self.shown_entry(var, given);
        if row == column {
            return format!("{given} on the diagonal of {name}, in column {column}");
        }
        let rule = if symmetry.is_opposite { "antisymmetric" } else { "symmetric" };
        format!("{given} in row {row}, column {column} of the {rule} {name}, to match row {column}, column {row}")
    }

    #[cold]
    fn wrong_entry(&self, var: VarId, symmetry: &Symmetry, column: usize, given: i128, found: i128) -> Scanned<()> {
        let span = &self.state.schema.variables[var].span;
        self.broken(span, self.expected_entry(var, symmetry, column, given), self.shown_entry(var, found))
    }
}
