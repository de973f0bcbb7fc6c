//! Smaller mazes.

use super::{MAX_K, Maze};
use crate::minimize::{Editable, Input, List, Scalar};
use crate::problems::number;
use crate::shapes::{Adjacency, pairs, rooted::Rooted, swapping};
use crate::writer::Writer;
use std::ops::Range;

/// Above this many rooms, edits that try every room or pair of rooms are not worth their runs.
const FEW_ROOMS: usize = 24;
/// Edits that try every room together with every laser need a maze this small.
const VERY_FEW_ROOMS: usize = 8;
/// On a larger tree, runs are better spent on rooms than on K: each removal looks for a new K anyway.
const MANY_ROOMS: usize = 5000;

impl Maze {
    pub(super) fn query_numbers(&self) -> Vec<Scalar> {
        self.queries.iter().map(|&k| number(k, 1, MAX_K, 0)).collect()
    }

    /// Merges rooms into their parents. Their corridors take their place in the parent's clockwise order.
    fn contracted(&self, run: Range<usize>, by_preorder: bool) -> Maze {
        let rooted = Rooted::new(&self.doors);
        let contraction = rooted.contract(run, by_preorder);
        let mut doors = Adjacency::empty();
        let mut stack = Vec::new();
        for room in (0..self.rooms() as u32).filter(|&room| contraction.kept[room as usize]) {
            stack.extend(self.doors.of(room).iter().rev());
            while let Some(next) = stack.pop() {
                if contraction.kept[next as usize] || next == rooted.parent[room as usize] {
                    doors.targets.push(contraction.label[next as usize]);
                    continue;
                }
                let inner = self.doors.of(next);
                let back = inner.iter().position(|&other| other == rooted.parent[next as usize]).unwrap_or(0);
                stack.extend(inner[back + 1..].iter().chain(&inner[..back]).rev());
            }
            doors.end_vertex();
        }
        Maze { doors, queries: self.queries.clone() }
    }

    /// Gives every maze that differs in one laser.
    fn with_a_laser_turned(self) -> impl Iterator<Item = Maze> {
        let turns =
            (0..self.rooms() as u32).flat_map(|room| (1..self.doors.of(room).len()).map(move |turns| (room, turns)));
        turns.collect::<Vec<_>>().into_iter().map(move |(room, turns)| {
            let mut turned = self.clone();
            turned.doors.of_mut(room).rotate_left(turns);
            turned
        })
    }

    /// Merges room 1 into its first neighbour, where the walk then starts.
    fn without_first_room(&self) -> Maze {
        let next = self.doors.of(0)[0] as usize;
        self.relabelled(swapping(0, next)).contracted(next..next + 1, false)
    }
}

impl<'a> Editable<'a> for Maze {
    fn text(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.line([self.rooms(), self.queries.len()]);
        for room in 0..self.rooms() as u32 {
            writer.number(self.doors.of(room).len());
            writer.line(self.doors.of(room).iter().map(|next| next + 1));
        }
        self.queries.iter().for_each(|&k| writer.line([k]));
        writer.bytes
    }

    fn lists(&self) -> Vec<List> {
        vec![List { len: self.queries.len(), least: 1, ways: 1 }, List { len: self.rooms() - 1, least: 1, ways: 2 }]
    }

    fn without(&self, list: usize, range: Range<usize>, way: usize) -> Option<Input<'a>> {
        let smaller = match list {
            0 => self.asking([&self.queries[..range.start], &self.queries[range.end..]].concat()),
            _ => self.contracted(range.start + 1..range.end + 1, way == 0),
        };
        Some(smaller.into_input())
    }

    fn numbers(&self) -> Vec<Scalar> {
        if self.rooms() <= MANY_ROOMS { self.query_numbers() } else { Vec::new() }
    }

    fn with_numbers(&self, changes: &[(usize, i128)]) -> Option<Input<'a>> {
        let mut changed = self.clone();
        for &(query, k) in changes {
            *changed.queries.get_mut(query)? = k.try_into().ok().filter(|&k| k > 0)?;
        }
        Some(changed.into_input())
    }

    fn rewrites(&self) -> Box<dyn Iterator<Item = Input<'a>> + '_> {
        let few = if self.rooms() <= FEW_ROOMS { self.rooms() } else { 0 };
        // Removing a room shifts the lasers' timing, and one more turn often brings the failure back.
        let removable = if (3..=VERY_FEW_ROOMS).contains(&self.rooms()) { 1..self.rooms() } else { 0..0 };
        let all = std::iter::once_with(|| self.clone())
            .chain((few > 2).then(|| self.without_first_room()))
            .chain(removable.flat_map(|room| self.contracted(room..room + 1, false).with_a_laser_turned()))
            .chain(pairs(few).map(|(a, b)| self.relabelled(swapping(a, b))))
            .chain((few > 0).then(|| self.clone()).into_iter().flat_map(Maze::with_a_laser_turned));
        Box::new(all.map(Maze::into_input))
    }
}
