//! Reads a contest problem's statement: the description of its input, its samples, its limits and how it is judged.
//!
//! The reader is a small grammar with a table of phrases. It never guesses in silence: what it does not understand, it quotes.
//! This crate is pure, and exists to serve `cp-harness`, which pins its exact version.
#![doc(hidden)]

mod attempts;
mod describe;
mod grammar;
mod layout;
mod markup;
mod output;
mod page;
mod passages;
mod rules;
mod sentence;

pub use output::Judging;

use attempts::Attempt;
use generators::Described;
use page::{Page, Section};
use sentence::Sentence;

/// A saved page with its scripts and its drawn formulas is far below this.
pub const MOST_BYTES: usize = 8 << 20;
/// This is for what is left of it without its markup and its samples.
const MOST_BYTES_OF_TEXT: usize = 200 << 10;
const MOST_JOINED_SAMPLES: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

pub struct Reading {
    /// There is none if nothing of the layout was understood.
    pub model: Option<Described>,
    /// These are the sentences that were not understood, and remarks on what was guessed or does not fit.
    pub unread: Vec<String>,
    /// A bound or an alphabet was guessed, so the description may be narrower than the statement.
    pub has_guesses: bool,
    /// These variables have such a guess.
    pub guessed: Vec<String>,
    /// This says why a sample does not fit the description, which is then of no use as it stands.
    pub misfit: Option<String>,
    pub samples: Vec<Sample>,
    pub judging: Judging,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    TooLarge,
    Empty,
    NoInputSection,
}

impl std::fmt::Display for Unreadable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Unreadable::TooLarge => {
                write!(
                    f,
                    "a statement has at most {} MiB, and {} KiB of text",
                    MOST_BYTES >> 20,
                    MOST_BYTES_OF_TEXT >> 10
                )
            }
            Unreadable::Empty => write!(f, "it has no text"),
            Unreadable::NoInputSection => write!(f, "it has no section with a heading such as `Input`"),
        }
    }
}

impl std::error::Error for Unreadable {}

/// The samples that lie beside a statement stand in for its own, if it has none.
pub fn read(text: &str, beside: &[Sample]) -> Result<Reading, Unreadable> {
    if text.len() > MOST_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let markdown = markup::as_markdown(text);
    let mut page = Page::of(&markdown, MOST_BYTES_OF_TEXT).ok_or(Unreadable::TooLarge)?;
    if !page.has(Section::Input) && !page.has(Section::Interaction) {
        return Err(if markdown.trim().is_empty() { Unreadable::Empty } else { Unreadable::NoInputSection });
    }
    let passages = page.sections.iter().flat_map(|(section, text)| passages::of(*section, text));
    let mut sentences: Vec<Sentence> = passages.map(Sentence::of).collect();
    sentence::set_subtasks_aside(&mut sentences);
    let has_samples = page.samples.len() + page.joined_samples.len() + beside.len() > 0;
    let told = layout::read(&mut sentences, has_samples);
    let joined = page.joined_samples.iter().take(MOST_JOINED_SAMPLES).map(|text| layout::split(&told, text));
    let apart: Option<Vec<Sample>> = joined.collect();
    page.samples.extend(apart.iter().flatten().cloned());
    let samples = if page.samples.is_empty() { beside } else { &page.samples };
    let judging = Judging::of(&markdown, &sentences, samples);

    let mut layout = layout::settle(&told, samples);
    let rules = rules::read(&mut layout, &mut sentences);
    let Attempt { draft, model, misfit } = attempts::best(&layout, &sentences, &rules, samples);

    let has_guesses = !draft.remarks.is_empty();
    let is_unread = |(nth, sentence): &(usize, &Sentence)| {
        sentence.is_unread || draft.unread.contains(nth) || model.is_none() && sentence.is_about_the_input()
    };
    let mut unread: Vec<String> = sentences.iter().enumerate().filter(is_unread).map(|(_, it)| it.quoted()).collect();
    unread.extend(if model.is_some() { draft.remarks } else { vec!["The input's layout was not understood.".into()] });
    unread.extend(judging.is_interactive.then(|| "The problem is interactive.".into()));
    unread.extend(apart.is_none().then(|| "A sample's input could not be told from its answer.".into()));
    unread.extend(misfit.clone());
    unread.dedup();
    Ok(Reading { model, unread, has_guesses, guessed: draft.guessed, misfit, samples: page.samples, judging })
}
