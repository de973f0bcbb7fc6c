//! A window of lines around the first difference between an output and its answer. Lines belong together by their
//! numbers, however alike a shifted pair may look, since each usually answers one query.

use super::text::{clipped, visible_bytes};
use crate::task::compare::{Difference, Kind};
use generators::tokens;
use std::ops::Range;

const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 3;
/// Bytes shown of the wrong token, and on each side of it.
const MARGIN: usize = 36;
/// A long token shows so many bytes before the first that differs.
const LEAD: usize = 12;

#[derive(Debug)]
pub struct Line {
    pub number: usize,
    /// These are the text before what is wrong, that itself, and the text after it.
    pub parts: [String; 3],
}

#[derive(Debug)]
pub enum Row {
    Same(Line),
    /// A side that has ended has no line.
    Differs {
        expected: Option<Line>,
        got: Option<Line>,
    },
}

type LinePair<'a> = (Option<&'a [u8]>, Option<&'a [u8]>);

/// This is the answer or the output, with the token at which they differ.
struct Side<'a> {
    bytes: &'a [u8],
    /// This is empty if the side ends before it.
    token: Range<usize>,
    /// These are the number of the token's line, from 0, and where that line starts.
    index: usize,
    line_start: usize,
}

impl Row {
    /// Two lines can read alike where a token has only moved.
    fn shows_a_difference(&self) -> bool {
        let text = |line: &Option<Line>| line.as_ref().map(|line| line.parts.concat().trim_end().to_string());
        matches!(self, Row::Differs { expected, got } if text(expected) != text(got))
    }
}

impl<'a> Side<'a> {
    fn new(bytes: &'a [u8], token: &Range<usize>) -> Side<'a> {
        let before = &bytes[..if token.is_empty() { bytes.trim_ascii_end().len() } else { token.start }];
        let index = memchr::memchr_iter(b'\n', before).count();
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        Side {
            bytes,
            token: if token.is_empty() { before.len()..before.len() } else { token.clone() },
            index,
            line_start,
        }
    }

    /// Gives each with its line break, and then `None` for ever.
    fn lines(&self) -> impl Iterator<Item = Option<&'a [u8]>> + use<'a> {
        self.bytes.split_inclusive(|&byte| byte == b'\n').map(Some).chain(std::iter::repeat(None))
    }

    fn line(&self, index: usize) -> Option<&'a [u8]> {
        self.lines().nth(index).flatten()
    }

    fn token_in_line(&self) -> Range<usize> {
        self.token.start - self.line_start..self.token.end - self.line_start
    }
}

pub fn window(answer: &[u8], output: &[u8], difference: &Difference) -> Vec<Row> {
    let (expected, got) = (Side::new(answer, &difference.in_answer), Side::new(output, &difference.in_output));
    let differs = |index| expected.line(index) != got.line(index);
    // Blank lines or other line breaks have put the two tokens on different lines, and nothing around them lines up.
    let is_shifted = difference.kind == Kind::Token && expected.index != got.index;
    if is_shifted && differs(expected.index) && differs(got.index) {
        let row = around_tokens(&expected, &got);
        if row.shows_a_difference() {
            return vec![row];
        }
    }
    let near = match difference.kind {
        Kind::Missing => expected.index,
        Kind::Extra => got.index,
        _ => expected.index.min(got.index),
    };
    let pairs = || expected.lines().zip(got.lines()).enumerate().take_while(|(_, pair)| *pair != (None, None));
    let differing = || pairs().filter(|(_, (expected, got))| expected != got).map(|(index, _)| index);
    let centre =
        if difference.kind == Kind::Blanks { None } else { differing().take_while(|&index| index <= near).last() };
    let centre = centre.or_else(|| differing().next()).unwrap_or(near);
    let has_both_tokens = difference.kind != Kind::Blanks && [expected.index, got.index] == [centre; 2];
    let row = |(index, pair): (usize, LinePair)| match pair {
        (Some(line), Some(other)) if index != centre && tokens(line).eq(tokens(other)) => Row::Same(whole(index, line)),
        (Some(_), Some(_)) if index == centre && has_both_tokens => {
            let row = around_tokens(&expected, &got);
            if row.shows_a_difference() { row } else { around_bytes(index, pair.0, pair.1) }
        }
        (line, other) => around_bytes(index, line, other),
    };
    pairs().take(centre + LINES_AFTER + 1).skip(centre.saturating_sub(LINES_BEFORE)).map(row).collect()
}

fn without_break(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

fn whole(index: usize, line: &[u8]) -> Line {
    Line { number: index + 1, parts: [clipped(without_break(line), 3 * MARGIN), String::new(), String::new()] }
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// The start of the character that holds this byte.
fn character_start(bytes: &[u8], at: usize) -> usize {
    let continues = |at: usize| bytes.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    (at.saturating_sub(3)..=at).rfind(|&at| !continues(at)).unwrap_or(at)
}

fn around_tokens(expected: &Side, got: &Side) -> Row {
    let [right, wrong] = differing_tokens(&expected.bytes[expected.token.clone()], &got.bytes[got.token.clone()]);
    let line = |side: &Side, token| Some(cut(side.index, side.line(side.index)?, side.token_in_line(), token));
    Row::Differs { expected: line(expected, right), got: line(got, wrong) }
}

/// Marks the tokens at the first byte that differs, or the blanks if it is those.
fn around_bytes(index: usize, expected: Option<&[u8]>, got: Option<&[u8]>) -> Row {
    let (Some(expected), Some(got)) = (expected, got) else {
        return Row::Differs {
            expected: expected.map(|line| whole(index, line)),
            got: got.map(|line| whole(index, line)),
        };
    };
    let at = common_prefix(expected, got);
    let length =
        |bytes: &[u8], of_blanks| bytes.iter().take_while(|byte| byte.is_ascii_whitespace() == of_blanks).count();
    let start = expected[..at].iter().rposition(u8::is_ascii_whitespace).map_or(0, |blank| blank + 1);
    let [right, wrong] = [expected, got].map(|line| start..at + length(&line[at..], false));
    let (ranges, marked) = if expected[right.clone()] != got[wrong.clone()] && !right.is_empty() && !wrong.is_empty() {
        let marked = differing_tokens(&expected[right.clone()], &got[wrong.clone()]);
        ([right, wrong], marked)
    } else {
        let blanks = |line: &[u8]| at..at + length(&line[at..], true);
        ([expected, got].map(blanks), [expected, got].map(|line| spelled_blanks(line, blanks(line))))
    };
    let ([right, wrong], [right_text, wrong_text]) = (ranges, marked);
    Row::Differs {
        expected: Some(cut(index, expected, right, right_text)),
        got: Some(cut(index, got, wrong, wrong_text)),
    }
}

fn spelled_blanks(line: &[u8], blanks: Range<usize>) -> String {
    let spelled = line[blanks.clone()].iter().take(MARGIN).map(|&blank| match blank {
        b' ' => "·".to_string(),
        b'\n' => "⏎".into(),
        _ => blank.escape_ascii().to_string(),
    });
    let ends_unbroken = blanks.end == line.len() && !line.ends_with(b"\n");
    spelled.chain(ends_unbroken.then(|| "(no line break)".into())).collect()
}

fn cut(index: usize, line: &[u8], wrong: Range<usize>, marked: String) -> Line {
    let from = character_start(line, wrong.start.saturating_sub(MARGIN));
    let before = if from > 0 { "…" } else { "" }.to_string() + &visible_bytes(&line[from..wrong.start]);
    Line { number: index + 1, parts: [before, marked, clipped(without_break(&line[wrong.end..]), MARGIN)] }
}

/// Two tokens, cut around their first difference. What differs there cannot look alike: it is ASCII, or an escape.
pub fn differing_tokens(expected: &[u8], got: &[u8]) -> [String; 2] {
    let at = common_prefix(expected, got);
    let at = character_start(expected, at).min(character_start(got, at));
    let from = if at > MARGIN - LEAD { character_start(expected, at - LEAD) } else { 0 };
    [expected, got].map(|token| {
        let first = token[at..].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        let escaped = first.filter(|&c| !c.is_ascii() || c == '\\');
        let rest = at + escaped.map_or(0, char::len_utf8);
        let head = if from > 0 { "…" } else { "" }.to_string() + &visible_bytes(&token[from..at]);
        head + &escaped.map(|c| c.escape_default().to_string()).unwrap_or_default()
            + &clipped(&token[rest..], MARGIN - (at - from).min(MARGIN - LEAD))
    })
}

#[cfg(test)]
mod tests;
