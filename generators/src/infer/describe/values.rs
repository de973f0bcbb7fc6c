//! Describes one number, word or array, with the conditions that it always met.

use super::{Describer, Measure, Rows};
use crate::infer::bounds::{self, Counted, Series, Subject, Term, offset};
use crate::infer::shape::{Count, Slot};
use crate::infer::{across, lines, words};
use std::rc::Rc;

impl Describer<'_, '_> {
    /// The earlier value that a slot's tokens are always as long as; one that counts nothing yet is preferred.
    fn length_term(&self, lengths: &Series) -> Option<(&Term, i128)> {
        let fits = |term: &&Term| term.scale == 0 && (term.slot.is_some() || term.name.starts_with("len("));
        let offsets = self.visible.iter().filter(fits).map(|term| (term, lengths.excess(&term.series)));
        let exact = offsets.filter(|(term, (under, over))| {
            under == over && (*over == 0 && lengths.high > 1 || *over == -1 && !term.series.is_constant())
        });
        let is_spent = |term: &Term| self.spent.iter().any(|&(slot, _)| Some(slot) == term.slot);
        exact
            .map(|(term, (by, _))| (term, by))
            .min_by_key(|&(term, by)| (-by, term.series.is_constant() && is_spent(term)))
    }

    pub(super) fn is_digit_string(&self, slot: Slot) -> bool {
        let lengths = Series::of(self.seen(slot), |seen| seen.token.len() as i128);
        let unused = |term: &Term| self.spent.iter().all(|&(slot, _)| Some(slot) != term.slot);
        self.length_term(&lengths).is_some_and(|(term, _)| !lengths.is_constant() || lengths.low >= 4 && unused(term))
    }

    pub(super) fn scalar(
        &mut self,
        slot: Slot,
        series: Series,
        scale: u32,
        on_this_line: usize,
        rows: Option<&mut Rows>,
        rules: &mut Vec<String>,
    ) -> String {
        let counted = self.counted.get(&slot).copied();
        let name = self.fresh_name(match counted {
            Some(Counted::Tests) => "TNM",
            Some(_) => "NMQK",
            None => "XYZWCDEFGH",
        });
        let least =
            if counted.is_some() { self.least(name.clone(), slot, Measure::Value, &series) } else { series.low };
        let mut range = bounds::range(Subject { series: &series, scale, counted, least }, &self.visible);
        if let Some(rows) = rows.filter(|_| scale == 0 && counted.is_none()) {
            rows.uses_index |= bounds::by_index(&mut range, &series, self.seen(slot), rows.index);
        }
        let twin = self.tied.get(&slot).and_then(|twin| self.names.get(twin));
        let text = twin.map_or_else(|| range.to_string(), |twin| format!("{twin}..{twin}"));
        rules.extend(series.stride().filter(|_| scale == 0).map(|(step, rest)| format!("{name} % {step} == {rest}")));
        rules.extend(skips_zero(&series).then(|| format!("{name} != 0")));
        for other in self.visible[on_this_line..]
            .iter()
            .filter(|other| other.counted.is_none() && counted.is_none() && other.scale == scale)
        {
            let (under, over) = series.excess(&other.series);
            if under < 0 && over > 0 && series.beside(&other.series).all(|(a, b)| a != b) {
                rules.push(format!("{} != {name}", other.name));
            }
            // A start and a length, which must fit together.
            let sum = series.plus(&other.series);
            for count in self.visible.iter().filter(|term| term.indexable && series.low >= 0 && other.series.low >= 0) {
                let over = sum.excess(&count.series).1;
                if (0..=1).contains(&over) && series.high + other.series.high > count.series.high + over {
                    rules.push(format!("{} + {name} <= {}", other.name, offset(&count.name, over)));
                }
            }
        }
        let is_first_count =
            self.visible.iter().all(|term| term.counted.is_none_or(|counted| counted == Counted::Tests));
        let indexable =
            counted.is_some_and(|counted| counted == Counted::Elements || counted == Counted::Rows && is_first_count);
        self.visible.push(Term {
            name: name.clone(),
            series: Rc::new(series),
            scale,
            counted,
            indexable,
            slot: Some(slot),
        });
        self.names.insert(slot, name.clone());
        format!("{name}: {text}{}", decimals(scale))
    }

    pub(super) fn word(&mut self, slot: Slot, rows: Option<&mut Rows>, rules: &mut Vec<String>) -> Option<String> {
        let seen = self.seen(slot);
        let lengths = Series::of(seen, |seen| seen.token.len() as i128);
        let tied = self.length_term(&lengths).map(|(term, by)| (term.slot, term.name.clone(), by));
        if tied.is_none()
            && let Some(fixed) = words::vocabulary(seen).or_else(|| words::pattern(seen, || self.fresh_name("C")))
        {
            return Some(fixed);
        }
        let name = self.fresh_name("SPR");
        let runs = across::groups(seen);
        let even_rows = rows.is_some()
            && runs.iter().all(|run| lengths.values[run.clone()].windows(2).all(|pair| pair[0] == pair[1]));
        let length = match tied {
            Some((Some(count), _, by)) => offset(&self.spend(count, Counted::Elements, "word"), by),
            Some((None, other, by)) => offset(&other, by),
            None if lengths.is_constant() && (lengths.low < 4 || rows.is_some()) => lengths.low.to_string(),
            None => {
                let least = self.least(format!("len({name})"), slot, Measure::Length, &lengths);
                let counted = Some(Counted::Elements);
                let subject = Subject { series: &lengths, scale: 0, counted, least };
                let text = bounds::range(subject, &self.visible).to_string();
                self.visible.push(Term {
                    name: format!("len({name})"),
                    series: Rc::new(lengths),
                    scale: 0,
                    counted,
                    indexable: true,
                    slot: None,
                });
                text
            }
        };
        self.names.insert(slot, name.clone());
        if let Some(brackets) = words::brackets(seen) {
            return Some(format!("{name}: string({length}, {brackets}) balanced"));
        }
        rules.extend(words::rules(&name, seen));
        if let Some(rows) = rows {
            let (in_rows, after) = words::grid_rules(&name, rows.index, &rows.count, seen);
            rows.uses_index |= !in_rows.is_empty();
            rules.extend(in_rows);
            rows.after.extend(after);
            rows.after
                .extend((even_rows && length.contains("..")).then(|| format!("min(len({name})) >= max(len({name}))")));
        }
        Some(format!("{name}: string({length}, {})", words::alphabet(&words::characters(seen))?))
    }

    pub(super) fn array(
        &mut self,
        slot: Slot,
        count: Count,
        rows: Option<&mut Rows>,
        rules: &mut Vec<String>,
    ) -> Option<String> {
        let seen = self.seen(slot);
        let in_rows = rows.is_some();
        let widths = || across::groups(seen).into_iter().map(|run| run.len());
        let length = match rows.filter(|_| count == Count::Open) {
            Some(rows) if lines::is_triangle(widths()) => {
                rows.uses_index = true;
                rows.index.to_string()
            }
            // Rows that narrow step by step follow a rule too, and no free length would keep it.
            Some(_) if lines::is_triangle(widths().rev()) => return None,
            _ => self.count(count, Counted::Elements, slot),
        };
        let name = self.fresh_name("AB");
        let (runs, keys) = (across::groups(seen), self.keys(slot));
        let distinct = across::is_distinct(&runs, |at| keys[at]);
        let sorted = across::order(&runs, |at| keys[at])
            .map_or("", |descends| if descends { " sorted descending" } else { " sorted" });
        let order = format!("{}{sorted}", if distinct { " distinct" } else { "" });
        let Some((series, scale)) = self.numbers(slot) else {
            let lengths = Series::of(seen, |seen| seen.token.len() as i128);
            let alphabet = words::alphabet(&words::characters(seen))?;
            return Some(format!("{name}[{length}]: string({}..{}, {alphabet}){order}", lengths.low, lengths.high));
        };
        let mut range =
            bounds::range(Subject { series: &series, scale, counted: None, least: series.low }, &self.visible);
        let indexed =
            scale == 0 && count != Count::Open && !distinct && bounds::by_index(&mut range, &series, seen, "i");
        let per_run = |fold: fn(&[i128]) -> i128| {
            Series::new(runs.iter().map(|run| (seen[run.start].time, fold(&series.values[run.clone()]))))
        };
        let (firsts, sums) = (per_run(|values| values[0]), per_run(|values| values.iter().sum()));
        if scale == 0 && !series.is_constant() {
            rules.extend(
                series
                    .stride()
                    .map(|(step, rest)| format!("min({name} % {step}) >= {rest} and max({name} % {step}) <= {rest}")),
            );
            rules.extend(skips_zero(&series).then(|| format!("min(abs({name})) > 0")));
            rules.extend(
                (firsts.is_constant() && !indexed).then(|| format!("len({name}) == 0 or {name}[1] == {}", firsts.low)),
            );
            let total =
                self.visible.iter().find(|term| sums.excess(&term.series) == (0, 0)).map(|term| term.name.clone());
            let total = total.or_else(|| sums.is_constant().then(|| sums.low.to_string()));
            rules.extend(total.filter(|_| !distinct).map(|total| format!("sum({name}) == {total}")));
        }
        if !in_rows && runs.len() == self.visible.last().map_or(runs.len(), |term| term.series.values.len()) {
            let largest = per_run(|values| values.iter().copied().max().unwrap_or(0));
            for (name, series) in [(format!("max({name})"), largest), (format!("sum({name})"), sums)] {
                self.visible.push(Term {
                    name,
                    series: Rc::new(series),
                    scale,
                    counted: None,
                    indexable: false,
                    slot: None,
                });
            }
        }
        let permutes = |first: i128| {
            runs.iter().all(|run| {
                series.values[run.clone()].iter().all(|value| (first..first + run.len() as i128).contains(value))
            })
        };
        Some(
            match [1, 0].into_iter().find(|&first| distinct && scale == 0 && count != Count::Open && permutes(first)) {
                Some(first) => {
                    format!("{name}[{length}]: permutation{}{sorted}", if first == 0 { " from 0" } else { "" })
                }
                None if indexed => format!("{name}[i in 1..{length}]: {range}{order}"),
                None => format!("{name}[{length}]: {range}{}{order}", decimals(scale)),
            },
        )
    }
}

fn decimals(scale: u32) -> String {
    if scale == 0 { String::new() } else { format!(" decimals {scale}") }
}

/// Whether 0 would have been drawn by now, had the generator allowed it.
fn skips_zero(series: &Series) -> bool {
    series.low < 0
        && series.high > 0
        && series.values.len() as i128 > 5 * (series.high - series.low)
        && !series.values.contains(&0)
}
