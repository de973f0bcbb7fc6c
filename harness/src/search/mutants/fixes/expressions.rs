//! How tightly expressions bind, and what their values are used for.

use crate::search::mutants::declarations::leftmost_name;
use crate::search::mutants::loop_macros;
use crate::search::mutants::syntax::{Syntax, ancestors, children, field};
use tree_sitter::Node;

pub const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
pub const ARITHMETIC: [&str; 12] = ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^"];
pub const SUBSCRIPTS: [&str; 4] = ["subscript", "subscript_expression", "array_access", "index_expression"];
pub const MEMBERS: [&str; 3] = ["attribute", "field_expression", "field_access"];
pub const BRANCHING: [&str; 2] = ["conditional_expression", "ternary_expression"];
pub const PREFIXED: [&str; 5] =
    ["unary_expression", "unary_operator", "cast_expression", "type_cast_expression", "pointer_expression"];
const PRINTERS: [&str; 7] = ["print", "println", "printf", "write", "puts", "append", "format"];
/// Each binds more tightly than those before it. In C the bitwise signs bind less tightly than comparisons do.
const LEVELS: [&[&str]; 8] = [
    &["or", "||"],
    &["and", "&&"],
    &["&", "|", "^"],
    &COMPARISONS,
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "//", "%"],
    &["**"],
];

/// This is what is done with the value of an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Printed,
    Returned,
    Stored,
    Compared,
    Index,
    /// It is the length of a new array.
    Size,
    /// It is a bound of a range or a slice.
    Bound,
    Argument,
    Operand,
    /// It is assigned to, or is no value at all.
    Other,
}

pub fn level(sign: &str) -> usize {
    LEVELS.iter().position(|signs| signs.contains(&sign)).unwrap_or(0)
}

/// Gives an expression's code as an operand of this sign.
pub fn operand(node: Node, sign: &str, syntax: &Syntax) -> String {
    let binds_loosely = match syntax.binary(node) {
        Some(inner) => level(inner.sign) < level(sign),
        None => BRANCHING.contains(&node.kind()) || syntax.assignment(node).is_some() || node.kind() == "not_operator",
    };
    if binds_loosely { format!("({})", syntax.of(node)) } else { syntax.of(node).into() }
}

/// Gives the code of an operation with this sign as it can stand in the place of a node.
pub fn fitted(code: String, sign: &str, node: Node, syntax: &Syntax) -> String {
    let Some(parent) = node.parent() else { return code };
    let is_the_first = parent.start_byte() == node.start_byte();
    let needs_brackets = match syntax.binary(parent) {
        Some(outer) if outer.left == node => level(sign) < level(outer.sign),
        Some(outer) => level(sign) <= level(outer.sign),
        None if PREFIXED.contains(&parent.kind()) || parent.kind() == "not_operator" => true,
        None => is_the_first && (SUBSCRIPTS.contains(&parent.kind()) || MEMBERS.contains(&parent.kind())),
    };
    if needs_brackets { format!("({code})") } else { code }
}

/// Says whether it is a part of `cout << x` or of `cin >> x`.
pub fn is_a_stream(node: Node, syntax: &Syntax) -> bool {
    let code = syntax.of(node).trim_start_matches("std::");
    syntax.binary(node).is_some_and(|it| matches!(it.sign, "<<" | ">>"))
        && (["cout", "cin"].iter().any(|name| code.starts_with(name)) || syntax.of(leftmost_name(node)) == "cerr")
}

pub fn unbracketed(mut node: Node) -> Node {
    while let ("parenthesized_expression", &[inner]) = (node.kind(), &children(node)[..]) {
        node = inner;
    }
    node
}

pub fn use_of(node: Node, syntax: &Syntax) -> Use {
    let Some(parent) = node.parent() else { return Use::Other };
    let is_the_first = parent.start_byte() == node.start_byte();
    let is_its = |name| field(parent, name) == Some(node);
    if let Some(operation) = syntax.binary(parent) {
        let is_a_repeated_list = operation.sign == "*" && operation.left.kind() == "list";
        return match operation.sign {
            "<<" if is_a_stream(parent, syntax) && !is_the_first => Use::Printed,
            _ if is_a_stream(parent, syntax) => Use::Other,
            _ if is_a_repeated_list && !is_the_first => Use::Size,
            sign if COMPARISONS.contains(&sign) => Use::Compared,
            sign if ARITHMETIC.contains(&sign) => Use::Operand,
            _ => Use::Other,
        };
    }
    if let Some(assignment) = syntax.assignment(parent) {
        return if assignment.right == node { Use::Stored } else { Use::Other };
    }
    match parent.kind() {
        _ if loop_macros::are_arguments(parent, syntax) => {
            let is_the_counter =
                node.prev_sibling().is_none() && parent.prev_sibling().is_some_and(|it| it.kind() == "(");
            if is_the_counter { Use::Other } else { Use::Bound }
        }
        "parenthesized_expression" | "expression_list" | "tuple" | "list" => use_of(parent, syntax),
        kind if BRANCHING.contains(&kind) && !is_the_condition(node, parent, syntax) => use_of(parent, syntax),
        kind if SUBSCRIPTS.contains(&kind) && !is_the_first => Use::Index,
        "subscript_argument_list" => Use::Index,
        "dimensions_expr" => Use::Size,
        "array_declarator" if is_its("size") => Use::Size,
        "slice" | "range_expression" => Use::Bound,
        "comparison_operator" => Use::Compared,
        "return_statement" | "return_expression" => Use::Returned,
        "init_declarator"
        | "variable_declarator"
        | "let_declaration"
        | "named_expression"
        | "const_item"
        | "preproc_def"
            if is_its("value") =>
        {
            Use::Stored
        }
        "array_initializer" | "initializer_list" => Use::Stored,
        "list_comprehension" | "generator_expression" if is_its("body") => Use::Stored,
        "cast_expression" | "type_cast_expression" if is_its("value") => Use::Operand,
        "unary_expression" | "unary_operator" if syntax.of(parent).starts_with('-') => Use::Operand,
        "argument_list" | "arguments" => use_of_an_argument(parent, syntax),
        _ => Use::Other,
    }
}

fn is_the_condition(node: Node, choice: Node, syntax: &Syntax) -> bool {
    children(choice).get(usize::from(syntax.grammar.is_script)) == Some(&node)
}

fn use_of_an_argument(list: Node, syntax: &Syntax) -> Use {
    let Some(whole) = ancestors(list).next() else { return Use::Other };
    match syntax.call(whole).map(|call| call.word) {
        Some("range") => Use::Bound,
        Some("append") if syntax.grammar.is_script => Use::Stored,
        Some(word) if PRINTERS.contains(&word) => Use::Printed,
        Some("resize") => Use::Size,
        Some("scanf") => Use::Other,
        _ => Use::Argument,
    }
}
