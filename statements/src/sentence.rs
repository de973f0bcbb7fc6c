//! A passage of the statement, read into atoms.

use crate::grammar::term::Name;
use crate::grammar::{self, Atom, Meaning};
use crate::page::Section;
use crate::passages::{Form, Passage};

/// A longer one is not read, which bounds the work and the depth of a formula.
const LONGEST_SENTENCE: usize = 2000;
const LONGEST_QUOTATION: usize = 400;

pub struct Sentence {
    pub section: Section,
    pub form: Form,
    pub text: String,
    pub atoms: Vec<Atom>,
    /// It tells a part of the layout.
    pub is_of_the_layout: bool,
    pub is_unread: bool,
}

impl Sentence {
    pub fn of(Passage { section, text, form }: Passage) -> Sentence {
        let is_too_long = text.len() > LONGEST_SENTENCE;
        let atoms = if is_too_long || form == Form::Format { Vec::new() } else { grammar::atoms(&text) };
        let mut sentence = Sentence { section, form, text, atoms, is_of_the_layout: false, is_unread: false };
        sentence.is_unread = is_too_long && sentence.is_about_the_input();
        // A further constraint is a guarantee only about the input, and not where it merely heads a list.
        let is_a_guarantee = sentence.is_about_the_input() && !sentence.text.ends_with(':');
        for atom in sentence.atoms.iter_mut().filter(|atom| atom.is(Meaning::Constraint)) {
            *atom = Atom::Phrase(if is_a_guarantee { Meaning::Guarantee } else { Meaning::Filler });
        }
        sentence
    }

    pub fn is_about_the_input(&self) -> bool {
        matches!(self.section, Section::Input | Section::Constraints)
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        grammar::has(&self.atoms, meaning)
    }

    pub fn names_in_relations(&self) -> impl Iterator<Item = &Name> {
        self.atoms
            .iter()
            .flat_map(|atom| if let Atom::Relation(relation) = atom { relation.names() } else { Vec::new() })
    }

    /// Gives it on one line, with nothing that could end a comment or steer a terminal.
    pub fn quoted(&self) -> String {
        let words = self.text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let line = Vec::from_iter(words).join(" ").replace('$', "");
        match line.char_indices().nth(LONGEST_QUOTATION) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        }
    }
}

/// The items after "in tests worth 20 points:" are no constraints of the whole problem.
pub fn set_subtasks_aside(sentences: &mut [Sentence]) {
    let mut is_in_a_subtask = false;
    for sentence in sentences {
        is_in_a_subtask &= sentence.form == Form::Bullet;
        if is_in_a_subtask {
            sentence.section = Section::Scoring;
        }
        is_in_a_subtask |=
            sentence.has(Meaning::Partial) && sentence.text.ends_with(':') && sentence.form != Form::Bullet;
    }
}
