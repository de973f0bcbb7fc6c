//! Sets such as `{-1, 1..N}` and `{"add", "remove"}`. A set is a range and a condition. A word stands for a number:
//! a single character for its byte, as everywhere, and a longer word for its place in the vocabulary.

use super::Analyser;
use super::lines::token;
use super::values::check_range;
use crate::language::error::{Parsed, Span};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Condition, Item, Kind, VarId};
use crate::language::syntax::{Amount, Expression, ExpressionKind, Name, Quoted};

/// The numbers of longer words start above all bytes.
pub const FIRST_LONG_WORD: i128 = 256;

/// Each member has two ends; a single value is both.
type Members = Vec<(Expr, Expr)>;

/// Joins in halves, so that the expression stays shallow.
pub fn joined(op: Op, parts: &[Expr]) -> Expr {
    if let [only] = parts {
        return only.clone();
    }
    let (left, right) = parts.split_at(parts.len() / 2);
    op.of(joined(op, left), joined(op, right))
}

fn is_among(value: &Expr, members: &Members) -> Expr {
    let is_within = |(low, high): &(Expr, Expr)| {
        if low == high {
            return Op::Equal.of(value.clone(), low.clone());
        }
        Op::And.of(Op::AtMost.of(low.clone(), value.clone()), Op::AtMost.of(value.clone(), high.clone()))
    };
    joined(Op::Or, &members.iter().map(is_within).collect::<Vec<_>>())
}

impl<'a> Analyser<'a> {
    /// Defines `name` as a member of the set after its colon.
    pub(super) fn set_value(&mut self, name: &Name, kind: Kind, set: &'a [Amount], span: Span) -> Parsed<Item> {
        let has_words = set.iter().any(|member| matches!(member.ends()[0].node, ExpressionKind::Text(_)));
        let spellings = if has_words { self.words(set)? } else { Vec::new() };
        let members = if has_words {
            spellings.iter().map(|&(code, _)| (Expr::Const(code), Expr::Const(code))).collect()
        } else {
            self.members(set, Self::integer)?
        };
        let var = self.define(name, kind)?;
        self.variables[var].spellings = spellings;
        self.check_each(var, Condition { holds: is_among(&Expr::Var(var), &members), span });
        let (lows, highs): (Vec<Expr>, Vec<Expr>) = members.into_iter().unzip();
        Ok(Item::Number(self.number(var, joined(Op::Min, &lows), joined(Op::Max, &highs), 0)))
    }

    pub(super) fn is_in_set(&mut self, value: &'a Expression, set: &'a [Amount]) -> Parsed<Expr> {
        let value = self.typed(value)?.whole()?;
        self.needs_seeking = true;
        Ok(is_among(&value, &self.members(set, |analyser, end| analyser.typed(end)?.whole())?))
    }

    /// Gives the ranges of the set that a variable was defined with.
    pub(super) fn members_of(&mut self, var: VarId, set: &'a [Amount]) -> Parsed<Members> {
        match &self.variables[var].spellings[..] {
            [] => self.members(set, Self::integer),
            words => Ok(words.iter().map(|&(code, _)| (Expr::Const(code), Expr::Const(code))).collect()),
        }
    }

    fn members(&mut self, set: &'a [Amount], end: fn(&mut Self, &'a Expression) -> Parsed<Expr>) -> Parsed<Members> {
        let ends = |member: &'a Amount| match member {
            Amount::One(value) => end(self, value).map(|value| (value.clone(), value)),
            Amount::Between(range) => {
                let (low, high) = (end(self, &range.low)?, end(self, &range.high)?);
                check_range(&low, &high, range.span()).map(|()| (low, high))
            }
        };
        set.iter().map(ends).collect()
    }

    fn words(&mut self, set: &'a [Amount]) -> Parsed<Vec<(i128, Vec<u8>)>> {
        let word = |member: &'a Amount| match member {
            Amount::One(Expression { node: ExpressionKind::Text(word), span }) => {
                token(word.as_bytes(), span, "each member is one token")
            }
            _ => {
                let [low, high] = member.ends();
                self.unexpected(
                    &(low.span.start..high.span.end),
                    "a word in quotes",
                    "to mix numbers and words, put all in quotes",
                )
            }
        };
        let mut words = crate::sort::distinct(set.iter().map(word).collect::<Parsed<Vec<_>>>()?);
        // Shrinking lowers numbers, and must get shorter words by that.
        crate::sort::by_key(&mut words, |word| word.len() as i128);
        Ok(words.into_iter().map(|word| (self.code_of(word), word.into())).collect())
    }

    fn code_of(&mut self, word: &'a [u8]) -> i128 {
        if let &[character] = word {
            return character.into();
        }
        let place = self.vocabulary.iter().position(|&known| known == word).unwrap_or_else(|| {
            self.vocabulary.push(word);
            self.vocabulary.len() - 1
        });
        FIRST_LONG_WORD + place as i128
    }

    /// Gives the number of a character or a word in an expression, as in `Op == "add"`.
    pub(super) fn known_word(&mut self, word: &'a Quoted, span: &Span) -> Parsed<i128> {
        let word = word.as_bytes();
        if word.len() != 1 && !self.vocabulary.contains(&word) {
            return self.unexpected(span, "a number or a name", "a word stands here only if an earlier set has it");
        }
        Ok(self.code_of(word))
    }
}
