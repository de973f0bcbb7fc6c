//! Searches near an input: one with undefined behaviour, for a wrong answer; or a failing one, for more of its kind.

use super::{Strategy, apart};
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use generators::steer::{Guide, Suggested};
use generators::{Case, Size};

/// These numbers are far from those of the other strategies.
const FIRST_NUMBER: u64 = 1 << 27;

/// A short input is changed.
pub fn small<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let may_get_one = campaign.plan.checks.is_some() || campaign.suspect.get().is_some();
    let model = campaign.model().filter(|_| campaign.has_answers() && may_get_one)?;
    let candidate = move |number: u64| {
        let case = Case { number: FIRST_NUMBER + number, ..campaign.affordable_case(number) };
        let changed = campaign.suspect.get().and_then(|(input, _)| {
            let mut guide = Guide::new(model, &campaign.constants);
            guide.note(input, None);
            guide.propose(&case)
        });
        let how = "changing an input with undefined behaviour".into();
        Candidate::aimed(case, Layer::Random, changed.map(|changed| Suggested { how, ..changed }), Asking::Bold)
    };
    let is_short = move |_: &_| campaign.suspect.get().is_some_and(|(input, _)| input.len() <= Guide::LONGEST_INPUT);
    Some(Strategy::numbered(Layer::Random, Size::Small, candidate).once(is_short))
}

/// A long one is drawn again at its size, in its own family and in others.
pub fn large<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    campaign.model().filter(|_| campaign.has_answers() && campaign.plan.checks.is_some())?;
    let candidate = move |number: u64| {
        let like = campaign.suspect.get().map_or(campaign.plan.case(Size::Max, 0), |&(_, case)| case);
        let family = [like.family, None, apart::family(campaign)][number as usize % 3].or(campaign.plan.family);
        Candidate::drawn(Case { family, number: FIRST_NUMBER + number, ..like }, Asking::Affordable)
    };
    let is_long = move |_: &_| campaign.suspect.get().is_some_and(|(input, _)| input.len() > Guide::LONGEST_INPUT);
    Some(Strategy::numbered(Layer::Random, Size::Max, candidate).once(is_long))
}
