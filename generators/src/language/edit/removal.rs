//! Takes positions out of a count: out of every sequence that follows it, and out of every index into it.

use crate::language::outline::{Outline, Role, Sequence};
use crate::language::schema::Schema;
use crate::shapes::{Adjacency, Edge, renumbered, rooted::Rooted};
use std::collections::HashSet;
use std::ops::Range;

/// A graph with more vertices than this has mostly isolated ones, and is not worth a table per vertex.
const MOST_CONTRACTED: usize = 4_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mending {
    /// Indexes follow their targets, vertices merge into a neighbour, and a permutation keeps its order.
    Renumber,
    /// Indexes stay where they fit, and a permutation keeps its cycles.
    Clamp,
    /// This renumbers too, but a vertex takes its edges with it.
    DropEdges,
}

pub struct Removal<'a> {
    schema: &'a Schema,
    outline: &'a Outline,
    old: &'a [i128],
    tape: Vec<i128>,
    gone: Vec<bool>,
}

pub fn edges_of(sequence: &Sequence, tape: &[i128]) -> Vec<Edge> {
    let first = sequence.graph.as_ref().map_or(0, |graph| graph.first_label);
    let end = |cell: u32| (tape[cell as usize] - first) as u32;
    sequence.bounds[..sequence.len()].iter().map(|&row| (end(row), end(row + 1))).collect()
}

impl<'a> Removal<'a> {
    pub fn apply(
        schema: &'a Schema,
        outline: &'a Outline,
        old: &'a [i128],
        count: u32,
        range: Range<usize>,
        mending: Mending,
    ) -> Option<Vec<i128>> {
        let mut removal = Removal { schema, outline, old, tape: old.to_vec(), gone: vec![false; old.len()] };
        removal.positions(count, range, mending)?;
        Some(removal.tape.into_iter().zip(removal.gone).filter(|(_, gone)| !gone).map(|(value, _)| value).collect())
    }

    fn positions(&mut self, count: u32, range: Range<usize>, mending: Mending) -> Option<()> {
        let outline = self.outline;
        let axis = outline.axes.get(&count)?;
        let before = self.old[count as usize];
        self.tape[count as usize] -= range.len() as i128;
        let mut heirs = None;
        for &graph in &axis.graphs {
            heirs = self.vertices(&outline.sequences[graph], count, &range, mending).or(heirs);
        }
        let mut lists = Vec::new();
        for (index, formula) in axis.sequences.iter().filter(|(index, _)| !axis.graphs.contains(index)) {
            let sequence = &outline.sequences[*index];
            let after = before - range.len() as i128;
            let length = usize::try_from(formula.as_ref().map_or(Some(after), |formula| formula.at(after))?).ok()?;
            let fewer = sequence.len().checked_sub(length)?;
            // With N - 1 parents, position 0 has no element; with 2 N values, each position has two.
            let missing = if fewer == range.len() { (before as usize).saturating_sub(sequence.len()) } else { 0 };
            let start = (range.start.checked_mul(fewer)? / range.len()).saturating_sub(missing).min(length);
            self.gone[sequence.cells(start..start + fewer)].fill(true);
            lists.push((sequence, missing));
        }
        self.indexes(count, &range, mending, heirs.as_deref(), &lists)?;
        if mending == Mending::Renumber {
            lists.iter().for_each(|(sequence, _)| self.close_gaps(sequence));
        }
        Some(())
    }

    /// Ranks the rest of a covering array, and ends its range there. Without it a value's last copy cannot go.
    fn close_gaps(&mut self, sequence: &Sequence) {
        let Some(end) = sequence.covers_up_to.filter(|end| !self.outline.axes.contains_key(end)) else { return };
        let kept: Vec<usize> = sequence.cells(0..sequence.len()).filter(|&cell| !self.gone[cell]).collect();
        let Some(range) = kept.first().map(|&cell| self.outline.cells[cell]) else { return };
        let values = crate::sort::distinct(kept.iter().map(|&cell| self.old[cell]));
        for cell in kept {
            self.tape[cell] = range.low + values.partition_point(|&value| value < self.old[cell]) as i128;
        }
        let lost = range.high - range.low + 1 - values.len() as i128;
        self.tape[end as usize] = self.old[end as usize].saturating_sub(lost);
    }

    /// Mends the values that the count bounds.
    fn indexes(
        &mut self,
        count: u32,
        range: &Range<usize>,
        mending: Mending,
        heirs: Option<&[u32]>,
        lists: &[(&Sequence, usize)],
    ) -> Option<()> {
        let outline = self.outline;
        let points_here = |cell: usize| outline.cells[cell].bounded_by == Some(count);
        let first_label = |cell: usize| i128::from(!self.schema.variables[outline.cells[cell].var].from_zero);
        let mut mended = vec![false; self.old.len()];
        for &graph in &outline.axes[&count].graphs {
            let sequence = &outline.sequences[graph];
            sequence.bounds[..sequence.len()].iter().for_each(|&row| mended[row as usize..][..2].fill(true));
        }
        for &(sequence, missing) in lists {
            let cells = sequence.cells(0..sequence.len());
            if cells.is_empty() || cells.len() != sequence.len() || !points_here(cells.start) {
                continue;
            }
            let first = first_label(cells.start);
            if sequence.is_distinct && missing == 0 && mending != Mending::Clamp {
                let mut kept: Vec<usize> = cells.clone().filter(|&cell| !self.gone[cell]).collect();
                crate::sort::by_key(&mut kept, |&cell| self.old[cell]);
                kept.into_iter().zip(first..).for_each(|(cell, rank)| self.tape[cell] = rank);
            } else if sequence.is_distinct || mending != Mending::Clamp {
                let targets: Vec<i128> = self.old[cells.clone()].iter().map(|value| value - first).collect();
                let spliced = splice(targets, missing, range);
                cells.clone().zip(spliced).for_each(|(cell, target)| self.tape[cell] = target + first);
            } else {
                continue;
            }
            mended[cells].fill(true);
        }
        for cell in (count as usize..self.old.len()).filter(|&cell| points_here(cell) && !mended[cell]) {
            if self.gone[cell] || outline.cells[cell].role != Role::Value {
                continue;
            }
            if outline.axes.contains_key(&(cell as u32)) {
                // A count that this one bounds must shrink with it, and loses its last rows.
                let value = self.tape[cell];
                let most = outline.cells[cell].high.saturating_sub(range.len() as i128);
                if value == self.old[cell] && value > most && most >= 0 {
                    self.positions(cell as u32, most as usize..value as usize, Mending::Clamp)?;
                }
            } else if mending != Mending::Clamp {
                let first = first_label(cell);
                let position = self.old[cell].saturating_sub(first);
                let heir = heirs.and_then(|heirs| heirs.get(usize::try_from(position).ok()?));
                self.tape[cell] = first + heir.map_or_else(|| shifted(position, range), |&heir| heir.into());
            }
        }
        Some(())
    }

    /// Removes vertices from a graph, and returns what each old vertex became if they were merged.
    fn vertices(
        &mut self,
        sequence: &Sequence,
        count: u32,
        range: &Range<usize>,
        mending: Mending,
    ) -> Option<Vec<u32>> {
        let graph = sequence.graph.as_ref()?;
        let edges = edges_of(sequence, self.old);
        let merges = mending != Mending::DropEdges && graph.vertices <= MOST_CONTRACTED && range.end <= graph.vertices;
        let heirs = (merges && range.len() < graph.vertices)
            .then(|| Rooted::new(&Adjacency::undirected(graph.vertices, &edges)).contract(range.clone(), false).label);
        let moved = |vertex: u32| {
            heirs.as_ref().map_or_else(|| renumbered(vertex, range), |heirs| Some(heirs[vertex as usize]))
        };
        let mut seen = HashSet::new();
        let mut dropped = Vec::new();
        for (row, &(a, b)) in edges.iter().enumerate() {
            let mut is_new = |edge| graph.rules.multi || graph.rules.tree || seen.insert(graph.rules.key(edge));
            match moved(a).zip(moved(b)).filter(|&(x, y)| (x != y || a == b) && is_new((x, y))) {
                Some((x, y)) => {
                    let (x, y) = if graph.ascending { (x.min(y), x.max(y)) } else { (x, y) };
                    let cell = sequence.bounds[row] as usize;
                    self.tape[cell..cell + 2].copy_from_slice(&[x, y].map(|end| i128::from(end) + graph.first_label));
                }
                None => dropped.push(row),
            }
        }
        let mut aligned = vec![sequence];
        if let Some(edge_count) = sequence.counted_by.filter(|&cell| cell != count) {
            self.tape[edge_count as usize] -= dropped.len() as i128;
            let others =
                self.outline.axes[&edge_count].sequences.iter().map(|(index, _)| &self.outline.sequences[*index]);
            aligned.extend(others.filter(|other| other.len() == sequence.len()));
        }
        for (sequence, &row) in aligned.iter().flat_map(|sequence| dropped.iter().map(move |row| (sequence, row))) {
            self.gone[sequence.cells(row..row + 1)].fill(true);
        }
        heirs
    }
}

/// Says where a position lands; a removed one lands just before the gap.
fn shifted(position: i128, gone: &Range<usize>) -> i128 {
    match position {
        _ if position < gone.start as i128 => position,
        _ if position >= gone.end as i128 => position - gone.len() as i128,
        _ => (gone.start as i128 - 1).max(0),
    }
}

/// Mends a list that points into itself, as parents and permutations do: a pointer to a removed element goes on
/// to where that one pointed. The first `missing` positions have no element.
fn splice(mut targets: Vec<i128>, missing: usize, gone: &Range<usize>) -> Vec<i128> {
    let length = targets.len();
    let removed = |target: i128| {
        let position = usize::try_from(target).ok().filter(|position| gone.contains(position))?;
        position.checked_sub(missing).filter(|&element| element < length)
    };
    let mut resolved = vec![false; length];
    let mut path = Vec::new();
    for element in (0..length).filter(|element| !gone.contains(&(element + missing))) {
        let mut target = targets[element];
        while let Some(next) = removed(target) {
            target = targets[next];
            if std::mem::replace(&mut resolved[next], true) {
                break;
            }
            path.push(next);
        }
        path.drain(..).chain([element]).for_each(|passed| targets[passed] = target);
    }
    targets.into_iter().map(|target| shifted(target, gone)).collect()
}
