//! Something is forgotten: a step, a reset, a modulus, a special case, or the rounds of a loop after its first.

use super::syntax::{CallNode, Operation, Syntax, ancestors, children, condition_of, field, is_a_loop};
use super::{Edit, Mistake, loop_macros};
use std::collections::HashSet;
use tree_sitter::Node;

const RESETS: [&str; 6] = ["clear", "memset", "fill", "assign", "reset", "fill_n"];
/// Any test at all shows that input or output is missing, and none that a speed-up is.
const PLUMBING: [&str; 22] = [
    "scan",
    "read",
    "print",
    "write",
    "put",
    "get",
    "input",
    "next",
    "cin",
    "cout",
    "std",
    "sync",
    "tie",
    "flush",
    "close",
    "reserve",
    "setrecursionlimit",
    "main",
    "solve",
    "start",
    "join",
    "freopen",
];
const OPPOSITES: [(&str, &str); 7] = [
    ("min", "max"),
    ("fmin", "fmax"),
    ("chmin", "chmax"),
    ("min_element", "max_element"),
    ("lower_bound", "upper_bound"),
    ("bisect_left", "bisect_right"),
    ("floor", "ceil"),
];

/// Gives Python's assignments that give a name its first value. To drop one is no mistake that anyone submits.
pub fn first_bindings(syntax: &Syntax) -> HashSet<usize> {
    let mut names = HashSet::new();
    let binds_first = |node: &Node| match syntax.assignment(*node) {
        Some(Operation { left, .. }) if node.kind() == "assignment" => {
            left.kind() != "subscript" && names.insert(syntax.of(left))
        }
        _ => false,
    };
    syntax.nodes().into_iter().filter(binds_first).map(|node| node.id()).collect()
}

pub fn edits<'t>(node: Node<'t>, syntax: &Syntax, first_bindings: &HashSet<usize>) -> Vec<Edit<'t>> {
    if let Some(expression) = syntax.expression_of(node) {
        let mistake = if first_bindings.contains(&expression.id()) { None } else { of_dropping(expression, syntax) };
        return Vec::from_iter(mistake.map(|mistake| Edit::new(mistake, node, syntax.grammar.empty_statement)));
    }
    if let Some(operation) = syntax.binary(node) {
        return of_an_operation(node, operation, syntax);
    }
    if let Some(Operation { left, sign: "+=", right }) = syntax.assignment(node) {
        return vec![Edit::new(Mistake::DroppedStep, node, format!("{} = {}", syntax.of(left), syntax.of(right)))];
    }
    if let Some(call) = syntax.call(node) {
        return of_a_call(node, call, syntax);
    }
    match node.kind() {
        _ if loop_macros::is_one(node, syntax) => Vec::new(),
        "comma_expression" => of_a_sequence(node, syntax),
        "if_statement" | "if_expression" | "elif_clause" => of_a_branch(node, syntax),
        "while_statement" | "while_expression" => while_as_if(node, syntax).into_iter().collect(),
        _ if is_a_loop(node) => one_round_only(node, syntax).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// Gives the mistake that it is to leave out an expression, if anyone would.
fn of_dropping(expression: Node, syntax: &Syntax) -> Option<Mistake> {
    if let Some(Operation { sign, right, .. }) = syntax.assignment(expression) {
        let is_a_constant =
            syntax.number(right).is_some() || ["-1", "false", "False", "[]"].contains(&syntax.of(right));
        return Some(match sign {
            "%=" => Mistake::DroppedModulus,
            "=" if is_a_constant => Mistake::DroppedReset,
            _ => Mistake::DroppedStep,
        });
    }
    match syntax.call(expression) {
        Some(CallNode { word, .. }) if RESETS.contains(&word) => Some(Mistake::DroppedReset),
        Some(CallNode { word, .. }) if PLUMBING.iter().any(|start| word.starts_with(start)) => None,
        Some(_) => Some(Mistake::DroppedStep),
        None => (expression.kind() == "update_expression").then_some(Mistake::DroppedStep),
    }
}

fn of_an_operation<'t>(node: Node<'t>, Operation { left, sign, right }: Operation, syntax: &Syntax) -> Vec<Edit<'t>> {
    let only = |mistake, side| Edit::new(mistake, node, syntax.of(side));
    match sign {
        "%" if left.kind() != "string" => vec![only(Mistake::DroppedModulus, left)],
        "&&" | "||" | "and" | "or" => vec![only(Mistake::DroppedCase, left), only(Mistake::DroppedCase, right)],
        _ => Vec::new(),
    }
}

fn of_a_call<'t>(
    node: Node<'t>,
    CallNode { name, word, arguments }: CallNode<'t, '_>,
    syntax: &Syntax,
) -> Vec<Edit<'t>> {
    let both_ways = OPPOSITES.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    let opposite = both_ways.filter(|&(one, _)| one == word);
    let mut edits: Vec<Edit> =
        opposite.map(|(_, other)| Edit::new(Mistake::Opposite, name, other).shown_in(node)).collect();
    if matches!((word, arguments.len()), ("min" | "max", 2) | ("abs" | "llabs" | "fabs", 1)) {
        let alone = |&argument: &Node| match argument.named_child_count() {
            0 => syntax.of(argument).to_string(),
            _ => format!("({})", syntax.of(argument)),
        };
        edits.extend(arguments.iter().map(|argument| Edit::new(Mistake::DroppedCase, node, alone(argument))));
    }
    edits
}

/// Drops a part of a sequence such as `a = 1, b = 2`.
fn of_a_sequence<'t>(node: Node<'t>, syntax: &Syntax) -> Vec<Edit<'t>> {
    let [first, rest] = children(node)[..] else { return Vec::new() };
    let without = |(dropped, kept)| Some(Edit::new(of_dropping(dropped, syntax)?, node, syntax.of(kept)));
    [(first, rest), (rest, first)].into_iter().filter_map(without).collect()
}

/// The branch is never taken, or always.
fn of_a_branch<'t>(node: Node<'t>, syntax: &Syntax) -> Vec<Edit<'t>> {
    let Some(condition) = condition_of(node).filter(|&condition| !syntax.of(condition).contains("__name__")) else {
        return Vec::new();
    };
    let shown = node.start_byte()..field(node, "condition").unwrap_or(condition).end_byte();
    let fixed = |value: bool| Edit {
        shown: shown.clone(),
        ..Edit::new(Mistake::DroppedCase, condition, syntax.grammar.truth[usize::from(value)])
    };
    let only_leaves = field(node, "consequence").is_some_and(|body| {
        let code = syntax.of(body).trim_start_matches(['{', ' ', '\n', '\t']);
        ["return", "continue", "break"].iter().any(|word| code.starts_with(word))
    });
    if only_leaves { vec![fixed(false)] } else { vec![fixed(false), fixed(true)] }
}

fn while_as_if<'t>(node: Node<'t>, syntax: &Syntax) -> Option<Edit<'t>> {
    let has_an_else = field(node, "alternative").is_some();
    if has_an_else || !syntax.of(node).starts_with("while") || jumps_out(field(node, "body")?) {
        return None;
    }
    let start = node.start_byte();
    let head_end = field(node, "condition")?.end_byte();
    Some(Edit {
        span: start..start + "while".len(),
        shown: start..head_end,
        ..Edit::new(Mistake::WhileAsIf, node, "if")
    })
}

/// Ends an inner loop that is no `while` after one round. An outer one that ends so soon fails any test.
fn one_round_only<'t>(node: Node<'t>, syntax: &Syntax) -> Option<Edit<'t>> {
    let body = field(node, "body").filter(|&body| ancestors(node).any(is_a_loop) && !jumps_out(body))?;
    let code = syntax.of(body);
    let with_a_break = if !syntax.grammar.is_script {
        format!("{{ {code} break; }}")
    } else if body.start_position().row == node.start_position().row {
        format!("{code}; break")
    } else {
        let before = &syntax.text[..body.start_byte()];
        format!("{code}\n{}break", &before[before.rfind('\n')? + 1..])
    };
    let head = syntax.text[node.start_byte()..body.start_byte()].trim_end();
    let wording = Some([head.into(), format!("{head} … break")]);
    Some(Edit { span: body.byte_range(), wording, ..Edit::new(Mistake::EarlyStop, node, with_a_break) })
}

/// Says whether a loop's body has a `break` or a `continue` of that loop.
fn jumps_out(body: Node) -> bool {
    let mut unread = vec![body];
    while let Some(node) = unread.pop() {
        if node.kind().starts_with("break_") || node.kind().starts_with("continue_") {
            return true;
        }
        if !is_a_loop(node) {
            unread.extend(children(node));
        }
    }
    false
}
