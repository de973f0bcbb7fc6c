//! The twins with wider signed integers. Unsigned ones are meant to wrap.

use super::culprit::declaration_site;
use super::{Rewrite, Site, Splice, Tokens, flow};
use crate::build::Integers;
use crate::search::mutants::syntax::Syntax;
use crate::task::Overflow;

/// This is a type apart from `long long`, so that a source's overloads for both stay two.
const WIDE: &str = "long";
const TYPES: [&str; 2] = ["int", "long long"];
const MODIFIERS: [&str; 4] = ["unsigned", "signed", "long", "short"];

/// Goes from 32 bits to 64. Only in Java does the twin depend on what has overflowed.
pub fn wider_integers(syntax: &Syntax, overflows: &[Overflow]) -> Option<Rewrite> {
    let tokens = &Tokens::of(syntax);
    match syntax.grammar.integers {
        Integers::Unbounded => None,
        Integers::AsInC => wider_in_c(tokens),
        Integers::AsInRust => Rewrite::of_companions(in_rust(tokens, &[("i32", "i64")])),
        Integers::AsInJava => Rewrite::of_companions(flow::from_overflows(syntax, overflows)),
    }
}

/// Goes from 64 bits to 128.
pub fn widest_integers(syntax: &Syntax) -> Option<Rewrite> {
    let tokens = &Tokens::of(syntax);
    match syntax.grammar.integers {
        Integers::Unbounded | Integers::AsInJava => None,
        Integers::AsInC => {
            let rewrite =
                Rewrite::of_companions(tokens.places().filter_map(|place| to_128_bits(tokens, place)).collect())?;
            Some(Rewrite { companions: rewrite.companions, ..Rewrite::in_c(tokens) })
        }
        Integers::AsInRust => Rewrite::of_companions(in_rust(tokens, &[("i64", "i128")]))
            .map(|rewrite| Rewrite { basics: in_rust(tokens, &[("i32", "i64")]), ..rewrite }),
    }
}

/// Gives the splices of each step to a wider type.
pub fn wider_in_rust(syntax: &Syntax) -> [Vec<Splice>; 3] {
    [("i32", "i64"), ("u32", "u64"), ("f32", "f64")].map(|types| in_rust(&Tokens::of(syntax), &[types]))
}

fn in_rust(tokens: &Tokens, types: &[(&str, &str)]) -> Vec<Splice> {
    let widened = |place: usize| {
        let word = tokens.word(place, 0);
        let (number, wide) = types.iter().find_map(|(narrow, wide)| Some((word.strip_suffix(narrow)?, wide)))?;
        let is_a_type = number.is_empty() || number.starts_with(|c: char| c.is_ascii_digit());
        is_a_type.then(|| (tokens.spans[place].clone(), format!("{number}{wide}")))
    };
    tokens.places().filter_map(widened).collect()
}

fn wider_in_c(tokens: &Tokens) -> Option<Rewrite> {
    let int_is_a_macro =
        tokens.places().any(|place| tokens.word(place, 0) == "#define" && tokens.word(place, 1) == "int");
    let fills_by_bytes = tokens.has("memset");
    let mut rewrite = Rewrite::in_c(tokens);
    let mut is_in_mains_head = false;
    for place in tokens.places() {
        let (word, span) = (tokens.word(place, 0), tokens.spans[place].clone());
        is_in_mains_head = word == "main" || is_in_mains_head && word != ")";
        if let Some(value) = plain_literal(word).filter(|_| !is_in_mains_head && !is_a_pure_virtual(tokens, place)) {
            let wide = if fills_by_bytes { with_its_bytes_repeated(value) } else { None };
            let splice = (span, wide.unwrap_or_else(|| format!("{word}L")));
            match expression_sized_by(tokens, place) {
                Some(code) => rewrite.sites.push(Site::new(splice.0.start, vec![code], vec![splice], tokens.syntax)),
                None => rewrite.companions.push(splice),
            }
        } else if !is_in_mains_head && (word != "int" || !int_is_a_macro) {
            rewrite.sites.extend(narrow_type(tokens, place).map(|splice| declaration_site(splice, tokens.syntax)));
        }
    }
    rewrite.sites = rewrite.sites.into_iter().map(|site| site.with_types(TYPES)).collect();
    (!rewrite.sites.is_empty() || !rewrite.formats.is_empty()).then_some(rewrite)
}

fn narrow_type(tokens: &Tokens, place: usize) -> Option<Splice> {
    let [before, word, after] = [-1, 0, 1].map(|offset| tokens.word(place, offset));
    let span = tokens.spans[place].clone();
    let marks_a_postfix = before == "(" && ["++", "--"].contains(&tokens.word(place, -2));
    // `qsort` wants its comparison to give an `int`.
    let is_a_comparison = [2, 3, 4].map(|offset| tokens.word(place, offset)) == ["(", "const", "void"];
    match word {
        _ if MODIFIERS.contains(&before) || MODIFIERS.contains(&after) || after == "main" => None,
        _ if marks_a_postfix || is_a_comparison || before == "#define" => None,
        "short" if after == "int" => Some((span.start..tokens.spans[place + 1].end, WIDE.into())),
        "int" | "short" => Some((span, WIDE.into())),
        "int32_t" => Some((span, "int64_t".into())),
        _ => None,
    }
}

/// Gives the value of a literal whose type is `int`.
fn plain_literal(word: &str) -> Option<i32> {
    let digits = word.trim_start_matches(['-', '+']).replace('\'', "").to_ascii_lowercase();
    match digits.strip_prefix("0x") {
        _ if word.starts_with('\'') => None,
        Some(hex) => i32::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok(),
    }
}

fn is_a_pure_virtual(tokens: &Tokens, place: usize) -> bool {
    [")", "const"].contains(&tokens.word(place, -2)) && tokens.word(place, -1) == "="
}

/// A number such as 0x3f3f3f3f stands for what `memset` leaves, which is twice as long in the twin.
fn with_its_bytes_repeated(value: i32) -> Option<String> {
    let bytes = value.to_le_bytes();
    (value > 0 && bytes == [bytes[0]; 4]).then(|| format!("0x{value:08x}{value:08x}L"))
}

/// Gives the start of an expression that takes its type from this literal.
fn expression_sized_by(tokens: &Tokens, place: usize) -> Option<String> {
    const MOST_ARGUMENT_TOKENS: isize = 32;
    let [before, word, after] = [-1, 0, 1].map(|offset| tokens.word(place, offset));
    let mut statement = (1..MOST_ARGUMENT_TOKENS).map(|back| tokens.word(place, -back)).take_while(|word| *word != ";");
    if after == "<<" && before != "<<" {
        Some(format!("{word} << {}", tokens.word(place, 2)))
    } else {
        (before == "," && after == ")" && statement.any(|word| word == "accumulate"))
            .then(|| format!("accumulate(…, {word})"))
    }
}

fn to_128_bits(tokens: &Tokens, place: usize) -> Option<Splice> {
    let (word, start) = (tokens.word(place, 0), tokens.spans[place].start);
    let digits = word.to_ascii_lowercase().strip_suffix("ll").map(String::from);
    if digits.is_some_and(|digits| digits.parse::<i64>().is_ok()) {
        let (sign, number) = word.split_at(usize::from(word.starts_with(['-', '+'])));
        return Some((tokens.spans[place].clone(), format!("{sign}((__int128){number})")));
    }
    let is_of_a_type = |word: &str| MODIFIERS.contains(&word) || ["int", "double"].contains(&word);
    let follows_its_alias = tokens.word(place, -2) == "#define";
    match word {
        "int64_t" => Some(tokens.renamed(place, "__int128".into())),
        "long" if follows_its_alias || !is_of_a_type(tokens.word(place, -1)) => {
            // The line's end tells a macro's last word from the next line's first.
            let is_on_its_line = |ahead: &usize| !tokens.syntax.text[start..tokens.spans[*ahead].end].contains('\n');
            let of_the_type = (place..tokens.spans.len()).take_while(|ahead| is_of_a_type(tokens.word(*ahead, 0)));
            let places: Vec<usize> = of_the_type.take_while(is_on_its_line).collect();
            let is_signed = places.iter().all(|&place| !["unsigned", "double"].contains(&tokens.word(place, 0)));
            is_signed.then_some((start..tokens.spans[*places.last()?].end, "__int128".into()))
        }
        _ => None,
    }
}
