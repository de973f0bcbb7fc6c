//! With only a generator, a corpus is known by the generator's path, which may serve another problem by now.

use super::learn::{Care, learn};
use crate::assess::{Outputs, Reference, check};
use crate::exec::{Patience, Pool};
use crate::load::corpus::{SavedCase, Validity, generators_hash};
use crate::system::files;
use crate::task::{Doubt, Problem};
use anyhow::Result;
use generators::{Inferred, Model, Rules, Seed};

/// Gives the cases that belong to today's problem, each marked if today's generator would not print the like of it. The
/// others get a warning, and stay where they are; but one that `is_asked_for` by name is only marked.
pub fn without_stale(
    problem: &Problem,
    pool: &mut Pool,
    cases: Vec<SavedCase>,
    is_asked_for: bool,
) -> Result<Vec<SavedCase>> {
    let Some(today) = generators_hash(problem) else { return Ok(cases) };
    // A case without a record is the user's own, and theirs to keep right.
    let is_beyond_doubt =
        |case: &SavedCase| case.record.as_ref().is_none_or(|record| record.generators.as_ref() == Some(&today));
    if cases.iter().all(is_beyond_doubt) {
        return Ok(cases);
    }
    let inferred = learn(problem, pool, Seed(0), Care::Full, None).ok().and_then(|learnt| learnt.inferred);
    pool.check_cancelled()?;
    let (mut kept, mut stale) = (Vec::new(), Vec::new());
    for case in cases {
        let input = files::read_normalized(&case.input)?;
        let Some(how) = misfit(inferred.as_ref(), &input).filter(|_| !is_beyond_doubt(&case)) else {
            kept.push(case);
            continue;
        };
        // The first release did not note the generator, which is most likely the same one.
        let is_from_unknown = case.record.as_ref().is_some_and(|record| record.generators.is_none());
        // Values that the samples did not happen to reach are no sign of another problem.
        let has_the_layout = inferred.as_ref().is_some_and(|inferred| inferred.is_layout_of(&input));
        let is_of_this_problem = (is_from_unknown || has_the_layout) && keeps_its_answer(problem, pool, &case, &input)?;
        if is_of_this_problem || is_asked_for {
            let misfit =
                format!("the generator has changed since it was saved, and prints nothing like it now ({how})");
            kept.push(SavedCase { misfit: Some(misfit), ..case });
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

/// This is for a failure on a case that is only inferred.
pub fn doubt_about(case: &SavedCase) -> Doubt {
    let why = match case.validity() {
        Validity::Inferred { doubt: Some(doubt) } => doubt,
        _ => "this saved case is only inferred, and no generator printed it".into(),
    };
    Doubt::PossiblyInvalid { why: format!("{why}; delete {} if it breaks the statement", case.input.display()) }
}

/// Says how an input is unlike all that the generator prints.
fn misfit(inferred: Option<&Inferred>, input: &[u8]) -> Option<String> {
    let Some(inferred) = inferred else { return Some("as far as can be told".into()) };
    let too_low = |(name, value, least)| format!("{name} = {value}, where the least is {least}");
    let broken_rule = inferred.model.validate(input, Rules::default()).err().map(|error| error.to_string());
    inferred.broken_relation(input).or(broken_rule).or_else(|| inferred.counts_below_seen(input).pop().map(too_low))
}

/// A crash or an overrun may have been saved with none.
fn keeps_its_answer(problem: &Problem, pool: &mut Pool, case: &SavedCase, input: &[u8]) -> Result<bool> {
    let (Some(reference), Some(stored)) = (Reference::of(problem), case.read_answer()?) else { return Ok(true) };
    let runner = &mut pool.fresh();
    let Ok(Some(output)) = reference.ask(runner, input, Patience::Full).map(|reply| reply.answer) else {
        return Ok(false);
    };
    Ok(matches!(check(problem, runner, Outputs { input, output: &output, answer: Some(&stored) }), Ok(None)))
}
