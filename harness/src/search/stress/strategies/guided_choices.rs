//! The guided search with a generator: it changes the random choices, so every input is still the generator's. Where no
//! generator can be fed, its turn goes to further seeds.

use super::guided::{GENERATION, LEAST_CASES};
use super::{Applicable, Batch, Strategy};
use crate::exec::Pool;
use crate::search::choices::TracedGenerator;
use crate::search::probe::Probe;
use crate::search::relations::{Breach, breach};
use crate::search::stress::campaign::TimeSlice;
use crate::search::stress::candidate::{Asking, Candidate};
use crate::search::stress::plan::Stock;
use crate::search::stress::ration::Claim;
use crate::search::stress::schedule::Schedule;
use crate::task::Tracing;
use crate::task::{Doubt, Layer};
use anyhow::Result;
use generators::choices::{Beyond, Feed};
use generators::steer::{ChoiceGuide, Proposal};
use generators::{Case, Rules, Size};
use std::time::Duration;

/// A shorter run is not worth two builds.
const LEAST_TIME: Duration = Duration::from_secs(8);
/// This is past any case of the opening strategy.
const FIRST_FURTHER_SEED: u64 = 1_000_000_000;

struct GuidedChoices<'a> {
    schedule: &'a Schedule<'a>,
    /// These copies can be fed. Each has its place among the problem's generators.
    generators: Vec<(usize, TracedGenerator)>,
    probe: Probe<'a>,
    guide: ChoiceGuide<'a>,
    proposed: u64,
    /// A failing input has broken this relation, so all later ones must keep it.
    breach: Option<Breach>,
    has_feedback: bool,
}

pub fn new<'a>(schedule: &'a Schedule<'a>) -> Applicable<'a> {
    let plan = schedule.plan;
    let is_worth_guiding = plan.cases.is_none_or(|cases| cases >= LEAST_CASES)
        && plan.duration.is_none_or(|duration| duration >= LEAST_TIME)
        && !plan.seeks_the_slowest
        && plan.wants(Layer::Feedback)
        && !schedule.submission.solution.is_function();
    if !is_worth_guiding {
        return None;
    }
    Some(Box::new(GuidedChoices {
        schedule,
        generators: Vec::new(),
        probe: Probe::plain(schedule.submission),
        guide: ChoiceGuide::new(&schedule.constants),
        proposed: 0,
        breach: None,
        has_feedback: false,
    }))
}

impl Strategy for GuidedChoices<'_> {
    fn name(&self) -> String {
        if self.generators.is_empty() { "further seeds" } else { "guided search" }.into()
    }

    fn layer(&self) -> Layer {
        if self.generators.is_empty() { Layer::Random } else { Layer::Feedback }
    }

    fn stock(&self) -> Stock {
        Stock::endless(0)
    }

    fn prepare(&mut self, pool: &mut Pool) {
        let problem = self.schedule.submission.problem;
        for (place, generator) in problem.generators().iter().enumerate() {
            if let Some(copy) = TracedGenerator::new(problem, generator, pool)
                && copy.unfed(&mut pool.solo(), &self.schedule.plan.case(Size::Tiny, 0), Beyond::Own).is_some()
            {
                self.generators.push((place, copy));
            }
        }
        if !self.generators.is_empty() {
            self.probe = Probe::new(self.schedule.submission, pool, Tracing::Counts);
        }
    }

    fn batch(&mut self, slice: TimeSlice, pool: &mut Pool, _: u64) -> Result<Batch<'_>> {
        let schedule = self.schedule;
        if self.generators.is_empty() {
            return Ok(Batch::Lazy(Box::new(|runner, number| {
                schedule.case(runner, Size::Tiny, FIRST_FURTHER_SEED + number)
            })));
        }
        let numbers: Vec<u64> = (self.proposed..self.proposed + GENERATION).collect();
        self.proposed += GENERATION;
        let tried = slice.map(pool, &numbers, |&number, runner| {
            let family = Some(self.generators[number as usize % self.generators.len()].0);
            let like =
                Case { seed: schedule.plan.seed_of_generations(), family, ..schedule.plan.case(Size::Tiny, number) };
            let Proposal { case, choices, beyond, how } = self.guide.propose(&like);
            let (_, generator) = self.generators.iter().find(|(place, _)| Some(*place) == case.family)?;
            let printed = match choices.is_empty() {
                true => generator.unfed(runner, &case, beyond),
                false => generator.print(runner, &case, Feed::of(&choices, beyond)),
            };
            let printed = printed.filter(|printed| self.is_valid(&printed.text))?;
            let trace = self.probe.trace(runner, &printed.text);
            Some((case, printed, format!("from {}, {how}", generator.copy.name), trace))
        })?;
        let mut generation = Vec::new();
        for (case, printed, how, trace) in tried {
            self.has_feedback |= trace.is_some();
            let is_new = self.guide.note(case, &printed, trace.as_ref());
            let asking = Asking::Rationed(Claim::by_length(&printed.text, !is_new));
            generation.push(Candidate::fed(case, printed, how, asking));
        }
        Ok(Batch::Generation(generation))
    }

    fn doubt_about(&mut self, input: &[u8], pool: &mut Pool) -> Result<Option<Doubt>> {
        if !self.generators.is_empty() {
            self.breach = breach(self.schedule.submission.problem, pool, self.schedule.plan.seed, input, None)?;
        }
        Ok(self.breach.as_ref().map(Breach::doubt))
    }

    fn has_feedback(&self) -> bool {
        self.has_feedback
    }
}

impl GuidedChoices<'_> {
    /// A description beside the generator knows of subtasks, and of rules that are kept only by luck.
    fn is_valid(&self, input: &[u8]) -> bool {
        let rules = Rules::of(self.schedule.plan.subtask);
        self.schedule.submission.problem.model().is_none_or(|model| model.validate(input, rules).is_ok())
            && self.breach.as_ref().is_none_or(|breach| breach.is_kept_by(input))
    }
}
