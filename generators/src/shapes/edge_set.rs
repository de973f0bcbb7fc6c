//! A set of edges whose cost per edge does not grow with its size.
//!
//! In one table of millions of edges, every insertion misses the cache. This set is cut into shards that fit it, and
//! takes edges in batches, a shard at a time.

use super::Edge;
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

/// So many edges take about 150 KiB in a table, well within a second-level cache.
const SHARD_EDGES: usize = 12_000;

type Shard = HashSet<u64, BuildHasherDefault<Unchanged>>;

pub struct EdgeSet {
    shards: Vec<Shard>,
}

impl EdgeSet {
    pub fn with_room_for(edges: usize) -> EdgeSet {
        let count = edges.div_ceil(SHARD_EDGES).max(1);
        let shard = |_| Shard::with_capacity_and_hasher(edges / count, BuildHasherDefault::default());
        EdgeSet { shards: (0..count).map(shard).collect() }
    }

    /// Adds the edges in order, and says of each whether it was new.
    pub fn insert_all(&mut self, edges: impl Iterator<Item = Edge> + Clone) -> Vec<bool> {
        let count = self.shards.len();
        // A table uses the lowest bits of a key and the highest few, so the shard comes from those between.
        let shard_of = |key: u64| ((u64::from((key >> 24) as u32) * count as u64) >> u32::BITS) as usize;
        let keys = edges.map(scrambled);
        let mut batches = vec![Vec::new(); count];
        keys.clone().for_each(|key| batches[shard_of(key)].push(key));
        let mut answers = Vec::new();
        for (shard, batch) in self.shards.iter_mut().zip(batches) {
            let are_new: Vec<bool> = batch.into_iter().map(|key| shard.insert(key)).collect();
            answers.push(are_new.into_iter());
        }
        keys.map(|key| answers[shard_of(key)].next() == Some(true)).collect()
    }
}

/// Each step can be undone, so different edges get different keys.
fn scrambled((a, b): Edge) -> u64 {
    let mix = |key: u64| (key ^ key >> u32::BITS).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let key = mix(mix(u64::from(a) << u32::BITS | u64::from(b)));
    key ^ key >> u32::BITS
}

/// The keys are scrambled already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, _bytes: &[u8]) {
        unreachable!("the keys are u64");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
