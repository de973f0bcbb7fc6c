//! Through Another Maze Darkly.
//!
//! The walk is a series of tours from room 1. Each is a subsequence of the next, and the last, an Euler tour, repeats
//! for ever. So lay out that Euler tour and note in which tour each of its steps first appears. Then go through the
//! queries in order of K, adding each tour's new steps to a set that can find its k-th member.
//! O(N + Q log Q), on two threads if the input is large.

mod euler;
mod queries;
mod query;
mod rooms;
mod step_set;
mod sweep;
mod tours;

use crate::reader::Text;
use crate::threads::Threads;
use crate::{Unusable, printer};
use queries::Queries;
use rooms::Rooms;
use tours::Tours;

const MAX_ROOMS: usize = 800_000;
const MAX_QUERIES: usize = 800_000;
const MAX_STEPS: u64 = 1_000_000_000_000_000;

/// Gives the room reached after each query's K steps, one a line.
pub fn solve(input: &[u8]) -> Result<Vec<u8>, Unusable> {
    solve_on(Threads::for_input(input), input)
}

pub(crate) fn solve_on(threads: Threads, input: &[u8]) -> Result<Vec<u8>, Unusable> {
    let mut text = Text::new(input);
    let room_count = text.number(2..=MAX_ROOMS)?;
    let query_count = text.number(1..=MAX_QUERIES)?;
    text.require_room_for(3 * room_count - 2 + query_count)?;
    let query_text = text.split_off_last(query_count)?;

    let (rooms, queries) = threads.join(
        || text.read_all(|reader| Rooms::read(reader, room_count)),
        || query_text.read_all(|reader| Queries::read(reader, query_count, room_count)),
    );
    let (rooms, mut queries) = (rooms?, queries?);
    let links = rooms.link(threads)?;
    let euler = euler::tour(links, threads)?;
    let (tours, ()) = threads.join(|| Tours::new(euler), || queries.sort());
    let answers = queries.answer(tours, threads);
    Ok(printer::join(&answers, b'\n', threads))
}
