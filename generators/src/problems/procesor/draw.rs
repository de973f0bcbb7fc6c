//! Draws logs. Results come from hidden values, so a log is consistent unless it is spoiled on purpose.
//!
//! Rotating and XORing keep the parity of the set bits, so round any cycle of reports the results have an even
//! number of set bits in all. Flipping one bit of a report on a cycle therefore always leaves no solution.

use super::family::ProcesorFamily;
use super::{Procesor, Step, bound};
use crate::Case;
use crate::random::{Draws, Random};
use crate::shapes::{Components, Edge, shuffled_labels, tree::TreeShape};
use rand::{Rng, seq::SliceRandom};

pub fn draw(family: ProcesorFamily, case: &Case, random: &mut Random) -> Procesor {
    let registers = case.count(random, 2, bound(case.subtask), [6, 30, 900]);
    let count = case.count(random, 1, bound(case.subtask), [10, 60, 2000]);
    let (mut steps, spoiled) = match family {
        ProcesorFamily::RotationParity => rotation_parity(registers, count, random),
        _ => (instructions(family, registers, count, random), 0),
    };
    match family {
        ProcesorFamily::OneBit | ProcesorFamily::LastReport | ProcesorFamily::LongCycle => {
            spoil(&mut steps, registers, family == ProcesorFamily::OneBit, random)
        }
        ProcesorFamily::SelfReport => {
            let register = random.random_range(0..registers as u32);
            steps[random.random_range(0..count)] =
                Step::Report { left: register, right: register, result: random.pick(&[1, 3, 1 << 31]) };
        }
        _ => flip(steps.last_mut(), spoiled),
    }
    Procesor { registers, steps }.xored_with_reports_of(&hidden_values(family, registers, random))
}

fn report((left, right): Edge) -> Step {
    Step::Report { left, right, result: 0 }
}

fn flip(step: Option<&mut Step>, bits: u32) {
    if let Some(Step::Report { result, .. }) = step {
        *result ^= bits;
    }
}

fn instructions(family: ProcesorFamily, registers: usize, count: usize, random: &mut Random) -> Vec<Step> {
    let rotations = match family {
        ProcesorFamily::Cycles => count / 8,
        ProcesorFamily::Chain | ProcesorFamily::LongCycle => random.pick(&[0, count / 50, count / 8]),
        ProcesorFamily::FullTurns => count * 2 / 3,
        ProcesorFamily::TwistedCycles => count / 2,
        _ if count < 20 => random.random_range(0..=count / 2),
        _ => count / 4,
    };
    let pairs = reported_pairs(family, registers, count - rotations, random);
    let rotations = count - pairs.len();
    let mut is_rotation: Vec<bool> = (0..count).map(|place| place < rotations).collect();
    // With every rotation first, no cycle has a net rotation. A spoiled log must end in a report.
    match family {
        ProcesorFamily::Cycles => {}
        ProcesorFamily::OneBit | ProcesorFamily::LastReport | ProcesorFamily::LongCycle => {
            is_rotation[..count - 1].shuffle(random)
        }
        _ => is_rotation.shuffle(random),
    }
    let amounts: &[u32] = match family {
        ProcesorFamily::FullTurns => &[0, 0, 1, 16, 16, 31, 31],
        _ => random.pick(&[&[][..], &[], &[1], &[1, 31], &[8, 16, 24], &[2, 4, 6]]),
    };
    let mut reports = pairs.iter().copied().map(report);
    let step = |rotates: bool| {
        let next = if rotates { None } else { reports.next() };
        next.unwrap_or_else(|| {
            let (a, b) = random.pick(&pairs);
            let bits = if amounts.is_empty() { random.random_range(0..32) } else { random.pick(amounts) };
            Step::Rotate { register: random.pick(&[a, b]), bits }
        })
    };
    is_rotation.into_iter().map(step).collect()
}

/// Draws between 1 and `count` pairs of registers to report on.
fn reported_pairs(family: ProcesorFamily, registers: usize, count: usize, random: &mut Random) -> Vec<Edge> {
    let mut labels = shuffled_labels(random, registers, 0);
    let used = registers.min(count + 1);
    let mut pairs: Vec<Edge> = match family {
        ProcesorFamily::Forest => {
            let mut edges = TreeShape::any(random).draw(random, registers);
            edges.shuffle(random);
            edges.truncate(count.min(1 + registers * 9 / 10));
            edges
        }
        ProcesorFamily::Chain => {
            // Labels in order, walked in either direction, are what makes a naive union-find deep.
            if !random.one_in(4) {
                labels.sort_unstable();
            }
            let mut edges = TreeShape::Path.draw(random, used);
            if !random.one_in(3) {
                edges.reverse();
            }
            let far_end = used as u32 - 1;
            edges.resize(count, (0, far_end));
            edges
        }
        ProcesorFamily::LongCycle => {
            let length = registers.min(count) as u32;
            let mut edges: Vec<Edge> = (0..length).map(|at| (at, (at + 1) % length)).collect();
            edges.shuffle(random);
            edges
        }
        _ => {
            let pool = match family {
                ProcesorFamily::Cycles | ProcesorFamily::TwistedCycles | ProcesorFamily::FullTurns => {
                    registers.min(2 + count / 2)
                }
                _ => registers,
            } as u32;
            // Small groups keep free bits; in one large group, cycles soon tie all 32 bits together.
            let group = if family == ProcesorFamily::TwistedCycles { random.pick(&[2, 3, pool]) } else { pool };
            let pair = |_| {
                let left = random.random_range(0..pool);
                let first = left / group * group;
                let size = group.min(pool - first);
                let same = size == 1 || random.one_in(if family == ProcesorFamily::SameRegister { 2 } else { 30 });
                (left, if same { left } else { first + (left - first + random.random_range(1..size)) % size })
            };
            (0..count).map(pair).collect()
        }
    };
    let swap_all = random.random::<bool>();
    for pair in &mut pairs {
        let (a, b) = (labels[pair.0 as usize], labels[pair.1 as usize]);
        *pair = if family == ProcesorFamily::Chain && swap_all || family != ProcesorFamily::Chain && random.random() {
            (b, a)
        } else {
            (a, b)
        };
    }
    pairs
}

/// Flips one bit of a report that closes a cycle: any such report, or the last.
fn spoil(steps: &mut [Step], registers: usize, anywhere: bool, random: &mut Random) {
    let last = steps.len() - 1;
    let mut components = Components::new(registers);
    let mut closes = |step: &Step| matches!(*step, Step::Report { left, right, .. } if !components.join(left, right));
    let mut closing: Vec<usize> = (0..steps.len()).filter(|&place| closes(&steps[place])).collect();
    if closing.last() != Some(&last) {
        let earlier = steps[..last].iter().find(|step| matches!(step, Step::Report { .. }));
        steps[last] = earlier.copied().unwrap_or(report((0, 0)));
        closing.push(last);
    }
    let place = if anywhere { random.pick(&closing) } else { last };
    let any_bit = random.random_range(0..32);
    flip(steps.get_mut(place), 1 << random.pick(&[0, 31, any_bit, any_bit]));
}

/// Draws a log that ends by reporting one pair before and after a rotation, and the bits to flip in the last result.
/// An even rotation never mixes odd and even bits, so flipping one of each contradicts it and keeps the parity.
fn rotation_parity(registers: usize, count: usize, random: &mut Random) -> (Vec<Step>, u32) {
    if count < 3 {
        return (vec![report((0, 0)); count], 1 << random.random_range(0..32));
    }
    let mut steps =
        if count > 3 { instructions(ProcesorFamily::Forest, registers, count - 3, random) } else { Vec::new() };
    let left = random.random_range(0..registers as u32);
    let pair = report((left, (left + random.random_range(1..registers as u32)) % registers as u32));
    let bits = random.random_range(1..32);
    steps.extend([pair, Step::Rotate { register: left, bits }, pair]);
    (steps, if bits % 2 == 0 { 3 } else { 1 } << random.random_range(0..31))
}

fn hidden_values(family: ProcesorFamily, registers: usize, random: &mut Random) -> Vec<u32> {
    let style = if family == ProcesorFamily::HighBits { 0 } else { random.random_range(1..7) };
    let value = |_| match style {
        0 => random.pick(&[0, 1 << 31, u32::MAX, u32::MAX - 1, 3 << 30, u32::MAX >> 1]),
        1 => random.random_range(0..4),
        2 => 1 << random.random_range(0..32),
        _ => random.random(),
    };
    (0..registers).map(value).collect()
}
