//! Text to tree. This file has the entry points and the steps over tokens.

mod clauses;
mod expressions;
mod modifiers;

use super::lexer::{Token, TokenKind, lex};
use super::{Description, Expression, Located, Name, Precedence, Quoted};
use crate::language::error::{Parsed, Span, mistake};

const MAX_BYTES: usize = 1 << 16;
const MAX_NESTING: usize = 32;

const KEYWORDS: [&str; 8] = ["repeat", "either", "or", "and", "not", "require", "glue", "in"];

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
    nesting: usize,
}

pub fn parse(text: &str) -> Parsed<Description> {
    let mut parser = Parser::new(text, 0)?;
    parser.version()?;
    let lines = parser.lines()?;
    if parser.peek().kind != TokenKind::End {
        return mistake(parser.span(), "this brace closes nothing", "remove it");
    }
    Ok(Description(lines))
}

/// Parses the parts of a subtask's condition, which runs from `start` to the end of the source.
pub fn parse_conditions(source: &str, start: usize) -> Parsed<Vec<Expression>> {
    let mut parser = Parser::new(source, start)?;
    let mut parts = Vec::new();
    loop {
        parser.skip_breaks();
        if parser.peek().kind == TokenKind::End {
            return Ok(parts);
        }
        parser.accept("require");
        // `and` binds tighter than `or`, so a line can be split at `and` only if it has no `or`.
        let has_or = parser.tokens[parser.end_of(parser.at, "or")].text == "or";
        parts.push(parser.at_level(if has_or { Precedence::Or } else { Precedence::Not })?);
        if !parser.accept("and") && !parser.accept(",") && !parser.is_at_a_break(0) {
            let is_stray = parser.peek().text == ")";
            let hint = if is_stray { "this parenthesis closes nothing" } else { "join conditions with `and`" };
            return parser.unexpected("the end of the condition", hint);
        }
    }
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, start: usize) -> Parsed<Self> {
        if source.len() > MAX_BYTES {
            return mistake(0..0, "the description is over 64 KiB", "it states the layout; it is not an input itself");
        }
        Ok(Parser { tokens: lex(source, start..source.len())?, at: 0, nesting: 0 })
    }

    /// A description may open with `version 1`. One that does not is version 1 too, for good.
    fn version(&mut self) -> Parsed<()> {
        self.skip_breaks();
        match (self.peek().text, self.ahead(1).kind) {
            ("version", TokenKind::Number { value: 1, scale: 0 }) => self.at += 2,
            ("version", TokenKind::Number { .. }) => {
                return mistake(self.ahead(1).span.clone(), "this harness reads version 1", "install a newer one");
            }
            _ => {}
        }
        Ok(())
    }

    fn skip_breaks(&mut self) {
        while self.peek().kind == TokenKind::Break {
            self.at += 1;
        }
    }

    fn peek(&self) -> &Token<'a> {
        self.ahead(0)
    }

    fn ahead(&self, tokens: usize) -> &Token<'a> {
        &self.tokens[(self.at + tokens).min(self.tokens.len() - 1)]
    }

    fn span(&self) -> Span {
        self.peek().span.clone()
    }

    /// Gives the span from `start` to the end of the last token taken.
    fn since(&self, start: usize) -> Span {
        start..self.tokens[self.at.saturating_sub(1)].span.end.max(start)
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek().clone();
        self.at += usize::from(token.kind != TokenKind::End);
        token
    }

    fn accept(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.at += usize::from(found);
        found
    }

    /// Works like `accept`, but looks past line breaks.
    fn accept_below(&mut self, text: &str) -> bool {
        let breaks = (0..).take_while(|&ahead| self.ahead(ahead).text == "\n").count();
        let found = self.ahead(breaks).text == text;
        self.at += if found { breaks + 1 } else { 0 };
        found
    }

    fn expect(&mut self, text: &str, hint: &str) -> Parsed<()> {
        if self.accept(text) { Ok(()) } else { self.unexpected(format_args!("`{text}`"), hint) }
    }

    fn unexpected<T>(&self, wanted: impl std::fmt::Display, hint: impl std::fmt::Display) -> Parsed<T> {
        let found = match self.peek().kind {
            TokenKind::Break | TokenKind::End => "the end of the line".into(),
            _ => format!("`{}`", self.peek().text.escape_debug()),
        };
        mistake(self.span(), format_args!("expected {wanted}, found {found}"), hint)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return mistake(self.span(), format!("nested more than {MAX_NESTING} deep"), "write it flatter");
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn is_at_a_break(&self, ahead: usize) -> bool {
        matches!(self.ahead(ahead).kind, TokenKind::Break | TokenKind::End)
    }

    /// Finds the first token from `start` on that is `stop` outside brackets, or ends the expression.
    fn end_of(&self, start: usize, stop: &str) -> usize {
        let mut depth = 0;
        let ends = |token: &Token| {
            depth += i32::from(matches!(token.text, "(" | "{")) - i32::from(matches!(token.text, ")" | "}"));
            depth < 0 || depth == 0 && token.text == stop || matches!(token.kind, TokenKind::Break | TokenKind::End)
        };
        start + self.tokens[start..].iter().position(ends).unwrap_or(0)
    }

    fn located<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Located<T>> {
        let start = self.span().start;
        Ok(Located { node: parse(self)?, span: self.since(start) })
    }

    /// Parses one or more, with commas between them.
    fn list<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut all = vec![parse(self)?];
        while self.accept(",") {
            all.push(parse(self)?);
        }
        Ok(all)
    }

    fn name(&mut self) -> Parsed<Name> {
        if self.peek().kind != TokenKind::Name || KEYWORDS.contains(&self.peek().text) {
            return self.unexpected("a name", "a name is made of letters, digits and `_`, and is not a keyword");
        }
        Ok(self.word())
    }

    /// Takes the next token as a name, whatever it is.
    fn word(&mut self) -> Name {
        let Token { text, span, .. } = self.take();
        Located { node: text.into(), span }
    }

    fn quoted(&mut self) -> Quoted {
        Quoted(self.take().unquoted().into())
    }
}
