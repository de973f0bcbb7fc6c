//! Comparisons and bounds that are off by one, and loops that stop early.

use super::syntax::{CallNode, Operation, Syntax, ancestors, children, condition_of, field, is_a_loop};
use super::{Edit, Mistake, loop_macros};
use tree_sitter::Node;

pub fn edits<'t>(node: Node<'t>, syntax: &Syntax) -> Vec<Edit<'t>> {
    if loop_macros::is_one(node, syntax) {
        return of_a_loop_macro(node, syntax).into_iter().collect();
    }
    if let Some(operation) = syntax.binary(node) {
        return of_an_operation(node, operation, syntax);
    }
    if let Some(call) = syntax.call(node) {
        return of_a_python_range(node, call, syntax);
    }
    match node.kind() {
        "range_expression" => of_a_range(node, syntax),
        "continue_statement" | "continue_expression" => {
            vec![Edit::new(Mistake::EarlyStop, node, syntax.of(node).replacen("continue", "break", 1))]
        }
        "update_expression" if is_the_condition_of_a_loop(node) && syntax.of(node).contains("--") => {
            vec![Edit::new(Mistake::EarlyStop, node, format!("{} > 1", syntax.of(node)))]
        }
        _ => of_a_first_value(node, syntax).into_iter().collect(),
    }
}

fn of_an_operation<'t>(node: Node<'t>, Operation { left, sign, right }: Operation, syntax: &Syntax) -> Vec<Edit<'t>> {
    let (first, second) = (syntax.of(left), syntax.of(right));
    let with = |mistake, sign: &str, second: &str| Edit::new(mistake, node, format!("{first} {sign} {second}"));
    let mut edits = match sign {
        "<" | ">" => vec![with(Mistake::OffByOne, &format!("{sign}="), second)],
        "<=" | ">=" => vec![with(Mistake::OffByOne, &sign[..1], second)],
        "+" | "-" if syntax.number(right) == Some(1) => vec![Edit::new(Mistake::OffByOne, node, first)],
        _ => Vec::new(),
    };
    if matches!(sign, "<" | ">") && is_the_condition_of_a_loop(node) {
        edits.push(with(Mistake::EarlyStop, sign, &moved(right, if sign == "<" { -1 } else { 1 }, syntax)));
    }
    edits
}

fn of_a_loop_macro<'t>(node: Node<'t>, syntax: &Syntax) -> Option<Edit<'t>> {
    let end = loop_macros::last_argument(node)?;
    let head = node.start_byte()..field(node, "condition")?.end_byte();
    Some(Edit { shown: head, ..Edit::new(Mistake::EarlyStop, end, moved(end, -1, syntax)) })
}

fn of_a_python_range<'t>(node: Node<'t>, call: CallNode<'t, '_>, syntax: &Syntax) -> Vec<Edit<'t>> {
    let is_a_range = node.kind() == "call" && call.word == "range";
    let shifted = |mistake, bound: Node<'t>, by| Edit::new(mistake, bound, moved(bound, by, syntax)).shown_in(node);
    match call.arguments[..] {
        [end] if is_a_range => vec![
            shifted(Mistake::EarlyStop, end, -1),
            Edit::new(Mistake::OffByOne, end, format!("1, {}", syntax.of(end))).shown_in(node),
        ],
        [start, end, ..] if is_a_range => {
            let counts_down = call.arguments.get(2).is_some_and(|&step| syntax.of(step).starts_with('-'));
            let step = if counts_down { -1 } else { 1 };
            vec![shifted(Mistake::OffByOne, start, step), shifted(Mistake::EarlyStop, end, -step)]
        }
        _ => Vec::new(),
    }
}

fn of_a_range<'t>(node: Node<'t>, syntax: &Syntax) -> Vec<Edit<'t>> {
    let [start, end] = children(node)[..] else { return Vec::new() };
    let shifted = |mistake, bound: Node<'t>, by| Edit::new(mistake, bound, moved(bound, by, syntax)).shown_in(node);
    vec![shifted(Mistake::OffByOne, start, 1), shifted(Mistake::EarlyStop, end, -1)]
}

/// Changes a first value, such as the 0 in `i = 0`.
fn of_a_first_value<'t>(node: Node<'t>, syntax: &Syntax) -> Option<Edit<'t>> {
    let value = match (node.kind(), syntax.assignment(node)) {
        ("init_declarator" | "variable_declarator" | "let_declaration", _) => field(node, "value")?,
        (_, Some(Operation { sign: "=", right, .. })) => right,
        _ => return None,
    };
    let starts_a_loop =
        ancestors(node).take(2).any(|around| around.kind() == "for_statement" && !is_in_body(node, around));
    let other = match syntax.of(value) {
        "1" | "2" if starts_a_loop => moved(value, 1, syntax),
        "0" => "1".into(),
        "1" | "-1" => "0".into(),
        _ => return None,
    };
    Some(Edit::new(Mistake::OffByOne, value, other).shown_in(node))
}

fn is_in_body(node: Node, of_loop: Node) -> bool {
    field(of_loop, "body").is_some_and(|body| body.start_byte() <= node.start_byte())
}

fn is_the_condition_of_a_loop(node: Node) -> bool {
    ancestors(node).take(2).any(|around| is_a_loop(around) && condition_of(around) == Some(node))
}

/// Gives a bound, one more or one less.
fn moved(bound: Node, by: i128, syntax: &Syntax) -> String {
    let code = syntax.of(bound);
    let sign = if by < 0 { '-' } else { '+' };
    let binds_loosely = syntax.binary(bound).is_some_and(|inner| !matches!(inner.sign, "+" | "-" | "*" | "/" | "//"));
    match code.parse::<i64>() {
        Ok(value) => (i128::from(value) + by).to_string(),
        Err(_) if binds_loosely => format!("({code}) {sign} 1"),
        Err(_) => format!("{code} {sign} 1"),
    }
}
