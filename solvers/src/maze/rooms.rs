//! The rooms and their doors, and which door follows which on the Euler tour.

use std::ops::Range;

use crate::machine::{compare, prefetch, with_best_instructions};
use crate::reader::Reader;
use crate::table::Table;
use crate::threads::Threads;
use crate::{Unusable, require};

/// A room with at most this many doors is searched in one go, without branches. Any other is a hub.
const WINDOW: usize = 8;
/// Memory is asked for so many doors ahead.
const LOOKAHEAD: usize = 24;

/// A door is one end of a corridor. It holds the room behind it, and whether its own room's laser turns to it first.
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

/// A link holds a door, and the number of the door that follows the way back in the room behind it.
pub type Link = [u32; 2];

pub struct Rooms {
    /// Room r has the doors from `first_door[r]` up to `first_door[r + 1]`, in turning order.
    first_door: Table<u32>,
    /// The table ends with `WINDOW` spare entries.
    doors: Table<u32>,
}

impl Rooms {
    #[inline(always)]
    pub fn read(reader: &mut Reader, room_count: usize) -> Result<Rooms, Unusable> {
        let door_count = 2 * (room_count - 1);
        let mut rooms = Rooms { first_door: Table::zeroed(room_count + 1), doors: Table::zeroed(door_count + WINDOW) };
        let (first_door, doors) = (&mut *rooms.first_door, &mut *rooms.doors);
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
        Ok(rooms)
    }

    pub fn link(self, threads: Threads) -> Result<Table<Link>, Unusable> {
        let mut links = Table::zeroed(self.doors.len() - WINDOW);
        let plan = Plan { first_door: &self.first_door, doors: &self.doors };
        let middle_room = self.first_door.partition_point(|&door| (door as usize) < links.len() / 2);
        let (low, high) = links.split_at_mut(self.first_door[middle_room] as usize);
        let link_from = |room, links| {
            with_best_instructions(
                #[inline(always)]
                || plan.link_small_rooms(room, links),
            )
        };
        let (low, high) = threads.join(|| link_from(0, low), || link_from(middle_room, high));
        if low? | high? {
            with_best_instructions(
                #[inline(always)]
                || plan.link_hubs(&mut links),
            )?;
        }
        Ok(links)
    }
}

/// A plan is `Rooms` as plain slices, which stay in registers.
#[derive(Clone, Copy)]
struct Plan<'a> {
    first_door: &'a [u32],
    doors: &'a [u32],
}

impl Plan<'_> {
    /// Links the doors, from those of `first_room` on, that lead to a small room. Returns whether any leads to a hub.
    #[inline(always)]
    fn link_small_rooms(self, first_room: usize, links: &mut [Link]) -> Result<bool, Unusable> {
        let mut rooms_begun = first_room;
        let mut met_hub = false;
        for (link, number) in links.iter_mut().zip(self.first_door[first_room] as usize..) {
            self.look_ahead(number);
            let door = Door(self.doors[number]);
            rooms_begun += usize::from(door.is_first());
            let behind = self.doors_of(door.leads_to());
            if behind.len() > WINDOW {
                met_hub = true;
                link[0] = door.0;
            } else {
                *link = [door.0, after(self.door_to(rooms_begun - 1, &behind)?, &behind)];
            }
        }
        Ok(met_hub)
    }

    /// Fetches what later doors will need: first where the room behind starts, then its doors.
    #[inline(always)]
    fn look_ahead(self, door: usize) {
        if let Some(&far) = self.doors.get(door + 2 * LOOKAHEAD) {
            prefetch(self.first_door, Door(far).leads_to());
            let start = self.first_door[Door(self.doors[door + LOOKAHEAD]).leads_to()] as usize;
            prefetch(self.doors, start);
            prefetch(self.doors, start + WINDOW - 1);
        }
    }

    /// Links the doors that lead to a hub, starting from the hub's side so that no hub is ever searched.
    /// A door that its hub does not list keeps successor 0, which ends the tour too soon.
    #[inline(always)]
    fn link_hubs(self, links: &mut [Link]) -> Result<(), Unusable> {
        let mut between_hubs = Vec::new();
        for hub in 0..self.first_door.len() - 1 {
            let own = self.doors_of(hub);
            if own.len() <= WINDOW {
                continue;
            }
            for door in own.clone() {
                self.look_ahead(door);
                let neighbour = Door(self.doors[door]).leads_to();
                let behind = self.doors_of(neighbour);
                if behind.len() <= WINDOW {
                    links[self.door_to(hub, &behind)?][1] = after(door, &own);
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
            (links[one as usize][1], links[other as usize][1]) = (after_other, after_one);
        }
        Ok(())
    }

    #[inline(always)]
    fn doors_of(self, room: usize) -> Range<usize> {
        let bounds = &self.first_door[room..room + 2];
        bounds[0] as usize..bounds[1] as usize
    }

    /// Finds which of a small room's doors leads to `target`.
    #[inline(always)]
    fn door_to(self, target: usize, among: &Range<usize>) -> Result<usize, Unusable> {
        let window = self.doors[among.start..].first_chunk::<WINDOW>().ok_or(Unusable)?;
        let door = among.start + compare::find_half(window, target as u32);
        require(door < among.end)?;
        Ok(door)
    }
}

#[inline(always)]
fn after(door: usize, among: &Range<usize>) -> u32 {
    std::hint::select_unpredictable(door + 1 < among.end, door + 1, among.start) as u32
}
