//! A small log's failure in words: the reports that contradict each other, or the bits that differ.

use super::{Procesor, Step};
use crate::Mistake;
use crate::problems::unsigned;

const MOST_STEPS: usize = 40;

pub fn sketch(log: &Procesor, mistake: Option<Mistake>) -> Vec<String> {
    if log.steps.len() > MOST_STEPS {
        return Vec::new();
    }
    if !log.is_consistent() {
        return contradiction(log);
    }
    let Some(mistake) = mistake else { return Vec::new() };
    let (answer, output) = (unsigned(mistake.answer), unsigned(mistake.output));
    let (Some(right), Some(wrong)) = (answer.get(mistake.token), output.get(mistake.token)) else {
        let lines = (0..log.steps.len().min(10)).map(|place| describe(log, place));
        return std::iter::once("the expected values satisfy every report:".into()).chain(lines).collect();
    };
    let marks: String = (0..32).rev().map(|bit| if (right ^ wrong) >> bit & 1 == 1 { '^' } else { ' ' }).collect();
    let mut lines = vec![
        format!("register {} in bits", mistake.token + 1),
        format!("expected {right:032b}"),
        format!("got      {:032b}", *wrong as u32),
        format!("         {}", marks.trim_end()),
    ];
    let values: Vec<u32> = output.iter().map_while(|&value| value.try_into().ok()).collect();
    if values.len() == log.registers {
        lines.push(match log.first_disagreement(&values) {
            Some(place) => format!("the output breaks {}", describe(log, place)),
            None => "the output agrees with every report, but is not the smallest that does".into(),
        });
    }
    lines
}

/// Leaves out each report that the contradiction does not need.
fn contradiction(log: &Procesor) -> Vec<String> {
    const NOTHING: Step = Step::Rotate { register: 0, bits: 0 };
    let mut core = log.clone();
    for place in (0..log.steps.len()).rev().filter(|&place| matches!(log.steps[place], Step::Report { .. })) {
        core.steps[place] = NOTHING;
        if core.is_consistent() {
            core.steps[place] = log.steps[place];
        }
    }
    let needed = (0..log.steps.len()).filter(|&place| core.steps[place] != NOTHING);
    std::iter::once("no starting values satisfy these together:".into())
        .chain(needed.map(|at| describe(log, at)))
        .collect()
}

fn describe(log: &Procesor, place: usize) -> String {
    let what = match log.steps[place] {
        Step::Rotate { register, bits } => format!("r{} rotates right by {bits}", register + 1),
        Step::Report { left, right, result } => format!("r{} xor r{} = {result}", left + 1, right + 1),
    };
    format!("instruction {}: {what}", place + 1)
}
