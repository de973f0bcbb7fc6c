//! What a description's inputs are made of, as far as aimed inputs need to know: what each count counts, and which
//! kinds of value there are.

use super::ranges::limits;
use super::schema::{Block, Extent, Item, LetterRules, Number, Rows, Schema, VarId};
use crate::killers::Features;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    /// The lengths are numbered as they are defined.
    Length(usize),
    Vertices {
        edges: Option<VarId>,
    },
    Edges {
        vertices: VarId,
    },
    /// It is an end of a pair such as `U: 1..N, V: 1..N`. N then counts vertices, even if no list has that length.
    End,
    Tests,
    Rows,
}

/// Pairs from a wider range are points, not edges.
const MOST_VERTICES: i128 = 10_000_000;

pub struct Anatomy {
    /// Each variable has an entry for what it counts, which is `Rows` if it is no count.
    pub counted: Vec<Counted>,
    pub features: Features,
}

struct Survey<'d> {
    schema: &'d Schema,
    anatomy: Anatomy,
    word_lengths: Vec<VarId>,
    array_lengths: Vec<VarId>,
}

impl Anatomy {
    pub fn of(schema: &Schema) -> Anatomy {
        let anatomy = Anatomy { counted: vec![Counted::Rows; schema.variables.len()], features: Features::default() };
        let mut survey = Survey { schema, anatomy, word_lengths: Vec::new(), array_lengths: Vec::new() };
        survey.block(&schema.root, 1);
        let Survey { mut anatomy, word_lengths, array_lengths, .. } = survey;
        let mut lengths = if word_lengths.is_empty() { array_lengths } else { word_lengths };
        lengths.retain(|&var| anatomy.counted[var] == Counted::Rows);
        crate::sort::distinct(lengths)
            .into_iter()
            .enumerate()
            .for_each(|(nth, var)| anatomy.counted[var] = Counted::Length(nth));
        anatomy
    }
}

impl Survey<'_> {
    /// `repeats` is how often the block can occur.
    fn block(&mut self, block: &Block, repeats: i128) {
        for item in &block.items {
            match item {
                Item::Number(number) => self.number(number, repeats),
                Item::Word(word) => {
                    let features = &mut self.anatomy.features;
                    if word.alphabet.len() > 1 && !word.balanced && word.letters == LetterRules::default() {
                        features.longest_word = features.longest_word.max(self.schema.variables[word.var].longest);
                    }
                    match &word.length {
                        Extent::Exactly(length) => self.word_lengths.extend(length.variables()),
                        Extent::Between(..) => self.word_lengths.push(word.var),
                    }
                }
                Item::Rows(rows) => self.rows(rows, repeats),
                Item::Either(branches) => branches.iter().for_each(|branch| self.block(branch, repeats)),
                Item::Glue(parts) => self.block(parts, repeats),
                Item::Literal(_) | Item::Require(_) | Item::Update(_) | Item::LineEnd => {}
            }
        }
    }

    fn number(&mut self, number: &Number, repeats: i128) {
        let variable = &self.schema.variables[number.var];
        let features = &mut self.anatomy.features;
        if variable.is_count || variable.scale > 0 || !variable.spellings.is_empty() {
            return;
        }
        if !variable.is_index && self.anatomy.counted[number.var] != Counted::End {
            features.largest_value = features.largest_value.max(variable.limits.1);
        }
        if repeats >= Features::LONG_LIST {
            features.largest_in_a_long_list = features.largest_in_a_long_list.max(variable.limits.1);
        }
    }

    fn rows(&mut self, rows: &Rows, repeats: i128) {
        let variables = &self.schema.variables;
        let repeats = repeats.saturating_mul(limits(rows.extent.high(), variables).1);
        let counts = rows.extent.high().variables();
        let count = counts.first().copied();
        let vertices = match &rows.graph {
            Some(graph) => Some(graph.vertices.variables().first().copied()),
            None => self.note_pairs(&rows.body),
        };
        if let Some(vertices) = vertices {
            self.edges(rows, vertices, count);
        }
        if rows.array.is_some() {
            self.array_lengths.extend(&counts);
        }
        let defines_a_count = rows.columns().any(|number| variables[number.var].is_count);
        let has_lists = rows.body.items.iter().any(|item| matches!(item, Item::Rows(_) | Item::Word(_)));
        if let Some(count) = count
            && defines_a_count
            && has_lists
            && self.anatomy.counted[count] == Counted::Rows
        {
            self.anatomy.counted[count] = Counted::Tests;
        }
        if rows.graph.is_none() {
            return self.block(&rows.body, repeats);
        }
        rows.columns().skip(2).for_each(|number| self.number(number, repeats));
    }

    fn edges(&mut self, rows: &Rows, vertices: Option<VarId>, count: Option<VarId>) {
        let Anatomy { counted, features } = &mut self.anatomy;
        // Beside a real graph, pairs of indexes are questions about it; and so they are about a word.
        let is_about_a_word = vertices.is_some_and(|bound| self.word_lengths.contains(&bound));
        if rows.graph.is_none() && (self.schema.has_graph || is_about_a_word) {
            return;
        }
        features.has_edges = true;
        features.has_cycles |= rows.graph.as_ref().is_none_or(|graph| !graph.rules.is_forest());
        let Some(vertices) = vertices else { return };
        let edges = count.filter(|&edges| edges != vertices);
        counted[vertices] = Counted::Vertices { edges };
        if let Some(edges) = edges {
            counted[edges] = Counted::Edges { vertices };
        }
    }

    /// Notes where a row has two indexes of one range side by side, and gives the variable that bounds them.
    fn note_pairs(&mut self, row: &Block) -> Option<Option<VarId>> {
        let mut bound = None;
        for items in row.items.windows(2) {
            if let [Item::Number(a), Item::Number(b)] = items
                && (&a.low, &a.high) == (&b.low, &b.high)
                && self.may_be_a_vertex(a)
            {
                (self.anatomy.counted[a.var], self.anatomy.counted[b.var]) = (Counted::End, Counted::End);
                bound = bound.or(Some(a.high.variables().first().copied()));
            }
        }
        for item in &row.items {
            if let Item::Either(branches) = item {
                branches.iter().for_each(|branch| bound = bound.or(self.note_pairs(branch)));
            }
        }
        bound
    }

    fn may_be_a_vertex(&self, number: &Number) -> bool {
        let variable = &self.schema.variables[number.var];
        let is_numbered = matches!(variable.limits, (0 | 1, ..=MOST_VERTICES)) && variable.scale == 0;
        !variable.is_count && (variable.is_index || is_numbered && number.high.variables().len() == 1)
    }
}
