//! Cuts a description into tokens.

use crate::language::error::{Parsed, Span, mistake};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    /// `value` is the number times ten to the power of `scale`.
    Number {
        value: i128,
        scale: u32,
    },
    Quoted,
    Sign,
    /// A line break or `;` ends a line.
    Break,
    End,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Token<'a> {
    /// Gives the text of a `Quoted` token, without its quotes.
    pub fn unquoted(&self) -> &'a str {
        &self.text[1..self.text.len() - 1]
    }
}

const SIGNS: [&str; 22] =
    ["..", "<=", ">=", "==", "!=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", "{", "}", ",", ":"];

const QUOTE_HINT: &str =
    "close it on the same line; there are no escapes, so put a `\"` in single quotes, as in 'a-z\"'";

pub fn lex(source: &str, within: Span) -> Parsed<Vec<Token<'_>>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = within.start;
    while let Some(first) = source[at..within.end].chars().next() {
        let rest = &source[at..within.end];
        let until = |stop: fn(char) -> bool| rest.find(stop).unwrap_or(rest.len());
        let (kind, length) = match first {
            '\n' | ';' => (Some(TokenKind::Break), 1),
            '#' => (None, until(|c| c == '\n')),
            _ if first.is_whitespace() || first == '\u{feff}' => (None, first.len_utf8()),
            'a'..='z' | 'A'..='Z' | '_' => (Some(TokenKind::Name), until(|c| !c.is_ascii_alphanumeric() && c != '_')),
            '0'..='9' => {
                let length = number_length(rest.as_bytes());
                let Some(kind) = number(&rest[..length]) else {
                    return mistake(at..at + length, "this number is too large", "numbers must fit in 128 bits");
                };
                (Some(kind), length)
            }
            '"' | '\'' => match rest[1..].find([first, '\n']).filter(|&end| rest[1 + end..].starts_with(first)) {
                Some(end) => (Some(TokenKind::Quoted), end + 2),
                None => return mistake(at..at + 1, "this quote is never closed", QUOTE_HINT),
            },
            _ => match SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
                Some(sign) => (Some(TokenKind::Sign), sign.len()),
                None => return mistake(at..at + first.len_utf8(), format!("unexpected {first:?}"), hint_for(first)),
            },
        };
        // A line that ends in a comma goes on.
        let continues = first == '\n' && tokens.last().is_some_and(|last| last.text == ",");
        if let Some(kind) = kind
            && !continues
        {
            tokens.push(Token { kind, text: &rest[..length], span: at..at + length });
        }
        at += length;
    }
    let end = tokens.iter().rfind(|token| token.kind != TokenKind::Break).map_or(within.start, |token| token.span.end);
    tokens.push(Token { kind: TokenKind::End, text: "", span: end..end });
    Ok(tokens)
}

fn hint_for(stray: char) -> &'static str {
    match stray {
        '≤' | '≥' | '≠' => "write `<=`, `>=` or `!=`",
        '×' | '·' | '⋅' => "multiply with `*`",
        '−' | '–' => "write the plain minus sign, `-`",
        '&' | '|' | '!' => "write `and`, `or` or `not`",
        '.' | '…' => "a range has two dots, as in `1..10`",
        '“' | '”' | '‘' | '’' => "use straight quotes",
        _ => "a token of the input that is always the same goes in quotes, as in \"?\"",
    }
}

fn number_length(text: &[u8]) -> usize {
    let digits = |from: usize| from + text[from..].iter().take_while(|&&c| c.is_ascii_digit() || c == b'_').count();
    let mut end = digits(0);
    if let [b'.', b'0'..=b'9', ..] = text[end..] {
        end = digits(end + 1);
    }
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits(end + 1),
        [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] => digits(end + 2),
        _ => end,
    }
}

fn number(text: &str) -> Option<TokenKind> {
    let text = text.replace('_', "");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let value: i128 = format!("{whole}{fraction}").parse().ok()?;
    let shift = i64::from(exponent.parse::<i16>().ok()?) - fraction.len() as i64;
    let power = 10_i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    Some(if shift < 0 {
        TokenKind::Number { value, scale: -shift as u32 }
    } else {
        TokenKind::Number { value: value.checked_mul(power)?, scale: 0 }
    })
}
