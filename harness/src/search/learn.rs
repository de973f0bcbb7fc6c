//! Learns a description from a generator's outputs, or from one test. How many outputs it takes depends only on what
//! they hold, so a busy machine learns the same.

use super::draw::{generate_if_it_can, warn_of_repeats};
use crate::exec::Pool;
use crate::system::interrupt;
use crate::system::order::SharedSort;
use crate::task::Problem;
use anyhow::Result;
use generators::{Case, Inferred, MOST_SAMPLED_TOKENS, Seed, Size, count_tokens, infer};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

const LARGEST_BATCH: usize = 16;
/// Sampling stops before it passes so many tokens.
const ENOUGH_TOKENS: usize = 600_000;
/// It takes this many outputs to tell what is fixed from what varies, so they may be larger.
const FEW_SAMPLES: usize = 3;
/// A long word takes as long to learn from as several tokens.
const BYTES_PER_TOKEN: usize = 8;
/// A thorough sampling may take this long, by the usual cost of a run.
const THOROUGH_WORK: Duration = Duration::from_secs(4);

/// So many outputs are learnt from, if they are small.
#[derive(Clone, Copy)]
pub enum Care {
    /// Enough for the ends of a range of about fifty values to show.
    Full = 320,
    /// The ranges may be narrower than the generator's, and a slow generator is done sooner.
    Quick = 64,
    /// Enough to see most things that a generator does by itself. A slow one gives fewer.
    Thorough = 3000,
}

pub struct Learnt {
    /// This is `None` when no description fits.
    pub inferred: Option<Inferred>,
    /// It rests on so many of the generator's outputs.
    pub samples: usize,
}

/// Gives the generators' outputs for some case numbers.
pub(super) fn outputs(problem: &Problem, pool: &mut Pool, seed: Seed, numbers: Range<u64>) -> Result<Vec<Vec<u8>>> {
    let cases = numbers.map(|number| Case::new(seed, Size::Tiny, number));
    let jobs: Vec<_> = cases.filter_map(|case| Some((problem.generator_of(&case)?, case))).collect();
    let outputs = pool.map(&jobs, |(generator, case), runner| generate_if_it_can(problem, generator, runner, case))?;
    Ok(outputs.into_iter().flatten().collect())
}

/// The description also fits `known`, an input that is to be minimized by it.
pub fn learn(problem: &Problem, pool: &mut Pool, seed: Seed, care: Care, known: Option<&[u8]>) -> Result<Learnt> {
    pool.events().phase("learning the input's shape", None);
    if problem.generators().is_empty() {
        return Ok(from_test_alone(known));
    }
    let room = MOST_SAMPLED_TOKENS.saturating_sub(known.map_or(0, weight));
    let mut samples = Samples { texts: Vec::new(), weights: Vec::new(), room };
    let affordable = THOROUGH_WORK.div_duration_f64(pool.run_cost(&problem.generators()[0])?) as usize;
    samples.draw_up_to((care as usize).min(affordable.max(Care::Full as usize)), problem, pool, seed)?;
    warn_of_repeats(&samples.texts, pool.events());
    let texts: Vec<&[u8]> = samples.texts.iter().map(Vec::as_slice).chain(known).collect();
    Ok(Learnt { inferred: infer(&texts), samples: samples.texts.len() })
}

pub fn from_test_alone(test: Option<&[u8]>) -> Learnt {
    Learnt { inferred: test.and_then(|test| infer(&[test])), samples: 0 }
}

/// Learns from a set's tests: the largest that there is room for, for the bounds, and then the smallest.
pub fn from_tests(mut tests: Vec<Arc<[u8]>>, pool: &Pool) -> Result<Option<Inferred>> {
    pool.events().phase("learning the input's shape", None);
    tests.retain(|test| weight(test) <= ENOUGH_TOKENS);
    tests.order_by_key(|test| test.len());
    let (largest, mut room) = (tests.pop(), ENOUGH_TOKENS / 4);
    tests.retain(|test| room.checked_sub(weight(test)).map(|left| room = left).is_some());
    tests.extend(largest);
    Ok(interrupt::abandonable(move || infer(&tests.iter().map(|test| &**test).collect::<Vec<_>>()))?)
}

struct Samples {
    texts: Vec<Vec<u8>>,
    weights: Vec<usize>,
    /// Together they may weigh this much.
    room: usize,
}

fn weight(text: &[u8]) -> usize {
    count_tokens(text).max(text.len() / BYTES_PER_TOKEN)
}

impl Samples {
    /// Or fewer, if they are large.
    fn draw_up_to(&mut self, count: usize, problem: &Problem, pool: &mut Pool, seed: Seed) -> Result<()> {
        let mut asked = 0;
        while asked < count {
            let (first, batch) = (asked, self.next_batch());
            if batch == 0 {
                return Ok(());
            }
            asked = count.min(first + batch);
            for text in outputs(problem, pool, seed, first as u64..asked as u64)? {
                if self.weight() + weight(&text) > self.room {
                    return Ok(());
                }
                self.weights.push(weight(&text));
                self.texts.push(text);
            }
        }
        Ok(())
    }

    fn weight(&self) -> usize {
        self.weights.iter().sum()
    }

    /// No more than would fit if each were as large as the largest so far.
    fn next_batch(&self) -> usize {
        if self.texts.len() < FEW_SAMPLES {
            return 1;
        }
        let largest = self.weights.iter().copied().fold(1, usize::max);
        (ENOUGH_TOKENS.saturating_sub(self.weight()) / largest).min(self.texts.len()).min(LARGEST_BATCH)
    }
}
