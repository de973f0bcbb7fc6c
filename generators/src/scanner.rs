//! Reads an input token by token, and says where it is wrong.

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub line: usize,
    pub expected: String,
    pub found: String,
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: expected {}, found {}", self.line, self.expected, self.found)
    }
}

impl std::error::Error for InputError {}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

pub fn count_tokens(text: &[u8]) -> usize {
    let starts = text.iter().zip(text.iter().skip(1)).filter(|(a, b)| (**a <= b' ') & (**b > b' ')).count();
    starts + usize::from(text.first().is_some_and(|&first| first > b' '))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Any white space separates tokens.
    Free,
    /// Lines end where they should; blanks and blank lines are free.
    Lines,
    /// Only the canonical bytes are accepted.
    Strict,
}

/// A complaint's line is not counted yet: counting at every failed `either` branch would be quadratic.
pub struct Complaint {
    pub at: usize,
    pub expected: String,
    pub found: String,
}

impl Complaint {
    #[cold]
    pub fn new(at: usize, expected: &dyn Display, found: &dyn Display) -> Box<Complaint> {
        Box::new(Complaint { at, expected: expected.to_string(), found: found.to_string() })
    }

    /// It fails a walk whose complaint nobody reads.
    pub fn silent() -> Box<Complaint> {
        Complaint::new(0, &"", &"")
    }

    pub fn locate(self, text: &[u8]) -> InputError {
        let line = 1 + text[..self.at].iter().filter(|&&byte| byte == b'\n').count();
        InputError { line, expected: self.expected, found: self.found }
    }
}

pub type Scanned<T> = Result<T, Box<Complaint>>;

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a [u8],
    pub at: usize,
    /// The latest token began here.
    pub token_at: usize,
    mid_line: bool,
    pub layout: Layout,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8], layout: Layout) -> Scanner<'a> {
        let at = if layout != Layout::Strict && text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        Scanner { text, at, token_at: at, mid_line: false, layout }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    fn skip(&mut self, wanted: impl Fn(u8) -> bool) {
        while self.text.get(self.at).is_some_and(|&byte| wanted(byte)) {
            self.at += 1;
        }
    }

    fn skip_blanks(&mut self) {
        self.skip(|byte| byte != b'\n' && byte.is_ascii_whitespace());
    }

    /// Moves to the first byte of the next token.
    #[inline]
    pub fn start_token(&mut self, expected: &dyn Display) -> Scanned<()> {
        match self.layout {
            Layout::Strict if self.mid_line && self.rest().first() == Some(&b' ') => self.at += 1,
            Layout::Strict if self.mid_line => return Err(self.unexpected(format_args!("a space and {expected}"))),
            Layout::Strict => {}
            Layout::Lines if self.mid_line => self.skip_blanks(),
            Layout::Lines | Layout::Free => self.skip(|byte| byte.is_ascii_whitespace()),
        }
        self.mid_line = true;
        self.token_at = self.at;
        Ok(())
    }

    /// Takes the bytes up to the next white space.
    #[inline]
    pub fn word(&mut self) -> &'a [u8] {
        let start = self.at;
        self.skip(|byte| !byte.is_ascii_whitespace());
        &self.text[start..self.at]
    }

    #[inline]
    pub fn integer(&mut self, name: impl Display, low: u64, high: u64) -> Scanned<u64> {
        self.start_token(&name)?;
        let word = self.word();
        let value = parse_integer(word).filter(|value| (i128::from(low)..=i128::from(high)).contains(value));
        match value {
            Some(_) if self.layout == Layout::Strict && !is_plain(word) => {
                Err(self.wrong_token(format_args!("{name} with no plus sign, leading zero or negative zero")))
            }
            Some(value) => Ok(value as u64),
            None => Err(self.wrong_token(format_args!("{name}, an integer from {low} to {high}"))),
        }
    }

    pub fn at_line_end(&self) -> bool {
        let mut ahead = *self;
        if self.layout != Layout::Strict {
            ahead.skip_blanks();
        }
        matches!(ahead.rest().first(), None | Some(b'\n'))
    }

    pub fn end_line(&mut self) -> Scanned<()> {
        let empty_line = !std::mem::take(&mut self.mid_line);
        match self.layout {
            Layout::Free => return Ok(()),
            Layout::Lines if empty_line && !self.at_line_end() => return Ok(()),
            Layout::Lines => self.skip_blanks(),
            Layout::Strict => {}
        }
        match self.rest().first() {
            Some(b'\n') => self.at += 1,
            None if self.layout == Layout::Lines => {}
            _ => return Err(self.unexpected("the end of the line")),
        }
        Ok(())
    }

    pub fn at_end(&self) -> bool {
        if self.layout == Layout::Strict { self.rest().is_empty() } else { self.rest().trim_ascii_start().is_empty() }
    }

    pub fn finish(&mut self) -> Scanned<()> {
        if self.layout != Layout::Strict {
            self.skip(|byte| byte.is_ascii_whitespace());
        }
        if self.at_end() { Ok(()) } else { Err(self.unexpected("the end of the input")) }
    }

    /// Complains about the latest token.
    #[cold]
    pub fn wrong_token(&self, expected: impl Display) -> Box<Complaint> {
        Scanner { at: self.token_at, ..*self }.unexpected(expected)
    }

    /// Complains about what comes next.
    #[cold]
    pub fn unexpected(&self, expected: impl Display) -> Box<Complaint> {
        let found = match self.rest() {
            [] => "the end of the input".into(),
            [b'\n', ..] if self.at == 0 || self.text[self.at - 1] == b'\n' => "an empty line".into(),
            [b'\n', ..] => "the end of the line".into(),
            [b'\r', ..] => "a carriage return (the file has CRLF line ends)".into(),
            [b' ', ..] => "a space".into(),
            [b'\t', ..] => "a tab".into(),
            [0xef, 0xbb, 0xbf, ..] => "a byte order mark".into(),
            rest => {
                let word = tokens(&rest[..rest.len().min(41)]).next().unwrap_or(&rest[..1]);
                let more = if word.len() > 40 { "..." } else { "" };
                format!("`{}{more}`", word[..word.len().min(40)].escape_ascii())
            }
        };
        Complaint::new(self.at, &expected, &found)
    }

    /// Complains about a rule that the latest token broke.
    #[cold]
    pub fn broken(&self, expected: impl Display, found: impl Display) -> Box<Complaint> {
        Complaint::new(self.token_at, &expected, &found)
    }
}

#[inline]
pub fn parse_integer(word: &[u8]) -> Option<i128> {
    // Nearly every token is a short run of digits, and 64-bit arithmetic reads those several times faster.
    if (1..=19).contains(&word.len()) && word.iter().all(u8::is_ascii_digit) {
        return Some(word.iter().fold(0, |value, digit| value * 10 + u64::from(digit - b'0')).into());
    }
    std::str::from_utf8(word).ok()?.parse().ok()
}

pub fn is_plain(integer: &[u8]) -> bool {
    !matches!(integer, [b'+', ..] | [b'0', _, ..] | [b'-', b'0', ..])
}
