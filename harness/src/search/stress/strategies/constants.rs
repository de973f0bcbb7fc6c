//! Puts the numbers and words that the programs mention into inputs.

use super::{Applicable, Batch, Strategy};
use crate::exec::Pool;
use crate::search::stress::campaign::TimeSlice;
use crate::search::stress::candidate::{Asking, Candidate};
use crate::search::stress::plan::Stock;
use crate::search::stress::ration::Claim;
use crate::search::stress::schedule::Schedule;
use crate::task::Layer;
use anyhow::Result;
use generators::steer::{LargeSuggestion, suggest};
use generators::{Case, Model, Size};

/// A constant often finds no place, as a bound that no value reaches. Another case then takes the turn.
const TRIES: u64 = 4;
/// This is past the cases of the hardest families, so that all families take turns.
const FIRST_LARGE_NUMBER: u64 = 1000;
/// However many constants there are, the likeliest large uses are tried when time is up.
const LARGE_AT_LEAST: u64 = 2;

struct WithConstants<'a> {
    schedule: &'a Schedule<'a>,
    model: &'a dyn Model,
    /// Without these, it makes small inputs.
    large: Option<Vec<LargeSuggestion>>,
}

fn new<'a>(schedule: &'a Schedule<'a>) -> Option<WithConstants<'a>> {
    let model = schedule.model_for_a_program()?;
    (!schedule.constants.is_empty()).then_some(WithConstants { schedule, model, large: None })
}

pub fn small<'a>(schedule: &'a Schedule<'a>) -> Applicable<'a> {
    Some(Box::new(new(schedule)?))
}

pub fn large<'a>(schedule: &'a Schedule<'a>) -> Applicable<'a> {
    let small = new(schedule)?;
    let sample = Case { cap: Some(2), ..schedule.plan.case(Size::Max, 0) };
    Some(Box::new(WithConstants {
        large: Some(LargeSuggestion::all(small.model, &schedule.constants, &sample)),
        ..small
    }))
}

impl Strategy for WithConstants<'_> {
    fn name(&self) -> String {
        "constants".into()
    }

    fn layer(&self) -> Layer {
        Layer::Constants
    }

    fn stock(&self) -> Stock {
        match &self.large {
            Some(large) => Stock::endless(LARGE_AT_LEAST).up_to(large.len() as u64),
            None => Stock::endless(0),
        }
    }

    fn batch(&mut self, _: TimeSlice, _: &mut Pool, _: u64) -> Result<Batch<'_>> {
        Ok(Batch::Lazy(Box::new(|_, number| self.large(number).unwrap_or_else(|| self.small(number)))))
    }
}

impl WithConstants<'_> {
    fn small(&self, number: u64) -> Candidate {
        let case = self.schedule.affordable_case(number);
        let suggest =
            |tried| suggest(self.model, &self.schedule.constants, &Case { number: number * TRIES + tried, ..case });
        let suggested = (0..TRIES).find_map(suggest);
        let claim = Claim::by_length(suggested.as_ref().map_or(&[], |suggested| &suggested.input), false);
        Candidate::aimed(case, Layer::Constants, suggested, Asking::Rationed(claim))
    }

    fn large(&self, number: u64) -> Option<Candidate> {
        let suggestion = self.large.as_ref()?[number as usize];
        let case = self.schedule.plan.case(Size::Max, FIRST_LARGE_NUMBER + number);
        let suggested = suggestion.draw(self.model, &case)?;
        let kind = Claim::by_length(&suggested.input, false).kind;
        let asking = self.schedule.asking_at_the_bounds(kind, suggestion.is_about_time());
        Some(Candidate::aimed(Case { size: Size::Large, number, ..case }, Layer::Constants, Some(suggested), asking))
    }
}
