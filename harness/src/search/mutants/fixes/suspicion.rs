//! How likely each part of a source is to hold the slip, by the cases that reach it.

use super::Clues;
use super::statements::is_a_block;
use crate::search::mutants::declarations::leftmost_name;
use crate::search::mutants::host::is_a_function;
use crate::search::mutants::marks::is_marked;
use crate::search::mutants::syntax::{Syntax, children, field};
use std::collections::BTreeMap;
use std::ops::Range;
use tree_sitter::Node;

/// One edit cannot mend a case that never reaches it, but the same edit in several places can.
const REACHED_BY_SOME: f32 = 0.05;
/// The marks do not show whether this was reached.
const UNSEEN: f32 = 0.03;
/// Every failing case reaches these. So does every passing one, or none.
const REACHED_BY_ALL: f32 = 0.6;
const ONLY_IN_FAILURES: f32 = 3.0;
const BLAMED: f32 = 4.0;
/// A function with such a name comes from a template, and has read or printed rightly before.
const PLUMBING: [&str; 9] = ["read", "next", "scan", "hasnext", "getc", "write", "print", "flush", "skip"];
const OF_PLUMBING: f32 = 0.05;

/// This says how many cases have reached each line.
#[derive(Default)]
pub struct Spectrum {
    failing: Reach,
    passing: Reach,
}

#[derive(Clone, Copy)]
pub struct Counts {
    pub failing: usize,
    pub passing: usize,
}

#[derive(Default)]
struct Reach {
    cases: usize,
    by_line: BTreeMap<usize, usize>,
}

impl Reach {
    fn of(&self, line: usize) -> usize {
        self.by_line.get(&line).copied().unwrap_or(0)
    }
}

impl Spectrum {
    pub fn add(&mut self, has_failed: bool, lines: impl IntoIterator<Item = usize>) {
        let reach = if has_failed { &mut self.failing } else { &mut self.passing };
        reach.cases += 1;
        lines.into_iter().for_each(|line| *reach.by_line.entry(line).or_default() += 1);
    }

    pub fn cases(&self) -> Counts {
        Counts { failing: self.failing.cases, passing: self.passing.cases }
    }

    /// Gives the lines that no passing case reaches, and most failing ones do.
    pub fn only_in_failures(&self) -> Vec<usize> {
        let is_telling = |line: &usize| self.passing.of(*line) == 0 && 2 * self.failing.of(*line) > self.failing.cases;
        self.failing.by_line.keys().copied().filter(is_telling).collect()
    }

    fn weight(&self, line: usize) -> f32 {
        match self.failing.of(line) {
            0 => 0.0,
            some if some < self.failing.cases => REACHED_BY_SOME,
            _ if self.passing.cases == 0 => 1.0,
            _ => {
                let share = self.passing.of(line) as f32 / self.passing.cases as f32;
                share * REACHED_BY_ALL + (1.0 - share) * ONLY_IN_FAILURES
            }
        }
    }
}

/// Each byte of the source has a weight.
pub struct Suspicion(Vec<f32>);

impl Suspicion {
    pub fn of(syntax: &Syntax, clues: &Clues) -> Suspicion {
        let mut weights = vec![1.0; syntax.text.len() + 1];
        let nodes = syntax.nodes();
        if clues.spectrum.failing.cases > 0 {
            spread_the_marks(&mut weights, &nodes, syntax, clues);
        }
        for function in nodes.iter().filter(|node| is_plumbing(**node, syntax)) {
            weights[function.byte_range()].iter_mut().for_each(|weight| *weight *= OF_PLUMBING);
        }
        for line in clues.blamed_lines.iter().filter_map(|&line| syntax.bytes_of_line(line)) {
            weights[line].fill(BLAMED);
        }
        Suspicion(weights)
    }

    pub fn of_bytes(&self, span: Range<usize>) -> f32 {
        self.0[span.start..span.end.max(span.start + 1)].iter().copied().fold(0.0, f32::max)
    }
}

/// Only plain statements have marks. The rest of a block weighs as much as the heaviest mark in it.
fn spread_the_marks(weights: &mut [f32], nodes: &[Node], syntax: &Syntax, clues: &Clues) {
    // A crash may come before the first mark of a block.
    let least = if clues.has_crashed { UNSEEN } else { 0.0 };
    let weight_of = |mark: &Node| clues.spectrum.weight(mark.start_position().row + 1).max(least);
    let marks: BTreeMap<usize, f32> = nodes
        .iter()
        .filter(|node| is_marked(**node, syntax))
        .map(|mark| (mark.start_byte(), weight_of(mark)))
        .collect();
    let is_a_mark = |node: &Node| node.kind().ends_with("_statement") && marks.contains_key(&node.start_byte());
    for node in nodes {
        let heaviest = || marks.range(node.byte_range()).map(|(_, weight)| *weight).reduce(f32::max);
        let weight = if is_a_mark(node) || is_a_block(*node) && children(*node).iter().any(is_a_mark) {
            heaviest()
        } else if is_a_function(*node) {
            heaviest().map(|weight| weight.max(UNSEEN))
        } else {
            None
        };
        if let Some(weight) = weight {
            weights[node.byte_range()].fill(weight);
        }
    }
}

fn is_plumbing(node: Node, syntax: &Syntax) -> bool {
    let name = || field(node, "name").or(field(node, "declarator").map(leftmost_name));
    let is_named_so = |name: Node| PLUMBING.iter().any(|start| syntax.of(name).to_ascii_lowercase().starts_with(start));
    is_a_function(node) && name().is_some_and(is_named_so)
}
