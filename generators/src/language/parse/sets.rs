//! Sets such as `{-1, 1..N}` and `{"add", "remove"}`. A set is a range and a condition. A word stands for a number:
//! a single character for its byte, as everywhere, and a longer word for its place in the vocabulary.

use super::expressions::Typed;
use super::{Parser, lexer};
use crate::language::ast::{Condition, Item, Kind};
use crate::language::error::{Parsed, mistake};
use crate::language::expr::{Expr, Op};

/// Each value is compared with the members one by one.
const MOST_MEMBERS: usize = 200;
/// The numbers of longer words start above all bytes.
pub const FIRST_LONG_WORD: i128 = 256;

/// The ends of each member; a single value is both.
type Members = Vec<(Expr, Expr)>;

/// Joins in halves, so that the expression stays shallow.
fn joined(op: Op, parts: &[Expr]) -> Expr {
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

impl<'a> Parser<'a> {
    /// A set after a colon, defining `name`.
    pub(super) fn set_value(&mut self, name: &lexer::Token<'a>, kind: Kind) -> Parsed<Item> {
        let start = self.span().start;
        let spellings = if self.ahead(1).kind == lexer::Kind::Quoted { self.words()? } else { Vec::new() };
        let members = if spellings.is_empty() {
            self.members(Self::integer)?
        } else {
            spellings.iter().map(|&(code, _)| (Expr::Const(code), Expr::Const(code))).collect()
        };
        let var = self.define(name.text, name.span.clone(), kind)?;
        self.variables[var].spellings = spellings;
        self.check_each(var, Condition { holds: is_among(&Expr::Var(var), &members), span: self.since(start) });
        let (lows, highs): (Vec<Expr>, Vec<Expr>) = members.into_iter().unzip();
        Ok(Item::Number(self.number(var, joined(Op::Min, &lows), joined(Op::Max, &highs), 0)))
    }

    /// `in …` or `not in …` after a value.
    pub(super) fn membership(&mut self, value: Typed) -> Parsed<Typed> {
        let start = value.span.start;
        let is_negated = self.accept("not");
        self.at += 1;
        self.needs_seeking = true;
        let value = value.whole()?;
        let holds = if self.peek().kind == lexer::Kind::Name {
            self.member_of_collection(vec![value])?
        } else {
            is_among(&value, &self.members(|parser| parser.nested(Self::sum)?.whole())?)
        };
        Ok(Typed::truth(holds, is_negated, self.since(start)))
    }

    fn listed<T>(&mut self, mut member: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        const HINT: &str = "a set looks like `{-1, 1..N}` or `{\"L\", \"R\"}`";
        self.expect("{", HINT)?;
        let mut members = vec![member(self)?];
        while self.accept(",") {
            if members.len() == MOST_MEMBERS {
                return mistake(self.span(), format!("a set has more than {MOST_MEMBERS} members"), "use ranges");
            }
            members.push(member(self)?);
        }
        self.expect("}", HINT)?;
        Ok(members)
    }

    fn members(&mut self, end: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Members> {
        let is_a_definition = self.tokens[self.at.saturating_sub(1)].text != "in";
        self.listed(|parser| {
            if is_a_definition && parser.peek().kind == lexer::Kind::Quoted {
                return parser.unexpected("a number", "to mix numbers and words, put all in quotes");
            }
            let start = parser.span().start;
            let low = end(parser)?;
            let high = if parser.accept("..") { end(parser)? } else { low.clone() };
            parser.check_range(&low, &high, parser.since(start))?;
            Ok((low, high))
        })
    }

    fn words(&mut self) -> Parsed<Vec<(i128, Vec<u8>)>> {
        let mut words = self.listed(|parser| {
            if parser.peek().kind != lexer::Kind::Quoted {
                return parser.unexpected("a word in quotes", "to mix numbers and words, put all in quotes");
            }
            let token = parser.take();
            let word = token.unquoted();
            if word.is_empty() || word.bytes().any(|byte| byte <= b' ') {
                return mistake(token.span, "a token cannot be empty or hold blanks", "each member is one token");
            }
            Ok(word)
        })?;
        // Shrinking lowers numbers, and must get shorter words by that.
        words.sort_unstable_by_key(|&word| (word.len(), word));
        words.dedup();
        Ok(words.into_iter().map(|word| (self.code_of(word), word.into())).collect())
    }

    fn code_of(&mut self, word: &'a str) -> i128 {
        if let &[character] = word.as_bytes() {
            return character.into();
        }
        let place = self.vocabulary.iter().position(|&known| known == word).unwrap_or_else(|| {
            self.vocabulary.push(word);
            self.vocabulary.len() - 1
        });
        FIRST_LONG_WORD + place as i128
    }

    /// The number of a longer word in an expression, as in `Op == "add"`.
    pub(super) fn known_word(&mut self) -> Parsed<i128> {
        let word = self.peek().unquoted();
        if !self.vocabulary.contains(&word) {
            return self.unexpected("a number or a name", "a word stands here only if an earlier set has it");
        }
        self.at += 1;
        Ok(self.code_of(word))
    }
}
