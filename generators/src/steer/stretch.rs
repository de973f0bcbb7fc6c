//! Carries the pattern of a small input over to a large one.

use crate::editable::{Column, ColumnKind, EditableInput};
use crate::size_hints::{Branches, Length, SizeHints};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
pub enum Stretch {
    #[strum(serialize = "repeated")]
    Repeated,
    /// This keeps what matters at the ends, as in `aaa…ab`.
    #[strum(serialize = "with its middle repeated")]
    MiddleRepeated,
    /// Rises and falls get longer, with new values in between.
    #[strum(serialize = "drawn out")]
    DrawnOut,
    /// Each copy's values lie just above those of the copy before, so that none repeats.
    #[strum(serialize = "interleaved")]
    Interleaved,
    /// Each copy lies above all of the copy before.
    #[strum(serialize = "stacked")]
    Stacked,
    /// A list that seldom turns is drawn out, with its steps as they are if those are small; any other is repeated.
    #[strum(serialize = "with its slopes drawn out and the rest repeated")]
    ListByList,
}

/// A list is smooth if it turns at no more than one value in so many.
const SMOOTH_ONE_IN: usize = 5;
/// Steps up to this mean that the values count something, so that they grow with the length.
const COUNTING_STEP: i128 = 2;

fn is_smooth<T: Ord>(list: &[T]) -> bool {
    let mut slopes: Vec<_> = list.windows(2).map(|pair| pair[0].cmp(&pair[1])).collect();
    slopes.dedup();
    slopes.len() * SMOOTH_ONE_IN <= list.len()
}

/// Draws the same line through more points. A step that is not like the one before or after it stays a step.
fn drawn_out(small: &[i128], column: &Column) -> Vec<i128> {
    let (few, many) = (small.len(), column.len());
    let slope = |at: usize| Some(small.get(at + 1)?.saturating_sub(*small.get(at)?));
    let is_gradual = |at: usize| {
        let beside = [at.checked_sub(1), Some(at + 1)].into_iter().flatten().filter_map(slope);
        slope(at).filter(|own| beside.into_iter().any(|other| other.signum() == own.signum()))
    };
    let slopes: Vec<i128> =
        (0..few).map(|at| is_gradual(at).or(is_gradual(at.checked_sub(1).unwrap_or(few))).unwrap_or(0)).collect();
    let (least, most) =
        small.iter().fold((i128::MAX, i128::MIN), |(least, most), &value| (least.min(value), most.max(value)));
    let counts_something = most.saturating_sub(least) <= COUNTING_STEP * few as i128;
    let (few, many) = (few as i128, many as i128);
    let value = |at: i128| {
        let before = (at * few / many) as usize;
        let beyond = at * few % many;
        let rise = slopes[before].saturating_mul(beyond);
        match counts_something {
            true => {
                let start = least.min(column.high.saturating_sub((most - least + 1) * many / few)).max(column.low);
                start + ((small[before] - least) * many + rise) / few
            }
            false => small[before].saturating_add(rise / many),
        }
    };
    (0..many).map(value).collect()
}

impl Stretch {
    /// Asks for the pattern's branches, and for words in its proportions.
    pub fn size_hints(self, pattern: &EditableInput) -> SizeHints {
        let mut words: Vec<&Column> =
            pattern.columns.iter().filter(|column| column.kind == ColumnKind::Letters).collect();
        crate::sort::by_key(&mut words, |word| word.variable as i128);
        words.dedup_by_key(|word| word.variable);
        let longest = words.iter().map(|word| word.len()).max().unwrap_or(1);
        let lengths = words.iter().map(|word| Length::Percent((100 * word.len() / longest) as i128)).collect();
        let branches = (!pattern.branches.is_empty()).then(|| match self {
            Stretch::DrawnOut | Stretch::MiddleRepeated => Branches::Spread(pattern.branches.clone()),
            Stretch::ListByList if is_smooth(&pattern.branches) => Branches::Spread(pattern.branches.clone()),
            _ => Branches::Repeated(pattern.branches.clone()),
        });
        SizeHints { lengths, branches, ..SizeHints::one_test() }
    }

    /// A graph stays as it was drawn, since its edges follow no rule that a list of numbers shows.
    pub fn apply(self, pattern: &EditableInput, large: &mut EditableInput) {
        let mut sources: HashMap<usize, Vec<&Column>> = HashMap::new();
        pattern.columns.iter().for_each(|column| sources.entry(column.variable).or_default().push(column));
        let mut turns: HashMap<usize, usize> = HashMap::new();
        large.set_columns(|column| {
            if column.kind == ColumnKind::Vertex {
                return None;
            }
            let sources = sources.get(&column.variable)?;
            let turn = turns.entry(column.variable).and_modify(|turn| *turn += 1).or_default();
            let source = sources[*turn % sources.len()];
            Some(self.values(&pattern.values_of(source), source, column))
        });
    }

    fn values(self, small: &[i128], source: &Column, column: &Column) -> Vec<i128> {
        let (few, many) = (small.len() as i128, column.len() as i128);
        let varies = small.iter().any(|&value| value != small[0]);
        if self == Stretch::ListByList && many > few && varies && column.is_numeric() && is_smooth(small) {
            return drawn_out(small, column);
        }
        let mut ascending = small.to_vec();
        ascending.sort_unstable();
        let rank = |at: i128| ascending.partition_point(|&value| value < small[at as usize]) as i128;
        let span = column.high.saturating_sub(column.low).min(u64::MAX.into());
        let in_range = |part: i128, whole: i128| column.low + span * part / whole.max(1);
        let kept = |at: i128| match column.kind {
            ColumnKind::Index => in_range(small[at as usize] - source.low, source.high - source.low),
            _ => small[at as usize],
        };
        let copies = (many + few - 1) / few;
        let edge = few / 4;
        let value = |at: i128| match self {
            _ if many <= few => kept(at),
            Stretch::MiddleRepeated if at < edge => kept(at),
            Stretch::MiddleRepeated if at >= many - edge => kept(few - (many - at)),
            Stretch::MiddleRepeated => kept(edge + (at - edge) % (few - 2 * edge)),
            Stretch::DrawnOut if column.kind == ColumnKind::Letters || few == 1 => kept(at * few / many),
            Stretch::DrawnOut => {
                let before = at * (few - 1) / many;
                let beyond = at * (few - 1) % many;
                in_range(rank(before) * (many - beyond) + rank(before + 1) * beyond, (few - 1) * many)
            }
            Stretch::Interleaved if column.kind != ColumnKind::Letters => {
                in_range(rank(at % few) * copies + at / few, few * copies - 1)
            }
            Stretch::Stacked if column.kind != ColumnKind::Letters => {
                in_range(at / few * few + rank(at % few), few * copies - 1)
            }
            Stretch::Repeated | Stretch::Interleaved | Stretch::Stacked | Stretch::ListByList => kept(at % few),
        };
        (0..many).map(value).collect()
    }
}
