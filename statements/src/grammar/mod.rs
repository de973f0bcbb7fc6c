//! Reads one sentence into atoms: formulas, quotations, and the phrases of the table. It knows nothing of the input.

mod fold;
pub mod formula;
pub mod lexer;
mod phrases;
pub mod term;

pub use phrases::Meaning;

use formula::Parser;
use generators::syntax::Operator;
use lexer::{Kind, Token};
use term::{Relation, Term};

#[derive(Clone, Debug, PartialEq)]
pub enum Atom {
    Phrase(Meaning),
    /// The table does not have this word. It is kept in the singular.
    Word(String),
    Term(Term),
    /// The atom is "i-th".
    Nth(Term),
    Relation(Relation),
    Quote(String),
    Sign(char),
    /// The atom is "at most 100", which is about whatever the sentence speaks of. A remainder is "divisible by".
    Bound(Operator, Term),
    /// The atom is "between 1 and n".
    Range([Term; 2]),
    /// The layout has taken this for a variable, by its number.
    Declared(usize),
}

const NUMBERS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

impl Atom {
    pub fn is(&self, meaning: Meaning) -> bool {
        *self == Atom::Phrase(meaning)
    }

    pub fn meaning(&self) -> Option<Meaning> {
        if let Atom::Phrase(meaning) = self { Some(*meaning) } else { None }
    }

    pub fn is_one_of(&self, meanings: &[Meaning]) -> bool {
        self.meaning().is_some_and(|meaning| meanings.contains(&meaning))
    }

    pub fn is_a_joint(&self) -> bool {
        self.is_one_of(&[Meaning::And, Meaning::Or]) || *self == Atom::Sign(',')
    }

    /// It adds nothing to what the words around it say.
    pub fn is_a_filler(&self) -> bool {
        self.is_one_of(&[Meaning::Filler, Meaning::Given, Meaning::But, Meaning::Restates])
    }

    pub fn term(&self) -> Option<&Term> {
        if let Atom::Term(term) = self { Some(term) } else { None }
    }
}

pub fn has(atoms: &[Atom], meaning: Meaning) -> bool {
    atoms.contains(&Atom::Phrase(meaning))
}

pub fn atoms(sentence: &str) -> Vec<Atom> {
    let tokens = lexer::tokens(sentence);
    let (mut atoms, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        at = match phrases::at_the_start(&tokens[at..]) {
            Some((meanings, length)) => {
                atoms.extend(meanings.iter().copied().map(Atom::Phrase));
                at + length
            }
            None => {
                let (atom, end) = formula(&tokens, at).unwrap_or_else(|| (lone(&tokens[at].kind), at + 1));
                atoms.push(atom);
                end
            }
        };
    }
    fold::folded(atoms)
}

fn formula(tokens: &[Token], at: usize) -> Option<(Atom, usize)> {
    let mut parser = Parser::new(tokens, at);
    if let Some(relation) = parser.relation() {
        return Some((naming(&relation).map_or(Atom::Relation(relation.clone()), Atom::Term), parser.at));
    }
    let mut parser = Parser::new(tokens, at);
    let term = parser.term()?;
    let is_an_ending =
        |kind: &Kind| matches!(kind, Kind::Word(word) if ["th", "st", "nd", "rd"].contains(&word.as_str()));
    let after = parser.at + usize::from(tokens.get(parser.at).is_some_and(|token| token.kind == Kind::Sign('-')));
    Some(match tokens.get(after) {
        Some(token) if is_an_ending(&token.kind) => (Atom::Nth(term), after + 1),
        _ => (Atom::Term(term), parser.at),
    })
}

/// `A = (A_1, …, A_N)` only says what A is.
fn naming(relation: &Relation) -> Option<Term> {
    match (&relation.sides[..], &relation.signs[..]) {
        ([name, list], [Operator::Equal]) if name[0].name().is_some() && matches!(list[..], [Term::List(_)]) => {
            Some(list[0].clone())
        }
        _ => None,
    }
}

fn lone(kind: &Kind) -> Atom {
    match kind {
        Kind::Word(word) | Kind::Name(word) => match NUMBERS.iter().position(|number| number == word) {
            Some(value) => Atom::Term((value as i128).into()),
            None => Atom::Word(singular(word)),
        },
        Kind::Number(value, places) => Atom::Term(Term::Number(*value, *places)),
        Kind::Sign(sign) => Atom::Sign(*sign),
        Kind::Quote(text) => Atom::Quote(text.clone()),
    }
}

/// The result need be no word, if only both forms give it.
fn singular(word: &str) -> String {
    let stem = word.strip_suffix("ies").map(|stem| format!("{stem}y"));
    stem.unwrap_or_else(|| word.trim_end_matches('s').trim_end_matches('e').into())
}
