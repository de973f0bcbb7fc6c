//! The rooms and their doors, and which door follows which on the Euler tour.

use std::ops::Range;

use crate::reader::Reader;
use crate::threads::Threads;
use crate::{Unusable, require};

/// A room with at most this many doors is searched in one go, without branches. Any other is a hub.
const WINDOW: usize = 8;

/// One end of a corridor: the room behind it, and whether the laser of its own room turns to it first.
#[derive(Clone, Copy)]
pub struct Door(pub u32);

impl Door {
    pub fn leads_to(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_first(self) -> bool {
        self.0 & 1 == 1
    }
}

pub struct Rooms {
    /// Room r has the doors from `first_door[r]` up to `first_door[r + 1]`, in turning order.
    first_door: Vec<u32>,
    /// Ends with `WINDOW` spare entries.
    pub doors: Vec<u32>,
}

impl Rooms {
    pub fn read(mut reader: Reader, room_count: usize) -> Result<Rooms, Unusable> {
        let door_count = 2 * (room_count - 1);
        let mut first_door = vec![0; room_count + 1];
        let mut doors = vec![0; door_count + WINDOW];
        let mut start = 0;
        for next_start in &mut first_door[1..] {
            let end = start + reader.count(door_count - start)?;
            // The laser turns before the first step, so the door it starts on comes last.
            doors[end - 1] = 2 * reader.index(room_count)? as u32;
            for door in &mut doors[start..end - 1] {
                *door = 2 * reader.index(room_count)? as u32;
            }
            doors[start] |= 1;
            (start, *next_start) = (end, end as u32);
        }
        require(start == door_count)?;
        reader.finish()?;
        Ok(Rooms { first_door, doors })
    }

    /// For each door, the door that follows the way back in the room behind it.
    pub fn successors(&self, threads: Threads) -> Result<Vec<u32>, Unusable> {
        let mut successors = vec![0; self.doors.len() - WINDOW];
        let middle_room = self.first_door.partition_point(|&door| (door as usize) < successors.len() / 2);
        let (low, high) = successors.split_at_mut(self.first_door[middle_room] as usize);
        let (low, high) = threads.join(|| self.link_small_rooms(0, low), || self.link_small_rooms(middle_room, high));
        if low? | high? {
            self.link_hubs(&mut successors)?;
        }
        Ok(successors)
    }

    /// Links the doors, from those of `first_room` on, that lead to a small room. Returns whether any leads to a hub.
    fn link_small_rooms(&self, first_room: usize, successors: &mut [u32]) -> Result<bool, Unusable> {
        let mut rooms_begun = first_room;
        let mut met_hub = false;
        for (successor, &door) in successors.iter_mut().zip(&self.doors[self.first_door[first_room] as usize..]) {
            rooms_begun += usize::from(Door(door).is_first());
            let behind = self.doors_of(Door(door).leads_to());
            if behind.len() > WINDOW {
                met_hub = true;
            } else {
                *successor = after(self.door_to(rooms_begun - 1, &behind)?, &behind);
            }
        }
        Ok(met_hub)
    }

    /// Links the doors that lead to a hub, starting from the hub's side so that no hub is ever searched.
    fn link_hubs(&self, successors: &mut [u32]) -> Result<(), Unusable> {
        let mut between_hubs = Vec::new();
        for hub in 0..self.first_door.len() - 1 {
            let own = self.doors_of(hub);
            if own.len() <= WINDOW {
                continue;
            }
            for door in own.clone() {
                let neighbour = Door(self.doors[door]).leads_to();
                let behind = self.doors_of(neighbour);
                if behind.len() <= WINDOW {
                    successors[self.door_to(hub, &behind)?] = after(door, &own);
                } else {
                    let corridor = (hub.min(neighbour) as u64) << 32 | hub.max(neighbour) as u64;
                    between_hubs.push((corridor, door as u32, after(door, &own)));
                }
            }
        }
        between_hubs.sort_unstable_by_key(|&(corridor, ..)| corridor);
        for ends in between_hubs.chunk_by(|a, b| a.0 == b.0) {
            let &[(_, one, after_one), (_, other, after_other)] = ends else { return Err(Unusable) };
            require(Door(self.doors[one as usize]).leads_to() != Door(self.doors[other as usize]).leads_to())?;
            (successors[one as usize], successors[other as usize]) = (after_other, after_one);
        }
        Ok(())
    }

    #[inline(always)]
    fn doors_of(&self, room: usize) -> Range<usize> {
        let bounds = &self.first_door[room..room + 2];
        bounds[0] as usize..bounds[1] as usize
    }

    /// Which of a small room's doors leads to `target`.
    #[inline(always)]
    fn door_to(&self, target: usize, among: &Range<usize>) -> Result<usize, Unusable> {
        let window = &self.doors[among.start..among.start + WINDOW];
        let matches = (0..WINDOW).fold(0u32, |bits, at| bits | u32::from(window[at] >> 1 == target as u32) << at);
        let door = among.start + matches.trailing_zeros() as usize;
        require(door < among.end)?;
        Ok(door)
    }
}

#[inline(always)]
fn after(door: usize, among: &Range<usize>) -> u32 {
    std::hint::select_unpredictable(door + 1 < among.end, door + 1, among.start) as u32
}
