//! The range of a value: the numbers seen, and the earlier values that bounded it in every sample.

use super::shape::Observation;
use crate::language::numeral::shown;

/// The values of a slot, or of something derived from it, each with the time at which it was read.
#[derive(Clone, Default)]
pub struct Series {
    pub values: Vec<i128>,
    times: Vec<usize>,
    pub low: i128,
    pub high: i128,
}

/// What a count is the size of.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Counted {
    /// An array, a word or a graph's vertices.
    Elements,
    Rows,
    Tests,
}

/// An earlier value that may bound a later one.
#[derive(Clone)]
pub struct Term {
    pub name: String,
    pub series: std::rc::Rc<Series>,
    pub scale: u32,
    pub counted: Option<Counted>,
    /// Whether an index into what it counts makes sense here.
    pub indexable: bool,
    pub slot: Option<usize>,
}

impl Series {
    pub fn new(timed: impl Iterator<Item = (usize, i128)>) -> Series {
        let (times, values): (Vec<usize>, Vec<i128>) = timed.unzip();
        let (low, high) = (values.iter().copied().min().unwrap_or(0), values.iter().copied().max().unwrap_or(0));
        Series { values, times, low, high }
    }

    pub fn of(observations: &[Observation], value: impl Fn(&Observation) -> i128) -> Series {
        Series::new(observations.iter().map(|seen| (seen.time, value(seen))))
    }

    pub fn is_constant(&self) -> bool {
        self.low == self.high
    }

    /// Each value, with the one that `earlier` had at that time.
    pub fn beside<'s>(&'s self, earlier: &'s Series) -> impl Iterator<Item = (i128, i128)> + Clone + 's {
        let mut known = 0;
        self.values.iter().zip(&self.times).map(move |(&value, &time)| {
            while earlier.times.get(known + 1).is_some_and(|&next| next <= time) {
                known += 1;
            }
            (value, earlier.values.get(known).copied().unwrap_or(0))
        })
    }

    /// The least and the greatest amount by which it exceeded `earlier`.
    pub fn excess(&self, earlier: &Series) -> (i128, i128) {
        self.beside(earlier).fold((i128::MAX, i128::MIN), |(least, most), (a, b)| (least.min(a - b), most.max(a - b)))
    }

    pub fn plus(&self, earlier: &Series) -> Series {
        Series::new(self.times.iter().copied().zip(self.beside(earlier).map(|(a, b)| a + b)))
    }

    /// The step and remainder that all values share, if they skip any.
    pub fn stride(&self) -> Option<(i128, i128)> {
        let mut step = 0;
        for value in &self.values {
            let mut other = value - self.low;
            while other != 0 {
                (step, other) = (other, step % other);
            }
            if step == 1 {
                return None;
            }
        }
        (step > 1 && self.values.len() >= 20).then(|| (step, self.low.rem_euclid(step)))
    }
}

pub fn offset(name: &str, by: i128) -> String {
    match by {
        0 => name.to_string(),
        _ => format!("{name}{by:+}"),
    }
}

/// One end of a range: a number, and expressions that also bound it.
pub struct End {
    number: Option<i128>,
    pub terms: Vec<String>,
}

impl End {
    /// `reach` is the furthest that the term lets the value go; the number is left out where it says no more.
    fn add(&mut self, term: String, reach: i128) {
        self.number = self.number.filter(|&number| number != reach);
        self.terms.push(term);
    }

    fn text(&self, function: &str, scale: u32) -> String {
        let all: Vec<String> =
            self.number.map(|number| shown(number, scale)).into_iter().chain(self.terms.clone()).collect();
        if all.len() == 1 { all.concat() } else { format!("{function}({})", all.join(", ")) }
    }
}

pub struct Range {
    pub low: End,
    pub high: End,
    scale: u32,
}

impl std::fmt::Display for Range {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}..{}", self.low.text("max", self.scale), self.high.text("min", self.scale))
    }
}

/// What is being bounded.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub series: &'s Series,
    pub scale: u32,
    pub counted: Option<Counted>,
    /// The number at the low end; for a count it may be below all that were seen.
    pub least: i128,
}

pub fn range(subject: Subject, earlier: &[Term]) -> Range {
    let Subject { series, scale, counted, least } = subject;
    let end = |number| End { number: Some(number), terms: Vec::new() };
    let mut range = Range { low: end(least), high: end(series.high), scale };
    // Counts that it stayed under, though its own range would have seen to that.
    let mut doubtful: Vec<(&Term, i128)> = Vec::new();
    let mut has_own_bound = false;
    for term in earlier.iter().filter(|term| term.scale == scale) {
        let other = &*term.series;
        let (under, over) = series.excess(other);
        let unit = i128::from(scale == 0);
        let shifted = !other.is_constant() && scale == 0;
        // Evidence: some value was above the smallest that the bound ever was.
        // An array's sum or maximum may bound a lone value that nothing else does.
        let is_lone = series.values.len() == other.values.len() && counted.is_none() && range.high.terms.is_empty();
        let is_aside = term.slot.is_none() && term.counted.is_none() && !is_lone;
        has_own_bound |= term.counted.is_none()
            && term.slot.is_some()
            && (-1..=0).contains(&over)
            && (series.is_constant() || other.values.len() < series.values.len());
        let follows_up = series.high > other.low + over.max(-1) && !is_aside;
        // `m = randint(n, 2 * n)` is a generator's habit, not a rule; a connected graph has its own rule for it.
        let is_generator_habit = counted == Some(Counted::Rows) && term.counted.is_some() && under != over;
        let follows_down = series.low < other.high + under.min(1) && !is_generator_habit;
        if follows_up && (over <= 0 || over == 1 && shifted && term.counted.is_some()) {
            let by = if over < -1 && term.counted.is_some() { 0 } else { over.max(-unit) };
            range.high.add(offset(&term.name, by), other.high + by);
            if over < 0 && series.beside(other).all(|(a, b)| a <= b / 2) && series.high == other.high / 2 && shifted {
                range.high.add(format!("{}/2", term.name), other.high / 2);
            }
        } else if over <= 0
            && term.indexable
            && series.low >= 0
            && counted.is_none_or(|own| own == Counted::Elements && term.counted == Some(own))
        {
            doubtful.push((term, over));
        }
        // A count may fall below what was seen, so a value before it must hold it up: `K N` with K <= N.
        let is_floor_of_count =
            counted == Some(Counted::Elements) && term.counted.is_none() && other.low >= 1 && term.slot.is_some();
        if follows_down && (under >= 0 || under == -1 && shifted && counted.is_some())
            || is_floor_of_count && under >= 0
        {
            let by = if follows_down && (under <= 1 || term.counted.is_none()) { under.min(unit) } else { 0 };
            let lowest = if term.counted.is_some() { other.low.min(1) } else { other.low };
            range.low.add(offset(&term.name, by), lowest + by);
        }
    }
    // Labels that reach a number given for the purpose are no indexes into their own rows.
    doubtful.retain(|(term, _)| !has_own_bound || term.counted == Some(Counted::Elements));
    let is_tight = |&(_, over): &(&Term, i128)| over >= -1;
    if doubtful.iter().any(is_tight) {
        doubtful.retain(is_tight);
    } else {
        doubtful.sort_by_key(|&(_, over)| -over);
        doubtful.truncate(usize::from(range.high.terms.is_empty()));
    }
    for (term, over) in doubtful {
        let by = -i128::from(over == -1 && term.series.is_constant());
        range.high.add(offset(&term.name, by), term.series.high + by);
    }
    range
}

/// Bounds a value by its own place in its rows, as a list of parents is. True if there is such a bound.
pub fn by_index(range: &mut Range, series: &Series, observations: &[Observation], index: &str) -> bool {
    let rows = Series::of(observations, |seen| seen.row as i128 + 1);
    let (under, over) = series.excess(&rows);
    if rows.high < 3 || series.high < 3 && series.high + 1 < rows.high {
        return false;
    }
    let later = Series::new(
        observations.iter().zip(&series.values).filter(|(seen, _)| seen.row > 0).map(|(s, &v)| (s.time, v)),
    );
    let mut found = false;
    if (-2..=1).contains(&over) && series.low >= -1 {
        range.high = End { number: None, terms: vec![offset(index, over)] };
        found = true;
        if later.low > series.low && under < over {
            // The root's parent is 0 or -1, and no other is.
            let first = offset(&format!("{}*({index}-1)", later.low - series.low), series.low);
            range.low = End { number: None, terms: vec![format!("min({first}, {})", later.low)] };
        }
    }
    if (0..=1).contains(&under) && (under == over || series.high <= rows.high + 1) {
        range.low = End { number: None, terms: vec![offset(index, under)] };
        found = true;
    }
    found
}
