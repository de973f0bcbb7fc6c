//! Barking Dogs!
//!
//! Jump from one second with barks to the next. Who hears a dog is a row of bits, so a bark costs D / 64 words however
//! many listen. The dogs' countdowns are the whole state: once they repeat, all the whole cycles left are counted at
//! once. O(F + T D² / 64) at worst, and a few dozen seconds' worth on a busy street.

use crate::machine::{compare, with_best_instructions};
use crate::reader::{Reader, Text};
use crate::threads::Threads;
use crate::{Unusable, printer, require};

const MAX_DOGS: usize = 1_000;
const MAX_WAIT: usize = 1_000;
const MAX_PAIRS: usize = 10_000;
const MAX_SECONDS: usize = 1_000;

/// A dog that is not going to bark has this countdown.
const ASLEEP: i16 = i16::MAX;
/// Countdowns are compared this many at a time. Dogs that hear nobody fill up the last group.
const GROUP: usize = 16;

/// Counts how often each dog barks in seconds 0 to T, one count a line.
pub fn solve(input: &[u8]) -> Result<Vec<u8>, Unusable> {
    let mut text = Text::new(input);
    let dog_count = text.number(1..=MAX_DOGS)?;
    text.require_room_for(dog_count)?;
    let barks = if dog_count <= 64 {
        text.read_all(|reader| Street::<1>::read(reader, dog_count))?.count_barks()
    } else {
        text.read_all(|reader| Street::<{ MAX_DOGS.div_ceil(64) }>::read(reader, dog_count))?.count_barks()
    };
    Ok(printer::join(&barks, b'\n', Threads::One))
}

/// A street is an input whose sets of dogs fit in `WORDS` words.
struct Street<const WORDS: usize> {
    waits: Vec<i16>,
    listeners: Vec<[u64; WORDS]>,
    last_second: u32,
}

#[derive(Clone)]
struct Moment {
    second: u32,
    /// Each dog barks in so many seconds.
    countdowns: Vec<i16>,
    barks: Vec<u32>,
}

impl<const WORDS: usize> Street<WORDS> {
    fn read(reader: &mut Reader, dog_count: usize) -> Result<Self, Unusable> {
        let mut waits = vec![0; dog_count];
        for wait in &mut waits {
            *wait = reader.count(MAX_WAIT)? as i16;
        }
        let mut listeners = vec![[0; WORDS]; dog_count];
        for _ in 0..reader.count(MAX_PAIRS)? {
            let (barker, listener) = (reader.index(dog_count)?, reader.index(dog_count)?);
            require(barker != listener)?;
            listeners[barker][listener / 64] |= 1 << (listener % 64);
        }
        let last_second = reader.count(MAX_SECONDS)? as u32;
        Ok(Street { waits, listeners, last_second })
    }

    fn count_barks(&self) -> Vec<u32> {
        with_best_instructions(
            #[inline(always)]
            || self.play(),
        )
    }

    #[inline(always)]
    fn play(&self) -> Vec<u32> {
        let dog_count = self.waits.len();
        let mut now = Moment {
            second: 0,
            countdowns: vec![ASLEEP; dog_count.next_multiple_of(GROUP)],
            barks: vec![0; dog_count],
        };
        now.countdowns[0] = 0;
        // Renewed after 1, 2, 4, … rounds, which finds a cycle of any length (Brent).
        let mut saved = now.clone();
        let mut rounds = 0u32;
        while self.play_next_barks(&mut now) {
            if now.countdowns == saved.countdowns {
                self.skip_cycles(&saved, &mut now);
                while self.play_next_barks(&mut now) {}
                break;
            }
            rounds += 1;
            if rounds.is_power_of_two() {
                saved.second = now.second;
                saved.countdowns.copy_from_slice(&now.countdowns);
                saved.barks.copy_from_slice(&now.barks);
            }
        }
        now.barks
    }

    /// Moves to the end of the next second with a bark, or returns false if there is none in time.
    #[inline(always)]
    fn play_next_barks(&self, now: &mut Moment) -> bool {
        let silence = now.countdowns.iter().fold(ASLEEP, |least, &countdown| least.min(countdown));
        if now.second + silence as u32 > self.last_second {
            return false;
        }
        now.second += silence as u32;

        let (mut asleep, mut hearing) = ([0; WORDS], [0; WORDS]);
        for (word, countdowns) in now.countdowns.chunks(64).enumerate() {
            asleep[word] = places_of(ASLEEP, countdowns);
            for dog in dogs_in(word, places_of(silence, countdowns)) {
                now.barks[dog] += 1;
                hearing.iter_mut().zip(&self.listeners[dog]).for_each(|(all, more)| *all |= more);
            }
        }
        for countdown in &mut now.countdowns {
            *countdown = if *countdown == silence || *countdown == ASLEEP { ASLEEP } else { *countdown - silence };
        }
        for word in 0..WORDS {
            for dog in dogs_in(word, asleep[word] & hearing[word]) {
                now.countdowns[dog] = self.waits[dog];
            }
        }
        true
    }

    /// Repeats what happened since `start` as often as fits before the end.
    fn skip_cycles(&self, start: &Moment, now: &mut Moment) {
        let period = now.second - start.second;
        let cycles = (self.last_second - now.second) / period;
        now.second += cycles * period;
        for (barks, barks_at_start) in now.barks.iter_mut().zip(&start.barks) {
            *barks += cycles * (*barks - barks_at_start);
        }
    }
}

/// Sets a bit for each of at most 64 countdowns that equals `wanted`.
#[inline(always)]
fn places_of(wanted: i16, countdowns: &[i16]) -> u64 {
    let (groups, _) = countdowns.as_chunks::<GROUP>();
    groups.iter().rfold(0, |places, group| places << GROUP | compare::places_of(group, wanted))
}

fn dogs_in(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(64 * word + place as usize)
    })
}
