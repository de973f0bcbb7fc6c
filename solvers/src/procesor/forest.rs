//! A union-find over registers, in which every link is a rotation and a mask.

use super::candidates::Candidates;
use super::map::Map;
use crate::machine::{pages, prefetch};

/// Memory is asked for so many reports ahead.
const LOOKAHEAD: usize = 6;

/// A report says that the starting value of `second` is `map` of the starting value of `first`.
#[derive(Clone, Copy)]
pub struct Report {
    pub first: u32,
    pub second: u32,
    pub map: Map,
}

/// A link holds a register's parent, and the map from the parent's value to its own, in eight bytes.
#[derive(Clone, Copy)]
struct Link {
    parent_and_turn: u32,
    mask: u32,
}

impl Link {
    fn new(parent: u32, map: Map) -> Link {
        Link { parent_and_turn: parent * 32 + map.turn, mask: map.mask }
    }

    fn parent(self) -> u32 {
        self.parent_and_turn / 32
    }

    fn map(self) -> Map {
        Map { turn: self.parent_and_turn % 32, mask: self.mask }
    }
}

/// No parent comes after its child, and a root is its own parent by the identity.
pub struct Forest {
    links: Vec<Link>,
    /// Each report inside a group leaves a register here, with a map that must leave its value as it is.
    cycles: Vec<Link>,
}

impl Forest {
    pub fn new(register_count: usize) -> Forest {
        let mut links = Vec::with_capacity(register_count);
        pages::map_now(links.spare_capacity_mut());
        links.extend((0..register_count as u32).map(|register| Link::new(register, Map::IDENTITY)));
        Forest { links, cycles: Vec::new() }
    }

    pub fn add(&mut self, reports: &[Report]) {
        for (at, &report) in reports.iter().enumerate() {
            if let Some(far) = reports.get(at + 2 * LOOKAHEAD) {
                let near = reports[at + LOOKAHEAD];
                for (far, near) in [(far.first, near.first), (far.second, near.second)] {
                    prefetch(&self.links, far as usize);
                    prefetch(&self.links, self.links[near as usize].parent() as usize);
                }
            }
            self.unite(report);
        }
    }

    /// Gives the smallest starting values, or `None` if the reports contradict each other.
    pub fn smallest_values(mut self) -> Option<Vec<u32>> {
        let mut values = vec![Candidates::ALL.smallest; self.links.len()];
        pages::map_now(&mut values);
        let mut periods = vec![Candidates::ALL.period; self.links.len()];
        for cycle in std::mem::take(&mut self.cycles) {
            let (root, to_register) = self.find(cycle.parent());
            let round_trip = to_register.then(cycle.map()).then(to_register.inverse());
            let (smallest, period) = (&mut values[root as usize], &mut periods[root as usize]);
            let left = Candidates { smallest: *smallest, period: *period }.unchanged_by(round_trip)?;
            (*smallest, *period) = (left.smallest, left.period);
        }
        for (register, link) in self.links.iter().enumerate() {
            values[register] = link.map().apply(values[link.parent() as usize]);
        }
        Some(values)
    }

    #[inline(always)]
    fn unite(&mut self, report: Report) {
        let (first_root, to_first) = self.find(report.first);
        let (second_root, to_second) = self.find(report.second);
        let forward = to_first.then(report.map).then(to_second.inverse());
        if first_root == second_root {
            return self.cycles.push(Link::new(first_root, forward));
        }
        let map = std::hint::select_unpredictable(first_root < second_root, forward, forward.inverse());
        self.links[first_root.max(second_root) as usize] = Link::new(first_root.min(second_root), map);
    }

    /// Finds the register's root, and the map from the root's value to the register's. Halves the path on the way.
    #[inline(always)]
    fn find(&mut self, register: u32) -> (u32, Map) {
        // Most paths are short, and a step past the root is harmless and cheaper than a mispredicted branch.
        let link = self.link_to_grandparent(register);
        let (mut register, mut map) = (link.parent(), link.map());
        loop {
            let link = self.link_to_grandparent(register);
            (register, map) = (link.parent(), link.map().then(map));
            if self.links[register as usize].parent() == register {
                return (register, map);
            }
        }
    }

    #[inline(always)]
    fn link_to_grandparent(&mut self, register: u32) -> Link {
        let lower = self.links[register as usize];
        let upper = self.links[lower.parent() as usize];
        let link = Link::new(upper.parent(), upper.map().then(lower.map()));
        self.links[register as usize] = link;
        link
    }
}
