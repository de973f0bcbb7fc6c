//! The functions that an expression may call.

use super::Analyser;
use super::expressions::Typed;
use super::state::Holding;
use crate::language::error::{Parsed, Span, mistake};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Fold, Kind, VarId};
use crate::language::syntax::{Expression, ExpressionKind, Function, Name};

impl<'a> Analyser<'a> {
    pub(super) fn call(&mut self, function: Function, arguments: &'a [Expression], span: &Span) -> Parsed<Typed> {
        let (expr, scale) = match (function, arguments) {
            (Function::Sum, [term]) => self.total(Fold::Sum, term, None)?,
            (Function::Min, [term]) => self.total(Fold::Min, term, None)?,
            (Function::Max, [term]) => self.total(Fold::Max, term, None)?,
            (Function::Gcd, [term]) => self.total(Fold::Gcd, term, None)?,
            (Function::Min, _) => self.over_arguments(Op::Min, arguments)?,
            (Function::Max, _) => self.over_arguments(Op::Max, arguments)?,
            (Function::Gcd, _) => {
                self.needs_seeking = true;
                self.over_arguments(Op::Gcd, arguments)?
            }
            (Function::Abs, [inner]) => {
                let inner = self.typed(inner)?.expecting(false)?;
                let constant = if let Expr::Const(value) = inner.expr { value.checked_abs() } else { None };
                (constant.map_or_else(|| Expr::Abs(Box::new(inner.expr)), Expr::Const), inner.scale)
            }
            (Function::Prime, [inner]) => {
                self.needs_seeking = true;
                (Expr::IsPrime(Box::new(self.typed(inner)?.whole()?)), 0)
            }
            (Function::Prev, [name] | [name, _]) => self.previous(self.as_name(name)?, arguments.get(1))?,
            (Function::Len, [name]) => (self.length(self.as_name(name)?)?, 0),
            (Function::Count, [term] | [term, _]) => (self.count(term, arguments.get(1))?, 0),
            _ => {
                let message = format!("`{}` takes fewer arguments", <&str>::from(function));
                return mistake(span.clone(), message, "only `min`, `max` and `gcd` take any number");
            }
        };
        Ok(Typed { expr, scale, is_truth: function == Function::Prime, span: span.clone() })
    }

    fn as_name(&self, argument: &'a Expression) -> Parsed<&'a Name> {
        match &argument.node {
            ExpressionKind::Name(name) => Ok(name),
            _ => self.unexpected(&argument.span, "a name", "write it as in `len(S)` or `prev(X)`"),
        }
    }

    fn over_arguments(&mut self, op: Op, arguments: &'a [Expression]) -> Parsed<(Expr, u32)> {
        let first = self.typed(&arguments[0])?;
        let all = arguments[1..].iter().try_fold(first, |so_far, next| self.applied(op, so_far, next))?;
        Ok((all.expr, all.scale))
    }

    fn length(&mut self, name: &Name) -> Parsed<Expr> {
        if let Some(slot) = self.state_slot(name)?.filter(|&slot| self.holdings[slot] != Holding::Number) {
            return Ok(Expr::Size(slot));
        }
        let var = self.list(name)?;
        Ok(if self.variables[var].kind == Kind::Word { Expr::Var(var) } else { Expr::Len(var) })
    }

    /// Analyses `count(S, "#")` of a word, and `count(A, 0)` or `count(A > 0)` of values that repeat.
    fn count(&mut self, term: &'a Expression, counted: Option<&'a Expression>) -> Parsed<Expr> {
        let named = self.as_name(term).ok().and_then(|name| self.look_up(name));
        if let (Some(list), Some(counted)) = (named, counted)
            && self.is_counted_afterwards(list, counted)
        {
            return self.occurrences(list, counted);
        }
        let Some(word) = named.filter(|&var| self.variables[var].kind == Kind::Word) else {
            return Ok(self.total(Fold::Count, term, counted)?.0);
        };
        match counted.unwrap_or(term) {
            Expression { node: ExpressionKind::Text(text), span } => {
                Ok(Expr::Count(word, super::values::alphabet(text, span)?))
            }
            other => self.unexpected(&other.span, "characters in quotes", "write it as in `count(S, \"#\")`"),
        }
    }

    /// Says whether a value must be looked up in the finished list. One that is known before an array is a total.
    fn is_counted_afterwards(&self, list: VarId, counted: &Expression) -> bool {
        let names = counted.names();
        match self.variables[list].kind {
            Kind::Word => !names.is_empty(),
            Kind::Array if self.element == Some(list) => false,
            Kind::Array => names.iter().any(|name| self.find(Some(list), name).is_none()),
            Kind::Number | Kind::Index | Kind::State(_) => false,
        }
    }

    fn occurrences(&mut self, list: VarId, counted: &'a Expression) -> Parsed<Expr> {
        let value = self.typed(counted)?.expecting(false)?;
        let scale = self.variables[list].scale;
        if value.scale > scale {
            return mistake(value.span, "this has more decimal places than the values that are counted", "round it");
        }
        self.variables[list].is_searched = true;
        Ok(Expr::Occurrences(list, Box::new(value.rounded_down(scale))))
    }
}
