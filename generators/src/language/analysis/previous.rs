//! `prev(X)`: a value of the previous row. It may name a value that comes later in the row, so it is looked up only
//! when the rows are complete.

use super::Analyser;
use super::state::Holding;
use crate::language::error::{Parsed, Span, mistake};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Carry, Kind, Rows, Slot, VarId};
use crate::language::syntax::{Expression, Name};

const HINT: &str = "`prev` names a number that each row has once; keep any other in a `let`";

/// Rows that are still open note here what they must carry from each row to the next.
pub struct Recalls<'a> {
    pub first_var: VarId,
    wanted: Vec<Recall<'a>>,
    /// This slot is 1 in the first row.
    first_row: Option<usize>,
}

struct Recall<'a> {
    name: &'a Name,
    slot: usize,
    first: Option<Expr>,
}

impl Recalls<'_> {
    pub fn of_rows_from(first_var: VarId) -> Self {
        Recalls { first_var, wanted: Vec::new(), first_row: None }
    }
}

impl<'a> Analyser<'a> {
    /// Gives a slot to `prev(X)` or `prev(X, 0)`.
    pub(super) fn previous(&mut self, name: &'a Name, in_first_row: Option<&'a Expression>) -> Parsed<(Expr, u32)> {
        let known = self.find(self.visible, &name.node);
        let Some(depth) = self.recalls.iter().rposition(|rows| known.is_none_or(|var| rows.first_var <= var)) else {
            return mistake(name.span.clone(), format_args!("`{}` has no previous row here", name.node), HINT);
        };
        let scale = known.map_or(0, |var| self.variables[var].scale);
        let mut first = None;
        if let Some(written) = in_first_row {
            let value = self.typed(written)?.expecting(false)?;
            if !value.expr.is_known_before(self.recalls[depth].first_var) {
                return mistake(
                    value.span,
                    "this is not known before the first row",
                    "use a value from before the rows",
                );
            }
            first = Some(value.rounded_down(scale));
        }
        let is_the_same = |recall: &&Recall| recall.name.node == name.node && recall.first == first;
        let earlier = self.recalls[depth].wanted.iter().find(is_the_same).map(|recall| recall.slot);
        if let Some(slot) = earlier.filter(|&slot| self.slots[slot].scale == scale) {
            return Ok((Expr::Running(slot), scale));
        }
        let holding = match first {
            Some(_) => Holding::Number,
            None => Holding::Previous { first_row: self.first_row_slot(depth, &name.span)? },
        };
        let slot = self.new_slot(Slot { name: format!("prev({})", name.node), scale }, holding, name.span.clone())?;
        self.recalls[depth].wanted.push(Recall { name, slot, first });
        Ok((Expr::Running(slot), scale))
    }

    fn first_row_slot(&mut self, depth: usize, span: &Span) -> Parsed<usize> {
        let slot = match self.recalls[depth].first_row {
            Some(slot) => slot,
            None => self.new_slot(Slot::default(), Holding::Number, span.clone())?,
        };
        self.recalls[depth].first_row = Some(slot);
        Ok(slot)
    }

    /// Lists the slots that tell when a `prev` in the expression has no value.
    fn first_rows_in(&self, expr: &Expr) -> Vec<usize> {
        let first_row = |part: &Expr| match self.holdings[part.slot()?] {
            Holding::Previous { first_row } => Some(first_row),
            _ => None,
        };
        crate::sort::distinct(expr.parts().into_iter().filter_map(first_row))
    }

    /// Waives, in the first row, the parts of a condition that look at the previous row.
    pub(super) fn waived_in_first_row(&self, condition: Expr) -> Expr {
        if self.first_rows_in(&condition).is_empty() {
            return condition;
        }
        let waived = |part: &Expr| {
            self.first_rows_in(part).into_iter().fold(part.clone(), |part, slot| Op::Or.of(Expr::Running(slot), part))
        };
        condition.conjuncts().into_iter().map(waived).reduce(|a, b| Op::And.of(a, b)).unwrap_or(condition)
    }

    pub(super) fn refuse_missing_first_row(&self, values: &[Expr], span: Span) -> Parsed<()> {
        if values.iter().all(|value| self.first_rows_in(value).is_empty()) {
            return Ok(());
        }
        mistake(span, "`prev` has no value in the first row", "give it one, as in `prev(X, 0)`")
    }

    /// Ends the innermost rows' recalls.
    pub(super) fn carries(&mut self, rows: &Rows) -> Parsed<Vec<Carry>> {
        let Some(Recalls { wanted, first_row, .. }) = self.recalls.pop() else { return Ok(Vec::new()) };
        let mut carries =
            Vec::from_iter(first_row.map(|slot| Carry { slot, first: Expr::Const(1), next: Expr::Const(0) }));
        for Recall { name, slot, first } in wanted {
            let Some(var) = rows.columns().map(|column| column.var).find(|&var| self.variables[var].name == name.node)
            else {
                return mistake(name.span.clone(), format_args!("`{}` is not a number of these rows", name.node), HINT);
            };
            if self.variables[var].scale != self.slots[slot].scale {
                let place = if self.variables[var].kind == Kind::Array { "`where`" } else { "`where` or `require`" };
                return mistake(
                    name.span.clone(),
                    "`prev` of a decimal comes after its range",
                    format!("put it in a {place}"),
                );
            }
            carries.push(Carry { slot, first: first.unwrap_or(Expr::Const(0)), next: Expr::Var(var) });
        }
        Ok(carries)
    }
}
