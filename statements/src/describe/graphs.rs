//! Finds the rows that are the edges of a graph, and gives them what the statement says of graphs.

use super::facts::Facts;
use super::ranges::Ranges;
use crate::grammar::Meaning;
use crate::grammar::term::{Name, Term};
use crate::layout::Layout;
use crate::rules::{Claim, Condition};
use crate::sentence::Sentence;
use generators::syntax::{Flag, Operator};

pub struct Graph {
    pub repeat: usize,
    pub vertices: Term,
    pub is_a_tree: bool,
    pub starts_at_zero: bool,
    pub flags: Vec<Flag>,
    /// Nothing says that so many edges form a tree.
    pub is_a_guess: bool,
}

/// Takes the conditions that a graph's options state out of the facts.
pub fn of(layout: &Layout, sentences: &[Sentence], facts: &mut Facts, ranges: &Ranges) -> Vec<Graph> {
    let said = |meaning: Meaning| facts.of_graphs.iter().any(|rule| rule.claim == Claim::Graph(meaning));
    let mut graphs: Vec<Graph> =
        (0..layout.repeats.len()).filter_map(|repeat| pairs_of_vertices(layout, ranges, repeat, sentences)).collect();
    let speaks_of_edges = |graph: &Graph| {
        let own = &layout.repeats[graph.repeat];
        [own.sentence, layout.variables[own.columns()[0]].sentence].iter().any(|&it| sentences[it].has(Meaning::Edge))
    };
    let has_a_graph = sentences.iter().any(|sentence| sentence.has(Meaning::Edge) || sentence.has(Meaning::Tree));
    let is_firm = facts.of_graphs.iter().any(|rule| !rule.is_soft);
    let has_parents = layout.repeats.iter().any(|it| it.count().without_offset().1 == -1) && said(Meaning::Tree);
    if has_parents && !graphs.iter().any(|graph| graph.is_a_tree) {
        // The tree is given in another way, so pairs of vertices are queries.
        graphs.clear();
    } else if graphs.iter().any(|graph| speaks_of_edges(graph) || graph.is_a_tree) {
        graphs.retain(|graph| speaks_of_edges(graph) || graph.is_a_tree);
    } else {
        graphs.truncate(usize::from(is_firm || has_a_graph && !facts.of_graphs.is_empty()));
    }
    // Edges that may not come back are those of an undirected graph, which has no way to bar directed cycles.
    let is_directed =
        said(Meaning::Directed) && !said(Meaning::Undirected) && (!said(Meaning::Same) || said(Meaning::Cycle));
    let [is_a_tree, is_connected, is_acyclic, is_bipartite, has_no_loops, has_no_multi] =
        [Meaning::Tree, Meaning::Connected, Meaning::Cycle, Meaning::Bipartite, Meaning::Loop, Meaning::Multi]
            .map(said);
    let has_no_multi = has_no_multi || said(Meaning::Same);
    let is_constrained = is_connected || is_acyclic || is_bipartite || has_no_multi;
    graphs.retain_mut(|graph| {
        let [u, v] = [0, 1].map(|nth| layout.repeats[graph.repeat].columns()[nth]);
        let is_of_the_ends = |condition: &Condition| matches!(condition, Condition::Compare(a, Operator::Unequal, b) if [a, b] == [&Term::each(u), &Term::each(v)] || [b, a] == [&Term::each(u), &Term::each(v)]);
        let is_ascending = graph.flags.contains(&Flag::Ascending);
        let are_rows_distinct = facts.distinct.iter().any(|(columns, _)| columns[..] == [u, v]);
        // Distinct pairs may still be one edge in both directions.
        let is_simple = has_no_multi || are_rows_distinct && (is_ascending || is_directed);
        if are_rows_distinct && !is_simple && !is_constrained && !graph.is_a_tree {
            return false;
        }
        let has_loops = !has_no_loops && !is_ascending && !is_acyclic && !is_bipartite && !facts.conditions.iter().any(|(it, _)| is_of_the_ends(it));
        facts.conditions.retain(|(condition, _)| !is_of_the_ends(condition));
        facts.distinct.retain(|(columns, _)| columns[..] != [u, v]);
        graph.is_a_guess = graph.is_a_tree && !is_a_tree && !is_connected && !is_acyclic;
        let has_multi = !is_simple && !are_rows_distinct && (is_directed || !is_acyclic);
        let flags = [(is_directed, Flag::Directed), (has_multi, Flag::Multi), (has_loops, Flag::Loops), (is_connected, Flag::Connected), (is_acyclic, Flag::Acyclic), (is_bipartite, Flag::Bipartite)];
        graph.flags.extend(flags.into_iter().filter(|&(holds, _)| holds && !graph.is_a_tree).map(|(_, flag)| flag));
        true
    });
    note_what_is_left(layout, facts, ranges, &graphs);
    graphs
}

/// Gives the rows as a graph if their first two values may be any vertices.
fn pairs_of_vertices(layout: &Layout, ranges: &Ranges, repeat: usize, sentences: &[Sentence]) -> Option<Graph> {
    let own = layout.repeats.get(repeat).filter(|it| !it.are_tests)?;
    let [u, v, ..] = own.columns()[..] else { return None };
    let only = |variable: usize, end: usize| {
        if let [(term, _)] = &ranges[variable][end][..] { Some(term.clone()) } else { None }
    };
    let count = own.count();
    let counter = layout.counter(count.without_offset().0.name()?, own.block).map(Term::each)?;
    let is_open = [u, v].iter().all(|&it| ranges[it].iter().all(Vec::is_empty));
    // Vertices with no bounds are numbered from 1 to n.
    let usual = ["n", "N"].iter().find_map(|name| layout.counter(&Name::plain(name), own.block)).map(Term::each);
    let are_edges = [own.sentence, layout.variables[u].sentence].iter().any(|&it| sentences[it].has(Meaning::Edge));
    let (first, last) =
        if is_open { (1, usual.filter(|_| are_edges)?) } else { (only(u, 0)?.constant()?, only(v, 1)?) };
    let is_ascending = only(v, 0) == Some(Term::each(u).plus(1)) && only(u, 1) == Some(last.plus(-1));
    let is_free = is_open || only(v, 0) == Some(first.into()) && only(u, 1) == Some(last.clone());
    let vertices = last.plus(1 - first);
    let is_one_line = own.bodies[0].len() == own.columns().len()
        && own.bodies[0].iter().position(|it| it.ends_line) == Some(own.bodies[0].len() - 1);
    let is_a_tree = vertices == counter && count.without_offset().1 == -1;
    let fits =
        (is_ascending || is_free) && (0..=1).contains(&first) && matches!(vertices, Term::Variable(..)) && is_one_line;
    let flags = Vec::from_iter(is_ascending.then_some(Flag::Ascending));
    fits.then_some(Graph { repeat, vertices, is_a_tree, starts_at_zero: first == 0, flags, is_a_guess: false })
}

/// What is said of a graph is unread if no rows have taken it, unless it was said in passing of what may be no graph.
fn note_what_is_left(layout: &Layout, facts: &mut Facts, ranges: &Ranges, graphs: &[Graph]) {
    let high_ends = |variable: usize| ranges[variable][1].iter().map(|(term, _)| term);
    let listed = || (0..ranges.len()).filter(|&it| layout.list_of(it).is_some());
    let has_parents = listed().any(|it| high_ends(it).any(|end| end.contains(&|part| matches!(part, Term::Index(_)))));
    let has_vertices =
        listed().any(|it| high_ends(it).any(|end| end.constant().is_none()) || high_ends(it).next().is_none());
    let are_all_trees = !graphs.is_empty() && graphs.iter().all(|graph| graph.is_a_tree);
    for rule in &facts.of_graphs {
        let is_taken = match rule.claim {
            Claim::Graph(Meaning::Directed | Meaning::Undirected) => true,
            Claim::Graph(Meaning::Tree) => {
                graphs.iter().any(|graph| graph.is_a_tree) || has_parents && graphs.is_empty()
            }
            _ => graphs.len() == 1 || are_all_trees || has_parents && graphs.is_empty(),
        };
        if !is_taken && (!rule.is_soft || has_vertices) {
            facts.unread.insert(rule.sentence);
        }
    }
}
