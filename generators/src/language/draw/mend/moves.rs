//! The ways to change one column of a block.

use super::breach::Breach;
use crate::language::schema::{Schema, VarId};
use crate::random::Random;
use rand::seq::SliceRandom;

/// A column tries at most so many of the values that a rule names.
const MOST_NAMED: usize = 3;
/// A column may copy one of so many others.
const MOST_COPIED: usize = 3;

/// A column holds every value of one variable in a block.
pub struct TapeColumn {
    var: VarId,
    pub cells: Vec<TapeValue>,
    /// The column is made of these, if it has characters or the words of a set.
    pub letters: Vec<i128>,
    /// A column that must be sorted has a direction.
    pub descends: Option<bool>,
    pub is_distinct: bool,
}

#[derive(Clone, Copy)]
pub struct TapeValue {
    /// The value stands at this place on the tape.
    pub place: usize,
    pub low: i128,
    pub high: i128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

#[derive(Clone, Copy)]
pub enum Move {
    /// One cell after another goes to an end of its range, in random order.
    Push(End),
    /// The cells go to that end from the last one back, which leaves the rules on prefixes alone for longest.
    PushLast(End),
    /// One cell after another takes a value: any cell, or only those that have the value `from`.
    Replace {
        from: Option<i128>,
        to: i128,
    },
    /// Each value of the range goes somewhere, as far as there are cells.
    Cover,
    /// All values of the range occur equally often.
    Even,
    /// The cells take the values of the column at this place among the columns, in random order.
    Copy(usize),
    Sort {
        descends: bool,
    },
    Shuffle,
    /// Each cell points at another, and all make one cycle.
    Cycle,
}

impl Move {
    /// Says whether part of the move is worth making.
    pub fn is_gradual(self) -> bool {
        matches!(self, Move::Push(_) | Move::PushLast(_) | Move::Replace { .. })
    }
}

/// Lists the moves to try, each with its column. Lone numbers come last, since a large K often makes a test hard.
pub fn all(
    schema: &Schema,
    columns: &[TapeColumn],
    breach: &Breach,
    is_gentle: bool,
    random: &mut Random,
) -> Vec<(usize, Move)> {
    let mut gradual = Vec::new();
    let mut whole = Vec::new();
    let mut last = Vec::new();
    let is_seen = |column: &TapeColumn| breach.variables.as_ref().is_none_or(|seen| seen.contains(&column.var));
    for (place, column) in columns.iter().enumerate().filter(|(_, column)| is_seen(column)) {
        let of_it = |change: Move| (place, change);
        let pushes = [End::Low, End::High].map(Move::Push).map(of_it);
        if column.cells.len() == 1 {
            last.extend(pushes);
            continue;
        }
        gradual.extend(column.replacements(&breach.named).into_iter().map(of_it));
        if column.letters.is_empty() {
            gradual.extend(pushes);
        }
        let is_alike = |&other: &usize| {
            let scale = |column: &TapeColumn| schema.variables[column.var].scale;
            let source = &columns[other];
            other != place
                && source.cells.len() > 1
                && source.letters == column.letters
                && scale(source) == scale(column)
        };
        whole.extend((0..columns.len()).filter(is_alike).take(MOST_COPIED).map(Move::Copy).map(of_it));
        let orders = [Move::Shuffle, Move::Sort { descends: false }, Move::Sort { descends: true }];
        whole.extend([Move::Cover, Move::Even, Move::Cycle].into_iter().chain(orders).map(of_it));
        last.splice(0..0, [End::Low, End::High].map(Move::PushLast).map(of_it));
    }
    gradual.shuffle(random);
    if is_gentle { [gradual, whole, last] } else { [whole, gradual, last] }.concat()
}

impl TapeColumn {
    pub fn new(var: VarId) -> TapeColumn {
        TapeColumn { var, cells: Vec::new(), letters: Vec::new(), descends: None, is_distinct: false }
    }

    /// Lists the replacements among the values that a rule names and one letter that it does not.
    fn replacements(&self, named: &[i128]) -> Vec<Move> {
        if self.is_distinct {
            return Vec::new();
        }
        let TapeValue { low, high, .. } = self.cells[0];
        let fits = |value: &i128| {
            if self.letters.is_empty() { (low..=high).contains(value) } else { self.letters.contains(value) }
        };
        let mut values: Vec<i128> = named.iter().copied().filter(fits).take(MOST_NAMED).collect();
        values.extend(self.letters.iter().rfind(|letter| !named.contains(letter)));
        let sources = |to: i128| values.iter().copied().filter(move |&from| from != to).map(Some).chain([None]);
        values.iter().flat_map(|&to| sources(to).map(move |from| Move::Replace { from, to })).collect()
    }

    /// Gives the value that is so many from an end, going round the range.
    fn nth(&self, cell: TapeValue, end: End, nth: usize) -> i128 {
        let nth = nth as u128 % self.choices(cell);
        match (&self.letters[..], end) {
            ([], End::Low) => cell.low + nth as i128,
            ([], End::High) => cell.high - nth as i128,
            (letters, End::Low) => letters[nth as usize],
            (letters, End::High) => letters[letters.len() - 1 - nth as usize],
        }
    }

    fn choices(&self, cell: TapeValue) -> u128 {
        if self.letters.is_empty() {
            cell.high.abs_diff(cell.low).saturating_add(1)
        } else {
            self.letters.len() as u128
        }
    }
}

/// A path is a move spelled out cell by cell, so that any part of it can be made.
pub struct Path<'t> {
    tape: &'t [i128],
    column: &'t TapeColumn,
    /// Each step is a place on the tape, with its new value.
    steps: Vec<(usize, i128)>,
    /// If set, a cell passes through the values on its way. Otherwise each step has length 1.
    glides: bool,
    pub length: i128,
}

impl<'t> Path<'t> {
    pub fn new(
        tape: &'t [i128],
        columns: &[TapeColumn],
        column: &'t TapeColumn,
        change: Move,
        random: &mut Random,
    ) -> Self {
        let values_of =
            |column: &TapeColumn| -> Vec<i128> { column.cells.iter().map(|cell| tape[cell.place]).collect() };
        let mut cells = column.cells.clone();
        match change {
            // Distinct values queue up at the end, the nearest first, so that none meets another on its way.
            Move::Push(end) | Move::PushLast(end) if column.is_distinct => {
                crate::sort::by_key(
                    &mut cells,
                    |cell| if end == End::Low { tape[cell.place] } else { !tape[cell.place] },
                );
            }
            Move::PushLast(_) => cells.reverse(),
            Move::Sort { .. } => {}
            _ => cells.shuffle(random),
        }
        let ranked = cells.iter().copied().enumerate();
        let targets: Vec<i128> = match change {
            Move::Push(end) | Move::PushLast(end) => {
                ranked.map(|(rank, cell)| column.nth(cell, end, if column.is_distinct { rank } else { 0 })).collect()
            }
            Move::Replace { from, to } => {
                let replaced = |old: i128| if from.is_none_or(|from| from == old) { to } else { old };
                cells.iter().map(|cell| replaced(tape[cell.place])).collect()
            }
            Move::Cover | Move::Even => ranked
                .take_while(|&(rank, cell)| matches!(change, Move::Even) || (rank as u128) < column.choices(cell))
                .map(|(rank, cell)| column.nth(cell, End::Low, rank))
                .collect(),
            Move::Copy(other) => values_of(&columns[other]),
            Move::Sort { descends } => sorted(values_of(column), descends),
            Move::Shuffle => values_of(column),
            Move::Cycle => {
                let row_of = |cell: &TapeValue| column.cells.partition_point(|earlier| earlier.place < cell.place);
                let pairs = cells.iter().zip(cells.iter().cycle().skip(1));
                pairs.map(|(&cell, next)| column.nth(cell, End::Low, row_of(next))).collect()
            }
        };
        let steps =
            cells.iter().map(|cell| cell.place).zip(targets).filter(|&(place, new)| tape[place] != new).collect();
        let glides = matches!(change, Move::Push(_) | Move::PushLast(_)) && column.letters.is_empty();
        let mut path = Path { tape, column, steps, glides, length: 0 };
        path.length = path.steps.iter().map(|&step| path.length_of(step)).fold(0, i128::saturating_add);
        path
    }

    fn length_of(&self, (place, new): (usize, i128)) -> i128 {
        if self.glides { new.saturating_sub(self.tape[place]).saturating_abs() } else { 1 }
    }

    pub fn tape_at(&self, mut distance: i128) -> Vec<i128> {
        let mut tape = self.tape.to_vec();
        for &(place, new) in &self.steps {
            let length = self.length_of((place, new));
            if distance < length {
                tape[place] += if new > tape[place] { distance } else { -distance };
                break;
            }
            (tape[place], distance) = (new, distance - length);
        }
        if let Some(descends) = self.column.descends {
            let places = self.column.cells.iter().map(|cell| cell.place);
            let values = sorted(places.clone().map(|place| tape[place]).collect(), descends);
            places.zip(values).for_each(|(place, value)| tape[place] = value);
        }
        tape
    }
}

fn sorted(mut values: Vec<i128>, descends: bool) -> Vec<i128> {
    values.sort_unstable();
    if descends {
        values.reverse();
    }
    values
}
