//! The twin with more precise floats.

use super::culprit::declaration_site;
use super::{Rewrite, Site, Tokens};
use crate::build::Integers;
use crate::search::mutants::syntax::Syntax;

const PRECISE: &str = "long double";
/// Each of these takes an integer as a `double`.
const FUNCTIONS: [&str; 6] = ["sqrt", "cbrt", "pow", "log", "log2", "log10"];

pub fn precise_floats(syntax: &Syntax) -> Option<Rewrite> {
    let tokens = &Tokens::of(syntax);
    match syntax.grammar.integers {
        Integers::Unbounded => None,
        Integers::AsInC => in_c(tokens),
        Integers::AsInRust => renamed(tokens, &[("f32", "f64")]),
        Integers::AsInJava => renamed(
            tokens,
            &[("float", "double"), ("Float", "Double"), ("nextFloat", "nextDouble"), ("parseFloat", "parseDouble")],
        ),
    }
}

/// These languages have only two floats, which do not mix. So there is one site, at the first that is declared.
fn renamed(tokens: &Tokens, names: &[(&'static str, &'static str)]) -> Option<Rewrite> {
    let rename = |place| {
        let (_, precise) = names.iter().find(|(name, _)| *name == tokens.word(place, 0))?;
        Some((tokens.spans[place].clone(), precise.to_string()))
    };
    Rewrite::of_companions(tokens.places().filter_map(rename).collect())
}

fn in_c(tokens: &Tokens) -> Option<Rewrite> {
    let syntax = tokens.syntax;
    let functions: Vec<&str> = FUNCTIONS.into_iter().filter(|name| !tokens.defines(name)).collect();
    let mut rewrite = Rewrite::in_c(tokens);
    for place in tokens.places() {
        let (word, span) = (tokens.word(place, 0), tokens.spans[place].clone());
        let narrow = ["float", "double"].into_iter().find(|name| *name == word);
        if let Some(narrow) = narrow.filter(|_| !["long", "#define"].contains(&tokens.word(place, -1))) {
            rewrite.sites.push(declaration_site((span, PRECISE.into()), syntax).with_types([narrow, PRECISE]));
        } else if functions.contains(&word) && tokens.word(place, 1) == "(" {
            let splice = tokens.renamed(place, format!("__builtin_{word}l"));
            let site = Site::new(span.start, vec![word.into()], vec![splice], syntax);
            rewrite.sites.push(site.with_types(["double", PRECISE]));
        } else if let Some(digits) = fraction(word) {
            let splice = (span.clone(), format!("{digits}L"));
            if ["*", "/"].iter().any(|sign| [tokens.word(place, -1), tokens.word(place, 1)].contains(sign)) {
                let site = Site::new(span.start, vec![word.into()], vec![splice], syntax);
                rewrite.sites.push(site.with_types(["double", PRECISE]));
            } else {
                rewrite.companions.push(splice);
            }
        }
    }
    (!rewrite.sites.is_empty()).then_some(rewrite)
}

/// Gives a literal of type `float` or `double` without its suffix.
fn fraction(word: &str) -> Option<&str> {
    let digits = word.trim_end_matches(['f', 'F']);
    let is_a_number = digits.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit());
    (is_a_number && digits.contains(['.', 'e', 'E']) && digits.parse::<f64>().is_ok()).then_some(digits)
}
