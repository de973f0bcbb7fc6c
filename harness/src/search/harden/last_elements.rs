//! An array that is one too short shows only if a count is at its bound, and the last element changes the answer.

use super::admit::add_for_its_own_sake;
use super::builds::Builds;
use super::matrix::{KillMatrix, Target};
use super::shares::Phase;
use super::test_case::TestCase;
use super::{HardenJob, Search};
use crate::assess::{Outputs, Reference, check, refusal};
use crate::exec::{Patience, Pool, Runner, Timer};
use crate::task::{Doubt, Inputs, SAMPLES, Verdict};
use anyhow::Result;
use generators::steer::{with_another_last, without_last};
use generators::{Case, Count, Model, Seed, Size};

const MOST_DRAWS: u64 = 24;
/// A subtask whose first so many largest inputs fall short of a bound is taken not to allow it.
const DRAWS_TO_REACH: u64 = 3;
const ENDINGS_OF_A_DRAW: u64 = 4;

/// This is the length of a list.
pub struct Length {
    pub name: String,
    pub bound: u64,
}

impl Length {
    pub fn target(&self) -> Target {
        Target::LastElement(self.name.clone())
    }

    fn is_reached(&self, counts: &[Count]) -> bool {
        counts.iter().any(|count| count.name == self.name && count.largest == self.bound)
    }

    /// Gives `None` if that cannot be told, since the input is not valid without it.
    fn last_matters(&self, model: &dyn Model, test_case: &TestCase, runner: &mut Runner) -> Result<Option<bool>> {
        let (problem, input) = (&*test_case.problem, &*test_case.input);
        let (Some(reference), Some(shorter)) = (Reference::of(problem), without_last(model, input, &self.name)) else {
            return Ok(None);
        };
        if refusal(problem, runner, &shorter)?.is_some() {
            return Ok(None);
        }
        let Some(output) = reference.ask(runner, &shorter, Patience::Full)?.answer else {
            return Ok(None);
        };
        let outputs = Outputs { input, output: &output, answer: Some(&test_case.answer) };
        // A checker may well break on the answer to another input.
        Ok(check(problem, runner, outputs).ok().map(|objection| objection.is_some()))
    }
}

/// Gives the lengths for which the set has no such test.
pub fn unheeded(task: HardenJob, pool: &mut Pool, matrix: &mut KillMatrix, timer: &Timer) -> Result<Vec<Length>> {
    let Some(model) = task.problem.model().filter(|_| !task.problem.is_interactive()) else { return Ok(Vec::new()) };
    pool.events().phase("looking at the last elements", None);
    let counts = pool.map(&matrix.entries, |entry, _| Ok(model.counts(&entry.test_case.input)))?;
    let mut unheeded = Vec::new();
    'lengths: for count in counts.first().into_iter().flatten() {
        let Some(length) = count.bound.map(|bound| Length { name: count.name.clone(), bound }) else { continue };
        let (mut is_reached, mut is_a_list) = (false, false);
        for (entry, counts) in matrix.entries.iter_mut().zip(&counts).rev() {
            if entry.subtask == SAMPLES || !length.is_reached(counts) {
                continue;
            }
            if timer.is_up() {
                pool.events().doubt(Doubt::NoTimeForLastElement { count: length.name });
                continue 'lengths;
            }
            let matters = length.last_matters(&**model, &entry.test_case, &mut pool.solo())?;
            if matters == Some(true) {
                entry.kills.insert(length.target(), Verdict::WrongAnswer);
                continue 'lengths;
            }
            (is_reached, is_a_list) = (true, is_a_list || matters.is_some());
        }
        let can_be_shortened = |input: &[u8]| without_last(&**model, input, &length.name).is_some();
        let small = |number| model.draw(&Case::new(Seed(0), Size::Small, number));
        if is_a_list || !is_reached && (0..MOST_DRAWS).flat_map(small).any(|input| can_be_shortened(&input)) {
            unheeded.push(length);
        }
    }
    Ok(unheeded)
}

pub fn hunt(
    search: &mut Search,
    builds: &Builds,
    pool: &mut Pool,
    matrix: &mut KillMatrix,
    lengths: &[Length],
) -> Result<()> {
    let whole = search.task.timer_for(Phase::LastElements);
    pool.events().phase("looking for last elements that matter", None);
    for (done, length) in lengths.iter().enumerate() {
        let timer = &whole.turn(lengths.len() - done);
        for subtask in matrix.subtasks().into_iter().rev() {
            if matrix.is_killed(&length.target(), None) {
                break;
            }
            let Some(found) = find(search, length, subtask, pool, timer)? else { continue };
            let Some(mut entry) = search.admit(&found.input, &found.origin, subtask, pool)? else { continue };
            let Some(model) = search.task.problem.model() else { continue };
            let counts = model.counts(&found.input);
            for length in lengths.iter().filter(|length| length.is_reached(&counts)) {
                if length.last_matters(&**model, &entry.test_case, &mut pool.fresh())? == Some(true) {
                    entry.kills.insert(length.target(), Verdict::WrongAnswer);
                }
            }
            add_for_its_own_sake(entry, builds, pool, matrix)?;
        }
    }
    Ok(())
}

fn find(
    search: &mut Search,
    length: &Length,
    subtask: usize,
    pool: &mut Pool,
    timer: &Timer,
) -> Result<Option<TestCase>> {
    let sources = search.sources.of(subtask, pool)?;
    let Some((source, Inputs::Described(model))) = sources.first().map(|source| (source, &source.problem.inputs))
    else {
        return Ok(None);
    };
    let supply = search.task.supply(subtask, source)?;
    let mut was_reached = false;
    for number in 0..MOST_DRAWS {
        if timer.is_up() || !was_reached && number >= DRAWS_TO_REACH {
            break;
        }
        let case = Case { subtask: Some(subtask), ..Case::new(search.task.seed, Size::Max, number) };
        let Some(drawn) = model.draw(&case).ok().filter(|input| length.is_reached(&model.counts(input))) else {
            continue;
        };
        was_reached = true;
        let found = pool.map(&Vec::from_iter(0..ENDINGS_OF_A_DRAW), |&ending, runner| {
            let input =
                if ending == 0 { Some(drawn.clone()) } else { with_another_last(&**model, &drawn, &case, ending) };
            let how = format!("{} at its bound, with a last element that matters", length.name);
            let Some(input) = input.filter(|_| !timer.is_up()) else { return Ok(None) };
            let Some(test_case) = supply.vetted(&input, how, runner)? else { return Ok(None) };
            Ok((length.last_matters(&**model, &test_case, runner)? == Some(true)).then_some(test_case))
        })?;
        if let Some(test_case) = found.into_iter().flatten().next() {
            return Ok(Some(test_case));
        }
    }
    Ok(None)
}
