//! Follows the input section from sentence to sentence, and keeps track of which list each line belongs to.

use super::declare::Declaring;
use super::heads::{Head, has_unnamed_values, head, is_of_known_values, names_a_row};
use super::{Block, Branch, Layout, Shape, Sort, Variable, format};
use crate::grammar::term::Term;
use crate::grammar::{Atom, Meaning, has};
use crate::page::Section;
use crate::passages::Form;
use crate::sentence::Sentence;
use generators::syntax::Operator;
use std::collections::BTreeSet;

/// A description has no more names, and no deeper blocks.
const MOST_VARIABLES: usize = 200;
const MOST_DEPTH: usize = 6;

struct Reader {
    layout: Layout,
    /// Further lines go here.
    block: Block,
    /// These rows have been announced, and may still get their values.
    rows: Option<Branch>,
    /// These names have a bound somewhere.
    bounded: BTreeSet<String>,
    has_a_format: bool,
    has_samples: bool,
    /// So many lines have been announced, which are either told one by one or are rows.
    announced: Option<Term>,
    sentence: usize,
    /// These sentences name the values of rows that the one before them may have announced.
    naming_rows: BTreeSet<usize>,
}

/// Marks the sentences that tell the layout, and puts the variables that they declare among their atoms.
pub fn read(sentences: &mut [Sentence], has_samples: bool) -> Layout {
    let bounded = sentences.iter().flat_map(Sentence::names_in_relations).map(|name| name.base.clone()).collect();
    let mut reader = Reader {
        layout: Layout::default(),
        block: None,
        rows: None,
        bounded,
        has_a_format: false,
        has_samples,
        announced: None,
        sentence: 0,
        naming_rows: (0..sentences.len()).filter(|&nth| names_a_row(&sentences[nth].atoms)).collect(),
    };
    for (nth, sentence) in
        sentences.iter_mut().enumerate().filter(|(_, it)| it.section == Section::Input && !it.is_unread)
    {
        reader.sentence = nth;
        let is_full = reader.layout.variables.len().max(reader.layout.repeats.len()) > MOST_VARIABLES
            || reader.layout.around(reader.rows.or(reader.block)).count() > MOST_DEPTH;
        let form = sentence.form;
        match form {
            _ if is_full => sentence.is_unread = true,
            Form::Format => sentence.is_unread = reader.format(&sentence.text).is_none(),
            _ if reader.forms(sentence) => sentence.is_of_the_layout = true,
            _ if reader.has_a_format || is_of_known_values(&sentence.atoms) => {}
            _ => reader.prose(sentence),
        }
    }
    // The forms of the queries may be shown only in the story.
    if reader.rows.is_some_and(|rows| reader.is_empty(rows)) {
        for (nth, sentence) in
            sentences.iter_mut().enumerate().filter(|(_, it)| it.section == Section::Story && it.form == Form::Bullet)
        {
            reader.sentence = nth;
            sentence.is_of_the_layout = reader.layout.variables.len() < MOST_VARIABLES && reader.forms(sentence);
        }
    }
    for repeat in &reader.layout.repeats {
        sentences[repeat.sentence].is_unread |= repeat.bodies[0].is_empty();
    }
    reader.layout
}

impl Reader {
    fn is_empty(&self, body: Branch) -> bool {
        self.layout.items(Some(body)).is_empty()
    }

    /// Gives the rows that may take a further form of query.
    fn tagged_rows(&self) -> Option<Branch> {
        self.rows.filter(|&rows| {
            self.layout.items(Some(rows)).first().is_none_or(|it| matches!(it.shape, Shape::Literal(_)))
        })
    }

    fn add_form(&mut self, rows: Branch, pieces: &[format::Piece]) {
        let bodies = &mut self.layout.repeats[rows.repeat].bodies;
        if !bodies[0].is_empty() {
            bodies.push(Vec::new());
        }
        let body = Some(Branch { nth: bodies.len() - 1, ..rows });
        self.layout.add_pieces(body, pieces, None, self.sentence);
        self.layout.end_line(body);
    }

    fn format(&mut self, text: &str) -> Option<()> {
        let pieces = format::of_text(text)?;
        // The words before it have told as much.
        if matches!(&self.layout.variables[..], [only] if text.replace('$', "").trim() == only.name.base) {
            return Some(());
        }
        match self.rows {
            Some(rows) if pieces.first()?.is_a_literal() => {
                self.tagged_rows()?;
                for line in text.lines().filter(|line| !line.trim().is_empty()) {
                    self.add_form(
                        rows,
                        &format::of_text(line).filter(|it| it.first().is_some_and(|it| it.is_a_literal()))?,
                    );
                }
            }
            Some(rows) if self.is_empty(rows) => {
                self.rows = self.layout.add_pieces(Some(rows), &pieces, None, self.sentence)
            }
            // One that comes first has already left its tests empty, as in "T, and then T test cases".
            _ => {
                if self.has_a_format {
                    self.open_tests(self.only_counter()?);
                }
                self.rows = self.layout.add_pieces(self.block, &pieces, None, self.sentence);
            }
        }
        self.has_a_format = true;
        Some(())
    }

    fn only_counter(&self) -> Option<usize> {
        let is_a_number = |only: &Variable| matches!(only.sort, None | Some(Sort::Integer));
        (matches!(&self.layout.variables[..], [only] if is_a_number(only)) && self.layout.repeats.is_empty())
            .then_some(0)
    }

    fn unused_counter(&self) -> Option<Term> {
        let latest =
            self.layout.variables.last().filter(|it| it.block == self.block && it.sort == Some(Sort::Integer))?;
        self.only_counter().is_none().then(|| Term::Name(latest.name.clone()))
    }

    /// Takes the forms of queries from quotations, or from the start of a bullet.
    fn forms(&mut self, sentence: &mut Sentence) -> bool {
        let Some(rows) = self.tagged_rows() else { return false };
        let leading = sentence
            .text
            .split([':', '(', '—', '–', ','])
            .next()
            .unwrap_or_default()
            .replace(['$', '`', '"', '~'], " ")
            .replace("\\ ", " ");
        let leading = Vec::from_iter(leading.split_whitespace().take_while(|word| {
            word.len() < 3 || self.bounded.contains(*word) || word.contains(['_', '\\']) && !word.contains("\\le")
        }))
        .join(" ");
        let starts_with_a_tag =
            sentence.form == Form::Bullet && leading.starts_with(|c: char| c.is_ascii_digit() || "+?!^".contains(c));
        let quotes = sentence
            .atoms
            .iter()
            .filter_map(|atom| if let Atom::Quote(text) = atom { Some(text.as_str()) } else { None });
        let mut texts: Vec<&str> =
            if starts_with_a_tag { vec![leading.trim_end_matches([' ', '-', '.'])] } else { quotes.collect() };
        if !texts.iter().any(|text| text.contains(' '))
            && (sentence.form != Form::Bullet || !starts_with_a_tag && self.is_empty(rows))
        {
            return false;
        }
        if sentence.form == Form::Bullet {
            texts.truncate(1);
        }
        // A lone form that starts with a name, such as "t x y", has no tag.
        let starts_with_a_name = |text: &str| {
            text.split(' ').next().is_some_and(|it| {
                it.contains('_') || self.bounded.contains(it) || it.len() == 1 && it.starts_with(char::is_lowercase)
            })
        };
        let is_untagged = matches!(texts[..], [only] if starts_with_a_name(only)) && sentence.form != Form::Bullet;
        let Some(forms) = texts
            .into_iter()
            .map(if is_untagged { format::of_text } else { format::of_a_form })
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty())
        else {
            return false;
        };
        let first = self.layout.variables.len();
        forms.iter().for_each(|pieces| self.add_form(rows, pieces));
        sentence.atoms.retain(|atom| !matches!(atom, Atom::Quote(_)));
        sentence.atoms.splice(..0, (first..self.layout.variables.len()).map(Atom::Declared).chain([Atom::Sign('—')]));
        true
    }

    fn open_tests(&mut self, counter: usize) {
        let name = &mut self.layout.variables[counter].name;
        if name.base.is_empty() {
            name.base.push('t');
        }
        let count = Term::Name(name.clone());
        self.layout.end_line(None);
        let body = self.layout.add_repeat(None, 1, count, self.sentence);
        self.layout.repeats[body.repeat].are_tests = true;
        self.layout.end_line(None);
        (self.block, self.rows) = (Some(body), None);
    }

    fn prose(&mut self, sentence: &mut Sentence) {
        let end = sentence
            .atoms
            .iter()
            .position(|atom| atom.is_one_of(&[Meaning::Guarantee, Meaning::Partial]))
            .unwrap_or(sentence.atoms.len());
        let starts_with_if = sentence.atoms.first().is_some_and(|atom| atom.is(Meaning::If));
        let mut rest = sentence.atoms.split_off(if starts_with_if { 0 } else { end });
        let mut atoms = Vec::new();
        let mut parts = self.parts(std::mem::take(&mut sentence.atoms)).into_iter().peekable();
        while let Some((head, mut part)) = parts.next() {
            let is_named_next =
                parts.peek().map_or(self.naming_rows.contains(&(self.sentence + 1)), |(_, next)| names_a_row(next));
            if is_named_next && matches!(head, Some(Head::Rows(_))) && has_unnamed_values(&part) {
                part.retain(|atom| atom.term().is_none() && !atom.meaning().is_some_and(Meaning::is_a_noun));
            }
            let has_several_lines = has(&part, Meaning::Lines)
                && matches!(&part[..], [each, query, ..] if each.is(Meaning::Each) && query.is(Meaning::Query));
            let speaks_of_tests = has(&part, Meaning::EachTest)
                || has_several_lines
                || has(&part, Meaning::Tests) && part.iter().any(|atom| atom.term().is_some());
            if let Some(counter) = self.only_counter().filter(|_| speaks_of_tests && self.block.is_none()) {
                self.open_tests(counter);
            }
            let first = self.layout.variables.len();
            sentence.is_of_the_layout |= self.part(head, &mut part, &mut sentence.is_unread);
            if has(&part, Meaning::TestCount) && self.block.is_none() && first + 1 == self.layout.variables.len() {
                self.open_tests(first);
            }
            atoms.extend(part);
        }
        atoms.append(&mut rest);
        sentence.atoms = atoms;
    }

    /// Cuts a sentence before each further head, as in "the first line has n, and the second line has m".
    fn parts(&self, atoms: Vec<Atom>) -> Vec<(Option<Head>, Vec<Atom>)> {
        let mut parts: Vec<Vec<Atom>> = vec![Vec::new()];
        let names_lines = |atom: &Atom| atom.is_one_of(&[Meaning::Line, Meaning::Lines]);
        for (at, atom) in atoms.iter().enumerate() {
            let is_a_joint = matches!(atom, Atom::Sign(',' | ';')) || atom.is_one_of(&[Meaning::And, Meaning::Then]);
            let mut ahead = atoms[at..]
                .iter()
                .skip(1)
                .take_while(|atom| !matches!(atom, Atom::Sign(_) | Atom::Relation(_) | Atom::Word(_)));
            let current = parts.last().expect("there is one from the start");
            let has_values = current
                .iter()
                .skip_while(|atom| !names_lines(atom))
                .any(|it| it.term().is_some() || it.meaning().is_some_and(Meaning::is_a_noun));
            if is_a_joint && has_values && ahead.any(names_lines) {
                parts.push(Vec::new());
            }
            parts.last_mut().expect("there is one from the start").push(atom.clone());
        }
        parts.into_iter().map(|mut part| (head(&mut part), part)).collect()
    }

    /// The part is like "then k integers follow", where each row has its own k.
    fn is_counted_by_the_row(&self, part: &[Atom]) -> bool {
        let count = part.iter().find_map(Atom::term).and_then(Term::name);
        let counter = count.and_then(|it| self.layout.counter(it, self.rows));
        self.rows.is_some() && counter.is_some_and(|it| self.layout.variables[it].block == self.rows)
    }

    /// Says whether the part tells anything of the layout.
    fn part(&mut self, head: Option<Head>, part: &mut Vec<Atom>, is_unread: &mut bool) -> bool {
        let empty_rows = self.rows.filter(|&rows| self.is_empty(rows));
        let are_tests_empty = self.block.is_some_and(|tests| self.is_empty(tests));
        let head = match (head, self.announced.take()) {
            (Some(Head::Row), Some(count)) => Some(Head::Rows(count)),
            (Some(Head::Line), _) if empty_rows.is_some() && has(part, Meaning::First) => Some(Head::StartOfRow),
            // The samples will tell whether the latest value counts these rows.
            (Some(Head::Row), _)
                if empty_rows.is_none()
                    && self.has_samples
                    && has(part, Meaning::Lines)
                    && self.naming_rows.contains(&self.sentence) =>
            {
                self.unused_counter().map(Head::Rows).or(Some(Head::Row))
            }
            (head, _) => head,
        };
        let block = match &head {
            Some(Head::Rows(count))
                if are_tests_empty
                    && self.block.is_some_and(|it| self.layout.repeats[it.repeat].last.names() == count.names()) =>
            {
                self.block
            }
            // A test that "consists of two lines" has those told one by one.
            Some(Head::Rows(count))
                if count.constant().is_some()
                    && !part.iter().any(|it| it.meaning().is_some_and(Meaning::is_a_noun)) =>
            {
                self.announced = Some(count.clone());
                return true;
            }
            Some(Head::Rows(count))
                if empty_rows.is_some_and(|rows| self.layout.repeats[rows.repeat].last == *count) =>
            {
                empty_rows
            }
            Some(Head::Rows(count)) => {
                self.layout.end_line(self.block);
                self.rows = Some(self.layout.add_repeat(self.block, 1, count.clone(), self.sentence));
                self.layout.end_line(self.block);
                self.rows
            }
            Some(Head::RestOfRow) => self.rows.or(self.block),
            Some(Head::More) if self.is_counted_by_the_row(part) => self.rows,
            Some(Head::StartOfRow) if empty_rows.is_some() => {
                self.block = self.rows.take();
                // The count was that of the lines, as in "the next 2q lines".
                let rows = &mut self.layout.repeats[self.block.map_or(0, |it| it.repeat)];
                if let (Term::Operation(Operator::Times, _), [Term::Number(..), count]) =
                    (&rows.last, rows.last.parts())
                {
                    rows.last = count.clone();
                }
                // Queries of several lines that are all the input has are tests.
                self.layout.repeats[0].are_tests |= self.layout.variables.len() == 1;
                self.block
            }
            Some(Head::StartOfRow | Head::Row)
                if empty_rows.is_none()
                    && self.only_counter().is_some()
                    && self.block.is_none()
                    && has(part, Meaning::Given) | has(part, Meaning::Line) =>
            {
                self.open_tests(0);
                self.block
            }
            _ if empty_rows.is_some() && head != Some(Head::More) => empty_rows,
            Some(Head::Line | Head::More | Head::StartOfRow) => self.block,
            _ if (are_tests_empty || self.layout.variables.is_empty())
                && (head.is_some()
                    || has(part, Meaning::Input)
                    || has(part, Meaning::EachTest)
                    || has(part, Meaning::Tests)
                    || has(part, Meaning::Given)) =>
            {
                self.block
            }
            _ => return false,
        };
        let has_forms = part.iter().any(|atom| matches!(atom, Atom::Quote(text) if text.contains(' ')));
        let is_announced =
            has(part, Meaning::Type) && !part.iter().any(|atom| atom.term().is_some_and(|it| it.name().is_some()));
        if (has_forms || is_announced) && block == self.rows && self.rows.is_some() {
            let mut sentence = Sentence {
                section: Section::Input,
                form: Form::Sentence,
                text: String::new(),
                atoms: std::mem::take(part),
                is_of_the_layout: true,
                is_unread: false,
            };
            self.forms(&mut sentence);
            *part = sentence.atoms;
            return true;
        }
        let (before, is_told) = (self.layout.variables.len(), head.is_some());
        let declaring = Declaring {
            layout: &mut self.layout,
            block,
            bounded: &self.bounded,
            sentence: self.sentence,
            is_told,
            has_samples: self.has_samples,
        };
        *is_unread |= !declaring.read(part);
        let has_declared = self.layout.variables.len() > before;
        if has_declared {
            self.layout.end_line(block);
        }
        has_declared || matches!(head, Some(Head::Rows(_)))
    }
}
