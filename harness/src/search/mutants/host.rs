//! The smallest piece of code around a change that a running program can choose between two versions of.

use super::loop_macros;
use super::syntax::{Syntax, ancestors, condition_of, field, is_a_loop};
use std::ops::Range;
use tree_sitter::Node;

#[derive(Clone, PartialEq, Eq)]
pub struct Host {
    pub span: Range<usize>,
    pub kind: HostKind,
    /// Each version of a value is cast to this type. Otherwise one of another type would change all of them.
    pub cast: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HostKind {
    Statement,
    Value,
}

const STATEMENTS: [&str; 5] =
    ["expression_statement", "if_statement", "return_statement", "continue_statement", "break_statement"];
const FUNCTIONS: [&str; 4] = ["function_definition", "function_item", "method_declaration", "constructor_declaration"];
const PLAIN_TYPES: [&str; 4] = ["primitive_type", "sized_type_specifier", "integral_type", "floating_point_type"];
/// The compiler must know the values in these.
const CONSTANT_KINDS: [&str; 6] =
    ["template_argument_list", "array_declarator", "array_type", "const_item", "static_item", "switch_label"];

pub fn of(changed: Node, syntax: &Syntax) -> Option<Host> {
    if syntax.grammar.is_script {
        return Some(Host { span: 0..syntax.text.len(), kind: HostKind::Statement, cast: None });
    }
    if !is_evaluated_in_a_run(changed, syntax) {
        return None;
    }
    for node in [changed].into_iter().chain(ancestors(changed)) {
        if node.has_error() || is_a_function(node) {
            return None;
        }
        if let Some(kind) = kind_of(node, syntax) {
            return Some(Host { span: node.byte_range(), kind, cast: plain_type_of(node, syntax) });
        }
    }
    None
}

/// The span lies between the statements of a block, beside this node.
pub fn of_a_new_statement(beside: Node, span: Range<usize>, syntax: &Syntax) -> Option<Host> {
    (syntax.grammar.is_script || is_evaluated_in_a_run(beside, syntax)).then_some(Host {
        span,
        kind: HostKind::Statement,
        cast: None,
    })
}

pub fn is_a_function(node: Node) -> bool {
    FUNCTIONS.contains(&node.kind())
}

/// Gives the type of a condition in Java, and of a variable's first value if that is a number.
fn plain_type_of(value: Node, syntax: &Syntax) -> Option<String> {
    if syntax.grammar.checks_flow && is_a_condition(value) {
        return Some("boolean".into());
    }
    let declarator = value.parent().filter(|it| field(*it, "value") == Some(value))?;
    let is_plain = declarator.named_child(0)?.kind() == "identifier" && field(declarator, "dimensions").is_none();
    let of = field(declarator.parent()?, "type").filter(|of| is_plain && PLAIN_TYPES.contains(&of.kind()))?;
    Some(syntax.of(of).into())
}

/// Java knows that `while (true)` never ends, unless that is switched.
fn is_a_condition(node: Node) -> bool {
    node.kind() != "true" && ancestors(node).take(2).any(|around| condition_of(around) == Some(node))
}

fn kind_of(node: Node, syntax: &Syntax) -> Option<HostKind> {
    let parent = node.parent()?;
    let blocks_are_values = syntax.grammar.blocks_are_values;
    if STATEMENTS.contains(&node.kind()) || is_a_loop(node) && !blocks_are_values {
        return Some(HostKind::Statement);
    }
    let is_a_first_value = matches!(parent.kind(), "init_declarator" | "variable_declarator" | "let_declaration")
        && field(parent, "value") == Some(node)
        && !matches!(node.kind(), "argument_list" | "initializer_list" | "array_initializer");
    let is_an_argument = parent.kind() == "argument_list" && parent.parent()?.kind() == "init_declarator"
        || loop_macros::are_arguments(parent, syntax);
    let ends_a_block = blocks_are_values && parent.kind() == "block" && node.kind() != "let_declaration";
    (is_a_condition(node) || is_a_first_value || is_an_argument || ends_a_block).then_some(HostKind::Value)
}

/// Says whether code runs after the mutant is chosen, and not in the compiler.
pub fn is_evaluated_in_a_run(node: Node, syntax: &Syntax) -> bool {
    let is_constant = |around: Node| {
        let is_a_declaration = around.kind() == "declaration" || is_a_function(around);
        let head = &syntax.text
            [around.start_byte()..field(around, "declarator").or(field(around, "name")).unwrap_or(around).start_byte()];
        let is_a_constant_static =
            syntax.grammar.statics_are_constant && around.kind() == "declaration" && head.contains("static");
        let is_marked = ["constexpr", "consteval", "const fn"].iter().any(|word| head.contains(word));
        CONSTANT_KINDS.contains(&around.kind()) || is_a_declaration && is_marked || is_a_constant_static
    };
    ancestors(node).any(is_a_function) && !ancestors(node).any(is_constant)
}
