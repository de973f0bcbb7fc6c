//! What reading, drawing and writing each supply to the walk.

use super::{State, Walk};
use crate::language::schema::{Block, Condition, Number, Rows, Span, Word};
use crate::scanner::Scanned;

/// A source gives a walk its values, and hears about its steps.
pub trait Source: Sized {
    /// A mark holds what it takes to go back and try another branch or row.
    type Mark: Copy;

    fn mark(&self) -> Self::Mark;
    fn rewind(&mut self, mark: Self::Mark);
    /// Says where a rule that stands at `span` is reported.
    fn position(&self, span: &Span) -> usize;
    fn number(&mut self, state: &mut State, number: &Number, low: i128, high: i128) -> Scanned<i128>;
    /// Takes a number that the rules leave no choice about.
    fn given_number(&mut self, state: &mut State, number: &Number, value: i128) -> Scanned<i128> {
        self.number(state, number, value, value)
    }
    /// Fills the word's list with its characters.
    fn word(&mut self, state: &mut State, word: &Word, low: usize, high: usize) -> Scanned<()>;
    /// Gives the branch to try first, and how many to try from there on.
    fn branches(&mut self, state: &State, count: usize) -> (usize, usize);
    /// Says how many rows there are, or gives `None` to have `has_row` asked before each.
    fn begin_rows(&mut self, state: &mut State, rows: &Rows, low: usize, high: usize) -> Scanned<Option<usize>>;

    /// A source may go through a block several times, until it keeps its rules.
    #[inline]
    fn block<'d>(walk: &mut Walk<'d, Self>, block: &'d Block) -> Scanned<()> {
        walk.items(block)
    }
    /// Says how often a row that breaks a rule is tried.
    fn row_tries(&self) -> usize {
        1
    }
    fn note_breach(&mut self, _state: &State, _condition: &Condition) {}
    fn has_row(&mut self, _rows: &Rows) -> bool {
        false
    }
    fn begin_row(&mut self, _state: &State, _row: usize) {}
    fn end_row(&mut self, _state: &State, _rows: &Rows) -> Scanned<()> {
        Ok(())
    }
    fn counted_rows(&mut self, _rows: &Rows, _count: usize) {}
    fn end_rows(&mut self, _state: &State) {}
    /// Says whether these rows are a figure that the source built itself, so that writing can do the costly check.
    fn vouches_for(&self, _rows: &Rows, _pairs: &[[i128; 2]]) -> bool {
        false
    }
    fn literal(&mut self, _text: &[u8]) -> Scanned<()> {
        Ok(())
    }
    fn line_end(&mut self) -> Scanned<()> {
        Ok(())
    }
    fn glue(&mut self, _begins: bool) -> Scanned<()> {
        Ok(())
    }
    fn end_branch(&mut self, _state: &State) {}
}
