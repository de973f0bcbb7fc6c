//! Draws plain random cases, from the model or a generator.

use super::Strategy;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use generators::{Case, Size};

/// A run that compares fewer cases than this says that it shows little.
const ENOUGH_TO_COMPARE: usize = 128;

const RICH_COUNTS: [(Size, Option<usize>); 4] =
    [(Size::Small, Some(16)), (Size::Small, None), (Size::Medium, Some(100)), (Size::Medium, Some(300))];
/// The length shares no factor with that of the counts.
const RICH_MAGNITUDES: [Option<u128>; 7] = [None, Some(3), Some(10), None, Some(1), Some(100), Some(10_000)];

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

/// These inputs are long enough to do many things at once, and mostly have narrow ranges, so that values meet.
pub fn rich<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    Some(Strategy::numbered(Layer::Random, Size::Small, |number| {
        let (size, cap) = RICH_COUNTS[number as usize % RICH_COUNTS.len()];
        let magnitude = RICH_MAGNITUDES[number as usize % RICH_MAGNITUDES.len()];
        // The families take turns by the number, which must not go in step with the counts.
        let number = number + number / RICH_COUNTS.len() as u64;
        Candidate::drawn(Case { cap, magnitude, ..campaign.plan.case(size, number) }, Asking::Affordable)
    }))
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
