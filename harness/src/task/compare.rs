//! The built-in comparisons of an output with its answer. They scan tokens, and stop at the first difference.

use super::unknown::unknown;
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::ops::Range;

const DEFAULT_TOLERANCE: f64 = 1e-6;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    /// This holds only for ASCII letters.
    pub ignores_case: bool,
    /// At the start of either text.
    pub ignores_bom: bool,
    /// This holds for decimals, as an absolute or a relative error.
    pub tolerance: Option<f64>,
    /// A Kattis package has these in place of a tolerance.
    pub margins: Option<Margins>,
}

/// Any number, also a whole one, is right if it is within either.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margins {
    pub absolute: f64,
    pub relative: f64,
}

/// This says how much the white space counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Layout {
    /// The same tokens must be on the same lines; blank lines and blanks are free. As DMOJ has it.
    Lines,
    /// Blank lines count too, except at the end. As CMS has it.
    StrictLines,
    /// The tokens must be the same, wherever the lines break.
    Tokens,
    Exact,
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

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// This comparison found it.
    pub comparison: Comparison,
    pub kind: Kind,
    /// So many tokens agreed before it.
    pub token: usize,
    /// These are the bytes of the token on each side; empty where there is none.
    pub in_answer: Range<usize>,
    pub in_output: Range<usize>,
}

impl Comparison {
    pub const NAMES: [&str; 7] = ["lines", "strict-lines", "tokens", "exact", "ignore-case", "ignore-bom", "floats"];
    pub const LINES: Comparison =
        Comparison { layout: Layout::Lines, ignores_case: false, ignores_bom: false, tolerance: None, margins: None };
    pub const STRICT_LINES: Comparison = Comparison { layout: Layout::StrictLines, ..Comparison::LINES };
    pub const EXACT: Comparison = Comparison { layout: Layout::Exact, ..Comparison::LINES };

    /// Says whether a text begins as a list of comparisons does, and so names no program.
    pub fn is_meant_by(text: &str) -> bool {
        let first = text.split(',').next().unwrap_or_default().trim();
        Comparison::NAMES.contains(&first) || first.starts_with("floats:")
    }

    /// Reads names that are joined by commas.
    pub fn parse(text: &str) -> Result<Comparison> {
        let (mut comparison, mut layout) = (Comparison::LINES, None);
        for name in text.split(',').map(str::trim) {
            let is_second_choice = match name {
                "ignore-case" => std::mem::replace(&mut comparison.ignores_case, true),
                "ignore-bom" => std::mem::replace(&mut comparison.ignores_bom, true),
                "floats" => comparison.tolerance.replace(DEFAULT_TOLERANCE).is_some(),
                _ if name.starts_with("floats:") => comparison.tolerance.replace(tolerance(name)?).is_some(),
                _ => {
                    layout.replace(name.parse().map_err(|_| unknown("comparison", name, &Comparison::NAMES))?).is_some()
                }
            };
            ensure!(!is_second_choice, "`{name}` does not go with what comes before it in `{text}`");
        }
        Ok(Comparison { layout: layout.unwrap_or(Layout::Lines), ..comparison })
    }

    pub const fn ignoring_case(self) -> Comparison {
        Comparison { ignores_case: true, ..self }
    }

    pub const fn ignoring_bom(self) -> Comparison {
        Comparison { ignores_bom: true, ..self }
    }

    pub const fn within(self, tolerance: f64) -> Comparison {
        Comparison { tolerance: Some(tolerance), ..self }
    }

    /// It gets the usual tolerance, unless it has one.
    pub fn with_floats(self) -> Comparison {
        self.within(self.tolerance.unwrap_or(DEFAULT_TOLERANCE))
    }

    pub fn difference(self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        if answer == output {
            return None;
        }
        let before_the_first_token = |text: &[u8]| {
            let skipped = if self.ignores_bom && text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
            skipped..skipped
        };
        let (mut in_answer, mut in_output) = (before_the_first_token(answer), before_the_first_token(output));
        for token in 0.. {
            let (answer_gap, output_gap) = (advance(answer, &mut in_answer), advance(output, &mut in_output));
            let breaks = |gap: &[u8]| gap.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
            let lines = |gap: &[u8]| gap.iter().filter(|&&byte| byte == b'\n').count();
            let is_on_another_line = match self.layout {
                Layout::Tokens => false,
                Layout::StrictLines => lines(answer_gap) != lines(output_gap),
                Layout::Lines | Layout::Exact => token > 0 && breaks(answer_gap) != breaks(output_gap),
            };
            let kind = match (&answer[in_answer.clone()], &output[in_output.clone()]) {
                ([], []) if self.layout != Layout::Exact || answer_gap == output_gap => return None,
                ([], []) => Kind::Blanks,
                ([], _) => Kind::Extra,
                (_, []) => Kind::Missing,
                (expected, got) if !self.accepts(expected, got) => Kind::Token,
                _ if is_on_another_line => Kind::LineBreak,
                _ if self.layout == Layout::Exact && answer_gap != output_gap => Kind::Blanks,
                _ => continue,
            };
            return Some(Difference { comparison: self, kind, token, in_answer, in_output });
        }
        None
    }

    fn accepts(self, expected: &[u8], got: &[u8]) -> bool {
        expected == got
            || self.ignores_case && expected.eq_ignore_ascii_case(got)
            || self.tolerance.is_some_and(|tolerance| is_close(expected, got, tolerance))
            || self.margins.is_some_and(|margins| margins.allow(expected, got))
    }
}

/// Writes it as `--checker` takes it.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let floats =
            |tolerance| if tolerance == DEFAULT_TOLERANCE { "floats".into() } else { format!("floats:{tolerance:e}") };
        let names = [
            (self.layout != Layout::Lines || *self == Comparison::LINES).then(|| self.layout.to_string()),
            self.ignores_case.then(|| "ignore-case".into()),
            self.ignores_bom.then(|| "ignore-bom".into()),
            self.tolerance.map(floats),
        ];
        f.write_str(&names.into_iter().flatten().collect::<Vec<_>>().join(","))
    }
}

fn tolerance(name: &str) -> Result<f64> {
    let tolerance = name.trim_start_matches("floats:").parse().ok().filter(|tolerance| (0.0..=1.0).contains(tolerance));
    tolerance.with_context(|| format!("the tolerance in `{name}` must be a number from 0 to 1, as in floats:1e-6"))
}

fn number(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|value| value.is_finite())
}

impl Margins {
    fn allow(self, expected: &[u8], got: &[u8]) -> bool {
        let (Some(right), Some(given)) = (number(expected), number(got)) else { return false };
        (right - given).abs() <= self.absolute.max(self.relative * right.abs())
    }
}

fn is_close(expected: &[u8], got: &[u8], tolerance: f64) -> bool {
    let (Some(right), Some(given)) = (number(expected), number(got)) else { return false };
    let expected_integer = if expected.contains(&b'.') { None } else { integer(expected) };
    match (expected_integer, integer(got)) {
        (Some(right), Some(given)) => right == given,
        (Some(_), None) if given.fract() == 0.0 => right == given,
        // The slack keeps 0.3 within 0.1 of 0.4, which binary fractions alone do not.
        _ => (right - given).abs() <= tolerance * right.abs().max(1.0) * (1.0 + 1e-9),
    }
}

/// Gives the sign and significant digits of a whole number, which may be written with zeros after a point.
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

#[cfg(test)]
pub mod examples;
