//! Builds the description's tree from the layout and the rules. A rule that finds no place in it leaves its sentence unread.

mod expressions;
mod facts;
mod graphs;
mod lists;
mod pools;
mod ranges;
mod values;

use crate::grammar::Meaning;
use crate::grammar::lexer::is_in;
use crate::grammar::term::{Access, Term};
use crate::layout::{Block, Layout, Shape};
use crate::rules::{Condition, Rule};
use crate::sentence::Sentence;
use facts::{Facts, Told};
use generators::syntax::build::{name, require, value};
use generators::syntax::{
    Clause, ClauseKind, Description, Expression, Function, Line, Modifier, ModifierKind, Operator, Quoted,
};
use graphs::Graph;
use ranges::Ranges;
use std::collections::BTreeSet;

/// The language has a meaning of its own for these.
const RESERVED: &str = "repeat either or and not require glue in let add remove tree graph set multiset permutation string where from to as";

pub struct Draft {
    /// There is none if the layout cannot be stated.
    pub tree: Option<Description>,
    pub unread: BTreeSet<usize>,
    /// Each says what had to be guessed.
    pub remarks: Vec<String>,
    /// These variables have a guessed bound.
    pub guessed: Vec<String>,
}

/// A condition stands right after the last value that it needs, or else at the end of a block.
#[derive(Clone, Copy, PartialEq)]
enum Spot {
    After(usize),
    EndOf(Block),
}

struct Writer<'a> {
    layout: &'a Layout,
    facts: Facts,
    ranges: Ranges,
    graphs: Vec<Graph>,
    names: Vec<String>,
    /// These repeats need a name for their index.
    indexed: BTreeSet<usize>,
    remarks: Vec<String>,
    guessed: Vec<String>,
}

pub fn draft(layout: &Layout, sentences: &[Sentence], rules: &[Rule]) -> Draft {
    let mut facts = Facts::of(layout, sentences, rules);
    bound_permutations(layout, &mut facts);
    let ranges = ranges::of(layout, &mut facts);
    let graphs = graphs::of(layout, sentences, &mut facts, &ranges);
    settle_permutations(layout, &mut facts, &ranges);
    let mut writer = Writer {
        layout,
        facts,
        ranges,
        graphs,
        names: names(layout),
        indexed: BTreeSet::new(),
        remarks: Vec::new(),
        guessed: Vec::new(),
    };
    // What comes later may need the index of an earlier list, so the first time only finds those.
    let conditions = writer.facts.conditions.clone();
    conditions.iter().for_each(|(condition, _)| drop(writer.placed(condition)));
    let tree = writer.block(None).filter(|lines| !lines.is_empty()).map(Description);
    let Facts { values, conditions, distinct, blank_lines, mut unread, .. } = writer.facts;
    unread.extend(blank_lines);
    unread.extend(conditions.iter().map(|(_, sentence)| sentence).chain(distinct.iter().map(|(_, sentence)| sentence)));
    for own in values {
        let is_stated = |meaning: Meaning| {
            meaning == Meaning::Prime && !own.is_a_word || meaning == Meaning::Balanced && own.is_a_word
        };
        unread.extend(own.properties.iter().filter(|(meaning, _)| !is_stated(*meaning)).map(|(_, sentence)| sentence));
        unread.extend(own.symmetry.into_iter().chain(own.diagonal.map(|(_, sentence)| sentence)));
    }
    Draft { tree, unread, remarks: writer.remarks, guessed: writer.guessed }
}

fn count_of(layout: &Layout, variable: usize) -> Option<Term> {
    let list = &layout.repeats[layout.list_of(variable)?];
    layout.resolved(&list.count(), list.block)
}

/// A permutation needs no bounds of its own.
fn bound_permutations(layout: &Layout, facts: &mut Facts) {
    for variable in 0..layout.variables.len() {
        let said = facts.values[variable].properties.iter().find(|(meaning, _)| *meaning == Meaning::Permutation);
        let has_bounds = facts.links.iter().any(|link| link.low == Term::each(variable));
        if let (Some(&(_, sentence)), Some(count), false) = (said, count_of(layout, variable), has_bounds) {
            let links = [(1.into(), Term::each(variable)), (Term::each(variable), count)];
            facts.links.extend(links.map(|(low, high)| facts::Link { low, high, gap: 0, sentence }));
        }
    }
}

/// A permutation that is mentioned in passing is the one list with room for it. Where there are several, it is unread.
fn settle_permutations(layout: &Layout, facts: &mut Facts, ranges: &Ranges) {
    let has_room = |variable: usize| match (&ranges[variable].each_ref().map(Vec::as_slice), count_of(layout, variable))
    {
        ([[(low, _)], [(high, _)]], Some(count)) => low.constant().is_some_and(|low| *high == count.plus(low - 1)),
        _ => false,
    };
    let is_known = |variable: usize| {
        facts.values[variable].is(Meaning::Permutation) || facts.distinct.iter().any(|(set, _)| set[..] == [variable])
    };
    let open: Vec<Told<usize>> =
        facts.maybe_permutations.iter().copied().filter(|&(it, _)| has_room(it) && !is_known(it)).collect();
    if !(0..ranges.len()).any(is_known) {
        facts.unread.extend(open.iter().map(|(_, sentence)| sentence));
    }
    for variable in (0..ranges.len()).filter(|&it| !has_room(it)) {
        let misfits = facts.values[variable].properties.iter().filter(|(meaning, _)| *meaning == Meaning::Permutation);
        facts.unread.extend(misfits.map(|(_, sentence)| sentence));
    }
}

/// Keeps the statement's names, with a number where two would be seen at once.
fn names(layout: &Layout) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for variable in &layout.variables {
        let index = |index: &Term| {
            index.constant().map(|it| it.abs().to_string()).or(index.name().map(|it| format!("_{}", it.base)))
        };
        let own: String =
            [variable.name.base.clone()].into_iter().chain(variable.name.indexes.iter().filter_map(index)).collect();
        let is_taken = |name: &String| {
            let is_in_sight = |other: usize| {
                let theirs = layout.variables[other].block;
                let list = layout.list_of(other).map(|it| &layout.repeats[it]).filter(|it| it.is_an_array());
                layout.is_within(variable.block, list.map_or(theirs, |it| it.block))
            };
            is_in(RESERVED, name) || (0..names.len()).any(|other| names[other] == *name && is_in_sight(other))
        };
        let numbered = (2..).map(|number| format!("{own}_{number}"));
        names.extend(std::iter::once(own.clone()).chain(numbered).find(|name| !is_taken(name)));
    }
    names
}

impl Writer<'_> {
    fn block(&mut self, block: Block) -> Option<Vec<Line>> {
        let (mut lines, mut line): (Vec<Line>, Line) = (Vec::new(), Vec::new());
        let mut requirements = Vec::new();
        let items = self.layout.items(block);
        for (place, item) in items.iter().enumerate() {
            let is_tall = matches!(item.shape, Shape::Repeat(repeat) if !self.is_inline(repeat));
            if is_tall && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
                lines.extend(requirements.drain(..).map(|it| vec![it]));
            }
            match &item.shape {
                Shape::Literal(text) if text.parse::<u32>().is_ok() => {
                    line.push(ClauseKind::Numeral(text.clone()).into())
                }
                Shape::Literal(text) => line.push(ClauseKind::Text(Quoted::new(text.as_bytes())?).into()),
                &Shape::Value(variable) => {
                    join(&mut line, self.lone_value(variable)?);
                    line.extend(self.pooling(variable));
                    requirements.extend(self.take_requirements(variable));
                }
                &Shape::Repeat(repeat) => {
                    let (before, clause) = self.repeat(repeat)?;
                    lines.extend(self.open_pools(repeat).into_iter().chain(before));
                    for (_, tally) in self.tallies(repeat) {
                        lines.push(vec![ClauseKind::Let(name(&tally), 0.into()).into()]);
                        requirements.push(require(Operator::AtLeast.between(tally.as_str(), 1)));
                    }
                    line.push(clause);
                }
            }
            if item.ends_line || is_tall || place + 1 == items.len() {
                lines.push(std::mem::take(&mut line));
                lines.extend(requirements.drain(..).map(|it| vec![it]));
            }
        }
        lines.extend(self.take_conditions(Spot::EndOf(block), |_| true).into_iter().map(|it| vec![require(it)]));
        Some(lines).filter(|lines| !lines.is_empty())
    }

    fn lone_value(&mut self, variable: usize) -> Option<Clause> {
        let (domain, mut modifiers) = self.domain(variable)?;
        modifiers.extend(self.take_where(variable, false));
        Some(value(&self.names[variable], None, (domain, modifiers)))
    }

    /// An array's elements take all their conditions so, and a lone number those that only bar some values.
    fn take_where(&mut self, variable: usize, is_an_array: bool) -> Option<Modifier> {
        let is_a_word = self.facts.values[variable].is_a_word;
        let bars_values = |it: &Condition| {
            matches!(it, Condition::Compare(_, _, Term::Text(_)))
                || !is_a_word
                    && matches!(
                        it,
                        Condition::Compare(_, Operator::Unequal, _)
                            | Condition::Compare(Term::Operation(Operator::Remainder, _), ..)
                    )
        };
        let all = self.take_conditions(Spot::After(variable), |it| is_an_array || bars_values(it));
        all.into_iter().reduce(|both, next| Operator::And.between(both, next)).map(|it| ModifierKind::Where(it).into())
    }

    fn take_requirements(&mut self, variable: usize) -> Vec<Clause> {
        self.take_conditions(Spot::After(variable), |_| true).into_iter().map(require).collect()
    }

    fn take_conditions(&mut self, spot: Spot, is_wanted: impl Fn(&Condition) -> bool) -> Vec<Expression> {
        let mut taken = Vec::new();
        for (condition, sentence) in std::mem::take(&mut self.facts.conditions) {
            match Some(&condition)
                .filter(|it| is_wanted(it) && self.spot(it) == Some(spot))
                .and_then(|it| self.placed(it))
            {
                Some(expression) => taken.extend((!taken.contains(&expression)).then_some(expression)),
                None => self.facts.conditions.push((condition, sentence)),
            }
        }
        taken
    }

    fn placed(&mut self, condition: &Condition) -> Option<Expression> {
        let block = match self.spot(condition)? {
            Spot::After(variable) => self.layout.variables[variable].block,
            Spot::EndOf(block) => block,
        };
        self.condition(condition, block)
    }

    fn spot(&self, condition: &Condition) -> Option<Spot> {
        let layout = self.layout;
        let outside_its_lists = |variable: usize| {
            layout.around(layout.variables[variable].block).find(|it| layout.repeats[it.repeat].are_tests)
        };
        let whole = match condition {
            Condition::RowTotal(left, _, right) => {
                let last = [left, right].into_iter().flat_map(Term::variables).max()?;
                return Some(Spot::EndOf(layout.repeats[layout.list_of(last)?].block));
            }
            Condition::Total(..) => return Some(Spot::EndOf(None)),
            &Condition::Occurs { word, is_of_each_word: true, .. } => return Some(Spot::After(word)),
            &Condition::Occurs { word, .. } => return Some(Spot::EndOf(outside_its_lists(word))),
            Condition::Some { left, .. } => {
                return Some(Spot::EndOf(outside_its_lists(left.variables().into_iter().max()?)));
            }
            Condition::Compare(left, _, right) => Term::Tuple(vec![left.clone(), right.clone()]),
            Condition::Differ(tuples) => Term::Tuple(tuples.concat()),
        };
        let last = whole.variables().into_iter().max()?;
        if let Condition::Compare(Term::Variable(word, Access::At(_)), _, Term::Text(_)) = condition
            && layout.list_of(*word).is_none()
        {
            return Some(Spot::After(last));
        }
        let is_a_sum = |term: &Term| matches!(term, Term::Call(Function::Sum, _));
        Some(match layout.list_of(last) {
            None if whole
                .contains(&|it| is_a_sum(it) && it.variables().iter().all(|&it| layout.list_of(it).is_none())) =>
            {
                Spot::EndOf(None)
            }
            _ if whole.contains(&|it| is_a_sum(it) || matches!(it, Term::Variable(_, Access::At(_)))) => {
                Spot::EndOf(outside_its_lists(last))
            }
            _ => Spot::After(last),
        })
    }
}

/// Adds a value to a line. Neighbours with one domain share it, as in `n, m: 1..10`.
fn join(line: &mut Line, clause: Clause) {
    if let (
        Some(ClauseKind::Values { heads, domain, modifiers }),
        ClauseKind::Values { heads: next, domain: theirs, modifiers: more },
    ) = (line.last_mut().map(|last| &mut last.node), &clause.node)
        && domain == theirs
        && modifiers.is_empty()
        && more.is_empty()
        && heads[0].length.is_none()
    {
        return heads.extend(next.clone());
    }
    line.push(clause);
}
