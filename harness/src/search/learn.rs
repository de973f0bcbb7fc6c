//! Learns a description from a generator's outputs.

use super::draw::{generate, warn_of_repeats};
use crate::exec::Pool;
use crate::task::Problem;
use anyhow::Result;
use generators::{Case, Inferred, Seed, Size};
use std::ops::Range;
use std::time::Duration;

/// Enough for the ends of a range of about fifty values to show.
const SAMPLES: u64 = 320;
const BATCH: u64 = 16;
/// Sampling stops early past either of these, so that learning takes about two seconds at most.
const MOST_BYTES: usize = 4 << 20;
const MOST_TIME: Duration = Duration::from_millis(1400);

pub struct Learnt {
    /// `None` when no description fits.
    pub inferred: Option<Inferred>,
    pub samples: usize,
}

/// The generators' outputs for some case numbers.
pub(super) fn outputs(problem: &Problem, pool: &mut Pool, seed: Seed, numbers: Range<u64>) -> Result<Vec<Vec<u8>>> {
    let cases = numbers.map(|number| Case::new(seed, Size::Tiny, number));
    let jobs: Vec<_> = cases.filter_map(|case| Some((problem.generator_of(&case)?, case))).collect();
    pool.map(&jobs, |(generator, case), runner| generate(problem, generator, runner, case))
}

/// The description also fits `known`, an input that is to be minimized by it.
pub fn learn(problem: &Problem, pool: &mut Pool, seed: Seed, known: Option<&[u8]>) -> Result<Learnt> {
    pool.events().phase("learning the input's shape", None);
    let started = pool.now();
    let mut samples: Vec<Vec<u8>> = Vec::new();
    for first in (0..SAMPLES).step_by(BATCH as usize) {
        samples.extend(outputs(problem, pool, seed, first..first + BATCH)?);
        if pool.now() - started > MOST_TIME || samples.iter().map(Vec::len).sum::<usize>() > MOST_BYTES {
            break;
        }
    }
    warn_of_repeats(&samples, pool.events());
    let texts: Vec<&[u8]> = samples.iter().map(Vec::as_slice).chain(known).collect();
    Ok(Learnt { inferred: generators::infer(&texts), samples: samples.len() })
}
