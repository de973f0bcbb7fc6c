//! `sum`, `min`, `max`, `gcd` and `count` over a block. Their argument names values that are no longer visible, so it
//! is analysed as if it stood at the definition of each.

use super::{Analyser, expressions::Typed};
use crate::language::error::{Parsed, mistake};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Fold, Kind, Total, TotalTerm, VarId};
use crate::language::syntax::Expression;

impl<'a> Analyser<'a> {
    /// Lists the variables that an expression names, and at whose definition all its names are known.
    pub(super) fn last_named(&self, written: &Expression, from: VarId) -> Vec<VarId> {
        let names = crate::sort::distinct(written.names());
        let visible: Vec<VarId> = self.chain(self.visible).collect();
        let sees_all = |&var: &VarId| {
            let variable = &self.variables[var];
            (var >= from || visible.contains(&var))
                && !matches!(variable.kind, Kind::Index | Kind::State(_))
                && names.contains(&variable.name.as_str())
                && names.iter().all(|name| self.find(Some(var), name).is_some())
        };
        (0..self.variables.len()).filter(sees_all).collect()
    }

    /// Analyses something as if it stood just after one value of `var`.
    pub(super) fn beside<T>(&mut self, var: VarId, analyse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outside = (self.visible.replace(var), self.element.replace(var));
        let analysed = analyse(self);
        (self.visible, self.element) = outside;
        analysed
    }

    fn term(&mut self, fold: Fold, term: &'a Expression, counted: Option<&'a Expression>) -> Parsed<Typed> {
        let term = self.typed(term)?;
        match (fold, counted) {
            (_, Some(counted)) => self.applied(Op::Equal, term, counted),
            (Fold::Count, None) => term.expecting(true),
            (Fold::Gcd, None) => term.clone().whole().map(|_| term),
            (Fold::Sum | Fold::Min | Fold::Max, None) => Ok(term),
        }
    }

    /// `counted` is the second argument of `count(A, 0)`.
    pub(super) fn total(
        &mut self,
        fold: Fold,
        term: &'a Expression,
        counted: Option<&'a Expression>,
    ) -> Parsed<(Expr, u32)> {
        let triggers = self.last_named(term, self.blocks.last().map_or(0, |block| block.first_var));
        if triggers.is_empty() || self.in_total {
            let span = self.typed(term)?.span;
            return mistake(span, "there is nothing to total here", "name a value that repeats, as in `sum(N)`");
        }
        let total = self.totals.len();
        let holder = self.blocks.iter().rposition(|block| block.first_var <= triggers[0]).unwrap_or(0);
        self.blocks[holder].totals.push(total);
        self.totals.push(Total { fold, depth: self.blocks[holder].depth, at_most: None, at_least: None });
        self.in_total = true;
        let terms: Parsed<Vec<Typed>> =
            triggers.iter().map(|&var| self.beside(var, |analyser| analyser.term(fold, term, counted))).collect();
        self.in_total = false;
        let terms = terms?;
        let scale = terms.iter().map(|term| term.scale).max().unwrap_or(0);
        for (trigger, term) in triggers.into_iter().zip(terms) {
            let value = term.rounded_down(scale);
            for var in crate::sort::distinct(value.variables()) {
                self.variables[var].terms.push(TotalTerm { total, value: value.clone(), completes: var == trigger });
            }
        }
        Ok((Expr::Total(total), scale))
    }
}
