//! `sum`, `min`, `max`, `gcd` and `count` over a block. Their argument names values that are no longer visible, so it
//! is parsed as if it stood at the definition of each.

use super::{Parser, expressions::Typed, lexer};
use crate::language::ast::{Fold, Kind, Span, Total, TotalTerm, VarId};
use crate::language::error::{Parsed, mistake};
use crate::language::expr::{Expr, Op};

impl Parser<'_> {
    /// The tokens of the argument that starts here, and whether another follows.
    pub(super) fn first_argument(&self) -> (Span, bool) {
        let end = self.end_of(self.at, &[","]);
        (self.at..end, self.tokens[end].text == ",")
    }

    /// The first token from `start` on that is one of `stops` outside parentheses, or ends the expression.
    pub(super) fn end_of(&self, start: usize, stops: &[&str]) -> usize {
        let mut depth = 0;
        let ends = |token: &lexer::Token| {
            depth += i32::from(matches!(token.text, "(" | "{")) - i32::from(matches!(token.text, ")" | "}"));
            depth < 0
                || depth == 0 && stops.contains(&token.text)
                || matches!(token.kind, lexer::Kind::Break | lexer::Kind::End)
        };
        start + self.tokens[start..].iter().position(ends).unwrap_or(0)
    }

    /// The variables that the tokens name, and at whose definition all the names are known.
    pub(super) fn last_named(&self, tokens: Span, from: VarId) -> Vec<VarId> {
        let is_variable = |&at: &usize| {
            let token = &self.tokens[at];
            token.kind == lexer::Kind::Name && !super::KEYWORDS.contains(&token.text) && self.tokens[at + 1].text != "("
        };
        let names: std::collections::BTreeSet<&str> =
            tokens.filter(is_variable).map(|at| self.tokens[at].text).collect();
        let visible: Vec<VarId> = self.chain(self.visible).collect();
        let sees_all = |&var: &VarId| {
            let variable = &self.variables[var];
            (var >= from || visible.contains(&var))
                && !matches!(variable.kind, Kind::Index | Kind::State(_))
                && names.contains(variable.name.as_str())
                && names.iter().all(|name| self.find(Some(var), name).is_some())
        };
        (0..self.variables.len()).filter(sees_all).collect()
    }

    /// Parses from a token as if just after one value of `var`.
    pub(super) fn beside<T>(
        &mut self,
        var: VarId,
        token: usize,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outside = (self.visible, self.element);
        (self.visible, self.element, self.at) = (Some(var), Some(var), token);
        let parsed = parse(self);
        (self.visible, self.element) = outside;
        parsed
    }

    fn term(&mut self, fold: Fold) -> Parsed<Typed> {
        let term = self.disjunction()?;
        match fold {
            Fold::Count if self.accept(",") => {
                let counted = self.disjunction()?;
                self.combine(Op::Equal, term, counted)
            }
            Fold::Count => term.expecting(true),
            Fold::Gcd => term.clone().whole().map(|_| term),
            Fold::Sum | Fold::Min | Fold::Max => Ok(term),
        }
    }

    pub(super) fn total(&mut self, fold: Fold) -> Parsed<(Expr, u32)> {
        let (argument, _) = self.first_argument();
        let triggers = self.last_named(argument.clone(), self.blocks.last().map_or(0, |block| block.first_var));
        if triggers.is_empty() || self.in_total {
            let span = self.disjunction()?.span;
            return mistake(span, "there is nothing to total here", "name a value that repeats, as in `sum(N)`");
        }
        let total = self.totals.len();
        let holder = self.blocks.iter().rposition(|block| block.first_var <= triggers[0]).unwrap_or(0);
        self.blocks[holder].totals.push(total);
        self.totals.push(Total { fold, depth: self.blocks[holder].depth, at_most: None, at_least: None });
        self.in_total = true;
        let parsed: Parsed<Vec<Typed>> =
            triggers.iter().map(|&var| self.beside(var, argument.start, |parser| parser.term(fold))).collect();
        self.in_total = false;
        let parsed = parsed?;
        let scale = parsed.iter().map(|term| term.scale).max().unwrap_or(0);
        for (trigger, term) in triggers.into_iter().zip(parsed) {
            let value = term.rounded_down(scale);
            let needed: std::collections::BTreeSet<VarId> = value.variables().into_iter().collect();
            for var in needed {
                self.variables[var].terms.push(TotalTerm { total, value: value.clone(), completes: var == trigger });
            }
        }
        Ok((Expr::Total(total), scale))
    }
}
