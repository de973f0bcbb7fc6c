//! Finds the tour in which each step of the Euler tour first appears.
//!
//! In a room, the doors after the one to its parent wait one tour longer than the room itself. The Euler tour takes
//! exactly those between entering the room and using its first door. So a step's first tour is the number of rooms
//! entered, less the number of first doors used.

use super::rooms::Door;

pub struct Tours {
    /// The door of each step of the Euler tour.
    euler: Vec<u32>,
    /// The steps, in order of their first tour. Tour t consists of the first `lengths[t]`.
    pub steps_by_tour: Vec<u32>,
    pub lengths: Vec<u32>,
}

impl Tours {
    pub fn new(euler: Vec<u32>) -> Tours {
        let room_count = euler.len() / 2 + 1;
        let mut lengths = vec![0u32; room_count];
        let mut tour_count = 0;
        for_each_first_tour(&euler, |_, tour| {
            lengths[tour] += 1;
            tour_count = tour_count.max(tour + 1);
        });
        lengths.truncate(tour_count);

        let mut earlier = 0;
        for length in &mut lengths {
            earlier += std::mem::replace(length, earlier);
        }
        let mut steps_by_tour = vec![0; euler.len()];
        for_each_first_tour(&euler, |step, tour| {
            steps_by_tour[lengths[tour] as usize] = step as u32;
            lengths[tour] += 1;
        });
        Tours { euler, steps_by_tour, lengths }
    }

    pub fn room_after(&self, step: usize) -> u32 {
        Door(self.euler[step]).leads_to() as u32
    }
}

#[inline(always)]
fn for_each_first_tour(euler: &[u32], mut visit: impl FnMut(usize, usize)) {
    let mut entered = vec![false; euler.len() / 2 + 1];
    entered[0] = true;
    let mut tour = 1;
    for (step, &door) in euler.iter().enumerate() {
        tour -= usize::from(Door(door).is_first());
        visit(step, tour);
        tour += usize::from(!std::mem::replace(&mut entered[Door(door).leads_to()], true));
    }
}
