//! The words for each remark on a problem.

use super::style::NOTICE;
use super::text::visible;
use crate::task::{Damage, Remark};
use generators::Bound;

pub fn sentence(remark: &Remark) -> String {
    let listed = |damages: &[Damage]| Vec::from_iter(damages.iter().map(Damage::to_string)).join(", or ");
    match remark {
        Remark::Crashes { program, fate, test, damage } => {
            format!("{program} gives no verdict on a copy of {test} {damage}: it {fate}")
        }
        Remark::AcceptsDamagedInputs { test, damages } => {
            format!("no validator refuses the input of {test} {}", listed(damages))
        }
        Remark::AcceptsDamagedOutputs { checker, test, damages } => {
            format!("{checker} accepts a cut-off output: the answer of {test} {}", listed(damages))
        }
        Remark::DegenerateAnswers(spread) => {
            let (answer, count) = spread.commonest.clone().unwrap_or_default();
            format!("{count} of {} tests have the answer `{answer}`, so they show little else", spread.tests)
        }
        Remark::TestPastTheStatement { statement, bound, test, found } => {
            format!("{}, but {test} has {} = {found}", stated(statement, bound), bound.name)
        }
        Remark::WiderThanStated { statement, bound, authority } => {
            format!(
                "{}, but the {authority} accepts {} = {}",
                stated(statement, bound),
                bound.name,
                bound.widened().value
            )
        }
        Remark::NarrowerThanStated { statement, bound, authority, complaint } => {
            format!("{}, but the {authority} does not accept that value: {complaint}", stated(statement, bound))
        }
    }
}

fn stated(statement: &str, Bound { name, is_upper, value }: &Bound) -> String {
    format!("{statement} says {name} {} {value}", if *is_upper { "<=" } else { ">=" })
}

pub fn lines(remarks: &[Remark]) -> String {
    remarks.iter().map(|remark| format!("{NOTICE}remark{NOTICE:#}: {}\n", visible(&sentence(remark)))).collect()
}
