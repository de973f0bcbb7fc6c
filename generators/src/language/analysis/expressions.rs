//! Gives expressions their types and decimal places, and resolves their names.

use super::Analyser;
use super::state::Holding;
use crate::language::error::{Parsed, Span, mistake};
use crate::language::expr::{Expr, Op, Values};
use crate::language::schema::{Kind, VarId, Variable};
use crate::language::syntax::{Expression, ExpressionKind, Name, Operator, Precedence};

/// Bounds the depth of an expression, and so the recursion that evaluates it.
const MAX_OPERATORS: usize = 200;
/// A result has at most so many decimal places, which is enough for a product of two values.
const MOST_SCALE: u32 = 36;

#[derive(Clone)]
pub struct Typed {
    pub expr: Expr,
    pub scale: u32,
    pub is_truth: bool,
    pub span: Span,
}

fn ten_to(power: u32) -> Expr {
    Op::Pow.of(Expr::Const(10), Expr::Const(power.into()))
}

/// `>` and `>=` become `<` and `<=`, so their operands must be swapped.
pub fn op_of(operator: Operator) -> Op {
    match operator {
        Operator::Or => Op::Or,
        Operator::And => Op::And,
        Operator::Less | Operator::Greater => Op::Less,
        Operator::AtMost | Operator::AtLeast => Op::AtMost,
        Operator::Equal => Op::Equal,
        Operator::Unequal => Op::Differs,
        Operator::Plus => Op::Add,
        Operator::Minus => Op::Sub,
        Operator::Times => Op::Mul,
        Operator::Divided => Op::Div,
        Operator::Remainder => Op::Rem,
    }
}

impl Typed {
    pub fn is_decimal_constant(&self) -> bool {
        self.scale > 0 && matches!(self.expr, Expr::Const(_))
    }

    pub fn rounded_down(self, scale: u32) -> Expr {
        match self.scale.cmp(&scale) {
            std::cmp::Ordering::Equal => self.expr,
            std::cmp::Ordering::Less => Op::Mul.of(self.expr, ten_to(scale - self.scale)),
            std::cmp::Ordering::Greater => Op::Div.of(self.expr, ten_to(self.scale - scale)),
        }
    }

    pub fn rounded_up(self, scale: u32) -> Expr {
        if self.scale <= scale {
            return self.rounded_down(scale);
        }
        Typed { expr: self.expr.negated(), ..self }.rounded_down(scale).negated()
    }

    pub fn expecting(self, truth: bool) -> Parsed<Typed> {
        match (self.is_truth, truth) {
            (true, false) => {
                mistake(self.span, "expected a number, found a condition", "conditions go after `require`")
            }
            (false, true) => mistake(self.span, "expected a condition, found a number", "compare it, as in `N <= 100`"),
            _ => Ok(self),
        }
    }

    pub fn whole(self) -> Parsed<Expr> {
        match self.expecting(false)? {
            Typed { scale: 0, expr, .. } => Ok(expr),
            Typed { span, .. } => mistake(span, "expected an integer, found a decimal", "only integers can stand here"),
        }
    }
}

impl<'a> Analyser<'a> {
    pub(super) fn condition(&mut self, written: &'a Expression) -> Parsed<Expr> {
        self.operators = 0;
        let condition = self.typed(written)?.expecting(true)?.expr;
        Ok(self.waived_in_first_row(condition))
    }

    pub(super) fn quantity(&mut self, written: &'a Expression) -> Parsed<Typed> {
        self.operators = 0;
        let quantity = self.typed(written)?.expecting(false)?;
        self.refuse_missing_first_row(std::slice::from_ref(&quantity.expr), quantity.span.clone())?;
        Ok(quantity)
    }

    pub(super) fn integer(&mut self, written: &'a Expression) -> Parsed<Expr> {
        self.quantity(written)?.whole()
    }

    pub(super) fn combine(&mut self, op: Op, left: Typed, right: Typed) -> Parsed<Typed> {
        let span = left.span.start.min(right.span.start)..left.span.end.max(right.span.end);
        self.operators += 1;
        if self.operators > MAX_OPERATORS {
            return mistake(span, format!("more than {MAX_OPERATORS} operators"), "split it into several `require`s");
        }
        let logical = matches!(op, Op::And | Op::Or);
        let (left, right) = (left.expecting(logical)?, right.expecting(logical)?);
        let is_truth = logical || matches!(op, Op::Less | Op::AtMost | Op::Equal | Op::Differs);
        let common = left.scale.max(right.scale);
        let (scale, a, b) = match op {
            Op::Mul => (left.scale + right.scale, left.expr, right.expr),
            Op::Div => (common, left.rounded_down(common + right.scale), right.expr),
            Op::Pow | Op::Gcd => (0, left.whole()?, right.whole()?),
            _ => (common, left.rounded_down(common), right.rounded_down(common)),
        };
        let expr = op.of(a, b);
        if scale > MOST_SCALE || expr.is_known_before(0) && expr.eval(&Values::default()).is_none() {
            let hint = "values must fit in 128 bits, exponents cannot be negative, and nothing divides by 0";
            return mistake(span, "this has no value", hint);
        }
        Ok(Typed { expr, scale: if is_truth { 0 } else { scale }, is_truth, span })
    }

    pub(super) fn typed(&mut self, written: &'a Expression) -> Parsed<Typed> {
        let span = written.span.clone();
        let number = |expr, scale| Typed { expr, scale, is_truth: false, span: span.clone() };
        let truth = |holds, is_negated| {
            let expr = if is_negated { Op::Sub.of(Expr::Const(1), holds) } else { holds };
            Typed { expr, scale: 0, is_truth: true, span: span.clone() }
        };
        let typed = match &written.node {
            ExpressionKind::Number(value, scale) => number(Expr::Const(*value), *scale),
            ExpressionKind::Text(text) => number(Expr::Const(self.known_word(text, &span)?), 0),
            ExpressionKind::Name(name) => self.named(name).map(|(expr, scale)| number(expr, scale))?,
            ExpressionKind::Element(name, index) => {
                let var = self.list(name)?;
                number(Expr::At(var, Box::new(self.typed(index)?.whole()?)), self.variables[var].scale)
            }
            ExpressionKind::Call(function, arguments) => self.call(*function, arguments, &span)?,
            ExpressionKind::Not(inner) => truth(self.typed(inner)?.expecting(true)?.expr, true),
            ExpressionKind::Negative(inner) => self.applied(Op::Sub, number(Expr::Const(0), 0), inner)?,
            ExpressionKind::Power(both) => {
                self.typed(&both[0]).and_then(|base| self.applied(Op::Pow, base, &both[1]))?
            }
            ExpressionKind::Chain(first, links) => self.operations(first, links)?,
            ExpressionKind::InSet { value, is_negated, set } => truth(self.is_in_set(value, set)?, *is_negated),
            ExpressionKind::InCollection { member, is_negated, collection } => {
                truth(self.is_in_collection(member, collection)?, *is_negated)
            }
        };
        Ok(Typed { span, ..typed })
    }

    pub(super) fn applied(&mut self, op: Op, left: Typed, right: &'a Expression) -> Parsed<Typed> {
        let right = self.typed(right)?;
        self.combine(op, left, right)
    }

    /// Works from left to right, except that `1 <= L < R` means `1 <= L and L < R`.
    fn operations(&mut self, first: &'a Expression, links: &'a [(Operator, Expression)]) -> Parsed<Typed> {
        let mut left = self.typed(first)?;
        let mut comparisons: Option<Typed> = None;
        for (operator, operand) in links {
            let right = self.typed(operand)?;
            let link = match operator {
                Operator::Greater | Operator::AtLeast => self.combine(op_of(*operator), right.clone(), left)?,
                _ => self.combine(op_of(*operator), left, right.clone())?,
            };
            if operator.precedence() != Precedence::Comparison {
                left = link;
                continue;
            }
            comparisons = Some(match comparisons {
                Some(earlier) => self.combine(Op::And, earlier, link)?,
                None => link,
            });
            left = right;
        }
        Ok(comparisons.unwrap_or(left))
    }

    pub(super) fn list(&self, name: &Name) -> Parsed<VarId> {
        let var = self.resolve(name)?;
        if !matches!(self.variables[var].kind, Kind::Array | Kind::Word) {
            let message = format!("`{}` is not a word or an array", name.node);
            return mistake(name.span.clone(), message, "only those have elements and a length");
        }
        Ok(var)
    }

    fn named(&mut self, name: &Name) -> Parsed<(Expr, u32)> {
        let var = self.resolve(name)?;
        let Variable { kind, scale, .. } = self.variables[var];
        let text = &name.node;
        if let Some(slot) = self.state_slot(name)? {
            if self.holdings[slot] == Holding::Number {
                return Ok((Expr::Running(slot), 0));
            }
            return mistake(
                name.span.clone(),
                format!("`{text}` is a collection"),
                format!("use `len({text})` or `X in {text}`"),
            );
        }
        match kind {
            Kind::Array if self.element != Some(var) => mistake(
                name.span.clone(),
                format!("`{text}` is an array"),
                format!("use `sum({text})` or `max({text})`, or `{text}[I]` inside `repeat I in 1..N {{ … }}`"),
            ),
            Kind::Word => mistake(
                name.span.clone(),
                format!("`{text}` is a word"),
                format!("use `len({text})`, `count({text}, \"a\")` or a letter, as in `{text}[1] != \"a\"`"),
            ),
            _ => Ok((Expr::Var(var), scale)),
        }
    }
}
