//! Looks for small inputs that make much work. Each place in the code keeps its own record, since the loop that will
//! take all the time at the bounds may be a trifle on forty elements.

use super::constants::Constants;
use super::mutate::{value_toward, varied};
use super::stretch::Stretch;
use super::trace::Trace;
use crate::{Case, Model, Packed, Size, SizeHints};
use rand::Rng;
use rand::seq::IndexedRandom;
use std::collections::BTreeMap;
use std::sync::Arc;
use strum::VariantArray;

/// This is long enough for quadratic work to stand out, and short enough to arrange by single changes.
const SMALL_COUNT: usize = 40;
/// So many of the records are carried over to larger inputs.
const CHAMPIONS: usize = 3;
const TRIES: usize = 6;
/// Each round has so many cases of a diverse family.
const DIVERSE_CASES: u64 = 64;

/// A pattern is a way to make an input of any size.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub case: Case,
    /// The search has made this of that case at a small size.
    small: Option<(Arc<[u8]>, Stretch)>,
    /// The input has its test so many times.
    copies: usize,
}

pub struct Climb<'m> {
    model: &'m dyn Model,
    constants: &'m Constants,
    /// Each place in the code has a record, and the total has one more.
    records: BTreeMap<u64, Record>,
}

struct Record {
    count: u64,
    pattern: Pattern,
    /// The comparisons had these sides on its input. The slow way may lie behind one.
    sides: Arc<[[i64; 2]]>,
}

impl Pattern {
    pub fn of(case: Case) -> Pattern {
        Pattern { case, small: None, copies: 1 }
    }

    /// Gives the cases of every family that fits, new in each `round`. Time may run out, so their first cases lead.
    pub fn of_each_family(model: &dyn Model, like: &Case, round: u64) -> Vec<Pattern> {
        let families = model.families().iter().enumerate().filter(|(_, family)| family.fits(like.subtask));
        let cases = |(place, family): (usize, &crate::Family)| {
            let variants = family.killer.map_or(if family.is_diverse { DIVERSE_CASES } else { 1 }, |it| it.variants);
            let case = move |number| Case {
                family: Some(place),
                subtask: like.subtask,
                ..Case::new(like.seed, Size::Max, number)
            };
            (round * variants..(round + 1) * variants).map(case)
        };
        let mut cases: Vec<(usize, Case)> = families.flat_map(|family| cases(family).enumerate()).collect();
        crate::sort::by_key(&mut cases, |&(nth, _)| nth as i128);
        cases.into_iter().map(|(_, case)| Pattern::of(case)).collect()
    }

    /// Draws the input with its counts at `cap`, or else at the bounds.
    pub fn input(&self, model: &dyn Model, cap: Option<usize>) -> Option<Vec<u8>> {
        let test = self.one_test(model, cap)?;
        let tests = model.tests(self.case.subtask).filter(|_| self.copies > 1);
        Some(tests.and_then(|tests| tests.repeated(&test, self.copies)).map_or(test, |packed| packed.input))
    }

    /// Draws the input at the bounds, with its test as often as the rules allow. Gives the pattern of that too.
    pub fn filled(&self, model: &dyn Model) -> Option<(Pattern, Vec<u8>)> {
        let test = self.one_test(model, None)?;
        Some(match model.tests(self.case.subtask).and_then(|tests| tests.repeated(&test, usize::MAX)) {
            Some(Packed { input, parts }) => (Pattern { copies: parts, ..self.clone() }, input),
            None => (self.clone(), test),
        })
    }

    fn one_test(&self, model: &dyn Model, cap: Option<usize>) -> Option<Vec<u8>> {
        let case = Case { cap, ..self.case };
        let Some((small, stretch)) = &self.small else {
            return Some(model.draw_editable(&case, &SizeHints::one_test()).ok()?.into_text());
        };
        let pattern = model.editable(small, case.subtask)?;
        let mut large = model.draw_editable(&case, &stretch.size_hints(&pattern)).ok()?;
        stretch.apply(&pattern, &mut large);
        Some(large.into_text())
    }

    pub fn how(&self, model: &dyn Model) -> String {
        let test = match &self.small {
            Some((_, stretch)) => format!("a small input that made much work, {}", <&str>::from(stretch)),
            None => {
                format!("the family {}, which made the most work", model.families()[model.family_of(&self.case)].name)
            }
        };
        if self.copies > 1 { format!("{test}, {} times over", self.copies) } else { test }
    }

    fn with_small(&self, input: &[u8]) -> Pattern {
        Pattern { small: Some((input.into(), Stretch::Repeated)), ..Pattern::of(self.case) }
    }
}

impl<'m> Climb<'m> {
    pub fn new(model: &'m dyn Model, constants: &'m Constants) -> Climb<'m> {
        Climb { model, constants, records: BTreeMap::new() }
    }

    pub fn start(&self, pattern: &Pattern) -> Option<(Pattern, Vec<u8>)> {
        let input = pattern.input(self.model, Some(SMALL_COUNT))?;
        Some((pattern.with_small(&input), input))
    }

    /// Proposes a change of an input that holds a record; the higher records get more.
    pub fn propose(&self, case: &Case) -> Option<(Pattern, Vec<u8>)> {
        let random = &mut case.random("climb");
        let records: Vec<&Record> = self.records.values().collect();
        let Record { pattern: parent, sides, .. } =
            records.choose_multiple(random, 3).max_by_key(|record| record.count)?;
        let (small, _) = parent.small.as_ref()?;
        let input = (0..TRIES).find_map(|_| {
            let editable = self.model.editable(small, case.subtask)?;
            match (random.random_range(0..8), sides.choose(random)) {
                (0 | 1, _) if !editable.branches.is_empty() => editable.editor.spliced(small, 0, random),
                (2, Some(sides)) => value_toward(editable, sides.map(i128::from), random),
                (3, _) => editable.editor.tiled(random),
                _ => varied(editable, &self.constants.numbers, random),
            }
        })?;
        Some((parent.with_small(&input), input))
    }

    pub fn note(&mut self, pattern: &Pattern, trace: &Trace) {
        let counts = trace.sites.iter().filter(|site| site.count > 0).map(|site| (site.place, site.count));
        let sides: Arc<[[i64; 2]]> = trace.sites.iter().filter_map(|site| site.closest).collect();
        for (place, count) in counts.chain([(u64::MAX, trace.work())]) {
            self.keep(place, count, pattern, &sides);
        }
    }

    /// Keeps one record, for a search that has a measure of its own.
    pub fn note_score(&mut self, pattern: &Pattern, count: u64) {
        self.keep(u64::MAX, count, pattern, &Arc::default());
    }

    /// A tie passes the record on, so that the search drifts across level ground.
    fn keep(&mut self, place: u64, count: u64, pattern: &Pattern, sides: &Arc<[[i64; 2]]>) {
        if self.records.get(&place).is_none_or(|known| count >= known.count) {
            self.records.insert(place, Record { count, pattern: pattern.clone(), sides: Arc::clone(sides) });
        }
    }

    /// Gives the holders of the highest records, each in every way that it can be stretched.
    pub fn champions(&self) -> Vec<Pattern> {
        let mut records: Vec<&Record> = self.records.values().collect();
        crate::sort::by_key(&mut records, |record| -i128::from(record.count));
        let mut best: Vec<(Case, &Arc<[u8]>)> = Vec::new();
        for Record { pattern: Pattern { case, small, .. }, .. } in records {
            let is_new = |small: &&Arc<[u8]>| best.len() < CHAMPIONS && best.iter().all(|(_, known)| known != small);
            let new = small.as_ref().map(|(small, _)| small).filter(is_new);
            best.extend(new.map(|small| (*case, small)));
        }
        let stretched = |(case, small): (Case, &Arc<[u8]>)| {
            let small = Arc::clone(small);
            Stretch::VARIANTS
                .iter()
                .map(move |&stretch| Pattern { small: Some((Arc::clone(&small), stretch)), ..Pattern::of(case) })
        };
        best.into_iter().flat_map(stretched).collect()
    }
}
