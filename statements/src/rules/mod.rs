//! What the sentences say is true of the input's values. A sentence that says more than is understood is marked unread.

mod bounds;
mod clause;
mod comparisons;
mod distinctness;
mod existence;
mod listings;
mod long_numbers;
mod names;
mod places;
mod properties;
mod relations;
mod scope;
mod subjects;

use crate::grammar::term::Term;
use crate::grammar::{Atom, Meaning};
use crate::layout::{Branch, Layout};
use crate::sentence::Sentence;
use clause::Clause;
use generators::syntax::Operator;
use names::Names;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Compare(Term, Operator, Term),
    Holds(Condition),
    /// The variable is one of these numbers or words, or of those that other claims name.
    OneOf(usize, Vec<Term>),
    /// The word has these characters, or those that other claims name.
    Alphabet(usize, String),
    Is(Term, Meaning),
    /// No two rows agree in all of these.
    Distinct(Vec<usize>),
    Pooled(Pool),
    /// Some query has this form.
    HasForm(Branch),
    /// A blank line goes with each test. The samples show where.
    BlankLines,
    Decimals(usize, u32),
    Symmetric(usize),
    Diagonal(usize, Term),
    /// Some list is so, and the sentence does not say which.
    Somewhere(Meaning),
    /// For a loop, a cycle and multiple edges the claim is that there is none. `Same` bars an edge in the other direction too.
    Graph(Meaning),
}

/// The description states this as a condition, and not as a range or an option.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Compare(Term, Operator, Term),
    /// The sums in the first term run over all tests.
    Total(Term, Operator, Term),
    /// The sums run over the innermost list alone, so this holds for each row.
    RowTotal(Term, Operator, Term),
    /// The two tuples differ in some place.
    Differ([Vec<Term>; 2]),
    Occurs {
        word: usize,
        characters: String,
        operator: Operator,
        times: Term,
        /// Without this, it is the count in all the words of a list.
        is_of_each_word: bool,
    },
    /// The comparison holds in so many rows, at least or exactly.
    Some {
        left: Term,
        operator: Operator,
        right: Term,
        how_often: Operator,
        times: i128,
    },
}

/// Each member is the columns of one list. A row of one member equals no row of an earlier member.
#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub members: Vec<Vec<usize>>,
    /// Nor does it equal another row of its own. Without this there are two members.
    pub has_no_repeats: bool,
}

impl Claim {
    /// Gives a property such as "positive" as the comparison that it is, if it is one.
    pub fn comparison(term: Term, property: Meaning) -> Option<Claim> {
        let parity = |term: Term| Term::operation(term, Operator::Remainder, 2.into());
        Some(match property {
            Meaning::Positive => Claim::Compare(term, Operator::Greater, 0.into()),
            Meaning::NonNegative => Claim::Compare(term, Operator::AtLeast, 0.into()),
            Meaning::NonZero => Claim::Compare(term, Operator::Unequal, 0.into()),
            Meaning::Even => Claim::Compare(parity(term), Operator::Equal, 0.into()),
            Meaning::Odd => Claim::Compare(parity(term), Operator::Unequal, 0.into()),
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub claim: Claim,
    pub sentence: usize,
    /// It was said in passing, and counts only where nothing else is said.
    pub is_soft: bool,
}

/// This is what every clause may look at.
struct Context<'a> {
    layout: &'a Layout,
    sentences: &'a [Sentence],
    names: Names<'a>,
    /// These words gloss the variables, so a guarantee may use them for those.
    vocabulary: BTreeSet<&'a str>,
    /// The input section or the constraints compare these with something.
    compared: BTreeSet<usize>,
    /// A chain of comparisons has these as they are, with no bars or indexes, so they are no words.
    numbers: BTreeSet<usize>,
}

/// Also names the variables that only later sentences have a name for.
pub fn read(layout: &mut Layout, sentences: &mut [Sentence]) -> Vec<Rule> {
    let lengths = names::adopt(layout, sentences);
    let names = Names { layout, lengths };
    let glosses = sentences.iter().filter(|sentence| sentence.is_of_the_layout).flat_map(|sentence| &sentence.atoms);
    let counted = sentences
        .iter()
        .flat_map(|it| it.atoms.windows(2))
        .filter(|both| both[0].term().is_some_and(|it| it.name().is_some_and(|it| names.is_known(it))));
    let plural = counted.map(|both| &both[1]);
    let vocabulary = glosses
        .chain(plural)
        .filter_map(|atom| if let Atom::Word(word) = atom { Some(word.as_str()) } else { None })
        .collect();
    let relations =
        sentences.iter().filter(|sentence| sentence.is_about_the_input()).flat_map(Sentence::names_in_relations);
    let compared = relations.flat_map(|name| names.candidates(name)).collect();
    let chains = sentences
        .iter()
        .flat_map(|it| &it.atoms)
        .filter_map(|atom| if let Atom::Relation(it) = atom { Some(it) } else { None });
    let bare = chains
        .filter(|it| it.signs.len() > 1)
        .flat_map(|it| it.terms())
        .filter_map(Term::name)
        .filter(|it| it.indexes.is_empty() && !names.lengths.contains_key(&it.base));
    let numbers = bare.flat_map(|name| names.candidates(name)).collect();
    let context = Context { layout, sentences, names, vocabulary, compared, numbers };
    let (mut rules, mut unread) = (Vec::new(), Vec::new());
    for nth in 0..sentences.len() {
        let (own, is_understood) = Clause::read(&context, nth);
        rules.extend(own);
        unread.extend((!is_understood).then_some(nth));
    }
    unread.extend(long_numbers::as_words(&mut rules));
    unread.into_iter().for_each(|nth| sentences[nth].is_unread = true);
    rules
}
