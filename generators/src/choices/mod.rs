//! A generator's random choices. Whoever runs the generator can feed it other choices, so every input that is made
//! here is one that the generator has printed, whatever rules it keeps.

mod change;
mod fresh;
mod lists;
mod remainders;
mod session;
mod shrink;

pub(crate) use change::{resized, toward, varied};
pub use shrink::shrink;

use crate::minimize::Oracle;

/// A fraction is drawn as so many bits.
const MOST_OF_A_FRACTION: u64 = (1 << f64::MANTISSA_DIGITS) - 1;
/// `rand` and the engines give at least so many bits.
const LEAST_RAW_BITS: u32 = 31;

/// A choice is one number that a generator drew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    /// This stands for the calls that led to the draw. Each place takes its own values in turn, so that a shorter list
    /// leaves the draws after it as they were.
    pub place: u64,
    /// It was drawn from 0 up to this. A value that is fed in is lowered to fit.
    pub most: u64,
    pub value: u64,
}

/// This says what a place draws once its values have run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    /// It draws what the generator would have drawn by itself.
    Own,
    /// The values start at 0 and grow. With zeros alone, a loop that draws until it has a new value would never end.
    Small,
    SmallAtRandom(u64),
    Random(u64),
}

/// A generator printed this text, and made these choices for it.
#[derive(Clone, Debug)]
pub struct Printed {
    pub text: Vec<u8>,
    pub choices: Vec<Choice>,
}

/// A generator is fed this in place of its own random choices.
#[derive(Clone, Copy)]
pub struct Feed<'a> {
    pub choices: &'a [Choice],
    pub beyond: Beyond,
    /// A run that draws more is ended.
    pub most_draws: usize,
}

/// An oracle of this kind can also run the generator.
pub trait Generator: Oracle {
    /// Gives `None` if the generator fails, or draws too much.
    fn print(&mut self, feed: Feed) -> Option<Printed>;
}

impl<'a> Feed<'a> {
    /// Leaves room for a loop that rejects most of its draws.
    pub fn of(choices: &'a [Choice], beyond: Beyond) -> Feed<'a> {
        const GROWTH: usize = 4;
        const SPARE_DRAWS: usize = 5000;
        Feed { choices, beyond, most_draws: GROWTH * choices.len() + SPARE_DRAWS }
    }
}

impl Choice {
    /// Says whether it is an engine's whole output, of which the generator most likely takes a remainder.
    fn is_raw(self) -> bool {
        // The oldest engines stop just short of a power of two.
        let bits = (self.most | 3).trailing_ones();
        self.most != MOST_OF_A_FRACTION && bits >= LEAST_RAW_BITS && bits + self.most.leading_zeros() == u64::BITS
    }

    fn with(self, value: u64) -> Choice {
        Choice { value, ..self }
    }
}

fn with_value(choices: &[Choice], at: usize, value: u64) -> Vec<Choice> {
    let mut changed = choices.to_vec();
    changed[at].value = value;
    changed
}

/// Gives the first number or letter that differs between two texts, as it is in each.
fn first_difference(one: &[u8], other: &[u8]) -> Option<[i128; 2]> {
    let (one, other) = crate::tokens(one).zip(crate::tokens(other)).find(|(one, other)| one != other)?;
    match [one, other].map(crate::scanner::parse_integer) {
        [Some(one), Some(other)] => Some([one, other]),
        _ if one.len() != other.len() => Some([one.len() as i128, other.len() as i128]),
        _ => one.iter().zip(other).find(|(one, other)| one != other).map(|(&one, &other)| [one.into(), other.into()]),
    }
}
