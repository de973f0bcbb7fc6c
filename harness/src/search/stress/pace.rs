//! Learns which cells of the grid the brute affords, and rations the time that it spends on the others.
//!
//! While the brute keeps up, every case is drawn as planned. A cell that it cannot afford stands for all those with
//! larger counts and values, until one of them shows otherwise.

use super::grid::{Cell, Choice, Grid};
use super::plan::Plan;
use crate::task::Problem;
use generators::Size;
use std::time::Duration;

/// At most these parts of the workers' time go to runs which the brute does not finish, and to slow ones that it does.
const WASTE_SHARE: f64 = 0.2;
const SLOW_SHARE: f64 = 0.4;
/// This comes on top of the slow share, so that the first slow run does not end all others.
const SLOW_GRACE: Duration = Duration::from_millis(100);
/// A run is slow above this, and above so many times the quickest, which is the cost of starting at all.
const QUICK: Duration = Duration::from_millis(10);
const SLOW_FACTOR: u32 = 3;
/// Some families are easy at any scale, so one finished run does not clear a cell that lies above a costly one.
const RUNS_TO_PROVE: u32 = 4;
/// The brute gets at least so many times its quickest run.
const PATIENCE_FACTOR: u32 = 10;
/// This part of the probes is at the planned cell itself. The others are one step past the edge.
const FAR_PROBES: f64 = 0.3;
/// This part of the cases that are planned past the edge runs there on the solution alone, for crashes.
const ALONE_SHARE: f64 = 0.25;
/// With nowhere else to go, the brute is still asked until it has run out this often, and this many times more often
/// than not.
const HOPELESS_AFTER: u32 = 6;
const HOPELESS_RATIO: u32 = 4;
/// A brute that gave out on small inputs may take a quicker way on large ones. It gets so many short tries at them.
const LONG_SHOTS: u32 = 2;
const LONG_SHOT_TIME: Duration = Duration::from_millis(400);

/// This says where a case is drawn, and how long the brute gets on it, if it is asked.
pub struct Placing {
    pub cell: Cell,
    pub brute_time: Option<Duration>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    #[default]
    Quick,
    Slow,
    Beyond,
}

#[derive(Clone, Copy, Default)]
struct Record {
    finished: u32,
    ran_out: u32,
    /// The finished runs took this long.
    time: Duration,
    wasted: Duration,
    slowest: Duration,
    cost: Cost,
}

pub struct Pace {
    records: Vec<Vec<Record>>,
    full_time: Duration,
    /// This says whether the user chose that time.
    is_fixed: bool,
    /// With no clock, nothing depends on time until the brute runs out, so that the run repeats.
    is_by_the_clock: bool,
    quickest: Option<Duration>,
    wasted: Duration,
    spent_on_slow: Duration,
    /// This says whether the brute may silently leave out a part of a long input.
    may_overflow: bool,
    /// These lengths are in bytes.
    longest_answered: usize,
    longest_lost: usize,
}

impl Pace {
    pub fn new(problem: &Problem, plan: &Plan, grid: &Grid, may_overflow: bool) -> Pace {
        Pace {
            records: vec![vec![Record::default(); grid.columns]; Grid::ROWS],
            full_time: problem.brute_time(),
            is_fixed: problem.fixed_brute_time.is_some(),
            is_by_the_clock: plan.duration.is_some(),
            quickest: None,
            wasted: Duration::ZERO,
            spent_on_slow: Duration::ZERO,
            may_overflow,
            longest_answered: 0,
            longest_lost: 0,
        }
    }

    pub fn has_run_out(&self) -> bool {
        !self.wasted.is_zero()
    }

    /// A brute that is slow on random inputs may be quick on an orderly one, but not if it gave out on small ones.
    pub fn spares_the_bounds(&self, is_optional: bool) -> bool {
        let is_at_home_there = self.records[Grid::ROWS - 1].iter().any(|record| record.finished > record.ran_out);
        let size = if is_optional || self.may_overflow { Size::Max } else { Size::Small };
        self.has_run_out_up_to(size) && !(is_at_home_there && self.may_try_long_inputs())
    }

    /// One that has answered a longer input than any that it ran out on was written for long ones too.
    fn may_try_long_inputs(&self) -> bool {
        !self.may_overflow || self.longest_answered > self.longest_lost
    }

    pub fn note_length(&mut self, bytes: usize, has_finished: bool) {
        let longest = if has_finished { &mut self.longest_answered } else { &mut self.longest_lost };
        *longest = bytes.max(*longest);
    }

    fn has_run_out_up_to(&self, size: Size) -> bool {
        let rows = self.records.iter().enumerate().filter(|&(row, _)| Cell { row, column: 0 }.size() <= size);
        rows.flat_map(|(_, records)| records).any(|record| record.is_beyond())
    }

    /// Gives the planned cell if the brute is quick there, and else one below it.
    pub fn affordable(&self, grid: &Grid, planned: Cell, number: u64) -> Cell {
        if self.record(planned).cost == Cost::Quick || !self.is_by_the_clock && !self.has_run_out() {
            return planned;
        }
        let corners = self.corners(grid, planned, Cost::Quick);
        let edge = corners.get(Choice::Corner.among(corners.len(), number));
        edge.map_or(Cell { row: 0, column: 0 }, |&edge| at_or_below(edge, planned, Choice::Retreat.of(number)))
    }

    fn record(&self, cell: Cell) -> &Record {
        &self.records[cell.row][cell.column]
    }

    /// `worked` is the time that all workers together have had so far.
    pub fn place(&self, grid: &Grid, planned: Cell, number: u64, worked: Duration) -> Placing {
        let asking = |cell, has_choice| Placing { cell, brute_time: Some(self.allowance(cell, has_choice)) };
        let has_time_for_slow = !self.is_by_the_clock || self.spent_on_slow <= worked.mul_f64(SLOW_SHARE) + SLOW_GRACE;
        let affordable = if has_time_for_slow { Cost::Slow } else { Cost::Quick };
        let cost = self.record(planned).cost;
        if cost <= affordable {
            return asking(planned, grid.may_lower(planned, planned));
        }
        let corners = self.corners(grid, planned, affordable);
        let alone = Placing { cell: planned, brute_time: None };
        let Some(&edge) = corners.get(Choice::Corner.among(corners.len(), number)) else {
            return if cost == Cost::Beyond && self.is_hopeless(planned) { alone } else { asking(planned, false) };
        };
        let within_reach = at_or_below(edge, planned, Choice::Retreat.of(number));
        if cost == Cost::Slow {
            asking(within_reach, true)
        } else if has_time_for_slow && self.wasted <= worked.mul_f64(WASTE_SHARE) {
            asking(probe(edge, planned, Choice::Probe.of(number)), true)
        } else if Choice::Alone.of(number) < ALONE_SHARE {
            alone
        } else {
            asking(within_reach, true)
        }
    }

    /// Gives the affordable cells below the planned one that no other such cell is above.
    fn corners(&self, grid: &Grid, planned: Cell, affordable: Cost) -> Vec<Cell> {
        let mut corners: Vec<Cell> = Vec::new();
        for row in (0..=planned.row).rev() {
            let further = corners.last().map_or(0, |corner| corner.column + 1)..=planned.column;
            let mut cells = further.rev().map(|column| Cell { row, column });
            corners.extend(cells.find(|&cell| self.record(cell).cost <= affordable && grid.may_lower(planned, cell)));
        }
        corners
    }

    fn is_hopeless(&self, cell: Cell) -> bool {
        let Record { finished, ran_out, .. } = *self.record(cell);
        self.is_a_long_shot(cell) && (ran_out >= LONG_SHOTS || !self.may_try_long_inputs())
            || ran_out >= HOPELESS_AFTER && ran_out > HOPELESS_RATIO * finished
    }

    /// Says whether the cell is a large one, where the brute has yet to finish, above one that it cannot afford.
    fn is_a_long_shot(&self, cell: Cell) -> bool {
        let has_lost_below = || self.records[..cell.row].iter().flatten().any(|below| below.cost == Cost::Beyond);
        cell.size() >= Size::Large && self.record(cell).finished == 0 && has_lost_below()
    }

    /// Little more than it has needed here, and twice as much each time that it runs out with hardly a success.
    fn allowance(&self, cell: Cell, has_choice: bool) -> Duration {
        if self.is_a_long_shot(cell) && !self.is_fixed {
            return LONG_SHOT_TIME;
        }
        let may_cut_short = self.has_run_out() || self.is_by_the_clock && has_choice;
        let Some(quickest) = self.quickest.filter(|_| may_cut_short && !self.is_fixed) else { return self.full_time };
        let record = self.record(cell);
        let usual = least_allowance(cell.size()).max(quickest * PATIENCE_FACTOR).max(record.slowest * 2);
        let doublings = if record.finished == 0 { record.ran_out } else { 0 };
        usual.saturating_mul(2_u32.saturating_pow(doublings)).min(self.full_time)
    }

    pub fn note(&mut self, cell: Cell, has_finished: bool, took: Duration) {
        if has_finished {
            self.quickest = Some(self.quickest.map_or(took, |quickest| quickest.min(took)));
        }
        let slow = QUICK.max(self.quickest.unwrap_or_default() * SLOW_FACTOR);
        let record = &mut self.records[cell.row][cell.column];
        if has_finished {
            record.time += took;
            record.finished += 1;
            record.slowest = record.slowest.max(took);
        } else {
            record.ran_out += 1;
            record.wasted += took;
            self.wasted += took;
        }
        // A quick cell's odd slow run is not charged, or such cells would use up the time of those that are rationed.
        let is_rationed = match record.cost {
            Cost::Quick => !has_finished,
            Cost::Slow => true,
            Cost::Beyond => has_finished,
        };
        if is_rationed {
            self.spent_on_slow += took;
        }
        if took > slow || !has_finished || record.cost != Cost::Quick {
            self.rate_cells(slow);
        }
    }

    /// Takes back a run that finished, but gave no answer after all.
    pub fn take_back(&mut self, cell: Cell) {
        let record = &mut self.records[cell.row][cell.column];
        record.finished = record.finished.saturating_sub(1);
    }

    fn rate_cells(&mut self, slow: Duration) {
        let mut worst_in_column = vec![Cost::Quick; self.records[0].len()];
        for row in &mut self.records {
            let mut worst_below = Cost::Quick;
            for (record, in_column) in row.iter_mut().zip(&mut worst_in_column) {
                worst_below = worst_below.max(*in_column);
                let own = record.own_cost(slow);
                let has_proved_itself = record.finished >= RUNS_TO_PROVE;
                record.cost = if has_proved_itself { own } else { own.max(worst_below) };
                worst_below = worst_below.max(own);
                *in_column = worst_below;
            }
        }
    }
}

impl Record {
    /// This goes by time, not by runs: nine trivial inputs do not pay for a tenth on which the brute runs out.
    fn is_beyond(&self) -> bool {
        self.wasted > self.time
    }

    fn own_cost(&self, slow: Duration) -> Cost {
        if self.is_beyond() {
            Cost::Beyond
        } else if self.time + self.wasted > slow * self.finished {
            Cost::Slow
        } else {
            Cost::Quick
        }
    }
}

/// Where the values had to be lowered, the edge is no likelier to show a bug than any smaller magnitude, and costs the most.
fn at_or_below(edge: Cell, planned: Cell, share: f64) -> Cell {
    if edge.column == planned.column {
        edge
    } else {
        Cell { column: (share.sqrt() * (edge.column + 1) as f64) as usize, ..edge }
    }
}

/// `share` decides, from 0 to 1, between the planned cell and a step from the edge along either axis.
fn probe(edge: Cell, planned: Cell, share: f64) -> Cell {
    let more_counts = Cell { row: (edge.row + 1).min(planned.row), ..edge };
    let larger_values = Cell { column: (edge.column + 1).min(planned.column), ..edge };
    if share < FAR_PROBES {
        planned
    } else if larger_values == edge || more_counts != edge && share < FAR_PROBES.midpoint(1.0) {
        more_counts
    } else {
        larger_values
    }
}

/// A size's cases are worth about this much waiting.
fn least_allowance(size: Size) -> Duration {
    match size {
        Size::Min | Size::Tiny | Size::Small => Duration::from_millis(100),
        Size::Medium => Duration::from_millis(400),
        Size::Large | Size::Max => Duration::MAX,
    }
}
