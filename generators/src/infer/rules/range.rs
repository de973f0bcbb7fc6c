//! The range of a value: the numbers seen, and the earlier values that bounded it in every sample.

use super::{CountRole, Term, TermSource};
use crate::infer::column::{Excess, Series};
use crate::infer::ranges::LearntRange;
use crate::language::syntax::Operator;

/// A least value that is this many times smaller than the greatest is as good as 1.
const NEGLIGIBLE: i128 = 20;
/// In a range this wide, a value may be drawn a few times and its neighbour never.
const WIDE: i128 = 100;
const A_FEW_TIMES: usize = 4;

/// The subject is what is being bounded.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub series: &'s Series,
    /// A count may fall to 1, whatever was seen.
    pub counted: Option<CountRole>,
    /// This is set if the input has no count, so that values are all that can shrink.
    pub is_without_counts: bool,
}

impl<'s> Subject<'s> {
    pub fn new(series: &'s Series, counted: Option<CountRole>) -> Self {
        Subject { series, counted, is_without_counts: false }
    }
}

/// A pair sets the subject beside one earlier term.
struct Pair<'s> {
    subject: Subject<'s>,
    term: &'s Term,
    /// The subject exceeds the term by this much.
    excess: Excess,
}

pub struct Bounded {
    pub range: LearntRange,
    /// It may fall far below all that were seen, as an index does with its count. What stayed under it must follow.
    pub is_free_to_fall: bool,
}

pub fn range(subject: Subject, earlier: &[Term]) -> Bounded {
    let series = subject.series;
    let comparable = earlier.iter().filter(|term| term.series.scale == series.scale);
    let pairs: Vec<Pair> = comparable.map(|term| Pair { subject, term, excess: series.excess(&term.series) }).collect();
    let is_under_a_count = |pair: &Pair| pair.excess.most <= 0 && pair.term.is_indexable;
    let is_low_by_chance =
        subject.counted.is_none() && series.is_integer() && series.low > 1 && is_by_chance(series, series.low);
    let is_all_there_is = subject.is_without_counts && series.values.len() == 1;
    let is_free_to_fall = is_low_by_chance && (is_all_there_is || pairs.iter().any(is_under_a_count));
    let falls =
        subject.counted.is_some() || is_free_to_fall || is_low_by_chance && series.low <= series.high / NEGLIGIBLE;

    let mut range =
        LearntRange::of_numbers(if falls { series.low.min(1) } else { series.low }, series.high, series.scale);
    let mut doubtful = Vec::new();
    for pair in &pairs {
        let term = pair.term;
        let other = &*pair.term.series;
        if let Some(by) = pair.ceiling(range.high.terms.is_empty()) {
            range.high.add(term.plus(by), other.high + by);
            if pair.is_capped_by_half() {
                range.high.add(Operator::Divided.between(term.expr.clone(), 2), other.high / 2);
            }
        } else if pair.may_be_an_index() {
            doubtful.push(pair);
        }
        if let Some(by) = pair.floor(falls) {
            let may_be_1 = term.is_count() || term.is_indexable;
            range.low.add(term.plus(by), if may_be_1 { other.low.min(1) } else { other.low } + by);
        }
    }
    // Labels that reach a number given for the purpose are no indexes into their own rows.
    if pairs.iter().any(Pair::is_reached_parameter) {
        doubtful.retain(|pair| pair.term.counted == Some(CountRole::Elements) || pair.term.is_parameter());
    }
    let is_high_by_chance = subject.counted.is_none() && is_by_chance(series, series.high);
    for pair in likeliest(doubtful, is_high_by_chance, range.high.terms.is_empty()) {
        // An index that never reached its count may be one from 0, and one less is right either way.
        let may_stop_short = pair.excess.most == -1 || pair.excess.most < 0 && is_high_by_chance;
        let by = -i128::from(may_stop_short && pair.term.series.is_constant());
        range.high.add(pair.term.plus(by), pair.term.series.high + by);
    }
    Bounded { range, is_free_to_fall }
}

/// Says whether the least or the greatest value is only where a few draws happened to end, as in a single test.
fn is_by_chance(series: &Series, extreme: i128) -> bool {
    series.times_seen(extreme) <= if series.high - series.low >= WIDE { A_FEW_TIMES } else { 1 }
}

/// Picks the counts to keep a value under, among those that its own range would have kept it under anyway.
fn likeliest<'p, 's>(mut doubtful: Vec<&'p Pair<'s>>, is_high_by_chance: bool, is_free: bool) -> Vec<&'p Pair<'s>> {
    let is_tight = |pair: &&Pair| pair.excess.most >= -1;
    if is_high_by_chance {
        return doubtful;
    }
    if doubtful.iter().any(is_tight) {
        doubtful.retain(is_tight);
    } else {
        crate::sort::by_key(&mut doubtful, |pair| -pair.excess.most);
        doubtful.truncate(usize::from(is_free));
    }
    doubtful
}

impl Pair<'_> {
    /// Gives the step between two neighbouring values, for a bound that is strict.
    fn unit(&self) -> i128 {
        self.subject.series.is_integer().into()
    }

    fn is_term_varied(&self) -> bool {
        !self.term.series.is_constant() && self.term.series.is_integer()
    }

    /// Says what to add to the term for an upper bound, if the samples show one. `is_free` says that there is none yet.
    fn ceiling(&self, is_free: bool) -> Option<i128> {
        let series = self.subject.series;
        let other = &self.term.series;
        let over = self.excess.most;
        // An array's sum or maximum may bound a lone value that nothing else does.
        let is_lone = series.values.len() == other.values.len() && self.subject.counted.is_none() && is_free;
        let is_aside = self.term.source == TermSource::Total && !is_lone;
        // Some value was above the smallest that the bound ever was.
        let follows_it_up = series.high > other.low + over.max(-1);
        let is_one_past_a_count = over == 1 && self.is_term_varied() && self.term.is_count();
        let is_far_under_a_count = over < -1 && self.term.is_count();
        (follows_it_up && !is_aside && (over <= 0 || is_one_past_a_count)).then_some(if is_far_under_a_count {
            0
        } else {
            over.max(-self.unit())
        })
    }

    fn is_capped_by_half(&self) -> bool {
        let series = self.subject.series;
        let other = &self.term.series;
        let reaches_half = self.excess.most < 0 && self.is_term_varied() && series.high == other.high / 2;
        reaches_half && series.beside(other).all(|(own, whole)| own <= whole / 2)
    }

    fn may_be_an_index(&self) -> bool {
        let is_of_its_kind = match self.subject.counted {
            None => true,
            Some(own) => own == CountRole::Elements && self.term.counted == Some(own),
        };
        let fits = self.excess.most <= 0 && self.subject.series.low >= 0;
        fits && self.term.is_indexable && is_of_its_kind && !self.is_far_under_its_own_count()
    }

    /// A long list whose values are bounded by its length would have some in the top tenth.
    fn is_far_under_its_own_count(&self) -> bool {
        let series = self.subject.series;
        let count = &self.term.series;
        let is_counted_by_it = series.values.len() as i128 == count.values.iter().sum::<i128>();
        is_counted_by_it && count.low >= WIDE && series.high < count.low - count.low / 10
    }

    fn is_reached_parameter(&self) -> bool {
        let series = self.subject.series;
        let is_given_once = series.is_constant() || self.term.series.values.len() < series.values.len();
        self.term.is_parameter() && (-1..=0).contains(&self.excess.most) && is_given_once
    }

    /// Says what to add to the term for a lower bound, if there is reason for one. `falls` says that the subject may go
    /// below all that were seen.
    fn floor(&self, falls: bool) -> Option<i128> {
        let (Subject { series, counted, .. }, other, under) = (self.subject, &self.term.series, self.excess.least);
        // `m = randint(n, 2 * n)` is a generator's habit, not a rule; a connected graph has its own rule for it.
        let is_habit = counted == Some(CountRole::Rows) && self.term.is_count() && !self.excess.is_fixed();
        let follows_it_down = series.low < other.high + under.min(1) && !is_habit;
        let is_count_one_short = under == -1 && self.is_term_varied() && counted.is_some();
        if follows_it_down && (under >= 0 || is_count_one_short) {
            let is_far_over_a_count = under > 1 && self.term.is_count();
            return Some(if is_far_over_a_count { 0 } else { under.min(self.unit()) });
        }
        // Only its own range kept it above an earlier value, so that value must hold it up: `K N`, or `L R`.
        let needs_holding = falls && self.term.is_parameter() && other.low >= 1 && under >= 0;
        match counted {
            Some(CountRole::Elements) if needs_holding => Some(0),
            None if needs_holding => Some(under.min(1)),
            _ => None,
        }
    }
}
