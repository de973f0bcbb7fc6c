//! Puts the other strategies' cases through the self-checks. Those take many times as long as a plain run, and builds of
//! their own, so they have their own share.

use super::{Maker, Source, Strategy, apart, constants, extremes, killers, packed, random};
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use generators::Size;
use generators::steer::EXTREMES;

/// Beside the surcharge, a case counts for so many plain ones.
const TIMES_THE_PRICE: u32 = 5;
const OWED_SMALL: usize = 48;
const OWED_MEDIUM: usize = 4;

const SMALL: &[Maker] = &[
    random::opening,
    apart::small,
    packed::new,
    |it| random::at(it, Size::Small),
    constants::small,
    killers::small,
    |it| extremes::at(it, Size::Tiny),
];
const MEDIUM: &[Maker] = &[|it| random::at(it, Size::Medium), apart::medium];
const LARGE: &[Maker] = &[apart::at_the_bounds, random::hardest, apart::long, killers::at_the_bounds, constants::large];

pub fn small<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    Some(in_turn(campaign, SMALL, Size::Small, None)?.owing(OWED_SMALL))
}

pub fn medium<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    Some(in_turn(campaign, MEDIUM, Size::Medium, None)?.owing(OWED_MEDIUM))
}

/// The hardest families come first.
pub fn at_the_bounds<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let hardest = random::hardest(campaign)?;
    let owed = hardest.owed as usize;
    Some(in_turn(campaign, LARGE, Size::Max, Some(hardest))?.owing(owed))
}

pub fn at_the_extremes<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let strategy = in_turn(campaign, &[|it| extremes::at(it, Size::Max)], Size::Max, None)?;
    Some(strategy.up_to(EXTREMES).owing(EXTREMES))
}

/// This is for a generator's inputs, or those of one size.
pub fn as_drawn<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    Some(in_turn(campaign, &[random::opening], random::opening(campaign)?.size, None)?.owing(OWED_SMALL))
}

/// The cases that `first` owes come before all others.
fn in_turn<'a>(
    campaign: &'a Campaign<'a>,
    makers: &[Maker],
    size: Size,
    first: Option<Strategy<'a>>,
) -> Option<Strategy<'a>> {
    let checks = campaign.plan.checks.filter(|checks| checks.has_any())?;
    let mut strategies: Vec<Strategy> = makers.iter().filter_map(|make| make(campaign)).collect();
    strategies.retain(|strategy| strategy.cases > 0 && campaign.plan.wants(strategy.layer));
    if strategies.is_empty() {
        return None;
    }
    let lead = first.as_ref().map_or(0, |first| first.owed);
    let candidate = move |number: u64| {
        let (strategy, number) = match first.as_ref().filter(|_| number < lead) {
            Some(first) => (first, number),
            None => (
                &strategies[(number - lead) as usize % strategies.len()],
                (number - lead) / strategies.len() as u64 + lead,
            ),
        };
        let Source::Numbered(make) = &strategy.source else { unreachable!("no learner takes a turn here") };
        let mut candidate: Candidate = make(number % strategy.cases);
        // The brute is asked once a check objects.
        if candidate.is_large() {
            candidate.asking = Asking::Never;
        }
        candidate
    };
    let programs = checks.programs();
    let is_urgent = !campaign.has_answers();
    let price = campaign.prices.of(size) * TIMES_THE_PRICE + checks.surcharge();
    let strategy = Strategy::numbered(Layer::Checks, size, candidate).priced_at(price);
    Some(strategy.once(move |pool| campaign.has_built(&programs, is_urgent, pool)))
}
