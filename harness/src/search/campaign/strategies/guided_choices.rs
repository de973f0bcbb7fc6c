//! The guided search with a generator: it changes the random choices, so every input is still the generator's.

use super::guided::GENERATION;
use super::{Learner, LearnerTurn, Strategy};
use crate::exec::Pool;
use crate::search::campaign::account::Took;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::search::choices::TracedGenerator;
use crate::search::probe::Probe;
use crate::task::{Layer, Tracing};
use anyhow::Result;
use generators::choices::{Beyond, Feed};
use generators::steer::{ChoiceGuide, Proposal};
use generators::{Case, Rules, Size};

struct GuidedChoices<'a> {
    campaign: &'a Campaign<'a>,
    /// These copies can be fed. Each has its place among the problem's generators.
    generators: Vec<(usize, TracedGenerator)>,
    probe: Option<Probe<'a>>,
    guide: ChoiceGuide<'a>,
    proposed: u64,
}

pub fn new<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    if campaign.submission.solution.is_function() {
        return None;
    }
    let guide = ChoiceGuide::new(&campaign.constants);
    let learner = GuidedChoices { campaign, generators: Vec::new(), probe: None, guide, proposed: 0 };
    Some(Strategy::learning(Layer::Feedback, Size::Tiny, learner))
}

impl Learner for GuidedChoices<'_> {
    fn generation(&mut self, turn: LearnerTurn, pool: &mut Pool) -> Result<Option<Vec<Candidate>>> {
        let Campaign { submission, plan, prices, .. } = self.campaign;
        if self.probe.is_none() {
            self.build_copies(pool);
        }
        let Some(probe) = &self.probe else { return Ok(None) };
        let numbers: Vec<u64> = (self.proposed..self.proposed + GENERATION).collect();
        self.proposed += GENERATION;
        let tried = turn.map(pool, &numbers, |&number, runner| {
            let family = Some(self.generators[number as usize % self.generators.len()].0);
            let like = Case { seed: plan.seed_of_generations(), family, ..plan.case(Size::Tiny, number) };
            let Proposal { case, choices, beyond, how } = self.guide.propose(&like);
            let (_, generator) = self.generators.iter().find(|(place, _)| Some(*place) == case.family)?;
            let timer = runner.timer(None);
            let printed = match choices.is_empty() {
                true => generator.unfed(runner, &case, beyond),
                false => generator.print(runner, &case, Feed::of(&choices, beyond)),
            };
            turn.charge(prices.of(Size::Tiny), Took { wall: timer.elapsed(), ..Took::default() });
            let printed = printed?;
            // A description beside the generator knows of subtasks, and of rules that are kept only by luck.
            if let Some(model) = submission.problem.model() {
                model.validate(&printed.text, Rules::of(plan.subtask)).ok()?;
            }
            let trace = turn.trace(probe, runner, &printed.text);
            Some((case, printed, format!("from {}, {how}", generator.copy.name), trace))
        })?;
        let mut generation = Vec::new();
        for (case, printed, how, trace) in tried {
            let is_new = self.guide.note(case, &printed, trace.as_ref());
            if is_new && trace.is_some() {
                turn.note_news();
            }
            generation.push(Candidate::fed(case, printed, how, Asking::bold_unless(!is_new)));
        }
        Ok(Some(generation))
    }
}

impl GuidedChoices<'_> {
    /// The solution is traced only if a generator can be fed.
    fn build_copies(&mut self, pool: &mut Pool) {
        let Campaign { submission, plan, .. } = self.campaign;
        for (place, generator) in submission.problem.generators().iter().enumerate() {
            if let Some(copy) = TracedGenerator::new(submission.problem, generator, pool)
                && copy.unfed(&mut pool.solo(), &plan.case(Size::Tiny, 0), Beyond::Own).is_some()
            {
                self.generators.push((place, copy));
            }
        }
        if !self.generators.is_empty() {
            self.probe = Some(Probe::new(*submission, pool, Tracing::Counts));
        }
    }
}
