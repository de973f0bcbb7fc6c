//! Makes the plainest extreme inputs, for the self-checks.

use super::Strategy;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use generators::steer::extreme;
use generators::{Case, Size};

pub fn at<'a>(campaign: &'a Campaign<'a>, size: Size) -> Option<Strategy<'a>> {
    let model = campaign.model().filter(|_| campaign.plan.family.is_none())?;
    let family = Some(model.families().iter().position(|family| family.name == "uniform")?);
    Some(Strategy::numbered(Layer::Random, size, move |number| {
        let case = Case { family, ..campaign.plan.case(size, number) };
        Candidate::aimed(case, Layer::Random, extreme(model, &case), Asking::Bold)
    }))
}
