//! Draws from the family in which each variable varies apart, at every size.

use super::Strategy;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use generators::{Case, Size};

/// Most bugs that need a large input show well below the bounds, at a small part of the cost.
const LONG_COUNTS: [usize; 3] = [6000, 30_000, 12_000];
/// A number has the same shape at every size, so the strategies here take the numbers in turn.
const STRATEGIES: u64 = 4;

/// Gives the family's place, unless the user has asked for one family.
pub fn family(campaign: &Campaign) -> Option<usize> {
    let place = campaign.model()?.families().iter().position(|family| family.is_diverse);
    if campaign.plan.family.is_some() { None } else { place }
}

pub fn small<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    on_the_grid(campaign, [Size::Tiny, Size::Small], 0)
}

pub fn medium<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    on_the_grid(campaign, [Size::Medium; 2], 1)
}

fn on_the_grid<'a>(campaign: &'a Campaign<'a>, sizes: [Size; 2], nth: u64) -> Option<Strategy<'a>> {
    let family = Some(family(campaign)?);
    Some(Strategy::numbered(Layer::Random, sizes[1], move |number| {
        let cell = campaign.grid.planned(sizes[number as usize % 2], number / 2);
        Candidate::drawn(
            Case { family, ..campaign.grid.case(campaign.plan, cell, STRATEGIES * number + nth) },
            Asking::At(cell),
        )
    }))
}

pub fn long<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    large(campaign, Size::Large, |number| Some(LONG_COUNTS[number as usize % LONG_COUNTS.len()]), 2)
}

pub fn at_the_bounds<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    large(campaign, Size::Max, |_| None, 3)
}

fn large<'a>(campaign: &'a Campaign<'a>, size: Size, cap: fn(u64) -> Option<usize>, nth: u64) -> Option<Strategy<'a>> {
    let family = Some(family(campaign)?);
    Some(Strategy::numbered(Layer::Random, size, move |number| {
        Candidate::drawn(
            Case { family, cap: cap(number), ..campaign.plan.case(size, STRATEGIES * number + nth) },
            Asking::Affordable,
        )
    }))
}
