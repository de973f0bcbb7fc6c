//! Draws plain random cases, from the model or a generator.

use super::Strategy;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use generators::{Case, Size};

/// A run that compares fewer cases than this says that it shows little.
const ENOUGH_TO_COMPARE: usize = 128;
/// This is past the cases at the bounds in which the families take turns.
const FIRST_UNIFORM_NUMBER: u64 = 1000;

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

/// A bug that hits a few queries in a million needs many full inputs, and no pattern.
pub fn full_and_uniform<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let uniform = campaign.model()?.families().iter().position(|family| family.name == "uniform")?;
    let case =
        move |number| Case { family: Some(uniform), ..campaign.plan.case(Size::Max, FIRST_UNIFORM_NUMBER + number) };
    let make = move |number| Candidate::drawn(case(number), Asking::Affordable);
    let applies = campaign.plan.family.is_none() && campaign.submission.problem.reference().is_some();
    applies.then(|| Strategy::numbered(Layer::Random, Size::Max, make))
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
