//! Finds the bounds that no range states: a validator's, and those of a subtask's condition. Only a number that is written
//! there is taken, so the limit of a type is never mistaken for the problem's.

use super::HardenJob;
use crate::exec::{Pool, Runner};
use crate::search::bounds::{Reception, objection_of_the_validators, reception};
use crate::system::files;
use crate::task::Problem;
use anyhow::Result;
use generators::steer::Constants;
use generators::{Bound, Case, Described, Model, Size, Spread};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

/// A scan of a source leaves out the numbers up to this.
const SMALL_NUMBERS: i128 = 10;
/// No larger count is tried, since each try draws so many values.
const LARGEST_COUNT: i128 = 1 << 21;
const EXTREME_DRAWS: [(&str, Size); 3] = [("high", Size::Max), ("low", Size::Small), ("low", Size::Min)];
/// It has a thousand numbers, and none of them is the problem's.
const LIBRARY: &str = "testlib.h";

/// The validators accept an input at each of these, and refuse one past it. `problem` is under a subtask's flags.
pub fn confirmed(
    task: HardenJob,
    problem: &Problem,
    model: &Described,
    tests: &[Arc<[u8]>],
    pool: &mut Pool,
) -> Result<Vec<Bound>> {
    pool.events().phase("asking the validator for its bounds", None);
    let spreads = pool.map(tests, |test, _| Ok(model.spreads(test, None)))?.concat();
    let counts = tests.iter().map(|test| model.counts(test)).find(|counts| !counts.is_empty()).unwrap_or_default();
    let candidates = candidates(problem);
    let objector = |input: &[u8], runner: &mut Runner| match task.breaks_the_statement(input) {
        true => Ok(Some("the statement forbids it".into())),
        false => objection_of_the_validators(problem, input, runner),
    };
    let found = pool.map(&Bound::all_of(&spreads), |bound, runner| {
        let Some(seen) = bound.nearest_in(&spreads) else { return Ok(None) };
        let mut at = |bound: &Bound| reception(model, bound, &objector, runner);
        let is_a_count = counts.iter().any(|count| count.name == bound.name);
        let possible = candidates.iter().copied().filter(|value| !is_a_count || (0..=LARGEST_COUNT).contains(value));
        let beyond: Vec<i128> = match bound.is_upper {
            true => possible.filter(|&value| value > seen).collect(),
            false => possible.rev().filter(|&value| value < seen).collect(),
        };
        let mut furthest = bound.at(seen);
        let mut past = at(&furthest.widened())?;
        if matches!(past, Reception::Accepted) {
            let mut open = &beyond[..];
            while let Some(&middle) = open.get(open.len() / 2) {
                let (nearer, further) = (&open[..open.len() / 2], &open[open.len() / 2 + 1..]);
                let is_accepted = matches!(at(&bound.at(middle))?, Reception::Accepted);
                (furthest, open) = if is_accepted { (bound.at(middle), further) } else { (furthest, nearer) };
            }
            past = at(&furthest.widened())?;
        }
        let is_the_least_count = is_a_count && !bound.is_upper && furthest.value <= 1;
        Ok(match past {
            Reception::Refused(_) => Some(furthest),
            // A smaller one may have no layout.
            Reception::Unknown => is_the_least_count.then_some(furthest),
            Reception::Accepted => None,
        })
    })?;
    Ok(found.into_iter().flatten().collect())
}

/// Gives a description's bounds as a subtask's condition narrows them: to a number in it that the extreme draws end at.
pub fn narrowed(model: &dyn Model, condition: &str, like: Case, spreads: &[Spread]) -> Vec<Bound> {
    let bounds = Bound::all_of(spreads);
    if condition.is_empty() {
        return bounds;
    }
    let mut constants = Constants::default();
    constants.read(&condition.replace('^', "**"), true);
    let written = values_near(&constants);
    let cases = EXTREME_DRAWS.into_iter().filter_map(|(name, size)| {
        Some(Case { family: Some(model.families().iter().position(|family| family.name == name)?), size, ..like })
    });
    let drawn = cases.filter_map(|case| model.draw(&case).ok()).flat_map(|input| model.spreads(&input, like.subtask));
    let reached = Vec::from_iter(drawn.chain(spreads.iter().cloned()));
    let narrowed = |bound: Bound| {
        let end = bound.nearest_in(&reached).filter(|end| written.contains(end));
        end.map_or(bound.clone(), |end| bound.at(end))
    };
    bounds.into_iter().map(narrowed).collect()
}

pub fn with_bounds(model: Described, bounds: &[Bound]) -> Described {
    bounds.iter().fold(model, |model, bound| model.with_bound(bound).unwrap_or(model))
}

fn candidates(problem: &Problem) -> BTreeSet<i128> {
    let mut constants = Constants::default();
    let flags = problem.test_flags.validator_flags.iter().flatten();
    let parameters = flags.chain(problem.test_flags.validator_environment.iter().map(|(_, value)| value));
    parameters.flat_map(|parameter| parameter.split(['=', ','])).for_each(|word| constants.read(word, true));
    for path in sources(problem) {
        let is_python = path.extension().is_some_and(|ending| ending == "py");
        constants.read(&files::read_text(&path).unwrap_or_default(), is_python);
    }
    values_near(&constants)
}

/// A bound may be written as the first value that is not allowed, or without its sign.
fn values_near(constants: &Constants) -> BTreeSet<i128> {
    let near = constants.numbers().iter().flat_map(|&number| [number - 1, number, number + 1]).chain(0..=SMALL_NUMBERS);
    near.flat_map(|number| [number, -number]).collect()
}

/// Gives the validators' files, and those nearby that they name, such as a header of parameters.
fn sources(problem: &Problem) -> Vec<PathBuf> {
    let own = Vec::from_iter(problem.validators.iter().flat_map(|validator| validator.files()));
    let folders = own.iter().map(|path| path.with_file_name("")).chain(problem.additions.includes.iter().cloned());
    let nearby = folders.flat_map(|folder| files::names_in(&folder).into_iter().map(move |name| folder.join(name)));
    let is_named = |path: &PathBuf| {
        let name = files::file_name(path);
        let written = name.strip_suffix(".py").unwrap_or(&name);
        path.is_file() && problem.validators.iter().any(|validator| validator.mentions(written))
    };
    let all = BTreeSet::from_iter(nearby.filter(is_named).chain(own.iter().cloned()));
    all.into_iter().filter(|path| !path.ends_with(LIBRARY) && !files::is_a_program(path)).collect()
}
