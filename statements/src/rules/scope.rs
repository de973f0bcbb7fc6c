//! How closely each part of a sentence must be understood.

use crate::grammar::term::Term;
use crate::grammar::{Atom, Meaning, has};
use crate::page::Section;
use crate::sentence::Sentence;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// This is a constraint or a guarantee, so every word counts.
    Strict,
    /// This says what the values mean. It may use any words but those that sound like a guarantee.
    Gloss,
    /// The story tells what is given. It is read like a gloss, but much of it is not about the input.
    Story,
    Ignored,
}

/// A segment is what stands between brackets, semicolons and the start of a guarantee.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scope {
    pub care: Care,
    pub segment: usize,
    pub is_bracketed: bool,
}

const EXPLAINING: [Meaning; 8] = [
    Meaning::Blank,
    Meaning::Explains,
    Meaning::If,
    Meaning::May,
    Meaning::Waives,
    Meaning::Numbered,
    Meaning::Spaced,
    Meaning::Tests,
];

fn usual_care(sentence: &Sentence) -> Care {
    // What stands before "that is" may be a guarantee.
    let restating = sentence.atoms.iter().position(|atom| atom.is(Meaning::Restates)).filter(|&at| at > 1);
    let opening = &sentence.atoms[..restating.map_or(sentence.atoms.len(), |at| at - 1)];
    let explains = EXPLAINING.iter().any(|&meaning| has(opening, meaning));
    let is_a_gloss = sentence.atoms.iter().any(|atom| matches!(atom, Atom::Sign('—') | Atom::Nth(_) | Atom::Quote(_)));
    let has_a_limit = sentence.has(Meaning::Sum) && sentence.atoms.iter().any(|atom| matches!(atom, Atom::Bound(..)));
    // The sentence is like "City 1 is the capital".
    let names_one = matches!(
        sentence.atoms[..],
        [Atom::Word(_), Atom::Term(_), Atom::Phrase(Meaning::Is), ..]
            | [_, Atom::Term(Term::Number(..)), Atom::Phrase(Meaning::Is), ..]
    );
    // The sentence is like "there is an i such that …".
    let claims_one = sentence
        .atoms
        .iter()
        .find(|it| !it.is(Meaning::Filler))
        .is_some_and(|it| it.is_one_of(&[Meaning::Given, Meaning::Exists]))
        && sentence.text.contains("such that");
    match sentence.section {
        Section::Scoring | Section::Interaction => Care::Ignored,
        _ if sentence.is_of_the_layout => Care::Gloss,
        _ if sentence.text.starts_with('#') => Care::Ignored,
        Section::Input if explains_bars(&sentence.atoms) => Care::Ignored,
        Section::Input if has(opening, Meaning::Definition) && !sentence.has(Meaning::Guarantee) => Care::Ignored,
        Section::Input if (explains || is_a_gloss || names_one) && !has_a_limit && !claims_one => Care::Gloss,
        Section::Input | Section::Constraints => Care::Strict,
        Section::Story if !sentence.has(Meaning::Definition) && !sentence.text.ends_with('?') => Care::Story,
        _ => Care::Ignored,
    }
}

/// The sentence is like "here |s| is the length of s".
fn explains_bars(atoms: &[Atom]) -> bool {
    let (bars, others): (Vec<&Term>, _) =
        atoms.iter().filter_map(Atom::term).partition(|it| matches!(it, Term::Bars(_)));
    let is_plain = |atom: &Atom| {
        atom.is_a_joint()
            || atom.is_one_of(&[Meaning::Filler, Meaning::Is, Meaning::Length, Meaning::String, Meaning::Strings])
            || matches!(atom, Atom::Term(_) | Atom::Sign('.'))
    };
    !bars.is_empty()
        && has(atoms, Meaning::Length)
        && atoms.iter().all(is_plain)
        && others.iter().all(|&it| bars.iter().any(|own| own.parts() == std::slice::from_ref(it)))
}

pub fn scopes(sentence: &Sentence) -> Vec<Scope> {
    let atoms = &sentence.atoms;
    let is_void = sentence.has(Meaning::Partial) || sentence.section == Section::Scoring;
    let mut current = Scope { care: usual_care(sentence), segment: 0, is_bracketed: false };
    let (mut outer, mut scopes) = (Vec::new(), Vec::new());
    for (at, atom) in atoms.iter().enumerate() {
        let opens_a_condition = atom.is(Meaning::If) && current.care == Care::Story;
        match atom {
            Atom::Sign('(') => {
                outer.push(current);
                let inner = &atoms[at..at + atoms[at..].iter().take_while(|atom| **atom != Atom::Sign(')')).count()];
                let is_a_constraint = inner.iter().any(|atom| matches!(atom, Atom::Relation(_)))
                    && !has(inner, Meaning::If)
                    && !has(inner, Meaning::Explains);
                let is_a_remark =
                    inner.iter().all(|atom| !matches!(atom, Atom::Relation(_) | Atom::Bound(..) | Atom::Range(_)))
                        && (has(inner, Meaning::Length) || has(inner, Meaning::Explains));
                let follows_a_value = at > 0 && matches!(atoms[at - 1], Atom::Quote(_) | Atom::Term(_));
                let is_a_remark = is_a_remark
                    || follows_a_value
                        && inner[1..].iter().all(|atom| matches!(atom, Atom::Word(_)) || atom.is_a_filler());
                let care = match current.care {
                    Care::Gloss if is_a_constraint => Care::Strict,
                    Care::Strict if is_a_remark => Care::Ignored,
                    care => care,
                };
                current = Scope { care, segment: at + 1, is_bracketed: true };
            }
            Atom::Sign(')') => current = outer.pop().unwrap_or(current),
            Atom::Sign(';') => current.segment = at + 1,
            Atom::Phrase(Meaning::Guarantee)
                if sentence.is_about_the_input()
                    || !sentence.has(Meaning::Definition) && sentence.section != Section::Examples =>
            {
                current = Scope {
                    care: Care::Strict,
                    segment: if sentence.is_of_the_layout { at + 1 } else { current.segment },
                    ..current
                };
                // Japanese has the verb last.
                if !atoms[at..].iter().any(|atom| atom.meaning().is_none() && !matches!(atom, Atom::Sign(_)))
                    && !sentence.text.is_ascii()
                    && !sentence.is_of_the_layout
                {
                    scopes.iter_mut().for_each(|scope: &mut Scope| scope.care = Care::Strict);
                }
            }
            Atom::Phrase(Meaning::May) if sentence.has(Meaning::Connected) || sentence.has(Meaning::Multi) => {}
            Atom::Phrase(Meaning::Task | Meaning::If | Meaning::May) if current.care == Care::Story => {
                current.care = Care::Ignored
            }
            _ => {}
        }
        // The bounds in a story stand in brackets, wherever those are.
        let is_a_bound =
            sentence.section == Section::Story && current.is_bracketed && matches!(atom, Atom::Relation(_));
        let care = if is_void && !sentence.is_of_the_layout {
            Care::Ignored
        } else if (is_a_bound || opens_a_condition) && current.care == Care::Ignored {
            Care::Story
        } else {
            current.care
        };
        scopes.push(Scope { care, ..current });
    }
    scopes
}
