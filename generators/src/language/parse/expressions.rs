//! Expressions, by precedence: `or`, `and`, `not`, comparisons, `+ -`, `* / %`, unary minus, `^`.

use super::state::Holding;
use super::{Parser, lexer};
use crate::language::ast::{Kind, Span};
use crate::language::error::{Parsed, mistake};
use crate::language::expr::{Expr, Op, Values};

/// Bounds the depth of an expression, and so the recursion that evaluates it.
const MAX_OPERATORS: usize = 200;
/// The decimal places of a product of two values.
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

fn negated(expr: Expr) -> Expr {
    Op::Sub.of(Expr::Const(0), expr)
}

impl Typed {
    pub fn truth(holds: Expr, is_negated: bool, span: Span) -> Typed {
        let expr = if is_negated { Op::Sub.of(Expr::Const(1), holds) } else { holds };
        Typed { expr, scale: 0, is_truth: true, span }
    }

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
        negated(Typed { expr: negated(self.expr), ..self }.rounded_down(scale))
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

impl Parser<'_> {
    fn outermost(&mut self) -> Parsed<Typed> {
        self.operators = 0;
        self.disjunction()
    }

    pub(super) fn condition(&mut self) -> Parsed<Expr> {
        let condition = self.outermost()?.expecting(true)?.expr;
        Ok(self.waived_in_first_row(condition))
    }

    pub(super) fn quantity(&mut self) -> Parsed<Typed> {
        let quantity = self.outermost()?.expecting(false)?;
        self.refuse_missing_first_row(std::slice::from_ref(&quantity.expr), quantity.span.clone())?;
        Ok(quantity)
    }

    pub(super) fn integer(&mut self) -> Parsed<Expr> {
        self.quantity()?.whole()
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

    pub(super) fn left_to_right(
        &mut self,
        ops: &[(&str, Op)],
        operand: fn(&mut Self) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        let mut left = operand(self)?;
        while let Some(&(_, op)) = ops.iter().find(|(sign, _)| self.accept(sign)) {
            let right = operand(self)?;
            left = self.combine(op, left, right)?;
        }
        Ok(left)
    }

    pub(super) fn disjunction(&mut self) -> Parsed<Typed> {
        self.left_to_right(&[("or", Op::Or)], |parser| parser.left_to_right(&[("and", Op::And)], Self::negation))
    }

    fn negation(&mut self) -> Parsed<Typed> {
        if !self.accept("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?.expecting(true)?;
        Ok(Typed { expr: Op::Sub.of(Expr::Const(1), inner.expr), ..inner })
    }

    /// `1 <= L < R` means `1 <= L and L < R`.
    fn comparison(&mut self) -> Parsed<Typed> {
        if self.starts_tuple() {
            return self.tuple_membership();
        }
        let mut left = self.sum()?;
        if self.peek().text == "in" || self.peek().text == "not" && self.ahead(1).text == "in" {
            return self.membership(left);
        }
        let mut chain: Option<Typed> = None;
        loop {
            let (op, mirrored) = match self.peek().text {
                "<" => (Op::Less, false),
                "<=" => (Op::AtMost, false),
                ">" => (Op::Less, true),
                ">=" => (Op::AtMost, true),
                "==" | "=" => (Op::Equal, false),
                "!=" => (Op::Differs, false),
                _ => return Ok(chain.unwrap_or(left)),
            };
            self.at += 1;
            let right = self.sum()?;
            let link =
                if mirrored { self.combine(op, right.clone(), left) } else { self.combine(op, left, right.clone()) }?;
            chain = Some(match chain {
                Some(chain) => self.combine(Op::And, chain, link)?,
                None => link,
            });
            left = right;
        }
    }

    pub(super) fn sum(&mut self) -> Parsed<Typed> {
        self.left_to_right(&[("+", Op::Add), ("-", Op::Sub)], |parser| {
            parser.left_to_right(&[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)], Self::signed)
        })
    }

    fn signed(&mut self) -> Parsed<Typed> {
        let span = self.span();
        if self.accept("-") {
            let inner = self.nested(Self::signed)?;
            return self.combine(Op::Sub, Typed { expr: Expr::Const(0), scale: 0, is_truth: false, span }, inner);
        }
        let base = self.atom()?;
        if !self.accept("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        self.combine(Op::Pow, base, exponent)
    }

    fn atom(&mut self) -> Parsed<Typed> {
        let token = self.peek().clone();
        let (expr, scale) = match (token.kind, token.text.as_bytes()) {
            (lexer::Kind::Number { value, scale }, _) => {
                self.at += 1;
                (Expr::Const(value), scale)
            }
            (lexer::Kind::Quoted, &[_, character, _]) => {
                self.at += 1;
                (Expr::Const(character.into()), 0)
            }
            (lexer::Kind::Quoted, _) => (Expr::Const(self.known_word()?), 0),
            (_, b"(") => {
                self.at += 1;
                let inner = self.nested(Self::disjunction)?;
                self.expect(")", "close the parenthesis")?;
                return Ok(Typed { span: self.since(token.span.start), ..inner });
            }
            (lexer::Kind::Name, _) if self.ahead(1).text == "(" => return self.nested(Self::call),
            (lexer::Kind::Name, _) => self.nested(Self::named)?,
            (_, b"*") => return self.unexpected("a number or a name", "powers are written as in `10^9`"),
            _ => return self.unexpected("a number or a name", "ranges look like `1..10^9` or `0..N-1`"),
        };
        Ok(Typed { expr, scale, is_truth: false, span: self.since(token.span.start) })
    }

    fn named(&mut self) -> Parsed<(Expr, u32)> {
        let name = self.take();
        let var = self.resolve(&name)?;
        let (kind, scale) = (self.variables[var].kind, self.variables[var].scale);
        let is_list = matches!(kind, Kind::Array | Kind::Word);
        if is_list && self.accept("[") {
            let index = self.disjunction()?.whole()?;
            self.expect("]", "close the bracket")?;
            return Ok((Expr::At(var, Box::new(index)), scale));
        }
        let text = name.text;
        if let Some(slot) = self.state_slot(&name)? {
            if self.holdings[slot] == Holding::Number {
                return Ok((Expr::Running(slot), 0));
            }
            return mistake(
                name.span,
                format!("`{text}` is a collection"),
                format!("use `len({text})` or `X in {text}`"),
            );
        }
        match kind {
            Kind::Array if self.element != Some(var) => mistake(
                name.span,
                format!("`{text}` is an array"),
                format!("use `sum({text})` or `max({text})`, or `{text}[I]` inside `repeat I in 1..N {{ … }}`"),
            ),
            Kind::Word => mistake(
                name.span,
                format!("`{text}` is a word"),
                format!("use `len({text})` or `count({text}, \"a\")`"),
            ),
            _ => Ok((Expr::Var(var), scale)),
        }
    }
}
