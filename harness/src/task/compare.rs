//! The built-in comparisons of an output with its answer. They scan tokens, and stop at the first difference.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    /// The same tokens on the same lines; blank lines and blanks are free. As DMOJ has it.
    Lines,
    /// The same tokens, wherever the lines break. As Kattis has it, but for case.
    Tokens,
    Exact,
    /// Like `Lines`, for ASCII letters of either case.
    IgnoreCase,
    /// Like `Lines`, with decimals within this absolute or relative tolerance.
    Floats(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Token,
    /// The output ends early.
    Missing,
    /// The output goes on after the answer.
    Extra,
    /// The token is right, but on another line.
    LineBreak,
    /// The tokens are right, and the blanks between them are not.
    Blanks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub kind: Kind,
    /// How many tokens agreed before it.
    pub token: usize,
    /// The bytes of the token on each side; empty where there is none.
    pub in_answer: Range<usize>,
    pub in_output: Range<usize>,
}

impl Comparison {
    /// `None` if the text names no comparison, and so may name a program.
    pub fn named(text: &str) -> Option<Result<Comparison, String>> {
        Some(Ok(match text {
            "lines" => Comparison::Lines,
            "tokens" => Comparison::Tokens,
            "exact" => Comparison::Exact,
            "ignore-case" => Comparison::IgnoreCase,
            "floats" => Comparison::Floats(1e-6),
            _ => match text.strip_prefix("floats:")?.parse() {
                Ok(tolerance @ 0.0..=1.0) => Comparison::Floats(tolerance),
                _ => {
                    return Some(Err(format!(
                        "the tolerance in `{text}` must be a number from 0 to 1, as in floats:1e-6"
                    )));
                }
            },
        }))
    }

    pub fn difference(self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        if answer == output {
            return None;
        }
        let (mut in_answer, mut in_output) = (0..0, 0..0);
        for token in 0.. {
            let (answer_gap, output_gap) = (advance(answer, &mut in_answer), advance(output, &mut in_output));
            let breaks = |gap: &[u8]| gap.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
            let kind = match (&answer[in_answer.clone()], &output[in_output.clone()]) {
                ([], []) if self != Comparison::Exact => return None,
                ([], []) => Kind::Blanks,
                ([], _) => Kind::Extra,
                (_, []) => Kind::Missing,
                (expected, got) if !self.accepts(expected, got) => Kind::Token,
                _ if self != Comparison::Tokens && token > 0 && breaks(answer_gap) != breaks(output_gap) => {
                    Kind::LineBreak
                }
                _ if self == Comparison::Exact && answer_gap != output_gap => Kind::Blanks,
                _ => continue,
            };
            return Some(Difference { kind, token, in_answer, in_output });
        }
        None
    }

    fn accepts(self, expected: &[u8], got: &[u8]) -> bool {
        match self {
            _ if expected == got => true,
            Comparison::IgnoreCase => expected.eq_ignore_ascii_case(got),
            Comparison::Floats(tolerance) => {
                let number =
                    |token| std::str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|value| value.is_finite());
                let (Some(right), Some(given)) = (number(expected), number(got)) else { return false };
                let expected_integer = if expected.contains(&b'.') { None } else { integer(expected) };
                match (expected_integer, integer(got)) {
                    (Some(right), Some(given)) => right == given,
                    (Some(_), None) if given.fract() == 0.0 => right == given,
                    // The slack keeps 0.3 within 0.1 of 0.4, which binary fractions alone do not.
                    _ => (right - given).abs() <= tolerance * right.abs().max(1.0) * (1.0 + 1e-9),
                }
            }
            _ => false,
        }
    }
}

/// The sign and significant digits of a whole number, which may be written with zeros after a point.
fn integer(token: &[u8]) -> Option<(bool, &str)> {
    let text = std::str::from_utf8(token).ok()?;
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = whole.trim_start_matches(['-', '+']).trim_start_matches('0');
    let is_whole = digits.bytes().all(|c| c.is_ascii_digit()) && fraction.bytes().all(|c| c == b'0');
    is_whole.then_some((whole.starts_with('-') && !digits.is_empty(), digits))
}

/// Moves to the next token, and returns the blanks before it.
fn advance<'t>(text: &'t [u8], token: &mut Range<usize>) -> &'t [u8] {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t'..=b'\r');
    let start = token.end + text[token.end..].iter().take_while(is_blank).count();
    let gap = &text[token.end..start];
    *token = start..start + text[start..].iter().take_while(|byte| !is_blank(byte)).count();
    gap
}

/// The one table that both these comparisons and their copies in C are held to.
#[cfg(test)]
pub mod examples {
    use super::Comparison::*;
    use super::Kind::*;
    use super::*;

    const FLOATS: Comparison = Floats(1e-6);

    /// A comparison, an answer, an output, and how they differ.
    pub const ROWS: &[(Comparison, &str, &[u8], Option<Kind>)] = &[
        (Lines, "5 16\n", b"5 16\r\n", None),
        (Lines, "5 16\n", b"\n 5  16 \t\n\n\n", None),
        (Lines, "5 16\n", b"5 16", None),
        (Lines, "", b" \n", None),
        (Lines, "5\n\n5\n", b"5\n5\n", None),
        (Lines, "1 2\n", b"1\n2\n", Some(LineBreak)),
        (Lines, "1\n2\n", b"1 2\n", Some(LineBreak)),
        (Tokens, "1 2\n", b"1\n2\n", None),
        (Lines, "1 2\n", b"1\n", Some(Missing)),
        (Lines, "1 2\n", b"1 2 3\n", Some(Extra)),
        (Lines, "1 2\n", b"\xff\xfe\0", Some(Token)),
        (Lines, "YES\n", b"yes\n", Some(Token)),
        (Lines, "1\n", b"1.0\n", Some(Token)),
        (IgnoreCase, "YES\n", b"yes\n", None),
        (Exact, "1 2\n", b"1  2\n", Some(Blanks)),
        (Exact, "1 2\n", b"1 2", Some(Blanks)),
        (FLOATS, "inf\n", b"0\n", Some(Token)),
        (FLOATS, "1.0\n", b"nan\n", Some(Token)),
        (FLOATS, "0.0\n", b"-0.0\n", None),
        (FLOATS, "1000000000 0.5\n", b"1000000001 0.5\n", Some(Token)),
        (FLOATS, "1000000000\n", b"1000000001.0\n", Some(Token)),
        (FLOATS, "1000000000.0\n", b"1000000001\n", None),
        (FLOATS, "2\n", b"1.99999999\n", None),
        (FLOATS, "0.5\n", b"0.500002\n", Some(Token)),
        (FLOATS, "1000000000\n", b"1.000000001e9\n", Some(Token)),
        (FLOATS, "1000000000\n", b"1e9\n", None),
        (FLOATS, "100000000000000000000001\n", b"100000000000000000000002\n", Some(Token)),
        (FLOATS, "-7 0\n", b"-007.00 -0\n", None),
        (FLOATS, "-7\n", b"+7\n", Some(Token)),
        (FLOATS, "1e9\n", b"1000000001\n", None),
        (FLOATS, "1.0\n", b"1.0\0\n", Some(Token)),
        (FLOATS, "16.0\n", b"0x10\n", Some(Token)),
        (FLOATS, "1e400\n", b"1e401\n", Some(Token)),
        (FLOATS, "0.5 1\n", b".5\n", Some(Missing)),
        (Floats(0.1), "0.4\n", b"0.3\n", None),
    ];

    #[test]
    fn each_comparison_gives_its_verdict() {
        for (comparison, answer, output, expected) in ROWS {
            let found = comparison.difference(answer.as_bytes(), output).map(|difference| difference.kind);
            assert_eq!(found, *expected, "{comparison:?} of {answer:?} and {}", output.escape_ascii());
        }
    }
}
