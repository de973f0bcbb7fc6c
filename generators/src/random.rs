//! Draws that favour the values at which programs go wrong.

use rand::Rng;
use rand::seq::SliceRandom;

/// With at most so many values for each one wanted, draws would often repeat, and shuffling all is quicker.
const CROWDED: i128 = 3;

pub type Random = rand_chacha::ChaCha8Rng;

pub trait Draws: Rng + Sized {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random_range(0..choices.len())]
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.random_ratio(1, times)
    }

    /// Gives a place among the weights, each as often as its weight says.
    fn random_weighted(&mut self, weights: &[u32]) -> usize {
        let mut left = self.random_range(0..weights.iter().sum::<u32>());
        let mut place = 0;
        while left >= weights[place] {
            left -= weights[place];
            place += 1;
        }
        place
    }

    /// Keeps a preferred choice two times in three.
    fn mostly<T>(&mut self, preferred: Option<T>) -> Option<T> {
        if preferred.is_some() && self.one_in(3) { None } else { preferred }
    }

    fn uniform(&mut self, low: i128, high: i128) -> i128 {
        match u64::try_from(high.abs_diff(low)) {
            Ok(span) => low + i128::from(self.random_range(0..=span)),
            Err(_) => self.random_range(low..=high),
        }
    }

    /// Every order of magnitude above `low` is as likely as any other.
    fn log_uniform(&mut self, low: i128, high: i128) -> i128 {
        let span = high.abs_diff(low);
        let bits = self.random_range(0..=(128 - span.leading_zeros()).min(126));
        low + self.uniform(0, span.min((1 << bits) - 1) as i128)
    }

    /// Draws one of the ends, or just inside it.
    fn near_end(&mut self, low: i128, high: i128) -> i128 {
        let inward = self.pick(&[0, 0, 0, 1, 2]);
        if self.random() { low.saturating_add(inward).min(high) } else { high.saturating_sub(inward).max(low) }
    }

    /// Draws a power of two or its neighbour, of either sign where the range has both.
    fn near_power(&mut self, low: i128, high: i128) -> i128 {
        let bits = (128 - low.unsigned_abs().max(high.unsigned_abs()).leading_zeros()).min(126);
        let magnitude = (1 << self.random_range(0..=bits)) + self.pick(&[-1, 0, 1]);
        let value = if low < 0 && (high <= 0 || self.random()) { -magnitude } else { magnitude };
        if (low..=high).contains(&value) { value } else { self.near_end(low, high) }
    }
}

impl Draws for Random {}

/// Gives the value of a range that is nearest to zero.
pub fn simplest(low: i128, high: i128) -> i128 {
    0.max(low).min(high)
}

/// Draws `count` different values below `span`, in random order.
pub fn distinct_below(span: i128, count: usize, random: &mut Random) -> Vec<i128> {
    if span <= CROWDED * count as i128 {
        // A shuffle's time goes to cache misses, so it is done on narrow values.
        let mut all: Vec<u32> = (0..span as u32).collect();
        all.shuffle(random);
        return all.into_iter().take(count).map(i128::from).collect();
    }
    let mut values: Vec<i128> = Vec::new();
    while values.len() < count {
        // A quarter more than is missing makes up for the repeats.
        values.extend((0..count - values.len() + count / 4).map(|_| random.uniform(0, span - 1)).collect::<Vec<_>>());
        values.sort_unstable();
        values.dedup();
    }
    values.shuffle(random);
    values.truncate(count);
    values
}
