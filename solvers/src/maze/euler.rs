//! Lays out the Euler tour, which also shows whether the rooms form a tree.
//!
//! Following successors one by one waits for memory at every step. So a large tour is cut at evenly spaced doors, many
//! pieces are followed at once, and the pieces are then put in order.

use super::rooms::Rooms;
use crate::threads::Threads;
use crate::{Unusable, require};

/// A piece starts at every door whose number is a multiple of this: a prime, so that no regular labelling avoids them.
const CUT_SPACING: u32 = 509;
const LANES: usize = 16;

/// The doors, in the order of the Euler tour.
///
/// If the tour first comes back after using every door, then each door has its own way back and the rooms are
/// connected. With N − 1 corridors, that is a tree.
pub fn tour(rooms: Rooms, threads: Threads) -> Result<Vec<u32>, Unusable> {
    let successors = rooms.successors(threads)?;
    if threads == Threads::One {
        return follow_whole(&rooms.doors, &successors);
    }
    let piece_count = successors.len().div_ceil(CUT_SPACING as usize);
    let follow = |pieces| Pieces::follow(&rooms.doors, &successors, pieces);
    let (low, high) = threads.join(|| follow(0..piece_count / 2), || follow(piece_count / 2..piece_count));
    let (low, high) = (low?, high?);

    let door_count = successors.len();
    let mut tour = successors;
    tour.clear();
    let mut piece = 0;
    loop {
        let (doors, next) = if piece < piece_count / 2 { low.get(piece) } else { high.get(piece - piece_count / 2) };
        require(tour.len() + doors.len() <= door_count)?;
        tour.extend_from_slice(doors);
        piece = next;
        if piece == 0 {
            return require(tour.len() == door_count).map(|()| tour);
        }
    }
}

fn follow_whole(doors: &[u32], successors: &[u32]) -> Result<Vec<u32>, Unusable> {
    let mut tour = vec![0; successors.len()];
    let mut door = 0;
    for (step, slot) in tour.iter_mut().enumerate() {
        require(door != 0 || step == 0)?;
        *slot = doors[door];
        door = successors[door] as usize;
    }
    require(door == 0)?;
    Ok(tour)
}

#[derive(Clone, Copy, Default)]
struct Piece {
    lane: usize,
    start: usize,
    end: usize,
    next: usize,
}

struct Pieces {
    pieces: Vec<Piece>,
    /// The doors that each lane went through, piece after piece.
    trails: [Vec<u32>; LANES],
}

impl Pieces {
    fn follow(doors: &[u32], successors: &[u32], wanted: std::ops::Range<usize>) -> Result<Pieces, Unusable> {
        let mut pieces = vec![Piece::default(); wanted.len()];
        let mut trails: [Vec<u32>; LANES] = std::array::from_fn(|_| Vec::with_capacity(successors.len() / LANES));
        let first_door = |piece: usize| (wanted.start + piece) as u32 * CUT_SPACING;
        // For each busy lane: its number, its piece and its next door.
        let mut walkers: Vec<_> = (0..LANES.min(pieces.len())).map(|lane| (lane, lane, first_door(lane))).collect();
        let mut unclaimed = walkers.len()..pieces.len();
        let mut steps = 0;
        while !walkers.is_empty() {
            steps += walkers.len();
            require(steps <= successors.len())?;
            walkers.retain_mut(|(lane, piece, door)| {
                let trail = &mut trails[*lane];
                trail.push(doors[*door as usize]);
                *door = successors[*door as usize];
                if *door % CUT_SPACING != 0 {
                    return true;
                }
                let next = (*door / CUT_SPACING) as usize;
                pieces[*piece] = Piece { lane: *lane, end: trail.len(), next, ..pieces[*piece] };
                let Some(claimed) = unclaimed.next() else { return false };
                pieces[claimed].start = trail.len();
                (*piece, *door) = (claimed, first_door(claimed));
                true
            });
        }
        Ok(Pieces { pieces, trails })
    }

    /// A piece's doors, and the number of the piece after it.
    fn get(&self, index: usize) -> (&[u32], usize) {
        let piece = self.pieces[index];
        (&self.trails[piece.lane][piece.start..piece.end], piece.next)
    }
}
