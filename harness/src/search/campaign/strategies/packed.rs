//! Packs many tiny tests into one input, each in a style and at a scale of its own. One start of the programs then checks
//! them all, and state that is left from one test meets every kind of next one.

use super::{Strategy, apart};
use crate::search::campaign::{Asking, Campaign, Candidate};
use crate::task::Layer;
use generators::steer::Suggested;
use generators::{Case, Packed, Size};

/// The inputs have so many tests in turn, where the description allows that.
const TESTS: [u64; 4] = [48, 2, 16, 5];
/// So many come early, since slow programs have time for few inputs.
const OWED: usize = 4;
/// These numbers are far from those of the other strategies.
const FIRST_NUMBER: u64 = 1 << 26;

pub fn new<'a>(campaign: &'a Campaign<'a>) -> Option<Strategy<'a>> {
    let apart = apart::family(campaign)?;
    let tests = campaign.model()?.tests(campaign.plan.subtask)?;
    let candidate = move |number: u64| {
        let first = FIRST_NUMBER + number * TESTS[0];
        let test = |number: u64| {
            // A test of the medium size would cost more than all the others.
            let case = (0..).map(|tried| campaign.affordable_case(number + tried)).find(|it| it.size < Size::Medium);
            case.map(|case| Case { number, family: number.is_multiple_of(2).then_some(apart), ..case })
        };
        let cases: Vec<Case> = (first..first + TESTS[number as usize % TESTS.len()]).filter_map(test).collect();
        let suggested = |Packed { input, parts }| Suggested { input, how: format!("{parts} small tests in one input") };
        let case = Case { number, ..campaign.affordable_case(number) };
        Candidate::aimed(case, Layer::Random, tests.drawn(&cases).map(suggested), Asking::Affordable)
    };
    Some(Strategy::numbered(Layer::Random, Size::Medium, candidate).owing(OWED))
}
