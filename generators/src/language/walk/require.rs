//! Checks a condition, and names the values that break it.

use super::{Source, State, Walk};
use crate::language::expr::Expr;
use crate::language::numeral;
use crate::language::schema::{Condition, Kind, Slot};
use crate::scanner::Scanned;

impl<S: Source> Walk<'_, S> {
    pub(super) fn require(&mut self, condition: &Condition) -> Scanned<()> {
        if self.eval(&condition.holds, &condition.span)? == 1 {
            return Ok(());
        }
        self.source.note_breach(&self.state, condition);
        self.broke_state_rule = condition.holds.has_state();
        let rule = &self.state.schema.source[condition.span.clone()];
        self.broken(
            &condition.span,
            format_args!("`{rule}`"),
            self.shown_values(std::slice::from_ref(&condition.holds)),
        )
    }

    pub(super) fn shown_values(&self, expressions: &[Expr]) -> String {
        let State { schema, values, .. } = &self.state;
        let shown = |part: &Expr| match part {
            Expr::Total(total) => Some(format!("a total of {}", values.totals[*total])),
            Expr::Var(var) => {
                let variable = &schema.variables[*var];
                let name =
                    if variable.kind == Kind::Word { format!("len({})", variable.name) } else { variable.name.clone() };
                Some(format!("{name} = {}", variable.shown(values.latest[*var])))
            }
            Expr::Running(slot) => {
                let Slot { name, scale } = &schema.slots[*slot];
                (!name.is_empty()).then(|| format!("{name} = {}", numeral::shown(values.running[*slot], *scale)))
            }
            Expr::Size(slot) => {
                Some(format!("len({}) = {}", schema.slots[*slot].name, values.collections[*slot].len()))
            }
            _ => None,
        };
        let found = crate::sort::distinct(expressions.iter().flat_map(Expr::parts).filter_map(shown));
        if found.is_empty() { "that it does not hold".into() } else { found.join(", ") }
    }
}
