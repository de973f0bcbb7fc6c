//! Finds two words of one length that have the same polynomial hashes.

use crate::number_theory::{power, times};
use crate::random::Random;
use rand::Rng;
use std::collections::HashMap;

/// Shorter words have fewer spellings than a usual modulus has remainders.
pub const SHORTEST_WORD: i128 = 7;
/// Above this, the birthday attack would need too many words.
const BIRTHDAY_MODULUS: u64 = 1 << 36;
/// There must be so many spellings for each remainder, and so many times the root of the modulus are tried.
const BIRTHDAY_MARGIN: u64 = 4;
/// The tree attack needs 2^12 blocks for a modulus of 61 bits, with some luck.
const TREE_BLOCKS: [usize; 2] = [1 << 12, 1 << 13];
const LONGEST_WORD: usize = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Polynomial {
    pub base: u64,
    pub modulus: u64,
    /// In a rising hash, the first letter has the lowest power.
    pub is_rising: bool,
}

/// A pair holds two words, as places in the alphabet.
pub type Pair = [Vec<u8>; 2];

impl Polynomial {
    fn of(self, word: &[u8], alphabet: &[u8]) -> u64 {
        let step = |hash, &letter: &u8| {
            (times(hash, self.base, self.modulus) + u64::from(alphabet[letter as usize])) % self.modulus
        };
        if self.is_rising { word.iter().rfold(0, step) } else { word.iter().fold(0, step) }
    }

    /// Says what each of so many blocks is multiplied by.
    fn weights(self, blocks: usize, block_length: usize) -> Vec<u64> {
        let factor = power(self.base, block_length as u64, self.modulus);
        let rising = std::iter::successors(Some(1), |&weight| Some(times(weight, factor, self.modulus)));
        let mut weights: Vec<u64> = rising.take(blocks).collect();
        if !self.is_rising {
            weights.reverse();
        }
        weights
    }
}

/// Words that are made of a colliding pair collide too, so each hash's pair is the next one's alphabet.
pub fn colliding(hashes: &[Polynomial], alphabet: &[u8], random: &mut Random) -> Option<Pair> {
    let mut blocks: Vec<Vec<u8>> = (0..alphabet.len() as u8).map(|letter| vec![letter]).collect();
    for &hash in hashes {
        let values: Vec<u64> = blocks.iter().map(|block| hash.of(block, alphabet)).collect();
        let block_length = blocks.get(1)?.len();
        let found = if hash.modulus <= BIRTHDAY_MODULUS {
            by_birthday(hash, &values, block_length, random)
        } else {
            TREE_BLOCKS.iter().find_map(|&count| by_tree(&hash.weights(count, block_length)))
        };
        let pair = found.filter(|pair| pair[0].len() * block_length <= LONGEST_WORD)?;
        blocks =
            pair.iter().map(|word| word.iter().flat_map(|&block| &blocks[block as usize]).copied().collect()).collect();
    }
    blocks.try_into().ok()
}

/// `values` are the hashes of the blocks.
fn by_birthday(hash: Polynomial, values: &[u64], block_length: usize, random: &mut Random) -> Option<Pair> {
    let letters = values.len() as u64;
    // With a small base, short words have few different hashes before any remainder is taken.
    let variety = if block_length == 1 { letters.min(hash.base.max(2)) } else { letters };
    let length = (BIRTHDAY_MARGIN * hash.modulus).ilog(variety) + 1;
    let weights = hash.weights(length as usize, block_length);
    let spellings = letters.saturating_pow(length);
    let spelled = |code: u64| {
        (0..length).scan(code, move |rest, _| Some((std::mem::replace(rest, *rest / letters) % letters) as u8))
    };
    let mut seen = HashMap::new();
    (0..BIRTHDAY_MARGIN * (hash.modulus.isqrt() + 1)).find_map(|_| {
        let code = random.random_range(0..spellings);
        let terms =
            spelled(code).zip(&weights).map(|(block, &weight)| u128::from(values[block as usize]) * u128::from(weight));
        let other = *seen.entry((terms.sum::<u128>() % u128::from(hash.modulus)) as u64).or_insert(code);
        (other != code).then(|| [code, other].map(|code| spelled(code).collect()))
    })
}

/// Takes differences of neighbouring weights, and then of those, until one is 0. Its terms say where the words differ.
fn by_tree(weights: &[u64]) -> Option<Pair> {
    let mut sums: Vec<(u64, Vec<(usize, bool)>)> =
        weights.iter().enumerate().map(|(place, &weight)| (weight, vec![(place, true)])).collect();
    loop {
        sums.sort_unstable();
        if let (0, terms) = sums.first()? {
            let mut pair = [vec![0; weights.len()], vec![0; weights.len()]];
            terms.iter().for_each(|&(place, is_added)| pair[usize::from(is_added)][place] = 1);
            return Some(pair);
        }
        let difference = |two: &[(u64, Vec<(usize, bool)>)]| {
            let subtracted = two[0].1.iter().map(|&(place, is_added)| (place, !is_added));
            (two[1].0 - two[0].0, two[1].1.iter().copied().chain(subtracted).collect())
        };
        sums = sums.chunks_exact(2).map(difference).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;

    #[test]
    fn the_words_differ_and_their_hashes_do_not() {
        let hash = |base, modulus, is_rising| Polynomial { base, modulus, is_rising };
        let (first, second) = (hash(31, 1_000_000_007, false), hash(131, 998_244_353, true));
        for hashes in [vec![first], vec![first, second], vec![hash(911_382_323, (1 << 61) - 1, false)]] {
            for alphabet in [&b"abcdefghijklmnopqrstuvwxyz"[..], b"01"] {
                let [a, b] = colliding(&hashes, alphabet, &mut Random::seed_from_u64(1)).unwrap();
                assert!(a != b && a.len() == b.len());
                assert!(hashes.iter().all(|hash| hash.of(&a, alphabet) == hash.of(&b, alphabet)), "{hashes:?}");
            }
        }
    }
}
