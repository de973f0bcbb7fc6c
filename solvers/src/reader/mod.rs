//! Reads unsigned decimal numbers. They are converted a batch at a time, ahead of their use.

mod token;

use std::ops::RangeInclusive;

use crate::{Unusable, machine, require};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const BATCH: usize = 256;

/// A text is a part of the input that has not been read.
#[derive(Clone, Copy)]
pub struct Text<'a>(&'a [u8]);

impl<'a> Text<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Text(input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(input))
    }

    /// Takes one number of a header.
    pub fn number(&mut self, range: RangeInclusive<usize>) -> Result<usize, Unusable> {
        let value = token::take_number(&mut self.0)?;
        usize::try_from(value).ok().filter(|value| range.contains(value)).ok_or(Unusable)
    }

    /// Refuses a text too short for this many tokens, so that a false count allocates nothing.
    pub fn require_room_for(self, tokens: usize) -> Result<(), Unusable> {
        require(tokens <= self.0.len().div_ceil(2))
    }

    /// Moves the last `tokens` tokens to a text of their own.
    pub fn split_off_last(&mut self, mut tokens: usize) -> Result<Text<'a>, Unusable> {
        const BLOCK: usize = 128;
        let starts_token = |before: u8, byte: u8| (before <= b' ') & (byte > b' ');
        let text = self.0;
        let mut cut = text.len();
        while cut > BLOCK && tokens > BLOCK {
            let block = &text[cut - BLOCK - 1..cut];
            tokens -= usize::from((0..BLOCK).map(|at| u8::from(starts_token(block[at], block[at + 1]))).sum::<u8>());
            cut -= BLOCK;
        }
        while tokens > 0 {
            require(cut > 1)?;
            cut -= 1;
            tokens -= usize::from(starts_token(text[cut - 1], text[cut]));
        }
        self.0 = &text[..cut];
        Ok(Text(&text[cut..]))
    }

    /// Lets `read` take numbers, and refuses the text if it leaves any token behind.
    #[inline(always)]
    pub fn read_all<R>(self, read: impl FnOnce(&mut Reader) -> Result<R, Unusable>) -> Result<R, Unusable> {
        let mut source = Source { rest: self.0, batch: [0; BATCH] };
        let mut reader = Reader { source: &mut source, used: 0, filled: 0 };
        let result = read(&mut reader)?;
        require(reader.used == reader.filled && source.rest.trim_ascii_start().is_empty())?;
        Ok(result)
    }
}

/// A reader is kept apart from its source, so that the position can stay in registers across a refill.
pub struct Reader<'a, 'text> {
    source: &'a mut Source<'text>,
    used: usize,
    filled: usize,
}

impl Reader<'_, '_> {
    #[inline(always)]
    pub fn number(&mut self, range: RangeInclusive<u64>) -> Result<u64, Unusable> {
        if self.used == self.filled {
            (self.used, self.filled) = (0, self.source.refill()?);
        }
        let value = self.source.batch[self.used % BATCH];
        self.used += 1;
        require(range.contains(&value))?;
        Ok(value)
    }

    /// Reads a number from 1 to `most`.
    #[inline(always)]
    pub fn count(&mut self, most: usize) -> Result<usize, Unusable> {
        Ok(self.number(1..=most as u64)? as usize)
    }

    /// Reads a label from 1 to `count`, as an index from 0.
    #[inline(always)]
    pub fn index(&mut self, count: usize) -> Result<usize, Unusable> {
        Ok(self.count(count)? - 1)
    }
}

struct Source<'a> {
    rest: &'a [u8],
    batch: [u64; BATCH],
}

impl Source<'_> {
    /// Converts at least one more number, and returns how many.
    #[cold]
    fn refill(&mut self) -> Result<usize, Unusable> {
        let mut filled = machine::read_plain_numbers(&mut self.rest, &mut self.batch);
        if filled == 0 {
            let mut rest = self.rest.trim_ascii_start();
            while filled < BATCH && !rest.is_empty() {
                self.batch[filled] = token::take_number(&mut rest)?;
                rest = rest.trim_ascii_start();
                filled += 1;
            }
            self.rest = rest;
        }
        require(filled > 0)?;
        Ok(filled)
    }
}
