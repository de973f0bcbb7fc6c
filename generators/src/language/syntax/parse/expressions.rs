//! Expressions, by precedence: `or`, `and`, `not`, comparisons, `+ -`, `* / %`, unary minus, `^`.

use super::Parser;
use crate::language::error::{Parsed, mistake};
use crate::language::syntax::lexer::TokenKind;
use crate::language::syntax::{Amount, Expression, ExpressionKind, OPERATORS, Operator, Precedence, Range};

/// Each value is compared with a set's members one by one.
const MOST_MEMBERS: usize = 200;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        self.at_level(Precedence::Or)
    }

    /// Parses an expression whose operators bind at least as tightly as the level.
    pub(super) fn at_level(&mut self, level: Precedence) -> Parsed<Expression> {
        self.located(|parser| match level {
            Precedence::Or => parser.chain(level, Precedence::And),
            Precedence::And => parser.chain(level, Precedence::Not),
            Precedence::Not if parser.accept("not") => Ok(ExpressionKind::Not(Box::new(parser.inner(level)?))),
            Precedence::Not | Precedence::Comparison => parser.comparison(),
            Precedence::Sum => parser.chain(level, Precedence::Product),
            Precedence::Product => parser.chain(level, Precedence::Sign),
            Precedence::Sign if parser.accept("-") => Ok(ExpressionKind::Negative(Box::new(parser.inner(level)?))),
            Precedence::Sign | Precedence::Power => parser.power(),
            Precedence::Atom => parser.atom(),
        })
    }

    fn inner(&mut self, level: Precedence) -> Parsed<Expression> {
        self.nested(|parser| parser.at_level(level))
    }

    fn chain(&mut self, level: Precedence, tighter: Precedence) -> Parsed<ExpressionKind> {
        let first = self.at_level(tighter)?;
        self.links(first, level, tighter)
    }

    fn links(&mut self, first: Expression, level: Precedence, tighter: Precedence) -> Parsed<ExpressionKind> {
        let mut links = Vec::new();
        while let Some(operator) = self.operator(level) {
            links.push((operator, self.at_level(tighter)?));
        }
        Ok(if links.is_empty() { first.node } else { ExpressionKind::Chain(Box::new(first), links) })
    }

    fn operator(&mut self, level: Precedence) -> Option<Operator> {
        let text = if self.peek().text == "=" { "==" } else { self.peek().text };
        let &(operator, ..) = OPERATORS.iter().find(|(_, sign, own)| *own == level && sign.trim() == text)?;
        self.at += 1;
        Some(operator)
    }

    fn comparison(&mut self) -> Parsed<ExpressionKind> {
        let mut member = if self.starts_tuple() { self.tuple()? } else { vec![self.at_level(Precedence::Sum)?] };
        let is_membership = self.peek().text == "in" || self.peek().text == "not" && self.ahead(1).text == "in";
        if member.len() == 1 && !is_membership {
            return self.links(member.remove(0), Precedence::Comparison, Precedence::Sum);
        }
        let is_negated = self.accept("not");
        self.expect("in", "several values in parentheses are a member, as in `(X, Y) in S`")?;
        if member.len() > 1 || self.peek().kind == TokenKind::Name {
            return Ok(ExpressionKind::InCollection { member, is_negated, collection: self.name()? });
        }
        let set = self.nested(|parser| parser.set(Precedence::Sum))?;
        Ok(ExpressionKind::InSet { value: Box::new(member.remove(0)), is_negated, set })
    }

    fn power(&mut self) -> Parsed<ExpressionKind> {
        let base = self.at_level(Precedence::Atom)?;
        Ok(if self.accept("^") {
            ExpressionKind::Power(Box::new([base, self.inner(Precedence::Sign)?]))
        } else {
            base.node
        })
    }

    fn atom(&mut self) -> Parsed<ExpressionKind> {
        match (self.peek().kind, self.peek().text, self.ahead(1).text) {
            (TokenKind::Number { value, scale }, ..) => {
                self.at += 1;
                Ok(ExpressionKind::Number(value, scale))
            }
            (TokenKind::Quoted, ..) => Ok(ExpressionKind::Text(self.quoted())),
            (TokenKind::Name, _, "(") => self.nested(Self::call),
            (TokenKind::Name, _, "[") => {
                Ok(ExpressionKind::Element(self.word(), Box::new(self.closed_by("]", "close the bracket")?)))
            }
            (TokenKind::Name, ..) => Ok(ExpressionKind::Name(self.word())),
            (_, "(", _) => Ok(self.closed_by(")", "close the parenthesis")?.node),
            (_, "*", _) => self.unexpected("a number or a name", "powers are written as in `10^9`"),
            _ => self.unexpected("a number or a name", "ranges look like `1..10^9` or `0..N-1`"),
        }
    }

    /// Parses the expression after the opening bracket that stands here.
    fn closed_by(&mut self, bracket: &str, hint: &str) -> Parsed<Expression> {
        self.at += 1;
        let inner = self.inner(Precedence::Or)?;
        self.expect(bracket, hint)?;
        Ok(inner)
    }

    fn call(&mut self) -> Parsed<ExpressionKind> {
        let name = self.take();
        let Ok(function) = name.text.parse() else {
            let hint = "the functions are min, max, sum, abs, gcd, prime, prev, len and count";
            return mistake(name.span, format_args!("unknown function `{}`", name.text), hint);
        };
        self.at += 1;
        let arguments = self.list(Self::expression)?;
        self.expect(")", "close the parenthesis")?;
        Ok(ExpressionKind::Call(function, arguments))
    }

    pub(super) fn starts_tuple(&self) -> bool {
        self.peek().text == "(" && self.tokens[self.end_of(self.at + 1, ",")].text == ","
    }

    pub(super) fn tuple(&mut self) -> Parsed<Vec<Expression>> {
        self.at += 1;
        let parts = self.list(|parser| parser.inner(Precedence::Sum))?;
        self.expect(")", "close the parenthesis")?;
        Ok(parts)
    }

    pub(super) fn range(&mut self, hint: &str) -> Parsed<Range> {
        let low = self.expression()?;
        self.expect("..", hint)?;
        Ok(Range { low, high: self.expression()? })
    }

    pub(super) fn amount(&mut self, level: Precedence) -> Parsed<Amount> {
        let low = self.at_level(level)?;
        Ok(if self.accept("..") {
            Amount::Between(Range { low, high: self.at_level(level)? })
        } else {
            Amount::One(low)
        })
    }

    pub(super) fn set(&mut self, level: Precedence) -> Parsed<Vec<Amount>> {
        const HINT: &str = "a set looks like `{-1, 1..N}` or `{\"L\", \"R\"}`";
        self.expect("{", HINT)?;
        let mut members = vec![self.amount(level)?];
        while self.accept(",") {
            if members.len() == MOST_MEMBERS {
                return mistake(self.span(), format!("a set has more than {MOST_MEMBERS} members"), "use ranges");
            }
            members.push(self.amount(level)?);
        }
        self.expect("}", HINT)?;
        Ok(members)
    }
}
