//! One query, packed into a word that sorts by time.

const INDEX_BITS: u32 = 20;

/// A query packs its place in the input below a value: first its time, which is K − 1, and in the end its room.
#[derive(Clone, Copy)]
pub struct Query(pub u64);

impl Query {
    pub fn new(index: usize, value: u64) -> Query {
        Query(value << INDEX_BITS | index as u64)
    }

    pub fn index(self) -> usize {
        (self.0 % (1 << INDEX_BITS)) as usize
    }

    pub fn value(self) -> u64 {
        self.0 >> INDEX_BITS
    }
}
