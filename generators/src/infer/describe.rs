//! Writes a layout and the rules that its values obeyed as a description.

use super::bounds::{self, Counted, Series, Subject, Term, offset};
use super::shape::{Count, Line, Node, Observation, Record, Slot};
use super::{across, quoted, words};
use crate::language::numeral;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A size that may fall below what the generator drew.
#[derive(Clone)]
pub struct Size {
    pub name: String,
    pub slot: Slot,
    pub measure: Measure,
    pub least_seen: i128,
}

#[derive(Clone, Copy)]
pub enum Measure {
    Value,
    Length,
    Rows,
}

pub struct Describer<'r, 'a> {
    record: &'r Record<'a>,
    /// Whether counts may fall to 1.
    frees_counts: bool,
    /// Known only once the whole layout is written, so it is written twice.
    counted: BTreeMap<Slot, Counted>,
    /// Constant counts that are kept equal to an earlier one, since the samples cannot tell which counts what.
    tied: BTreeMap<Slot, Slot>,
    /// The counts that have had their list, and its kind.
    spent: Vec<(Slot, &'static str)>,
    names: BTreeMap<Slot, String>,
    taken: Vec<String>,
    visible: Vec<Term>,
    pub sizes: Vec<Size>,
}

/// The rows that a line stands in.
struct Rows<'s> {
    index: &'s str,
    uses_index: bool,
    count: String,
    /// Conditions that go after the rows.
    after: Vec<String>,
}

pub fn describe(layout: &[Node], record: &Record, frees_counts: bool) -> Option<(String, Vec<Size>)> {
    let mut first = Describer::new(record, frees_counts);
    first.block(layout, None)?;
    let mut second = Describer { counted: first.counted, tied: first.tied, ..Describer::new(record, frees_counts) };
    Some((second.block(layout, None)?.join("\n") + "\n", second.sizes))
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

impl<'r, 'a> Describer<'r, 'a> {
    fn new(record: &'r Record<'a>, frees_counts: bool) -> Self {
        Describer {
            record,
            frees_counts,
            counted: BTreeMap::new(),
            tied: BTreeMap::new(),
            spent: Vec::new(),
            names: BTreeMap::new(),
            taken: Vec::new(),
            visible: Vec::new(),
            sizes: Vec::new(),
        }
    }

    fn seen(&self, slot: Slot) -> &'r [Observation<'a>] {
        self.record.slots.get(slot).map_or(&[], Vec::as_slice)
    }

    fn numbers(&self, slot: Slot) -> Option<(Series, u32)> {
        let scale = words::scale(self.seen(slot))?;
        Some((Series::of(self.seen(slot), |seen| numeral::parse(seen.token, scale).unwrap_or(0)), scale))
    }

    fn fresh_name(&mut self, letters: &str) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
        let name = letters
            .chars()
            .map(String::from)
            .chain(numbered)
            .find(|name| !self.taken.contains(name))
            .unwrap_or_default();
        self.taken.push(name.clone());
        name
    }

    fn term(&self, slot: Slot) -> Option<&Term> {
        self.visible.iter().find(|term| term.slot == Some(slot))
    }

    /// Notes that a slot counts a list of some kind, and gives the name to count it by.
    fn spend(&mut self, slot: Slot, counted: Counted, kind: &'static str) -> String {
        let constant = |slot| self.term(slot).filter(|term| term.series.is_constant()).map(|term| term.series.low);
        let twin = self.spent.iter().find(|&&(other, like)| {
            other < slot && like == kind && constant(other).is_some() && constant(other) == constant(slot)
        });
        if let Some(&(twin, _)) = twin.filter(|_| counted == Counted::Elements && !self.counted.contains_key(&slot)) {
            self.tied.insert(slot, twin);
        }
        let slot = self.tied.get(&slot).copied().unwrap_or(slot);
        self.spent.push((slot, kind));
        let known = self.counted.entry(slot).or_insert(counted);
        *known = if counted == Counted::Elements { counted } else { *known };
        self.names.get(&slot).cloned().unwrap_or_default()
    }

    fn count(&mut self, count: Count, counted: Counted, first_slot: Slot) -> String {
        match count {
            Count::Linear { slot, times: 1, plus } => offset(&self.spend(slot, counted, "list"), plus),
            Count::Linear { slot, times, .. } => format!("{times}*{}", self.spend(slot, counted, "list")),
            Count::Product(a, b) => format!("{}*{}", self.spend(a, counted, "rows"), self.spend(b, counted, "columns")),
            Count::Fixed(count) => count.to_string(),
            Count::Open => {
                let lengths =
                    Series::new(across::groups(self.seen(first_slot)).iter().map(|rows| (0, rows.len() as i128)));
                let least = self.least("the number of values".into(), first_slot, Measure::Rows, &lengths);
                format!(
                    "{least}..{}",
                    if counted == Counted::Elements { lengths.high } else { lengths.high.max(100_000) }
                )
            }
        }
    }

    fn least(&mut self, name: String, slot: Slot, measure: Measure, series: &Series) -> i128 {
        self.sizes.push(Size { name, slot, measure, least_seen: series.low });
        if self.frees_counts { series.low.min(1) } else { series.low }
    }

    fn block(&mut self, nodes: &[Node], mut rows: Option<&mut Rows>) -> Option<Vec<String>> {
        let mut lines = Vec::new();
        for node in nodes {
            match node {
                Node::Line(line) => lines.extend(self.line(line, rows.as_deref_mut())?),
                Node::Repeat(count, body) => lines.extend(self.repeat(*count, body)?),
                Node::Either(branches) => {
                    for (number, branch) in branches.iter().enumerate() {
                        let outside = (self.visible.len(), self.taken.len());
                        let parts: Option<Vec<_>> = branch.iter().map(|line| self.line(line, None)).collect();
                        lines.push(format!(
                            "{} {{ {} }}",
                            if number == 0 { "either" } else { "or" },
                            parts?.concat().join("; ")
                        ));
                        self.visible.truncate(outside.0);
                        self.taken.truncate(outside.1);
                    }
                }
            }
        }
        Some(lines)
    }

    fn repeat(&mut self, count: Count, body: &[Node]) -> Option<Vec<String>> {
        let outside = self.visible.len();
        let first_slot = match &body[0] {
            Node::Line(line) => line.scalars.start,
            _ => 0,
        };
        let text = self.count(count, if body.len() > 1 { Counted::Tests } else { Counted::Rows }, first_slot);
        if let [Node::Either(_)] = body {
            // A query's argument is no index into the queries.
            let counts_only_these = |term: &&mut Term| {
                term.counted == Some(Counted::Rows) && term.slot.is_some_and(|slot| count.slots().contains(&slot))
            };
            self.visible.iter_mut().filter(counts_only_these).for_each(|term| term.indexable = false);
        }
        let index = self.fresh_name("IJ");
        let mut rows = Rows { index: &index, uses_index: false, count: text.clone(), after: Vec::new() };
        let only_line = if let [Node::Line(line)] = body { Some(line) } else { None };
        let mut lines = match only_line.and_then(|line| self.graph(count, &text, line)) {
            Some(lines) => lines?,
            None => {
                let has_index = count != Count::Open && only_line.is_some();
                let inner = self.block(body, has_index.then_some(&mut rows))?;
                let head =
                    if rows.uses_index { format!("repeat {index} in 1..{text}") } else { format!("repeat {text}") };
                let tail = only_line.map_or(Some(String::new()), |line| self.ordering(line))?;
                match &inner[..] {
                    [line] => vec![format!("{head} {{ {line} }}{tail}")],
                    _ => {
                        [format!("{head} {{")].into_iter().chain(indented(inner)).chain([format!("}}{tail}")]).collect()
                    }
                }
            }
        };
        self.visible.truncate(outside);
        self.taken.retain(|name| *name != index);
        // From here on, a value may be an index into these rows.
        self.visible.iter_mut().for_each(|term| {
            term.indexable |= body.len() == 1 && term.slot.is_some_and(|slot| count.slots().contains(&slot))
        });
        lines.extend(rows.after.iter().map(|rule| format!("require {rule}")));
        Some(lines)
    }

    /// `sorted` and `distinct` for the rows of one line, or `None` if they obey a rule that cannot be stated.
    fn ordering(&self, line: &Line) -> Option<String> {
        let runs = across::groups(self.seen(line.scalars.start));
        let matrices: Vec<Vec<Vec<&[u8]>>> = match (line.scalars.len(), line.array) {
            (0, Some(_)) => {
                let mut rows = runs.iter().map(|run| {
                    self.seen(line.scalars.end)[run.clone()].iter().map(|seen| seen.token).collect::<Vec<_>>()
                });
                std::iter::from_fn(|| {
                    rows.next()
                        .map(|first| [first.clone()].into_iter().chain(rows.by_ref().take(first.len() - 1)).collect())
                })
                .collect()
            }
            (1, None) => runs
                .iter()
                .map(|run| {
                    self.seen(line.scalars.start)[run.clone()]
                        .iter()
                        .map(|seen| seen.token.chunks(1).collect())
                        .collect()
                })
                .collect(),
            _ => Vec::new(),
        };
        if across::is_special_matrix(&matrices) {
            return None;
        }
        let columns: Vec<Slot> = line.scalars.clone().filter(|slot| self.names.contains_key(slot)).collect();
        let keys: Vec<_> = columns.iter().map(|&slot| self.keys(slot)).collect();
        let name = |column: usize| &self.names[&columns[column]];
        let sorted = (0..keys.len()).find_map(|column| Some((column, across::order(&runs, |row| keys[column][row])?)));
        let mut tuples = (0..keys.len()).map(|column| column..column + 1).chain((2..=keys.len()).map(|width| 0..width));
        let distinct = tuples.find(|tuple| {
            across::is_distinct(&runs, |row| keys[tuple.clone()].iter().map(|key| key[row]).collect::<Vec<_>>())
        });
        let distinct = distinct.map(|tuple| {
            format!(" distinct ({})", tuple.map(|column| name(column).as_str()).collect::<Vec<_>>().join(", "))
        });
        let sorted = sorted
            .map(|(column, descends)| format!(" sorted {}{}", name(column), if descends { " descending" } else { "" }));
        Some(distinct.unwrap_or_default() + &sorted.unwrap_or_default())
    }

    /// Values that compare as the slot's do in a description: numbers by size, words by their bytes.
    fn keys(&self, slot: Slot) -> Vec<(i128, &'a [u8])> {
        match self.numbers(slot) {
            Some((series, _)) => series.values.into_iter().map(|value| (value, &[][..])).collect(),
            None => self.seen(slot).iter().map(|seen| (0, seen.token)).collect(),
        }
    }

    fn graph(&mut self, count: Count, edges: &str, line: &Line) -> Option<Option<Vec<String>>> {
        let first = line.scalars.start;
        let ((a, 0), (b, 0)) = (self.numbers(first)?, self.numbers(first + 1).filter(|_| line.scalars.len() > 1)?)
        else {
            return None;
        };
        let one_fewer = if let Count::Linear { slot, times: 1, plus: -1 } = count { Some(slot) } else { None };
        let graph = across::graph([&a, &b], &across::groups(self.seen(first)), &self.visible, one_fewer)
            .filter(|_| count != Count::Open)?;
        let vertices = self.spend(self.visible[graph.vertices].slot?, Counted::Elements, "vertices");
        let mut text =
            if graph.rules.tree { format!("tree({vertices})") } else { format!("graph({vertices}, {edges})") }
                + &graph.options();
        let (under, over) = b.excess(&a);
        if let Some(sign) =
            [(under >= 0, "<="), (over <= 0, ">=")].iter().find(|(holds, _)| *holds).map(|(_, sign)| sign)
        {
            let (u, v) = (self.fresh_name("U"), self.fresh_name("V"));
            text += &format!(" as {u} {v}, require {u} {} {v}", &sign[..if graph.rules.loops { 2 } else { 1 }]);
        }
        let rest = self.line(&Line { scalars: first + 2..line.scalars.end, ..line.clone() }, None);
        Some(rest.map(|rest| vec![[text].into_iter().chain(rest).collect::<Vec<_>>().join(", ")]))
    }

    fn line(&mut self, line: &Line, mut rows: Option<&mut Rows>) -> Option<Vec<String>> {
        let tag = line.tag.as_deref().map(|tag| {
            if tag.iter().all(u8::is_ascii_digit) { String::from_utf8(tag.to_vec()).ok() } else { quoted(tag) }
        });
        let mut items = Vec::from_iter(tag.flatten());
        let mut rules = Vec::new();
        let on_this_line = self.visible.len();
        for slot in line.scalars.clone() {
            items.push(match self.numbers(slot).filter(|_| !self.is_digit_string(slot)) {
                Some((series, scale)) => {
                    self.scalar(slot, series, scale, on_this_line, rows.as_deref_mut(), &mut rules)
                }
                None => self.word(slot, rows.as_deref_mut(), &mut rules)?,
            });
        }
        if let Some(count) = line.array {
            items.push(self.array(line.scalars.end, count, rows.is_some(), &mut rules)?);
        }
        items.extend(rules.iter().map(|rule| format!("require {rule}")));
        Some(Vec::from_iter((!items.is_empty()).then(|| items.join(", "))))
    }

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

    fn is_digit_string(&self, slot: Slot) -> bool {
        let lengths = Series::of(self.seen(slot), |seen| seen.token.len() as i128);
        let unused = |term: &Term| self.spent.iter().all(|&(slot, _)| Some(slot) != term.slot);
        self.length_term(&lengths).is_some_and(|(term, _)| !lengths.is_constant() || lengths.low >= 4 && unused(term))
    }

    fn scalar(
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

    fn word(&mut self, slot: Slot, rows: Option<&mut Rows>, rules: &mut Vec<String>) -> Option<String> {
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

    fn array(&mut self, slot: Slot, count: Count, in_rows: bool, rules: &mut Vec<String>) -> Option<String> {
        let seen = self.seen(slot);
        let length = self.count(count, Counted::Elements, slot);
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
