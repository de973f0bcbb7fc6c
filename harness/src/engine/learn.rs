//! With nothing but a generator: learns a description from its outputs, or looks for a smaller failing one.

use super::draw::{generate, generator_of};
use super::{Crew, Events};
use crate::problem::Problem;
use anyhow::Result;
use generators::{Case, Inferred, Seed, Size};
use std::time::{Duration, Instant};

const SAMPLES: u64 = 320;
const BATCH: u64 = 16;
/// Sampling stops early past either of these.
const MOST_BYTES: usize = 4 << 20;
const MOST_TIME: Duration = Duration::from_millis(1400);

pub struct Learnt {
    /// `None` when no description fits.
    pub inferred: Option<Inferred>,
    pub samples: usize,
}

/// The generators' outputs for some case numbers.
pub fn outputs(problem: &Problem, crew: &mut Crew, seed: Seed, numbers: std::ops::Range<u64>) -> Result<Vec<Vec<u8>>> {
    let cases: Vec<Case> = numbers.map(|number| Case::new(seed, Size::Tiny, number)).collect();
    let mode = crew.mode;
    let output = |case: &Case, runner: &mut _| {
        generator_of(problem, case).map_or(Ok(Vec::new()), |generator| generate(problem, generator, runner, mode, case))
    };
    crew.map(&cases, output)
}

/// The description also fits `known`, an input that is to be minimized by it.
pub fn learn(
    problem: &Problem,
    crew: &mut Crew,
    seed: Seed,
    known: Option<&[u8]>,
    events: &dyn Events,
) -> Result<Learnt> {
    events.phase("learning the input's shape", None);
    let started = Instant::now();
    let mut samples: Vec<Vec<u8>> = Vec::new();
    for first in (0..SAMPLES).step_by(BATCH as usize) {
        samples.extend(outputs(problem, crew, seed, first..first + BATCH)?);
        if started.elapsed() > MOST_TIME || samples.iter().map(Vec::len).sum::<usize>() > MOST_BYTES {
            break;
        }
    }
    let texts: Vec<&[u8]> = samples.iter().map(Vec::as_slice).chain(known).collect();
    Ok(Learnt { inferred: generators::infer(&texts), samples: samples.len() })
}
