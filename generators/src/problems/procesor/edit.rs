//! Smaller logs. Removing a rotation makes the reports contradict each other and the bug hides behind `-1`,
//! so most edits keep the hidden values and work the results out again.

use super::{Procesor, Step};
use crate::minimize::{Editable, Input, List, Scalar, Tactics};
use crate::problems::number;
use crate::shapes::{pairs, renumbered, swapping};
use crate::writer::Writer;
use std::ops::Range;

const FEW: usize = 16;

impl Step {
    fn renamed(self, name: impl Fn(u32) -> Option<u32>) -> Option<Step> {
        Some(match self {
            Step::Rotate { register, bits } => Step::Rotate { register: name(register)?, bits },
            Step::Report { left, right, result } => Step::Report { left: name(left)?, right: name(right)?, result },
        })
    }
}

impl Procesor {
    /// Edits the instructions and hidden values; every report keeps its error, which is mostly none.
    fn reworked(&self, edit: impl FnOnce(&mut Vec<Step>, &mut Vec<u32>)) -> Procesor {
        let mut hidden = self.fitted();
        let mut steps = self.clone().xored_with_reports_of(&hidden).steps;
        edit(&mut steps, &mut hidden);
        Procesor { registers: hidden.len(), steps }.xored_with_reports_of(&hidden)
    }

    fn without_steps(&self, gone: Range<usize>) -> Procesor {
        self.reworked(|steps, _| drop(steps.drain(gone)))
    }

    /// Removes registers. Their instructions go too, or pass to `heir`.
    fn without_registers(&self, gone: Range<usize>, heir: Option<u32>) -> Procesor {
        self.reworked(|steps, hidden| {
            *steps = steps.iter().filter_map(|step| step.renamed(|old| renumbered(old, &gone).or(heir))).collect();
            hidden.drain(gone);
        })
    }

    fn without_unused_registers(&self) -> Procesor {
        let mentioned = self.steps.iter().flat_map(|step| match *step {
            Step::Rotate { register, .. } => [register; 2],
            Step::Report { left, right, .. } => [left, right],
        });
        let used = crate::sort::distinct(mentioned);
        let rank = |old| used.binary_search(&old).ok().map(|rank| rank as u32);
        Procesor {
            registers: used.len().max(2),
            steps: self.steps.iter().filter_map(|step| step.renamed(rank)).collect(),
        }
    }

    /// Folds one rotation into another, forwards or (if they turn different registers) backwards.
    fn with_rotations_joined(&self, kept: usize, gone: usize) -> Option<Procesor> {
        let (Step::Rotate { register, bits }, Step::Rotate { register: other, bits: more }) =
            (self.steps[kept], self.steps[gone])
        else {
            return None;
        };
        Some(self.reworked(|steps, _| {
            steps[kept] =
                Step::Rotate { register, bits: (bits + if register == other { more } else { 32 - more }) % 32 };
            steps.remove(gone);
        }))
    }

    /// Shortens a cycle: the two registers of a report become one, and the report goes.
    fn with_report_contracted(&self, place: usize) -> Option<Procesor> {
        let Step::Report { left, right, .. } = self.steps[place] else { return None };
        let can_merge = left != right && self.registers > 2;
        if !can_merge {
            return None;
        }
        let gone = left.max(right) as usize;
        let shorter = self.without_steps(place..place + 1);
        Some(shorter.without_registers(gone..gone + 1, Some(left.min(right))))
    }
}

impl Tactics for Procesor {}

impl<'a> Editable<'a> for Procesor {
    fn text(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.line([self.registers, self.steps.len()]);
        for step in &self.steps {
            match *step {
                Step::Rotate { register, bits } => writer.line([1, register + 1, bits]),
                Step::Report { left, right, result } => {
                    writer.line([2, left + 1, right + 1]);
                    writer.line([result]);
                }
            }
        }
        writer.bytes
    }

    fn lists(&self) -> Vec<List> {
        vec![List { len: self.steps.len(), least: 1, ways: 2 }, List { len: self.registers, least: 2, ways: 2 }]
    }

    fn without(&self, list: usize, range: Range<usize>, way: usize) -> Option<Input<'a>> {
        let smaller = match (list, way) {
            (0, 0) => self.without_steps(range),
            (0, _) => Procesor { steps: [&self.steps[..range.start], &self.steps[range.end..]].concat(), ..*self },
            (_, 0) => self.without_registers(range, None),
            (_, _) => self.without_registers(range.clone(), Some(range.start.saturating_sub(1) as u32)),
        };
        Some(smaller.into_input())
    }

    /// Gives three numbers for each instruction, then the hidden values of a small system.
    fn numbers(&self) -> Vec<Scalar> {
        let register = |index: u32| number(index, 0, self.registers as u64 - 1, 3);
        let of_step = |step: &Step| match *step {
            Step::Rotate { register: index, bits } => [register(index), number(bits, 0, 31, 2), number(0, 0, 0, 4)],
            Step::Report { left, right, result } => {
                [register(left), register(right), number(result, 0, u32::MAX.into(), 1)]
            }
        };
        let hidden = if self.registers <= FEW { self.fitted() } else { Vec::new() };
        self.steps
            .iter()
            .flat_map(of_step)
            .chain(hidden.into_iter().map(|value| number(value, 0, u32::MAX.into(), 0)))
            .collect()
    }

    fn with_numbers(&self, changes: &[(usize, i128)]) -> Option<Input<'a>> {
        let numbers = self.numbers();
        let in_range =
            |&(place, value): &(usize, i128)| numbers.get(place).is_some_and(|n| (n.low..=n.high).contains(&value));
        if !changes.iter().all(in_range) {
            return None;
        }
        let mut changed = self.reworked(|steps, hidden| {
            for &(place, value) in changes {
                let slot = match (steps.get_mut(place / 3), place % 3) {
                    (None, _) => &mut hidden[place - 3 * self.steps.len()],
                    (Some(Step::Rotate { register, .. } | Step::Report { left: register, .. }), 0) => register,
                    (Some(Step::Rotate { bits: second, .. } | Step::Report { right: second, .. }), 1) => second,
                    _ => continue,
                };
                *slot = value as u32;
            }
        });
        for &(place, value) in changes {
            if let (Some(Step::Report { result, .. }), 2) = (changed.steps.get_mut(place / 3), place % 3) {
                *result = value as u32;
            }
        }
        Some(changed.into_input())
    }

    fn rewrites(&self) -> Box<dyn Iterator<Item = Input<'a>> + '_> {
        let few = |count: usize| if count <= FEW { count } else { 0 };
        let steps = few(self.steps.len());
        let registers = few(self.registers);
        let merges = pairs(if registers > 2 { registers } else { 0 });
        let relabelled = |(a, b)| {
            let steps = self.steps.iter().filter_map(|step| step.renamed(|old| Some(swapping(a, b)(old))));
            Procesor { steps: steps.collect(), ..*self }
        };
        let all = std::iter::once_with(|| self.without_unused_registers())
            .chain((0..self.steps.len()).filter_map(|place| self.with_report_contracted(place)))
            .chain(
                pairs(steps).flat_map(|(a, b)| [(a, b), (b, a)]).filter_map(|(a, b)| self.with_rotations_joined(a, b)),
            )
            .chain(merges.map(|(kept, gone)| self.without_registers(gone..gone + 1, Some(kept as u32))))
            .chain(pairs(registers).map(relabelled))
            .chain((1..steps).map(|place| self.reworked(|steps, _| steps.swap(place - 1, place))));
        Box::new(all.map(Procesor::into_input))
    }
}
