//! Writes a repeat as an array, a permutation, a graph or rows.

use super::Writer;
use super::expressions::{Place, text};
use super::graphs::Graph;
use super::pools;
use crate::grammar::Meaning;
use crate::grammar::term::Term;
use crate::layout::{BlankLine, Branch, Shape};
use generators::syntax::build::{name, sorted, value};
use generators::syntax::{
    Amount, Clause, ClauseKind, Domain, Flag, Line, Modifier, ModifierKind, Operator, Range, RowCount,
};

const ORDERS: [Meaning; 4] = [Meaning::Increasing, Meaning::NonDecreasing, Meaning::Decreasing, Meaning::NonIncreasing];

impl Writer<'_> {
    /// Gives the lines that must come before the repeat, and the repeat.
    pub(super) fn repeat(&mut self, repeat: usize) -> Option<(Vec<Line>, Clause)> {
        let own = &self.layout.repeats[repeat];
        if let Some(graph) = self.graphs.iter().position(|graph| graph.repeat == repeat) {
            return Some((Vec::new(), self.graph(graph)?));
        }
        // An array's `distinct` is about its words, so one with distinct letters takes rows. So does one that fills a set.
        let needs_rows = |it: usize| self.facts.values[it].has_distinct_characters || self.is_pooled(it);
        if let Some(only) = own.only_value().filter(|&it| own.is_an_array() && !needs_rows(it)) {
            return Some((Vec::new(), self.array(repeat, only)?));
        }
        let mut bodies: Vec<Vec<Line>> =
            (0..own.bodies.len()).map(|nth| self.block(Some(Branch { repeat, nth }))).collect::<Option<_>>()?;
        self.add_a_blank_line(repeat, &mut bodies[0]);
        for (nth, tally) in self.tallies(repeat) {
            bodies[nth].last_mut()?.push(ClauseKind::Assign(name(&tally), Some(Operator::Plus), 1.into()).into());
        }
        let mut body = if bodies.len() == 1 { bodies.pop()? } else { vec![vec![ClauseKind::Either(bodies).into()]] };
        let (mut before, mut modifiers) = (Vec::new(), Vec::new());
        for (nth, columns) in self.distinct_columns(repeat).into_iter().enumerate() {
            if nth == 0 {
                modifiers
                    .push(ModifierKind::Distinct(columns.iter().map(|&it| name(&self.names[it])).collect()).into());
                continue;
            }
            // Rows take one `distinct`, so a set keeps the others.
            let set = format!("seen_{}", self.names[columns[0]]);
            before.push(pools::declaration(&set));
            body.last_mut()?.extend(self.test_and_addition(&columns, &set));
        }
        if let Some((column, descends)) = own.columns().into_iter().find_map(|it| Some((it, self.take_order(it)?))) {
            modifiers.extend(sorted(vec![name(&self.names[column])], descends));
        }
        modifiers.extend(self.matrix(repeat));
        modifiers.extend(self.is_inline(repeat).then(|| Flag::Inline.into()));
        Some((before, ClauseKind::Repeat { count: self.row_count(repeat)?, body, modifiers }.into()))
    }

    /// A solution that reads by lines needs it. An empty array writes one.
    fn add_a_blank_line(&mut self, repeat: usize, test: &mut Vec<Line>) {
        let Some(blank) = self.layout.repeats[repeat].blank_line.filter(|_| !self.facts.blank_lines.is_empty()) else {
            return;
        };
        let nothing = Domain::Numbers(Range { low: 0.into(), high: 0.into() });
        let line = vec![value("blank", Some(RowCount::Plain(Amount::One(0.into()))), (nothing, Vec::new()))];
        test.insert(if blank == BlankLine::BeforeEach { 0 } else { test.len() }, line);
        self.facts.blank_lines.clear();
    }

    /// Gives the forms of query that must occur, each with the name that counts it.
    pub(super) fn tallies(&self, repeat: usize) -> Vec<(usize, String)> {
        let forms = self.facts.needed_forms.iter().filter(|form| form.repeat == repeat);
        forms.map(|form| (form.nth, format!("of_type{}", form.nth + 1))).collect()
    }

    pub(super) fn is_inline(&self, repeat: usize) -> bool {
        let own = &self.layout.repeats[repeat];
        let is_flat = |shape: &Shape| !matches!(shape, Shape::Repeat(inner) if !self.is_inline(*inner));
        !own.are_tests && own.bodies.iter().flatten().all(|item| !item.ends_line && is_flat(&item.shape))
    }

    fn row_count(&mut self, repeat: usize) -> Option<RowCount> {
        let own = &self.layout.repeats[repeat];
        if !self.indexed.contains(&repeat) {
            return Some(RowCount::Plain(Amount::One(self.count(&own.count(), own.block)?)));
        }
        let range = Range { low: own.first.into(), high: self.count(&own.last, own.block)? };
        Some(RowCount::Indexed(name(&self.index_name(repeat)), range))
    }

    /// Takes the sets of columns in which the rows differ. A strict order and a permutation are among them.
    fn distinct_columns(&mut self, repeat: usize) -> Vec<Vec<usize>> {
        let columns = self.layout.repeats[repeat].columns();
        let is_strict = |column: &&usize| {
            self.layout.list_of(**column).is_some()
                && [Meaning::Increasing, Meaning::Decreasing, Meaning::Permutation]
                    .iter()
                    .any(|&it| self.facts.values[**column].is(it))
        };
        let mut sets: Vec<Vec<usize>> = columns.iter().filter(is_strict).map(|&column| vec![column]).collect();
        for (set, _) in self.facts.distinct.extract_if(.., |(set, _)| set.iter().all(|it| columns.contains(it))) {
            sets.extend((!sets.iter().any(|known| known.iter().all(|it| set.contains(it)))).then_some(set));
        }
        columns.iter().for_each(|&it| self.facts.values[it].properties.retain(|(own, _)| *own != Meaning::Permutation));
        sets
    }

    /// Says whether a column descends, if it is in order.
    fn take_order(&mut self, column: usize) -> Option<bool> {
        let orders = Vec::from_iter(
            self.facts.values[column].properties.extract_if(.., |(meaning, _)| ORDERS.contains(meaning)),
        );
        orders.first().map(|(order, _)| matches!(order, Meaning::Decreasing | Meaning::NonIncreasing))
    }

    fn array(&mut self, repeat: usize, only: usize) -> Option<Clause> {
        let is_a_permutation = self.facts.values[only].is(Meaning::Permutation);
        let (mut domain, mut modifiers) = self.domain(only)?;
        modifiers.extend(self.take_where(only, true));
        let own = &self.layout.repeats[repeat];
        let count = self.count(&own.count(), own.block)?;
        let spans =
            |first: i128| domain == Domain::Numbers(Range { low: first.into(), high: count.clone().plus(first - 1) });
        let first = (0..=1).find(|&first| spans(first.into()));
        let is_distinct = !self.distinct_columns(repeat).is_empty();
        let order = self.take_order(only);
        match first {
            Some(first) if is_distinct && modifiers.is_empty() && order.is_none() => {
                domain = Domain::Permutation;
                modifiers.extend((first == 0).then(|| ModifierKind::From(0).into()));
            }
            _ if is_a_permutation && first.is_none() && !matches!(domain, Domain::Numbers(_)) => return None,
            _ => modifiers.extend(is_distinct.then(|| ModifierKind::Distinct(Vec::new()).into())),
        }
        modifiers.extend(order.into_iter().flat_map(|descends| sorted(Vec::new(), descends)));
        Some(value(&self.names[only].clone(), Some(self.row_count(repeat)?), (domain, modifiers)))
    }

    fn matrix(&mut self, repeat: usize) -> Vec<Modifier> {
        let own = &self.layout.repeats[repeat];
        let entry = match own.bodies[0][..].iter().map(|item| &item.shape).collect::<Vec<_>>()[..] {
            _ if own.are_tests => None,
            [Shape::Repeat(row)] => self.layout.repeats[*row].only_value(),
            [Shape::Value(word)] => Some(*word).filter(|&it| self.facts.values[it].is_a_word),
            _ => None,
        };
        let Some(entry) = entry.filter(|&it| self.facts.values[it].symmetry.take().is_some()) else {
            return Vec::new();
        };
        let diagonal = self.facts.values[entry].diagonal.take().and_then(|(value, _)| match value {
            Term::Number(digit, 0) if self.facts.values[entry].is_a_word => text(&digit.to_string()),
            _ => self.expression(&value, Place::In(own.block)),
        });
        [Flag::Symmetric.into()].into_iter().chain(diagonal.map(|it| ModifierKind::Diagonal(it).into())).collect()
    }

    fn graph(&mut self, nth: usize) -> Option<Clause> {
        let Graph { repeat, ref vertices, is_a_tree, starts_at_zero, ref flags, is_a_guess } = self.graphs[nth];
        let (own, vertices) = (&self.layout.repeats[repeat], vertices.clone());
        let columns = own.columns();
        let mut modifiers: Vec<Modifier> = flags.iter().map(|&flag| flag.into()).collect();
        modifiers.extend(starts_at_zero.then(|| ModifierKind::From(0).into()));
        modifiers.push(ModifierKind::As([0, 1].map(|end| name(&self.names[columns[end]]))).into());
        if is_a_guess {
            self.remarks.push(format!(
                "Nothing says that the edges {} {} form a tree, so that is a guess.",
                self.names[columns[0]], self.names[columns[1]]
            ));
        }
        let edges = if is_a_tree { None } else { Some(self.count(&own.count(), own.block)?) };
        let size = (self.expression(&vertices, Place::In(own.block))?, edges).into();
        let mut rest: Line = Vec::new();
        for (place, &column) in columns.iter().enumerate() {
            if place >= 2 {
                rest.push(self.lone_value(column)?);
            }
            rest.extend(self.pooling(column).into_iter().chain(self.take_requirements(column)));
        }
        Some(ClauseKind::Graph { size, modifiers, rest }.into())
    }
}
