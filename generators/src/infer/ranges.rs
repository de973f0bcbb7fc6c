//! The ranges of a learnt description, while they are built.

use crate::language::syntax::build::ModifiedDomain;
use crate::language::syntax::{Amount, Domain, Expression, ExpressionKind, Function, ModifierKind, Range};

/// The ends of this range are still being tightened.
pub struct LearntRange {
    pub low: LearntBound,
    pub high: LearntBound,
    pub scale: u32,
}

/// One end of a range is the tightest of a number and some expressions.
#[derive(Default)]
pub struct LearntBound {
    pub number: Option<i128>,
    pub terms: Vec<Expression>,
}

impl LearntRange {
    pub fn of_numbers(low: i128, high: i128, scale: u32) -> LearntRange {
        let end = |number| LearntBound { number: Some(number), terms: Vec::new() };
        LearntRange { low: end(low), high: end(high), scale }
    }

    fn into_range(self) -> Range {
        let tightest = |end: LearntBound, function: Function| {
            let number = end.number.map(|number| Expression::number(number, self.scale));
            function.over(number.into_iter().chain(end.terms).collect())
        };
        Range { low: tightest(self.low, Function::Max), high: tightest(self.high, Function::Min) }
    }

    pub fn into_amount(self) -> Amount {
        Amount::Between(self.into_range())
    }

    pub fn into_domain(self) -> ModifiedDomain {
        let decimals = (self.scale > 0).then(|| ModifierKind::Decimals(self.scale).into());
        (Domain::Numbers(self.into_range()), Vec::from_iter(decimals))
    }
}

impl LearntBound {
    pub fn at(term: Expression) -> LearntBound {
        LearntBound { number: None, terms: vec![term] }
    }

    /// `reach` is the furthest that the term lets the value go; the number is left out where it says no more.
    pub fn add(&mut self, term: Expression, reach: i128) {
        self.number = self.number.filter(|&number| number != reach);
        self.terms.push(term);
    }
}

impl Expression {
    /// Changes the number of a low end that `LearntRange` built, if it has one.
    pub fn change_low_number(&mut self, change: impl Fn(i128) -> i128) {
        if let ExpressionKind::Call(Function::Max, arguments) = &mut self.node {
            arguments[0].change_low_number(change);
        } else if let Some((value, scale)) = self.as_number() {
            *self = Expression::number(change(value), scale);
        }
    }
}
