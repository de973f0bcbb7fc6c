//! A union-find over registers, in which every link is a rotation and a mask.

use super::Report;
use super::candidates::Candidates;

/// The function that rotates right by `turn` and then XORs with `mask`.
#[derive(Clone, Copy)]
pub struct Map {
    pub turn: u32,
    pub mask: u32,
}

impl Map {
    const IDENTITY: Map = Map { turn: 0, mask: 0 };

    pub fn apply(self, value: u32) -> u32 {
        value.rotate_right(self.turn) ^ self.mask
    }

    pub fn then(self, next: Map) -> Map {
        Map { turn: (self.turn + next.turn) % 32, mask: next.apply(self.mask) }
    }

    pub fn inverse(self) -> Map {
        Map { turn: (32 - self.turn) % 32, mask: self.mask.rotate_left(self.turn) }
    }
}

/// A register's parent, and the map from the parent's value to its own, in eight bytes.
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

/// No parent comes after its child, and a root is its own parent.
pub struct Forest {
    links: Vec<Link>,
}

impl Forest {
    pub fn new(register_count: usize) -> Forest {
        Forest { links: (0..register_count as u32).map(|register| Link::new(register, Map::IDENTITY)).collect() }
    }

    /// The smallest starting values, or `None` if the reports contradict each other.
    pub(super) fn smallest_values(mut self, mut reports: Vec<Report>) -> Option<impl ExactSizeIterator<Item = u32>> {
        reports.retain(|&report| !self.unite(report));
        let cycles = reports;
        self.link_to_roots();

        // A root needs no mask, so that field holds its value from here on.
        let mut free_bits = vec![Candidates::ALL.period; self.links.len()];
        for cycle in cycles {
            let (root, to_first) = self.root_and_map(cycle.first);
            let (_, to_second) = self.root_and_map(cycle.second);
            let (example, period) = (&mut self.links[root].mask, &mut free_bits[root]);
            let round_trip = to_first.then(cycle.map).then(to_second.inverse());
            let left = Candidates { smallest: *example, period: *period }.unchanged_by(round_trip)?;
            (*example, *period) = (left.smallest, left.period);
        }
        Some((0..self.links.len() as u32).map(move |register| {
            let (root, map) = self.root_and_map(register);
            map.apply(self.links[root].mask)
        }))
    }

    /// Joins the groups of the report's registers, or returns false if they are one group already.
    fn unite(&mut self, report: Report) -> bool {
        let (first_root, to_first) = self.find(report.first);
        let (second_root, to_second) = self.find(report.second);
        if first_root == second_root {
            return false;
        }
        let forward = to_first.then(report.map).then(to_second.inverse());
        let map = std::hint::select_unpredictable(first_root < second_root, forward, forward.inverse());
        self.links[first_root.max(second_root) as usize] = Link::new(first_root.min(second_root), map);
        true
    }

    /// The register's root, and the map from the root's value to the register's. Halves the path on the way.
    fn find(&mut self, mut register: u32) -> (u32, Map) {
        let mut map = Map::IDENTITY;
        loop {
            let link = self.link_to_grandparent(register);
            map = link.map().then(map);
            register = link.parent();
            if self.links[register as usize].parent() == register {
                return (register, map);
            }
        }
    }

    fn link_to_grandparent(&mut self, register: u32) -> Link {
        let lower = self.links[register as usize];
        let upper = self.links[lower.parent() as usize];
        let link = Link::new(upper.parent(), upper.map().then(lower.map()));
        self.links[register as usize] = link;
        link
    }

    /// One pass is enough, since parents come first.
    fn link_to_roots(&mut self) {
        for register in 0..self.links.len() as u32 {
            self.link_to_grandparent(register);
        }
    }

    /// Like `find`, once every parent is a root.
    fn root_and_map(&self, register: u32) -> (usize, Map) {
        let link = self.links[register as usize];
        (link.parent() as usize, std::hint::select_unpredictable(link.parent() == register, Map::IDENTITY, link.map()))
    }
}
