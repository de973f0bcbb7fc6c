//! The walk through everything that repeats.

use super::{MAX_FIXED_BYTES, Source, Walk};
use crate::language::across::{RowHistory, check_across, names};
use crate::language::expr::Values;
use crate::language::schema::{Extent, Rows};
use crate::scanner::Scanned;

impl<'d, S: Source> Walk<'d, S> {
    pub(super) fn rows(&mut self, rows: &'d Rows) -> Scanned<()> {
        let (low, high) = self.extent(&rows.extent, &rows.span)?;
        if low.saturating_mul(rows.least_fixed_bytes) > MAX_FIXED_BYTES {
            return self.too_much_fixed(&rows.span);
        }
        let outer_span = std::mem::replace(&mut self.rows_span, &rows.span);
        let first_index = rows.index.as_ref().map_or(Ok(1), |(_, first)| self.eval(first, &rows.span))?;
        let vertices = self.vertices(rows)?;
        if let Some(array) = rows.array {
            self.state.values.lists[array].clear();
            self.state.values.sorted_lists[array] = None;
            self.state.values.first_index[array] = first_index;
        }
        if let Some(matrix) = rows.matrix {
            self.matrices[matrix].finished.clear();
        }
        self.carry(rows, true)?;
        let count = self.source.begin_rows(&mut self.state, rows, low, high)?;
        let count_cell = matches!(rows.extent, Extent::Between(..)).then_some(self.state.tape.len());
        self.state.tape.extend(count_cell.map(|_| 0));
        let mut history = RowHistory::default();
        let mut row = 0;
        let tries = self.source.row_tries();
        while count.map_or_else(|| row < low || row < high && self.source.has_row(rows), |count| row < count) {
            if let Some((index, _)) = rows.index {
                self.state.values.latest[index] = first_index.saturating_add(row as i128);
            }
            self.source.begin_row(&self.state, row);
            let is_optional = count.is_none() && row >= low;
            let mut outcome = self.try_row(rows, &mut history, is_optional || tries > 1);
            for _ in 1..tries {
                if outcome.is_ok() || self.fuel == 0 || self.is_overlong() {
                    break;
                }
                outcome = self.try_row(rows, &mut history, true);
            }
            if is_optional && outcome.is_err() {
                self.last_row = outcome.err();
                break;
            }
            outcome?;
            if let Some(matrix) = rows.matrix {
                self.check_square(matrix, low, &rows.span)?;
                self.finish_matrix_row(matrix);
            }
            self.carry(rows, false)?;
            row += 1;
        }
        if let Some(cell) = count_cell {
            self.state.tape[cell] = row as i128;
        }
        self.rows_span = outer_span;
        self.source.counted_rows(rows, row);
        self.source.end_rows(&self.state);
        if let Some(array) = rows.array {
            self.finish_list(array, &rows.span)?;
        }
        history.is_figure_sound = self.source.vouches_for(rows, &history.pairs);
        check_across(rows, &history, vertices, self.source.position(&rows.span), &self.state)
    }

    #[inline]
    fn try_row(&mut self, rows: &'d Rows, history: &mut RowHistory, undoes: bool) -> Scanned<()> {
        if undoes { self.attempt(|walk| walk.row(rows, history)) } else { self.row(rows, history) }
    }

    fn vertices(&self, rows: &Rows) -> Scanned<usize> {
        let Some(graph) = &rows.graph else { return Ok(0) };
        match self.eval(&graph.vertices, &rows.span)? {
            count @ 0..=0x7fff_ffff => Ok(count as usize),
            count => self.broken(&rows.span, "from 0 to 2^31 - 1 vertices", count),
        }
    }

    #[inline]
    fn row(&mut self, rows: &'d Rows, history: &mut RowHistory) -> Scanned<()> {
        self.spend(1, &rows.span)?;
        self.block(&rows.body)?;
        if !rows.sorted.is_empty() {
            history.current.clear();
            self.state.key(&rows.sorted, &mut history.current);
            let backwards =
                if rows.descending { history.current > history.previous } else { history.current < history.previous };
            if backwards && !history.previous.is_empty() {
                let names = names(self.state.schema, &rows.sorted);
                return self.broken(&rows.span, format_args!("{names} in sorted order"), "a value out of order");
            }
        }
        let pair = match &rows.figure {
            Some(figure) => Some(figure.pair(&self.state.values).map_or_else(|| self.no_value(&rows.span), Ok)?),
            None => None,
        };
        self.source.end_row(&self.state, rows)?;
        history.pairs.extend(pair);
        std::mem::swap(&mut history.previous, &mut history.current);
        let Values { latest, lists, .. } = &mut self.state.values;
        if let Some(array) = rows.array {
            lists[array].push(latest[array]);
        }
        if let Some(graph) = &rows.graph {
            history.edges.push(graph.ends.map(|end| (latest[end] - graph.first_label) as u32).into());
        } else if !rows.distinct.is_empty() {
            if rows.array.is_none() {
                self.state.key(&rows.distinct, &mut history.keys);
                history.key_ends.push(history.keys.len());
            }
        } else if pair.is_none() {
            return Ok(());
        }
        history.positions.push(self.source.position(&rows.span));
        Ok(())
    }
}
