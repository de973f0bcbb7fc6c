//! Describes rows that repeat: as a tree or a graph where they are one, and otherwise with their order.

use super::{Describer, Rows};
use crate::infer::across;
use crate::infer::bounds::{Counted, Term};
use crate::infer::shape::{Count, Line, Node, Slot};

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

impl<'a> Describer<'_, 'a> {
    pub(super) fn repeat(&mut self, count: Count, body: &[Node]) -> Option<Vec<String>> {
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
    pub(super) fn keys(&self, slot: Slot) -> Vec<(i128, &'a [u8])> {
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
}
