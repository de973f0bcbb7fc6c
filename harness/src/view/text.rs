//! Turns bytes and numbers into text that is safe and short enough to show.

use crate::system::files::lines;
use std::fmt::Write;

const WIDTH: usize = 110;
const LONGEST_WHOLE_INPUT_LINE: usize = 4 * WIDTH;

pub fn visible(text: &str) -> String {
    visible_bytes(text.as_bytes())
}

/// Control characters, those that reorder text, and bytes that are not UTF-8 become escapes. Line breaks stay.
pub fn visible_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            let hides = hides(c);
            match c {
                '\n' | '\t' => text.push(c),
                _ if hides && c.is_ascii() => text.extend((c as u8).escape_ascii().map(char::from)),
                _ if hides => text.extend(c.escape_unicode()),
                _ => text.push(c),
            }
        }
        let _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

/// Says whether a character shows as nothing, as a plain blank, or by moving other text.
fn hides(c: char) -> bool {
    let is_formatting = matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    c.is_control() || is_formatting || c.is_whitespace() && !c.is_ascii()
}

pub fn clipped(bytes: &[u8], width: usize) -> String {
    let more = if bytes.len() > width { "…" } else { "" };
    let continues = |at: &usize| bytes.get(*at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let end = (width..width + 3).find(|at| !continues(at)).unwrap_or(width);
    visible_bytes(&bytes[..bytes.len().min(end)]) + more
}

pub fn head(bytes: &[u8], most: usize) -> Vec<String> {
    first_lines(bytes, most, |line| clipped(line, WIDTH))
}

/// Every token of a minimized input matters, and often the last one most. So a long line keeps both of its ends.
pub fn input(bytes: &[u8], most: usize) -> Vec<String> {
    first_lines(bytes, most, |line| match line.len() {
        ..=LONGEST_WHOLE_INPUT_LINE => visible_bytes(line),
        length => clipped(line, WIDTH / 2) + &visible_bytes(&line[length - WIDTH / 2..]),
    })
}

fn first_lines(bytes: &[u8], most: usize, show: impl Fn(&[u8]) -> String) -> Vec<String> {
    let mut shown: Vec<String> = lines(bytes).take(most).map(show).collect();
    let more = lines(bytes).count() - shown.len();
    shown.extend((more > 0).then(|| format!("… {} more", counted(more as u64, "line"))));
    shown
}

pub fn tail(bytes: &[u8], most: usize) -> Vec<String> {
    let mut shown: Vec<String> =
        lines(bytes.trim_ascii_end()).rev().take(most).map(|line| clipped(line, 2 * WIDTH)).collect();
    shown.reverse();
    shown
}

pub fn indented(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines.into_iter().map(|line| format!("  {}", line.as_ref()).trim_end().to_string() + "\n").collect()
}

/// Writes `1 case`, or `12 345 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn grouped(count: u64) -> String {
    if count < 10_000 { count.to_string() } else { indicatif::HumanCount(count).to_string().replace(',', " ") }
}

/// Gives a command that a shell reads back as these very words.
pub fn command(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = |word: &str| match word {
        _ if word.contains(|c| hides(c) && c != '\n') => format!("$'{}'", word.as_bytes().escape_ascii()),
        _ if word.contains([' ', '\n']) && !word.contains('\'') => format!("'{word}'"),
        _ => shlex::try_quote(word).unwrap_or_default().into_owned(),
    };
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}
