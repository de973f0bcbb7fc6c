//! The rules that only all rows together can break: being distinct, and being a tree, a graph or a figure.

use super::figures;
use super::schema::{GraphRows, Rows, Schema, VarId};
use super::walk::State;
use crate::scanner::{Complaint, Scanned};
use crate::shapes::guarantees::Lack;

/// A fault is a broken rule, with the row that shows it.
pub struct Fault {
    pub row: usize,
    pub expected: String,
    pub found: String,
}

impl Fault {
    pub fn new(row: usize, expected: impl Into<String>, found: impl Into<String>) -> Fault {
        Fault { row, expected: expected.into(), found: found.into() }
    }
}

/// The rules across rows need to remember this much of the rows so far.
#[derive(Default)]
pub struct RowHistory {
    pub previous: Vec<i128>,
    pub current: Vec<i128>,
    /// Distinct rows keep their keys here. An array is its own list of keys, and leaves these empty.
    pub keys: Vec<i128>,
    pub key_ends: Vec<usize>,
    pub edges: Vec<(u32, u32)>,
    /// A figure keeps its intervals or its points here.
    pub pairs: Vec<[i128; 2]>,
    /// If set, the source built the figure to its rules.
    pub is_figure_sound: bool,
    pub positions: Vec<usize>,
}

pub fn names(schema: &Schema, columns: &[VarId]) -> String {
    columns.iter().map(|&var| schema.variables[var].name.as_str()).collect::<Vec<_>>().join(", ")
}

/// `end` is where the rows end, for a rule that no one row breaks.
pub fn check_across(rows: &Rows, history: &RowHistory, vertices: usize, end: usize, state: &State) -> Scanned<()> {
    let repeat = |row: usize| {
        let expected = format!("distinct values of {}", names(state.schema, &rows.distinct));
        Fault::new(row, expected, format!("that number {} repeats an earlier one", row + 1))
    };
    let fault = match (&rows.graph, rows.array) {
        (Some(graph), _) => graph_fault(graph, history, vertices, state),
        _ if rows.distinct.is_empty() => None,
        (None, Some(array)) => first_repeated_value(&state.values.lists[array]).map(repeat),
        (None, None) => first_repeated_row(history).map(repeat),
    };
    let figure = if history.is_figure_sound { None } else { rows.figure.as_ref() };
    let fault = fault.or_else(|| figures::fault(figure?, &history.pairs));
    let Some(Fault { row, expected, found }) = fault else { return Ok(()) };
    Err(Box::new(Complaint { at: history.positions.get(row).copied().unwrap_or(end), expected, found }))
}

fn graph_fault(graph: &GraphRows, history: &RowHistory, vertices: usize, state: &State) -> Option<Fault> {
    let Some(guarantees) = graph.guarantees(&state.values, vertices) else {
        return Some(Fault::new(0, "a route between vertices of the graph", "an end that is none"));
    };
    // A missing route says more than the pieces that it implies.
    let lack = guarantees.lack(graph.rules, vertices, &history.edges).map(|lack| match lack {
        Lack::DescendingEdge(edge) => Fault::new(edge, "the lower end first", "the higher"),
        Lack::OddCycleClosedBy(edge) => Fault::new(edge, "a bipartite graph", "an edge that closes an odd cycle"),
        Lack::NoRoute((from, to)) => {
            let [from, to] = [from, to].map(|vertex| i128::from(vertex) + graph.first_label);
            Fault::new(history.edges.len().saturating_sub(1), format!("a route from {from} to {to}"), "none")
        }
    });
    let breach = || graph.rules.breach(vertices, &history.edges);
    lack.or_else(|| breach().map(|breach| Fault::new(breach.edge, breach.expected, breach.found)))
}

fn first_repeated_value(values: &[i128]) -> Option<usize> {
    // Permutations are the common case, and a table is several times faster for them than sorting.
    let table_size = 2 * values.len() + 2;
    if values.iter().all(|value| (0..table_size as i128).contains(value)) {
        let mut is_taken = vec![false; table_size];
        return values.iter().position(|&value| std::mem::replace(&mut is_taken[value as usize], true));
    }
    first_repeat(values.len(), |row| &values[row..=row])
}

fn first_repeated_row(RowHistory { keys, key_ends, .. }: &RowHistory) -> Option<usize> {
    if keys.len() == key_ends.len() {
        return first_repeated_value(keys);
    }
    first_repeat(key_ends.len(), |row| &keys[row.checked_sub(1).map_or(0, |before| key_ends[before])..key_ends[row]])
}

/// Finds the first of so many rows whose key came before.
fn first_repeat<'k>(rows: usize, key: impl Fn(usize) -> &'k [i128]) -> Option<usize> {
    let digest = |row| {
        key(row)
            .iter()
            .fold(0_u64, |hash, &value| (hash ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32))
    };
    let mut order: Vec<(u64, usize)> = (0..rows).map(|row| (digest(row), row)).collect();
    order.sort_unstable_by_key(|&(digest, _)| digest);
    let mut first_repeat = None;
    for alike in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        alike.sort_unstable_by_key(|&(_, row)| (key(row), row));
        let repeats = alike.windows(2).filter(|pair| key(pair[0].1) == key(pair[1].1)).map(|pair| pair[1].1);
        first_repeat = repeats.chain(first_repeat).min();
    }
    first_repeat
}
