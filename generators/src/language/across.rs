//! The rules that only all rows together can break: being distinct, and being a tree or a graph.

use super::ast::{Description, Rows, VarId};
use crate::scanner::{Complaint, Scanned};

/// What the rules across rows need to remember of the rows so far.
#[derive(Default)]
pub struct RowHistory {
    pub previous: Vec<i128>,
    pub current: Vec<i128>,
    pub keys: Vec<i128>,
    pub key_ends: Vec<usize>,
    pub edges: Vec<(u32, u32)>,
    pub positions: Vec<usize>,
}

pub fn names(description: &Description, columns: &[VarId]) -> String {
    columns.iter().map(|&var| description.variables[var].name.as_str()).collect::<Vec<_>>().join(", ")
}

/// `end` is where the rows end, for a rule that no one row breaks.
pub fn check_across(
    rows: &Rows,
    history: &RowHistory,
    vertices: usize,
    end: usize,
    description: &Description,
) -> Scanned<()> {
    let complain = |row: usize, expected: String, found: &str| {
        Err(Box::new(Complaint {
            at: history.positions.get(row).copied().unwrap_or(end),
            expected,
            found: found.into(),
        }))
    };
    if let Some(graph) = &rows.graph {
        let breach = graph.rules.breach(vertices, &history.edges);
        return breach.map_or(Ok(()), |breach| complain(breach.edge, breach.expected.into(), breach.found));
    }
    first_repeat(history).map_or(Ok(()), |row| {
        let found = format!("that number {} repeats an earlier one", row + 1);
        complain(row, format!("distinct values of {}", names(description, &rows.distinct)), &found)
    })
}

/// The first row whose key came before.
fn first_repeat(history: &RowHistory) -> Option<usize> {
    // Permutations are the common case, and a table is several times faster for them than sorting.
    let table_size = 2 * history.key_ends.len() + 2;
    if history.keys.len() == history.key_ends.len()
        && history.keys.iter().all(|key| (0..table_size as i128).contains(key))
    {
        let mut is_taken = vec![false; table_size];
        return history.keys.iter().position(|&key| std::mem::replace(&mut is_taken[key as usize], true));
    }
    let key = |row: usize| {
        &history.keys[row.checked_sub(1).map_or(0, |before| history.key_ends[before])..history.key_ends[row]]
    };
    let digest = |row| {
        key(row)
            .iter()
            .fold(0_u64, |hash, &value| (hash ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32))
    };
    let mut order: Vec<(u64, usize)> = (0..history.key_ends.len()).map(|row| (digest(row), row)).collect();
    order.sort_unstable_by_key(|&(digest, _)| digest);
    let mut first_repeat = None;
    for alike in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        alike.sort_unstable_by_key(|&(_, row)| (key(row), row));
        let repeats = alike.windows(2).filter(|pair| key(pair[0].1) == key(pair[1].1)).map(|pair| pair[1].1);
        first_repeat = repeats.chain(first_repeat).min();
    }
    first_repeat
}
