//! The guided search: changes the inputs on which a traced copy of the solution did something new.

use super::{Learner, LearnerTurn, Strategy};
use crate::exec::Pool;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::search::probe::Probe;
use crate::task::{Layer, Tracing};
use anyhow::Result;
use generators::steer::Guide;
use generators::{Case, Model, Size};

/// A generation is small, so that a comparison can be approached in many steps; yet it keeps the workers busy.
pub const GENERATION: u64 = 48;
const LONGEST_SAMPLE: usize = 1024;

struct Guided<'a> {
    campaign: &'a Campaign<'a>,
    model: &'a dyn Model,
    probe: Option<Probe<'a>>,
    guide: Guide<'a>,
    proposed: u64,
}

pub fn new<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let model = campaign.model_for_a_program()?;
    let guide = Guide::new(model, &campaign.constants);
    Some(Strategy::learning(Layer::Feedback, Size::Small, Guided { campaign, model, probe: None, guide, proposed: 0 }))
}

impl Learner for Guided<'_> {
    fn generation(&mut self, turn: LearnerTurn, pool: &mut Pool) -> Result<Option<Vec<Candidate>>> {
        let campaign = self.campaign;
        let probe = &*self.probe.get_or_insert_with(|| Probe::new(campaign.submission, pool, Tracing::Counts));
        if self.proposed == 0 {
            // A sample keeps the rules that the description may lack.
            let mut samples: Vec<&[u8]> =
                campaign.submission.problem.suite.samples.iter().map(|it| &it.input[..]).collect();
            samples.retain(|input| input.len() <= LONGEST_SAMPLE);
            let traced = turn.map(pool, &samples, |input, runner| Some((*input, turn.trace(probe, runner, input))))?;
            for (input, trace) in traced {
                self.guide.note(input, trace.as_ref());
            }
        }
        let numbers: Vec<u64> = (self.proposed..self.proposed + GENERATION).collect();
        self.proposed += GENERATION;
        let tried = turn.map(pool, &numbers, |&number, runner| {
            let case = Case { seed: campaign.plan.seed_of_generations(), ..campaign.affordable_case(number) };
            let suggested = self.guide.propose(&case);
            let input = match &suggested {
                Some(suggested) => suggested.input.clone(),
                None => self.model.draw(&case).unwrap_or_default(),
            };
            // Only what the validator accepts is kept, so the search stays among such inputs.
            if !turn.is_accepted(runner, &input, Size::Tiny) {
                return None;
            }
            let trace = turn.trace(probe, runner, &input);
            Some((case, suggested, input, trace))
        })?;
        let mut generation = Vec::new();
        for (case, suggested, input, trace) in tried {
            let is_new = self.guide.note(&input, trace.as_ref());
            if is_new && trace.is_some() {
                turn.note_news();
            }
            generation.push(Candidate::aimed(case, Layer::Feedback, suggested, Asking::bold_unless(!is_new)));
        }
        Ok(Some(generation))
    }
}
