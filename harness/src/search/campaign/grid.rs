//! The scales at which cases up to the medium size are drawn. Which cell of the grid a case is planned for depends on its
//! number alone.

use super::plan::Plan;
use crate::exec::Cell;
use crate::task::Inputs;
use generators::{Case, Size};

struct Row {
    size: Size,
    /// Without one, the size decides.
    cap: Option<usize>,
    /// It is planned this often, among the scaled cases of the opening strategy.
    weight: u32,
}

const fn row(size: Size, cap: Option<usize>, weight: u32) -> Row {
    Row { size, cap, weight }
}

/// The rows are close together where an exponential brute gives out. The opening strategy samples them all, as a
/// loop with well-chosen bounds would.
const ROWS: [Row; 16] = [
    row(Size::Min, None, 2),
    row(Size::Tiny, Some(1), 2),
    row(Size::Tiny, Some(2), 6),
    row(Size::Tiny, Some(3), 8),
    row(Size::Tiny, Some(4), 8),
    row(Size::Tiny, Some(6), 8),
    row(Size::Tiny, Some(8), 8),
    row(Size::Tiny, None, 6),
    row(Size::Small, Some(12), 8),
    row(Size::Small, Some(16), 6),
    row(Size::Small, Some(20), 4),
    row(Size::Small, Some(30), 4),
    row(Size::Small, None, 2),
    row(Size::Medium, Some(100), 2),
    row(Size::Medium, Some(300), 1),
    row(Size::Medium, None, 0),
];

/// The columns have every order of magnitude, in finer steps where a brute's states run out. The last column has no
/// limit.
const MAGNITUDES: [u128; 19] = [
    1,
    2,
    3,
    5,
    10,
    20,
    50,
    100,
    300,
    1_000,
    10_000,
    100_000,
    1_000_000,
    10_000_000,
    100_000_000,
    10_u128.pow(10),
    10_u128.pow(12),
    10_u128.pow(14),
    10_u128.pow(16),
];

/// A run begins with these rows, as counts near their least are the commonest oversight, and cost nothing.
const OPENING_ROWS: [usize; 4] = [0, 0, 1, 2];
/// The rest of the cases are drawn at their size with the whole ranges, as `harness gen` does.
const SCALED_SHARE: f64 = 0.5;
/// This part of the scaled cases keeps the whole ranges: most brutes are slow in the counts alone.
const WHOLE_RANGE_SHARE: f64 = 0.3;
/// Over so many cases the scales widen from the least to all, so that the brute's edge is met from below.
const WIDENING_CASES: u64 = 48;

pub struct Grid {
    pub columns: usize,
    /// Generators decide their own sizes.
    is_scalable: bool,
    /// The user asked for one size.
    only_size: Option<Size>,
}

/// These choices are made for each case, each by a sequence of its own.
#[derive(Clone, Copy)]
pub enum Choice {
    Scaled,
    Row,
    Column,
    Corner,
    Probe,
    Alone,
    Retreat,
    Bold,
}

impl Choice {
    /// Gives a number from 0 to 1. Multiples of a square root spread evenly, and those of different roots move apart.
    pub fn of(self, number: u64) -> f64 {
        let prime: f64 = match self {
            Choice::Scaled => 2.0,
            Choice::Row => 3.0,
            Choice::Column => 5.0,
            Choice::Corner => 7.0,
            Choice::Probe => 11.0,
            Choice::Alone => 13.0,
            Choice::Retreat => 17.0,
            Choice::Bold => 19.0,
        };
        (f64::from(number as u32) * prime.sqrt()).fract()
    }

    pub fn among(self, count: usize, number: u64) -> usize {
        (self.of(number) * count as f64) as usize
    }
}

impl Grid {
    pub const ROWS: usize = ROWS.len();

    pub fn new(inputs: &Inputs, plan: &Plan) -> Grid {
        let Inputs::Described(model) = inputs else { return Grid { columns: 1, is_scalable: false, only_size: None } };
        let narrower = MAGNITUDES.iter().filter(|&&magnitude| magnitude < model.widest_values()).count();
        Grid { columns: narrower + 1, is_scalable: true, only_size: plan.size }
    }

    pub fn planned(&self, size: Size, number: u64) -> Cell {
        let unscaled = ROWS.iter().rposition(|row| row.size == size).unwrap_or(0);
        let whole = Cell { row: unscaled, column: self.columns - 1 };
        if !self.is_scalable || size == Size::Min {
            return whole;
        }
        let is_opening = size == Size::Tiny && self.only_size.is_none();
        if is_opening && let Some(&row) = OPENING_ROWS.get(number as usize) {
            return Cell { row, column: (number as usize).min(whole.column) };
        }
        if Choice::Scaled.of(number) >= SCALED_SHARE {
            return whole;
        }
        let width = if size == Size::Tiny { (number as f64 / WIDENING_CASES as f64).min(1.0) } else { 1.0 };
        let among_the_narrower = Choice::Column.of(number) * width / (1.0 - WHOLE_RANGE_SHARE);
        let column = ((among_the_narrower * whole.column as f64) as usize).min(whole.column);
        Cell { row: if is_opening { weighted_row(Choice::Row.of(number) * width) } else { unscaled }, column }
    }

    /// Says whether a case may be drawn at this cell, if it was planned for a higher one.
    pub fn may_move_to(&self, cell: Cell) -> bool {
        self.is_scalable && self.only_size.is_none_or(|size| ROWS[cell.row].size == size)
    }

    pub fn case(&self, plan: &Plan, cell: Cell, number: u64) -> Case {
        let magnitude = (cell.column + 1 < self.columns).then(|| MAGNITUDES[cell.column]);
        Case { cap: ROWS[cell.row].cap, magnitude, ..plan.case(ROWS[cell.row].size, number) }
    }

    /// Gives the size under which a case is counted.
    pub fn label(&self, size: Size) -> &'static str {
        match self.only_size {
            _ if !self.is_scalable => "generated",
            Some(size) => size.name(),
            None => size.max(Size::Tiny).name(),
        }
    }
}

fn weighted_row(share: f64) -> usize {
    let mut left = share * f64::from(ROWS.iter().map(|row| row.weight).sum::<u32>());
    let is_reached = |row: &Row| {
        left -= f64::from(row.weight);
        left < 0.0
    };
    ROWS.iter().position(is_reached).unwrap_or(0)
}
