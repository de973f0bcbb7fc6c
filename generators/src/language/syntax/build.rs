//! Shorthands for building the syntax tree of a description.

use super::{
    Amount, Clause, ClauseKind, Domain, Expression, ExpressionKind, Flag, Function, Head, Located, Modifier,
    ModifierKind, Name, Operator, Quoted, Range, RowCount,
};

/// A domain travels with the modifiers that belong to it.
pub type ModifiedDomain = (Domain, Vec<Modifier>);

pub fn name(text: &str) -> Name {
    text.to_string().into()
}

pub fn require(holds: Expression) -> Clause {
    ClauseKind::Require(holds).into()
}

/// Declares a lone value, or with a length an array.
pub fn value(text: &str, length: Option<RowCount>, (domain, modifiers): ModifiedDomain) -> Clause {
    ClauseKind::Values { heads: vec![Head { name: name(text), length }], domain: domain.into(), modifiers }.into()
}

/// Builds the count of so many rows, or with an index `I in 1..N`.
pub fn row_count(count: Amount, index: Option<&str>) -> RowCount {
    match (count, index) {
        (Amount::One(high), Some(index)) => RowCount::Indexed(name(index), Range { low: 1.into(), high }),
        (count, _) => RowCount::Plain(count),
    }
}

/// Gives `sorted` and, if that is the direction, `descending`.
pub fn sorted(columns: Vec<Name>, descends: bool) -> impl Iterator<Item = Modifier> {
    [ModifierKind::Sorted(columns).into()].into_iter().chain(descends.then(|| Flag::Descending.into()))
}

impl From<Flag> for Modifier {
    fn from(flag: Flag) -> Modifier {
        ModifierKind::Flag(flag).into()
    }
}

impl From<i128> for Expression {
    fn from(value: i128) -> Expression {
        Expression::number(value, 0)
    }
}

impl From<&str> for Expression {
    fn from(text: &str) -> Expression {
        ExpressionKind::Name(name(text)).into()
    }
}

impl From<Quoted> for Expression {
    fn from(text: Quoted) -> Expression {
        ExpressionKind::Text(text).into()
    }
}

impl Function {
    pub fn of(self, argument: impl Into<Expression>) -> Expression {
        ExpressionKind::Call(self, vec![argument.into()]).into()
    }

    /// Builds a call with several arguments. A single one stands for itself, as it does for `min` and `max`.
    pub fn over(self, mut arguments: Vec<Expression>) -> Expression {
        if arguments.len() == 1 { arguments.remove(0) } else { ExpressionKind::Call(self, arguments).into() }
    }
}

impl Operator {
    pub fn between(self, left: impl Into<Expression>, right: impl Into<Expression>) -> Expression {
        left.into().linked(self, right.into())
    }
}

impl Expression {
    pub fn number(value: i128, scale: u32) -> Expression {
        let magnitude = ExpressionKind::Number(value.abs(), scale).into();
        if value < 0 { ExpressionKind::Negative(Box::new(magnitude)).into() } else { magnitude }
    }

    /// Gives the value and the decimal places, if it is a number.
    pub fn as_number(&self) -> Option<(i128, u32)> {
        match &self.node {
            ExpressionKind::Number(value, scale) => Some((*value, *scale)),
            ExpressionKind::Negative(inner) => inner.as_number().map(|(value, scale)| (-value, scale)),
            _ => None,
        }
    }

    pub fn element(list: &str, index: impl Into<Expression>) -> Expression {
        ExpressionKind::Element(name(list), Box::new(index.into())).into()
    }

    pub fn plus(self, by: i128) -> Expression {
        if let Some((value, 0)) = self.as_number() {
            return (value + by).into();
        }
        let (rest, own) = self.without_offset();
        match own + by {
            0 => rest,
            offset @ 1.. => Operator::Plus.between(rest, offset),
            offset => Operator::Minus.between(rest, -offset),
        }
    }

    /// Keeps an offset last, where the next one merges with it.
    pub fn minus(self, other: Expression) -> Expression {
        let (rest, offset) = self.without_offset();
        Operator::Minus.between(rest, other).plus(offset)
    }

    /// Splits `N-1` into `N` and -1.
    fn without_offset(mut self) -> (Expression, i128) {
        let ExpressionKind::Chain(first, links) = &mut self.node else { return (self, 0) };
        let offset = match links[..] {
            [.., (Operator::Plus, Located { node: ExpressionKind::Number(by, 0), .. })] => by,
            [.., (Operator::Minus, Located { node: ExpressionKind::Number(by, 0), .. })] => -by,
            _ => return (self, 0),
        };
        links.pop();
        (if links.is_empty() { (**first).clone() } else { self }, offset)
    }

    fn linked(mut self, operator: Operator, right: Expression) -> Expression {
        match &mut self.node {
            ExpressionKind::Chain(_, links) if links[0].0.precedence() == operator.precedence() => {
                links.push((operator, right));
                self
            }
            _ => ExpressionKind::Chain(Box::new(self), vec![(operator, right)]).into(),
        }
    }
}
