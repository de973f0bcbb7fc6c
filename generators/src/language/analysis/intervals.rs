//! `disjoint L..R`, after rows that each give an interval.

use super::Analyser;
use crate::language::error::{Parsed, Span, mistake};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Extent, Intervals, Kind, Number, Rows, VarId};
use crate::language::syntax::Range;

const HINT: &str = "write `disjoint L..R`, or `disjoint L..R-1` if intervals may touch";

impl<'a> Analyser<'a> {
    pub(super) fn intervals(&mut self, rows: &Rows, range: &'a Range, span: Span) -> Parsed<Intervals> {
        let (start, end) = (self.quantity(&range.low)?, self.quantity(&range.high)?);
        let scale = start.scale.max(end.scale);
        let (start, end) = (start.rounded_down(scale), end.rounded_down(scale));
        let mut columns: Vec<VarId> = Vec::new();
        for var in [start.variables(), end.variables()].concat() {
            if var >= rows.first_var && !columns.contains(&var) {
                columns.push(var);
            }
        }
        let is_column = |&var: &VarId| self.variables[var].kind == Kind::Number && rows.column(var).is_some();
        if !(1..=2).contains(&columns.len()) || !columns.iter().all(is_column) || start.has_state() || end.has_state() {
            return mistake(span, "an interval is made of one or two numbers of its row", HINT);
        }
        // In `R: 1..M, L: 1..R` it is R that can be placed freely.
        if let [first, second] = columns[..]
            && rows.column(first).is_some_and(|column| column.high.mentions(second) && !end.mentions(first))
        {
            columns.reverse();
        }
        let intervals = Intervals { start, end, anchor: columns[0], stretch: columns.get(1).copied() };
        if let Some(has_room) = self.room_for(&intervals, rows) {
            self.add_hint(has_room, true);
        }
        Ok(intervals)
    }

    /// Gives the condition that the shortest intervals fit side by side, where the ranges tell.
    fn room_for(&self, intervals: &Intervals, rows: &Rows) -> Option<Expr> {
        let (Extent::Exactly(count), Some(anchor)) = (&rows.extent, rows.column(intervals.anchor)) else { return None };
        let stretch = intervals.stretch.and_then(|var| rows.column(var));
        let at = Expr::Var(anchor.var);
        let shortest = |end: &Expr, place: &Expr| match stretch {
            Some(stretch) => end.with(&Expr::Var(stretch.var), &self.least_stretch(anchor, stretch)).with(&at, place),
            None => end.with(&at, place),
        };
        let (first, first_end) = (shortest(&intervals.start, &anchor.low), shortest(&intervals.end, &anchor.low));
        let last = match stretch {
            Some(stretch) if !intervals.end.mentions(anchor.var) => {
                intervals.end.with(&Expr::Var(stretch.var), &stretch.high).with(&at, &anchor.high)
            }
            _ => shortest(&intervals.end, &anchor.high),
        };
        let length = |end: Expr| Op::Add.of(Op::Sub.of(end, first.clone()), Expr::Const(1));
        let has_room = Op::AtMost.of(Op::Mul.of(count.clone(), length(first_end)), length(last));
        has_room.is_known_before(rows.first_var).then_some(has_room)
    }

    /// Gives the low end of the stretch's range, or what `require L < R` leaves of it.
    fn least_stretch(&self, anchor: &Number, stretch: &Number) -> Expr {
        let (place, own) = (Expr::Var(anchor.var), Expr::Var(stretch.var));
        let is_required = |op: Op| {
            let condition = op.of(place.clone(), own.clone());
            self.variables[stretch.var].hints.iter().any(|hint| hint.holds == condition)
        };
        if is_required(Op::Less) {
            Op::Add.of(place, Expr::Const(1))
        } else if is_required(Op::AtMost) {
            place
        } else {
            stretch.low.clone()
        }
    }
}
