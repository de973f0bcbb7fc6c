//! Gives a drawer the values of a tape in the place of new ones.

use super::breach::Breach;
use super::moves::{TapeColumn, TapeValue};
use crate::language::schema::{Condition, Extent, Number, Rows, VarId, Word};
use crate::language::seek;
use crate::language::walk::State;

pub struct Replay {
    tape: Vec<i128>,
    next: usize,
    /// Each variable has a column here, if columns are wanted.
    columns: Option<Vec<TapeColumn>>,
    /// If set, the present item takes no values.
    pub(super) is_checking: bool,
    rows: usize,
    breach: Option<Breach>,
}

impl Replay {
    pub(super) fn new(tape: Vec<i128>, finds_columns: bool) -> Replay {
        Replay { tape, next: 0, columns: finds_columns.then(Vec::new), is_checking: false, rows: 0, breach: None }
    }

    /// Gives the tape as it was played, the columns up to the broken rule, and that rule.
    pub(super) fn finish(self, broken_at: Option<usize>) -> (Vec<i128>, Vec<TapeColumn>, Option<Breach>) {
        let mut columns = self.columns.unwrap_or_default();
        columns.retain(|column| !column.cells.is_empty());
        let breach = broken_at
            .map(|at| self.breach.filter(|known| known.place.0 == at).unwrap_or_else(|| Breach::at(at, self.rows)));
        (self.tape, columns, breach)
    }

    /// Takes the next value, moved into a range.
    pub fn take(&mut self, low: i128, high: i128) -> i128 {
        self.next += 1;
        let Some(cell) = self.tape.get_mut(self.next - 1) else { return low };
        *cell = (*cell).clamp(low, high);
        *cell
    }

    fn column(&mut self, var: VarId) -> Option<&mut TapeColumn> {
        let columns = self.columns.as_mut()?;
        columns.extend((columns.len()..=var).map(TapeColumn::new));
        Some(&mut columns[var])
    }

    pub fn number(&mut self, state: &mut State, number: &Number, low: i128, high: i128) -> i128 {
        let variable = &state.schema.variables[number.var];
        let place = self.next;
        let mut value = self.take(low, high);
        if let Some(demand) = &variable.demand {
            value = seek::mended(&mut state.values, number.var, demand, value, (low, high));
        }
        let Some(cell) = self.tape.get_mut(place) else { return value };
        *cell = value;
        // Another count would shift all that follows it.
        if !variable.is_count
            && let Some(column) = self.column(number.var)
        {
            if column.cells.is_empty() {
                column.letters = variable.spellings.iter().map(|&(code, _)| code).collect();
            }
            column.cells.push(TapeValue { place, low, high });
        }
        value
    }

    pub fn word(&mut self, state: &mut State, word: &Word, low: usize, high: usize) {
        let length = self.length(&word.length, low, high);
        let start = self.next.min(self.tape.len());
        let places = start..(start + length).min(self.tape.len());
        self.next += length;
        let characters = &mut self.tape[places.clone()];
        characters.iter_mut().zip(&state.given_characters).for_each(|(character, &given)| *character = given.into());
        let list = &mut state.values.lists[word.var];
        list.extend_from_slice(characters);
        // Only a tape whose counts have shifted has anything else here.
        let strays = list.iter_mut().skip(state.given_characters.len()).filter(|c| !(0..=u8::MAX.into()).contains(*c));
        strays.for_each(|character| *character = word.alphabet[0].into());
        list.resize(length, word.alphabet[0].into());
        if let Some(column) = self.column(word.var) {
            column.letters = word.alphabet.iter().map(|&letter| letter.into()).collect();
            column.cells.extend(places.map(|place| TapeValue { place, low: 0, high: u8::MAX.into() }));
        }
    }

    pub fn branches(&mut self, count: usize) -> (usize, usize) {
        if self.is_checking { (0, count) } else { (self.take(0, count as i128 - 1) as usize, 1) }
    }

    pub fn begin_rows(&mut self, rows: &Rows, low: usize, high: usize) -> usize {
        if let Some(column) = rows.sorted.first().and_then(|&var| self.column(var)) {
            column.descends = Some(rows.descending);
        }
        if let [var] = rows.distinct[..]
            && let Some(column) = self.column(var)
        {
            column.is_distinct = true;
        }
        self.length(&rows.extent, low, high)
    }

    pub fn begin_row(&mut self) {
        self.rows += 1;
    }

    pub fn note_breach(&mut self, state: &State, condition: &Condition) {
        self.breach = Some(Breach::of(state.schema, condition, &state.values, self.rows));
    }

    fn length(&mut self, extent: &Extent, low: usize, high: usize) -> usize {
        if let Extent::Between(..) = extent { self.take(low as i128, high as i128) as usize } else { low }
    }
}
