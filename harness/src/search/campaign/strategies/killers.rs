//! Tries the model's known killers: small ones for wrong answers, and others at the bounds for time and stack.

use super::Strategy;
use crate::search::campaign::grid::Choice;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::system::order::SharedSort;
use crate::task::Layer;
use generators::{Case, Harm, Model, Size, Threat};

/// This part of the cases of a killer of wrong answers has few values over the whole range, whatever the brute did on
/// random ones.
const BOLD_SHARE: f64 = 0.4;
const BOLD_COUNTS: [usize; 3] = [1, 2, 4];

/// A slow solution has time for few cases at the bounds, but this is enough to overflow its stack or its time.
const REHEARSAL_COUNT: usize = 10_000;

#[derive(Clone, Copy)]
struct LargeCase {
    family: usize,
    harm: Harm,
    variant: u64,
}

/// Each has its place among the families.
pub fn threats(campaign: &Campaign, model: &dyn Model) -> Vec<(usize, Threat)> {
    let families = model.families().iter().enumerate().filter(|(_, family)| family.fits(campaign.plan.subtask));
    families.filter_map(|(place, family)| Some((place, family.killer?))).collect()
}

/// A solution that has no source may be in any language.
fn can_hurt(campaign: &Campaign, threat: &Threat) -> bool {
    threat.victim.is_none() || campaign.runtime.is_none() || threat.victim == campaign.runtime
}

/// The first cases are the few small ones that are each a famous killer. Then the families take turns.
pub fn small<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let mut threats = threats(campaign, campaign.model()?);
    threats.retain(|(_, threat)| can_hurt(campaign, threat));
    if threats.is_empty() {
        return None;
    }
    let singles = |&(family, threat): &(usize, Threat)| (0..threat.singles).map(move |number| (family, number));
    let textbook: Vec<(usize, u64)> = threats.iter().flat_map(singles).collect();
    let owed = textbook.len();
    let candidate = move |number: u64| {
        let (family, case, asking) = match textbook.get(number as usize) {
            Some(&(family, variant)) => {
                (family, Case { cap: Some(1), ..campaign.plan.case(Size::Tiny, variant) }, Asking::Bold)
            }
            None => in_turn(campaign, &threats, number - textbook.len() as u64),
        };
        Candidate::drawn(Case { family: Some(family), ..case }, asking)
    };
    Some(Strategy::numbered(Layer::Killers, Size::Small, candidate).owing(owed))
}

fn in_turn(campaign: &Campaign, threats: &[(usize, Threat)], number: u64) -> (usize, Case, Asking) {
    let round = number / threats.len() as u64;
    let (family, threat) = threats[number as usize % threats.len()];
    if threat.harm == Harm::Mistake && Choice::Bold.of(round) < BOLD_SHARE {
        let cap = Some(BOLD_COUNTS[Choice::Row.among(BOLD_COUNTS.len(), round)]);
        return (family, Case { cap, ..campaign.plan.case(Size::Tiny, round) }, Asking::Bold);
    }
    (family, Case { number: round, ..campaign.affordable_case(number) }, Asking::Affordable)
}

/// The first variant of each killer is owed.
pub fn at_the_bounds<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let cases = large_cases(campaign)?;
    let owed = cases.iter().filter(|case| case.variant == 0).count();
    Some(in_order(campaign, cases, Size::Max, None).owing(owed))
}

/// The other variants may not get their turn at the bounds.
pub fn rehearsed<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    if campaign.longest <= REHEARSAL_COUNT as i128 {
        return None;
    }
    let mut cases = large_cases(campaign)?;
    cases.retain(|case| case.harm == Harm::Slowness && case.variant > 0);
    Some(in_order(campaign, cases, Size::Large, Some(REHEARSAL_COUNT)))
}

fn large_cases(campaign: &Campaign) -> Option<Vec<LargeCase>> {
    let mut threats = threats(campaign, campaign.model_for_a_program()?);
    threats.retain(|(_, threat)| threat.harm != Harm::Mistake && can_hurt(campaign, threat));
    let mut cases = Vec::new();
    for (family, Threat { harm, variants, .. }) in threats {
        cases.extend((0..variants).map(|variant| LargeCase { family, harm, variant }));
    }
    cases.order_by_key(|case| case.variant);
    Some(cases)
}

fn in_order<'a>(
    campaign: &'a Campaign<'a>,
    cases: Vec<LargeCase>,
    priced_as: Size,
    cap: Option<usize>,
) -> Strategy<'a> {
    let count = cases.len();
    let candidate = move |number: u64| {
        let LargeCase { family, harm, variant } = cases[number as usize];
        let case = Case { family: Some(family), cap, ..campaign.plan.case(Size::Max, variant) };
        Candidate::drawn(case, Asking::bold_unless(harm == Harm::Slowness))
    };
    Strategy::numbered(Layer::Killers, priced_as, candidate).up_to(count)
}
