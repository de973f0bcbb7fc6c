//! Moves a random case to a cell of the grid that the brute affords. While the brute keeps up, none is moved.

use super::account::Totals;
use super::grid::{Choice, Grid};
use crate::exec::{Cell, Cost, CostModel, InputKind};

/// This part of the probes is at the planned cell itself. The others are one step past the edge.
const FAR_PROBES: f64 = 0.3;
/// This part of the cases that are planned past the edge runs there on the solution alone, for crashes.
const ALONE_SHARE: f64 = 0.25;
/// With nowhere else to go, the brute is still asked until it has run out this often, and this many times more often
/// than not.
const HOPELESS_AFTER: u32 = 6;
const HOPELESS_RATIO: u32 = 4;

pub struct Placement<'a> {
    pub grid: &'a Grid,
    pub costs: &'a CostModel,
    /// With no clock, nothing depends on time until the brute runs out, so that the run repeats.
    pub is_by_the_clock: bool,
}

impl Placement<'_> {
    /// Gives the planned cell if the brute is quick there, and else one below it.
    pub fn quick_cell(&self, planned: Cell, number: u64) -> Cell {
        if self.costs.cost(planned) == Cost::Quick || !self.is_by_the_clock && !self.costs.is_naive() {
            return planned;
        }
        let edge = self.edge(planned, Cost::Quick, number);
        edge.map_or(Cell { row: 0, column: 0 }, |edge| at_or_below(edge, planned, Choice::Retreat.of(number)))
    }

    /// Gives the cell at which the brute is asked. With `None`, the solution runs alone at the planned one.
    pub fn place(&self, planned: Cell, number: u64, spent: &Totals) -> Option<Cell> {
        let has_time_for_slow = !self.is_by_the_clock || spent.has_time_for_slow_answers();
        let affordable = if has_time_for_slow { Cost::Slow } else { Cost::Quick };
        let cost = self.costs.cost(planned);
        if cost <= affordable {
            return Some(planned);
        }
        let Some(edge) = self.edge(planned, affordable, number) else {
            return (cost == Cost::Slow || !self.is_hopeless(planned)).then_some(planned);
        };
        let within_reach = at_or_below(edge, planned, Choice::Retreat.of(number));
        if cost == Cost::Slow {
            Some(within_reach)
        } else if has_time_for_slow && spent.has_time_to_probe() {
            Some(probe(edge, planned, Choice::Probe.of(number)))
        } else {
            (Choice::Alone.of(number) >= ALONE_SHARE).then_some(within_reach)
        }
    }

    /// Picks one of the affordable cells below the planned one that no other such cell is above.
    fn edge(&self, planned: Cell, affordable: Cost, number: u64) -> Option<Cell> {
        let mut corners: Vec<Cell> = Vec::new();
        for row in (0..=planned.row).rev() {
            let further = corners.last().map_or(0, |corner| corner.column + 1)..=planned.column;
            let mut cells = further.rev().map(|column| Cell { row, column });
            corners.extend(cells.find(|&cell| self.costs.cost(cell) <= affordable && self.grid.may_move_to(cell)));
        }
        corners.get(Choice::Corner.among(corners.len(), number)).copied()
    }

    fn is_hopeless(&self, cell: Cell) -> bool {
        let record = self.costs.record(InputKind::At(cell), 0);
        record.ran_out >= HOPELESS_AFTER && record.ran_out > HOPELESS_RATIO * record.finished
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
