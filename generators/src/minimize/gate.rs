//! The one gate that every candidate passes through.

use super::{Input, Minimized, Oracle, Search, Trial, simplicity};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

/// Making a candidate costs a fifth of a usual run.
const BYTES_MADE_PER_MICROSECOND: u64 = 100;
/// An element that takes no text is charged like the shortest token and its space.
const BYTES_PER_ELEMENT: usize = 2;
/// A graph may have 10^9 isolated vertices, and charging for all would spend the budget on one edit.
const MOST_CHARGED_ELEMENTS: usize = 200_000;

struct Candidate<'a> {
    input: Input<'a>,
    text: Vec<u8>,
    hash: u64,
    /// This much work went into making it, and the ones refused since the last.
    work: u64,
}

pub struct Gate<'a> {
    current: Input<'a>,
    text: Vec<u8>,
    tokens: usize,
    charged_size: u64,
    valid: &'a dyn Fn(&[u8]) -> bool,
    search: &'a Search,
    oracle: &'a mut dyn Oracle,
    tried: HashSet<u64>,
    is_guarded: bool,
    successes: u64,
    runs: u64,
    work: u64,
    /// The gate closes at this much work, unless the input first gets down to so many bytes.
    most_work: u64,
    next_halving: usize,
    stopped: bool,
}

/// Gives the size in bytes that an edit is charged by. Registers and vertices cost work even where they take no text.
fn charged_size(input: &Input, text: &[u8]) -> u64 {
    let longest = input.lists().iter().map(|list| list.len).max().unwrap_or(0);
    text.len().max(BYTES_PER_ELEMENT * longest.min(MOST_CHARGED_ELEMENTS)) as u64
}

fn hash(text: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

impl<'a> Gate<'a> {
    pub fn new(
        start: Input<'a>,
        valid: &'a dyn Fn(&[u8]) -> bool,
        search: &'a Search,
        oracle: &'a mut dyn Oracle,
    ) -> Self {
        let text = start.text();
        Gate {
            charged_size: charged_size(&start, &text),
            current: start,
            tokens: crate::count_tokens(&text),
            next_halving: text.len() / 2,
            most_work: search.budget.min(search.patience),
            text,
            valid,
            search,
            oracle,
            tried: HashSet::new(),
            is_guarded: false,
            successes: 0,
            runs: 0,
            work: 0,
            stopped: false,
        }
    }

    pub fn current(&self) -> Input<'a> {
        Rc::clone(&self.current)
    }

    pub fn tokens(&self) -> usize {
        self.tokens
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn successes(&self) -> u64 {
        self.successes
    }

    pub fn runs(&self) -> u64 {
        self.runs
    }

    pub fn is_closed(&self) -> bool {
        self.stopped || self.work >= self.most_work
    }

    pub fn finish(self) -> Minimized {
        Minimized { out_of_budget: self.work >= self.most_work, input: self.text, runs: self.runs }
    }

    /// From now on, a candidate that fails is kept only if `Tactics::is_the_same_bug` agrees.
    pub fn guard(&mut self) {
        self.is_guarded = true;
    }

    pub fn attempt(&mut self, pass: &'static str, candidate: Option<Input<'a>>) -> bool {
        self.first(pass, &mut std::iter::once(candidate)).is_some()
    }

    pub fn change(&mut self, pass: &'static str, changes: &[(usize, i128)]) -> bool {
        !self.is_closed() && self.attempt(pass, self.current.with_numbers(changes))
    }

    /// Keeps the earliest candidate that fails, and gives its place. Only the candidates up to that one are
    /// charged or remembered, so the width of the look-ahead changes nothing.
    pub fn first(
        &mut self,
        pass: &'static str,
        candidates: &mut dyn Iterator<Item = Option<Input<'a>>>,
    ) -> Option<usize> {
        let mut candidates = candidates.enumerate();
        // A pass's first guess is its best, so it runs alone.
        let mut width = 1;
        while !self.is_closed() {
            let (batch, refused_work) = self.next_batch(&mut candidates, width);
            let texts: Vec<&[u8]> = batch.iter().map(|(_, candidate)| &candidate.text[..]).collect();
            let trials = if texts.is_empty() { Vec::new() } else { self.oracle.test(&texts) };
            let last = batch.len() < width;
            for ((place, candidate), trial) in batch.into_iter().zip(trials) {
                if self.is_closed() {
                    return None;
                }
                self.tried.insert(candidate.hash);
                self.work += candidate.work;
                if self.charge(&candidate.text, trial) != Trial::Passes && self.keep(pass, candidate) {
                    return Some(place);
                }
            }
            self.work += refused_work;
            if last {
                break;
            }
            width = self.oracle.width();
        }
        None
    }

    /// Gives the next candidates that are smaller, new and valid, and the work spent after the last of them.
    fn next_batch(
        &mut self,
        candidates: &mut impl Iterator<Item = (usize, Option<Input<'a>>)>,
        width: usize,
    ) -> (Vec<(usize, Candidate<'a>)>, u64) {
        let mut batch: Vec<(usize, Candidate<'a>)> = Vec::new();
        let mut work = 0;
        while batch.len() < width && self.work + work < self.most_work {
            self.stopped |= self.oracle.wants_to_stop();
            if self.stopped {
                return (Vec::new(), work);
            }
            let Some((place, input)) = candidates.next() else { break };
            work += 1 + self.charged_size / BYTES_MADE_PER_MICROSECOND;
            let Some(input) = input else { continue };
            let text = input.text();
            let hash = hash(&text);
            let new = !self.tried.contains(&hash) && batch.iter().all(|(_, other)| other.hash != hash);
            if new && self.is_smaller(&text) && (self.valid)(&text) {
                batch.push((place, Candidate { input, text, hash, work: std::mem::take(&mut work) }));
            }
        }
        (batch, work)
    }

    pub fn is_smaller(&self, text: &[u8]) -> bool {
        simplicity(text) < (self.tokens, self.text.len(), &self.text)
    }

    fn charge(&mut self, text: &[u8], trial: Trial) -> Trial {
        self.runs += 1;
        self.work += self.search.run_cost + text.len() as u64 * self.search.kib_cost / 1024;
        self.stopped |= trial == Trial::Stop;
        trial
    }

    fn keep(&mut self, pass: &'static str, candidate: Candidate<'a>) -> bool {
        if self.stopped {
            return false;
        }
        if self.is_guarded && !candidate.input.is_the_same_bug(self) {
            return false;
        }
        self.oracle.improved(&candidate.text, pass);
        self.tokens = crate::count_tokens(&candidate.text);
        self.charged_size = charged_size(&candidate.input, &candidate.text);
        self.current = candidate.input;
        self.text = candidate.text;
        self.successes += 1;
        if self.text.len() <= self.next_halving {
            self.next_halving = self.text.len() / 2;
            self.most_work = self.search.budget.min(self.work.saturating_add(self.search.patience));
        }
        true
    }

    /// Runs and charges an input that is not a candidate: it need not be smaller, and is never kept.
    pub fn probe(&mut self, text: &[u8]) -> Trial {
        if self.is_closed() || !(self.valid)(text) {
            return Trial::Passes;
        }
        let trial = self.oracle.test(&[text])[0];
        self.charge(text, trial)
    }

    /// Notes an input as tried. Gives false if it was tried before.
    pub fn mark_tried(&mut self, text: &[u8]) -> bool {
        self.tried.insert(hash(text))
    }
}
