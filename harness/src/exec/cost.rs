//! What a brute's runs have cost so far, and how long the next is worth waiting for. Searching, shrinking, hardening and
//! the writing of sets all add to the one model that a brute has, and go by it.

use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

/// Inputs are told apart whose lengths differ by this factor.
const LENGTH_FACTOR: usize = 4;
/// A brute that is asked at all gets this long, and so many times its quickest run.
const LEAST_TIME: Duration = Duration::from_millis(100);
const TIMES_THE_QUICKEST: u32 = 10;
/// A script takes about this long to read a byte, and to do a little with it.
const TIME_PER_BYTE: Duration = Duration::from_nanos(150);
/// It gets so many times what its finished runs suggest.
const MARGIN: u32 = 2;
/// A run is slow above this, and above so many times the quickest, which is the cost of starting at all.
const QUICK: Duration = Duration::from_millis(10);
const SLOW_FACTOR: u32 = 3;
/// Some families are easy at any scale, so one finished run does not clear a cell that lies above a costly one.
const RUNS_TO_PROVE: u32 = 4;

/// This says how long a caller will wait for an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// The brute gets the time that the problem gives it.
    Full,
    Exactly(Duration),
    /// It gets this long at first, and half as long with each further input that it runs out on.
    Waning(Duration),
    /// It gets little more than it has needed on inputs of this kind. In a cell where it finishes none, that doubles.
    Short,
}

/// Inputs of one kind cost the brute about the same.
#[derive(Clone, Copy)]
pub enum InputKind {
    /// Only its length is known.
    Any,
    /// A brute that cannot afford a large prime may be quick on a pseudoprime, so each family of each strategy has records
    /// of its own.
    Aimed(Aim),
    At(Cell),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Aim {
    pub strategy: usize,
    pub family: Option<usize>,
}

/// A search draws cases on a grid: a row for how large the counts get, and a column for how large the values do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    #[default]
    Quick,
    Slow,
    Beyond,
}

/// This is how a brute's run went.
#[derive(Clone, Copy)]
pub struct Observation {
    pub kind: InputKind,
    pub bytes: usize,
    pub has_finished: bool,
    pub took: Duration,
}

#[derive(Clone, Copy, Default)]
pub struct CostRecord {
    pub finished: u32,
    pub ran_out: u32,
    /// So many of those had all the time that their caller would give.
    pub strikes: u32,
    /// The finished runs took this long together, and the others that long.
    time: Duration,
    wasted: Duration,
    slowest: Duration,
    /// No finished run took fewer seconds for each byte.
    best_rate: Option<f64>,
    /// A cell is taken to cost as much as any with smaller counts and values, until it shows otherwise.
    cost: Cost,
}

#[derive(Default)]
pub struct CostModel {
    /// Every run is noted here.
    by_length: HashMap<u32, CostRecord>,
    by_aim: HashMap<(Aim, u32), CostRecord>,
    by_cell: Vec<Vec<CostRecord>>,
    quickest: Option<Duration>,
    has_run_out: bool,
    /// These lengths are in bytes.
    longest_answered: usize,
    longest_lost_on_the_grid: Option<usize>,
}

/// All workers share a brute's cost model.
pub type Costs = Arc<Mutex<CostModel>>;

fn length_class(bytes: usize) -> u32 {
    bytes.max(1).ilog(LENGTH_FACTOR)
}

impl CostModel {
    /// Cells and aims mean something else in each search. What is known by length stays.
    pub fn begin_search(&mut self, rows: usize, columns: usize) {
        self.by_cell = vec![vec![CostRecord::default(); columns]; rows];
        self.by_aim.clear();
    }

    pub fn record(&self, kind: InputKind, bytes: usize) -> CostRecord {
        let record = match kind {
            InputKind::Any => self.by_length.get(&length_class(bytes)),
            InputKind::Aimed(aim) => self.by_aim.get(&(aim, length_class(bytes))),
            InputKind::At(cell) => Some(&self.by_cell[cell.row][cell.column]),
        };
        record.copied().unwrap_or_default()
    }

    pub fn cost(&self, cell: Cell) -> Cost {
        self.by_cell[cell.row][cell.column].cost
    }

    pub fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    /// Says whether even some small inputs are past its reach.
    pub fn is_naive(&self) -> bool {
        self.by_cell.iter().flatten().any(|record| record.cost == Cost::Beyond)
    }

    /// A brute that gave out on a small input, and has answered no longer one, may be written for small ones alone.
    pub fn may_be_for_small_inputs(&self) -> bool {
        self.longest_lost_on_the_grid.is_some_and(|lost| lost >= self.longest_answered)
    }

    /// Gives the time for a run on an input. `full` is what the problem gives its brute.
    pub fn allowance(&self, patience: Patience, kind: InputKind, bytes: usize, full: Duration) -> Duration {
        let record = self.record(kind, bytes);
        match patience {
            Patience::Exactly(time) => time,
            Patience::Waning(most) => {
                let no_longer = self.by_length.iter().filter(|&(&class, _)| class <= length_class(bytes) + 1);
                let strikes: u32 = no_longer.map(|(_, record)| record.strikes).sum();
                let waned = most / 2_u32.saturating_pow(strikes.saturating_sub(1));
                // One slow run among thousands says little of the next.
                let usual = record.slowest.min(record.mean_time() * MARGIN);
                waned.max(self.enough_for(usual, bytes, most)).min(most)
            }
            Patience::Short if self.quickest.is_some() => {
                let enough = self.enough_for(record.slowest, bytes, full) + TIME_PER_BYTE.mul_f64(bytes as f64);
                let doublings =
                    if matches!(kind, InputKind::At(_)) && record.finished == 0 { record.ran_out } else { 0 };
                enough.saturating_mul(2_u32.saturating_pow(doublings)).min(full)
            }
            Patience::Short | Patience::Full => full,
        }
    }

    /// Gives the time that should do for an input, where others like it took as long as `usual`.
    fn enough_for(&self, usual: Duration, bytes: usize, most: Duration) -> Duration {
        let least = LEAST_TIME.max(self.quickest.unwrap_or_default() * TIMES_THE_QUICKEST);
        // If even its best rate is too slow, so is it.
        least.max(usual * MARGIN).max(self.estimate(bytes).filter(|&time| time < most).unwrap_or_default())
    }

    /// Gives the time that an input takes at the brute's best rate, with a margin. That rate falls with the length, so
    /// the longest inputs tell most.
    pub fn estimate(&self, bytes: usize) -> Option<Duration> {
        let rate = (0..=length_class(bytes)).rev().find_map(|class| self.by_length.get(&class)?.best_rate)?;
        Some(Duration::from_secs_f64(rate * bytes as f64) * MARGIN)
    }

    pub fn note(&mut self, patience: Patience, run: Observation) {
        let is_a_strike = !run.has_finished && matches!(patience, Patience::Full | Patience::Waning(_));
        self.for_records_of(run, |record| {
            record.note(run);
            record.strikes += u32::from(is_a_strike);
        });
        if run.has_finished {
            self.quickest = Some(self.quickest.map_or(run.took, |quickest| quickest.min(run.took)));
            self.longest_answered = self.longest_answered.max(run.bytes);
        } else {
            self.has_run_out = true;
        }
        if let InputKind::At(cell) = run.kind {
            if !run.has_finished {
                self.longest_lost_on_the_grid = self.longest_lost_on_the_grid.max(Some(run.bytes));
            }
            let slow = QUICK.max(self.quickest.unwrap_or_default() * SLOW_FACTOR);
            if run.took > slow || !run.has_finished || self.cost(cell) != Cost::Quick {
                self.rate_cells(slow);
            }
        }
    }

    /// Takes back a run that finished, but whose answer is of no use after all.
    pub fn take_back(&mut self, run: Observation) {
        self.for_records_of(run, |record| record.finished = record.finished.saturating_sub(1));
    }

    fn for_records_of(&mut self, run: Observation, change: impl Fn(&mut CostRecord)) {
        let class = length_class(run.bytes);
        change(self.by_length.entry(class).or_default());
        match run.kind {
            InputKind::Any => {}
            InputKind::Aimed(aim) => change(self.by_aim.entry((aim, class)).or_default()),
            InputKind::At(cell) => change(&mut self.by_cell[cell.row][cell.column]),
        }
    }

    fn rate_cells(&mut self, slow: Duration) {
        let mut worst_in_column = vec![Cost::Quick; self.by_cell[0].len()];
        for row in &mut self.by_cell {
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

impl CostRecord {
    pub fn mean_time(&self) -> Duration {
        self.time / self.finished.max(1)
    }

    fn note(&mut self, Observation { bytes, has_finished, took, .. }: Observation) {
        if has_finished {
            let rate = took.as_secs_f64() / bytes.max(1) as f64;
            self.best_rate = Some(self.best_rate.map_or(rate, |best| best.min(rate)));
            self.finished += 1;
            self.time += took;
            self.slowest = self.slowest.max(took);
        } else {
            self.ran_out += 1;
            self.wasted += took;
        }
    }

    /// This goes by time, not by runs: nine trivial inputs do not pay for a tenth on which the brute runs out.
    fn own_cost(&self, slow: Duration) -> Cost {
        if self.wasted > self.time {
            Cost::Beyond
        } else if self.time + self.wasted > slow * self.finished {
            Cost::Slow
        } else {
            Cost::Quick
        }
    }
}
