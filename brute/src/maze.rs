//! Through Another Maze Darkly: turn the laser and walk, until the largest K or until the whole state repeats.

const MAX_STEPS: usize = 5_000_000;
/// On a larger tree a repeat within `MAX_STEPS` is unlikely, and each step waits for memory.
const MAX_ROOMS_TO_SEEK_CYCLE: u64 = 50_000;

/// Gives the room reached after each query's K steps.
///
/// Gives up after 5 000 000 steps without reaching the largest K or seeing a state twice, and does not start if there
/// are over 50 000 rooms and some K is out of reach. So it affords any tree if every K is at most 5 000 000, and any K
/// on a tree of at most 2 000 rooms.
pub fn solve(input: &str) -> Option<String> {
    let mut next = crate::reader(input);
    let (room_count, query_count) = (next(), next());
    let corridors: Vec<Vec<usize>> =
        (0..room_count).map(|_| (0..next()).map(|_| next() as usize - 1).collect()).collect();
    let queries: Vec<u64> = (0..query_count).map(|_| next()).collect();

    let steps_wanted = *queries.iter().max()?;
    if steps_wanted > MAX_STEPS as u64 && room_count > MAX_ROOMS_TO_SEEK_CYCLE {
        return None;
    }
    let walk = Walk::take(&corridors, steps_wanted)?;
    Some(crate::join(queries.iter().map(|&steps| walk.room_after(steps) + 1), '\n'))
}

struct Walk {
    /// The walk is in these rooms after 0, 1, 2, … steps.
    rooms: Vec<u32>,
    /// If the walk stopped early, the state after this earlier step was the same as after the last.
    cycle_start: usize,
}

impl Walk {
    /// Compares each state with one saved state, which is renewed after 1, 2, 4, … steps (Brent's cycle search).
    fn take(corridors: &[Vec<usize>], steps_wanted: u64) -> Option<Walk> {
        let (mut room, mut lasers) = (0, vec![0; corridors.len()]);
        let (mut saved_step, mut saved_room, mut saved_lasers) = (0, room, lasers.clone());
        let mut lasers_unlike_saved = 0;
        let mut rooms = Vec::with_capacity(256);
        rooms.push(0);

        for step in 1..=MAX_STEPS {
            lasers_unlike_saved -= usize::from(lasers[room] != saved_lasers[room]);
            lasers[room] = if lasers[room] + 1 < corridors[room].len() { lasers[room] + 1 } else { 0 };
            lasers_unlike_saved += usize::from(lasers[room] != saved_lasers[room]);
            room = corridors[room][lasers[room]];
            rooms.push(room as u32);

            let state_repeats = room == saved_room && lasers_unlike_saved == 0;
            if state_repeats || step as u64 == steps_wanted {
                return Some(Walk { rooms, cycle_start: saved_step });
            }
            if step.is_power_of_two() {
                (saved_step, saved_room, lasers_unlike_saved) = (step, room, 0);
                saved_lasers.copy_from_slice(&lasers);
            }
        }
        None
    }

    fn room_after(&self, steps: u64) -> u32 {
        let (start, end) = (self.cycle_start as u64, self.rooms.len() as u64 - 1);
        let same_state = if steps <= end { steps } else { start + (steps - start) % (end - start) };
        self.rooms[same_state as usize]
    }
}
