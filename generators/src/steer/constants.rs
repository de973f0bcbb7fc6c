//! The numbers and strings in a source. The usual languages spell them so alike that one scanner reads them all.

use crate::killers::collisions::{Pair, Polynomial};
use crate::killers::reserved::Table;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Mutex;

/// Random inputs are full of smaller numbers.
const LEAST_NUMBER: i128 = 10;
const LARGEST_NUMBER: i128 = 1 << 64;
/// At most so many numbers are taken from one source. Past these it is a table, or a library that was pasted in.
const MOST_NUMBERS: usize = 100;
const MOST_WORDS: usize = 40;
const LONGEST_WORD: usize = 200;
const DEEPEST_BRACKETS: usize = 16;
/// A source gives at most so many hash tables, since each needs an input at the bounds.
const MOST_TABLES: usize = 4;
/// No program means a load factor outside these.
const LOAD_FACTORS: RangeInclusive<f32> = 0.01..=100.0;
/// Each operator comes with how tightly it binds. A longer spelling comes before its start.
const OPERATORS: [(&str, u8); 7] = [("**", 4), ("*", 3), ("//", 3), ("/", 3), ("+", 2), ("-", 2), ("<<", 1)];

/// A colliding pair was sought for these hashes and this alphabet.
pub(super) type Sought = (Vec<Polynomial>, Vec<u8>);

#[derive(Default)]
pub struct Constants {
    pub(super) numbers: Vec<i128>,
    pub(super) words: Vec<Vec<u8>>,
    /// A source may have made these with `reserve` or `rehash`, the likeliest first.
    pub(super) tables: Vec<Table>,
    /// Finding a pair takes as long as a hundred runs.
    pub(super) collisions: Mutex<HashMap<Sought, Option<Pair>>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(i128),
    Operator(&'static str, u8),
    Open,
    Close,
    /// This is the name of one of the hash tables of C++, and the next three are their methods.
    Unordered,
    Reserve,
    Rehash,
    LoadFactor(f32),
    Other,
}

impl Constants {
    /// The constants at the end of a source come first, since the start is usually a template.
    pub fn read(&mut self, source: &str, is_python: bool) {
        let (tokens, strings) = scan(source.as_bytes(), is_python);
        let mut rest = &tokens[..];
        let mut numbers = Vec::new();
        while !rest.is_empty() {
            rest = fold(rest, 0, 0, &mut numbers).map_or(&rest[1..], |(_, rest)| rest);
        }
        let numbers: Vec<i128> = numbers.into_iter().rev().map(i128::saturating_abs).filter(is_telling).collect();
        add_new(&mut self.tables, sized_tables(&tokens, &numbers).into_iter(), MOST_TABLES);
        add_new(&mut self.numbers, numbers.into_iter(), MOST_NUMBERS);
        let words = strings.into_iter().rev().flat_map(|string| string.split(u8::is_ascii_whitespace));
        let words = words.filter(|word| (2..=LONGEST_WORD).contains(&word.len()) && !word.contains(&b'\\'));
        add_new(&mut self.words, words.map(Vec::from), MOST_WORDS);
    }

    pub fn numbers(&self) -> &[i128] {
        &self.numbers
    }

    pub fn has_a_number_below(&self, bound: i128) -> bool {
        self.numbers.iter().any(|&number| number < bound)
    }

    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty() && self.words.is_empty()
    }
}

fn is_telling(number: &i128) -> bool {
    (LEAST_NUMBER..=LARGEST_NUMBER).contains(number)
}

/// A size that is written in the call comes first. Any other number may reach the last call through a name.
fn sized_tables(tokens: &[Token], numbers: &[i128]) -> Vec<Table> {
    let calls = (0..tokens.len()).rev().filter(|&at| matches!(tokens[at], Token::Reserve | Token::Rehash));
    let Some(last_call) = calls.clone().next().filter(|_| tokens.contains(&Token::Unordered)) else {
        return Vec::new();
    };
    let load_factor = |(at, token): (usize, &Token)| match *token {
        Token::LoadFactor(load) => Some((at, load)),
        _ => None,
    };
    let (load_at, load) = tokens.iter().enumerate().find_map(load_factor).unwrap_or((0, 1.0));
    let table = |(call, size): (usize, i128)| {
        // `reserve` counts keys, under the load factor that holds by then. `rehash` counts buckets.
        let keys_each = if tokens[call] == Token::Reserve && load_at < call { load } else { 1.0 };
        Table::new((size as f64 / f64::from(keys_each)).ceil() as i128, load)
    };
    let argument = |call: usize| Some((call, fold(&tokens[call + 1..], 0, 0, &mut Vec::new())?.0));
    let written = calls.filter_map(argument).filter(|(_, size)| is_telling(size));
    written.chain(numbers.iter().map(|&number| (last_call, number))).filter_map(table).collect()
}

fn add_new<T: PartialEq>(known: &mut Vec<T>, more: impl Iterator<Item = T>, most: usize) {
    let most = known.len() + most;
    for each in more {
        if known.len() < most && !known.contains(&each) {
            known.push(each);
        }
    }
}

fn scan(mut text: &[u8], is_python: bool) -> (Vec<Token>, Vec<&[u8]>) {
    let mut tokens = Vec::new();
    let mut strings = Vec::new();
    let comments: &[(&str, &str)] =
        if is_python { &[("#", "\n")] } else { &[("//", "\n"), ("/*", "*/"), ("#include", "\n"), ("#pragma", "\n")] };
    while let Some(&first) = text.first() {
        let starts = |spelling: &str| text.starts_with(spelling.as_bytes());
        let length = if let Some((_, end)) = comments.iter().find(|(start, _)| starts(start)) {
            text.windows(end.len()).position(|window| window == end.as_bytes()).map_or(text.len(), |at| at + end.len())
        } else if first == b'"' || first == b'\'' {
            let string = quoted(text);
            strings.extend(string);
            tokens.push(Token::Other);
            string.map_or(1, |string| string.len() + 2)
        } else if first.is_ascii_alphanumeric() || first == b'_' {
            let word = word_at(text);
            tokens.push(number(word).map_or_else(|| name(word, &text[word.len()..]), Token::Number));
            word.len()
        } else if let Some(&(spelling, binding)) = OPERATORS.iter().find(|(spelling, _)| starts(spelling)) {
            tokens.push(Token::Operator(spelling, binding));
            spelling.len()
        } else {
            match first {
                b'(' => tokens.push(Token::Open),
                b')' => tokens.push(Token::Close),
                _ if first.is_ascii_whitespace() => {}
                _ => tokens.push(Token::Other),
            }
            1
        };
        text = &text[length..];
    }
    (tokens, strings)
}

/// Gives `None` if the quote is not closed soon on its line, as with a lifetime of Rust.
fn quoted(text: &[u8]) -> Option<&[u8]> {
    let mut at = 1;
    while at <= LONGEST_WORD && *text.get(at).filter(|&&byte| byte != b'\n')? != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    (text.get(at) == Some(&text[0])).then(|| &text[1..at])
}

fn word_at(text: &[u8]) -> &[u8] {
    let joins_digits = |at: usize| text[0].is_ascii_digit() && text.get(at + 1).is_some_and(u8::is_ascii_hexdigit);
    let continues = |&at: &usize| {
        text[at].is_ascii_alphanumeric() || text[at] == b'_' || b".'".contains(&text[at]) && joins_digits(at)
    };
    &text[..(0..text.len()).take_while(continues).count()]
}

fn name(word: &[u8], after: &[u8]) -> Token {
    match word {
        b"reserve" => Token::Reserve,
        b"rehash" => Token::Rehash,
        b"max_load_factor" => load_factor(after).map_or(Token::Other, Token::LoadFactor),
        _ if word.starts_with(b"unordered_") => Token::Unordered,
        _ => Token::Other,
    }
}

/// Reads an argument such as `(0.25f)`.
fn load_factor(text: &[u8]) -> Option<f32> {
    let argument = text.trim_ascii_start().strip_prefix(b"(")?.trim_ascii_start();
    let digits = argument.split(|&byte| !byte.is_ascii_digit() && byte != b'.').next()?;
    str::from_utf8(digits).ok()?.parse().ok().filter(|load| LOAD_FACTORS.contains(load))
}

fn number(word: &[u8]) -> Option<i128> {
    let plain = str::from_utf8(word)
        .ok()
        .filter(|word| word.as_bytes()[0].is_ascii_digit())?
        .replace(['_', '\''], "")
        .to_lowercase();
    // What follows is a type, as in `1ll` and `1u64`.
    let plain = plain.split(['l', 'u', 'i']).next()?;
    if let Some((digits, radix)) = plain.strip_prefix("0x").zip(Some(16)).or(plain.strip_prefix("0b").zip(Some(2))) {
        return i128::from_str_radix(digits, radix).ok();
    }
    plain
        .parse()
        .ok()
        .or_else(|| plain.parse::<f64>().ok().filter(|float| float.fract() == 0.0).map(|float| float as i128))
}

/// Works out the expression of numbers that `tokens` begin with, such as `(1 << 20) + 7`, and notes each part's value.
fn fold<'t>(
    tokens: &'t [Token],
    least_binding: u8,
    depth: usize,
    found: &mut Vec<i128>,
) -> Option<(i128, &'t [Token])> {
    let (mut value, mut rest) = match tokens {
        [Token::Number(number), rest @ ..] => (*number, rest),
        [Token::Open, inner @ ..] if depth < DEEPEST_BRACKETS => match fold(inner, 0, depth + 1, found)? {
            (value, [Token::Close, rest @ ..]) => (value, rest),
            unclosed => return Some(unclosed),
        },
        _ => return None,
    };
    found.push(value);
    while let [Token::Operator(spelling, binding), after @ ..] = rest
        && *binding >= least_binding
        && let Some((right, after)) = fold(after, binding + 1, depth, found)
    {
        let small = || u32::try_from(right).ok();
        let result = match *spelling {
            "**" => small().and_then(|exponent| value.checked_pow(exponent)),
            "<<" => small().and_then(|bits| value.checked_mul(2_i128.checked_pow(bits)?)),
            "*" => value.checked_mul(right),
            "+" => value.checked_add(right),
            "-" => value.checked_sub(right),
            _ => value.checked_div(right),
        };
        (value, rest) = (result.unwrap_or(0), after);
        found.push(value);
    }
    Some((value, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(source: &str, is_python: bool) -> Constants {
        let mut constants = Constants::default();
        constants.read(source, is_python);
        constants
    }

    #[test]
    fn numbers_are_worked_out_as_each_language_spells_them() {
        for (source, is_python, number) in [
            ("const int M = (int)1e9 + 7;", false, 1_000_000_007),
            ("x = (1LL << 61) - 1;", false, (1 << 61) - 1),
            ("f(1'000'003ull)", false, 1_000_003),
            ("fn f<'a>() { 0x3f3f_3f3fu32 }", false, 0x3f3f_3f3f),
            ("int n = 2.5e5;", false, 250_000),
            ("M = 2 * 10**9 // 4 + 11", true, 500_000_011),
        ] {
            assert_eq!(read(source, is_python).numbers[0], number, "{source}");
        }
    }

    #[test]
    fn comments_and_names_hold_no_constants() {
        let constants = read("#include \"my.h\"\r\nint x100; // 123\n/* \"no\" 456 */ puts(\"ab cd\"); '\\''", false);
        assert_eq!((constants.numbers, constants.words), (vec![], vec![b"ab".to_vec(), b"cd".to_vec()]));
        assert!(read("# 123 'no'\nx = 1", true).is_empty());
    }

    #[test]
    fn a_damaged_source_is_read_quickly() {
        for piece in ["(", "1+", "\"", "'\\", "/*", "9**9**", "(1+", "unordered_set reserve("] {
            assert!(read(&piece.repeat(100_000), false).numbers.len() <= MOST_NUMBERS);
        }
    }
}
