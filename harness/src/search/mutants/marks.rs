//! A copy of a source that says, on standard error, which of its plain statements it has reached.

use super::host::is_evaluated_in_a_run;
use super::syntax::Syntax;
use std::collections::BTreeSet;
use tree_sitter::Node;

const JUMPS: [&str; 5] =
    ["return_statement", "continue_statement", "break_statement", "throw_statement", "raise_statement"];

/// Gives the copy, and the lines that it can report.
pub fn with_marks(syntax: &Syntax) -> (String, BTreeSet<usize>) {
    let mut insertions = vec![syntax.placed(syntax.grammar.reporter)];
    let mut lines = BTreeSet::new();
    for statement in syntax.nodes().into_iter().filter(|&node| is_marked(node, syntax)) {
        let (line, _) = syntax.place_of(statement.start_byte());
        let [before, after] = syntax.grammar.mark.map(|code| code.replace("LINE", &line.to_string()));
        insertions.extend([(statement.start_byte(), before), (statement.end_byte(), after)]);
        lines.insert(line);
    }
    (syntax.with_insertions(insertions), lines)
}

pub fn is_marked(node: Node, syntax: &Syntax) -> bool {
    let is_plain =
        JUMPS.contains(&node.kind()) || syntax.expression_of(node).is_some_and(|code| code.kind() != "string");
    // Java's `case 1 -> value;` takes no block without a `yield`.
    let is_a_rules_value = node.parent().is_some_and(|parent| parent.kind() == "switch_rule");
    is_plain
        && !node.has_error()
        && !is_a_rules_value
        && (syntax.grammar.is_script || is_evaluated_in_a_run(node, syntax))
}
