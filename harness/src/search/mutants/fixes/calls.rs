//! A sibling function, arguments that are swapped, and a call that is missing or too much.

use super::Source;
use super::expressions::{Use, operand, use_of};
use super::proposals::{Aim, COMMON, Proposals, RARE, REMOTE, USUAL};
use super::variables::is_a_numeral;
use crate::search::mutants::declarations::leftmost_name;
use crate::search::mutants::host::is_a_function;
use crate::search::mutants::syntax::{CallNode, Syntax, children, field};
use tree_sitter::Node;

/// Any function of a row may be called for another. The plain opposites are among the mutants.
const SIBLINGS: [&str; 27] = [
    "floor ceil round",
    "sqrt sqrtl",
    "abs llabs fabs",
    "print println",
    "front back",
    "push_back push_front",
    "pop_back pop_front",
    "begin rbegin",
    "pop popleft",
    "append appendleft",
    "addFirst addLast",
    "pollFirst pollLast",
    "peekFirst peekLast",
    "poll peek",
    "first last",
    "floorKey lowerKey ceilingKey higherKey",
    "floor lower ceiling higher",
    "indexOf lastIndexOf",
    "find rfind",
    "startswith endswith",
    "startsWith endsWith",
    "upper lower",
    "toUpperCase toLowerCase",
    "any all",
    "bisect bisect_left",
    "next nextLine",
    "__builtin_popcount __builtin_popcountll",
];
const OF_SCRIPTS: [&str; 6] =
    ["int round", "sqrt isqrt", "list set sorted", "remove discard", "permutations combinations", "sum max len"];
const MOST_SIBLINGS: usize = 8;
const DEEPER_STACK: &str = "import sys; sys.setrecursionlimit(10 ** 7)";

pub fn propose<'t>(node: Node<'t>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    if let Some(call) = syntax.call(node) {
        siblings(node, &call, source, proposals);
        without_it(node, &call, syntax, proposals);
        if syntax.grammar.is_script {
            of_a_script(node, &call, syntax, proposals);
        }
    }
    if matches!(node.kind(), "argument_list" | "arguments") {
        let are_symmetric =
            node.parent().and_then(|it| syntax.call(it)).is_some_and(|it| matches!(it.word, "min" | "max"));
        for pair in children(node).windows(2).filter(|_| !are_symmetric) {
            if source.variables.may_be_a_number(pair[0]) == source.variables.may_be_a_number(pair[1]) {
                proposals.swap(pair[0], pair[1], COMMON);
            }
        }
    }
    if source.variables.may_be_a_number(node) && !is_a_numeral(node) {
        clamped(node, syntax, proposals);
        let is_a_letters_number = syntax.grammar.real_type.is_some() && syntax.of(node).contains('\'');
        if is_a_letters_number && use_of(node, syntax) == Use::Printed && syntax.binary(node).is_some() {
            proposals.replace(node, format!("(char) ({})", syntax.of(node)), USUAL);
        }
    }
    if syntax.grammar.is_script {
        in_another_order(node, syntax, proposals);
        let is_the_first_function = || source.nodes.iter().find(|it| is_a_function(**it)) == Some(&node);
        if source.clues.has_run_out_of_stack && is_the_first_function() {
            let definition = node.parent().filter(|parent| parent.kind() == "decorated_definition").unwrap_or(node);
            proposals.insert_before(definition, DEEPER_STACK, 100.0 * USUAL).aimed_at(Aim::Room);
        }
    }
}

/// Gives the name of each function, and the number of its parameters.
pub fn functions<'t>(nodes: &[Node], syntax: &'t Syntax) -> Vec<(&'t str, usize)> {
    let signature = |function: &Node| {
        let head = field(*function, "declarator").unwrap_or(*function);
        let name = field(head, "name").unwrap_or(leftmost_name(head));
        Some((syntax.of(name), field(head, "parameters")?.named_child_count()))
    };
    nodes.iter().filter(|it| is_a_function(**it)).filter_map(signature).collect()
}

fn siblings<'t>(node: Node<'t>, call: &CallNode<'t, '_>, source: &Source<'t>, proposals: &mut Proposals<'t>) {
    let syntax = source.syntax;
    let rows = SIBLINGS.iter().chain(OF_SCRIPTS.iter().filter(|_| syntax.grammar.is_script));
    for row in rows.filter(|row| row.split(' ').any(|word| word == call.word)) {
        for other in row.split(' ') {
            let odds = COMMON / row.matches(' ').count() as f32;
            proposals.splice(node, call.name.byte_range(), other, odds).aimed_at(Aim::Magnitude);
        }
    }
    // The source's own functions are siblings if they take as many arguments.
    let own = &source.functions;
    if let Some((_, count)) = own.iter().find(|(name, _)| *name == call.word) {
        let alike: Vec<&str> = own.iter().filter(|(_, other)| other == count).map(|(name, _)| *name).collect();
        for other in alike.iter().take(MOST_SIBLINGS) {
            proposals.splice(node, call.name.byte_range(), *other, RARE / alike.len() as f32);
        }
    }
}

fn without_it<'t>(node: Node<'t>, call: &CallNode<'t, '_>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    if node.parent().is_some_and(|parent| parent.kind() == "expression_statement") {
        return;
    }
    let object = field(node, "object").or_else(|| field(field(node, "function")?, "object"));
    match (&call.arguments[..], object) {
        (&[only], _) => _ = proposals.replace(node, operand(only, "**", syntax), REMOTE),
        ([], Some(object)) => _ = proposals.replace(node, syntax.of(object), REMOTE),
        _ => {}
    }
}

/// A value that may be negative lacks its `abs`, or a floor.
fn clamped<'t>(node: Node<'t>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    let is_a_difference = syntax.binary(node).is_some_and(|it| it.sign == "-");
    let odds = match use_of(node, syntax) {
        Use::Other | Use::Size => return,
        _ if is_a_difference => RARE,
        Use::Printed | Use::Compared => REMOTE,
        _ => return,
    };
    let code = syntax.of(node);
    for clamped in [syntax.function("abs", &[code]), syntax.function("max", &[code, "0"])].into_iter().flatten() {
        proposals.replace(node, clamped, odds);
    }
}

fn of_a_script<'t>(node: Node<'t>, call: &CallNode<'t, '_>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    let code = syntax.of(node);
    let quotient = call.arguments.first().and_then(|it| syntax.binary(*it)).filter(|it| it.sign == "/");
    let exact = quotient.map(|it| format!("{} // {}", syntax.of(it.left), syntax.of(it.right)));
    match (call.word, &call.arguments[..], exact) {
        ("int" | "floor", [_], Some(exact)) => {
            _ = proposals.operate(node, "//", exact, 2.0 * USUAL).aimed_at(Aim::Magnitude)
        }
        ("ceil", [_], Some(exact)) => {
            _ = proposals.replace(node, format!("-(-{exact})"), 2.0 * USUAL).aimed_at(Aim::Magnitude)
        }
        ("sort" | "sorted", arguments, _) => match arguments.iter().find(|it| syntax.of(**it).starts_with("reverse")) {
            Some(_) => {}
            None => {
                let separator = if arguments.is_empty() { "" } else { ", " };
                let end = node.end_byte() - 1;
                proposals.splice(node, end..end, format!("{separator}reverse=True"), COMMON);
            }
        },
        ("print", &[only], _) if !is_a_numeral(only) && !matches!(only.kind(), "string" | "list_splat") => {
            proposals.replace(only, format!("*{}", syntax.of(only)), RARE);
            proposals.replace(only, format!("int({})", syntax.of(only)), RARE);
        }
        ("readline" | "input", [], _) if syntax.text.contains("readline") => {
            proposals.replace(node, format!("{code}.rstrip()"), RARE);
        }
        _ => {}
    }
}

/// A loop of a script goes through its values in the wrong order, or through some twice.
fn in_another_order<'t>(node: Node<'t>, syntax: &Syntax, proposals: &mut Proposals<'t>) {
    let Some(values) = field(node, "right").filter(|_| node.kind() == "for_statement") else { return };
    let is_a_range = syntax.call(values).is_some_and(|call| call.word == "range");
    for function in if is_a_range { &["reversed"][..] } else { &["reversed", "sorted", "set"] } {
        proposals.replace(values, format!("{function}({})", syntax.of(values)), RARE);
    }
}
