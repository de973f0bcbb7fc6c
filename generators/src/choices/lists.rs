//! Finds the lists among the choices. A count is lowered by one, and the places that then draw less are its rows.

use super::session::Session;
use super::{Beyond, Choice, Printed, first_difference, with_value};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// One set of choices gets at most so many probes. Outer counts are drawn first, and once they have fallen there are fewer inner ones.
const MOST_PROBES: usize = 32;
/// A place that has counted nothing so often is left alone.
const PROBES_OF_A_PLACE: u8 = 2;
/// Nothing is renumbered; or what points at the rows; or, for a list of parents, what points one further.
const RENUMBERINGS: [Option<usize>; 3] = [None, Some(0), Some(1)];

/// A count governs these loops.
pub struct CountedLoops {
    count_at: usize,
    /// The scope runs up to the next draw of the same count.
    scope: Range<usize>,
    loops: Vec<Loop>,
}

struct Loop {
    /// The rounds start at these positions, and the last one ends at the final position.
    bounds: Vec<usize>,
    shape: Shape,
}

/// A shape says how the rounds of a loop follow the count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Line,
    /// Each unit takes so many rounds: the count is that of a grid's rows, or of its columns.
    Grid(usize),
    Square,
}

/// `choices` give `text`.
pub fn find(session: &Session, choices: &[Choice], text: &[u8]) -> Vec<CountedLoops> {
    let mut lists = Vec::new();
    let mut probes = 0;
    for (at, choice) in choices.iter().enumerate().filter(|(_, choice)| choice.value > 0) {
        let mut habit = session.habits.borrow().get(&choice.place).copied().unwrap_or_default();
        if !habit.is_count && habit.probes >= PROBES_OF_A_PLACE {
            continue;
        }
        if let Some(lowered) = session.print(&with_value(choices, at, choice.value - 1), Beyond::Small) {
            if let Some([now, then]) = first_difference(text, &lowered.text)
                && now.checked_sub(then) == Some(1)
            {
                habit.offset = now.saturating_sub(choice.value.into()).min(0);
            }
            let counted = CountedLoops::new(choices, at, &lowered);
            habit.is_count |= counted.len() > 1;
            lists.extend((counted.len() > 1).then_some(counted));
        }
        habit.probes = habit.probes.saturating_add(1);
        session.habits.borrow_mut().insert(choice.place, habit);
        probes += 1;
        if probes == MOST_PROBES {
            break;
        }
    }
    lists
}

impl CountedLoops {
    fn new(choices: &[Choice], count_at: usize, lowered: &Printed) -> CountedLoops {
        let mut lost: HashMap<u64, isize> = HashMap::new();
        choices.iter().for_each(|choice| *lost.entry(choice.place).or_default() += 1);
        lowered.choices.iter().for_each(|choice| *lost.entry(choice.place).or_default() -= 1);
        let is_the_count = |at: &usize| choices[*at].place == choices[count_at].place;
        let scope = count_at + 1..(count_at + 1..choices.len()).find(is_the_count).unwrap_or(choices.len());
        let mut loops = Vec::new();
        let mut from = scope.start;
        while let Some(start) = (from..scope.end).find(|&at| lost[&choices[at].place] > 0) {
            let found = Loop::new(choices, start..scope.end, lost[&choices[start].place].unsigned_abs());
            from = found.bounds[found.rounds()];
            loops.push(found);
        }
        CountedLoops { count_at, scope, loops }
    }

    pub fn len(&self) -> usize {
        self.loops.iter().map(Loop::units).max().unwrap_or(0)
    }

    pub fn least(&self, choices: &[Choice]) -> usize {
        self.len().saturating_sub(usize::try_from(choices[self.count_at].value).unwrap_or(usize::MAX))
    }

    pub fn ways(&self) -> usize {
        let has_a_grid = self.loops.iter().any(|each| matches!(each.shape, Shape::Grid(_)));
        RENUMBERINGS.len() * (1 + usize::from(has_a_grid))
    }

    pub fn without(&self, choices: &[Choice], gone: Range<usize>, way: usize) -> Vec<Choice> {
        let renumbering = RENUMBERINGS[way % RENUMBERINGS.len()];
        let is_of_columns = way >= RENUMBERINGS.len();
        let count = choices[self.count_at].value.saturating_sub(gone.len() as u64);
        let mut changed = with_value(choices, self.count_at, count);
        if let Some(shift) = renumbering {
            self.renumber(&mut changed[self.scope.clone()], (gone.start + shift) as u64..(gone.end + shift) as u64);
        }
        let mut is_gone = vec![false; choices.len()];
        for each in &self.loops {
            // With N - 1 parents beside N values, the first value has no parent.
            let start = gone.start.saturating_sub(self.len() - each.units());
            let units = start..start + gone.len();
            for round in (0..each.rounds()).filter(|&round| each.is_among(round, &units, is_of_columns)) {
                is_gone[each.bounds[round]..each.bounds[round + 1]].fill(true);
            }
        }
        changed.into_iter().zip(is_gone).filter(|(_, is_gone)| !is_gone).map(|(choice, _)| choice).collect()
    }

    /// Values that may be indexes follow their targets. One whose target is gone lands just before the gap.
    fn renumber(&self, scope: &mut [Choice], gone: Range<u64>) {
        let past_the_end = scope.iter().filter(|choice| choice.value > self.len() as u64);
        let no_indexes: HashSet<u64> = past_the_end.map(|choice| choice.place).collect();
        for choice in scope.iter_mut().filter(|choice| !no_indexes.contains(&choice.place)) {
            if choice.value >= gone.end {
                choice.value -= gone.end - gone.start;
            } else if choice.value >= gone.start {
                choice.value = gone.start.saturating_sub(1);
            }
        }
    }
}

impl Loop {
    /// Each round begins with the place that `within` begins with, which drew `lost` times less in the probe.
    fn new(choices: &[Choice], within: Range<usize>, lost: usize) -> Loop {
        let opening = choices[within.start].place;
        let mut bounds: Vec<usize> = within.clone().filter(|&at| choices[at].place == opening).collect();
        let rounds = bounds.len();
        let last = bounds[bounds.len() - 1];
        let inside: HashSet<u64> = choices[within.start..last].iter().map(|choice| choice.place).collect();
        bounds.push((last + 1..within.end).find(|&at| !inside.contains(&choices[at].place)).unwrap_or(within.end));
        let side = rounds.isqrt();
        let shape = if lost > 1 && side * side == rounds && lost == 2 * side - 1 {
            Shape::Square
        } else if lost > 1 && rounds.is_multiple_of(lost) {
            Shape::Grid(lost)
        } else {
            Shape::Line
        };
        Loop { bounds, shape }
    }

    fn rounds(&self) -> usize {
        self.bounds.len() - 1
    }

    fn units(&self) -> usize {
        match self.shape {
            Shape::Line => self.rounds(),
            Shape::Grid(each) => self.rounds() / each,
            Shape::Square => self.rounds().isqrt(),
        }
    }

    fn is_among(&self, round: usize, units: &Range<usize>, is_of_columns: bool) -> bool {
        match self.shape {
            Shape::Line => units.contains(&round),
            Shape::Grid(_) if is_of_columns => units.contains(&(round % self.units())),
            Shape::Grid(each) => units.contains(&(round / each)),
            Shape::Square => units.contains(&(round / self.units())) || units.contains(&(round % self.units())),
        }
    }
}
