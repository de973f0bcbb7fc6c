//! The variables of a source, with as much of their types as it shows.

use super::expressions::{ARITHMETIC, BRANCHING, MEMBERS, PREFIXED, SUBSCRIPTS, Use, use_of};
use crate::search::mutants::declarations::{is_a_declaration, leftmost_name, scope_of, stored_name};
use crate::search::mutants::host::is_a_function;
use crate::search::mutants::loop_macros;
use crate::search::mutants::syntax::{Syntax, ancestors, children, condition_of, field};
use std::collections::HashMap;
use std::ops::Range;
use tree_sitter::Node;

/// Each holds the values of those before it.
const NUMBERS: [&str; 7] = ["char", "byte", "short", "int", "long", "float", "double"];
const NO_NUMBERS: [&str; 5] = ["boolean", "bool", "String", "string", "void"];
/// These give no number, in any of the languages.
const GIVE_NO_NUMBER: [&str; 28] = [
    "input",
    "range",
    "list",
    "map",
    "set",
    "sorted",
    "reversed",
    "zip",
    "enumerate",
    "split",
    "join",
    "str",
    "tuple",
    "strip",
    "rstrip",
    "readline",
    "next",
    "nextLine",
    "toString",
    "substring",
    "substr",
    "toCharArray",
    "equals",
    "contains",
    "containsKey",
    "isEmpty",
    "empty",
    "format",
];
const STREAM_WORDS: [&str; 5] = ["cin", "cout", "endl", "fixed", "stdout"];
const PATTERNS: [&str; 9] = [
    "pattern_list",
    "tuple_pattern",
    "list_pattern",
    "list_splat_pattern",
    "mut_pattern",
    "parameters",
    "lambda_parameters",
    "inferred_parameters",
    "structured_binding_declarator",
];

pub struct Variable<'t> {
    pub name: &'t str,
    /// This is the name where it is declared, or first gets a value.
    pub node: Node<'t>,
    pub scope: Range<usize>,
    /// This is the type of its elements as it is written, without blanks. It is empty where none is.
    pub written_type: String,
    pub dimensions: usize,
    /// Java refuses to read a variable that may have no value.
    pub has_a_value: bool,
    /// Java also refuses to change one that is final, or that a closure reads.
    pub is_final: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub count: usize,
    /// It is indexed, iterated over or asked for a member.
    pub is_a_container: bool,
    /// It is an operand, an index or a bound.
    pub is_a_number: bool,
}

pub struct Variables<'t> {
    syntax: &'t Syntax,
    all: Vec<Variable<'t>>,
    by_name: HashMap<&'t str, Vec<usize>>,
    usages: HashMap<&'t str, Usage>,
}

impl Variable<'_> {
    /// Gives the place of its type among the numbers, from the narrowest.
    pub fn width(&self) -> Option<usize> {
        let unboxed = self.written_type.to_ascii_lowercase().replace("integer", "int");
        NUMBERS.iter().position(|name| *name == unboxed)
    }

    /// In C it may have any alias, which is then in lower case or short.
    fn may_hold_numbers(&self, syntax: &Syntax) -> bool {
        let may_be_an_alias = !self.written_type.contains('<') && !NO_NUMBERS.contains(&&*self.written_type);
        self.width().is_some()
            || matches!(&*self.written_type, "" | "var")
            || !syntax.grammar.checks_flow && may_be_an_alias
    }
}

impl<'t> Variables<'t> {
    pub fn of(nodes: &[Node<'t>], syntax: &'t Syntax) -> Variables<'t> {
        let mut variables = Variables { syntax, all: Vec::new(), by_name: HashMap::new(), usages: HashMap::new() };
        for &node in nodes {
            for variable in declared_by(node, syntax) {
                let known = variables.by_name.entry(variable.name).or_default();
                if known.iter().all(|&place| variables.all[place].scope != variable.scope) {
                    known.push(variables.all.len());
                    variables.all.push(variable);
                }
            }
            if node.kind() == "identifier" {
                let usage = variables.usages.entry(syntax.of(node)).or_default();
                usage.count += 1;
                usage.is_a_number |=
                    syntax.grammar.is_script && matches!(use_of(node, syntax), Use::Operand | Use::Index | Use::Bound);
            }
            if let Some(container) = container_in(node, syntax) {
                variables.usages.entry(syntax.of(container)).or_default().is_a_container = true;
            }
        }
        for closure in nodes.iter().filter(|node| syntax.grammar.checks_flow && node.kind() == "lambda_expression") {
            let words: Vec<&str> = syntax.of(*closure).split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            let is_captured = |it: &&mut Variable| it.scope.contains(&closure.start_byte()) && words.contains(&it.name);
            let is_local = |it: &&mut Variable| it.scope.start > it.node.start_byte();
            variables.all.iter_mut().filter(is_captured).filter(is_local).for_each(|it| it.is_final = true);
        }
        variables
    }

    /// Gives the target and the sign of each assignment to a variable that may have no value without it.
    pub fn needed_assignments(&self, nodes: &[Node]) -> Vec<Range<usize>> {
        let lacks_a_value = |target: Node| self.named(stored_name(target)).is_some_and(|it| !it.has_a_value);
        let assignments = nodes.iter().filter_map(|node| self.syntax.assignment(*node));
        let plain = assignments.filter(|it| it.sign == "=" && !SUBSCRIPTS.contains(&it.left.kind()));
        plain.filter(|it| lacks_a_value(it.left)).map(|it| it.left.start_byte()..it.right.start_byte()).collect()
    }

    pub fn usage(&self, name: &str) -> Usage {
        self.usages.get(name).copied().unwrap_or_default()
    }

    /// Gives the variable that a name means where it stands.
    pub fn named(&self, name: Node) -> Option<&Variable<'t>> {
        self.visible(self.syntax.of(name), name.start_byte())
    }

    fn visible(&self, name: &str, at: usize) -> Option<&Variable<'t>> {
        let namesakes = self.by_name.get(name)?.iter().map(|&place| &self.all[place]);
        namesakes.filter(|variable| variable.scope.contains(&at)).min_by_key(|variable| variable.scope.len())
    }

    pub fn visible_at(&self, at: usize) -> impl Iterator<Item = &Variable<'t>> {
        let is_meant = move |it: &&Variable| self.visible(it.name, at).is_some_and(|meant| meant.node == it.node);
        self.all.iter().filter(move |variable| variable.scope.contains(&at)).filter(is_meant)
    }

    pub fn is_a_number(&self, variable: &Variable) -> bool {
        variable.dimensions == 0 && !self.usage(variable.name).is_a_container && variable.may_hold_numbers(self.syntax)
    }

    /// Gives the variable of `a` or of `a[i][j]`, and the number of indexes.
    pub fn indexed(&self, mut node: Node) -> Option<(&Variable<'t>, usize)> {
        let mut indexes = 0;
        while SUBSCRIPTS.contains(&node.kind()) {
            (node, indexes) = (node.named_child(0)?, indexes + 1);
        }
        Some((self.named(node).filter(|_| node.kind() == "identifier")?, indexes))
    }

    pub fn may_be_a_number(&self, node: Node) -> bool {
        let syntax = self.syntax;
        if let Some(operation) = syntax.binary(node) {
            let is_text = |side: Node| side.kind().contains("string") || side.kind() == "list";
            return ARITHMETIC.contains(&operation.sign)
                && !is_text(operation.right)
                && self.may_be_a_number(operation.left);
        }
        if let Some(call) = syntax.call(node) {
            return !GIVE_NO_NUMBER.contains(&call.word) && !call.word.starts_with("print");
        }
        match (node.kind(), self.indexed(node)) {
            ("subscript", _) if field(node, "subscript").is_some_and(|index| index.kind() == "slice") => false,
            (_, Some((variable, 0))) => self.is_a_number(variable),
            (_, Some((variable, indexes))) if variable.dimensions > 0 => {
                variable.dimensions <= indexes && variable.may_hold_numbers(syntax)
            }
            // A macro may have declared it.
            ("identifier", None) => syntax.grammar.has_macros && !STREAM_WORDS.contains(&syntax.of(node)),
            ("parenthesized_expression", _) => children(node).pop().is_some_and(|inner| self.may_be_a_number(inner)),
            (kind, _) if PREFIXED.contains(&kind) => !syntax.of(node).starts_with(['!', '&']),
            (kind, _) => {
                is_a_numeral(node)
                    || kind.starts_with("char")
                    || [&SUBSCRIPTS[..], &MEMBERS, &BRANCHING].iter().any(|kinds| kinds.contains(&kind))
            }
        }
    }
}

pub fn is_a_numeral(node: Node) -> bool {
    let kind = node.kind();
    ["integer", "float", "number_literal", "float_literal"].contains(&kind)
        || kind.ends_with("integer_literal")
        || kind.ends_with("floating_point_literal")
}

fn container_in<'t>(node: Node<'t>, syntax: &Syntax) -> Option<Node<'t>> {
    let container = match node.kind() {
        kind if SUBSCRIPTS.contains(&kind) || MEMBERS.contains(&kind) => node.named_child(0),
        "list_splat" => node.named_child(0),
        "for_statement" | "for_in_clause" => field(node, "right"),
        _ => syntax.call(node).filter(|call| matches!(call.word, "len" | "sum" | "sorted"))?.arguments.first().copied(),
    };
    container.filter(|name| name.kind() == "identifier")
}

fn declared_by<'t>(node: Node<'t>, syntax: &'t Syntax) -> Vec<Variable<'t>> {
    let node_kind = node.kind();
    let untyped = |pattern: Option<Node<'t>>, scope: Range<usize>| -> Vec<Variable<'t>> {
        let variable = |node| Variable {
            name: syntax.of(node),
            node,
            scope: scope.clone(),
            written_type: String::new(),
            dimensions: 0,
            has_a_value: true,
            is_final: node_kind == "preproc_def",
        };
        pattern.into_iter().flat_map(names_in).map(variable).collect()
    };
    let after = |part| field(node, part).map_or(node.start_byte(), |it| it.end_byte())..node.end_byte();
    let whole_function = || ancestors(node).find(|around| is_a_function(*around)).unwrap_or(syntax.root()).byte_range();
    match node.kind() {
        "assignment" => untyped(field(node, "left"), whole_function()),
        "named_expression" => untyped(field(node, "name"), whole_function()),
        "for_statement" if syntax.grammar.is_script => untyped(field(node, "left"), whole_function()),
        "for_in_clause" => untyped(field(node, "left"), node.parent().unwrap_or(node).byte_range()),
        "for_expression" => untyped(field(node, "pattern"), after("value")),
        "preproc_def" if field(node, "value").is_some_and(|value| syntax.constant(value).is_some()) => {
            untyped(field(node, "name"), node.end_byte()..syntax.text.len())
        }
        "function_definition" | "lambda" | "lambda_expression" => untyped(field(node, "parameters"), node.byte_range()),
        _ if loop_macros::is_one(node, syntax) => untyped(condition_of(node).map(leftmost_name), after("condition")),
        _ if is_a_declaration(node) && !is_a_function(node) => typed(node, syntax),
        _ => Vec::new(),
    }
}

fn names_in(pattern: Node) -> Vec<Node> {
    match pattern.kind() {
        "identifier" | "field_identifier" => vec![pattern],
        kind if PATTERNS.contains(&kind) => children(pattern).into_iter().flat_map(names_in).collect(),
        "default_parameter" | "typed_parameter" => vec![leftmost_name(pattern)],
        "init_declarator"
        | "variable_declarator"
        | "array_declarator"
        | "reference_declarator"
        | "pointer_declarator" => pattern.named_child(0).map(names_in).unwrap_or_default(),
        _ => Vec::new(),
    }
}

fn typed<'t>(declaration: Node<'t>, syntax: &'t Syntax) -> Vec<Variable<'t>> {
    let written: String = field(declaration, "type").map_or("", |of| syntax.of(of)).split_whitespace().collect();
    let around = scope_of(declaration);
    let is_a_member = ["class_body", "field_declaration_list"].contains(&around.kind());
    let is_a_constant =
        |part: Node| syntax.of(part).split(' ').any(|word| ["final", "const", "constexpr"].contains(&word));
    let is_final = declaration.child(0).is_some_and(is_a_constant);
    let is_local = declaration.kind() == "local_variable_declaration";
    let several: Vec<Node> = declaration.children_by_field_name("declarator", &mut declaration.walk()).collect();
    let declarators =
        several.into_iter().chain(["name", "pattern"].into_iter().filter_map(|part| field(declaration, part)));
    let mut variables = Vec::new();
    for declarator in declarators {
        let value = field(declarator, "value");
        let head = &syntax.text[declarator.start_byte()..value.map_or(declarator.end_byte(), |it| it.start_byte())];
        let from = if is_a_member { around.start_byte() } else { declarator.end_byte() };
        variables.extend(names_in(declarator).into_iter().map(|node| Variable {
            name: syntax.of(node),
            node,
            scope: from..around.end_byte(),
            written_type: written.replace("[]", "").replace("auto", ""),
            dimensions: written.matches("[]").count() + head.matches('[').count() + usize::from(head.starts_with('*')),
            has_a_value: !(is_local || is_final) || value.is_some(),
            is_final,
        }));
    }
    variables
}
