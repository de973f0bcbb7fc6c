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
    cap: Option<usize>,
}

/// Each has its place among the families.
pub fn threats(campaign: &Campaign, model: &dyn Model) -> Vec<(usize, Threat)> {
    let families = model.families().iter().enumerate().filter(|(_, family)| family.fits(campaign.plan.subtask));
    families.filter_map(|(place, family)| Some((place, family.killer?))).collect()
}

/// The first cases are the few small ones that are each a famous killer. Then the families take turns.
pub fn small<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let threats = Some(threats(campaign, campaign.model()?)).filter(|threats| !threats.is_empty())?;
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

pub fn at_the_bounds<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    // A solution that has no source may be in any language.
    let runtime = campaign.runtime;
    let can_hurt = |threat: &Threat| threat.victim.is_none() || runtime.is_none() || threat.victim == runtime;
    let mut threats = threats(campaign, campaign.model_for_a_program()?);
    threats.retain(|(_, threat)| threat.harm != Harm::Mistake && can_hurt(threat));
    let mut cases = Vec::new();
    for (family, Threat { harm, variants, .. }) in threats {
        cases.extend((0..variants).map(|variant| LargeCase { family, harm, variant, cap: None }));
        let rehearsed = if harm == Harm::Slowness { 1..variants } else { 0..0 };
        cases.extend(rehearsed.map(|variant| LargeCase { family, harm, variant, cap: Some(REHEARSAL_COUNT) }));
    }
    cases.order_by_key(|case| (!case.is_owed(), case.variant));
    let (count, owed) = (cases.len(), cases.iter().filter(|case| case.is_owed()).count());
    let candidate = move |number: u64| {
        let LargeCase { family, harm, variant, cap } = cases[number as usize];
        let case = Case { family: Some(family), cap, ..campaign.plan.case(Size::Max, variant) };
        Candidate::drawn(case, Asking::bold_unless(harm == Harm::Slowness))
    };
    Some(Strategy::numbered(Layer::Killers, Size::Max, candidate).owing(owed).up_to(count))
}

impl LargeCase {
    fn is_owed(&self) -> bool {
        self.variant == 0 || self.cap.is_some()
    }
}
