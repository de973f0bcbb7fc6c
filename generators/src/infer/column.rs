//! All the tokens that the samples have in one field of a layout, and the numbers that they stand for.

use crate::language::numeral;
use crate::language::syntax::MOST_DECIMALS;
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

/// Longer numbers are words of digits; this keeps differences and sums of values inside 128 bits.
const MOST_DIGITS: usize = 24;
const MOST_SCALED: i128 = 10_i128.pow(28);

/// A time is where a token starts in the joined samples. It also tells which of two tokens was read first.
pub type Time = u32;

#[derive(Default)]
pub struct SampleColumn<'a> {
    samples: &'a [u8],
    pub times: Vec<Time>,
    /// Each range holds the tokens of one innermost array or run of rows.
    pub lists: Vec<Range<usize>>,
    last_list: Option<usize>,
    numbers: OnceCell<Option<Rc<Series>>>,
}

/// A series holds the values of a field, or of something derived from it, each with the time at which it was read.
pub struct Series {
    pub values: Vec<i128>,
    times: Vec<Time>,
    pub low: i128,
    pub high: i128,
    /// The values have so many decimal places.
    pub scale: u32,
}

/// Keys are a column's tokens, which compare as they do in a description: numbers by size, words by their bytes.
pub enum Keys<'a> {
    Numbers(Rc<Series>),
    Words(Vec<&'a [u8]>),
}

impl<'a> SampleColumn<'a> {
    /// `token` is a part of `samples`, and `list` is a number that no other list has.
    pub fn push(&mut self, samples: &'a [u8], token: &'a [u8], list: usize) {
        self.samples = samples;
        let place = self.times.len();
        self.times.push((token.as_ptr().addr() - samples.as_ptr().addr()) as Time);
        match self.lists.last_mut() {
            Some(last) if self.last_list == Some(list) => last.end += 1,
            _ => self.lists.push(place..place + 1),
        }
        self.last_list = Some(list);
    }

    pub fn len(&self) -> usize {
        self.times.len()
    }

    pub fn token(&self, place: usize) -> &'a [u8] {
        crate::tokens(&self.samples[self.times[place] as usize..]).next().unwrap_or_default()
    }

    pub fn tokens(&self) -> impl Iterator<Item = &'a [u8]> + Clone {
        (0..self.len()).map(|place| self.token(place))
    }

    /// Gives `None` unless every token is a number, written the usual way.
    pub fn numbers(&self) -> Option<Rc<Series>> {
        let parse = || {
            let places = |token: &[u8]| token.iter().rev().position(|&c| c == b'.').unwrap_or(0);
            let scale = self.tokens().map(places).max().filter(|&scale| scale <= MOST_DECIMALS as usize)? as u32;
            let number = |token: &[u8]| {
                let is_padded = matches!(token, [b'0', b'0'..=b'9', ..]);
                let is_usual = token.len() <= MOST_DIGITS && !is_padded;
                numeral::parse(token, scale).filter(|value| is_usual && value.abs() < MOST_SCALED)
            };
            let values = self.tokens().map(number).collect::<Option<_>>()?;
            Some(Rc::new(Series::new(self.times.clone(), values, scale)))
        };
        self.numbers.get_or_init(parse).clone()
    }

    pub fn token_lengths(&self) -> Series {
        Series::new(self.times.clone(), self.tokens().map(|token| token.len() as i128).collect(), 0)
    }

    pub fn list_lengths(&self) -> Series {
        self.per_list(0, |list| list.len() as i128)
    }

    pub fn per_list(&self, scale: u32, value: impl Fn(Range<usize>) -> i128) -> Series {
        let times = self.lists.iter().map(|list| self.times[list.start]).collect();
        Series::new(times, self.lists.iter().cloned().map(value).collect(), scale)
    }

    pub fn keys(&self) -> Keys<'a> {
        self.numbers().map_or_else(|| Keys::Words(self.tokens().collect()), Keys::Numbers)
    }
}

impl Keys<'_> {
    pub fn compare(&self, a: usize, b: usize) -> Ordering {
        match self {
            Keys::Numbers(series) => series.values[a].cmp(&series.values[b]),
            Keys::Words(words) => words[a].cmp(words[b]),
        }
    }
}

impl Series {
    fn new(times: Vec<Time>, values: Vec<i128>, scale: u32) -> Series {
        let (low, high) = (values.iter().copied().min().unwrap_or(0), values.iter().copied().max().unwrap_or(0));
        Series { values, times, low, high, scale }
    }

    pub fn is_constant(&self) -> bool {
        self.low == self.high
    }

    pub fn is_integer(&self) -> bool {
        self.scale == 0
    }

    pub fn times_seen(&self, value: i128) -> usize {
        self.values.iter().filter(|&&other| other == value).count()
    }

    /// Pairs each value with the one that `earlier` had at that time.
    pub fn beside<'s>(&'s self, earlier: &'s Series) -> impl Iterator<Item = (i128, i128)> + Clone + 's {
        let mut known = 0;
        self.values.iter().zip(&self.times).map(move |(&value, &time)| {
            while earlier.times.get(known + 1).is_some_and(|&next| next <= time) {
                known += 1;
            }
            (value, earlier.values.get(known).copied().unwrap_or(0))
        })
    }

    /// Gives the amounts by which it exceeded `earlier`.
    pub fn excess(&self, earlier: &Series) -> Excess {
        Excess::of(self.beside(earlier).map(|(own, other)| own - other))
    }

    pub fn plus(&self, earlier: &Series) -> Series {
        Series::new(self.times.clone(), self.beside(earlier).map(|(own, other)| own + other).collect(), self.scale)
    }
}

/// An excess holds the least and the greatest of some differences.
#[derive(Clone, Copy)]
pub struct Excess {
    pub least: i128,
    pub most: i128,
}

impl Excess {
    pub fn of(differences: impl Iterator<Item = i128>) -> Excess {
        let widen = |so_far: Excess, next: i128| Excess { least: so_far.least.min(next), most: so_far.most.max(next) };
        differences.fold(Excess { least: i128::MAX, most: i128::MIN }, widen)
    }

    pub fn is_fixed(self) -> bool {
        self.least == self.most
    }

    pub fn is_always(self, difference: i128) -> bool {
        self.is_fixed() && self.least == difference
    }
}
