//! What names a case. The same `Case` gives the same bytes on every platform.

use crate::random::Random;
use rand::{Rng, SeedableRng};
use std::str::FromStr;
use strum::{Display, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Size {
    /// Every count is at its lower bound.
    Min,
    Tiny,
    Small,
    Medium,
    Large,
    /// Every count is at its upper bound.
    Max,
}

impl Size {
    pub const ALL: [Size; 6] = [Size::Min, Size::Tiny, Size::Small, Size::Medium, Size::Large, Size::Max];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(name: &str) -> Result<Size, String> {
        let known = Size::ALL.into_iter().find(|size| size.name() == name);
        known.ok_or_else(|| format!("no size `{name}`; the sizes are {}", Size::ALL.map(Size::name).join(", ")))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub seed: Seed,
    pub size: Size,
    pub number: u64,
    /// This indexes the model's families; without it they take turns.
    pub family: Option<usize>,
    /// Subtasks are counted from 1.
    pub subtask: Option<usize>,
    /// This caps every count, for a slow brute or a search among smaller inputs.
    pub cap: Option<usize>,
    /// A value that is no count or index may be about this far from the simplest of its range.
    pub magnitude: Option<u128>,
}

impl Case {
    pub fn new(seed: Seed, size: Size, number: u64) -> Case {
        Case { seed, size, number, family: None, subtask: None, cap: None, magnitude: None }
    }

    /// Keys the stream by the family's name, not its index, so that a new family leaves the others' cases alone.
    pub(crate) fn random(&self, family: &str) -> Random {
        let magnitude = self.magnitude.into_iter().flat_map(u128::to_le_bytes);
        let name = family
            .bytes()
            .chain(magnitude)
            .fold(0xcbf2_9ce4_8422_2325_u64, |h, b| (h ^ u64::from(b)).wrapping_mul(0x100_0000_01b3));
        let options = self.size as u64 | (self.subtask.unwrap_or(0) as u64) << 8 | (self.cap.unwrap_or(0) as u64) << 32;
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_mut(8).zip([self.seed.0, self.number, options, name]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Random::from_seed(key)
    }

    /// Gives the argument for a generator program, from 1 to 2^31 - 1. It is scrambled, since testlib's first draws are
    /// correlated for arguments that differ only at the end.
    pub fn generator_seed(&self) -> u32 {
        self.random("").random_range(1..1 << 31)
    }

    /// Draws a count within `low..=high` for this size; `caps` are the largest tiny, small and medium ones.
    pub(crate) fn count(&self, random: &mut Random, low: usize, high: usize, caps: [usize; 3]) -> usize {
        let [tiny, small, medium] = caps;
        let (from, to) = match (self.cap, self.size) {
            (Some(cap), _) => (low, cap),
            (_, Size::Min) => (low, low),
            (_, Size::Tiny) => (low, tiny),
            (_, Size::Small) => (tiny / 2, small),
            (_, Size::Medium) => (small, medium),
            (_, Size::Large) if random.random_bool(0.6) => (high / 8, high),
            (_, Size::Large | Size::Max) => (high, high),
        };
        random.random_range(from.clamp(low, high)..=to.clamp(low, high))
    }
}
