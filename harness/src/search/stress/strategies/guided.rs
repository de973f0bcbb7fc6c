//! The guided search: changes the inputs on which a traced copy of the solution did something new.

use super::{Applicable, Batch, Strategy};
use crate::exec::Pool;
use crate::search::probe::Probe;
use crate::search::stress::campaign::TimeSlice;
use crate::search::stress::candidate::{Asking, Candidate};
use crate::search::stress::plan::Stock;
use crate::search::stress::ration::Claim;
use crate::search::stress::schedule::Schedule;
use crate::task::Layer;
use crate::task::Tracing;
use anyhow::Result;
use generators::steer::Guide;
use generators::{Case, Model};

/// A generation is small, so that a comparison can be approached in many steps; yet it keeps the workers busy.
pub const GENERATION: u64 = 48;
/// With fewer cases in all, the search would not get past its opening draws, and is not worth its build.
pub const LEAST_CASES: u64 = 2000;

struct Guided<'a> {
    schedule: &'a Schedule<'a>,
    model: &'a dyn Model,
    probe: Probe<'a>,
    guide: Guide<'a>,
    has_feedback: bool,
}

pub fn new<'a>(schedule: &'a Schedule<'a>) -> Applicable<'a> {
    if schedule.plan.cases.is_some_and(|cases| cases < LEAST_CASES) {
        return None;
    }
    let model = schedule.model_for_a_program()?;
    let guide = Guide::new(model, &schedule.constants);
    Some(Box::new(Guided { schedule, model, probe: Probe::plain(schedule.submission), guide, has_feedback: false }))
}

impl Strategy for Guided<'_> {
    fn name(&self) -> String {
        "guided search".into()
    }

    fn layer(&self) -> Layer {
        Layer::Feedback
    }

    fn stock(&self) -> Stock {
        Stock::endless(0)
    }

    fn prepare(&mut self, pool: &mut Pool) {
        self.probe = Probe::new(self.schedule.submission, pool, Tracing::Counts);
    }

    fn batch(&mut self, slice: TimeSlice, pool: &mut Pool, first: u64) -> Result<Batch<'_>> {
        let numbers: Vec<u64> = (first..first + GENERATION).collect();
        let tried = slice.map(pool, &numbers, |&number, runner| {
            let case = Case { seed: self.schedule.plan.seed_of_generations(), ..self.schedule.affordable_case(number) };
            let suggested = self.guide.propose(&case);
            let input = match &suggested {
                Some(suggested) => suggested.input.clone(),
                None => self.model.draw(&case).unwrap_or_default(),
            };
            let trace = self.probe.trace(runner, &input);
            Some((case, suggested, input, trace))
        })?;
        let mut generation = Vec::new();
        for (case, suggested, input, trace) in tried {
            self.has_feedback |= trace.is_some();
            let is_new = self.guide.note(&input, trace.as_ref());
            let asking = Asking::Rationed(Claim::by_length(&input, !is_new));
            generation.push(Candidate::aimed(case, Layer::Feedback, suggested, asking));
        }
        Ok(Batch::Generation(generation))
    }

    fn has_feedback(&self) -> bool {
        self.has_feedback
    }
}
