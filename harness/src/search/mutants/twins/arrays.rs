//! The twin with larger arrays, for a language that does not check an index.

use super::{Rewrite, Site};
use crate::search::mutants::declarations::leftmost_name;
use crate::search::mutants::syntax::{Syntax, ancestors, children, field};
use tree_sitter::Node;

/// A shorter array is more likely a tuple or a table, whose length is a part of its meaning.
const LEAST_LENGTH: i128 = 16;

pub fn larger_arrays(syntax: &Syntax) -> Option<Rewrite> {
    Rewrite::of_sites(syntax.nodes().into_iter().filter_map(|node| larger(node, syntax)).collect())
}

fn larger(array: Node, syntax: &Syntax) -> Option<Site> {
    let size = field(array, "size").filter(|_| array.kind() == "array_declarator")?;
    let values = ancestors(array).find(|node| node.kind() != "array_declarator").and_then(|node| field(node, "value"));
    if syntax.number(size).is_some_and(|length| length < LEAST_LENGTH)
        || values.is_some_and(|list| children(list).len() > 1)
    {
        return None;
    }
    // Only the first dimension doubles, or a table of several would not fit into memory.
    let is_the_first = field(array, "declarator")?.kind() != "array_declarator";
    let more = if is_the_first { ") * 2" } else { ") * 9 / 8 + 2" };
    let splices =
        vec![(size.start_byte()..size.start_byte(), "(".into()), (size.end_byte()..size.end_byte(), more.into())];
    Some(Site::new(array.start_byte(), vec![syntax.of(leftmost_name(array)).into()], splices, syntax))
}
