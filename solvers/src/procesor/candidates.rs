//! The values that a root register may still take.

use super::map::Map;

/// The candidates are all values `smallest ^ pattern`, where the pattern repeats every `period` bits.
#[derive(Clone, Copy)]
pub struct Candidates {
    pub smallest: u32,
    /// The period is a power of two, from 1 to 32.
    pub period: u8,
}

impl Candidates {
    pub const ALL: Candidates = Candidates { smallest: 0, period: 32 };

    /// Gives the candidates that `map` takes to themselves, if there are any.
    pub fn unchanged_by(self, map: Map) -> Option<Candidates> {
        let old_period = u32::from(self.period);
        let new_period = 1 << (old_period | map.turn).trailing_zeros();
        let error = map.apply(self.smallest) ^ self.smallest;

        // The pattern must differ from its own rotation by `error`. Its top `new_period` bits are free, so they stay 0,
        // which keeps the value smallest; each rotation of those places then forces the next.
        let mut pattern = 0u32;
        if error != 0 {
            let mut places = repeated(!0 << (32 - new_period), old_period);
            for _ in 1..old_period / new_period {
                places = places.rotate_right(map.turn);
                pattern |= (pattern.rotate_right(map.turn) ^ error) & places;
            }
        }
        let smallest = self.smallest ^ pattern;
        let fits = pattern.rotate_right(old_period) == pattern && map.apply(smallest) == smallest;
        fits.then_some(Candidates { smallest, period: new_period as u8 })
    }
}

/// Copies the top `period` bits down through the word.
fn repeated(top_bits: u32, period: u32) -> u32 {
    (0..32).step_by(period as usize).fold(0, |word, shift| word | top_bits >> shift)
}
