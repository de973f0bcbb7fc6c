//! What the validators make of a run's inputs.

use crate::search::draw::Drawn;

/// An input is large if it is so many times the size of any that was accepted, and of at least this size.
const LARGE_FACTOR: usize = 2;
const LEAST_LARGE: usize = 100;
/// After so many large cases have been refused, no further one is waited for.
const HOPELESS_AFTER: u32 = 3;
/// Among fewer draws, a majority may be chance.
const DRAWS_TO_TELL: u64 = 30;
/// A word counts as one value for every so many characters, more than any number has.
const CHARACTERS_PER_VALUE: usize = 24;

#[derive(Default)]
pub struct Vetting {
    /// Only the first try of each plain case counts: one kind of case that never passes must not count for all its
    /// tries.
    pub drawn: u64,
    pub refused: u64,
    /// A validator said this last.
    pub last_refusal: String,
    largest_accepted: usize,
    largest_refused: usize,
    large_refusals: u32,
}

fn size(input: &[u8]) -> usize {
    generators::tokens(input).map(|token| 1 + token.len() / CHARACTERS_PER_VALUE).sum()
}

impl Vetting {
    /// A case `is_plain` unless it is aimed at the solution, and so odd on purpose.
    pub(super) fn note(&mut self, drawn: &Drawn, is_plain: bool) {
        if is_plain && (drawn.input.is_some() || drawn.first_refused.is_some()) {
            self.drawn += 1;
            self.refused += u64::from(drawn.first_refused.is_some());
        }
        if let Some(input) = &drawn.input {
            self.largest_accepted = self.largest_accepted.max(size(input));
        }
        if let Some((input, refusal)) = &drawn.first_refused {
            self.largest_refused = self.largest_refused.max(size(input));
            self.large_refusals += u32::from(self.is_large(size(input)));
            self.last_refusal.clone_from(refusal);
        }
        if !self.refuses_the_large() {
            self.large_refusals = 0;
        }
    }

    fn is_large(&self, size: usize) -> bool {
        size >= LEAST_LARGE.max(LARGE_FACTOR * self.largest_accepted)
    }

    pub fn refuses_most(&self) -> bool {
        self.drawn >= DRAWS_TO_TELL && 2 * self.refused > self.drawn
    }

    pub fn refuses_the_large(&self) -> bool {
        self.is_large(self.largest_refused)
    }

    pub(super) fn are_large_inputs_hopeless(&self) -> bool {
        self.large_refusals >= HOPELESS_AFTER
    }
}
