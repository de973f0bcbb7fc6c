//! Where a source declares its names.

use super::syntax::{Syntax, children, field};
use std::collections::HashMap;
use tree_sitter::Node;

const DECLARATIONS: [&str; 11] = [
    "declaration",
    "parameter_declaration",
    "field_declaration",
    "local_variable_declaration",
    "formal_parameter",
    "let_declaration",
    "parameter",
    "function_definition",
    "method_declaration",
    "enhanced_for_statement",
    "for_range_loop",
];

pub struct Declarations<'t> {
    syntax: &'t Syntax,
    /// Each name has the nodes that declare it, in the order of the source, each with the code in which it holds.
    by_name: HashMap<&'t str, Vec<(Node<'t>, Node<'t>)>>,
}

impl<'t> Declarations<'t> {
    pub fn of(syntax: &'t Syntax) -> Declarations<'t> {
        let mut by_name: HashMap<&str, Vec<_>> = HashMap::new();
        for declaration in syntax.nodes().into_iter().filter(|node| is_a_declaration(*node)) {
            for name in declared_names(declaration) {
                by_name.entry(syntax.of(name)).or_default().push((name, scope_of(declaration)));
            }
        }
        Declarations { syntax, by_name }
    }

    /// Gives the name in the declaration that a use of it most likely means. Types are not known, so a member is the first
    /// of its name.
    pub fn of_name(&self, used: Node) -> Option<Node<'t>> {
        let all = self.by_name.get(self.syntax.of(used))?;
        let is_around = |scope: &Node| scope.byte_range().contains(&used.start_byte());
        let is_a_member = used.prev_sibling().is_some_and(|sign| [".", "->"].contains(&sign.kind()));
        let visible = all.iter().rev().find(|(name, scope)| name.start_byte() <= used.start_byte() && is_around(scope));
        let member = all.iter().find(|(_, scope)| ["class_body", "field_declaration_list"].contains(&scope.kind()));
        if is_a_member { member.or(visible) } else { visible.or(member) }.map(|(name, _)| *name)
    }
}

pub fn scope_of(declaration: Node) -> Node {
    let parent = declaration.parent().unwrap_or(declaration);
    match declaration.kind() {
        "enhanced_for_statement" | "for_range_loop" => declaration,
        "parameter_declaration" | "formal_parameter" | "parameter" => std::iter::successors(Some(parent), Node::parent)
            .find(|node| field(*node, "body").is_some())
            .unwrap_or(parent),
        _ => parent,
    }
}

pub fn is_a_declaration(node: Node) -> bool {
    DECLARATIONS.contains(&node.kind())
}

pub fn declared_names(declaration: Node) -> Vec<Node> {
    let declarators: Vec<Node> = declaration.children_by_field_name("declarator", &mut declaration.walk()).collect();
    let single = ["name", "pattern"].into_iter().filter_map(|part| field(declaration, part));
    declarators.into_iter().chain(single).map(leftmost_name).collect()
}

/// Gives the `a` of `a[i][j]`, `*a` and `a = 1`.
pub fn leftmost_name(mut node: Node) -> Node {
    while let Some(&first) = children(node).first() {
        node = first;
    }
    node
}

/// Gives the same, but the `b` of `a[i].b[j]`.
pub fn stored_name(mut node: Node) -> Node {
    while let Some(inner) = field(node, "field").or(field(node, "attribute")).or(children(node).first().copied()) {
        node = inner;
    }
    node
}
