//! Puts the numbers and words that the programs mention into inputs.

use super::Strategy;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use generators::steer::{LargeSuggestion, suggest};
use generators::{Case, Model, Size};

/// A constant often finds no place, as a bound that no value reaches. Another case then takes the turn.
const TRIES: u64 = 4;
/// This is past the cases of the hardest families, so that all families take turns.
const FIRST_LARGE_NUMBER: u64 = 1000;
/// However many constants there are, no run goes without the likeliest large uses.
const OWED_LARGE: usize = 2;

fn model<'a>(campaign: &Campaign<'a>) -> Option<&'a dyn Model> {
    if campaign.constants.is_empty() { None } else { campaign.model_for_a_program() }
}

pub fn small<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let model = model(campaign)?;
    let apart = super::apart::family(campaign);
    Some(Strategy::numbered(Layer::Constants, Size::Small, move |number| {
        // That family pads a tiny hard case with idle rows, which takes it past a threshold in the source.
        let family = if number % 2 == 1 { apart } else { None };
        let case = Case { family, ..campaign.affordable_case(number) };
        let suggest = |tried| suggest(model, &campaign.constants, &Case { number: number * TRIES + tried, ..case });
        Candidate::aimed(case, Layer::Constants, (0..TRIES).find_map(suggest), Asking::Bold)
    }))
}

pub fn large<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let model = model(campaign)?;
    let sample = Case { cap: Some(2), ..campaign.plan.case(Size::Max, 0) };
    let suggestions = LargeSuggestion::all(model, &campaign.constants, &sample);
    let count = suggestions.len();
    let candidate = move |number: u64| {
        let suggestion = suggestions[number as usize];
        let case = campaign.plan.case(Size::Max, FIRST_LARGE_NUMBER + number);
        let Some(suggested) = suggestion.draw(model, &case) else {
            return Candidate::drawn(campaign.affordable_case(number), Asking::Affordable);
        };
        let asking = Asking::bold_unless(suggestion.is_about_time());
        Candidate::aimed(Case { size: Size::Large, number, ..case }, Layer::Constants, Some(suggested), asking)
    };
    Some(Strategy::numbered(Layer::Constants, Size::Large, candidate).owing(OWED_LARGE).up_to(count))
}
