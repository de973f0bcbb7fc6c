//! Looks phrases up in the table, `phrases.txt`.

use super::lexer::{Kind, Token, tokens};
use generators::syntax::Operator;
use std::collections::HashMap;
use std::sync::LazyLock;

/// The table says what each of these stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
pub enum Meaning {
    Filler,
    And,
    Or,
    To,
    Is,
    Each,
    Few,
    But,
    A,
    Not,
    If,
    Given,
    Line,
    Lines,
    First,
    Then,
    Them,
    OneOf,
    Tests,
    EachTest,
    TestCount,
    AllTests,
    Query,
    Type,
    Spaced,
    Glued,
    Blank,
    Input,
    Integer,
    Integers,
    Real,
    String,
    Strings,
    Character,
    Characters,
    Array,
    Pair,
    Edge,
    Elements,
    AtMost,
    AtLeast,
    Less,
    Greater,
    Exactly,
    OrMore,
    OrLess,
    Under,
    Between,
    Length,
    Sum,
    Absolute,
    Decimals,
    Divisible,
    Occurrences,
    Positive,
    NonNegative,
    NonEmpty,
    NonZero,
    Even,
    Odd,
    Prime,
    Distinct,
    Same,
    Permutation,
    Increasing,
    NonDecreasing,
    Decreasing,
    NonIncreasing,
    Balanced,
    Lowercase,
    Uppercase,
    Letters,
    Digits,
    Binary,
    Brackets,
    Tree,
    Connected,
    Cycle,
    Loop,
    Multi,
    Directed,
    Undirected,
    Bipartite,
    Guarantee,
    Constraint,
    Waives,
    May,
    Explains,
    Restates,
    Numbered,
    Partial,
    Alarm,
    Caution,
    Exists,
    LeadingZeros,
    Task,
    Definition,
    Error,
    AnyCase,
    AnyAnswer,
    Least,
    Modulo,
    Interactive,
}

impl Meaning {
    pub fn comparison(self) -> Option<Operator> {
        match self {
            Meaning::AtMost => Some(Operator::AtMost),
            Meaning::AtLeast => Some(Operator::AtLeast),
            Meaning::Less => Some(Operator::Less),
            Meaning::Greater => Some(Operator::Greater),
            Meaning::Exactly => Some(Operator::Equal),
            Meaning::Divisible => Some(Operator::Remainder),
            _ => None,
        }
    }

    fn is_among(self, first: Meaning, last: Meaning) -> bool {
        (first..=last).contains(&self)
    }

    /// It says what kind of value is read.
    pub fn is_a_noun(self) -> bool {
        self.is_among(Meaning::Integer, Meaning::Array)
    }

    pub fn is_of_values(self) -> bool {
        self.is_among(Meaning::Positive, Meaning::Balanced)
    }

    pub fn is_an_alphabet(self) -> bool {
        self.is_among(Meaning::Lowercase, Meaning::Brackets)
    }

    pub fn is_of_graphs(self) -> bool {
        self.is_among(Meaning::Tree, Meaning::Bipartite)
    }

    /// It may stand between a number and its noun.
    pub fn is_an_adjective(self) -> bool {
        matches!(self, Meaning::Filler | Meaning::Spaced | Meaning::Waives | Meaning::Alarm)
            || self.is_of_values()
            || self.is_an_alphabet()
    }
}

/// This stands for any one word in a phrase.
const ANY_WORD: &str = "@";

struct Phrase {
    keys: Vec<String>,
    meanings: Vec<Meaning>,
}

/// The phrases are kept by their first tokens.
static TABLE: LazyLock<HashMap<String, Vec<Phrase>>> = LazyLock::new(|| {
    let mut table: HashMap<String, Vec<Phrase>> = HashMap::new();
    let rows = include_str!("phrases.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    for (meanings, phrases) in rows.map(|row| row.split_once(": ").expect("a row has a colon")) {
        let meanings: Vec<Meaning> =
            meanings.split(' ').map(|name| name.parse().expect("a row has meanings")).collect();
        for phrase in phrases.split(", ").flat_map(spelt_out) {
            let keys: Vec<String> = tokens(&phrase).iter().map(key).collect();
            table.entry(keys[0].clone()).or_default().push(Phrase { keys, meanings: meanings.clone() });
        }
    }
    table
});

fn spelt_out(phrase: &str) -> Vec<String> {
    let Some((before, (choices, after))) = phrase.split_once('(').and_then(|(a, b)| Some((a, b.split_once(')')?)))
    else {
        return vec![phrase.into()];
    };
    let endings = spelt_out(after);
    choices
        .split('|')
        .flat_map(|choice| endings.iter().map(move |ending| format!("{before}{choice}{ending}")))
        .collect()
}

fn key(token: &Token) -> String {
    match &token.kind {
        Kind::Word(word) | Kind::Name(word) => word.clone(),
        Kind::Number(value, places) => format!("{value}{}", ".".repeat(*places as usize)),
        Kind::Sign(sign) => sign.to_string(),
        Kind::Quote(_) => String::new(),
    }
}

/// Gives the meanings of the longest phrase, and the number of its tokens.
pub fn at_the_start(tokens: &[Token]) -> Option<(&'static [Meaning], usize)> {
    let fits = |(own, token): (&String, &Token)| {
        *own == key(token) || own == ANY_WORD && matches!(token.kind, Kind::Word(_) | Kind::Name(_) | Kind::Number(..))
    };
    let is_there = |phrase: &&Phrase| {
        let is_a_name = phrase.keys.len() == 1 && matches!(tokens[0].kind, Kind::Name(_));
        !is_a_name && phrase.keys.len() <= tokens.len() && phrase.keys.iter().zip(tokens).all(fits)
    };
    let longest = TABLE.get(&key(tokens.first()?))?.iter().filter(is_there).max_by_key(|phrase| phrase.keys.len())?;
    Some((&longest.meanings, longest.keys.len()))
}
