//! Numbers and words: what stands after a name's colon.

use super::{Parser, lexer};
use crate::language::ast::{Extent, Item, Kind, Number, Span, VarId, Word};
use crate::language::error::{Parsed, mistake};
use crate::language::expr::Expr;

impl<'a> Parser<'a> {
    pub(super) fn scalar(&mut self) -> Parsed<Item> {
        let name = self.new_name()?;
        self.after_colon("a value looks like `N: 1..100`", |parser| {
            let item = parser.value(&name, Kind::Number)?;
            if let Item::Number(number) = &item {
                parser.filters(number.var, None)?;
            }
            Ok(item)
        })
    }

    /// A range, a set or a `string(…)`, defining `name`.
    pub(super) fn value(&mut self, name: &lexer::Token<'a>, kind: Kind) -> Parsed<Item> {
        if self.peek().text == "string" && self.ahead(1).text == "(" {
            return self.word(name);
        }
        if self.peek().text == "{" {
            return self.set_value(name, kind);
        }
        if self.peek().text == "permutation" {
            return mistake(
                self.span(),
                "a permutation needs a length",
                format!("write `{}[N]: permutation`", name.text),
            );
        }
        if self.peek().kind == lexer::Kind::Quoted {
            return self.unexpected("a range", "a word is `string(N, \"a-z\")`; a choice is `{\"a\", \"b\"}`");
        }
        let start = self.span().start;
        let low = self.quantity()?;
        if !self.accept("..") {
            return self.unexpected("`..`", "a range has two ends, as in `1..100`");
        }
        let high = self.quantity()?;
        let span = self.since(start);
        let (mut scale, mut width) = (None, 0);
        loop {
            match self.peek().text {
                "decimals" => scale = Some(self.small_option(18)?),
                "width" => width = self.small_option(38)? as usize,
                _ => break,
            }
        }
        if scale.is_none() && (low.is_decimal_constant() || high.is_decimal_constant()) {
            return mistake(span, "a decimal range must say how many places", "add `decimals 6`");
        }
        let scale = scale.unwrap_or(0);
        let (low, high) = (low.rounded_up(scale), high.rounded_down(scale));
        if [&low, &high].iter().any(|end| end.is_known_before(0) && !matches!(end, Expr::Const(_))) {
            return mistake(span, "this range has no value in 128 bits", "use smaller numbers");
        }
        let var = self.define(name.text, name.span.clone(), kind)?;
        self.variables[var].scale = scale;
        self.check_range(&low, &high, span)?;
        Ok(Item::Number(self.number(var, low, high, width)))
    }

    pub(super) fn check_range(&self, low: &Expr, high: &Expr, span: Span) -> Parsed<()> {
        match (low, high) {
            (Expr::Const(low), Expr::Const(high)) if low > high => {
                mistake(span, "this range is empty", "the smaller end comes first")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn number(&mut self, var: VarId, low: Expr, high: Expr, width: usize) -> Number {
        self.learn_range(var, &low, &high);
        Number { var, low, high, width }
    }

    /// An option such as `width 2`.
    pub(super) fn small_option(&mut self, most: u32) -> Parsed<u32> {
        let option = self.take().text;
        match self.peek().kind {
            lexer::Kind::Number { value, scale: 0 } if value <= most.into() => {
                self.at += 1;
                Ok(value as u32)
            }
            _ => {
                self.unexpected(format_args!("a number from 0 to {most}"), format_args!("write it as in `{option} 1`"))
            }
        }
    }

    /// `N`, or `1..10` for a count that the input does not state.
    pub(super) fn extent(&mut self) -> Parsed<Extent> {
        let start = self.span().start;
        let low = self.integer()?;
        if matches!(low, Expr::Const(..0)) {
            return mistake(self.since(start), "a count cannot be negative", "use 0 or more");
        }
        if !self.accept("..") {
            return Ok(Extent::Exactly(low));
        }
        let high = self.integer()?;
        self.check_range(&low, &high, self.since(start))?;
        Ok(Extent::Between(low, high))
    }

    fn word(&mut self, name: &lexer::Token<'a>) -> Parsed<Item> {
        const HINT: &str = "write it as in `string(N, \"a-z\")`";
        self.at += 2;
        let length = self.extent()?;
        self.expect(",", HINT)?;
        let alphabet_span = self.span();
        let mut alphabet = self.alphabet()?;
        self.expect(")", HINT)?;
        let balanced = self.accept("balanced");
        if balanced && alphabet.len() != 2 {
            return mistake(alphabet_span, "a balanced word has two characters", "write the opening one first: \"()\"");
        }
        let as_written = alphabet.clone();
        if !balanced {
            alphabet.sort_unstable();
        }
        let var = self.define(name.text, name.span.clone(), Kind::Word)?;
        self.ambiguous |= matches!(&length, Extent::Between(low, _) if !matches!(low, Expr::Const(1..)));
        self.learn_word(var, &length, balanced);
        Ok(Item::Word(Word { var, length, alphabet, as_written, balanced }))
    }

    /// The distinct characters of a quoted set such as "a-z0-9_". A dash at either end is itself.
    pub(super) fn alphabet(&mut self) -> Parsed<Vec<u8>> {
        if self.peek().kind != lexer::Kind::Quoted {
            return self.unexpected("characters in quotes", "write them as in \"a-z\" or \"01\"");
        }
        let token = self.take();
        let mut rest = token.unquoted().as_bytes();
        if rest.is_empty() || !rest.iter().all(u8::is_ascii_graphic) {
            return mistake(token.span, "an alphabet is visible ASCII characters", "a word cannot hold blanks");
        }
        let mut alphabet = Vec::new();
        loop {
            let (from, to, after) = match rest {
                [from, b'-', to, after @ ..] => (*from, *to, after),
                [single, after @ ..] => (*single, *single, after),
                [] => return Ok(alphabet),
            };
            if from > to {
                let range = format!("{}-{}", from as char, to as char);
                return mistake(
                    token.span,
                    format!("`{range}` runs backwards"),
                    "to mean the dash itself, put it last",
                );
            }
            alphabet.extend((from..=to).filter(|c| !alphabet.contains(c)).collect::<Vec<_>>());
            rest = after;
        }
    }
}
