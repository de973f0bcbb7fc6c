//! Draws plain random cases, from the model or a generator.

use super::Strategy;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use generators::Size;

/// A run that compares fewer cases than this says that it shows little.
const ENOUGH_TO_COMPARE: usize = 128;

/// These cases are tiny, unless the user asks for another size.
pub fn opening<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    Some(of_size(campaign, campaign.model().and(campaign.plan.size).unwrap_or(Size::Tiny)))
}

pub fn enough_to_compare<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    Some(opening(campaign)?.owing(ENOUGH_TO_COMPARE))
}

pub fn at<'a>(campaign: &'a Campaign<'a>, size: Size) -> Option<Strategy<'a>> {
    Some(of_size(campaign, size).owing(1))
}

/// The first cases at the bounds are those of the model's hardest families.
pub fn hardest<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    Some(of_size(campaign, Size::Max).owing(campaign.model()?.hardest().len()))
}

fn of_size<'a>(campaign: &'a Campaign<'a>, size: Size) -> Strategy<'a> {
    Strategy::numbered(Layer::Random, size, move |number| {
        if size >= Size::Large {
            return Candidate::drawn(campaign.plan.case(size, number), Asking::Affordable);
        }
        let cell = campaign.grid.planned(size, number);
        Candidate::drawn(campaign.grid.case(campaign.plan, cell, number), Asking::At(cell))
    })
}
