//! The words for each remark on a problem.

use super::style::NOTICE;
use super::text::visible;
use crate::task::{Damage, Remark};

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
    }
}

pub fn lines(remarks: &[Remark]) -> String {
    remarks.iter().map(|remark| format!("{NOTICE}remark{NOTICE:#}: {}\n", visible(&sentence(remark)))).collect()
}
