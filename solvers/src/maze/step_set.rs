//! A set of steps that finds its k-th member: a bitmap under three levels of running counts.
//!
//! A node has 32 counts, so that updating or searching one is a few vector instructions and no branch.

const FANOUT: usize = 32;

/// Adding a slice of this to a node adds 1 to all the counts after some child.
const ZEROS_THEN_ONES: [u16; 2 * FANOUT] = {
    let mut table = [1; 2 * FANOUT];
    let mut at = 0;
    while at < FANOUT {
        table[at] = 0;
        at += 1;
    }
    table
};

/// For each byte, the places of its set bits.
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

/// Each count is the number of members under the node's earlier children.
pub struct StepSet {
    words: Vec<u64>,
    low: Vec<[u16; FANOUT]>,
    middle: Vec<[u16; FANOUT]>,
    top: [i32; FANOUT],
}

impl StepSet {
    /// An empty set for steps below `step_count`, which is at most 2^21.
    pub fn new(step_count: usize) -> StepSet {
        let words = vec![0; step_count.div_ceil(64)];
        let low = vec![[0; FANOUT]; words.len().div_ceil(FANOUT)];
        let middle = vec![[0; FANOUT]; low.len().div_ceil(FANOUT)];
        StepSet { words, low, middle, top: [0; FANOUT] }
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
            count_one_more(&mut self.low[word / FANOUT], word % FANOUT);
            count_one_more(&mut self.middle[word / FANOUT / FANOUT], word / FANOUT % FANOUT);
            let child = (word / FANOUT / FANOUT) as i32;
            for (at, count) in (0..).zip(&mut self.top) {
                *count += i32::from(at > child);
            }
        }
    }

    fn recount(&mut self) {
        let mut words = self.words.iter();
        let mut low_totals = self.low.iter_mut().map(|node| {
            running_counts(|at, count| node[at] = count as u16, || words.next().map(|word| word.count_ones()))
        });
        let mut middle_totals = self
            .middle
            .iter_mut()
            .map(|node| running_counts(|at, count| node[at] = count as u16, || low_totals.next()));
        running_counts(|at, count| self.top[at] = count as i32, || middle_totals.next());
    }

    /// The member with `rank` members before it.
    #[inline(always)]
    pub fn select(&self, rank: u32) -> usize {
        let middle = self.top.iter().map(|&count| u32::from(count <= rank as i32)).sum::<u32>() as usize - 1;
        let rank = (rank - self.top[middle] as u32) as u16;
        let (child, rank) = descend(&self.middle[middle], rank);
        let low = middle * FANOUT + child;
        let (child, rank) = descend(&self.low[low], rank);
        let word = low * FANOUT + child;
        64 * word + select_in_word(self.words[word], rank.into())
    }
}

#[inline(always)]
fn count_one_more(node: &mut [u16; FANOUT], child: usize) {
    node.iter_mut().zip(&ZEROS_THEN_ONES[FANOUT - 1 - child..][..FANOUT]).for_each(|(count, more)| *count += more);
}

/// Stores one node's counts, given its children's sizes in turn, and returns their total.
fn running_counts(mut store: impl FnMut(usize, u32), mut next_size: impl FnMut() -> Option<u32>) -> u32 {
    (0..FANOUT).fold(0, |total, at| {
        store(at, total);
        total + next_size().unwrap_or(0)
    })
}

/// The child that holds the member of this rank, and its rank there.
#[inline(always)]
fn descend(node: &[u16; FANOUT], rank: u16) -> (usize, u16) {
    let child = usize::from(node.iter().map(|&count| u16::from(count <= rank)).sum::<u16>() - 1) % FANOUT;
    (child, rank - node[child])
}

/// The place of the set bit with `rank` set bits below it.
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
