//! Lays out the Euler tour, which also shows whether the rooms form a tree.
//!
//! Following links one by one waits for memory at every step. So a large tour is cut at evenly spaced doors, many
//! pieces are followed at once, and the pieces are then put in order.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::rooms::Link;
use crate::machine::prefetch;
use crate::table::Table;
use crate::threads::Threads;
use crate::{Unusable, require};

/// A piece starts at every door whose number is a multiple of this: a prime, so that no regular labelling avoids them.
const CUT_SPACING: u32 = 509;
const LANES: usize = 32;

/// Lists the doors, in the order of the Euler tour.
///
/// If the tour first comes back after using every door, then each door has its own way back and the rooms are
/// connected. With N − 1 corridors, that is a tree.
pub fn tour(links: Table<Link>, threads: Threads) -> Result<Table<u32>, Unusable> {
    if threads == Threads::One {
        return follow_whole(&links);
    }
    let door_count = links.len();
    let unclaimed = AtomicUsize::new(0);
    let (ours, theirs) = threads.join(|| Trails::follow(&links, &unclaimed), || Trails::follow(&links, &unclaimed));
    drop(links);
    splice([ours?, theirs?], door_count)
}

fn follow_whole(links: &[Link]) -> Result<Table<u32>, Unusable> {
    let mut tour = Table::zeroed(links.len());
    let mut next = 0;
    for (step, door) in tour.iter_mut().enumerate() {
        require(next != 0 || step == 0)?;
        [*door, next] = links[next as usize];
    }
    require(next == 0)?;
    Ok(tour)
}

/// A piece is the tour from door `number * CUT_SPACING` up to the start of piece `next`, as a range of a lane's trail.
#[derive(Clone, Copy)]
struct Piece {
    number: usize,
    next: usize,
    lane: usize,
    start: usize,
    end: usize,
}

/// One thread followed these pieces.
struct Trails {
    pieces: Vec<Piece>,
    /// Each lane went through these doors, piece after piece.
    lanes: Vec<Vec<u32>>,
}

impl Trails {
    fn follow(links: &[Link], unclaimed: &AtomicUsize) -> Result<Trails, Unusable> {
        let claim = |lane, start| {
            let number = unclaimed.fetch_add(1, Ordering::Relaxed);
            let door = number * CUT_SPACING as usize;
            (door < links.len()).then_some((door as u32, Piece { number, next: 0, lane, start, end: start }))
        };
        let mut pieces = Vec::new();
        let mut lanes: Vec<_> = (0..LANES).map(|_| Vec::with_capacity(links.len() / LANES)).collect();
        let mut walkers: Vec<_> = (0..LANES).map_while(|lane| claim(lane, 0)).collect();
        let mut steps = 0;
        while !walkers.is_empty() {
            steps += walkers.len();
            require(steps <= links.len())?;
            walkers.retain_mut(|(at, piece)| {
                let (trail, [door, next]) = (&mut lanes[piece.lane], links[*at as usize]);
                prefetch(links, next as usize);
                trail.push(door);
                *at = next;
                if next % CUT_SPACING != 0 {
                    return true;
                }
                pieces.push(Piece { next: (next / CUT_SPACING) as usize, end: trail.len(), ..*piece });
                claim(piece.lane, trail.len()).map(|claimed| (*at, *piece) = claimed).is_some()
            });
        }
        Ok(Trails { pieces, lanes })
    }
}

fn splice(all_trails: [Trails; 2], door_count: usize) -> Result<Table<u32>, Unusable> {
    let mut doors_and_next = vec![(&[][..], 0); door_count.div_ceil(CUT_SPACING as usize)];
    for Trails { pieces, lanes } in &all_trails {
        for piece in pieces {
            doors_and_next[piece.number] = (&lanes[piece.lane][piece.start..piece.end], piece.next);
        }
    }
    let mut tour = Table::zeroed(door_count);
    let (mut piece, mut filled) = (0, 0);
    while piece != 0 || filled == 0 {
        let (doors, next) = doors_and_next[piece];
        tour.get_mut(filled..filled + doors.len()).ok_or(Unusable)?.copy_from_slice(doors);
        (piece, filled) = (next, filled + doors.len());
    }
    require(filled == door_count)?;
    Ok(tour)
}
