//! Macros such as `rep(i, n)`, which no grammar takes for the head of a loop. The parser is shown `if (i, n)` in their
//! place, which has the same shape.

use super::syntax::{Syntax, ancestors, children, condition_of};
use tree_sitter::Node;

const STAND_IN: &str = "if";

/// Every byte stays where it is.
pub fn disguised(text: &str) -> String {
    let mut disguised = text.to_string();
    for name in text.lines().filter_map(defined_loop).filter(|name| name.len() >= STAND_IN.len()) {
        for (at, _) in text.match_indices(name) {
            let (before, after) = (&text[..at], &text[at + name.len()..]);
            let is_a_whole_word = !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
            if is_a_whole_word && after.trim_start().starts_with('(') && !before.trim_end().ends_with("define") {
                disguised.replace_range(at..at + name.len(), &format!("{STAND_IN:0$}", name.len()));
            }
        }
    }
    disguised
}

fn defined_loop(line: &str) -> Option<&str> {
    let (name, rest) = line.trim_start().strip_prefix("#define")?.trim_start().split_once('(')?;
    let meaning = rest.split_once(')')?.1.trim_start().strip_prefix("for")?;
    (name.is_ascii() && !name.contains(' ') && meaning.trim_start().starts_with('(')).then_some(name)
}

pub fn is_one(node: Node, syntax: &Syntax) -> bool {
    node.kind() == "if_statement" && !syntax.of(node).starts_with(STAND_IN)
}

/// Says whether a node is the arguments of one, or some of them.
pub fn are_arguments(node: Node, syntax: &Syntax) -> bool {
    let is_a_list =
        |node: &Node| matches!(node.kind(), "comma_expression" | "condition_clause" | "parenthesized_expression");
    is_a_list(&node) && ancestors(node).find(|around| !is_a_list(around)).is_some_and(|around| is_one(around, syntax))
}

pub fn last_argument(node: Node) -> Option<Node> {
    let mut last = condition_of(node)?;
    while last.kind() == "comma_expression" {
        last = children(last).pop()?;
    }
    Some(last)
}
