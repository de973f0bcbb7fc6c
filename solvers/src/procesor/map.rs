//! How one register's value follows from another's.

/// A map rotates right by `turn` and then XORs with `mask`.
#[derive(Clone, Copy)]
pub struct Map {
    pub turn: u32,
    pub mask: u32,
}

impl Map {
    pub const IDENTITY: Map = Map { turn: 0, mask: 0 };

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
