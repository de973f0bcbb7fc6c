//! Finds starting values that agree with a log as far as any can, so that the log can be edited through them.
//! They are not the smallest ones: that is the solver's job.

use super::{Procesor, Step};
use crate::shapes::Adjacency;

/// An equation says that `start[ends[0]] ror turns[0]  XOR  start[ends[1]] ror turns[1] == result`.
struct Equation {
    ends: [u32; 2],
    turns: [u32; 2],
    result: u32,
}

/// A register's starting value is `(its root's value ror turn) XOR mask`.
#[derive(Clone, Copy)]
struct Link {
    root: u32,
    turn: u32,
    mask: u32,
}

/// The cycles of one group say this about its root: a value, and for each bit the bits that must flip with it.
struct RootValue {
    value: u32,
    tied: [u32; 32],
}

impl RootValue {
    /// Makes `value ror a XOR value ror b == result` hold, in every bit that earlier cycles left free.
    fn require(&mut self, a: u32, b: u32, result: u32) {
        for bit in 0..32 {
            let (i, j) = (((bit + a) % 32) as usize, ((bit + b) % 32) as usize);
            if self.tied[i] != self.tied[j] {
                if (self.value >> i ^ self.value >> j ^ result >> bit) & 1 == 1 {
                    self.value ^= self.tied[j];
                }
                let both = self.tied[i] | self.tied[j];
                (0..32).filter(|member| both >> member & 1 == 1).for_each(|member| self.tied[member] = both);
            }
        }
    }
}

impl Procesor {
    pub(super) fn is_consistent(&self) -> bool {
        self.first_disagreement(&self.fitted()).is_none()
    }

    pub(super) fn fitted(&self) -> Vec<u32> {
        let equations = self.equations();
        let links = spanning_links(self.registers, &equations);
        let mut roots = std::collections::HashMap::new();
        for Equation { ends, turns, result } in &equations {
            let [a, b] = ends.map(|end| links[end as usize]);
            let (turn_a, turn_b) = ((a.turn + turns[0]) % 32, (b.turn + turns[1]) % 32);
            if turn_a != turn_b {
                let free = || RootValue { value: 0, tied: std::array::from_fn(|bit| 1 << bit) };
                let masks = a.mask.rotate_right(turns[0]) ^ b.mask.rotate_right(turns[1]);
                roots.entry(a.root).or_insert_with(free).require(turn_a, turn_b, result ^ masks);
            }
        }
        let value =
            |link: &Link| roots.get(&link.root).map_or(0, |root| root.value).rotate_right(link.turn) ^ link.mask;
        links.iter().map(value).collect()
    }

    fn equations(&self) -> Vec<Equation> {
        let mut turned = vec![0; self.registers];
        let equation = |step: &Step| match *step {
            Step::Rotate { register, bits } => {
                turned[register as usize] = (turned[register as usize] + bits) % 32;
                None
            }
            Step::Report { left, right, result } => {
                Some(Equation { ends: [left, right], turns: [turned[left as usize], turned[right as usize]], result })
            }
        };
        self.steps.iter().filter_map(equation).collect()
    }
}

fn spanning_links(registers: usize, equations: &[Equation]) -> Vec<Link> {
    let mentions = (0..equations.len() as u32).flat_map(|index| equations[index as usize].ends.map(|end| (end, index)));
    let mentions = Adjacency::from_arcs(registers, mentions);
    let mut links: Vec<Option<Link>> = vec![None; registers];
    let mut stack = Vec::new();
    for root in 0..registers as u32 {
        if links[root as usize].is_none() {
            stack.push((root, *links[root as usize].insert(Link { root, turn: 0, mask: 0 })));
        }
        while let Some((register, link)) = stack.pop() {
            for &index in mentions.of(register) {
                let Equation { ends, turns, result } = equations[index as usize];
                let (near, far) = if ends[0] == register { (0, 1) } else { (1, 0) };
                if links[ends[far] as usize].is_none() {
                    let turn = (link.turn + turns[near] + 32 - turns[far]) % 32;
                    let mask = (link.mask.rotate_right(turns[near]) ^ result).rotate_left(turns[far]);
                    stack.push((ends[far], *links[ends[far] as usize].insert(Link { root, turn, mask })));
                }
            }
        }
    }
    links.into_iter().flatten().collect()
}
