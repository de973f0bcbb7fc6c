//! The ways to make inputs, and their shares of a campaign. A new strategy is a file here, and a line in a table below.

mod accepted;
mod apart;
mod checked;
mod constants;
mod extremes;
mod guided;
mod guided_choices;
mod killers;
mod near;
mod packed;
mod random;
mod rich;
mod slowest;
mod strategy;

pub use strategy::{Learner, LearnerTurn, Source, Strategy};

use super::{Campaign, Focus};
use generators::Size;

/// A strategy that does not apply to a campaign is `None`.
type Maker = for<'a> fn(&'a Campaign<'a>) -> Option<Strategy<'a>>;

pub struct Share {
    pub make: Maker,
    /// This is its part of the work, against the others' weights.
    pub weight: u32,
    /// It starts after so many cases, and then catches up.
    pub waits_for: u64,
    /// Whatever work it has had, one case in so many is one that it owes.
    pub owed_one_in: u64,
}

const fn share(make: Maker, weight: u32) -> Share {
    Share { make, weight, waits_for: AFTER_THE_OPENING, owed_one_in: u64::MAX }
}

impl Share {
    const fn after(self, cases: u64) -> Share {
        Share { waits_for: cases, ..self }
    }

    const fn owed_one_in(self, cases: u64) -> Share {
        Share { owed_one_in: cases, ..self }
    }
}

/// Most bugs show on the first tiny inputs, and those meet the brute's edge from below.
const AFTER_THE_OPENING: u64 = 16;
/// Large inputs beyond the hardest few wait for the bugs that small ones show.
const AFTER_THE_SHALLOW: u64 = 1100;
/// A traced copy takes a second or two to build, which a shallow bug should not wait for.
const WORTH_A_BUILD: u64 = 1100;
/// A round of climbing takes as long as thousands of tiny cases.
const WORTH_A_CLIMB: u64 = 4000;
/// Sifting shapes takes a hundred runs of the validator.
const WORTH_SIFTING: u64 = 1100;
/// The self-checks take several builds. Beside a brute, those wait for the bugs that small inputs show.
const WORTH_CHECKING: u64 = 400;
const RICH_ALONE: u64 = 256;

const FOR_ANY_FAILURE: &[Share] = &[
    share(random::opening, 24).after(0),
    share(|campaign| random::at(campaign, Size::Small), 9),
    share(apart::small, 20),
    share(packed::new, 16).owed_one_in(20),
    share(killers::small, 20).owed_one_in(10),
    share(constants::small, 18),
    share(|campaign| random::at(campaign, Size::Medium), 7).owed_one_in(50),
    share(apart::medium, 10),
    share(guided::new, 36).after(WORTH_A_BUILD),
    share(accepted::new, 20).after(WORTH_SIFTING),
    share(|campaign| random::at(campaign, Size::Large), 3).owed_one_in(500),
    share(random::hardest, 10).owed_one_in(200),
    share(random::full_and_uniform, 20).after(AFTER_THE_SHALLOW),
    share(apart::long, 12).after(AFTER_THE_SHALLOW),
    share(apart::at_the_bounds, 18).after(AFTER_THE_SHALLOW),
    share(killers::rehearsed, 14),
    share(killers::at_the_bounds, 22).owed_one_in(800),
    share(constants::large, 7).owed_one_in(800),
    share(slowest::new, 36).after(WORTH_A_CLIMB),
];

const FOR_THE_SLOWEST: &[Share] = &[
    share(random::enough_to_compare, 4).after(0).owed_one_in(1),
    share(random::hardest, 14).after(4).owed_one_in(1),
    share(killers::at_the_bounds, 26).after(4).owed_one_in(1),
    share(killers::rehearsed, 6).after(4),
    share(constants::large, 6).after(4).owed_one_in(2),
    share(slowest::new, 50).after(4).owed_one_in(2),
];

const TINY: &[Share] = &[share(random::opening, 4).after(0), share(killers::small, 1)];

/// Tiny inputs wait, since a mutant that they kill first would get a test that kills little else.
const RICH: &[Share] = &[
    share(rich::new, 18).after(0),
    share(random::opening, 12).after(RICH_ALONE),
    share(killers::small, 3).after(RICH_ALONE),
    share(constants::small, 3).after(RICH_ALONE),
    share(guided::new, 48).after(512),
];

const AT_THE_BOUNDS: &[Share] = &[
    share(random::hardest, 6).after(0),
    share(|campaign| random::at(campaign, Size::Large), 1).after(4),
    share(killers::at_the_bounds, 2).after(4),
    share(constants::large, 1).after(4),
];

const NEAR: &[Share] = &[
    share(random::opening, 20).after(0),
    share(near::small, 16).after(0),
    share(|campaign| extremes::at(campaign, Size::Tiny), 3).after(0),
    share(|campaign| random::at(campaign, Size::Small), 10),
    share(apart::small, 20),
    share(packed::new, 8),
    share(killers::small, 10),
    share(constants::small, 14),
    share(|campaign| random::at(campaign, Size::Medium), 10),
    share(apart::medium, 10),
];

/// A slow solution gets no further than the first few, which must be of different kinds.
const EXTREMES: &[Share] = &[
    share(random::hardest, 3).after(0),
    share(|campaign| extremes::at(campaign, Size::Max), 3).after(3),
    share(apart::at_the_bounds, 2).after(3),
];

const WITH_GENERATORS: &[Share] =
    &[share(random::opening, 10).after(0), share(guided_choices::new, 8).after(WORTH_A_BUILD)];

const AT_ONE_SIZE: &[Share] = &[share(random::opening, 18).after(0)];

const CHECKED_BESIDE_ANSWERS: &[Share] = &[
    share(checked::small, 6).after(WORTH_CHECKING).owed_one_in(40),
    share(checked::medium, 6).after(WORTH_CHECKING).owed_one_in(400),
    share(checked::at_the_bounds, 18).after(WORTH_CHECKING).owed_one_in(200),
    share(checked::at_the_extremes, 6).after(WORTH_CHECKING).owed_one_in(400),
    share(near::small, 200),
    share(near::large, 200),
];

/// With no answers, the other strategies can show only crashes and overruns.
const CHECKED_ALONE: &[Share] = &[
    share(checked::small, 120).owed_one_in(3),
    share(checked::medium, 120).owed_one_in(30),
    share(checked::at_the_bounds, 360).owed_one_in(10),
    share(checked::at_the_extremes, 240).owed_one_in(10),
];

const CHECKED_AS_DRAWN_BESIDE_ANSWERS: &[Share] = &[share(checked::as_drawn, 1).after(WORTH_CHECKING).owed_one_in(40)];
const CHECKED_AS_DRAWN_ALONE: &[Share] = &[share(checked::as_drawn, 60).owed_one_in(3)];

pub fn shares(campaign: &Campaign) -> impl Iterator<Item = &'static Share> {
    let is_of_all_sizes = campaign.model().is_some() && campaign.plan.size.is_none();
    let checked = match (is_of_all_sizes, campaign.has_answers()) {
        _ if campaign.plan.focus != Focus::AnyFailure => &[],
        (true, true) => CHECKED_BESIDE_ANSWERS,
        (true, false) => CHECKED_ALONE,
        (false, true) => CHECKED_AS_DRAWN_BESIDE_ANSWERS,
        (false, false) => CHECKED_AS_DRAWN_ALONE,
    };
    plain_shares(campaign).iter().chain(checked)
}

fn plain_shares(campaign: &Campaign) -> &'static [Share] {
    match (campaign.model(), campaign.plan.focus) {
        _ if campaign.plan.size.is_some() => AT_ONE_SIZE,
        (None, Focus::AnyFailure) => WITH_GENERATORS,
        (None, _) => AT_ONE_SIZE,
        (Some(_), Focus::AnyFailure) => FOR_ANY_FAILURE,
        (Some(_), Focus::Slowest) => FOR_THE_SLOWEST,
        (Some(_), Focus::Tiny) => TINY,
        (Some(_), Focus::Rich) => RICH,
        (Some(_), Focus::Bounds) => AT_THE_BOUNDS,
        (Some(_), Focus::Near) => NEAR,
        (Some(_), Focus::Extremes) => EXTREMES,
    }
}
