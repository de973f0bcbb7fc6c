//! The guided search with a generator: it changes the random choices, so every input is still the generator's.

use super::constants::{claim_by_length, constants_of_the_programs};
use super::guided::GENERATION;
use super::round::Hit;
use super::schedule::{Asking, Schedule, Scheduled};
use super::search::Search;
use super::tally::Progress;
use crate::exec::Pool;
use crate::search::choices::TracedGenerator;
use crate::search::relations::{Breach, breach};
use anyhow::Result;
use generators::choices::{Beyond, Feed};
use generators::steer::{ChoiceGuide, Proposal};
use generators::{Case, Rules, Size};

/// The copies of the problem's generators that can be fed, each with its place among them.
pub fn traced_generators(schedule: &Schedule, pool: &mut Pool) -> Vec<(usize, TracedGenerator)> {
    let (problem, case) = (schedule.submission.problem, schedule.plan.case(Size::Tiny, 0));
    let mut traced = Vec::new();
    for (place, generator) in problem.generators().iter().enumerate() {
        if let Some(copy) = TracedGenerator::new(problem, generator, pool)
            && copy.unfed(&mut pool.solo(), &case, Beyond::Own).is_some()
        {
            traced.push((place, copy));
        }
    }
    traced
}

/// `generators` is not empty.
pub fn guided_by_choices(
    mut search: Search,
    generators: &[(usize, TracedGenerator)],
    pool: &mut Pool,
    progress: &mut Progress,
) -> Result<Option<Hit>> {
    let (schedule, problem) = (search.schedule, search.schedule.submission.problem);
    let (probe, seed) = (search.probe(pool), schedule.plan.of_a_search().0);
    let constants = constants_of_the_programs(schedule, pool);
    let mut guide = ChoiceGuide::new(&constants);
    let (mut has_feedback, mut proposed) = (false, 0);
    // A description beside the generator knows of subtasks, and of rules that are kept only by luck.
    let is_valid = |text: &[u8]| {
        problem.model().is_none_or(|model| model.validate(text, Rules::of(schedule.plan.subtask)).is_ok())
    };
    let mut propose = |pool: &mut Pool, breach: Option<&Breach>| {
        let numbers: Vec<u64> = (proposed..proposed + GENERATION).collect();
        proposed += GENERATION;
        let tried = search.map(pool, &numbers, |&number, runner| {
            let family = Some(generators[number as usize % generators.len()].0);
            let Proposal { case, choices, beyond, how } =
                guide.propose(&Case { seed, family, ..schedule.plan.case(Size::Tiny, number) });
            let (_, generator) = generators.iter().find(|(place, _)| Some(*place) == case.family)?;
            let printed = match choices.is_empty() {
                true => generator.unfed(runner, &case, beyond),
                false => generator.print(runner, &case, Feed::of(&choices, beyond)),
            };
            let printed = printed.filter(|printed| {
                is_valid(&printed.text) && breach.is_none_or(|breach| breach.is_kept_by(&printed.text))
            })?;
            let trace = probe.is_traced().then(|| probe.read(runner, &printed.text).trace).flatten();
            Some((case, printed, format!("from {}, {how}", generator.copy.name), trace))
        })?;
        let mut generation = Vec::new();
        for (case, printed, how, trace) in tried {
            has_feedback |= trace.is_some();
            let is_new = guide.note(case, &printed, trace.as_ref());
            let asking = Asking::Rationed(claim_by_length(&printed.text, !is_new));
            generation.push(Scheduled::fed(case, printed, how, asking));
        }
        Ok(generation)
    };
    let mut hit = search.run(pool, progress, |pool, _| propose(pool, None))?;
    if let Some(first) = hit.take() {
        hit = match breach(problem, pool, schedule.plan.seed, &first.confirmed.failure.input, None) {
            // A failure that keeps the relation is a proof, so the search goes on for one.
            Ok(Some(breach)) => {
                let certain = search.run(pool, progress, |pool, _| propose(pool, Some(&breach)))?;
                certain.or(Some(Hit { doubt: Some(breach.doubt()), ..first }))
            }
            Err(error) if !pool.is_cancelled() => return Err(error),
            _ => Some(first),
        };
    }
    progress.has_feedback = has_feedback;
    Ok(hit)
}
