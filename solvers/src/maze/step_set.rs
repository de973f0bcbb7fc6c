//! A set of steps that finds its k-th member: a bitmap under three levels of running counts.
//!
//! A node has 32 counts, so that updating or searching one is a few vector instructions and no branch.

use std::ops::AddAssign;

use crate::machine::compare::{count_at_most_i32, count_at_most_u16};

const FANOUT: usize = 32;

/// Each count is the number of members under the node's earlier children.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Node<T>([T; FANOUT]);

impl<T: Copy + AddAssign> Node<T> {
    /// Adds 1 to the counts after `child`, by adding a slice of a row of zeros followed by a row of ones.
    #[inline(always)]
    fn count_one_more(&mut self, child: usize, zeros_then_ones: &[[T; FANOUT]; 2]) {
        let ones = &zeros_then_ones.as_flattened()[FANOUT - 1 - child % FANOUT..][..FANOUT];
        // Working on a copy shows the compiler that nothing overlaps.
        let mut counts = self.0;
        counts.iter_mut().zip(ones).for_each(|(count, &more)| *count += more);
        self.0 = counts;
    }
}

/// Each byte's row lists the places of its set bits.
static PLACES_IN_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bits, mut rank) = (byte, 0);
        while bits != 0 {
            table[byte][rank] = bits.trailing_zeros() as u8;
            (bits, rank) = (bits & (bits - 1), rank + 1);
        }
        byte += 1;
    }
    table
};

pub struct StepSet {
    words: Vec<u64>,
    low: Vec<Node<u16>>,
    middle: Vec<Node<u16>>,
    top: Node<i32>,
}

impl StepSet {
    /// Makes an empty set for steps below `step_count`, which is at most 2^21.
    pub fn new(step_count: usize) -> StepSet {
        let words = vec![0; step_count.div_ceil(64)];
        let low = vec![Node::default(); words.len().div_ceil(FANOUT)];
        let middle = vec![Node::default(); low.len().div_ceil(FANOUT)];
        StepSet { words, low, middle, top: Node::default() }
    }

    /// Adds steps that are not members yet.
    #[inline(always)]
    pub fn extend(&mut self, steps: &[u32]) {
        for &step in steps {
            self.words[step as usize / 64] |= 1 << (step % 64);
        }
        if steps.len() > self.words.len() / 2 + FANOUT {
            return self.recount();
        }
        for &step in steps {
            let word = step as usize / 64;
            let (low, middle) = (word / FANOUT, word / FANOUT / FANOUT);
            self.low[low].count_one_more(word, &[[0; FANOUT], [1; FANOUT]]);
            self.middle[middle].count_one_more(low, &[[0; FANOUT], [1; FANOUT]]);
            self.top.count_one_more(middle, &[[0; FANOUT], [1; FANOUT]]);
        }
    }

    #[inline(always)]
    fn recount(&mut self) {
        let mut words = self.words.iter();
        let mut low_totals = self.low.iter_mut().map(|node| {
            running_counts(|at, count| node.0[at] = count as u16, || words.next().map(|word| word.count_ones()))
        });
        let mut middle_totals = self
            .middle
            .iter_mut()
            .map(|node| running_counts(|at, count| node.0[at] = count as u16, || low_totals.next()));
        running_counts(|at, count| self.top.0[at] = count as i32, || middle_totals.next());
    }

    /// Finds the member with `rank` members before it.
    #[inline(always)]
    pub fn select(&self, rank: u32) -> Member {
        let middle = (count_at_most_i32(&self.top.0, rank as i32) - 1) % FANOUT;
        let rank = (rank - self.top.0[middle] as u32) as u16;
        let (child, rank) = descend(&self.middle[middle], rank);
        let low = middle * FANOUT + child;
        let (child, rank) = descend(&self.low[low], rank);
        let word = low * FANOUT + child;
        Member { bits: self.words[word], first_step: 64 * word as u32, rank: rank.into() }
    }
}

/// A member is a step, known as one of the set bits of a word.
#[derive(Clone, Copy)]
pub struct Member {
    bits: u64,
    first_step: u32,
    rank: u32,
}

impl Member {
    pub fn of(step: u32) -> Member {
        Member { bits: 1, first_step: step, rank: 0 }
    }

    #[inline(always)]
    pub fn step(self) -> usize {
        self.first_step as usize + select_in_word(self.bits, self.rank.into())
    }
}

/// Stores one node's counts, given its children's sizes in turn, and returns their total.
fn running_counts(mut store: impl FnMut(usize, u32), mut next_size: impl FnMut() -> Option<u32>) -> u32 {
    (0..FANOUT).fold(0, |total, at| {
        store(at, total);
        total + next_size().unwrap_or(0)
    })
}

/// Finds the child that holds the member of this rank, and its rank there.
#[inline(always)]
fn descend(node: &Node<u16>, rank: u16) -> (usize, u16) {
    let child = (count_at_most_u16(&node.0, rank) - 1) % FANOUT;
    (child, rank - node.0[child])
}

/// Finds the place of the set bit with `rank` set bits below it.
#[inline(always)]
fn select_in_word(word: u64, rank: u64) -> usize {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let in_pairs = word - (word >> 1 & (0x55 * EACH_BYTE));
    let in_nibbles = (in_pairs & (0x33 * EACH_BYTE)) + (in_pairs >> 2 & (0x33 * EACH_BYTE));
    let up_to_byte = ((in_nibbles + (in_nibbles >> 4)) & (0x0F * EACH_BYTE)).wrapping_mul(EACH_BYTE);
    let beyond_rank = (up_to_byte + (0x7F - rank) * EACH_BYTE) & (0x80 * EACH_BYTE);
    let shift = beyond_rank.trailing_zeros() & 56;
    let rank_in_byte = rank - (up_to_byte << 8 >> shift & 0xFF);
    shift as usize + usize::from(PLACES_IN_BYTE[(word >> shift & 0xFF) as usize][rank_in_byte as usize % 8])
}
