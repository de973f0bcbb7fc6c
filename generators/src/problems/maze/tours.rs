//! Where the walk's tours end, so that K can be aimed at them. A uniform K nearly always lands after the last.

use crate::shapes::Adjacency;

pub struct Tours {
    /// The tours return to room 1 on these steps. From the last on, every tour covers the whole tree.
    pub ends: Vec<u64>,
    pub period: u64,
}

impl Tours {
    pub fn of(doors: &Adjacency) -> Tours {
        let mut joining: Vec<u64> = vec![0];
        let mut stack = vec![(0, u32::MAX, 0)];
        while let Some((room, parent, mut tour)) = stack.pop() {
            let clockwise = doors.of(room);
            // The laser turns before each step, and a child that comes after the way out waits one tour.
            for &next in clockwise[1..].iter().chain(&clockwise[..1]) {
                if next == parent {
                    tour += 1;
                    continue;
                }
                joining.resize(joining.len().max(tour + 1), 0);
                joining[tour] += 1;
                stack.push((next, room, tour));
            }
        }
        let (mut period, mut end) = (0, 0);
        for rooms in &mut joining {
            period += 2 * *rooms;
            end += period;
            *rooms = end;
        }
        Tours { ends: joining, period }
    }

    /// Gives the step from which the walk only repeats.
    pub fn last_end(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }

    /// Gives the first step of the periodic part that ends in the same room, or `k` itself before that.
    pub fn earliest_like(&self, k: u64) -> u64 {
        if k <= self.last_end() { k } else { self.last_end() + 1 + (k - self.last_end() - 1) % self.period }
    }
}
