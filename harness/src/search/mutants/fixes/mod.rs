//! Small edits that may mend a slip in a wrong source, the likeliest first. A file proposes each family of them.

mod alike;
mod c_types;
mod calls;
mod clues;
mod conditions;
mod expressions;
mod names;
mod numbers;
mod operators;
mod proposals;
mod remainders;
mod statements;
mod strings;
mod suspicion;
#[cfg(test)]
mod tests;
mod variables;
mod widths;

pub use clues::Clues;
pub use suspicion::{Counts, Spectrum};

use super::syntax::Syntax;
use super::twins::Flow;
use super::{Change, Mistake, host, loop_macros};
use crate::system::order::SharedSort;
use proposals::{Aim, COMMON, Proposal, Proposals, RARE, REMOTE, USUAL};
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use suspicion::Suspicion;
use tree_sitter::Node;
use variables::Variables;

/// Nobody waits for more than these.
const MOST_FIXES: usize = 20_000;
/// Of a larger source, only the most suspect nodes are edited.
const MOST_NODES: usize = 5000;
const NEARBY_LINES: usize = 3;
const NEARBY_BYTES: usize = 400;
/// A less likely edit is not worth a build of its own.
const LEAST_ODDS_ALONE: f32 = 0.05;
/// Where only large inputs fail, an ordinary slip is so much less likely. Where small ones do, a lack of room is.
const OF_THE_OTHER_SCALE: f32 = 0.03;
/// Where only large inputs fail, a constant or a type that is too small is so much more likely.
const OF_THE_SAME_SCALE: f32 = 3.0;

type Family = for<'t> fn(Node<'t>, &Source<'t>, &mut Proposals<'t>);

const FAMILIES: [Family; 9] = [
    operators::propose,
    numbers::propose,
    names::propose,
    calls::propose,
    conditions::propose,
    remainders::propose,
    statements::propose,
    strings::propose,
    widths::propose,
];

pub struct Fix {
    pub change: Change,
    /// It counts from 1.
    pub line: usize,
    last_line: usize,
    /// The most usual slips have about 1.
    pub odds: f32,
    /// It gives a wider type, a larger array or a deeper stack, and so does not change what the program means.
    pub only_makes_room: bool,
}

/// This is what the families know of a source.
struct Source<'t> {
    syntax: &'t Syntax,
    clues: &'t Clues,
    nodes: Vec<Node<'t>>,
    variables: Variables<'t>,
    /// Remainders are taken of this, as the source writes it.
    modulus: Option<String>,
    /// Each of its functions has a name and a number of parameters.
    functions: Vec<(&'t str, usize)>,
    strings: Vec<&'t str>,
    /// Remainders are taken of these expressions.
    divisors: HashSet<&'t str>,
    flow: OnceCell<Flow<'t>>,
}

impl<'t> Source<'t> {
    fn flow(&self) -> &Flow<'t> {
        self.flow.get_or_init(|| Flow::of(self.syntax))
    }

    /// Gives the nodes that start in some bytes.
    fn within(&self, bytes: Range<usize>) -> impl Iterator<Item = Node<'t>> {
        let [from, to] = [bytes.start, bytes.end].map(|at| self.nodes.partition_point(|node| node.start_byte() < at));
        self.nodes[from..to].iter().copied()
    }

    /// Gives the bytes of the lines around a node. What stands there comes to mind first.
    fn around(&self, node: Node) -> Range<usize> {
        let (line, at) = (node.start_position().row + 1, node.start_byte());
        let first = self.syntax.bytes_of_line(line.saturating_sub(NEARBY_LINES)).map_or(0, |it| it.start);
        let last = self.syntax.bytes_of_line(line + NEARBY_LINES).map_or(self.syntax.text.len(), |it| it.end);
        first.max(at.saturating_sub(NEARBY_BYTES))..last.min(at + NEARBY_BYTES)
    }
}

impl Fix {
    pub fn shares_a_line_with(&self, other: &Fix) -> bool {
        self.line <= other.last_line && other.line <= self.last_line
    }

    /// Gives the whole source with it. A line that it empties is left out.
    pub fn source(&self, syntax: &Syntax) -> String {
        let Change { span, replacement, .. } = &self.change;
        let lines = syntax.bytes_of_line(self.line).zip(syntax.bytes_of_line(self.last_line));
        let lines = lines.map_or(span.clone(), |(first, last)| first.start..last.end);
        let is_emptied = replacement.is_empty() && self.change.within(syntax, lines.clone()).trim().is_empty();
        if is_emptied {
            Change { span: lines, ..self.change.clone() }.source(syntax)
        } else {
            self.change.source(syntax)
        }
    }
}

/// Some may not compile.
pub fn fixes_of(syntax: &Syntax, clues: &Clues) -> Vec<Fix> {
    let suspicion = Suspicion::of(syntax, clues);
    let nodes = syntax.nodes();
    let modulus = remainders::modulus(&nodes, syntax, clues);
    let (functions, strings) = (calls::functions(&nodes, syntax), strings::all(&nodes, syntax));
    let source = &Source {
        syntax,
        clues,
        variables: Variables::of(&nodes, syntax),
        modulus,
        functions,
        strings,
        divisors: remainders::divisors(&nodes, syntax),
        flow: OnceCell::new(),
        nodes,
    };
    let mut suspects: Vec<(f32, Node)> = source
        .nodes
        .iter()
        .filter(|node| !node.has_error())
        .map(|&node| (suspicion.of_bytes(node.byte_range()), node))
        .collect();
    suspects.order_by(|one, other| other.0.total_cmp(&one.0));
    let suspects: Vec<Node> = suspects.into_iter().take(MOST_NODES).filter(|it| it.0 > 0.0).map(|it| it.1).collect();
    let mut proposals = Proposals::new(syntax);
    for mistake in super::edits_of(&suspects, syntax) {
        // Some mistakes undo others.
        let Some(odds) = odds_of_undoing(mistake.mistake) else { continue };
        // Another family changes only the sign of a comparison, and so keeps the blanks around it.
        if syntax.binary(mistake.node).is_some_and(|it| expressions::COMPARISONS.contains(&it.sign)) {
            continue;
        }
        proposals.splice(mistake.node, mistake.span, mistake.replacement, odds);
    }
    for &node in suspects.iter().filter(|node| !loop_macros::are_arguments(**node, syntax)) {
        FAMILIES.iter().for_each(|propose| propose(node, source, &mut proposals));
    }
    alike::propose(&mut proposals);
    strings::propose_together(source, &mut proposals);
    if clues.may_lack_room {
        widths::propose_for_variables(&suspects, source, &mut proposals);
    }
    let mut all = proposals.into_all();
    for proposal in &mut all {
        let by_its_scale = match proposal.aim {
            Aim::Meaning if clues.needs_large_inputs => OF_THE_OTHER_SCALE,
            Aim::Room if clues.needs_large_inputs => OF_THE_SAME_SCALE,
            Aim::Room if !clues.may_lack_room => OF_THE_OTHER_SCALE,
            _ => 1.0,
        };
        proposal.odds *= suspicion.of_bytes(proposal.span.clone()) * by_its_scale;
    }
    if syntax.grammar.checks_flow {
        let first_values = source.variables.needed_assignments(&source.nodes);
        let overlaps =
            |it: &Proposal| first_values.iter().any(|head| it.span.start < head.end && head.start < it.span.end);
        // The compiler would refuse their whole shared build, and name another line.
        all.iter_mut().filter(|it| overlaps(it)).for_each(|it| it.is_fixed_at_build = true);
    }
    ranked(all, syntax)
}

fn odds_of_undoing(mistake: Mistake) -> Option<f32> {
    match mistake {
        Mistake::OffByOne => Some(USUAL),
        Mistake::Opposite => Some(COMMON),
        Mistake::WhileAsIf | Mistake::DroppedStep | Mistake::DroppedReset | Mistake::DroppedCase => Some(RARE),
        Mistake::DroppedModulus => Some(REMOTE),
        Mistake::EarlyStop | Mistake::NarrowerType | Mistake::SmallerConstant => None,
    }
}

fn ranked(mut all: Vec<Proposal>, syntax: &Syntax) -> Vec<Fix> {
    all.order_by(|one, other| other.odds.total_cmp(&one.odds));
    let mut seen = HashSet::new();
    all.retain(|it| it.odds > 0.0 && seen.insert((it.span.clone(), it.replacement.clone())));
    let mut hosts = HashMap::new();
    let fix = |proposal: Proposal| {
        let Proposal { node, span, replacement, odds, aim, is_a_statement_of_its_own, is_fixed_at_build } = proposal;
        let host = match (is_fixed_at_build, is_a_statement_of_its_own) {
            (true, _) if !syntax.grammar.is_script => None,
            (_, true) => host::of_a_new_statement(node, span.clone(), syntax),
            _ => hosts.entry(node.id()).or_insert_with(|| host::of(node, syntax)).clone(),
        };
        let [line, last_line] = [span.start, span.end].map(|at| syntax.place_of(at).0);
        let change = Change { span, replacement, host };
        (change.can_share_a_build() || odds >= LEAST_ODDS_ALONE).then_some(Fix {
            change,
            line,
            last_line,
            odds,
            only_makes_room: aim == Aim::Room,
        })
    };
    all.into_iter().take(MOST_FIXES).filter_map(fix).collect()
}
