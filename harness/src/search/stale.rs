//! With only a generator, a corpus is known by the generator's path, which may serve another problem by now.

use super::finding::Doubt;
use super::learn::{Care, learn};
use crate::assess::{Outputs, answer, check};
use crate::exec::Pool;
use crate::load::corpus::{SavedCase, generators_hash};
use crate::system::files;
use crate::task::Problem;
use anyhow::Result;
use generators::{Model, Rules, Seed};

/// The cases that belong to today's problem. The others get a warning, and stay where they are.
pub fn without_stale(problem: &Problem, pool: &mut Pool, cases: Vec<SavedCase>) -> Result<Vec<SavedCase>> {
    let Some(today) = generators_hash(problem) else { return Ok(cases) };
    // A case without a record is the user's own, and theirs to keep right.
    let is_beyond_doubt = |case: &SavedCase| !case.has_record() || case.generators_hash().as_ref() == Some(&today);
    if cases.iter().all(is_beyond_doubt) {
        return Ok(cases);
    }
    let inferred = learn(problem, pool, Seed(0), Care::Full, None).ok().and_then(|learnt| learnt.inferred);
    pool.check_cancelled()?;
    let (mut kept, mut stale) = (Vec::new(), Vec::new());
    for case in cases {
        let input = files::normalized(files::read(&case.input)?);
        let fits = inferred.as_ref().map(|inferred| inferred.model.validate(&input, Rules::default()).is_ok());
        // An earlier release did not note the generator, which is most likely the same one.
        let is_from_unknown = case.generators_hash().is_none();
        // Values that the samples did not happen to reach are no sign of another problem.
        let has_the_layout = inferred.as_ref().is_some_and(|inferred| inferred.is_layout_of(&input));
        if is_beyond_doubt(&case)
            || fits == Some(true)
            || (is_from_unknown || has_the_layout) && keeps_its_answer(problem, pool, &case, &input, fits)?
        {
            kept.push(case);
        } else {
            stale.push(case.name());
        }
    }
    if !stale.is_empty() {
        pool.events().warn(&format!(
            "skipping saved cases that do not fit today's generator, and keeping them: {}",
            stale.join(" ")
        ));
    }
    Ok(kept)
}

/// For a failure on a case that is only inferred.
pub fn doubt_about(case: &SavedCase) -> Doubt {
    let why = case.doubt().unwrap_or("this saved case is only inferred, and no generator printed it".into());
    Doubt::Input(format!("{why}; delete {} if it breaks the statement", case.input.display()))
}

/// `fits` is `None` when no description fits the generator.
fn keeps_its_answer(
    problem: &Problem,
    pool: &mut Pool,
    case: &SavedCase,
    input: &[u8],
    fits: Option<bool>,
) -> Result<bool> {
    let (Some(reference), Some(stored)) = (problem.reference(), case.read_answer()?) else { return Ok(fits.is_none()) };
    let runner = &mut pool.fresh();
    let Ok(Some(output)) = answer(problem, reference, runner, input, problem.brute_time()) else { return Ok(false) };
    Ok(matches!(check(problem, runner, Outputs { input, output: &output, answer: Some(&stored) }), Ok(None)))
}
