//! New inputs with their answers. Which one a number stands for depends on nothing but the seed.

use super::Search;
use super::sources::InputSource;
use super::test_case::TestCase;
use crate::assess::Fault;
use crate::exec::{Pool, Runner};
use crate::search::draw::{draw, vetted};
use crate::task::{Inputs, Origin, Problem};
use anyhow::Result;
use generators::steer::{Constants, LargeSuggestion, Suggested, suggest};
use generators::{Case, Harm, Model, Seed, Size};
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

/// These numbers are far from the cases of any plan.
const FIRST_NUMBER: u64 = 1 << 20;
/// Narrow ranges make values meet. The length shares no factor with those of the lists of counts.
const MAGNITUDES: [Option<u128>; 7] = [None, Some(3), Some(10), None, Some(1), Some(100), Some(10_000)];
/// Of the cases of a description, one in so many is a known killer's, and one has a constant of the source.
const AIMED_ONE_IN: u64 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CaseSizes {
    /// Large enough to do many things at once, so that few tests kill much.
    Rich,
    Tiny,
    Bounds,
}

pub struct CaseSupply<'a> {
    /// This is the real problem, under the subtask's flags.
    pub problem: Arc<Problem>,
    pub sources: &'a [InputSource],
    pub constants: &'a Constants,
    pub seed: Seed,
}

impl CaseSizes {
    fn counts(self) -> &'static [(Size, Option<usize>)] {
        use Size::{Large, Max, Medium, Min, Small, Tiny};
        match self {
            CaseSizes::Rich => &[(Small, Some(16)), (Small, None), (Medium, Some(100)), (Medium, Some(300))],
            CaseSizes::Tiny => &[
                (Min, None),
                (Tiny, Some(1)),
                (Tiny, Some(2)),
                (Tiny, Some(3)),
                (Tiny, Some(4)),
                (Tiny, Some(6)),
                (Tiny, None),
                (Small, Some(12)),
            ],
            CaseSizes::Bounds => &[(Max, None), (Max, None), (Medium, None), (Max, None), (Large, None), (Max, None)],
        }
    }
}

impl Search<'_> {
    pub fn supply<'s>(
        &self,
        subtask: usize,
        sources: &'s [InputSource],
        constants: &'s Constants,
    ) -> Result<CaseSupply<'s>> {
        let problem = Arc::new(self.task.problem.within(Some(subtask))?);
        Ok(CaseSupply { problem, sources, constants, seed: self.task.seed })
    }
}

impl CaseSupply<'_> {
    /// Gives the inputs that are valid, and that there was time for. The smallest come first, for a mutant that cannot
    /// meet all.
    pub fn batch(
        &self,
        scale: CaseSizes,
        numbers: Range<u64>,
        pool: &mut Pool,
        deadline: Instant,
    ) -> Result<Vec<TestCase>> {
        let has_small_ones = self.sources.iter().any(|source| !source.is_large);
        let suits = |source: &&InputSource| scale == CaseSizes::Bounds || !source.is_large || !has_small_ones;
        let sources: Vec<&InputSource> = self.sources.iter().filter(suits).collect();
        let drawn = pool.map(&Vec::from_iter(numbers), |&number, runner| {
            if runner.machine().now() >= deadline || sources.is_empty() {
                return Ok(None);
            }
            let count = sources.len() as u64;
            let source = sources[(number % count) as usize];
            let input = unless_the_validator_breaks(source, self.input(source, scale, number / count, runner))?;
            input.map_or(Ok(None), |made| TestCase::answered(&self.problem, made.input, made.how, runner))
        })?;
        let mut test_cases: Vec<TestCase> = drawn.into_iter().flatten().collect();
        test_cases.sort_by_key(|test_case| test_case.input.len());
        Ok(test_cases)
    }

    /// Validates and answers an input that a source's model takes.
    pub fn vetted(&self, source: &InputSource, made: Suggested, runner: &mut Runner) -> Result<Option<TestCase>> {
        let input =
            unless_the_validator_breaks(source, vetted(&source.problem, runner, &made.input).map(|drawn| drawn.input))?;
        input.map_or(Ok(None), |input| TestCase::answered(&self.problem, input, made.how, runner))
    }

    pub fn case(&self, source: &InputSource, scale: CaseSizes, number: u64) -> Case {
        let (size, cap) = scale.counts()[number as usize % scale.counts().len()];
        let magnitude = if scale == CaseSizes::Bounds { None } else { MAGNITUDES[number as usize % MAGNITUDES.len()] };
        // The families take turns by the number, which must not go in step with the scales.
        let number = FIRST_NUMBER + number + number / scale.counts().len() as u64 + ((scale as u64) << 24);
        Case { subtask: source.subtask, cap, magnitude, ..Case::new(self.seed, size, number) }
    }

    fn input(
        &self,
        source: &InputSource,
        scale: CaseSizes,
        number: u64,
        runner: &mut Runner,
    ) -> Result<Option<Suggested>> {
        let (problem, mut case) = (&source.problem, self.case(source, scale, number));
        if let Inputs::Described(model) = &problem.inputs {
            let (round, turn) = (number / AIMED_ONE_IN, number % AIMED_ONE_IN);
            if turn == 1 {
                case = of_a_killer(&**model, case, scale, round);
            } else if turn == 3
                && let Some(made) = self.with_a_constant(&**model, case, scale, round)
            {
                return Ok(vetted(problem, runner, &made.input)?.input.map(|_| made));
            }
        }
        let input = match draw(problem, problem.generator_of(&case), runner, &case) {
            Err(error) if error.is::<generators::DrawError>() => None,
            drawn => drawn?.input,
        };
        let how = match (source.is_inferred, &problem.inputs) {
            (true, _) => "drawn from the shape of the tests".into(),
            (_, Inputs::Described(model)) => {
                format!("family {}, size {}", model.families()[model.family_of(&case)].name, case.size)
            }
            _ => Origin::of(problem, case).to_string(),
        };
        Ok(input.map(|input| Suggested { input, how }))
    }

    fn with_a_constant(&self, model: &dyn Model, case: Case, scale: CaseSizes, round: u64) -> Option<Suggested> {
        if self.constants.is_empty() {
            return None;
        }
        if scale != CaseSizes::Bounds {
            return suggest(model, self.constants, &case);
        }
        let case = Case { size: Size::Max, ..case };
        LargeSuggestion::all(model, self.constants, &Case { cap: Some(2), ..case })
            .get(round as usize)?
            .draw(model, &case)
    }
}

/// Gives the case as it is, if no killer is for this scale.
fn of_a_killer(model: &dyn Model, case: Case, scale: CaseSizes, round: u64) -> Case {
    let families = model.families();
    let suits = |&place: &usize| {
        let is_for_scale =
            families[place].killer.is_some_and(|threat| (threat.harm == Harm::Mistake) != (scale == CaseSizes::Bounds));
        is_for_scale && families[place].fits(case.subtask)
    };
    let killers: Vec<usize> = (0..families.len()).filter(suits).collect();
    let Some(turn) = (round as usize).checked_rem(killers.len()) else { return case };
    let size = if scale == CaseSizes::Bounds { Size::Max } else { case.size };
    Case { family: Some(killers[turn]), number: round / killers.len() as u64, size, magnitude: None, ..case }
}

/// A guessed description may give what a validator was never meant to read.
fn unless_the_validator_breaks<T>(source: &InputSource, input: Result<Option<T>>) -> Result<Option<T>> {
    match input {
        Err(error) if source.is_inferred && error.is::<Fault>() => Ok(None),
        input => input,
    }
}
