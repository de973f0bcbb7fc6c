//! Twins of a source, which must print what it does. Each keeps the source's lines.

mod arrays;
mod culprit;
mod floats;
mod flow;
mod infinity;
mod integers;
#[cfg(test)]
mod tests;
mod unset;

pub use arrays::larger_arrays;
pub use culprit::culprit;
pub use floats::precise_floats;
pub(super) use flow::Flow;
pub use infinity::{Raise, larger_infinities};
pub(super) use integers::wider_in_rust;
pub use integers::{wider_integers, widest_integers};
pub use unset::zeroed;

use super::syntax::{Splice, Syntax};
use crate::build::Grammar;
use crate::system::order::SharedSort;
use std::cmp::Reverse;
use std::ops::Range;

/// This is how a source becomes its twin.
#[derive(Default)]
pub struct Rewrite {
    pub sites: Vec<Site>,
    /// The whole twin has these too, so that its types still match.
    companions: Vec<Splice>,
    /// Every copy has these, whichever of the sites it takes.
    basics: Vec<Splice>,
    /// So it has these calls, whose formats follow their arguments. That alone mends a format that is too narrow.
    formats: Vec<Site>,
    needs_the_shim: bool,
}

/// A site is a declaration or an expression that can be changed by itself.
#[derive(Clone, Default)]
pub struct Site {
    pub line: usize,
    /// These are the declared names, or else the expression.
    pub names: Vec<String>,
    pub types: Option<[&'static str; 2]>,
    /// A declaration of several names has one of these for each.
    pub finer: Vec<Site>,
    splices: Vec<Splice>,
}

impl Site {
    fn new(at: usize, names: Vec<String>, splices: Vec<Splice>, syntax: &Syntax) -> Site {
        Site { line: syntax.place_of(at).0, names, splices, ..Site::default() }
    }

    fn with_types(self, types: [&'static str; 2]) -> Site {
        let finer = self.finer.into_iter().map(|site| site.with_types(types)).collect();
        Site { types: Some(types), finer, ..self }
    }
}

impl Rewrite {
    fn of_sites(sites: Vec<Site>) -> Option<Rewrite> {
        (!sites.is_empty()).then_some(Rewrite { sites, ..Rewrite::default() })
    }

    fn of_companions(companions: Vec<Splice>) -> Option<Rewrite> {
        (!companions.is_empty()).then_some(Rewrite { companions, ..Rewrite::default() })
    }

    fn in_c(tokens: &Tokens) -> Rewrite {
        Rewrite { formats: tokens.formatted_calls(), needs_the_shim: true, ..Rewrite::default() }
    }

    /// Gives the rewrite whose sites are the calls with formats.
    pub fn of_the_formats(&self) -> Rewrite {
        Rewrite { sites: self.formats.clone(), needs_the_shim: self.needs_the_shim, ..Rewrite::default() }
    }

    pub fn whole(&self, syntax: &Syntax) -> String {
        self.text(self.sites.iter().flat_map(|site| &site.splices).chain(&self.companions), syntax)
    }

    pub fn with_only(&self, sites: &[&Site], syntax: &Syntax) -> String {
        self.text(sites.iter().flat_map(|site| &site.splices), syntax)
    }

    /// Of two splices that overlap, the outer one counts, or else the one that is given first.
    fn text<'a>(&'a self, chosen: impl Iterator<Item = &'a Splice>, syntax: &Syntax) -> String {
        let shim = self.needs_the_shim.then(|| shim(syntax));
        let always = self.basics.iter().chain(self.formats.iter().flat_map(|site| &site.splices));
        let mut splices: Vec<&Splice> = chosen.chain(always).collect();
        splices.splice(..0, &shim);
        splices.order_by_key(|(bytes, _)| (bytes.start, !bytes.is_empty(), Reverse(bytes.end)));
        let (mut copy, mut copied) = (String::new(), 0);
        for (bytes, text) in splices {
            if bytes.start >= copied {
                let line_ends = "\n".repeat(syntax.text[bytes.clone()].matches('\n').count());
                copy.extend([&syntax.text[copied..bytes.start], text, &line_ends]);
                copied = bytes.end;
            }
        }
        copy + &syntax.text[copied..]
    }
}

/// It comes before the source's own macros, but after a header that may be precompiled.
fn shim(syntax: &Syntax) -> Splice {
    let is_everything = |line: &str| line.trim_start().starts_with('#') && line.contains("bits/stdc++.h");
    let mut lines = syntax.text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end, line))
    });
    let first_include = lines.find(|(_, line)| line.trim_start().starts_with('#') && line.contains("include"));
    let at = first_include.filter(|(_, line)| is_everything(line) && !line.contains("/*")).map_or(0, |(end, _)| end);
    (at..at, format!("{}#line {}\n", Grammar::WIDE_SHIM, syntax.place_of(at).0))
}

/// These are a source's tokens, also those in its macros.
struct Tokens<'s> {
    syntax: &'s Syntax,
    spans: Vec<Range<usize>>,
}

impl<'s> Tokens<'s> {
    fn of(syntax: &'s Syntax) -> Tokens<'s> {
        Tokens { syntax, spans: syntax.tokens() }
    }

    fn places(&self) -> Range<usize> {
        0..self.spans.len()
    }

    /// Gives the token that is so far from a place, or nothing past either end.
    fn word(&self, place: usize, offset: isize) -> &'s str {
        let span = place.checked_add_signed(offset).and_then(|place| self.spans.get(place));
        span.map_or("", |span| &self.syntax.text[span.clone()])
    }

    fn has(&self, word: &str) -> bool {
        self.places().any(|place| self.word(place, 0) == word)
    }

    /// Replaces a name of the library, with the namespace before it.
    fn renamed(&self, place: usize, name: String) -> Splice {
        let before = match (self.word(place, -2), self.word(place, -1)) {
            ("std", "::") => 2,
            (_, "::") => 1,
            _ => 0,
        };
        (self.spans[place - before].start..self.spans[place].end, name)
    }

    /// Says whether the source has a function, a member or a macro of this name.
    fn defines(&self, name: &str) -> bool {
        let is_a_type = |word: &str| word.starts_with(char::is_alphabetic) && !["return", "else"].contains(&word);
        let is_an_alias = |place| self.word(place, -2) == "#define";
        self.places().any(|place| {
            let before = self.word(place, -1);
            self.word(place, 0) == name
                && (is_a_type(before) && !is_an_alias(place) || ["#define", ".", "->"].contains(&before))
        })
    }

    /// Gives the calls that take a format their like in the shim.
    fn formatted_calls(&self) -> Vec<Site> {
        let names = ["scanf", "printf", "fscanf", "fprintf"];
        let is_own = |place| [".", "->", "#define"].contains(&self.word(place, -1));
        let calls = self.places().filter(|&place| names.contains(&self.word(place, 0)) && !is_own(place));
        let site = |place| {
            let splice = self.renamed(place, format!("harness_{}", self.word(place, 0)));
            Site {
                types: Some(["%d", "%lld"]),
                ..Site::new(splice.0.start, vec![self.word(place, 0).into()], vec![splice], self.syntax)
            }
        };
        calls.map(site).collect()
    }
}
