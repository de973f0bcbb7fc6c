//! Through Another Maze Darkly.
//!
//! The walk is a series of tours from room 1. Each is a subsequence of the next, and the last, an Euler tour, repeats
//! for ever. So lay out that Euler tour and note in which tour each of its steps first appears. Then go through the
//! queries in order of K, adding each tour's new steps to a set that can find its k-th member.
//! O(N + Q log Q), with the tree on one thread and the queries on another.

mod euler;
mod queries;
mod rooms;
mod step_set;
mod tours;

use crate::reader::Reader;
use crate::threads::Threads;
use crate::{Unusable, printer};
use queries::Queries;
use rooms::Rooms;
use tours::Tours;

const MAX_ROOMS: usize = 800_000;
const MAX_QUERIES: usize = 800_000;
const MAX_STEPS: u64 = 1_000_000_000_000_000;

/// Below this many bytes of input, starting threads costs more than it saves.
const LARGE_INPUT: usize = 1 << 19;

/// The room reached after each query's K steps, one a line.
pub fn solve(input: &[u8]) -> Result<Vec<u8>, Unusable> {
    solve_on(if input.len() < LARGE_INPUT { Threads::One } else { Threads::Two }, input)
}

fn solve_on(threads: Threads, input: &[u8]) -> Result<Vec<u8>, Unusable> {
    let mut reader = Reader::new(input);
    let room_count = reader.number(2..=MAX_ROOMS as u64)? as usize;
    let query_count = reader.count(MAX_QUERIES)?;
    reader.require_room_for(3 * room_count - 2 + query_count)?;
    let query_reader = reader.split_off_last(query_count)?;

    let (rooms, queries) =
        threads.join(|| Rooms::read(reader, room_count), || Queries::read(query_reader, query_count, room_count));
    let (rooms, queries) = (rooms?, queries?);
    let tours = Tours::new(euler::tour(rooms, threads)?);
    let answers = queries.answer(&tours, threads);
    Ok(printer::join(answers.into_iter(), room_count as u32, b'\n'))
}
