//! Draws inputs that are long enough to do many things at once, so that few of them kill many mutants. Most have narrow
//! ranges, so that values meet.

use super::Strategy;
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use generators::steer::suggest;
use generators::{Case, Harm, Size};

const COUNTS: [(Size, Option<usize>); 4] =
    [(Size::Small, Some(16)), (Size::Small, None), (Size::Medium, Some(100)), (Size::Medium, Some(300))];
/// The length shares no factor with that of the counts.
const MAGNITUDES: [Option<u128>; 7] = [None, Some(3), Some(10), None, Some(1), Some(100), Some(10_000)];
/// These numbers are far from the cases of any test set.
const FIRST_NUMBER: u64 = 1 << 20;
/// One case in so many is a known killer's, and one has a constant of the programs.
const AIMED_ONE_IN: u64 = 5;

pub fn new<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let model = campaign.model()?;
    let mut killers = super::killers::threats(campaign, model);
    killers.retain(|(_, threat)| threat.harm == Harm::Mistake);
    Some(Strategy::numbered(Layer::Random, Size::Small, move |number| {
        let (size, cap) = COUNTS[number as usize % COUNTS.len()];
        let magnitude = MAGNITUDES[number as usize % MAGNITUDES.len()];
        // The families take turns by the number, which must not go in step with the counts.
        let plain = campaign.plan.case(size, FIRST_NUMBER + number + number / COUNTS.len() as u64);
        let case = Case { cap, magnitude, ..plain };
        let (round, count) = (number / AIMED_ONE_IN, killers.len() as u64);
        match number % AIMED_ONE_IN {
            1 if count > 0 => {
                let (family, _) = killers[(round % count) as usize];
                Candidate::drawn(Case { family: Some(family), number: round / count, cap, ..plain }, Asking::Bold)
            }
            3 if !campaign.constants.is_empty() => {
                Candidate::aimed(case, Layer::Constants, suggest(model, &campaign.constants, &case), Asking::Bold)
            }
            _ => Candidate::drawn(case, Asking::Affordable),
        }
    }))
}
